"""Measures `sds report` and `sds explain` on a usual game, a longer one and a larger one.

Run as `python -m benchmarks.report_growth [FOLDER]`. The games are played in the model, and are
kept in the folder for the next run. It exits non-zero if ten times the game takes over
ten times the time or memory.
"""

import random
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.coach import TIMES, cost, repeated
from sds.arena.engines.model_game import play_out
from sds.arena.engines.players import ModelPlayer
from sds.arena.matches.contenders import Contender
from sds.model.game import Game
from sds.model.setup import Army
from sds.wire.recording import write_recording
from tests.model.designs import designs
from tests.report.seeded_games import MEKS, generated_board

ROUNDS = 10
COMMANDS = {
    "report --no-coach": ("report", "--no-coach"),
    "report": ("report",),
    "explain": ("explain", "--round", "3", "--unit", "1"),
}


def play(path: Path, lances: int) -> None:
    dice = random.Random(lances)
    forces = {
        f"Lance {number}": [designs()[name] for name in dice.sample(MEKS, 4)]
        for number in range(lances)
    }
    board = generated_board(dice, *((16, 17) if lances == 1 else (48, 34)))
    armies = [Army("Blue", "N", forces), Army("Red", "S", forces)]
    game = Game.start(board, armies, 1, last_round=ROUNDS)
    players = [ModelPlayer(Contender("sds", level=4), side, not side) for side in (0, 1)]
    play_out(game, players)
    write_recording(path, players[0].record, player="Blue", result="drawn")


def record(usual: Path, longer: Path, larger: Path) -> None:
    play(usual, lances=1)
    write_recording(longer, repeated(usual))
    play(larger, lances=TIMES)


def main(folder: Path) -> int:
    usual, longer, larger = (folder / f"{name}.sdsrec" for name in ("usual", "longer", "larger"))
    if not larger.exists():
        # A command's peak of memory starts at that of the process that started it.
        with ProcessPoolExecutor(1) as elsewhere:
            elsewhere.submit(record, usual, longer, larger).result()
    cost("report", usual)  # the first run may compile
    missed = False
    for name, (command, *options) in COMMANDS.items():
        costs = [cost(command, game, *options) for game in (usual, longer, larger)]
        told = (f"{seconds:.1f} s and {megabytes:.0f} MB" for seconds, megabytes in costs)
        print("sds {}: usual {}; longer {}; larger {}".format(name, *told), flush=True)
        missed |= any(
            big > TIMES * small for c in costs for big, small in zip(c, costs[0], strict=True)
        )
    return int(missed)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as spare:
        sys.exit(main(Path(sys.argv[1] if sys.argv[1:] else spare)))
