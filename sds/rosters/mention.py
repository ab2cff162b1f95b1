"""Tells one unit's name from the details that are written around it."""

import re
from dataclasses import dataclass

from sds.formations.designs import ListedDesign
from sds.rosters import limits
from sds.rosters.details import Details, count_before, peelings
from sds.rosters.kinds import is_kind
from sds.rosters.lookup import Lookup
from sds.rosters.text import quoted

_MOST_WORDS_IN_A_PILOT = 4
_PLURAL = re.compile(r"'?s\b")
_NUMBER_BEFORE = re.compile(r"(\d{1,9}) (?=\D)")


@dataclass
class Mention:
    """A name, with the details written around it. `design` is None unless the name is clear."""

    name: str
    design: ListedDesign | None
    details: Details = ()


def one_mention(text: str, lookup: Lookup) -> Mention:
    """Read text that names one unit, whether or not the name is known."""
    if len(text) > limits.MAX_ITEM_LENGTH:
        return Mention(text, None)
    text, before = count_before(text)
    if not before and (number := _NUMBER_BEFORE.match(text)):
        counted = _named(text[number.end() :], (("leading", number[1]),), lookup)
        if counted.design:
            return counted
    return _named(text, before, lookup)


def _named(text: str, before: Details, lookup: Lookup) -> Mention:
    mention = _peeled(text, before, lookup)
    if lookup.matches(mention.name):
        return mention
    name = mention.name
    if before:  # as in "2 Locusts LCT-1V"
        for plural in _PLURAL.finditer(name):
            singular = name[: plural.start()] + name[plural.end() :]
            if design := lookup.design(singular):
                return Mention(singular, design, mention.details)
    if any(kind == "skills" for kind, _ in mention.details):  # as in "AS7-D Anna Reyes 3/4"
        words = name.split()
        for count in range(len(words) - 1, max(len(words) - _MOST_WORDS_IN_A_PILOT, 1) - 1, -1):
            first, pilot = " ".join(words[:count]), " ".join(words[count:])
            is_a_name = len(pilot) > 2 and not any(map(str.isdecimal, pilot))
            if (
                is_a_name
                and not lookup.matches(pilot)
                and lookup.design(first)
                and not lookup.is_chassis(first)
            ):
                return Mention(first, lookup.design(first), (("words", pilot), *mention.details))
    return mention


def _peeled(text: str, before: Details, lookup: Lookup) -> Mention:
    """Take details off the end until what is left names a design."""
    unknown = None
    for name, details in peelings(text):
        if designs := lookup.matches(name):
            if _loses_its_model(name, details, lookup):
                break
            if _runs_a_number_in(name, designs[0], lookup):
                details = (("assumed", f"{quoted(name)} as the {designs[0].name}"), *details)
            return Mention(name, designs[0] if len(designs) == 1 else None, before + details)
        # A number or a remark after an unknown name may well be a part of that name.
        kind, said = details[0] if details else ("", "")
        if name and (kind not in ("number", "remark") or is_kind(said)):
            unknown = Mention(name, None, before + details)
    return unknown or Mention(text, None, before)


def _runs_a_number_in(name: str, design: ListedDesign, lookup: Lookup) -> bool:
    """Whether a name is such as "Locust LCT-1V 2", which is the LCT-1V2 but may mean two."""
    first, _, last = name.rpartition(" ")
    return last.isdecimal() and last not in design.name.split() and bool(lookup.matches(first))


def _loses_its_model(name: str, details: Details, lookup: Lookup) -> bool:
    """Whether taking "Kodiak 9" or "Kodiak (Cael)" for the standard model would be a guess."""
    kind, text = details[0] if details else ("", "")
    return lookup.is_chassis(name) and (
        (kind == "remark" and not is_kind(text))
        or (kind == "number" and not lookup.is_figure_of(name, text))
    )
