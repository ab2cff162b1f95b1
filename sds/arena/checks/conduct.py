"""Counts what looks foolish in a game, for both sides, from where each round's moves ended."""

from collections.abc import Sequence
from itertools import pairwise

from sds.arena.matches.fixtures import Fixture
from sds.arena.matches.results import Conduct
from sds.battle.dice import HIGHEST_ROLL
from sds.battle.gunnery import line_of_fire
from sds.battle.hexes import FULL_CIRCLE, Hex
from sds.battle.sight import bearing_to
from sds.battle.state import Battle
from sds.battle.unit import Allegiance, Unit
from sds.formations import classify, holds
from sds.formations.corpus import shipped_corpus
from sds.tactics.play import spread

SUPPORTING_RANGE = 8
_TURNING_BACK = FULL_CIRCLE / 3


def conduct_of(rounds: Sequence[Battle], game: Fixture, side: int, watcher: int) -> Conduct | None:
    """One side's conduct in rounds that the side `watcher` saw, unless it could not see it all."""
    if not rounds or rounds[0].rules.double_blind:
        return None
    theirs = side != watcher
    ids = sorted(
        unit.id
        for unit in rounds[0].units
        if unit.can.fights and (unit.allegiance is Allegiance.ENEMY) == theirs
    )
    able = [[unit for unit in _present(battle, ids) if _can_fight(unit)] for battle in rounds]
    shooting = [
        {unit.id for unit in units if _has_a_shot(battle, unit)}
        for battle, units in zip(rounds, able, strict=True)
    ]
    fights = [(len(u), len(firing)) for u, firing in zip(able, shooting, strict=True) if firing]
    quiet = [
        {unit.id: unit.at.hex for unit in units if unit.id not in firing}
        for units, firing in zip(able, shooting, strict=True)
    ]
    spreads = [
        spread([unit for unit in units if unit.mobile]) or 0
        for members in _formations(game, side, ids)
        for battle in rounds
        if holds(len(members), len(units := _present(battle, members)))
    ]
    return Conduct(
        first_shot=next((b.round for b, firing in zip(rounds, shooting, strict=True) if firing), 0),
        reversals=sum(_reversals(rounds[n], *quiet[n + 1 : n + 3]) for n in range(len(rounds) - 2)),
        could_fight=sum(count for count, _ in fights),
        idle=sum(count - firing for count, firing in fights),
        in_formation=len(spreads),
        scattered=sum(hexes > SUPPORTING_RANGE for hexes in spreads),
    )


def _present(battle: Battle, ids: Sequence[int]) -> list[Unit]:
    return [unit for number in ids if (unit := battle.by_id.get(number)) and unit.on_board]


def _can_fight(unit: Unit) -> bool:
    return unit.armed and unit.awake and unit.mobile


def _has_a_shot(battle: Battle, unit: Unit) -> bool:
    """Whether a weapon could hit an enemy, whichever way the unit faces."""
    loads = [load for weapon in unit.weapons for load in weapon.loads]
    enemies = battle.friends if unit.allegiance is Allegiance.ENEMY else battle.enemies
    reach = unit.longest_range
    near = (e for e in enemies if e.fights and unit.at.hex.distance(e.at.hex) <= reach)
    lines = (line_of_fire(battle, unit, enemy) for enemy in near)
    return any(line.to_hit(load) <= HIGHEST_ROLL for line in lines for load in loads)


def _reversals(start: Battle, first: dict[int, Hex], second: dict[int, Hex]) -> int:
    """The units that ended two moves with no shot, of which the second turned back on the first."""
    count = 0
    for unit in _present(start, [number for number in first if number in second]):
        track = unit.at.hex, first[unit.id], second[unit.id]
        ways = [bearing_to(here, there) for here, there in pairwise(track) if here != there]
        turned = (ways[-1] - ways[0]) % FULL_CIRCLE if ways else 0
        count += _TURNING_BACK <= turned <= FULL_CIRCLE - _TURNING_BACK
    return count


def _formations(game: Fixture, side: int, ids: list[int]) -> list[list[int]]:
    """Units are numbered in the order of their forces."""
    found, designs = [], shipped_corpus().units
    for names in game.forces(side, game.lances).values():
        members, ids = ids[: len(names)], ids[len(names) :]
        if classify([designs[name].facts for name in names]).formation:
            found.append(members)
    return found
