"""A short real game that shows whether SDS works with the MegaMek on this computer."""

from collections.abc import Collection
from pathlib import Path

from sds.errors import SdsError
from sds.megamek.data.sheets import GeneratedSheet
from sds.megamek.installation.install import Installation
from sds.megamek.running.jvm import SHORT_LIVED, launch
from sds.megamek.running.server import LOOPBACK, open_server
from sds.service.server import running_service

TURN_FEATURES = frozenset({"DEPLOYMENT", "MOVEMENT", "FIRING", "PHYSICAL"})
"""The features whose loss hands a kind of turn to Princess."""

_ROUNDS = 3
_SECONDS = 180
_DESIGNS = ("Hunchback HBK-4G", "Griffin GRF-1N")
_REMEDY = "Send us the file from `sds doctor --report FILE`."


def play_self_test(installation: Installation, lost: Collection[str], log: Path) -> str:
    """Play two Meks a side against Princess on loopback, and say how it went or raise why not."""
    with (
        running_service() as service,
        launch(installation, flags=SHORT_LIVED, log=log) as jvm,
        open_server(jvm) as server,
    ):
        bots = jvm.bridge.bot
        sds = bots.SdsBot("SDS", LOOPBACK, server.port, bots.BotOptions(service))
        server.set_board(GeneratedSheet(1, 10, 10))
        server.end_after(_ROUNDS)
        server.seat(sds)
        server.seat_stander("Princess")
        for team, (player, edge) in enumerate([("SDS", "N"), ("Princess", "S")], start=1):
            server.place(player, team=team, edge=edge)
            server.add_force(player, player, _DESIGNS)
        try:
            server.start()
            server.wait_for_end(_SECONDS)
        except SdsError as stall:
            raise SdsError(f"The game stalled. {stall} {_REMEDY}") from None
        turns, fallbacks = sds.tally().activations(), dict(sds.tally().fallbacks())
        failures = list(jvm.bridge.feature.Feature.failures())
    decided = turns - sum(fallbacks.values())
    expected = {"unsupported"} if TURN_FEATURES.intersection(lost) else set()
    if not turns or fallbacks.keys() - expected:
        causes = ", ".join(f"{count} {cause}" for cause, count in fallbacks.items())
        raise SdsError(f"SDS decided {decided} of its {turns} turns ({causes}). {_REMEDY}")
    verdict = f"SDS decided all {turns} of its turns in a short game against Princess"
    if decided < turns:
        verdict = f"SDS decided {decided} of its {turns} turns, and Princess the rest, as expected"
    return "\n".join([verdict, *failures])
