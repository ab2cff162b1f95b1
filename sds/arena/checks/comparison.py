"""Sets a match in the model beside one on MegaMek with the same lances."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import stats

from sds.arena.matches.results import GameResult, GameStatistics

CLOSE_ENOUGH = 0.1
_Z = float(stats.norm.ppf(0.975))

_Count = Callable[[GameResult, GameStatistics], tuple[float, float]]
"""A game's count of something, and of what that is measured against."""

_MEASURES: dict[str, _Count] = {
    "Rounds a game": lambda game, toll: (game.rounds, 1),
    "Damage a round": lambda game, toll: (toll.damage, game.rounds),
    "Falls a game": lambda game, toll: (toll.falls, 1),
    "Explosions a game": lambda game, toll: (toll.explosions, 1),
    "Head kills a game": lambda game, toll: (toll.head_kills, 1),
}


@dataclass(frozen=True)
class Comparison:
    """One measure. `margin` is half of the real games' 95% interval."""

    measure: str
    real: float
    margin: float
    model: float

    @property
    def agrees(self) -> bool:
        return abs(self.model - self.real) <= max(self.margin, CLOSE_ENOUGH * self.real)


def compare(real: Sequence[GameResult], model: Sequence[GameResult]) -> list[Comparison]:
    """Games with no toll, such as those that hung, are left out."""
    return [
        Comparison(name, *_ratio(real, count), _ratio(model, count)[0])
        for name, count in _MEASURES.items()
    ]


def _ratio(games: Sequence[GameResult], count: _Count) -> tuple[float, float]:
    """The ratio of two totals, and half of its 95% interval."""
    counts, bases = np.array([count(game, game.toll) for game in games if game.toll]).T
    ratio = counts.sum() / bases.sum()
    error = np.std(counts - ratio * bases, ddof=1) / np.sqrt(len(counts)) / bases.mean()
    return float(ratio), _Z * float(error)
