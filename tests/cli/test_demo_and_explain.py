import json
import re

import pytest

from sds.planner.decide import decide
from sds.planner.weights import Weights
from sds.resources import shipped
from sds.wire.answers import encode_decision, order_key
from sds.wire.recording import read_recording
from sds.wire.requests import decode_turn
from tests.report.games import FIRST_RELEASE

DEMO = shipped("data") / "demo.sdsrec"


def test_the_demo_decides_most_turns_as_recorded_and_writes_a_report(sds, tmp_path):
    ran = sds("demo")
    decided, same = re.search(r"decided (\d+) turns.* (\d+) orders were", ran.out).groups()
    turns = [turn for turn in read_recording(DEMO).activations() if turn.request.actors]
    today = (encode_decision(decide(decode_turn(t.request), Weights.load())) for t in turns)
    unchanged = sum(
        order_key(a) == order_key(t.response) for a, t in zip(today, turns, strict=True)
    )
    assert (int(decided), int(same)) == (len(turns), unchanged)
    assert unchanged >= 0.8 * len(turns) > 40  # past this, record the demo again
    assert "Alpha (Sweep): flank; the opening of Sweep" in ran.out
    last_round = turns[-1].request.battle.round
    assert f" had no unit left in round {last_round}." in ran.out
    assert (tmp_path / "sds-demo.html").stat().st_size > 50_000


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
        for turn in read_recording(DEMO).activations()
        if turn.request.battle.round == 2 and turn.response.HasField("move")
    )
    decided = decide(decode_turn(last_move.request), Weights.load()).activation
    move = json.loads(sds("explain", DEMO, "--round", 2, "--unit", decided.unit, "--json").out)[0]
    chosen = move["choices"][0]
    assert (move["phase"], chosen["summary"]) == ("movement", decided.choices[0].summary)
    assert sum(chosen["terms"].values()) == pytest.approx(decided.choices[0].score, abs=1e-4)
    assert chosen["score"] == max(choice["score"] for choice in move["choices"])
    assert len({other["tactic"] for other in move["other_tactics"]} - {"flank"}) == 5


def test_the_terminal_shows_the_terms_and_another_tactic_s_choice(sds):
    out = sds("explain", DEMO, "--round", 2, "--unit", "Jenner", "--tactic", "entrench").out
    for words in ("chosen:", "runner-up:", "fire taken", "Under entrench:"):
        assert words in out


@pytest.mark.parametrize(
    ("number", "unit", "words"),
    [(99, "Jenner", "covers rounds 0 to"), (1, "Atlsa", "Jenner JR7-D")],
)
def test_a_wrong_round_or_unit_gets_the_choices(sds, number, unit, words):
    ran = sds("explain", DEMO, "--round", number, "--unit", unit)
    assert ran.status == 1
    assert words in ran.err
