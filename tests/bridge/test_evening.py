"""`sds play` over an evening: waiting, staying, whole unit lists, and a failing disk."""

import errno
import random
import socket
import time

import pytest

from sds.errors import SdsError
from sds.megamek.play.memories import Memories
from sds.rosters import read_roster
from sds.wire.recording import read_recording

MUL = """<?xml version="1.0" encoding="UTF-8"?>
<unit version="0.49.13">
<entity chassis="Hunchback" model="HBK-4G" type="Biped" deployment="2">
  <pilot name="Zoë" gunnery="3" piloting="4" advantages="melee_specialist"/>
  <location index="1"><armor points="7"/></location>
  <location index="3"><slot index="1" type="IS Ammo AC/20" shots="2"/></location>
  <Game id="1"/><Force force="Alpha|1||"/>
</entity>
<entity chassis="Maxim Heavy Hover Transport" model="(Standard)" type="Hover">
  <pilot name="Driver" gunnery="4" piloting="5"/><Game id="2"/><Force force="Taxi|2||"/>
</entity>
<entity chassis="Foot Platoon" model="(SRM)" type="Leg">
  <pilot name="Sarge" gunnery="4" piloting="5"/>
  <Conveyance id="2"/><Game id="3"/><Force force="Taxi|2||"/>
</entity>
<entity chassis="Field Artillery" model="(Thumper)" type="Tracked" offboard="true"
    offboard_distance="17" offboard_direction="0">
  <pilot name="Gunner" gunnery="4" piloting="5"/><Game id="4"/><Force force="Base|3||"/>
</entity>
</unit>"""


def listed(folder, text):
    (folder / "force").write_text(text, "utf-8")
    roster = read_roster(folder / "force")
    return {"forces": tuple(roster.forces), "mul": roster.mul}


def oppose(server, name="Foe"):
    server.seat_dummy(name)
    server.place(name, team=2, edge="S")
    server.add_force(name, "Bravo", ["UrbanMech UM-R60"])


def start_with_sds(server):
    server.wait_until(lambda state: "SDS" in state.players and state.players["SDS"].ready)
    server.start()


def await_games(sds, count):
    deadline = time.monotonic() + 120
    while len(sds.games) < count:
        assert time.monotonic() < deadline, sds.lines
        assert not sds.ended.done(), sds.ended.result()
        time.sleep(0.05)


def is_specialist(server, unit):
    return server.game.game().getEntity(unit).hasAbility("melee_specialist")


def free_port():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        return unused.getsockname()[1]


def test_a_unit_list_arrives_whole(lobby, tmp_path):
    server = lobby()
    server.set_options(pilot_advantages=True, allow_illegal_units=True)
    oppose(server)  # its unit takes the id that the list gives to its first
    server.visit(team=1, **listed(tmp_path, MUL))
    state = server.wait_until(lambda state: len(state.units) == 5)

    ours = [unit for unit in state.units if unit.owner == "SDS"]
    assert [unit.force for unit in ours] == ["Alpha", "Taxi", "Taxi", "Base"]
    mek, carrier, platoon, gun = (server.game.game().getEntity(unit.id) for unit in ours)
    assert (mek.getArmor(1), mek.getDeployRound(), mek.getCrew().getName()) == (7, 2, "Zoë")
    assert sorted(ammo.getBaseShotsLeft() for ammo in mek.getAmmo()) == [2, 5]
    assert mek.hasAbility("melee_specialist")
    assert platoon.getTransportId() == carrier.getId()
    assert gun.getOffBoardDistance() == 17


def test_a_list_follows_the_options_and_may_name_units_loosely(lobby, tmp_path):
    server = lobby()
    server.set_options(allow_illegal_units=True)
    server.visit(**listed(tmp_path, MUL)).await_line("pilot abilities, which the game's options")
    number = server.wait_until(lambda state: state.units).units[0].id
    assert not is_specialist(server, number)
    for allowed in (True, False):
        server.set_options(pilot_advantages=allowed)
        server.wait_until(lambda _, allowed=allowed: is_specialist(server, number) == allowed, 20)
    loosely_named = MUL.replace('"Hunchback" model="HBK-4G"', '"hunchback" model="hbk 4g"')
    server.visit(name="Two", team=1, **listed(tmp_path, loosely_named))
    state = server.wait_until(lambda state: len(state.units) == 8)
    assert [unit.design for unit in state.units].count("Hunchback HBK-4G") == 2


def test_it_stays_through_a_reset_a_victory_and_a_new_server(lobby, visit, tmp_path):
    port = free_port()
    force = listed(tmp_path, "Locust LCT-1V")
    sds = visit(port, stay=True, wait=120.0, team=1, edge="N", **force)
    sds.await_line("Waiting for a game to be hosted")

    server = lobby(port=port)
    server.end_after(1)
    server.seat_host()
    server.place("Host", team=2, edge="S")
    server.add_force("Host", "", ["Atlas AS7-D"])  # it never says done, so the game waits
    start_with_sds(server)
    server.wait_until(lambda state: state.phase == "INITIATIVE_REPORT")
    server.say("Host", "/reset")
    await_games(sds, 1)
    server.wait_until(lambda state: [unit.owner for unit in state.units] == ["SDS"])
    oppose(server)
    server.start()
    await_games(sds, 2)

    server = lobby(port=port)
    server.end_after(1)
    oppose(server)
    start_with_sds(server)
    await_games(sds, 3)

    assert [game.counted.result for game in sds.games[:1]] == ["unfinished"]
    for game in sds.games[1:]:
        recording = read_recording(game.recording)
        turns = [turn for turn in recording.activations() if turn.request.actors]
        assert recording.result == game.counted.result != "unfinished"
        assert len(turns) == game.counted.by_sds >= 2
        assert len(turns[0].request.battle.units) == 2  # nothing is left of the game before
    assert len({game.recording for game in sds.games}) == 3


