"""The plans that tactics draw up for a whole force, and that last from round to round."""

from dataclasses import replace

import pytest

from sds.battle.hexes import Hex
from sds.battle.state import Actor, Phase, Rules, Settings, Turn
from sds.planner.decide import decide
from sds.planner.weights import Weights
from sds.tactics.intent import Hand, Scheme
from sds.tactics.memory import Memory, Orders
from tests.planner.builders import (
    LRM20,
    MEDIUM_LASER,
    battle,
    board,
    foe,
    march,
    mek,
    move,
    plain,
    swap,
)

WOODED = board(*["." * 16] * 3, "....wWw.........", *["." * 16] * 20)


def scheme_of(memory):
    return Memory.load(memory).schemes["Alpha"]


def test_a_flank_takes_the_roomier_side_keeps_to_it_and_then_turns_in():
    lance = [mek(number, 2 + number, 0, walk=6) for number in (1, 2, 3)]
    state, flank = battle(plain(20, 24), *lance, foe(9, 4, 20)), Settings(tactic="flank")
    state, _, memory = march(state, 1, settings=flank)
    drawn = scheme_of(memory)
    assert drawn.account.startswith("going round by its own left through")
    assert all(post.x > 8 for post in drawn.posts.values())
    state, _, memory = march(state, 1, memory, flank)
    assert all(unit.at.hex.x > 8 for unit in state.own)
    _, _, memory = march(state, 3, memory, flank)
    assert scheme_of(memory) == Scheme("flank", drawn.since, "turning in on the enemy")


@pytest.mark.parametrize(("ours", "theirs", "hand"), [(6, 11, "right"), (13, 8, "left")])
def test_a_flank_that_is_already_on_a_wing_does_not_cross_the_enemy_s_front(ours, theirs, hand):
    state = battle(plain(20, 24), mek(1, ours, 0, walk=6), foe(9, theirs, 20))
    drawn = scheme_of(move(state, settings=Settings(tactic="flank")).memory)
    assert drawn.account.startswith(f"going round by its own {hand} through")
    assert [abs(corner.x - theirs) for corner in drawn.route] == [8, 8]


def test_a_flank_from_behind_the_enemy_still_goes_to_one_side_of_it():
    state = battle(plain(20, 24), mek(1, 9, 22, walk=6), foe(9, 9, 2))
    route = scheme_of(move(state, settings=Settings(tactic="flank")).memory).route
    assert [(abs(corner.x - 9), corner.y) for corner in route] == [(8, 19), (8, 6)]


@pytest.mark.parametrize(
    ("orders", "enemies", "wide"),
    [
        (Orders("flank"), [foe(9, 9, 22)], True),
        (Orders("flank"), [], False),
        (Orders("flank", flank=Hand.RIGHT), [foe(9, 9, 22)], False),
        (Orders("engage"), [foe(9, 9, 22)], False),
    ],
)
def test_a_flank_with_no_ordered_side_deploys_on_a_wing_after_the_enemy(orders, enemies, wide):
    state = battle(plain(20, 24), mek(1, 0, 0, stance=None), *enemies)
    zone = Actor(1, tuple(Hex(x, 0) for x in range(20)))
    turn = Turn(Phase.DEPLOYMENT, state, (zone,), (), Settings(), Memory(side_orders=orders).dump())
    start = decide(turn, Weights.load()).activation.order.hex
    assert (abs(start.x - 9) >= 4) == wide


def test_an_entrenchment_gives_each_unit_a_hex_of_cover_and_they_go_there():
    state = battle(WOODED, mek(1, 4, 0), mek(2, 5, 0), mek(3, 7, 0), foe(9, 5, 23))
    state, _, memory = march(state, 2, settings=Settings(tactic="entrench"))
    posts = scheme_of(memory).posts
    assert sorted(posts.values()) == [Hex(4, 3), Hex(5, 3), Hex(6, 3)]
    assert {unit.at.hex for unit in state.own} == set(posts.values())


def test_a_bombardment_has_a_spotter_until_its_line_is_overrun():
    lance = mek(1, 4, 0, guns=(LRM20,)), mek(2, 5, 0, guns=(MEDIUM_LASER,))
    state = battle(WOODED, *lance, foe(9, 5, 23), rules=Rules(indirect_fire=True))
    bombard = Settings(tactic="bombard")
    memory = move(state, settings=bombard).memory
    assert (scheme_of(memory).spotter, set(scheme_of(memory).posts)) == (2, {1, 2})
    assert scheme_of(move(replace(state, rules=Rules()), settings=bombard).memory).spotter is None
    reached = replace(swap(state, foe(9, 5, 2)), round=2)
    assert scheme_of(move(reached, memory, bombard).memory).posts == {}


@pytest.mark.parametrize(("away", "in_line"), [(7, True), (6, False)])
def test_a_line_is_given_up_at_the_missiles_shortest_good_range(away, in_line):
    gunner, bombard = mek(1, 5, 3, guns=(LRM20,)), Settings(tactic="bombard")
    memory = move(battle(WOODED, gunner, foe(9, 5, 23)), settings=bombard).memory
    closer = battle(WOODED, gunner, foe(9, 5, 3 + away), round=2)
    assert bool(scheme_of(move(closer, memory, bombard).memory).posts) == in_line


def test_a_unit_that_alone_is_told_to_entrench_takes_cover_until_the_order_ends():
    state = battle(WOODED, mek(1, 4, 0), mek(2, 5, 0), foe(9, 5, 23))
    state, _, memory = march(state, 2, Memory(unit_orders={1: Orders("entrench")}).dump())
    entrenched, free = state.own
    assert entrenched.at.hex in (Hex(4, 3), Hex(5, 3), Hex(6, 3))
    assert free.at.hex.y > 6
    resumed = replace(Memory.load(memory), unit_orders={}).dump()
    assert Memory.load(march(state, 1, resumed)[2]).unit_schemes == {}


def test_a_unit_that_alone_is_told_to_flank_goes_wide_of_its_force():
    state = battle(plain(20, 24), mek(1, 3, 0, walk=6), mek(2, 4, 0, walk=6), foe(9, 4, 20))
    state, _, _ = march(state, 2, Memory(unit_orders={1: Orders("flank")}).dump())
    flanker, free = state.own
    assert flanker.at.hex.x > 8 > free.at.hex.x


def test_an_entrenchment_that_sees_no_enemy_waits_in_cover():
    state = battle(WOODED, mek(1, 9, 0), rules=Rules(double_blind=True))
    state, _, _ = march(state, 2, settings=Settings(tactic="entrench"))
    assert state.own[0].at.hex in (Hex(4, 3), Hex(5, 3), Hex(6, 3))


def test_a_scheme_ends_with_its_tactic():
    state = battle(WOODED, mek(1, 4, 0), foe(9, 5, 23))
    memory = move(state, settings=Settings(tactic="entrench")).memory
    assert scheme_of(memory).tactic == "entrench"
    assert Memory.load(move(replace(state, round=2), memory).memory).schemes == {}


def test_a_scheme_from_another_board_sends_nobody_off_this_one():
    entrench = Settings(tactic="entrench")
    memory = move(battle(WOODED, mek(1, 4, 0), foe(9, 5, 23)), settings=entrench).memory
    small = battle(plain(3, 3), mek(1, 0, 0), foe(9, 2, 2), round=2)
    assert move(small, memory, entrench).activation.order.destination in small.board
