"""`sds launcher`."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def launcher(
    options: Annotated[
        list[str] | None,
        typer.Argument(metavar="[-- OPTIONS]", help="Options for `sds play`, after `--`."),
    ] = None,
    folder: Annotated[
        Path | None, typer.Option(help="Where to leave it.", show_default="the desktop")
    ] = None,
) -> None:
    """Leave a file on the desktop that starts `sds play` on a double click."""
    import platformdirs

    from sds.megamek.launcher import write_launcher

    file = write_launcher(folder or platformdirs.user_desktop_path(), options or [])
    print(f"Wrote {file}. Host a game in MegaMek, then double-click it.")