def test_waiting_ends_when_the_time_is_up(visit):
    with pytest.raises(SdsError, match="No game is hosted"):
        visit(free_port(), wait=1.0).ended.result(60)


def test_a_kicked_bot_does_not_come_back(lobby):
    server = lobby()
    server.seat_host()
    sds = server.visit(stay=True, wait=120.0)
    sds.await_line("Type")
    server.say("Host", f"/kick {server.state().players['SDS'].id}")
    sds.ended.result(60)
    # The bot is told to go before the server takes it off the list.
    assert set(server.wait_until(lambda state: "SDS" not in state.players, 30).players) == {"Host"}


def test_replacing_can_begin_before_the_host_does_and_leaves_no_ghost(lobby, visit):
    port = free_port()
    sds = visit(port, replacing=["Princess"], wait=120.0)
    sds.await_line("Waiting for a game to be hosted")
    server = lobby(port=port)
    server.end_after(2)
    sds.await_line("Waiting for the game to start")
    server.seat_princess("Princess")
    server.place("Princess", team=1, edge="N")
    server.add_force("Princess", "Alpha", ["Locust LCT-1V"])
    host = server.seat_host()
    server.place("Host", team=2, edge="S")
    server.add_force("Host", "", ["Atlas AS7-D"])
    server.start()
    sds.await_line("The seat is empty")
    server.wait_until(lambda state: state.phase == "INITIATIVE_REPORT", 30)
    assert not server.state().players["Princess"].connected  # joining would end the host's report
    host.sendDone(True)
    sds.await_line("has taken the seat of Princess")
    assert set(server.state().players) == {"Host", "Princess"}


@pytest.mark.parametrize("fault", ["no folder", "full disk"])
def test_a_failing_disk_is_said_once_and_costs_no_turn(lobby, tmp_path, monkeypatch, fault):
    def fill_up(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    if fault == "full disk":
        monkeypatch.setattr(Memories, "note", fill_up)
    else:
        (tmp_path / "file").touch()
        monkeypatch.setenv("SDS_DATA_DIR", str(tmp_path / "file" / "data"))
    server = lobby()
    server.end_after(2)
    oppose(server)
    sds = server.visit(team=1, edge="N", **listed(tmp_path, "Locust LCT-1V"))
    start_with_sds(server)
    sds.ended.result(120)
    assert sum("cannot be kept" in line for line in sds.lines) == 1
    assert sds.summary.by_sds == sds.summary.activations >= 3
    assert sds.summary.result != "unfinished"


@pytest.mark.parametrize("phase", ["INITIATIVE_REPORT", "SET_ARTILLERY_AUTOHIT_HEXES"])
def test_a_phase_announced_too_late_does_not_stall_the_game(table, phase):
    """A player's joining can have the server announce deployment before a phase that it follows."""
    table.lay(["Locust LCT-1V", "Wasp WSP-1A"], ["UrbanMech UM-R60"], rounds=1)
    java = table.server.jvm.gateway.jvm
    data = table.server.jvm.gateway.new_array(java.Object, 1)
    data[0] = java.megamek.common.enums.GamePhase.valueOf(phase)
    net = java.megamek.common.net
    stale = net.packets.Packet(net.enums.PacketCommand.PHASE_CHANGE, data)

    def announce_it_again(request):
        if len(table.service.requests) == 1:
            table.server.game.manager().send(table.bot.getLocalPlayerNumber(), stale)

    table.service.script = announce_it_again
    assert sum(turn.response.HasField("deploy") for turn in table.play()) == 2


@pytest.fixture
def no_checksum(bridge_jvm):
    """Hides MegaMek's jar, which both ends would otherwise hash, slowly, at every joining."""
    link = bridge_jvm.directory / "MegaMek.jar"
    hidden = link.rename(link.with_suffix(".hidden"))
    yield
    hidden.rename(link)


@pytest.mark.slow
@pytest.mark.usefixtures("no_checksum")
def test_a_hundred_starts_with_a_second_player_joining_at_a_random_moment(lobby, tmp_path):
    """Each start is followed until SDS has deployed. The second player has only a late reserve."""
    moments = random.Random(11)
    force = listed(tmp_path, "Locust LCT-1V\nWasp WSP-1A")
    server = lobby(size=(8, 8))
    server.seat_host("Keeper")  # with nobody left, the server would reset itself a second time

    def has_deployed(state):
        deployed = sum(bool(unit.position) for unit in state.units) == 2
        for name in {"Keeper", "Second"}.intersection(state.waiting_for):
            if not deployed:
                server.game.lobby().done(name)
        return deployed and state.waiting_for == ("Second",)

    for number in range(100):
        sds = server.visit(team=2, edge="N", **force)
        time.sleep(moments.uniform(0, 0.6))  # from before SDS has joined until after it has units
        second = server.seat_host("Second")
        server.place("Second", team=3, edge="S")
        reserve = server.game.lobby().unit("UrbanMech UM-R60", 4, 5, [])
        reserve.setDeployRound(30)
        server.game.lobby().addForce("Second", "", [reserve])
        server.wait_until(lambda state: len(state.units) == 3)
        server.wait_until(has_deployed, 60)
        server.say("Keeper", "/reset")
        sds.ended.result(60)
        second.die()
        server.wait_until(lambda state: state.phase == "LOUNGE" and len(state.players) == 1)
        assert not sds.summary.fallbacks, number
        print(f"Start {number + 1} is done.")
