"""Splits the time of a move at the server into the planner's part and the rest.

Run as `python benchmarks/move_time.py [GAMES]` on two idle cores, with MegaMek installed. SDS plays
Princess, and a bot that does not think plays itself. The planner is timed in the games, where it
shares the cores with Princess's look-ahead. It exits non-zero on a missed target.
"""

import sys
import time
from contextlib import closing
from unittest.mock import patch

import numpy as np

from sds.arena.engines.game import play
from sds.arena.engines.stage import Stage
from sds.arena.matches.match import Match
from sds.arena.matches.statistics import move_times
from sds.battle.state import Phase, Turn
from sds.battle.words import Kind
from sds.megamek.installation.install import find_installation
from sds.planner.decide import decide
from sds.planner.decision import Decision
from sds.planner.weights import Weights

MOST_OF_HERS = np.array([1 / 5, 1 / 10])  # at the median and the 95th percentile
MOST_OUTSIDE, MOST_OVER_THE_FLOOR = 0.025, 0.010
PATIENCE = 180
ROUNDS = 12


class Stopwatch:
    """Stands in for the service's planner, and keeps the time that it takes over each move."""

    def __init__(self) -> None:
        self.seconds: list[float] = []

    def __call__(self, turn: Turn, weights: Weights) -> Decision:
        began = time.perf_counter()
        decision = decide(turn, weights)
        chosen, ended = decision.activation, time.perf_counter()
        moved = chosen and turn.phase is Phase.MOVEMENT and turn.battle.by_id[chosen.unit]
        if moved and moved.kind is not Kind.PILOT:
            self.seconds.append(ended - began)
        return decision


def main(games: str = "6") -> int:
    match, stopwatch = Match(rounds=ROUNDS), Stopwatch()
    warm_up, *numbers = range(0, 2 * (1 + int(games)), 2)
    with closing(Stage(find_installation())) as stage:
        play(stage, match, warm_up, PATIENCE)
        with patch("sds.service.bot.decide", stopwatch):
            results = [play(stage, match, number, PATIENCE)[0] for number in numbers]
        standing, _ = play(stage, Match("stand", "stand", rounds=ROUNDS), 0, PATIENCE)
    ours, hers = (np.array(move_times(results, side)[1:]) for side in (0, 1))
    planning = np.median(stopwatch.seconds)
    outside, floor = ours[0] - planning, move_times([standing], 0)[1]
    for name, (median, slow) in (("SDS", ours * 1e3), ("Princess", hers * 1e3)):
        print(f"{name}: median {median:.0f} ms, 95th percentile {slow:.0f} ms")
    print(f"The planner takes {planning * 1e3:.0f} ms, and the rest {outside * 1e3:.0f} ms.")
    print(f"A bot that does not think takes {floor * 1e3:.0f} ms.")
    slow_outside = outside > max(MOST_OUTSIDE, floor + MOST_OVER_THE_FLOOR)
    return int(slow_outside or (ours > MOST_OF_HERS * hers).any())


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
