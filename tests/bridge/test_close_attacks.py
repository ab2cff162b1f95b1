"""Leg attacks, swarms, rams and pushes in a real game."""

import pytest

from sds.wire.v1 import battle_pb2 as battle
from sds.wire.v1 import bot_pb2 as bot
from tests.bridge.stage import (
    FIRING,
    MOVEMENT,
    PHYSICAL,
    SOUTH,
    firing,
    place,
    shut_down,
)


def test_battle_armour_attacks_legs_and_a_second_shot_is_counted_as_dropped(stage):
    stage.lay()
    stage.put("squad", "Elemental Battle Armor [Laser](Sqd5)", (3, 4))
    stage.put("foe", "Atlas AS7-D", (3, 5), foe=True)
    stage.order("squad", MOVEMENT, bot.MoveOrder(steps=["forward"]))

    def both(actor, unit):
        shots = [*firing(trait="leg_attack")(actor, unit).shots, firing()(actor, unit).shots[0]]
        return bot.FireOrder(shots=shots)

    stage.order("squad", FIRING, both)
    stage.play()
    assert stage.table.bot.tally().dropped() == 1
    legs = [part for part in stage.seen("foe").locations if part.name in ("RL", "LL")]
    assert any(part.armor < part.full_armor for part in legs)


def test_battle_armour_swarms_and_then_does_its_damage(stage):
    stage.lay(rounds=2)
    stage.put("squad", "Elemental Battle Armor [Laser](Sqd5)", (3, 4))
    foe = stage.put("foe", "Heavy Wheeled APC (Standard)", (3, 5), foe=True)
    stage.order("squad", MOVEMENT, bot.MoveOrder(steps=["forward"]))
    for number in (1, 2):
        stage.order("squad", FIRING, firing(trait="swarm"), number)
    stage.play()
    assert stage.seen("squad", number=1).swarming == foe
    assert "swarmed" in stage.seen("foe", number=1).traits
    assert stage.is_hurt("foe")


@pytest.mark.parametrize("design", ["Atlas AS7-D", "Vedette Medium Tank (Standard)"])
def test_swarming_troops_are_brushed_or_shaken_off(stage, design):
    stage.lay()
    victim = stage.put("victim", design, (3, 4))
    squad = stage.put("squad", "Elemental Battle Armor [Laser](Sqd5)", (3, 4), foe=True)
    game = stage.table.server.game.game()
    game.getEntity(victim).setSwarmAttackerId(squad)
    game.getEntity(squad).setSwarmTargetId(victim)
    stage.order(
        "victim",
        MOVEMENT,
        lambda _, unit: bot.MoveOrder(steps=["forward", "shake"] * ("may_shake" in unit.traits)),
    )
    stage.order(
        "victim",
        PHYSICAL,
        lambda actor, _: bot.StrikeOrder(strikes=[s for s in actor.strikes if "brush" in s.kind]),
    )
    stage.play()
    assert "swarmed" in stage.seen("victim", MOVEMENT).traits
    assert "swarmed" not in stage.seen("victim").traits


@pytest.mark.parametrize(
    "move",
    [
        bot.MoveOrder(steps=["forward"] * 3),
        bot.MoveOrder(jump=True, destination=battle.Hex(x=3, y=5)),
    ],
    ids=["charge", "death from above"],
)
def test_a_mek_rams(stage, move):
    stage.lay(rounds=2)
    stage.put("mek", "Griffin GRF-1N", (3, 2))
    # Only a target that has moved, or cannot, may be rammed.
    move.ram = stage.put("foe", "Atlas AS7-D", (3, 5), foe=True, prepare=shut_down)
    stage.order("mek", MOVEMENT, move)
    stage.play()
    assert "may_ram" in stage.seen("mek", MOVEMENT, 1).traits
    assert stage.is_hurt("foe")


def test_no_vehicle_on_the_board_s_edge_is_rammed_since_its_wreck_would_stop_the_server(stage):
    def about_to_die(unit):
        shut_down(unit)
        for location in range(unit.locations()):
            unit.initializeArmor(0, location)

    stage.lay(rounds=2, sheet={})
    stage.put("mek", "Griffin GRF-1N", (3, 8))
    stage.put("bystander", "Atlas AS7-D", (7, 11), foe=True)
    tank = stage.put(
        "tank", "Vedette Medium Tank (Standard)", (3, 11), foe=True, prepare=about_to_die
    )
    drop = bot.MoveOrder(jump=True, destination=battle.Hex(x=3, y=11), facing=SOUTH, ram=tank)
    stage.order("mek", MOVEMENT, drop)
    turns = stage.table.play(40)
    assert [refusal.move for turn in turns for refusal in turn.request.rejected] == [drop]


def test_a_mek_pushes(stage):
    stage.lay()
    stage.put("mek", "Atlas AS7-D", (3, 4))
    stage.put("foe", "Atlas AS7-D", (3, 5), foe=True)
    stage.order(
        "mek",
        PHYSICAL,
        lambda actor, _: bot.StrikeOrder(strikes=[s for s in actor.strikes if s.kind == "push"]),
    )
    stage.play()
    assert place(stage.seen("foe"))[:2] == (3, 6)
