"""Tells an objective from an order: "hold 0815" is an order, and "objective: hold 0815" is not."""

import re
from typing import NamedTuple

_MARKED = re.compile(
    r"\s*(?:what(?:'s| is| are)\s+(?:our|the|your|my)\s+(?=objectives?\W*$)|(?:our|the|my)\s+)?"
    r"(?P<enemy>enemy\s+)?(?P<clear>clear\s+)?objectives?\b[\s:?]*(?:is\s+)?(?:to\s+)?(?P<words>.*)",
    re.IGNORECASE,
)


class StatedAim(NamedTuple):
    words: str
    """The objective, or "clear" to drop them, or nothing to ask how they stand."""
    enemy: bool
    """Whether it is that of the bot's enemy."""


def aim_in(text: str) -> StatedAim | None:
    marked = _MARKED.fullmatch(text)
    if not marked:
        return None
    return StatedAim("clear" if marked["clear"] else marked["words"].strip(), bool(marked["enemy"]))
