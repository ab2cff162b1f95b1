"""Looks up a roster's units and groups them into forces."""

import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from sds.errors import SdsError
from sds.formations.criteria import LANCE_SIZE
from sds.formations.designs import ListedDesign
from sds.formations.facts import DesignFacts
from sds.rosters.entries import Entry
from sds.rosters.lookup import Lookup
from sds.rosters.names import NameIndex
from sds.rosters.text import quoted

_STAR_OR_LEVEL_II = (5, 6)
_CANDIDATES_SHOWN = 20
_FAULTS_SHOWN = 30
_SEARCHES = 10
"""How many unknown names get suggestions. Each takes a search of every design."""


@dataclass(frozen=True)
class RosterUnit:
    """A listed unit and the design it names."""

    entry: Entry
    design: ListedDesign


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


def resolve(entries: Sequence[Entry], lookup: Lookup) -> list[RosterUnit]:
    """Find each entry's design, or raise one error that lists the names in doubt."""
    if faults := name_faults(entries, lookup):
        raise SdsError(faults)
    return [RosterUnit(entry, lookup.matches(entry.name)[0]) for entry in entries]


def name_faults(entries: Sequence[Entry], lookup: Lookup) -> str:
    """A line for each name that is unknown or ambiguous, with the names it may have meant."""
    doubtful = list(dict.fromkeys((e.where, e.name) for e in entries if not lookup.design(e.name)))
    shown = doubtful[:_FAULTS_SHOWN]
    names = list(dict.fromkeys(name for _, name in shown))
    faults = {
        name: _fault(name, _choices(name, lookup), lookup.indexes[-1] if n < _SEARCHES else None)
        for n, name in enumerate(names)
    }
    lines = [f"{where}: {faults[name]}" for where, name in shown]
    if rest := len(doubtful) - len(shown):
        lines.append(f"There are {rest:,} more such names.")
    return "\n".join(lines)


def group(units: Sequence[RosterUnit], any_size: bool = False) -> list[RosterForce]:
    """Make forces, in the order of their first units.

    Loose units make consecutive fours, "Lance 1" and so on. With `any_size`, exactly five or six
    loose units stay together, as a Star or a Level II.
    """
    loose = Counter(unit.entry.above for unit in units if not unit.entry.force)
    placed: Counter[tuple[str, ...]] = Counter()
    members: dict[tuple[str | int, ...], list[RosterUnit]] = {}
    for unit in units:
        above = tuple(level.key for level in unit.entry.above)
        own: tuple[str | int, ...] = tuple(level.key for level in unit.entry.force)
        if not own:
            together = any_size and loose[unit.entry.above] in _STAR_OR_LEVEL_II
            own = (0 if together else placed[above] // LANCE_SIZE,)
            placed[above] += 1
        members.setdefault(above + own, []).append(unit)

    taken = {unit.entry.force[-1].name.casefold() for unit in units if unit.entry.force}
    spare = (f"Lance {n}" for n in itertools.count(1) if f"lance {n}" not in taken)
    forces = []
    for force in members.values():
        entry = force[0].entry
        path = [level.name for level in entry.above + entry.force]
        forces.append(RosterForce((*path,) if entry.force else (*path, next(spare)), tuple(force)))
    return forces


def ambiguity(name: str, designs: Sequence[ListedDesign]) -> str:
    return f"{quoted(name)} is ambiguous. Choose from: {_some([d.name for d in designs])}."


def _choices(name: str, lookup: Lookup) -> Sequence[ListedDesign]:
    return lookup.matches(name) or lookup.shortened(name).designs


def _fault(name: str, designs: Sequence[ListedDesign], names: NameIndex | None) -> str:
    may_be_heading = names and not names.is_chassis(name) and not any(map(str.isdecimal, name))
    hint = " If it is a heading, end it with a colon." if may_be_heading else ""
    if len(designs) > 1:
        return ambiguity(name, designs) + hint
    near = [design.name for design in designs] or (names.nearest(name) if names else [])
    remedy = f"Nearest: {_some(near)}." if near else "Give MegaMek's chassis and model."
    return f"unknown unit {quoted(name)}. {remedy}{hint}"


def _some(names: Sequence[str]) -> str:
    rest = len(names) - _CANDIDATES_SHOWN
    return "; ".join(names[:_CANDIDATES_SHOWN]) + (f"; and {rest} more" if rest > 0 else "")
