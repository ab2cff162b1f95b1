"""Reads tables of renames, and respells Java sources for a MegaMek whose classes have moved.

Members are renamed in `sds.megamek.building.fitting`, where the compiler says whose each one is.
"""

import re
import zipfile
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from sds.errors import SdsError
from sds.megamek.installation.install import Installation
from sds.megamek.installation.settings import settings_file
from sds.resources import shipped
from sds.rosters.text import read_text

_IMPORT = re.compile(r"^import (megamek\.[\w.]+);", re.MULTILINE)
_NAME = re.compile(r'"(?:\\.|[^"\\\n])*"|(\.|::)?(\w+)')
"""A string, which is left alone, or a name with the mark that makes it a member."""
_WORD = r"[A-Za-z_]\w*"
_ROW = re.compile(rf"{_WORD}\.{_WORD} {_WORD}|{_WORD} {_WORD}(\.{_WORD})*", re.ASCII)


def player_renames_file() -> Path:
    """Return where a player may keep renames of their own, whether or not there are any."""
    return settings_file().with_name("renames.txt")


def renames_for(installation: Installation) -> dict[str, str]:
    """Return the binding's table, and over it the player's."""
    shipped_table = shipped("bridge") / "src" / installation.binding / "renames.txt"
    return read_renames(shipped_table) | read_renames(player_renames_file())


def read_renames(file: Path) -> dict[str, str]:
    """Read rows of `Class NewClass` and `Class.member newMember`. No file means no rows."""
    text = read_text(file) if file.exists() else ""
    renames = {}
    for number, line in enumerate(text.splitlines(), start=1):
        row = line.partition("#")[0].split()
        if row and not _ROW.fullmatch(" ".join(row)):
            raise SdsError(
                f"Line {number} of {file} is not a rename. Write `OldClass NewClass` or "
                "`Class.oldMember newMember`."
            )
        if row:
            renames[row[0]] = row[1]
    return renames


def classes_by_name(jar: Path) -> dict[str, list[str]]:
    """Return the full names of MegaMek's classes by simple name, with `$` before a nested one."""
    with zipfile.ZipFile(jar) as archive:
        entries = sorted(archive.namelist())
    classes = defaultdict(list)
    for entry in entries:
        if entry.startswith("megamek/") and entry.endswith(".class"):
            name = entry.removesuffix(".class").replace("/", ".")
            classes[_simple(name)].append(name)
    return classes


def respell(sources: Mapping[str, str], renames: Mapping[str, str], jar: Path) -> dict[str, str]:
    """Return the sources with MegaMek's classes named and placed as they are in this jar.

    What the jar lacks under any name is left for the compiler to report.
    """
    classes = classes_by_name(jar)
    return {path: _respell(text, renames, classes) for path, text in sources.items()}


def _respell(text: str, renames: Mapping[str, str], classes: Mapping[str, list[str]]) -> str:
    renamed = {}

    def imported(match: re.Match[str]) -> str:
        found = _find(match[1], classes)
        package, _, old = match[1].rpartition(".")
        if found != match[1] and (new := renames.get(old)):
            found = _find(new if "." in new else f"{package}.{new}", classes) or found
        renamed[old] = _simple(found or old)
        return f"import {found or match[1]};"

    def name(match: re.Match[str]) -> str:
        mark, word = match.groups()
        return match[0] if mark or word is None else renamed.get(word, word)

    return _NAME.sub(name, _IMPORT.sub(imported, text))


def _find(name: str, classes: Mapping[str, list[str]]) -> str | None:
    """The class of this simple name: itself, or one that is top-level, nearest to where it was."""

    def remoteness(other: str) -> tuple[bool, bool, int, int]:
        parts = re.split(r"[.$]", other)
        shared = set(name.split(".")) & set(parts)
        return parts != name.split("."), "$" in other, -len(shared), len(parts)

    found = min(classes.get(_simple(name), ()), key=remoteness, default=None)
    return found and found.replace("$", ".")


def _simple(name: str) -> str:
    return re.split(r"[.$]", name)[-1]
