"""Ground that harms a unit is weighed by its rules. The right answers are model-labelled."""

from dataclasses import replace

import pytest

from sds.battle.board import Board, Ground, Terrain
from sds.battle.dice import odds
from sds.battle.footing import Chassis, Traction
from sds.battle.hazards import Exposed, Visit, dangers
from sds.battle.hexes import Hex
from sds.battle.moves import occupancy, reach
from sds.battle.poses import Pace
from sds.battle.state import Shell
from sds.battle.structures import damaged
from sds.battle.unit import Mobility, Stance
from sds.battle.words import Feature, Kind, Motive, Trait
from tests.planner.builders import (
    GROUNDS,
    MEDIUM_LASER,
    PPC,
    battle,
    board,
    foe,
    march,
    mek,
    move,
    plain,
    platoon,
    tank,
    trodden,
)

LASERS = (MEDIUM_LASER,) * 4


def across(band, unit, rounds=6):
    """Send a unit over a band of ground at an enemy beyond. Returns what it trod and its row."""
    ground = board(*["." * len(band)] * 5, band, band, *["." * len(band)] * 16)
    state, activations, _ = march(battle(ground, unit, foe(9, 3, 22)), rounds)
    return trodden(ground, activations), state.by_id[1].at.hex.y


@pytest.mark.parametrize("make", [mek, tank])
@pytest.mark.parametrize(("tons", "bridge"), [(80, "B"), (40, "b")])
def test_a_unit_takes_the_nearest_bridge_that_bears_it(make, tons, bridge):
    ground = board(
        *["........."] * 4, "...|...|.", *["===b===B="] * 2, "...|...|.", *["........."] * 15
    )
    unit = make(1, 3, 1, guns=LASERS, tons=tons)
    state, activations, _ = march(battle(ground, unit, foe(9, 3, 22)), 6)
    assert set(trodden(ground, activations)) - {".", "|"} == {bridge}
    assert state.by_id[1].at.hex.y > 7


def test_a_bridge_that_has_been_shot_up_is_no_longer_trusted():
    ground = board(".|.", "=B=", ".|.", *["..."] * 15)
    for strength, crosses in ((60, True), (30, False)):
        weakened = damaged(ground, ((Hex(1, 1), strength),))
        state, _, _ = march(battle(weakened, tank(1, 1, 0, guns=LASERS), foe(9, 1, 17)), 2)
        assert (state.by_id[1].at.hex.y > 1) == crosses


@pytest.mark.parametrize(
    ("hazard", "unit"),
    [
        ("i", tank(1, 3, 2, guns=LASERS)),
        ("i", mek(1, 3, 2, guns=LASERS, walk=5, jump=5)),
        ("f", tank(1, 3, 2, guns=LASERS)),
        ("m", tank(1, 3, 2, guns=LASERS)),
        ("q", mek(1, 3, 2, guns=LASERS)),
        ("x", mek(1, 3, 2, guns=LASERS)),
        ("u", mek(1, 3, 2, guns=LASERS)),
        ("2", mek(1, 3, 2, guns=LASERS, traits=frozenset({Trait.DROWNS}))),
    ],
)
def test_a_hazard_with_a_way_round_is_gone_round(hazard, unit):
    path, row = across(hazard * 7 + "..", unit)
    assert hazard not in path
    assert row > 7


def test_a_mek_walks_through_a_fire_that_a_tank_would_not():
    assert "f" in across("f" * 7 + "..", mek(1, 3, 2, guns=LASERS))[0]


def test_a_mek_that_would_drown_never_enters_deep_water():
    assert across("2" * 9, mek(1, 3, 2, traits=frozenset({Trait.DROWNS})), rounds=14)[1] < 5


@pytest.mark.parametrize(
    ("key", "kind", "traction", "visit", "harm", "expected"),
    [
        ("i", Kind.VEHICLE, Traction.TRACKS, Visit.ENTERING, "wrecked", 1 / 6),
        ("i", Kind.VEHICLE, Traction.HOVER, Visit.ENTERING, "wrecked", 0),
        ("i", Kind.MEK, Traction.LEGS, Visit.LANDING, "falls", 1 / 2 + 26 / 36 / 2),
        ("f", Kind.INFANTRY, Traction.FEET, Visit.STAYING, "wrecked", 21 / 36),
        ("f", Kind.MEK, Traction.LEGS, Visit.STAYING, "heat", 5),
        ("m", Kind.VEHICLE, Traction.TRACKS, Visit.LANDING, "wrecked", 1 / 2),
        ("x", Kind.MEK, Traction.LEGS, Visit.ENTERING, "damage", 30 * 21 / 36),
    ],
)
def test_a_hazard_s_odds_are_its_rule_s(key, kind, traction, visit, harm, expected):
    unit = Exposed(kind, Chassis(traction, troops=kind is Kind.INFANTRY), piloting=5)
    (danger,) = dangers(GROUNDS[key], unit, visit)
    assert getattr(danger, harm) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("terrain", "traction", "needs"),
    [
        (Terrain(Feature.SWAMP, 1), Traction.LEGS, 6),
        (Terrain(Feature.SWAMP, 1), Traction.TRACKS, 7),
        (Terrain(Feature.SWAMP, 1), Traction.FEET, 5),
        (Terrain(Feature.MUD, 1), Traction.WHEELS, 5),
        (Terrain(Feature.SNOW, 2), Traction.LEGS, 5),
        (Terrain(Feature.TUNDRA, 1), Traction.TRACKS, 5),
    ],
)
def test_the_roll_against_sticking_counts_the_unsteady_ground_too(terrain, traction, needs):
    unit = Exposed(Kind.MEK, Chassis(traction, troops=traction is Traction.FEET), piloting=5)
    (danger,) = dangers(Ground(0, (terrain,)), unit, Visit.ENTERING)
    assert danger.stuck == pytest.approx(1 - odds(needs))


