"""The folders in which SDS keeps recordings and memories, each of bounded size."""

import itertools
import os
import re
import time
from contextlib import suppress
from pathlib import Path

import platformdirs

from sds.wire.recording import SUFFIX

RECORDINGS_KEPT, MEMORIES_KEPT = 20, 200
_LONGEST_NAME = 30


def data_folder(kind: str) -> Path:
    """Return the folder for one kind of file, creating it. That can raise `OSError`."""
    root = os.environ.get("SDS_DATA_DIR") or platformdirs.user_data_path("sds", appauthor=False)
    folder = Path(root).absolute() / kind
    folder.mkdir(parents=True, exist_ok=True)
    return folder


class Recordings:
    """Names a file for each seat and game: `named` and then NAME-2, or one in the data folder."""

    def __init__(self, named: Path | None = None) -> None:
        self._named = named
        self._numbers = itertools.count(1)

    def new(self, player: str) -> Path:
        number = next(self._numbers)
        suffix = f"-{number}" if number > 1 else ""
        if self._named:
            return self._named.with_stem(self._named.stem + suffix)
        name = re.sub(r"\W+", "-", player, flags=re.ASCII)[:_LONGEST_NAME]
        stamp = time.strftime("%Y%m%d-%H%M%S")
        return data_folder("recordings") / f"game-{stamp}-{os.getpid()}-{name}{suffix}{SUFFIX}"


def forget_old() -> None:
    """Delete the oldest files past each limit. A file that a player has renamed is left."""
    dated = f"game-{'[0-9]' * 8}-*"
    for kind, pattern, kept in (
        ("recordings", dated + SUFFIX, RECORDINGS_KEPT),
        ("reports", "*.html", RECORDINGS_KEPT),
        ("memories", "*.jsonl", MEMORIES_KEPT),
    ):
        with suppress(OSError):
            files = sorted(data_folder(kind).glob(pattern), key=lambda file: file.stat().st_mtime)
            for file in files[:-kept]:
                file.unlink()
