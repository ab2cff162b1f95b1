"""Each kind of unit plays to its nature. The right answers are model-labelled."""

from dataclasses import replace

import pytest

from sds.battle.flight import moves_of
from sds.battle.hexes import Hex
from sds.battle.internals import Internals, VehicleDamage
from sds.battle.moves import occupancy
from sds.battle.orders import Building, Shot, Strike
from sds.battle.state import Actor, Mission, Phase, ShotOption
from sds.battle.unit import Allegiance, Load, Mobility, Moved, Stance
from sds.battle.words import Blow, Kind, LoadTrait, Motive, Part, Step, Trait
from sds.tactics.memory import Memory, Orders
from tests.planner.builders import (
    LRM20,
    MACHINE_GUN,
    MEDIUM_LASER,
    PPC,
    battle,
    board,
    fire,
    foe,
    gunner,
    march,
    mek,
    move,
    plain,
    platoon,
    swap,
    tank,
)

ENEMY = {"allegiance": Allegiance.ENEMY, "done": True, "moved": Moved()}
TOWN = board(*["........."] * 4, "....h....", *["........."] * 10)


def offer(*targets_and_numbers):
    return Actor(1, shots=tuple(ShotOption(Shot(0, 0, t), n, (3,)) for t, n in targets_and_numbers))


def test_infantry_go_into_a_building_and_hold_it():
    state = battle(TOWN, platoon(1, 4, 3, facing=0), foe(9, 4, 9))
    order = move(state).activation.order
    assert (order.destination, order.inside) == (Hex(4, 4), True)
    assert march(state, 3)[0].by_id[1].at.hex == Hex(4, 4)


def test_infantry_deploy_in_a_building():
    state = battle(TOWN, platoon(1, 0, 0, stance=None), foe(9, 4, 14))
    row = Actor(1, tuple(Hex(x, 4) for x in range(9)))
    assert fire(state, row, phase=Phase.DEPLOYMENT).order.hex == Hex(4, 4)


def test_infantry_prefer_woods_to_a_shed_that_one_volley_would_bring_down():
    state = battle(board("s.w", *["..."] * 14), platoon(1, 0, 0, stance=None), foe(9, 1, 14))
    row = Actor(1, tuple(Hex(x, 0) for x in range(3)))
    assert fire(state, row, phase=Phase.DEPLOYMENT).order.hex == Hex(2, 0)


def test_a_missile_carrier_in_a_city_takes_a_place_with_a_line_of_fire_and_stays():
    ground = board(*["........."] * 3, *[".###.###."] * 9, *["........."] * 3)
    carrier = tank(1, 2, 1, guns=(LRM20,) * 3, walk=3)
    firing_every_round = Memory(fought={"Alpha": 7}).dump()
    state, activations, _ = march(
        battle(ground, carrier, foe(9, 4, 14, guns=())), 7, firing_every_round
    )
    assert gunner(state, state.by_id[1]).shots
    assert len({activation.order.destination for activation in activations[-3:]}) == 1


def test_hidden_troops_lie_in_wait_and_a_hidden_mek_does_not_eject():
    hidden = frozenset({Trait.HIDDEN, Trait.MAY_EJECT})
    assert (
        move(battle(TOWN, platoon(1, 4, 3, traits=hidden), foe(9, 4, 9))).activation.order.steps
        == ()
    )
    lurker = mek(1, 4, 3, walk=0, traits=hidden)
    state = battle(TOWN, lurker, foe(9, 4, 9), mission=Mission(destination_edge="S"))
    assert move(state).activation.order.steps == ()


def test_battle_armour_jumps_onto_a_mek_and_attacks_its_legs_alone():
    legs = Load("Leg Attack", (0, 0, 0), (4, 4, 4), traits=frozenset({LoadTrait.LEG_ATTACK}))
    squad = platoon(1, 4, 6, guns=(MACHINE_GUN, legs), jump=3, kind=Kind.BATTLE_ARMOR)
    state = battle(plain(), replace(squad, traits=frozenset({Trait.ANTI_MEK})), foe(9, 4, 9))
    state, _, _ = march(state, 1)
    assert state.by_id[1].at.hex == Hex(4, 9)
    both = Actor(1, shots=tuple(ShotOption(Shot(gun, 0, 9), 6, (3,)) for gun in (0, 1)))
    assert [shot.weapon for shot in fire(state, both).order.shots] == [1]


