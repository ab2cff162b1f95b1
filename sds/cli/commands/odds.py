"""`sds odds`: whether a scenario is fair."""

import json
import os
import sys
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from sds.cli.options import MegaMekOption

if TYPE_CHECKING:
    from sds.arena.odds import Scenario
    from sds.arena.results import GameResult
    from sds.arena.statistics import Score

app = typer.Typer()

_FORCE_HELP = 'A roster file, or a list such as "2x LCT-1V, AS7-D (3/4)".'
_MOST_GAMES = 100_000


@app.command()
def odds(
    first: Annotated[str, Argument(metavar="FORCE", help=_FORCE_HELP, show_default=False)],
    second: Annotated[str, Argument(metavar="FORCE", help="Its opponent.", show_default=False)],
    games: Annotated[
        int, Option(min=1, max=_MOST_GAMES, help="100 games give ten points either way.")
    ] = 100,
    board: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help="Words of the name of one of MegaMek's boards, or a .board file. Repeatable.",
            show_default="a mix of ten",
        ),
    ] = None,
    seed: Annotated[int, Option(help="Another seed rolls other dice.")] = 1,
    workers: Annotated[
        int | None, Option(min=1, help="Games at once.", show_default="one a core")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
    megamek: MegaMekOption = None,
) -> None:
    """Estimate the first force's chance of beating the second, by having SDS play both."""
    from sds.arena.odds import scenario_of
    from sds.arena.statistics import score
    from sds.megamek.corpus_installed import installed_names
    from sds.megamek.install import find_installation
    from sds.model.chance import chance_by_battle_value
    from sds.rosters import read_argument
    from sds.rosters.text import printable

    rosters = [read_argument(force, installed_names(megamek)) for force in (first, second)]
    scenario = scenario_of(find_installation(megamek), rosters, board or ())
    for note in scenario.notes:
        print(printable(note), file=sys.stderr)
    played = _play(scenario, games, seed, min(workers or os.cpu_count() or 1, games))
    found, values = score(played), [scenario.battle_value(side) for side in (0, 1)]
    suggested = chance_by_battle_value(*values)
    won, drawn, lost = (sum(game.score == points for game in played) for points in (1, 0.5, 0))
    boards = sorted({game.board for game in played})
    if as_json:
        answer = {
            "format": 1,
            "score": found.mean,
            "low": found.low,
            "high": found.high,
            "games": found.games,
            "won": won,
            "drawn": drawn,
            "lost": lost,
            "boards": boards,
            "battle_values": values,
            "by_battle_value": suggested,
            "notes": scenario.notes,
        }
        print(json.dumps(answer, indent=2))
        return
    where = printable(boards[0]) if len(boards) == 1 else f"{len(boards)} boards"
    print(
        f"The first force's chance of winning is {found.mean:.0%} "
        f"(95% interval {found.low:.0%} to {found.high:.0%}). {_fairness(found)}\n"
        f"Battle Value alone suggests {suggested:.0%}: {values[0]:,} against {values[1]:,}.\n"
        f"It won {won}, drew {drawn} and lost {lost} on {where}. A draw counts as half a win.\n"
        "This is an estimate: SDS played both sides, in its own model of the rules."
    )


def _play(scenario: "Scenario", games: int, seed: int, workers: int) -> "list[GameResult]":
    from rich.console import Console
    from rich.progress import track

    from sds.arena.odds import play
    from sds.arena.workers import play_locally

    jobs = [partial(play, scenario, number, seed) for number in range(games)]
    with closing(play_locally(jobs, workers)) as playing:
        return [game for game, _ in track(playing, "Playing", games, console=Console(stderr=True))]


def _fairness(found: "Score") -> str:
    if found.low <= 0.5 <= found.high:
        return "Neither force is clearly the favourite."
    return f"The {'first' if found.mean > 0.5 else 'second'} force is the favourite."
