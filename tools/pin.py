"""Writes the flat lists of Java files with their hashes, after a change to a pom. Needs Maven."""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from sds.megamek.building.libraries import read_pins
from sds.megamek.building.repository import DEPENDENCY_PLUGIN, Artifact, download, run_maven
from sds.megamek.cache import sha256_of
from tools.programs import BRIDGE_POM, PROGRAM_PINS, ROOT, every_program

_HEADING = (
    "# Written by `python -m tools.pin`. SDS uses a file only if it has this hash.\n[sha256]\n"
)
_LISTED = re.compile(
    r"^ +(?P<group>[^:\s]+):(?P<name>[^:]+):(?P<packaging>\w+):(?:(?P<classifier>[\w-]+):)?"
    r"(?P<version>[^:\s]+):(?:compile|runtime)\b",
    re.MULTILINE,
)


def resolve(pom: Path) -> list[Artifact]:
    """Return every jar that a pom needs at run time, in the versions that Maven chooses."""
    maven = shutil.which("mvn") or sys.exit("Pinning needs Maven. Install it, and try again.")
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(scratch)
        shutil.copyfile(pom, project / "pom.xml")
        try:
            run_maven(maven, project, f"{DEPENDENCY_PLUGIN}:list", "-DoutputFile=list.txt")
        except subprocess.CalledProcessError as error:
            sys.exit(f"Maven could not resolve {pom}:\n{error.stdout.decode(errors='replace')}")
        listed = (project / "list.txt").read_text("utf-8")
    return [Artifact(**match.groupdict("")) for match in _LISTED.finditer(listed)]


def write_pins(file: Path, artifacts: Iterable[Artifact]) -> None:
    """Keep the hashes that the file has, and take each new one from a fresh download."""
    known = read_pins(file) if file.exists() else {}
    with tempfile.TemporaryDirectory() as scratch:
        pins = {
            artifact: known.get(artifact) or sha256_of(download(artifact, Path(scratch)))
            for artifact in sorted(artifacts)
        }
    lines = [f'"{artifact}" = "{digest}"\n' for artifact, digest in pins.items()]
    file.write_bytes("".join([_HEADING, *lines]).encode())
    print(f"{file.relative_to(ROOT).as_posix()} pins {len(lines)} files.")


def main() -> None:
    """Run the command."""
    argparse.ArgumentParser(description=__doc__).parse_args()
    for pom in (BRIDGE_POM, ROOT / "tools" / "pom.xml"):
        write_pins(pom.with_name("libraries.toml"), resolve(pom))
    write_pins(PROGRAM_PINS, every_program())


if __name__ == "__main__":
    main()
