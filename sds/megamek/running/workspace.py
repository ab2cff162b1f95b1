"""The private folder that a MegaMek JVM runs in, so that it writes nothing among the player's."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from sds.megamek.cache import cache_folder
from sds.megamek.data.unit_files import OFFICIAL_LIST, UNIT_INDEX
from sds.megamek.installation.client_settings import CLIENT_SETTINGS, settings_for_the_bridge
from sds.megamek.installation.install import Installation
from sds.resources import shipped

_FOR_THE_WINDOW = ("fonts", "images", "models", "sounds")


def unit_index_in(folder: Path, installation: Installation) -> Path:
    """Return where a JVM that runs in `folder` keeps its index of the unit files."""
    return folder / "userdata" / installation.units_folder / UNIT_INDEX


@contextmanager
def workspace(
    installation: Installation, unit_index: Path | None, *, players_units: bool = True
) -> Iterator[Path]:
    """Lay out a folder that MegaMek takes for its own, starting from a copy of `unit_index`.

    Without `players_units`, MegaMek sees only the units that come with it.
    """
    runs = cache_folder("runs")
    _remove_abandoned(runs)
    folder = Path(tempfile.mkdtemp(prefix=f"{os.getpid()}-", dir=runs))
    try:
        _share_data(installation.home / "data", folder / "data")
        _copy(installation.home / "mmconf", folder / "mmconf")
        shutil.copyfile(shipped("bridge") / "log4j2.xml", folder / "mmconf" / "log4j2.xml")
        settings = settings_for_the_bridge(installation, players_units=players_units)
        (folder / CLIENT_SETTINGS).write_bytes(settings)
        if (installation.home / OFFICIAL_LIST).is_file():
            _copy_file(installation.home / OFFICIAL_LIST, folder / OFFICIAL_LIST)
        (folder / "logs").mkdir()
        with suppress(OSError):  # without it, the server only warns that it has no checksum
            (folder / "MegaMek.jar").symlink_to(installation.jar)
        boards, units = Path("userdata", "data", "boards"), "userdata" / installation.units_folder
        _copy(installation.home / boards, folder / boards)
        if players_units:
            _copy(installation.home / units, folder / units)
        # MegaMek writes its index beside the unit files unless userdata already holds one.
        index = unit_index_in(folder, installation)
        if unit_index:
            _copy_file(unit_index, index)
        else:
            index.parent.mkdir(parents=True, exist_ok=True)
            index.write_bytes(b"")
        yield folder
    finally:
        _remove(folder)


def _share_data(data: Path, place: Path) -> None:
    """Link to MegaMek's data. On a drive with no links, copy what a game with no window reads."""
    try:
        _link(data, place)
    except OSError:
        with suppress(FileNotFoundError):
            place.rmdir()  # Windows makes the folder first
        for entry in data.iterdir():
            if entry.is_file():
                _copy_file(entry, place / entry.name)
            elif entry.name not in _FOR_THE_WINDOW:
                _copy(entry, place / entry.name)


def _link(target: Path, link: Path) -> None:
    if sys.platform == "win32":
        import _winapi

        _winapi.CreateJunction(str(target), str(link))  # a symbolic link needs a privilege
    else:
        link.symlink_to(target, target_is_directory=True)


def _copy_file(source: Path, target: Path) -> None:
    """Copy with the time, by which MegaMek judges its index, but not a read-only mode."""
    status = source.stat()
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
    os.utime(target, ns=(status.st_atime_ns, status.st_mtime_ns))


def _copy(source: Path, target: Path) -> None:
    target.mkdir(parents=True)
    for file in source.rglob("*"):
        if file.is_file():
            _copy_file(file, target / file.relative_to(source))


def _remove(folder: Path) -> None:
    with suppress(OSError):
        shutil.rmtree(folder)  # which follows neither a link nor a junction


def _remove_abandoned(runs: Path) -> None:
    for folder in runs.iterdir():
        owner = folder.name.partition("-")[0]
        if owner.isdecimal() and not psutil.pid_exists(int(owner)):
            _remove(folder)
