"""How far each hex is from where a unit wants to be, over the ground it can cross."""

import heapq
from functools import lru_cache

import numpy as np

from sds.battle.board import Board
from sds.battle.hexes import Hex
from sds.battle.jit import Array, kernel
from sds.battle.moves import crossing
from sds.battle.sight import BLOCKED, cell_at, look, span
from sds.battle.state import Battle
from sds.battle.terrain import NO_ROLL, cells, distances, footing, locomotion
from sds.battle.unit import Unit

UNREACHABLE = 1e6
_SHORTFALL = 12.0
"""Points of movement worth spending to end one hex nearer a place that cannot be reached."""
_WET = 2.0


def toward_hex(board: Board, unit: Unit, goal: Hex, slack: int) -> Array:
    """Movement points from each hex to within `slack` of the goal, or as near as can be got."""
    return _toward_hex(board, _gear(unit), board.index(goal), slack)


def toward_edge(board: Board, unit: Unit, edge: str) -> Array:
    return _toward_edge(board, _gear(unit), edge)


def on_edge(board: Board, place: Hex, edge: str) -> bool:
    return bool(_rows_from(board, edge)[board.index(place)] == 0)


def toward_shots(
    board: Board, unit: Unit, marks: tuple[tuple[int, int, int], ...], within: int
) -> Array:
    """Points to a hex within a range of an enemy that it can see. A mark is the enemy's hex, the
    level of its top, and a handicap in points for not being the enemy of choice."""
    return _toward_shots(board, _gear(unit), unit.height, marks, within)


def toward_cover(board: Board, unit: Unit) -> Array:
    return _toward_cover(board, _gear(unit))


def can_reach(battle: Battle, unit: Unit, goal: Hex) -> bool:
    """Whether a unit can get to a hex, however long it takes."""
    if unit.stance is None or unit.stance.hex == goal:
        return True
    board, gear = battle.board, _gear(unit)
    there = footing(board, gear[0])[board.index(goal)]
    if not (unit.mobility.walk or unit.mobility.jump) or not (there["cost"] or there["road"]):
        return False
    starts = np.full(len(board.hexes), UNREACHABLE)
    starts[board.index(goal)] = 0
    return bool(_spread(board, gear, starts)[board.index(unit.stance.hex)] < UNREACHABLE)


def _gear(unit: Unit) -> tuple[str, int, float]:
    """How a unit crosses ground, how high it jumps, and how much it minds water."""
    breached = any(part.structure and not part.armor for part in unit.locations)
    jump = unit.mobility.jump if unit.mobility.jump >= 3 else 0
    return locomotion(unit.mobility.mode), jump, _WET * (10 if breached else 1)


def _spread(board: Board, gear: tuple[str, int, float], starts: Array) -> Array:
    moving_by, jump, wet = gear
    ground = footing(board, moving_by)
    standing = (ground["cost"] > 0) | (ground["road"] > 0)
    starts = np.where(standing, starts, np.maximum(starts, UNREACHABLE))
    return _dijkstra(cells(board), ground, starts, moving_by == "legs", jump, wet)


@lru_cache(maxsize=64)
def _toward_hex(board: Board, gear: tuple[str, int, float], goal: int, slack: int) -> Array:
    away = distances(cells(board), goal, np.arange(len(board.hexes)))
    return _spread(board, gear, _SHORTFALL * np.maximum(away - slack, 0))


@lru_cache(maxsize=32)
def _toward_edge(board: Board, gear: tuple[str, int, float], edge: str) -> Array:
    return _spread(board, gear, _SHORTFALL * _rows_from(board, edge))


def _rows_from(board: Board, edge: str) -> Array:
    y, x = np.divmod(np.arange(len(board.hexes)), board.width)
    away = {"N": y, "S": board.height - 1 - y, "W": x, "E": board.width - 1 - x}
    rows: Array = away[edge] if edge in away else np.min(list(away.values()), axis=0)
    return rows


@lru_cache(maxsize=32)
def _toward_cover(board: Board, gear: tuple[str, int, float]) -> Array:
    grid = cells(board).ravel()
    level = grid["level"]
    sheltered = (grid["solid"][grid["next"]] == level[:, None] + 1).any(axis=1)
    quality = np.minimum(grid["leaves"], 2) + 0.4 * sheltered + 0.2 * (level - level.mean())
    return _spread(board, gear, 4.0 * (1.5 - np.clip(quality, 0, 1.5)))


@lru_cache(maxsize=64)
def _toward_shots(
    board: Board,
    gear: tuple[str, int, float],
    height: int,
    marks: tuple[tuple[int, int, int], ...],
    within: int,
) -> Array:
    ground = footing(board, gear[0])
    return _spread(board, gear, _vantage(cells(board), ground, height, np.array(marks), within))


@kernel
def _vantage(grid: Array, ground: Array, height: int, marks: Array, within: int) -> Array:
    """How far each hex falls short of being a place to shoot from."""
    short = np.full(len(ground), UNREACHABLE)
    for index in range(len(ground)):
        here, top = cell_at(grid, index), ground[index]["altitude"] + height
        for mark in range(len(marks)):
            there = cell_at(grid, marks[mark, 0])
            distance = span(there["q"] - here["q"], there["r"] - here["r"])
            cost = marks[mark, 2] + _SHORTFALL * max(distance - within, 0)
            if cost < short[index]:
                terrain = BLOCKED
                if distance <= within + 4:
                    terrain = look(grid, here, top, False, there, marks[mark, 1], False)[0]
                blind = 3 * _SHORTFALL + distance if terrain == BLOCKED else 0
                short[index] = min(short[index], cost + blind)
    return short


@kernel
def _dijkstra(
    grid: Array, ground: Array, starts: Array, legs: bool, jump: int, wet: float
) -> Array:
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
        for way in range(6):
            origin = cell_at(grid, index)["next"][way] + 0  # widened to match the heap
            if origin < 0:
                continue
            here = ground[origin]
            points, roll, paved = crossing(here, here["altitude"], there, (way + 3) % 6, legs)
            cost = float(points) if points else UNREACHABLE
            cost += (roll != NO_ROLL) + 6 * there["peril"] + wet * (there["wet"] and not paved)
            if jump and abs(here["altitude"] - there["altitude"]) <= jump:
                cost = min(cost, 1.5 if points and not there["wet"] else 3.0)
            if so_far + cost < best[origin]:
                best[origin] = so_far + cost
                heapq.heappush(heap, (best[origin], origin))
    return best
