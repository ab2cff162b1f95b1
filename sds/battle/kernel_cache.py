"""Keeps compiled kernels in SDS's cache, a file for each kernel and set of argument types.

Numba's own cache watches only the file that a kernel is written in, so it would go on using a
constant or a called kernel that has changed in another. This one takes its place by way of
Numba's private names, which is why pyproject.toml gives Numba a ceiling.
"""

import hashlib
import os
import pickle
import secrets
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from numba.core import caching, compiler, serialize
from numba.core.runtime.nrt import rtsys

from sds.battle.kernel_key import kernel_key
from sds.places import cache_root

_SUFFIX = ".kernel"
_HASH_BYTES = hashlib.sha256().digest_size
_KEPT_SECONDS = 30 * 24 * 3600


def keep_machine_code(dispatcher: Any) -> None:
    """Make a function from `numba.njit` use SDS's cache."""
    dispatcher._cache = _KernelCache(dispatcher)


class _KernelCache(caching.NullCache):
    """A cache that is unwritable, full or damaged costs a compilation, and nothing else."""

    def __init__(self, dispatcher: Any) -> None:
        self._dispatcher = dispatcher

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # Numba's own cache first loads all that compiling needs, which takes a third of a second.
        rtsys.initialize(target_context)
        file = self._file(sig, target_context)
        try:
            content = file.read_bytes()
        except OSError:
            return None
        if content != _with_hash(content[:-_HASH_BYTES]):
            return None  # damaged machine code would crash the process
        stored = pickle.loads(content)
        with suppress(OSError):
            os.utime(file)
        return compiler.CompileResult._rebuild(target_context, *stored)  # type: ignore[no-untyped-call]

    def save_overload(self, sig: Any, cres: Any) -> None:
        if cres.library.has_dynamic_globals:
            return  # the code holds the address of a large array, which is good for this run only
        file = self._file(sig, cres.target_context)
        unfinished = file.with_suffix(f".{secrets.token_hex(4)}{_SUFFIX}")
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            _forget_unused(file.parent)
            unfinished.write_bytes(_with_hash(serialize.dumps(cres._reduce())))  # type: ignore[no-untyped-call]
            unfinished.replace(file)
        except OSError:
            with suppress(OSError):
                unfinished.unlink()

    def _file(self, signature: Any, target_context: Any) -> Path:
        key = kernel_key(self._dispatcher, signature, target_context.codegen().magic_tuple())
        return cache_root() / "kernels" / f"{self._dispatcher.__name__}-{key}{_SUFFIX}"


def _with_hash(content: bytes) -> bytes:
    return content + hashlib.sha256(content).digest()


@cache  # once in a run is enough
def _forget_unused(folder: Path) -> None:
    for file in folder.glob(f"*{_SUFFIX}"):
        with suppress(OSError):
            if time.time() - file.stat().st_mtime > _KEPT_SECONDS:
                file.unlink()
