"""Finds a table in text, whatever its separator and whatever stands above it."""

import csv
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

from sds.errors import SdsError
from sds.rosters import limits
from sds.rosters.columns import meaning
from sds.rosters.notes import Notes
from sds.rosters.text import quoted, tidy

SEPARATORS = "\t,;|"
UNIT_COLUMNS = frozenset({"unit", "design", "name", "chassis", "model"})
"""A table needs one of these."""

_HEADER_WITHIN = 50
"""How many lines that are not blank are tried as the header."""
_ROWS_SAMPLED = 20
_WRITTEN_LINE = re.compile(r"\S[^\n]*")
_GAP = re.compile(r" {2,}")
_DECORATION = re.compile(r"[-=_*~+:|,;\s\u2013\u2014\u2500-\u257f]*|```\w*|sep=.")


@dataclass(frozen=True)
class Line:
    """A line that is not blank. `place` is such as "line 3", and `where` adds the file's name."""

    number: int
    text: str
    source: str
    counted_as: str = "line"

    @property
    def place(self) -> str:
        return f"{self.counted_as} {self.number}"

    @property
    def where(self) -> str:
        return f"{self.source}, {self.place}" if self.source else self.place

    @property
    def words(self) -> str:
        """Its text, tidied, and without the empty cells at either end."""
        return tidy(self.text).strip(SEPARATORS + ' "')

    @property
    def is_decoration(self) -> bool:
        """Whether it says nothing, as a rule, a code fence or a row of empty cells does."""
        return bool(_DECORATION.fullmatch(self.text.strip()))


@dataclass(frozen=True)
class Row:
    """A row's tidied cells, by their column's name in `columns.TITLES`."""

    line: Line
    cells: dict[str, str]

    def get(self, *columns: str) -> str:
        """Return the first of these columns' cells that holds anything."""
        return next(filter(None, map(self.cells.get, columns)), "")


def written_lines(text: str, source: str) -> list[Line]:
    """The lines that are not blank, with their indentation."""
    limits.check_lines(limits.count_to(limits.MAX_LINES, _WRITTEN_LINE, text), source)
    lines, number, counted = [], 1, 0
    for found in _WRITTEN_LINE.finditer(text):
        start = text.rfind("\n", 0, found.start()) + 1
        number += text.count("\n", counted, start)
        counted = start
        lines.append(Line(number, text[start : found.end()], source))
    return lines


class RosterTable:
    """A header and the lines around it. `titles` has each column's title as it was written."""

    def __init__(self, lines: list[Line], at: int, separator: str, wanted: Collection[str]) -> None:
        self.above, self.header, self.below = lines[:at], lines[at], lines[at + 1 :]
        self._separator = separator
        self._header = cells_of(self.header, separator)
        self._meanings = [meaning(title, wanted) for title in self._header]
        self._places: dict[str, int] = {}
        for (column, _), place in sorted((m, n) for n, m in enumerate(self._meanings) if m):
            self._places.setdefault(column, place)
        self.titles = {column: self._header[place] for column, place in self._places.items()}

    @property
    def width(self) -> int:
        return sum(map(bool, self._header))

    @property
    def known_width(self) -> int:
        """How many of the header's cells are titles of wanted columns."""
        return sum(map(bool, self._meanings))

    @property
    def fits_its_rows(self) -> bool:
        """Whether the first row has cells, as the header has."""
        return all(self._separator in line.text for line in self.below[:1])

    @property
    def names_units(self) -> bool:
        return not UNIT_COLUMNS.isdisjoint(self.titles)

    def has_one_cell(self, line: Line) -> bool:
        return self._separator not in line.text.strip(self._separator + " ")

    def sample(self) -> list[tuple[dict[str, str], dict[int, str]]]:
        """The first rows, each as its known columns by name and its unknown ones by place."""
        rows = []
        for line, cells in islice(_records(self.below, self._separator), _ROWS_SAMPLED):
            cells = [_cell(cell) for cell in cells[: len(self._header)]]
            cells += [""] * (len(self._header) - len(cells))
            known = {column: cells[place] for column, place in self._places.items()}
            unknown = {place: cell for place, cell in enumerate(cells) if not self._meanings[place]}
            if not line.is_decoration:
                rows.append((known, unknown))
        return rows

    def adopt(self, place: int, column: str, notes: Notes) -> None:
        """Take a column whose title is unknown for what it is seen to hold."""
        self._places[column] = place
        self._meanings[place] = column, 0
        self.titles[column] = self._header[place]
        notes.choice(f"the column {quoted(self._header[place])} as the {column}s")

    def require(self, *columns: str) -> None:
        """Refuse a table that has none of these columns."""
        if not any(column in self.titles for column in columns):
            titles = ", ".join(map(quoted, islice(filter(None, self._header), 20)))
            raise SdsError(
                f'{self.header.where}: there is no "{columns[0]}" column, only {titles}. '
                "Add one, or rename one of these."
            )

    def rows(self, notes: Notes) -> list[Row]:
        """Read the rows, and note the lines above them and the columns that mean nothing."""
        self._refuse_repeats()
        for line in self.above:
            if not line.is_decoration:
                notes.unused_text(line.place, line.words)
        rows, width = [], len(self._header)
        unread = set(range(width)) - set(self._places.values())
        unseen = set(unread)
        titles = {column: title.casefold() for column, title in self.titles.items()}
        for line, cells in _records(self.below, self._separator):
            if line.is_decoration:
                continue
            if "".join(cells[width:]).strip():
                raise SdsError(
                    f"{line.where}: the row has more cells than the header has columns. "
                    "Give each column a title, and put quotes round a cell that holds the "
                    "separator."
                )
            cells += [""] * (width - len(cells))
            row = Row(line, {column: _cell(cells[n]) for column, n in self._places.items()})
            if any(row.cells[column].casefold() != title for column, title in titles.items()):
                unseen = {place for place in unseen if not cells[place].strip()}
                if "".join(cells).strip():
                    rows.append(row)
        for place in sorted(unread - unseen):
            notes.unused_column(self._header[place] or f"number {place + 1}")
        return rows

    def _refuse_repeats(self) -> None:
        for column, place in self._places.items():
            if self._meanings.count(self._meanings[place]) > 1 and column != "number":
                raise SdsError(
                    f"{self.header.where}: two columns are called {quoted(self._header[place])}. "
                    "Keep one, and put tables one below the other."
                )


