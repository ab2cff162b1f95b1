"""SDS neither starts a game that a person is setting up, nor spoils the set-up."""

import time

import pytest

from sds.report.ending import ending_of
from sds.wire.recording import read_recording
from tests.bridge.test_evening import listed, oppose

GLANCES_SECONDS = 1.0  # a seat looks at the lobby four times a second


def stays_in_the_lobby(server):
    time.sleep(GLANCES_SECONDS)
    return server.state().phase == "LOUNGE"


def await_units(server, number):
    return server.wait_until(lambda state: len(state.units) == number)


def leave(server, visitor):
    server.drop(visitor)
    server.wait_until(lambda state: visitor not in state.players and state.players["Host"].ready)


def test_two_default_seats_wait_for_a_host_with_no_units_and_are_told_apart(lobby, tmp_path):
    server = lobby(size=(6, 6))
    server.end_after(1)
    host = server.seat_host()
    force = listed(tmp_path, "UrbanMech UM-R60")
    first = server.visit(edge="N", **force)
    await_units(server, 1)
    second = server.visit(edge="S", recording=tmp_path / "second.sdsrec", **force)
    assert {unit.owner for unit in await_units(server, 2).units} == {"SDS", "SDS.2"}
    second.await_line('Type "SDS.2: team 2"')
    for visitor in ("Visitor", "Another"):
        server.seat_host(visitor)
    leave(server, "Visitor")
    first.await_line("I am still waiting for them")
    leave(server, "Another")
    assert stays_in_the_lobby(server)

    host.sendDone(False)
    host.sendDone(True)
    for seat in (first, second):
        seat.ended.result(120)
        headline = ending_of(read_recording(seat.games[0].recording)).headline
        assert {"SDS", "SDS.2"} <= set(headline.replace(",", " ").split())


def test_under_double_blind_an_enemy_with_no_units_is_no_opponent(lobby, tmp_path):
    server = lobby()
    server.set_options(double_blind=True)
    host = server.seat_host()
    server.seat_host("Visitor")
    server.visit(**listed(tmp_path, "Locust LCT-1V"))
    await_units(server, 1)
    leave(server, "Visitor")
    assert stays_in_the_lobby(server)
    host.sendDone(True)
    assert stays_in_the_lobby(server)


def saved_lobby(server, folder):
    """Saves a lobby in which the host and SDS have a unit each, and returns SDS's force."""
    force = listed(folder, "Locust LCT-1V")
    server.seat_host()
    server.add_force("Host", "Bravo", ["Atlas AS7-D"])
    server.visit(**force)
    await_units(server, 2)
    server.save(folder / "lobby.sav.gz")
    return force


def test_a_saved_lobby_gets_the_force_once_and_waits_for_its_people(lobby, tmp_path):
    force = saved_lobby(lobby(), tmp_path)
    server = lobby()
    server.load(tmp_path / "lobby.sav.gz")
    sds = server.visit(**force)
    sds.await_line("my list is not added")
    sds.await_line("waiting for a player of this saved game")
    assert stays_in_the_lobby(server)

    server.seat_host()
    state = server.wait_until(lambda state: state.players["SDS"].ready)
    assert sorted(unit.owner for unit in state.units) == ["Host", "SDS"]


@pytest.mark.slow
def test_waiting_to_replace_a_bot_does_not_start_a_saved_lobby(lobby, tmp_path):
    server = lobby()
    server.seat_host()
    oppose(server)
    server.save(tmp_path / "lobby.sav.gz")
    server = lobby()
    server.load(tmp_path / "lobby.sav.gz")
    server.visit(replacing=["Foe"]).await_line("Waiting for the game to start")
    assert stays_in_the_lobby(server)


@pytest.mark.slow
def test_a_lobby_that_is_loaded_under_the_seat_gets_the_force_once(lobby, tmp_path):
    server = lobby()
    force = listed(tmp_path, "Locust LCT-1V")
    server.seat_host()
    sds = server.visit(**force)
    await_units(server, 1)
    server.say("Host", "/save under-the-seat")
    server.wait_until(lambda _: any("saved" in line for line in server.chat("Host")))
    server.say("Host", "/load under-the-seat")
    sds.await_line("my list is not added")
    assert len(server.state().units) == 1
