"""Units whose part is not a gunfight on the move. The right answers are model-labelled."""

from dataclasses import replace

import pytest

from sds.battle.hexes import Hex
from sds.battle.moves import occupancy, reach
from sds.battle.orders import Shot
from sds.battle.state import Actor, Mission, Phase, Rejection, Rules, Shell, ShotOption
from sds.battle.unit import Allegiance, Heat, Load, Location, Mobility, Moved
from sds.battle.words import Kind, LoadTrait, Motive, Part, Step, Trait
from sds.planner.valuing.perils import perils
from sds.tactics.memory import Memory, Orders
from tests.planner.builders import (
    AC5,
    LRM20,
    MACHINE_GUN,
    MEDIUM_LASER,
    PPC,
    battle,
    board,
    fire,
    foe,
    ground_of,
    march,
    mek,
    move,
    plain,
    platoon,
    tank,
)

ENEMY = {"allegiance": Allegiance.ENEMY, "done": True, "moved": Moved()}
NO_POINTS = Mobility(Motive.FOOT)


def field_guns(x, y, facing):
    crew = platoon(1, x, y, facing, guns=(MACHINE_GUN, AC5, AC5))
    rifles, *guns = crew.weapons
    guns = (replace(gun, location=Part.FIELD_GUNS) for gun in guns)
    return replace(crew, weapons=(rifles, *guns), mobility=Mobility(Motive.TRACKED, 3, 3, 0, 3))


@pytest.mark.parametrize("facing", [3, 0])
@pytest.mark.parametrize(("away", "stands"), [(7, True), (12, True), (17, True), (26, False)])
def test_field_guns_stand_and_fire_once_they_have_a_target_in_range(away, stands, facing):
    state = battle(plain(15, 30), field_guns(7, 2, facing), foe(9, 7, 2 + away))
    assert (move(state).activation.order.steps == ()) == stands


@pytest.mark.parametrize(
    ("here", "beside", "away", "steps"),
    [(".", "H", 8, True), ("f", ".", 8, True), ("f", ".", 2, True), (".", "w", 2, False)],
)
def test_a_platoon_with_no_points_takes_its_one_step_or_shoots(here, beside, away, steps):
    ground = board(*["..."] * 3, f".{beside}.", f".{here}.", *["..."] * 9)
    state = battle(ground, platoon(1, 1, 4, mobility=NO_POINTS), foe(9, 1, 4 + away, guns=()))
    assert (move(state).activation.order.destination != Hex(1, 4)) == steps


@pytest.mark.parametrize("ordered", [False, True])
def test_an_unarmed_convoy_goes_round_an_ambush(ordered):
    trucks = [tank(n, 20 + n, 1, guns=(), tons=10, walk=5, mode=Motive.WHEELED) for n in (1, 2)]
    guns = [tank(n, 13 + n, 22, guns=(MEDIUM_LASER,) * 4, walk=2, **ENEMY) for n in (8, 9)]
    mission = Mission() if ordered else Mission(destination_edge="S")
    memory = Memory(side_orders=Orders(waypoints=(Hex(22, 39),) * ordered)).dump()
    state = battle(plain(45, 40), *trucks, *guns, mission=mission)
    ends = [a.order.destination for a in march(state, 9, memory)[1]]
    assert min(end.distance(gun.at.hex) for end in ends for gun in guns) > 9
    assert min(end.y for end in ends[-2:]) >= 37


def test_a_convoy_that_cannot_go_round_an_ambush_runs_past_it():
    truck = tank(1, 2, 1, guns=(), tons=10, walk=5, mode=Motive.WHEELED)
    state = battle(plain(5, 40), truck, foe(9, 2, 20), mission=Mission(destination_edge="S"))
    assert march(state, 7)[0].by_id[1].at.hex.y == 39


# Mek 1 stands in 0805, and sees both enemies. The ridge hides enemy 8 from its friend, in 0101.
RIDGE = board(*["." * 30] * 2, "^^" + "." * 28, *["." * 30] * 30)
EASY, HARD = foe(8, 3, 9), foe(9, 11, 7)
BOTH = Actor(1, shots=(ShotOption(Shot(0, 0, 8), 5, (3,)), ShotOption(Shot(0, 0, 9), 7, (3,))))


@pytest.mark.parametrize("marker", [LoadTrait.TAG, LoadTrait.NARC])
@pytest.mark.parametrize(
    ("friend", "marked"),
    [((0, 0, 3), 9), ((29, 12, 5), 9), ((3, 20, 0), 8)],
    ids=["out of sight", "out of range", "in reach"],
)
def test_a_unit_marks_an_enemy_that_a_friend_can_hit(marker, friend, marked):
    designator = Load("marker", (5, 9, 15), (0, 0, 0), traits=frozenset({marker}))
    guided = replace(LRM20, traits=frozenset({LoadTrait.GUIDED}))
    units = mek(1, 7, 4, guns=(designator,)), mek(2, *friend, guns=(guided,) * 3), EASY, HARD
    assert [shot.target for shot in fire(battle(RIDGE, *units), BOTH).order.shots] == [marked]


