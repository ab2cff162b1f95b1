"""Fits weights by self-play in the model: CMA-ES proposes them, and a sequential test decides.

Each proposal meets its mirror image about the present mean, on one ground with the seats swapped,
so a pair of games says which way is uphill. Some meet a sparring partner instead, so that the
weights do not suit one style of opponent alone.
"""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from statistics import fmean

import numpy as np
from cmaes import CMA

from sds.arena.contenders import PARTNERS, Contender, parse_contender
from sds.arena.score_log import ScoreLog
from sds.arena.scrimmage import Entrant, Ground, against_a_third, head_to_head
from sds.arena.search_space import Space, space_of
from sds.arena.sequential import EVEN, Verdict, verdict
from sds.battle.jit import Array
from sds.errors import SdsError
from sds.formations.tactic import Tactic
from sds.planner.weights import Weights

_PAIRS_FOR_EACH_WITH_A_PARTNER = 5
_GENERATIONS_AVERAGED = 3

Named = tuple[str, float]
Runner = Callable[[Sequence[Callable[[], Named]]], Generator[Named, None, None]]
"""Plays jobs, and yields their results in any order."""


@dataclass(frozen=True)
class Effort:
    """The games that one tactic gets: `pairs` in each generation, and at most `trial` after."""

    generations: int
    pairs: int
    trial: int

    @property
    def most_pairs(self) -> int:
        return self.generations * self.pairs + self.trial


@dataclass(frozen=True)
class Outcome:
    """`score` is that of the fitted weights against those at the start, over `pairs`."""

    weights: Weights
    score: float
    pairs: int
    verdict: Verdict

    @property
    def kept(self) -> bool:
        """A trial that ran out of games goes to whichever is ahead."""
        undecided = self.verdict is Verdict.UNDECIDED
        return self.verdict is Verdict.STRONGER or (undecided and self.score > EVEN)


@dataclass(frozen=True)
class Tuner:
    """Fits one tactic on its `grounds`, which it takes in turn."""

    tactic: str
    grounds: Sequence[Ground]
    effort: Effort
    seed: int
    run: Runner
    log: ScoreLog
    on_pair: Callable[[], None]

    def fit(self, start: Weights) -> Outcome:
        fitted = self._search(space_of(self.tactic, start))
        first = self.effort.generations * self.effort.pairs
        pairs = {
            number: partial(
                head_to_head, self._ground(number), *map(self._entrant, (fitted, start))
            )
            for number in range(first, self.effort.most_pairs)
        }
        scores: list[float] = []
        with closing(self._scores(pairs)) as played:
            for score in played:
                scores.append(score)
                if verdict(scores) is not Verdict.UNDECIDED:
                    break
        return Outcome(fitted, fmean(scores), len(scores), verdict(scores))

    def _search(self, space: Space) -> Weights:
        """The result is the mean of the last few generations, which evens out their noise."""
        count, size = self.effort.pairs, len(space.dimensions)
        optimiser = CMA(np.zeros(size), 1.0, seed=self.seed, population_size=2 * count)
        means = []
        for first in range(0, self.effort.generations * count, count):
            points = [optimiser.ask() for _ in range(count)]
            mirrors = [2 * optimiser.mean - point for point in points]
            pairs = {
                number: self._pair(number, space.at(point), space.at(mirror))
                for number, (point, mirror) in enumerate(zip(points, mirrors, strict=True), first)
            }
            leads = [score - EVEN for score in self._scores(pairs)]
            losses: list[tuple[Array, float]] = [*zip(mirrors, leads, strict=True)]
            losses += [(point, -lead) for point, lead in zip(points, leads, strict=True)]
            optimiser.tell(losses)
            means.append(optimiser.mean.copy())
        return space.at(np.mean(means[-_GENERATIONS_AVERAGED:], axis=0))

    def _pair(self, number: int, first: Weights, second: Weights) -> Callable[[], float]:
        ground, rivals = self._ground(number), (self._entrant(first), self._entrant(second))
        lap, place = divmod(number, _PAIRS_FOR_EACH_WITH_A_PARTNER)
        if place or self.tactic != Tactic.ENGAGE:
            return partial(head_to_head, ground, *rivals)
        partner = parse_contender([*PARTNERS][lap % len(PARTNERS)])
        return partial(against_a_third, ground, *rivals, Entrant(partner))

    def _entrant(self, weights: Weights) -> Entrant:
        return Entrant(Contender("sds", tactic=self.tactic), weights)

    def _ground(self, number: int) -> Ground:
        ground = self.grounds[number % len(self.grounds)]
        return Ground(ground.fixture, ground.materials, f"{ground.seed} {number}")

    def _scores(self, pairs: Mapping[int, Callable[[], float]]) -> Generator[float, None, None]:
        """In order of number, whatever order they end in. Only those not yet logged are played."""
        jobs = {f"{self.tactic} {number}": job for number, job in pairs.items()}
        left = [partial(_named, *job) for job in jobs.items() if job[0] not in self.log.scores]
        with closing(self.run(left)) as ending:
            for name in jobs:
                self._await(name, ending)
                self.on_pair()
                yield self.log.scores[name]

    def _await(self, name: str, ending: Iterator[Named]) -> None:
        while name not in self.log.scores:
            if (ended := next(ending, None)) is None:
                raise SdsError("A worker was lost. Run the same command again to resume.")
            self.log.add(*ended)


def _named(name: str, job: Callable[[], float]) -> Named:
    return name, job()
