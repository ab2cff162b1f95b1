"""Times `sds report` on thirty rounds made from a recording.

Run as `python benchmarks/report.py RECORDING` on a 12 v 12 from `sds arena --lances 3 --sheets 4`.
It exits non-zero on a missed target.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle, groupby
from pathlib import Path

from sds.wire.recording import read_recording, write_recording
from sds.wire.v1.bot_pb2 import Activation

ROUNDS, MOST_SECONDS, MOST_MEGABYTES = 30, 10, 10
FULL_ROUNDS = 6


def stretched(recording: Path) -> Iterator[Activation]:
    """The opening rounds over and over: with every unit alive, they are the largest."""
    turns = read_recording(recording).activations()
    deployment, *rounds = ([*of] for _, of in groupby(turns, lambda t: t.request.battle.round))
    yield from deployment
    for number, played in zip(range(1, ROUNDS + 1), cycle(rounds[:FULL_ROUNDS]), strict=False):
        for turn in played:
            turn.request.battle.round = number
            yield turn


def main(recording: str) -> int:
    with tempfile.TemporaryDirectory() as folder:
        game, page = Path(folder, "game.sdsrec"), Path(folder, "game.html")
        write_recording(game, stretched(Path(recording)))
        units = len(next(read_recording(game).activations()).request.battle.units)
        began = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "sds", "report", game, "-o", page, "--no-coach"], check=True
        )
        seconds, megabytes = time.perf_counter() - began, page.stat().st_size / 1e6
    print(f"{units} units, {ROUNDS} rounds: {seconds:.1f} s, {megabytes:.1f} MB")
    return int(seconds >= MOST_SECONDS or megabytes >= MOST_MEGABYTES)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recording")
    sys.exit(main(parser.parse_args().recording))
