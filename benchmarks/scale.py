"""Times SDS's moves, and weighs its service, in real games of 4, 12 and 40 units a side.

Run as `python benchmarks/scale.py`. It needs MegaMek, and exits non-zero on a missed target.
"""

import subprocess
import sys
from contextlib import closing
from statistics import median

import psutil

from sds.arena.engines.game import play
from sds.arena.engines.stage import Stage
from sds.arena.matches.match import Match
from sds.megamek.installation.install import find_installation

ROUNDS, MOST_MEGABYTES = 3, 1000
LANCES_AND_SHEETS = ((1, 1), (3, 4), (10, 4))


def main() -> int:
    command = [sys.executable, "-m", "sds", "serve", "--listen", "127.0.0.1:0"]
    service = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    a_unit, megabytes = [], 0.0
    try:
        bot = f"service:{service.stdout.readline().split()[-1]}"
        with closing(Stage(find_installation())) as stage:
            play(stage, Match(bot, "stand", rounds=ROUNDS), 1, 180)  # warms the JVM up
            for lances, sheets in LANCES_AND_SHEETS:
                match = Match(bot, "stand", lances=lances, sheets=sheets, rounds=ROUNDS)
                side = play(stage, match, 0, 180)[0].sides[0]
                megabytes = psutil.Process(service.pid).memory_info().rss / 1e6
                a_unit.append(median(side.move_seconds) / lances)
                print(
                    f"{4 * lances} a side: median move {median(side.move_seconds) * 1e3:.0f} ms, "
                    f"{sum(side.fallbacks.values())} fallbacks in {side.activations} turns, "
                    f"service {megabytes:.0f} MB",
                    flush=True,
                )
    finally:
        service.terminate()
    return int(a_unit[-1] > min(a_unit[:-1]) or megabytes > MOST_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
