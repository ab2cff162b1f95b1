"""Where MegaMek looks for unit files."""

from pathlib import Path

from sds.megamek.installation.client_settings import external_user_folder
from sds.megamek.installation.install import Installation

UNIT_INDEX = "units.cache"
OFFICIAL_LIST = Path("docs", "OfficialUnitList.txt")
"""MegaMek calls a unit canon only if it is listed here, and a host may allow no others."""

_UNIT_SUFFIXES = {".mtf", ".blk", ".mep", ".hmv", ".tdb", ".hmp", ".xml", ".dbm", ".zip"}


def unit_folders(installation: Installation) -> list[Path]:
    """Return MegaMek's own folder of units, then those that hold the player's."""
    home, units = installation.home, installation.units_folder
    external = external_user_folder(installation)
    return [home / units, home / "userdata" / units, *([external] if external else [])]


def unit_files(installation: Installation, *, players_only: bool = False) -> list[Path]:
    """Return every file in those folders that may hold a unit, or an archive of them."""
    return [
        file
        for folder in unit_folders(installation)[players_only:]
        for file in sorted(folder.rglob("*"))
        if file.suffix.lower() in _UNIT_SUFFIXES and file.is_file()
    ]