def test_a_hex_of_swamp_mud_and_thin_snow_takes_one_roll():
    mire = Ground(0, tuple(Terrain(name, 1) for name in (Feature.SWAMP, Feature.MUD, Feature.SNOW)))
    (danger,) = dangers(mire, Exposed(Kind.MEK, Chassis(Traction.LEGS), 5), Visit.ENTERING)
    assert danger.stuck == pytest.approx(1 - odds(7))


def test_a_turn_on_ice_risks_a_skid_even_at_a_walk():
    rink, walker = (
        Board(9, 9, (Ground(0, (Terrain(Feature.ICE, 1),)),), (0,) * 81),
        mek(1, 4, 2, walk=6),
    )
    poses = reach(rink, walker, occupancy(rink, walker, ())).poses
    walks = poses[poses["pace"] == Pace.WALK]
    straight, swerved = (walks[walks["hex"] == rink.index(at)] for at in (Hex(4, 4), Hex(5, 3)))
    assert straight["falls"].min() == 0
    assert swerved["falls"].min() >= 1 - odds(walker.crew.piloting + 3)


@pytest.mark.parametrize("feature", [Feature.HAZARDOUS_LIQUID, Feature.BLACK_ICE])
def test_the_hazards_of_newer_megameks_are_not_open_ground(feature):
    unit = Exposed(Kind.MEK, Chassis(Traction.LEGS), piloting=5)
    (danger,) = dangers(Ground(0, (Terrain(feature, 0),)), unit, Visit.LANDING)
    assert any(danger)


def test_a_mek_wades_out_of_deep_water_at_once():
    ground = board(*["." * 15] * 3, *[".....22222....."] * 5, *["." * 15] * 9)
    diver = mek(1, 7, 5, stance=Stance(Hex(7, 5), 3, 3, elevation=-2))
    assert "." in trodden(ground, march(battle(ground, diver, foe(9, 7, 14)), 4)[1])


def test_a_tank_with_a_good_shot_leaves_a_burning_hex():
    for key, stays in ((".", True), ("f", False)):
        ground = board(*["." * 15] * 6, f".......{key}.......", *["." * 15] * 10)
        target = foe(9, 7, 10, guns=(), walk=0)
        state = battle(ground, tank(1, 7, 6, guns=(PPC, PPC), walk=3), target)
        assert (move(state).activation.order.destination == Hex(7, 6)) == stays


def test_in_low_gravity_a_mek_keeps_to_the_speed_that_its_legs_bear():
    light = Mobility(walk=8, run=12, jump=8, cool_walk=8, safe_run=6, safe_jump=4)
    state = battle(plain(9, 40), mek(1, 4, 1, jump=8, mobility=light), foe(9, 4, 39))
    assert move(state).activation.order.destination.y == 7


@pytest.mark.parametrize("rounds", [0, 1, 2])
@pytest.mark.parametrize(("damage", "blast"), [(20, 1), (25, 2)])
def test_a_unit_keeps_out_from_under_its_own_shells_until_they_land(rounds, damage, blast):
    state = battle(plain(17, 30), mek(1, 8, 1), foe(9, 8, 29))
    usual = move(state).activation.order.destination
    shelled = replace(state, shells=(Shell(usual, rounds, damage),))
    assert move(shelled).activation.order.destination.distance(usual) > blast


def test_slow_troops_leave_their_woods_in_time_for_a_shell_that_is_two_rounds_off():
    wood = Hex(4, 4)
    state = battle(
        board(*["." * 9] * 4, "....w....", *["." * 9] * 9), platoon(1, *wood), foe(9, 4, 5, guns=())
    )
    assert move(state).activation.order.destination == wood
    for rounds in (2, 1, 0):
        state, _, _ = march(replace(state, shells=(Shell(wood, rounds, 25),)), 1)
    assert state.by_id[1].at.hex.distance(wood) == 3


def test_a_light_mek_that_moves_first_stays_out_of_reach_of_a_crippling_kick():
    jenner = mek(1, 8, 3, guns=LASERS, tons=25, walk=7, jump=5)
    awesome = foe(9, 8, 10, guns=(PPC,) * 3, tons=80, walk=3, done=False, moved=None)
    activation = move(battle(plain(), jenner, awesome)).activation
    assert activation.order.destination.distance(Hex(8, 10)) > 4


def test_a_hovercraft_fears_a_sideslip_off_the_map_far_more_than_one_in_the_open():
    def risk(rows):
        ground = board(*[".#"] * 6, "..", *[".#"] * (rows - 7))
        craft = tank(1, 0, 0, walk=6, mode=Motive.HOVER)
        poses = reach(ground, craft, occupancy(ground, craft, [])).poses
        return poses["falls"][poses["hex"] == ground.index(Hex(1, 6))].min()

    assert risk(8) > 3 * risk(12) > 0
