"""Checks `sds odds` against real games between unlike forces, beside Battle Value.

The folder is that of `sds arena --unlike --against sds --sheets 1`. Each pairing's odds are for the
boards that it was played on. They are kept in the folder, so that a check that is stopped goes on.
"""

import argparse
import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from scipy import stats

from sds.arena.matches.fixtures import fixture
from sds.arena.matches.results import Results
from sds.battle.jit import Array

Pairing = tuple[tuple[str, ...], ...]
_PREDICTORS = {"score": "`sds odds`", "by_battle_value": "Battle Value"}


def scores_by_pairing(results: Results) -> dict[Pairing, list[tuple[str, float]]]:
    """The board of each game, and its score."""
    match, scores = results.match(), defaultdict(list)
    for game in sorted(results.games(), key=lambda game: game.number):
        if game.score is not None and game.ending not in ("hang", "crash"):
            drawn = fixture(match, game.number)
            scores[drawn.lances].append((drawn.sheets[0], game.score))
    return scores


def odds_of(pairing: Pairing, options: list[str], kept_in: Path) -> dict[str, Any] | None:
    """What `sds odds` answers, or None if it refuses the forces. It says why itself."""
    forces = [", ".join(force) for force in pairing]
    kept = json.loads(kept_in.read_text("utf-8")) if kept_in.exists() else {}
    if (key := " ".join([*forces, *options])) not in kept:
        command = [sys.executable, "-m", "sds", "odds", *forces, "--json", *options]
        run = subprocess.run(command, stdout=subprocess.PIPE, check=False)
        if run.returncode:
            return None
        kept[key] = json.loads(run.stdout)
        kept_in.write_text(json.dumps(kept, indent=2), "utf-8")
    answer: dict[str, Any] = kept[key]
    return answer


def findings(pairings: list[tuple[dict[str, Any], list[float]]]) -> list[str]:
    """Each predictor's Brier score, and the difference, with an interval over the pairings."""
    scores = np.array([score for _, played in pairings for score in played])
    errors: dict[str, Array] = {}
    lines = [f"{len(scores)} real games, of {len(pairings)} pairings."]
    for field, name in _PREDICTORS.items():
        said = np.array([odds[field] for odds, played in pairings for _ in played])
        errors[field] = (said - scores) ** 2
        right = np.mean(0.5 + np.sign(said - 0.5) * (scores - 0.5))
        lines.append(f"{name}: Brier score {errors[field].mean():.3f}; its favourite {right:.0%}.")
    ends = np.cumsum([len(played) for _, played in pairings])[:-1]
    gains = [part.mean() for part in np.split(errors["by_battle_value"] - errors["score"], ends)]
    low, high = stats.ttest_1samp(gains, 0).confidence_interval()
    return [*lines, f"The gain is {np.mean(gains):.3f} (95% interval {low:.3f} to {high:.3f})."]


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("real", type=Path, help="a match played on MegaMek")
    parser.add_argument("--games", type=int, default=200, help="for each `sds odds`")
    parser.add_argument("--full-planner", action="store_true")
    arguments = parser.parse_args()
    played = scores_by_pairing(Results(arguments.real))
    answered = []
    for pairing, games in played.items():
        options = [f"--board={board}" for board in sorted({board for board, _ in games})]
        options += [f"--games={arguments.games}", *["--full-planner"] * arguments.full_planner]
        if odds := odds_of(pairing, options, arguments.real / "odds.json"):
            answered.append((odds, [score for _, score in games]))
    print(f"`sds odds` refused {len(played) - len(answered)} pairings.")
    print("\n".join(findings(answered)))


if __name__ == "__main__":
    main()
