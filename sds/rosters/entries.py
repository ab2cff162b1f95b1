"""A unit as someone listed it, before its name is looked up."""

from dataclasses import dataclass

from sds.errors import SdsError
from sds.rosters.text import quoted

_WORST_SKILL = 8


@dataclass(frozen=True)
class Level:
    """One level of a force tree. `key` tells apart two levels of one name."""

    name: str
    key: str


@dataclass(frozen=True)
class Entry:
    """A listed unit.

    `where` places it for a message, as in "lance.txt, line 3". `force` runs from the top of its
    force tree down, and is empty for a loose unit.
    """

    name: str
    where: str
    force: tuple[Level, ...] = ()
    pilot: str | None = None
    gunnery: int | None = None
    piloting: int | None = None


def skill(text: str, where: str) -> int | None:
    """Read a gunnery or piloting skill; an empty one is None."""
    if not text:
        return None
    digit = text.removesuffix(".0")
    if len(digit) == 1 and "0" <= digit <= str(_WORST_SKILL):
        return int(digit)
    raise SdsError(f"{where}: {quoted(text)} is no skill. Give 0 to {_WORST_SKILL}, or nothing.")
