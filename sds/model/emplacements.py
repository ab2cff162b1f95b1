"""Gives a turret a building to stand on, where a board has none for it."""

import numpy as np

from sds.battle.board import Board, Ground, Terrain
from sds.battle.hexes import Hex
from sds.battle.words import Feature
from sds.model.terrain import EDGES, zones_of

_BUNKER = (
    Terrain(Feature.BUILDING, 2),
    Terrain(Feature.BUILDING_STRENGTH, 40),
    Terrain(Feature.BUILDING_HEIGHT, 1),
)
_SPACING = 3  # hexes, within which two would mask each other


def with_emplacements(board: Board, edge: str, turrets: int) -> Board:
    """Each that is lacking is a medium building of one level, on open ground near the middle."""
    if not turrets or edge not in EDGES:
        return board
    in_zone = zones_of(board) >> EDGES.index(edge) & 1
    zone = [board.hex_at(index) for index in np.flatnonzero(in_zone).tolist()]
    built = [place for place in zone if board[place].find(Feature.BUILDING)]
    free = [place for place in zone if not board[place].terrains]
    middle = Hex(board.width // 2, board.height // 2)

    def remoteness(place: Hex) -> tuple[bool, int]:
        return any(place.distance(other) < _SPACING for other in built), place.distance(middle)

    while free and len(built) < turrets:
        built.append(place := min(free, key=remoteness))
        free.remove(place)
        board = board.with_ground(place, Ground(board[place].level, _BUNKER))
    return board
