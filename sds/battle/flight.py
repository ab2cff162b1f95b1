"""The moves of units that leave the ground: VTOLs, WiGEs, and troops on a building's stairs."""

import numpy as np

from sds.battle.board import Board
from sds.battle.footing import airspace, ceilings, chassis_of, footing_for
from sds.battle.jit import Array
from sds.battle.moves import Moves, mover_of, reach, reach_over
from sds.battle.paths import ROOT, Occupant, no_perils
from sds.battle.poses import NO_PATH, Pace
from sds.battle.terrain import cells, distances
from sds.battle.unit import Unit
from sds.battle.words import Feature, Motive

AIRBORNE_MODIFIER = 1
"""What being in the air adds to attacks on a unit."""
_TAKE_OFF_COST, _HEXES_TO_STAY_UP = 5, 5
_MEK_S_HEIGHT = 1
_CLIMB_STAIRS = (Motive.FOOT, Motive.JUMP)
_PERIL_A_FLOOR = 0.1  # in falls: the building may come down, and the way out is longer
_SIDESLIP_AMONG_OBSTACLES = 3  # as a multiple of one in the open, since it may end in a crash


def moves_of(board: Board, unit: Unit, occupants: Array, perils: Array | None = None) -> Moves:
    """Enumerate the moves of a unit of any kind."""
    if unit.can.flies:
        return _flights(board, unit, occupants)
    if unit.mobility.mode is Motive.WIGE:
        return _skims(board, unit, occupants)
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
        standing["walk"] = standing["run"] = standing["boosted_run"] = 0
    level = reach_over(board, ground, occupants, perils, standing)
    still = level.poses["pace"] == Pace.STILL
    layers = [level]
    for other in range(max(floor - points, 0), min(floor + points, roof) + 1):
        if other != floor:
            poses = level.poses[still]
            poses["pace"], poses["climb"] = Pace.WALK.value, other - floor
            poses["top"] += other - floor
            layers.append(Moves(board, poses, level.nodes[:0]))
    if 0 < floor < points:
        movers["altitude"], movers["jump"] = here.level, 0
        movers["walk"] = movers["run"] = movers["boosted_run"] = points - floor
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
    start, tops = board.index(unit.at.hex), ceilings(board)
    now = board[unit.at.hex].level + unit.at.elevation
    near = distances(cells(board), start, np.arange(len(tops))) <= unit.mobility.walk
    lowest, clear = int(tops[start]) + 1, int(tops[near].max()) + 1
    layers = []
    for altitude in dict.fromkeys((now, lowest, (lowest + clear) // 2, clear)):
        movers, climb = mover_of(board, unit), altitude - now
        if climb and abs(climb) >= movers["walk"].item():
            continue
        airborne = altitude >= lowest
        movers["altitude"], movers["jump"] = altitude, 0
        for points in ("walk", "run", "boosted_run"):
            movers[points] = (movers[points] - abs(climb)) * airborne
        movers["exposure"] += AIRBORNE_MODIFIER * airborne
        in_the_way = _at_altitude(occupants, altitude - tops)
        layer = reach_over(board, airspace(board, altitude), in_the_way, no_perils(board), movers)
        layer.poses["falls"] *= _SIDESLIP_AMONG_OBSTACLES if altitude < clear else 1
        layer.poses["climb"] = climb
        layers.append(_without_staying(layer) if climb else layer)
    return _merged(board, layers)


def _at_altitude(occupants: Array, clearances: Array) -> Array:
    """The Occupant of each hex to a VTOL, which passes over an enemy that it is well above."""
    low = (occupants == Occupant.FOE) & (clearances <= _MEK_S_HEIGHT)
    overflown = np.minimum(occupants, Occupant.FRIEND.value)
    return np.where(low | (occupants == Occupant.FLIER), np.int8(Occupant.FOE), overflown)


def _skims(board: Board, unit: Unit, occupants: Array) -> Moves:
    """A WiGE follows the ground one level up. It pays to take off, and lands if it goes slowly."""
    movers, grounded = mover_of(board, unit), unit.at.elevation == 0
    for points in ("walk", "run", "boosted_run") if grounded else ():
        movers[points] = np.maximum(movers[points] - _TAKE_OFF_COST, 0)
    movers["altitude"] = board[unit.at.hex].level
    ground = footing_for(board, chassis_of(board, unit))
    moves = reach_over(board, ground, occupants, no_perils(board), movers)
    poses = moves.poses
    flying, still = poses["hexes"] >= _HEXES_TO_STAY_UP, poses["pace"] == Pace.STILL
    poses["top"] += flying
    poses["defence"] += AIRBORNE_MODIFIER * flying
    poses["climb"] = grounded & ~still
    dry = cells(board).ravel()["depth"][poses["hex"]] == 0
    return moves.only(flying | dry | still)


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
