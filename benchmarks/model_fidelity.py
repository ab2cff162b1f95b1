"""Compares the model with MegaMek, from a real match and matches in the model on the same terms.

Run as `python benchmarks/model_fidelity.py REAL [MODEL...] [--positions N]`. docs/dev/model.md
gives the commands that play the matches. It needs no Java, and exits non-zero on a missed target.
"""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from sds.arena.checks.comparison import compare
from sds.arena.checks.fidelity import MEASURES, fidelity_of
from sds.arena.matches.fixtures import fixture
from sds.arena.matches.match import Engine
from sds.arena.matches.results import GameResult, Results
from sds.arena.matches.statistics import score
from sds.formations.corpus import shipped_corpus

LEAST_EQUAL = 0.99


def positions_agree(real: Results, games: int) -> bool:
    found = fidelity_of(real.recordings()[-games:])
    print(f"{found.positions:,} real positions, of which the model refuses {found.uncovered:,}")
    for measure in MEASURES:
        print(f"  {measure:<58} {found.share(measure):7.2%} of {found.compared[measure]:,}")
    for miss, times in found.misses.most_common(10):
        print(f"  {times} x {miss}")
    return all(found.share(measure) >= LEAST_EQUAL for measure in MEASURES)


def games_agree(real: Results, models: list[Results]) -> bool:
    for model in models:
        as_real = replace(model.match(), engine=Engine.MEGAMEK, dice=0, audit=real.match().audit)
        if model.match().engine is not Engine.MODEL or as_real != real.match():
            sys.exit(f"{model.folder} is not a match in the model on the terms of {real.folder}.")
    played = [game for model in models for game in model.games()]
    shared = {game.number for game in played} & {game.number for game in real.games() if game.toll}
    designs = shipped_corpus().units
    mixed = {
        number
        for number in shared
        for lance in fixture(real.match(), number).lances
        if any(designs[name].facts.unit_type != "Mek" for name in lance if name in designs)
    }
    sorts = {"Meks alone": shared - mixed, "Mixed forces": mixed}
    verdicts = [sort_agrees(name, real, played, games) for name, games in sorts.items() if games]
    return all(verdicts)


def sort_agrees(name: str, real: Results, played: list[GameResult], shared: set[int]) -> bool:
    theirs = [game for game in real.games() if game.number in shared]
    ours = [game for game in played if game.number in shared]
    print(f"{name}: {len(theirs):,} real games, and {len(ours):,} of the same lances in the model")
    rows = compare(theirs, ours)
    for row in rows:
        print(
            f"  {row.measure:<18} real {row.real:6.2f} +/- {row.margin:4.2f}, "
            f"model {row.model:6.2f}"
        )
    real_score, model_score = score(theirs), score(ours)
    print(f"  {'Score':<18} real {real_score}, model {model_score}")
    return all(row.agrees for row in rows) and real_score.low <= model_score.mean <= real_score.high


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("real", type=Path)
    parser.add_argument("models", type=Path, nargs="*")
    parser.add_argument("--positions", type=int, default=50, help="how many recordings to check")
    arguments = parser.parse_args()
    real, models = Results(arguments.real), [Results(folder) for folder in arguments.models]
    verdicts = [
        not arguments.positions or positions_agree(real, arguments.positions),
        not models or games_agree(real, models),
    ]
    return int(not all(verdicts))


if __name__ == "__main__":
    sys.exit(main())
