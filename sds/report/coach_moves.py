"""Finds the opponent's moves in a recording, and sets each up beside others that it could make."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from sds.battle.jit import Array
from sds.battle.moves import Moves
from sds.battle.poses import Pace, pace_of, pose_of
from sds.battle.state import Battle, Phase, Turn
from sds.battle.terrain import cells, distances
from sds.battle.unit import Allegiance, Unit
from sds.battle.words import Kind, Trait
from sds.model.chance import MEASURES, sides_of
from sds.model.position import GamePosition, QueuedTurn
from sds.model.quick.trial import Opening, Trial
from sds.report.coach_stage import Stage
from sds.report.coach_stakes import Stakes

_BOT, _OPPONENT = QueuedTurn(0), QueuedTurn(1)
_RIVALS = 3
_points = MEASURES["armour"]


class UnjudgedError(Exception):
    """A move cannot be played again. The text says why, in words that follow "because"."""


@dataclass(frozen=True)
class SeenMove:
    """An enemy before and after its move, and the first moment that shows it."""

    before: Unit
    after: Unit
    phase: Phase
    stakes: Stakes

    @property
    def battle(self) -> Battle:
        return self.stakes.battle


def moved_between(earlier: Battle, later: Battle) -> Iterator[tuple[Unit, Unit]]:
    """Each enemy that moved between two moments, as it was before and after."""
    for unit in later.units:
        before = earlier.by_id.get(unit.id)
        if unit.allegiance is Allegiance.ENEMY and unit.moved and unit.on_board and unit.fights:
            was_waiting = before and (earlier.round < later.round or not before.moved)
            if before and was_waiting and _is_free(before):
                yield before, unit


def _is_free(unit: Unit) -> bool:
    """Whether it had a move to choose, as a turret and troops on a Mek's back have not."""
    return unit.on_board and unit.kind is not Kind.TURRET and unit.swarming is None


