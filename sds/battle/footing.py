"""What each way of moving pays to cross the ground."""

from enum import Enum, auto
from functools import lru_cache

import numpy as np

from sds.battle.board import Board, Ground
from sds.battle.hexes import FACINGS, HALF_TURN
from sds.battle.jit import Array, Record, leaf_kernel
from sds.battle.terrain import ULTRA_HEAVY, roof_height
from sds.battle.words import Feature, Motive

NO_ROLL = -99
BARRED = 0

FOOTING = np.dtype(
    [
        ("altitude", "i2"),  # of the feet of a unit standing there
        ("cost", "i2"),  # to enter off the road, or BARRED
        ("roll", "i2"),  # the modifier of a piloting roll to enter off the road, or NO_ROLL
        ("road", "i2"),  # a bit for each hexside that is paved
        ("cliff", "i2"),  # a bit for each hexside that is the top of a cliff
        ("wet", "?"),
        ("slick", "?"),
        ("peril", "f4"),  # harm from entering, in falls: mines, fire, bog
    ],
    align=True,
)

_ALL_SIDES = 0b111111
_ULTRA_ROUGH, _ULTRA_RUBBLE, _DEEP_SNOW, _LIQUID_MAGMA, _TORRENT = 2, 6, 2, 2, 2
_WADING_COSTS = (0, 1, 3)
_WADING_ROLLS = (NO_ROLL, -1, 0, 1)
"""Both go by the depth of the water, and the last stands for any deeper."""
_RAPIDS_MODIFIER = 2


class Traction(Enum):
    """The ways of crossing ground that the rules tell apart."""

    LEGS = auto()
    TRACKS = auto()
    WHEELS = auto()
    HOVER = auto()


_TRACTIONS = {
    Motive.TRACKED: Traction.TRACKS,
    Motive.WHEELED: Traction.WHEELS,
    **dict.fromkeys(
        (Motive.HOVER, Motive.VTOL, Motive.WIGE, Motive.NAVAL, Motive.HYDROFOIL), Traction.HOVER
    ),
}


def traction_of(mode: Motive) -> Traction:
    return _TRACTIONS.get(mode, Traction.LEGS)


@lru_cache(maxsize=48)
def footing(board: Board, traction: Traction) -> Array:
    """A FOOTING for each hex."""
    palette = np.zeros(len(board.palette), FOOTING)
    for row, ground in zip(palette, board.palette, strict=True):
        _describe(row, ground, traction)
    by_hex: Array = palette[np.array(board.hexes)]
    return by_hex


@leaf_kernel
def crossing(
    here: Record, altitude: int, there: Record, way: int, legs: bool
) -> tuple[int, int, bool]:
    """The cost of a step or BARRED, its roll's modifier, and whether it is along a road."""
    back = (way + HALF_TURN) % FACINGS
    paved = (here["road"] >> way) & (there["road"] >> back) & 1 > 0
    climb = abs(there["altitude"] - altitude)
    highest_step, cost_a_level = (2, 1) if legs else (1, 2)
    cost = 1 if paved else there["cost"]
    if cost == BARRED or climb > highest_step:
        return BARRED, NO_ROLL, paved
    roll = NO_ROLL if paved else there["roll"]
    if climb and not paved and (here["cliff"] >> way | there["cliff"] >> back) & 1:
        if not legs:
            return BARRED, NO_ROLL, paved
        roll = 0
    return cost + climb * cost_a_level, roll, paved


