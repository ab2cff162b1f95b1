"""Under each hosted system, the server sees units act in the referee's order."""

import json
from contextlib import ExitStack

import pytest

from sds.initiative import SYSTEMS
from sds.initiative.hosted import TurnOrder
from sds.megamek.running.turn_order import MANAGER, refereeing
from tests.bridge.sparring import toughen

QUICK = ("formation", "phased", "modified")
HOSTED = [
    pytest.param(name, marks=[] if name in QUICK else pytest.mark.slow)
    for name, system in SYSTEMS.items()
    if system.hosted
]


@pytest.mark.parametrize("system", HOSTED)
def test_sds_and_princess_play_in_the_referee_s_order(lobby, system):
    server = lobby(size=(8, 9), manager=MANAGER)
    server.end_after(2)
    order = TurnOrder(system, seed=7)
    with ExitStack() as stack:
        stack.enter_context(refereeing(server.game.manager(), order))
        sds = server.visit(team=1, edge="N")
        sds.await_line("Joined")
        server.seat_princess("Princess")
        server.place("Princess", team=2, edge="S")
        server.add_force(
            "Princess", "Bravo", ["UrbanMech UM-R60", "Annihilator ANH-1A"], piloting=4
        )
        server.add_force("Princess", "Charlie", ["UrbanMech UM-R60L"], piloting=6)
        server.add_force("SDS", "Alpha", ["Hunchback HBK-4G", "Panther PNT-9R"])
        toughen(server, "SDS", "Princess")
        server.start()
        owners = {unit.id: server.state().players[unit.owner].id for unit in server.state().units}
        sds.ended.result(300)
    owners |= {u.id: server.state().players[u.owner].id for u in server.state().units}

    acted = json.loads(server.game.manager().acted())
    assert {ruling.round for ruling in order.rulings} >= {1, 2}
    for ruling in order.rulings:
        units = [unit for *when, unit in acted if when == [ruling.round, ruling.phase]]
        units = list(dict.fromkeys(units))  # a Mek that falls goes on in a turn of its own
        assert len(units) == len(ruling.turns)
        for unit, (player, *allowed) in zip(units, ruling.turns, strict=True):
            assert owners[unit] == player
            assert not allowed or unit in allowed
    assert not sds.summary.fallbacks
    assert f"***Server: {order.rulings[0].announcements[0]}" in server.chat("Princess")
