"""How far each hex is from where a unit wants to be, over the ground it can cross."""

import heapq
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sds.battle.airspace import airspace, ceilings
from sds.battle.board import Board
from sds.battle.footing import (
    BARRED,
    NO_ROLL,
    Chassis,
    Traction,
    chassis_of,
    crossing,
    footing_for,
)
from sds.battle.hazards import Exposed
from sds.battle.hexes import FACINGS, HALF_TURN, Hex
from sds.battle.jit import Array, kernel
from sds.battle.mover import jumps
from sds.battle.sight import BLOCKED, cell_at, look, span
from sds.battle.state import Battle
from sds.battle.terrain import OFF_BOARD, cells, distances
from sds.battle.unit import Unit
from sds.battle.words import Trait
from sds.planner.valuing.perils import exposure_of, perils_for
from sds.tactics.obedience import Pathfinder

UNREACHABLE = 1e6

# Each of these is in movement points.
_SHORTFALL = 12.0  # worth spending to end one hex nearer a place that cannot be reached
_BLIND = 3 * _SHORTFALL  # worth spending to end with a line of sight
_WET, _WET_AND_BREACHED = 2.0, 20.0
_WET_TO_A_FIGHT = 7.0
"""As much as a move is charged for wading. At less, no step off the bank would be worth taking."""
_A_FALL = 6
_EASY_HOP, _HOP_OVER_AN_OBSTACLE = 1.5, 3.0
_A_GRADE_OF_COVER = 4.0

_USEFUL_JUMP = 3
_SIGHT_PAST_RANGE = 4  # hexes beyond the sought range at which lines of sight are still traced
_DENSEST_COVER, _BEST_COVER = 2, 1.5
_RISE_COVER, _COVER_A_LEVEL = 0.4, 0.2


class Mark(NamedTuple):
    """An enemy to get a shot at."""

    hex: int
    top: int
    handicap: int
    """Movement points, for not being the enemy of choice."""


_MARK = np.dtype([(name, "i8") for name in Mark._fields])


class _Traveller(NamedTuple):
    """All that a unit's routes depend on."""

    chassis: Chassis
    exposed: Exposed | None
    """How hazards harm it, where the board has any."""
    flies: bool
    jump: int
    wading_cost: float


class _Way(NamedTuple):
    """The part of a traveller that the kernel needs."""

    legs: bool
    jump: int
    wading_cost: float


def toward_hex(board: Board, unit: Unit, goal: Hex, slack: int) -> Array:
    """Movement points from each hex to within `slack` of the goal, or as near as can be got."""
    return _toward_hex(board, _traveller(board, unit), board.index(goal), slack)


def toward_post(board: Board, unit: Unit, post: Hex, slack: int) -> Array:
    """The same for a place to fight from."""
    return _toward_hex(board, _attacker(board, unit), board.index(post), slack)


def toward_edge(board: Board, unit: Unit, edge: str) -> Array:
    return _toward_edge(board, _traveller(board, unit), edge)


def on_edge(board: Board, place: Hex, edge: str) -> bool:
    return bool(rows_from(board, edge)[board.index(place)] == 0)


def toward_shots(board: Board, unit: Unit, marks: tuple[Mark, ...], within: int) -> Array:
    """Movement points to a hex from which an enemy is in sight and within a range."""
    return _toward_shots(board, _attacker(board, unit), unit.height, marks, within)


def toward_cover(board: Board, unit: Unit) -> Array:
    return _toward_cover(board, _traveller(board, unit))


def toward_land(board: Board, unit: Unit) -> Array:
    """Movement points to a hex in which the unit's head is above water."""
    return _toward_land(board, _traveller(board, unit), unit.height)


def with_tolls(board: Board, unit: Unit, field: Array, tolls: Array) -> Array:
    """A field of distances again, to the same ends, with more points for entering each hex."""
    starts = np.where(field <= field.min(), field, UNREACHABLE)
    tolled = _spread(board, _traveller(board, unit), starts, tolls)
    return tolled if _gets_there(board, unit, tolled) else field


