"""Reads the forces, units, hexes and edges that a player's order names."""

import re
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import TypeVar

from sds.battle.hexes import Hex
from sds.battle.state import Battle
from sds.battle.unit import Allegiance, Unit
from sds.errors import SdsError
from sds.phrases import series

_EVERYONE = ("", "all", "everyone", "everybody", "all units", "all forces")
_PRINCESS_EDGES = ("N", "S", "W", "E", "NEAREST")
_EDGE_WORDS = {"north": "N", "south": "S", "west": "W", "east": "E", "nearest": "NEAREST"}
_LISTED = 8
_JOINERS = ("and", "&", "+")
_FORCE_WORDS = ("lance", "star", "force")
_LONGEST_NAME = 12  # in words

_Named = TypeVar("_Named")


class OrderError(SdsError):
    """Why an order is not taken, in words for the player who gave it."""


@dataclass(frozen=True, slots=True)
class Addressee:
    """Some forces and single units, or with neither, the whole side."""

    units: tuple[Unit, ...]
    """Every unit that is meant."""
    forces: tuple[str, ...] = ()
    singles: tuple[Unit, ...] = ()

    @property
    def everyone(self) -> bool:
        return not (self.forces or self.singles)

    @property
    def name(self) -> str:
        names = [*self.forces, *(unit.name for unit in self.singles)]
        return series(names) if names else "Every force"

    def without(self, units: Container[Unit]) -> "Addressee":
        """The same, less those of these units that were named singly."""
        dropped = [unit for unit in self.singles if unit in units]
        return Addressee(
            tuple(unit for unit in self.units if unit not in dropped),
            self.forces,
            tuple(unit for unit in self.singles if unit not in dropped),
        )


def words_of(text: str) -> list[str]:
    """Lower-case words. Princess's commands put colons between them."""
    return re.sub(r"[:,;]|[.!?]+(?=\s|$)", " ", text).casefold().split()


def addressee(words: Sequence[str], battle: Battle) -> Addressee:
    own = tuple(unit for unit in battle.own if unit.force)
    if " ".join(words) in _EVERYONE:
        return Addressee(own)
    named = _several(words, lambda some: _force_or_unit(some, own, "of my units or forces"))
    forces = tuple(one for one in named if isinstance(one, str))
    singles = tuple(one for one in named if isinstance(one, Unit) and one.force not in forces)
    return Addressee(tuple(u for u in own if u.force in forces or u in singles), forces, singles)


def enemies_named(words: Sequence[str], battle: Battle) -> list[Unit]:
    """Enemies by name, by id, or by the hex that they stand in."""
    if not words:
        raise OrderError("Name an enemy, or give its id.")
    enemies = [unit for unit in battle.units if unit.allegiance is Allegiance.ENEMY]

    def enemy(some: Sequence[str]) -> Unit:
        if not is_hex(" ".join(some)):
            return _living(_one(some, enemies, "enemy"))
        place = hex_named("".join(some), battle)
        for unit in battle.enemies:
            if unit.at.hex == place:
                return unit
        raise OrderError(f"There is no building and no enemy in {place}.")

    return _several(words, enemy)


def friends_named(words: Sequence[str], battle: Battle, sender: str) -> list[Unit]:
    """The sender's own units for "me", or friendly units and forces by name."""
    friends = [u for u in battle.units if u.allegiance is not Allegiance.ENEMY and u.force]
    text = " ".join(words)
    if text in ("", "me", "us"):
        allies = [u for u in friends if u.allegiance is Allegiance.ALLY and u.in_play]
        owner = sender or _only({unit.owner for unit in allies})
        if yours := [unit for unit in allies if unit.owner == owner]:
            return yours
        raise OrderError("I see no unit of yours on my team. Name the friend to keep with.")
    words = [word for word in words if word != "my"]
    named = _several(words, lambda some: _force_or_unit(some, friends, "of our units or forces"))
    found = [unit for unit in friends if unit in named or unit.force in named]
    return [unit for unit in found if unit.in_play] or [_living(unit) for unit in found]


