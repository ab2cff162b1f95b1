"""What a unit can do with the points that a move leaves it: land, or drop to the ground."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from sds.battle.airspace import ceilings
from sds.battle.board import Board
from sds.battle.flight import AIRBORNE_MODIFIER
from sds.battle.footing import BARRED, Traction, footing
from sds.battle.jit import Array
from sds.battle.mover import mover_of
from sds.battle.moves import Moves
from sds.battle.orders import MoveOrder
from sds.battle.poses import NO_PATH, Pace, attack_modifier, propping_modifier
from sds.battle.terrain import cells
from sds.battle.unit import Unit
from sds.battle.words import Motive, Step

_DROPPING_COST = 1


def points_left(moves: Moves, unit: Unit) -> Array:
    """The points that each move leaves without a change of gait. Nothing follows a jump."""
    (mover,), poses = mover_of(moves.board, unit), moves.poses
    ends = moves.nodes[poses["node"]]
    spent = np.where(poses["node"] == NO_PATH, 0, ends["spent"] - ends["bonus"])
    allowed = np.where(poses["pace"] == Pace.RUN, mover["run"], mover["walk"])
    return np.where(poses["pace"] >= Pace.JUMP, -1, allowed - spent - np.abs(poses["climb"]))


@lru_cache(maxsize=16)
def landing_grounds(board: Board) -> Array:
    """Which hexes are open, dry and even enough for a VTOL to land in."""
    grid, even = cells(board).ravel(), footing(board, Traction.WHEELS)["cost"] != BARRED
    fit: Array = even & (ceilings(board) == grid["level"]) & (grid["depth"] == 0)
    return fit


def landings(moves: Moves, unit: Unit, spare: int = 0) -> Moves:
    """The moves that end on the ground with some points to spare. A VTOL goes on down to it."""
    hexes = moves.poses["hex"]
    drops = moves.poses["top"] - unit.height - cells(moves.board).ravel()["level"][hexes]
    left = points_left(moves, unit)
    if not unit.can.flies:
        skims = (unit.mobility.mode is Motive.WIGE) & (drops > 0)
        return moves.only((spare <= left) & ~skims)
    lands = landing_grounds(moves.board)[hexes] & (drops + spare <= left)
    landed, drops = moves.only(lands), drops[lands]
    landed.poses["top"] -= drops
    landed.poses["defence"] -= AIRBORNE_MODIFIER * (drops > 0)
    _spend(landed.poses, drops > 0)
    return landed


def with_drops(moves: Moves, unit: Unit) -> Moves:
    """A standing Mek's moves, and each again with a drop to the ground if a point is left."""
    down = moves.poses[moves.poses["tall"] & (points_left(moves, unit) >= _DROPPING_COST)]
    _spend(down, np.ones(len(down), bool))
    down["prone"], down["tall"] = True, False
    down["top"] -= unit.height
    down["attack"] += propping_modifier(replace(unit, stance=replace(unit.at, prone=True)))
    poses = np.concatenate([moves.poses, down])
    return replace(moves, poses=poses[np.argsort(poses["hex"], kind="stable")])


def _spend(poses: Array, spending: Array) -> None:
    """A unit that would have stood still has walked, once it spends a point."""
    stirred = spending & (poses["pace"] == Pace.STILL)
    poses["pace"][stirred] = Pace.WALK.value
    poses["attack"][stirred] += attack_modifier(Pace.WALK.value)


def order_to(moves: Moves, unit: Unit, index: int) -> MoveOrder:
    """The order for a move, with the steps that land the unit or lay it down."""
    order, pose = moves.order(index), moves.poses[index]
    steps = order.steps
    if unit.can.flies:
        start = moves.board[unit.at.hex].level + unit.at.elevation
        flown_at = start + steps.count(Step.UP) - steps.count(Step.DOWN)
        steps += (Step.DOWN,) * (flown_at + unit.height - int(pose["top"]))
    elif pose["prone"] and not unit.at.prone:
        steps += (Step.PRONE,)
    return replace(order, steps=steps)
