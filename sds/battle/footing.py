"""What each way of moving pays to cross the ground. Ground that would kill it is barred."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sds.battle.board import Board, Ground
from sds.battle.hexes import FACINGS, HALF_TURN, Hex
from sds.battle.jit import Array, Record, leaf_kernel
from sds.battle.structures import HARDENED, exposure_behind_walls, exposure_indoors, load_limits
from sds.battle.terrain import ULTRA_HEAVY, roof_height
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
        ("roof", "i2"),  # the altitude at which a jump ends there, and which one must clear
        ("highest_step", "i1"),  # the most levels that it can climb to get there
        ("deepest_drop", "i1"),
        ("cost_a_level", "i1"),
        ("landable", "?"),
        ("wet", "?"),
        ("awash", "?"),  # whether there is water, though the unit may be above it
        ("offshore", "?"),  # whether a swimmer there is too far above the bottom to wade ashore
        ("built", "?"),  # whether a building stands there
        ("deck", "?"),  # or a bridge
        ("confined", "?"),  # whether it may be there only on a road, and so must leave by one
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
_OVER_ITS_HEAD = 2
_TONS_A_POINT_TO_A_WALL = 10
_SKY = 999
_ANY_DROP, _GLIDER_S_DROP, _MOUNTAINEER_S_STEP = 30, 12, 3
_ERUPTING = 2
_HANGAR, _FORTRESS, _GUN_EMPLACEMENT = 1, 2, 3
_BUILDS = frozenset(
    {Trait.SUPERHEAVY, Trait.SUPPORT, Trait.AMPHIBIOUS, Trait.MOUNTAINEER, Trait.DUNE_BUGGY}
)
_ODD_MODES = (Motive.TRIPOD, Motive.WIGE, Motive.DIVING, Motive.SUBMARINE, Motive.VTOL)
SWIMMERS = (Motive.DIVING, Motive.SUBMARINE)


class Traction(Enum):
    """The ways of crossing ground that the rules tell apart."""

    LEGS = auto()
    SHORT_LEGS = auto()
    FEET = auto()
    TRACKS = auto()
    WHEELS = auto()
    HOVER = auto()


_LEGGED = (Traction.LEGS, Traction.SHORT_LEGS)
_WALKERS = (*_LEGGED, Traction.FEET)
_TRACTIONS = {
    Motive.TRACKED: Traction.TRACKS,
    Motive.WHEELED: Traction.WHEELS,
    **dict.fromkeys((Motive.FOOT, Motive.JUMP, Motive.MOTORIZED, *SWIMMERS), Traction.FEET),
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
    """The least strength of a building that a Mek, ProtoMek or vehicle goes into. One that
    would no longer bear it once the wall is broken might drop it into a basement."""
    height: int = 0
    build: frozenset[Trait] = frozenset()
    """Those of its traits that open or close some ground to it."""
    mode: Motive | None = None
    """Its motive system, where that has rules which its traction does not."""
    kind: Kind | None = None
    """Its kind, unless it is a Mek on legs or a vehicle."""


def traction_of(mode: Motive) -> Traction:
    return _TRACTIONS.get(mode, Traction.LEGS)


def chassis_of(board: Board, unit: Unit) -> Chassis:
    traction = traction_of(unit.mobility.mode)
    if unit.kind is Kind.PROTOMEK and traction is Traction.LEGS:
        traction = Traction.SHORT_LEGS
    mode = unit.mobility.mode
    usual = unit.kind is (Kind.MEK if traction is Traction.LEGS else Kind.VEHICLE)
    chassis = Chassis(
        traction,
        _rounded(board, unit.tons),
        Trait.DROWNS in unit.traits,
        unit.can.squad,
        build=_BUILDS.intersection(unit.traits),
        mode=mode if mode in _ODD_MODES else None,
        kind=None if usual else unit.kind,
    )
    if not _breaks_in(board, unit):
        return chassis
    needed = unit.tons + np.ceil(unit.tons / _TONS_A_POINT_TO_A_WALL)
    return chassis._replace(enters_from=_rounded(board, needed), height=unit.height)


def _rounded(board: Board, tons: float) -> float:
    return next((limit for limit in load_limits(board) if limit >= tons), np.inf)


def _breaks_in(board: Board, unit: Unit) -> bool:
    """A unit that flies, or is on a roof already, keeps out of buildings."""
    if Trait.MAY_ENTER not in unit.traits or unit.can.squad or not unit.can.travels:
        return False
    flies = unit.can.flies or unit.mobility.mode is Motive.WIGE
    on_a_roof = unit.stance and unit.at.elevation > 0 and board[unit.at.hex].find(Feature.BUILDING)
    return bool(load_limits(board)) and not (flies or on_a_roof)


def breaks_into(ground: Ground, chassis: Chassis) -> bool:
    """Whether a hex holds a building that a Mek, ProtoMek or vehicle would go into."""
    amount = ground.amount
    proof = amount(Feature.BUILDING_ARMOR) or amount(Feature.BUILDING_CLASS) == _GUN_EMPLACEMENT
    strong = amount(Feature.BUILDING_STRENGTH) >= chassis.enters_from
    return strong and _has_ground_floor(ground) and not proof


def _has_ground_floor(ground: Ground) -> bool:
    """A wall has none, nor has a building that stands in water or over an open basement."""
    hollow = ground.amount(Feature.WATER) or ground.amount(Feature.COLLAPSED_BASEMENT)
    return 0 < ground.amount(Feature.BUILDING) <= HARDENED and not hollow


def footing(board: Board, traction: Traction) -> Array:
    """A FOOTING for each hex, for a unit that any bridge will bear."""
    return footing_for(board, Chassis(traction))


@lru_cache(maxsize=64)
def footing_for(board: Board, chassis: Chassis) -> Array:
    """A FOOTING for each hex."""
    rows = [_describe(ground, chassis) for ground in board.palette]
    by_hex: Array = np.array(rows, FOOTING)[np.array(board.hexes)]
    return by_hex


def mek_s_step_cost(board: Board, here: Hex, there: Hex) -> int:
    """What a Mek pays for a step, level changes aside, whether or not the step is wise."""
    mek, ground = Chassis(Traction.LEGS), board[there]
    roads = footing_for(board, mek)
    way = next(way for way in range(FACINGS) if here.step(way) == there)
    if _is_paved(roads[board.index(here)], roads[board.index(there)], way):
        return 1
    depth = 0 if ground.find(Feature.ICE) else ground.amount(Feature.WATER)
    return _entry_cost(ground, mek, depth) + _wall_cost(ground, mek)


@leaf_kernel
def _is_paved(here: Record, there: Record, way: int) -> bool:
    return bool((here["road"] >> way) & (there["road"] >> (way + HALF_TURN) % FACINGS) & 1)


@leaf_kernel
def crossing(
    here: Record, altitude: int, there: Record, way: int, legs: bool
) -> tuple[int, int, bool]:
    """The cost of a step or BARRED, its roll's modifier, and whether it is along a road."""
    back = (way + HALF_TURN) % FACINGS
    paved = _is_paved(here, there, way)
    rise = there["altitude"] - altitude
    climb, cost = abs(rise), 1 if paved else there["cost"]
    if cost == BARRED or rise > there["highest_step"] or -rise > there["deepest_drop"]:
        return BARRED, NO_ROLL, paved
    if not paved and _is_cut_off(here, altitude, there):
        return BARRED, NO_ROLL, paved
    roll = NO_ROLL if paved else there["roll"]
    if climb and not paved and (here["cliff"] >> way | there["cliff"] >> back) & 1:
        if not legs:
            return BARRED, NO_ROLL, paved
        roll = 0
    return cost + climb * there["cost_a_level"], roll, paved


