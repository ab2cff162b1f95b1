"""An order's reasons, in words."""

from dataclasses import replace

import pytest

from sds.battle.state import Phase, Turn
from sds.planner.decide import decide
from sds.planner.terms import TERMS
from sds.planner.weights import Weights
from sds.report.reasons import Weighed, why
from sds.report.unfired import unfired
from sds.tactics.changes import why_changed
from sds.tactics.memory import Memory, Orders
from sds.wire.answers import encode_decision
from sds.wire.boards import BoardCache
from sds.wire.questions import encode_turn
from sds.wire.v1 import bot_pb2
from tests.planner.builders import MEDIUM_LASER, PPC, battle, board, foe, gunner, mek, plain


def test_a_reason_compares_with_the_next_choice_and_not_with_the_mean():
    chosen = Weighed("run to 0101", {"cover": 0.05, "fire_taken": -0.02})
    safer = Weighed("walk to 0202", {"fire_taken": -0.01})
    reckless = Weighed("run to 0303", {"fire_taken": -0.5})
    assert why([chosen, safer, reckless], "movement") == (
        f"Compared with choice 2, it {TERMS['cover'].phrase}. "
        f"Choice 2 {TERMS['fire_taken'].phrase}, but that counts for less."
    )


def test_a_near_tie_says_so_and_an_unknown_term_is_still_told():
    choices = [Weighed("run to 0101", {"new_idea": 0.011}), Weighed("run to 0102", {"heat": 0.01})]
    assert why(choices, "movement") == (
        "Compared with choice 2, it does better on new idea. "
        "Choice 2 stays cooler, and is about as good."
    )


def test_when_two_attacks_tie_it_still_says_why_it_attacks():
    left, right = (Weighed(f"kick with the {leg}", {"damage": 0.03}) for leg in ("left", "right"))
    assert why([left, right, Weighed("make no attack", {})], "physical") == (
        "Choice 2 is about as good. Compared with choice 3, it can expect to do more harm."
    )
    assert why([left, right], "physical").endswith("worth more than not, which scores 0.")


def test_a_phrase_claims_a_prospect_and_names_the_brink():
    assert "prospects" in TERMS["kicks"].phrase
    assert "map's edge" in TERMS["brink"].phrase


WALL = board(*["...."] * 3, "^^^^", *["...."] * 3)
HOLDING = Memory(side_orders=Orders(hold_fire=True)).dump()


@pytest.mark.parametrize(
    ("ground", "guns", "row", "memory", "told"),
    [
        (plain(), (PPC, MEDIUM_LASER), 13, "", ["gun 1: no known enemy in range"]),
        (WALL, (PPC,), 6, "", ["gun 0: no line of fire, or needs over 12"]),
        (plain(), (PPC,), 6, HOLDING, ["gun 0: under orders to hold fire"]),
        (plain(), (replace(PPC, heat=60),), 13, "", ["gun 0: needs 8, and not worth the heat"]),
        (plain(), (PPC, ()), 6, "", ["gun 1: out of action or out of ammunition"]),
    ],
)
def test_a_weapon_that_is_not_fired_has_its_reason(ground, guns, row, memory, told):
    unit = mek(1, 1, 0, guns=guns)
    state = battle(ground, unit, foe(9, 1, row))
    turn = Turn(Phase.FIRING, state, (gunner(state, unit),), memory=memory)
    answer = encode_decision(decide(turn, Weights.load()))
    recorded = bot_pb2.Activation(request=encode_turn(turn), response=answer)
    assert unfired(recorded, recorded.request.battle.units[0], BoardCache()) == told


@pytest.mark.parametrize(
    ("earlier", "cause", "told"),
    [
        (
            "screen",
            "the opening of Sweep, turning in on the enemy",
            "its spell of screen has ended",
        ),
        ("flank", "its formation was disabled in round 4", "its formation was disabled in round 4"),
        ("flank", "its units are 14 hexes apart", "its units are 14 hexes apart"),
    ],
)
def test_a_change_of_tactic_gives_its_real_cause(earlier, cause, told):
    assert why_changed(earlier, "flank", cause) == told


def test_the_end_of_a_role_is_not_called_the_end_of_a_spell():
    role = "it escorts its friends: the objective is to get 2 of Convoy off the east edge"
    told = why_changed("screen", "engage", "it has no formation", role)
    assert told == "its part in the objective is over"
