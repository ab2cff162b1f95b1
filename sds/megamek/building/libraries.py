"""Keeps the Java libraries that bridge/libraries.toml pins, and checks each one before use."""

import logging
import tempfile
import tomllib
from collections.abc import Mapping
from pathlib import Path

from sds.errors import SdsError
from sds.megamek.building.repository import (
    REPOSITORY_VARIABLE,
    Artifact,
    DownloadError,
    download,
    download_with_maven,
)
from sds.megamek.cache import fingerprint, locked, sha256_of
from sds.resources import shipped

Pins = Mapping[Artifact, str]
"""The SHA-256 that each file must have."""

_ATTEMPTS = 3

logger = logging.getLogger(__name__)


def read_pins(file: Path) -> Pins:
    """Read a list that `python -m tools.pin` wrote."""
    listed = tomllib.loads(file.read_text("utf-8"))["sha256"]
    return {Artifact(*coordinate.split(":")): digest for coordinate, digest in listed.items()}


def libraries(pins: Pins | None = None) -> list[Path]:
    """Return the pinned files, by default the bridge's. One missing or wrong is downloaded."""
    pins = pins or read_pins(shipped("bridge") / "libraries.toml")
    with locked("libraries", fingerprint(*pins.values())) as folder:
        folder.mkdir(exist_ok=True)
        if wanted := _missing_or_wrong(pins, folder):
            logger.info("Downloading %d of the %d Java libraries", len(wanted), len(pins))
            _fetch(wanted, folder)
    return sorted(folder / artifact.file_name for artifact in pins)


def _missing_or_wrong(pins: Pins, folder: Path) -> Pins:
    return {
        artifact: digest
        for artifact, digest in pins.items()
        if sha256_of(folder / artifact.file_name) != digest
    }


def _fetch(pins: Pins, folder: Path) -> None:
    """Move each file into the folder once it is known to be right, so that a later run has it."""
    with tempfile.TemporaryDirectory(prefix="unchecked-", dir=folder) as unchecked:
        from_maven = download_with_maven(list(pins), Path(unchecked))
        for artifact, digest in pins.items():
            file = from_maven / artifact.file_name
            if sha256_of(file) != digest:
                file = _download_checked(artifact, digest, Path(unchecked))
            file.replace(folder / artifact.file_name)


def _download_checked(artifact: Artifact, digest: str, scratch: Path) -> Path:
    for attempt in range(_ATTEMPTS):
        try:
            file = download(artifact, scratch / f"attempt-{attempt}")
        except DownloadError as error:
            fault = str(error)
        else:
            if sha256_of(file) == digest:
                return file
            fault = "what arrived was cut short, or is not the file that SDS was tested with"
    raise SdsError(
        f"The Java library {artifact.file_name} could not be downloaded ({fault}). "
        "The first run needs the internet: check the connection and try again. "
        f"If your network has a Maven mirror, put its address in {REPOSITORY_VARIABLE}."
    )
