"""A board as arrays of what blocks sight, and of which hex lies beside which."""

from functools import lru_cache

import numpy as np

from sds.battle.board import Board, Ground
from sds.battle.hexes import FACINGS
from sds.battle.jit import Array
from sds.battle.words import Feature

OFF_BOARD = -1
ULTRA_HEAVY = 3
"""The densest woods and jungle."""
FOLIAGE_LEVELS = 2
_HEAVY_SMOKE = 2

CELL = np.dtype(
    [
        ("q", "i4"),  # axial coordinates
        ("r", "i4"),
        ("level", "i2"),
        ("solid", "i2"),  # the top of the ground or of its building
        ("depth", "i2"),
        ("leaves", "i2"),  # 1 for light woods to 3 for ultra-heavy
        ("canopy", "i2"),  # the top of the woods
        ("smoke", "i2"),
        ("clutter", "i2"),  # the top of heavy industry, or the level
        ("fields", "i2"),
        ("next", "i4", FACINGS),  # neighbours by facing, or OFF_BOARD
    ],
    align=True,
)


@lru_cache(maxsize=16)
def cells(board: Board) -> Array:
    """The board as rows of hexes, each a CELL."""
    palette = np.zeros(len(board.palette), CELL)
    for cell, ground in zip(palette, board.palette, strict=True):
        _describe(cell, ground)
    grid: Array = palette[np.array(board.hexes)].reshape(board.height, board.width)
    y, x = np.mgrid[: board.height, : board.width]
    grid["q"], grid["r"] = x, y - x // 2
    odd = x & 1
    steps = ((0, -1), (1, odd - 1), (1, odd), (0, 1), (-1, odd), (-1, odd - 1))
    for facing, (dx, dy) in enumerate(steps):
        nx, ny = x + dx, y + dy
        inside = (nx >= 0) & (nx < board.width) & (ny >= 0) & (ny < board.height)
        grid["next"][:, :, facing] = np.where(inside, ny * board.width + nx, OFF_BOARD)
    return grid


def distances(grid: Array, origins: Array | int, ends: Array | int) -> Array:
    """Distances in hexes between hex indices, broadcast against each other."""
    q, r = grid["q"].ravel(), grid["r"].ravel()
    dq, dr = q[ends] - q[origins], r[ends] - r[origins]
    steps: Array = (np.abs(dq) + np.abs(dr) + np.abs(dq + dr)) >> 1
    return steps


def roof_height(ground: Ground) -> int:
    """The levels that a building or a fuel tank rises above its hex."""
    return max(ground.amount(Feature.BUILDING_HEIGHT), ground.amount(Feature.FUEL_TANK_HEIGHT))


def _describe(cell: np.void, ground: Ground) -> None:
    level, amount = ground.level, ground.amount
    leaves = max(amount(Feature.WOODS), amount(Feature.JUNGLE))
    usual_height = FOLIAGE_LEVELS + (leaves == ULTRA_HEAVY)
    smoke = amount(Feature.SMOKE)
    cell["level"], cell["solid"] = level, level + roof_height(ground)
    cell["depth"], cell["leaves"] = amount(Feature.WATER), leaves
    cell["canopy"] = level + (amount(Feature.FOLIAGE_HEIGHT) or usual_height)
    cell["smoke"] = smoke if smoke == _HEAVY_SMOKE else min(smoke, 1)
    cell["clutter"] = level + amount(Feature.HEAVY_INDUSTRIAL)
    cell["fields"] = min(amount(Feature.PLANTED_FIELDS), 1)
