"""Which weights self-play fits, and how far each may go. A point is a step count for each."""

import math
from dataclasses import dataclass

import numpy as np

from sds.battle.jit import Array
from sds.formations.tactic import Tactic
from sds.planner.terms import TERMS
from sds.planner.weights import LARGEST_WEIGHT, Parameter, Weights, factor_name

UNFITTED = (
    "fire_dealt",  # the unit in which the others are counted
    # These keep games from stalling, which a score cannot be trusted to do.
    *(Parameter.IMPATIENCE, "approach"),
    # These are for orders, missions, and units and attacks that self-play seldom or never has.
    *("goal", "convoy", "keep_away", "shelter", "anti_mek", "shells", "rammed", "brink"),
    *("hazards", "submerged", "network"),
)
_LARGE = 0.5
_STEP_WHEN_LARGE, _STEP_WHEN_SMALL = 0.25, 0.6
"""In logarithms. A small weight must change by more before a game can tell."""
_WIDEST = 10.0
_CHARACTER = 1.6
"""A tactic stays itself: each of its factors keeps within this ratio of the strength designed."""


@dataclass(frozen=True)
class Dimension:
    name: str
    start: float
    step: float
    least: float
    most: float

    def at(self, steps: float) -> float:
        return self.within(self.start * math.exp(self.step * steps))

    def within(self, value: float) -> float:
        return min(max(value, self.least), self.most)


@dataclass(frozen=True)
class Space:
    start: Weights
    dimensions: tuple[Dimension, ...]

    def at(self, point: Array) -> Weights:
        steps = zip(self.dimensions, np.asarray(point).tolist(), strict=True)
        return self.start.changed({each.name: round(each.at(count), 4) for each, count in steps})


def space_of(tactic: str, start: Weights) -> Space:
    """For `engage`, the weights that all tactics share. For another tactic, its own factors."""
    found = _shared(start) if tactic == Tactic.ENGAGE else _factors(tactic, start)
    return Space(start, tuple(dimension for dimension in found if dimension.start))


def _shared(start: Weights) -> list[Dimension]:
    """A term that only some tactics use is fitted through their factors."""
    names = [*Parameter, *(name for name, term in TERMS.items() if not term.by_tactic)]
    values = {str(name): start[name] for name in names if name not in UNFITTED}
    return [
        Dimension(
            name,
            value,
            _STEP_WHEN_LARGE if value >= _LARGE else _STEP_WHEN_SMALL,
            value / _WIDEST,
            min(value * _WIDEST, LARGEST_WEIGHT),
        )
        for name, value in values.items()
    ]


def _factors(tactic: str, start: Weights) -> list[Dimension]:
    dimensions = []
    for name, designed in Weights({}).factors(tactic).items():
        if name in TERMS and TERMS[name].by_tactic:
            ends = designed / _CHARACTER, designed * _CHARACTER
        else:  # 1 is the factor that changes nothing
            ends = designed ** (1 / _CHARACTER), designed**_CHARACTER
        if designed and (width := abs(math.log(ends[1] / ends[0]))):
            value = start.factors(tactic)[name]
            dimensions.append(Dimension(factor_name(tactic, name), value, width / 2, *sorted(ends)))
    return dimensions
