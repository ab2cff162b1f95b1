"""Runs tests in a throwaway environment with the oldest libraries that pyproject.toml allows.

Run it on Python 3.11, for which every one of those versions has a wheel.
"""

import argparse
import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parent.parent
_TEST_TOOLS = ("hypothesis", "pytest")
_QUICK_TESTS = (
    *("-m", "not megamek and not slow"),
    "tests/arena",
    "tests/battle",
    "tests/cli",
    "tests/megamek/test_install.py",
    "tests/megamek/test_libraries.py",
    "tests/planner",
    "tests/rosters",
    "tests/service/test_server.py",
    "tests/test_released_files.py",
)


def floors() -> list[str]:
    """Return `name==version` for the lowest version of each library that SDS runs on."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = [*project["dependencies"], *project["optional-dependencies"]["cluster"]]
    return [
        f"{requirement.name}=={limit.version}"
        for requirement in map(Requirement, declared)
        for limit in requirement.specifier
        if limit.operator in (">=", "==")
    ]


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Arguments go to pytest, in place of a quick selection."
    )
    _, chosen = parser.parse_known_args()
    with tempfile.TemporaryDirectory(prefix="sds-floors-") as folder:
        venv.create(folder, with_pip=True)
        python = Path(folder, "Scripts" if sys.platform == "win32" else "bin", "python")
        print(f"Installing {' '.join(floors())}", flush=True)
        install = ["pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile"]
        steps = (
            [*install, "--only-binary=:all:", *floors(), *_TEST_TOOLS, "--editable", "."],
            ["pytest", *(chosen or _QUICK_TESTS)],
        )
        for step in steps:
            if status := subprocess.run([python, "-m", *step], cwd=ROOT).returncode:
                sys.exit(status)


if __name__ == "__main__":
    main()
