"""Where a unit can go that keeps to one altitude, in the air or under water."""

from functools import lru_cache

import numpy as np

from sds.battle.board import Board
from sds.battle.footing import FOOTING, NO_ROLL
from sds.battle.jit import Array
from sds.battle.terrain import cells
from sds.battle.words import Feature


@lru_cache(maxsize=16)
def ceilings(board: Board, troops: bool = False) -> Array:
    """The top of whatever stands in each hex, which a flying unit must be above. Troops fly
    among trees."""
    grid = cells(board).ravel()
    decks = np.array([g.level + g.amount(Feature.BRIDGE_HEIGHT) for g in board.palette])
    leaves = np.where(grid["leaves"] > 0, grid["canopy"], grid["level"] + grid["fields"])
    cover = grid["level"] if troops else np.maximum(leaves, grid["clutter"])
    tops: Array = np.max([grid["solid"], cover, decks[list(board.hexes)]], axis=0)
    return tops


@lru_cache(maxsize=32)
def airspace(board: Board, altitude: int, troops: bool = False) -> Array:
    """A FOOTING for each hex, for a unit that flies at one altitude."""
    return _level_with(
        altitude, (ceilings(board, troops) < altitude) & _lacking(board, Feature.IMPASSABLE)
    )


@lru_cache(maxsize=8)
def footpaths(board: Board, altitude: int) -> Array:
    """A FOOTING for each hex, for troops that fly and have yet to take off."""
    level = cells(board).ravel()["level"] == altitude
    in_the_way = (Feature.IMPASSABLE, Feature.BRIDGE, Feature.BUILDING, Feature.FUEL_TANK)
    return _level_with(altitude, level & _lacking(board, Feature.WATER, Feature.MAGMA, *in_the_way))


@lru_cache(maxsize=8)
def waterway(board: Board, altitude: int) -> Array:
    """A FOOTING for each hex, for troops that swim at one altitude."""
    grid = cells(board).ravel()
    deep_enough = (grid["depth"] > 0) & (grid["level"] - grid["depth"] <= altitude)
    clear = _lacking(board, Feature.IMPASSABLE, Feature.BRIDGE, Feature.BUILDING, Feature.ICE)
    water = _level_with(altitude, deep_enough & (altitude <= grid["level"]) & clear)
    drag = [
        min(ground.amount(Feature.RAPIDS), 2) + bool(ground.amount(Feature.MUD))
        for ground in board.palette
    ]
    water["cost"] *= 1 + np.array(drag, np.int16)[list(board.hexes)]
    water["wet"] = True
    return water


def _level_with(altitude: int, open_hexes: Array) -> Array:
    ground = np.zeros(len(open_hexes), FOOTING)
    ground["altitude"], ground["roll"], ground["exposure"] = altitude, NO_ROLL, 1.0
    ground["cost"] = open_hexes
    return ground


def _lacking(board: Board, *features: Feature) -> Array:
    found = np.array([any(map(ground.find, features)) for ground in board.palette])
    lacking: Array = ~found[list(board.hexes)]
    return lacking
