"""Rams, pushes, and equipment with a choice in it. The right answers are model-labelled."""

from dataclasses import replace

import pytest

from sds.battle.hexes import Hex
from sds.battle.internals import Component, Device, Internals
from sds.battle.orders import Shot, Strike
from sds.battle.state import Actor, Phase, Rejection, Rules, ShotOption
from sds.battle.unit import Crew, Heat, Load
from sds.battle.words import Blow, BlowTable, Kind, LoadTrait, Part, Step, Trait
from tests.planner.builders import (
    AC20,
    LRM20,
    MACHINE_GUN,
    MEDIUM_LASER,
    PPC,
    battle,
    board,
    fire,
    foe,
    mek,
    move,
    plain,
    tank,
)

RAMS = frozenset({Trait.MAY_RAM})
ACE = Crew(piloting=3)


def test_a_fast_heavy_mek_with_no_guns_charges():
    charger = mek(1, 8, 1, guns=(), tons=80, walk=5, traits=RAMS, crew=ACE)
    state = battle(plain(), charger, foe(9, 8, 9))
    order = move(state).activation.order
    assert (order.ram, order.jump, order.steps) == (9, False, (Step.FORWARD,) * 8)
    assert move(state, rejected=(Rejection(1, order),)).activation.order.ram is None


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [({"guns": (PPC,) * 4, "heat": Heat(sinking=45)}, {}), ({}, {"done": False, "moved": None})],
)
def test_there_is_no_charge_with_better_guns_or_at_a_unit_that_has_yet_to_move(ours, theirs):
    charger = mek(1, 8, 1, **{"guns": (), **ours}, tons=80, walk=5, traits=RAMS)
    assert move(battle(plain(), charger, foe(9, 8, 9, **theirs))).activation.order.ram is None


@pytest.mark.parametrize(("row", "rammed"), [(15, 9), (16, None)])
def test_a_vehicle_on_the_edge_of_the_board_is_not_rammed(row, rammed):
    charger = tank(1, 8, row - 6, guns=(MACHINE_GUN,), tons=80, traits=RAMS, crew=ACE)
    victim = replace(foe(9, 8, row), kind=Kind.VEHICLE)
    assert move(battle(plain(), charger, victim)).activation.order.ram == rammed


def test_an_enemy_in_the_same_hex_is_not_charged():
    state = battle(plain(), tank(1, 8, 8, guns=(), traits=RAMS), foe(9, 8, 8))
    assert move(state).activation.order.ram is None


def test_a_mek_keeps_out_of_the_path_of_one_that_can_only_charge():
    def range_kept(**changes):
        charger = foe(9, 8, 14, guns=(), tons=80, walk=5, crew=ACE, **changes)
        state = battle(plain(), mek(1, 8, 5, guns=(MEDIUM_LASER,) * 2, walk=3), charger)
        return move(state).activation.order.destination.distance(Hex(8, 14))

    assert range_kept() <= 6
    assert range_kept(done=False, moved=None) > 8


def test_a_good_pilot_with_no_guns_jumps_on_a_mek_that_it_cannot_kick():
    ground = board(*["....."] * 5, "..^..", *["....."] * 3)
    jumper = mek(1, 2, 1, guns=(), tons=70, jump=4, traits=RAMS, crew=Crew(piloting=2))
    order = move(battle(ground, jumper, foe(9, 2, 5, tons=30))).activation.order
    assert (order.ram, order.jump, order.destination) == (9, True, Hex(2, 5))


@pytest.mark.parametrize(("row", "blow"), [(16, Blow.PUSH), (9, Blow.KICK_LEFT)])
def test_a_mek_at_the_edge_is_pushed_off_the_map(row, blow):
    state = battle(plain(), mek(1, 8, row - 1), foe(9, 8, row))
    offers = (Strike(Blow.KICK_LEFT, 9, 4, 10, BlowTable.KICK), Strike(Blow.PUSH, 9, 5, 0))
    order = fire(state, Actor(1, strikes=offers), phase=Phase.PHYSICAL).order
    assert [strike.kind for strike in order.strikes] == [blow]


def test_a_mek_does_not_stay_with_its_back_to_the_edge_beside_an_enemy():
    state = battle(plain(), mek(1, 8, 0, guns=(AC20,) * 2), foe(9, 8, 1, guns=()))
    assert move(state).activation.order.destination.y > 0


