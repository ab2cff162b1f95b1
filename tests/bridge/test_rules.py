"""SDS's arithmetic against MegaMek's, in a real game with a quad and modern equipment."""

from pathlib import Path

from sds.arena.checks.audit import audit_of
from sds.megamek.running.bots import bot_options
from sds.megamek.running.server import LOOPBACK
from tests.bridge.sparring import toughen

MEKS = Path(__file__).with_name("modern.txt").read_text().splitlines()


def test_to_hit_numbers_arcs_and_heat_agree(lobby, real_service, tmp_path):
    """tests/arena/modern.sdsrec is a recording of three rounds of this game."""
    server, recording = lobby(size=(10, 14)), tmp_path / "modern.sdsrec"
    server.end_after(5)
    server.set_options(allow_illegal_units=True)
    options = bot_options(server.jvm, real_service).recording(str(recording)).audit(True)
    bot = server.jvm.bridge.bot.SdsBot("SDS", LOOPBACK, server.port, options)
    server.seat(bot)
    server.seat_dummy("Foe")
    for team, (player, edge) in enumerate([("SDS", "N"), ("Foe", "S")], start=1):
        server.place(player, team=team, edge=edge)
        server.add_force(player, player, MEKS if player == "SDS" else MEKS[2:6])
    toughen(server, "Foe")
    server.start()
    server.wait_for_end(120)
    assert bot.awaitEnd(60.0)

    audit = audit_of([recording])
    assert audit.shots > 100
    assert audit.agreed["arc"] == audit.agreed["heat"] == audit.shots
    assert audit.agreed["to-hit number"] >= 0.95 * audit.shots, audit.misses
