"""`sds host`: a MegaMek server whose turns follow another system."""

import logging
import secrets
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from sds.cli.options import MegaMekOption, PasswordOption
from sds.errors import SdsError

app = typer.Typer()


@app.command()
def host(
    initiative: Annotated[
        str,
        Option(
            metavar="SYSTEM",
            help="The turn order; `sds initiative` lists them.",
            show_default="MegaMek's own",
        ),
    ] = "",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free one.")] = 2346,
    listen: Annotated[
        str, Option(metavar="ADDRESS", help="0.0.0.0 lets other computers join.")
    ] = "127.0.0.1",
    password: PasswordOption = "",
    load: Annotated[Path | None, Option(metavar="FILE", help="Begin from a saved game.")] = None,
    seed: Annotated[int | None, Option(help="For the referee's dice.")] = None,
    victim: Annotated[str | None, Option(metavar="SIDE", help="dog-pile: who moves first.")] = None,
    advantage: Annotated[
        str | None, Option(metavar="SIDE", help="phased: who has it in round 1.")
    ] = None,
    keep_order: Annotated[bool, Option("--keep-order", help="roulette: roll once a game.")] = False,
    megamek: MegaMekOption = None,
) -> None:
    """Host a MegaMek game under another turn order, until Ctrl-C."""
    from sds.initiative import Options
    from sds.initiative.hosted import TurnOrder
    from sds.megamek.installation.install import find_installation
    from sds.megamek.running import server as servers
    from sds.megamek.running import turn_order
    from sds.megamek.running.saves import keeping_saves
    from sds.service.access import Endpoint

    seed = secrets.randbelow(10**6) if seed is None else seed
    options = Options(victim=victim, advantage=advantage, keep_order=keep_order)
    order = TurnOrder(initiative, seed, options) if initiative else None
    if load and not load.is_file():
        raise SdsError(f"There is no saved game {load}.")
    endpoint = Endpoint(listen, port).resolved()
    installation = find_installation(megamek)
    if installation.caveat:
        print(installation.caveat, file=sys.stderr)
    if not endpoint.is_loopback:
        print(
            "Anyone who can reach this port can join. Use it on a network you trust.",
            file=sys.stderr,
        )
    turn_order.logger.setLevel(logging.INFO)
    turn_order.logger.addHandler(logging.StreamHandler(sys.stdout))
    with ExitStack() as stack:
        server = stack.enter_context(
            servers.host(
                installation,
                address=endpoint.host,
                port=port,
                password=password,
                manager=turn_order.MANAGER,
            )
        )
        saves = stack.enter_context(keeping_saves(server.jvm))
        if order:
            stack.enter_context(turn_order.refereeing(server.game.manager(), order))
        if load:
            server.load(load)
        rules = (
            f"{order.system.name} initiative, seed {seed}" if order else "MegaMek's own initiative"
        )
        print(f"Hosting on {Endpoint(endpoint.host, server.port)} with {rules}.")
        print(f"Saved games and the autosave are kept in {saves}.")
        print('Join with MegaMek\'s "Connect to a Game". Ctrl-C ends the server.', flush=True)
        with suppress(KeyboardInterrupt):
            while server.game.phase():  # raises if Java has ended
                time.sleep(1)
    print(f"The server has ended. To go on with a save in {saves}, give it to --load.")