def can_reach(battle: Battle, unit: Unit, goal: Hex) -> bool:
    """Whether a unit can get to a hex, however long it takes."""
    if unit.stance is None or unit.stance.hex == goal:
        return True
    board = battle.board
    starts = np.full(len(board.hexes), UNREACHABLE)
    starts[board.index(goal)] = 0
    return _gets_there(board, unit, _spread(board, _traveller(board, unit), starts))


def nearest_approach(board: Board, unit: Unit, place: Hex) -> int:
    """How near to a place a unit can ever get, in hexes."""
    open_to_it = _linked_to(board, _traveller(board, unit), board.index(unit.at.hex))
    return int(distances(cells(board), board.index(place), open_to_it).min())


def can_leave(battle: Battle, unit: Unit, edge: str) -> bool:
    """Whether a unit can get to an edge, however long it takes."""
    if unit.stance is None or on_edge(battle.board, unit.stance.hex, edge):
        return True
    return _gets_there(
        battle.board, unit, _onto_edge(battle.board, _traveller(battle.board, unit), edge)
    )


PATHFINDER = Pathfinder(can_reach, can_leave)


def _gets_there(board: Board, unit: Unit, field: Array) -> bool:
    return bool(unit.mobile and field[board.index(unit.at.hex)] < UNREACHABLE)


def _traveller(board: Board, unit: Unit, wet: float = _WET) -> _Traveller:
    breached = any(part.structure and not part.armor for part in unit.locations)
    jump = unit.mobility.jump if unit.mobility.jump >= _USEFUL_JUMP and jumps(unit) else 0
    wading_cost = _WET_AND_BREACHED if breached else wet
    chassis, exposed = chassis_of(board, unit), exposure_of(board, unit)
    return _Traveller(chassis, exposed, unit.can.flies, jump, wading_cost)


def _attacker(board: Board, unit: Unit) -> _Traveller:
    """A unit on its way to a fight. A cripple is better off on its own bank."""
    return _traveller(board, unit, _WET if Trait.CRIPPLED in unit.traits else _WET_TO_A_FIGHT)


def _ground(board: Board, traveller: _Traveller) -> Array:
    if traveller.flies:
        return airspace(board, int(ceilings(board).max()) + 1)
    return footing_for(board, traveller.chassis)


def _spread(
    board: Board, traveller: _Traveller, starts: Array, tolls: Array | None = None
) -> Array:
    ground, hazards = _ground(board, traveller), perils_for(board, traveller.exposed)
    if tolls is not None:
        hazards = hazards.copy()
        hazards["entering"] += tolls / _A_FALL
    standing = (ground["cost"] != BARRED) | (ground["road"] > 0)
    starts = np.where(standing, starts, np.maximum(starts, UNREACHABLE))
    legs = traveller.chassis.traction is Traction.LEGS
    way = _Way(legs, traveller.jump, traveller.wading_cost)
    return _dijkstra(cells(board), ground, hazards, starts, way)


@lru_cache(maxsize=64)
def _toward_hex(board: Board, traveller: _Traveller, goal: int, slack: int) -> Array:
    away = distances(cells(board), goal, np.arange(len(board.hexes)))
    return _spread(board, traveller, _SHORTFALL * np.maximum(away - slack, 0))


@lru_cache(maxsize=64)
def _linked_to(board: Board, traveller: _Traveller, index: int) -> Array:
    """A hex, and all those that have a way to it."""
    starts = np.full(len(board.hexes), UNREACHABLE)
    starts[index] = 0
    return np.append(np.flatnonzero(_spread(board, traveller, starts) < UNREACHABLE), index)


@lru_cache(maxsize=32)
def _toward_edge(board: Board, traveller: _Traveller, edge: str) -> Array:
    return _spread(board, traveller, _SHORTFALL * rows_from(board, edge))


@lru_cache(maxsize=32)
def _onto_edge(board: Board, traveller: _Traveller, edge: str) -> Array:
    return _spread(board, traveller, np.where(rows_from(board, edge) == 0, 0.0, UNREACHABLE))


