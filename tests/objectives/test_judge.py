"""How objectives stand."""

from dataclasses import replace

import pytest

from sds.battle.hexes import Hex
from sds.battle.objective import Aim, Area, Objective
from sds.battle.state import Phase, Rules, Turn
from sds.battle.unit import Removal
from sds.battle.words import Kind, Trait
from sds.objectives.judge import Moment, judge, out_of_reach, score
from sds.objectives.ledger import Ledger
from sds.tactics.memory import Memory
from sds.wire.checks import MalformedError
from sds.wire.questions import encode_turn
from sds.wire.requests import decode_turn
from tests.planner.builders import battle, foe, mek, plain

OURS = tuple(mek(n, n, 0, full_battle_value=1000) for n in (1, 2, 3))
THEIRS = tuple(foe(n, n, 16, full_battle_value=1000) for n in (4, 5, 6))
HILL = (Area(Hex(8, 8), 1),)


def gone(unit, cause="destroyed", round=1, edge=""):
    return replace(unit, removal=Removal(round, cause, edge), stance=None, battle_value=0)


def field(objectives, *changed, round=1, **more):
    units = {unit.id: unit for unit in (*OURS, *THEIRS, *changed)}
    return battle(plain(), *units.values(), round=round, objectives=tuple(objectives), **more)


def stands(objective, *changed, moment=Moment.ROUND_END, ledger=None, **more):
    (standing,) = judge(field([objective], *changed, **more), ledger or Ledger(), moment)
    return standing.status, standing.have, standing.need


def test_a_share_is_rounded_up_and_a_unit_that_flees_is_not_destroyed():
    half = Objective("a", Aim.DESTROY, whole_side=True, percent=50)
    assert stands(half, gone(THEIRS[0])) == ("open", 1, 2)
    assert stands(half, gone(THEIRS[0]), gone(THEIRS[1], "ejected")) == ("met", 2, 2)
    fled = [gone(unit, "retreated") for unit in THEIRS[:2]]
    assert stands(half, *fled) == ("failed", 0, 2)
    assert stands(replace(half, kind=Aim.ROUT), *fled) == ("met", 2, 2)


def test_a_deadline_passes_only_when_its_round_has_ended():
    kill = Objective("a", Aim.DESTROY, units=frozenset({4}), round=8)
    assert stands(kill, round=8, moment=Moment.DURING)[0] == "open"
    assert stands(kill, round=8)[0] == stands(kill, round=9, moment=Moment.DURING)[0] == "failed"


def test_what_was_met_stays_met():
    survive, ledger = Objective("a", Aim.SURVIVE, whole_side=True, count=3, round=2), Ledger()
    assert stands(survive, round=2, ledger=ledger)[0] == "met"
    assert stands(survive, gone(OURS[0], round=3), round=3, ledger=ledger)[0] == "met"


def test_a_unit_that_leaves_is_preserved_and_has_not_survived_on_the_field():
    fled, keep = gone(OURS[0], "retreated"), Objective("a", Aim.PRESERVE, units=frozenset({1}))
    assert stands(keep, fled)[0] == "met"
    assert stands(replace(keep, kind=Aim.SURVIVE), fled)[0] == "failed"


@pytest.mark.parametrize(
    ("edge", "when", "status"), [("S", 6, "met"), ("N", 6, "failed"), ("S", 5, "failed")]
)
def test_only_the_named_edge_in_the_named_rounds_counts(edge, when, status):
    reach = Objective("a", Aim.REACH, units=frozenset({1}), edge="S", from_round=6)
    left = gone(OURS[0], "retreated", when, edge)
    assert stands(reach, left, round=6)[0] == status
    stop = replace(reach, kind=Aim.STOP, ours=False)
    assert stands(stop, left, round=6)[0] == {"met": "failed", "failed": "met"}[status]


@pytest.mark.parametrize(("edge", "status"), [("N", "met"), ("E", "met"), ("S", "failed")])
def test_an_edge_that_is_not_told_is_the_one_that_the_unit_stood_on(edge, status):
    reach, ledger = Objective("a", Aim.REACH, units=frozenset({1}), edge=edge), Ledger()
    stands(reach, mek(1, 15, 0), ledger=ledger)
    assert stands(reach, gone(OURS[0], "retreated", 2), round=2, ledger=ledger)[0] == status


def test_points_go_to_the_side_with_strictly_the_most_units_and_survive_a_saved_game():
    hold, memory = Objective("a", Aim.HOLD, areas=HILL, count=2, round=9), Memory()
    one, rival, pilot = mek(1, 8, 8), foe(4, 8, 9), foe(7, 8, 7, kind=Kind.PILOT)
    for number, units, points in ((1, [one, pilot], 1), (1, [one], 1), (2, [one, rival], 1)):
        assert stands(hold, *units, round=number, ledger=memory.objectives) == ("open", points, 2)
    ledger = Memory.load(memory.dump()).objectives
    assert stands(hold, one, round=3, ledger=ledger, moment=Moment.DURING) == ("open", 1, 2)
    assert stands(hold, one, round=3, ledger=ledger) == ("met", 2, 2)


