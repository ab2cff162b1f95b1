"""The table that a system is refereed at: its units, its dice and its players."""

import random
from collections import deque
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sds.initiative.dice import DiceThrow
from sds.initiative.errors import RuleError, hint
from sds.initiative.names import Names, assignments, fold
from sds.initiative.options import Declarations, Options
from sds.initiative.roster import RefereedUnit, by_side
from sds.initiative.rounds import (
    InitiativeEntrant,
    OrderedRound,
    Position,
    Standing,
    StepKind,
    TurnStep,
)


class Question(NamedTuple):
    """A choice that the rules leave to a player. An empty answer takes the default.

    With no `options` the answer is free text, of the form that `topic` names. A `secret` is for
    its side alone.
    """

    side: str | None
    prompt: str
    options: tuple[str, ...] = ()
    default: str = ""
    topic: str = "choice"
    secret: bool = False


Players = Callable[[Question], str]


@dataclass
class Carryover:
    """What one round leaves for the next."""

    victim: str | None = None
    rotation: list[str] | None = None
    command_points: dict[str, int] | None = None
    kept_order: list[Standing] | None = None
    arcs: dict[tuple[str, str], frozenset[int]] | None = None


@dataclass
class Table:
    """A round in progress.

    `units` decide the standings and `acting` are those that take turns. Without `players`, choices
    take their defaults and a unit that a player would pick is left unnamed.
    """

    system: str
    units: Sequence[RefereedUnit]
    acting: Sequence[RefereedUnit]
    number: int
    seed: int
    options: Options
    declared: Declarations
    memory: Carryover
    players: Players | None = None
    own_dice: bool = False
    standings: list[Standing] = field(default_factory=list)
    steps: list[TurnStep] = field(default_factory=list)
    positions: list[Position] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.sides = by_side(self.units)
        self._given: dict[InitiativeEntrant, deque[str]] = {}
        self.reseed(self.number)

    def reseed(self, number: int) -> None:
        """Take up the dice of one round. Only `random()` is the same in every Python."""
        self.chance = random.Random(f"{self.seed}/{number}").random

    def result(self) -> OrderedRound:
        return OrderedRound(
            self.system,
            self.number,
            self.seed,
            tuple(self.sides),
            tuple(self.standings),
            tuple(self.steps),
            tuple(self.positions),
            dict(self.memory.command_points or {}),
        )

    def rule(self, note: str, side: str | None = None, phase: str | None = None) -> None:
        self.steps.append(TurnStep(side, phase=phase, note=note, kind=StepKind.RULING))

    def seat(self, kind: str, entrants: Iterable[InitiativeEntrant]) -> None:
        """Say who may roll this round, and hand each the rolls declared for it."""
        if not self.declared.rolls:
            return
        names = Names(kind, ((e.side, e.name, e) for e in entrants))
        for name, rolls in assignments(self.declared.rolls, "The rolls", "Alpha=6,Charlie=8/9"):
            entrant = names.find(name, "The rolls")
            if entrant in self._given:
                raise RuleError(
                    f"The rolls: {entrant.name} is given twice. A tie-break goes after a slash."
                )
            self._given[entrant] = deque(roll for roll in rolls.split("/") if roll.strip())

    def check_unused_rolls(self, dice_of: Callable[[InitiativeEntrant], DiceThrow]) -> None:
        """Refuse an impossible roll even where no tie called for it."""
        for entrant, rolls in self._given.items():
            for text in rolls:
                dice_of(entrant).read(text, entrant.name)

    def own_roll(
        self, who: InitiativeEntrant, dice: DiceThrow, purpose: str = "initiative"
    ) -> int | None:
        """The players' next roll for an entrant, if they make one."""
        if self._given and (given := self._given.get(who)):
            return dice.read(given.popleft(), who.name)
        if self.own_dice and self.players:
            prompt = f"{who.name}: {dice.label} for {purpose} (blank: SDS does it)"
            if text := self.players(Question(who.side or None, prompt, topic="roll")):
                return dice.read(text, who.name)
        return None

    def roll(self, who: InitiativeEntrant, dice: DiceThrow, purpose: str = "initiative") -> int:
        own = self.own_roll(who, dice, purpose) if self._given or self.own_dice else None
        return own or dice.throw(self.chance)

    def choose(
        self,
        side: str | None,
        prompt: str,
        options: Iterable[str],
        default: str,
        refusals: Mapping[str, str] | None = None,
    ) -> str:
        """One of `options`, by name or number. `refusals` give the rule against other answers."""
        if self.players is None:
            return default
        offered = tuple(options)
        answer = self.players(Question(side, prompt, offered, default))
        if not answer:
            return default
        names = Names("choice", (("", option, option) for option in offered))
        if not names.matches(answer):
            if answer.isdecimal() and len(answer) < 6 and 1 <= int(answer) <= len(offered):
                return offered[int(answer) - 1]
            ruled_out = Names("choice", (("", key, why) for key, why in (refusals or {}).items()))
            if found := ruled_out.matches(answer):
                raise RuleError(f"Round {self.number}: {found[0][2]}")
            raise RuleError(
                f"Round {self.number}: '{answer}' is not open here. {hint(answer, offered)}"
            )
        exact = [option for option in offered if fold(option) == fold(answer)]
        return exact[0] if exact else names.find(answer, f"Round {self.number}")

    def pick(self, side: str, prompt: str, waiting: Collection[str]) -> str | None:
        """The name of the unit that a side activates, or None when no players are there to ask."""
        if self.players is None:
            return None
        first = next(iter(waiting))
        return first if len(waiting) == 1 else self.choose(side, prompt, waiting, first)
