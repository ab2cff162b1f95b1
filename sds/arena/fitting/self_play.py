"""Fits weights by self-play in the model: CMA-ES proposes them, and a sequential test decides.

Each proposal meets its mirror image about the present mean, on one ground with the seats swapped,
so a pair of games says which way is uphill. Some meet a sparring partner instead, so that the
weights do not suit one style of opponent alone.
"""

from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from statistics import fmean

import numpy as np
from cmaes import CMA

from sds.arena.fitting.score_log import Runner, ScoreLog
from sds.arena.fitting.scrimmage import (
    Entrant,
    TrainingGround,
    against_a_third,
    head_to_head,
    nth_ground,
)
from sds.arena.fitting.search_space import Space, space_of
from sds.arena.fitting.study import GAMES_A_LESSON, Study
from sds.arena.matches.contenders import PARTNERS, Contender, parse_contender
from sds.arena.matches.sequential import EVEN, Verdict, verdict
from sds.battle.jit import Array
from sds.formations.tactic import Tactic
from sds.planner.weights import Weights

_PAIRS_FOR_EACH_WITH_A_PARTNER = 5
_GENERATIONS_AVERAGED = 3
GAMES_A_PAIR = 2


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
        """A trial that ran out of games goes to whichever is ahead. With none, they are kept."""
        undecided = self.verdict is Verdict.UNDECIDED
        ahead = self.score > EVEN or not self.pairs
        return self.verdict is Verdict.STRONGER or (undecided and ahead)


@dataclass(frozen=True)
class Tuner:
    """Fits one tactic on its `grounds`. With no tactic, each lance plays its own opening."""

    tactic: str
    grounds: Sequence[TrainingGround]
    effort: Effort
    seed: int
    run: Runner
    log: ScoreLog
    advance: Callable[[int], None]
    """Is told of games as they end."""

    def fit(self, start: Weights) -> Outcome:
        fitted = self._search(space_of(self.tactic, start))
        return self._trial(fitted, start, self.effort.generations * self.effort.pairs)

    def study(self, study: Study, games: int) -> Outcome:
        """Fit from single moves."""
        jobs = {
            f"study {first}": partial(
                study.lesson,
                [nth_ground(self.grounds, n) for n in range(games)[first:][:GAMES_A_LESSON]],
            )
            for first in range(0, games, GAMES_A_LESSON)
        }
        gram = np.zeros((study.width, study.width))
        for lesson in self.log.results(jobs, self.run, gram.shape):
            gram += lesson
            self.advance(GAMES_A_LESSON)
        return self._trial(study.conclusion(gram), study.start, games)

    def _trial(self, fitted: Weights, start: Weights, first: int) -> Outcome:
        pairs = {
            number: self._pair(number, fitted, start)
            for number in range(first, first + self.effort.trial)
        }
        scores: list[float] = []
        with closing(self._scores(pairs)) as played:
            for score in played:
                scores.append(score)
                if verdict(scores) is not Verdict.UNDECIDED:
                    break
        return Outcome(fitted, fmean(scores or [EVEN]), len(scores), verdict(scores))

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
        ground = nth_ground(self.grounds, number)
        rivals = self._entrant(first), self._entrant(second)
        lap, place = divmod(number, _PAIRS_FOR_EACH_WITH_A_PARTNER)
        if place or self.tactic not in ("", Tactic.ENGAGE):
            return partial(head_to_head, ground, *rivals)
        partner = parse_contender([*PARTNERS][lap % len(PARTNERS)])
        return partial(against_a_third, ground, *rivals, Entrant(partner))

    def _entrant(self, weights: Weights) -> Entrant:
        return Entrant(Contender("sds", tactic=self.tactic), weights)

    def _scores(self, pairs: Mapping[int, Callable[[], float]]) -> Generator[float, None, None]:
        jobs = {f"{self.tactic or 'openings'} {number}": job for number, job in pairs.items()}
        with closing(self.log.results(jobs, self.run)) as scores:
            for score in scores:
                self.advance(GAMES_A_PAIR)
                yield float(score)
