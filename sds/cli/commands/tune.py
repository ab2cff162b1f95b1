"""`sds tune`: fits weights by self-play, or to an opponent's recorded moves."""

import os
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer
from typer import Option

from sds.cli.options import MegaMekOption
from sds.errors import SdsError
from sds.outputs import Output, begins_with

if TYPE_CHECKING:
    from sds.arena.fitting.score_log import Runner
    from sds.arena.fitting.self_play import Effort, Outcome
    from sds.planner.weights import Weights

app = typer.Typer()

_WEIGHTS = Output("a weights file", begins_with(r'\s*\{\s*"format": ?"sds-weights"'))
_MOST_GROUNDS = 600
"""The lances and boards that are drawn for one tactic. After these, they come round again."""
_SMALLER_EFFORT = 4
"""A tactic has few factors, so it gets this many times fewer games than the shared weights."""


class _Course(NamedTuple):
    """A study of some tactics, with its games and its trial, and then a search for each."""

    games: int
    tactics: list[str]
    trial: int
    searches: "dict[str, Effort]"
    duel: bool


@app.command()
def tune(
    sources: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[GAMES]...",
            help="Recordings, or folders of them such as an arena's. With none, SDS plays itself.",
        ),
    ] = None,
    out: Annotated[Path, Option("--out", "-o", metavar="FILE", help="The weights file.")] = Path(
        "weights.json"
    ),
    start: Annotated[
        Path | None,
        Option(metavar="FILE", help="The weights to start from.", show_default="as shipped"),
    ] = None,
    tactics: Annotated[
        list[str] | None,
        Option(
            "--tactic",
            metavar="OPENING",
            help="Fit this alone; repeat it for more. `engage` is the weights that all share.",
            show_default="all six",
        ),
    ] = None,
    duel: Annotated[bool, Option("--duel", help="Fit on duels, not on evening games.")] = False,
    study: Annotated[
        int, Option(min=0, max=10_000, help="Games in which to learn from single moves first.")
    ] = 0,
    generations: Annotated[int, Option(min=0, max=1000, help="Steps of the optimiser.")] = 12,
    pairs: Annotated[int, Option(min=4, max=10_000, help="Pairs of games in each step.")] = 100,
    trial: Annotated[
        int, Option(min=0, max=100_000, help="The most pairs that test the result.")
    ] = 200,
    seed: Annotated[int, Option(min=0, max=2**31, help="Chooses lances, boards and dice.")] = 1,
    log: Annotated[
        Path, Option(metavar="FILE", help="The scores so far. A run found here is resumed.")
    ] = Path("tuning.json"),
    workers: Annotated[
        int | None, Option(min=1, max=256, help="Games at once.", show_default="all the cores")
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
    ] = None,
    designs: Annotated[
        Path | None,
        Option(metavar="DIR", help="Play only the lances and boards of this earlier match."),
    ] = None,
    megamek: MegaMekOption = None,
) -> None:
    """Fit SDS's weights by self-play, or fit how it expects an opponent to move to GAMES."""
    from sds.arena.engines.workers import play_locally, play_on_cluster
    from sds.arena.fitting.self_play import Effort
    from sds.planner.weights import Weights

    _WEIGHTS.check(out)
    if sources:
        _fit_to_moves(sources, out, Weights.load(start))
        return
    if out.resolve() == log.resolve():
        raise SdsError(f"--out and --log both name {out}. Give each a file of its own.")
    if not (study or generations):
        raise SdsError("With --generations 0 and no --study, there is nothing to fit.")
    run: Runner = partial(play_locally, workers=workers or os.cpu_count() or 1)
    if scheduler:
        run = partial(play_on_cluster, scheduler=scheduler)
    efforts = _efforts(tactics or [], Effort(generations, pairs, trial))
    course = _Course(study, [*efforts], trial, efforts if generations else {}, duel)
    _fit_by_self_play(course, Weights.load(start), seed, run, (out, log), (megamek, designs))


