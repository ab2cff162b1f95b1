"""Each class of unit gets into the fight by the way of moving that suits it, and fires legally."""

from dataclasses import replace

import pytest

from sds.battle.flight import moves_of
from sds.battle.hexes import Hex
from sds.battle.moves import occupancy
from sds.battle.orders import Shot
from sds.battle.state import Actor, Phase, ShotOption, Turn
from sds.battle.unit import Mobility, Stance, Weapon
from sds.battle.words import Kind, Motive, Part, Step, Trait
from sds.planner.decide import decide
from sds.planner.weights import Weights
from tests.planner.builders import (
    LRM20,
    MEDIUM_LASER,
    battle,
    board,
    foe,
    march,
    mek,
    plain,
    platoon,
    tank,
)

OPEN, RIVER = "." * 7, "~" * 7
ENTERS = frozenset({Trait.MAY_ENTER})


def orders_of(ground, unit):
    moves = moves_of(ground, unit, occupancy(ground, unit, [unit]))
    return {moves.order(index): pose for index, pose in enumerate(moves.poses)}


def row_after(rounds, ground, unit):
    state, *_ = march(battle(ground, unit, foe(9, 3, ground.height - 1, walk=0, guns=())), rounds)
    return state.by_id[unit.id].at.hex.y


@pytest.mark.parametrize(
    ("mobility", "rounds"),
    [
        (Mobility(Motive.VTOL, 1, 1, 5), 2),
        (Mobility(Motive.DIVING, 1, 1, swim=3), 7),
        (Mobility(Motive.HOVER, 5, 5), 2),
    ],
)
def test_troops_that_can_cross_water_do(mobility, rounds):
    ground = board(OPEN, OPEN, RIVER, RIVER, RIVER, *[OPEN] * 15)
    assert row_after(rounds, ground, platoon(1, 3, 0, mobility=mobility)) > 4


@pytest.mark.parametrize("cover", "wH")
@pytest.mark.parametrize("gun", [MEDIUM_LASER, LRM20])
def test_troops_leave_a_shelter_that_is_far_from_the_fight(cover, gun):
    ground = board(f"...{cover}...", *[OPEN] * 25)
    assert row_after(3, ground, platoon(1, 3, 0, guns=(gun,))) == 3


def test_troops_come_out_of_a_building_to_the_carrier_that_waits_for_them():
    ground = board("...H...", *[OPEN] * 29)
    carrier = tank(2, 3, 1, walk=6, can_load=(1,))
    state, *_ = march(battle(ground, platoon(1, 3, 0), carrier, foe(9, 3, 29, walk=0)), 3)
    assert state.by_id[1].carried_by == 2


def test_a_quad_steps_sideways_for_a_point_less_than_turning():
    quad = mek(
        1, 3, 3, mobility=Mobility(Motive.QUAD, 2, 2), traits=frozenset({Trait.MAY_SIDESTEP})
    )
    beside = [o for o in orders_of(plain(), quad) if (o.destination, o.facing) == (Hex(4, 4), 3)]
    assert [order.steps for order in beside] == [(Step.FORWARD_LEFT,)]


@pytest.mark.parametrize("kind", [Kind.MEK, Kind.PROTOMEK])
def test_a_jumper_may_walk_into_a_building_or_land_on_it(kind):
    ground = board(OPEN, "...H...", OPEN)
    unit = mek(1, 3, 0, jump=4, kind=kind, traits=ENTERS)
    there = {
        (order.jump, order.inside, int(pose["top"]) - unit.height)
        for order, pose in orders_of(ground, unit).items()
        if order.destination == Hex(3, 1)
    }
    assert there == {(False, True, 0), (True, False, 3)}


def test_an_airmek_takes_off_and_flies_at_the_enemy():
    lam = mek(1, 3, 0, height=0, mobility=Mobility(Motive.WIGE, 15, 23, 5))
    assert row_after(1, plain(7, 30), replace(lam, stance=Stance(Hex(3, 0), 3, 3))) >= 10


def fired(unit, targets, *shots):
    options = tuple(ShotOption(Shot(weapon, 0, target), 6, (3,)) for weapon, target in shots)
    turn = Turn(Phase.FIRING, battle(plain(), unit, *targets), (Actor(unit.id, shots=options),))
    return {shot.weapon for shot in decide(turn, Weights.load()).activation.order.shots}


def test_a_protomek_fires_its_main_gun_or_its_arms():
    places = (Part.MAIN_GUN, Part.LEFT_ARM, Part.RIGHT_ARM, Part("T"))
    guns = tuple(Weapon(n, "laser", place, loads=(MEDIUM_LASER,)) for n, place in enumerate(places))
    proto = mek(1, 3, 3, kind=Kind.PROTOMEK, heat=None, weapons=guns)
    assert fired(proto, [foe(9, 3, 5)], *((n, 9) for n in range(4))) == {1, 2, 3}


@pytest.mark.parametrize(("traits", "weapons"), [((), {0, 1}), ((Trait.STEALTH,), {0})])
def test_stealth_armour_is_no_second_target(traits, weapons):
    targets = [foe(8, 3, 5, traits=frozenset(traits)), foe(9, 3, 6, traits=frozenset(traits))]
    assert fired(mek(1, 3, 3), targets, (0, 8), (1, 9)) == weapons


def test_a_vehicle_that_crawls_turns_away_from_the_enemy_to_go_round_woods():
    ground = board(OPEN, OPEN, ".wwwww.", ".wwwww.", *[OPEN] * 16)
    lorry = tank(1, 3, 1, mode=Motive.WHEELED, guns=(MEDIUM_LASER,), walk=1)
    assert row_after(6, ground, lorry) > 4
