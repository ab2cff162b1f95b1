"""Compiles the hot loops with Numba, and keeps their machine code from run to run.

A kernel may read constants, records and other kernels from any file. It is compiled again only
when its own code, or something that it reads, has changed.
"""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar, cast

import numba
from numpy.typing import NDArray

from sds.battle.kernel_cache import keep_machine_code

Array = NDArray[Any]
Record = Any
"""One row of a structured array."""

_Function = TypeVar("_Function", bound=Callable[..., Any])


def kernel(function: _Function) -> _Function:
    """Compile a function on first use."""
    return _compiled(function)


def leaf_kernel(function: _Function) -> _Function:
    """A kernel that makes no arrays, and so can skip reference counting on those it is given.
    It is written out inside the kernels that call it."""
    return _compiled(function, _nrt=False, forceinline=True)


def _compiled(function: _Function, **options: Any) -> _Function:
    dispatcher = numba.njit(nogil=True, error_model="numpy", **options)(function)
    if not hasattr(dispatcher, "compile"):  # under NUMBA_DISABLE_JIT, for a debugger
        return function
    keep_machine_code(dispatcher)
    dispatcher.compile = partial(_off_main_thread, dispatcher.compile)
    return cast(_Function, dispatcher)


def _off_main_thread(compile_for: Callable[[Any], Any], signature: Any) -> Any:
    """Python raises Ctrl-C on the main thread. Raised in one of LLVM's calls back into Python, it
    would be lost, and the compilation would fail. So the main thread only waits."""
    if threading.current_thread() is not threading.main_thread():
        return compile_for(signature)
    compiler = ThreadPoolExecutor(1)
    compiled = compiler.submit(compile_for, signature)
    compiler.shutdown(wait=False)
    return compiled.result()
