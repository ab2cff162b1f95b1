"""The largest rosters that SDS reads. Each limit is checked before the work that it bounds."""

import re
from itertools import islice

from sds.errors import SdsError

MAX_UNITS = 10_000
MAX_LINES = 15_000
"""Lines that are not blank."""
MAX_COLUMNS = 500
MAX_LIST_ITEMS = 60_000
"""The names, skills and remarks in a list, as commas and the like divide them."""
MAX_ITEM_LENGTH = 300
MAX_XML_ELEMENTS = 300_000
MAX_FACTIONS = 100
MAX_YAML_LENGTH = 250_000


def check_units(count: int, source: str) -> None:
    if count > MAX_UNITS:
        raise SdsError(f"{source} is over the limit of {MAX_UNITS:,} units. Split it.")


def check_lines(count: int, source: str) -> None:
    if count > MAX_LINES:
        raise SdsError(
            f"{source} is over the limit of {MAX_UNITS:,} units on {MAX_LINES:,} lines. Split it."
        )


def check_columns(count: int, where: str) -> None:
    if count > MAX_COLUMNS:
        raise SdsError(f"{where} is over the limit of {MAX_COLUMNS} columns. Remove some.")


def count_to(limit: int, pattern: re.Pattern[str], text: str) -> int:
    """Count a pattern's matches, but no further than one past the limit."""
    return sum(1 for _ in islice(pattern.finditer(text), limit + 1))
