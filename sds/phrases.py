"""Lists and shares as a sentence gives them."""

from collections.abc import Iterable


def series(words: Iterable[object]) -> str:
    """Join one or more words: "a", "a and b", or "a, b and c"."""
    *most, last = map(str, words)
    return f"{', '.join(most)} and {last}" if most else last


def percent(share: float) -> int:
    """Only none is 0, and only all is 100."""
    return min(max(round(100 * share), 1), 99) if 0 < share < 1 else round(100 * share)
