"""A force on a large map: it keeps together, keeps its course, and knows when to press."""

import pytest

from sds.battle.hexes import Hex
from sds.battle.state import Settings
from sds.battle.unit import Removal
from sds.tactics.intent import Scheme
from sds.tactics.memory import Contact, Memory, Orders
from sds.tactics.play import spread
from sds.tactics.pressure import note_closing, pressure_on
from tests.planner.builders import battle, board, foe, march, mek, move, plain, tank

FIELD = plain(16, 51)
RIVER = board(*["." * 16] * 4, "~" * 16, *["." * 16] * 46)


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


def test_a_mek_fords_a_river_at_once_though_a_scout_is_near():
    enemies = foe(8, 8, 14, tons=20, walk=8), foe(9, 8, 50, guns=(), tons=20)
    state, _, _ = march(battle(RIVER, mek(1, 8, 3), *enemies), 2)
    assert state.by_id[1].at.hex.y > 4


def test_meks_neither_wait_for_a_tank_that_cannot_cross_nor_regroup_on_it():
    start = battle(RIVER, mek(1, 6, 6), mek(2, 8, 6), tank(3, 7, 1), foe(9, 8, 50))
    state, moves, _ = march(start, 5)
    assert min(state.by_id[number].at.hex.y for number in (1, 2)) >= 30
    assert {made.tactic for made in moves} == {"engage"}


def test_one_scout_does_not_halt_the_march_on_a_distant_force():
    def progress(*enemies):
        return terms_of(battle(FIELD, mek(1, 8, 1), *enemies), Memory())["approach"]

    scout, main_body = foe(6, 8, 19, walk=12), [foe(n, n, 50) for n in (7, 8, 9)]
    assert progress(scout, *main_body) > 2 * progress(scout)


def test_a_force_takes_ground_toward_an_enemy_that_is_far_off():
    woods = board(*("w" * 16 if row in (1, 8) else "." * 16 for row in range(51)))

    def post(row):
        state = battle(woods, mek(1, 8, 1), foe(9, 8, row))
        memory = Memory.load(move(state, settings=Settings(tactic="entrench")).memory)
        return memory.schemes["Alpha"].posts[1]

    assert (post(20).y, post(50).y) == (1, 8)


def test_a_unit_with_no_shot_pays_for_turning_back():
    state = battle(FIELD, mek(1, 8, 10), foe(9, 8, 50), round=3)
    southward, northward = (move(state, Memory(headings={1: way}).dump()) for way in (180, 0))
    assert "steadiness" not in dict(southward.activation.choices[0].terms)
    assert northward.activation.choices[0].score < southward.activation.choices[0].score
    assert Memory.load(southward.memory).headings == {1: 180}


def test_a_unit_is_keener_to_close_when_its_friends_fight_without_it():
    state = battle(FIELD, mek(1, 8, 10), foe(9, 8, 21), round=5)
    fighting, left_out = (Memory(fought={"Alpha": 4}, fired={1: last}) for last in (4, 1))
    assert terms_of(state, left_out)["approach"] > 2 * terms_of(state, fighting)["approach"]


@pytest.mark.parametrize(
    ("rows", "pressure"),
    [
        ((50, 44, 38, 32, 26, 20), 0),
        ((50,) * 6, 3),
        ((50, 48, 50, 48, 50, 48), 3),
        ((50, 50, 50, 50, 44, 38), 1),
    ],
)
def test_only_the_rounds_of_a_march_are_not_waiting(rows, pressure):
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
