from dataclasses import replace

import pytest

from sds.battle.character import PRESETS
from sds.battle.hexes import Hex
from sds.battle.state import Mission, Settings
from sds.battle.words import Trait
from sds.planner.moving.routes import PATHFINDER
from sds.tactics.command import Command
from sds.tactics.instructions import instruct
from sds.tactics.memory import Memory
from tests.planner.builders import battle, board, foe, mek

FIELD = battle(
    board("......", "......", "^^^...", ".^^...", "^^....", "......"),
    mek(1, 0, 0, name="Griffin GRF-1N"),
    mek(2, 1, 0, name="Flank Hunter"),
    mek(3, 2, 0, name="Griffin GRF-1S", force="Baker"),
    foe(9, 5, 5, name="Atlas AS7-D"),
)


def give(*texts, field=FIELD):
    memory = Memory()
    for text in texts:
        reply = instruct(text, field, Settings(), memory, PATHFINDER)
        memory = Memory.load(reply.memory.dump())
    command = Command(field, Settings(), memory)
    return reply, {unit.id: command.intent(unit) for unit in field.own}


def tactics(*texts):
    return [intent.tactic for intent in give(*texts)[1].values()]


def test_an_order_reaches_the_side_a_force_or_one_unit():
    assert tactics("harass") == ["harass"] * 3
    assert tactics("ALPHA: Harass") == ["harass", "harass", "engage"]
    assert tactics("flank hunter bombard") == ["engage", "bombard", "engage"]


def test_a_newer_order_to_many_overrides_an_older_one_to_few():
    assert tactics("1 harass", "Alpha advance") == ["advance", "advance", "engage"]
    assert tactics("Alpha advance", "1 harass") == ["harass", "advance", "engage"]
    assert tactics("Alpha advance", "1 harass", "resume") == ["engage"] * 3


def test_places_and_targets_become_intents():
    intents = give("1 go to 0402", "Baker flee east", "attack atlas", "2 ignore 9")[1]
    assert (intents[1].goal, intents[3].exit) == (Hex(3, 1), "E")
    assert (intents[1].attack, intents[2].attack, intents[2].spare) == ({9}, set(), {9})


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("harras", "Did you mean 'harass'?"),
        ("Griffin advance", "could be Griffin GRF-1N (id 1) or Griffin GRF-1S (id 3)"),
        ("Charlie advance", "Choose from: Alpha, Baker"),
        ("1 go 0909", "There is no hex 0909"),
        ("1 go 0104", "has no way to 0104"),
        ("attack Locust", "No enemy is called 'locust'"),
        ("flee left", "not an edge"),
        ("caution: 11", "from 0 to 10"),
        ("", "I do not know that order"),
    ],
)
def test_a_bad_order_is_answered_with_the_reason_and_the_old_ones_stand(text, reason):
    reply, intents = give("Alpha entrench", text)
    assert not reply.accepted
    assert reason in reply.lines[0]
    assert intents[1].tactic == "entrench"


def test_princess_s_commands_and_presets_keep_their_meaning():
    assert give("flee: 2")[1][1].exit == "W"
    assert give("pr: 9")[1][1].attack == {9}
    assert give("aggression: ++")[1][1].character.aggression == 7
    assert give("behavior: BERSERK")[1][1].character == PRESETS["berserk"]
    assert all(give(f"behavior: {preset}")[0].accepted for preset in PRESETS)


def exits(*texts, field=FIELD):
    return [intent.exit for intent in give(*texts, field=field)[1].values()]


def test_princess_s_edge_5_calls_a_retreat_off_and_leaves_other_orders():
    assert exits("fl : 0") == ["N"] * 3
    assert exits("fl : 0", "fl : 5") == exits("1 flee east", "flee none") == [None] * 3
    assert exits("fl : 0", "Baker fl : 5") == ["N", "N", None]
    reply, intents = give("attack atlas", "Baker harass", "Alpha flee", "fl : 5")
    assert reply.lines[0].endswith("will not retreat.")
    assert (intents[1].attack, intents[3].tactic) == ({9}, "harass")


def test_edge_5_also_calls_off_the_mission_s_retreat():
    convoy = replace(FIELD, mission=Mission(destination_edge="E"))
    assert exits("status", field=convoy) == ["E"] * 3
    assert exits("fl : 5", field=convoy) == [None] * 3


def test_a_game_master_s_order_outranks_forced_withdrawal():
    field = battle(
        board("....", "....", "...."),
        mek(1, 0, 0, traits=frozenset({Trait.WITHDRAWING})),
        mek(2, 1, 0, traits=frozenset({Trait.CRIPPLED, Trait.FIGHTS_ON})),
        mek(3, 2, 0, traits=frozenset({Trait.CRIPPLED})),
        foe(9, 3, 2),
    )
    assert list(map(bool, exits("withdrawal on", field=field))) == [True, False, True]
    assert list(map(bool, exits("withdrawal off", field=field))) == [True, False, False]
    assert "game master" in give("1 advance", field=field)[0].lines[0]
