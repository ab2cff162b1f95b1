"""What each way of moving pays to cross the ground. Ground that would kill it is barred."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sds.battle.board import Board, Ground
from sds.battle.hexes import FACINGS, HALF_TURN
from sds.battle.jit import Array, Record, leaf_kernel
from sds.battle.structures import HARDENED, exposure_behind_walls, exposure_indoors, load_limits
from sds.battle.terrain import ULTRA_HEAVY, cells, roof_height
from sds.battle.unit import Unit
from sds.battle.words import Feature, Kind, Motive, Trait

NO_ROLL = -99
BARRED = 0

FOOTING = np.dtype(
    [
        ("altitude", "i2"),  # of the feet of a unit standing there
        ("cost", "i2"),  # to enter off the road, or BARRED
        ("roll", "i2"),  # the modifier of a piloting roll to enter off the road, or NO_ROLL
        ("road", "i2"),  # a bit for each hexside that is paved
        ("cliff", "i2"),  # a bit for each hexside that is the top of a cliff
        ("highest_step", "i1"),  # the most levels that it can climb or drop to get there
        ("cost_a_level", "i1"),
        ("landable", "?"),
        ("wet", "?"),
        ("slick", "?"),  # whether a unit that turns there may skid, if it runs
        ("icy", "?"),  # or even if it walks
        ("exposure", "f4"),  # the factor on the damage that a unit standing there takes
    ],
    align=True,
)

LIQUID_MAGMA, DEEP_SNOW = 2, 2
ICE_MODIFIER = 4
"""What ice adds to a piloting roll."""
_ALL_SIDES = 0b111111
_ULTRA_ROUGH, _ULTRA_RUBBLE, _TORRENT = 2, 6, 2
_WADING_COSTS = (0, 1, 3)
_WADING_ROLLS = (NO_ROLL, -1, 0, 1)
"""Both go by the depth of the water, and the last stands for any deeper."""
_RAPIDS_MODIFIER = 2
_OVER_ITS_HEAD = 2
_TONS_A_POINT_TO_A_WALL = 10


class Traction(Enum):
    """The ways of crossing ground that the rules tell apart."""

    LEGS = auto()
    SHORT_LEGS = auto()
    FEET = auto()
    TRACKS = auto()
    WHEELS = auto()
    HOVER = auto()


_WALKERS = (Traction.LEGS, Traction.SHORT_LEGS, Traction.FEET)
_TRACTIONS = {
    Motive.TRACKED: Traction.TRACKS,
    Motive.WHEELED: Traction.WHEELS,
    **dict.fromkeys((Motive.FOOT, Motive.JUMP, Motive.MOTORIZED, Motive.DIVING), Traction.FEET),
    **dict.fromkeys(
        (Motive.HOVER, Motive.VTOL, Motive.WIGE, Motive.NAVAL, Motive.HYDROFOIL), Traction.HOVER
    ),
}


class Chassis(NamedTuple):
    """All that decides where a unit can go."""

    traction: Traction
    load: float = 0.0
    """Its weight, rounded up to the next one that matters on the board."""
    drowns: bool = False
    troops: bool = False
    """Whether it goes into buildings, and not onto them."""
    enters_from: float = np.inf
    """The least strength of a building that a Mek or vehicle goes into, and not onto. One that
    would no longer bear it once the wall is broken might drop it into a basement."""
    height: int = 0


def traction_of(mode: Motive) -> Traction:
    return _TRACTIONS.get(mode, Traction.LEGS)


def chassis_of(board: Board, unit: Unit) -> Chassis:
    traction = traction_of(unit.mobility.mode)
    if unit.kind is Kind.PROTOMEK and traction is Traction.LEGS:
        traction = Traction.SHORT_LEGS
    chassis = Chassis(
        traction, _rounded(board, unit.tons), Trait.DROWNS in unit.traits, unit.can.squad
    )
    if not _breaks_in(board, unit):
        return chassis
    needed = unit.tons + np.ceil(unit.tons / _TONS_A_POINT_TO_A_WALL)
    return chassis._replace(enters_from=_rounded(board, needed), height=unit.height)


def _rounded(board: Board, tons: float) -> float:
    return next((limit for limit in load_limits(board) if limit >= tons), np.inf)


def _breaks_in(board: Board, unit: Unit) -> bool:
    """A unit that can jump, or is on a roof already, keeps to the roofs."""
    if Trait.MAY_ENTER not in unit.traits or unit.kind not in (Kind.MEK, Kind.VEHICLE):
        return False
    aloft = unit.mobility.jump or unit.mobility.mode is Motive.WIGE
    on_a_roof = unit.stance and unit.at.elevation > 0 and board[unit.at.hex].find(Feature.BUILDING)
    return bool(load_limits(board)) and not (aloft or on_a_roof)


def breaks_into(ground: Ground, chassis: Chassis) -> bool:
    """Whether a hex holds a building that a Mek or vehicle would go into."""
    strong = ground.amount(Feature.BUILDING_STRENGTH) >= chassis.enters_from
    return strong and 0 < ground.amount(Feature.BUILDING) <= HARDENED


def footing(board: Board, traction: Traction) -> Array:
    """A FOOTING for each hex, for a unit that any bridge will bear."""
    return footing_for(board, Chassis(traction))


@lru_cache(maxsize=64)
def footing_for(board: Board, chassis: Chassis) -> Array:
    """A FOOTING for each hex."""
    rows = [_describe(ground, chassis) for ground in board.palette]
    by_hex: Array = np.array(rows, FOOTING)[np.array(board.hexes)]
    return by_hex


@lru_cache(maxsize=16)
def ceilings(board: Board) -> Array:
    """The top of whatever stands in each hex, which a flying unit must be above."""
    grid = cells(board).ravel()
    decks = np.array([g.level + g.amount(Feature.BRIDGE_HEIGHT) for g in board.palette])
    leaves = np.where(grid["leaves"] > 0, grid["canopy"], grid["level"])
    tops: Array = np.max([grid["solid"], grid["clutter"], leaves, decks[list(board.hexes)]], axis=0)
    return tops


@lru_cache(maxsize=32)
def airspace(board: Board, altitude: int) -> Array:
    """A FOOTING for each hex, for a unit that flies at one altitude."""
    air = np.zeros(len(board.hexes), FOOTING)
    air["altitude"], air["roll"], air["exposure"] = altitude, NO_ROLL, 1.0
    air["cost"] = ceilings(board) < altitude
    return air


@leaf_kernel
def crossing(
    here: Record, altitude: int, there: Record, way: int, legs: bool
) -> tuple[int, int, bool]:
    """The cost of a step or BARRED, its roll's modifier, and whether it is along a road."""
    back = (way + HALF_TURN) % FACINGS
    paved = (here["road"] >> way) & (there["road"] >> back) & 1 > 0
    climb = abs(there["altitude"] - altitude)
    cost = 1 if paved else there["cost"]
    if cost == BARRED or climb > there["highest_step"]:
        return BARRED, NO_ROLL, paved
    roll = NO_ROLL if paved else there["roll"]
    if climb and not paved and (here["cliff"] >> way | there["cliff"] >> back) & 1:
        if not legs:
            return BARRED, NO_ROLL, paved
        roll = 0
    return cost + climb * there["cost_a_level"], roll, paved


