"""The moves that a unit may choose among in one turn."""

import numpy as np

from sds.battle.flight import moves_of
from sds.battle.jit import Array
from sds.battle.moves import Moves, occupancy
from sds.battle.poses import Pace
from sds.battle.terrain import cells, distances
from sds.battle.unit import Unit
from sds.battle.words import Step, Trait
from sds.planner.briefing import Briefing
from sds.planner.moving.ambush import lies_in_wait
from sds.planner.moving.chores import should_shake, should_unjam
from sds.planner.moving.refusals import unrefused
from sds.planner.moving.shelling import blast_damage
from sds.planner.valuing.perils import perils

_REFUSALS_TO_CREEP = 2
"""After so many refused moves a unit tries one hex, and after one more it stands."""


def allowed_moves(briefing: Briefing, unit: Unit) -> Moves:
    """The moves that MegaMek allows, less those that orders or a swarm rule out."""
    return _swerving(briefing, unit, _obedient(briefing, unit, _unrefused(briefing, unit)))


def _swerving(briefing: Briefing, unit: Unit, moves: Moves) -> Moves:
    """A swarmed vehicle cannot swerve in reverse."""
    if not should_shake(briefing, unit):
        return moves
    ahead = [Step.BACKWARD not in moves.order(n).steps for n in range(len(moves.poses))]
    return moves.only(np.array(ahead)) if any(ahead) else moves


def _safe(poses: Array) -> Array:
    safe: Array = (poses["peril"] == 0) & (poses["falls"] == 0) & ~poses["prone"]
    return safe


def _obedient(briefing: Briefing, unit: Unit, moves: Moves) -> Moves:
    """A unit that can safely end where a player has sent it has no other moves."""
    intent, board = briefing.intent(unit), briefing.battle.board
    if not (intent.goal_ordered and intent.goal):
        return moves
    poses = moves.poses
    there = distances(cells(board), board.index(intent.goal), poses["hex"]) <= intent.slack
    if shells := briefing.battle.shells:
        there &= blast_damage(board, shells)[poses["hex"]] == 0
    return moves.only(there) if (there & _safe(poses)).any() else moves


def _unrefused(briefing: Briefing, unit: Unit) -> Moves:
    """A unit's moves, less those like any that MegaMek has refused."""
    battle, board = briefing.battle, briefing.battle.board
    lift = briefing.lifts.get(unit)  # whose troops may join their carrier in its hex
    friends = (friend for friend in battle.friends if not (lift and friend is lift.carrier))
    occupants = occupancy(board, unit, (*friends, *battle.enemies))
    moves = unrefused(briefing, unit, moves_of(board, unit, occupants, perils(board, unit)))
    fastest = _fastest(briefing, unit)
    refused = [r for r in briefing.turn.rejected if r.unit == unit.id and r.move.ram is None]
    if fastest is Pace.LONG_JUMP and not refused:
        return moves
    pace, hexes = moves.poses["pace"], moves.poses["hexes"]
    allowed = pace <= fastest
    if len(refused) >= _REFUSALS_TO_CREEP:
        allowed &= (pace != Pace.RUN) & (hexes <= (len(refused) == _REFUSALS_TO_CREEP))
    return moves.only(allowed | (pace == Pace.STILL))


def _fastest(briefing: Briefing, unit: Unit) -> Pace:
    """Troops that cling to an enemy go where it goes, and a unit in ambush goes nowhere."""
    if unit.swarming is not None or (Trait.HIDDEN in unit.traits and lies_in_wait(briefing, unit)):
        return Pace.STILL
    if should_unjam(briefing, unit) or should_shake(briefing, unit) or not briefing.budget.nimble:
        return Pace.WALK
    return Pace.LONG_JUMP
