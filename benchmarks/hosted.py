"""Plays ten games as a player would, each with a new `sds play`, and times both bots' moves.

The server and Princess are in another process, which stays warm. Run as
`python benchmarks/hosted.py [GAMES]`. It needs MegaMek, and exits non-zero on a missed target.
"""

import json
import subprocess
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path

import numpy as np

from sds.arena.fixtures import Fixture, fixture
from sds.arena.match import Match
from sds.arena.stage import Stage
from sds.megamek.install import find_installation
from sds.megamek.jvm import Jvm
from sds.megamek.server import LOOPBACK, open_server

BOTS = ("SDS", "Princess")
MOST_OF_HERS = np.array([1 / 3, 1 / 5])  # at the median and the 95th percentile
LEAST_DECIDED = 0.99


def play(jvm: Jvm, game: Fixture, roster: Path, summary: Path) -> dict[str, list[float]]:
    """Return each bot's move times."""
    roster.write_text("\n".join(game.lances[0]), "utf-8")
    with open_server(jvm, manager="sds.bridge.arena.Referee") as server:
        server.game.manager().endAfterRound(Match().rounds)
        server.set_board(*game.sheets, across=game.across)
        server.set_options(allow_illegal_units=True, indirect_fire=True)
        server.seat_princess("Princess")
        server.place("Princess", team=1, edge=game.edges[1])
        server.add_force("Princess", "Bravo", game.lances[0])
        options = {"host": LOOPBACK, "port": server.port, "team": 2, "edge": game.edges[0]}
        options |= {"force": roster, "summary": summary}
        command = [sys.executable, "-m", "sds", "play", "--no-record"]
        command += [f"--{name}={value}" for name, value in options.items()]
        bot = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        try:
            server.wait_until(lambda state: "SDS" in state.players and state.players["SDS"].ready)
            server.start()
            server.wait_for_end()
            moves = json.loads(server.game.manager().verdict())["moves"]
            bot.wait(60)
        finally:
            bot.kill()
    return moves


def main(games: str = "10") -> int:
    seconds: dict[str, list[float]] = {name: [] for name in BOTS}
    counts: Counter[str] = Counter()
    with closing(Stage(find_installation())) as stage:
        roster, written = (stage.jvm().directory / name for name in ("lance.txt", "summary.json"))
        for pair in range(int(games)):
            game = fixture(Match(), 2 * pair + pair % 2)
            moves = play(stage.jvm(), game, roster, written)
            summary = json.loads(written.read_text("utf-8"))
            counts.update({key: summary[key] for key in ("activations", "by_sds")})
            for name in BOTS:
                seconds[name] += moves[name]
            print(f"{game.sheets[0]}: {summary['result']} in {summary['rounds']}", flush=True)
    ours, hers = (np.percentile(seconds[name], [50, 95]) for name in BOTS)
    for name, (median, slow) in zip(BOTS, (ours * 1e3, hers * 1e3), strict=True):
        print(f"{name}: median {median:.0f} ms, 95th {slow:.0f} ms, of {len(seconds[name])} moves")
    print(f"The service decided {counts['by_sds']} of {counts['activations']} turns.")
    decided = counts["by_sds"] >= LEAST_DECIDED * counts["activations"]
    return int(not decided or (ours > MOST_OF_HERS * hers).any())


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
