"""Scores with their intervals, and a match's figures."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from scipy import stats

from sds.arena.matches.match import Engine, Match
from sds.arena.matches.results import Conduct, GameResult
from sds.arena.matches.scenarios import SCENARIOS, kind_of
from sds.model import VERSION

_Z = float(stats.norm.ppf(0.975))


class Scored(Protocol):
    """A game."""

    @property
    def score(self) -> float | None: ...


@dataclass(frozen=True)
class Score:
    """A share of the points, with its 95% interval."""

    games: int
    mean: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.mean:.1%} ({self.low:.1%} to {self.high:.1%})" if self.games else "none"


def score(games: Sequence[Scored]) -> Score:
    """Wilson's interval, which is a little wide here: it takes no credit for draws or pairs."""
    points = [game.score for game in games if game.score is not None]
    if not points:
        return Score(0, 0.5, 0.0, 1.0)
    count, mean = len(points), sum(points) / len(points)
    centre = (mean + _Z**2 / (2 * count)) / (1 + _Z**2 / count)
    half = _Z * (mean * (1 - mean) / count + _Z**2 / (4 * count**2)) ** 0.5 / (1 + _Z**2 / count)
    return Score(count, mean, max(centre - half, 0.0), min(centre + half, 1.0))


def scores_by(games: Sequence[GameResult], key: Callable[[GameResult], str]) -> dict[str, Score]:
    names = sorted({key(game) for game in games})
    return {name: score([game for game in games if key(game) == name]) for name in names}


def move_times(games: Sequence[GameResult], side: int) -> tuple[int, float, float]:
    """How many moves a side made, and their median and 95th percentile in seconds."""
    seconds = [taken for game in games for taken in game.sides[side].move_seconds]
    median, slow = np.percentile(seconds or [0.0], [50, 95])
    return len(seconds), float(median), float(slow)


def venue(match: Match, games: Sequence[GameResult]) -> str:
    """Where a match was played, in words that follow its contenders' names."""
    if match.engine is Engine.MODEL:
        return "in SDS's model, not on MegaMek"
    return f"on MegaMek {', '.join(sorted({game.megamek for game in games}))}"


def of_another_model(match: Match, games: Sequence[GameResult]) -> list[GameResult]:
    """The games whose rules and dice were not quite those that this SDS would play them by."""
    return [game for game in games if match.engine is Engine.MODEL and game.model != VERSION]


def figures(match: Match, games: Sequence[GameResult]) -> list[tuple[str, str]]:
    """What `sds arena` prints, as names and values."""
    points, endings = Counter(g.score for g in games), Counter(g.ending for g in games)
    replayed = sum(len(game.stalls) - (game.ending in ("hang", "crash")) for game in games)
    lines = [
        ("Score, 95% interval", str(score(games))),
        ("Games", f"{points[1.0]} won, {points[0.5]} drawn, {points[0.0]} lost"),
        (
            "Endings",
            f"{endings['destroyed']} fought until a side had no unit left, "
            f"{endings['rounds']} stopped at the round limit and judged on points",
        ),
        ("Crashes and hangs", f"{endings['crash']} and {endings['hang']}, each counted as a loss"),
        ("Played again", f"{replayed} stalled on others; {endings['void']} never finished"),
    ]
    if match.scenario or match.objective:
        lines[2] = ("Endings", f"{endings['objectives']} judged on the objective")
        lines += _scenario_figures(match, games)
    if lengths := [game.rounds for game in games if game.ending not in ("hang", "crash", "void")]:
        lines.append(("Length", f"{np.median(lengths):g} rounds at the median"))
    if earlier := of_another_model(match, games):
        words = f"{len(earlier)} of {len(games)} games, which scored {score(earlier)}"
        lines.append(("Played in another version of the model", words))
    for side, name in enumerate((match.bot, match.against)):
        moves, median, slow = move_times(games, side)
        times = f"median {median * 1000:.0f} ms, 95th percentile {slow * 1000:.0f} ms"
        lines.append((f"Moves of {name}", f"{times}, of {moves:,}"))
        if turns := sum(game.sides[side].activations for game in games):
            causes = sum((Counter(game.sides[side].fallbacks) for game in games), Counter[str]())
            why = "".join(f"; {count} {cause}" for cause, count in sorted(causes.items()))
            lines.append((f"Fallbacks of {name}", f"{causes.total()} of {turns:,} turns{why}"))
        if seen := [conduct for game in games if (conduct := game.sides[side].conduct)]:
            lines.append((f"Conduct of {name}", _in_words(seen)))
    return lines


def _scenario_figures(match: Match, games: Sequence[GameResult]) -> Iterator[tuple[str, str]]:
    """The first bot has the objective in even games, and opposes it in odd ones."""
    for kind in SCENARIOS:
        if played := [g for g in games if kind_of(match.scenario, g.number // 2) == kind]:
            holding, opposing = (score([g for g in played if g.number % 2 == n]) for n in (0, 1))
            sides = f"{holding.mean:.0%} with the objective, {opposing.mean:.0%} against it"
            yield kind.capitalize(), f"{score(played)} of {len(played)}; {sides}"


def _in_words(games: Sequence[Conduct]) -> str:
    words = [f"{np.mean([game.reversals for game in games]):.1f} reversals a game with no shot"]
    if first := [game.first_shot for game in games if game.first_shot]:
        idle = sum(game.idle for game in games) / sum(game.could_fight for game in games)
        words += [
            f"first shot in round {np.median(first):g}",
            f"{idle:.0%} of units idle in a fight",
        ]
    if held := sum(game.in_formation for game in games):
        scattered = sum(game.scattered for game in games) / held
        words.append(f"formations scattered in {scattered:.0%} of rounds")
    return "; ".join(words)