def _describe(ground: Ground, chassis: Chassis) -> Record:
    amount, traction = ground.amount, chassis.traction
    road = _ALL_SIDES if ground.find(Feature.PAVEMENT) else 0
    if lane := ground.find(Feature.ROAD):
        road |= lane.exits
    afloat = traction is Traction.HOVER or ground.find(Feature.ICE)
    depth = 0 if afloat else amount(Feature.WATER)
    altitude, cost = ground.level - depth, _entry_cost(ground, chassis, depth)
    landable, exposure = cost != BARRED, 1.0
    if bridge := ground.find(Feature.BRIDGE):
        altitude = ground.level + amount(Feature.BRIDGE_HEIGHT)
        depth, cost, landable = 0, BARRED, False
        road = bridge.exits if _bears(ground, Feature.BRIDGE_STRENGTH, chassis) else 0
    if ground.find(Feature.BUILDING) and chassis.troops:
        cost, road, landable = 1 if traction is Traction.FEET else 2, 0, False
        exposure = exposure_indoors(ground)
    elif breaks_into(ground, chassis):
        cost, road, landable = 1 + amount(Feature.BUILDING), 0, False
        exposure = exposure_behind_walls(ground, chassis.height)
    elif any(map(ground.find, _OBSTACLES)):
        altitude, cost, road = altitude + roof_height(ground), BARRED, 0
        landable = amount(Feature.BUILDING_STRENGTH) >= chassis.load > 0
    cliff = ground.find(Feature.CLIFF_TOP)
    row = np.zeros((), FOOTING)
    row["altitude"], row["cost"], row["landable"] = altitude, cost, landable
    row["roll"] = _entry_roll(ground, depth) if traction is Traction.LEGS else NO_ROLL
    row["road"], row["cliff"] = road & _ALL_SIDES, cliff.exits & _ALL_SIDES if cliff else 0
    row["highest_step"] = 2 if traction is Traction.LEGS else 1
    row["cost_a_level"] = 1 if traction in (Traction.LEGS, Traction.SHORT_LEGS) else 2
    row["wet"], row["exposure"] = depth > 0, exposure
    row["slick"] = bool(road or ground.find(Feature.BLACK_ICE))
    row["icy"] = bool(amount(Feature.ICE)) and traction is not Traction.HOVER
    return row


