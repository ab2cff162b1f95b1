"""Line of sight, bearings, and what the ground adds to a shot."""

import math
from typing import NamedTuple

import numpy as np

from sds.battle.board import Board
from sds.battle.hexes import FACINGS, FULL_CIRCLE, HEXSIDE_DEGREES, Hex
from sds.battle.jit import Array, Record, leaf_kernel
from sds.battle.terrain import OFF_BOARD, cells

BLOCKED = 99
ECM_RADIUS = 6
STEP_Q = np.array([0, 1, 1, 0, -1, -1])
STEP_R = np.array([-1, -1, 0, 1, 1, 0])

# What a hex does to a line is summed as bit fields, so that each lane of a divided line is one int.
_HAZE, _CLUTTER, _FIELDS, _SOLID, _COVERS_A, _COVERS_B = 0, 10, 20, 30, 40, 50
_FIELD = 1023

_SMOKE_LEVELS = 2
_MOST_HAZE, _MOST_CLUTTER, _MOST_FIELDS = 2, 2, 5
"""The most of each that a line can pass through."""
_FIELDS_A_MODIFIER = 2
_VEERS = (1, FACINGS - 1, 0)


class View(NamedTuple):
    """What the ground adds to attacks each way between two units, or BLOCKED, and whose legs it
    covers."""

    outward: int
    inward: int
    far_legs_covered: bool
    near_legs_covered: bool


