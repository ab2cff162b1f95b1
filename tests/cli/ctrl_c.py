"""Presses Ctrl-C on a command, and sees what it says and leaves behind."""

import os
import random
import signal
import subprocess
import time
from pathlib import Path

import psutil

from tests.window.desk import PATIENCE

ROOT = Path(__file__).parents[2]
MOMENTS = 20
DONE = "It had finished its work."


def interrupt(words, folder, seconds, **variables):
    """Press Ctrl-C as a terminal does. Return the last words, and what is left running."""
    folder.mkdir()
    environment = {**os.environ, **variables, "PYTHONPATH": str(ROOT), "PRESSED": str(folder)}
    with (folder / "errors").open("w") as errors:
        command = subprocess.Popen(
            words,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=errors,
            start_new_session=True,
        )
    while not handles_signals(command) and command.poll() is None:
        time.sleep(0.01)
    try:
        command.wait(seconds)
    except subprocess.TimeoutExpired:
        os.killpg(command.pid, signal.SIGINT)
    else:
        assert command.returncode == 0, (folder / "errors").read_text()
        return DONE, []
    pressed = time.monotonic()
    command.wait(PATIENCE)
    print(f"Pressed at {seconds:.1f} s, it ended {time.monotonic() - pressed:.1f} s later.")
    left = started_in(folder)
    games = [each for each in left if is_a_window(each.info["cmdline"] or [])]
    _, alive = psutil.wait_procs([each for each in left if each not in games], 30)
    for process in games:
        process.kill()
    assert [each.info["cmdline"] for each in alive if each.status() != "zombie"] == []
    said = (folder / "errors").read_text()
    assert "Traceback" not in said
    if "SDS has stopped" not in said and command.returncode in (0, -signal.SIGINT):
        return DONE, games
    assert said.count("SDS has stopped") == 1, said
    return said.splitlines()[-1], games


def handles_signals(command):
    """Whether Python has got as far as SDS's first line."""
    status = Path(f"/proc/{command.pid}/status").read_text()
    return int(status.partition("SigCgt:")[2].split()[0], 16) >> (signal.SIGTERM - 1) & 1


def is_a_window(words):
    return "megamek.MegaMek" in words and "--dry-run" not in words


def started_in(folder):
    processes = psutil.process_iter(["environ", "cmdline"])
    return [p for p in processes if (p.info["environ"] or {}).get("PRESSED") == str(folder)]


def moments(name, latest):
    """Mostly early, where a command has the most stages."""
    dice = random.Random(name)
    return [latest * dice.random() ** 1.5 for _ in range(MOMENTS)]
