"""The planner's answer, with its reasons."""

from collections.abc import Mapping
from dataclasses import dataclass

from sds.battle.hexes import Hex
from sds.battle.orders import Order
from sds.tactics.forces import ForceStatus

RUNNERS_UP = 3
"""How many orders are shown beside the chosen one."""


def counted(terms: Mapping[str, float]) -> tuple[tuple[str, float], ...]:
    """The terms that are not zero."""
    return tuple((name, value) for name, value in terms.items() if value)


@dataclass(frozen=True, slots=True)
class Choice:
    """An order that was weighed. Its score is the sum of its terms, in Meks, from our side."""

    summary: str
    terms: tuple[tuple[str, float], ...]
    path: tuple[Hex, ...] = ()
    facing: int = 0
    targets: tuple[int, ...] = ()
    """The units that it attacks or spots, in the order that the summary names them."""

    @property
    def score(self) -> float:
        return sum(value for _, value in self.terms)


@dataclass(frozen=True, slots=True)
class Activation:
    """Which unit acts and how. `choices` holds the chosen order, then the runners-up."""

    unit: int
    order: Order
    tactic: str
    choices: tuple[Choice, ...] = ()
    hexes: tuple[tuple[Hex, float], ...] = ()


@dataclass(frozen=True, slots=True)
class Decision:
    """The answer to a turn. A review has no activation."""

    activation: Activation | None
    forces: tuple[ForceStatus, ...]
    memory: str
    notices: tuple[str, ...] = ()
    building_targets: tuple[Hex, ...] = ()
    lurking: tuple[int, ...] = ()
    """In a review, the hidden units that are to stay so."""
    shell_targets: tuple[Hex, ...] = ()
    concedes: bool = False
    verdict: str = ""