def test_troops_do_not_walk_through_an_enemy_s_hex_because_a_friend_is_in_it():
    runners = platoon(
        1, 0, 0, mobility=Mobility(Motive.MOTORIZED, 3, 3, 0, 3), traits=frozenset({Trait.ANTI_MEK})
    )
    alley = plain(1, 5)
    occupants = occupancy(alley, runners, (platoon(2, 0, 2), foe(9, 0, 2, done=True)))
    assert set(moves_of(alley, runners, occupants, None).poses["hex"]) == {0, 1}


def test_a_platoon_fires_its_field_guns_or_its_small_arms():
    crew = platoon(1, 4, 6, guns=(MACHINE_GUN, PPC, PPC))
    rifles, *guns = crew.weapons
    crew = replace(crew, weapons=(rifles, *(replace(g, location=Part.FIELD_GUNS) for g in guns)))
    every = Actor(1, shots=tuple(ShotOption(Shot(gun, 0, 9), 6, (3,)) for gun in range(3)))
    order = fire(battle(plain(), crew, foe(9, 4, 8)), every).order
    assert sorted(shot.weapon for shot in order.shots) == [1, 2]


def test_nobody_shoots_at_a_mek_that_friends_are_swarming():
    state = battle(plain(), mek(1, 4, 6), platoon(2, 4, 9, swarming=9, done=True), foe(9, 4, 9))
    assert fire(state).order.shots == ()


def test_troops_that_cling_to_a_friend_do_not_keep_the_force_from_other_enemies():
    clinging = platoon(8, 4, 2, swarming=2, kind=Kind.BATTLE_ARMOR, **ENEMY)
    friend = mek(2, 4, 2, walk=0, force="Baker")
    state = battle(plain(9, 30), mek(1, 4, 3), friend, clinging, platoon(9, 4, 28, **ENEMY))
    assert march(state, 3)[0].by_id[1].at.hex.y > 10
    assert fire(replace(state, units=state.units[:3]), offer((8, 9))).order.shots


def vtol(x, y, elevation):
    unit = tank(1, x, y, guns=(MEDIUM_LASER,) * 2, walk=9, mode=Motive.VTOL, kind=Kind.VTOL)
    return replace(unit, stance=replace(unit.at, elevation=elevation))


def test_a_vtol_climbs_over_a_ridge():
    ground = board(*["....."] * 3, "^^^^^", *["....."] * 25)
    order = move(battle(ground, vtol(2, 1, 1), foe(9, 2, 28))).activation.order
    assert order.steps[:4] == (Step.UP,) * 4
    assert order.destination.y > 8


def test_a_vtol_does_not_fly_over_a_large_support_vehicle():
    lane, flier = plain(1, 12), vtol(0, 1, 2)
    truck = tank(2, 0, 3, traits=frozenset({Trait.LARGE}))
    assert moves_of(lane, flier, occupancy(lane, flier, [truck])).poses["hex"].max() == 2


def test_a_vtol_keeps_its_speed_under_fire():
    state = battle(plain(), vtol(8, 5, 1), foe(9, 8, 8, guns=(PPC, PPC)))
    assert len(move(state).activation.choices[0].path[1:]) >= 5


@pytest.mark.parametrize(
    "blocker", [foe(9, 0, 3), replace(vtol(0, 3, 1), id=9, **ENEMY)], ids=["Mek", "VTOL"]
)
def test_a_low_vtol_does_not_fly_through_an_enemy(blocker):
    lane, flier = plain(1, 12), vtol(0, 1, 1)
    poses = moves_of(lane, flier, occupancy(lane, flier, [blocker])).poses
    assert poses["hex"][poses["climb"] == 0].max() == 2


@pytest.mark.parametrize(
    ("mover", "elevation", "passes"),
    [
        (tank(1, 0, 1), 0, False),
        (tank(1, 0, 1), 1, True),
        (mek(1, 0, 1), 1, False),
        (mek(1, 0, 1), 2, True),
    ],
)
def test_a_unit_passes_under_an_enemy_vtol_only_if_it_is_overhead(mover, elevation, passes):
    lane, blocker = plain(1, 12), replace(vtol(0, 3, elevation), id=9, **ENEMY)
    poses = moves_of(lane, mover, occupancy(lane, mover, [blocker])).poses
    assert (poses["hex"].max() > 3) == passes