@pytest.mark.parametrize(("done", "lit"), [(False, 9), (True, 8)])
def test_a_searchlight_is_put_on_the_enemy_that_friends_have_yet_to_shoot(done, lit):
    lamp = mek(1, 7, 4, guns=(MEDIUM_LASER,), traits=frozenset({Trait.SEARCHLIGHT_ON}))
    units = lamp, mek(2, 0, 0, guns=(PPC,) * 3, done=done), EASY, HARD
    assert fire(battle(RIDGE, *units, rules=Rules(dark=True)), BOTH).order.searchlight == lit


def test_a_searchlight_is_not_put_on_an_enemy_behind_the_unit():
    lamp = mek(1, 7, 12, guns=(MEDIUM_LASER,), traits=frozenset({Trait.SEARCHLIGHT_ON}))
    state = battle(RIDGE, lamp, EASY, rules=Rules(dark=True))
    assert fire(state, replace(BOTH, shots=BOTH.shots[:1])).order.searchlight is None


@pytest.mark.parametrize(("column", "spotted"), [(0, 8), (29, 9)])
def test_a_unit_spots_an_enemy_that_a_friend_s_missiles_can_reach(column, spotted):
    ground = board(*["." * 30] * 2, "^" * 30, *["." * 30] * 20)
    units = (
        mek(1, 14, 8, guns=()),
        mek(2, column, 0, guns=(LRM20,) * 2),
        foe(8, 3, 9),
        foe(9, 26, 9),
    )
    state = battle(ground, *units, rules=Rules(indirect_fire=True))
    assert fire(state, Actor(1, spottable=(8, 9)), Actor(2)).order.spot == spotted


@pytest.mark.parametrize(("friend_s_row", "fires"), [(12, True), (24, False)])
def test_a_shell_is_held_if_a_friend_could_be_under_it_when_it_lands(friend_s_row, fires):
    shell = Load("Sniper", (17, 34, 99), (20, 20, 20), traits=frozenset({LoadTrait.ARTILLERY}))
    units = tank(1, 8, 0, guns=(shell,)), mek(2, 8, friend_s_row), foe(9, 8, 29)
    offer = Actor(1, shots=(ShotOption(Shot(0, 0, Hex(8, 29)), 9, (3,), flight=2),))
    order = fire(battle(plain(17, 30), *units), offer, phase=Phase.TARGETING).order
    assert bool(order.shots) == fires


def test_a_unit_does_not_deploy_where_a_friendly_shell_is_to_land():
    row = Actor(1, tuple(Hex(x, 0) for x in range(16)))
    state = battle(plain(), mek(1, 0, 0, stance=None), foe(9, 8, 16))
    usual = fire(state, row, phase=Phase.DEPLOYMENT).order.hex
    shelled = replace(state, shells=(Shell(usual, 1, 20),))
    assert fire(shelled, row, phase=Phase.DEPLOYMENT).order.hex.distance(usual) > 1


@pytest.mark.parametrize("obstacle", ["~~", "22", "WWW", "--", "H", "^"])
@pytest.mark.parametrize(("guns", "club"), [((), 0), ((MEDIUM_LASER,), 14), ((AC5,), 14)])
def test_a_mek_whose_best_weapon_is_physical_crosses_an_obstacle_and_closes(obstacle, guns, club):
    ground = board(*["." * 11] * 5, *(row * 11 for row in obstacle), *["." * 11] * 8)
    changes = {"jump": 4 * (obstacle == "^"), "traits": frozenset({Trait.MAY_ENTER})}
    brawler = mek(1, 5, 3, guns=guns, tons=70, club_damage=club, **changes)
    enemy = foe(9, 5, 7 + len(obstacle), guns=(MEDIUM_LASER,))
    never_impatient = Memory(fought={"Alpha": 9}).dump()
    state, _, _ = march(battle(ground, brawler, enemy), 5, never_impatient)
    assert state.by_id[1].at.hex.distance(enemy.at.hex) == 1


def test_a_mek_that_is_too_hot_to_fire_does_not_take_itself_for_a_brawler():
    ground = board(*["." * 11] * 5, *["~" * 11] * 2, *["." * 11] * 8)
    state = battle(ground, mek(1, 5, 4, guns=(PPC,) * 2, tons=70, heat=Heat(20)), foe(9, 5, 9))
    assert move(state).activation.order.destination.y <= 4


