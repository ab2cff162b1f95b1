"""Keeps a player company while the model is compiled."""

from collections.abc import Iterator
from contextlib import contextmanager

_FIRST_RUN = "Getting ready. The first run on a computer compiles the game."


@contextmanager
def getting_ready(words: str = _FIRST_RUN) -> Iterator[None]:
    """Count the seconds of the block on a terminal."""
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    console = Console(stderr=True)
    columns = SpinnerColumn(), TextColumn(words), TimeElapsedColumn()
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        bar.add_task("")
        yield
