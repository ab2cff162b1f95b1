"""The moves of units that leave the ground: VTOLs, WiGEs, swimmers, and troops on stairs."""

import numpy as np

from sds.battle.airspace import airspace, ceilings, footpaths, waterway
from sds.battle.board import Board
from sds.battle.footing import SWIMMERS, chassis_of, footing_for
from sds.battle.jit import Array
from sds.battle.mover import mover_of, set_points, spend
from sds.battle.moves import Moves, reach, reach_over
from sds.battle.paths import ROOT, Occupant, no_perils
from sds.battle.poses import NO_PATH, Pace
from sds.battle.terrain import cells, distances
from sds.battle.unit import Unit
from sds.battle.words import Feature, Kind, Motive

AIRBORNE_MODIFIER = 1
"""What being in the air adds to attacks on a unit."""
LIFT, _GLIDER_S_LIFT = 5, 4
"""What a WiGE pays to take off, and the hexes that it must cover to stay up."""
_MEK_S_HEIGHT = 1
_CLIMB_STAIRS = (Motive.FOOT, Motive.JUMP, Motive.MOTORIZED)
_PERIL_A_FLOOR = 0.1  # in falls: the building may come down, and the way out is longer
_SIDESLIP_AMONG_OBSTACLES = 3  # as a multiple of one in the open, since it may end in a crash


def moves_of(board: Board, unit: Unit, occupants: Array, perils: Array | None = None) -> Moves:
    """Enumerate the moves of a unit of any kind."""
    if unit.can.flies:
        return _flights(board, unit, occupants)
    if unit.mobility.mode is Motive.WIGE:
        return _skims(board, unit, occupants)
    if unit.mobility.mode in SWIMMERS and _is_afloat(board, unit):
        return _swims(board, unit, occupants)
    if unit.can.squad and board[unit.at.hex].find(Feature.BUILDING):
        return _by_the_stairs(board, unit, occupants, perils)
    return reach(board, unit, occupants, perils)


def _by_the_stairs(board: Board, unit: Unit, occupants: Array, perils: Array | None) -> Moves:
    """Troops in a building go up or down a floor for a point, as far as the roof. They leave on
    foot only by the ground floor."""
    here, floor = board[unit.at.hex], unit.at.elevation
    roof, movers = here.amount(Feature.BUILDING_HEIGHT), mover_of(board, unit)
    ground = footing_for(board, chassis_of(board, unit))
    perils = no_perils(board) if perils is None else perils
    points = movers["walk"].item() if unit.mobility.mode in _CLIMB_STAIRS else 0
    standing = movers.copy()
    if floor > 0:
        set_points(standing, 0)
    level = reach_over(board, ground, occupants, perils, standing)
    still = level.poses["pace"] == Pace.STILL
    layers = [level]
    for other in range(max(floor - points, 0), min(floor + points, roof) + 1):
        if other != floor:
            poses = level.poses[still]
            poses["pace"], poses["climb"] = Pace.WALK.value, other - floor
            poses["top"] += other - floor
            layers.append(Moves(board, poses, level.nodes[:0]))
    if 0 < floor <= min(points, unit.mobility.walk):
        movers["altitude"], movers["jump"], movers["inside"] = here.level, 0, True
        set_points(movers, max(points - floor, 1))
        below = _without_staying(reach_over(board, ground, occupants, perils, movers))
        below.poses["climb"] = -floor
        layers.append(below)
    moves = _merged(board, layers)
    at_home = moves.poses["hex"] == board.index(unit.at.hex)
    floors = (moves.poses["top"] - here.level - unit.height) * at_home
    moves.poses["exposure"][at_home & (floors >= roof)] = 1.0
    moves.poses["peril"] += _PERIL_A_FLOOR * floors.clip(0)
    return moves


