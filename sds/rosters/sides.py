"""The rosters and plots of a turn-order game, in the forms that players write them."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import PurePath

from sds.errors import SdsError
from sds.initiative import RefereedUnit, muster
from sds.initiative.errors import whole_number
from sds.initiative.grouping import group
from sds.initiative.names import assignments
from sds.initiative.roster import MAX_UNITS
from sds.initiative.simultaneous.plots import PLOT_COLUMNS
from sds.rosters.entries import Entry
from sds.rosters.lookup import Lookup
from sds.rosters.names import shipped_names
from sds.rosters.notes import Notes, warn
from sds.rosters.reader import Document, list_units
from sds.rosters.rows import fill_down
from sds.rosters.table import UNIT_COLUMNS, RosterTable, find_table
from sds.rosters.text import quoted, tidy
from sds.rosters.totals import ABOUT_THE_FORCE

_UNKNOWN_UNIT = {"pilot": "5", "gunner": "6", "power": "1", "weight": "medium", "drive": "6"}
"""What a unit has that is only counted: all are alike."""
_COLOSSAL_TONS = 1000
_KEYWORDS = {"Tank": "vehicle", "VTOL": "vehicle", "ProtoMek": "protomek"}
_UNDAMAGED_VALUE = re.compile(r" \(\d+\)$")
"""MekBay puts this after the Battle Value of a damaged unit."""


def read_sides(
    documents: Sequence[Document], group_by: str = "", tell: Callable[[str], None] = warn
) -> tuple[RefereedUnit, ...]:
    """One roster from them all. A document that names no sides is one side, called as it is.

    A document with no name is a count such as "IS:Alpha=4,Baker=2". `tell` is given a line for
    each document of which something was not used.
    """
    units: list[RefereedUnit] = []
    for number, document in enumerate(documents, start=1):
        side = PurePath(document.name).stem or f"Side {number}"
        if side.casefold() in {unit.side.casefold() for unit in units}:
            side = f"{side} {number}"
        units += _listed(document, side, tell) if document.name else _counted(document.text, side)
        if len(units) > MAX_UNITS:
            break  # for `muster` to refuse
    return muster(group(muster(units), group_by) if group_by else units)


def read_plots(
    documents: Sequence[Document], tell: Callable[[str], None] = warn
) -> tuple[dict[str, str], ...]:
    """Each row's `PLOT_COLUMNS`, with its "unit", "side" and "place"."""
    plots: list[dict[str, str]] = []
    for document in documents:
        notes = Notes(document.name)
        found: list[dict[str, str]] = []
        for name, lines in document.sheets(notes).items():
            table = find_table(lines, {*PLOT_COLUMNS, *UNIT_COLUMNS, "side"})
            if table and not table.titles.keys().isdisjoint(PLOT_COLUMNS):
                found += _plots(table, notes)
            else:
                notes.unused(f"the sheet {quoted(name)}")
        if not found:
            raise SdsError(
                f"{document.name} holds no plots. It needs a header with unit, start, facing, "
                "mode, mp and path."
            )
        if str(notes):
            tell(str(notes))
        plots += found
    return tuple(plots)


def _plots(table: RosterTable, notes: Notes) -> Iterator[dict[str, str]]:
    table.require("unit", *UNIT_COLUMNS)
    rows = table.rows(notes)
    if len(rows) > MAX_UNITS:
        raise SdsError(f"{notes.source} is over the limit of {MAX_UNITS:,} plots. Split it.")
    moving = any(row.get("mode").lower() not in ("", "stand") for row in rows)
    if moving or ("mode" not in table.titles and table.width > len(table.titles)):
        table.require("path")
    fill_down(rows, "side", notes)
    for row in rows:
        unit = row.get("unit", "design", "name") or tidy(f"{row.get('chassis')} {row.get('model')}")
        if not row.get("start", "facing") and (not unit or ABOUT_THE_FORCE.fullmatch(unit)):
            notes.unused_text(row.line.place, tidy(row.line.text))
            continue
        cells = {name: cell for name, cell in row.cells.items() if name not in UNIT_COLUMNS}
        yield {"unit": unit, **cells, "place": row.line.where}


def _counted(text: str, side: str) -> Iterator[RefereedUnit]:
    if named := re.match(r"([^=,:]+):(.*)", text, re.DOTALL):
        side, text = named[1], named[2]
    total = 0
    for formation, count in assignments(tidy(text), side, "Alpha=4,Baker=2"):
        size = whole_number(count, 1, MAX_UNITS - total, f"{side}: the size of {formation}")
        total += size
        for number in range(1, size + 1):
            row = {"side": side, "formation": formation, "unit": f"{formation} {number}"}
            yield RefereedUnit.from_row(_UNKNOWN_UNIT | row, side)


def _listed(document: Document, side: str, tell: Callable[[str], None]) -> list[RefereedUnit]:
    lookup = Lookup([shipped_names()])
    listing = list_units(document, lookup, turn_order=True)
    if len(listing.entries) > MAX_UNITS:
        raise SdsError(f"{document.name} is over the limit of {MAX_UNITS:,} units. Split it.")
    units = [_unit(entry, side, lookup) for entry in listing.entries]
    unknown = [entry for entry in listing.entries if not lookup.design(entry.name)]
    if len(unknown) < len(units):  # among designs, another name may be a typo or a title
        for entry in unknown:
            if not entry.in_table:
                listing.notes.choice(f"{quoted(entry.name)} as a unit, though it is no design")
    if told := str(listing.notes):
        tell(told)
    return units


def _unit(entry: Entry, side: str, lookup: Lookup) -> RefereedUnit:
    """A unit named as MegaMek names it has its design's figures, where the roster gives none."""
    row = {
        "side": entry.side or side,
        "unit": entry.label or entry.name,
        "formation": entry.force[-1].name if entry.force else "",
    }
    design = lookup.design(entry.name) if lookup.in_full(entry.name) else None
    if design:
        row |= {
            "power": str(design.bv),
            "weight": f"{min(design.tons, _COLOSSAL_TONS):.1f}",
            "drive": str(min(-(-3 * design.facts.walk // 2), 48)),
            "keywords": _KEYWORDS.get(design.facts.unit_type, ""),
        }
    given = dict(entry.columns)
    if "rating" in given:
        given["pilot"] = given.pop("rating")
    elif "gunner" not in given and (design or not entry.in_table):
        row |= {"gunnery": "4", "piloting": "5"}
    skills = {"gunnery": entry.gunnery, "piloting": entry.piloting}
    row |= {column: str(skill) for column, skill in skills.items() if skill is not None}
    if "power" in given:
        given["power"] = _UNDAMAGED_VALUE.sub("", given["power"])
    return RefereedUnit.from_row(row | given, entry.where)
