"""Where MegaMek looks for unit files."""

from pathlib import Path

from defusedxml import DefusedXmlException, ElementTree

from sds.megamek.install import Installation

UNIT_INDEX = "units.cache"
CLIENT_SETTINGS = Path("mmconf", "clientsettings.xml")

_UNIT_SUFFIXES = {".mtf", ".blk", ".mep", ".hmv", ".tdb", ".hmp", ".xml", ".dbm", ".zip"}
_USER_FOLDER = "store[@name='ClientSettings']/preference[@name='UserDir']"


def unit_folders(installation: Installation) -> list[Path]:
    """Return MegaMek's own folder of units, then those that hold the player's."""
    home, units = installation.home, installation.units_folder
    external = external_user_folder(installation)
    return [home / units, home / "userdata" / units, *([external] if external else [])]


def unit_files(installation: Installation) -> list[Path]:
    """Return every file in those folders that may hold a unit, or an archive of them."""
    return [
        file
        for folder in unit_folders(installation)
        for file in sorted(folder.rglob("*"))
        if file.suffix.lower() in _UNIT_SUFFIXES and file.is_file()
    ]


def external_user_folder(installation: Installation) -> Path | None:
    """Return the "user files directory" of MegaMek's client settings, which 0.49.13 lacks."""
    home = installation.home
    overriding = home / "userdata" / CLIENT_SETTINGS
    try:
        settings = ElementTree.parse(overriding if overriding.exists() else home / CLIENT_SETTINGS)
    except (OSError, ElementTree.ParseError, DefusedXmlException):
        return None  # MegaMek, too, goes on with its defaults
    setting = settings.find(_USER_FOLDER)
    named = "" if setting is None else setting.get("value", "")
    return home / named if named.strip() and (home / named).is_dir() else None
