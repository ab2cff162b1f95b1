"""Records the game that `sds demo` replays: a real one against Princess, on a generated board."""

import argparse
import shutil
from pathlib import Path

from sds.megamek.data.sheets import GeneratedSheet
from sds.megamek.running.bots import bot_options
from sds.megamek.running.jvm import SHORT_LIVED, Jvm, launch
from sds.megamek.running.server import LOOPBACK, open_server
from sds.resources import shipped
from sds.service.server import running_service
from sds.wire.recording import read_recording

LANCE = ("Phoenix Hawk PXH-1", "Wolverine WVR-6R", "Jenner JR7-D", "Griffin GRF-1N")
HERS = ("Catapult CPLT-C1", "Hunchback HBK-4G", "Trebuchet TBT-5N", "Enforcer ENF-4R")
LAST_ROUND = 30


def record(jvm: Jvm, service: str, file: Path) -> None:
    """Play one game. Hers is the stronger lance, so that both sides are likely to have losses."""
    with open_server(jvm) as server:
        options = bot_options(jvm, service).recording(str(file)).audit(True)
        bot = jvm.bridge.bot.SdsBot("SDS", LOOPBACK, server.port, options)
        server.set_board(GeneratedSheet(3))
        server.end_after(LAST_ROUND)
        server.seat(bot)
        server.seat_princess("Princess")
        sides = [("SDS", "Alpha", "N", LANCE), ("Princess", "Bravo", "S", HERS)]
        for team, (player, force, edge, lance) in enumerate(sides, start=1):
            server.place(player, team=team, edge=edge)
            server.add_force(player, force, lance)
        server.start()
        server.wait_for_end()
        bot.awaitEnd(30.0)


def is_fought_out(file: Path) -> bool:
    """Whether the game went on until one side had no unit left."""
    return read_recording(file).result in ("won", "lost")


def main() -> None:
    """Run the command."""
    argparse.ArgumentParser(description=__doc__).parse_args()
    with running_service() as service, launch(flags=SHORT_LIVED) as jvm:
        file = jvm.directory / "demo.sdsrec"
        while not (file.exists() and is_fought_out(file)):
            file.unlink(missing_ok=True)
            record(jvm, service, file)
            print(f"A game was {read_recording(file).result}.", flush=True)
        shutil.copyfile(file, shipped("data") / file.name)


if __name__ == "__main__":
    main()
