"""Counts the moves that SDS generates against all those that MegaMek allows.

It sets out a design of every class in the states in which moves go wrong, and plays no game.
MegaMek judges every step from every place, and then each of SDS's orders as the bridge builds it.
"""

import argparse
import random
import sys
from collections import Counter
from pathlib import Path

from tools.census.classes import ground_classes
from tools.oracle import oracle
from tools.perft.counts import SAMPLE, write_counts
from tools.perft.positions import Position, cases


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(prog="python -m tools.perft", description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="chooses the designs and places")
    parser.add_argument("--only", default="", help="words in the name of a class or a state")
    parser.add_argument(
        "--keep", type=Path, nargs="?", const=SAMPLE, help="keep the answers, as the tests' own"
    )
    arguments = parser.parse_args()
    counts, total = [], Counter[str]()
    with oracle() as jvm:
        drawn = cases(ground_classes(jvm), random.Random(arguments.seed))
        for number, (entry, state) in enumerate(drawn):
            if arguments.only not in f"{entry.of}, {state.name}":
                continue
            position = Position(jvm, random.Random(f"{arguments.seed} {number}"))
            if count := position.count(entry, state):
                counts.append(count)
                found = {name: list(map(str, ends)) for name, ends in count.verdicts().items()}
                found["misjudged"] = list(position.misjudged(count))
                total.update({name: len(ends) for name, ends in found.items()})
                for fault in ("illegal", "missed", "misjudged"):
                    if ends := found.get(fault):
                        print(f"{count}: {len(ends)} {fault}, as {ends[0]}", flush=True)
    print(f"{len(counts)} positions of {len({count.unit_class for count in counts})} classes")
    for name, ends_found in total.most_common():
        print(f"{ends_found:9,} {name}")
    if arguments.keep:
        write_counts(counts, arguments.keep)
    sys.exit(bool(total["illegal"] or total["missed"] or total["misjudged"]))


if __name__ == "__main__":
    main()
