"""Compiles the bridge against the player's MegaMek, once for each jar and set of sources."""

import logging
import os
import re
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from sds.errors import SdsError
from sds.megamek.cache import cache_folder, cached, fingerprint
from sds.megamek.install import VERIFIED_VERSION, Installation
from sds.megamek.java import Java, java_environment
from sds.megamek.libraries import libraries
from sds.megamek.renames import read_renames, respell
from sds.resources import shipped

_ERROR_LINES_SHOWN = 24
_FAULTY_FILE = re.compile(r"^\d+\. ERROR in .*?(\w+)\.java\b", re.MULTILINE)
_DISPENSABLE = {
    "CorpusReader": "reading MegaMek's own list of units",
    "Marshal": "hosting with another initiative system",
    "Referee": "the arena",
}
"""The classes that a game does not need. A method of theirs that does not compile throws."""

logger = logging.getLogger(__name__)


def build_bridge(installation: Installation, java: Java) -> list[Path]:
    """Return the class path that runs the bridge, compiling whatever the cache lacks."""
    jars = libraries()
    compiler = next(jar for jar in jars if jar.name.startswith("ecj-"))
    runtime = [jar for jar in jars if jar != compiler]

    def compiled(kind: str, sources: Mapping[str, str], classpath: list[Path], key: str) -> Path:
        def fill(folder: Path) -> None:
            logger.info("Compiling the %s for MegaMek %s (once)", kind, installation.version)
            if errors := _compile(java, compiler, sources, classpath, folder):
                _judge(installation, errors)

        texts = (part for source in sorted(sources.items()) for part in source)
        return cached(kind, fingerprint(key, *texts), fill) / "classes"

    bridge = shipped("bridge")
    stubs = compiled("stubs", _sources(bridge / "generated"), runtime, compiler.parent.name)
    classpath = [stubs, *runtime, *installation.classpath]
    key = stubs.parent.name + installation.jar_hash
    return [compiled("bridge", bridge_sources(installation), classpath, key), *classpath]


def bridge_sources(installation: Installation) -> dict[str, str]:
    """Return the shared sources and the installation's seam, in the names that its jar uses."""
    root = shipped("bridge") / "src"
    sources = {**_sources(root / "main" / "java"), **_sources(root / installation.binding / "java")}
    table = root / installation.binding / "renames.txt"
    if not table.is_file():
        return sources
    return respell(sources, read_renames(table.read_text("utf-8")), installation.jar)


def _sources(root: Path) -> dict[str, str]:
    return {
        file.relative_to(root).as_posix(): file.read_text("utf-8") for file in root.rglob("*.java")
    }


def _compile(
    java: Java, compiler: Path, sources: Mapping[str, str], classpath: Sequence[Path], folder: Path
) -> str:
    """Compile into `folder/classes`, and return the compiler's complaints if it fails."""
    for name, text in sources.items():
        file = folder / "src" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, "utf-8")
    answer = subprocess.run(
        [
            java.program,
            *("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-jar", compiler),
            *("-11", "-g", "-nowarn", "-proc:none", "-proceedOnError", "-encoding", "UTF-8"),
            *("-classpath", os.pathsep.join(map(str, classpath)), "-d", "classes", "src"),
        ],
        cwd=folder,
        env=java_environment(),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    shutil.rmtree(folder / "src")
    complaints = answer.stdout.decode(errors="replace").replace(f"{folder / 'src'}{os.sep}", "")
    if answer.returncode == 0 and not _FAULTY_FILE.search(complaints):
        return ""
    return complaints or f"The compiler ended with status {answer.returncode}."


def _judge(installation: Installation, errors: str) -> None:
    """Raise, unless an unverified MegaMek has only cost features that a game does not need."""
    log = cache_folder("logs") / f"compile-{fingerprint(errors)}.log"
    log.write_text(errors, "utf-8")
    what = f"The bridge does not compile against MegaMek {installation.version}"
    if installation.verified:
        first = "\n".join(errors.splitlines()[:_ERROR_LINES_SHOWN])
        raise SdsError(f"{what}. All of the compiler's messages are in {log}.\n{first}")
    faulty = set(_FAULTY_FILE.findall(errors))
    if not faulty or not faulty <= _DISPENSABLE.keys():
        raise SdsError(
            f"{what}, so SDS cannot play on it. Use MegaMek {VERIFIED_VERSION} or a newer SDS, "
            f"and report this with the compiler's messages in {log}."
        )
    logger.warning(
        "On MegaMek %s, SDS can play but may fail at %s. The compiler's messages are in %s.",
        installation.version,
        " and ".join(_DISPENSABLE[name] for name in sorted(faulty)),
        log,
    )
