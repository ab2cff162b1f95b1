"""MegaMek's own victory conditions reach the service, whose judge then agrees with MegaMek."""

import pytest

from sds.objectives.judge import Moment, judge, score
from sds.objectives.ledger import Ledger
from sds.wire.requests import decode_turn
from sds.wire.v1 import battle_pb2, bot_pb2
from tests.bridge.stage import MOVEMENT, firing

MEK, FRAIL = "Awesome AWS-8Q", "Savannah Master Hovercraft (Standard)"
OWN, ENEMY = battle_pb2.ALLEGIANCE_OWN, battle_pb2.ALLEGIANCE_ENEMY


@pytest.fixture
def table(table, monkeypatch):
    """Seats a player's bot where the table would seat the arena's, which reads no options."""
    table.make_bot, start = table.server.jvm.bridge.play.Seat, table.server.start

    def start_and_release():
        start()
        table.server.wait_until(lambda _: "began" in table.bot.events(0.0))
        table.bot.release("began")

    monkeypatch.setattr(table.server, "start", start_and_release)
    return table


def commander(unit):
    unit.setCommander(True)


def hidden_commander(unit):
    commander(unit)
    unit.setHidden(True)


def test_each_side_has_every_condition_and_no_hidden_commander_is_named(stage):
    conditions = {"use_bv_destroyed": True, "bv_destroyed_percent": 60, "use_bv_ratio": True}
    conditions |= {"use_kill_count": True, "game_kill_count": 3, "commander_killed": True}
    stage.lay(hidden_units=True, achieve_conditions=2, **conditions)
    ours = stage.put("ours", MEK, (2, 2), prepare=commander)
    stage.put("runner", MEK, (0, 4))
    seen = stage.put("seen", MEK, (2, 9), foe=True, prepare=commander)
    stage.put("unseen", MEK, (6, 11), foe=True, prepare=hidden_commander)
    stage.order("runner", MOVEMENT, bot_pb2.MoveOrder(steps=["flee"]))
    stage.play()
    own, enemy = stage.turns[0].request.battle.objectives
    assert (own.allegiance, enemy.allegiance) == (OWN, ENEMY)
    assert (own.kind, own.count, own.round, own.ends_game) == ("several", 2, 1, True)
    assert [(p.kind, p.by_value, p.percent, p.count, [*p.units]) for p in own.parts] == [
        ("destroy", True, 60, 0, []),
        ("outweigh", False, 300, 0, []),
        ("destroy", False, 0, 3, []),
        ("destroy", False, 0, 0, [seen]),
    ]
    assert own.parts[3].may_be_hidden
    assert enemy.parts[3].units == [ours]
    assert stage.seen("runner").removal.edge == "W"


@pytest.mark.slow
def test_a_game_that_is_not_checked_for_victory_has_no_objectives(stage):
    stage.lay(use_kill_count=True, check_victory=False)
    stage.put("ours", MEK, (2, 2))
    stage.put("theirs", MEK, (2, 9), foe=True)
    stage.table.server.start()
    stage.table.server.wait_until(lambda _: stage.table.service.requests)
    assert not stage.table.service.requests[0].battle.objectives


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "result"),
    [
        ({"use_kill_count": True, "game_kill_count": 1}, "won"),
        ({"use_kill_count": True, "game_kill_count": 2}, "drawn"),
        ({"commander_killed": True}, "won"),
        ({"use_bv_destroyed": True, "bv_destroyed_percent": 40}, "won"),
        ({"use_bv_destroyed": True, "bv_destroyed_percent": 60}, "drawn"),
        ({"use_bv_ratio": True, "bv_ratio_percent": 700}, "won"),
        ({"use_bv_ratio": True, "bv_ratio_percent": 800}, "drawn"),
        ({"commander_killed": True, "use_kill_count": True, "achieve_conditions": 2}, "drawn"),
        ({}, "drawn"),
    ],
)
def test_the_judge_gives_megamek_s_result_when_one_of_two_enemies_dies(stage, options, result):
    stage.lay(rounds=2, hidden_units=False, **options)
    stage.put("ours", MEK, (2, 2), prepare=commander)
    victim = stage.put("victim", FRAIL, (2, 7), foe=True, prepare=commander)
    stage.put("other", FRAIL, (6, 11), foe=True)

    def at_the_victim(actor, unit):
        shots = [each for each in actor.shots if each.shot.target.unit == victim]
        return firing()(bot_pb2.Actor(shots=shots), unit)

    stage.order("ours", bot_pb2.PHASE_FIRING, at_the_victim)
    stage.play()
    reviews = [t.request for t in stage.turns if t.request.phase == bot_pb2.PHASE_REVIEW]
    ledger = Ledger()
    scores = [score(judge(decode_turn(r).battle, ledger, Moment.ROUND_END)) for r in reviews]
    assert stage.table.bot.result() == result
    assert scores == ([1.0] if result == "won" else [None, 0.5])
