"""What a unit's guns can do together in one round, once heat is paid for."""

from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

import numpy as np

from sds.battle.dice import odds
from sds.battle.gunnery import (
    UNDEFENDED,
    Defences,
    damage_on_hit,
    hit_size,
    in_arc,
    is_missile,
    range_modifier,
)
from sds.battle.hexes import FULL_CIRCLE, HEXSIDE_DEGREES
from sds.battle.jit import Array, kernel, leaf_kernel
from sds.battle.unit import Load, Weapon
from sds.battle.words import LoadTrait, Part
from sds.planner.ties import TIE
from sds.planner.valuing.heat_prices import HOTTEST

FARTHEST = 28
"""The longest range that movement is planned for."""
EASIEST, HARDEST = -4, 9
"""The span of modifiers from movement and terrain that a table covers."""


class Sector(IntEnum):
    """A part of the circle around a unit within which the same weapons bear."""

    AHEAD = 0
    RIGHT = 1
    RIGHT_REAR = 2
    ASTERN = 3
    LEFT_REAR = 4
    LEFT = 5


_SECTORS = len(Sector)
_SECTOR_BEARINGS = dict(zip(Sector, (0, 90, 150, 180, 210, 270), strict=True))
_FIGHTING_RANGES = (2, 4, 6, 8, 11, 14, 18)
_CLOSE_RANGES = (1, 2, 4, 6)
_USUAL_NUMBER = 6
"""What a shot usually needs before range is counted."""
_USUAL_HIT = 5.0
_DAMAGE_A_POINT_OF_HEAT = 0.6

_ROW = np.dtype(
    [
        ("weapon", "i8"),
        ("heat", "i8"),
        ("sectors", "i8"),  # a bit for each Sector that it can fire into
        ("damage", "f8", FARTHEST + 1),  # by range
        ("modifier", "i8", FARTHEST + 1),
    ]
)
"""One way to fire one weapon."""


def _sector_at(degrees: int) -> int:
    hexsides = degrees / HEXSIDE_DEGREES
    if hexsides <= 1 or hexsides >= 5:
        return Sector.AHEAD.value
    return Sector.RIGHT.value + (hexsides > 2) + (hexsides >= 3) + (hexsides > 3) + (hexsides >= 4)


_SECTOR_BY_DEGREE = np.array([_sector_at(degrees) for degrees in range(FULL_CIRCLE)])


@leaf_kernel
def sector(degrees: int) -> int:
    """The Sector of a bearing off the nose. A table is faster than so many comparisons."""
    return int(_SECTOR_BY_DEGREE[degrees])


@dataclass(frozen=True, eq=False)
class Battery:
    """A unit's working weapons, with a row for each load."""

    rows: Array
    output: dict[Part, float]
    """The damage in a usual round from each location's weapons, heat aside."""
    alpha_heat: int
    """The heat of firing them all."""
    usual_hit: float
    """The size of the hits that most of its damage comes in."""
    has_missiles: bool
    close_output: float
    """The damage of them all in a round at short range."""


class _Profile(NamedTuple):
    damage: list[float]  # by range
    modifier: list[int]
    usual: float  # its expected damage at the ranges where fights happen
    close: float  # and at short range


@lru_cache(maxsize=1024)
def _profile(load: Load, against: Defences = UNDEFENDED) -> _Profile:
    ranges = range(FARTHEST + 1)
    heating = _DAMAGE_A_POINT_OF_HEAT * load.target_heat
    damage = [damage_on_hit(load, d, against) + heating for d in ranges]
    modifier = [range_modifier(load, d, against.stealth) for d in ranges]
    usual, close = (
        fmean(damage[d] * odds(_USUAL_NUMBER + modifier[d]) for d in among)
        for among in (_FIGHTING_RANGES, _CLOSE_RANGES)
    )
    return _Profile(damage, modifier, usual, close)


def largest_launcher(weapons: tuple[Weapon, ...]) -> Weapon | None:
    """The one that an anti-missile system would engage."""
    salvos = {
        weapon.id: max(load.damage) * load.projectiles
        for weapon in weapons
        for load in weapon.loads
        if is_missile(load)
    }
    largest = max(salvos, key=salvos.__getitem__, default=None)
    return next((weapon for weapon in weapons if weapon.id == largest), None)


