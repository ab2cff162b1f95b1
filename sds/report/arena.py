"""The arena report: a match's score, its move times, and replays of the games it lost."""

import html
import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

from sds.arena.matches import statistics
from sds.arena.matches.fixtures import NAMES
from sds.arena.matches.match import Match
from sds.arena.matches.results import GameResult, Results
from sds.errors import SdsError
from sds.model.victory import Remains
from sds.report.arena_charts import interval_bar, move_time_chart, score_chart
from sds.report.battle import BATTLE_REPORT, write_battle_report
from sds.report.ending import ending_on_points
from sds.report.page import Markup, html_table, page, page_kind
from sds.report.sides import ReportNames

ARENA_REPORT = page_kind("a match's report", "Arena")
MOST_REPLAYS = 200


def write_arena_report(results: Results, out: Path) -> None:
    """Write the page, and beside it a folder with a replay of each lost game."""
    ARENA_REPORT.check(out)
    match, games = results.match(), results.games()
    if not any(game.score is not None for game in games):
        raise SdsError(f"{results.folder} holds no finished game yet.")
    title = f"{match.bot} against {match.against}"
    cards = {
        "Figures": html_table((), statistics.figures(match, games)),
        "Score as the games went, with its 95% interval": score_chart(_running_scores(games)),
        "By opening tactic": _scores(statistics.scores_by(games, lambda game: game.opening)),
        "By board": _scores(statistics.scores_by(games, _board)),
        "Share of moves made within a time": _move_times(match, games),
        "Lost games": _losses(match, results, games, out),
    }
    body = (
        f"<header><h1>{html.escape(title)}</h1>"
        f"<p>{len(games):,} games {html.escape(statistics.venue(match, games))}</p></header>"
        f'<p id="sides">{html.escape(sides_of(match, games))}</p><main>'
        + "".join(f'<section class="card"><h2>{h}</h2>{c}</section>' for h, c in cards.items())
        + "</main>"
    )
    ARENA_REPORT.write(out, page(f"Arena: {title}", body, styles=("page.css", "arena.css")))


def sides_of(match: Match, games: Sequence[GameResult]) -> str:
    """Whose the score is, and what each side fields."""
    (blue, red), units = NAMES, len(games[0].units)
    seats = f"{match.bot} plays {blue} and {match.against} plays {red}. The score is {blue}'s."
    if match.scenario:
        forces = "The forces depend on the scenario, which each side plays in both parts."
    elif match.evening:
        more = f", and {red} has {match.extra_value}% more Battle Value" * bool(match.extra_value)
        forces = f"Each side has units of its own{more}."
    elif match.extra:
        forces = f"The sides are uneven: {blue} has {units} units and {red} {units + match.extra}."
    elif match.unlike:
        forces = f"Each side has {units // 2} units of its own."
    else:
        forces = f"Both sides have the same {units} units."
    return f"{seats} {forces}"


def _board(game: GameResult) -> str:
    return "several sheets" if " + " in game.board else game.board


def _running_scores(games: Sequence[GameResult]) -> list[statistics.Score]:
    scored = [game for game in games if game.score is not None]
    step = math.ceil(len(scored) / 200)
    counts = sorted({*range(1, len(scored), step), len(scored)})
    return [statistics.score(scored[:count]) for count in counts]


def _scores(scores: Mapping[str, statistics.Score]) -> str:
    rows = [(name, s.games, str(s), interval_bar(s)) for name, s in scores.items() if s.games]
    return html_table(("", "Games", "Score", "0 to 100%"), rows)


def _move_times(match: Match, games: Sequence[GameResult]) -> str:
    return move_time_chart(
        [
            (name, [taken for game in games for taken in game.sides[side].move_seconds])
            for side, name in enumerate((match.bot, match.against))
        ]
    )


def _losses(match: Match, results: Results, games: Sequence[GameResult], out: Path) -> str:
    rows = []
    for place, game in enumerate(game for game in games if game.score == 0):
        link = _replay(results, game, out) if place < MOST_REPLAYS else f"Game {game.number}"
        rows.append((link, game.opening, game.board, _ending(match, game)))
    header = ("Replay", "Opening", "Board", "How it ended")
    return html_table(header, rows) if rows else "<p>None.</p>"


def _ending(match: Match, game: GameResult) -> str:
    if game.ending in ("hang", "crash"):
        return f"The game ended in a {game.ending}, which counts as a loss."
    if game.ending == "objectives":
        return f"{NAMES[1]} won on the objective, in round {game.rounds}."
    ours, theirs = (Remains(side.units, side.battle_value) for side in game.sides)
    names = ReportNames(NAMES[0], NAMES[1], {})
    return str(ending_on_points(names, ours, theirs, game.rounds))


def _replay(results: Results, game: GameResult, out: Path) -> str:
    name = f"{out.stem}-replays/{game.number:04}.html"
    BATTLE_REPORT.check(out.parent / name)
    try:
        recording, back = results.recording(game.number), f"../{quote(out.name)}"
        write_battle_report(recording, out.parent / name, coached=False, back=back)
    except SdsError:
        return f"Game {game.number} (no replay)"
    return Markup(f'<a href="{quote(name)}">Game {game.number}</a>')