def _efforts(tactics: list[str], whole: "Effort") -> "dict[str, Effort]":
    """The shared weights come first, since the factors multiply them."""
    from sds.arena.fitting.self_play import Effort
    from sds.arena.matches.fixtures import OPENINGS

    if unknown := [tactic for tactic in tactics if tactic not in OPENINGS]:
        raise SdsError(f"{unknown[0]!r} is not an opening. They are {', '.join(OPENINGS)}.")
    shared, *others = map(str, OPENINGS)
    smaller = Effort(
        max(whole.generations // _SMALLER_EFFORT, 1),
        max(whole.pairs // _SMALLER_EFFORT, 2),
        whole.trial and max(whole.trial // _SMALLER_EFFORT, 2),
    )
    efforts = {shared: whole} | dict.fromkeys(others, smaller)
    return {tactic: each for tactic, each in efforts.items() if tactic in tactics or not tactics}


def _fit_by_self_play(
    course: _Course,
    weights: "Weights",
    seed: int,
    run: "Runner",
    files: tuple[Path, Path],
    stock: tuple[Path | None, Path | None],
) -> None:
    from dataclasses import asdict

    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from sds.arena.fitting.score_log import holding_log
    from sds.arena.fitting.scrimmage import grounds_for
    from sds.arena.fitting.self_play import GAMES_A_PAIR, Effort, Tuner
    from sds.arena.fitting.study import Study

    (out, log), start = files, weights
    fitted: list[str] = []
    terms = {
        "--start": dict(start),
        "--seed": seed,
        "--designs": str(stock[1] or ""),
        "the tactics or their games": {
            name: asdict(each) for name, each in course.searches.items()
        },
    }
    if not (course.duel or stock[1]):
        terms["--duel"] = False
    stages = course.searches
    if course.games:
        terms["--study"] = course.games, course.tactics, course.trial
        stages = {"": Effort(0, 0, course.trial), **stages}
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with holding_log(log, terms) as scores:
        if scores.of_another_model:
            print(
                f"Another version of the model played {scores.of_another_model} of the scores in "
                f"{log}. They are kept. Choose another --log for a run in this version alone.",
                file=sys.stderr,
            )
        for tactic, effort in stages.items():
            name, studied = (tactic, 0) if tactic else ("the study", course.games)
            count = min(studied + effort.most_pairs, _MOST_GROUNDS)
            grounds = grounds_for(tactic, count, seed, *stock, course.duel)
            with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
                task = bar.add_task(name, total=studied + GAMES_A_PAIR * effort.most_pairs)
                tuner = Tuner(
                    tactic, grounds, effort, seed, run, scores, partial(bar.advance, task)
                )
                if studied:
                    found = tuner.study(Study.of(course.tactics, weights), studied)
                else:
                    found = tuner.fit(weights)
            print(f"{name}: {_account(found)}", flush=True)
            if found.kept:
                weights, fitted = found.weights, [*fitted, name]
            origin = f"sds tune: self-play with seed {seed} kept {', '.join(fitted) or 'nothing'}"
            _WEIGHTS.write(out, weights.dump(origin))
    for name, value in weights.items():
        if value != start.get(name):
            print(f"{name:<22} {value:.3f}")
    print(f"Wrote {out}. Try it with `sds arena --bot sds:weights=FILE`.")


def _account(found: "Outcome") -> str:
    if not found.pairs:
        return "the new weights are kept without a trial."
    return (
        f"the new weights scored {found.score:.1%} in {found.pairs} pairs of games, which is "
        f"{found.verdict}. They are {'kept' if found.kept else 'dropped'}."
    )


def _fit_to_moves(sources: list[Path], out: Path, before: "Weights") -> None:
    from sds.arena.fitting.tuning import FITTED, fit

    recordings = [file for source in sources for file in _recordings(source)]
    found = fit(recordings, before)
    origin = f"sds tune: {', '.join(FITTED)} fitted to {found.moves} moves in {found.games} games"
    _WEIGHTS.write(out, found.weights.dump(origin))
    for name in FITTED:
        print(f"{name:<14} {before[name]:.3f} -> {found.weights[name]:.3f}")
    print(
        f"Fitted to {found.moves:,} enemy moves. On {found.held_out:,} others, the hex taken was "
        f"given a chance of {found.chance_after:.1%}; it was {found.chance_before:.1%} before, "
        f"and is {found.chance_by_guessing:.1%} by guessing.\n"
        f"Wrote {out}. Try it with `sds arena --bot sds:weights=FILE`."
    )


def _recordings(source: Path) -> list[Path]:
    from sds.arena.fitting.scrimmage import require_fitting_pool
    from sds.arena.matches.results import Results
    from sds.wire.recording import SUFFIX

    if not source.exists():
        raise SdsError(f"There is no file or folder {source}.")
    if not source.is_dir():
        return [source]
    if (results := Results(source)).exists:
        require_fitting_pool(results)
    return sorted(source.rglob(f"*{SUFFIX}"))
