"""`sds odds`: whether a scenario is fair."""

import json
import os
import sys
from contextlib import closing
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from sds.cli.options import MegaMekOption

if TYPE_CHECKING:
    from sds.arena.matches.forecast import Length, Losses, OddsGame
    from sds.arena.matches.odds import Scenario
    from sds.arena.matches.statistics import Score

app = typer.Typer()

_FORCE_HELP = 'A roster file, FILE:SIDE, or a list such as "2x LCT-1V, AS7-D (3/4)".'
_QUICK_GAMES, _FULL_GAMES, _MOST_GAMES = 1100, 100, 100_000


@app.command()
def odds(
    first: Annotated[str, Argument(metavar="FORCE", help=_FORCE_HELP, show_default=False)],
    second: Annotated[
        str | None,
        Argument(
            metavar="[FORCE]",
            help="Its opponent, unless the first is a file of two sides.",
            show_default=False,
        ),
    ] = None,
    games: Annotated[
        int | None,
        Option(
            min=1,
            max=_MOST_GAMES,
            help="1,100 games give three points either way, and 100 give ten.",
            show_default=f"{_QUICK_GAMES}, or {_FULL_GAMES} with --full-planner",
        ),
    ] = None,
    full_planner: Annotated[
        bool,
        Option("--full-planner", help="Play as in a real game, which takes far longer."),
    ] = False,
    board: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help="Words of the name of one of MegaMek's boards, or a .board file. Repeatable.",
            show_default="a mix of ten",
        ),
    ] = None,
    objective: Annotated[
        list[str] | None,
        Option(metavar="WORDS", help="What the first force must do to win. Repeatable."),
    ] = None,
    seed: Annotated[int, Option(help="Another seed rolls other dice.")] = 1,
    workers: Annotated[
        int | None, Option(min=1, help="Games at once.", show_default="one a core")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
    megamek: MegaMekOption = None,
) -> None:
    """Estimate the first force's chance of beating the second, by having SDS play both."""
    from sds.arena.matches.forecast import length_of, losses_of, objective_of
    from sds.arena.matches.odds import scenario_of
    from sds.arena.matches.statistics import score
    from sds.cli.compiling import getting_ready
    from sds.megamek.data.corpus_installed import installed_names
    from sds.megamek.installation.install import find_installation
    from sds.model.chance import chance_by_battle_value
    from sds.objectives.grammar import parse
    from sds.rosters import read_argument, read_opponents
    from sds.rosters.text import printable

    if words := " and ".join(objective or ()):
        parse(words)
    names = installed_names(megamek)
    if second is None:
        rosters = read_opponents(first, names)
    else:
        rosters = [read_argument(force, names) for force in (first, second)]
    if any(roster.is_scenario for roster in rosters):
        print("Played without the scenario's map, conditions and starting hexes", file=sys.stderr)
    with getting_ready():
        scenario = scenario_of(find_installation(megamek), rosters, board or (), words)
        aim = words and objective_of(scenario)
    for note in scenario.notes:
        print(printable(note), file=sys.stderr)
    games = games or (_FULL_GAMES if full_planner else _QUICK_GAMES)
    played = _play(scenario, games, seed, min(workers or os.cpu_count() or 1, games), full_planner)
    length, losses = length_of(played), [losses_of(scenario, played, side) for side in (0, 1)]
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
            "rounds": asdict(length),
            "losses": [asdict(side) for side in losses],
            "full_planner": full_planner,
            "notes": scenario.notes,
            "objective": aim or None,
        }
        print(json.dumps(answer, indent=2))
        return
    player = "the full planner" if full_planner else "a quick player"
    where = printable(boards[0]) if len(boards) == 1 else f"{len(boards)} boards"
    chance = f"{found.mean:.0%} (95% interval {found.low:.0%} to {found.high:.0%})"
    if aim:
        print(
            f"The first force's objective is to {printable(aim)}.\n"
            f"Its chance of meeting it is {chance}. {_fairness(found)}\n"
            f"It met it in {won} of {found.games} games on {where}."
        )
    else:
        print(
            f"The first force's chance of winning is {chance}. {_fairness(found)}\n"
            f"Battle Value alone suggests {suggested:.0%}: {values[0]:,} against {values[1]:,}.\n"
            f"It won {won}, drew {drawn} and lost {lost} on {where}. A draw counts as half a win."
        )
    print(
        f"{_duration(length)}\n{_toll('first', losses[0], values[0])}\n"
        f"{_toll('second', losses[1], values[1])}\n"
        f"This is an estimate: {player} played both sides, in SDS's own model of the rules."
    )


def _play(
    scenario: "Scenario", games: int, seed: int, workers: int, full_planner: bool
) -> "list[OddsGame]":
    from rich.console import Console
    from rich.progress import track

    from sds.arena.engines.model_game import rehearse
    from sds.arena.matches.forecast import play, play_all, start
    from sds.cli.compiling import getting_ready

    with getting_ready():
        if full_planner:
            rehearse(start(scenario, 0, seed))
        else:
            play(scenario, 0, seed)
    with closing(play_all(scenario, games, seed, workers, full_planner)) as playing:
        return list(track(playing, "Playing", games, console=Console(stderr=True)))


def _duration(length: "Length") -> str:
    from sds.model.game import LAST_ROUND

    usual = f"It usually ends in round {length.median}"
    spread = f"and in four games of five between rounds {length.low} and {length.high}."
    stopped = f" {length.stopped:.0%} of the games were stopped after round {LAST_ROUND}."
    return f"{usual}, {spread}{stopped * (round(length.stopped, 2) > 0)}"


def _toll(place: str, losses: "Losses", battle_value: int) -> str:
    return (
        f"The {place} force loses {losses.units:.1f} of {losses.of_units} units on average, and "
        f"{losses.battle_value / max(battle_value, 1):.0%} of its Battle Value."
    )


def _fairness(found: "Score") -> str:
    if found.low <= 0.5 <= found.high:
        return "Neither force is clearly the favourite."
    return f"The {'first' if found.mean > 0.5 else 'second'} force is the favourite."
