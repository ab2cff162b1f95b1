"""Plays a design of every class of ground unit on real MegaMek, or games of random designs.

It prints the refused moves, the dropped shots and the units that never moved, and fails if any of
them is a fault.
"""

import argparse
import sys
import tempfile
from collections import Counter
from pathlib import Path

from sds.errors import SdsError
from sds.megamek.running.jvm import launch
from sds.service.server import running_service
from tools.census.classes import ground_classes
from tools.census.findings import FAULTS, Finding, Found, findings
from tools.census.games import census_games, play, random_games
from tools.oracle import oracle


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(prog="python -m tools.census", description=__doc__)
    parser.add_argument("--list", action="store_true", help="print the classes, and play nothing")
    parser.add_argument("--seed", type=int, default=0, help="chooses the designs and boards")
    parser.add_argument("--random", type=int, metavar="GAMES", help="play random games instead")
    parser.add_argument("--games", type=int, nargs="+", help="play only these, counted from 0")
    parser.add_argument("--out", type=Path, help="a folder in which to keep the recordings")
    arguments = parser.parse_args()
    with oracle() as jvm:
        classes = ground_classes(jvm)
    if arguments.list:
        for of, designs in classes.items():
            print(f"{of}: {len(designs)}, as {designs[0]}")
        return
    total = Counter[Finding]()
    with launch() as jvm, running_service() as service, tempfile.TemporaryDirectory() as scratch:
        games = (
            random_games(jvm, classes, arguments.random, arguments.seed)
            if arguments.random
            else census_games(classes, arguments.seed)
        )
        chosen = [g for n, g in enumerate(games) if not arguments.games or n in arguments.games]
        folder = (arguments.out or Path(scratch)).absolute()
        folder.mkdir(parents=True, exist_ok=True)
        for game in chosen:
            try:
                sides = play(jvm, service, game, folder)
                found = [each for side in sides for each in findings(side)]
            except SdsError as error:
                found = [Found(Finding.STOPPED, f"{game.name}: {error} See {jvm.log}.")]
            total.update(each.finding for each in found)
            for finding, account in dict.fromkeys(found):
                print(f"{account} [{finding}]", flush=True)
    fielded = [entry for game in chosen for side in game.sides for entry in side]
    print(f"{len(chosen)} games, {len(fielded)} units, {len({e.of for e in fielded})} classes")
    for finding in Finding:
        print(f"{total[finding]:5} {finding}")
    sys.exit(any(total[fault] for fault in FAULTS))


if __name__ == "__main__":
    main()
