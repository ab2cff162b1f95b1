"""`sds play`: joins a game and plays it."""

import math
import sys
import threading
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from sds.cli.options import MegaMekOption, PasswordOption
from sds.errors import SdsError

app = typer.Typer()

_SEAT, _STYLE, _SERVICE, _FILES = "The seat", "How it plays", "Another service", "Files"


@app.command()
def play(
    host: Annotated[str, Option(help="The computer that hosts the game.")] = "localhost",
    port: Annotated[int, Option(min=1, max=65535, help="The game's port.")] = 2346,
    wait: Annotated[
        float | None,
        Option(
            min=0,
            metavar="SECONDS",
            help="Wait so long for a host.",
            show_default="0; no limit with --stay or --replace",
        ),
    ] = None,
    stay: Annotated[bool, Option("--stay", help="Play game after game, until Ctrl-C.")] = False,
    megamek: MegaMekOption = None,
    name: Annotated[
        str, Option(help="The bot's name, or an empty seat's.", rich_help_panel=_SEAT)
    ] = "SDS",
    team: Annotated[
        int | None, Option(min=0, max=5, help="Its team; 0 is none.", rich_help_panel=_SEAT)
    ] = None,
    edge: Annotated[
        str, Option(metavar="N|S|E|W|...", help="Where it deploys.", rich_help_panel=_SEAT)
    ] = "",
    force: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Units to add: a roster, FILE:SIDE, or - for standard input.",
            rich_help_panel=_SEAT,
        ),
    ] = None,
    replaced: Annotated[
        list[str] | None,
        Option(
            "--replace",
            metavar="NAME",
            help="Take this bot's seat once the game starts. Repeatable.",
            rich_help_panel=_SEAT,
        ),
    ] = None,
    password: PasswordOption = "",
    commander: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Obey this player too. Repeatable.", rich_help_panel=_SEAT),
    ] = None,
    level: Annotated[
        int, Option(min=1, max=5, help="1 is a beginner's opponent.", rich_help_panel=_STYLE)
    ] = 5,
    faction: Annotated[
        str, Option(help="Offer this house's formations.", rich_help_panel=_STYLE)
    ] = "",
    any_size: Annotated[
        bool,
        Option("--any-size", help="Give formations to Stars and vehicles.", rich_help_panel=_STYLE),
    ] = False,
    forced_withdrawal: Annotated[
        bool, Option("--forced-withdrawal", help="Crippled units leave.", rich_help_panel=_STYLE)
    ] = False,
    home: Annotated[
        str, Option(metavar="EDGE", help="The edge they leave by.", rich_help_panel=_STYLE)
    ] = "",
    destination: Annotated[
        str,
        Option(metavar="EDGE", help="Every unit is to leave by this edge.", rich_help_panel=_STYLE),
    ] = "",
    objective: Annotated[
        list[str] | None,
        Option(metavar="WORDS", help="What it fights for. Repeatable.", rich_help_panel=_STYLE),
    ] = None,
    no_morale: Annotated[
        bool, Option("--no-morale", help="Never give a battle up.", rich_help_panel=_STYLE)
    ] = False,
    weights: Annotated[
        Path | None, Option(metavar="FILE", help="Weights from `sds tune`.", rich_help_panel=_STYLE)
    ] = None,
    service: Annotated[
        str,
        Option(
            metavar="HOST:PORT", help="Use this service and start none.", rich_help_panel=_SERVICE
        ),
    ] = "",
    token_file: Annotated[
        Path | None,
        Option(
            metavar="FILE", help="Its token; SDS_TOKEN does the same.", rich_help_panel=_SERVICE
        ),
    ] = None,
    tls_ca: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Use TLS, and trust this PEM certificate.",
            rich_help_panel=_SERVICE,
        ),
    ] = None,
    deadline: Annotated[
        float,
        Option(
            min=1,
            max=3600,
            metavar="SECONDS",
            help="For a turn; the service has a third.",
            rich_help_panel=_SERVICE,
        ),
    ] = 30,
    record: Annotated[
        Path | None,
        Option(
            metavar="FILE", help="Record here, not among the last 20 games.", rich_help_panel=_FILES
        ),
    ] = None,
    no_record: Annotated[
        bool, Option("--no-record", help="Keep no recording.", rich_help_panel=_FILES)
    ] = False,
    summary: Annotated[
        Path | None,
        Option(
            metavar="FILE", help="Write JSON here, however the game ends.", rich_help_panel=_FILES
        ),
    ] = None,
) -> None:
    """Join a MegaMek game and play it."""
    from sds.battle import naming
    from sds.cli.terminal_audience import TerminalAudience
    from sds.formations.factions import faction_code
    from sds.megamek.data.corpus_installed import installed_names
    from sds.megamek.installation.install import find_installation
    from sds.megamek.installation.java import find_java
    from sds.megamek.play.chat import EDGES, edge_named
    from sds.megamek.play.keeping import Recordings, forget_old
    from sds.megamek.play.plan import Plan
    from sds.megamek.play.session import play_session
    from sds.megamek.play.summary import SUMMARY, Summary
    from sds.megamek.play.warming import Warming
    from sds.megamek.running.jvm import launch
    from sds.objectives.reading import preview
    from sds.outputs import check_outputs
    from sds.planner.decide import warm_up
    from sds.rosters import read_side
    from sds.service.access import Endpoint, find_token
    from sds.service.client import require_service
    from sds.service.server import running_service
    from sds.wire.recording import RECORDING
    from sds.wire.v1.battle_pb2 import Mission
    from sds.wire.v1.bot_pb2 import Settings

    if (start := edge_named(edge) if edge else "") is None:
        raise SdsError(f"{edge!r} is not an edge. Choose from {', '.join(EDGES)}.")
    if not name.strip() or not name.isprintable():
        raise SdsError("--name needs a name of printable characters.")
    if replaced and (force or edge or team is not None):
        raise SdsError("--replace keeps the bot's units, team and edge. Leave those options out.")
    if service and weights:
        raise SdsError("The service has its own weights. Give --weights to `sds serve`.")
    if tls_ca and not service:
        raise SdsError("--tls-ca is for a service that --service names.")
    check_outputs((SUMMARY, summary), (RECORDING, record))
    for output in filter(None, (summary, record)):
        if not output.absolute().parent.is_dir():
            raise SdsError(f"Cannot write {output}. Name a file in a folder that exists.")
    home, destination = (e and naming.edge_named(e.lower()) for e in (home, destination))
    for words in objective or ():
        preview(words)
    roster = read_side(force, installed_names(megamek), any_size) if force else None
    if wait is None:
        wait = math.inf if stay or replaced else 0.0
    plan = Plan(
        host,
        port,
        name.strip(),
        service and str(Endpoint.parse(service)),
        (find_token(token_file) or "") if service else "",
        tls_ca,
        deadline,
        team,
        start,
        tuple(roster.forces) if roster else (),
        tuple(commander or ()),
        Settings(faction=faction and faction_code(faction), any_size=any_size, level=level),
        Mission(home_edge=home, destination_edge=destination, forced_withdrawal=forced_withdrawal),
        mul=roster.mul if roster else None,
        recordings=None if no_record and not record else Recordings(record),
        wait=wait,
        stay=stay,
        morale=not no_morale,
        objectives=tuple(objective or ()),
    )
    installation = find_installation(megamek)
    find_java(installation)
    if installation.caveat:
        print(installation.caveat, file=sys.stderr)
    if service:
        try:
            require_service(plan.service, trusted=tls_ca.read_bytes() if tls_ca else None)
        except SdsError as absent:
            print(f"{absent} Princess stands in until it does.", file=sys.stderr)
    counted = Summary()
    with ExitStack() as stack:
        if summary:
            stack.callback(counted.write, summary)
        stack.callback(forget_old)
        if not service:
            address = stack.enter_context(running_service(weights=weights, warm=False))
            plan = replace(plan, service=address, warming=Warming(warm_up, _show_progress))
        jvm = stack.enter_context(launch(installation))
        stop = threading.Event()
        play_session(jvm, plan, TerminalAudience, counted, stop, replaced or (), password)


def _show_progress(line: str) -> None:
    print(line or "The planner is compiled.", file=sys.stderr)
