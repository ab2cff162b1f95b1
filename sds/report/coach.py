"""The coach: the chance of winning round by round, and the opponent's costliest moves."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby

from sds.battle.state import Battle, Phase
from sds.battle.unit import Unit
from sds.errors import SdsError
from sds.model.coverage import UncoveredError
from sds.objectives.judge import Moment
from sds.objectives.ledger import Ledger
from sds.report.coach_luck import expected_chance
from sds.report.coach_moves import Case, SeenMove, UnjudgedError, moved_between
from sds.report.coach_stage import Stage
from sds.report.coach_stakes import Stakes
from sds.report.coach_verdicts import MOST_SUSPECTS, Verdict, mistakes_among
from sds.report.sides import ReportNames, renamed
from sds.tactics.memory import Memory
from sds.wire.boards import BoardCache
from sds.wire.orders import decode_order
from sds.wire.recording import Recording
from sds.wire.requests import PHASES, decode_battle, decode_turn
from sds.wire.v1 import bot_pb2

BLIND = "Under double blind SDS did not see the whole game, so it cannot judge it."
_SHOWS_MOVES = (Phase.MOVEMENT, Phase.TARGETING, Phase.FIRING)


@dataclass(frozen=True)
class Swing:
    """The bot's chance as the last round ended, and as this one did. `choice` is how far from the
    first the second was expected to be once everybody had moved, or None if that is not known."""

    round: int
    before: float
    after: float
    choice: float | None

    @property
    def dice(self) -> float | None:
        return None if self.choice is None else self.after - self.before - self.choice


@dataclass
class Coaching:
    """`limits` has a sentence for each thing that the coach cannot judge."""

    swings: list[Swing] = field(default_factory=list)
    mistakes: list[Verdict] = field(default_factory=list)
    moves_judged: int = 0
    limits: list[str] = field(default_factory=list)
    by_objectives: bool = False


def coach(recording: Recording, names: ReportNames) -> Coaching:
    turns = (e for e in renamed(recording.events(), names) if isinstance(e, bot_pb2.Activation))
    review = Review()
    for number, played in groupby(turns, lambda turn: turn.request.battle.round):
        round_ = [turn for turn in played if turn.request.phase in PHASES]
        if any(turn.request.battle.rules.double_blind for turn in round_):
            return Coaching(limits=[BLIND])
        try:
            review.add_round(number, round_)
        except SdsError as error:  # the story of a game is told even if it cannot be judged
            return Coaching(limits=[f"SDS cannot judge this game: in round {number}, {error}."])
    return review.coaching()


class Onlooker:
    """Follows a game turn by turn, and keeps what is needed to take its moves back."""

    def __init__(self) -> None:
        self.stage, self.boards = Stage(), BoardCache()
        self._battle: Battle | None = None
        self._last_seen: dict[int, Unit] = {}
        self._memory, self._ledger = "", Ledger()

    def watch(self, turn: bot_pb2.Activation) -> tuple[Stakes, list[SeenMove]]:
        """How the game stands, and the opponent's moves since the last turn."""
        request, earlier = turn.request, self._battle
        battle = self._battle = decode_battle(request.battle, self.boards)
        self.stage.follow(battle)
        self._last_seen |= {unit.id: unit for unit in battle.units if unit.in_play}
        memory = turn.response.memory or request.memory
        if memory != self._memory:
            self._memory = memory
            with suppress(SdsError):  # another service's memory is its own affair
                self._ledger = Memory.load(memory).objectives
        stakes, phase = (
            Stakes(battle, self._ledger, dict(self._last_seen)),
            PHASES.get(request.phase),
        )
        if earlier is None or phase not in _SHOWS_MOVES:
            return stakes, []
        return stakes, [SeenMove(*pair, phase, stakes) for pair in moved_between(earlier, battle)]


def case_of(move: SeenMove, stage: Stage) -> Case | str:
    """The move taken back, or why it cannot be, in words that follow "because"."""
    try:
        return Case(move, stage)
    except UnjudgedError as reason:
        return str(reason)
    except UncoveredError as error:
        return f"the model lacks {error.gaps[0]}"


class Review:
    def __init__(self) -> None:
        self.suspects: list[tuple[float, Case]] = []
        self._onlooker = Onlooker()
        self._swings: list[Swing] = []
        self._chance: float | None = None
        self._judged, self._by_objectives = 0, False
        self._unjudged: Counter[str] = Counter()

    def add_round(self, number: int, turns: Sequence[bot_pb2.Activation]) -> None:
        moments = []
        for turn in turns:
            stakes, moves = self._onlooker.watch(turn)
            moments.append(stakes)
            self._by_objectives |= bool(stakes.objectives)
            self._consider(moves)
        if not moments:
            return
        ended = turns[-1].request.phase == bot_pb2.PHASE_REVIEW
        before = moments[0].chance(Moment.DURING) if self._chance is None else self._chance
        after = self._chance = moments[-1].chance(Moment.ROUND_END if ended else Moment.DURING)
        if number:
            expected = self._expected(turns, moments) if ended else None
            choice = None if expected is None else expected - before
            self._swings.append(Swing(number, before, after, choice))

    def coaching(self) -> Coaching:
        mistakes = mistakes_among(case for _, case in self.suspects)
        limits = [*self._limits(), *self._onlooker.stage.limits()]
        return Coaching(self._swings, mistakes, self._judged, limits, self._by_objectives)

    def _limits(self) -> Iterator[str]:
        if untold := sum(swing.choice is None for swing in self._swings):
            yield (
                f"In {untold} of {len(self._swings)} rounds, dice cannot be told from choice, "
                "because SDS could not play their weapon fire again."
            )
        for reason, moves in self._unjudged.most_common():
            one = moves == 1
            subject = "One move was not judged," if one else f"{moves} moves were not judged, each"
            yield f"{subject} because {reason}."

    def _consider(self, moves: Iterable[SeenMove]) -> None:
        """Only the most suspicious are kept, so a long game takes no more trials than a short."""
        for move in moves:
            case = case_of(move, self._onlooker.stage)
            if isinstance(case, str):
                self._unjudged[case] += 1
                continue
            self._judged += 1
            self.suspects.append((case.suspicion, case))
            self.suspects.sort(key=lambda suspect: -suspect[0])
            del self.suspects[MOST_SUSPECTS:]

    def _expected(
        self, turns: Sequence[bot_pb2.Activation], moments: Sequence[Stakes]
    ) -> float | None:
        for last, stakes in zip(reversed(turns), reversed(moments), strict=True):
            if _is_a_shot(last.request):
                last.request.ClearField("memory")
                turn = decode_turn(last.request, self._onlooker.boards)
                given = last.response.unit, None if last.fallback else decode_order(last.response)
                try:
                    return expected_chance(turn, given, self._onlooker.stage, stakes)
                except UncoveredError:
                    break
        return None


def _is_a_shot(request: bot_pb2.ActivateRequest) -> bool:
    """Whether it is a firing turn of more than pilots on foot."""
    armed = {unit.id for unit in request.battle.units if unit.kind != "pilot"}
    firing = request.phase == bot_pb2.PHASE_FIRING
    return firing and any(actor.unit in armed for actor in request.actors)
