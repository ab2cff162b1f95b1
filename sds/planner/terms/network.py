"""The term for units that share their ranges over a C3 network."""

from functools import lru_cache

import numpy as np

from sds.battle.dice import odds
from sds.battle.gunnery import damage_on_hit, network_modifier, range_modifier, view_of
from sds.battle.jit import Array
from sds.battle.poses import top_of
from sds.battle.sight import BLOCKED, ECM_RADIUS, look
from sds.battle.unit import Load, Unit, Weapon
from sds.battle.words import Trait
from sds.planner.moving.candidates import Candidates
from sds.planner.terms.registry import position_term
from sds.planner.valuing.volleys import FARTHEST

_OUT_OF_RANGE = FARTHEST + 1
_USUAL_MODIFIER = 3  # from movement and terrain


@position_term("makes use of its C3 network")
def network(candidates: Candidates) -> Array | None:
    """The harm that its C3 network adds: to its own shots when a linked friend is nearer the
    target, and to its friends' shots when it is the nearest. Enemy ECM cuts the link."""
    unit, battle = candidates.unit, candidates.briefing.battle
    if not unit.network or not candidates.enemies:
        return None
    jammers = [enemy.at.hex for enemy in battle.enemies if Trait.ECM in enemy.traits]
    linked = [
        friend
        for friend in battle.friends
        if friend.network == unit.network
        and friend is not unit
        and all(friend.at.hex.distance(jammer) > ECM_RADIUS for jammer in jammers)
    ]
    gains = [_gains(candidates, linked, number) for number in range(len(candidates.enemies))]
    # Each member shoots the enemy that it gains most against.
    total: Array = np.max(gains, axis=0).sum(axis=0) / candidates.stake
    for jammer in jammers:
        total = total * (candidates.distances_to(jammer) > ECM_RADIUS)
    return total


def _gains(candidates: Candidates, linked: list[Unit], number: int) -> Array:
    """The worth that the network adds against one enemy, by member and pose."""
    enemy, battle = candidates.enemies[number], candidates.briefing.battle
    theirs = [
        min(friend.at.hex.distance(enemy.at.hex), _OUT_OF_RANGE)
        if view_of(battle, friend, enemy).outward != BLOCKED
        else _OUT_OF_RANGE
        for friend in linked
    ]
    ours = np.minimum(candidates.ranges[number], _OUT_OF_RANGE)
    nearest = min(theirs, default=_OUT_OF_RANGE)
    added = [_added(candidates.unit)[ours, nearest]]
    for friend, distance in zip(linked, theirs, strict=True):
        by_spotter = _added(friend)[distance]
        added.append(by_spotter[np.minimum(ours, nearest)] - by_spotter[nearest])
    rate = candidates.briefing.appraise(enemy).rate * candidates.appetites[number]
    gains: Array = np.array(added) * rate * _sees(candidates, enemy)
    return gains


def _sees(candidates: Candidates, enemy: Unit) -> Array:
    """Which poses have a line of sight to an enemy where it now stands."""
    grid, board = candidates.grid, candidates.board
    cells = grid.ravel()
    there, top = cells[board.index(enemy.at.hex)], top_of(board, enemy)
    stands = list(zip(candidates.hexes.tolist(), candidates.poses["top"].tolist(), strict=True))
    views = {
        (at, eye): look(grid, cells[at], eye, False, there, top, False) for at, eye in set(stands)
    }
    return np.array([views[at].outward != BLOCKED for at in stands])


def _added(unit: Unit) -> Array:
    """The damage that a network adds to a unit's fire, by its own range and its spotter's."""
    return _table(unit.weapons, unit.crew.gunnery + _USUAL_MODIFIER)


@lru_cache(maxsize=128)
def _table(weapons: tuple[Weapon, ...], number: int) -> Array:
    table = np.zeros((_OUT_OF_RANGE + 1, _OUT_OF_RANGE + 1))
    for weapon in weapons:
        if weapon.loads:
            table += _load_table(weapon.loads[0], number)
    return table


@lru_cache(maxsize=256)
def _load_table(load: Load, number: int) -> Array:
    table = np.zeros((_OUT_OF_RANGE + 1, _OUT_OF_RANGE + 1))
    for distance in range(1, min(load.long_range, FARTHEST) + 1):
        needs, damage = number + range_modifier(load, distance), damage_on_hit(load, distance)
        for spotted_from in range(distance):
            helped = odds(needs + network_modifier(load, distance, spotted_from))
            table[distance, spotted_from] = damage * (helped - odds(needs))
    return table
