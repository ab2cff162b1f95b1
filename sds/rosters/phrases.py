"""Finds the units that a line of a list, or a cell of a table, mentions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from sds.errors import SdsError
from sds.rosters import limits
from sds.rosters.details import Details, only_details
from sds.rosters.lookup import Lookup
from sds.rosters.mention import Mention, one_mention
from sds.rosters.text import quoted

BETWEEN_ITEMS = re.compile(
    r"\t|[;|\u2022\u00b7]|(?<!\b\d),|,(?!\d{3}\b)| [-\u2013\u2014]{1,2} |\u2014| (?:and|[&+]) "
    r"|(?<!\d)(?<![Gg]unnery)(?<![Pp]iloting) / |(?<=\d) / (?!\d)"
)
"""The comma in "1,897" is not one."""

_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_MOST_ITEMS_IN_A_NAME = 3
_LIST_SEPARATORS = (",", ";", "and", "&", "+", "/", "\u2022", "\u00b7")
_CLIPBOARD = re.compile(
    r"(?P<name>[^\t]+\t[^\t]*)\t[\d.,' ]+\t(?P<pilot>[^\t]*)\t[^\t]+: (?P<skills>\d/\d)"
    r"(?:\t(?P<power>\d[\d.,' ]*))?\s*"
)
_CLIPBOARD_WITHOUT_TABS = re.compile(
    r"(?P<name>.+) \d[\d.,]* (?P<pilot>\D+) Gunnery [^:]+: (?P<skills>\d/\d)(?: (?P<power>\d+))?"
)


@dataclass(frozen=True)
class _Item:
    """A part of a line, and the separator before it."""

    text: str
    after: str


def find_mentions(text: str, where: str, lookup: Lookup) -> list[Mention]:
    """The units on a line, known or not. Details with no unit on their line have no name."""
    if copied := copied_from_lobby(text, lookup):
        return [copied]
    items = list(_items(text, where))
    found: list[tuple[_Item, Mention]] = []
    at = 0
    while at < len(items):
        mention, used = _next_mention(items[at : at + _MOST_ITEMS_IN_A_NAME], lookup)
        found.append((items[at], mention))
        at += used
    return _gathered(found, lookup)


def has_known_unit(text: str, lookup: Lookup) -> bool:
    """Whether the beginning of a line names a design."""
    return any(m.design for m in find_mentions(text[: limits.MAX_ITEM_LENGTH], "", lookup))


def copied_from_lobby(text: str, lookup: Lookup) -> Mention | None:
    """Read what MegaMek's lobby copies: chassis, model, tons, pilot, skills and Battle Value."""
    if len(text) > limits.MAX_ITEM_LENGTH or ": " not in text:
        return None
    # A spreadsheet or a chat may have changed the tabs.
    tabbed = (text.replace(separator, "\t") for separator in "\t;,")
    found = next(filter(None, map(_CLIPBOARD.fullmatch, tabbed)), None)
    found = found or _CLIPBOARD_WITHOUT_TABS.fullmatch(text)
    if not found:
        return None
    name = " ".join(found["name"].split())
    details = tuple((kind, found[kind]) for kind in ("pilot", "skills", "power") if found[kind])
    return Mention(name, lookup.design(name), details)


def _items(text: str, where: str) -> Iterator[_Item]:
    outside_brackets = _BRACKETS.sub(lambda found: "_" * len(found[0]), text)
    cuts = [cut.span() for cut in BETWEEN_ITEMS.finditer(outside_brackets)]
    start, after = 0, ""
    for end, next_start in [*cuts, (len(text), len(text))]:
        item = text[start:end].strip()
        if len(item) > limits.MAX_ITEM_LENGTH:
            raise SdsError(f"{where}: {quoted(item)} is too long to be a unit's name.")
        if item.count('"') % 2 or item[:1] == item[-1:] == '"':
            item = item.strip('" ')
        if item := item.removeprefix("and ").removesuffix("."):
            yield _Item(item, after)
        start, after = next_start, text[end:next_start].strip(" ")


def _next_mention(items: list[_Item], lookup: Lookup) -> tuple[Mention, int]:
    """Read the first item, with those after it that are a part of its name, as in "Kodiak,2"."""
    first = items[0].text
    if (details := only_details(first)) is not None:
        return Mention("", None, details), 1
    alone = one_mention(first, lookup)
    if not any(kind not in ("count", "leading") for kind, _ in alone.details):
        for count in range(len(items), 1, -1):
            # With a comma, "LCT-1V, 2" cannot run together as the LCT-1V2.
            rest = ", ".join(item.text for item in items[1:count])
            joined = one_mention(f"{first}, {rest}", lookup)
            is_whole = joined.name.count(",") >= count - 1 and not joined.name.endswith(",")
            if joined.design and is_whole:
                return joined, count
    if len(items) > 1 and not alone.details and _is_unknown_model(alone, items[1].text, lookup):
        return Mention(f"{first} {items[1].text}", None), 2
    return alone, 1


def _is_unknown_model(chassis: Mention, text: str, lookup: Lookup) -> bool:
    """Whether the text after a chassis is meant as its model, as in "Kodiak,9"."""
    if not lookup.is_chassis(chassis.name) or lookup.is_figure_of(chassis.name, text):
        return False
    if text.isdecimal():
        return True
    is_code = " " not in text and (len(text) <= 2 or not text.isalpha())
    return is_code and only_details(text) is None and not lookup.matches(text)


def _gathered(found: list[tuple[_Item, Mention]], lookup: Lookup) -> list[Mention]:
    """Give each unit the items beside it that are not units: details, its pilot, or remarks."""
    _find_crewed_unit([mention for _, mention in found], lookup)
    known = sum(bool(mention.design) for _, mention in found)
    units: list[Mention] = []
    waiting: Details = ()
    for (item, mention), following in zip_longest(found, (each for _, each in found[1:])):
        details = mention.details
        if mention.name:
            in_a_list = (item.after or found[-1][0].after) in _LIST_SEPARATORS
            # After its unit and before its skills, "Patton" is a pilot and not a tank.
            is_pilot = following and not following.name and _has_skills(following)
            by_chassis = in_a_list and not (is_pilot and _is_only_short(mention.name, lookup))
            if (
                mention.design
                or (in_a_list and known != 1)
                or not (known or units)
                or any(kind in ("count", "copy") for kind, _ in details)
                or lookup.resembles_a_unit(mention.name, by_chassis=by_chassis)
            ):
                units.append(Mention(mention.name, mention.design, waiting + details))
                waiting = ()
                continue
            details = (("words" if in_a_list else "aside", mention.name), *details)
        if units:
            units[-1].details += details
        else:
            waiting += details
    return units or [Mention("", None, waiting)] * bool(waiting)


def _find_crewed_unit(mentions: list[Mention], lookup: Lookup) -> None:
    """A line that has skills has a unit, so a short name there is one if no other name is."""
    if any(map(_has_skills, mentions)) and not any(mention.design for mention in mentions):
        for mention in mentions:
            mention.design = lookup.unit(mention.name)


def _is_only_short(name: str, lookup: Lookup) -> bool:
    return lookup.is_short_name(name) and not lookup.is_chassis(name)


def _has_skills(mention: Mention) -> bool:
    return any(kind in ("skills", "gunnery") for kind, _ in mention.details)
