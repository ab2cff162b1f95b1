"""Reads a document into forces of known designs, asking the player's MegaMek about new names."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from sds.errors import SdsError
from sds.rosters import limits
from sds.rosters.entries import Entry
from sds.rosters.forces import RosterForce, RosterUnit, group, name_faults, resolve
from sds.rosters.full_names import named_in_full
from sds.rosters.lists import read_list
from sds.rosters.lookup import Lookup
from sds.rosters.mekbay import LINK
from sds.rosters.names import NameIndex, shipped_names
from sds.rosters.notes import Notes, warn
from sds.rosters.reader import Document, Listing, list_units
from sds.rosters.table import Line
from sds.rosters.text import tidy


class MoreNames(Protocol):
    """The designs in a player's own MegaMek."""

    def holding(self, names: Sequence[str]) -> NameIndex | None:
        """All of them, if these names that are not in the corpus may be among them."""

    def replacing(self, designs: Collection[str]) -> NameIndex | None:
        """All of them, if the player has a file of their own for one of the corpus's designs."""


@dataclass(frozen=True)
class Roster:
    """The forces in a file. If it is a .mul, `xml` is its text."""

    forces: list[RosterForce]
    xml: str | None
    is_scenario: bool = False

    @property
    def units(self) -> list[RosterUnit]:
        return [unit for force in self.forces for unit in force.units]

    @property
    def sides(self) -> dict[str, "Roster"]:
        """A roster for each side that the file names."""
        forces: dict[str, list[RosterForce]] = {}
        for force in self.forces:
            if side := force.units[0].entry.side:
                forces.setdefault(side, []).append(force)
        return {side: replace(self, forces=its_own) for side, its_own in forces.items()}

    def side(self, name: str) -> "Roster | None":
        """The forces of one side, or of one of the factions that make it up."""
        key = tidy(name).casefold()
        forces = [
            force
            for force in self.forces
            if (side := force.units[0].entry.side)
            and key in (side.casefold(), force.path[0].casefold())
        ]
        return replace(self, forces=forces) if forces else None

    @property
    def mul(self) -> str | None:
        """The units of a .mul, for MegaMek's own parser."""
        from sds.rosters.entities import unit_list  # the XML parser is slow to import

        return self.xml and unit_list(self.xml, self.units)


def roster_of(
    source: Document | Sequence[str], more: MoreNames | None = None, any_size: bool = False
) -> Roster:
    """Read a document, or units given by name, and warn of whatever was not used."""
    lookup = Lookup([shipped_names()])
    listing = listing_of(source, lookup)
    # What looks like a remark or a mistake may be the model of a custom design.
    in_doubt = listing.notes.has_remarks or not all(lookup.design(e.name) for e in listing.entries)
    if more:
        known = {design.name for e in listing.entries if (design := lookup.design(e.name))}
        try:
            edited = more.replacing(known)
            further = more.holding(lookup.missed) if in_doubt and not edited else None
        except SdsError as error:
            trouble = f"Your own MegaMek's designs could not be searched. {error}"
            if faults := name_faults(listing.entries, lookup):
                raise SdsError(f"{faults}\n{trouble}") from None
            warn(trouble)
            edited = further = None
        if edited or further:
            lookup = Lookup([index for index in (edited, shipped_names(), further) if index])
            listing = listing_of(source, lookup)
    units = resolve(listing.entries, lookup)
    if told := str(listing.notes):
        warn(told)
    return Roster(group(units, any_size), listing.mul, listing.is_scenario)


def listing_of(source: Document | Sequence[str], lookup: Lookup) -> Listing:
    """List a document's units, or those given by name, each of which is like a line of a list."""
    if isinstance(source, Document):
        return list_units(source, lookup)
    if len(source) == 1 and LINK.fullmatch(source[0]):
        return list_units(Document("The link", source[0]), lookup)
    notes = Notes("The list")
    limits.check_units(len(source), notes.source)
    names = [tidy(name) for name in source]
    if all(lookup.matches(name) or not name for name in names) or not all(names):
        entries = [Entry(name, f"unit {number}") for number, name in enumerate(names, start=1)]
    else:
        lines = [
            Line(number, text, "", counted_as="unit")
            for number, name in enumerate(source, start=1)
            for text in name.splitlines()
            if text.strip()
        ]
        limits.check_lines(len(lines), notes.source)
        entries = read_list(lines, lookup, notes)
    if not entries:
        raise SdsError('The list names no units. List at least one, such as "Atlas AS7-D".')
    return Listing(named_in_full(entries, lookup, notes), notes)
