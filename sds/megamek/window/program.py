"""The player's own MegaMek or MekHQ, run from its own folder as its icon would run it."""

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import psutil

from sds.errors import SdsError
from sds.megamek.installation.install import Installation
from sds.megamek.installation.java import Java, class_path, java_environment
from sds.megamek.running.jvm import OPENS
from sds.megamek.window.java_options import JavaOptions

Title = Literal["MegaMek", "MekHQ"]

_MAIN_CLASSES = {"MegaMek": "megamek.MegaMek", "MekHQ": "mekhq.MekHQ"}


@dataclass(frozen=True)
class Program:
    title: Title
    installation: Installation
    java: Java
    arguments: Sequence[str] = ()
    options: JavaOptions = field(default_factory=JavaOptions)

    def command(self, flags: Sequence[str]) -> list[str]:
        return [
            str(self.java.program),
            *self.options.words,
            *OPENS,
            *flags,
            *("-cp", class_path(self._jars()), _MAIN_CLASSES[self.title]),
            *self.arguments,
        ]

    def start(self, flags: Sequence[str], log: Path | None) -> subprocess.Popen[bytes]:
        """Start it apart from this process and its terminal, so that it outlives both.

        With flags for the agent, its standard input and output are pipes for the agent's use.
        """
        detached = ("CREATE_NEW_PROCESS_GROUP", "CREATE_NO_WINDOW")
        with Path(log or os.devnull).open("ab") as errors:
            return subprocess.Popen(
                self.command(flags),
                cwd=self.installation.home,
                env=java_environment(),
                stdin=subprocess.PIPE if flags else subprocess.DEVNULL,
                stdout=subprocess.PIPE if flags else errors,
                stderr=errors,
                bufsize=0,
                start_new_session=sys.platform != "win32",
                creationflags=sum(getattr(subprocess, name, 0) for name in detached),
            )

    def is_open(self) -> bool:
        """Whether this process has started it, and it has not ended."""
        for child in psutil.Process().children():
            with suppress(psutil.Error):
                words = child.cmdline()
                if _MAIN_CLASSES[self.title] in words and "--dry-run" not in words:
                    return True
        return False

    def _jars(self) -> list[Path]:
        installation = self.installation
        if self.title == "MegaMek":
            return installation.classpath
        assert installation.mekhq is not None
        # MekHQ uses MegaMekLab too, whose jar is beside MegaMek's.
        labs = sorted(installation.jar.parent.glob("MegaMekLab*.jar"))
        return [installation.mekhq, installation.jar, *labs, *installation.classpath[1:]]


def require_display(title: Title) -> None:
    """Refuse at once on a Linux that has no screen. Java draws through X, even under Wayland."""
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        raise SdsError(
            f"{title} needs a screen, and DISPLAY is not set. Start it from your desktop. "
            "With no screen, `sds play` joins a game that is hosted elsewhere."
        )
