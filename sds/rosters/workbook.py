"""Turns each sheet of an .xlsx workbook into lines of tab-separated text."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date
from typing import Any

import openpyxl
from openpyxl.utils.cell import coordinate_to_tuple

from sds.errors import SdsError
from sds.rosters import limits
from sds.rosters.notes import Notes
from sds.rosters.table import Line
from sds.rosters.text import check_size, quoted

_LAST_ROW = 1_048_576
_MERGED = re.compile(r'<(?:\w+:)?mergeCell\s+ref="([A-Z]{1,3}\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_UNCALCULATED = re.compile(r'<c r="(\w+)"[^<>]*><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


def read_sheets(data: bytes, notes: Notes) -> dict[str, list[Line]]:
    """The lines of each sheet that is shown and holds anything, by the sheet's name."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = [part for part in archive.infolist() if "/media/" not in part.filename]
        check_size(sum(part.file_size for part in parts), f"{notes.source}, unpacked,")
        with warnings.catch_warnings(action="ignore"):  # of styles and the like
            return dict(_sheets(data, notes))
    except SdsError:
        raise
    except Exception as error:  # openpyxl has no family of errors for a damaged file
        raise SdsError(
            f"{notes.source} is not text, nor a workbook that SDS can open. Save it as .xlsx, "
            "CSV, plain text or a .mul file."
        ) from error


def _sheets(data: bytes, notes: Notes) -> Iterator[tuple[str, list[Line]]]:
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    count = 0
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            notes.unused(f"the hidden sheet {quoted(sheet.title)}")
            continue
        lines = []
        for number, cells in _rows(sheet, notes):
            limits.check_lines(count := count + 1, notes.source)
            lines.append(Line(number, "\t".join(cells), notes.source, f"{sheet.title}, row"))
        if lines:
            yield sheet.title, lines


def _rows(sheet: Any, notes: Notes) -> Iterator[tuple[int, list[str]]]:
    """Each row that holds anything. A merged cell's value is on every row that it spans."""
    # The streaming reader does not report merged cells, and the other has no bound on its memory.
    with sheet._get_source() as stream:
        xml = stream.read().decode("utf-8", "replace")
    last_rows = {coordinate_to_tuple(first): int(last) for first, last in _MERGED.findall(xml)}
    for cell in _UNCALCULATED.findall(xml):
        notes.unused(f"the formula in {sheet.title}!{cell}, which was saved with no result")
    sheet.reset_dimensions()  # some programs write wrong ones
    spanning: dict[int, tuple[str, int]] = {}
    width = 0
    for number, values in enumerate(sheet.iter_rows(max_row=_LAST_ROW, values_only=True), start=1):
        if values.count(None) == len(values):
            continue
        cells = {n: _text(value) for n, value in enumerate(values, start=1) if value is not None}
        limits.check_columns(max(cells), f"{notes.source}, {sheet.title}, row {number}")
        for column, text in cells.items():
            if (number, column) in last_rows:
                spanning[column] = text, last_rows[number, column]
        cells |= {column: text for column, (text, last) in spanning.items() if number <= last}
        width = max(width, *cells)
        if any(cells.values()):
            yield number, [cells.get(column, "") for column in range(1, width + 1)]


def _text(value: object) -> str:
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    text = " ".join((f"{value:.10g}" if isinstance(value, float) else str(value)).split())
    return '"' + text.replace('"', '""') + '"' if text.startswith('"') else text
