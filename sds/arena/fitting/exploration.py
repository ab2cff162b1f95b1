"""Makes a side of a game in the model stray from its best options, and notes how."""

from collections import defaultdict
from collections.abc import Mapping
from functools import partial

import numpy as np
from scipy.special import softmax

from sds.battle.jit import Array
from sds.planner.moving.candidates import Candidates
from sds.planner.moving.movement import Noise
from sds.planner.weights import factor_name

_STRAYING = 0.18  # in usual rounds of one unit's fire
_STEEPNESS = 6.0
"""The log odds that a side gains for a score as large as all the units' worth."""
_LEAST_DOUBT = 0.08
"""Keeps a game that is all but over from counting for more than the rest."""


class Departures:
    """How far a round's choices strayed from the average, in rounds of fire, for the first side."""

    def __init__(self) -> None:
        self.by_weight: defaultdict[str, float] = defaultdict(float)
        self.total = 0.0
        self.prices: list[float] = []  # at each choice, the chance that a round of fire was worth


class Exploration:
    """`of` gives a side its noise, and `take` what has been noted since it was last called."""

    def __init__(self, dice: np.random.Generator) -> None:
        self._dice, self._round = dice, Departures()

    def take(self) -> Departures:
        taken, self._round = self._round, Departures()
        return taken

    def of(self, side: int) -> Noise:
        return partial(self._noise, -1 if side else 1)

    def _noise(self, sign: int, terms: Mapping[str, Array], candidates: Candidates) -> Array:
        """With Gumbel noise added, the best option is a draw from the softmax of the scores."""
        scores, spread = np.sum([*terms.values()], axis=0), _STRAYING * candidates.stake
        noise = self._dice.gumbel(scale=spread, size=len(scores))
        departure = -softmax(scores / spread)
        departure[np.argmax(scores + noise)] += 1
        for name, term in terms.items():
            stray = sign * float(departure @ term) / candidates.stake
            self._round.total += stray
            self._round.by_weight[name] += stray
            self._round.by_weight[factor_name(candidates.intent.tactic, name)] += stray
        self._round.prices.append(_price_of_a_round(candidates))
        return noise


def _price_of_a_round(candidates: Candidates) -> float:
    briefing = candidates.briefing
    units = (*briefing.battle.friends, *briefing.battle.combatants)
    worth = sum(briefing.appraise(unit).worth.whole for unit in units)
    doubt = max(briefing.chance * (1 - briefing.chance), _LEAST_DOUBT)
    return _STEEPNESS * doubt * candidates.stake / worth
