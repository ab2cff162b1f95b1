"""`sds launcher`."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from sds.cli.options import MegaMekOption
from sds.errors import SdsError

app = typer.Typer()

_PICTURE = Path("data", "images", "misc", "megamek-icon-256x256.png")


@app.command()
def launcher(
    options: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[-- OPTIONS]", help="Options for `sds play`, after `--`. They imply --play."
        ),
    ] = None,
    play: Annotated[
        bool, typer.Option("--play", help="Make an icon for `sds play` instead.")
    ] = False,
    folder: Annotated[
        Path | None, typer.Option(help="Where to leave it.", show_default="the desktop")
    ] = None,
    megamek: MegaMekOption = None,
) -> None:
    """Leave icons on the desktop that start MegaMek, and MekHQ if you have it, with SDS."""
    import platformdirs

    from sds.cli.game_choice import chosen_installation
    from sds.megamek.installation.install import find_installation
    from sds.megamek.installation.launcher import write_icon, write_launcher

    folder = folder or platformdirs.user_desktop_path()
    if play or options:
        named = ["--megamek", str(megamek.absolute())] if megamek else []
        file = write_launcher(folder, [*named, *(options or [])])
        print(f"Wrote {file}. Host a game in MegaMek, then double-click it.")
        return
    found = {"MegaMek": chosen_installation(megamek)}
    with suppress(SdsError):
        found["MekHQ"] = find_installation(megamek, mekhq=True)
    for title, installation in found.items():
        # An icon does not see a shell's variables. Otherwise it finds a game as any command does.
        pinned = megamek or os.environ.get("MEGAMEK_HOME")
        named = ["--megamek", str(installation.home)] if pinned else []
        picture = installation.home / _PICTURE
        file = write_icon(folder, title, named, picture if picture.is_file() else None)
        print(f"Wrote {file}. Double-click it to start {title}; the bots in it are SDS.")
