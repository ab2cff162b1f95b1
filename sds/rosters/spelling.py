"""The parts of a design's name that may be spelt in several ways."""

import re
import unicodedata
from collections.abc import Iterator

STANDARD = ("", "(Standard)", "Standard")
"""What MegaMek's versions call a chassis's standard model."""

_TWO_NAMES = re.compile(r"(.+?) \((.+?)\)(.*)")
_NOT_SPELLING = re.compile("[\\s'\"`.\u00ad\u0300-\u036f\u2010-\u201f\u2212-]")


def aliases(chassis: str) -> Iterator[str]:
    """A chassis, and then each of its two names if it has a second in brackets."""
    yield chassis
    if (both := _TWO_NAMES.fullmatch(chassis)) and both[2] not in STANDARD:
        first, second, rest = both.groups()
        yield from (first + rest, second + rest, f"{second} ({first}){rest}")


def key_of(name: str) -> str:
    """A name without its case, spacing, accents, quotes and hyphens."""
    squeezed = name.replace(" ", "").replace("-", "")  # most of the work, and faster than a pattern
    return _NOT_SPELLING.sub("", unicodedata.normalize("NFKD", squeezed).casefold())
