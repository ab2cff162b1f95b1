"""Options that several commands share."""

import shlex
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from sds.errors import SdsError


def _remember_the_only_one(path: Path | None) -> Path | None:
    """Remember a MegaMek that is named when SDS knows of no other."""
    if path is not None:
        from sds.megamek.installation.install import MegaMekNotFoundError, find_installation
        from sds.megamek.installation.settings import remember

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


def _one_word(password: str) -> str:
    if any(character.isspace() for character in password):
        raise SdsError("MegaMek's commands cannot take a password with a space in it.")
    return password


PasswordOption = Annotated[
    str,
    typer.Option(
        envvar="SDS_PASSWORD",
        callback=_one_word,
        show_default=False,
        help="The server's password. The variable keeps it out of the list of processes.",
    ),
]


def quoted_path(path: Path) -> str:
    """A path as it can be pasted into this system's shell."""
    if sys.platform == "win32":
        return f'"{path}"'
    return shlex.quote(str(path))
