"""The situations that take a force off its standing tactic."""

from dataclasses import replace

import pytest

from sds.battle.state import Settings
from sds.battle.unit import Heat
from sds.tactics.command import Command
from sds.tactics.memory import Memory
from tests.planner.builders import battle, foe, mek, plain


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
    statuses = reviewed([mek(1, 5, 5), foe(9, 5, 10)], range(3, 6), fighting=False)
    assert [status.tactic for status in statuses] == ["engage", "engage", "reposition"]


def test_a_detour_is_bounded_and_does_not_come_straight_back():
    statuses = reviewed([mek(1, 0, 0), mek(2, 19, 0), foe(9, 5, 10)], range(2, 10))
    assert "".join(status.tactic[0] for status in statuses) == "rrrreeer"
