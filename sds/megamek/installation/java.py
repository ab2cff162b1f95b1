"""Finds a Java runtime that can run the player's MegaMek."""

import ctypes
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sds.errors import SdsError
from sds.megamek.installation.install import Installation
from sds.megamek.installation.official_launcher import launcher_game_at, launcher_java
from sds.megamek.installation.settings import recall

_OLDEST = 11
_WINDOWS_VENDORS = ("Eclipse Adoptium", "Java", "Microsoft", "Zulu", "Amazon Corretto", "BellSoft")
_PROGRAM = "java.exe" if sys.platform == "win32" else "java"

NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)
"""Without it, Windows shows a black window for each Java that SDS's icon starts."""


@dataclass(frozen=True)
class Java:
    """A Java runtime. It need not have a compiler."""

    program: Path
    version: int


def find_java(installation: Installation | None = None) -> Java:
    """Return the first Java that is new enough.

    The order is: remembered, in MegaMek's folder, JAVA_HOME, the PATH, the usual places. The
    official launcher's Java comes before JAVA_HOME for one of its own games, and otherwise last.
    """
    return _first_fit(_candidates(installation), installation, "Java was not found.")


def java_at(path: Path, installation: Installation | None = None) -> Java:
    """Return the Java that the player named, by its folder or by its program."""
    path = path.expanduser().absolute()
    programs = [path, path / _PROGRAM, *_programs_in([path])]
    return _first_fit(programs, installation, f"There is no working Java in {path}.")


def _first_fit(programs: Iterable[Path], installation: Installation | None, fault: str) -> Java:
    needed = max(_OLDEST, installation.java_needed) if installation else _OLDEST
    for found in filter(Path.is_file, programs):
        program = Path(path_for_java(found))  # Java looks for its own parts from there
        version = _version_of(program)
        if version is not None and version >= needed:
            return Java(program, version)
        why = f"is Java {version}, which is too old" if version else "does not run as Java"
        fault = f"{found} {why}."
    who = f"MegaMek {installation.version}" if installation else "MegaMek"
    raise SdsError(
        f"{fault} {who} needs Java {needed} or later: "
        "install it, or name its folder with `sds doctor --java FOLDER` or JAVA_HOME."
    )


def java_environment() -> dict[str, str]:
    """Return the environment for a JVM, in which paths with accents can be opened."""
    secret = ("SDS_PASSWORD", "SDS_TOKEN")
    environment = {name: value for name, value in os.environ.items() if name not in secret}
    locale = next(filter(None, map(environment.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "C")
    if sys.platform == "linux" and (locale in {"C", "POSIX"} or "utf" in locale.lower()):
        environment["LC_ALL"] = "C.UTF-8"  # a locale that is named but not installed acts as C
    return environment


def path_for_java(path: Path) -> str:
    """Spell an existing path for Java's command line or its CLASSPATH.

    On Windows, Java reads both in the system's code page, and loses any other letter. Such a path
    is given by its short name.
    """
    if sys.platform == "win32" and not java_can_read(path):
        short = ctypes.create_unicode_buffer(32_768)
        ctypes.windll.kernel32.GetShortPathNameW(str(path.parent), short, len(short))
        spelt = Path(short.value, path.name)
        if not (short.value and java_can_read(spelt)):
            raise SdsError(
                f"Java cannot open {path}, whose name has letters outside this computer's code "
                "page. Move it to a folder with a plainer name; SDS_CACHE_DIR moves SDS's cache."
            )
        return str(spelt)
    return str(path)


def class_path(entries: Iterable[Path]) -> str:
    """Join jars and folders of classes as Java expects them."""
    return os.pathsep.join(map(path_for_java, entries))


def java_can_read(path: Path) -> bool:
    """Whether a path reaches Java unharmed as it is spelt."""
    return sys.platform != "win32" or str(path).encode("mbcs", "replace").decode("mbcs") == str(
        path
    )


def _candidates(installation: Installation | None) -> Iterator[Path]:
    if remembered := recall().java:
        yield remembered
    if installation:
        yield from _programs_in(_folders_in(installation.home, "j[dr][ke]*"))
        if launcher_game_at(installation.home):
            yield from _programs_in([launcher_java()])
    if java_home := os.environ.get("JAVA_HOME"):
        yield from _programs_in([Path(java_home.strip('"')).absolute()])
    if on_path := shutil.which("java"):
        yield Path(on_path).absolute()
    for place in _usual_places():
        yield from _programs_in(_folders_in(place, "*"))
    yield from _programs_in([launcher_java()])


def _usual_places() -> list[Path]:
    """Return where installers put a Java that they do not add to the PATH."""
    if sys.platform == "win32":
        roots = [Path(os.environ.get("PROGRAMFILES", "C:/Program Files"))]
        roots.append(Path.home() / "AppData" / "Local" / "Programs")
        return [root / vendor for root in roots for vendor in _WINDOWS_VENDORS]
    if sys.platform == "darwin":
        return [root / "Library/Java/JavaVirtualMachines" for root in (Path("/"), Path.home())]
    return [Path.home() / ".jdks", Path.home() / ".sdkman" / "candidates" / "java"]


def _folders_in(place: Path, pattern: str) -> list[Path]:
    return sorted(place.glob(pattern), reverse=True)


def _programs_in(homes: Iterable[Path]) -> Iterator[Path]:
    for home in homes:
        yield home / "bin" / _PROGRAM
        yield home / "Contents" / "Home" / "bin" / _PROGRAM


@cache
def _version_of(program: Path) -> int | None:
    try:
        answer = subprocess.run(
            [program, "-version"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=60,
            creationflags=NO_CONSOLE,
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    found = re.search(rb'version "(?:1\.)?(\d+)', answer.stderr + answer.stdout)
    return int(found.group(1)) if found else None