_OBSTACLES = (Feature.BUILDING, Feature.FUEL_TANK, Feature.IMPASSABLE, Feature.ULTRA_SUBLEVEL)


def _bears(ground: Ground, strength: Feature, chassis: Chassis) -> bool:
    """A structure whose strength is not given is taken to bear anything."""
    return not ground.find(strength) or ground.amount(strength) >= chassis.load


def _by_depth(table: tuple[int, ...], depth: int) -> int:
    return table[min(max(depth, 0), len(table) - 1)]


def _entry_roll(ground: Ground, depth: int) -> int:
    if depth > 0:
        rapids = _RAPIDS_MODIFIER * bool(ground.amount(Feature.RAPIDS))
        return _by_depth(_WADING_ROLLS, depth) + rapids
    return 0 if ground.amount(Feature.RUBBLE) else NO_ROLL


def _barred(ground: Ground, chassis: Chassis, depth: int) -> bool:
    amount, traction = ground.amount, chassis.traction
    woods, jungle, magma = amount(Feature.WOODS), amount(Feature.JUNGLE), amount(Feature.MAGMA)
    rough, rubble = amount(Feature.ROUGH), amount(Feature.RUBBLE)
    if magma >= LIQUID_MAGMA or (chassis.troops and magma):
        return True
    if traction is Traction.FEET:
        return depth > 0
    if max(woods, jungle) >= ULTRA_HEAVY:
        return True
    if traction in _WALKERS:
        return chassis.drowns and depth >= _OVER_ITS_HEAD
    densest_woods = 1 if traction is Traction.TRACKS else 0
    if depth or jungle or woods > densest_woods or rough >= _ULTRA_ROUGH or rubble >= _ULTRA_RUBBLE:
        return True
    broken = rough or rubble or magma or amount(Feature.SNOW) >= DEEP_SNOW
    return traction is Traction.WHEELS and bool(broken)


def _entry_cost(ground: Ground, chassis: Chassis, depth: int) -> int:
    if _barred(ground, chassis, depth):
        return BARRED
    amount, traction = ground.amount, chassis.traction
    legs, feet = traction in (Traction.LEGS, Traction.SHORT_LEGS), traction is Traction.FEET
    sinks_in = feet or traction is Traction.WHEELS
    woods, jungle, rubble = amount(Feature.WOODS), amount(Feature.JUNGLE), amount(Feature.RUBBLE)
    cost = 1 + woods - (feet and bool(woods)) + jungle + bool(jungle)
    cost += min(amount(Feature.ROUGH), _ULTRA_ROUGH) + bool(rubble) + (rubble >= _ULTRA_RUBBLE)
    cost += _by_depth(_WADING_COSTS, depth) + (legs and bool(amount(Feature.HEAVY_INDUSTRIAL)))
    if traction is not Traction.HOVER:
        cost += bool(amount(Feature.MUD)) + bool(amount(Feature.ICE))
        cost += min(amount(Feature.RAPIDS), _TORRENT)
        cost += amount(Feature.SNOW) >= (1 if sinks_in else DEEP_SNOW)
        cost += bool(amount(Feature.SWAMP)) * (1 if legs else 2)
    return max(1, cost + (sinks_in and bool(amount(Feature.SAND))))