class Case:
    """A move taken back, with the quick policy's opinion of all that the unit could have done.

    Moves are named by their index in `moves.poses`. Raises `UnjudgedError` or `UncoveredError`.
    """

    def __init__(self, seen: SeenMove, stage: Stage) -> None:
        if _points(seen.after) < _points(seen.before):
            raise UnjudgedError("a fall or other damage may have cut it short")
        if Trait.WITHDRAWING in seen.after.traits:
            raise UnjudgedError("the unit had to withdraw")
        self.seen, self._stage, number = seen, stage, seen.after.id
        position = stage.position(_turn(seen, _unmoved(seen.before)))
        if number not in position.indices or not stage.can_play(seen.after):
            raise UnjudgedError("the model cannot play the unit")
        _give_first_turn(position)
        self.trial, self.index = seen.stakes.trial(position), position.indices[number]
        self._options = options = self.trial.options(number)
        self.moves = Moves(position.first_board, options.poses, options.nodes)
        self.made = self._nearest_pose()
        self.rivals = self._rivals()

    @property
    def suspicion(self) -> float:
        """How much the move seems to have cost before it is played out, in no particular unit."""
        if not self.rivals:
            return 0.0
        merits, chance = self._options.merits, self.seen.stakes.chance()
        side = sum(map(_points, sides_of(self.seen.battle)[1]))
        gap = max(abs(merits[rival] - merits[self.made]) for rival in self.rivals)
        return float(gap * chance * (1 - chance) / max(side, 1))

    def play(self, move: int, lines: range, rolls: int) -> tuple[Array, Array]:
        """The tallies of a move's plays, and the opponent's chance after each."""
        if move == self.made and self._as_recorded:
            tallies = self._as_recorded.play(lines, rolls)
        else:
            tallies = self.trial.play(lines, rolls, Opening(self.index, self._options, move))
        return tallies, 1 - self.seen.stakes.after(self.trial, tallies)

    def falls(self, move: int) -> float:
        """The chance that a Mek falls in making a move."""
        rolled = self.seen.after.can.upright and not (move == self.made and self._as_recorded)
        return min(float(self.moves.poses[move]["falls"]), 1.0) * rolled

    @cached_property
    def _as_recorded(self) -> Trial | None:
        """The move is made again if that gives the same end, or if it has a risk to be rolled.
        Otherwise, as after a detour or with MASC, play goes on from the recorded end."""
        pose, after = self.moves.poses[self.made], self.seen.after
        (end,) = pose_of(self.moves.board, after)
        fields = ("defence", "attack", "prone", *["facing"] * (not after.can.squad))
        there = pose["hex"] == end["hex"] and pose["top"] == end["top"]
        if there and (pose["falls"] or pose["peril"] or all(pose[f] == end[f] for f in fields)):
            return None
        moved = _turn(self.seen, replace(after, done=True))
        return self.seen.stakes.trial(self._stage.position(moved))

    def _nearest_pose(self) -> int:
        poses, after, board = self.moves.poses, self.seen.after, self.moves.board
        gaps = distances(cells(board), np.array(board.index(after.at.hex)), poses["hex"])
        there = gaps == gaps.min()
        pace = min(pace_of(after.moved), Pace.JUMP) if after.moved else Pace.STILL
        for alike in (
            poses["prone"] == after.at.prone,
            (poses["facing"] == after.at.facing) | after.can.squad,
            np.minimum(poses["pace"], Pace.JUMP) == pace,
        ):
            there = there & alike if (there & alike).any() else there
        return int(np.where(there, self._options.merits, -np.inf).argmax())

    def _rivals(self) -> list[int]:
        """The moves that the policy prefers, each to a different hex. None gives up ground toward
        an objective, and the one that gains most is among them."""
        poses, merits = self.moves.poses, self._options.merits
        home = self.moves.board.index(self.seen.before.at.hex)
        loops = (poses["hex"] == home) & (poses["hexes"] > 0)
        hopeful, rivals = (merits > merits[self.made]) & ~loops, []
        ends = np.append(poses["hex"], self.moves.board.index(self.seen.after.at.hex))
        if (gaps := self.seen.stakes.hexes_to_go(self.seen.after, ends)) is not None:
            to_go, reached = gaps[:-1], gaps[-1]
            hopeful &= to_go <= reached
            if to_go.min() < reached:
                rivals.append(int(np.where(to_go == to_go.min(), merits, -np.inf).argmax()))
                hopeful &= poses["hex"] != poses["hex"][rivals[0]]
        while hopeful.any() and len(rivals) < _RIVALS:
            rivals.append(int(np.where(hopeful, merits, -np.inf).argmax()))
            hopeful &= poses["hex"] != poses["hex"][rivals[-1]]
        return rivals


def _unmoved(unit: Unit) -> Unit:
    return replace(
        unit,
        moved=None,
        done=False,
        stance=replace(unit.at, aim=unit.at.facing) if unit.can.twists else unit.at,
        heat=unit.heat and replace(unit.heat, built=0),
        mobility=replace(unit.mobility, spent=0),
    )


def _turn(seen: SeenMove, mover: Unit) -> Turn:
    """The movement phase as the later moment shows it, with the mover as given."""
    battle, moving = seen.battle, seen.phase is Phase.MOVEMENT
    others = (unit if moving else replace(unit, done=True) for unit in battle.units)
    units = tuple(mover if unit.id == mover.id else unit for unit in others)
    queue = (*[mover.owner] * (not mover.done), *battle.turn_queue * moving)
    return Turn(Phase.MOVEMENT, replace(battle, units=units, turn_queue=queue))


def _give_first_turn(position: GamePosition) -> None:
    """Where the recording has no queue, the sides take turns after the mover."""
    if position.queue[:1] != (_OPPONENT,):
        others = len(position.pieces) + position.state.table.pilot_count - 1
        position.set_queue([_OPPONENT, *[_BOT, _OPPONENT] * others])
