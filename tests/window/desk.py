"""A player at a screen: runs `sds` under Xvfb, looks at its windows, and clicks with xdotool."""

import os
import re
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import psutil

PATIENCE = 180
"""Seconds to wait for anything, on a busy computer that may be compiling."""

PRIVATE_NETWORK = ["unshare", "-rn", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
"""MegaMek's server listens on every interface, so it is given none but loopback."""


class Thing(NamedTuple):
    window: str
    kind: str
    text: str
    x: int
    y: int


class Desk:
    """`folder` is where the `Eyes` agent answers, and where screenshots and output go."""

    def __init__(self, display, folder, home):
        self.folder, self.home = folder, home
        self.data = folder / "data"
        self.environment = {**os.environ, "DISPLAY": display}
        self.sds = self.java = None

    def start(self, *arguments, command="megamek", **variables):
        words = [sys.executable, "-u", "-m", "sds", command, "--megamek", self.home, *arguments]
        with (self.folder / "terminal").open("w") as terminal:
            self.sds = subprocess.Popen(
                [*PRIVATE_NETWORK, *map(str, words)],
                cwd=Path(__file__).parents[2],
                env={**self.environment, **variables},
                stdin=subprocess.DEVNULL,
                stdout=terminal,
                stderr=subprocess.STDOUT,
            )
        self.java = self.until(self._program, "Java to start")

    def spell(self, path):
        """A path as the program knows it."""
        return str(path)

    def close(self):
        for process in filter(None, (self.sds, self.java)):
            with suppress(psutil.NoSuchProcess):
                process.kill()
                process.wait()

    @property
    def terminal(self):
        return (self.folder / "terminal").read_text("utf-8")

    def look(self):
        seen = self.folder / "seen"
        seen.unlink(missing_ok=True)
        (self.folder / "ask").touch()
        self.until(seen.exists, "the program to answer", pause=0.02)
        rows = [line.split("\t") for line in seen.read_text("utf-8").splitlines()]
        return [Thing(window, kind, text, int(x), int(y)) for window, kind, text, x, y in rows]

    def all(self, text, kind="", window=""):
        """The things in sight now whose text, kind and window's title match these patterns."""
        return [
            thing
            for thing in self.look()
            if re.search(text, thing.text)
            and re.search(kind, thing.kind)
            and re.search(window, thing.window)
        ]

    def find(self, text, kind="", window=""):
        """Wait for a thing to appear and to come to rest."""

        def at_rest():
            found = self.all(text, kind, window)[:1]
            time.sleep(0.2)
            return found and found == self.all(text, kind, window)[:1] and found[0]

        return self.until(at_rest, f"{kind} {text!r}")

    def click(self, text, kind="button", window="", button=1):
        self.click_on(self.find(text, kind, window), button)

    def click_on(self, thing, button=1):
        self.xdotool("mousemove", thing.x, thing.y, "sleep", 0.1, "click", button, "sleep", 0.2)

    def menu(self, opener, *path, button=1):
        """Click a thing, and then one entry after another of the menus that this opens."""
        for entry in path:
            before = self.look()
            self.click_on(opener, button)
            opener = self.until(partial(self._newly_seen, entry, before), f"the entry {entry!r}")
            button = 1
        self.click_on(opener)

    def fill(self, label, text, window=""):
        """Type over the field that follows a label."""
        wanted = self.find(label, "label", window)
        things = self.look()
        self.click_on(next(t for t in things[things.index(wanted) :] if t.kind == "text"))
        self.xdotool("key", "ctrl+a", "type", text)

    def xdotool(self, *words):
        assert all(str(word).isascii() for word in words), "Java misses keys that xdotool borrows"
        subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=True)

    def photograph(self, name):
        command = ["import", "-window", "root", self.folder / f"{name}.png"]
        subprocess.run(command, env=self.environment, check=True)

    def until(self, met, what, pause=0.2):
        deadline = time.monotonic() + PATIENCE
        while not (result := met()):
            if time.monotonic() > deadline:
                self.photograph("stuck")
                raise AssertionError(f"Waited for {what}. See {self.folder}.\n{self.terminal}")
            time.sleep(pause)
        return result

    def _newly_seen(self, text, before):
        return next((thing for thing in self.all(text) if thing not in before), None)

    def _program(self):
        assert self.sds.poll() is None, self.terminal
        for child in psutil.Process(self.sds.pid).children():
            with suppress(psutil.Error):
                words = set(child.cmdline())
                if {"megamek.MegaMek", "mekhq.MekHQ"} & words and "--dry-run" not in words:
                    return child
        return None
