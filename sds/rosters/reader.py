"""The one reader of rosters. It tells their forms apart by content, never by a file's name."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from sds.errors import SdsError
from sds.rosters import limits
from sds.rosters.entries import Entry, Level
from sds.rosters.full_names import is_of_designs, named_in_full
from sds.rosters.headings import LARGEST_FORCE
from sds.rosters.layout import item_of
from sds.rosters.lists import read_list
from sds.rosters.lookup import Lookup
from sds.rosters.meanings import adopt_unknown_columns
from sds.rosters.mekbay import read_links
from sds.rosters.notes import Notes
from sds.rosters.phrases import has_known_unit
from sds.rosters.rows import FORCE_COLUMNS, TURN_ORDER_COLUMNS, read_rows
from sds.rosters.scenario import SCENARIO_MARK, read_scenario
from sds.rosters.table import (
    UNIT_COLUMNS,
    Line,
    RosterTable,
    find_table,
    gaps_as_tabs,
    written_lines,
)
from sds.rosters.text import check_size, decode, name_of, quoted, read_bytes

_ZIP_MARK = b"PK\x03\x04"
_XML = re.compile(r"\s*<(?!https?:)")
_LINES_SAMPLED = 20


@dataclass(frozen=True)
class Document:
    """A file's name, and its bytes or its text."""

    name: str
    content: bytes | str

    @classmethod
    def at(cls, path: Path) -> "Document":
        """Read a file, or standard input if the path is "-"."""
        return cls(name_of(path), read_bytes(path))

    @property
    def is_workbook(self) -> bool:
        return isinstance(self.content, bytes) and self.content.startswith(_ZIP_MARK)

    @property
    def text(self) -> str:
        if isinstance(self.content, bytes):
            return decode(self.content, self.name or "A document")
        check_size(len(self.content), self.name)
        return self.content

    def sheets(self, notes: Notes) -> dict[str, list[Line]]:
        """The lines of each sheet of a workbook, by its name. Text is one sheet with no name."""
        if isinstance(self.content, bytes) and self.is_workbook:
            from sds.rosters.workbook import read_sheets  # openpyxl is slow to import

            return read_sheets(self.content, notes)
        return {"": written_lines(self.text, self.name)}


@dataclass(frozen=True)
class Listing:
    """The units that a document lists, known or not. `mul` is the XML of a .mul file."""

    entries: list[Entry]
    notes: Notes
    mul: str | None = None
    is_scenario: bool = False


def list_units(document: Document, lookup: Lookup, *, turn_order: bool = False) -> Listing:
    """Read a .mul file, a scenario, a workbook, a table, a list or links.

    With `turn_order`, a table's further columns are kept, and any name in it is a unit's.
    """
    notes, mul = Notes(document.name), None
    text = "" if document.is_workbook else document.text
    is_scenario = bool(SCENARIO_MARK.search(text))
    if _XML.match(text):
        from sds.rosters.mul import read_mul  # the XML parser is slow to import

        unit_list = read_mul(text, notes)
        entries, mul = unit_list.entries, unit_list.xml
    elif is_scenario:
        entries = read_scenario(text, notes)
    elif linked := read_links(text, lookup, notes):
        entries = linked
    else:
        decoded = document if document.is_workbook else replace(document, content=text)
        entries = list(_from_sheets(decoded.sheets(notes), lookup, notes, turn_order))
    if not entries:
        raise SdsError(
            f'{document.name} names no units. List at least one, such as "Atlas AS7-D".'
            + f"\n{notes}" * bool(str(notes))
        )
    if not turn_order or is_of_designs(entries, lookup):
        entries = named_in_full(entries, lookup, notes)
    return Listing(entries, notes, mul, is_scenario)


def _from_sheets(
    sheets: dict[str, list[Line]], lookup: Lookup, notes: Notes, turn_order: bool
) -> Iterator[Entry]:
    """Of several sheets, each that lists units is a side, a company or a lance of its name."""
    wanted = FORCE_COLUMNS | TURN_ORDER_COLUMNS if turn_order else FORCE_COLUMNS
    tables = {name: _roster_table(lines, wanted, lookup, notes) for name, lines in sheets.items()}
    rosters = [
        name
        for name, table in tables.items()
        if len(sheets) == 1 or _has_known_unit(sheets[name], lookup)
    ] or [name for name, table in tables.items() if table and table.names_units]
    if len(rosters) > 1:
        notes.choice(f"the sheets {', '.join(map(quoted, rosters))} as one roster")
    count = 0
    for name, table in tables.items():
        if name not in rosters:
            notes.unused(f"the sheet {quoted(name)}")
            continue
        if table:
            entries = read_rows(table, lookup, notes, turn_order=turn_order)
        else:
            entries = read_list(sheets[name], lookup, notes)
        limits.check_units(count := count + len(entries), notes.source)
        yield from _on_sheet(entries, name) if len(rosters) > 1 else entries


def _roster_table(
    lines: list[Line], wanted: frozenset[str], lookup: Lookup, notes: Notes
) -> RosterTable | None:
    """The table in these lines, unless they are a list in which some words resemble a header."""
    table = find_table(lines, wanted) or find_table(gaps_as_tabs(lines), wanted)
    if table is None:
        return None
    # Asking about a word that is no design builds every index of names, which is slow.
    header = [table.header] * (table.width > table.known_width)
    if _has_known_unit([*table.above, *header], lookup):
        return None
    if table.width == 1:  # a list may begin with "Mechs" or "Pilot", and go on in any way
        is_bare_column = table.titles.keys() == {"unit"} and not table.header.words.endswith(":")
        return table if is_bare_column else None
    if table.fits_its_rows:
        adopt_unknown_columns(table, lookup, notes)
    if len(table.titles) == 1 and table.titles.keys() <= UNIT_COLUMNS - {"name"}:
        return table
    is_header = table.fits_its_rows or (table.names_units and len(table.titles) > 1)
    return table if is_header and (table.names_units or len(table.titles) > 1) else None


def _has_known_unit(lines: Sequence[Line], lookup: Lookup) -> bool:
    return any(has_known_unit(item_of(line).text, lookup) for line in lines[:_LINES_SAMPLED])


def _on_sheet(entries: list[Entry], name: str) -> Iterator[Entry]:
    level = (Level.named(name),)
    is_force = len(entries) <= LARGEST_FORCE and not any(entry.force for entry in entries)
    for entry in entries:
        placed = (
            replace(entry, force=level) if is_force else replace(entry, above=level + entry.above)
        )
        yield replace(placed, side=entry.side or name)
