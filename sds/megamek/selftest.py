"""A short real game that shows whether SDS works with the MegaMek on this computer."""

from sds.errors import SdsError
from sds.megamek.install import Installation
from sds.megamek.jvm import SHORT_LIVED
from sds.megamek.server import LOOPBACK, host
from sds.megamek.sheets import GeneratedSheet
from sds.service.server import running_service

_ROUNDS = 3
_SECONDS = 180
_DESIGNS = ("Hunchback HBK-4G", "Griffin GRF-1N")


def play_self_test(installation: Installation) -> str:
    """Play two Meks a side against Princess on loopback, and say how it went or raise why not."""
    with running_service() as service, host(installation, flags=SHORT_LIVED) as server:
        bots = server.jvm.bridge.bot
        sds = bots.SdsBot("SDS", LOOPBACK, server.port, bots.BotOptions(service))
        server.set_board(GeneratedSheet(1, 10, 10))
        server.end_after(_ROUNDS)
        server.seat(sds)
        server.seat_stander("Princess")
        for team, (player, edge) in enumerate([("SDS", "N"), ("Princess", "S")], start=1):
            server.place(player, team=team, edge=edge)
            server.add_force(player, player, _DESIGNS)
        remedy = f"Report this, with MegaMek's version and the log {server.jvm.log}."
        try:
            server.start()
            server.wait_for_end(_SECONDS)
        except SdsError as stall:
            raise SdsError(f"The game stalled. {stall} {remedy}") from None
        tally = sds.tally()
        decided, turns = tally.bySds(), tally.activations()
        if not turns or decided < turns:
            causes = ", ".join(f"{n} {cause}" for cause, n in tally.fallbacks().items() if n)
            raise SdsError(f"SDS decided {decided} of its {turns} turns ({causes}). {remedy}")
    return f"SDS decided all {turns} of its turns in a short game against Princess"