def _describe(row: np.void, ground: Ground, traction: Traction) -> None:
    amount = ground.amount
    road = _ALL_SIDES if ground.find(Feature.PAVEMENT) else 0
    if lane := ground.find(Feature.ROAD):
        road |= lane.exits
    afloat = traction is Traction.HOVER or ground.find(Feature.ICE)
    depth = 0 if afloat else amount(Feature.WATER)
    altitude, cost = ground.level - depth, _entry_cost(ground, traction, depth)
    if bridge := ground.find(Feature.BRIDGE):
        altitude = ground.level + amount(Feature.BRIDGE_HEIGHT)
        depth, cost, road = 0, BARRED, bridge.exits
    if any(map(ground.find, (Feature.BUILDING, Feature.FUEL_TANK, Feature.IMPASSABLE))):
        altitude += roof_height(ground)
        cost, road = BARRED, 0
    cliff = ground.find(Feature.CLIFF_TOP)
    row["altitude"], row["cost"] = altitude, cost
    row["roll"] = _entry_roll(ground, depth) if traction is Traction.LEGS else NO_ROLL
    row["road"], row["cliff"] = road & _ALL_SIDES, cliff.exits & _ALL_SIDES if cliff else 0
    row["wet"], row["slick"] = depth > 0, bool(road or amount(Feature.ICE))
    row["peril"] = _peril(ground, traction)


def _by_depth(table: tuple[int, ...], depth: int) -> int:
    return table[min(max(depth, 0), len(table) - 1)]


def _entry_roll(ground: Ground, depth: int) -> int:
    if depth > 0:
        rapids = _RAPIDS_MODIFIER * bool(ground.amount(Feature.RAPIDS))
        return _by_depth(_WADING_ROLLS, depth) + rapids
    return 0 if ground.amount(Feature.RUBBLE) else NO_ROLL


def _peril(ground: Ground, traction: Traction) -> float:
    amount, legs = ground.amount, traction is Traction.LEGS
    peril = amount(Feature.MINEFIELD) / 12 + bool(amount(Feature.FIRE)) * (0.3 if legs else 4)
    peril += 0.5 * bool(amount(Feature.MAGMA))
    if traction is not Traction.HOVER:
        peril += 0.3 * bool(amount(Feature.SWAMP)) + 0.3 * bool(amount(Feature.ICE))
        peril += 0.1 * (not legs and bool(amount(Feature.MUD) or amount(Feature.SNOW) > 1))
        peril += 3.0 * (not legs and bool(amount(Feature.ICE) and amount(Feature.WATER)))
    return peril


def _barred(ground: Ground, traction: Traction, depth: int) -> bool:
    amount = ground.amount
    woods, jungle = amount(Feature.WOODS), amount(Feature.JUNGLE)
    rough, rubble = amount(Feature.ROUGH), amount(Feature.RUBBLE)
    if amount(Feature.MAGMA) >= _LIQUID_MAGMA or max(woods, jungle) >= ULTRA_HEAVY:
        return True
    if traction is Traction.LEGS:
        return False
    densest_woods = 1 if traction is Traction.TRACKS else 0
    if depth or jungle or woods > densest_woods or rough >= _ULTRA_ROUGH or rubble >= _ULTRA_RUBBLE:
        return True
    broken = rough or rubble or amount(Feature.MAGMA) or amount(Feature.SNOW) >= _DEEP_SNOW
    return traction is Traction.WHEELS and bool(broken)


def _entry_cost(ground: Ground, traction: Traction, depth: int) -> int:
    if _barred(ground, traction, depth):
        return BARRED
    amount = ground.amount
    legs, wheels = traction is Traction.LEGS, traction is Traction.WHEELS
    jungle, rubble = amount(Feature.JUNGLE), amount(Feature.RUBBLE)
    cost = 1 + amount(Feature.WOODS) + jungle + bool(jungle)
    cost += min(amount(Feature.ROUGH), _ULTRA_ROUGH) + bool(rubble) + (rubble >= _ULTRA_RUBBLE)
    cost += _by_depth(_WADING_COSTS, depth) + (legs and bool(amount(Feature.HEAVY_INDUSTRIAL)))
    if traction is not Traction.HOVER:
        cost += bool(amount(Feature.MUD)) + bool(amount(Feature.ICE))
        cost += min(amount(Feature.RAPIDS), _TORRENT)
        cost += amount(Feature.SNOW) >= (1 if wheels else _DEEP_SNOW)
        cost += bool(amount(Feature.SWAMP)) * (1 if legs else 2)
    return max(1, cost + (wheels and bool(amount(Feature.SAND))))
