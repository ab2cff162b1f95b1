"""Writes a .mul file's units again for MegaMek's parser, with the designs that SDS took them for.

MegaMek knows a unit only by its exact name, and heeds no kind. The bridge turns to the added
attribute `design` where that name finds nothing.
"""

import io
from collections.abc import Collection, Sequence
from xml.sax.handler import ContentHandler
from xml.sax.saxutils import XMLGenerator, quoteattr
from xml.sax.xmlreader import AttributesImpl

from defusedxml.expatreader import DefusedExpatParser

from sds.rosters.forces import RosterUnit


def unit_list(xml: str, units: Sequence[RosterUnit]) -> str:
    """One list of these units of a .mul, in the file's order, with all that it says of them."""
    copier = _copied(xml, units, ())
    return copier.listing("".join(copier.entities.values()))


def single_lists(xml: str, units: Sequence[RosterUnit], without: Collection[str]) -> list[str]:
    """A list of one for each of these units, without the attributes named."""
    copier = _copied(xml, units, without)
    return [copier.listing(copier.entities[unit.entry.entity]) for unit in units]


def _copied(xml: str, units: Sequence[RosterUnit], without: Collection[str]) -> "_Copier":
    parser, copier = DefusedExpatParser(), _Copier(units, without)
    parser.setContentHandler(copier)
    parser.feed(xml)
    parser.close()
    return copier


class _Copier(ContentHandler):
    def __init__(self, units: Sequence[RosterUnit], without: Collection[str]) -> None:
        super().__init__()
        self.entities: dict[int, str] = {}
        self._units = {unit.entry.entity: unit for unit in units}
        self._without = without
        self._version: str | None = None
        self._count = self._copying = self._depth = 0
        self._text = io.StringIO()
        self._out = XMLGenerator(self._text)

    def listing(self, entities: str) -> str:
        return f"<unit version={quoteattr(self._version or '')}>{entities}</unit>"

    def startElement(self, name: str, attrs: AttributesImpl) -> None:  # noqa: N802
        if self._version is None:
            self._version = attrs.get("version", "")
        given = {key: value for key, value in attrs.items() if key.lower() not in self._without}
        if name.lower() == "entity":
            self._count += 1
            if not self._copying and (unit := self._units.get(self._count)):
                self._copying = self._count
                given["design"] = unit.design.name
                if unit.entry.label:  # its kind has shown it to be another than its name says
                    given |= {"chassis": unit.design.chassis, "model": unit.design.model}
        if self._copying:
            self._depth += 1
            self._out.startElement(name, AttributesImpl(given))

    def endElement(self, name: str) -> None:  # noqa: N802
        if not self._copying:
            return
        self._out.endElement(name)
        self._depth -= 1
        if not self._depth:
            self.entities[self._copying], self._copying = self._text.getvalue(), 0
            self._text.seek(0)
            self._text.truncate()