def test_a_cripple_that_has_lost_its_guns_does_not_wade_a_river_under_fire_to_kick():
    ground = board(*["." * 11] * 5, *["~" * 11] * 2, *["." * 11] * 8)
    cripple = mek(1, 5, 4, guns=(), tons=70, traits=frozenset({Trait.CRIPPLED}))
    state = battle(ground, cripple, foe(9, 5, 9, guns=(PPC,) * 2))
    assert move(state).activation.order.destination.y <= 4


def street(end):
    """A paved lane that turns aside in 0106. What lies straight on is given."""
    lane = board(*[".^"] * 5, "..", *["^^"] * 3).with_ground(Hex(0, 6), end)
    for place in (*(Hex(0, y) for y in range(6)), Hex(1, 5)):
        lane = lane.with_ground(place, ground_of(pavement=1))
    return lane


def risk_of_the_corner(unit, **end):
    lane = street(ground_of(**end))
    poses = reach(lane, unit, occupancy(lane, unit, []), perils(lane, unit)).poses
    return poses["falls"][poses["hex"] == lane.index(Hex(1, 5))].min()


HOUSE = {"building": 3, "bldg_elev": 2, "bldg_cf": 90}


def with_bare_ammunition(unit):
    bins = Location(Part.RIGHT_TORSO, structure=5, slots=2, explosive_slots=2)
    return replace(
        unit, locations=tuple(bins if p.name is bins.name else p for p in unit.locations)
    )


def test_a_skid_costs_more_toward_a_building_and_more_again_with_bare_ammunition():
    runner = mek(1, 0, 0, walk=5)
    open_ground, wall = risk_of_the_corner(runner), risk_of_the_corner(runner, **HOUSE)
    assert 0 < 2 * open_ground < wall
    assert risk_of_the_corner(with_bare_ammunition(runner), **HOUSE) > 1.5 * wall


def test_a_skid_toward_water_costs_a_tank_far_more_than_a_mek():
    runner, car = mek(1, 0, 0, walk=5), tank(1, 0, 0, walk=5, mode=Motive.WHEELED)
    assert risk_of_the_corner(runner, water=1) == risk_of_the_corner(runner)
    assert risk_of_the_corner(car, water=1) > 5 * risk_of_the_corner(car) > 0


def test_a_mek_in_a_hurry_runs_round_an_open_corner_and_not_one_with_a_building():
    def turns_the_corner(**end):
        runner = with_bare_ammunition(mek(1, 0, 0, walk=5, tons=30))
        runner = replace(runner, crew=replace(runner.crew, piloting=3))
        sent = Memory(side_orders=Orders(waypoints=(Hex(1, 5),))).dump()
        order = move(battle(street(ground_of(**end)), runner), sent).activation.order
        return order.destination == Hex(1, 5)

    assert (turns_the_corner(), turns_the_corner(**HOUSE)) == (True, False)


