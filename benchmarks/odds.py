"""Times `sds odds` for two lances, which must give three points either way within 40 seconds.

Run as `python benchmarks/odds.py` on two idle cores, with MegaMek installed. It exits non-zero on a
missed target.
"""

import json
import subprocess
import sys
import time

FORCES = ("PXH-1, WVR-6R, JR7-D, GRF-1N", "CPLT-C1, HBK-4G, TBT-5N, ENF-4R")
MOST_SECONDS, WIDEST = 40, 0.06


def odds(*options: str) -> dict[str, float]:
    command = [sys.executable, "-m", "sds", "odds", *FORCES, "--json", "--workers", "2", *options]
    answer: dict[str, float] = json.loads(subprocess.check_output(command))
    return answer


def main() -> int:
    odds("--games", "1")  # the first run reads MegaMek and compiles
    began = time.perf_counter()
    answer = odds()
    seconds, width = time.perf_counter() - began, answer["high"] - answer["low"]
    print(f"{answer['games']} games: {seconds:.0f} s, {answer['score']:.0%} ± {width / 2:.1%}")
    return int(seconds >= MOST_SECONDS or width > WIDEST)


if __name__ == "__main__":
    sys.exit(main())
