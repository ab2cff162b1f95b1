"""What people write around a unit's name: counts, skills, Battle Value, a pilot and so on."""

import re
from collections.abc import Sequence
from functools import lru_cache

from sds.formations.facts import Role
from sds.rosters.skills import EXPERIENCE

Details = tuple[tuple[str, str], ...]
"""Pairs of a kind of detail, as `_AFTER` names them, and its text."""

_COUNT_WORDS = {
    word: count
    for count, word in enumerate(("one", "two", "three", "four", "five", "six"), start=1)
}

_TIMES = "[x\u00d7*]"
_NUMBER = r"\d{1,2}[,.' ]\d{3}|\d{1,6}"
_VALUE = r"(?:(?:total |adj(?:usted|\.)? |base )?bv(?:2(?=\W))?|battle value)"
_POINTS = r"(?:pv|pts\.?|points)"
_AFTER = {
    "count": rf"{_TIMES} ?(\d{{1,9}})|(\d{{1,9}}) ?{_TIMES}"
    r"|(\d{1,9}) (?:units|me[ck]h?s|copies)|(?:qty|quantity|count)[.:= ]*(\d{1,9})",
    "copy": r"(# ?\d{1,4})",
    "skills_reversed": r"(?:p/g|piloting ?/ ?gunnery)[:= ]*(\d ?/ ?\d)",
    "skills": r"(?:(?:g/p|gunnery ?/ ?\w+|skills?|pilot|crew)[:= ]*)?(\d\+? ?/ ?\d\+?|\d-\d)"
    r"|(g ?\d/?p ?\d|p ?\d/?g ?\d)|skill[:= ]*(\d)",
    "gunnery": r"(?:gunnery(?: skill)?|gun|gs?)[:= ]*(\d)",
    "piloting": r"(?:pilot(?:ing)?(?: skill)?|driving|pil|ps?)[:= ]*(\d)",
    "experience": rf"({'|'.join(EXPERIENCE)})(?: pilot| crew)?",
    "power": rf"{_VALUE}[:= ]*({_NUMBER})|(\d{{1,2}}[,.']\d{{3}}|\d{{1,6}}) ?{_VALUE}",
    "fact": rf"(each|{_POINTS}[:= ]*\d+|\d+ ?{_POINTS}|\d+(?:[.,]\d+)?[ -]?(?:t|tons?|tonnes))",
    "number": r"(\d{1,2}[,.]\d{3}|\d{1,9})",
}
# A detail is a word or more at the end. One pattern for all kinds finds the longest.
_LAST = re.compile(
    r"(?:^|(?<=[ ,;@])|(?<=[a-z]\d/)(?=[gp]\d)|(?=[#\u00d7]))(?:{})$".format(
        "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _AFTER.items())
    ),
    re.I,
)
_LONGEST_DETAIL = 40
_MOST_DETAILS = 12
_REMEMBERED = 1024
_BRACKETED = re.compile(r"(?:\(([^()]*)\)|\[([^\[\]]*)\]|\{([^{}]*)\})$")
_PILOT = re.compile(r"\b(?:pilot(?: name)? ?[:=]|me[ck]h?warrior ?:|piloted by) ?(\D.*)$", re.I)
_DASHED_SKILLS = re.compile(r"\d[-\u2013,]\d")
_SPACED_THOUSANDS = re.compile(r"\d{1,2} \d{3}")
_COUNT_BEFORE = re.compile(
    rf"(?:[(\[]?(\d{{1,9}}) ?{_TIMES}[)\]]? |(\d{{1,9}})(?:\u00d7|x(?=(?-i:[A-Z])))"
    rf"|{_TIMES}(\d{{1,9}}) |(\d{{1,9}}) of |({'|'.join(_COUNT_WORDS)}) )",
    re.I,
)
_FACTS = frozenset(
    {"light", "medium", "heavy", "assault", "clan", "is", "inner sphere"}
    | {role.lower() for role in Role}
)
"""What the design's name has told already."""


@lru_cache(maxsize=_REMEMBERED)
def peelings(text: str) -> Sequence[tuple[str, Details]]:
    """The text, then what is left of it as each detail is taken from its end.

    The caller stops at the first that names a design, since "Kodiak 2" and "Union (3055)" end in
    what would otherwise be a detail. Words in brackets that mean nothing are a "remark".
    """
    steps: list[tuple[str, Details]] = []
    details: Details = ()
    for _ in range(_MOST_DETAILS):
        text = text.strip(" ,;:@=/-\u2013\u2014")
        steps.append((text, details))
        if found := _BRACKETED.search(text):
            details = _within_brackets(found[found.lastindex or 0]) + details
        elif found := _LAST.search(text, max(len(text) - _LONGEST_DETAIL, 0)):
            value = next(group for group in reversed(found.groups()) if group)
            details = ((found.lastgroup or "", value), *details)
        elif found := _PILOT.search(text):
            details = (("pilot", found[1]), *details)
        else:
            break
        text = text[: found.start()]
    return steps


def only_details(text: str) -> Details | None:
    """The details in text that holds nothing else."""
    if _DASHED_SKILLS.fullmatch(text):
        return (("skills", text),)
    if _SPACED_THOUSANDS.fullmatch(text):
        return (("number", text),)
    if text.lower() in _FACTS:
        return (("fact", text),)
    *_, (rest, details) = peelings(text)
    return None if rest else details


def count_before(text: str) -> tuple[str, Details]:
    """Take a count such as "2x" or "two" from the front of a name."""
    if found := _COUNT_BEFORE.match(text):
        count = found[found.lastindex or 0].lower()
        return text[found.end() :], (("count", str(_COUNT_WORDS.get(count, count))),)
    return text, ()


def _within_brackets(text: str) -> Details:
    if (details := only_details(text)) is not None:
        return details
    *_, (rest, details) = peelings(text)
    has_skills = any(kind in ("skills", "gunnery") for kind, _ in details)
    return (("pilot" if has_skills else "remark", rest), *details)
