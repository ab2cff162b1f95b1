"""A board as arrays: what blocks sight, and what each kind of unit pays to cross it."""

from functools import lru_cache

import numpy as np

from sds.battle.board import Board, Ground
from sds.battle.jit import Array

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
        ("next", "i4", 6),  # neighbours by facing; -1 off the board
    ],
    align=True,
)

FOOTING = np.dtype(
    [
        ("altitude", "i2"),  # of the feet of a unit standing there
        ("cost", "i2"),  # to enter off the road; 0 where it cannot
        ("roll", "i2"),  # the modifier of a piloting roll to enter off the road, or NO_ROLL
        ("road", "i2"),  # a bit for each hexside that is paved
        ("cliff", "i2"),  # a bit for each hexside that is the top of a cliff
        ("wet", "?"),
        ("slick", "?"),
        ("peril", "f4"),  # harm from entering, in falls: mines, fire, bog
    ],
    align=True,
)
NO_ROLL = -99

LEGGED = ("biped", "quad", "tripod")
_GROUND_VEHICLES = ("tracked", "wheeled", "hover")
_ALL_SIDES = 63


def locomotion(mode: str) -> str:
    """The one of four ways of crossing ground that best describes a movement mode."""
    if mode in _GROUND_VEHICLES:
        return mode
    return "hover" if mode in ("vtol", "wige", "naval", "hydrofoil") else "legs"


@lru_cache(maxsize=16)
def cells(board: Board) -> Array:
    """The board as rows of hexes, each a CELL."""
    kinds = np.array([_cell(ground) for ground in board.palette], CELL)
    grid: Array = kinds[np.array(board.hexes)].reshape(board.height, board.width)
    y, x = np.mgrid[: board.height, : board.width]
    grid["q"], grid["r"] = x, y - x // 2
    odd = x & 1
    steps = ((0, -1), (1, odd - 1), (1, odd), (0, 1), (-1, odd), (-1, odd - 1))
    for facing, (dx, dy) in enumerate(steps):
        nx, ny = x + dx, y + dy
        inside = (nx >= 0) & (nx < board.width) & (ny >= 0) & (ny < board.height)
        grid["next"][:, :, facing] = np.where(inside, ny * board.width + nx, -1)
    return grid


@lru_cache(maxsize=48)
def footing(board: Board, moving_by: str) -> Array:
    """A FOOTING for each hex, for one of the ways that `locomotion` names."""
    kinds = np.array([_footing(ground, moving_by) for ground in board.palette], FOOTING)
    by_hex: Array = kinds[np.array(board.hexes)]
    return by_hex


def distances(grid: Array, origins: Array | int, ends: Array | int) -> Array:
    """Distances in hexes between hex indices, broadcast against each other."""
    q, r = grid["q"].ravel(), grid["r"].ravel()
    dq, dr = q[ends] - q[origins], r[ends] - r[origins]
    steps: Array = (np.abs(dq) + np.abs(dr) + np.abs(dq + dr)) >> 1
    return steps


def _cell(ground: Ground) -> tuple[object, ...]:
    level, amount = ground.level, ground.amount
    leaves = max(amount("woods"), amount("jungle"))
    smoke = amount("smoke")
    return (
        0,
        0,
        level,
        level + max(amount("bldg_elev"), amount("fuel_tank_elev")),
        amount("water"),
        leaves,
        level + (amount("foliage_elev") or (3 if leaves == 3 else 2)),
        2 if smoke == 2 else min(smoke, 1),
        level + amount("heavy_industrial"),
        min(amount("planted_fields"), 1),
        (0,) * 6,
    )


def _footing(ground: Ground, moving_by: str) -> tuple[object, ...]:
    amount = ground.amount
    hovers = moving_by == "hover"
    road = _ALL_SIDES if ground.find("pavement") else 0
    if lane := ground.find("road"):
        road |= lane.exits
    depth = 0 if hovers or ground.find("ice") else amount("water")
    altitude = ground.level - depth
    cost = _entry_cost(ground, moving_by, depth)
    if bridge := ground.find("bridge"):
        altitude, depth, cost, road = ground.level + amount("bridge_elev"), 0, 0, bridge.exits
    if ground.find("building") or ground.find("fuel_tank") or ground.find("impassable"):
        altitude += max(amount("bldg_elev"), amount("fuel_tank_elev"))
        cost = road = 0
    roll = NO_ROLL
    if moving_by == "legs" and depth:
        roll = min(depth, 3) - 2 + 2 * bool(amount("rapids"))
    elif moving_by == "legs" and amount("rubble"):
        roll = 0
    peril = amount("minefield") / 12 + bool(amount("fire")) * (0.3 if moving_by == "legs" else 4)
    peril += 0.5 * bool(amount("magma"))
    if not hovers:
        peril += 0.3 * bool(amount("swamp")) + 0.3 * bool(amount("ice"))
        peril += 0.1 * (moving_by != "legs" and bool(amount("mud") or amount("snow") > 1))
        peril += 3.0 * (moving_by != "legs" and bool(amount("ice") and amount("water")))
    cliff = ground.find("cliff_top")
    slick = bool(road or amount("ice"))
    return (
        altitude,
        cost,
        roll,
        road & 63,
        cliff.exits & 63 if cliff else 0,
        depth > 0,
        slick,
        peril,
    )


def _entry_cost(ground: Ground, moving_by: str, depth: int) -> int:
    amount = ground.amount
    legs, hovers = moving_by == "legs", moving_by == "hover"
    barred = amount("magma") > 1 or amount("woods") > 2 or amount("jungle") > 2
    if not legs:
        barred |= bool(depth or amount("jungle") or amount("rough") > 1 or amount("rubble") > 5)
        barred |= amount("woods") > (moving_by == "tracked")
    if moving_by == "wheeled":
        barred |= bool(amount("rough") or amount("rubble") or amount("magma") or amount("snow") > 1)
    if barred:
        return 0
    cost = 1 + amount("woods") + min(amount("rough"), 2) + bool(amount("rubble"))
    cost += (amount("rubble") > 5) + amount("jungle") + bool(amount("jungle"))
    cost += (0, 1, 3)[min(max(depth, 0), 2)] + (legs and bool(amount("heavy_industrial")))
    if not hovers:
        cost += bool(amount("mud")) + bool(amount("ice")) + min(amount("rapids"), 2)
        cost += (amount("snow") > (moving_by != "wheeled")) + bool(amount("swamp")) * (2 - legs)
    return max(1, cost + (moving_by == "wheeled" and bool(amount("sand"))))
