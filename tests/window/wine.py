"""A Windows computer under Wine, with a user whose name is outside its code page."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from tests.window.desk import PRIVATE_NETWORK, Desk

ROOT = Path(__file__).parents[2]
USER = "Ζωή Kerensky"
_SECONDS = 900


def fetch_programs(folder):
    """Leave Windows builds of Python, SDS's dependencies and Java in a folder, once."""
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    # pip reads markers for this computer. A later Typer needs a library that Wine 8 cannot load.
    needed = [*(each for each in needed if ";" not in each), "typer==0.20.0", "colorama"]
    stamp = folder / "requirements.txt"
    if stamp.exists() and stamp.read_text().split() == needed:
        return
    # Java 21 lists network interfaces by a call that Wine 8 lacks.
    for name, package in (("python", "python=3.11"), ("java", "openjdk=17")):
        create = ["micromamba", "create", "-yq", "--platform", "win-64", "-c", "conda-forge"]
        subprocess.run([*create, "-p", folder / name, package], check=True)
    for library in (folder / "java").glob("[mv]*140*.dll"):  # an installed Java has them there
        shutil.copy(library, folder / "java" / "Library" / "lib" / "jvm" / "bin")
    shutil.rmtree(folder / "python" / "lib", ignore_errors=True)  # to Wine, it would hide Lib
    for_windows = ["--platform", "win_amd64", "--python-version", "3.11", "--only-binary=:all:"]
    packages = folder / "python" / "Lib" / "site-packages"
    pip = [sys.executable, "-m", "pip", "install", "-q", "--upgrade", "--target", packages]
    subprocess.run([*pip, *for_windows, *needed], check=True)
    stamp.write_text("\n".join(needed))


class WindowsDesk(Desk):
    """All of its programs share one network, which has only loopback."""

    def __init__(self, display, folder):
        self.drive = folder / "wine" / "drive_c"
        self.local = self.drive / "users" / USER / "AppData" / "Local"
        super().__init__(display, folder, self.local / "MegaMek" / "MegaMek milestone")
        self.data = self.local / "sds"
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "DISPLAY": display,
            "USER": USER,
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(self.drive.parent),
            "WINEDEBUG": "-all",
            # With no debugger, a fault ends the program and does not hang it.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;winedbg.exe,mscoree,mshtml,winemenubuilder.exe=d",
        }
        self.drive.parent.mkdir(exist_ok=True)
        (folder / "terminal").touch()
        holder = [*PRIVATE_NETWORK, "sh", "-c", "echo; read _"]
        self._network = subprocess.Popen(holder, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._network.stdout.readline()
        self._inside("wineserver", "-p").wait()
        self._inside("wine", "wineboot", "--init").wait(_SECONDS)
        # Else the first Java starts Wine's desktop, which inherits its pipe and never closes it.
        self._inside("wine", "start", "/min", "notepad").wait(_SECONDS)
        self.xdotool("search", "--sync", "--name", "Notepad")

    def spell(self, path):
        inside = path.is_relative_to(self.drive)
        spelt = f"C:/{path.relative_to(self.drive)}" if inside else f"Z:{path}"
        return spelt.replace("/", "\\")

    def run(self, program, *arguments):
        """Run a program to its end, and return what it printed. Python needs a pipe for that."""
        words = [self.spell(w) if isinstance(w, Path) else w for w in (program, *arguments)]
        process = self._inside("wine", *words, output=subprocess.PIPE)
        printed = process.communicate(timeout=_SECONDS)[0].decode("cp1252")
        assert process.returncode == 0, printed
        return printed

    def double_click(self, file):
        self._inside("wine", "start", self.spell(file)).wait(_SECONDS)

    def close(self):
        self._inside("wineserver", "-k").wait()
        self._network.communicate()

    def _inside(self, *command, output=subprocess.DEVNULL):
        enter = ["nsenter", "-t", str(self._network.pid), "-U", "-n", "--preserve-credentials"]
        return subprocess.Popen(
            [*enter, *command],
            cwd=self.drive if self.drive.is_dir() else self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
