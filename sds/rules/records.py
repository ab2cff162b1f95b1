"""Lays out an annotated class as a row of a NumPy array.

The class is never instantiated. It gives the fields their names and types, for the reader and for
mypy, and a rule is handed a row that has them.
"""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, Protocol, TypeVar, get_args, get_origin, get_type_hints

import numpy as np

_Item = TypeVar("_Item")

Wide = Annotated[int, "i4"]
"""An id, a hex's index or a set of bits. A plain `int` has sixteen bits."""
Byte = Annotated[int, "i1"]
Rough = Annotated[float, "f4"]
_PLAIN = {int: "i2", float: "f8", bool: "?"}


class StateRow:
    """A record of fields."""


class Many(Protocol[_Item]):
    """An array. As a field it is annotated with its length."""

    def __getitem__(self, index: Any) -> _Item: ...
    def __setitem__(self, index: Any, value: _Item) -> None: ...
    def __iter__(self) -> Iterator[_Item]: ...
    def __len__(self) -> int: ...


@cache
def layout(row: type) -> np.dtype[Any]:
    """The type of a row whose fields Python too can read as attributes."""
    return np.dtype((np.record, _aligned(row)))


def _aligned(row: type) -> np.dtype[Any]:
    hints = get_type_hints(row, include_extras=True)
    if hidden := [name for name in hints if hasattr(np.record, name)]:
        raise TypeError(f"NumPy has its own meaning for {hidden}, so {row} cannot use it.")
    fields = [(name, _type_of(hint)) for name, hint in hints.items()]
    return np.dtype(fields, align=True)


def rows(row: type, shape: int | tuple[int, ...]) -> Any:
    """An array of rows, with every field at zero."""
    return np.zeros(shape, layout(row))


def _type_of(hint: Any) -> Any:
    if get_origin(hint) is not Annotated:
        return _PLAIN.get(hint) or _aligned(hint)
    kind, detail = get_args(hint)
    return (_type_of(get_args(kind)[0]), detail) if get_origin(kind) is Many else detail
