"""Reads the table of newer MegaMek's declarations. docs/dev/bridge.md gives its format."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from sds.errors import SdsError

Form = Literal["older", "newer"]
FORMS: tuple[Form, ...] = ("older", "newer")

_FOLDER = Path(__file__).with_name("table")
_CLASS = re.compile(r"\[([\w.$]+)\]")
_COMMIT = re.compile(r"[\w.-]+/[\w.-]+ [0-9a-f]{40}")
_LINE = re.compile(r"(?:(older|newer): )?(unread: )?(?:(constants|uses|gone): )?(.+)")
_HEADING = re.compile(r"(?:[\w-]+ )*?(?:class|interface|enum|record) (\w+)")
_MEMBER = re.compile(r"[^(=:]*?(\w+) ?(?:\(|=|$)")


@dataclass(frozen=True)
class Entry:
    """One fact about a class."""

    owner: str
    """The class's full name, with `$` before a nested one."""
    kind: str
    """`class`, `member`, `constants`, `uses`, `gone`, or `name` for a name with no declaration."""
    name: str
    text: str
    form: str | None
    """The one set that has it, if the other does not."""
    read: bool
    """Whether it was seen in a copy of 0.50.07 or later."""
    source: str
    place: str

    @property
    def declares(self) -> bool:
        return self.kind in ("class", "member", "constants")


@dataclass(frozen=True)
class Tally:
    """A declaration is a class's heading, a field, an enum's constant or one overload."""

    read: int
    classes: int
    untraced: int
    """Those read in a copy whose repository and commit are not known."""
    in_two_forms: int
    in_one_set: int
    unread: list[str]


def simple_name(name: str) -> str:
    """Return a class's name without its package or the class around it."""
    return re.split(r"[.$]", name)[-1]


def read_table(folder: Path = _FOLDER) -> list[Entry]:
    """Return the entries of every file in the folder."""
    table = [entry for file in sorted(folder.glob("*.txt")) for entry in read_entries(file)]
    for entry in table:
        if entry.declares and not entry.source:
            raise SdsError(f"{entry.place} has no `@` line above it, to say where it was read.")
    return table


def read_entries(file: Path) -> Iterator[Entry]:
    """Yield the entries of one file."""
    owner = source = ""
    for number, line in enumerate(map(str.strip, file.read_text("utf-8").splitlines()), start=1):
        if opening := _CLASS.fullmatch(line):
            owner, source = opening[1], ""
        elif line.startswith("@ "):
            source = line.removeprefix("@ ")
        elif not line.startswith("#") and (parts := _LINE.fullmatch(line)):
            form, unread, listing, text = parts.groups()
            place = f"{file.name}:{number}"
            if not owner:
                raise SdsError(f"{place} comes before any [class].")
            for each in re.split(r",\s*", text) if listing else [text]:
                kind, name = (listing, each) if listing else _kind_and_name(each, place)
                yield Entry(owner, kind, name, each, form, not unread, source, place)


def in_form(table: list[Entry], form: Form) -> list[Entry]:
    """Return one set. A class that is declared only for the other takes its members with it."""
    kept = [entry for entry in table if entry.form in (None, form)]
    absent = _classes(table) - _classes(kept)
    return [entry for entry in kept if entry.owner not in absent]


def tally(table: list[Entry]) -> Tally:
    """Count the declarations, each once however many files give it."""
    read = {(entry.owner, entry.text): entry for entry in table if entry.declares and entry.read}
    unread = {(entry.owner, entry.text): entry for entry in table if not entry.read}
    forms = defaultdict(set)
    for entry in table:
        if entry.declares:
            forms[entry.owner, entry.kind, entry.name].add(entry.form)
    return Tally(
        read=len(read),
        classes=len({owner for owner, _ in read}),
        untraced=sum(not _COMMIT.fullmatch(entry.source) for entry in read.values()),
        in_two_forms=sum(len(found) > 1 for found in forms.values()),
        in_one_set=sum(len(found) == 1 and None not in found for found in forms.values()),
        unread=[f"{owner}: {text}" for owner, text in sorted(unread.keys() - read.keys())],
    )


def _classes(entries: list[Entry]) -> set[str]:
    return {entry.owner for entry in entries if entry.kind == "class"}


def _kind_and_name(text: str, place: str) -> tuple[str, str]:
    if text.isidentifier():
        return "name", text
    if heading := _HEADING.match(text):
        return "class", heading[1]
    if member := _MEMBER.match(text):
        return "member", member[1]
    raise SdsError(f"{place} is not a declaration: {text}")
