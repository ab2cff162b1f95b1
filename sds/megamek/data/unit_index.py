"""MegaMek's index of its unit files, built once for each state of those files.

The index in the player's own folder is never used. MegaMek trusts it by its date, so it may hold
units that have since changed, and it is written in the language that MegaMek was set to.
"""

import logging
import shutil
from collections.abc import Callable
from pathlib import Path

from sds.megamek.cache import cached, fingerprint, stamps
from sds.megamek.data.unit_files import OFFICIAL_LIST, UNIT_INDEX, unit_files
from sds.megamek.installation.install import Installation
from sds.megamek.running.workspace import unit_index_in, workspace

logger = logging.getLogger(__name__)


def unit_index(installation: Installation, load_units: Callable[[Path], None]) -> Path:
    """Return the index. `load_units` has a JVM read the units, in the folder that it is given.

    The units that come with MegaMek take long to read, so they have an index of their own, to
    which the player's are added.
    """

    def index(files: list[Path], start: Path | None) -> Path:
        def fill(kept: Path) -> None:
            logger.info("Indexing %s units (once)", "your own" if start else "MegaMek's")
            with workspace(installation, start, players_units=start is not None) as folder:
                load_units(folder)
                shutil.copy2(unit_index_in(folder, installation), kept)

        key = fingerprint(
            installation.jar_hash, *stamps([*files, installation.home / OFFICIAL_LIST])
        )
        return cached("unit-indexes", key, fill) / UNIT_INDEX

    every = unit_files(installation)
    own_folder = installation.home / installation.units_folder
    shipped = [file for file in every if file.is_relative_to(own_folder)]
    shipped_index = index(shipped, None)
    return shipped_index if shipped == every else index(every, shipped_index)
