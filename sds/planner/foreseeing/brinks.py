"""What a unit loses by being driven out of its hex, over a cliff or off the map."""

import math
from functools import lru_cache

import numpy as np

from sds.battle import physical
from sds.battle.board import Board
from sds.battle.hexes import FACINGS, HALF_TURN
from sds.battle.jit import Array
from sds.battle.terrain import OFF_BOARD, cells, distances
from sds.battle.unit import Unit
from sds.planner.moving.candidates import Candidates

_DROPS = (*range(6), math.inf)
"""The falls that are told apart, in levels. The last is off the map."""


def loss_if_pushed(candidates: Candidates) -> Array:
    """In Meks, for each pose, if it is pushed the worst way."""
    return _losses(candidates, _drops(candidates.board)[candidates.hexes].max(axis=1))


def loss_if_rammed(candidates: Candidates, enemy: Unit) -> Array:
    """In Meks, for each pose, if it is driven the worst way that leads away from an enemy."""
    board = candidates.board
    drops = _drops_away_from(board, board.index(enemy.at.hex))
    return _losses(candidates, drops[candidates.hexes])


def _losses(candidates: Candidates, drops: Array) -> Array:
    losses: Array = np.take([candidates.own.shove_loss(drop) for drop in _DROPS], drops)
    return losses


@lru_cache(maxsize=16)
def _drops(board: Board) -> Array:
    """By hex and direction, the fall of a unit that is driven that way, as an index of _DROPS."""
    places = map(board.hex_at, range(len(board.hexes)))
    levels = [[physical.drop_behind(board, at, way) for way in range(FACINGS)] for at in places]
    indices: Array = np.searchsorted(_DROPS, levels, side="right") - 1
    return indices


@lru_cache(maxsize=64)
def _drops_away_from(board: Board, start: int) -> Array:
    """For each hex, the worst of its drops for a ram that comes straight on from another hex."""
    grid = cells(board)
    run_ups = np.roll(grid["next"].reshape(-1, FACINGS), HALF_TURN, axis=1)
    ranges = distances(grid, start, np.arange(len(board.hexes)))
    on_the_way = (run_ups != OFF_BOARD) & (ranges[run_ups] < ranges[:, None])
    worst: Array = (_drops(board) * on_the_way).max(axis=1)
    return worst
