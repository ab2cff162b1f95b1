"""Gives each listed unit its design's full name, where the roster shortens it or gives its kind."""

from collections.abc import Sequence
from dataclasses import replace

from sds.errors import SdsError
from sds.formations.designs import ListedDesign
from sds.rosters.entries import Entry
from sds.rosters.forces import ambiguity
from sds.rosters.kinds import is_kind
from sds.rosters.lookup import Lookup
from sds.rosters.notes import Notes
from sds.rosters.text import quoted


def named_in_full(entries: Sequence[Entry], lookup: Lookup, notes: Notes) -> list[Entry]:
    """Rename the units, and note each reading once. A unit's label keeps what was written."""
    firsts = {(entry.name, entry.kind): entry for entry in reversed(entries)}
    keys = dict.fromkeys((entry.name, entry.kind) for entry in entries)
    designs = {key: _meant(firsts[key], lookup, notes) for key in keys}
    return [
        replace(entry, name=design.name, label=entry.label or entry.name)
        if (design := designs[entry.name, entry.kind])
        else entry
        for entry in entries
    ]


def is_of_designs(entries: Sequence[Entry], lookup: Lookup) -> bool:
    """Whether a turn order's units are BattleTech's. In another game, a "Goblin" is no tank."""
    names = {entry.name for entry in entries}
    designs = sum(bool(lookup.in_full(name) or lookup.shortened(name).design) for name in names)
    return 2 * designs > len(names) or any(entry.kind for entry in entries)


def _meant(entry: Entry, lookup: Lookup, notes: Notes) -> ListedDesign | None:
    """The design that a unit is, if its name alone would not find that one in full."""
    name, kind = entry.name, entry.kind
    usual, in_full = lookup.unit(name), lookup.in_full(name)
    of_kind = lookup.of_kind(name, kind) if kind else ()
    if usual and len(of_kind) > 1:
        raise SdsError(f"{entry.where}: {ambiguity(name, of_kind)}")
    design = of_kind[0] if len(of_kind) == 1 else usual
    if design is None:
        return None
    reading = f"{quoted(name)} as the {design.name}"
    if is_kind(kind) and not of_kind and design.name != name:
        notes.choice(f"{reading}, though it is listed as {kind}")
    elif design not in in_full:
        notes.choice(reading)
    return None if in_full == [design] else design
