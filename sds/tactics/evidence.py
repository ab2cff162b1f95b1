"""The rounds of a recorded game, on which a tactic's signature is measured."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from sds.battle.state import Battle
from sds.battle.unit import Unit

OPENING_ROUNDS = 6
PERCENT = 100.0


@dataclass(frozen=True, slots=True)
class Fired:
    """One weapon that the bot fired at a unit."""

    attacker: Unit
    target: Unit
    to_hit: int
    indirect: bool


@dataclass(frozen=True, slots=True)
class Playing:
    """The tactic that a force was on, and why."""

    force: str
    tactic: str
    cause: str


@dataclass
class Round:
    """`battle` is as the movement phase left it."""

    battle: Battle
    forces: list[Playing] = field(default_factory=list)
    shots: list[Fired] = field(default_factory=list)
    strikers: list[int] = field(default_factory=list)
    spotted: dict[int, int] = field(default_factory=dict)  # the enemy that each unit spotted

    def members(self, force: str) -> list[Unit]:
        return [unit for unit in self.battle.own if unit.on_board and unit.force == force]


@dataclass(frozen=True, slots=True)
class OpeningMeasure:
    """A number for a game's first rounds, to be compared with the same game on `engage`."""

    name: str
    of: Callable[[Sequence[Round]], float | None]


@dataclass(frozen=True, slots=True)
class SpellMeasure:
    """A number for one round of a force, given the round after it too."""

    name: str
    of: Callable[[Round, Round, Playing], float | None]
    should_rise: bool


def own_units(rounds: Sequence[Round]) -> Iterator[tuple[Round, Unit]]:
    """Each of the bot's units in each round."""
    return ((r, unit) for r in rounds for unit in r.battle.own if unit.on_board and unit.force)


def mean(values: Iterable[float]) -> float | None:
    listed = list(values)
    return fmean(listed) if listed else None
