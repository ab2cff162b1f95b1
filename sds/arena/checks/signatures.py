"""Measures each opening tactic's signature against the same lances on `engage`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from statistics import fmean

from scipy import stats

from sds.arena.checks.rounds import rounds_of
from sds.arena.matches.match import Match
from sds.arena.matches.results import Results
from sds.errors import SdsError
from sds.tactics.evidence import OPENING_ROUNDS
from sds.tactics.plays import PLAYBOOK

_UPPER_QUANTILE = 0.975


@dataclass(frozen=True)
class Signature:
    """One measure over pairs of games, with the 95% interval of its difference."""

    tactic: str
    measure: str
    games: int
    value: float
    baseline: float
    low: float
    high: float

    def __str__(self) -> str:
        return (
            f"{self.value:.2f} against {self.baseline:.2f}; difference {self.low:+.2f} to "
            f"{self.high:+.2f} in {self.games} games"
        )


def require_comparable(match: Match, baseline: Results) -> None:
    if replace(baseline.match(), bot=match.bot, rounds=match.rounds, audit=match.audit) != match:
        raise SdsError(
            f"{baseline.folder} is no baseline for this match: the two may differ "
            "only in --bot, --rounds and --audit."
        )


def signatures(results: Results, baseline: Results) -> list[Signature]:
    """Compare the first rounds of the games that both matches have played."""
    require_comparable(results.match(), baseline)
    shared = {game.number for game in baseline.games()}
    games = [game for game in results.games() if game.number in shared]
    found = []
    for tactic, play in PLAYBOOK.items():
        measures = {measure.name: measure.of for measure in play.opening_measures}
        pairs: dict[str, list[tuple[float, float]]] = {name: [] for name in measures}
        for game in (game for game in games if measures and game.opening == tactic):
            files = results.recording(game.number), baseline.recording(game.number)
            if not all(file.exists() for file in files):
                continue
            ours, theirs = ([*islice(rounds_of(file), OPENING_ROUNDS)] for file in files)
            for name, measure in measures.items():
                value, usual = measure(ours), measure(theirs)
                if value is not None and usual is not None:
                    pairs[name].append((value, usual))
        found += [_signature(tactic, name, of) for name, of in pairs.items() if len(of) > 1]
    return found


def _signature(tactic: str, name: str, pairs: Sequence[tuple[float, float]]) -> Signature:
    differences = [value - usual for value, usual in pairs]
    half = float(stats.t.ppf(_UPPER_QUANTILE, len(pairs) - 1) * stats.sem(differences))
    value, usual = (fmean(column) for column in zip(*pairs, strict=True))
    mean = value - usual
    return Signature(tactic, name, len(pairs), value, usual, mean - half, mean + half)
