"""Reads the links by which MekBay shares a force. Its other exports are tables and .mul files."""

import re
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import parse_qs

from sds.errors import SdsError
from sds.rosters import limits
from sds.rosters.entries import Entry, Level
from sds.rosters.kinds import is_of_kind
from sds.rosters.lookup import Lookup
from sds.rosters.notes import Notes
from sds.rosters.phrases import has_known_unit
from sds.rosters.skills import skills
from sds.rosters.table import written_lines
from sds.rosters.text import tidy

LINK = re.compile(r"\s*https?://\S+\s*")

_LINK_IN_TEXT = re.compile(r"https?://[^\s<>\"]+", re.I)
_KIND_OF_UNIT = re.compile(r"\A[A-Z]{2}")
_CREW_MEMBER = 2
"""Each has a gunnery and a piloting skill."""


def read_links(text: str, lookup: Lookup, notes: Notes) -> list[Entry]:
    """The units of the links in a message, or none if it lists units itself.

    Each of several links is a side, called as its force is.
    """
    if "://" not in text:
        return []
    lines = written_lines(text, notes.source)
    words = [replace(line, text=_LINK_IN_TEXT.sub(" ", line.text)) for line in lines]
    words = [line for line in words if any(map(str.isalnum, line.text))]
    if any(has_known_unit(line.words, lookup) for line in words):
        return []
    links = [(line, link) for line in lines for link in _LINK_IN_TEXT.findall(line.text)]
    limits.check_units(sum(1 + link.count("_") for _, link in links) - 1, notes.source)
    queries = [(line, _query(link)) for line, link in links]
    if words and not any("units" in query for _, query in queries):
        return []
    for line in words:
        notes.unused_text(line.place, line.words)
    entries: list[Entry] = []
    for number, (line, query) in enumerate(queries, start=1):
        units = _units(query, line.where if len(links) > 1 else notes.source, lookup)
        if len(links) > 1:
            side = _side(query, number, entries)
            units = (replace(unit, above=(Level.named(side),), side=side) for unit in units)
        entries += units
        limits.check_units(len(entries), notes.source)
    return entries


def _query(link: str) -> dict[str, str]:
    """A link's parameters. A sentence or Markdown may have put its own marks after it."""
    query = link.rstrip(".,;)]*`").partition("?")[2].partition("#")[0].replace("&amp;", "&")
    return {name: values[0] for name, values in parse_qs(query).items()}


def _side(query: dict[str, str], number: int, earlier: list[Entry]) -> str:
    name = tidy(query.get("name", "Side"))
    is_own = "name" in query and all(entry.side != name for entry in earlier)
    return name if is_own else f"{name} {number}"


def _units(query: dict[str, str], source: str, lookup: Lookup) -> Iterator[Entry]:
    """Read "Alpha;battle-lance~BMAtlas_AS7D:3:4,BMLocust_LCT1V|Baker~...".

    A bar divides the groups, and a group's name and formation come before a tilde.
    """
    if not (listed := query.get("units")):
        raise SdsError(
            f"{source} is a link that does not spell out its units, and SDS opens no web pages. "
            "Export the force as CSV, Excel or .mul, or copy its units as text."
        )
    limits.check_units(listed.count(",") + listed.count("|") + 1, source)
    count = 0
    for number, group in enumerate(listed.split("|"), start=1):
        heading, _, units = group.rpartition("~")
        force = Level(heading.partition(";")[0] or f"Group {number}", str(number))
        for unit in filter(None, units.split(",")):
            where = f"{source}, unit {(count := count + 1)}"
            code, *numbers = unit.split(":")
            gunnery, piloting = skills("/".join(numbers[:_CREW_MEMBER]), where)
            if len(numbers) >= 2 * _CREW_MEMBER:  # the second member is the gunner
                gunnery = skills(numbers[_CREW_MEMBER], where)[0]
            name = _name(code, lookup)
            yield Entry(name, where, (force,), None, gunnery, piloting, kind=code[:2])


def _name(code: str, lookup: Lookup) -> str:
    """The design of a code such as "BMAtlas_AS7D", or its words if it is no one design's."""
    chassis, _, model = _KIND_OF_UNIT.sub("", code).partition("_")
    designs = lookup.indexes[-1].matches_run_together(chassis, model)
    designs = [design for design in designs if is_of_kind(design, code[:2])] or designs
    return designs[0].name if len(designs) == 1 else tidy(f"{chassis} {model}")
