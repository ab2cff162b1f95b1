"""Reads what MegaMek's official launcher knows: its games, their options, and its own Java."""

import json
import logging
import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sds.rosters.text import read_bytes

_REGISTRY = "launcher-registry.json"
_OPTIONS = f"{_REGISTRY}.launch-options.json"

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class LauncherGame:
    """A folder that the launcher lists."""

    home: Path
    chosen_for: frozenset[str]
    """The programs, of "megamek" and "mekhq", that the launcher starts from this folder."""
    options: Mapping[str, Any]
    """What the player has set in the launcher, for all games or for this one."""
    options_file: Path

    @property
    def user_folder(self) -> str:
        """The folder of the player's own files, which takes the place of MegaMek's setting."""
        return str(self.options.get("userDirectory", ""))


def launcher_games() -> list[LauncherGame]:
    """Return the launcher's games. Files that cannot be understood are named and passed over."""
    folder = next((each for each in _state_folders() if (each / _REGISTRY).is_file()), None)
    if folder is None:
        return []
    try:
        return _games_in(folder)
    except (ValueError, LookupError, TypeError, AttributeError) as fault:
        logger.warning("SDS cannot read the MegaMek Launcher's files in %s: %r", folder, fault)
        return []


def launcher_game_at(home: Path) -> LauncherGame | None:
    """Return the launcher's entry for a folder, if it has one."""
    return next((game for game in launcher_games() if game.home == home.resolve()), None)


def launcher_java() -> Path:
    """Return the folder of the Java that the launcher's installer brings, if it is installed."""
    if sys.platform == "win32":
        return _local_app_data() / "Programs" / "MegaMek Launcher" / "runtime"
    if sys.platform == "darwin":
        return Path("/Applications/MegaMek Launcher.app/Contents/runtime")
    return Path("/opt/megamek-launcher/lib/runtime")


def _games_in(folder: Path) -> list[LauncherGame]:
    registry = json.loads(read_bytes(folder / _REGISTRY))
    options = json.loads(read_bytes(folder / _OPTIONS)) if (folder / _OPTIONS).is_file() else {}
    preferred = registry.get("preferredInstallationIds") or {}
    chosen = {
        program: preferred.get(program, registry.get("defaultInstallationId"))
        for program in ("megamek", "mekhq")
    }
    games = []
    for entry in registry["installations"]:
        layers = (options.get("global"), (options.get("installations") or {}).get(entry["id"]))
        games.append(
            LauncherGame(
                Path(entry["canonicalRoot"]).resolve(),
                frozenset(program for program, game in chosen.items() if game == entry["id"]),
                {k: v for layer in layers for k, v in (layer or {}).items() if v is not None},
                folder / _OPTIONS,
            )
        )
    return games


def _state_folders() -> list[Path]:
    """Today's folder, and then that of the launcher's first releases."""
    if sys.platform == "win32":
        base = _local_app_data()
    elif sys.platform == "darwin":
        base = Path.home() / "Library" / "Application Support"
    elif state := os.environ.get("XDG_STATE_HOME"):
        base = Path(state)
    else:
        return [Path.home() / ".megamek-launcher", Path.home() / ".megamek"]
    return [base / "MegaMek Launcher", base / "MegaMek"]


def _local_app_data() -> Path:
    return Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local")
