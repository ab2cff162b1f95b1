"""The fire that the whole side aims at one unit, and what it is worth together."""

import math
from typing import NamedTuple

import numpy as np

from sds.battle.physical import STAGGERED_MODIFIER, STAGGERING_DAMAGE
from sds.planner.valuing.appraisal import Appraisal
from sds.planner.valuing.survival import DAMAGES, AttackKind, HitSize

_NO_DAMAGE = 1e-6
_LEAST_WEIGHT, _MOST_WEIGHT = 1e-3, 1.5


class Pile(NamedTuple):
    """Damage that may or may not land."""

    mean: float = 0.0
    variance: float = 0.0
    worth: float = 0.0  # with each point of damage priced alone

    @staticmethod
    def of_shot(chance: float, damage: float, worth: float) -> "Pile":
        return Pile(chance * damage, chance * (1 - chance) * damage**2, worth)

    def plus(self, other: "Pile") -> "Pile":
        return Pile(
            self.mean + other.mean, self.variance + other.variance, self.worth + other.worth
        )

    def minus(self, other: "Pile") -> "Pile":
        return Pile(
            self.mean - other.mean, self.variance - other.variance, self.worth - other.worth
        )


class PileOutcome(NamedTuple):
    damage: float
    knockdown: float


def outcome(pile: Pile, target: Appraisal) -> PileOutcome:
    """The worth of a pile's damage, which tails off past a likely kill, and of a likely fall."""
    if pile.mean < _NO_DAMAGE:
        return PileOutcome(0.0, 0.0)
    ordinary = AttackKind.FRONT.value, HitSize.USUAL.value
    curve, usual = target.worth.loss[ordinary], float(target.worth.rates[ordinary])
    # Fire on a weak side is as much nearer a kill as it is worth more.
    weight = min(max(pile.worth / (pile.mean * usual), _LEAST_WEIGHT), _MOST_WEIGHT)
    spread = math.sqrt(max(pile.variance, 0.0) + 1)
    low, high = max(pile.mean - spread, 0.0), pile.mean + min(spread, pile.mean)
    unlucky, lucky = np.interp((low * weight, high * weight), DAMAGES, curve).tolist()
    damage = pile.worth * (unlucky + lucky) / 2 / (pile.mean * weight * usual)
    short_of_staggering = STAGGERING_DAMAGE - 0.5 - pile.mean
    staggers = 0.5 * math.erfc(short_of_staggering / (spread * math.sqrt(2)))
    return PileOutcome(damage, staggers * target.fall_risk(STAGGERED_MODIFIER))
