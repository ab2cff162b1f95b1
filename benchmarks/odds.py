"""Times `sds odds` for two lances: by the processor, and by the clock on one worker and on two.

Run as `python benchmarks/odds.py`, with MegaMek installed. The clock's figures need two idle cores,
and `--processor` leaves them out. It exits non-zero on a missed target.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable

from sds.arena.matches.forecast import play_all
from sds.arena.matches.odds import Scenario, scenario_of
from sds.megamek.installation.install import find_installation
from sds.rosters import read_argument

FORCES = ("PXH-1, WVR-6R, JR7-D, GRF-1N", "CPLT-C1, HBK-4G, TBT-5N, ENF-4R")
LEAST_AN_HOUR, LEAST_GAIN_ON_TWO, MOST_SECONDS, WIDEST = 100_000, 1.8, 40, 0.06
GAMES, WARM_UP = 400, 20  # the first twenty lay out each board from each edge


def games_a_second(scenario: Scenario, workers: int, clock: Callable[[], float]) -> float:
    list(play_all(scenario, WARM_UP, 1, workers, full_planner=False))
    began = clock()
    list(play_all(scenario, GAMES, 1, workers, full_planner=False))
    return GAMES / (clock() - began)


def default_is_quick() -> bool:
    command = [sys.executable, "-m", "sds", "odds", *FORCES, "--json", "--workers", "2"]
    began = time.perf_counter()
    answer = json.loads(subprocess.check_output(command))
    seconds, width = time.perf_counter() - began, answer["high"] - answer["low"]
    print(f"`sds odds`: {answer['games']} games in {seconds:.0f} s, for ± {width / 2:.1%}")
    return bool(seconds < MOST_SECONDS and width <= WIDEST)


def main() -> int:
    scenario = scenario_of(find_installation(None), [*map(read_argument, FORCES)], ())
    rate = games_a_second(scenario, 1, time.process_time)
    print(f"{rate:.0f} games a processor-second, or {3600 * rate:,.0f} an hour", flush=True)
    met = 3600 * rate >= LEAST_AN_HOUR
    if "--processor" not in sys.argv:
        one, two = (games_a_second(scenario, workers, time.perf_counter) for workers in (1, 2))
        print(f"Two workers play {two / one:.2f} times as many as one", flush=True)
        met &= default_is_quick() and two / one >= LEAST_GAIN_ON_TWO
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
