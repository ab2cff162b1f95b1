"""Where a hosted game's saves go, since the folder that MegaMek runs in is deleted."""

import itertools
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from sds.files import link_folder
from sds.megamek.play.keeping import data_folder
from sds.megamek.running.jvm import Jvm


@contextmanager
def keeping_saves(jvm: Jvm) -> Iterator[Path]:
    """Have a server write its saves straight into the data folder, and load them from there.

    A server that runs beside another gets a folder of its own, or each would replace the other's.
    """
    for number in itertools.count(1):
        folder = data_folder("savegames" if number == 1 else f"savegames-{number}")
        try:
            held = FileLock(folder / ".lock").acquire(timeout=0)
        except Timeout:
            continue
        with held:
            _keep_last_autosave(folder)
            link_folder(folder, jvm.directory / "savegames")
            yield folder
        return


def _keep_last_autosave(folder: Path) -> None:
    """The next game's first round replaces it, and it may be all that is left of the last."""
    autosave = folder / "autosave.sav.gz"
    if autosave.is_file():
        saved = time.strftime("%Y%m%d-%H%M%S", time.localtime(autosave.stat().st_mtime))
        if not (copy := folder / f"autosave-{saved}.sav.gz").exists():
            shutil.copy2(autosave, copy)
