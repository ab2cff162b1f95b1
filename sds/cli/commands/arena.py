"""`sds arena`: headless matches, on a real MegaMek or in the model."""

import os
import sys
from collections.abc import Iterable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Option

from sds.cli.options import MegaMekOption
from sds.errors import SdsError

if TYPE_CHECKING:
    from sds.arena.engines.workers import Job
    from sds.arena.matches.match import Match
    from sds.arena.matches.results import Played, Results

app = typer.Typer()

_ANOTHER_MODEL = (
    "Another version of the model played {} of this match's games. They are kept, and the figures "
    "also give them apart. Choose another --out for a match in this version alone."
)

_BOTS = (
    "sds, sds:level=N,tactic=T,weights=FILE,objectives=off, princess, princess:PRESET, kiter, "
    "rusher, camper, stand, service:HOST:PORT"
)
_SCORED = ("Mek", "Tank", "VTOL", "Infantry", "BattleArmor", "ProtoMek", "Gun Emplacement")
_Scenario = Literal[
    "convoy", "breakthrough", "assassination", "holding", "survival", "withdrawal", "all"
]
_Opening = Literal["engage", "advance", "flank", "harass", "bombard", "entrench"]


@app.command()
def arena(
    bot: Annotated[str, Option(metavar="BOT", help=f"The side that is scored: {_BOTS}.")] = "sds",
    against: Annotated[
        str | None,
        Option(metavar="BOT", help="Its opponent.", show_default="princess; sds in the model"),
    ] = None,
    engine: Annotated[
        Literal["megamek", "model"],
        Option(help="What referees: MegaMek, or SDS's own model, which is faster and less exact."),
    ] = "megamek",
    games: Annotated[int, Option(min=1, max=100_000, help="Games in all, in pairs.")] = 10,
    out: Annotated[
        Path, Option(metavar="DIR", help="The results. A match found here is resumed.")
    ] = Path("arena"),
    pool: Annotated[
        Literal["test", "fit"], Option(help="Lances and boards for figures, or for fitting.")
    ] = "test",
    seed: Annotated[int, Option(help="Chooses the lances and boards.")] = 1,
    duel: Annotated[
        bool | None,
        Option(
            "--duel/--evening",
            help="The same four Meks a side, or five to eight unlike units on two to four sheets.",
            show_default="evening, unless an option draws a duel's units",
        ),
    ] = None,
    extra_value: Annotated[
        int,
        Option(
            min=0, max=50, metavar="PERCENT", help="The opponent has so much more Battle Value."
        ),
    ] = 0,
    scenario: Annotated[
        _Scenario | None,
        Option(help="Play for an objective, from both sides. The scenario draws units and boards."),
    ] = None,
    objective: Annotated[
        list[str] | None,
        Option(metavar="WORDS", help='What --bot must do, such as "hold 0809". Repeatable.'),
    ] = None,
    lances: Annotated[int, Option(min=1, max=50, help="Lances a side.")] = 1,
    vehicles: Annotated[int, Option(min=0, max=4, help="Vehicles in each lance of four.")] = 0,
    mixed: Annotated[
        bool, Option("--mixed", help="Meks, vehicles, a VTOL and troops; half the games in cities.")
    ] = False,
    extra: Annotated[
        int, Option(min=0, max=12, help="The opponent also gets so many copies of the same units.")
    ] = 0,
    unlike: Annotated[
        bool,
        Option("--unlike", help="Each side draws its own Meks; with --mixed, other units too."),
    ] = False,
    sheets: Annotated[
        int, Option(min=0, max=36, help="Mapsheets. With 0 they are drawn for each pair of games.")
    ] = 0,
    opening: Annotated[_Opening | None, Option(help="Only lances that open on this.")] = None,
    force: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Both sides field this .mul, spreadsheet or list; - is standard input.",
        ),
    ] = None,
    rounds: Annotated[int, Option(min=1, max=200, help="Then Battle Value decides.")] = 30,
    fallbacks: Annotated[bool, Option(help="Let Princess take a turn a service fails.")] = True,
    random_options: Annotated[
        bool, Option("--random-options", help="Draw the host's options and weather at random.")
    ] = False,
    initiative: Annotated[str, Option(metavar="SYSTEM", help="A turn order of `sds host`.")] = "",
    audit: Annotated[
        bool, Option("--audit", help="Compare SDS's arithmetic with MegaMek's on every shot.")
    ] = False,
    baseline: Annotated[
        Path | None,
        Option(metavar="DIR", help="Measure each tactic against this match of the same lances."),
    ] = None,
    watchdog: Annotated[
        float, Option(min=1, metavar="SECONDS", help="A game this long silent has hung.")
    ] = 180,
    workers: Annotated[
        int | None,
        Option(
            min=1, max=256, help="Games at once.", show_default="half the cores; all in the model"
        ),
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
    ] = None,
    edition: Annotated[
        Literal["total_warfare", "core"], Option(help="The rules that the model plays by.")
    ] = "total_warfare",
    dice: Annotated[int, Option(help="Rolls the model's games afresh, on the same lances.")] = 0,
    designs: Annotated[
        Path | None,
        Option(metavar="DIR", help="The model takes designs and boards from this earlier match."),
    ] = None,
    recordings: Annotated[bool, Option(help="Keep a recording of each game.")] = True,
    megamek: MegaMekOption = None,
) -> None:
    """Play headless games between two bots, and print the score."""
    from sds.arena.checks.signatures import require_comparable
    from sds.arena.engines.workers import play_here, play_locally, play_on_cluster
    from sds.arena.matches.match import Engine, Match
    from sds.arena.matches.results import Results
    from sds.arena.matches.statistics import of_another_model
    from sds.battle.words import Edition

    if force and (lances > 1 or vehicles or opening):
        raise SdsError("--force names the units. Leave out --lances, --vehicles and --opening.")
    if mixed and (force or lances > 1 or vehicles):
        raise SdsError("--mixed draws the units. Leave out --force, --lances and --vehicles.")
    if unlike and (force or lances > 1 or vehicles or opening or extra):
        raise SdsError("--unlike draws both sides' units. Leave out the other options that do.")
    if engine == "megamek" and (designs or dice or edition != "total_warfare"):
        raise SdsError("--designs, --dice and --edition are for --engine model. Leave them out.")
    if not recordings and (audit or baseline):
        raise SdsError("--audit and --baseline read the recordings. Leave out --no-recordings.")
    mirrored = bool(force or lances > 1 or vehicles or mixed or extra or unlike)
    if scenario and (mirrored or objective or opening or sheets or extra_value or duel is not None):
        raise SdsError(
            "--scenario draws the units, boards and objective. Leave out what else does."
        )
    evening = not scenario and _is_evening(duel, mirrored, (out, designs, baseline))
    if extra_value and not evening:
        raise SdsError("--extra-value is for evening games. In a duel, use --extra.")
    against = against or ("sds" if engine == "model" else "princess")
    match = Match(
        *(bot, against, pool, seed, lances, vehicles, sheets, opening or "", rounds),
        *(fallbacks, random_options, initiative, audit, _lances_of(force) if force else ()),
        engine=Engine(engine),
        edition=Edition(edition),
        dice=dice,
        mixed=mixed,
        extra=extra,
        unlike=unlike,
        evening=evening,
        extra_value=extra_value,
        scenario=scenario or "",
        objective=" and ".join(objective or ()),
    )
    _check(match, megamek, local=scheduler is None)
    if scenario or objective:
        _check_objective(match, games)
    if baseline:
        require_comparable(match, Results(baseline))
    results = Results(out)
    results.check_folder()
    if match.engine is Engine.MODEL:
        jobs = _model_jobs(match, games, megamek, designs, recordings)
    else:
        jobs = {n: partial(play_here, match, n, watchdog, megamek) for n in range(games)}
    with results.adding(match):
        done = {game.number for game in results.games()}
        left = [job for number, job in jobs.items() if number not in done]
        if left and (earlier := of_another_model(match, results.games())):
            print(_ANOTHER_MODEL.format(len(earlier)), file=sys.stderr)
        cores = os.cpu_count() or 1
        at_once = workers or (cores if match.engine is Engine.MODEL else max(cores // 2, 1))
        playing = play_on_cluster(left, scheduler) if scheduler else play_locally(left, at_once)
        with closing(playing):
            _collect(playing, results, len(jobs), len(left), recordings)
    _print(results, Results(baseline) if baseline else None)


def _is_evening(duel: bool | None, drawn_as_a_duel: bool, folders: Iterable[Path | None]) -> bool:
    """Unless it is told, a match is of the kind that it resumes, or takes its designs from."""
    from sds.arena.matches.results import Results

    if duel is False and drawn_as_a_duel:
        raise SdsError("--evening draws both sides' units. Leave out the other options that do.")
    if duel is not None or drawn_as_a_duel:
        return duel is False
    earlier = (Results(folder) for folder in folders if folder)
    return next((results.match().evening for results in earlier if results.exists), True)


def _model_jobs(
    match: "Match", games: int, megamek: Path | None, designs: Path | None, recorded: bool
) -> "dict[int, Job]":
    """Name what the model leaves out, and return the games that it can play."""
    from sds.arena.engines.model_game import play_in_model, rehearse, start_game
    from sds.arena.matches.materials import survey
    from sds.cli.compiling import getting_ready

    with getting_ready():
        found = survey(match, range(games), megamek, designs)
        for number, materials in list(found.playable.items())[:1]:
            rehearse(start_game(match, number, materials))
    for note in found.notes:
        print(note, file=sys.stderr)
    return {
        number: partial(play_in_model, match, number, materials, recorded)
        for number, materials in found.playable.items()
    }


def _collect(
    playing: "Iterable[Played]", results: "Results", total: int, left: int, recorded: bool
) -> None:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    scores = [game.score for game in results.games() if game.score is not None]
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True)) as bar:
        task = bar.add_task("Playing", total=total, completed=total - left)
        try:
            for game, recordings in playing:
                results.add(game, recordings if recorded else {})
                scores += [] if game.score is None else [game.score]
                mean = sum(scores) / len(scores) if scores else 0.5
                bar.update(task, advance=1, description=f"Score {mean:.0%}")
        finally:
            results.write_csv()


