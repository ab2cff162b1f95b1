"""Names a kernel's machine code after everything that goes into it.

Numba builds in the value of each global that a kernel reads, and the code of each kernel that it
calls. So the key follows those names and hashes what it finds, whichever file that came from.
Comments, docstrings, line numbers and the rest of a file are no part of it.
"""

import dis
import enum
import hashlib
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.extending import is_jitted

_KEY_LENGTH = 24
_LIBRARIES = {"numba", "numpy", *sys.stdlib_module_names}
"""Packages whose versions are in the key, so that their functions need only be named."""


def kernel_key(kernel: Any, argument_types: Iterable[Any], processor: object) -> str:
    """Return a short name that changes whenever the machine code would."""
    tools = (sys.version, numba.__version__, np.__version__, processor)
    bounds_checked = numba.config.BOUNDSCHECK  # type: ignore[attr-defined]
    description = _Description()
    description.add((tools, bounds_checked, kernel, *argument_types))
    return description.digest.hexdigest()[:_KEY_LENGTH]


class _Description:
    """A hash of values, and of all that they lead to."""

    def __init__(self) -> None:
        self.digest = hashlib.sha256()
        self._functions_seen: set[FunctionType] = set()

    def add(self, value: Any) -> None:
        if isinstance(value, np.ndarray | np.void):
            self._write(value.dtype, value.shape, value.strides, value.tolist())
        elif isinstance(value, tuple):
            self.add(type(value))
            self._write(len(value))
            for item in value:
                self.add(item)
        elif isinstance(value, frozenset):
            self._write(sorted(map(repr, value)))
        elif isinstance(value, numba.types.Type):
            self._add_argument_type(value)
        elif isinstance(value, type):
            self._add_class(value)
        elif isinstance(value, CodeType):
            self._write(value.co_code, value.co_names, value.co_varnames, value.co_argcount)
            self.add(value.co_consts)
        elif is_jitted(value):
            self._write(sorted(value.targetoptions.items()))
            self.add(value.py_func)
        elif isinstance(value, FunctionType):
            self._add_function(value)
        elif isinstance(value, ModuleType):
            self._write(value.__name__)
        else:
            self._write(value)

    def _add_argument_type(self, kind: Any) -> None:
        """Numba's name for a type spells out a record's fields, but not a named tuple's."""
        self._write(str(kind))
        self.add(getattr(kind, "instance_class", None))
        if isinstance(kind, numba.types.BaseTuple):
            self.add(tuple(kind.types))  # type: ignore[attr-defined]
        elif isinstance(kind, numba.types.Optional):
            self.add(kind.type)

    def _add_class(self, kind: type) -> None:
        self._write(kind.__module__, kind.__qualname__)
        self._write(getattr(kind, "_fields", None), getattr(kind, "_field_defaults", None))
        if issubclass(kind, enum.Enum):
            self._write(dict(kind.__members__))

    def _add_function(self, function: FunctionType) -> None:
        self._write(function.__module__, function.__qualname__)
        if function in self._functions_seen or _in_library(function.__module__):
            return
        self._functions_seen.add(function)
        code = function.__code__
        undocumented = [None if each is function.__doc__ else each for each in code.co_consts]
        self.add(code.replace(co_consts=tuple(undocumented)))
        self.add(function.__defaults__)
        self.add(tuple(cell.cell_contents for cell in function.__closure__ or ()))
        self.add(tuple(_globals_read(function)))

    def _write(self, *parts: object) -> None:
        self.digest.update(ascii(parts).encode())


def _globals_read(function: FunctionType) -> Iterator[object]:
    """Yield the value of each global, or of `module.name` where the global is one of ours."""
    for name, *attributes in _dotted_names(function.__code__):
        value = function.__globals__.get(name)
        for attribute in attributes:
            if isinstance(value, ModuleType) and not _in_library(value.__name__):
                value = getattr(value, attribute, None)
        yield value


@cache
def _dotted_names(code: CodeType) -> list[tuple[str, ...]]:
    """Return the globals that code names, each with the attributes that it takes of it."""
    found: list[list[str]] = []
    after_global = False
    for instruction in dis.get_instructions(code):
        if instruction.opname == "LOAD_GLOBAL":
            found.append([instruction.argval])
            after_global = True
        elif after_global and instruction.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            found[-1].append(instruction.argval)
        elif instruction.opname != "EXTENDED_ARG":
            after_global = False
    inner = [_dotted_names(each) for each in code.co_consts if isinstance(each, CodeType)]
    return sorted(set(map(tuple, found)).union(*inner))


def _in_library(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES
