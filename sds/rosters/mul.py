"""Reads MegaMek's unit lists (.mul): the units and crews that MegaMek loads, with their forces."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.expatreader import DefusedExpatParser

from sds.errors import SdsError
from sds.rosters import limits
from sds.rosters.entries import Entry, Level
from sds.rosters.notes import Notes
from sds.rosters.skills import skill
from sds.rosters.text import quoted, tidy

_CURLED_ATTRIBUTE = re.compile('=\\s*[\u201c\u201d]([^\u201c\u201d<>"]*)[\u201c\u201d]')
_DECLARATION = re.compile(r"\A<\?xml\s[^>]*>")
_ROOTS = ("unit", "record", "entity")
_SURVIVORS = ["record", "survivors"]
_LOADED: tuple[list[str], ...] = ([], ["unit"], ["record", "unit"], _SURVIVORS)
"""The elements whose entities MegaMek's lobby loads. It loads the survivors last."""
_EJECTED = (
    *("mechwarrior", "mekwarrior", "pilot", "vehicle crew"),
    *("spacecraft crew from", "pods/lifeboats from"),
)
"""A list saved after a battle has these, which are people on foot and join no force."""
_CREWS_WITH_A_GUNNER = ("tripod", "superheavy_tripod", "quadvee", "dual")
_PILOT_SEAT, _GUNNER_SEAT = "0", "1"
SPECIALS = {
    "advantages": "its pilot's abilities",
    "edge": "its pilot's Edge",
    "implants": "its pilot's implants",
    "quirks": "its quirks",
    "deployment": "its late arrival",
    "deploymentzone": "its own deployment zone",
    "offboard": "its place off the board",
    "hidden": "its hiding",
}
"""Attributes that take a unit beyond a plain fight, with words for each."""
_UNSET = ("", "0", "-1", "false")


@dataclass(frozen=True)
class UnitList:
    """A .mul file's units, and its XML as any parser will take it, with no encoding declared."""

    entries: list[Entry]
    xml: str


def read_mul(text: str, notes: Notes) -> UnitList:
    """List a .mul file's units. XML entities are refused, never expanded."""
    try:
        return _parse(text, notes)
    except SAXParseException as error:
        if (mended := _CURLED_ATTRIBUTE.sub(r'="\1"', text)) != text:
            with suppress(SAXParseException):
                return _parse(mended, notes)
        line = (error.getLineNumber() or 1) + _blank_lines(text)
        raise SdsError(
            f"{notes.source}, line {line}: this is not well-formed XML ({error.getMessage()}). "
            "Mend it there, or save the list again from MegaMek."
        ) from None


def _blank_lines(text: str) -> int:
    return text.count("\n", 0, len(text) - len(text.lstrip()))


def _parse(text: str, notes: Notes) -> UnitList:
    parser = DefusedExpatParser()
    units = _Units(parser, notes.source, _blank_lines(text))
    parser.setContentHandler(units)
    try:
        parser.feed(text.lstrip())
        parser.close()
    except DefusedXmlException:
        raise SdsError(
            f"{notes.source} declares XML entities or an outside document type, which SDS does "
            "not expand. Remove its DOCTYPE."
        ) from None
    for section, names in units.left_out.items():
        counted = (f"{count} x " * (count > 1) + quoted(name) for name, count in names.items())
        notes.unused(f"{section} ({', '.join(counted)})")
    return UnitList(units.listed + units.survivors, _DECLARATION.sub("", text.lstrip()))


