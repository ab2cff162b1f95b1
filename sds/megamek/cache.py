"""The folder where SDS keeps what it can make again, shared safely between processes."""

import hashlib
import json
import os
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from filelock import FileLock

from sds.places import cache_root

_KEPT_SECONDS = 30 * 24 * 3600
_HASHES = ".sha256"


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


def sha256_of(file: Path) -> str | None:
    """Return a file's hash, or nothing if there is no such file."""
    if not file.is_file():
        return None
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


@contextmanager
def locked(kind: str, key: str) -> Iterator[Path]:
    """Give the place for a key's folder to one process at a time, which must make the folder."""
    folder = cache_folder(kind) / key
    with FileLock(folder.with_suffix(".lock")):
        is_new = not folder.exists()
        yield folder
        os.utime(folder)
        if is_new:
            _forget_unused(folder.parent)


def cached(kind: str, key: str, fill: Callable[[Path], None]) -> Path:
    """Return the folder stored under a key, calling `fill` on an empty one if there is none.

    One process fills while the others wait, and a folder appears whole or not at all. If any file
    that `fill` wrote has since changed or gone, the folder is made again.
    """
    with locked(kind, key) as folder:
        if not _is_whole(folder):
            unfinished = folder.with_suffix(".part")
            for spoilt in (unfinished, folder):
                shutil.rmtree(spoilt, ignore_errors=True)
            unfinished.mkdir()
            try:
                fill(unfinished)
                files = (file for file in unfinished.rglob("*") if file.is_file())
                hashes = {f.relative_to(unfinished).as_posix(): sha256_of(f) for f in files}
                folder.with_suffix(_HASHES).write_text(json.dumps(hashes), "utf-8")
                unfinished.rename(folder)
            finally:
                shutil.rmtree(unfinished, ignore_errors=True)
    return folder


def _is_whole(folder: Path) -> bool:
    try:
        hashes = json.loads(folder.with_suffix(_HASHES).read_bytes())
        return folder.is_dir() and all(sha256_of(folder / n) == h for n, h in hashes.items())
    except (OSError, ValueError):
        return False


@cache  # once in a run is enough
def _forget_unused(parent: Path) -> None:
    for lock in parent.glob("*.lock"):
        folder = lock.with_suffix("")
        try:
            if time.time() - folder.stat().st_mtime > _KEPT_SECONDS:
                shutil.rmtree(folder.rename(folder.with_suffix(".old")))
                folder.with_suffix(_HASHES).unlink()
        except OSError:
            continue  # being filled, or already forgotten
