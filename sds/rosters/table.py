"""Finds a table in CSV or TSV text, whatever its separator and whatever stands above it."""

import csv
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

from sds.errors import SdsError
from sds.rosters.text import quoted, tidy

_SEPARATORS = "\t,;"
_HEADER_WITHIN = 50
"""How many lines that are not blank are tried as the header."""


@dataclass(frozen=True)
class Row:
    """A row's tidied cells, by the lower-case name of their column. A missing cell is empty."""

    line: int
    cells: dict[str, str]

    def get(self, *columns: str) -> str:
        """Return the first of these columns' cells that holds anything."""
        return next((self.cells[name] for name in columns if self.cells.get(name)), "")


def read_table(
    text: str, source: str, is_header: Callable[[Collection[str]], bool]
) -> list[Row] | None:
    """Read the rows under the first line whose lower-case cells `is_header` accepts.

    Returns None if there is no such line. Blank rows and repeats of the header are skipped.
    """
    lines = text.split("\n")
    written = [number for number, line in enumerate(lines) if line.strip()]
    for number in written[:_HEADER_WITHIN]:
        # Commonest first, since a column's title may itself hold a comma.
        for separator in sorted(_SEPARATORS, key=lines[number].count, reverse=True):
            try:
                _, cells = next(_records(lines[number : number + 1], separator, source, number))
            except SdsError:
                continue
            header = [cell.casefold() for cell in cells]
            if is_header(header):
                _refuse_repeats(header, is_header, f"{source}, line {number + 1}")
                if len(header) == 1:
                    separator = "\t"  # a list of names, in which a comma is part of the name
                return list(_rows(lines, number + 1, header, separator, source))
    return None


def _refuse_repeats(
    header: list[str], is_header: Callable[[Collection[str]], bool], where: str
) -> None:
    for name in dict.fromkeys(header):
        if header.count(name) > 1 and not is_header([other for other in header if other != name]):
            raise SdsError(f"{where}: two columns are called {quoted(name)}. Keep one.")


def _rows(
    lines: list[str], start: int, header: list[str], separator: str, source: str
) -> Iterator[Row]:
    for line, cells in _records(lines[start:], separator, source, start):
        if not any(cells) or [cell.casefold() for cell in cells] == header:
            continue
        if any(cells[len(header) :]):
            raise SdsError(
                f"{source}, line {line}: the row has more cells than the header has columns. "
                "Put quotes round a cell that holds the separator."
            )
        cells += [""] * (len(header) - len(cells))
        yield Row(line, dict(zip(header, cells, strict=False)))


def _records(
    lines: list[str], separator: str, source: str, skipped: int
) -> Iterator[tuple[int, list[str]]]:
    # A word processor curls the quotes round a cell as well as those within it.
    curled = re.compile(
        f"(^|{separator}) *[\u201c\u201d\u201e]([^\u201c\u201d]*)[\u201c\u201d] *(?={separator}|$)"
    )
    closing = "\ue000"
    feed = [curled.sub(r'\1"\2"', line) + "\n" for line in lines]
    reader = csv.reader([*feed, closing], delimiter=separator, skipinitialspace=True)
    line = skipped + 1
    try:
        for cells in reader:
            if cells == [closing]:
                return
            if cells and cells[-1].endswith(closing):
                raise SdsError(f"{source}, line {line}: a quote is never closed. Close it.")
            yield line, [tidy(cell) for cell in cells]
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        raise SdsError(f"{source}, line {line}: {error}. Check the quotes there.") from None