@leaf_kernel
def _is_cut_off(here: Record, altitude: int, there: Record) -> bool:
    """Whether no step off the road joins two hexes, though a unit could stand in either. A wall
    is passed on the level, since MegaMek keeps a unit's altitude as it goes in or out."""
    if here["confined"] or (here["deck"] and (there["wet"] or there["built"])):
        return True
    if here["built"] and there["awash"]:
        return True
    if here["offshore"] or there["offshore"]:
        return not (here["wet"] and there["wet"])
    walled = there["built"] or (here["built"] and altitude < here["roof"])
    return bool(walled and there["altitude"] != altitude)


def _describe(ground: Ground, chassis: Chassis) -> Record:
    amount, traction = ground.amount, chassis.traction
    road = _ALL_SIDES if ground.find(Feature.PAVEMENT) else 0
    if lane := ground.find(Feature.ROAD):
        road |= lane.exits
    afloat = traction is Traction.HOVER or Trait.AMPHIBIOUS in chassis.build
    depth = 0 if afloat or ground.find(Feature.ICE) else amount(Feature.WATER)
    swims, skims = chassis.mode in SWIMMERS, chassis.mode is Motive.WIGE
    forbidden = _is_forbidden(ground, chassis, depth)
    barred = forbidden or _is_shunned(ground, chassis, depth)
    altitude = roof = ground.level - (min(depth, 1) if swims else depth)
    cost = BARRED if barred else 1 if skims else _entry_cost(ground, chassis, depth)
    landable, exposure = not (barred or (swims and depth)), 1.0
    if bridge := ground.find(Feature.BRIDGE):
        altitude = roof = ground.level + amount(Feature.BRIDGE_HEIGHT)
        depth, cost, landable = 0, BARRED, False
        road = bridge.exits if _bears(ground, Feature.BRIDGE_STRENGTH, chassis) else 0
    if any(map(ground.find, _OBSTACLES)):
        roof, road = ground.level + roof_height(ground), 0
        landable = traction in _LEGGED and amount(Feature.BUILDING_STRENGTH) >= chassis.load > 0
        if chassis.troops and _has_ground_floor(ground) and chassis.mode is not Motive.VTOL:
            exposure = exposure_indoors(ground)
        elif breaks_into(ground, chassis):
            exposure = exposure_behind_walls(ground, chassis.height)
        else:
            altitude, cost = roof, BARRED
        cost += _wall_cost(ground, chassis) * (cost != BARRED)
    if skims or chassis.mode is Motive.SUBMARINE:
        road = 0
    cliff = ground.find(Feature.CLIFF_TOP)
    row = np.zeros((), FOOTING)
    row["altitude"], row["cost"], row["landable"] = altitude, cost, landable
    row["roof"] = _SKY if ground.find(Feature.IMPASSABLE) else roof
    row["roll"] = _entry_roll(ground, depth) if traction is Traction.LEGS else NO_ROLL
    row["road"], row["cliff"] = road & _ALL_SIDES, cliff.exits & _ALL_SIDES if cliff else 0
    row["highest_step"], row["deepest_drop"], row["cost_a_level"] = _climbing(chassis)
    row["wet"], row["offshore"], row["exposure"] = depth > 0, swims and depth > 1, exposure
    row["built"], row["deck"] = bool(ground.find(Feature.BUILDING)), bool(bridge)
    row["awash"], row["confined"] = amount(Feature.WATER) > 0, forbidden
    row["slick"] = bool(road or ground.find(Feature.BLACK_ICE))
    row["icy"] = bool(amount(Feature.ICE)) and traction is not Traction.HOVER
    return row


