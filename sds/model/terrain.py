"""Writes a board into the state, as each sort of unit in a game finds it."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from sds.battle.airspace import ceilings
from sds.battle.board import Board, Ground, Terrain
from sds.battle.footing import BARRED, LIQUID_MAGMA, NO_ROLL, Chassis, chassis_of, footing_for
from sds.battle.hazards import bog_modifier, unsteadiness
from sds.battle.jit import Array
from sds.battle.unit import Unit
from sds.battle.words import Feature
from sds.rules.records import rows
from sds.rules.state import TerrainRow

EDGES = ("N", "E", "S", "W", "ANY", "CENTER")
"""The starting positions that the model knows."""
_ZONE_DEPTH = 3
_COVER = (
    Feature.WOODS,
    Feature.JUNGLE,
    Feature.ROUGH,
    Feature.RUBBLE,
    Feature.SWAMP,
    Feature.BUILDING,
)


def chassis_in_model(board: Board, unit: Unit) -> Chassis:
    """No unit goes into a building."""
    chassis = chassis_of(board, replace(unit, traits=frozenset()))
    if unit.can.squad:
        return chassis
    return Chassis(chassis.traction, chassis.load)


def given_way(ground: Ground) -> Ground:
    """A hex once its ice has broken, or the crust of its magma."""
    if ground.amount(Feature.ICE) and ground.amount(Feature.WATER):
        return _without(ground, Feature.ICE)
    if ground.amount(Feature.MAGMA):
        return _without(ground, Feature.MAGMA, Terrain(Feature.MAGMA, LIQUID_MAGMA))
    return ground


@lru_cache(maxsize=32)
def is_brittle(board: Board) -> bool:
    return any(given_way(ground) is not ground for ground in board.palette)


@lru_cache(maxsize=32)
def layers_of(board: Board, chassis: tuple[Chassis, ...]) -> tuple[Array, Array]:
    """A state's `footing` and `terrain`."""
    broken = replace(board, palette=tuple(map(given_way, board.palette)))
    boards = [
        (each, sort) for each in (board, broken if is_brittle(board) else board) for sort in chassis
    ]
    terrain = rows(TerrainRow, (len(boards), len(board.hexes) + 1))
    for layer, (each, sort) in zip(terrain, boards, strict=True):
        layer[:] = _terrain(each, sort)
    terrain["gave_way"][len(chassis) :] = True
    return np.array([_footing(each, sort) for each, sort in boards]), terrain


def _footing(board: Board, chassis: Chassis) -> Array:
    footing = footing_for(board, chassis).copy()
    footing["cost"][footing["built"]] = BARRED
    return footing


def _without(ground: Ground, crust: Feature, *beneath: Terrain) -> Ground:
    left = (terrain for terrain in ground.terrains if terrain.name != crust)
    return replace(ground, terrains=(*left, *beneath))


@lru_cache(maxsize=64)
def _terrain(board: Board, chassis: Chassis) -> Array:
    palette = rows(TerrainRow, len(board.palette) + 1)
    for row, ground in zip(palette, (*board.palette, Ground()), strict=True):
        _describe(row, ground, chassis)
    terrain: Array = palette[[*board.hexes, len(board.palette)]]
    terrain["edges"][:-1] = _edges(board, chassis)
    terrain["ceiling"][:-1] = np.maximum(ceilings(board), footing_for(board, chassis)["roof"])
    return terrain


def _describe(row: TerrainRow, ground: Ground, chassis: Chassis) -> None:
    """A bridge is above whatever else its hex holds."""
    underfoot = Ground() if ground.find(Feature.BRIDGE) else ground
    bog = bog_modifier(underfoot, chassis)
    row.unsteadiness = unsteadiness(ground, chassis.traction)
    row.bog_modifier, row.water = NO_ROLL if bog is None else bog, underfoot.amount(Feature.WATER)
    row.open_water = row.water > 0 and not ground.find(Feature.ICE)
    row.ice, row.fire = underfoot.amount(Feature.ICE) > 0, underfoot.amount(Feature.FIRE) > 0
    row.open_ground = not any(map(ground.find, _COVER))
    row.magma = underfoot.amount(Feature.MAGMA)


def _edges(board: Board, chassis: Chassis) -> Array:
    footing = _footing(board, chassis)
    passable = (footing["cost"] != BARRED) | ((footing["road"] > 0) & ~footing["deck"])
    y, x = np.divmod(np.arange(len(footing)), board.width)
    central = (board.width // 3 <= x) & (x <= 2 * board.width // 3)
    central &= (board.height // 3 <= y) & (y <= 2 * board.height // 3)
    from_edges = (y, board.width - 1 - x, board.height - 1 - y, x, 0 * x, _ZONE_DEPTH * ~central)
    zones: Array = sum((far < _ZONE_DEPTH) << bit for bit, far in enumerate(from_edges)) * passable
    return zones
