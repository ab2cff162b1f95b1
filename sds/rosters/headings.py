"""Headings that name a lance, a company or a side, and the force tree that they make."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum

from sds.formations.criteria import LANCE_SIZE
from sds.rosters.details import peelings
from sds.rosters.entries import Entry, Level
from sds.rosters.lookup import Lookup
from sds.rosters.notes import Notes
from sds.rosters.table import Line

LARGEST_FORCE = 6
"""More units than this under a company or a title are loose, and make fours."""


class Rank(IntEnum):
    SIDE = 1
    REGIMENT = 2
    BATTALION = 3
    COMPANY = 4
    LANCE = 5


_RANKS = {
    Rank.LANCE: "lance|star|level ii|flight|century|maniple",
    Rank.COMPANY: "company|binary|trinary|squadron|level iii",
    Rank.BATTALION: "battalion|cluster",
    Rank.REGIMENT: "regiment|galaxy",
    Rank.SIDE: "side|team|player|attackers?|defenders?|opfor",
}
_LETTERS = "alpha|able|bravo|baker|beta|charlie|gamma|delta|dog|echo|easy|epsilon|foxtrot|omega"
_DUTIES = "command|recon|scout|fire|fire support|support|battle|strike|assault|pursuit|reserves?"
_ORDINAL = rf"(?:#?\d+|[a-z]|[ivx]+|one|two|three|four|five|red|blue|gold|{_LETTERS})"
_WORD = "|".join([*_RANKS.values(), "force", "group", "detachment"])
_USUAL_NAME = re.compile(rf"(?:{_LETTERS}|{_DUTIES})(?: \d+)?", re.I)
_NAMES_A_FORCE = re.compile(
    rf"(?:.*\s)?(?:{_WORD})(?: {_ORDINAL})?(?:(?::| [-\u2013\u2014]|,) .*)?", re.I
)
_KIND_FIRST = re.compile(rf"(?:{_WORD}) ?: ?(.+)", re.I)
_CATEGORY = re.compile(
    r"(?:battle|omni|')?me[ck]h?s?|(?:combat )?vehicles?|tanks|infantry|battle armou?r|aerospace"
    r"|units?|roster",
    re.I,
)
_LONGEST = 100


@dataclass
class Heading:
    """A heading, and the units between it and the next.

    `depth` grows with the count of "#" signs and with indentation. `may_be_comment` is for a line
    that begins with "#" and has no word such as "lance". A heading that `is_label` shares its
    line with units, and may be said again on other lines.
    """

    line: Line
    name: str
    rank: Rank | None
    depth: int = 0
    may_be_comment: bool = False
    is_label: bool = False
    entries: list[Entry] = field(default_factory=list)

    @classmethod
    def of(cls, line: Line, text: str, depth: int = 0) -> "Heading":
        name = _bare(text)
        ranks = (rank for rank, words in _RANKS.items() if re.search(rf"(?i)\b({words})\b", name))
        kind_first = _KIND_FIRST.fullmatch(name)
        return cls(line, kind_first[1] if kind_first else name, next(ranks, None), depth)

    def holds(self, later: "Heading") -> bool:
        if self.rank and later.rank and self.rank != later.rank:
            return self.rank < later.rank
        if self.rank is Rank.LANCE:
            return False
        if self.depth != later.depth:
            return self.depth < later.depth
        return self.rank is not None and later.rank is None and not self.entries


def names_a_force(text: str, lookup: Lookup) -> bool:
    """Whether words that nothing marks as a heading are one, as "Recon Lance" and "Bravo" are."""
    if len(text) > _LONGEST:
        return False
    name = _bare(text)
    fits = _NAMES_A_FORCE.fullmatch(name) or _USUAL_NAME.fullmatch(name)
    return bool(fits) and not lookup.is_chassis(name) and not lookup.matches(text)


def is_category(text: str) -> bool:
    """Whether words such as "Vehicles" say only what kind of unit follows."""
    return len(text) <= _LONGEST and bool(_CATEGORY.fullmatch(_bare(text)))


def organise(headings: Sequence[Heading], loose: Sequence[Entry], notes: Notes) -> list[Entry]:
    """Give each unit the force of its heading. `loose` are the units above the first heading."""
    entries = list(loose)
    headings = _without_comments(headings, entries, notes)
    above: list[Heading] = []
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        while above and not above[-1].holds(heading):
            above.pop()
        if not heading.entries and not (following and heading.holds(following)):
            notes.unused_text(heading.line.place, heading.name)
            continue
        above.append(heading)
        # Two lances of one name are two lances, but a side or a company may be taken up again.
        levels = tuple(Level.named(each.name) for each in above)
        sides = [each.name for each in above if each.rank is Rank.SIDE]
        is_force = heading.rank is Rank.LANCE or len(heading.entries) <= LARGEST_FORCE
        key = heading.name.casefold() + f"|{heading.line.place}" * (not heading.is_label)
        own = (Level(heading.name, key),)
        entries += [
            replace(
                entry,
                force=own if is_force else (),
                above=levels[:-1] if is_force else levels,
                side=sides[0] if sides else None,
            )
            for entry in heading.entries
        ]
    return entries


def _without_comments(
    headings: Sequence[Heading], loose: list[Entry], notes: Notes
) -> list[Heading]:
    """Drop the "#" lines that are comments, and give their units to the heading above.

    Such lines are headings only where they divide the whole list, or head one lance.
    """
    divided = not loose and sum(bool(heading.entries) for heading in headings) > 1
    kept: list[Heading] = []
    for heading in headings:
        is_one_lance = not loose and heading.name.istitle() and len(heading.entries) == LANCE_SIZE
        if heading.may_be_comment and not (divided or is_one_lance):
            notes.unused_text(heading.line.place, heading.line.text.strip())
            (kept[-1].entries if kept else loose).extend(heading.entries)
        else:
            kept.append(heading)
    return kept


def _bare(text: str) -> str:
    """A heading's name, without the Battle Value or the remark after it."""
    name = text.strip(" :")
    for rest, details in peelings(name):
        if not rest or (details and details[0][0] in ("copy", "experience")):
            break
        if details and details[0][0] == "number" and not name.endswith((")", "]")):
            break
        name = rest
    return name
