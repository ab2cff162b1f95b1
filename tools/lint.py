"""Runs every static check, or those named, and fails if any does."""

import argparse
import subprocess
import sys
import sysconfig
from collections.abc import Callable
from pathlib import Path

from sds.errors import SdsError
from tools.java_style import ROOT, check_style, format_java, java_files


def _script(name: str, *arguments: str) -> Callable[[], int]:
    program = Path(sysconfig.get_path("scripts"), name)
    return lambda: subprocess.run([program, *arguments], cwd=ROOT).returncode


def _module(*arguments: str) -> Callable[[], int]:
    return lambda: subprocess.run([sys.executable, "-m", *arguments], cwd=ROOT).returncode


CHECKS: dict[str, Callable[[], int]] = {
    "ruff": _module("ruff", "check", "--output-format=concise"),
    "ruff-format": _module("ruff", "format", "--check"),
    "mypy": _module("mypy"),
    "layers": _script("lint-imports", "--no-logo"),
    "buf": _script("buf", "lint"),
    "buf-breaking": _script("buf", "breaking", "--against", "tools/wire-v1.binpb"),
    "stubs": _module("tools.stubs", "--check"),
    "java-format": lambda: format_java(java_files([ROOT]), check=True),
    "checkstyle": lambda: check_style(java_files([ROOT])),
    "docs": _module("sds", "docs", "--check"),
}


def _passes(name: str) -> bool:
    print(f"== {name}", flush=True)
    try:
        return CHECKS[name]() == 0
    except SdsError as error:
        print(error, flush=True)
        return False


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checks", nargs="*", metavar="CHECK", help=", ".join(CHECKS))
    names = parser.parse_args().checks or list(CHECKS)
    if unknown := [name for name in names if name not in CHECKS]:
        parser.error(f"no such check: {', '.join(unknown)}")
    if failed := [name for name in names if not _passes(name)]:
        sys.exit(f"Failed: {', '.join(failed)}")
    print(f"All {len(names)} checks passed.")


if __name__ == "__main__":
    main()
