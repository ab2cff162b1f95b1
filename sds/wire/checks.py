"""The checks that decoding applies to every field, and the error that names the field.

The planner's compiled kernels index arrays with these numbers, so none reaches them unchecked.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from typing import Concatenate, ParamSpec, TypeVar

from google.protobuf.message import Message

from sds.battle.hexes import Hex
from sds.errors import SdsError
from sds.wire import limits
from sds.wire.v1 import battle_pb2

Size = tuple[int, int]
"""A board's width and height."""

LAST_FACING = 5
MAX_ROUND = 100_000
MAX_MODIFIER = 100

_LARGEST_CACHED_BYTES = 64 * 1024

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_Number = TypeVar("_Number", int, float)
_Message = TypeVar("_Message", bound=Message)
_Rest = ParamSpec("_Rest")


class MalformedError(SdsError):
    """A message breaks the contract. The text starts with the path of the field at fault."""

    def __init__(self, field: str, fault: str) -> None:
        super().__init__(field, fault)
        self.field = field
        self.fault = fault

    def __str__(self) -> str:
        return f"{self.field}: {self.fault}"

    def inside(self, parent: str) -> "MalformedError":
        return MalformedError(f"{parent}.{self.field}" if self.field else parent, self.fault)


def between(field: str, value: _Number, low: float, high: float) -> _Number:
    if not low <= value <= high:  # NaN fails too
        raise MalformedError(field, f"{value} is not between {low} and {high}")
    return value


def facing(field: str, value: int) -> int:
    return between(field, value, 0, LAST_FACING)


def modifier(field: str, value: int) -> int:
    return between(field, value, -MAX_MODIFIER, MAX_MODIFIER)


def name(field: str, text: str) -> str:
    at_most(field, text, limits.MAX_NAME_LENGTH, "characters")
    return text


def at_most(field: str, items: Sequence[object], limit: int, what: str = "entries") -> None:
    if len(items) > limit:
        raise MalformedError(field, f"{len(items):,} {what} is over the limit of {limit:,}")


def unique(field: str, what: str, keys: Iterable[Hashable]) -> None:
    seen: set[Hashable] = set()
    for key in keys:
        if key in seen:
            raise MalformedError(field, f"the {what} {key!r} occurs twice")
        seen.add(key)


def place(message: battle_pb2.Hex, size: Size) -> Hex:
    """A hex that must be on the board."""
    x, y = message.x, message.y
    if not (0 <= x < size[0] and 0 <= y < size[1]):
        raise MalformedError("", f"({x}, {y}) is off the {size[0]} by {size[1]} board")
    return Hex(x, y)


def places_on_board(messages: Iterable[battle_pb2.Hex], size: Size) -> tuple[Hex, ...]:
    """Those hexes that are on the board, where a game may well name others."""
    return tuple(Hex(m.x, m.y) for m in messages if 0 <= m.x < size[0] and 0 <= m.y < size[1])


def part(
    field: str,
    decode: Callable[_Rest, _Result],
    *args: _Rest.args,
    **kwargs: _Rest.kwargs,
) -> _Result:
    """Decode a nested message, so that a fault in it is named by its whole path."""
    try:
        return decode(*args, **kwargs)
    except MalformedError as error:
        raise error.inside(field) from None


def each(
    field: str,
    items: Sequence[_Item],
    limit: int,
    decode: Callable[Concatenate[_Item, _Rest], _Result],
    *args: _Rest.args,
    **kwargs: _Rest.kwargs,
) -> tuple[_Result, ...]:
    """Decode a repeated field of bounded length."""
    at_most(field, items, limit)
    decoded: list[_Result] = []
    try:
        for item in items:
            decoded.append(decode(item, *args, **kwargs))
    except MalformedError as error:
        raise error.inside(f"{field}[{len(decoded)}]") from None
    return tuple(decoded)


def remembered(
    kind: type[_Message], entries: int
) -> Callable[
    [Callable[Concatenate[_Message, _Rest], _Result]],
    Callable[Concatenate[_Message, _Rest], _Result],
]:
    """Make a decoder return the same object for the same bytes, without decoding them again."""

    def decorate(
        decode: Callable[Concatenate[_Message, _Rest], _Result],
    ) -> Callable[Concatenate[_Message, _Rest], _Result]:
        @lru_cache(maxsize=entries)
        def from_bytes(raw: bytes, /, *args: _Rest.args, **kwargs: _Rest.kwargs) -> _Result:
            return decode(kind.FromString(raw), *args, **kwargs)

        def cached(message: _Message, /, *args: _Rest.args, **kwargs: _Rest.kwargs) -> _Result:
            raw = message.SerializeToString()
            if len(raw) > _LARGEST_CACHED_BYTES:
                return decode(message, *args, **kwargs)
            return from_bytes(raw, *args, **kwargs)  # type: ignore[arg-type]

        return cached

    return decorate
