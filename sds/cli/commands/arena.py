"""`sds arena`: headless matches on a real MegaMek."""

import os
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Option

from sds.cli.options import MegaMekOption
from sds.errors import SdsError

if TYPE_CHECKING:
    from sds.arena.match import Match
    from sds.arena.results import Results

app = typer.Typer()

_BOTS = (
    "sds, sds:level=N,tactic=T,weights=FILE, princess, princess:PRESET, stand, service:HOST:PORT"
)
_Opening = Literal["engage", "advance", "flank", "harass", "bombard", "entrench"]


@app.command()
def arena(
    bot: Annotated[str, Option(metavar="BOT", help=f"The side that is scored: {_BOTS}.")] = "sds",
    against: Annotated[str, Option(metavar="BOT", help="Its opponent.")] = "princess",
    games: Annotated[int, Option(min=1, max=100_000, help="Games in all, in pairs.")] = 10,
    out: Annotated[
        Path, Option(metavar="DIR", help="The results. A match found here is resumed.")
    ] = Path("arena"),
    pool: Annotated[
        Literal["test", "fit"], Option(help="Lances and boards for figures, or for fitting.")
    ] = "test",
    seed: Annotated[int, Option(help="Chooses the lances and boards.")] = 1,
    lances: Annotated[int, Option(min=1, max=50, help="Lances a side.")] = 1,
    vehicles: Annotated[int, Option(min=0, max=4, help="Vehicles in each lance of four.")] = 0,
    sheets: Annotated[
        int, Option(min=0, max=36, help="Mapsheets. 0 is one, and two in a tenth of the games.")
    ] = 0,
    opening: Annotated[_Opening | None, Option(help="Only lances that open on this.")] = None,
    force: Annotated[
        Path | None, Option(metavar="FILE", help="Both sides field this roster, not drawn lances.")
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
        int | None, Option(min=1, max=256, help="Games at once.", show_default="half the cores")
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
    ] = None,
    megamek: MegaMekOption = None,
) -> None:
    """Play headless games between two bots, and print the score."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from sds.arena.match import Match
    from sds.arena.results import Results
    from sds.arena.signatures import require_comparable
    from sds.arena.statistics import score
    from sds.arena.workers import play_locally, play_on_cluster

    if force and (lances > 1 or vehicles or opening):
        raise SdsError("--force names the units. Leave out --lances, --vehicles and --opening.")
    match = Match(
        *(bot, against, pool, seed, lances, vehicles, sheets, opening or "", rounds),
        *(fallbacks, random_options, initiative, audit, _lances_of(force) if force else ()),
    )
    _check(match, megamek, local=scheduler is None)
    if baseline:
        require_comparable(match, Results(baseline))
    results = Results(out)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with results.adding(match), Progress(*columns, console=Console(stderr=True)) as bar:
        done = results.games()
        left = sorted(set(range(games)) - {game.number for game in done})
        task = bar.add_task("Playing", total=games, completed=games - len(left))
        at_once = workers or max((os.cpu_count() or 1) // 2, 1)
        playing = (
            play_on_cluster(match, left, watchdog, megamek, scheduler)
            if scheduler
            else play_locally(match, left, watchdog, megamek, at_once)
        )
        try:
            with closing(playing):
                for game, recordings in playing:
                    results.add(game, recordings)
                    done.append(game)
                    bar.update(task, advance=1, description=f"Score {score(done).mean:.0%}")
        finally:
            results.write_csv()
    _print(results, Results(baseline) if baseline else None)


def _lances_of(roster: Path) -> tuple[tuple[str, ...], ...]:
    from sds.rosters import read_forces

    forces = read_forces(roster)
    if not any(facts.unit_type in ("Mek", "Tank") for force in forces for facts in force.facts):
        raise SdsError(f"{roster} has no Mek or ground vehicle, so its games could not be scored.")
    return tuple(tuple(unit.design.name for unit in force.units) for force in forces)


def _check(match: "Match", megamek: Path | None, *, local: bool) -> None:
    """Refuse a faulty match before a folder is made for it."""
    from sds.megamek.install import find_installation
    from sds.megamek.turn_order import hosted_system
    from sds.planner.weights import Weights
    from sds.service.client import require_service

    contenders = match.contenders
    if match.initiative:
        hosted_system(match.initiative)
    if match.audit and not contenders[0].bridged:
        raise SdsError("--audit needs SDS or a service as --bot.")
    if not local:
        return
    find_installation(megamek)
    for contender in contenders:
        if contender.kind == "sds" and contender.detail:
            Weights.load(Path(contender.detail))
        elif contender.kind == "service":
            require_service(contender.detail)


def _print(results: "Results", baseline: "Results | None") -> None:
    from sds.arena.audit import audit_of
    from sds.arena.detours import detour_figures
    from sds.arena.signatures import signatures
    from sds.arena.statistics import figures
    from sds.cli.options import quoted_path

    match, games = results.match(), results.games()
    lines = figures(match, games)
    if match.audit:
        audit, misses = audit_of(results.recordings()), results.folder / "misses.txt"
        misses.write_text("".join(f"{n} x {m}\n" for m, n in audit.misses.most_common()), "utf-8")
        lines += [*audit.figures(), ("Other to-hit numbers", str(misses))]
    if baseline:
        lines += [(f"{s.tactic}: {s.measure}", str(s)) for s in signatures(results, baseline)]
        lines += detour_figures(results.recordings())
    width = max(len(name) for name, _ in lines)
    versions = ", ".join(sorted({game.megamek for game in games}))
    print(f"{match.bot} against {match.against}, on MegaMek {versions}")
    for name, value in lines:
        print(f"  {name:<{width}}  {value}")
    print(f"A row a game: {results.folder / 'games.csv'}")
    print(f"Charts and replays: sds report {quoted_path(results.folder)}")
