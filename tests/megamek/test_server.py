from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

from sds.errors import SdsError
from sds.megamek.building import build
from sds.megamek.data.sheets import GeneratedSheet
from sds.megamek.running.jvm import SHORT_LIVED, launch
from sds.megamek.running.server import open_server
from tests.bridge.sparring import toughen


@pytest.fixture(scope="module")
def jvm(megamek):
    with launch(megamek, flags=SHORT_LIVED) as running:
        yield running


def test_a_seed_gives_one_sheet():
    assert GeneratedSheet(1).text() == GeneratedSheet(1).text() != GeneratedSheet(2).text()


def test_the_server_listens_on_loopback_alone(jvm):
    with open_server(jvm) as server:
        sockets = psutil.Process(jvm.process.pid).net_connections()
        listening = {s.laddr.port: s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN}
        assert listening[server.port] in {"127.0.0.1", "::ffff:127.0.0.1"}
        with (
            pytest.raises(SdsError, match="Choose another port"),
            open_server(jvm, port=server.port),
        ):
            pass


def test_a_faulty_set_up_is_refused_by_name(jvm):
    with open_server(jvm) as server:
        server.seat_host()
        for attempt, message in [
            (lambda: server.set_board("Nowhere"), "no mapsheet 'Nowhere'"),
            (lambda: server.set_options(triple_blind=True), "no game option 'triple_blind'"),
            (lambda: server.set_conditions(light="noon"), "'noon' is not one of"),
            (lambda: server.seat_princess("P", "meek"), "no preset 'meek'.*BERSERK"),
            (lambda: server.add_force("Host", "A", ["Atlas ZZ"]), "no unit 'Atlas ZZ'"),
            (lambda: server.place("Nobody", team=1, edge="N"), "No player is named 'Nobody'"),
        ]:
            with pytest.raises(SdsError, match=message):
                attempt()


def test_a_game_is_set_up_saved_loaded_and_finished(jvm, tmp_path):
    saved = tmp_path / "game.sav.gz"
    with open_server(jvm) as server:
        server.set_board(GeneratedSheet(1, 8, 8))
        server.set_conditions(light="dusk")
        server.end_after(3)
        server.seat_host()
        server.seat_princess("North", "berserk")
        server.seat_stander("South")
        server.place("North", team=1, edge="N")
        server.place("South", team=2, edge="S")
        server.add_force("North", "Alpha", ["UrbanMech UM-R60"])
        server.add_force("South", "Bravo", ["Atlas AS7-D"])
        toughen(server, "North", "South")
        server.say("Host", "good luck")
        server.start()
        state = server.wait_until(lambda state: state.round >= 1)
        server.save(saved)
        assert [(unit.owner, unit.force) for unit in state.units] == [
            ("North", "Alpha"),
            ("South", "Bravo"),
        ]
        assert "Host: good luck" in server.chat("South")
    with open_server(jvm) as server:
        server.load(saved)
        assert not server.state().players["North"].connected
        server.seat_stander("North")
        server.seat_stander("South")
        assert 1 <= server.wait_for_end(60).round <= 3


@pytest.fixture(scope="module")
def probed(megamek):
    """A JVM whose bridge has `FailedSend.java` too."""
    probe = Path(__file__).with_name("FailedSend.java")
    sources = {**build.bridge_sources(megamek), probe.name: probe.read_text()}
    with ExitStack() as stack:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(build, "bridge_sources", lambda _: sources)
            running = stack.enter_context(launch(megamek, flags=SHORT_LIVED))
        yield running


def test_a_failed_send_does_not_deadlock_a_busy_server(probed):
    with open_server(probed) as server:
        server.seat_host()
        server.seat_host("Guest")
        assert probed.bridge.server.FailedSend.letsGo(server.game, "Guest")
        assert server.wait_until(lambda state: "Guest" not in state.players).players["Host"]


def faults_told(server):
    return [line for line in server.chat("Host") if "failed to finish an action" in line]


def test_a_fault_in_acting_on_a_packet_is_told_and_the_server_carries_on(jvm):
    with open_server(jvm) as server:
        host = server.seat_host()
        for told in (1, 2):
            host.sendChangeOwner(None, 0)
            server.wait_until(lambda _, told=told: len(faults_told(server)) == told, 20)
        assert "NullPointerException" in faults_told(server)[0]
        host.sendDone(True)
        server.wait_until(lambda state: state.players["Host"].ready, 20)


def test_a_client_may_drop_as_its_units_are_added(probed):
    with open_server(probed) as server:
        host, visitor = server.seat_host(), server.seat_host("Visitor")
        units = [server.game.lobby().unit("Wasp WSP-1A", 4, 5, []) for _ in range(3)]
        for unit in units:
            unit.setOwner(visitor.getLocalPlayer())
        probed.bridge.server.FailedSend.cutAtNextUnit(server.game, "Visitor")
        visitor.sendAddEntity(probed.gateway.jvm.java.util.ArrayList(units))
        server.wait_until(lambda state: "Visitor" not in state.players, 20)
        own = server.game.lobby().unit("Locust LCT-1V", 4, 5, [])
        own.setOwner(host.getLocalPlayer())
        host.sendAddEntity(own)
        server.wait_until(lambda state: [u.design for u in state.units] == ["Locust LCT-1V"], 20)
        assert faults_told(server) == []
