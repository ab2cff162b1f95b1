"""The folder where SDS keeps what it can make again, shared safely between processes."""

import hashlib
import os
import shutil
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from filelock import FileLock

from sds.places import cache_root

_KEPT_SECONDS = 30 * 24 * 3600


def cache_folder(kind: str) -> Path:
    """Return the cache's folder for one kind of thing, creating it."""
    folder = cache_root() / kind
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def fingerprint(*parts: str | bytes) -> str:
    """Return a short name that changes whenever any part does."""
    digest = hashlib.sha256()
    for part in parts:
        digest.update(hashlib.sha256(os.fsencode(part)).digest())
    return digest.hexdigest()[:20]


def stamps(files: Iterable[Path]) -> list[str]:
    """Return a line for each file that exists, which changes when the file does."""
    statuses = ((file, file.stat()) for file in files if file.is_file())
    return [f"{file} {status.st_size} {status.st_mtime_ns}" for file, status in statuses]


def cached(kind: str, key: str, fill: Callable[[Path], None]) -> Path:
    """Return the folder stored under a key, calling `fill` on an empty one if there is none.

    One process fills while the others wait, and a folder appears whole or not at all.
    """
    folder = cache_folder(kind) / key
    with FileLock(folder.with_suffix(".lock")):
        if not folder.is_dir():
            unfinished = folder.with_suffix(".part")
            shutil.rmtree(unfinished, ignore_errors=True)
            unfinished.mkdir()
            try:
                fill(unfinished)
                unfinished.rename(folder)
            finally:
                shutil.rmtree(unfinished, ignore_errors=True)
            _forget_unused(folder.parent)
        os.utime(folder)
    return folder


def _forget_unused(parent: Path) -> None:
    for lock in parent.glob("*.lock"):
        folder = lock.with_suffix("")
        try:
            if time.time() - folder.stat().st_mtime > _KEPT_SECONDS:
                shutil.rmtree(folder.rename(folder.with_suffix(".old")))
        except OSError:
            continue  # being filled, or already forgotten