def is_hex(word: str) -> bool:
    return bool(re.fullmatch(r"\d{4}|\d{6}", word, re.ASCII))


def hex_named(word: str, battle: Battle) -> Hex:
    """A hex by its printed number, which has three digits a half on a very large map."""
    if not is_hex(word):
        raise OrderError(f"'{word[:20]}' is not a hex. Write its number, as in 0712.")
    half = len(word) // 2
    place = Hex(int(word[:half]) - 1, int(word[half:]) - 1)
    if place not in battle.board:
        last = Hex(battle.board.width - 1, battle.board.height - 1)
        raise OrderError(f"There is no hex {word}: the map runs from 0101 to {last}.")
    return place


def edge_named(word: str) -> str:
    """An edge by name, initial, or Princess's number for it."""
    numbers = {str(number): edge for number, edge in enumerate(_PRINCESS_EDGES)}
    edges = {edge.lower(): edge for edge in _PRINCESS_EDGES} | _EDGE_WORDS | numbers
    if word not in edges:
        raise OrderError(
            f"'{word[:20]}' is not an edge. Choose north, east, south, west or nearest."
        )
    return edges[word]


def _mentions(name: str, words: Sequence[str]) -> bool:
    return f" {' '.join(words)} " in f" {' '.join(words_of(name))} "


def _matching(words: Sequence[str], units: Sequence[Unit]) -> list[Unit]:
    """By id, by whole name, or by some words of the name. The living outrank the lost."""
    found = (
        [unit for unit in units if " ".join(words) in (str(unit.id), f"#{unit.id}")]
        or [unit for unit in units if words_of(unit.name) == list(words)]
        or [unit for unit in units if _mentions(unit.name, words)]
    )
    return [unit for unit in found if unit.in_play] or found


def _one(words: Sequence[str], units: Sequence[Unit], kind: str, also: Sequence[str] = ()) -> Unit:
    found, text = _matching(words, units), " ".join(words)[:60]
    if len(found) == 1:
        return found[0]
    names = [*also, *(f"{u.name} (id {u.id})" for u in found or units if u.in_play)]
    if found:
        raise OrderError(f"'{text}' could be {' or '.join(names[len(also) :][:_LISTED])}.")
    if len(names) > _LISTED:
        names = get_close_matches(text, names, _LISTED, cutoff=0)
    choices = f" Choose from: {', '.join(names)}." if names else ""
    raise OrderError(f"{'No' if kind == 'enemy' else 'None'} {kind} is called '{text}'.{choices}")


def _only(names: set[str]) -> str | None:
    return names.pop() if len(names) == 1 else None


def _living(unit: Unit) -> Unit:
    if not unit.in_play:
        raise OrderError(f"{unit.name} is out of the game.")
    return unit


def _force_or_unit(words: Sequence[str], units: Sequence[Unit], kind: str) -> str | Unit:
    forces = list(dict.fromkeys(unit.force for unit in units))
    bare = [word for word in words if word not in _FORCE_WORDS]
    named = [force for force in forces if words_of(force) in (list(words), bare)]
    if not named and not _matching(words, units):
        named = [force for force in forces if _mentions(force, words)]
    return _only(set(named)) or _one(words, units, kind, forces)


def _several(words: Sequence[str], find: Callable[[Sequence[str]], _Named]) -> list[_Named]:
    """Read a list of names, each as long as it can be. A name may itself hold an "and"."""
    found: list[_Named] = []
    rest = list(words)
    while rest:
        if rest[0] in _JOINERS or rest[0] == "the":
            del rest[0]
            continue
        faults = {}
        for length in range(min(len(rest), _LONGEST_NAME), 0, -1):
            try:
                found.append(find(rest[:length]))
            except OrderError as fault:
                faults[length] = fault
            else:
                del rest[:length]
                break
        else:
            joiner = next((at for at, word in enumerate(rest) if word in _JOINERS), len(rest))
            raise faults[min(joiner, _LONGEST_NAME)]
    if not found:
        raise OrderError("Name a unit.")
    return list(dict.fromkeys(found))
