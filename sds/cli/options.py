"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

MegaMekOption = Annotated[
    Path | None,
    typer.Option(
        "--megamek",
        metavar="FOLDER",
        help="MegaMek's or MekHQ's folder. Without it: MEGAMEK_HOME, then the usual places.",
    ),
]
