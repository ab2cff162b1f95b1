"""`sds report`: a page that replays a game, or sums up an arena's results."""

import atexit
import gc
import sys
import webbrowser
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from sds.errors import SdsError

app = typer.Typer()


@app.command()
def report(
    recording: Annotated[
        Path, typer.Argument(metavar="RECORDING", help="A recording, or an arena's folder.")
    ],
    out: Annotated[
        Path | None,
        typer.Option(
            "--out", "-o", metavar="FILE.html", help="The page.", show_default="beside the input"
        ),
    ] = None,
    show: Annotated[bool, typer.Option("--open", help="Open the page in a browser.")] = False,
    coach: Annotated[bool, typer.Option(help="Judge the opponent's moves.")] = True,
) -> None:
    """Write a page that tells the story of a recorded game, replays it and coaches the opponent."""
    out = _arena(recording, out) if recording.is_dir() else _battle(recording, out, coach)
    print(f"Wrote {out}")
    atexit.register(gc.freeze)  # a last collection of all that was loaded would only delay the exit
    if show:
        webbrowser.open(out.resolve().as_uri())


def _battle(recording: Path, out: Path | None, coached: bool) -> Path:
    from sds.cli.compiling import getting_ready
    from sds.report.battle import write_battle_report

    out = out or recording.with_name(f"{recording.stem}.html")
    with getting_ready() if coached and sys.stderr.isatty() else nullcontext():
        cut_off = write_battle_report(recording, out, coached=coached)
    if cut_off:
        print("The recording was cut off; the game is shown as far as it goes.", file=sys.stderr)
    return out


def _arena(folder: Path, out: Path | None) -> Path:
    from sds.arena.matches.results import Results
    from sds.report.arena import write_arena_report

    results, out = Results(folder), out or folder / "report.html"
    if not results.exists:
        raise SdsError(f"{folder} holds no arena results. Name such a folder, or a recording.")
    write_arena_report(results, out)
    return out
