"""Designs and mapsheets from the player's MegaMek, as wire messages.

Each is read once, and again when the files that it came from change.
"""

import logging
from collections.abc import Collection, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from py4j.protocol import Py4JJavaError

from sds.errors import SdsError
from sds.megamek.cache import cached, fingerprint, sha256_of
from sds.megamek.data.unit_files import unit_files
from sds.megamek.installation.client_settings import external_user_folder
from sds.megamek.installation.install import Installation
from sds.megamek.running.jvm import launch
from sds.resources import shipped
from sds.rosters.text import read_text

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Stock:
    """Serialised `Unit` and `Board` messages, by name. `listed` has units by their .mul text."""

    designs: dict[str, bytes]
    sheets: dict[str, bytes]
    listed: dict[str, bytes] = field(default_factory=dict)


def board_files(installation: Installation) -> dict[str, Path]:
    """Every board by its path in a boards folder. As in MegaMek, the player's own comes first."""
    boards, external = Path("data", "boards"), external_user_folder(installation)
    folders = [installation.home / boards, installation.home / "userdata" / boards]
    return {
        file.relative_to(folder).as_posix().removesuffix(".board"): file
        for folder in [*folders, *([external / boards] if external else [])]
        for file in folder.rglob("*.board")
    }


def read_stock(
    installation: Installation,
    designs: Collection[str],
    sheets: Collection[str],
    listed: Collection[str] = (),
    drawn: Mapping[str, str] | None = None,
) -> Stock:
    """Java is started only for what has not been read before.

    `listed` holds the text of .mul files of one unit, and `drawn` that of further boards by name.
    """
    reading, units = _reading_key(installation), _units_key(installation)
    boards = board_files(installation)
    if missing := [name for name in sheets if name not in boards]:
        raise SdsError(f"This MegaMek has no mapsheet {missing[0]!r}.")
    texts = {name: read_text(boards[name]) for name in sheets} | dict(drawn or {})
    with ExitStack() as stack:

        @cache
        def java() -> Any:
            logger.info("Reading designs and mapsheets from MegaMek (once)")
            return stack.enter_context(launch(installation)).bridge.arena.Stock

        def read(method: str, argument: str, source: str, what: str) -> bytes:
            def fill(folder: Path) -> None:
                try:
                    (folder / "message").write_bytes(getattr(java(), method)(argument))
                except Py4JJavaError as error:
                    cause = error.java_exception.getMessage()
                    raise SdsError(f"Cannot read {what}: {cause}") from None

            key = fingerprint(reading, method, argument, source)
            return (cached("stock", key, fill) / "message").read_bytes()

        return Stock(
            {name: read("unit", name, units, name) for name in designs},
            {name: read("sheet", text, "", name) for name, text in texts.items()},
            {xml: read("listed", xml, units, "a unit of the list") for xml in listed},
        )


def _reading_key(installation: Installation) -> str:
    """Changes with MegaMek, and with the bridge's way of describing things."""
    sources = sorted((shipped("bridge") / "src").rglob("*.java"))
    return fingerprint(installation.jar_hash, *(file.read_bytes() for file in sources))


def _units_key(installation: Installation) -> str:
    """Changes with any unit file, since only MegaMek knows which one holds a design."""
    return fingerprint(*(f"{file} {sha256_of(file)}" for file in unit_files(installation)))
