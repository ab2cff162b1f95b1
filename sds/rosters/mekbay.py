"""Reads the link by which MekBay shares a force. Its other exports are tables and .mul files."""

import re
from urllib.parse import parse_qs

from sds.errors import SdsError
from sds.rosters import limits
from sds.rosters.entries import Entry, Level
from sds.rosters.names import NameIndex
from sds.rosters.skills import skills

LINK = re.compile(r"\s*https?://\S+\s*")

_KIND_OF_UNIT = re.compile(r"\A[A-Z]{2}")
_CREW_MEMBER = 2
"""Each has a gunnery and a piloting skill."""


def read_link(link: str, source: str, names: NameIndex) -> list[Entry]:
    """Read "...?units=Alpha;battle-lance~BMAtlas_AS7D:3:4,BMLocust_LCT1V|Baker~...".

    A bar divides the groups, and a group's name and formation come before a tilde.
    """
    limits.check_units(link.count("_"), source)
    listed = parse_qs(link.strip().partition("?")[2].partition("#")[0]).get("units")
    if not listed:
        raise SdsError(
            f"{source} is a link that does not spell out its units, and SDS opens no web pages. "
            "Export the force as CSV, Excel or .mul, or copy its units as text."
        )
    limits.check_units(listed[0].count(",") + listed[0].count("|") + 1, source)
    entries: list[Entry] = []
    for number, group in enumerate(listed[0].split("|"), start=1):
        heading, _, units = group.rpartition("~")
        force = Level(heading.partition(";")[0] or f"Group {number}", str(number))
        for unit in filter(None, units.split(",")):
            where = f"{source}, unit {len(entries) + 1}"
            code, *numbers = unit.split(":")
            name = _KIND_OF_UNIT.sub("", code).replace("_", " ")
            if len(designs := names.matches_run_together(name)) == 1:
                name = designs[0].name
            gunnery, piloting = skills("/".join(numbers[:_CREW_MEMBER]), where)
            if len(numbers) >= 2 * _CREW_MEMBER:  # the second member is the gunner
                gunnery = skills(numbers[_CREW_MEMBER], where)[0]
            entries.append(Entry(name, where, (force,), None, gunnery, piloting, kind=code[:2]))
    return entries
