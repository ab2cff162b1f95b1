"""The words of a game's story, against games whose truth is known."""

import csv
from dataclasses import replace
from pathlib import Path

import pytest

from sds.arena.matches.fixtures import fixture
from sds.arena.matches.match import Match
from sds.arena.matches.results import Results, blank_result
from sds.model.victory import Remains
from sds.report.ending import ending_of, ending_on_points
from sds.report.replay import replay
from sds.report.sides import ReportNames
from sds.wire.recording import read_recording
from tests.fixtures.games import FOUGHT_OUT
from tests.report.games import FIRST_RELEASE


def test_a_game_stopped_with_a_clear_lead_is_not_called_a_draw():
    recording = read_recording(FIRST_RELEASE)
    ending = ending_of(recording)
    assert (recording.result, ending.headline) == ("drawn", "SDS beat Princess on points")
    assert all(words in ending.reason for words in ("stopped in round 20", "1,329", "227"))


@pytest.mark.parametrize(
    ("ours", "theirs", "words"),
    [
        ((0, 0), (1, 900), "A lost to B. A had no unit left in round 9. B had 1 unit worth 900"),
        ((2, 950), (1, 900), "A drew with B. The game was stopped in round 9"),
        ((2, 500), (1, 900), "A lost to B on points."),
        ((0, 0), (0, 0), "A drew with B. Both sides lost their last units in round 9."),
    ],
)
def test_an_ending_in_words(ours, theirs, words):
    ending = ending_on_points(ReportNames("A", "B", {}), Remains(*ours), Remains(*theirs), 9)
    assert str(ending).startswith(words)


def test_a_first_release_recording_tells_each_loss_with_what_it_holds():
    steps = replay(read_recording(FIRST_RELEASE))["steps"]
    losses = [step for step in steps if step["kind"] == "loss"]
    assert [step["round"] for step in losses] == [6, 7, 11, 14, 15]
    assert losses[0]["text"] == "Hunchback HBK-4G is destroyed"
    assert "Wolverine WVR-6R and Griffin GRF-1N fired at it." in losses[0]["cause"]


def test_a_real_game_s_wrecks_show_their_causes_and_an_ejection_is_told():
    steps = replay(read_recording(FOUGHT_OUT))["steps"]
    causes = [step["cause"].partition(".")[0] for step in steps if "cause" in step]
    assert causes[:3] == [
        "Its centre torso was destroyed",
        "Its ammunition exploded",
        "Its head was destroyed",
    ]
    assert [step["round"] for step in steps if "ejects and lands" in step["text"]][:1] == [6]


def test_one_side_s_units_of_one_design_are_numbered():
    recording = read_recording(Path(__file__).parents[1] / "fixtures" / "b9e5b86" / "game.sdsrec")
    (loss,) = (step for step in replay(recording)["steps"] if "cause" in step)
    assert all(f"Jenner JR7-D #{number}" in loss["cause"] for number in (2, 3, 4))


def test_a_name_in_the_arena_s_csv_is_not_a_formula(tmp_path):
    results, match = Results(tmp_path), Match()
    game = replace(blank_result(fixture(match, 0)), board="=1+1", units=("@SUM(A1)", "Atlas"))
    with results.adding(match):
        results.add(game, {})
    (row,) = csv.DictReader(results.write_csv().read_text("utf-8").splitlines())
    assert (row["board"], row["units"], row["edge"]) == ("'=1+1", "'@SUM(A1); Atlas", "N")
