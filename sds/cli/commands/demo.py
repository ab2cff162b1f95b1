"""`sds demo`: the real service plays a whole game in the model, with no Java."""

import tempfile
from pathlib import Path
from statistics import median
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def demo(
    out: Annotated[
        Path, typer.Option("--out", "-o", metavar="FILE.html", help="The battle report.")
    ] = Path("sds-demo.html"),
) -> None:
    """Have SDS play a whole game and write its report. Needs neither Java nor MegaMek."""
    from sds.cli.compiling import getting_ready
    from sds.report.battle import BATTLE_REPORT, write_battle_report

    BATTLE_REPORT.check(out)
    with getting_ready("Loading SDS."):
        from sds.cli.demo_compiling import Compilers
        from sds.cli.demo_game import play
        from sds.report.ending import ending_of
        from sds.service.server import running_service
        from sds.wire.recording import read_recording

    with tempfile.TemporaryDirectory() as folder, Compilers() as compilers:
        recording = Path(folder, "demo.sdsrec")
        with getting_ready("Getting the planner and the rules ready."):
            compilers.load_game()
        with running_service(warm=False) as address:
            seat = play(address, recording)
        print(
            f"\n{ending_of(read_recording(recording))}\n"
            f"The service decided {seat.activations - seat.fallbacks.total()} of its "
            f"{seat.activations} turns, and took a median of "
            f"{median(seat.move_seconds) * 1000:.0f} ms for a move.",
            flush=True,
        )
        with getting_ready("Getting the coach ready, and writing the report."):
            compilers.wait()
            write_battle_report(recording, out)
    print(
        f"Open {out} in a browser for the story of the game, the reasons for each order, and the "
        "coach's advice.\nTo play SDS yourself: run `sds megamek`, host a game, and press Add Bot."
    )
