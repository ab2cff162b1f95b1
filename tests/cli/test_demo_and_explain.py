import json
import re

import pytest

from sds.cli import demo_game
from sds.model.chance import MEASURES
from sds.planner.decide import decide
from sds.planner.weights import Weights
from sds.wire.recording import read_recording
from sds.wire.requests import decode_turn
from tests.fixtures.games import AGAINST_PRINCESS
from tests.report.games import FIRST_RELEASE


def test_the_demo_plays_one_game_and_its_account_is_its_report_s(sds, tmp_path, monkeypatch):
    games, start = [], demo_game.new_game
    monkeypatch.setattr(demo_game, "new_game", lambda: games.append(start()) or games[-1])
    monkeypatch.setenv("PATH", "")  # so that there is no Java
    ran, game = sds("demo", "-o", "game.html"), games[-1]
    assert (ran.status, game.over) == (0, True)
    assert re.findall(r"^Round (\d+):", ran.out, re.M) == [str(n + 1) for n in range(game.round)]
    assert re.search(r"decided (\d+) of its \1 turns", ran.out)
    assert "Alpha (Sweep): " in ran.out
    units = [unit for unit in game.battle(0).units if unit.can.fights]
    told = sum(map(int, re.findall(r"SDS takes (\d+) damage", ran.out)))
    (_, (ours, _)), points = demo_game.board_and_armies(), MEASURES["armour"]
    assert told == sum(map(points, ours.forces["Alpha"])) - sum(map(points, units[:4]))
    lost = {(unit.owner, unit.name) for unit in units if unit.removal}
    assert set(re.findall(r"  (\w+) loses (.*):", ran.out)) == lost != set()
    headline = re.search(r"^(SDS (beat|lost to|drew with) Rookie.*?)\.", ran.out, re.M)[1]
    assert headline in (tmp_path / "game.html").read_text("utf-8")


def test_the_recorded_formation_is_disabled_at_its_second_loss():
    seen = set()
    for turn in read_recording(FIRST_RELEASE).activations():
        (force,) = turn.response.forces
        units = [unit for unit in turn.request.battle.units if unit.id in force.units]
        lost = sorted(unit.removal.round for unit in units if unit.HasField("removal"))
        assert force.HasField("disabled_in_round") == (len(lost) >= 2)
        if len(lost) >= 2:
            assert force.disabled_in_round == lost[1]
        seen.add((min(len(lost), 2), force.tactic))
    assert {(0, "flank"), (2, "engage")} <= seen
    assert (2, "flank") not in seen


def test_an_explanation_s_terms_add_up_to_the_score_that_chose_the_move(sds):
    *_, last_move = (
        turn
        for turn in read_recording(AGAINST_PRINCESS).activations()
        if turn.request.battle.round == 2 and turn.response.HasField("move")
    )
    decided = decide(decode_turn(last_move.request), Weights.load()).activation
    move = json.loads(
        sds("explain", AGAINST_PRINCESS, "--round", 2, "--unit", decided.unit, "--json").out
    )[0]
    chosen = move["choices"][0]
    assert (move["phase"], chosen["summary"]) == ("movement", decided.choices[0].summary)
    assert sum(chosen["terms"].values()) == pytest.approx(decided.choices[0].score, abs=1e-4)
    assert chosen["score"] == max(choice["score"] for choice in move["choices"])
    assert len({other["tactic"] for other in move["other_tactics"]} - {"flank"}) == 5


def test_the_terminal_shows_the_terms_and_another_tactic_s_choice(sds):
    out = sds(
        "explain", AGAINST_PRINCESS, "--round", 2, "--unit", "Jenner", "--tactic", "entrench"
    ).out
    for words in ("chosen:", "runner-up:", "fire taken", "Under entrench:"):
        assert words in out


@pytest.mark.parametrize(
    ("number", "unit", "words"),
    [(99, "Jenner", "covers rounds 0 to"), (1, "Atlsa", "Jenner JR7-D")],
)
def test_a_wrong_round_or_unit_gets_the_choices(sds, number, unit, words):
    ran = sds("explain", AGAINST_PRINCESS, "--round", number, "--unit", unit)
    assert ran.status == 1
    assert words in ran.err
