"""A unit as someone listed it, before its name is looked up."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Level:
    """One level of a force tree. `key` tells apart two levels of one name."""

    name: str
    key: str

    @classmethod
    def named(cls, name: str) -> "Level":
        return cls(name, name.casefold())


@dataclass(frozen=True)
class Entry:
    """A listed unit.

    `where` places it for a message, as in "lance.txt, line 3". `force` runs down to the unit's own
    force, and is empty for a loose unit. `above` is what holds that force or that loose unit, such
    as a side or a company. `kind` is what the roster says of that, such as "Tracked".

    In a .mul, `entity` counts the file's entities from 1, and `specials` has the attributes of
    `mul.SPECIALS` that are set for this one.

    The rest is for turn orders. `label` is what the players call the unit where that is more than
    its name, as in "Atlas AS7-D #2", and `columns` holds what else was said of it, by the names in
    `columns.TITLES`. A unit `in_table` need not be a Mek, so its crew is not taken to be 4/5.
    """

    name: str
    where: str
    force: tuple[Level, ...] = ()
    pilot: str | None = None
    gunnery: int | None = None
    piloting: int | None = None
    above: tuple[Level, ...] = ()
    side: str | None = None
    label: str | None = None
    in_table: bool = False
    columns: Mapping[str, str] = field(default_factory=dict, hash=False)
    kind: str = ""
    entity: int = 0
    specials: frozenset[str] = frozenset()
