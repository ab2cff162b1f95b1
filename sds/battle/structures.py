"""Buildings and bridges: what they bear, and what they keep off those inside."""

import math
from collections.abc import Mapping
from functools import lru_cache

from sds.battle.board import Board, Ground, Terrain
from sds.battle.hexes import Hex
from sds.battle.unit import Unit
from sds.battle.words import Feature

_STRENGTHS = (Feature.BUILDING_STRENGTH, Feature.BRIDGE_STRENGTH)
_A_VOLLEY = 20
_STRENGTH_A_POINT = 10
_LEAST_EXPOSURE = 0.5
HARDENED = 4
"""The strongest type of building. Any higher is a wall."""
_REACHING_TROOPS: Mapping[int, float] = {1: 0.75, 2: 0.5, 3: 0.25}
"""By a building's type: light, medium and heavy. Nothing gets into a hardened one."""


@lru_cache(maxsize=16)
def load_limits(board: Board) -> tuple[int, ...]:
    """Each different weight that a building or bridge of the board bears, the least first."""
    found = (ground.find(feature) for ground in board.palette for feature in _STRENGTHS)
    return tuple(sorted({terrain.level for terrain in found if terrain}))


def share_reaching_troops(ground: Ground) -> float:
    """The share of the damage to a building that harms the infantry in it."""
    return _REACHING_TROOPS.get(ground.amount(Feature.BUILDING), 0.0)


def exposure_indoors(ground: Ground) -> float:
    """The share of an attack that tells on infantry in a building. One that a volley would bring
    down on them is no shelter."""
    collapse = _A_VOLLEY / max(ground.amount(Feature.BUILDING_STRENGTH), _A_VOLLEY)
    return max(share_reaching_troops(ground), collapse)


def wall_damage(ground: Ground) -> int:
    """What a building's wall does to a Mek or vehicle that fails its roll to go through. The
    building takes as much off each hit on one that stands inside."""
    return math.ceil(ground.amount(Feature.BUILDING_STRENGTH) / _STRENGTH_A_POINT)


def exposure_behind_walls(ground: Ground, height: int) -> float:
    """The share of an attack that tells on a Mek or vehicle in a building. The shelter wears
    away with the building, and is none to a unit that stands taller."""
    if height >= ground.amount(Feature.BUILDING_HEIGHT):
        return 1.0
    return max(1 - wall_damage(ground) / _A_VOLLEY, _LEAST_EXPOSURE)


def is_indoors(board: Board, unit: Unit) -> bool:
    ground = board[unit.at.hex]
    below_the_roof = unit.at.elevation < ground.amount(Feature.BUILDING_HEIGHT)
    return below_the_roof and ground.find(Feature.BUILDING) is not None


def is_under_a_bridge(board: Board, unit: Unit) -> bool:
    ground = board[unit.at.hex]
    below_the_deck = unit.at.elevation < ground.amount(Feature.BRIDGE_HEIGHT)
    return below_the_deck and ground.find(Feature.BRIDGE) is not None


@lru_cache(maxsize=16)
def damaged(board: Board, strengths: tuple[tuple[Hex, int], ...]) -> Board:
    """The board with the present strength of each hex of a structure that has been damaged."""
    palette, hexes = list(board.palette), list(board.hexes)
    for place, strength in strengths:
        ground = board[place]
        terrains = (
            Terrain(terrain.name, strength) if terrain.name in _STRENGTHS else terrain
            for terrain in ground.terrains
        )
        hexes[board.index(place)] = len(palette)
        palette.append(Ground(ground.level, tuple(terrains)))
    return Board(board.width, board.height, tuple(palette), tuple(hexes))
