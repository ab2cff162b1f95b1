"""Measures what a move cost, by playing it and a better one out on the same dice.

The best of several moves looks better than it is, and so does the worst of a game's many. So a
short trial picks the rival and the moves worth a closer look, and the cost is then measured on
other dice, with a margin that allows for the number of moves that are measured.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sds.battle.jit import Array
from sds.report.coach_moves import Case

MOST_SUSPECTS, MOST_MISTAKES = 10, 5
LEAST_COST = 0.02
"""What a mistake has cost at the least, when the margin has been taken off."""
_SHORT_TRIAL, _FULL_TRIAL, _ROLLS = range(4), range(4, 20), 8
_STANDARD_ERRORS = 2.6
"""Student's t for 16 lines, at one chance in 20 shared among the five moves that are measured."""


@dataclass(frozen=True, eq=False)
class Verdict:
    """`cost` and its `margin` are shares of the opponent's chance of winning."""

    case: Case
    better: int
    cost: float
    margin: float
    chance: float
    """The opponent's, at the end of the round, after the move that was made."""
    made_tallies: Array
    better_tallies: Array

    @property
    def round(self) -> int:
        return self.case.seen.battle.round

    @property
    def unit(self) -> int:
        return self.case.seen.after.id

    @property
    def is_mistake(self) -> bool:
        return self.cost - self.margin >= LEAST_COST


class _Charge(NamedTuple):
    case: Case
    rival: int
    cost: float


def mistakes_among(suspects: Iterable[Case]) -> list[Verdict]:
    """The costliest first."""
    verdicts = (verdict for verdict in verdicts_on(suspects) if verdict.is_mistake)
    return sorted(verdicts, key=lambda verdict: -verdict.cost)


def verdicts_on(suspects: Iterable[Case]) -> list[Verdict]:
    """Those of the few moves that look worst in a short trial."""
    charges = sorted((_charge(case) for case in suspects if case.rivals), key=lambda c: -c.cost)
    return [_measured(c.case, c.rival) for c in charges[:MOST_MISTAKES] if c.cost > 0]


def verdict_on(case: Case) -> Verdict | None:
    """None if the policy has no other move to offer."""
    return _measured(case, _charge(case).rival) if case.rivals else None


def _charge(case: Case) -> _Charge:
    made, *rivals = (
        case.play(move, _SHORT_TRIAL, _ROLLS)[1].mean() for move in (case.made, *case.rivals)
    )
    return _Charge(case, case.rivals[int(np.argmax(rivals))], max(rivals) - made)


def _measured(case: Case, rival: int) -> Verdict:
    """The rolls of a line share its moves, so it is the lines that are independent."""
    made, chances = case.play(case.made, _FULL_TRIAL, _ROLLS)
    better, better_chances = case.play(rival, _FULL_TRIAL, _ROLLS)
    gains = (better_chances - chances).mean(axis=1)
    margin = _STANDARD_ERRORS * gains.std(ddof=1) / np.sqrt(len(gains))
    return Verdict(case, rival, gains.mean(), margin, chances.mean(), made, better)
