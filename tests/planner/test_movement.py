from dataclasses import replace

import pytest

from sds.battle.gunnery import side_facing
from sds.battle.hexes import Hex
from sds.battle.hit_tables import Side
from sds.battle.state import Mission, Rejection, Settings
from sds.battle.unit import Crew, Moved, Stance
from sds.formations.tactic import Tactic
from sds.planner.weights import Weights
from tests.planner.builders import (
    LRM20,
    MEDIUM_LASER,
    PPC,
    battle,
    board,
    foe,
    march,
    mek,
    move,
    plain,
)


def skirmish():
    ours = [mek(1, 4, 3), mek(2, 6, 3, walk=6, jump=6), mek(3, 8, 2, guns=(PPC, LRM20))]
    theirs = [foe(7, 5, 11), foe(8, 8, 12, done=False, moved=None, guns=(PPC,))]
    return battle(plain(), *ours, *theirs)


def test_the_same_request_gets_the_same_decision():
    assert move(skirmish()) == move(skirmish())


@pytest.mark.parametrize("tactic", Tactic)
def test_the_order_is_the_best_choice_and_tops_the_heat_map(tactic):
    activation = move(skirmish(), settings=Settings(tactic=tactic)).activation
    chosen, *others = activation.choices
    assert chosen.path[-1] == activation.order.destination
    assert all(chosen.score >= other.score for other in others)
    assert dict(activation.hexes)[chosen.path[-1]] == pytest.approx(chosen.score)
    assert max(score for _, score in activation.hexes) == pytest.approx(chosen.score)


def test_a_fast_mek_takes_the_back_of_one_that_has_moved():
    state = battle(plain(), mek(1, 7, 5, walk=7, guns=(MEDIUM_LASER,) * 4), foe(9, 8, 9))
    state, _, _ = march(state, 1)
    assert side_facing(state.by_id[1], state.by_id[9]) is Side.REAR


def test_a_unit_with_nothing_to_learn_moves_before_one_in_a_dogfight():
    enemy = foe(9, 8, 9, done=False, moved=None, walk=6)
    stuck = mek(2, 0, 0, walk=0)
    assert move(battle(plain(), mek(1, 8, 6, walk=6), stuck, enemy)).activation.unit == 2


@pytest.mark.parametrize("brawler", [1, 2])
def test_a_unit_that_is_out_of_the_fight_moves_before_one_with_a_kick_in_prospect(brawler):
    units = sorted([mek(brawler, 8, 12), mek(3 - brawler, 8, 0)], key=lambda unit: unit.id)
    assert move(battle(plain(), *units, foe(9, 8, 14))).activation.unit == 3 - brawler


def test_a_turn_for_one_unit_is_planned_with_the_friends_that_have_moved():
    def fear(friend):
        state = battle(plain(), mek(1, 8, 5, walk=0), friend, foe(9, 8, 8))
        activation = move(state, actors=[1]).activation
        assert activation.unit == 1
        return -dict(activation.choices[0].terms)["fire_taken"]

    near, far = (mek(2, x, y, done=True, moved=Moved()) for x, y in ((8, 6), (15, 16)))
    assert fear(near) < 0.8 * fear(far)


def test_a_refused_move_is_not_offered_again():
    state, rejected = skirmish(), ()
    for _ in range(3):
        order = move(state, actors=[2], rejected=rejected).activation.order
        assert order not in [rejection.move for rejection in rejected]
        rejected += (Rejection(2, order, max(len(order.steps) - 1, 0)),)
    assert move(state, actors=[2], rejected=rejected).activation.order.destination == Hex(6, 3)


def test_a_convoy_leaves_by_its_destination_edge():
    unit = mek(1, 8, 0, traits=frozenset({"may_flee"}))
    state = battle(plain(), unit, foe(9, 2, 8), mission=Mission(destination_edge="S"))
    _, activations, _ = march(state, 6)
    assert activations[-1].order.steps == ("flee",)
    assert activations[-1].order.destination.y == 16