def _flights(board: Board, unit: Unit, occupants: Array) -> Moves:
    """A VTOL climbs or dives where it starts, and then flies level. The heights tried are its
    own, the lowest that its hex allows, and the lowest that clears everything nearby."""
    start, tops = board.index(unit.at.hex), ceilings(board, unit.can.squad)
    now = board[unit.at.hex].level + unit.at.elevation
    speed = max(unit.mobility.walk, unit.mobility.jump)
    near = distances(cells(board), start, np.arange(len(tops))) <= speed
    lowest, clear = int(tops[start]) + 1, int(tops[near].max()) + 1
    roof, layers = board[unit.at.hex].amount(Feature.BUILDING_HEIGHT), []
    for altitude in dict.fromkeys((now, lowest, (lowest + clear) // 2, clear)):
        movers, climb = mover_of(board, unit), altitude - now
        into_the_trees = climb < 0 and altitude <= ceilings(board)[start]
        if into_the_trees or (climb and not _can_climb(unit, movers, abs(climb))):
            continue
        airborne = altitude >= lowest
        movers["altitude"], movers["inside"] = altitude, False
        spend(movers, abs(climb))
        if not (airborne or unit.can.squad or unit.at.elevation > roof):
            set_points(movers, 0)
        movers["exposure"] += AIRBORNE_MODIFIER * airborne
        in_the_way = _at_altitude(occupants, altitude - tops)
        air = airspace(board, altitude, unit.can.squad)
        if unit.can.squad and unit.at.elevation + climb <= roof:
            set_points(movers, min(movers["walk"].item(), max(unit.mobility.walk, 1)))
            air = footpaths(board, altitude)
        layer = reach_over(board, air, in_the_way, no_perils(board), movers)
        layer.poses["falls"] *= _SIDESLIP_AMONG_OBSTACLES if altitude < clear else 1
        layer.poses["climb"] = climb
        layers.append(_without_staying(layer) if climb else layer)
    return _merged(board, layers)


def _can_climb(unit: Unit, movers: Array, levels: int) -> bool:
    """Whether a flier can change its height and have a point left. Strong winds ground troops."""
    windbound = unit.can.squad and not (unit.mobility.jump and unit.mobility.walk)
    return bool(levels < movers["run"].item()) and not windbound


def _at_altitude(occupants: Array, clearances: Array) -> Array:
    """The Occupant of each hex to a VTOL, which passes over an enemy that it is well above."""
    low = (occupants >= Occupant.FOE) & (clearances <= _MEK_S_HEIGHT)
    overflown = np.minimum(occupants, Occupant.FRIEND.value)
    return np.where(low | (occupants == Occupant.FLIER), np.int8(Occupant.FOE), overflown)


def _skims(board: Board, unit: Unit, occupants: Array) -> Moves:
    """A WiGE follows the ground one level up. It pays to take off, and in any later round lands
    unless it goes far enough. On the ground it can go one hex."""
    lift = _GLIDER_S_LIFT if unit.kind is Kind.PROTOMEK else LIFT
    here, movers = board[unit.at.hex], mover_of(board, unit)
    chassis, perils = chassis_of(board, unit), no_perils(board)
    ground = footing_for(board, chassis)
    grounded = unit.at.elevation <= here.amount(Feature.BUILDING_HEIGHT)
    layers = []
    if grounded:
        taxiing, runway = movers.copy(), footing_for(board, chassis._replace(mode=None)).copy()
        runway["cost"] *= ground["cost"]
        runway["cost_a_level"] = runway["road"] = 0
        set_points(taxiing, min(movers["walk"].item(), 1))
        layers.append(reach_over(board, runway, occupants, perils, taxiing))
        spend(movers, lift)
    else:
        movers["altitude"] -= 1
    if not movers["prone"].item():
        moves = reach_over(board, ground, occupants, perils, movers)
        moves = _without_staying(moves) if grounded else moves
        flying = grounded | (moves.poses["hexes"] >= lift)
        moves.poses["top"] += flying
        moves.poses["defence"] += AIRBORNE_MODIFIER * flying
        moves.poses["climb"] = grounded
        layers.append(moves)
    moves = _merged(board, layers)
    poses, grid = moves.poses, cells(board).ravel()
    ditches = (grid["depth"] > 0)[poses["hex"]] & (poses["climb"] == 0) & (poses["hexes"] < lift)
    return moves.only(~ditches | (poses["pace"] == Pace.STILL))


def _is_afloat(board: Board, unit: Unit) -> bool:
    ground = board[unit.at.hex]
    on_a_deck = ground.find(Feature.BRIDGE) and unit.at.elevation >= 0
    return ground.amount(Feature.WATER) > 0 and not on_a_deck


def _swims(board: Board, unit: Unit, occupants: Array) -> Moves:
    """Troops swim level, at their own depth or just under the surface, and wade ashore from the
    bottom of the shallows. MegaMek lets divers use their swimming points only while their
    elevation is less than the level of the water."""
    here, elevation, perils = board[unit.at.hex], unit.at.elevation, no_perils(board)
    ashore = mover_of(board, unit)
    submerged = elevation < min(here.level, 0) or unit.mobility.mode is Motive.SUBMARINE
    points = max(unit.mobility.swim * submerged, 1) if ashore["walk"].item() else 0
    ashore["jump"] = 0
    layers = []
    for climb in dict.fromkeys((0, -1 - elevation)):
        if climb == 0 or abs(climb) < points:
            movers = ashore.copy()
            set_points(movers, points)
            spend(movers, abs(climb))
            movers["altitude"] += climb
            water = waterway(board, movers["altitude"].item())
            layer = reach_over(board, water, occupants, perils, movers)
            layer.poses["climb"] = climb
            layers.append(_without_staying(layer) if climb else layer)
    if -elevation == here.amount(Feature.WATER) or here.find(Feature.ICE):
        set_points(ashore, min(points, 1))
        ground = footing_for(board, chassis_of(board, unit))
        steps = reach_over(board, ground, occupants, perils, ashore)
        layers.append(steps.only(cells(board).ravel()["depth"][steps.poses["hex"]] == 0))
    return _merged(board, layers)


def _without_staying(moves: Moves) -> Moves:
    return moves.only(moves.poses["pace"] != Pace.STILL)


def _merged(board: Board, layers: list[Moves]) -> Moves:
    """Several searches as one. Every path still leads back to the first ROOT."""
    offset = 0
    for layer in layers:
        layer.poses["node"][layer.poses["node"] != NO_PATH] += offset
        layer.nodes["parent"][layer.nodes["parent"] > ROOT] += offset
        offset += len(layer.nodes)
    poses = np.concatenate([layer.poses for layer in layers])
    nodes = np.concatenate([layer.nodes for layer in layers])
    return Moves(board, poses[np.argsort(poses["hex"], kind="stable")], nodes)
