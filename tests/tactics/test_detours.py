"""The situations that take a force off its standing tactic."""

import math
from dataclasses import replace

import pytest

from sds.battle.state import Settings
from sds.battle.unit import Heat
from sds.tactics import situations
from sds.tactics.command import Command
from sds.tactics.memory import Memory
from tests.planner.builders import AC20, MACHINE_GUN, MEDIUM_LASER, battle, foe, mek, plain


def reviewed(units, rounds, fighting=True):
    """The first force's tactic and cause in each of these rounds."""
    memory, found = Memory(), []
    for number in rounds:
        if fighting:
            memory.fought["Alpha"] = number - 1
        command = Command(battle(plain(20, 20), *units, round=number), Settings(), memory)
        command.review()
        found.append(command.statuses()[0])
    return found


@pytest.mark.parametrize(
    ("tactic", "cause", "units"),
    [
        ("break", "average heat 14", [mek(1, 5, 5, heat=Heat(level=14))]),
        ("regroup", "hexes apart", [mek(1, 0, 0), mek(2, 19, 0)]),
        (
            "screen",
            "Mek 3 is crippled",
            [mek(1, 5, 3), mek(2, 6, 3), replace(mek(3, 5, 5), traits=frozenset({"crippled"}))],
        ),
    ],
)
def test_a_situation_brings_its_tactic_with_the_cause(tactic, cause, units):
    (status,) = reviewed([*units, foe(9, 5, 10)], [3])
    assert status.tactic == tactic
    assert cause in status.cause


def test_a_force_with_no_shots_repositions():
    units = [mek(1, 5, 5), foe(9, 5, 10, guns=(AC20,))]
    statuses = reviewed(units, range(3, 6), fighting=False)
    assert [status.tactic for status in statuses] == ["engage", "engage", "reposition"]


def test_a_detour_is_bounded_and_does_not_come_straight_back():
    statuses = reviewed([mek(1, 0, 0), mek(2, 19, 0), foe(9, 5, 10)], range(2, 10))
    assert "".join(status.tactic[0] for status in statuses) == "rrrreeer"


def test_regrouping_expects_nothing_of_a_unit_that_is_cut_off():
    def cause(*stranded):
        state = battle(plain(20, 40), mek(1, 0, 20), mek(2, 19, 20), *stranded, foe(9, 5, 30))
        command = Command(replace(state, round=3), Settings(), Memory(fought={"Alpha": 2}))
        command.review(frozenset(unit.id for unit in stranded))
        return command.statuses()[0].cause

    assert "expects to gain" in cause()
    assert cause(mek(3, 5, 0)) == cause()


CRIPPLE = replace(mek(3, 5, 5), traits=frozenset({"crippled"}))
HOT = Heat(level=10)


@pytest.mark.parametrize(
    "units",
    [
        pytest.param(
            [mek(1, 5, 5, heat=HOT), foe(9, 5, 8, guns=(MACHINE_GUN,))], id="hot, and winning"
        ),
        pytest.param(
            [mek(1, 2, 10), mek(2, 16, 10), foe(9, 9, 10)], id="far apart, with the enemy between"
        ),
        pytest.param(
            [mek(1, 5, 9), mek(2, 6, 9), CRIPPLE, foe(9, 5, 11)], id="a cripple that is well behind"
        ),
    ],
)
def test_a_situation_is_passed_over_when_its_tactic_would_not_pay(units, monkeypatch):
    assert reviewed(units, [3])[0].tactic == "engage"
    monkeypatch.setattr(situations, "LEAST_GAIN", -math.inf)
    assert reviewed(units, [3])[0].tactic != "engage"


def test_nobody_screens_a_friend_that_cannot_get_away():
    lame = replace(CRIPPLE, mobility=replace(CRIPPLE.mobility, walk=1, run=1))
    assert reviewed([mek(1, 5, 3), mek(2, 6, 3), lame, foe(9, 5, 10)], [3])[0].tactic == "engage"


def test_a_force_with_no_shots_does_not_go_looking_for_more_guns_than_its_own():
    units = [mek(1, 5, 5, guns=(MEDIUM_LASER,)), foe(9, 5, 10)]
    assert reviewed(units, [5], fighting=False)[0].tactic == "engage"


@pytest.mark.parametrize(
    ("straggler", "tactic"), [((MACHINE_GUN,), "break"), ((AC20,) * 4, "regroup")]
)
def test_of_two_tactics_the_one_with_more_to_gain_is_taken(straggler, tactic):
    units = [mek(1, 5, 7, heat=HOT), mek(2, 19, 19, guns=straggler, heat=HOT), foe(9, 5, 4)]
    (status,) = reviewed(units, [3])
    assert status.tactic == tactic
    assert "it expects to gain" in status.cause
