"""Records again the real game that the model's tests take their designs and positions from.

Run as `python -m tests.model.record`. It needs MegaMek.
"""

import shutil

from sds.megamek.data.sheets import GeneratedSheet
from sds.megamek.running.bots import bot_options
from sds.megamek.running.jvm import SHORT_LIVED, launch
from sds.megamek.running.server import LOOPBACK, open_server
from sds.service.server import running_service
from tests.model.builders import FORCE, RECORDING

ROUNDS = 10


def main():
    with running_service() as service, launch(flags=SHORT_LIVED) as jvm, open_server(jvm) as server:
        server.set_board(GeneratedSheet(3))
        server.end_after(ROUNDS)
        bots = []
        for team, (name, edge) in enumerate((("Blue", "N"), ("Red", "S")), start=1):
            options = bot_options(jvm, service).recording(str(jvm.directory / name))
            bots.append(jvm.bridge.bot.SdsBot(name, LOOPBACK, server.port, options))
            server.seat(bots[-1])
            server.place(name, team=team, edge=edge)
            server.add_force(name, "Alpha", FORCE)
        server.start()
        server.wait_for_end()
        bots[0].awaitEnd(30.0)
        shutil.copyfile(jvm.directory / "Blue", RECORDING)


if __name__ == "__main__":
    main()
