"""Options that several commands share."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from sds.errors import SdsError


def _remember_the_only_one(path: Path | None) -> Path | None:
    """Remember a MegaMek that is named when SDS knows of no other."""
    if path is not None:
        from sds.megamek.install import MegaMekNotFoundError, find_installation
        from sds.megamek.settings import remember

        with suppress(SdsError, OSError):  # the command itself reports a wrong folder
            try:
                find_installation()
            except MegaMekNotFoundError:
                remember(megamek=find_installation(path).home)
    return path


MegaMekOption = Annotated[
    Path | None,
    typer.Option(
        "--megamek",
        metavar="FOLDER",
        callback=_remember_the_only_one,
        help="MegaMek's or MekHQ's folder, if SDS does not find the right one by itself.",
    ),
]
