"""Wald's sequential test of whether a challenger is stronger, on the scores of pairs of games."""

import math
from collections.abc import Sequence
from enum import StrEnum
from statistics import fmean, variance

EVEN, STRONGER = 0.5, 0.53
"""The two scores that the test chooses between."""
_ERROR = 0.05  # the chance of either wrong verdict
_FEWEST_PAIRS = 16  # from which the spread of the scores can be trusted


class Verdict(StrEnum):
    STRONGER = "stronger"
    NO_STRONGER = "no stronger"
    UNDECIDED = "undecided"


def verdict(scores: Sequence[float]) -> Verdict:
    """The scores are taken to be normal, with the spread that they show."""
    if len(scores) < _FEWEST_PAIRS:
        return Verdict.UNDECIDED
    lead = len(scores) * (STRONGER - EVEN) * (fmean(scores) - (EVEN + STRONGER) / 2)
    if abs(lead) < math.log((1 - _ERROR) / _ERROR) * variance(scores):
        return Verdict.UNDECIDED
    return Verdict.STRONGER if lead > 0 else Verdict.NO_STRONGER
