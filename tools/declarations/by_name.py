"""Checks what the bridge and the agent reach by a name in a string, which no compiler sees."""

import re
from pathlib import Path

from sds.megamek.building.compiler import Sources, read_sources
from sds.resources import shipped
from tools.declarations.table import Entry, Form, in_form, read_entries

_REFLECTION = re.compile(
    r'\b(?:getDeclared\w+|getField|field|call|Calls\.\w+)\([^";]*"(\w+)"|"([a-z]+[A-Z]\w*)"'
)
"""A string that is given to reflection, or that is spelt as Java spells its members."""
_VALUE_OR_THROWS = re.compile(r" (?:=|throws) .*")


def wanted_by_name() -> list[Entry]:
    """Return the list in by_name.txt."""
    return list(read_entries(Path(__file__).with_name("by_name.txt")))


def undeclared(wanted: list[Entry], table: list[Entry], form: Form) -> list[Entry]:
    """Return what is wanted of a set, and is not there or has other types."""
    offered = in_form(table, form)
    return [
        row
        for row in wanted
        if row.form in (None, form) and not any(_meets(entry, row) for entry in offered)
    ]


def unlisted(wanted: list[Entry], sources: Sources) -> list[str]:
    """Return the members that the sources name in strings, and the list leaves out."""
    listed = {row.name for row in wanted}
    return [
        f"{path.rpartition('/')[2]}: {name}"
        for path, text in sources.items()
        for name in map("".join, _REFLECTION.findall(text))
        if name not in listed
    ]


def newer_sources() -> Sources:
    """Return all the Java that runs beside a newer MegaMek."""
    folders = ("src/main/java", "src/v50/java", "agent")
    return {p: t for folder in folders for p, t in read_sources(shipped("bridge") / folder).items()}


def _meets(entry: Entry, row: Entry) -> bool:
    if entry.owner != row.owner or entry.kind in ("uses", "gone"):
        return False
    if row.text == "class":
        return entry.kind == "class"
    return f" {_VALUE_OR_THROWS.sub('', entry.text)}".endswith(f" {row.text}")
