"""What SDS remembers about this computer: where MegaMek and Java are."""

import json
import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from sds.errors import SdsError
from sds.files import write_whole

FORMAT = 1
_LARGEST_BYTES = 1 << 20


@dataclass(frozen=True)
class Remembered:
    """Places that the player has named before."""

    megamek: Path | None = None
    java: Path | None = None


def settings_file() -> Path:
    """Return where the settings are kept, whether or not there are any."""
    root = os.environ.get("SDS_CONFIG_DIR") or platformdirs.user_config_path("sds", appauthor=False)
    return Path(root) / "settings.json"


def recall() -> Remembered:
    """Return what was remembered, or nothing if there is no settings file."""
    stored = _stored()
    megamek, java = (Path(stored[key]) if stored.get(key) else None for key in ("megamek", "java"))
    return Remembered(megamek, java)


def remember(*, megamek: Path | None = None, java: Path | None = None) -> None:
    """Store the places given, and keep whatever else the file holds."""
    places = {key: str(path) for key, path in (("megamek", megamek), ("java", java)) if path}
    text = json.dumps({"format": FORMAT, **_stored(), **places}, indent=2, ensure_ascii=False)
    write_whole(settings_file(), f"{text}\n".encode(errors="backslashreplace"))


def _stored() -> dict[str, str]:
    file = settings_file()
    try:
        with file.open("rb") as stream:
            content = stream.read(_LARGEST_BYTES + 1)
    except FileNotFoundError:
        return {}
    if len(content) > _LARGEST_BYTES:
        raise _unreadable(file, "it is over a megabyte long")
    try:
        stored = json.loads(content)  # from bytes, it detects UTF-16 and a byte-order mark
    except UnicodeDecodeError as error:
        raise _unreadable(file, "it is not saved as UTF-8") from error
    except (ValueError, RecursionError) as error:
        raise _unreadable(file, f"it is not JSON: {error}") from error
    if not isinstance(stored, dict) or not isinstance(stored.get("format"), int):
        raise _unreadable(file, 'it has no "format" number')
    if stored["format"] > FORMAT:
        raise SdsError(
            f"{file} was written by a newer SDS (format {stored['format']}; this one reads "
            f"{FORMAT}). Upgrade SDS, or delete the file."
        )
    for key in ("megamek", "java"):
        if not isinstance(stored.get(key), str | None):
            raise _unreadable(file, f'"{key}" is not a path in quotes')
    return stored


def _unreadable(file: Path, why: str) -> SdsError:
    return SdsError(f"{file} cannot be read: {why}. Mend it, or delete it and run `sds doctor`.")
