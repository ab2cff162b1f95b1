"""Fits weights from single moves, of which a game has eighty where it has only one result.

SDS strays at random among its better options. Whatever it then gains in the next few rounds, beyond
what its scores foretold, is regressed on how far it strayed in each term. A term whose strays paid
deserves more weight. This is a step of natural policy gradient.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from zlib import crc32

import numpy as np
from scipy.signal import lfilter

from sds.arena.engines.players import ModelPlayer
from sds.arena.fitting.exploration import Departures, Exploration
from sds.arena.fitting.scrimmage import TrainingGround, fair_chances, opened
from sds.arena.fitting.search_space import Dimension, space_of
from sds.arena.matches.contenders import PARTNERS, parse_contender
from sds.battle.jit import Array
from sds.planner.moving.waiting import CLAIMS
from sds.planner.terms import TERMS
from sds.planner.weights import Weights

GAMES_A_LESSON = 10
_PLAIN = "sds:tactic=engage"
_OPPONENTS = (_PLAIN, _PLAIN, _PLAIN, *PARTNERS)
"""One is drawn for each game, so that the weights do not suit one style of opponent alone."""
_LIKELY_ERROR = 0.05
"""How far a weight is taken to misjudge a round before any game is seen, in rounds of fire."""
_MOST_DOUBT = 0.8
"""The same as a share of the weight itself, for a term that seldom counts."""
_DISCOUNT = 0.7
"""How much less each later round is credited to a move."""
_LARGEST_SURPRISE = 12.0  # in rounds of fire
_LEAST_SHARE = 0.25
"""No step leaves a weight below this share of what it was."""


@dataclass(frozen=True)
class Study:
    """The weights to be fitted. They are those that multiply a term or a claim to wait."""

    start: Weights
    dimensions: tuple[Dimension, ...]

    @staticmethod
    def of(tactics: Sequence[str], start: Weights) -> "Study":
        every = (each for tactic in tactics for each in space_of(tactic, start).dimensions)
        linear = (d for d in every if d.name.rpartition(".")[2] in (*TERMS, *CLAIMS))
        return Study(start, tuple(linear))

    @property
    def width(self) -> int:
        """A row has a stray for each weight, their sum, a one, and the surprise that followed."""
        return len(self.dimensions) + 3

    def lesson(self, grounds: Sequence[TrainingGround]) -> Array:
        """Play some games, and return all that a regression needs of them: their Gram matrix."""
        rows = np.concatenate([self._rows(ground) for ground in grounds])
        gram: Array = rows.T @ rows
        return gram

    def conclusion(self, gram: Array) -> Weights:
        """The weights that a ridge regression on the sum of the lessons gives."""
        products, surprises = gram[:-1, :-1], gram[:-1, -1]
        rounds, count = gram[-2, -2], len(self.dimensions)
        noise = gram[-1, -1] / rounds
        certainty = np.maximum(np.diag(products) / rounds / _LIKELY_ERROR**2, _MOST_DOUBT**-2)
        certainty[count:] = 1  # the sum takes up any error in the scale of all the scores
        changes = np.linalg.solve(products + np.diag(noise * certainty), surprises)[:count]
        shares = np.maximum(1 + changes, _LEAST_SHARE).tolist()
        pairs = zip(self.dimensions, shares, strict=True)
        return self.start.changed({d.name: round(d.within(d.start * by), 4) for d, by in pairs})

    def _rows(self, ground: TrainingGround) -> Array:
        """One side plays its formation's opening, against `engage` or a sparring partner."""
        dice = np.random.default_rng(crc32(ground.seed.encode()))
        exploration, seated = (
            Exploration(dice),
            dice.permutation(["sds", dice.choice(_OPPONENTS)]).tolist(),
        )
        players = [self._player(name, side, exploration) for side, name in enumerate(seated)]
        chances = fair_chances(opened(ground), players, ground.seed)
        played = [(chance, exploration.take()) for chance in chances]
        gains = [after - before for (before, _), (after, _) in pairwise(played)]
        returns = lfilter([1], [1, -_DISCOUNT], gains[::-1])[::-1]
        rows = [
            self._row(strayed, gained)
            for (_, strayed), gained in zip(played[1:], returns, strict=True)
            if strayed.prices
        ]
        return np.reshape(rows, (-1, self.width))

    def _player(self, name: str, side: int, exploration: Exploration) -> ModelPlayer:
        """A sparring partner keeps its own weights, and does not stray."""
        if name in PARTNERS:
            return ModelPlayer(parse_contender(name), side, False)
        return ModelPlayer(parse_contender(name), side, False, self.start, exploration.of(side))

    def _row(self, strayed: Departures, gained: float) -> list[float]:
        surprise = gained / fmean(strayed.prices) - strayed.total
        surprise = min(max(surprise, -_LARGEST_SURPRISE), _LARGEST_SURPRISE)
        return [*(strayed.by_weight[d.name] for d in self.dimensions), strayed.total, 1, surprise]
