"""`sds report`: a page that replays a game, or sums up an arena's results."""

import sys
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from sds.errors import SdsError

app = typer.Typer()


@app.command()
def report(
    recording: Annotated[Path, typer.Argument(metavar="RECORDING", show_default=False)],
    out: Annotated[
        Path | None,
        typer.Option(
            "--out", "-o", metavar="FILE.html", help="The page.", show_default="beside the input"
        ),
    ] = None,
    show: Annotated[bool, typer.Option("--open", help="Open the page in a browser.")] = False,
) -> None:
    """Write a page that replays a recorded game and shows the reasons for each order."""
    from sds.report.battle import write_battle_report

    out = out or recording.with_name(f"{recording.stem}.html")
    if out.exists() and recording.exists() and out.samefile(recording):
        raise SdsError(f"The page would overwrite {recording}. Name another file with -o.")
    if write_battle_report(recording, out):
        print("The recording was cut off; the game is shown as far as it goes.", file=sys.stderr)
    print(f"Wrote {out}")
    if show:
        webbrowser.open(out.resolve().as_uri())
