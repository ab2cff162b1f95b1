"""Splits the time of a move at the server into the planner's part and the rest.

Run as `python benchmarks/move_time.py [GAMES]` on two idle cores, with MegaMek installed. SDS plays
Princess, and so does a bot that does not think. The planner's part is found by deciding the same
turns again. It exits non-zero on a missed target.
"""

import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import numpy as np

from sds.arena.game import play
from sds.arena.match import Match
from sds.arena.stage import Stage
from sds.arena.statistics import move_times
from sds.battle.state import Phase
from sds.battle.words import Kind
from sds.megamek.install import find_installation
from sds.planner.decide import decide
from sds.planner.weights import Weights
from sds.wire.boards import BoardCache
from sds.wire.recording import read_recording
from sds.wire.requests import decode_turn

MOST_OF_HERS = np.array([1 / 5, 1 / 10])  # at the median and the 95th percentile
MOST_OUTSIDE, MOST_OVER_THE_FLOOR = 0.025, 0.010
WARM_UP_GAMES, PATIENCE = 1, 180
ROUNDS = 12


def planning_seconds(recording: bytes) -> list[float]:
    """Every turn is decided, so that the planner's caches fill as they did in the game."""
    seconds, boards, weights = [], BoardCache(), Weights.load()
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "game")).write_bytes(recording)
        for recorded in read_recording(file).activations():
            turn, began = decode_turn(recorded.request, boards), time.perf_counter()
            chosen, ended = decide(turn, weights).activation, time.perf_counter()
            moved = chosen and turn.phase is Phase.MOVEMENT and turn.battle.by_id[chosen.unit]
            if moved and moved.kind is not Kind.PILOT:
                seconds.append(ended - began)
    return seconds


def main(games: str = "6") -> int:
    match, numbers = Match(rounds=ROUNDS), range(0, 2 * (WARM_UP_GAMES + int(games)), 2)
    with closing(Stage(find_installation())) as stage:
        played = [play(stage, match, number, PATIENCE) for number in numbers][WARM_UP_GAMES:]
        standing, _ = play(stage, Match("stand", "stand", rounds=ROUNDS), 0, PATIENCE)
    results = [result for result, _ in played]
    ours, hers = (np.array(move_times(results, side)[1:]) for side in (0, 1))
    planning = np.median([s for _, recorded in played for s in planning_seconds(recorded[0])])
    outside, floor = ours[0] - planning, move_times([standing], 0)[1]
    for name, (median, slow) in (("SDS", ours * 1e3), ("Princess", hers * 1e3)):
        print(f"{name}: median {median:.0f} ms, 95th percentile {slow:.0f} ms")
    print(f"The planner takes {planning * 1e3:.0f} ms, and the rest {outside * 1e3:.0f} ms.")
    print(f"A bot that does not think takes {floor * 1e3:.0f} ms.")
    slow_outside = outside > max(MOST_OUTSIDE, floor + MOST_OVER_THE_FLOOR)
    return int(slow_outside or (ours > MOST_OF_HERS * hers).any())


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
