"""Times `sds report`, with its coaching, on a game and on one that is ten times as long.

Run as `python benchmarks/coach.py [RECORDING]`; without one it takes a real 4 v 4 of 13 rounds.
Times are the processor's. It exits non-zero on a missed target.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from sds.wire.recording import read_recording, write_recording
from sds.wire.v1.bot_pb2 import Activation

USUAL_GAME = Path(__file__).parents[1] / "tests" / "fixtures" / "fought-out.sdsrec"
MOST_SECONDS, TIMES = 3, 10


def cost(*arguments: str | Path) -> tuple[float, float]:
    """The seconds and the megabytes that a command of SDS's takes."""
    command = [sys.executable, "-m", "sds", *arguments]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"sds {arguments[0]} failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def repeated(recording: Path) -> Iterator[Activation]:
    """The game again and again, with its rounds numbered on."""
    game, last = read_recording(recording), 0
    for _ in range(TIMES):
        first = last
        for turn in game.activations():
            if turn.request.battle.round or not first:
                last = turn.request.battle.round = turn.request.battle.round + first
                yield turn


def main(recording: Path) -> int:
    with tempfile.TemporaryDirectory() as folder:
        page, long_game = Path(folder, "a.html"), Path(folder, "long.sdsrec")
        write_recording(long_game, repeated(recording))
        cost("report", recording, "-o", page)  # the first run compiles
        usual, long = (cost("report", game, "-o", page) for game in (recording, long_game))
    for name, (seconds, megabytes) in (("The game", usual), (f"{TIMES} times as long", long)):
        print(f"{name}: {seconds:.1f} s and {megabytes:.0f} MB")
    grows = any(more > TIMES * less for less, more in zip(usual, long, strict=True))
    return int(usual[0] >= MOST_SECONDS or grows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recording", nargs="?", type=Path, default=USUAL_GAME)
    sys.exit(main(parser.parse_args().recording))
