"""Downloads single files from a Maven repository. The caller checks what arrives."""

import logging
import os
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

REPOSITORY_VARIABLE = "SDS_MAVEN_REPOSITORY"
DEPENDENCY_PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1"

_SILENCE_SECONDS = 30
_MAVEN_SECONDS = 900
_LONGEST_FAULT = 200
_POM = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>sds</groupId><artifactId>downloads</artifactId><version>1</version>
  <build><plugins><plugin>
    <artifactId>maven-dependency-plugin</artifactId>
    <configuration><artifactItems>{items}</artifactItems></configuration>
  </plugin></plugins></build>
</project>"""
_POM_ITEM = """<artifactItem>
  <groupId>{group}</groupId><artifactId>{name}</artifactId><version>{version}</version>
  <type>{packaging}</type><classifier>{classifier}</classifier>
</artifactItem>"""

logger = logging.getLogger(__name__)


class Artifact(NamedTuple):
    """One file, as Maven names it."""

    group: str
    name: str
    version: str
    packaging: str = "jar"
    classifier: str = ""

    @property
    def file_name(self) -> str:
        stem = "-".join(filter(None, (self.name, self.version, self.classifier)))
        return f"{stem}.{self.packaging}"

    def __str__(self) -> str:
        return ":".join(filter(None, self))


class DownloadError(Exception):
    """The repository could not be reached, refused, or broke off."""


def download(artifact: Artifact, scratch: Path) -> Path:
    """Download into a folder of the caller's, and not into ~/.m2, where jgo trusts any file."""
    from jgo.maven import MavenContext

    mirror = os.environ.get(REPOSITORY_VARIABLE, "").rstrip("/")
    context = MavenContext(
        repo_cache=scratch,
        remote_repos={"mirror": mirror} if mirror else None,
        timeout=_SILENCE_SECONDS,
    )
    component = context.project(artifact.group, artifact.name).at_version(artifact.version)
    try:
        return Path(component.artifact(artifact.classifier, artifact.packaging).resolve())
    except Exception as error:  # jgo lets its HTTP client's errors through
        # A mirror's address may hold a password.
        fault = str(error).replace(mirror, REPOSITORY_VARIABLE) if mirror else str(error)
        raise DownloadError(fault[:_LONGEST_FAULT]) from error


def download_with_maven(artifacts: Sequence[Artifact], scratch: Path) -> Path:
    """Let Maven, which knows the machine's mirrors, get what it can. Returns their folder.

    It gets nothing if there is no Maven, or if the player has named a repository.
    """
    maven = shutil.which("mvn")
    if maven and not os.environ.get(REPOSITORY_VARIABLE):
        items = "".join(_POM_ITEM.format(**artifact._asdict()) for artifact in artifacts)
        (scratch / "pom.xml").write_text(_POM.format(items=items), "utf-8")
        try:
            run_maven(maven, scratch, f"{DEPENDENCY_PLUGIN}:copy", "-DoutputDirectory=found")
        except (OSError, subprocess.SubprocessError):
            logger.info("Maven failed, so the libraries are fetched without it")
    return scratch / "found"


def run_maven(maven: str, project: Path, *arguments: str) -> None:
    """Run Maven on a folder's pom.xml. Keep paths relative: mvn.cmd mangles unusual ones."""
    subprocess.run(
        [maven, "--batch-mode", "--quiet", *arguments],
        cwd=project,
        env={"MAVEN_OPTS": "-XX:TieredStopAtLevel=1", **os.environ},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=_MAVEN_SECONDS,
        check=True,
    )
