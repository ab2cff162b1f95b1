"""Phrases shared by the reports on the corpus."""

from collections.abc import Iterable

_SHOWN = 5


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def some(names: Iterable[str], shown: int = _SHOWN) -> str:
    """Name the first few in alphabetical order, and count the rest."""
    listed = sorted(names)
    rest = len(listed) - shown
    return "; ".join(listed[:shown]) + (f"; and {rest:,} more" if rest > 0 else "")
