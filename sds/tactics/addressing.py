"""Whom an order is for, and the friends and enemies that it names."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass

from sds.battle.naming import NamingError, forces_of, hex_named, is_hex, units_named
from sds.battle.state import Battle
from sds.battle.unit import Allegiance, Unit
from sds.errors import SdsError
from sds.phrases import series
from sds.tactics.play import gap

_EVERYONE = {
    *("all", "everyone", "everybody", "every", "of", "you", "y'all", "the", "my", "your"),
    *("unit", "units", "forces", "lances", "whole", "entire", "force", "company", "army"),
}
_THE_SENDER = {"me", "us", "my", "our", "mine", "position", "location", "units", "forces", "side"}
_ANY_ENEMY = {"the", "enemy", "target", "unit", "one", "their", "most", "thing", "threat"}
_MOST_NAMED = 4
_RANKINGS: dict[str, Callable[[Unit, Sequence[Unit]], float]] = {
    "nearest closest": lambda enemy, ours: gap([enemy], ours),
    "biggest heaviest largest big": lambda enemy, _: -enemy.tons,
    "smallest lightest": lambda enemy, _: enemy.tons,
    "strongest dangerous": lambda enemy, _: -enemy.battle_value,
    "weakest": lambda enemy, _: enemy.battle_value,
    "damaged wounded": lambda enemy, _: enemy.battle_value / max(enemy.full_battle_value, 1),
}
"""Words that pick the one enemy whose figure is lowest."""
PICKING_WORDS = frozenset(
    {*_EVERYONE, *_THE_SENDER, *_ANY_ENEMY, *" ".join(_RANKINGS).split(), "everything"}
)
"""Words that help to name units, and are no part of any unit's name."""


class OrderError(SdsError):
    """Why an order is not taken, in words for the player who gave it."""


@dataclass(frozen=True, slots=True)
class Addressee:
    """Some forces and single units, or with neither, the whole side."""

    units: tuple[Unit, ...]
    """Every unit that is meant."""
    forces: tuple[str, ...] = ()
    singles: tuple[Unit, ...] = ()

    @staticmethod
    def singly(units: Sequence[Unit]) -> "Addressee":
        return Addressee(tuple(units), singles=tuple(units))

    @staticmethod
    def of(units: Sequence[Unit], battle: Battle) -> "Addressee":
        """Some units, as whole forces where they make any."""
        broken = {unit.force for unit in battle.own if unit.in_play and unit not in units}
        forces = tuple(force for force in forces_of(units) if force not in broken)
        return Addressee(tuple(units), forces, tuple(u for u in units if u.force not in forces))

    @property
    def everyone(self) -> bool:
        return not (self.forces or self.singles)

    @property
    def name(self) -> str:
        return series([*self.forces, *listed(self.singles)] or ["Every force"])

    def without(self, units: Container[Unit], forces: Container[str]) -> "Addressee":
        """The same, less some forces, and those of some units that were named singly."""
        dropped = [u for u in self.units if u.force in forces or (u in units and u in self.singles)]
        return Addressee(
            tuple(unit for unit in self.units if unit not in dropped),
            tuple(force for force in self.forces if force not in forces),
            tuple(unit for unit in self.singles if unit not in dropped),
        )


def listed(units: Sequence[Unit]) -> list[str]:
    """Names for a sentence, with a count in place of too many."""
    names = [unit.name for unit in units]
    if len(names) <= _MOST_NAMED:
        return names
    return [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} more"]


def addressee(words: Sequence[str], battle: Battle) -> Addressee:
    own = tuple(unit for unit in battle.own if unit.force)
    forces = {unit.force.casefold() for unit in own}
    if set(words) <= _EVERYONE and " ".join(words) not in forces:
        return Addressee(own)
    named = units_named(words, own, "unit or force of mine")
    singles = tuple(unit for unit in named.units if unit.force not in named.forces)
    if len(singles) > 2:
        return Addressee.of(named.units, battle)
    return Addressee(named.units, named.forces, singles)


def enemies_named(words: Sequence[str], battle: Battle, ours: Sequence[Unit] = ()) -> list[Unit]:
    """Enemies by name, by the hex that they stand in, or as the nearest to `ours` and the like."""
    if not words:
        raise NamingError("Name an enemy, or give its id.")
    if is_hex(words[0]) and all(is_hex(word) or word == "and" for word in words):
        return [_enemy_in(word, battle) for word in words if is_hex(word)]
    enemies = [unit for unit in battle.units if unit.allegiance is Allegiance.ENEMY]
    for ranking, figure in _RANKINGS.items():
        if set(words) & set(ranking.split()):
            sort = [word for word in words if word not in (*_ANY_ENEMY, *ranking.split())]
            among = units_named(["all", *sort], enemies, "enemy").units if sort else enemies
            if seen := [enemy for enemy in battle.combatants if enemy in among]:
                near = [unit for unit in ours if unit.on_board] or battle.friends
                return [min(seen, key=lambda enemy: figure(enemy, near))]
            raise NamingError("I see no such enemy.")
    return _living(units_named(words, enemies, "enemy").units)


def friends_named(words: Sequence[str], battle: Battle, sender: str) -> list[Unit]:
    """The sender's own units for "me", or friendly units and forces by name."""
    friends = [unit for unit in battle.units if unit.allegiance is not Allegiance.ENEMY]
    allies = [unit for unit in friends if unit.allegiance is Allegiance.ALLY and unit.in_play]
    owners = {sender} if sender else {unit.owner for unit in allies}
    yours = [unit for unit in allies if {unit.owner} == owners]
    if is_the_sender(words):
        if not yours:
            raise OrderError("I see no unit of yours on my team. Name the friend to keep with.")
        return yours
    if yours and words[0] == "my":
        friends = yours
    return _living(units_named(words, friends, "friendly unit or force").units)


def is_the_sender(words: Sequence[str]) -> bool:
    return set(words) <= _THE_SENDER or list(words) in (["my", "lance"], ["my", "force"])


def _enemy_in(word: str, battle: Battle) -> Unit:
    place = hex_named(word, battle.board)
    for enemy in battle.enemies:
        if enemy.at.hex == place:
            return enemy
    raise OrderError(f"There is no building and no enemy in {place}.")


def _living(units: Sequence[Unit]) -> list[Unit]:
    if living := [unit for unit in units if unit.in_play]:
        return living
    raise OrderError(f"{series(listed(units))} {'are' if units[1:] else 'is'} out of the game.")
