"""Faults in what the players gave a referee."""

from collections.abc import Iterable
from difflib import get_close_matches

from sds.errors import SdsError

_NAMES_LISTED = 12


class RuleError(SdsError):
    """A roster, roll, plot or choice that the rules do not allow."""


def hint(wrong: str, names: Iterable[str]) -> str:
    """A sentence that offers the names the player may have meant."""
    known = list(dict.fromkeys(names))
    if len(known) > _NAMES_LISTED:
        known = get_close_matches(wrong, known, n=3, cutoff=0.5) or [*known[:3], "..."]
    return f"Choose from: {', '.join(known)}."


def whole_number(text: str, low: int, high: int, what: str) -> int:
    """Read a whole number as a person or a spreadsheet writes it: 4, +4, 4.0 or 1,897."""
    digits = text.strip().replace("\N{MINUS SIGN}", "-")
    if digits[-2:] in (".0", ",0"):
        digits = digits[:-2]
    elif digits[-3:] in (".00", ",00"):
        digits = digits[:-3]
    if high >= 1000 and len(digits) > 4 and digits[-4] in ",.' \N{NO-BREAK SPACE}\u202f":
        digits = digits[:-4] + digits[-3:]
    try:
        value = int(digits)
    except ValueError:
        value = low - 1
    if not low <= value <= high:
        raise RuleError(f"{what} is '{text}', but must be a whole number from {low} to {high}.")
    return value
