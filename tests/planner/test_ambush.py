"""When a hidden unit stays hidden."""

from sds.battle.hexes import Hex
from sds.battle.state import Phase, Turn
from sds.battle.words import Trait
from sds.planner.decide import decide
from sds.planner.weights import Weights
from sds.tactics.memory import Memory, Orders
from tests.planner.builders import battle, board, foe, mek, plain, platoon

HIDDEN = frozenset({Trait.HIDDEN})
TROOPS, MEK = platoon(1, 4, 3, traits=HIDDEN), mek(2, 12, 0, traits=HIDDEN)


def lurking(state, **remembered):
    turn = Turn(Phase.REVIEW, state, memory=Memory(**remembered).dump())
    return decide(turn, Weights.load()).lurking


def test_each_unit_waits_until_it_has_a_good_shot():
    assert lurking(battle(plain(), TROOPS, MEK, foe(9, 4, 14))) == (1, 2)
    assert lurking(battle(plain(), TROOPS, MEK, foe(9, 3, 3))) == (2,)
    assert lurking(battle(plain(), TROOPS, MEK, foe(9, 12, 3))) == (1,)


def test_an_enemy_behind_a_ridge_springs_no_ambush():
    ridge = board("." * 16, "^" * 16, *["." * 16] * 4)
    assert lurking(battle(ridge, MEK, foe(9, 12, 3))) == (2,)


def test_a_mek_joins_its_friends_fight_and_troops_go_on_waiting():
    assert lurking(battle(plain(), TROOPS, MEK, foe(9, 4, 14)), fought={"Bravo": 1}) == (1,)


def test_orders_outrank_the_ambush():
    state = battle(plain(), TROOPS, MEK, foe(9, 12, 3))
    orders = {1: Orders(waypoints=(Hex(0, 0),)), 2: Orders(hold_fire=True)}
    assert lurking(state, unit_orders=orders) == (2,)


def test_nobody_waits_for_ever():
    assert lurking(battle(plain(), TROOPS, MEK, foe(9, 4, 14), round=9)) == ()
