"""Runs google-java-format and Checkstyle, which need a JDK 17 or later, on the bridge."""

import os
import subprocess
from pathlib import Path

from sds.megamek.building.libraries import libraries, read_pins
from sds.megamek.installation.java import find_java
from tools.programs import FORMATTER, program

ROOT = Path(__file__).resolve().parent.parent


def _java(*arguments: str | Path) -> int:
    flags = ("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1")
    return subprocess.run([find_java().program, *flags, *arguments], cwd=ROOT).returncode


def format_java(files: list[Path], *, check: bool) -> int:
    """Format the files, or with `check` list those that need it. Returns the exit status."""
    mode = ("--dry-run", "--set-exit-if-changed") if check else ("--replace",)
    return _java("-jar", program(FORMATTER), *mode, *files) if files else 0


def check_style(files: list[Path]) -> int:
    """Print what Checkstyle finds in the files. Returns the exit status."""
    jars = libraries(read_pins(ROOT / "tools" / "libraries.toml"))
    classpath = os.pathsep.join(map(str, jars))
    rules = ROOT / "tools" / "checkstyle.xml"
    return _java("-cp", classpath, "com.puppycrawl.tools.checkstyle.Main", "-c", rules, *files)


def java_files(paths: list[Path]) -> list[Path]:
    """Return the hand-written Java at or under the paths."""
    folders = (folder for folder in (ROOT / "bridge").iterdir() if folder.name != "generated")
    files = sorted(file for folder in folders for file in folder.rglob("*.java"))
    return [file for file in files if any(file.is_relative_to(path) for path in paths)]
