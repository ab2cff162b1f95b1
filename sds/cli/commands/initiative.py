"""`sds initiative`: referees another turn order at the table."""

import json
import secrets
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from sds.errors import SdsError

if TYPE_CHECKING:
    from sds.rosters.reader import Document

app = typer.Typer()

_GAME, _OWN = "A whole game", "For some systems"


@app.command()
def initiative(
    system: Annotated[str, Argument(metavar="SYSTEM", help="Leave it out to list them.")] = "",
    rosters: Annotated[
        list[str] | None,
        Argument(metavar="ROSTER...", help="Files, -, or counts: IS:Alpha=4,Baker=2."),
    ] = None,
    rolls: Annotated[
        str, Option(metavar="Alpha=6,Baker=8/9", help="Your own dice; a tie-break after the slash.")
    ] = "",
    seed: Annotated[int | None, Option(help="For the dice that SDS rolls.")] = None,
    number: Annotated[int, Option("--round", min=1, help="The round's number.")] = 1,
    group_by: Annotated[
        str,
        Option(
            metavar="KIND", help="Form loose units: lance, star, level-ii, marian or augmented."
        ),
    ] = "",
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
    html: Annotated[Path | None, Option(metavar="FILE", help="Also write a page to print.")] = None,
    play: Annotated[
        bool,
        Option(
            "--play", help="Referee round after round, asking each choice.", rich_help_panel=_GAME
        ),
    ] = False,
    own_dice: Annotated[
        bool, Option("--own-dice", help="Ask for each roll too.", rich_help_panel=_GAME)
    ] = False,
    save: Annotated[
        Path | None, Option(metavar="FILE", help="Where the game is kept.", rich_help_panel=_GAME)
    ] = None,
    resume: Annotated[
        Path | None, Option(metavar="FILE", help="Go on with a saved game.", rich_help_panel=_GAME)
    ] = None,
    passes: Annotated[
        str, Option(metavar="Baker=1/3", help="formation: when to pass.", rich_help_panel=_OWN)
    ] = "",
    phases: Annotated[
        str,
        Option(metavar="A,B", help="formation, phased: the phases to order.", rich_help_panel=_OWN),
    ] = "",
    suits: Annotated[
        int, Option(min=1, max=4, help="formation-deck: suits a side.", rich_help_panel=_OWN)
    ] = 1,
    advantage: Annotated[
        str | None,
        Option(metavar="SIDE", help="phased: who has it in round 1.", rich_help_panel=_OWN),
    ] = None,
    command_points: Annotated[
        str, Option(metavar="Red=3,Blue=5", help="phased: each side's.", rich_help_panel=_OWN)
    ] = "",
    stratagem: Annotated[
        list[str] | None,
        Option(
            metavar="SIDE=NAME[@AFTER][:UNIT]",
            help="phased: use one. Repeatable.",
            rich_help_panel=_OWN,
        ),
    ] = None,
    last_round: Annotated[
        bool, Option("--last-round", help="phased: add the extra combat.", rich_help_panel=_OWN)
    ] = False,
    victim: Annotated[
        str | None, Option(metavar="SIDE", help="dog-pile: who moves first.", rich_help_panel=_OWN)
    ] = None,
    keep_order: Annotated[
        bool, Option("--keep-order", help="roulette: roll once a game.", rich_help_panel=_OWN)
    ] = False,
    plots: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="simultaneous: plots. Repeatable.", rich_help_panel=_OWN),
    ] = None,
    board: Annotated[
        Path | None,
        Option(
            "--map", metavar="FILE", help="simultaneous: a MegaMek .board.", rich_help_panel=_OWN
        ),
    ] = None,
    sight: Annotated[
        int | None, Option(min=1, help="simultaneous: hexes of visibility.", rich_help_panel=_OWN)
    ] = None,
    move_first: Annotated[
        bool,
        Option("--move-first", help="simultaneous: the winner moves first.", rich_help_panel=_OWN),
    ] = False,
    view: Annotated[
        str | None,
        Option(
            metavar="SIDE", help="simultaneous: show what one side knows.", rich_help_panel=_OWN
        ),
    ] = None,
) -> None:
    """Order a round, or referee a whole game, by another turn-order system."""
    from sds.cli.table_game import TableGame, print_round
    from sds.initiative import Declarations, Options, RefereedGame, Setup, referee, saves
    from sds.initiative.options import read_command_points
    from sds.initiative.systems import system_named
    from sds.outputs import check_outputs
    from sds.report.turn_sheet import TURN_PAGE, turn_page
    from sds.rosters.boards import read_board
    from sds.rosters.reader import Document
    from sds.rosters.sides import read_plots, read_sides
    from sds.rosters.text import read_text

    check_outputs((saves.SAVED_GAME, save), (TURN_PAGE, html))
    if resume:
        if system:
            raise SdsError("A saved game has its own system and roster. Give --resume alone.")
        game = saves.load(read_text(resume), str(resume))
        if save and not (save.exists() and save.samefile(resume)):
            saves.SAVED_GAME.make_way(save)
        TableGame(game, save or resume, html, view).run()
        return
    if not system:
        _list_systems()
        return
    system = system_named(system).name
    if not rosters:
        raise SdsError("Name a roster file, or count each side, as in Alpha=4,Baker=2 Omnis=5.")
    if "-" in [*rosters, *map(str, plots or ())] and (play or own_dice or save):
        raise SdsError("A whole game reads your answers from standard input. Name a file, not -.")
    units = read_sides([_document(roster) for roster in rosters], group_by)
    options = Options(
        victim,
        advantage,
        read_command_points(command_points),
        tuple(phase.strip().lower() for phase in phases.split(",") if phase.strip()),
        keep_order,
        suits,
        move_first,
        sight,
        read_board(read_text(board), str(board)) if board else None,
    )
    plotted = read_plots([Document.at(path) for path in plots or ()])
    declared = Declarations(rolls, passes, tuple(stratagem or ()), plotted, last_round)
    seed = secrets.randbelow(10**6) if seed is None else seed
    if play or own_dice or save:
        save = save or Path(time.strftime(f"{system}-%Y%m%d-%H%M%S.json"))
        if save.exists():
            raise SdsError(f"{save} exists. Go on with it by --resume, or choose another name.")
        game = RefereedGame(Setup(system, units, seed, options, declared, own_dice, number))
        TableGame(game, save, html, view).run()
        return
    played = referee(system, units, seed=seed, number=number, options=options, declared=declared)
    played = played.seen_by(view) if view else played
    if html:
        TURN_PAGE.write(html, turn_page([played]))
    if as_json:
        print(json.dumps(played.to_json(), indent=2))
    else:
        print_round(played)


def _document(roster: str) -> "Document":
    from os.path import exists  # unlike Path's, it takes a name of any length

    from sds.rosters.reader import Document

    if roster.startswith(("http://", "https://")):
        return Document("MekBay", roster)
    if "=" in roster and not exists(roster):  # noqa: PTH110
        return Document("", roster)
    return Document.at(Path(roster))


def _list_systems() -> None:
    from sds.cli.tables import print_table
    from sds.initiative import SYSTEMS

    rows = ([s.name, s.summary, ", ".join(s.needs), "yes" * s.hosted] for s in SYSTEMS.values())
    print_table(["System", "Rule", "Roster needs", "sds host"], rows)
    print("\nTry: sds initiative formation IS:Alpha=4,Baker=2 Clan:Omnis=5")
