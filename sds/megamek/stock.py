"""Designs and mapsheets from the player's MegaMek, as wire messages. Each is read once and kept."""

import logging
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from py4j.protocol import Py4JJavaError

from sds.errors import SdsError
from sds.files import write_whole
from sds.megamek.cache import cached, fingerprint
from sds.megamek.install import Installation
from sds.megamek.jvm import launch
from sds.resources import shipped

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Stock:
    """Serialised `Unit` and `Board` messages, by name."""

    designs: dict[str, bytes]
    sheets: dict[str, bytes]


def read_stock(
    installation: Installation, designs: Collection[str], sheets: Collection[str]
) -> Stock:
    """Java is started only for what has not been read from this MegaMek before."""
    folder = cached("stock", _key(installation), lambda empty: None)
    files = {
        (reader, name): folder / fingerprint(reader, name)
        for reader, names in (("unit", designs), ("sheet", sheets))
        for name in names
    }
    if missing := {key: file for key, file in files.items() if not file.is_file()}:
        logger.info("Reading %d designs and mapsheets from MegaMek (once)", len(missing))
        _fetch(installation, missing)
    return Stock(
        {name: files["unit", name].read_bytes() for name in designs},
        {name: files["sheet", name].read_bytes() for name in sheets},
    )


def _key(installation: Installation) -> str:
    """Changes with MegaMek, and with the bridge's way of describing things."""
    sources = shipped("bridge") / "src"
    describers = (*sources.glob("**/encode/*.java"), *sources.glob("**/arena/Stock.java"))
    texts = (file.read_bytes() for file in sorted(describers))
    return fingerprint(installation.jar_hash, str(installation.home), *texts)


def _fetch(installation: Installation, wanted: dict[tuple[str, str], Path]) -> None:
    with launch(installation) as jvm:
        for (reader, name), file in wanted.items():
            try:
                content = getattr(jvm.bridge.arena.Stock, reader)(name)
            except Py4JJavaError as error:
                raise SdsError(f"Cannot read {name}: {error.java_exception.getMessage()}") from None
            write_whole(file, content)
