"""What a referee hands back."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple

from sds.initiative.names import side_named

ORDER_FORMAT = 1


class InitiativeEntrant(NamedTuple):
    """Whoever rolls for initiative: a side, one of its formations, or one of its units."""

    side: str
    formation: str | None = None
    unit: str | None = None

    @property
    def name(self) -> str:
        return self.unit or self.formation or self.side


@dataclass(slots=True)
class Standing:
    """How an entrant came by its place. `rolls` are before modifiers."""

    entrant: InitiativeEntrant
    dice: str | None = None
    roll: int | None = None
    modifier: int = 0
    tie_breaks: list[int] = field(default_factory=list)
    card: str | None = None

    @property
    def total(self) -> int:
        return (self.roll or 0) + self.modifier


class StepKind(StrEnum):
    """An activation, a formation's pass, or a ruling that is neither."""

    ACT = "act"
    PASS = "pass"
    RULING = "ruling"


class TurnStep(NamedTuple):
    """One line of a round. None is the player's choice, or a level that the system lacks.

    `side` is whose turn it is; `owner` is set where it names a unit of any side. `segment` counts
    Silent Death's segments and the steps of simultaneous movement. `seen_by` is None for a line
    that every side may read.
    """

    side: str | None
    formation: str | None = None
    unit: str | None = None
    phase: str | None = None
    segment: int | None = None
    pass_number: int | None = None
    note: str = ""
    kind: StepKind = StepKind.ACT
    owner: str | None = None
    seen_by: frozenset[str] | None = None

    def to_json(self) -> dict[str, Any]:
        extras = {
            "phase": self.phase,
            "segment": self.segment,
            "pass": self.pass_number,
            "owner": self.owner,
            "note": self.note,
        }
        who = {"side": self.side, "formation": self.formation, "unit": self.unit}
        return who | {key: value for key, value in extras.items() if value}


@dataclass(frozen=True)
class Position:
    """Where simultaneous movement leaves a unit. `own` holds what only its side may read."""

    side: str
    unit: str
    hex: str
    facing: str
    prone: bool
    own: Mapping[str, Any]
    seen_by: frozenset[str]

    def to_json(self) -> dict[str, Any]:
        shown = ("side", "unit", "hex", "facing", "prone")
        return {name: getattr(self, name) for name in shown} | dict(self.own)


@dataclass(frozen=True)
class OrderedRound:
    """A round as refereed. `standings` run from the first to act to the last."""

    system: str
    number: int
    seed: int
    sides: tuple[str, ...]
    standings: tuple[Standing, ...]
    steps: tuple[TurnStep, ...]
    positions: tuple[Position, ...] = ()
    command_points: Mapping[str, int] = field(default_factory=dict)

    @property
    def order(self) -> list[TurnStep]:
        """The activations alone."""
        return [step for step in self.steps if step.kind is StepKind.ACT]

    def seen_by(self, side: str) -> "OrderedRound":
        """The round as one side of a double-blind game may know it."""
        side = side_named(side, self.sides, "The view")
        return replace(
            self,
            steps=tuple(s for s in self.steps if s.seen_by is None or side in s.seen_by),
            positions=tuple(
                p if p.side == side else replace(p, own={})
                for p in self.positions
                if side in p.seen_by
            ),
        )

    def to_json(self) -> dict[str, Any]:
        document: dict[str, Any] = {
            "format": ORDER_FORMAT,
            "system": self.system,
            "round": self.number,
            "seed": self.seed,
            "standings": [
                s.entrant._asdict()
                | {"dice": s.dice, "roll": s.roll, "modifier": s.modifier, "total": s.total}
                | {"tie_breaks": s.tie_breaks, "card": s.card}
                for s in self.standings
            ],
            "order": [step.to_json() for step in self.order],
        }
        rulings, activations = [], 0
        for step in self.steps:
            activations += step.kind is StepKind.ACT
            if step.kind is StepKind.RULING:
                rulings.append(step.to_json() | {"after": activations})
        extras = {
            "rulings": rulings,
            "positions": [position.to_json() for position in self.positions],
            "command_points": dict(self.command_points),
        }
        return document | {key: value for key, value in extras.items() if value}
