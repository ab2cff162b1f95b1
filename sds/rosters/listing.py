"""Lists units by the corpus's names alone, for the service."""

from collections.abc import Sequence

from sds.rosters.entries import Entry
from sds.rosters.lookup import Lookup
from sds.rosters.names import shipped_names
from sds.rosters.reader import Document
from sds.rosters.roster import listing_of


def parse_roster(text: str, source: str) -> list[Entry]:
    return listing_of(Document(source, text), Lookup([shipped_names()])).entries


def named_units(names: Sequence[str]) -> list[Entry]:
    return listing_of(names, Lookup([shipped_names()])).entries
