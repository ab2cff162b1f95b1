"""`sds play`, `sds serve` and `sds host` as a player runs them: each a process of its own."""

import json
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from sds.megamek.data.sheets import GeneratedSheet
from sds.wire.recording import read_recording
from tests.bridge.sparring import toughen

LANCE = ["Phoenix Hawk PXH-1", "Wolverine WVR-6R", "Jenner JR7-D", "Griffin GRF-1N"]
SHORT_GAME = 3
ROOT = Path(__file__).parents[2]
posix = pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")


@pytest.fixture
def start(tmp_path):
    """Starts `sds` with arguments. Whatever still runs at the end of the test is killed."""
    started = []
    (tmp_path / "lance.txt").write_text("\n".join(LANCE))

    def run(*arguments):
        command = [sys.executable, "-u", "-m", "sds", *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        started.append(subprocess.Popen(command, cwd=ROOT, **pipes))
        return started[-1]

    # A shell starts background jobs with Ctrl-C ignored, and children would inherit that.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield run
    signal.signal(signal.SIGINT, inherited)
    for process in started:
        process.kill()
        process.communicate()


def read_until(process, pattern):
    said = []
    for line in process.stdout:
        said.append(line)
        if found := re.search(pattern, line):
            return found
    raise AssertionError("".join(said))


def join(start, server, folder, *more):
    return start(
        *("play", "--port", server.port, "--team", 2, "--edge", "N"),
        *("--force", folder / "lance.txt", "--summary", folder / "out.json"),
        *("--record", folder / "game.sdsrec", *more),
    )


def await_ready(server):
    server.wait_until(lambda state: "SDS" in state.players and state.players["SDS"].ready, 180)


@pytest.mark.parametrize("rounds", [SHORT_GAME, pytest.param(20, marks=pytest.mark.slow)])
def test_a_whole_four_a_side_game_against_princess(start, lobby, tmp_path, rounds):
    server = lobby(size=(10, 11))
    server.end_after(rounds)
    server.seat_princess("Princess")
    server.place("Princess", team=1, edge="S")
    server.add_force("Princess", "Bravo", ["UrbanMech UM-R60", "UrbanMech UM-R60L"] * 2)
    play = join(start, server, tmp_path)
    await_ready(server)
    if rounds == SHORT_GAME:
        toughen(server, "SDS", "Princess")
    server.start()
    output = play.communicate(timeout=500)[0]

    summary = json.loads((tmp_path / "out.json").read_text())
    assert play.returncode == 0, output
    assert summary["activations"] == summary["by_sds"] + sum(summary["fallbacks"].values())
    assert summary["by_sds"] >= 0.95 * summary["activations"] > 20
    assert [(f["formation"], f["opening"]) for f in summary["forces"]] == [("Sweep", "flank")]
    assert "Wolverine WVR-6R deploys in" in output
    assert "sds report" in output.splitlines()[-1]
    assert read_recording(tmp_path / "game.sdsrec").result != "unfinished"


@pytest.mark.slow
def test_a_service_killed_in_mid_game_and_started_again_takes_over(start, lobby, tmp_path):
    server = lobby()
    server.set_board(GeneratedSheet(2, 8, 60))
    server.seat_dummy("Foe")
    server.place("Foe", team=1, edge="S")
    server.add_force("Foe", "Bravo", ["Atlas AS7-D"])
    absent = server.game.lobby().unit("Wasp WSP-1A", 4, 5, [])
    absent.setDeployRound(99)  # its owner paces the game: every report waits for it
    server.seat_host()
    server.place("Host", team=1, edge="S")
    server.game.lobby().addForce("Host", "", [absent])
    server.end_after(4)

    def until_round(number):
        def reached(state):
            there = state.ended or (state.round >= number and state.phase == "INITIATIVE_REPORT")
            if not there and state.waiting_for == ("Host",):
                server.game.lobby().done("Host")
            return there

        server.wait_until(reached, 180)

    service = start("serve", "--listen", "127.0.0.1:0")
    address = read_until(service, r"127\.0\.0\.1:\d+")[0]
    play = join(start, server, tmp_path, "--service", address)
    await_ready(server)
    server.start()
    until_round(2)
    service.kill()
    until_round(3)
    read_until(start("serve", "--listen", address), re.escape(address))
    until_round(99)
    output = play.communicate(timeout=120)[0]

    turns = [t for t in read_recording(tmp_path / "game.sdsrec").activations() if t.request.actors]
    missed = [turn.request.battle.round for turn in turns if turn.fallback]
    assert (play.returncode, set(missed)) == (0, {2}), output
    assert turns[-1].request.battle.round == 4
    summary = json.loads((tmp_path / "out.json").read_text())
    assert summary["fallbacks"] == {"unavailable": len(missed)}


@posix
def test_ctrl_c_writes_the_summary_and_leaves_no_java_behind(start, lobby, tmp_path):
    server = lobby()
    server.seat_host()
    server.add_force("Host", "Bravo", ["Atlas AS7-D"])
    play = join(start, server, tmp_path)
    await_ready(server)
    children = psutil.Process(play.pid).children(recursive=True)
    names = [child.name() for child in children]
    play.send_signal(signal.SIGINT)
    output = play.communicate(timeout=60)[0]

    assert "java" in names
    assert psutil.wait_procs(children, 10)[1] == []
    assert "Traceback" not in output
    assert json.loads((tmp_path / "out.json").read_text())["activations"] == 0


def test_a_killed_java_is_said_in_a_sentence(start, lobby):
    play = start("play", "--port", lobby().port)
    read_until(play, "Joined")
    (java,) = psutil.Process(play.pid).children()
    java.kill()
    output = play.communicate(timeout=120)[0]
    assert play.returncode == 1
    assert "Java ended unexpectedly" in output.splitlines()[-1]
    assert "Traceback" not in output


@pytest.mark.slow
def test_a_refused_connection_is_explained(start, megamek):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        port = unused.getsockname()[1]
        play = start("play", "--host", "127.0.0.1", "--port", port)
        output = play.communicate(timeout=180)[0]
    assert play.returncode == 1
    assert str(port) in output
    assert "Traceback" not in output


@posix
def test_sds_host_listens_on_loopback_alone_and_can_be_joined(start, megamek):
    host = start("host", "--initiative", "formation", "--port", 0)
    port = int(read_until(host, r"127\.0\.0\.1:(\d+) with formation")[1])
    (java,) = psutil.Process(host.pid).children()
    addresses = {c.laddr.ip for c in java.net_connections() if c.status == psutil.CONN_LISTEN}
    assert {address.removeprefix("::ffff:") for address in addresses} == {"127.0.0.1"}
    read_until(start("play", "--port", port), "Joined")
    host.send_signal(signal.SIGINT)
    assert host.wait(60) == 0
    assert not java.is_running()