def test_one_lance_of_four_screens_a_cripple_and_stands_between():
    corners = {"Able": (6, 8), "Baker": (14, 8), "Charlie": (5, 4), "Dog": (15, 4)}
    lances = [
        mek(10 * n + i, x + i % 2, y + i // 2, guns=(PPC, MEDIUM_LASER), force=name)
        for n, (name, (x, y)) in enumerate(corners.items(), 1)
        for i in range(4)
    ]
    cripple = mek(1, 11, 7, guns=(), traits=frozenset({Trait.CRIPPLED}), allegiance=Allegiance.ALLY)
    enemies = foe(8, 11, 14), foe(9, 12, 14)
    state, memory = battle(plain(24, 20), *lances, cripple, *enemies, round=3), ""
    for _ in range(2):
        state, activations, memory = march(state, 1, memory)
        guards = [state.by_id[a.unit] for a in activations if a.tactic == "screen"]
        assert len({guard.force for guard in guards}) == 1
    to_enemy = [guard.at.hex.distance(Hex(11, 14)) for guard in guards]
    to_friend = [guard.at.hex.distance(cripple.at.hex) for guard in guards]
    assert max(to_enemy) < 7
    assert max(a + b for a, b in zip(to_enemy, to_friend, strict=True)) <= 7 + 2


@pytest.mark.parametrize(
    ("force", "ordered", "stays"),
    [("Able", None, True), ("Able", "screen", False), ("Baker", None, False)],
)
def test_a_force_leaves_cover_to_screen_only_anothers_cripple_or_by_order(force, ordered, stays):
    woods = board(*["." * 16] * 6, "....WW..........", *["." * 16] * 9)
    guards = [mek(n, 3 + n, 6, guns=(PPC, PPC), force="Able") for n in (1, 2)]
    cripple = mek(3, 10, 6, guns=(), traits=frozenset({Trait.CRIPPLED}), force=force)
    state = battle(woods, *guards, cripple, foe(9, 9, 12, guns=(PPC, PPC), done=True), round=3)
    memory = Memory(force_orders={"Able": Orders(ordered)})
    after, activations, _ = march(state, 1, memory.dump())
    assert [a.tactic for a in activations if a.unit != 3] == ["screen", "screen"]
    assert any(after.by_id[guard.id].at.hex == guard.at.hex for guard in guards) == stays


def swarming(victim, kind, damage, ground=None):
    claws = Load("Swarm", (0, 0, 0), (damage,) * 3, traits=frozenset({LoadTrait.SWARM}))
    swarm = platoon(9, *victim.at.hex, guns=(claws,), swarming=1, kind=kind, **ENEMY)
    return battle(ground or plain(), replace(victim, traits=frozenset({Trait.SWARMED})), swarm)


def swarmed(*position):
    return move(swarming(*position)).activation.order


def test_a_swarmed_mek_drops_prone_when_the_troops_do_more_harm_than_a_fall():
    assert swarmed(mek(1, 8, 8), Kind.BATTLE_ARMOR, 15).steps[-1] is Step.PRONE


def test_a_swarmed_mek_that_could_never_get_up_again_stays_on_its_feet():
    victim = mek(1, 8, 8)
    victim = replace(victim, crew=replace(victim.crew, piloting=11))
    assert Step.PRONE not in swarmed(victim, Kind.BATTLE_ARMOR, 15).steps


@pytest.mark.parametrize(("kind", "wades"), [(Kind.INFANTRY, True), (Kind.BATTLE_ARMOR, False)])
def test_a_swarmed_mek_wades_in_to_drown_troops_that_have_no_armour(kind, wades):
    lake = board(*["....."] * 3, "22222", ".....")
    assert (swarmed(mek(1, 2, 2, walk=6), kind, 15, lake).destination.y == 3) == wades


def test_a_swarmed_mek_that_was_refused_leave_to_drop_does_not_ask_again():
    state = swarming(mek(1, 8, 8), Kind.BATTLE_ARMOR, 15)
    order = move(state).activation.order
    memory = move(state, rejected=(Rejection(1, order, len(order.steps) - 1),)).memory
    assert Step.PRONE not in move(state, memory).activation.order.steps


MAY_ENTER = frozenset({Trait.MAY_ENTER})


def jumper(x, y, jump):
    return mek(1, x, y, jump=jump, traits=MAY_ENTER)


def protomek(x, y):
    return mek(
        1,
        x,
        y,
        guns=(MEDIUM_LASER,),
        tons=9,
        kind=Kind.PROTOMEK,
        height=0,
        heat=None,
        traits=MAY_ENTER,
    )


@pytest.mark.parametrize(
    ("unit", "wall", "goes_in"),
    [
        (jumper(1, 1, 2), "HHH", True),
        (jumper(1, 1, 5), "HHH", False),
        (protomek(1, 1), "HHH", True),
        (protomek(1, 0), ".H.", False),
    ],
    ids=["too high to jump", "can jump it", "walled in", "a way round"],
)
def test_a_jumping_mek_or_a_protomek_goes_through_a_building_only_if_it_must(unit, wall, goes_in):
    state = battle(board("...", "...", wall, *["..."] * 24), unit, foe(9, 1, 26))
    state, activations, _ = march(state, 3)
    assert state.by_id[1].at.hex.y > 2
    assert any(activation.order.inside for activation in activations) == goes_in


@pytest.mark.parametrize("unit", [jumper(2, 1, 2), protomek(2, 1)], ids=["jumper", "ProtoMek"])
def test_a_unit_under_heavy_fire_shelters_in_a_strong_building(unit):
    ground = plain(5, 12).with_ground(Hex(2, 0), ground_of(building=3, bldg_elev=3, bldg_cf=90))
    unit = replace(unit, weapons=mek(1, 0, 0, guns=(AC5, AC5)).weapons)
    enemies = (foe(n, n - 6, 6, guns=(replace(PPC, minimum_range=0),) * 3) for n in (6, 8, 10))
    order = move(battle(ground, unit, *enemies)).activation.order
    assert (order.destination, order.inside) == (Hex(2, 0), True)


def test_a_swarmed_mek_does_not_throw_itself_down_for_a_few_troopers():
    assert Step.PRONE not in swarmed(mek(1, 8, 8), Kind.BATTLE_ARMOR, 3).steps


def test_a_swarmed_mek_does_not_think_that_it_can_step_back_and_shoot_the_troops():
    choices = move(swarming(mek(1, 8, 8), Kind.BATTLE_ARMOR, 15)).activation.choices
    assert not {"fire_dealt", "kicks"} & {name for choice in choices for name, _ in choice.terms}
