"""What the bot knew at each moment of a game, kept so that it can resume from any save.

A MegaMek save has no room for it. The file is a header line, then a line for each change.
"""

import json
from dataclasses import dataclass
from pathlib import Path

from sds.errors import SdsError

FORMAT, VERSION = "sds-memories", 1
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
    def __init__(self, file: Path) -> None:
        self._file = file
        self._last: Recollection | None = None

    def note(self, when: Moment, known: Recollection) -> None:
        if known == self._last:
            return
        line: dict[str, object] = {"moment": when, "memory": known.memory}
        if self._last is None or known.roster != self._last.roster:
            line["roster"] = known.roster
        with self._file.open("a", encoding="utf-8") as stream:
            if not stream.tell():
                stream.write(json.dumps({"format": FORMAT, "version": VERSION}))
            stream.write("\n" + json.dumps(line))  # so a line that was cut short stays apart
        self._last = known

    def at(self, when: Moment) -> Recollection | None:
        """What was known at a moment. Where a stretch was played twice, the later play counts."""
        best: tuple[Moment, Recollection] | None = None
        roster = ""
        for text in self._lines():
            try:
                line = json.loads(text)
                roster = line.get("roster", roster)
                number, stage, turn = map(int, line["moment"])
                known = Recollection(str(line["memory"]), str(roster))
            except (ValueError, LookupError, TypeError, AttributeError):
                continue
            noted = number, stage, turn
            if noted <= when and (best is None or noted >= best[0]):
                best = noted, known
        self._last = None
        return best[1] if best else None

    def _lines(self) -> list[str]:
        if not self._file.is_file():
            return []
        if self._file.stat().st_size > _LARGEST_FILE:
            raise SdsError(f"{self._file} is over {_LARGEST_FILE >> 20} MiB. Delete it.")
        raw = self._file.read_bytes()
        header, *lines = raw.decode(json.detect_encoding(raw), "replace").strip().split("\n")
        try:
            later = json.loads(header)["version"] > VERSION
        except (ValueError, LookupError, TypeError):
            later = False
        if later:
            raise SdsError(f"{self._file} was written by a later SDS. Upgrade SDS to resume.")
        return lines