def test_only_a_hopeless_mek_is_abandoned():
    down = {"stance": Stance(Hex(5, 5), 3, 3, prone=True), "crew": Crew(piloting=13)}
    wreck = mek(1, 5, 5, traits=frozenset({"may_eject"}), **down)
    assert move(battle(plain(), wreck, foe(9, 5, 9))).activation.order.steps == ()
    disarmed = replace(wreck, weapons=())
    assert move(battle(plain(), disarmed, foe(9, 5, 9))).activation.order.steps == ("eject",)


def test_an_entrenched_force_takes_the_woods_and_in_the_end_comes_out():
    ground = board(*["." * 12] * 3, "..ww........", *["." * 12] * 30)
    state = battle(ground, mek(1, 6, 1), foe(9, 6, 33))
    entrench = Settings(tactic=Tactic.ENTRENCH)
    state, _, memory = march(state, 4, settings=entrench)
    assert ground[state.by_id[1].at.hex].amount("woods")
    state, _, _ = march(state, 12, memory, entrench)
    assert state.by_id[1].at.hex.distance(Hex(6, 33)) <= 9


def test_openings_seek_their_own_ranges_and_ground():
    def after(tactic, rounds):
        unit = mek(1, 8, 1, guns=(LRM20, MEDIUM_LASER, MEDIUM_LASER), walk=5)
        state = battle(plain(17, 26), unit, foe(9, 8, 24, guns=(MEDIUM_LASER,)))
        return march(state, rounds, settings=Settings(tactic=tactic))[0].by_id[1].at.hex

    enemy = Hex(8, 24)
    assert after(Tactic.BOMBARD, 3).distance(enemy) > after(Tactic.ADVANCE, 3).distance(enemy)
    assert abs(after(Tactic.FLANK, 2).x - 8) >= abs(after(Tactic.ENGAGE, 2).x - 8) + 3


@pytest.mark.parametrize(("spent", "farthest"), [(0, 4), (3, 1), (5, 0)])
def test_a_mek_that_has_fallen_goes_on_with_the_points_it_has_left(spent, farthest):
    fallen = mek(1, 8, 8, stance=Stance(Hex(8, 8), 3, 3, prone=True))
    fallen = replace(fallen, mobility=replace(fallen.mobility, spent=spent))
    weighed = move(battle(plain(), fallen, foe(9, 8, 16))).activation.hexes
    assert max(place.distance(Hex(8, 8)) for place, _ in weighed) == farthest


@pytest.mark.parametrize("forced", [True, False])
def test_a_cripple_leaves_by_its_home_edge_only_under_forced_withdrawal(forced):
    cripple = mek(1, 8, 6, traits=frozenset({"crippled", "may_flee"}))
    mission = Mission(home_edge="W", forced_withdrawal=forced)
    state, orders, _ = march(
        battle(plain(), cripple, mek(2, 9, 6), foe(9, 8, 14), mission=mission), 4
    )
    exits = [(a.unit, a.order.destination.x) for a in orders if "flee" in a.order.steps]
    assert exits == [(1, 0)] * forced
    assert state.by_id[2].on_board


def test_a_beginner_only_walks():
    state = battle(plain(16, 30), mek(1, 8, 1, jump=4), foe(9, 8, 28))
    assert move(state, settings=Settings(level=1)).activation.order.destination.y == 5
    assert move(state).activation.order.destination.y == 7


def test_a_crowd_of_enemies_is_worth_no_more_as_spare_targets_than_a_lance_is():
    def spare(count):
        row = (foe(10 + n, 5 + n, 10) for n in range(count))
        state = battle(plain(), mek(1, 8, 5, walk=0, guns=(MEDIUM_LASER,)), *row)
        terms = dict(move(state).activation.choices[0].terms)
        return terms["other_targets"] / terms["fire_dealt"] / Weights.load()["other_targets"]

    assert spare(2) <= 1 < spare(8) <= 3.001