def _lances_of(roster: Path) -> tuple[tuple[str, ...], ...]:
    from sds.rosters import read_roster

    listed = read_roster(roster)
    forces, skills = listed.forces, {(u.entry.gunnery, u.entry.piloting) for u in listed.units}
    if listed.xml or skills - {(None, None), (4, 5)}:
        print("Both sides field the roster's designs undamaged, with 4/5 crews.", file=sys.stderr)
    if not any(facts.unit_type in _SCORED for force in forces for facts in force.facts):
        raise SdsError(f"{roster} has no ground unit, so its games could not be scored.")
    return tuple(tuple(unit.design.name for unit in force.units) for force in forces)


def _check(match: "Match", megamek: Path | None, *, local: bool) -> None:
    """Refuse a faulty match before a folder is made for it."""
    from sds.arena.matches.match import Engine
    from sds.initiative.hosted import hosted_system
    from sds.megamek.installation.install import find_installation
    from sds.planner.weights import Weights
    from sds.service.client import require_service

    contenders = match.contenders
    if match.initiative:
        hosted_system(match.initiative)
    if match.audit and not contenders[0].bridged:
        raise SdsError("--audit needs SDS or a service as --bot.")
    if match.engine is Engine.MODEL:
        _check_for_model(match)
    if not local:
        return
    if match.engine is Engine.MEGAMEK:
        find_installation(megamek)
    for contender in contenders:
        if contender.kind == "sds" and contender.detail:
            Weights.load(Path(contender.detail))
        elif contender.kind == "service":
            require_service(contender.detail)