@pytest.mark.parametrize(
    ("guns", "row", "clears"), [((), 38, True), ((), 5, True), ((AC20,) * 2, 5, False)]
)
def test_a_jam_is_cleared_unless_other_guns_have_a_good_shot(guns, row, clears):
    unit = mek(1, 7, 2, guns=guns, traits=frozenset({Trait.MAY_UNJAM}))
    order = move(battle(plain(15, 40), unit, foe(9, 7, row))).activation.order
    assert (Step.UNJAM in order.steps) == clears
    assert not clears or len(order.steps) <= unit.mobility.walk + 1


@pytest.mark.parametrize(
    ("lost", "row", "dumped"), [(True, 38, ("AC/20",)), (True, 9, ()), (False, 38, ())]
)
def test_the_ammunition_of_a_lost_gun_is_dumped_when_that_is_safe(lost, row, dumped):
    def bin_of(name):
        return Component(Device.BIN, Part.LEFT_TORSO, amount=5, explosion=20, ammunition=name)

    parts = (
        Component(Device.WEAPON, Part.RIGHT_TORSO, 0, disabled=lost),
        bin_of("AC/20"),
        bin_of("LRM"),
    )
    guns = (() if lost else replace(AC20, ammunition="AC/20"), replace(LRM20, ammunition="LRM"))
    unit = mek(1, 7, 2, guns=guns, internals=Internals(4, 5, parts), traits={Trait.MAY_DUMP})
    assert move(battle(plain(15, 40), unit, foe(9, 7, row))).activation.order.dump == dumped


@pytest.mark.parametrize(
    ("marker", "mark", "phase"),
    [(LoadTrait.TAG, Trait.TAGGED, Phase.TARGETING), (LoadTrait.NARC, Trait.NARCED, Phase.FIRING)],
)
def test_a_target_is_marked_once_for_a_friend_s_missiles(marker, mark, phase):
    designator = Load("marker", (5, 9, 15), (0, 0, 0), traits=frozenset({marker}))
    guided = replace(LRM20, traits=frozenset({LoadTrait.GUIDED}))
    enemies = foe(8, 7, 8, traits=frozenset({mark})), foe(9, 8, 9)
    state = battle(
        plain(), mek(1, 8, 4, guns=(designator,)), mek(2, 1, 1, guns=(guided,)), *enemies
    )
    actor = Actor(1, shots=(ShotOption(Shot(0, 0, 8), 4, (3,)), ShotOption(Shot(0, 0, 9), 8, (3,))))
    assert [shot.target for shot in fire(state, actor, phase=phase).order.shots] == [9]


def test_artillery_that_needs_thirteen_still_fires():
    arrow = Load(
        "Arrow IV", (17, 34, 136), (20, 20, 20), 10, 0, 5, traits=frozenset({LoadTrait.ARTILLERY})
    )
    state = battle(plain(), tank(1, 0, 0, guns=(arrow,), stance=None), foe(9, 8, 9))
    actor = Actor(1, shots=(ShotOption(Shot(0, 0, Hex(8, 9), True), 13, (0,), 1),))
    assert fire(state, actor, phase=Phase.TARGETING).order.shots


@pytest.mark.parametrize(("dark", "lights"), [(True, 9), (False, None)])
def test_a_searchlight_is_used_at_night(dark, lights):
    def night(*traits, row=7):
        unit = mek(1, 8, 4, traits=frozenset({Trait.SEARCHLIGHT, *traits}))
        return battle(plain(17, 40), unit, foe(9, 8, row), rules=Rules(dark=dark))

    def switches(state):
        return Step.SEARCHLIGHT in move(state).activation.order.steps

    assert (switches(night()), switches(night(row=39))) == (dark, False)
    assert not switches(night(Trait.SEARCHLIGHT_ON))
    assert fire(night(Trait.SEARCHLIGHT_ON)).order.searchlight == lights


def test_single_shots_at_an_immobile_mek_are_aimed():
    target = foe(9, 8, 12, traits=frozenset({Trait.IMMOBILE}))
    parts = (replace(p, armor=0) if p.name is Part.LEFT_LEG else p for p in target.locations)
    state = battle(
        plain(),
        mek(1, 8, 4, guns=(MEDIUM_LASER, LRM20), traits={Trait.MAY_AIM}),
        replace(target, locations=tuple(parts)),
    )
    assert {s.weapon: s.aimed_at for s in fire(state).order.shots} == {0: Part.LEFT_LEG, 1: None}


