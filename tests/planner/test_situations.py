"""Positions that players have reported bots getting wrong. The right answers are model-labelled."""

from dataclasses import replace

import pytest

from sds.battle.hexes import Hex
from sds.battle.orders import Shot
from sds.battle.state import Actor, Mission, Phase, Rules, ShotOption
from sds.battle.unit import Crew, Heat, Mobility, Stance
from sds.tactics.memory import Memory, Orders
from tests.planner.builders import (
    AC5,
    AC20,
    MEDIUM_LASER,
    PPC,
    battle,
    board,
    fire,
    foe,
    march,
    mek,
    move,
    plain,
)


def visited(activations):
    return [place for activation in activations for place in activation.choices[0].path]


def test_a_mek_with_a_stripped_leg_retreats_around_a_pond():
    ground = board(*["........."] * 2, *["..~~~~~.."] * 2, *["........."] * 12)
    unit = mek(1, 4, 5, 0, traits=frozenset({"crippled"}))
    legs = tuple(replace(part, armor=0) if part.name == "LL" else part for part in unit.locations)
    mission = Mission(home_edge="N", forced_withdrawal=True)
    state = battle(ground, replace(unit, locations=legs), foe(9, 4, 15), mission=mission)
    state, activations, _ = march(state, 4)
    assert not any(ground[place].amount("water") for place in visited(activations))
    assert state.by_id[1].at.hex.y == 0


def test_a_short_range_lance_crosses_at_the_ford():
    ground = board(*["." * 20] * 4, *["=" * 17 + "..="] * 8, *["." * 20] * 4)
    lance = [mek(n, n, 2) for n in range(1, 5)]
    state, _, _ = march(battle(ground, *lance, foe(9, 2, 15, guns=(AC5,))), 9)
    assert all(unit.at.hex.y >= 10 for unit in state.own)


def test_an_enemy_under_water_is_left_for_those_that_can_be_hit():
    ground = board(*["." * 30] * 4, "==" + "." * 28, *["." * 30] * 3)
    diver = foe(8, 0, 4, stance=Stance(Hex(0, 4), 0, 0, elevation=-4))
    state, _, _ = march(battle(ground, mek(1, 3, 3), diver, foe(9, 28, 3, guns=())), 5)
    assert state.by_id[1].at.hex.distance(Hex(28, 3)) <= 6


def test_a_mek_that_cannot_stand_shoots_from_the_ground():
    down = mek(1, 5, 5, stance=Stance(Hex(5, 5), 3, 3, prone=True), crew=Crew(piloting=13))
    state = battle(plain(), replace(down, mobility=Mobility(walk=1, run=1)), foe(9, 5, 8))
    assert move(state).activation.order.steps == ()
    assert fire(state).order.shots


def test_a_fallen_mek_with_a_fair_chance_stands_up():
    down = mek(1, 5, 5, stance=Stance(Hex(5, 5), 0, 0, prone=True))
    assert move(battle(plain(), down, foe(9, 5, 10))).activation.order.steps[0] == "stand"


def test_engine_hits_shrink_the_volley():
    def fired(idle):
        unit = mek(1, 5, 5, guns=(MEDIUM_LASER,) * 5, heat=Heat(level=4, sinking=14, idle=idle))
        return len(fire(battle(plain(), unit, foe(9, 5, 10))).order.shots)

    assert fired(idle=0) == 5
    assert 4 + 10 + 3 * fired(idle=10) - 14 < 14


@pytest.mark.parametrize(("distance", "loads"), [(2, [0]), (12, [1]), (19, [])])
def test_the_ammunition_that_reaches_and_hurts_is_loaded(distance, loads):
    heavy = replace(AC20, name="short")
    state = battle(plain(9, 24), mek(1, 4, 1, guns=((heavy, AC5),)), foe(9, 4, 1 + distance))
    assert [shot.load for shot in fire(state).order.shots] == loads


def test_ammunition_that_does_no_harm_is_not_fired():
    smoke = replace(AC5, damage=(0, 0, 0))
    assert fire(battle(plain(), mek(1, 4, 1, guns=(smoke,)), foe(9, 4, 6))).order.shots == ()


@pytest.mark.parametrize(("needs", "fires"), [(11, True), (12, True), (13, False)])
@pytest.mark.parametrize("gun", [AC5, AC20, MEDIUM_LASER])
def test_a_cool_gun_with_a_full_bin_takes_a_long_shot(gun, needs, fires):
    state = battle(plain(), mek(1, 4, 1, guns=(gun,)), foe(9, 4, 8))
    actor = Actor(1, shots=(ShotOption(Shot(0, 0, 9), needs, (3,)),))
    assert bool(fire(state, actor).order.shots) == fires


def test_a_mek_deploys_where_it_can_walk_to_the_fight():
    ground = board("#####....", "#.###....", "#####....", *["........."] * 12)
    state = battle(ground, mek(1, 0, 0, stance=None), foe(9, 1, 14))
    roof, yard, street = Hex(3, 2), Hex(1, 1), Hex(8, 0)
    activation = fire(state, Actor(1, (roof, yard, street)), phase=Phase.DEPLOYMENT)
    assert activation.order.hex == street


def test_each_mek_obeys_its_own_order():
    orders = {1: Orders(waypoints=(Hex(14, 8),), hold=True), 2: Orders(flee="W")}
    memory = Memory(force_orders={"Alpha": Orders(waypoints=(Hex(8, 16),))}, unit_orders=orders)
    state = battle(plain(), mek(1, 7, 2), mek(2, 8, 2), mek(3, 9, 2), foe(9, 8, 0, guns=()))
    state, activations, _ = march(state, 3, memory.dump())
    assert state.by_id[1].at.hex == Hex(14, 8)
    assert state.by_id[2].at.hex.x == 0
    assert min(place.distance(Hex(8, 16)) for place in visited(activations)) <= 1


def test_four_hunchbacks_close_on_an_atlas_together():
    atlas = foe(9, 8, 14, guns=(AC20, *[MEDIUM_LASER] * 4, PPC), tons=100, walk=3, heat=Heat(0, 30))
    state = battle(plain(), *(mek(n, 5 + n, 1) for n in range(1, 5)), atlas)
    state, _, _ = march(state, 2)
    assert all(unit.at.hex.distance(atlas.at.hex) <= 6 for unit in state.own)


def test_with_no_contact_the_whole_board_is_searched():
    state = battle(plain(32, 34), mek(1, 16, 1, walk=6), rules=Rules(double_blind=True))
    _, activations, _ = march(state, 30)
    seen = visited(activations)
    for corner in (Hex(3, 3), Hex(28, 3), Hex(3, 30), Hex(28, 30)):
        assert min(corner.distance(place) for place in seen) <= 6


def test_a_lost_contact_is_followed_up():
    blind = Rules(double_blind=True)
    seen = battle(plain(32, 17), mek(1, 16, 1), foe(9, 30, 2), rules=blind)
    lost = battle(seen.board, mek(1, 16, 1), round=2, rules=blind)
    state, _, _ = march(lost, 3, move(seen).memory)
    assert state.by_id[1].at.hex.distance(Hex(30, 2)) <= 2
