"""The lines of a roster that name no unit: totals, remarks on the force, and empty places."""

import re

ABOUT_THE_FORCE = re.compile(
    r"(?:(?:grand |sub-?|lance |force |sum )?(?:totals?|sum)"
    r"(?: (?:bv|pv|points|tons|tonnage|units|battle value|cost|weight))?\b(?! [a-z])"
    r"|(?:total[^:]*|faction|era|year|date|notes?|name|rules|tech|commander|units|tonnage"
    r"|formation|bv|pv|points|battle value)(?: \w+)? ?:).*",
    re.I,
)
"""A line that tells of the whole force, and names no unit."""
EMPTY_PLACE = re.compile(
    r"[-\u2013\u2014]+|[(\[]?(?:empty|vacant|none|n/a|tb[ad])(?: bay| slot)?[)\]]?", re.I
)
"""What stands in a table's cell where there is no unit yet."""
_TOTAL = re.compile(r"\b(?:(?:sub-?)?totals?|sum|average|avg|remaining|budget)\b", re.I)


def speaks_of_a_total(text: str) -> bool:
    """Whether words such as "Total Bays" or "BV remaining" may be a total's. So may a nickname."""
    return bool(_TOTAL.search(text))
