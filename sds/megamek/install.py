"""Finds the player's MegaMek and reads its version. Nothing is ever written in its folder."""

import hashlib
import os
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from sds.errors import SdsError

Binding = Literal["v49", "v50"]

VERIFIED_VERSION = "0.49.13"
SUPPORTED = f"MegaMek {VERIFIED_VERSION}, or 0.50.07 and later"

_JAR_PLACES = ("MegaMek.jar", "lib/MegaMek.jar")
_OTHER_PROGRAMS = ("megamek", "mekhq")
_FOLDER_NAME = re.compile(r"megamek|mekhq", re.IGNORECASE)
_VERSION = re.compile(rb"\d+\.\d+\.\d+(?:\.\d+)?")


class MegaMekNotFoundError(SdsError):
    """No folder was named, and none of the usual places holds a MegaMek."""


@dataclass(frozen=True)
class Installation:
    """A MegaMek release, or a MekHQ release, which holds one."""

    home: Path
    jar: Path
    version: str
    binding: Binding
    java_needed: int
    """The oldest Java that can load the jar."""

    @property
    def verified(self) -> bool:
        """Whether this is the version that SDS's tests run against."""
        return self.version == VERIFIED_VERSION

    @property
    def units_folder(self) -> Path:
        """Where the unit files lie, relative to `home`."""
        return Path("data", "mechfiles" if self.binding == "v49" else "mekfiles")

    @property
    def classpath(self) -> list[Path]:
        """MegaMek's jar and its libraries, without the programs that come with MekHQ."""
        jars = sorted((self.home / "lib").glob("*.jar"))
        return [self.jar, *(j for j in jars if not j.name.lower().startswith(_OTHER_PROGRAMS))]

    @cached_property
    def jar_hash(self) -> str:
        """The SHA-256 of MegaMek's jar."""
        with self.jar.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()


def find_installation(path: Path | str | None = None) -> Installation:
    """Return the MegaMek at `path`, else at MEGAMEK_HOME, else in one of the usual places."""
    named = path or os.environ.get("MEGAMEK_HOME")
    if named:
        return _named(Path(named).expanduser(), "--megamek" if path else "MEGAMEK_HOME")
    home = Path.home()
    places = [home, *(home / n for n in ("Desktop", "Documents", "Downloads", "Games"))]
    found = _best([folder for place in places for folder in _releases_in(place)])
    if found is None:
        raise MegaMekNotFoundError(
            f"MegaMek was not found. Unpack {SUPPORTED}, and name its folder "
            "with --megamek or in MEGAMEK_HOME."
        )
    return found


def _named(path: Path, source: str) -> Installation:
    folder = path.parent if path.is_file() else path
    found = _best([folder] if _jar_in(folder) else list(_releases_in(folder)))
    if found is None:
        raise SdsError(
            f"There is no MegaMek.jar in {path}. "
            f"Point {source} at the folder that MegaMek or MekHQ was unpacked to."
        )
    return found


def _jar_in(folder: Path) -> Path | None:
    return next((folder / name for name in _JAR_PLACES if (folder / name).is_file()), None)


def _releases_in(place: Path, depth: int = 2) -> Iterator[Path]:
    """Yield the releases in a folder, and those that an archive unpacked one level too deep."""
    try:
        for folder in sorted(place.iterdir()):
            if _FOLDER_NAME.search(folder.name) and folder.is_dir():
                if _jar_in(folder):
                    yield folder
                elif depth > 1:
                    yield from _releases_in(folder, depth - 1)
    except OSError:
        return  # absent, or not ours to read


def _best(folders: list[Path]) -> Installation | None:
    """Return the newest release that SDS can use, or raise the first one's fault."""
    usable, faults = [], []
    for folder in folders:
        try:
            usable.append(_read(folder.resolve()))
        except SdsError as fault:
            faults.append(fault)
    if faults and not usable:
        raise faults[0]
    return max(usable, key=lambda found: _numbers(found.version), default=None)


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(int(number) for number in version.split("."))


def _read(home: Path) -> Installation:
    jar = _jar_in(home) or home / _JAR_PLACES[0]
    try:
        with zipfile.ZipFile(jar) as archive:
            names = set(archive.namelist())
            version = _version_in(archive, names)
            java_needed = int.from_bytes(archive.read("megamek/MegaMek.class")[6:8]) - 44
    except (zipfile.BadZipFile, KeyError) as error:
        raise SdsError(f"{jar} is damaged, or is not MegaMek. Unpack the release again.") from error
    binding: Binding
    if "megamek/common/units/Mek.class" in names:
        binding = "v50"
    elif "megamek/common/Mech.class" in names and _numbers(version) >= _numbers(VERIFIED_VERSION):
        binding = "v49"
    else:
        raise SdsError(f"MegaMek {version} in {home} is not supported. Use {SUPPORTED}.")
    for needed in ("lib", "data", "mmconf"):
        if not (home / needed).is_dir():
            raise SdsError(f"MegaMek in {home} has no {needed} folder. Unpack the release again.")
    return Installation(home, jar, version, binding, java_needed)


def _version_in(archive: zipfile.ZipFile, names: set[str]) -> str:
    if "Version.properties" in names:
        text = archive.read("Version.properties").decode("latin-1")
        fields = dict(re.findall(r"^(\w+)\s*=\s*(\d+)", text, re.MULTILINE))
        parts = [fields[key] for key in ("major", "minor", "patch", "revision") if key in fields]
        if len(parts) >= 3:
            return ".".join(parts)
    for name in ("SuiteConstants", "MMConstants", "MegaMekConstants", "MegaMek"):
        entry = f"megamek/{name}.class"
        if entry in names and (found := _VERSION.search(archive.read(entry))):
            return found.group().decode()
    raise KeyError("version")
