"""Keeps a player company while the model is compiled."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def getting_ready() -> Iterator[None]:
    """Count the seconds of the block on a terminal."""
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    words = TextColumn("Getting ready. The first run on a computer compiles the game.")
    console = Console(stderr=True)
    columns = SpinnerColumn(), words, TimeElapsedColumn()
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        bar.add_task("")
        yield
