"""Respells Java sources for the player's MegaMek, whose classes may have moved or been renamed."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

_IMPORT = re.compile(r"^import (megamek\.[\w.]+);", re.MULTILINE)
_NAME = re.compile(r'"(?:\\.|[^"\\\n])*"|(\.|::)?(\w+)')
"""A string, which is left alone, or a name with the mark that makes it a member."""


class _Jar:
    """The classes in MegaMek's jar, by the names that an import would give."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._entries = {
            re.sub(r"[/$]", ".", entry.removesuffix(".class")): entry
            for entry in archive.namelist()
            if entry.startswith("megamek/") and entry.endswith(".class")
        }
        self._bearers: dict[str, list[str]] = defaultdict(list)
        for name in sorted(self._entries):
            self._bearers[_simple(name)].append(name)

    def __contains__(self, name: str) -> bool:
        return name in self._entries

    def find(self, name: str) -> str | None:
        """The class of this simple name: top-level if one is, then the nearest to where it was."""

        def remoteness(other: str) -> tuple[bool, int, int]:
            shared = set(name.split(".")) & set(other.split("."))
            return "$" in self._entries[other], -len(shared), other.count(".")

        if name in self:
            return name
        return min(self._bearers[_simple(name)], key=remoteness, default=None)

    def mentions(self, owner: str, member: str) -> bool:
        """Whether a class file holds this name among its constants."""
        found = self.find(f"megamek.common.{owner}")
        constant = b"\x01" + len(member).to_bytes(2) + member.encode()
        return found is not None and constant in self._archive.read(self._entries[found])


def read_renames(text: str) -> dict[str, str]:
    """Read a table of `Class NewClass` and `Class.member newMember` rows."""
    rows = (line.partition("#")[0].split() for line in text.splitlines())
    return dict(row for row in rows if row)


def respell(sources: Mapping[str, str], renames: Mapping[str, str], jar: Path) -> dict[str, str]:
    """Return the sources with MegaMek's classes and members named as they are in this jar.

    What the jar lacks under any name is left for the compiler to report.
    """
    with zipfile.ZipFile(jar) as archive:
        classes = _Jar(archive)
        members = {
            _simple(old): new
            for old, new in renames.items()
            if "." in old and not classes.mentions(*old.split("."))
        }
    return {path: _respell(text, renames, members, classes) for path, text in sources.items()}


def _respell(
    text: str, renames: Mapping[str, str], members: Mapping[str, str], classes: _Jar
) -> str:
    renamed = {}

    def imported(match: re.Match[str]) -> str:
        package, _, old = match[1].rpartition(".")
        new = old if match[1] in classes else renames.get(old, old)
        found = classes.find(new if "." in new else f"{package}.{new}") or match[1]
        renamed[old] = _simple(found)
        return f"import {found};"

    def name(match: re.Match[str]) -> str:
        mark, word = match.groups()
        if word is None:
            return match[0]
        return mark + members.get(word, word) if mark else renamed.get(word, word)

    return _NAME.sub(name, _IMPORT.sub(imported, text))


def _simple(name: str) -> str:
    return name.rpartition(".")[2]
