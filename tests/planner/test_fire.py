from dataclasses import replace

from sds.battle.gunnery import to_hit
from sds.battle.hexes import Hex
from sds.battle.orders import Building, Shot, Strike
from sds.battle.state import Actor, Declared, Mission, Phase, Rules, ShotOption
from sds.battle.unit import Crew, Load
from sds.battle.words import Blow, BlowTable, Kind, Motive
from sds.tactics.memory import Memory, Orders
from tests.planner.builders import AC20, LRM20, battle, board, fire, foe, gunner, mek, plain


def targets(activation):
    return {shot.target for shot in activation.order.shots}


def opened(unit):
    return replace(unit, locations=tuple(replace(part, armor=0) for part in unit.locations))


def test_an_opened_mek_is_shot_before_a_whole_one():
    state = battle(plain(), mek(1, 8, 4), foe(8, 7, 7), opened(foe(9, 9, 7)))
    assert targets(fire(state)) == {9}


def test_fire_is_not_wasted_on_a_mek_that_is_as_good_as_dead():
    friend = mek(2, 9, 6, guns=(AC20,) * 12, done=True)
    state = battle(plain(), mek(1, 8, 4), friend, foe(8, 7, 7), opened(foe(9, 9, 7)))
    declared = tuple(Declared(2, 9, 2, Shot(n, 0, 9)) for n in range(12))
    assert targets(fire(state, declared=declared)) == {8}


def test_the_torso_twists_to_a_target_on_the_flank():
    order = fire(battle(plain(), mek(1, 8, 8, facing=0), foe(9, 12, 8))).order
    assert (order.aim, len(order.shots)) == (1, 2)


def test_a_prone_quad_with_sound_legs_shoots_without_penalty():
    def needs(mode, *traits):
        unit = mek(1, 8, 4, traits=frozenset(traits))
        unit = replace(
            unit,
            stance=replace(unit.at, prone=True),
            mobility=replace(unit.mobility, mode=Motive(mode)),
        )
        return to_hit(battle(plain(), unit, foe(9, 8, 6)), unit, AC20, foe(9, 8, 6))

    assert (needs("quad"), needs("quad", "cannot_kick"), needs("biped")) == (4, 6, 6)


def test_pilots_withdrawing_cripples_and_ignored_units_are_spared():
    spared = [foe(7, 8, 6, kind=Kind.PILOT), foe(8, 7, 6, traits=frozenset({"withdrawing"}))]
    mission = Mission(ignored_targets=frozenset({9}))
    state = battle(plain(), mek(1, 8, 4), *spared, foe(9, 9, 6), mission=mission)
    assert targets(fire(state)) == set()
    ordered = Memory(unit_orders={1: Orders(attack=frozenset({9}))}).dump()
    assert targets(fire(state, memory=ordered)) == {9}


def test_a_priority_target_outranks_an_easier_one():
    state = battle(plain(), mek(1, 8, 4), foe(8, 8, 7), foe(9, 9, 8))
    assert targets(fire(state)) == {8}
    assert targets(fire(replace(state, mission=Mission(priority_targets=frozenset({9}))))) == {9}


def test_a_mek_gun_is_not_spent_on_infantry_while_a_mek_is_there():
    platoon = foe(8, 7, 6, kind=Kind.INFANTRY, heat=None, tons=3, height=0)
    platoon = replace(platoon, locations=(replace(platoon.locations[0], name="MEN", structure=28),))
    assert targets(fire(battle(plain(), mek(1, 8, 4, guns=(AC20,)), platoon, foe(9, 9, 6)))) == {9}


def test_a_friend_spots_for_a_masked_launcher():
    ground = board(*["........."] * 3, "^^^^^^...", *["........."] * 12)
    launcher, eyes = mek(1, 2, 1, guns=(LRM20, LRM20)), mek(2, 8, 5, guns=())
    state = battle(ground, launcher, eyes, foe(9, 2, 10), rules=Rules(indirect_fire=True))
    assert gunner(state, launcher).shots == ()
    activation = fire(state, Actor(1), Actor(2, spottable=(9,)))
    assert (activation.unit, activation.order.spot) == (2, 9)


def test_artillery_is_kept_off_friends():
    arrow = Load("Arrow IV", (17, 34, 136), (20, 20, 20), 10, 0, 5, traits=frozenset({"artillery"}))
    gun = mek(1, 2, 1, guns=(arrow,))
    state = battle(plain(16, 30), gun, mek(2, 3, 25), foe(8, 3, 26), foe(9, 14, 26))
    places = (Hex(3, 26), Hex(14, 26))
    actor = Actor(1, shots=tuple(ShotOption(Shot(0, 0, at, True), 11, (3,)) for at in places))
    assert targets(fire(state, actor, phase=Phase.TARGETING)) == {Hex(14, 26)}


def test_a_building_is_shot_when_the_mission_names_it():
    ground, depot = board("....", "....", ".#..", "...."), Building(Hex(1, 2))
    actor = Actor(1, shots=(ShotOption(Shot(0, 0, depot), 2, (3,)),))
    state = battle(ground, mek(1, 1, 0))
    assert targets(fire(state, actor)) == set()
    named = replace(state, mission=Mission(building_targets=(depot.hex,)))
    assert targets(fire(named, actor)) == {depot}


def test_a_kick_is_risked_only_at_fair_odds():
    def kinds(needs, piloting):
        state = battle(plain(), mek(1, 8, 4, crew=Crew(piloting=piloting)), foe(9, 8, 5))
        actor = Actor(1, strikes=(Strike(Blow.KICK_LEFT, 9, needs, 10, BlowTable.KICK),))
        return [strike.kind for strike in fire(state, actor, phase=Phase.PHYSICAL).order.strikes]

    assert kinds(needs=5, piloting=5) == ["kick_left"]
    assert kinds(needs=11, piloting=8) == []
