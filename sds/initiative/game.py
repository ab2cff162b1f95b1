"""A whole game, kept as its set-up and the players' answers, so that undoing is forgetting one."""

import copy
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from sds.initiative.amendments import FORMS, amend
from sds.initiative.errors import RuleError
from sds.initiative.options import Declarations, Options
from sds.initiative.roster import RefereedUnit, by_side, require
from sds.initiative.rounds import OrderedRound, TurnStep
from sds.initiative.segmented import TORPEDO_LAUNCH
from sds.initiative.systems import system_named
from sds.initiative.table import Carryover, Question, Table

AUTO = "auto"
_LAST, _END = "last", "end"


@dataclass(frozen=True)
class Setup:
    """How a game begins. `declared` is for its first round."""

    system: str
    units: Sequence[RefereedUnit]
    seed: int
    options: Options = field(default_factory=Options)
    declared: Declarations = field(default_factory=Declarations)
    own_dice: bool = False
    first_round: int = 1


@dataclass(frozen=True)
class _Opening:
    """How things stand as a round opens, after so many answers."""

    answers: int
    number: int
    units: Sequence[RefereedUnit]
    declared: Declarations
    memory: Carryover


class _UnansweredError(Exception):
    """Stops a round at the first question that has no answer yet."""

    def __init__(self, question: Question) -> None:
        self.question = question


class RefereedGame:
    """Referees round after round, stopping at each `question` until it has an `answer`.

    `rounds` ends with the round in progress, and `question` is None once the game is over. The
    answer "auto" takes the defaults for the rest of a round.
    """

    def __init__(self, setup: Setup, answers: Iterable[str] = ()) -> None:
        self.setup = setup
        self._system = system_named(setup.system)
        self._system.check(setup.units, setup.options, setup.declared)
        self._openings = [_Opening(0, setup.first_round, setup.units, setup.declared, Carryover())]
        self.answers: list[str] = []
        self.rounds: list[OrderedRound] = []
        self.units = setup.units
        self.question: Question | None = None
        self._replay(list(answers))

    def answer(self, text: str) -> None:
        """Answer the question. An answer that is refused leaves the game as it was."""
        if self.question is None:
            raise RuleError("The game is over. Undo to go back into it.")
        self._replay([*self.answers, text.strip()])

    def undo(self) -> None:
        """Take back the last answer."""
        if not self.answers:
            raise RuleError("There is nothing to undo.")
        self._replay(self.answers[:-1])

    def _replay(self, answers: list[str]) -> None:
        openings = [opening for opening in self._openings if opening.answers <= len(answers)]
        rounds = self.rounds[: len(openings) - 1]
        unread = deque(answers[openings[-1].answers :])
        question = None
        while True:
            table = self._lay_table(openings[-1], unread)
            try:
                self._system.run(table)
                declared = self._between_rounds(table, unread)
            except _UnansweredError as stop:
                question, declared = stop.question, None
            rounds.append(table.result())
            if declared is None:
                break
            read = len(answers) - len(unread)
            openings.append(_Opening(read, table.number + 1, table.units, declared, table.memory))
        if unread:
            raise RuleError(f"The answer '{unread[0]}' comes after the end of the game.")
        self.answers, self._openings, self.rounds = answers, openings, rounds
        self.units, self.question = table.units, question

    def _lay_table(self, opening: _Opening, unread: deque[str]) -> Table:
        automatic = False

        def players(question: Question) -> str:
            nonlocal automatic
            if automatic and question.topic != "plots":
                return ""
            answer = _next_answer(unread, question)
            automatic = answer.lower() == AUTO
            return "" if automatic else answer

        return Table(
            self._system.name,
            opening.units,
            opening.units,
            opening.number,
            self.setup.seed,
            self.setup.options,
            opening.declared,
            copy.deepcopy(opening.memory),
            players,
            self.setup.own_dice,
        )

    def _between_rounds(self, table: Table, unread: deque[str]) -> Declarations | None:
        """Take losses. Returns what is declared for the next round, or None if there is none."""
        if table.declared.last_round:
            return None
        table.units = _next_turn(table.units, table.steps)
        declared = Declarations()
        endings = f"{_LAST}, {_END}" if "last_round" in self._system.takes else _END
        prompt = f"After round {table.number}: {FORMS}, {endings}; blank starts the next round."
        while command := _next_answer(unread, Question(None, prompt, topic="changes")):
            if command.lower() == _END:
                return None
            if command.lower() == _LAST and _LAST in endings:
                declared = Declarations(last_round=True)
            elif command.lower() == AUTO:
                break
            else:
                table.units = amend(table.units, command, f"After round {table.number}")
                require(table.units, self._system.needs, self._system.name)
        fewest = min(2, len(by_side(self.setup.units)))
        return declared if len(by_side(table.units)) >= fewest else None


def _next_answer(unread: deque[str], question: Question) -> str:
    if not unread:
        raise _UnansweredError(question)
    return unread.popleft()


def _next_turn(units: Sequence[RefereedUnit], steps: Sequence[TurnStep]) -> list[RefereedUnit]:
    """The units without what lasts a single round, and without the torpedoes they launched."""
    launched = Counter((s.side, s.unit) for s in steps if s.phase == TORPEDO_LAUNCH)
    return [
        replace(
            unit,
            events=tuple(event for event in unit.events if event == "track-x"),
            throttle=None,
            torpedoes=unit.torpedoes and max(0, unit.torpedoes - launched[unit.side, unit.name]),
        )
        for unit in units
    ]