class _Units(ContentHandler):
    def __init__(self, parser: DefusedExpatParser, source: str, lines_above: int) -> None:
        super().__init__()
        self.listed: list[Entry] = []
        self.survivors: list[Entry] = []
        self.left_out: dict[str, Counter[str]] = {}
        self._parser = parser
        self._source = source
        self._lines_above = lines_above
        self._elements = self._entities = 0
        self._open: list[str] = []
        self._unit: Entry | None = None
        self._unit_depth = 0
        self._crew: dict[str, str] = {}
        self._seats: dict[str, dict[str, str]] = {}

    @property
    def _where(self) -> str:
        return f"{self._source}, line {(self._parser.getLineNumber() or 1) + self._lines_above}"

    def startElement(self, name: str, attrs: AttributesImpl) -> None:  # noqa: N802
        self._elements += 1
        if self._elements > limits.MAX_XML_ELEMENTS:
            raise SdsError(
                f"{self._source} is over the limit of {limits.MAX_XML_ELEMENTS:,} XML elements. "
                "Split it."
            )
        tag = name.lower()
        if not self._open and tag not in _ROOTS:
            raise SdsError(
                f"{self._source} begins with <{name[:40]}>, so it is no list of units. Save one "
                "from MegaMek's lobby."
            )
        if tag in ("entity", "force", "pilot", "crew", "crewmember"):
            given = {key.lower(): tidy(value) for key, value in attrs.items()}
            if tag == "entity":
                self._begin_unit(given)
            elif self._unit:
                self._unit = self._with_detail(self._unit, tag, given)
            said = {key for key in SPECIALS if given.get(key, "").lower() not in _UNSET}
            if self._unit and said:
                self._unit = replace(self._unit, specials=self._unit.specials | said)
        self._open.append(tag)

    def endElement(self, name: str) -> None:  # noqa: N802
        self._open.pop()
        if self._unit and len(self._open) == self._unit_depth:
            (self.survivors if self._open == _SURVIVORS else self.listed).append(self._unit)
            self._unit = None

    def _begin_unit(self, given: dict[str, str]) -> None:
        self._entities += 1
        limits.check_units(self._entities, self._source)
        chassis = given.get("chassis", "")
        name = tidy(f"{chassis} {given.get('model', '')}")
        if self._open not in _LOADED:
            section = f"the <{self._open[-1][:40]}> section"
            self.left_out.setdefault(section, Counter())[name] += 1
        elif chassis.casefold() in _EJECTED:
            self.left_out.setdefault("ejected crews", Counter())[name] += 1
        elif not chassis:
            raise SdsError(f"{self._where}: this entity has no chassis. Give it one, or remove it.")
        else:
            kind = given.get("type", "")
            self._unit = Entry(name, self._where, kind=kind, entity=self._entities)
            self._unit_depth = len(self._open)

    def _with_detail(self, unit: Entry, tag: str, given: dict[str, str]) -> Entry:
        if tag == "force":
            return replace(unit, force=force_of(given.get("force", ""), self._where))
        if tag == "crewmember":
            self._seats[given.get("slot", _PILOT_SEAT)] = self._crew | given
        else:
            self._crew, self._seats = given, {}
        # Whoever is aboard stands in for a missing pilot or gunner.
        anyone = next(iter(self._seats.values()), self._crew)
        pilot = gunner = self._seats.get(_PILOT_SEAT, anyone)
        if self._crew.get("crewtype", "").lower() in _CREWS_WITH_A_GUNNER:
            gunner = self._seats.get(_GUNNER_SEAT, pilot)
        return replace(
            unit,
            pilot=pilot.get("name") or None,
            gunnery=_gunnery(gunner, self._where),
            piloting=skill(pilot.get("piloting", ""), self._where),
        )


def _gunnery(member: dict[str, str], where: str) -> int | None:
    """A crew member may have only a skill for each kind of weapon, and then has their mean."""
    kinds = [member.get(f"gunnery{kind}", "") for kind in "lmb"]
    if member.get("gunnery") or not all(kinds):
        return skill(member.get("gunnery", ""), where)
    return sum(skill(kind, where) or 0 for kind in kinds) // len(kinds)


def force_of(text: str, where: str) -> tuple[Level, ...]:
    """Read "Company|1||Lance|2||". A level may go on to name its camouflage in two more fields."""
    levels = []
    for level in filter(None, map(str.strip, text.split("||"))):
        name, *rest = map(str.strip, level.split("|"))
        if rest and rest[0].lstrip("-").isdigit():
            levels.append(Level(name or f"Force {rest[0]}", f"{name.casefold()}|{rest[0]}"))
        elif not levels:  # otherwise it is what follows a camouflage with an empty folder
            raise SdsError(f'{where}: {quoted(text)} is no force. Write it as "Name|1||".')
    return tuple(levels)
