"""Compiles the hot loops with Numba, once for each version of their source."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import caching
from numpy.typing import NDArray

Array = NDArray[Any]
Record = Any
"""One row of a structured array."""

_Function = TypeVar("_Function", bound=Callable[..., Any])
_PACKAGE = Path(__file__).resolve().parent.parent


@cache
def _stamp() -> str:
    paths = sorted(path for name in ("battle", "planner") for path in _PACKAGE.glob(f"{name}/*.py"))
    sources = (path.read_text(encoding="utf-8") for path in paths)
    kernels = "".join(source for source in sources if "kernel\ndef " in source)
    return hashlib.sha256(kernels.encode()).hexdigest()[:16]


class _Locator(caching._CacheLocator):
    """Keys machine code on every kernel's source.

    Numba's own cache looks at one file, and misses a change to a kernel that is called from it.
    """

    def __init__(self, function: Callable[..., Any], file: str) -> None:
        self._line = function.__code__.co_firstlineno
        self._py_file = file

    def get_cache_path(self) -> str:
        return str(platformdirs.user_cache_path("sds") / "kernels" / numba.__version__ / _stamp())

    def get_source_stamp(self) -> str:
        return _stamp()

    def get_disambiguator(self) -> str:
        return str(self._line)

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> "_Locator | None":
        if not function.__module__.startswith("sds."):
            return None
        locator = cls(function, file)
        try:
            locator.ensure_cache_path()  # type: ignore[no-untyped-call]
        except OSError:
            return None
        return locator


caching.CacheImpl._locator_classes.insert(0, _Locator)


def kernel(function: _Function) -> _Function:
    """Compile a function on first use. Constants it reads must be in a file that has a kernel."""
    return cast(_Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def leaf_kernel(function: _Function) -> _Function:
    """A kernel that makes no arrays, and so can skip reference counting on those it is given."""
    compiler = numba.njit(cache=True, nogil=True, error_model="numpy", _nrt=False)  # type: ignore[call-overload]
    return cast(_Function, compiler(function))