def find_table(lines: list[Line], wanted: Collection[str]) -> RosterTable | None:
    """Find the line that has the most titles of wanted columns, with a unit's if any line has."""
    best, best_score = None, (False, 0)
    for at, line in enumerate(lines[:_HEADER_WITHIN]):
        # Commonest first, since a column's title may itself hold a comma.
        used = sorted(filter(line.text.count, SEPARATORS), key=line.text.count, reverse=True)
        for separator in used or "\t":
            written = line.text.rstrip(separator + " ")
            if (columns := written.count(separator) + 1) > limits.MAX_COLUMNS:
                titles = written.split(separator, limits.MAX_UNITS)
                if columns > limits.MAX_UNITS or any(meaning(t, UNIT_COLUMNS) for t in titles):
                    limits.check_columns(columns, line.where)
                continue  # a long list with commas
            try:
                table = RosterTable(lines, at, separator, wanted)
            except SdsError:  # a title may leave a quote open
                continue
            if (score := (table.names_units, len(table.titles))) > best_score:
                best, best_score = table, score
    return best


def gaps_as_tabs(lines: list[Line]) -> list[Line]:
    """Put tabs between columns that spaces line up, if every line has as many."""
    cells = [
        _GAP.split(line.text.strip()) for line in lines[:_HEADER_WITHIN] if not line.is_decoration
    ]
    widths = {len(row) for row in cells} - {1}
    if len(widths) != 1 or any("\t" in line.text for line in lines):
        return lines
    return [replace(line, text=_GAP.sub("\t", line.text.strip())) for line in lines]


def cells_of(line: Line, separator: str) -> list[str]:
    """The tidied cells of one line, of which there are at most `limits.MAX_COLUMNS`."""
    _, cells = next(_records([line], separator))
    return [_cell(cell) for cell in cells[: limits.MAX_COLUMNS]]


def _cell(text: str) -> str:
    """A cell, tidied, and without Markdown's marks for bold text."""
    return tidy(text).removeprefix("**").removesuffix("**")


def _records(lines: list[Line], separator: str) -> Iterator[tuple[Line, list[str]]]:
    # A word processor curls the quotes round a cell as well as those within it.
    between = re.escape(separator)
    curled = re.compile(
        f"(^|{between}) *[\u201c\u201d\u201e]([^\u201c\u201d]*)[\u201c\u201d] *(?={between}|$)"
    )
    closing = "\ue000"
    feed: Iterable[str] = (
        (line.text if line.text.isascii() else curled.sub(r'\1"\2"', line.text)) + "\n"
        for line in lines
    )
    reader = csv.reader(chain(feed, [closing]), delimiter=separator, skipinitialspace=True)
    at = 0
    try:
        for cells in reader:
            if at == len(lines):
                return
            if cells[-1].endswith(closing):
                raise SdsError(f"{lines[at].where}: a quote is never closed. Close it.")
            yield lines[at], cells
            at = reader.line_num
    except csv.Error as error:
        raise SdsError(f"{lines[at].where}: {error}. Check the quotes there.") from None
