"""The coach: the chance of winning round by round, and the opponent's costliest moves."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from sds.battle.unit import Unit
from sds.battle.words import Kind
from sds.errors import SdsError
from sds.model.chance import chance_of, sides_of
from sds.model.coverage import UncoveredError
from sds.phrases import series
from sds.planner.weights import Weights
from sds.report.coach_luck import earned
from sds.report.coach_moves import Judgement, judge, moves_between
from sds.report.sides import ReportNames, renamed
from sds.wire.boards import BoardCache
from sds.wire.orders import decode_order
from sds.wire.recording import Recording
from sds.wire.requests import decode_battle, decode_turn
from sds.wire.v1 import battle_pb2, bot_pb2

MOST_MISTAKES = 5
_LEAST_COST = 0.03
"""In Meks. A move that costs less is not worth a player's attention."""
_UNITS_NAMED = 3
_JUDGED_KINDS = (Kind.MEK, Kind.VEHICLE, Kind.PILOT)


@dataclass(frozen=True)
class Swing:
    """The bot's chance before and after a round. `choice` is None where it cannot be told."""

    round: int
    before: float
    after: float
    choice: float | None


@dataclass
class Coaching:
    """`limits` has a sentence for each thing that the coach cannot judge."""

    swings: list[Swing] = field(default_factory=list)
    mistakes: list[Judgement] = field(default_factory=list)
    moves_judged: int = 0
    limits: list[str] = field(default_factory=list)


def obstacle(battles: Iterable[battle_pb2.Battle]) -> str:
    """Why the coach cannot judge a game at all, or "" if it can."""
    strange: dict[int, str] = {}
    for battle in battles:
        if battle.rules.double_blind:
            return "Under double blind SDS did not see the whole game, so it cannot judge it."
        strange |= {
            unit.id: f"{unit.name} ({unit.kind.replace('_', ' ')})"
            for unit in battle.units
            if unit.kind not in _JUDGED_KINDS
        }
    if not strange:
        return ""
    named = [*strange.values()][:_UNITS_NAMED]
    named += [f"{len(strange) - _UNITS_NAMED} more"] * (len(strange) > _UNITS_NAMED)
    return f"SDS cannot judge this game, because its model lacks {series(named)}."


def coach(recording: Recording, names: ReportNames) -> Coaching:
    if reason := obstacle(turn.request.battle for turn in recording.activations()):
        return Coaching(limits=[reason])
    turns = (e for e in renamed(recording.events(), names) if isinstance(e, bot_pb2.Activation))
    review = _Review()
    for number, played in groupby(turns, lambda turn: turn.request.battle.round):
        try:
            review.add_round(number, [*played])
        except SdsError as error:  # the story of a game is told even if it cannot be judged
            return Coaching(limits=[f"SDS cannot judge this game: in round {number}, {error}."])
    return review.coaching()


class _Review:
    def __init__(self) -> None:
        self._weights, self._boards = Weights.load(), BoardCache()
        self._designs: dict[int, Unit] = {}
        self._swings: list[Swing] = []
        self._costly: list[Judgement] = []
        self._judged = self._moves = 0
        self._gaps: dict[str, None] = {}
        self._last: bot_pb2.ActivateRequest | None = None

    def add_round(self, number: int, turns: Sequence[bot_pb2.Activation]) -> None:
        before = self._swings[-1].after if self._swings else self._chance(turns[0].request)
        for turn in turns:
            self._judge_moves(turn.request)
        if number:
            after = self._chance(turns[-1].request)
            self._swings.append(Swing(number, before, after, self._choice(turns)))

    def coaching(self) -> Coaching:
        limits = []
        if untold := sum(swing.choice is None for swing in self._swings):
            why = f" The model lacks {series([*self._gaps][:_UNITS_NAMED])}." if self._gaps else ""
            limits.append(
                f"In {untold} of {len(self._swings)} rounds, dice cannot be told from choice.{why}"
            )
        if unjudged := self._moves - self._judged:
            limits.append(
                f"{unjudged} of {self._moves} moves could not be judged: a fall cut them short, or "
                "SDS does not make such moves."
            )
        # In a game that is all but decided no move costs a point, and the cost in Meks ranks them.
        worst = sorted(self._costly, key=lambda move: (-move.points_lost, -move.cost))
        return Coaching(self._swings, worst[:MOST_MISTAKES], self._judged, limits)

    def _chance(self, request: bot_pb2.ActivateRequest) -> float:
        battle = decode_battle(request.battle, self._boards)
        self._designs = {unit.id: unit for unit in battle.units if unit.in_play} | self._designs
        return chance_of(*sides_of(battle))

    def _judge_moves(self, request: bot_pb2.ActivateRequest) -> None:
        for before, after in moves_between(self._last, request) if self._last else ():
            self._moves += 1
            if judged := judge(before, after, request, self._weights, self._boards):
                self._judged += 1
                if judged.cost >= _LEAST_COST:
                    self._costly.append(judged)
        self._last = request

    def _choice(self, turns: Sequence[bot_pb2.Activation]) -> float | None:
        firing = [turn for turn in turns if _is_a_shot(turn.request)]
        if not firing or turns[-1].request.phase != bot_pb2.PHASE_REVIEW:
            return None
        if not any(unit.internals for unit in self._designs.values()):
            self._gaps["the units' critical slots, which this recording does not hold"] = None
            return None
        last = firing[-1]
        given = last.response.unit, None if last.fallback else decode_order(last.response)
        try:
            return earned(
                decode_turn(last.request, self._boards), given, self._designs, self._weights
            )
        except UncoveredError as error:
            self._gaps |= dict.fromkeys(error.gaps)
            return None


def _is_a_shot(request: bot_pb2.ActivateRequest) -> bool:
    """Whether it is a firing turn of more than pilots on foot."""
    armed = {unit.id for unit in request.battle.units if unit.kind != "pilot"}
    firing = request.phase == bot_pb2.PHASE_FIRING
    return firing and any(actor.unit in armed for actor in request.actors)
