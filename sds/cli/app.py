"""The command line: loads only the subcommand asked for, and turns faults into sentences."""

import importlib
import io
import logging
import pkgutil
import sys
from collections.abc import Iterable
from typing import Annotated

import typer

from sds import __version__
from sds.cli import commands
from sds.errors import SdsError

_MODULES = {"mekhq": "megamek"}
"""The commands whose module has another name."""


def _show_version(asked: bool) -> None:
    if asked:
        print(f"sds {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """An AI opponent for MegaMek that fights each lance as its formation."""


def build_app(names: Iterable[str]) -> typer.Typer:
    """Assemble the command line from the named modules of `sds.cli.commands`.

    A module whose `app` has a name is a group; otherwise its commands sit at the top level.
    """
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback()(_root)
    for name in names:
        app.add_typer(importlib.import_module(f"{commands.__name__}.{name}").app)
    return app


def _show_set_up_progress() -> None:
    """Say what the first run is doing: it downloads, compiles and indexes for a minute or so."""
    for module in ("building.build", "building.libraries", "data.unit_index", "window.session"):
        logger = logging.getLogger(f"sds.megamek.{module}")
        logger.setLevel(logging.INFO)
        logger.handlers = [logging.StreamHandler()]
        logger.propagate = False


def run() -> None:
    """Run the command that the arguments name."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(
                errors="replace"
            )  # a unit's name may not fit the console's code page
    _show_set_up_progress()
    names = sorted(module.name for module in pkgutil.iter_modules(commands.__path__))
    first = "".join(sys.argv[1:2])
    asked = [name for name in names if name == _MODULES.get(first, first)]
    try:
        build_app(asked or names)(prog_name="sds")
    except SdsError as error:
        print(f"sds: {error}", file=sys.stderr)
        sys.exit(1)
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        print(f"sds: {where}{error.strerror or error}", file=sys.stderr)
        sys.exit(1)
