"""The folders in which SDS keeps recordings, reports and memories."""

import itertools
import os
import re
import time
from contextlib import suppress
from pathlib import Path

import platformdirs

from sds.errors import SdsError
from sds.outputs import unused
from sds.wire.recording import RECORDING, SUFFIX

GAMES_KEPT = 20
_LONGEST_NAME = 30
_RECEIPTS = ".made-by-sds"
"""A folder with an empty file for each that SDS may delete, under the name that SDS gave it."""


def data_folder(kind: str) -> Path:
    """Return the folder for one kind of file, creating it. That can raise `OSError`."""
    root = os.environ.get("SDS_DATA_DIR") or platformdirs.user_data_path("sds", appauthor=False)
    folder = Path(root).absolute() / kind
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def new_file(kind: str, name: str) -> Path:
    """Name a file that is not there yet, and that `forget_old` may delete in time."""
    file = unused(data_folder(kind) / name)
    (file.parent / _RECEIPTS).mkdir(exist_ok=True)
    (file.parent / _RECEIPTS / file.name).touch()
    return file


class Recordings:
    """Names a file for each seat and game: `named` and then NAME-2, or one in the data folder."""

    def __init__(self, named: Path | None = None) -> None:
        self._named = named
        self._numbers = itertools.count(1)

    def new(self, player: str) -> Path:
        number = next(self._numbers)
        suffix = f"-{number}" if number > 1 else ""
        if self._named:
            file = self._named.with_stem(self._named.stem + suffix)
            try:
                RECORDING.make_way(file)
            except SdsError:  # the game has begun, so it is too late to refuse
                return unused(file)
            return file
        name = re.sub(r"\W+", "-", player, flags=re.ASCII)[:_LONGEST_NAME]
        stamp = time.strftime("%Y%m%d-%H%M%S")
        return new_file("recordings", f"game-{stamp}-{os.getpid()}-{name}{suffix}{SUFFIX}")


def forget_old() -> None:
    """Delete the oldest recordings and reports that `new_file` named, and never any other file."""
    for kind in ("recordings", "reports"):
        with suppress(OSError):
            folder = data_folder(kind)
            receipts = sorted((folder / _RECEIPTS).iterdir(), key=_age)
            present = [receipt for receipt in receipts if (folder / receipt.name).is_file()]
            for receipt in present[:-GAMES_KEPT]:
                (folder / receipt.name).unlink()
            for receipt in receipts[:-GAMES_KEPT]:
                if not (folder / receipt.name).exists():
                    receipt.unlink()


def _age(receipt: Path) -> tuple[int, str]:
    return receipt.stat().st_mtime_ns, receipt.name
