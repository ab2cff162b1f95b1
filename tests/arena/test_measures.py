"""What is read out of recordings: the audit, signatures and the fit."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from sds.arena.checks.audit import CHECKS, Audit, audit_of
from sds.arena.checks.detours import Detour
from sds.arena.checks.rounds import rounds_of
from sds.arena.checks.signatures import signatures
from sds.arena.engines.model_game import statistics_of
from sds.arena.fitting.tuning import FITTED, EnemyMove, enemy_moves
from sds.arena.matches.match import Match
from sds.arena.matches.results import GameResult, Results, SideResult
from sds.errors import SdsError
from sds.planner.weights import Weights
from sds.wire.recording import read_recording, write_recording
from tests.fixtures.games import FOUGHT_OUT
from tests.model.table import Table


def test_the_arithmetic_agrees_with_megamek_s_on_recorded_shots():
    audit = audit_of([FOUGHT_OUT, *Path(__file__).parent.glob("*.sdsrec")])
    assert audit.shots > 200
    assert audit.agreed["to-hit number"] >= 0.99 * audit.shots
    assert all(audit.agreed[check] >= 0.9 * audit.shots for check in CHECKS)


def test_the_audit_notices_a_wrong_number():
    turns = [*read_recording(FOUGHT_OUT).activations()]
    for option in (o for turn in turns for actor in turn.request.actors for o in actor.shots):
        option.to_hit += 1
    audit = Audit()
    audit.add(turns)
    assert audit.misses.total() == audit.shots > 0


def test_rounds_hold_every_shot_that_was_ordered():
    ordered = sum(
        len(turn.response.fire.shots) for turn in read_recording(FOUGHT_OUT).activations()
    )
    rounds = [*rounds_of(FOUGHT_OUT)]
    assert [r.battle.round for r in rounds] == list(range(1, len(rounds) + 1))
    assert sum(len(r.shots) for r in rounds) == ordered


def test_a_round_that_the_service_could_not_read_costs_only_itself(tmp_path):
    turns = [*read_recording(FOUGHT_OUT).activations()]
    for battle in (turn.request.battle for turn in turns if turn.request.battle.round == 2):
        battle.units[0].weapons[0].loads.add(modifiers=[2**31 - 1] * 3)
    write_recording(tmp_path / "game.sdsrec", turns)
    assert [now.battle.round for now in rounds_of(tmp_path / "game.sdsrec")][:3] == [1, 3, 4]


def match_of(folder, match, faster_by):
    """Copies of the demo game, in which the bot's units are harder to hit by these amounts."""
    results = Results(folder)
    with results.adding(match):
        for number, more in enumerate(faster_by):
            turns = [*read_recording(FOUGHT_OUT).activations()]
            for unit in (u for turn in turns for u in turn.request.battle.units):
                if unit.owner == "SDS" and unit.HasField("moved"):
                    unit.moved.target_modifier += more
            write_recording(results.recording(number), turns)
            sides = (SideResult(), SideResult())
            results.add(GameResult(number, 1, "", 9, "", "N", "", "harass", (), sides, 1), {})
    return results


def test_a_signature_is_the_paired_difference_from_the_baseline(tmp_path):
    baseline = match_of(tmp_path / "plain", Match(bot="sds:tactic=engage"), [0, 0, 0])
    evasion, guns = signatures(match_of(tmp_path / "quick", Match(), [1, 2, 3]), baseline)
    assert (evasion.low, evasion.high) == pytest.approx((2 - 2.4841, 2 + 2.4841), abs=1e-3)
    assert guns.value < guns.baseline
    with pytest.raises(SdsError, match="no baseline"):
        signatures(match_of(tmp_path / "other", Match(seed=2), []), baseline)


@pytest.mark.parametrize(("tactic", "worked"), [("break", True), ("reposition", False)])
def test_a_detour_is_judged_in_the_direction_of_its_tactic(tactic, worked):
    assert Detour(FOUGHT_OUT, 3, tactic, "", before=2.0, during=1.0).worked is worked


def test_a_cautious_move_is_likelier_under_caution():
    features = np.array([[0.0, 0.0], [1.0, 0.0], [4.0, 4.0]])
    sheltered = EnemyMove(features, np.array([0, 1]), taken=1)
    assert sheltered.surprise(0.3, 1.0, 0.0) < sheltered.surprise(0.3, 0.0, 0.0)
    assert sheltered.surprise(0.3, 0.0, 0.0) == pytest.approx(np.log(2))


def test_tune_writes_weights_under_which_the_recorded_moves_are_likelier(sds, tmp_path):
    for number in range(4):
        shutil.copy(FOUGHT_OUT, tmp_path / f"{number}.sdsrec")
    assert sds("tune", ".", "-o", "fitted.json").status == 0
    shipped_weights = Weights.load()
    fitted, moves = (
        Weights.load(tmp_path / "fitted.json"),
        [*enemy_moves(FOUGHT_OUT, shipped_weights)],
    )

    def surprise(weights):
        return sum(move.surprise(*(weights[name] for name in FITTED)) for move in moves)

    assert surprise(fitted) < surprise(shipped_weights)
    assert fitted.changed({name: shipped_weights[name] for name in FITTED}) == shipped_weights
    assert "too few" in sds("tune", "0.sdsrec").err


def test_the_model_counts_damage_to_the_kinds_that_the_bridge_does():
    table = Table("Roc", "Hunchback")
    table.hit(1, "T", 3)
    table.hit(2, "CT", 5)
    assert statistics_of(table.game).damage == 5