def _climbing(chassis: Chassis) -> tuple[int, int, int]:
    """The most levels that a step may go up and go down, and what each costs."""
    if chassis.mode is Motive.WIGE:
        return 1, _GLIDER_S_DROP if chassis.kind is Kind.PROTOMEK else _ANY_DROP, 0
    if chassis.traction is Traction.LEGS:
        return 2, 2, 1
    step = _MOUNTAINEER_S_STEP if Trait.MOUNTAINEER in chassis.build else 1
    return step, step, 1 if chassis.traction is Traction.SHORT_LEGS else 2


def _wall_cost(ground: Ground, chassis: Chassis) -> int:
    if chassis.troops:
        return chassis.traction is not Traction.FEET
    if chassis.kind is Kind.PROTOMEK:
        return 1
    if chassis.traction is Traction.LEGS and Trait.SUPERHEAVY in chassis.build:
        return 0
    sort = ground.amount(Feature.BUILDING_CLASS)
    return ground.amount(Feature.BUILDING) + (sort == _FORTRESS) - (sort == _HANGAR)


_OBSTACLES = (Feature.BUILDING, Feature.FUEL_TANK, Feature.IMPASSABLE, Feature.ULTRA_SUBLEVEL)


def _bears(ground: Ground, strength: Feature, chassis: Chassis) -> bool:
    """A structure whose strength is not given is taken to bear anything."""
    return not ground.find(strength) or ground.amount(strength) >= chassis.load


def _by_depth(table: tuple[int, ...], depth: int) -> int:
    return table[min(max(depth, 0), len(table) - 1)]


def _entry_roll(ground: Ground, depth: int) -> int:
    if depth > 0:
        return _by_depth(_WADING_ROLLS, depth)
    return 0 if ground.amount(Feature.RUBBLE) else NO_ROLL


