"""Reads a list: units on lines of their own or between commas, under headings or not."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sds.errors import SdsError
from sds.rosters import limits
from sds.rosters.crews import entries_of
from sds.rosters.details import Details, only_details
from sds.rosters.entries import Entry
from sds.rosters.headings import Heading, is_category, names_a_force, organise
from sds.rosters.kinds import is_kind
from sds.rosters.layout import Item, item_of, items_of
from sds.rosters.lookup import Lookup
from sds.rosters.mention import Mention
from sds.rosters.notes import Notes
from sds.rosters.phrases import BETWEEN_ITEMS, copied_from_lobby, find_mentions, has_known_unit
from sds.rosters.table import SEPARATORS, Line
from sds.rosters.text import quoted
from sds.rosters.totals import ABOUT_THE_FORCE, speaks_of_a_total

_HASHES = re.compile(r"(#+)\s*(.*?)[#\s]*")
_LABELLED = re.compile(r"([^:\t]{1,100}):[ \t]*(.+)")
_COMMENT_AT_END = re.compile(r" (?://|#(?= \D)) ?")
_NUMBERED_TITLES = re.compile(r"\w+(?:[\t,;] ?(?:unit|me[ck]h?) ?#?\d+)+", re.I)
"""The header of a table with a row for each lance, which is read as a list."""
_GAP = re.compile(r"(?<=\S) {2,}")
_MOST_WORDS_IN_A_NAME = 4
_CREW_KINDS = frozenset({"skills", "skills_reversed", "gunnery", "piloting", "pilot"})


def read_list(lines: Sequence[Line], lookup: Lookup, notes: Notes) -> list[Entry]:
    """List the units. A name that is not known is listed too, for the caller to judge."""
    whole = "\n".join(line.text.strip(SEPARATORS + " ") for line in lines)
    if limits.count_to(limits.MAX_LIST_ITEMS, BETWEEN_ITEMS, whole) > limits.MAX_LIST_ITEMS:
        raise SdsError(
            f"{notes.source} is over the limit of {limits.MAX_UNITS:,} units, or of "
            f"{limits.MAX_LIST_ITEMS:,} items in a list. Split it."
        )
    items = items_of(lines, lookup, notes)
    reader = _Reader(lookup, notes)
    for item, following in zip(items, [*items[1:], None], strict=False):
        reader.read(item, following)
    return reader.finish()


class _Reader:
    """Takes a list line by line. A unit waits for the next line, which may give its crew."""

    def __init__(self, lookup: Lookup, notes: Notes) -> None:
        self._lookup, self._notes = lookup, notes
        self._loose: list[Entry] = []
        self._headings: list[Heading] = []
        self._waiting: tuple[Mention, Item] | None = None
        self._count = 0
        self._crews_first = False
        self._next_crew: Details = ()
        self._numbered: dict[str, str] = {}
        self._kind = ""

    def read(self, item: Item, following: Item | None) -> None:
        if item.text.startswith(("#", "//", "~~")):
            self._read_comment(item)
            return
        text, *comments = _COMMENT_AT_END.split(item.text, maxsplit=1)
        for comment in comments:
            self._notes.unused_text(item.line.place, comment)
        if _NUMBERED_TITLES.fullmatch(text) or self._is_crew(text, following):
            return
        label, rest = self._split_label(text)
        mentions = find_mentions(rest, item.line.where, self._lookup)
        known = any(mention.design for mention in mentions)
        has_words = any(kind == "words" for mention in mentions for kind, _ in mention.details)
        if (not known or (has_words and not label)) and (in_columns := self._set_in_columns(item)):
            label, mentions = "", in_columns
        elif not known:
            if self._is_no_unit(text, item, following):
                return
            if not any(mention.name for mention in mentions):
                label, mentions = "", [Mention(text, None)]
        self._add_labelled(label, mentions, item)

    def finish(self) -> list[Entry]:
        self._list_waiting_unit()
        return organise(self._headings, self._loose, self._notes)

    def _read_comment(self, item: Item) -> None:
        found = _HASHES.fullmatch(item.text[: limits.MAX_ITEM_LENGTH])
        text = found[2] if found else ""
        is_force = names_a_force(text, self._lookup)
        is_name = 0 < len(text.split()) <= _MOST_WORDS_IN_A_NAME and not (
            ": " in text
            or ABOUT_THE_FORCE.fullmatch(text)
            or is_category(text)
            or has_known_unit(text, self._lookup)
        )
        interrupts = self._waiting and self._waiting[1].line.number == item.line.number - 1
        if found and (is_force or (is_name and not (interrupts and text[0].islower()))):
            heading = Heading.of(item.line, text, len(found[1]) - limits.MAX_ITEM_LENGTH)
            self._begin(replace(heading, may_be_comment=not is_force))
        elif not self._begins_kind(text):
            self._notes.unused_text(item.line.place, item.text)

    def _is_crew(self, text: str, following: Item | None) -> bool:
        """A crew on a line of its own follows its unit, unless the list began with one."""
        details = only_details(text) if len(text) <= limits.MAX_ITEM_LENGTH else None
        if not details or not any(kind in _CREW_KINDS for kind, _ in details):
            return False
        self._crews_first |= not (self._waiting or self._count)
        if self._crews_first and following:
            self._next_crew += details
        elif self._waiting and not self._crews_first:
            self._waiting[0].details += details
        else:
            return False
        return True

    def _set_in_columns(self, item: Item) -> list[Mention]:
        """The line's units, if it has any once its runs of spaces are taken as tabs."""
        tabbed = _GAP.sub("\t", item.line.text)
        if tabbed == item.line.text:
            return []
        text = item_of(replace(item.line, text=tabbed)).text
        mentions = find_mentions(text, item.line.where, self._lookup)
        return mentions if any(mention.design for mention in mentions) else []

    def _split_label(self, text: str) -> tuple[str, str]:
        """Split "Alpha: Atlas AS7-D", but not "Atlas AS7-D BV: 1897" or "Atlas: AS7-D"."""
        lookup, found = self._lookup, _LABELLED.fullmatch(text)
        if not found or found[1].count("(") > found[1].count(")"):
            return "", text
        label = found[1].strip()
        if lookup.is_chassis(label) or lookup.matches(label):
            return "", f"{label} - {found[2]}"
        is_about_a_unit = (
            has_known_unit(label, lookup)
            or lookup.resembles_a_unit(label, by_chassis=False)
            or copied_from_lobby(text, lookup)
        )
        return ("", text) if is_about_a_unit else (label, found[2])

    def _is_no_unit(self, text: str, item: Item, following: Item | None) -> bool:
        """Take a line that has no known unit as a heading or a remark, if it looks like one."""
        lookup = self._lookup
        if len(text) > limits.MAX_ITEM_LENGTH or lookup.resembles_a_unit(text, by_chassis=False):
            return False
        is_force = names_a_force(text, lookup) and "total" not in text.lower()
        is_remark = (
            ABOUT_THE_FORCE.fullmatch(text)
            or is_category(text)
            or only_details(text) is not None
            or (speaks_of_a_total(text) and any(map(str.isdecimal, text)))
        )
        heads_others = following is not None and (
            following.indent > item.indent + 1 or (following.has_bullet and not item.has_bullet)
        )
        if following and heads_others and lookup.unit(text):  # a unit, above its crew or its notes
            heads_others = has_known_unit(following.text, lookup)
        is_set_apart = item.stands_out or (heads_others and not lookup.is_chassis(text))
        if not is_force and self._begins_kind(text):
            return True
        if is_force or (is_set_apart and not is_remark):
            self._begin(Heading.of(item.line, text, item.indent))
        elif is_remark or self._is_aside(text, item) or self._is_title(text, item, following):
            self._notes.unused_text(item.line.place, text)
        else:
            return False
        return True

    def _is_aside(self, text: str, item: Item) -> bool:
        """Whether a line is indented under a unit, as its quirks or its ammunition may be."""
        under = self._waiting is not None and item.indent > self._waiting[1].indent + 1
        return under and not self._lookup.resembles_a_unit(text)

    def _is_title(self, text: str, item: Item, following: Item | None) -> bool:
        """Whether a line above every unit is set apart from them, by a blank line or a heading."""
        if self._count or self._waiting or item.has_bullet or not following:
            return False
        apart = following.line.number > item.line.number + 1
        return not self._lookup.resembles_a_unit(text) and (
            apart
            or bool(_LABELLED.fullmatch(text) or ABOUT_THE_FORCE.fullmatch(following.text))
            or following.text.startswith("#")
            or following.stands_out
            or names_a_force(following.text, self._lookup)
        )

    def _add_labelled(self, label: str, mentions: list[Mention], item: Item) -> None:
        """A label is a lance if it sounds like one or has several units, and else a pilot."""
        labels_are_lances = any(heading.is_label for heading in self._headings[-1:])
        if not label and len(mentions) > 2 and self._is_lance(mentions[0], labels_are_lances):
            label = mentions.pop(0).name
        if mentions and not label:  # as in "Alpha Lance - Atlas AS7-D"
            for kind, text in mentions[0].details:
                leads = labels_are_lances and item.text.startswith(text)
                if kind in ("aside", "words") and (leads or names_a_force(text, self._lookup)):
                    mentions[0].details = tuple(d for d in mentions[0].details if d[1] != text)
                    label = text
                    break
        if label and is_category(label):
            if not self._begins_kind(label):
                self._notes.unused_text(item.line.place, label)
        elif label and (
            labels_are_lances or len(mentions) > 1 or names_a_force(label, self._lookup)
        ):
            heading = Heading.of(item.line, label, item.indent)
            self._begin(replace(heading, is_label=True))
        elif label and mentions:
            mentions[0].details = (("aside", label), *mentions[0].details)
        for mention in mentions:
            self._list_waiting_unit()
            mention.details, self._next_crew = mention.details + self._next_crew, ()
            self._waiting = mention, item

    def _is_lance(self, first: Mention, labels_are_lances: bool) -> bool:
        """Whether the first name on a line of units is their lance's."""
        return not self._lookup.is_surely_a_unit(first.name) and (
            labels_are_lances or names_a_force(first.name, self._lookup)
        )

    def _begin(self, heading: Heading) -> None:
        self._list_waiting_unit()
        self._headings.append(heading)
        self._kind = ""

    def _begins_kind(self, text: str) -> bool:
        """Take a line such as "Vehicles" for the kind of the units below it, if it is one."""
        if is_category(text) and is_kind(text):
            self._list_waiting_unit()
            self._kind = text.strip("*_: ")
            return True
        return False

    def _list_waiting_unit(self) -> None:
        if not self._waiting:
            return
        (mention, item), self._waiting = self._waiting, None
        self._refuse_numbered_copies(mention, item.line)
        entries = entries_of(mention, item.line, self._notes)
        if self._kind and entries and not entries[0].kind:
            entries = [replace(entries[0], kind=self._kind)] * len(entries)
        self._count += len(entries)
        limits.check_units(self._count, self._notes.source)
        (self._headings[-1].entries if self._headings else self._loose).extend(entries)

    def _refuse_numbered_copies(self, mention: Mention, line: Line) -> None:
        """After another Locust, "Locust LCT-1V (2)" may be the second one, or two more."""
        numbers = [text for kind, text in mention.details if kind == "number" and len(text) == 1]
        last = self._numbered.get(mention.name.casefold())
        self._numbered[mention.name.casefold()] = numbers[0] if len(numbers) == 1 else "1"
        if last and len(numbers) == 1 and int(numbers[0]) == int(last) + 1:
            raise SdsError(
                f"{line.where}: the {numbers[0]} after {quoted(mention.name)} may be a count, or "
                f"may tell this one from the last. Write x{numbers[0]} or #{numbers[0]}."
            )