def test_an_unarmed_truck_keeps_out_of_range():
    truck = tank(1, 7, 2, guns=(), mode=Motive.WHEELED)
    state, _, _ = march(battle(plain(15, 34), truck, foe(9, 7, 18, guns=(PPC,))), 6)
    assert state.by_id[1].at.hex.distance(Hex(7, 18)) > PPC.long_range


def test_the_building_that_hides_infantry_is_shot_unless_a_friend_is_in_it():
    state = battle(TOWN, mek(1, 4, 1), platoon(9, 4, 4, **ENEMY))
    assert fire(state, offer((Building(Hex(4, 4)), 2))).order.shots
    shared = replace(state, units=(*state.units, platoon(2, 4, 4, done=True)))
    assert not fire(shared, offer((Building(Hex(4, 4)), 2))).order.shots


@pytest.mark.parametrize(("gun", "target"), [(MACHINE_GUN, 9), (PPC, 8)])
def test_a_turret_is_shot_before_a_mek_only_if_it_can_reach(gun, target):
    turret = tank(8, 4, 4, guns=(gun, gun), walk=0, kind=Kind.TURRET, locations=(), **ENEMY)
    turret = replace(turret, stance=replace(turret.at, elevation=1))
    state = battle(TOWN, mek(1, 4, 0), turret, foe(9, 6, 2))
    assert {shot.target for shot in fire(state, offer((8, 3), (9, 9))).order.shots} == {target}


@pytest.mark.parametrize(
    ("changes", "guarded"),
    [
        ({}, True),
        ({"traits": frozenset({Trait.CRIPPLED, Trait.ABANDONED})}, False),
        ({"walk": 0}, False),
    ],
)
def test_nobody_guards_a_wreck(changes, guarded):
    friend = mek(3, 8, 6, force="Baker", **{"traits": frozenset({Trait.CRIPPLED}), **changes})
    state = battle(plain(), mek(1, 7, 4), mek(2, 9, 4), friend, foe(9, 8, 11), round=3)
    assert (move(state).forces[0].tactic == "screen") == guarded


def test_a_convoy_travels_together():
    slow, fast = tank(1, 7, 1, guns=(), walk=2), mek(2, 9, 1, walk=7)
    state = battle(plain(17, 40), slow, fast, mission=Mission(destination_edge="S"))
    state, _, _ = march(state, 5)
    assert state.by_id[1].at.hex.y >= 14
    assert abs(state.by_id[2].at.hex.y - state.by_id[1].at.hex.y) <= 5


def test_a_unit_that_cannot_get_home_fights():
    ground = board(".....", "^^^^^", *["....."] * 20)
    cripple = mek(1, 2, 2, traits=frozenset({Trait.CRIPPLED}))
    mission = Mission(home_edge="N", forced_withdrawal=True)
    state, _, _ = march(battle(ground, cripple, foe(9, 2, 21, guns=()), mission=mission), 3)
    assert state.by_id[1].at.hex.y > 10


def test_a_force_deploys_spread_out_with_its_missile_carriers_behind():
    meks = [mek(n, 0, 0, stance=None) for n in range(1, 7)]
    carriers = [tank(n, 0, 0, guns=(LRM20,) * 3, walk=3, stance=None) for n in (7, 8)]
    state = battle(plain(24, 30), *meks, *carriers)
    while waiting := [unit for unit in state.own if unit.stance is None]:
        taken = {unit.at.hex for unit in state.friends}
        free = tuple(Hex(x, y) for x in range(24) for y in range(3) if Hex(x, y) not in taken)
        placed = fire(state, *(Actor(unit.id, free) for unit in waiting), phase=Phase.DEPLOYMENT)
        state = swap(
            state, replace(state.by_id[placed.unit], stance=Stance(placed.order.hex, 3, 3))
        )
    places = [unit.at.hex for unit in state.own]
    assert all(a.distance(b) > 1 for a in places for b in places if a != b)
    assert max(at.y for at in places[6:]) < sum(at.y for at in places[:6]) / 6


def test_masc_is_used_only_while_it_is_safe():
    def reached(number):
        boosted = Mobility(walk=4, run=6, cool_walk=4, boosted_run=8, boost_number=number)
        state = battle(plain(9, 40), mek(1, 4, 1, mobility=boosted), mission=Mission("N", "S"))
        return move(state).activation.order.destination.y - 1

    assert (reached(3), reached(7)) == (8, 6)


def swarmed(victim, *traits):
    victim = replace(victim, traits=frozenset({Trait.SWARMED, *traits}))
    place = victim.at.hex
    return battle(plain(), victim, platoon(9, *place, swarming=1, kind=Kind.BATTLE_ARMOR, **ENEMY))


