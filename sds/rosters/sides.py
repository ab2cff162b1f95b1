"""The rosters and plots of a turn-order game, in the forms that players write them."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from sds.errors import SdsError
from sds.initiative import Unit, muster
from sds.initiative.errors import whole_number
from sds.initiative.grouping import group
from sds.initiative.names import assignments
from sds.initiative.roster import MAX_UNITS
from sds.rosters.entries import Entry
from sds.rosters.listing import parse_roster
from sds.rosters.names import shipped_names
from sds.rosters.table import read_table
from sds.rosters.text import tidy

_UNKNOWN_UNIT = {"pilot": "5", "gunner": "6", "power": "1", "weight": "medium", "drive": "6"}
"""What a unit has that is only counted: all are alike."""
_KEYWORDS = {"Tank": "vehicle", "VTOL": "vehicle", "ProtoMek": "protomek"}


@dataclass(frozen=True)
class Sheet:
    """A file's name and text. With no name, the text is a count such as "IS:Alpha=4,Baker=2"."""

    name: str
    text: str


def read_sides(sheets: Sequence[Sheet], group_by: str = "") -> tuple[Unit, ...]:
    """One roster from them all. A sheet that names no sides is one side, called as it is."""
    units: list[Unit] = []
    for number, sheet in enumerate(sheets, start=1):
        side = PurePath(sheet.name).stem or f"Side {number}"
        if side.casefold() in {unit.side.casefold() for unit in units}:
            side = f"{side} {number}"
        units += _listed(sheet, side) if sheet.name else _counted(sheet.text, side)
    return muster(group(muster(units), group_by) if group_by else units)


def read_plots(sheets: Sequence[Sheet]) -> tuple[dict[str, str], ...]:
    plots = []
    for sheet in sheets:
        rows = read_table(sheet.text, sheet.name, lambda columns: "unit" in columns)
        if not rows:
            raise SdsError(
                f"{sheet.name} holds no plots. It needs a header with unit, start, facing, mode, "
                "mp and path."
            )
        plots += [
            {key.replace(" ", "_"): cell for key, cell in row.cells.items()}
            | {"place": f"{sheet.name}, line {row.line}"}
            for row in rows
        ]
    return tuple(plots)


def _counted(text: str, side: str) -> Iterator[Unit]:
    if named := re.match(r"([^=,:]+):(.*)", text, re.DOTALL):
        side, text = named[1], named[2]
    total = 0
    for formation, count in assignments(tidy(text), side, "Alpha=4,Baker=2"):
        size = whole_number(count, 1, MAX_UNITS - total, f"{side}: the size of {formation}")
        total += size
        for number in range(1, size + 1):
            row = {"side": side, "formation": formation, "unit": f"{formation} {number}"}
            yield Unit.from_row(_UNKNOWN_UNIT | row, side)


def _listed(sheet: Sheet, side: str) -> list[Unit]:
    is_xml = sheet.text.lstrip().startswith("<")
    rows = None if is_xml else read_table(sheet.text, sheet.name, _is_header)
    if rows is None:
        return [_known(entry, side) for entry in parse_roster(sheet.text, sheet.name)]
    if not rows:
        raise SdsError(f"{sheet.name} has a header and no units. Add a row for each.")
    units = []
    for row in rows:
        cells = {"side": side, "formation": row.get("lance")} | row.cells
        cells["unit"] = row.get("unit") or f"{row.get('chassis')} {row.get('model')}"
        if row.get("piloting") and not row.get("pilot")[:1].isdecimal():
            cells["pilot"] = ""  # it is the pilot's name
        units.append(Unit.from_row(cells, f"{sheet.name}, line {row.line}"))
    return units


def _is_header(columns: Collection[str]) -> bool:
    return "unit" in columns or ("chassis" in columns and "model" in columns)


def _known(entry: Entry, side: str) -> Unit:
    """A unit named as MegaMek names it has its design's Battle Value, weight and speed."""
    row = {
        "side": side,
        "unit": entry.name,
        "formation": entry.force[-1].name if entry.force else "",
        "gunnery": str(4 if entry.gunnery is None else entry.gunnery),
        "piloting": str(5 if entry.piloting is None else entry.piloting),
    }
    if len(designs := shipped_names().matches(entry.name)) == 1:
        design = designs[0]
        row |= {
            "power": str(design.bv),
            "weight": f"{design.tons:.1f}",
            "drive": str(min(-(-3 * design.facts.walk // 2), 48)),
            "keywords": _KEYWORDS.get(design.facts.unit_type, ""),
        }
    return Unit.from_row(row, entry.where)
