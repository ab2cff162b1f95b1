"""Lists as a sentence gives them."""

from collections.abc import Iterable


def series(words: Iterable[object]) -> str:
    """Join one or more words: "a", "a and b", or "a, b and c"."""
    *most, last = map(str, words)
    return f"{', '.join(most)} and {last}" if most else last
