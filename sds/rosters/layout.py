"""The layout of a list: its bullets, its numbering, and lances that stand side by side."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from sds.rosters import limits
from sds.rosters.details import only_details
from sds.rosters.lookup import Lookup
from sds.rosters.mention import one_mention
from sds.rosters.notes import Notes
from sds.rosters.phrases import has_known_unit
from sds.rosters.table import SEPARATORS, Line, cells_of
from sds.rosters.text import tidy

_BULLET = re.compile(
    r"(?:(?:[-+*>\u2013\u2014]\s|[-\u00b7\u2022\u2023\u2043\u2500-\u27bf\uf0a7\uf0b7]|o\t"
    r"|\*(?=[^*]*$)|\[[ xX]?\]|#?\d{1,5}(?:\.\d+\.?\s|[.)])|#\d{1,5}[\s:]"
    r"|(?:[a-iA-IvxVX]|[ivx]{2,4}|[IVX]{2,4})[.)]\s)\s*){1,3}"
)
_FRAMED = re.compile(r"(?:\*\*|__|[-=]{2,}|\[)\s*([^\[\]]+?):?\s*(?:\*\*|__|[-=]{2,}|\]):?")
_EMPHASIS = re.compile(r"\*\*|__|`|^[*_](?=\w)|(?<=\w)[*_]$")
_UNDERLINE = re.compile(r"\s*[-=]{3,}\s*")
_NUMBER = re.compile(
    r"(?:[(\[](\d{1,5})[)\]]|(\d{1,5})(?::| [-\u2013]|\s?\|)|(?P<bare>\d{1,5})(?=[\s,;]))[\s,;]*"
    r"(?![x\u00d7*] )(?=[^\W\d]|\d+ ?x )",
    re.I,
)
"""A number before a name that may count the units or number the lines."""
_ONE_PHRASE = re.compile(r'\d,\d{3}\b|\([^()]*[,;|]|^[^"]*"[^"]*$')
"""Signs that a line's commas do not divide it into cells."""
_SHORTEST_NUMBERING = 3
_TITLE_LINES = 5


@dataclass(frozen=True)
class Item:
    """A line, tidied and without its bullet. `stands_out` says that it is set as a heading is."""

    line: Line
    text: str
    indent: int
    has_bullet: bool
    stands_out: bool


def items_of(lines: Sequence[Line], lookup: Lookup, notes: Notes) -> list[Item]:
    """The lines of a list that say anything, in the order in which a person would read them."""
    underlined = {line.number - 1 for line in lines if _UNDERLINE.fullmatch(line.text)}
    written = _columns_in_turn([line for line in lines if not line.is_decoration], lookup)
    items = [item_of(line, line.number in underlined) for line in written]
    return _with_block_headings(_without_numbering(items, notes), lookup)


def item_of(line: Line, underlined: bool = False) -> Item:
    text = "\t".join(map(tidy, line.text.strip().split("\t"))).strip(SEPARATORS + " ")
    framed = len(text) <= limits.MAX_ITEM_LENGTH and _FRAMED.fullmatch(text)
    bullet = None if framed else _BULLET.match(text)
    text = framed[1] if framed else text[bullet.end() if bullet else 0 :]
    text = _EMPHASIS.sub("", text)
    indent = len(line.text) - len(line.text.lstrip())
    return Item(line, text, indent, bool(bullet), bool(framed) or underlined or text.endswith(":"))


def _columns_in_turn(lines: list[Line], lookup: Lookup) -> list[Line]:
    """Where each column is a lance with its name on top, put the columns one below another."""
    for at, (top, first) in enumerate(pairwise(lines[: _TITLE_LINES + 1])):
        if has_known_unit(top.text, lookup):
            break
        separator = max(SEPARATORS, key=top.text.count)
        if not 0 < top.text.count(separator) < limits.MAX_COLUMNS or _ONE_PHRASE.search(top.text):
            continue
        titles, cells = cells_of(top, separator), cells_of(first, separator)
        named = [place for place, title in enumerate(titles) if title]
        units = [place for place, cell in enumerate(cells) if one_mention(cell, lookup).design]
        if len(named) > 1 and named == units and not any(map(only_details, titles)):
            limits.check_lines(len(named) * len(lines), top.source)
            rows = [(line, cells_of(line, separator)) for line in lines[at + 1 :]]
            columns = lines[:at]
            for place, end in zip(named, [*named[1:], None], strict=True):
                columns.append(replace(top, text=f"{titles[place]}:"))
                columns += [replace(line, text="\t".join(row[place:end])) for line, row in rows]
            return [line for line in columns if line.text.strip()]
    return lines


def _without_numbering(items: list[Item], notes: Notes) -> list[Item]:
    """Take the numbers off the lines if they run 1, 2, 3. Otherwise they are counts."""
    found = [None if item.has_bullet else _NUMBER.match(item.text) for item in items]
    numbers = [int(number[number.lastindex or 0]) for number in found if number]
    bare = any(number["bare"] for number in found if number)
    steps = list(pairwise([0, *numbers]))
    in_order = all(number in (1, last + 1) for last, number in steps) and (1, 1) not in steps
    numbering = in_order and (not bare or max(numbers) >= _SHORTEST_NUMBERING)
    if numbering and bare:
        notes.choice("the numbers before the names as numbering (write a count as 2x)")
    elif not numbering and max(numbers) > 1 and (in_order or not bare):
        notes.choice("the numbers before the names as counts")

    def without(item: Item, number: re.Match[str]) -> Item:
        rest = item.text[number.end() :]
        if numbering:
            return replace(item, text=rest, has_bullet=True)
        return replace(item, text=f"{number[number.lastindex or 0]} {rest}")

    return [without(i, number) if number else i for i, number in zip(items, found, strict=True)]


def _with_block_headings(items: list[Item], lookup: Lookup) -> list[Item]:
    """Where several blocks of units each begin with a line that is no unit, those are headings."""
    headings: set[int] = set()
    for at, (item, following) in enumerate(pairwise(items)):
        if at == 0 or items[at - 1].line.number < item.line.number - 1:
            if has_known_unit(item.text, lookup):
                if not headings:
                    break
            elif not lookup.is_surely_a_unit(item.text) and has_known_unit(following.text, lookup):
                headings.add(at)
    if len(headings) < 2 or all(lookup.unit(items[at].text) for at in headings):
        return items
    return [replace(i, stands_out=True) if at in headings else i for at, i in enumerate(items)]
