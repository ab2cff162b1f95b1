"""What the player last chose in the SDS menu, so that a saved game gets the same bots."""

import json
import logging
from contextlib import suppress
from pathlib import Path

from sds.files import write_whole
from sds.megamek.installation.settings import settings_file
from sds.megamek.play.conversation import PRINCESS
from sds.planner.levels import LEVELS

FORMAT = 1
_MOST_KEPT = 200
_LARGEST_BYTES = 1 << 20

logger = logging.getLogger(__name__)


class Choices:
    """Levels by name, and morale. A file that cannot be read is named, and is left as it is."""

    def __init__(self, file: Path | None = None) -> None:
        self._file = file or settings_file().with_name("bots.json")
        self._keeping = True
        self.levels: dict[str, int] = {}
        self.morale = True
        try:
            with suppress(FileNotFoundError):
                self.levels, self.morale = _read(self._file)
        except (OSError, ValueError, RecursionError) as error:
            self._give_up(error)

    def level_of(self, name: str) -> int:
        return self.levels.get(name, max(LEVELS))

    def choose(self, name: str, level: int) -> None:
        others = [(other, known) for other, known in self.levels.items() if other != name]
        self.levels = dict([*others, (name, level)][-_MOST_KEPT:])
        self._store()

    def choose_morale(self, on: bool) -> None:
        self.morale = on
        self._store()

    def _store(self) -> None:
        if not self._keeping:
            return
        stored = {"format": FORMAT, "levels": self.levels, "morale": self.morale}
        try:
            write_whole(self._file, json.dumps(stored).encode())
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: Exception) -> None:
        self._keeping = False
        logger.warning("Bots' levels are not remembered in %s: %s", self._file, error)


def _read(file: Path) -> tuple[dict[str, int], bool]:
    if file.stat().st_size > _LARGEST_BYTES:
        raise ValueError("it is over a megabyte long")
    stored = json.loads(file.read_bytes())
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise ValueError(f"it is not in format {FORMAT}")
    levels = stored.get("levels")
    if not isinstance(levels, dict) or not all(
        type(level) is int and level in (PRINCESS, *LEVELS) for level in levels.values()
    ):
        raise ValueError(f"its levels are not numbers from {PRINCESS} to {max(LEVELS)}")
    if not isinstance(morale := stored.get("morale", True), bool):
        raise ValueError("its morale is neither true nor false")
    return levels, morale
