"""Times full-strength 4 v 4 games in the model, on one core and on two, and watches memory.

Run as `python benchmarks/model_speed.py [GAMES]` on a quiet machine. The first run reads designs
from MegaMek. It exits non-zero on a missed target.
"""

import os
import sys
import time
import timeit
from dataclasses import replace
from functools import partial

import psutil

from sds.arena.engines.model_game import play_in_model, start_game
from sds.arena.engines.workers import play_locally
from sds.arena.matches.match import Engine, Match
from sds.arena.matches.materials import Materials, survey
from sds.arena.matches.results import Played

LEAST_AN_HOUR, LEAST_GAIN_ON_TWO, MOST_GROWTH = 2000, 1.8, 1.1
MATCH = Match("sds", "sds", engine=Engine.MODEL)
WARM_UP = 2  # games a worker, in which it loads its kernels


def timed_game(number: int, materials: Materials) -> Played:
    """A game's result, with the CPU-seconds that it took and its worker's memory."""
    began = time.process_time()
    result, _ = play_in_model(MATCH, number, materials, recorded=False)
    megabytes = psutil.Process().memory_info().rss >> 20
    return replace(result, seconds=time.process_time() - began, memory_mb=megabytes), {}


def games_an_hour(playable: dict[int, Materials], workers: int) -> tuple[float, float]:
    """The rate by the clock, and the growth of memory over the second half of the games."""
    jobs = [partial(timed_game, number, materials) for number, materials in playable.items()]
    warm_up = jobs[:1] * WARM_UP * workers
    ends, games = [], []
    for game, _ in play_locally(warm_up + jobs, workers):
        ends.append(time.perf_counter())
        games.append(game)
    games = games[len(warm_up) :]
    rate = 3600 * len(games) / (ends[-1] - ends[len(warm_up) - 1])
    by_cpu = 3600 * len(games) / sum(game.seconds for game in games)
    halfway, last = games[len(games) // 2].memory_mb, games[-1].memory_mb
    print(
        f"{workers} at once: {rate:,.0f} games an hour, {by_cpu:,.0f} a CPU-hour; "
        f"a worker holds {halfway} MB halfway and {last} MB at the end",
        flush=True,
    )
    return rate, last / halfway


def main() -> int:
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    playable = survey(MATCH, range(games), None, None).playable
    copies, game = 1000, start_game(MATCH, 0, playable[0])
    print(f"A copy of a game takes {timeit.timeit(game.copy, number=copies) / copies * 1e6:.0f} us")
    alone, growth = games_an_hour(playable, 1)
    gain = games_an_hour(playable, 2)[0] / alone if (os.cpu_count() or 1) > 1 else LEAST_GAIN_ON_TWO
    return int(alone < LEAST_AN_HOUR or gain < LEAST_GAIN_ON_TWO or growth > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