def test_a_lead_in_points_wins_once_it_cannot_be_caught():
    hold, ledger = Objective("a", Aim.HOLD, areas=HILL, round=4), Ledger()
    found = [stands(hold, mek(1, 8, 8), round=number, ledger=ledger)[0] for number in (1, 2, 3)]
    assert found == ["open", "open", "met"]


def test_a_side_that_has_the_field_does_as_it_likes():
    dead = [gone(unit) for unit in THEIRS]
    for objective in (
        Objective("a", Aim.REACH, whole_side=True, edge="S", round=9),
        Objective("a", Aim.HOLD, areas=HILL, count=3, round=9),
        Objective("a", Aim.TAKE, areas=HILL),
        Objective("a", Aim.ENTER, whole_side=True, areas=HILL),
    ):
        assert stands(objective, *dead, moment=Moment.GAME_END)[0] == "met"
        assert stands(objective, moment=Moment.GAME_END)[0] == "failed"


def test_battle_value_is_counted_as_megamek_counts_it():
    share = Objective("a", Aim.DESTROY, whole_side=True, by_value=True, percent=40)
    ratio = Objective("a", Aim.OUTWEIGH, percent=150)
    assert stands(share, gone(THEIRS[0])) == ("open", 34, 40)
    assert stands(share, gone(THEIRS[0]), replace(THEIRS[1], battle_value=800)) == ("met", 40, 40)
    assert stands(ratio, replace(THEIRS[0], battle_value=10)) == ("open", 149, 150)
    assert stands(ratio, gone(THEIRS[0])) == ("met", 150, 150)


def test_the_enemies_in_sight_are_not_taken_for_all_of_them():
    every, dead = Objective("a", Aim.DESTROY, whole_side=True), [gone(unit) for unit in THEIRS]
    assert stands(every, *dead, rules=Rules(double_blind=True))[0] == "open"
    assert stands(replace(every, may_be_hidden=True), *dead)[0] == "open"
    assert stands(replace(every, count=3, may_be_hidden=True), *dead)[0] == "met"


def test_a_commander_who_has_ejected_is_still_in_command():
    commanders = Objective("a", Aim.DESTROY, source="options", units=frozenset({4, 7}))
    wreck, pilot = gone(THEIRS[0], "ejected"), foe(7, 4, 16, kind=Kind.PILOT)
    assert stands(commanders, wreck, pilot)[0] == "open"
    assert stands(commanders, wreck, gone(pilot))[0] == "met"


def test_parts_combine():
    kill = Objective("", Aim.DESTROY, units=frozenset({4}))
    rout = Objective("", Aim.ROUT, units=frozenset({5}))
    both, dead = Objective("a", Aim.SEVERAL, parts=(kill, rout)), gone(THEIRS[0])
    assert stands(both, dead) == ("open", 1, 2)
    assert stands(replace(both, count=1), dead) == ("met", 1, 1)
    assert stands(both, dead, replace(THEIRS[1], traits=frozenset({Trait.CRIPPLED})))[0] == "met"
    assert stands(Objective("a", Aim.NOT, parts=(kill,)), dead)[0] == "failed"


def test_the_most_worth_wins_unless_an_objective_ends_the_game():
    big = Objective("a", Aim.DESTROY, units=frozenset({4}), worth=3)
    small = Objective("b", Aim.DESTROY, ours=False, units=frozenset({1}))

    def scored(objectives, *changed):
        standings = judge(field(objectives, *changed), Ledger(), Moment.ROUND_END)
        return score(standings), out_of_reach(standings)

    assert scored([big, small], gone(OURS[0])) == (None, False)
    assert scored([big, small], gone(THEIRS[0])) == (1, False)
    assert scored([big, small], gone(THEIRS[0], "retreated")) == (0, True)
    sudden = [replace(one, ends_game=True) for one in (big, small)]
    assert scored(sudden, gone(OURS[0])) == (0, True)
    assert scored(sudden, gone(OURS[0]), gone(THEIRS[0]))[0] == 0.5


def test_objectives_cross_the_wire_and_a_faulty_one_is_named():
    part = Objective("", Aim.HOLD, False, areas=HILL, count=4, round=9)
    whole = Objective("a", Aim.SEVERAL, False, "Foe", units=frozenset({1}), parts=(part,))
    request = encode_turn(Turn(Phase.REVIEW, field([whole], gone(OURS[0], "retreated", 1, "N"))))
    arrived = decode_turn(request).battle
    assert arrived.objectives == (whole,)
    assert arrived.by_id[1].removal.edge == "N"
    request.battle.objectives[0].parts[0].areas[0].hex.x = 99
    with pytest.raises(MalformedError, match=r"objectives\[0\].parts\[0\].areas\[0\].hex"):
        decode_turn(request)