def test_both_turrets_are_aimed():
    unit = tank(1, 8, 8, guns=(PPC, PPC))
    unit = replace(unit, weapons=(unit.weapons[0], replace(unit.weapons[1], second_turret=True)))
    state = battle(plain(), unit, foe(9, 8, 3))
    actor = Actor(1, shots=tuple(ShotOption(Shot(gun, 0, 9), 6, (0,)) for gun in (0, 1)))
    order = fire(state, actor).order
    assert (order.aim, order.second_aim, len(order.shots)) == (0, 0, 2)


def test_myomer_is_kept_warm():
    def heat_left(*traits):
        unit = mek(1, 8, 4, guns=(MEDIUM_LASER,) * 7, heat=Heat(6, 10), traits=frozenset(traits))
        actor = Actor(1, shots=tuple(ShotOption(Shot(gun, 0, 9), 11, (3,)) for gun in range(7)))
        return 6 - 10 + 3 * len(fire(battle(plain(), unit, foe(9, 8, 8)), actor).order.shots)

    assert heat_left() < 9 <= heat_left(Trait.TSM) <= 12


def test_arms_are_flipped_only_when_that_brings_more_to_bear():
    state = battle(plain(), mek(1, 8, 8, guns=(MEDIUM_LASER,) * 2), foe(9, 8, 6))
    twisted = tuple(ShotOption(Shot(gun, 0, 9), 6, (2,)) for gun in (0, 1))
    flipped = tuple(replace(option, aims=(3,)) for option in twisted)
    order = fire(state, Actor(1, shots=twisted[:1], flipped_shots=flipped)).order
    assert (order.flip_arms, order.aim, len(order.shots)) == (True, None, 2)
    assert not fire(state, Actor(1, shots=twisted, flipped_shots=flipped)).order.flip_arms


@pytest.mark.parametrize("tagger", [True, False])
def test_homing_rounds_are_fired_only_where_a_friend_can_tag(tagger):
    arrow = Load(
        "Homing",
        (17, 34, 136),
        (20, 20, 20),
        traits=frozenset({LoadTrait.ARTILLERY, LoadTrait.HOMING}),
    )
    tag = Load("TAG", (5, 9, 15), (0, 0, 0), traits=frozenset({LoadTrait.TAG}))
    scout = mek(2, 8, 26, guns=(tag if tagger else MEDIUM_LASER,), done=True)
    state = battle(plain(16, 30), mek(1, 8, 0, guns=(arrow,)), scout, foe(9, 8, 28))
    offer = Actor(1, shots=(ShotOption(Shot(0, 0, Hex(8, 28)), 4, (3,), flight=1),))
    assert bool(fire(state, offer, phase=Phase.TARGETING).order.shots) == tagger


def test_a_c3_scout_closes_to_lend_its_range_unless_the_enemy_jams_it():
    def lent(network, *traits):
        scout = mek(1, 8, 8, guns=(MEDIUM_LASER,), walk=6, network=network)
        guns = mek(2, 8, 0, guns=(PPC,) * 3, done=True, network=network)
        state = battle(plain(), scout, guns, foe(9, 8, 16, guns=(), traits=frozenset(traits)))
        chosen = move(state).activation.choices[0]
        return chosen.path[-1].distance(Hex(8, 16)), dict(chosen.terms).get("network", 0)

    distance, gain = lent(1)
    assert distance <= PPC.ranges[0]
    assert gain > 0
    assert lent(0)[1] == 0
    distance, gain = lent(1, Trait.ECM)
    assert distance > 6 or gain == 0


@pytest.mark.parametrize(
    ("changes", "away"),
    [({"walk": 6}, 7), ({"walk": 3, "jump": 6}, 6)],
    ids=["charge", "death from above"],
)
def test_a_mek_gives_up_woods_on_the_edge_to_an_enemy_that_could_ram_it_off(changes, away):
    def column(enemy_at, **more):
        ground = board(*["." * 16] * 8, "W" + "." * 15, *["." * 16] * 8)
        rammer = foe(9, enemy_at, 8, guns=(MEDIUM_LASER,) * 4, tons=30, **changes, **more)
        sniper = mek(1, 0, 8, facing=2, guns=(PPC, PPC), walk=2)
        return move(battle(ground, sniper, rammer)).activation.order.destination.x

    assert column(away) == 0
    assert column(away, done=False, moved=None) > 0
