"""Tables for the terminal, in which a cell is always plain text."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from sds.rosters.text import printable

_WIDTH_OF_A_PIPE = 200
_GAP = "   "


def print_table(
    header: Sequence[str], rows: Iterable[Sequence[str]], *, numbers: bool = False
) -> None:
    """With `numbers`, the columns after the first are set to the right."""
    console = Console()
    console = console if console.is_terminal else Console(width=_WIDTH_OF_A_PIPE)
    titles, *lines = ([printable(cell) for cell in row] for row in (header, *rows))
    widths = [max(map(cell_len, cells)) for cells in zip_longest(titles, *lines, fillvalue="")]
    fits = sum(widths) + len(_GAP) * (len(widths) - 1) <= console.width
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for place, title in enumerate(titles):
        table.add_column(
            Text(title),
            justify="right" if numbers and place else "left",
            overflow="fold",
            min_width=widths[place] if fits else None,
        )
    # Rich takes a millisecond a row, so it is given the rows only if some cell must be folded.
    for line in () if fits else lines:
        table.add_row(*map(Text, line))
    console.print(table)
    for line in lines if fits else ():
        print(_GAP.join(_padded(line, widths, numbers)))


def _padded(cells: Sequence[str], widths: Sequence[int], numbers: bool) -> Iterator[str]:
    for place, (cell, width) in enumerate(zip(cells, widths, strict=False)):
        room = " " * (width - cell_len(cell))
        yield room + cell if numbers and place else cell + room
