"""`sds demo`: the real service decides a recorded game again, with no Java."""

import sys
import time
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
    """Show SDS deciding a recorded real game. Needs neither Java nor MegaMek."""
    from sds.cli.commentary import Commentary
    from sds.report.battle import BATTLE_REPORT, write_battle_report
    from sds.report.ending import ending_of
    from sds.resources import shipped
    from sds.service.client import open_channel
    from sds.service.server import running_service
    from sds.wire.answers import order_key
    from sds.wire.recording import read_recording
    from sds.wire.v1.bot_pb2 import Activation
    from sds.wire.v1.bot_pb2_grpc import BotServiceStub

    BATTLE_REPORT.check(out)
    file = shipped("data") / "demo.sdsrec"
    recording, commentary = read_recording(file), Commentary()
    print("Starting the service. The first time, it compiles for half a minute.", file=sys.stderr)
    seconds, same = [], 0
    with running_service() as address, open_channel(address) as channel:
        service = BotServiceStub(channel)
        for recorded in recording.activations():
            began = time.perf_counter()
            response = service.Activate(recorded.request)
            if response.WhichOneof("order"):
                seconds.append(time.perf_counter() - began)
                same += order_key(response) == order_key(recorded.response)
            commentary.turn(Activation(request=recorded.request, response=response))
    write_battle_report(file, out)
    print(
        f"\nThe service decided {len(seconds)} turns of a game against Princess just now, in a "
        f"median of {median(seconds) * 1000:.0f} ms; {same} orders were the recorded ones.\n"
        f"{ending_of(recording)}\n"
        f"Open {out} in a browser for the story of that game, with the reasons for each order.\n"
        "To play SDS yourself: run `sds megamek`, host a game, and press Add Bot."
    )
