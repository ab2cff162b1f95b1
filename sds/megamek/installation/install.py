"""Finds the player's MegaMek and reads its version. Nothing is ever written in its folder."""

import hashlib
import os
import re
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

import platformdirs

from sds.errors import SdsError
from sds.megamek.installation.official_launcher import launcher_games
from sds.megamek.installation.settings import recall

Binding = Literal["v49", "v50"]

VERIFIED_VERSION = "0.49.13"
SUPPORTED = f"MegaMek {VERIFIED_VERSION} or any from 0.50.07 on"

_LAB_PLACES = ("MegaMekLab.jar", "lib/MegaMekLab.jar", "MegaMekLab.exe")
_GAME_PLACES = ("MegaMek.jar", "MegaMek.exe", "MekHQ.exe", "MekHQ.jar", "lib/MekHQ.jar")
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
    def caveat(self) -> str | None:
        """What a player should be told about a version that SDS has not been run against."""
        if self.verified:
            return None
        return (
            f"SDS is unverified on MegaMek {self.version}: it has been run only on "
            f"{VERIFIED_VERSION}. `sds doctor` tries it in a short game on this computer."
        )

    @property
    def units_folder(self) -> Path:
        """Where the unit files lie, relative to `home`."""
        return Path("data", "mechfiles" if self.binding == "v49" else "mekfiles")

    @property
    def classpath(self) -> list[Path]:
        """MegaMek's jar and its libraries, without the programs that come with MekHQ."""
        jars = sorted((self.home / "lib").glob("*.jar"))
        return [self.jar, *(j for j in jars if not j.name.lower().startswith(_OTHER_PROGRAMS))]

    @property
    def mekhq(self) -> Path | None:
        """MekHQ's jar, if this release has one. On Windows it may be inside MekHQ.exe."""
        return _jar_in(self.home, "MekHQ")

    @cached_property
    def jar_hash(self) -> str:
        """The SHA-256 of MegaMek's jar."""
        with self.jar.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()


def find_installation(path: Path | str | None = None, *, mekhq: bool = False) -> Installation:
    """Return the MegaMek that is named, that was last chosen, or else the newest that is found.

    With `mekhq`, only a release that holds MekHQ counts.
    """
    return candidates(path, mekhq=mekhq)[0]


def candidates(path: Path | str | None = None, *, mekhq: bool = False) -> list[Installation]:
    """Return the MegaMek that the player has chosen, or else all that are found, newest first."""

    def serves(folder: Path) -> bool:
        return _jar_in(folder, "MekHQ") is not None if mekhq else not _is_lab(folder)

    if named := path or os.environ.get("MEGAMEK_HOME"):
        source = "--megamek" if path else "MEGAMEK_HOME"
        folders = _named(Path(named).expanduser(), source)
        if found := _usable(list(filter(serves, folders))):
            return found[:1]
        if not mekhq:
            raise SdsError(
                f"{folders[0]} holds MegaMekLab, which has no game in it. "
                f"Point {source} at the folder that MegaMek or MekHQ was unpacked to."
            )
        if path:
            raise SdsError(
                f"There is no MekHQ in {path}. "
                "Point --megamek at the folder that MekHQ was unpacked to."
            )
    remembered = recall().megamek
    if remembered is not None and _jar_in(remembered) and serves(remembered):
        return [_read(remembered)]
    listed = [game for game in launcher_games() if _jar_in(game.home) and serves(game.home)]
    for game in listed:
        if ("mekhq" if mekhq else "megamek") in game.chosen_for:
            with suppress(SdsError):  # SDS cannot use it, and another may serve
                return [_read(game.home)]
    folders = [folder for place in _usual_places() for folder in _releases_in(place)]
    found = _usable([*(game.home for game in listed), *filter(serves, folders)])
    if not found and mekhq:
        raise MegaMekNotFoundError("MekHQ was not found. Name its folder with --megamek FOLDER.")
    if not found:
        raise MegaMekNotFoundError(
            f"MegaMek was not found. Unpack {SUPPORTED}; then name its folder once, with "
            "`sds doctor --megamek FOLDER`, or set MEGAMEK_HOME."
        )
    return found


def _usual_places() -> list[Path]:
    home = Path.home()
    places = [
        home,
        *(home / name for name in ("Desktop", "Documents", "Downloads", "Games", "Applications")),
        # These differ from the above where folders are translated or moved to OneDrive.
        platformdirs.user_desktop_path(),
        platformdirs.user_documents_path(),
        platformdirs.user_downloads_path(),
    ]
    if sys.platform == "win32":
        drive = Path(os.environ.get("SYSTEMDRIVE", "C:") + "/")
        places += [drive, drive / "Games", drive / "Program Files"]
    else:
        places += [Path("/Applications" if sys.platform == "darwin" else "/opt")]
    return list(dict.fromkeys(places))


def _named(path: Path, source: str) -> list[Path]:
    """Return the releases at or just under a path that the player gave: one at least."""
    folder = path
    if path.is_file():  # the jar, or the program that the player double-clicks
        if path.name.lower().endswith((".zip", ".gz", ".tar")):
            raise SdsError(f"{path} is an archive. Unpack it, and point {source} at the folder.")
        folder = path.absolute().parent
    if folder.name == "lib":
        folder = folder.parent
    found = [folder] if _jar_in(folder) else list(_releases_in(folder))
    if not found:
        raise SdsError(
            f"There is no MegaMek.jar in {path}. "
            f"Point {source} at the folder that MegaMek or MekHQ was unpacked to."
        )
    return found


def _jar_in(folder: Path, program: str = "MegaMek") -> Path | None:
    """Up to 0.49, a Windows release has the jar only inside the program's .exe."""
    for jar in (folder / f"{program}.jar", folder / "lib" / f"{program}.jar"):
        if jar.is_file():
            return jar
    wrapped = folder / f"{program}.exe"
    return wrapped if zipfile.is_zipfile(wrapped) else None


def _is_lab(folder: Path) -> bool:
    """MegaMekLab has MegaMek.jar as a library, but not the data that a game needs."""
    has_lab = any((folder / name).is_file() for name in _LAB_PLACES)
    return has_lab and not any((folder / name).is_file() for name in _GAME_PLACES)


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


def _usable(folders: list[Path]) -> list[Installation]:
    """Return the releases that SDS can use, newest first, or raise the first one's fault."""
    usable, faults = [], []
    for folder in dict.fromkeys(folder.resolve() for folder in folders):
        try:
            usable.append(_read(folder))
        except SdsError as fault:
            faults.append(fault)
    if faults and not usable:
        raise faults[0]
    return sorted(usable, key=lambda found: _numbers(found.version), reverse=True)


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(int(number) for number in version.split("."))


def _read(home: Path) -> Installation:
    jar = _jar_in(home) or home / "MegaMek.jar"
    try:
        with zipfile.ZipFile(jar) as archive:
            names = set(archive.namelist())
            version = _version_in(archive, names)
            java_needed = int.from_bytes(archive.read("megamek/MegaMek.class")[6:8]) - 44
    except (zipfile.BadZipFile, zlib.error, KeyError) as error:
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
        if {"major", "minor", "patch"} <= fields.keys():
            version = f"{fields['major']}.{fields['minor']}.{int(fields['patch']):02}"
            return f"{version}.{fields['revision']}" if "revision" in fields else version
    for name in ("SuiteConstants", "MMConstants", "MegaMekConstants", "MegaMek"):
        entry = f"megamek/{name}.class"
        if entry in names and (found := _VERSION.search(archive.read(entry))):
            return found.group().decode()
    raise KeyError("version")
