"""Downloads the Java libraries that bridge/pom.xml pins.

Maven does it where there is one, because it knows the machine's mirrors; otherwise jgo does.
"""

import logging
import os
import shutil
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path

from defusedxml import ElementTree

from sds.errors import SdsError
from sds.megamek.cache import cached, fingerprint
from sds.resources import shipped

_PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1"
_DOWNLOAD_SECONDS = 900

logger = logging.getLogger(__name__)


def _pom() -> Path:
    return shipped("bridge") / "pom.xml"


def pinned_version(name: str) -> str:
    """Return the version that the pom's property `NAME.version` pins."""
    return ElementTree.parse(_pom()).findtext(f"{{*}}properties/{{*}}{name}.version", "")


def _pinned(pom: Path) -> list[str]:
    coordinates = []
    for dependency in ElementTree.parse(pom).iterfind("{*}dependencies/{*}dependency"):
        group, artifact, version = (
            dependency.findtext(f"{{*}}{tag}", "") for tag in ("groupId", "artifactId", "version")
        )
        if version.startswith("${"):
            version = pinned_version(version.removeprefix("${").removesuffix(".version}"))
        coordinates.append(f"{group}:{artifact}:{version}")
    return coordinates


def libraries(pom: Path | None = None) -> list[Path]:
    """Return the jars that a pom, by default the bridge's, needs. The first call downloads them."""
    pom = pom or _pom()
    pinned = _pinned(pom)

    def fill(folder: Path) -> None:
        logger.info("Downloading the bridge's Java libraries (once)")
        goal = [f"{_PLUGIN}:copy-dependencies", "-DincludeScope=runtime"]
        _download(folder, pom, goal, lambda: _resolve_with_jgo(pinned))

    return sorted(cached("libraries", fingerprint(*pinned), fill).glob("*.jar"))


def fetch(coordinate: str) -> Path:
    """Return one file, named as Maven does: `group:artifact:version:packaging:classifier`."""

    def with_jgo() -> list[Path]:
        from jgo.maven import MavenContext

        group, artifact, version, packaging, classifier = coordinate.split(":")
        component = MavenContext().project(group, artifact).at_version(version)
        return [component.artifact(classifier=classifier, packaging=packaging).resolve()]

    def fill(folder: Path) -> None:
        _download(folder, _pom(), [f"{_PLUGIN}:copy", f"-Dartifact={coordinate}"], with_jgo)

    return next(cached("tools", fingerprint(coordinate), fill).iterdir())


def _resolve_with_jgo(coordinates: Sequence[str]) -> list[Path]:
    import jgo

    return [artifact.resolve() for artifact in jgo.resolve("+".join(coordinates))]


def _download(
    folder: Path, pom: Path, goal: Sequence[str], with_jgo: Callable[[], list[Path]]
) -> None:
    if _download_with_maven(folder, pom, goal):
        return
    try:
        files = with_jgo()
    except Exception as error:  # jgo lets its HTTP client's and parser's errors through
        raise SdsError(
            f"The bridge's Java libraries could not be downloaded ({str(error)[:200]}). "
            "The first run needs the internet: check the connection and try again. "
            "If your network has a Maven mirror, install Maven and SDS will use its settings."
        ) from error
    for file in files:
        shutil.copyfile(file, folder / file.name)


def _download_with_maven(folder: Path, pom: Path, goal: Sequence[str]) -> bool:
    maven = shutil.which("mvn")
    if maven is None:
        return False
    # Maven writes beside its pom, and mvn.cmd mangles unusual paths, so all is relative.
    project = folder / "project"
    project.mkdir()
    shutil.copyfile(pom, project / "pom.xml")
    try:
        subprocess.run(
            [maven, "--batch-mode", "--quiet", *goal, "-DoutputDirectory=found"],
            cwd=project,
            env={"MAVEN_OPTS": "-XX:TieredStopAtLevel=1", **os.environ},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_DOWNLOAD_SECONDS,
            check=True,
        )
        for file in list((project / "found").iterdir()):
            file.rename(folder / file.name)
    except (OSError, subprocess.SubprocessError):
        logger.info("Maven failed, so the libraries are fetched without it")
        return False
    finally:
        shutil.rmtree(project)
    return True