def _check_objective(match: "Match", games: int) -> None:
    """Say the objective back, and refuse one that some game could not be played for."""
    from sds.arena.matches.aims import sketch
    from sds.arena.matches.fixtures import fixture
    from sds.objectives.reading import preview

    if match.random_options:
        raise SdsError("Objectives are judged on all the units. Leave out --random-options.")
    if not any(contender.bridged for contender in match.contenders):
        raise SdsError(
            "Objectives are judged from a recording, so one bot must be SDS or a service."
        )
    if not match.scenario:
        said = preview(match.objective)
        for number in range(games):
            sketch(fixture(match, number))
        print(f"The objective of {match.bot} is to {said}.", file=sys.stderr)


def _check_for_model(match: "Match") -> None:
    from sds.model.coverage import UncoveredError

    named = zip((match.bot, match.against), match.contenders, strict=True)
    gaps = [f"the bot {name}, which is MegaMek's" for name, bot in named if not bot.bridged]
    if match.random_options:
        gaps.append("--random-options, which draws weather, double blind, minefields and quirks")
    if match.audit:
        gaps.append("--audit, which compares SDS's arithmetic with MegaMek's")
    if gaps:
        raise SdsError(f"{UncoveredError(gaps)} Play this with --engine megamek.")


def _print(results: "Results", baseline: "Results | None") -> None:
    from sds.arena.checks.audit import audit_of
    from sds.arena.checks.detours import detour_figures
    from sds.arena.checks.mishaps import mishap_figures
    from sds.arena.checks.signatures import signatures
    from sds.arena.matches.statistics import figures, venue
    from sds.cli.options import quoted_path

    match, games = results.match(), results.games()
    lines = figures(match, games)
    if match.audit:
        audit = audit_of(results.recordings())
        counted = (f"{count} x {miss}" for miss, count in audit.misses.most_common())
        misses = results.write_list("misses.txt", counted)
        lines += [*audit.figures(), ("Other to-hit numbers", str(misses))]
    if match.mixed and results.recordings():
        lines += mishap_figures(results)
    if baseline:
        lines += [(f"{s.tactic}: {s.measure}", str(s)) for s in signatures(results, baseline)]
        lines += detour_figures(results.recordings())
    width = max(len(name) for name, _ in lines)
    print(f"{match.bot} against {match.against}, {venue(match, games)}")
    for name, value in lines:
        print(f"  {name:<{width}}  {value}")
    print(f"A row a game: {results.folder / 'games.csv'}")
    print(f"Charts and replays: sds report {quoted_path(results.folder)}")
