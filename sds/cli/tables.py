"""Tables for the terminal, in which a cell is always plain text."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from sds.rosters.text import printable

_WIDTH_OF_A_PIPE = 200


def print_table(
    header: Sequence[str], rows: Iterable[Sequence[str]], *, numbers: bool = False
) -> None:
    """With `numbers`, the columns after the first are set to the right."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for place, name in enumerate(header):
        table.add_column(
            Text(printable(name)), justify="right" if numbers and place else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    console = Console()
    (console if console.is_terminal else Console(width=_WIDTH_OF_A_PIPE)).print(table)
