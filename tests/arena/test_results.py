"""Fixtures, scoring and the results folder. None of it needs MegaMek."""

import csv
import json
import shutil
from dataclasses import replace

import pytest

from sds.arena.matches.fixtures import BOARDS, OPENINGS, fixture
from sds.arena.matches.match import Match
from sds.arena.matches.results import VERSION, GameResult, Results, SideResult
from sds.arena.matches.statistics import figures, score
from sds.errors import SdsError
from sds.model.victory import Remains, score_of
from tests.fixtures.games import FOUGHT_OUT

SIDE = SideResult(2, 3000, (0.03, 0.05), 40, {"deadline": 1})
GAME = GameResult(
    0, 1.0, "destroyed", 9, "<Hills>", "N", "Sweep", "flank", ("A",), (SIDE,) * 2, 5.0
)


def stored(folder, scores, match=None):
    results = Results(folder)
    with results.adding(match or Match()):
        for number, points in enumerate(scores):
            results.add(replace(GAME, number=number, score=points), {})
    return results


def test_a_pair_of_games_differs_only_in_its_edges():
    one, other = fixture(Match(), 6), fixture(Match(), 7)
    assert replace(one, number=7, edges=one.edges[::-1]) == other


def test_the_pools_share_no_lance_or_board_and_the_test_pool_follows_the_protocol():
    test, fit = ([fixture(Match(pool=pool), n) for n in range(400)] for pool in ("test", "fit"))
    assert not {game.lances for game in test} & {game.lances for game in fit}
    assert not set(BOARDS["test"]) & set(BOARDS["fit"])
    assert len({game.sheets[0] for game in test}) >= 8
    assert sum(len(game.sheets) > 1 for game in test) == 40
    assert len(OPENINGS) == 6


@pytest.mark.parametrize(
    ("ours", "theirs", "points"),
    [
        ((1, 100), (0, 0), 1),
        ((0, 0), (0, 0), 0.5),
        ((2, 910), (4, 1000), 0.5),
        ((4, 890), (1, 1000), 0),
    ],
)
def test_a_game_is_scored_by_survivors_and_then_by_battle_value(ours, theirs, points):
    assert score_of(Remains(*ours), Remains(*theirs)) == points


def test_the_interval_is_wilson_s_and_void_games_are_counted_apart():
    games = [GAME] * 81 + [replace(GAME, score=0.0)] * 182 + [replace(GAME, score=None)]
    found = score(games)
    assert (found.games, round(found.low, 4), round(found.high, 4)) == (263, 0.2553, 0.3662)
    assert ("Fallbacks of sds", "264 of 10,560 turns; 264 deadline") in figures(Match(), games)


def test_a_line_cut_by_a_kill_is_played_again_and_the_rest_are_kept(tmp_path):
    results = stored(tmp_path, [1.0, 0.0])
    lines = tmp_path / "games.jsonl"
    lines.write_bytes(lines.read_bytes()[:-30])
    assert [game.number for game in results.games()] == [0]
    results.add(replace(GAME, number=1), {})
    assert results.games() == [GAME, replace(GAME, number=1)]
    with results.write_csv().open(encoding="utf-8") as file:
        assert [row["score"] for row in csv.DictReader(file)] == ["1.0", "1.0"]


def test_a_match_of_named_lances_fields_them_and_can_be_resumed(tmp_path):
    match = Match(force=(("Atlas AS7-D", "Locust LCT-1V"), ("Wasp WSP-1A",)))
    assert fixture(match, 7).lances == match.force
    stored(tmp_path, [1.0], match)
    assert stored(tmp_path, [], match).match() == match


def test_a_roster_that_cannot_be_scored_is_refused(sds, tmp_path):
    (tmp_path / "air.txt").write_text("Ahab AHB-443")
    assert "no ground unit" in sds("arena", "--force", "air.txt").err
    assert not (tmp_path / "arena").exists()


def test_another_match_or_a_later_format_is_refused(tmp_path):
    results = stored(tmp_path, [1.0])
    with pytest.raises(SdsError, match="another match, with against 'princess'"):
        stored(tmp_path, [], Match(against="stand"))
    terms = tmp_path / "match.json"
    terms.write_text(json.dumps(json.loads(terms.read_text()) | {"version": VERSION + 1}))
    with pytest.raises(SdsError, match="Upgrade SDS"):
        results.match()


def test_the_report_links_the_replays_of_lost_games(sds, tmp_path):
    results = stored(tmp_path / "match", [1.0, 0.0, 0.0, 0.5])
    shutil.copy(FOUGHT_OUT, results.recording(1))
    assert sds("report", "match").status == 0
    page = (results.folder / "report.html").read_text("utf-8")
    assert '<a href="report-replays/0001.html">' in page
    assert (results.folder / "report-replays" / "0001.html").exists()
    assert "Game 2 (no replay)" in page
    assert "37.5%" in page
    assert "<Hills>" not in page


def test_weights_are_not_fitted_on_the_test_pool(sds, tmp_path):
    stored(tmp_path / "match", [1.0])
    assert "kept for measuring" in sds("tune", "match").err


def test_a_match_is_not_resumed_with_weights_that_have_changed(tmp_path):
    weights = tmp_path / "weights.json"
    weights.write_text("first")
    match = Match(bot=f"sds:weights={weights}")
    stored(tmp_path / "match", [1.0], match)
    assert len(stored(tmp_path / "match", [1.0, 0.0], match).games()) == 2
    weights.write_text("fitted again")
    with pytest.raises(SdsError, match="before a weights file of theirs changed"):
        stored(tmp_path / "match", [], match)
