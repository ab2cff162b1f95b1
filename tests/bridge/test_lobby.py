"""Joining: the lobby, a game under way, and the votes."""

import threading

import pytest

from sds.errors import SdsError
from sds.megamek.play.warming import Warming

SWEEP = ["Phoenix Hawk PXH-1", "Wolverine WVR-6R", "Jenner JR7-D", "Griffin GRF-1N"]


def foe(server, *designs):
    server.seat_dummy("Foe")
    server.place("Foe", team=1, edge="S")
    server.add_force("Foe", "Bravo", designs or ["UrbanMech UM-R60"])


def test_the_host_hands_over_a_lance_places_the_bot_in_chat_and_the_game_starts(lobby):
    server = lobby()
    server.end_after(1)
    host = server.seat_host()
    foe(server)
    sds = server.visit()
    sds.await_line("Change Owner")
    server.say("Host", "sds: edge up")
    sds.await_line("edges are N, NE")
    server.say("Host", "SDS: team 2, edge north")
    state = server.wait_until(lambda state: state.players["SDS"].edge == "N")
    assert (state.players["SDS"].team, state.players["SDS"].ready) == (2, False)

    server.add_force("Host", "Alpha", SWEEP)
    while not (lance := host.getGame().getPlayerEntities(host.getLocalPlayer(), False)):
        server.state()
    host.sendChangeOwner(lance, state.players["SDS"].id)
    sds.await_line("My forces: Alpha: Sweep formation.")
    server.add_force("Foe", "", ["Locust LCT-1V"])
    server.game.manager().handlePacket(state.players["Host"].id, _map_change(server))
    server.start()
    sds.ended.result(120)

    (force,) = sds.summary.forces["SDS"]
    assert (force.name, len(force.units), bool(force.formation)) == ("Alpha", 4, True)
    assert sds.summary.by_sds == sds.summary.activations >= 8


def _map_change(server):
    """A change of map, which clears every player's readiness."""
    net = server.jvm.gateway.jvm.megamek.common.net
    data = server.jvm.gateway.new_array(server.jvm.gateway.jvm.Object, 1)
    data[0] = server.game.game().getMapSettings()
    return net.packets.Packet(net.enums.PacketCommand.SENDING_MAP_SETTINGS, data)


def test_it_waits_for_an_opponent_with_units(lobby):
    server = lobby()
    sds = server.visit(team=1, name="Kurita")
    sds.await_line("has taken the seat of Kurita")
    server.add_force("Kurita", "Alpha", SWEEP)
    server.seat_host()
    server.place("Host", team=2, edge="S")
    server.say("Host", "SDS: level 2")
    sds.await_line("level 2 of 5")
    server.say("Host", "SDS: status")
    status = sds.await_line("waiting for an opponent")
    assert "Alpha: Sweep formation" in status
    server.wait_until(lambda _: any(status in line for line in server.chat("Host")))
    assert (server.state().phase, server.state().players["Kurita"].ready) == ("LOUNGE", False)

    server.add_force("Host", "Bravo", ["Atlas AS7-D"])
    server.wait_until(lambda state: state.players["Kurita"].ready)
    server.place("Host", team=1, edge="S")
    server.wait_until(lambda state: not state.players["Kurita"].ready)


def test_it_names_the_options_that_it_does_not_weigh(lobby):
    server = lobby()
    server.set_options(tacops_sprint=True, double_blind=True, stratops_quirks=True)
    server.set_conditions(light="dusk")
    said = server.visit().await_line("darkness")
    for word in ("does not fully reason about", "sprint", "quirks"):
        assert word in said.lower()
    assert "blind" not in said.lower()


def test_a_game_under_way_is_refused_with_the_seats_to_be_had(lobby):
    server = lobby()
    foe(server)
    server.seat_host()
    server.add_force("Host", "Alpha", ["Atlas AS7-D"])
    server.start()
    server.wait_until(lambda state: state.phase == "INITIATIVE_REPORT")
    with pytest.raises(SdsError, match=r"already under way.*--replace \(Foe\)"):
        server.visit().ended.result(60)


def test_it_concedes_a_declared_victory_but_not_a_player_s_imitation(lobby):
    server = lobby()
    sds = server.visit(team=2, edge="N")
    sds.await_line("Joined")
    server.seat_host()
    server.place("Host", team=1, edge="S")
    server.add_force("Host", "Bravo", ["Atlas AS7-D"])
    server.add_force("SDS", "/kick 0", ["Locust LCT-1V"])
    server.start()
    server.say("Host", "Host declares team victory at the end of the turn. This must be")
    server.say("Host", "SDS: status")
    sds.await_line("I take orders only from my own side")
    assert not any("defeat" in line for line in server.chat("Host") if line.startswith("***"))
    server.say("Host", "/victory")
    server.wait_until(lambda _: "***Server: SDS admits defeat." in server.chat("Host"))


@pytest.mark.slow
def test_an_order_that_is_given_while_it_compiles_is_obeyed_afterwards(lobby):
    compiled = threading.Event()
    server = lobby()
    sds = server.visit(team=2, edge="N", warming=Warming(compiled.wait, print))
    sds.await_line("Joined")
    foe(server)
    server.seat_host()
    server.place("Host", team=2, edge="N")
    server.add_force("SDS", "Alpha", SWEEP)
    server.start()
    server.wait_until(lambda state: state.phase == "DEPLOYMENT")
    server.say("Host", "/t SDS: Alpha harass")
    sds.await_line("Host says")
    compiled.set()
    sds.await_line("will harass")
    server.wait_until(lambda _: sds.turns)
    assert sds.turns[0].response.forces[0].tactic == "harass"
