"""A beaten side withdraws or concedes, and no other does."""

from dataclasses import replace

import pytest

from sds.battle.state import Mission, Settings
from sds.battle.unit import Removal
from sds.battle.words import Trait
from sds.tactics.memory import Memory
from tests.planner.builders import battle, foe, march, mek, move, plain
from tests.tactics.campaign import tell

MORALE = Settings(morale=True)
WITHDRAWAL = Mission(home_edge="N", forced_withdrawal=True)


def field(lost=3, enemies=6, mission=WITHDRAWAL):
    fit = {"full_battle_value": 1000, "traits": frozenset({Trait.MAY_FLEE})}
    ours = [mek(n, 2 + n, 5, **fit) for n in (1, 2)]
    dead = [mek(3 + n, 0, 0, removal=Removal(2, "destroyed"), **fit) for n in range(lost)]
    theirs = [foe(20 + n, 2 + n, 29) for n in range(enemies)]
    return battle(plain(12, 30), *ours, *dead, *theirs, round=5, mission=mission)


def test_a_beaten_side_leaves_as_a_whole_and_says_so():
    decision = move(field(), settings=MORALE)
    assert decision.notices[0].startswith("The fight is hopeless")
    assert not decision.concedes
    state, _, _ = march(field(), 4, settings=MORALE)
    assert not any(unit.on_board for unit in state.own)


def test_without_forced_withdrawal_it_concedes_and_plays_on():
    decision = move(field(mission=Mission()), settings=MORALE)
    assert (decision.concedes, decision.activation.tactic) == (True, "engage")


@pytest.mark.parametrize(
    ("state", "settings"),
    [(field(), Settings()), (field(lost=0), MORALE), (field(enemies=2), MORALE)],
    ids=["morale is off", "it has lost nothing yet", "it has a chance"],
)
def test_any_other_side_fights_on(state, settings):
    decision = move(state, settings=settings)
    assert decision.activation.tactic == "engage"
    assert Memory.load(decision.memory).beaten_in is None


@pytest.mark.parametrize(
    "order", ["engage", "fight to the death", "objective: survive until round 6"]
)
def test_an_order_or_an_objective_within_reach_keeps_it_on_the_map(order):
    memory = tell(order, battle=field(), settings=MORALE).memory.dump()
    state, _, _ = march(field(), 1, memory, MORALE)
    assert move(replace(state, round=5), memory, MORALE).activation.tactic != "withdraw"
