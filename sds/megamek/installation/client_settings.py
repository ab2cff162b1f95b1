"""MegaMek's client settings, as far as they bear on which units it reads, and in what words."""

from contextlib import suppress
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from defusedxml import ElementTree

from sds.megamek.installation.install import Installation
from sds.megamek.installation.official_launcher import launcher_game_at

CLIENT_SETTINGS = Path("mmconf", "clientsettings.xml")

_PREFERENCE = "store[@name='ClientSettings']/preference[@name='{}']"


def external_user_folder(installation: Installation) -> Path | None:
    """Return the folder that the player chose for their own files. 0.49.13 has no such setting."""
    game = launcher_game_at(installation.home)
    settings = _read(installation).iterfind(_PREFERENCE.format("UserDir"))
    for named in (game.user_folder if game else "", *(each.get("value", "") for each in settings)):
        with suppress(OSError):  # a folder that is not ours to read
            if named.strip() and (installation.home / named).is_dir():
                return installation.home / named
    return None


def settings_for_the_bridge(installation: Installation, *, players_units: bool) -> bytes:
    """Return the player's settings, changed for a MegaMek that runs in another folder.

    The language is English, because MegaMek translates names that SDS reads, such as a vehicle's
    kind of movement. The external user folder is named in full, or else left out.
    """
    external = external_user_folder(installation) if players_units else None
    settings = _read(installation)
    if external and settings.find(_PREFERENCE.format("UserDir")) is None:
        store = SubElement(settings, "store", name="ClientSettings")
        SubElement(store, "preference", name="UserDir")
    for name, value in (("Locale", ""), ("UserDir", str(external or ""))):
        for setting in settings.iterfind(_PREFERENCE.format(name)):
            setting.set("value", value)
    return tostring(settings)


def _read(installation: Installation) -> Element:
    overriding = installation.home / "userdata" / CLIENT_SETTINGS
    file = overriding if overriding.exists() else installation.home / CLIENT_SETTINGS
    try:
        return ElementTree.fromstring(file.read_bytes())
    except (OSError, ValueError, LookupError, ElementTree.ParseError):
        return Element("MegaMekSettings")  # MegaMek, too, goes on with its defaults
