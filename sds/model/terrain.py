"""Writes a board into the state, as each sort of unit in a game finds it."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from sds.battle.airspace import ceilings
from sds.battle.board import Board, Ground, Terrain
from sds.battle.endings import landing_grounds
from sds.battle.footing import BARRED, LIQUID_MAGMA, NO_ROLL, Chassis, chassis_of, footing_for
from sds.battle.hazards import bog_modifier, unsteadiness
from sds.battle.jit import Array
from sds.battle.structures import HARDENED, share_reaching_troops
from sds.battle.unit import Unit
from sds.battle.words import Feature, Kind, Trait
from sds.rules.records import rows
from sds.rules.state import TerrainRow

EDGES = ("N", "E", "S", "W", "ANY", "CENTER")
"""The starting positions that the model knows."""
BUILDS = frozenset({Trait.SUPPORT, Trait.MOUNTAINEER, Trait.DUNE_BUGGY})
"""The traits that open or close some ground to a unit in the model."""
_ZONE_DEPTH = 3
_USUAL_STRENGTHS = (0, 15, 40, 90, 120)
"""By a building's type, where a board gives none."""
_COVER = (
    Feature.WOODS,
    Feature.JUNGLE,
    Feature.ROUGH,
    Feature.RUBBLE,
    Feature.SWAMP,
    Feature.BUILDING,
)


def chassis_in_model(board: Board, unit: Unit) -> Chassis:
    """Only troops go into a building."""
    return chassis_of(board, replace(unit, traits=unit.traits & BUILDS))


def given_way(ground: Ground) -> Ground:
    """A hex once its building has collapsed, or its ice or the crust of its magma has broken."""
    if ground.find(Feature.BUILDING):
        left = (
            t for t in ground.terrains if not t.name.startswith(("building", "bldg_", "rubble"))
        )
        return replace(ground, terrains=(*left, Terrain(Feature.RUBBLE, 1)))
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
    return np.array([footing_for(each, sort) for each, sort in boards]), terrain


def zones_of(board: Board) -> Array:
    """For each hex, a bit for each of the EDGES in whose zone it lies."""
    y, x = np.divmod(np.arange(len(board.hexes)), board.width)
    central = (board.width // 3 <= x) & (x <= 2 * board.width // 3)
    central &= (board.height // 3 <= y) & (y <= 2 * board.height // 3)
    from_edges = (y, board.width - 1 - x, board.height - 1 - y, x, 0 * x, _ZONE_DEPTH * ~central)
    zones: Array = np.sum([(far < _ZONE_DEPTH) << n for n, far in enumerate(from_edges)], axis=0)
    return zones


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
    terrain["landing_ground"][:-1] = landing_grounds(board)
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
    if sort := min(ground.amount(Feature.BUILDING), HARDENED):
        strength = ground.amount(Feature.BUILDING_STRENGTH) or _USUAL_STRENGTHS[sort]
        row.strength = row.sound_strength = row.full_strength = strength
        row.floors = max(ground.amount(Feature.BUILDING_HEIGHT), 1)
        row.share_let_in = share_reaching_troops(ground)


def _edges(board: Board, chassis: Chassis) -> Array:
    footing = footing_for(board, chassis)
    passable = (footing["cost"] != BARRED) | ((footing["road"] > 0) & ~footing["deck"])
    zones: Array = zones_of(board) * (footing["built"] if chassis.kind is Kind.TURRET else passable)
    return zones
