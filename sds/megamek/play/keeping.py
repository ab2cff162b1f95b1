"""The folders in which `sds play` keeps recordings and memories, each of bounded size."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path

import platformdirs

from sds.wire.recording import SUFFIX

RECORDINGS_KEPT, MEMORIES_KEPT = 20, 200


def data_folder(kind: str) -> Path:
    root = os.environ.get("SDS_DATA_DIR") or platformdirs.user_data_path("sds", appauthor=False)
    folder = Path(root).absolute() / kind
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def new_recording(player: str) -> Path:
    name = re.sub(r"\W+", "-", player, flags=re.ASCII)[:30]
    stamp = time.strftime("%Y%m%d-%H%M%S")
    return data_folder("recordings") / f"game-{stamp}-{os.getpid()}-{name}{SUFFIX}"


def forget_old() -> None:
    """Delete the oldest files past each limit. A file that a player has renamed is left."""
    for kind, pattern, kept in (
        ("recordings", f"game-{'[0-9]' * 8}-*{SUFFIX}", RECORDINGS_KEPT),
        ("memories", "*.jsonl", MEMORIES_KEPT),
    ):
        with suppress(OSError):
            files = sorted(data_folder(kind).glob(pattern), key=lambda file: file.stat().st_mtime)
            for file in files[:-kept]:
                file.unlink()
