"""Times classification against MegaMek's own, and `sds classify` from a cold start.

Run as `python benchmarks/classify.py`. It needs MegaMek, and exits non-zero on a missed target.
"""

import statistics
import subprocess
import sys
import time
import timeit

import numpy as np

from sds.formations.batch import Batch
from sds.formations.corpus import shipped_corpus
from sds.formations.derivation import drawn_batch
from sds.formations.order import offers
from sds.megamek.running.jvm import launch

RUNS = 5
LEAST_SPEED_UP = 10
MOST_GROWTH = 15
MOST_COMMAND_SECONDS = 0.5
LANCE = ("AS7-D", "Timber Wolf Prime", "archer arc-2r", "Locust LCT-1V")


def ours(lances: Batch, copies: int) -> float:
    """Start from looked-up designs, as MegaMek does, with nothing kept from an earlier run."""
    members = np.tile(lances.members, (copies, 1))
    runs = timeit.repeat(
        lambda: Batch(lances.designs, members).classify(offers()), number=1, repeat=RUNS
    )
    return statistics.median(runs)


def megameks() -> float:
    """Time qualifies() under every formation but Order, where it throws, once the JVM is warm."""
    lances = "\n".join("\t".join(lance.units) for lance in shipped_corpus().lances)
    with launch() as jvm:
        reader = jvm.bridge.corpus.CorpusReader()
        runs = [reader.timeQualifies(lances, "Order") / 1e9 for _ in range(RUNS + 1)]
    return statistics.median(runs[1:])


def command() -> float:
    runs = []
    for _ in range(RUNS):
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "sds", "classify", *LANCE], check=True, capture_output=True
        )
        runs.append(time.perf_counter() - start)
    return statistics.median(runs)


def main() -> int:
    lances = drawn_batch(shipped_corpus())
    theirs, once, tenfold, cold = megameks(), ours(lances, 1), ours(lances, 10), command()
    results = {
        f"{len(lances):,} lances: SDS {once * 1e3:.1f} ms, MegaMek {theirs * 1e3:.0f} ms, "
        f"{theirs / once:.0f} times faster": theirs / once >= LEAST_SPEED_UP,
        f"ten times the lances: {tenfold * 1e3:.1f} ms, {tenfold / once:.1f} times as long": tenfold
        / once
        <= MOST_GROWTH,
        f"sds classify on one lance: {cold:.2f} s": cold < MOST_COMMAND_SECONDS,
    }
    for text, met in results.items():
        print(text if met else f"{text} (MISSED)")
    return 0 if all(results.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
