"""Times the model: a copy of a position, the first run's compiling, and two workers against one.

Run as `python benchmarks/model_speed.py copy|compile|workers|dask`, with MegaMek installed. The
first two count the processor's time. The others need two idle cores, and have the planner play one
short game over and over. It exits non-zero on a missed target.
"""

import argparse
import os
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from sds.arena.engines.model_game import play_in_model, start_game
from sds.arena.engines.workers import play_locally, play_on_cluster
from sds.arena.matches.match import Engine, Match
from sds.arena.matches.materials import Materials, survey

LEAST_GAIN_ON_TWO, MOST_COMPILING = 1.8, 60
MATCH = Match("sds", "sds", engine=Engine.MODEL, rounds=5)
COPIES, GAMES, WARM_UP = 2000, 16, 2  # a worker loads its kernels in its first games

Jobs = Sequence[Callable[[], object]]


def copying(materials: Materials) -> bool:
    game = start_game(MATCH, 0, materials)
    for name, copy in (("position", game.position.copy), ("game", game.copy)):
        seconds = timeit.timeit(copy, timer=time.process_time, number=COPIES) / COPIES
        print(f"A copy of a {name} of two lances takes {seconds * 1e6:.0f} us")
    return True


def compiling(materials: Materials) -> bool:
    """All that `sds odds` compiles, into a cache that is empty."""
    with tempfile.TemporaryDirectory() as cache:
        os.environ["SDS_CACHE_DIR"], began = cache, time.process_time()
        game = start_game(MATCH, 0, materials)
        game.play_quickly()
        game.score(0)
    seconds = time.process_time() - began
    print(f"The first game takes {seconds:.0f} processor-seconds")
    return seconds < MOST_COMPILING


def gain_on_two(play: Callable[[Jobs, int], Iterable[object]], materials: Materials) -> bool:
    job, rates = partial(play_in_model, MATCH, 0, materials, recorded=False), []
    for workers in (1, 2):
        ends = [time.perf_counter() for _ in play([job] * (GAMES + WARM_UP * workers), workers)]
        rates.append(GAMES / (ends[-1] - ends[-GAMES - 1]))
    print(f"Two workers play {rates[1] / rates[0]:.2f} times as many games as one")
    return rates[1] / rates[0] >= LEAST_GAIN_ON_TWO


def on_dask(jobs: Jobs, workers: int) -> Iterable[object]:
    from distributed import LocalCluster

    with LocalCluster(  # type: ignore[no-untyped-call]
        n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        yield from play_on_cluster(jobs, cluster.scheduler_address)


MEASURES: dict[str, Callable[[Materials], bool]] = {
    "copy": copying,
    "compile": compiling,
    "workers": partial(gain_on_two, play_locally),
    "dask": partial(gain_on_two, on_dask),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=MEASURES)
    measure = MEASURES[parser.parse_args().measure]
    return int(not measure(survey(MATCH, [0], None, None).playable[0]))


if __name__ == "__main__":
    sys.exit(main())
