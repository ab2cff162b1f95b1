"""A crew's gunnery and piloting, as players write them."""

import re

from sds.errors import SdsError
from sds.rosters.text import quoted

Skills = tuple[int | None, int | None]
"""Gunnery, then piloting."""

WORST_SKILL = 8
EXPERIENCE = {"green": (5, 6), "regular": (4, 5), "veteran": (3, 4), "elite": (2, 3)}
_NONE_GIVEN = re.compile(r"[-\u2013\u2014]*|n/?a", re.I)
_WHOLE = re.compile(r"(\d)(?:[.,]0+)?\+?")
_PAIR = re.compile(r"(?:g\w*\W*)?(\d)\+? ?[-/\\|, \u2013] ?(?:p\w*?\W*)?(\d)\+?", re.I)
_LETTERED = re.compile(r"\b([gp])[a-z]*[ :=]*(\d)(?!\d)|\b(\d) ?([gp])\b", re.I)
_DATE = re.compile(r"\d+([-/.])\d+\1\d+.*|\d+[- .]+[a-z]{3}\.?|[a-z]{3}[- ]\d+", re.I)


def skill(text: str, where: str) -> int | None:
    """Read a gunnery or piloting skill; an empty one is None."""
    if _NONE_GIVEN.fullmatch(text):
        return None
    if (found := _WHOLE.fullmatch(text)) and int(found[1]) <= WORST_SKILL:
        return int(found[1])
    raise SdsError(f"{where}: {quoted(text)} is no skill. Give 0 to {WORST_SKILL}, or nothing.")


def skills(text: str, where: str) -> Skills:
    """Read both skills from one cell: "3/4", "P4 G3", "Veteran", or Alpha Strike's one number."""
    bare = text.strip("()[]'\"= ")
    if _NONE_GIVEN.fullmatch(bare):
        return None, None
    if _WHOLE.fullmatch(bare):
        return from_alpha_strike(skill(bare, where) or 0)
    lettered = {(a or d).lower(): b or c for a, b, c, d in _LETTERED.findall(bare)}
    if lettered.keys() == {"g", "p"}:
        return skill(lettered["g"], where), skill(lettered["p"], where)
    if pair := _PAIR.fullmatch(re.sub(rf"(?i){'|'.join(EXPERIENCE)}", "", bare).strip("([: ")):
        return skill(pair[1], where), skill(pair[2], where)
    if bare.lower() in EXPERIENCE:
        return EXPERIENCE[bare.lower()]
    if _DATE.fullmatch(bare):
        raise SdsError(
            f"{where}: the skills are {quoted(text)}. A spreadsheet turns 3/4 into a date, so "
            "format that column as text and type them again."
        )
    raise SdsError(f"{where}: {quoted(text)} are no skills. Write gunnery/piloting, as in 4/5.")


def from_alpha_strike(number: int) -> tuple[int, int]:
    """Alpha Strike's skill 4 stands for a 4/5 crew, its 3 for a 3/4 crew, and so on."""
    return number, min(number + 1, WORST_SKILL)