@lru_cache(maxsize=16)
def _toward_land(board: Board, traveller: _Traveller, height: int) -> Array:
    deep = _ground(board, traveller)["altitude"] + height < cells(board).ravel()["level"]
    return _spread(board, traveller, deep * UNREACHABLE)


@lru_cache(maxsize=32)
def rows_from(board: Board, edge: str) -> Array:
    """How many hexes each hex lies from an edge."""
    y, x = np.divmod(np.arange(len(board.hexes)), board.width)
    away = {"N": y, "S": board.height - 1 - y, "W": x, "E": board.width - 1 - x}
    rows: Array = away[edge] if edge in away else np.min(list(away.values()), axis=0)
    return rows


@lru_cache(maxsize=32)
def _toward_cover(board: Board, traveller: _Traveller) -> Array:
    grid = cells(board).ravel()
    level = grid["level"]
    rises = (grid["next"] != OFF_BOARD) & (grid["solid"][grid["next"]] == level[:, None] + 1)
    quality = np.minimum(grid["leaves"], _DENSEST_COVER) + _RISE_COVER * rises.any(axis=1)
    quality += _COVER_A_LEVEL * (level - level.mean())
    lacking = _BEST_COVER - quality.clip(0, _BEST_COVER)
    return _spread(board, traveller, _A_GRADE_OF_COVER * lacking)


@lru_cache(maxsize=64)
def _toward_shots(
    board: Board, traveller: _Traveller, height: int, marks: tuple[Mark, ...], within: int
) -> Array:
    ground, rows = _ground(board, traveller), np.array(list(marks), _MARK)
    return _spread(board, traveller, _vantage(cells(board), ground, height, rows, within))


@kernel
def _vantage(grid: Array, ground: Array, height: int, marks: Array, within: int) -> Array:
    """How far each hex falls short of being a place to shoot from."""
    short = np.full(len(ground), UNREACHABLE)
    for index in range(len(ground)):
        here, top = cell_at(grid, index), ground[index]["altitude"] + height
        for mark in marks:
            there = cell_at(grid, mark["hex"])
            distance = span(there["q"] - here["q"], there["r"] - here["r"])
            cost = mark["handicap"] + _SHORTFALL * max(distance - within, 0)
            if cost < short[index]:
                terrain = BLOCKED
                if distance <= within + _SIGHT_PAST_RANGE:
                    terrain = look(grid, here, top, False, there, mark["top"], False).outward
                blind = _BLIND + distance if terrain == BLOCKED else 0
                short[index] = min(short[index], cost + blind)
    return short


@kernel
def _dijkstra(grid: Array, ground: Array, hazards: Array, starts: Array, by: _Way) -> Array:
    legs, jump, wading_cost = by
    best = starts.copy()
    heap: list[tuple[float, int]] = [
        (best[index], index) for index in range(len(best)) if best[index] < UNREACHABLE
    ]
    heapq.heapify(heap)
    while heap:
        so_far, index = heapq.heappop(heap)
        if so_far > best[index]:
            continue
        there = ground[index]
        for way in range(FACINGS):
            origin = cell_at(grid, index)["next"][way] + 0  # widened to match the heap
            if origin == OFF_BOARD:
                continue
            here, back = ground[origin], (way + HALF_TURN) % FACINGS
            points, roll, paved = crossing(here, here["altitude"], there, back, legs)
            cost = UNREACHABLE if points == BARRED else float(points)
            cost += (roll != NO_ROLL) + _A_FALL * hazards[index]["entering"]
            cost += wading_cost * (there["wet"] and not paved)
            if jump and abs(here["roof"] - there["roof"]) <= jump:
                easy = points != BARRED and not there["wet"] and not hazards[index]["landing"]
                cost = min(cost, _EASY_HOP if easy else _HOP_OVER_AN_OBSTACLE)
            if so_far + cost < best[origin]:
                best[origin] = so_far + cost
                heapq.heappush(heap, (best[origin], origin))
    return best
