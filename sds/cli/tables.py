"""Tables for the terminal, in which a cell is always plain text."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import zip_longest

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from sds.rosters.text import printable

_WIDTH_OF_A_PIPE = 200
_NARROWEST = 2
_GAP = "   "


def print_table(
    header: Sequence[str], rows: Iterable[Sequence[str]], *, numbers: bool = False
) -> None:
    """With `numbers`, the columns after the first are set to the right."""
    console = Console()
    console = console if console.is_terminal else Console(width=_WIDTH_OF_A_PIPE)
    titles, *lines = ([printable(cell) for cell in row] for row in (header, *rows))
    widths = _widths([titles, *lines], console.width)
    head = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for place, (title, width) in enumerate(zip(titles, widths, strict=False)):
        head.add_column(
            Text(title),
            justify="right" if numbers and place else "left",
            overflow="fold",
            width=width,
        )
    console.print(head)

    @cache
    def folded(cell: str, width: int) -> list[str]:
        if cell_len(cell) <= width:
            return [cell]
        return [part.plain.rstrip() for part in Text(cell).wrap(console, width, overflow="fold")]

    for line in lines:  # as rows of Rich's own, each would take a millisecond
        for parts in zip_longest(*map(folded, line, widths), fillvalue=""):
            print(_GAP.join(_padded(parts, widths, numbers)))


def _widths(lines: Sequence[Sequence[str]], room: int) -> list[int]:
    """Each column's width. The widest give way until the table fits."""
    widths = [min(max(map(cell_len, cells)), room) for cells in zip_longest(*lines, fillvalue="")]
    while sum(widths) + len(_GAP) * (len(widths) - 1) > room and max(widths) > _NARROWEST:
        widths[widths.index(max(widths))] -= 1
    return widths


def _padded(cells: Sequence[str], widths: Sequence[int], numbers: bool) -> Iterator[str]:
    for place, (cell, width) in enumerate(zip(cells, widths, strict=False)):
        room = " " * (width - cell_len(cell))
        yield room + cell if numbers and place else cell + room
