"""Looks up a roster's units and groups them into forces."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sds.errors import SdsError
from sds.formations.criteria import LANCE_SIZE
from sds.formations.designs import Design
from sds.formations.facts import DesignFacts
from sds.rosters.entries import Entry
from sds.rosters.names import NameIndex, shipped_names
from sds.rosters.text import quoted

MoreNames = Callable[[], NameIndex | None]
"""Fetches further designs. It is called only if some name is not in the corpus."""

_STAR_OR_LEVEL_II = (5, 6)
_CANDIDATES_SHOWN = 8
_SEARCHES = 10
"""How many unknown names get suggestions. Each takes a search of every design."""


@dataclass(frozen=True)
class RosterUnit:
    """A listed unit and the design it names."""

    entry: Entry
    design: Design


@dataclass(frozen=True)
class RosterForce:
    """A leaf of a force tree. `path` runs from the top of the tree down to the force's own name."""

    path: tuple[str, ...]
    units: tuple[RosterUnit, ...]

    @property
    def name(self) -> str:
        return self.path[-1]

    @property
    def facts(self) -> tuple[DesignFacts, ...]:
        return tuple(unit.design.facts for unit in self.units)


def resolve(entries: Sequence[Entry], more: MoreNames | None = None) -> list[RosterUnit]:
    """Find each entry's design, or raise one error that lists every name in doubt."""
    names = shipped_names()
    found = {entry.name: names.matches(entry.name) for entry in entries}
    doubtful = [name for name, designs in found.items() if len(designs) != 1]
    further, trouble = None, []
    try:
        further = more() if doubtful and more else None
    except SdsError as error:
        trouble = [f"Your own MegaMek's designs could not be searched. {error}"]
    if further:
        names = further
        found |= {name: further.matches(name) or found[name] for name in doubtful}
        doubtful = [name for name in doubtful if len(found[name]) != 1]
    if doubtful:
        faults = {
            name: _fault(name, found[name], names if number < _SEARCHES else None)
            for number, name in enumerate(doubtful)
        }
        lines = [f"{e.where}: {faults[e.name]}" for e in entries if e.name in faults]
        raise SdsError("\n".join(lines + trouble))
    return [RosterUnit(entry, found[entry.name][0]) for entry in entries]


def group(units: Sequence[RosterUnit], any_size: bool = False) -> list[RosterForce]:
    """Make forces, in the order of their first units.

    Loose units make consecutive fours, "Lance 1" and so on. With `any_size`, exactly five or six
    loose units stay together, as a Star or a Level II.
    """
    loose = sum(not unit.entry.force for unit in units)
    size = loose if any_size and loose in _STAR_OR_LEVEL_II else LANCE_SIZE
    places = itertools.count()
    members: dict[tuple[str, ...] | int, list[RosterUnit]] = {}
    for unit in units:
        key = tuple(level.key for level in unit.entry.force) or next(places) // size
        members.setdefault(key, []).append(unit)

    taken = {unit.entry.force[-1].name.casefold() for unit in units if unit.entry.force}
    spare = (f"Lance {n}" for n in itertools.count(1) if f"lance {n}" not in taken)
    return [
        RosterForce(
            tuple(level.name for level in force[0].entry.force) or (next(spare),), tuple(force)
        )
        for force in members.values()
    ]


def _fault(name: str, designs: Sequence[Design], names: NameIndex | None) -> str:
    if designs:
        return f"{quoted(name)} is ambiguous. Choose from: {_some([d.name for d in designs])}."
    if names and (near := names.nearest(name)):
        return f"unknown unit {quoted(name)}. Nearest: {_some(near)}."
    return f"unknown unit {quoted(name)}. Give MegaMek's chassis and model."


def _some(names: Sequence[str]) -> str:
    rest = len(names) - _CANDIDATES_SHOWN
    return "; ".join(names[:_CANDIDATES_SHOWN]) + (f"; and {rest} more" if rest > 0 else "")
