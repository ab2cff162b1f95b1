"""A force on a large map: it keeps together, keeps its course, and knows when to press."""

import pytest

from sds.battle.hexes import Hex
from sds.battle.state import Settings
from sds.battle.unit import Removal
from sds.tactics.intent import Scheme
from sds.tactics.memory import Contact, Memory, Orders
from sds.tactics.play import spread
from sds.tactics.pressure import note_closing, pressure_on
from tests.planner.builders import battle, board, foe, march, mek, move, plain

FIELD = plain(16, 51)


def terms_of(state, memory):
    return dict(move(state, memory.dump()).activation.choices[0].terms)


def test_the_fast_mek_of_a_lance_stays_within_supporting_range():
    lance = mek(1, 5, 1, walk=8), *(mek(n, 3 + 2 * n, 1, walk=3) for n in (2, 3, 4))
    state, _, _ = march(battle(FIELD, *lance, foe(9, 8, 50)), 4)
    assert spread(state.own) <= 8
    assert min(unit.at.hex.y for unit in state.own) >= 13


def test_a_fast_force_waits_for_the_rest_of_its_side_unless_it_is_sent_ahead():
    scout, heavy = mek(1, 5, 1, walk=8, force="Bravo"), mek(2, 8, 1, walk=3)
    start = battle(FIELD, scout, heavy, foe(9, 8, 50))
    sent = Memory(force_orders={"Bravo": Orders(waypoints=(Hex(5, 40),))}).dump()
    assert spread(march(start, 3)[0].own) <= 8
    assert spread(march(start, 3, sent)[0].own) >= 18


def test_a_unit_with_no_shot_pays_for_turning_back():
    state = battle(FIELD, mek(1, 8, 10), foe(9, 8, 50), round=3)
    southward, northward = (move(state, Memory(headings={1: way}).dump()) for way in (180, 0))
    assert "steadiness" not in dict(southward.activation.choices[0].terms)
    assert northward.activation.choices[0].score < southward.activation.choices[0].score
    assert Memory.load(southward.memory).headings == {1: 180}


def test_a_unit_is_keener_to_close_when_its_friends_fight_without_it():
    state = battle(FIELD, mek(1, 8, 10), foe(9, 8, 25), round=5)
    fighting, left_out = (Memory(fought={"Alpha": 4}, fired={1: last}) for last in (4, 1))
    assert terms_of(state, left_out)["approach"] > 2 * terms_of(state, fighting)["approach"]


@pytest.mark.parametrize(
    ("rows", "pressure"),
    [((50, 44, 38, 32, 26, 20), 0), ((50,) * 6, 3), ((50, 50, 50, 50, 44, 38), 3)],
)
def test_a_march_is_not_waiting_unless_it_began_after_a_long_halt(rows, pressure):
    memory = Memory()
    for number, row in enumerate(rows, start=1):
        state = battle(FIELD, mek(1, 8, 0), foe(9, 8, row), round=number)
        note_closing(state, memory)
    assert pressure_on("Alpha", 2, state, memory) == pressure


@pytest.mark.parametrize(("left", "pressure"), [(1000, 3), (700, 0)])
def test_a_side_presses_when_its_shots_have_decided_nothing(left, pressure):
    worn = {"battle_value": left, "full_battle_value": 1000}
    state = battle(FIELD, mek(1, 8, 0, **worn), foe(9, 8, 18, **worn), round=9)
    assert pressure_on("Alpha", 2, state, Memory(fought={"Alpha": 8})) == pressure


def test_a_side_presses_a_beaten_enemy_but_not_one_that_was_always_small():
    ours = [mek(n, n, 0, full_battle_value=1000) for n in (1, 2)]
    last = foe(9, 8, 30, full_battle_value=1000)
    lost = foe(8, 0, 0, full_battle_value=1000, stance=None, removal=Removal(2, "destroyed"))
    memory = Memory(fought={"Alpha": 3})
    assert pressure_on("Alpha", 2, battle(FIELD, *ours, last, round=4), memory) == 0
    assert pressure_on("Alpha", 2, battle(FIELD, *ours, last, lost, round=4), memory) > 3


@pytest.mark.parametrize(("walk", "stirred", "chases"), [(9, 9, False), (9, 2, True), (4, 9, True)])
def test_a_side_that_has_won_stops_chasing_what_outruns_it(walk, stirred, chases):
    ours = (mek(n, 2 * n, 10, tons=80) for n in (1, 2, 3))
    state = battle(FIELD, *ours, foe(9, 8, 45, tons=20, walk=walk), round=10)
    memory = Memory(fought={"Alpha": 3}, contacts={9: Contact(8, 45, 9, stirred)})
    assert ("approach" in terms_of(state, memory)) is chases


def test_a_force_that_has_waited_long_enough_does_not_go_back_to_its_ground():
    line = Scheme("entrench", 1, "holding the ground", {1: Hex(8, 10)})
    memory, settings = Memory(schemes={"Alpha": line}).dump(), Settings(tactic="entrench")

    def posts(number):
        state = battle(FIELD, mek(1, 8, 10), foe(9, 8, 50), round=number)
        return Memory.load(move(state, memory, settings).memory).schemes["Alpha"].posts

    assert (posts(2), posts(6)) == (line.posts, {})


@pytest.mark.parametrize(("row", "wing"), [("W" * 12 + "." * 19, 27), ("." * 19 + "W" * 12, 3)])
def test_a_flank_on_a_large_map_goes_wide_by_the_open_side(row, wing):
    state = battle(board(*[row] * 34), mek(1, 15, 1), foe(9, 15, 32))
    route = (
        Memory.load(move(state, settings=Settings(tactic="flank")).memory).schemes["Alpha"].route
    )
    assert [corner.x for corner in route] == [wing, wing]
