"""Reads the ground: where the enemy comes from, and hexes with cover and a view of its way in."""

from collections.abc import Sequence

import numpy as np

from sds.battle.board import Board
from sds.battle.footing import BARRED, chassis_of, footing_for
from sds.battle.hexes import Hex, middle
from sds.battle.jit import Array
from sds.battle.sight import BLOCKED, bearing_to, look, nearest_facing
from sds.battle.state import Battle
from sds.battle.terrain import OFF_BOARD, cells, distances
from sds.battle.unit import Allegiance, Unit

_LOOKOUTS = (0.0, 0.2, 0.4)
"""The places that a post should overlook, as shares of the way from the enemy to the force."""
_MOST_HEXES_TRACED = 80
_DECIMALS = 6  # so that a rounding error breaks no tie
_DENSEST_WOODS, _MOST_LEVELS = 2, 2
# Each of these is counted in the cover of light woods.
_A_RISE, _A_LEVEL, _A_FULL_VIEW = 1.0, 0.2, 1.2
_A_ROUND_S_MARCH, _A_HEX_APART, _A_HEX_NEARER = 0.5, 0.2, 0.3
_SHOULDER = 2  # hexes from the first post at which another is still beside it
_BESIDE, _WADING = 1, 2
_LONGEST_MARCH = 2.0  # in rounds
_IN_THE_BATTLE = 24  # hexes from the enemy, beyond which cover is better for being nearer


def enemy_ground(battle: Battle) -> Hex:
    """The middle of where the enemy deploys, or of the board when that could be anywhere."""
    edge = next((p.edge for p in battle.players if p.allegiance is Allegiance.ENEMY), "")
    edge = edge if len(edge) <= 2 else ""
    right, bottom = battle.board.width - 1, battle.board.height - 1
    return Hex(
        0 if "W" in edge else right if "E" in edge else right // 2,
        0 if "N" in edge else bottom if "S" in edge else bottom // 2,
    )


def going(board: Board, start: Hex, end: Hex) -> float:
    """How much woods and water slow a march on or beside a line. All light woods would be 1."""
    grid, every = cells(board), np.arange(len(board.hexes))
    detours = sum(distances(grid, board.index(place), every) for place in (start, end))
    way = grid.ravel()[detours <= start.distance(end) + _BESIDE]
    return float(np.mean(way["leaves"] + _WADING * (way["depth"] > 0)))


def choose_posts(board: Board, units: Sequence[Unit], enemy: Hex) -> dict[int, Hex]:
    """A hex for each unit that can move. The slowest chooses first, and the rest form on it."""
    grid, every = cells(board), np.arange(len(board.hexes))
    lookouts = _lookouts(board, enemy, middle([unit.at.hex for unit in units]))
    remote = np.maximum(distances(grid, board.index(enemy), every) - _IN_THE_BATTLE, 0)
    posts: dict[int, Hex] = {}
    for unit in sorted((u for u in units if u.mobile), key=lambda unit: unit.mobility.walk):
        ground = footing_for(board, chassis_of(board, unit))
        pace = max(unit.mobility.walk, unit.mobility.jump, 1)
        march = distances(grid, board.index(unit.at.hex), every) / pace
        fit = (ground["cost"] != BARRED) & ~ground["wet"].astype(bool) & (march <= _LONGEST_MARCH)
        fit[[board.index(post) for post in posts.values()]] = False
        cover, nearer = _cover(board, unit, enemy), remote[board.index(unit.at.hex)] - remote
        worth = cover - _A_ROUND_S_MARCH * march + _A_HEX_NEARER * nearer * (cover >= 1)
        if anchor := next(iter(posts.values()), None):
            apart = distances(grid, board.index(anchor), every)
            worth -= _A_HEX_APART * np.maximum(apart - _SHOULDER, 0)
        best = sorted(np.flatnonzero(fit).tolist(), key=lambda at: -worth[at])[:_MOST_HEXES_TRACED]
        if best:
            totals = {at: float(worth[at]) + _view(board, unit, at, lookouts) for at in best}
            posts[unit.id] = board.hex_at(max(best, key=lambda at: round(totals[at], _DECIMALS)))
    return posts


def _cover(board: Board, unit: Unit, enemy: Hex) -> Array:
    """Woods, height, and for a Mek a rise of one level on the enemy's side."""
    grid = cells(board).ravel()
    ahead = grid["next"][:, nearest_facing(bearing_to(unit.at.hex, enemy))]
    rise = (ahead != OFF_BOARD) & (grid["solid"][ahead] == grid["level"] + 1) & unit.can.upright
    climbed = (grid["level"] - board[unit.at.hex].level).clip(-_MOST_LEVELS, _MOST_LEVELS)
    cover: Array = np.minimum(grid["leaves"], _DENSEST_WOODS) + _A_RISE * rise + _A_LEVEL * climbed
    return cover


def _lookouts(board: Board, enemy: Hex, force: Hex) -> list[int]:
    return [
        board.index(Hex(*(round(a + (b - a) * share) for a, b in zip(enemy, force, strict=True))))
        for share in _LOOKOUTS
    ]


def _view(board: Board, unit: Unit, post: int, lookouts: Sequence[int]) -> float:
    """The worth of a post's lines of sight to a Mek standing at each lookout."""
    grid, flat = cells(board), cells(board).ravel()
    here = flat[post]
    top = int(here["level"]) + unit.height
    seen = sum(
        look(grid, here, top, False, flat[at], int(flat[at]["level"]) + 1, False).outward != BLOCKED
        for at in lookouts
    )
    return _A_FULL_VIEW * seen / len(lookouts)
