"""What the bot knew at each moment of a game, kept so that it can resume from any save.

A MegaMek save has room only for a bookmark, "FILE/MARK". The file is a header line, then a line for
each change, under its mark. In version 1 a line has a moment of the game in place of a mark.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sds.errors import SdsError
from sds.megamek.play.keeping import data_folder

FORMAT, VERSION = "sds-memories", 2
_BOOKMARK = re.compile(r"([0-9a-f-]{36})/([0-9a-f]{16})")
_LARGEST_FILE = 256 << 20
_STAGES = (
    "INITIATIVE",
    "DEPLOYMENT",
    "TARGETING",
    "MOVEMENT",
    "OFFBOARD",
    "FIRING",
    "PHYSICAL",
    "END",
    "VICTORY",
)

Moment = tuple[int, int, int]


@dataclass(frozen=True)
class Recollection:
    """The service's memory, and the bridge's roster in base64."""

    memory: str
    roster: str


def moment(number: int, phase: str, turn: int) -> Moment:
    """A point in a game, such that later ones compare greater."""
    name = phase.replace("_", "")
    for place, stage in enumerate(_STAGES, start=1):
        if stage in name:
            within = 0 if name.startswith("PRE") else 2 if name.endswith("REPORT") else 1
            return number, 3 * place + within, turn if within == 1 and stage != "END" else 0
    return number, 0, 0


class Memories:
    """Keeps and finds what one seat knew, by bookmark. Either can raise `OSError`."""

    def __init__(self) -> None:
        self._bookmark = self._file = self._roster = ""

    def note(self, bookmark: str, known: Recollection) -> None:
        if bookmark == self._bookmark or not (parts := _BOOKMARK.fullmatch(bookmark)):
            return
        line = {"mark": parts[2], "memory": known.memory}
        if (parts[1], known.roster) != (self._file, self._roster):
            line["roster"] = known.roster
        with _file_called(parts[1]).open("a", encoding="utf-8") as stream:
            if not stream.tell():
                stream.write(json.dumps({"format": FORMAT, "version": VERSION}))
            stream.write("\n" + json.dumps(line))  # so a line that was cut short stays apart
        self._bookmark, self._file, self._roster = bookmark, parts[1], known.roster

    def recall(self, bookmark: str) -> Recollection | None:
        if not (parts := _BOOKMARK.fullmatch(bookmark)):
            return None
        lines = _read(_file_called(parts[1]))
        return next((known for line, known in lines if line.get("mark") == parts[2]), None)


def recall_unmarked(landmark: str, when: Moment) -> Recollection | None:
    """What was known at a moment of a game that was saved before there were bookmarks."""
    best: tuple[Moment, Recollection] | None = None
    for line, known in _read(_file_called(landmark)):
        try:
            number, stage, turn = map(int, line["moment"])
        except (ValueError, LookupError, TypeError):
            continue
        noted = number, stage, turn
        if noted <= when and (best is None or noted >= best[0]):
            best = noted, known
    return best[1] if best else None


def _file_called(name: str) -> Path:
    return data_folder("memories") / f"{name}.jsonl"


def _read(file: Path) -> Iterator[tuple[dict[str, Any], Recollection]]:
    """Each whole line. One that has no roster has that of the line before."""
    roster = ""
    for text in _lines(file):
        try:
            line = json.loads(text)
            roster = line.get("roster", roster)
            yield line, Recollection(str(line["memory"]), str(roster))
        except (ValueError, LookupError, AttributeError):
            continue


def _lines(file: Path) -> list[str]:
    if not file.is_file():
        return []
    if file.stat().st_size > _LARGEST_FILE:
        raise SdsError(f"{file} is over {_LARGEST_FILE >> 20} MiB. Delete it.")
    raw = file.read_bytes()
    header, *lines = raw.decode(json.detect_encoding(raw), "replace").strip().split("\n")
    try:
        later = json.loads(header)["version"] > VERSION
    except (ValueError, LookupError, TypeError):
        later = False
    if later:
        raise SdsError(f"{file} was written by a later SDS. Upgrade SDS to resume.")
    return lines