@lru_cache(maxsize=512)
def battery(
    weapons: tuple[Weapon, ...], turns: tuple[int, ...], against: Defences = UNDEFENDED
) -> Battery:
    """Lay out weapons on a unit that can twist by the given hexsides, for one kind of target."""
    rows, engaged = [], largest_launcher(weapons)
    output: dict[Part, float] = {}
    alpha_heat, weighted_size, close = 0, 0.0, 0.0
    for number, weapon in enumerate(weapons):
        loads = [load for load in weapon.loads if LoadTrait.ARTILLERY not in load.traits]
        offsets = [HEXSIDE_DEGREES * turn for turn in turns] if weapon.twists else [0]
        covered = [
            part
            for part, degrees in _SECTOR_BEARINGS.items()
            if any(in_arc(weapon.arc, degrees - offset) for offset in offsets)
        ]
        sectors = sum(1 << part for part in covered)
        for load in loads:
            met = against if weapon is engaged else against._replace(anti_missile=False)
            profile = _profile(load, met)
            rows.append((number, load.heat, sectors, profile.damage, profile.modifier))
        if loads and Sector.AHEAD in covered:
            best = max(loads, key=lambda load: _profile(load).usual)
            usual = _profile(best).usual
            output[weapon.location] = output.get(weapon.location, 0.0) + usual
            alpha_heat += best.heat
            close += _profile(best).close
            weighted_size += usual * hit_size(best, best.medium_range)
    usual_hit = weighted_size / sum(output.values()) if weighted_size else _USUAL_HIT
    return Battery(np.array(rows, _ROW), output, alpha_heat, usual_hit, engaged is not None, close)


@kernel
def volley_table(rows: Array, gunner: int, starts: Array, price: Array) -> Array:
    """Expected damage less the price of its heat, by Pace, Sector, range and pose modifier.

    `gunner` is the unit's own part of the to-hit number, `starts` is the heat that each pace
    leaves, and `price` is the cost in damage of each heat level.
    """
    table = np.zeros((len(starts), _SECTORS, FARTHEST + 1, HARDEST - EASIEST + 1), np.float32)
    gains, ranked = np.zeros(len(rows)), np.zeros(len(rows), np.int64)
    for distance in range(1, FARTHEST + 1):
        for extra in range(EASIEST, HARDEST + 1):
            count = _rank(rows, distance, gunner + extra, gains, ranked)
            if count == 0:
                break
            for pace in range(len(starts)):
                for part in range(_SECTORS):
                    level, net = starts[pace], 0.0
                    for place in range(count):
                        row = rows[ranked[place]]
                        if row["sectors"] >> part & 1:
                            after = min(max(level + row["heat"], 0), HOTTEST)
                            gain = gains[place] - price[after] + price[min(max(level, 0), HOTTEST)]
                            if gain > TIE:
                                level, net = level + row["heat"], net + gain
                    table[pace, part, distance, extra - EASIEST] = net
    return table


@kernel
def _rank(rows: Array, distance: int, number: int, gains: Array, ranked: Array) -> int:
    """Put each weapon's best row in `ranked`, the most damage for its heat first."""
    count = 0
    for index in range(len(rows)):
        row = rows[index]
        gain = row["damage"][distance] * odds(number + row["modifier"][distance])
        if gain <= 0:
            continue
        if count == 0 or rows[ranked[count - 1]]["weapon"] != row["weapon"]:
            count += 1
        elif gain <= gains[count - 1]:
            continue
        gains[count - 1], ranked[count - 1] = gain, index
    for place in range(1, count):
        gain, index = gains[place], ranked[place]
        heat = rows[index]["heat"]
        while place and gains[place - 1] * heat < gain * rows[ranked[place - 1]]["heat"]:
            gains[place], ranked[place] = gains[place - 1], ranked[place - 1]
            place -= 1
        gains[place], ranked[place] = gain, index
    return count