@leaf_kernel
def cell_at(grid: Array, index: int) -> Record:
    _, width = grid.shape
    return grid[index // width, index % width]


@leaf_kernel
def offset_index(grid: Array, origin: Record, dq: int, dr: int) -> int:
    """The index of the hex at an axial offset from a cell, or OFF_BOARD."""
    height, width = grid.shape
    x = origin["q"] + dq
    y = origin["r"] + dr + (x >> 1)
    return int(y * width + x) if 0 <= x < width and 0 <= y < height else OFF_BOARD


@leaf_kernel
def span(dq: int, dr: int) -> int:
    """The length in hexes of an axial offset."""
    return (abs(dq) + abs(dr) + abs(dq + dr)) >> 1


@leaf_kernel
def bearing(dq: int, dr: int) -> int:
    """The direction of an axial offset, in whole degrees clockwise from north."""
    degrees = math.degrees(math.atan2(math.sqrt(3) * dq, -(2 * dr + dq)))
    return math.floor(degrees + FULL_CIRCLE + 0.5) % FULL_CIRCLE


def bearing_to(start: Hex, end: Hex) -> int:
    return bearing(end.x - start.x, (end.y - end.x // 2) - (start.y - start.x // 2))


@leaf_kernel
def nearest_facing(degrees: int) -> int:
    return (degrees + HEXSIDE_DEGREES // 2) // HEXSIDE_DEGREES % FACINGS


@leaf_kernel
def next_on_line(q: int, r: int, dq: int, dr: int, ahead: int) -> tuple[int, int]:
    """The hex after offset (q, r) on the line to offset (dq, dr), which runs nearest to the facing
    `ahead`. Along hexsides it takes the right-hand lane."""
    corner = max(abs(2 * dr + dq), abs(dr - dq), abs(dr + 2 * dq))
    for veer in _VEERS:
        way = (ahead + veer) % FACINGS
        if 3 * abs((q + STEP_Q[way]) * dr - (r + STEP_R[way]) * dq) <= corner:
            break
    return q + STEP_Q[way], r + STEP_R[way]


@leaf_kernel
def look(
    grid: Array, a: Record, a_top: int, a_tall: bool, b: Record, b_top: int, b_tall: bool
) -> View:
    """Trace the line from a unit in one cell to a unit in another, given the level of each one's
    top. Only a standing Mek is tall.
    """
    a_under, b_under = a["depth"] > 0 and a_top < a["level"], b["depth"] > 0 and b_top < b["level"]
    if a_under or b_under:
        return View(BLOCKED, BLOCKED, False, False)
    left, right = _trace(grid, a, a_top, b, b_top)
    at_b, b_covered = _shelter(left, right, _COVERS_B, b, b_top, b_tall)
    at_a, a_covered = _shelter(left, right, _COVERS_A, a, a_top, a_tall)
    return View(at_b, at_a, b_covered, a_covered)


def meks_in_sight(board: Board, one: Hex, its_feet: int, other: Hex, other_s_feet: int) -> bool:
    """Whether two standing Meks see each other, given the level of each one's feet."""
    grid = cells(board)
    a, b = grid[one.y, one.x], grid[other.y, other.x]
    return look(grid, a, its_feet + 1, True, b, other_s_feet + 1, True).outward != BLOCKED


@leaf_kernel
def _trace(grid: Array, a: Record, a_top: int, b: Record, b_top: int) -> tuple[int, int]:
    """Sum the hexes between two cells. The two sums differ when the line runs along hexsides."""
    dq, dr = b["q"] - a["q"], b["r"] - a["r"]
    left = right = q = r = 0
    if span(dq, dr) < 2:
        return 0, 0
    degrees = bearing(dq, dr)
    if dq == dr or dq == -2 * dr or dr == -2 * dq:
        one = degrees // HEXSIDE_DEGREES
        other = (one + 1) % FACINGS
        while True:
            left += _obstacle(grid, a, a_top, b_top, q + STEP_Q[one], r + STEP_R[one], dq, dr)
            right += _obstacle(grid, a, a_top, b_top, q + STEP_Q[other], r + STEP_R[other], dq, dr)
            q += STEP_Q[one] + STEP_Q[other]
            r += STEP_R[one] + STEP_R[other]
            if q == dq and r == dr:
                return left, right
            both = _obstacle(grid, a, a_top, b_top, q, r, dq, dr)
            left, right = left + both, right + both
    ahead = nearest_facing(degrees)
    for _ in range(2 * span(dq, dr)):
        q, r = next_on_line(q, r, dq, dr, ahead)
        if q == dq and r == dr:
            break
        left += _obstacle(grid, a, a_top, b_top, q, r, dq, dr)
        if left >> _SOLID & _FIELD:
            break
    return left, left


@leaf_kernel
def _obstacle(
    grid: Array, a: Record, a_top: int, b_top: int, q: int, r: int, dq: int, dr: int
) -> int:
    """What the hex at offset (q, r) from a does to the line that ends at offset (dq, dr)."""
    x = a["q"] + q
    y = a["r"] + r + (x >> 1)
    height, width = grid.shape
    if not (0 <= x < width and 0 <= y < height):
        return 0
    cell = grid[y, x]
    by_a, by_b = span(q, r) == 1, span(dq - q, dr - r) == 1
    clearance = max(a_top, b_top)
    if by_a:
        clearance = a_top
    if by_b:
        clearance = min(clearance, b_top)
    found = 0
    if cell["solid"] > clearance:
        found += 1 << _SOLID
    if cell["canopy"] > clearance:
        found += cell["leaves"] << _HAZE
    if cell["level"] + _SMOKE_LEVELS > clearance:
        found += cell["smoke"] << _HAZE
    if cell["clutter"] > max(clearance, cell["level"]):
        found += 1 << _CLUTTER
    if cell["fields"] and cell["level"] + 1 > clearance:
        found += 1 << _FIELDS
    if by_b and cell["solid"] == b_top and a_top <= b_top:
        found += 1 << _COVERS_B
    if by_a and cell["solid"] == a_top and b_top <= a_top:
        found += 1 << _COVERS_A
    return found


@leaf_kernel
def _shelter(
    left: int, right: int, covers: int, cell: Record, top: int, tall: bool
) -> tuple[int, bool]:
    """The modifier for a target, who takes whichever lane of the line suits it."""
    worst, covered = -1, False
    wading = tall and cell["depth"] > 0 and top == cell["level"]
    for lane in (left, right):
        haze, clutter, fields = lane & _FIELD, lane >> _CLUTTER & _FIELD, lane >> _FIELDS & _FIELD
        too_thick = haze > _MOST_HAZE or clutter > _MOST_CLUTTER or fields > _MOST_FIELDS
        if lane >> _SOLID & _FIELD or too_thick:
            return BLOCKED, False
        behind = tall and lane >> covers & _FIELD > 0
        # Water hides the legs, but MegaMek adds nothing to the number for it; see UPSTREAM.md.
        modifier = haze + clutter + fields // _FIELDS_A_MODIFIER + behind
        if modifier > worst:
            worst, covered = modifier, behind or wading
    if top < cell["canopy"]:
        worst += cell["leaves"]
    if top < cell["level"] + _SMOKE_LEVELS:
        worst += cell["smoke"]
    return worst + (cell["clutter"] > cell["level"]), covered
