"""Checks the chance of winning on a match on MegaMek, and draws docs/chance.svg.

With --fit it first fits data/chance.json on a match in the model. Both folders are `sds arena`'s,
with recordings.
"""

import argparse
import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from sds.arena.matches.results import Results
from sds.battle.jit import Array
from sds.model import chance
from sds.wire.boards import BoardCache
from sds.wire.recording import read_recording
from sds.wire.requests import decode_battle
from sds.wire.v1.bot_pb2 import PHASE_REVIEW

CHART = Path(__file__).parents[1] / "docs" / "chance.svg"
_RIDGE = 0.2
"""Keeps measures that move together from getting large weights of opposite sign."""
_IS_VALUE = np.array([name == "battle_value" for name in chance.MEASURES])
_BANDS = 7
_RESAMPLES = 2000
_PLOT, _MARGIN = 300, 50


@dataclass(frozen=True)
class Positions:
    """The end of each round of some games, with a row for each position."""

    leads: Array
    scores: Array
    games: Array

    @property
    def weights(self) -> Array:
        """Each game counts once, however long it was."""
        shares: Array = 1 / np.bincount(self.games)[self.games]
        return shares

    @property
    def count(self) -> int:
        return len(np.unique(self.games))


def positions_in(folder: Path) -> Positions:
    """Each position is taken from both sides, so that neither bot's strength is learned."""
    results, leads, scores, games = Results(folder), [], [], []
    for game in results.games():
        if game.score is None or game.ending in ("hang", "crash"):
            continue
        boards = BoardCache()
        for turn in read_recording(results.recording(game.number)).activations():
            if turn.request.phase != PHASE_REVIEW or not turn.request.battle.round:
                continue
            for unit in turn.request.battle.units:
                unit.ClearField("internals")  # they are slow to read, and no measure needs them
            ours, theirs = chance.sides_of(decode_battle(turn.request.battle, boards))
            if ours and theirs:
                row = np.array(list(chance.leads(ours, theirs).values()))
                leads += [row, -row]
                scores += [game.score, 1 - game.score]
                games += [game.number] * 2
    return Positions(np.array(leads), np.array(scores), np.array(games))


def surprise(positions: Positions, weights: Array) -> Array:
    """The log loss of each position."""
    lead = positions.leads @ weights
    loss: Array = np.logaddexp(0, lead) - positions.scores * lead
    return loss


def fit(positions: Positions, used: Array) -> Array:
    """The best weights for the measures that are used. Having more of anything never hurts."""

    def cost(weights: Array) -> float:
        return float(
            positions.weights @ surprise(positions, weights) + _RIDGE * weights @ weights / 2
        )

    bounds = [(0, None if use else 0) for use in used]
    weights: Array = minimize(cost, np.zeros(len(used)), bounds=bounds).x.round(3)
    return weights


def by_game(positions: Positions, values: Array) -> Array:
    totals = np.bincount(positions.games, positions.weights * values)
    played: Array = totals[np.unique(positions.games)]
    return played


def resampled(count: int) -> Array:
    """Rows of games drawn with replacement, for intervals."""
    return np.random.default_rng(0).integers(count, size=(_RESAMPLES, count))


def calibration(positions: Positions, weights: Array) -> list[tuple[float, float, float, float]]:
    """For each band of estimates: their mean, the share of points won, and its 95% interval."""
    estimates, draws = expit(positions.leads @ weights), resampled(positions.count)
    rows = []
    for band in range(_BANDS):
        inside = np.minimum((estimates * _BANDS).astype(int), _BANDS - 1) == band
        size, said, won = (by_game(positions, inside * x) for x in (1, estimates, positions.scores))
        if size.sum():
            shares = won[draws].sum(axis=1) / np.maximum(size[draws].sum(axis=1), 1e-9)
            low, high = np.percentile(shares, [2.5, 97.5])
            rows.append((said.sum() / size.sum(), won.sum() / size.sum(), low, high))
    return rows


def chart(rows: list[tuple[float, float, float, float]], games: int) -> str:
    def x(share: float) -> str:
        return f"{_MARGIN + _PLOT * share:.1f}"

    def y(share: float) -> str:
        return f"{_MARGIN / 2 + _PLOT * (1 - share):.1f}"

    side = _PLOT + 1.5 * _MARGIN
    marks = [f'<path d="M{x(0)} {y(0)}L{x(1)} {y(1)}" stroke="#888" stroke-dasharray="4"/>']
    for tick in (0, 0.25, 0.5, 0.75, 1):
        marks += [
            f'<path d="M{x(tick)} {y(0)}V{y(1)}M{x(0)} {y(tick)}H{x(1)}" stroke="#e4e8ee"/>',
            f'<text x="{x(tick)}" y="{y(-0.055)}">{tick:.0%}</text>',
            f'<text x="{x(-0.055)}" y="{y(tick - 0.012)}">{tick:.0%}</text>',
        ]
    for said, won, low, high in rows:
        marks += [
            f'<path d="M{x(said)} {y(low)}V{y(high)}" stroke="#1560bd" stroke-width="2"/>',
            f'<circle cx="{x(said)}" cy="{y(won)}" r="4" fill="#1560bd"/>',
        ]
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{side:g}" height="{side:g}" '
            'font-family="sans-serif" font-size="12" text-anchor="middle">',
            '<rect width="100%" height="100%" fill="#fff"/>',
            *marks,
            f'<text x="{x(0.5)}" y="{y(-0.125)}">Estimated chance of winning</text>',
            f'<text transform="translate(13 {y(0.5)}) rotate(-90)">'
            f"Share won, in {games} real games</text>",
            "</svg>\n",
        ]
    )


def refit(played: Positions) -> None:
    """Write the weights that suit some games best, and the one for Battle Value alone."""
    weights, plain = fit(played, np.ones_like(_IS_VALUE)), fit(played, _IS_VALUE)
    stored = {
        "format": chance.FORMAT,
        "version": chance.VERSION,
        "games": played.count,
        "weights": dict(zip(chance.MEASURES, weights.tolist(), strict=True)),
        "battle_value_alone": float(plain.sum()),
    }
    chance.FILE.write_text(json.dumps(stored, indent=2) + "\n", "utf-8")
    chance.shipped_curve.cache_clear()
    print(f"Fitted on {played.count} games in the model.")


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("real", type=Path, help="a match played on MegaMek")
    parser.add_argument("--fit", type=Path, help="a match played with --engine model")
    arguments = parser.parse_args()
    if arguments.fit:
        refit(positions_in(arguments.fit))
    real, curve = positions_in(arguments.real), chance.shipped_curve()
    weights = np.array([curve.weights[name] for name in chance.MEASURES])
    plain = curve.battle_value_alone * _IS_VALUE
    rows = calibration(real, weights)
    CHART.write_text(chart(rows, real.count), "utf-8")
    ours, values = (by_game(real, surprise(real, each)) for each in (weights, plain))
    low, high = np.percentile((values - ours)[resampled(real.count)].mean(axis=1), [2.5, 97.5])
    print(f"Checked on {real.count} real games.")
    print(f"Log loss: {ours.mean():.3f}, and {values.mean():.3f} by Battle Value alone.")
    print(f"The gain's 95% interval is {low:.3f} to {high:.3f}.")
    for row in rows:
        print("Estimated {:.0%}, won {:.0%} ({:.0%} to {:.0%})".format(*row))


if __name__ == "__main__":
    main()