def test_a_swarmed_mek_jumps_and_a_swarmed_tank_swerves():
    assert move(swarmed(mek(1, 8, 8, jump=4))).activation.order.jump
    order = move(swarmed(tank(1, 8, 8), Trait.MAY_SHAKE)).activation.order
    assert order.steps[-1] is Step.SHAKE
    assert len(order.steps[:-1]) <= 4


@pytest.mark.parametrize(("number", "arms"), [(5, 2), (12, 0)])
def test_a_mek_brushes_troops_off_unless_it_would_only_hit_itself(number, arms):
    brushes = tuple(Strike(arm, 9, number, 5) for arm in (Blow.BRUSH_LEFT, Blow.BRUSH_RIGHT))
    order = fire(swarmed(mek(1, 8, 8)), Actor(1, strikes=brushes), phase=Phase.PHYSICAL).order
    assert len(order.strikes) == arms


@pytest.mark.parametrize(("wall", "gets_through"), [("H", True), ("h", False)])
@pytest.mark.parametrize("make", [mek, tank])
def test_a_walled_in_unit_goes_through_a_building_that_will_bear_it(make, wall, gets_through):
    ground = board("...", "...", wall * 3, *["..."] * 24)
    state = battle(ground, make(1, 1, 1, traits=frozenset({Trait.MAY_ENTER})), foe(9, 1, 26))
    sent = Memory(side_orders=Orders(waypoints=(Hex(1, 12),))).dump()
    state, activations, _ = march(state, 4, sent)
    assert (state.by_id[1].at.hex.y > 2) == gets_through
    assert any(activation.order.inside for activation in activations) == gets_through


def test_a_mek_goes_round_a_building_when_that_is_as_quick():
    ground = board("...", "...", ".H.", *["..."] * 24)
    state = battle(ground, mek(1, 1, 0, traits=frozenset({Trait.MAY_ENTER})), foe(9, 1, 26))
    assert not any(activation.order.inside for activation in march(state, 2)[1])


def test_troops_go_upstairs_to_shoot_over_a_shed():
    state = battle(
        board("H", ".", "h", ".", "."), platoon(1, 0, 0, guns=(PPC,)), foe(9, 0, 4, height=0)
    )
    assert move(state).activation.order.steps == (Step.UP,)


def test_troops_upstairs_come_down_before_they_leave():
    troops = platoon(
        1, 0, 0, stance=Stance(Hex(0, 0), 3, 3, 1), mobility=Mobility(Motive.FOOT, 2, 2)
    )
    street = board("H", ".", ".")
    moves = moves_of(street, troops, occupancy(street, troops, []))
    steps = {moves.order(index).steps for index in range(len(moves.poses))}
    up, down = Step.UP, Step.DOWN
    assert steps == {(), (up,), (up, up), (down,), (down, Step.FORWARD)}


def test_troops_that_swarm_a_mek_give_no_move_of_their_own():
    troops, atlas = platoon(1, 4, 4, jump=3), foe(9, 4, 4)
    assert move(battle(plain(), troops, atlas)).activation.order.destination != Hex(4, 4)
    order = move(battle(plain(), replace(troops, swarming=9), atlas)).activation.order
    assert (order.destination, order.steps, order.jump) == (Hex(4, 4), (), False)


def test_a_vtol_whose_flight_stabiliser_is_hit_keeps_to_cruising_speed():
    def hexes_flown(*stabilizers):
        internals = Internals(4, 5, vehicle=VehicleDamage(stabilizers=frozenset(stabilizers)))
        flying = {"kind": Kind.VTOL, "stance": Stance(Hex(4, 0), 3, 3, 1), "internals": internals}
        state = battle(plain(9, 40), tank(1, 4, 0, mode=Motive.VTOL, **flying), foe(9, 4, 39))
        return move(state).activation.order.destination.y

    assert (hexes_flown(), hexes_flown(Part.ROTOR)) == (6, 4)


def test_a_tank_whose_crew_is_stunned_keeps_to_cruising_speed():
    def hexes_driven(rounds):
        internals = Internals(4, 5, vehicle=VehicleDamage(stunned_rounds=rounds))
        state = battle(plain(9, 40), tank(1, 4, 0, internals=internals), foe(9, 4, 39))
        return move(state).activation.order.destination.y

    assert (hexes_driven(0), hexes_driven(1)) == (6, 4)