def _is_forbidden(ground: Ground, chassis: Chassis, depth: int) -> bool:
    """Whether the rules keep a unit out of a hex, except along a road."""
    amount, traction = ground.amount, chassis.traction
    woods, jungle, magma = amount(Feature.WOODS), amount(Feature.JUNGLE), amount(Feature.MAGMA)
    if chassis.mode is Motive.WIGE:
        return False
    if chassis.mode is Motive.SUBMARINE:
        return not amount(Feature.WATER)
    if chassis.troops and magma:
        return True
    if traction is Traction.FEET:
        return depth > 0 and chassis.mode is not Motive.DIVING
    if traction in _WALKERS:
        return max(woods, jungle) >= ULTRA_HEAVY
    wheels, rough = traction is Traction.WHEELS, amount(Feature.ROUGH)
    if (depth and chassis.kind is not Kind.MEK) or magma >= (1 if wheels else LIQUID_MAGMA):
        return True
    if wheels and amount(Feature.GEYSER) == _ERUPTING:
        return True
    combat_vehicle = chassis.kind is None and Trait.SUPPORT not in chassis.build
    huge = combat_vehicle and Trait.SUPERHEAVY in chassis.build
    if combat_vehicle and ground.find(Feature.ROAD):
        return traction is Traction.TRACKS and rough >= _ULTRA_ROUGH and not huge
    if jungle or woods > (traction is Traction.TRACKS):
        return True
    if wheels:
        snowed_in = amount(Feature.SNOW) >= DEEP_SNOW and not huge
        return bool(rough or amount(Feature.RUBBLE) or snowed_in)
    return not huge and (rough >= _ULTRA_ROUGH or amount(Feature.RUBBLE) >= _ULTRA_RUBBLE)


def _is_shunned(ground: Ground, chassis: Chassis, depth: int) -> bool:
    """Whether a hex would wreck a unit or stop it, though the rules do not forbid it."""
    amount = ground.amount
    if amount(Feature.MAGMA) >= LIQUID_MAGMA:
        return True
    if chassis.mode is Motive.WIGE:
        return any(map(ground.find, _TOO_TALL_TO_SKIM))
    if chassis.mode in SWIMMERS:
        return bool(amount(Feature.WATER) and ground.find(Feature.ICE))
    if chassis.traction in _WALKERS:
        return chassis.drowns and depth >= _OVER_ITS_HEAD
    return depth > 0


_TOO_TALL_TO_SKIM = (
    Feature.WOODS,
    Feature.JUNGLE,
    Feature.PLANTED_FIELDS,
    Feature.HEAVY_INDUSTRIAL,
)


def _entry_cost(ground: Ground, chassis: Chassis, depth: int) -> int:
    amount, traction = ground.amount, chassis.traction
    legs, feet = traction in _LEGGED, traction is Traction.FEET
    nimble = legs and chassis.mode is not Motive.TRIPOD
    woods, jungle, rubble = amount(Feature.WOODS), amount(Feature.JUNGLE), amount(Feature.RUBBLE)
    obstacles = [
        woods - (feet and bool(woods)),
        jungle + bool(jungle),
        min(amount(Feature.ROUGH), _ULTRA_ROUGH),
        bool(rubble) + (rubble >= _ULTRA_RUBBLE),
        min(amount(Feature.RAPIDS), _TORRENT) * (traction is not Traction.HOVER),
    ]
    strides = legs and Trait.SUPERHEAVY in chassis.build
    cost = 1 + sum(max(each - strides, 0) for each in obstacles)
    cost += (nimble and bool(amount(Feature.HEAVY_INDUSTRIAL))) + (
        amount(Feature.GEYSER) == _ERUPTING
    )
    if chassis.mode not in SWIMMERS:
        cost += _by_depth(_WADING_COSTS, depth)
    if Trait.AMPHIBIOUS in chassis.build:
        cost += bool(amount(Feature.WATER)) and not ground.find(Feature.ICE)
    if traction is Traction.HOVER:
        return cost
    wheels, on_foot = traction is Traction.WHEELS, feet and chassis.mode is None
    sinks_in_snow = wheels or (on_foot and chassis.kind is not Kind.BATTLE_ARMOR)
    sinks_in_sand = on_foot or (wheels and Trait.DUNE_BUGGY not in chassis.build)
    cost += bool(amount(Feature.MUD)) + bool(amount(Feature.ICE))
    cost += amount(Feature.SNOW) >= (1 if sinks_in_snow else DEEP_SNOW)
    cost += bool(amount(Feature.SWAMP)) * (1 if nimble else 2)
    return cost + (sinks_in_sand and bool(amount(Feature.SAND)))
