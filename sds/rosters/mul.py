"""Reads MegaMek's unit lists (.mul) with their force trees."""

import re
from contextlib import suppress
from dataclasses import replace
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.expatreader import DefusedExpatParser

from sds.errors import SdsError
from sds.rosters.entries import Entry, Level, skill
from sds.rosters.text import quoted, tidy

_CURLED_ATTRIBUTE = re.compile('=\\s*[\u201c\u201d]([^\u201c\u201d<>"]*)[\u201c\u201d]')
_EJECTED = ("mechwarrior", "mekwarrior", "pilot", "vehicle crew")
"""A list saved after a battle has these, which are people on foot and join no force."""


def read_mul(text: str, source: str) -> list[Entry]:
    """List a .mul file's units. XML entities are refused, never expanded."""
    try:
        return _parse(text, source)
    except SAXParseException as error:
        with suppress(SAXParseException):
            return _parse(_CURLED_ATTRIBUTE.sub(r'="\1"', text), source)
        line = (error.getLineNumber() or 1) + _blank_lines(text)
        raise SdsError(
            f"{source}, line {line}: this is not well-formed XML ({error.getMessage()}). "
            "Mend it there, or save the list again from MegaMek."
        ) from None


def _blank_lines(text: str) -> int:
    return text.count("\n", 0, len(text) - len(text.lstrip()))


def _parse(text: str, source: str) -> list[Entry]:
    parser = DefusedExpatParser()
    units = _Units(parser, source, _blank_lines(text))
    parser.setContentHandler(units)
    try:
        parser.feed(text.lstrip())
        parser.close()
    except DefusedXmlException:
        raise SdsError(
            f"{source} declares XML entities or an outside document type, which SDS does not "
            "expand. Remove its DOCTYPE."
        ) from None
    return units.entries


class _Units(ContentHandler):
    def __init__(self, parser: DefusedExpatParser, source: str, lines_above: int) -> None:
        super().__init__()
        self.entries: list[Entry] = []
        self._parser = parser
        self._source = source
        self._lines_above = lines_above
        self._in_unit = False

    def startElement(self, name: str, attrs: AttributesImpl) -> None:  # noqa: N802
        tag = name.lower()
        if tag not in ("entity", "force", "pilot", "crew"):
            return
        where = f"{self._source}, line {(self._parser.getLineNumber() or 1) + self._lines_above}"
        given = {key.lower(): tidy(value) for key, value in attrs.items()}
        if tag == "entity" and given.get("chassis", "").casefold() in _EJECTED:
            return
        if tag == "entity":
            if not given.get("chassis"):
                raise SdsError(f"{where}: this entity has no chassis. Give it one, or remove it.")
            self.entries.append(Entry(tidy(f"{given['chassis']} {given.get('model', '')}"), where))
            self._in_unit = True
        elif self._in_unit and tag == "force":
            force = _force(given.get("force", ""), where)
            self.entries[-1] = replace(self.entries[-1], force=force)
        elif self._in_unit:
            self.entries[-1] = replace(
                self.entries[-1],
                pilot=given.get("name") or None,
                gunnery=skill(given.get("gunnery", ""), where),
                piloting=skill(given.get("piloting", ""), where),
            )

    def endElement(self, name: str) -> None:  # noqa: N802
        if name.lower() == "entity":
            self._in_unit = False


def _force(text: str, where: str) -> tuple[Level, ...]:
    """Read "Company|1||Lance|2||". A level may go on to name its camouflage in two more fields."""
    levels = []
    for level in filter(None, map(str.strip, text.split("||"))):
        name, *rest = map(str.strip, level.split("|"))
        if rest and rest[0].lstrip("-").isdigit():
            levels.append(Level(name or f"Force {rest[0]}", f"{name.casefold()}|{rest[0]}"))
        elif not levels:  # otherwise it is what follows a camouflage with an empty folder
            raise SdsError(f'{where}: {quoted(text)} is no force. Write it as "Name|1||".')
    return tuple(levels)
