"""Ctrl-C ends every command, at any moment, with one true sentence."""

import signal
import subprocess
import sys

import pytest

from sds.cli.interrupts import STOPPED
from sds.megamek.running.jvm import SHORT_LIVED, launch
from tests.cli.ctrl_c import DONE, ROOT, interrupt, moments
from tests.fixtures.games import AGAINST_PRINCESS
from tests.window.desk import PATIENCE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")

COMMANDS = {
    "arena": "arena --games 20 --out match",
    "arena in the model": "arena --engine model --against camper --games 400 --out match",
    "corpus": "corpus check",
    "demo": "demo",
    "doctor": "doctor",
    "host": "host --port 0 --initiative formation",
    "odds": "odds HBK-4G AS7-D --games 10000",
    "play": "play --port 1 --wait 1000",
    "play --replace": "play --port 1 --replace Princess",
    "report": f"report {AGAINST_PRINCESS} -o report.html",
    "serve": "serve --listen 127.0.0.1:0",
    "tune": "tune",
}
SCRIPT = """
import time
from sds.cli import interrupts

interrupts._GRACE_SECONDS = 600

def wait():
    print("ready", flush=True)
    time.sleep(600)

class Slow:
    def __del__(self):
        wait()

with interrupts.ending_on_interrupt():
"""


@pytest.mark.parametrize(
    "body",
    [
        "wait()",
        "try: wait()\n    except KeyboardInterrupt: raise AttributeError('from a library')",
        "Slow(); time.sleep(600)",
    ],
    ids=["plainly", "as another error", "in a finaliser"],
)
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_ends_with_one_sentence(body, number):
    command = [sys.executable, "-c", f"{SCRIPT}    {body}"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=ROOT, **pipes) as process:
        assert process.stdout.readline() == "ready\n"
        process.send_signal(number)
        assert process.communicate(timeout=PATIENCE) == ("", f"{STOPPED}\n")
    assert process.returncode == 130


def test_an_interrupt_in_a_call_to_java_stays_an_interrupt(megamek):
    before = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    with launch(megamek, flags=SHORT_LIVED) as jvm:
        sleep = jvm.gateway.jvm.Thread.sleep
        presser = ["sh", "-c", f"sleep 1; kill -{signal.SIGVTALRM.value} $PPID"]
        with subprocess.Popen(presser), pytest.raises(KeyboardInterrupt):
            sleep(PATIENCE * 1000)
        assert jvm.gateway.jvm.Math.abs(-2) == 2
    signal.signal(signal.SIGVTALRM, before)


@pytest.mark.slow
@pytest.mark.parametrize("name", COMMANDS)
def test_a_long_command_may_be_interrupted_at_any_moment(megamek, tmp_path, name):
    words = [sys.executable, "-m", "sds", *COMMANDS[name].split()]
    endings = [
        interrupt(words, tmp_path / str(number), seconds)
        for number, seconds in enumerate(moments(name, 8))
    ]
    finished = {(DONE, 0)} if name in ("corpus", "demo", "doctor", "report") else set()
    assert {(said, len(games)) for said, games in endings} - finished == {(STOPPED, 0)}
