"""The words of a game's story, against games whose truth is known."""

import csv
from dataclasses import replace
from pathlib import Path

import pytest

from sds.arena.matches.fixtures import fixture
from sds.arena.matches.match import Match
from sds.arena.matches.results import Results, blank_result
from sds.model.events import Explosion, Fall, Kill, Loss
from sds.model.victory import Remains
from sds.report import reasons
from sds.report.ending import ending_of, ending_on_points
from sds.report.reasons import Weighed
from sds.report.replay import replay
from sds.report.sides import ReportNames
from sds.rules.codes import PART
from sds.wire.recording import read_recording
from tests.fixtures.games import FOUGHT_OUT
from tests.report.games import FIRST_RELEASE, mirror_game

WOUNDS = {
    Loss.HEAD: "head was destroyed",
    Loss.COCKPIT: "cockpit was hit",
    Loss.CENTER_TORSO: "centre torso was destroyed",
    Loss.ENGINE: "engine was destroyed",
    Loss.EXPLOSION: "exploded",
    Loss.CREW: "crew was killed",
    Loss.EJECTED: "pilot ejected",
    Loss.FLOODED: "flooded",
}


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
    assert "under fire from Wolverine WVR-6R and Griffin GRF-1N" in losses[0]["cause"]


def test_a_real_game_s_wrecks_show_their_causes_and_an_ejection_is_told():
    steps = replay(read_recording(FOUGHT_OUT))["steps"]
    causes = [step["cause"].partition(" under ")[0] for step in steps if "cause" in step]
    assert causes[:3] == [
        "Its centre torso was destroyed",
        "Its ammunition exploded",
        "Its head was destroyed",
    ]
    assert [step["round"] for step in steps if "ejects and lands" in step["text"]][:1] == [6]


@pytest.mark.parametrize("seed", [1, 2])
def test_losses_falls_and_explosions_are_those_that_the_model_played(tmp_path, seed):
    game = mirror_game(tmp_path / "game.sdsrec", seed)
    told = replay(read_recording(tmp_path / "game.sdsrec"))
    results = [step for step in told["steps"] if step["kind"] in ("result", "loss")]

    def said(words):
        return {(s["round"], s["unit"]) for s in results if words in s["text"] + s.get("cause", "")}

    def played(kind):
        return {(e.round, e.what.unit) for e in game.events if isinstance(e.what, kind)}

    causes = {step["unit"]: step["cause"] for step in results if step["kind"] == "loss"}
    kills = {e.what.unit: e.what.cause for e in game.events if isinstance(e.what, Kill)}
    assert causes.keys() == kills.keys() != set()
    for unit, cause in kills.items():
        blown_up = (game.battle(0).by_id[unit].removal.round, unit) in played(Explosion)
        # The rest of a phase's fire still lands on a unit whose engine has gone.
        cored = cause is Loss.ENGINE and game.position.unit(unit).locations[PART.CENTER_TORSO].lost
        shown = Loss.EXPLOSION if blown_up else Loss.CENTER_TORSO if cored else cause
        assert WOUNDS[shown] in causes[unit]
    assert said("explo") == played(Explosion)
    assert set() < said("falls") <= played(Fall)
    names = [unit["name"] for unit in told["units"].values() if unit["kind"] == "mek"]
    assert {name.partition("'s ")[0] for name in names} == {"Blue", "Red"}


def test_one_side_s_units_of_one_design_are_numbered():
    recording = read_recording(Path(__file__).parents[1] / "fixtures" / "b9e5b86" / "game.sdsrec")
    (loss,) = (step for step in replay(recording)["steps"] if "cause" in step)
    assert all(f"Jenner JR7-D #{number}" in loss["cause"] for number in (2, 3, 4))


def test_a_move_s_reason_names_what_it_gains_most_by():
    chosen = Weighed("run to 0101", {"swing": 0.05, "fire_taken": -0.01, "height": 0.001})
    other = Weighed("walk to 0202", {"fire_taken": -0.04, "fire_dealt": 0.02})
    assert reasons.why([chosen, other], "movement") == (
        "It gets farther round the flank and risks less fire, compared with the other move."
    )


def test_a_near_tie_says_so_and_an_unknown_term_is_still_told():
    choices = [Weighed("run to 0101", {"new_idea": 0.011}), Weighed("run to 0102", {"cover": 0.01})]
    why = reasons.why(choices, "movement")
    assert "does better on new idea" in why
    assert "near tie: choice 2" in why


def test_a_volley_is_compared_with_other_volleys():
    cool = Weighed("fire 2 weapons", {"damage": 0.1})
    hot = Weighed("fire 3 weapons", {"damage": 0.12, "heat": -0.05})
    assert reasons.why([cool, hot, Weighed("hold fire", {})], "firing").startswith(
        "It stays cooler, compared with the other volley."
    )


def test_no_two_choices_share_a_label():
    steps = replay(read_recording(FIRST_RELEASE))["steps"]
    labels = [[choice["summary"] for choice in step.get("choices", ())] for step in steps]
    assert all(len(set(each)) == len(each) for each in labels)
    assert any("(a second way)" in label for each in labels for label in each)
    assert reasons.distinct(["fire"] * 2, "firing") == ["fire", "fire (a second set of weapons)"]


def test_a_name_in_the_arena_s_csv_is_not_a_formula(tmp_path):
    results, match = Results(tmp_path), Match()
    game = replace(blank_result(fixture(match, 0)), board="=1+1", units=("@SUM(A1)", "Atlas"))
    with results.adding(match):
        results.add(game, {})
    (row,) = csv.DictReader(results.write_csv().read_text("utf-8").splitlines())
    assert (row["board"], row["units"], row["edge"]) == ("'=1+1", "'@SUM(A1); Atlas", "N")
