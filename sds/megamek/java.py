"""Finds a Java runtime that can run the player's MegaMek."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sds.errors import SdsError
from sds.megamek.install import Installation

_OLDEST = 11
_PROGRAM = "java.exe" if sys.platform == "win32" else "java"


@dataclass(frozen=True)
class Java:
    """A Java runtime. It need not have a compiler."""

    program: Path
    version: int


def find_java(installation: Installation | None = None) -> Java:
    """Return the first Java that is new enough: JAVA_HOME's, the PATH's, or one installed."""
    needed = max(_OLDEST, installation.java_needed) if installation else _OLDEST
    too_old = None
    for program in _candidates():
        version = _version_of(program) if program.is_file() else None
        if version is not None and version >= needed:
            return Java(program, version)
        if version is not None:
            too_old = too_old or f"{program} is Java {version}, which is too old."
    who = f"MegaMek {installation.version}" if installation else "MegaMek"
    raise SdsError(
        f"{too_old or 'Java was not found.'} {who} needs Java {needed} or later: "
        "install it, or set JAVA_HOME to its folder."
    )


def java_environment() -> dict[str, str]:
    """Return the environment for a JVM, in which paths with accents can be opened."""
    environment = dict(os.environ)
    locale = next(filter(None, map(environment.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "C")
    if sys.platform == "linux" and (locale in {"C", "POSIX"} or "utf" in locale.lower()):
        environment["LC_ALL"] = "C.UTF-8"  # a locale that is named but not installed acts as C
    return environment


def _candidates() -> Iterator[Path]:
    if java_home := os.environ.get("JAVA_HOME"):
        yield Path(java_home).absolute() / "bin" / _PROGRAM
    if on_path := shutil.which("java"):
        yield Path(on_path).absolute()


@cache
def _version_of(program: Path) -> int | None:
    try:
        answer = subprocess.run(
            [program, "-version"], stdin=subprocess.DEVNULL, capture_output=True, timeout=60
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    found = re.search(rb'version "(?:1\.)?(\d+)', answer.stderr + answer.stdout)
    return int(found.group(1)) if found else None
