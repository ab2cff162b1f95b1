"""Makes entries of a mention: as many as it counts, with the crew that it describes."""

import re
from dataclasses import replace

from sds.errors import SdsError
from sds.rosters import limits
from sds.rosters.entries import Entry
from sds.rosters.kinds import is_kind
from sds.rosters.mention import Mention
from sds.rosters.notes import Notes
from sds.rosters.skills import EXPERIENCE, WORST_SKILL, Skills, skill, skills
from sds.rosters.table import Line
from sds.rosters.text import quoted

LARGEST_BARE_COUNT = 12
"""A larger number that nothing marks as a count is a tonnage, a value or a year."""

_SKILL_KINDS = ("skills", "skills_reversed", "gunnery", "piloting")


def entries_of(mention: Mention, line: Line, notes: Notes) -> list[Entry]:
    """Use each of a mention's details, or note that it was not used."""
    given: dict[str, list[str]] = {}
    for kind, text in mention.details:
        given.setdefault(kind, []).append(text)
    _place_numbers(mention, given, line, notes)
    _place_kind(mention, given)
    _place_words(given, line, notes)
    for assumed in given.get("assumed", ()):
        notes.choice(assumed)
    for kind in ("count", *_SKILL_KINDS):
        if len(set(given.get(kind, ()))) > 1:
            raise SdsError(
                f"{line.where}: {quoted(mention.name)} has both {given[kind][0]} and "
                f"{given[kind][-1]} as its {kind.partition('_')[0]}. Keep one."
            )
    one = {kind: texts[0] for kind, texts in given.items()}
    gunnery, piloting = _skills(one, line.where)
    entry = Entry(mention.name, line.where, (), one.get("pilot"), gunnery, piloting)
    if "kind" in one:
        entry = replace(entry, kind=one["kind"])
    if "copy" in one:
        entry = replace(entry, label=f"{mention.name} {one['copy']}")
    if "power" in one:
        entry = replace(entry, columns={"power": one["power"]})
    count = int(one.get("count", 1))
    limits.check_units(count, line.source)
    if not count:
        notes.unused_text(line.place, f"0 x {mention.name}")
    return [entry] * count


def _place_numbers(mention: Mention, given: dict[str, list[str]], line: Line, notes: Notes) -> None:
    """Decide what the numbers mean that nothing labels."""
    design = mention.design
    figures = (f"{design.tons:g}", str(design.bv), str(design.year)) if design else ()
    small = []
    for text in given.pop("leading", []):
        is_count = int(text) <= LARGEST_BARE_COUNT
        given.setdefault("count" if is_count else "number", []).append(text)
    for text in given.pop("number", []):
        if text.isdecimal() and int(text) <= LARGEST_BARE_COUNT and text not in figures:
            small.append(text)
        elif re.sub(r"\D", "", text) not in figures:
            notes.unused_text(line.place, text)
    has_skills = any(kind in given for kind in _SKILL_KINDS)
    if len(small) == 2 and not has_skills and max(map(int, small)) <= WORST_SKILL:
        given["skills"] = ["/".join(small)]
        notes.choice("two numbers after a name as gunnery and piloting")
    elif len(small) == 1 and "count" not in given:
        given["count"] = small
        notes.choice(f"the {small[0]} ({line.place}) as a count")
    elif small:
        raise SdsError(
            f"{line.where}: it is not clear what {' and '.join(small)} beside "
            f"{quoted(mention.name)} may be. Write a count as x2, and skills as 3/4."
        )


def _place_kind(mention: Mention, given: dict[str, list[str]]) -> None:
    """Beside a name that has no model code, a word such as "Tank" is its kind and not its pilot."""
    if any(map(str.isdecimal, mention.name)):
        return
    for loose in ("aside", "words", "remark"):
        for text in [text for text in given.get(loose, ()) if is_kind(text)]:
            given[loose].remove(text)
            given["kind"] = [text]


def _place_words(given: dict[str, list[str]], line: Line, notes: Notes) -> None:
    """Words beside skills are the pilot's name. Others are not used."""
    loose = [(kind, text) for kind in ("aside", "words", "remark") for text in given.pop(kind, [])]
    if loose and "pilot" not in given and any(kind in given for kind in _SKILL_KINDS):
        kind, text = loose[0]
        if kind != "remark" and not any(map(str.isdecimal, text)):
            given["pilot"] = [loose.pop(0)[1]]
            if kind == "words":  # in a list with commas, it might have been a mistyped unit
                notes.choice(f"{quoted(text)} ({line.place}) as a pilot")
    for _, text in loose:
        notes.unused_text(line.place, text)


def _skills(given: dict[str, str], where: str) -> Skills:
    both: Skills = EXPERIENCE.get(given.get("experience", "").lower(), (None, None))
    if "skills" in given:
        both = skills(re.sub(r"(?i)(\d)/?(?=[gp])", r"\1 ", given["skills"]), where)
    if "skills_reversed" in given:
        both = skills(given["skills_reversed"], where)[::-1]
    gunnery, piloting = (skill(given.get(kind, ""), where) for kind in ("gunnery", "piloting"))
    for one, other in zip(both, (gunnery, piloting), strict=True):
        if None not in (one, other) and one != other and "experience" not in given:
            raise SdsError(f"{where}: a unit has two sets of skills. Keep one.")
    return both[0] if gunnery is None else gunnery, both[1] if piloting is None else piloting
