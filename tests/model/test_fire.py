"""Shots: the numbers that they need, and what they do. Every gunner's skill is 4."""

from dataclasses import replace

import pytest

from sds.battle.orders import FireOrder, Shot
from sds.battle.unit import Moved
from sds.battle.words import Gait
from tests.model.designs import designs
from tests.model.pieces import Piece, with_munition
from tests.model.table import IllegalOrderError, Table

LASER, CANNON = "LA Medium Laser", "RT AC/20"
ARTEMIS, STREAK, ULTRA = "LA LRM 15 Artemis", "HD Streak SRM 2", "LT Ultra AC/5 x2"
HILL = {(4, 3): "level:4", (3, 3): "level:4", (5, 3): "level:4"}


def firing(blue="Hunchback", red="Hunchback", gap=3, **position):
    return Table(blue, red, gap=gap, phase="firing", **position)


def fired(table, name, dice):
    table.fire(1, name)
    return table.end_phase(dice)


@pytest.mark.parametrize(
    ("gap", "number"),
    [(1, 7), (3, 5), (4, 4), (6, 4), (7, 6), (12, 6), (13, 8), (18, 8), (19, None)],
)
def test_range_and_minimum_range(gap, number):
    assert firing("Griffin", gap=gap).shots(1).get("RA PPC") == number


@pytest.mark.parametrize(
    ("heat", "number"), [(7, 4), (8, 5), (12, 5), (13, 6), (16, 6), (17, 7), (23, 7), (24, 8)]
)
def test_heat_spoils_the_aim(heat, number):
    assert firing(Piece(heat=heat)).shots(1)[LASER] == number


@pytest.mark.parametrize(
    ("blue", "red", "position", "number"),
    [
        (Piece(moved=Moved(Gait.RUN, 5, 2, 2)), Piece(), {}, 6),
        (Piece(), Piece(moved=Moved(Gait.JUMP, 5, 3, 3)), {}, 7),
        (Piece(), Piece(traits="shut_down"), {}, 0),
        (Piece(), Piece(prone=True), {}, 5),
        (Piece(), Piece(prone=True), {"gap": 1}, 2),
        (Piece(prone=True), Piece(), {}, 6),
        (Piece(), Piece(), {"terrain": {5: "woods:1"}}, 5),
        (Piece(), Piece(), {"terrain": {5: "woods:2"}}, 6),
        (Piece(), Piece(), {"terrain": {3: "woods:1", 4: "woods:1"}}, 6),
        (Piece(), Piece(), {"terrain": {3: "woods:1", 4: "woods:2"}}, None),
        (Piece(), Piece(), {"terrain": {4: "level:1"}}, 5),
        (Piece(), Piece(), {"terrain": {4: "level:2"}}, None),
        (Piece(broken="HD sensors"), Piece(), {}, 6),
        (Piece(broken="HD sensors, HD sensors"), Piece(), {}, None),
        (Piece(broken="LA upper_arm"), Piece(), {}, 5),
        (Piece(broken="LA upper_arm, LA lower_arm"), Piece(), {}, 6),
        (Piece(broken="LA lower_arm"), Piece(), {"edition": "core"}, 4),
        (Piece(broken="LA shoulder, LA upper_arm"), Piece(), {}, 8),
        (Piece(broken="RA shoulder, LA hand"), Piece(), {}, 4),
        (Piece(broken="LA shoulder", heat=24), Piece(), {}, 12),
        (Piece(broken="LA shoulder", heat=24), Piece(prone=True), {}, None),
        (Piece(prone=True, lost="RA"), Piece(), {}, None),
        (Piece(prone=True, lost="RA"), Piece(), {"edition": "core"}, 6),
        (Piece(traits="shut_down"), Piece(), {}, None),
        (Piece(prone=True), Piece(), {"terrain": {2: "water:1"}}, None),
    ],
)
def test_what_adds_to_a_shot_or_forbids_it(blue, red, position, number):
    assert firing(blue, red, **position).shots(1).get(LASER) == number


@pytest.mark.parametrize(
    ("design", "name", "broken"),
    [
        ("Centurion", "CT ER Medium Laser", "LT targeting_computer"),
        ("Agrotera", "LA ER PPC", "LA aes"),
    ],
)
def test_equipment_that_helps_the_aim_stops_when_it_is_hit(design, name, broken):
    assert [firing(Piece(design, broken=each)).shots(1)[name] for each in ("", broken)] == [3, 4]


@pytest.mark.parametrize(("gap", "number"), [(6, 4), (7, 7), (13, 10)])
def test_stealth_armour_adds_one_at_medium_range_and_two_at_long(gap, number):
    assert firing("Griffin", Piece("Raven", traits="stealth"), gap).shots(1)["RA PPC"] == number


@pytest.mark.parametrize(("evasion", "number"), [(0, 4), (1, 4), (2, 4), (3, 5)])
def test_precision_rounds_take_up_to_two_off_the_target_s_movement(evasion, number):
    target = Piece(moved=Moved(Gait.RUN, 1 + 2 * evasion, 2, evasion))
    assert firing(with_munition("Hunchback", "precision"), target).shots(1)[CANNON] == number


@pytest.mark.parametrize(
    ("place", "edition", "numbers"),
    [((5, 4), "total_warfare", "45"), ((6, 2), "total_warfare", "64"), ((6, 2), "core", "54")],
)
def test_a_second_target_adds_one_ahead_and_two_elsewhere(place, edition, numbers):
    table = firing(red=[Piece(), Piece(at=place)], edition=edition)
    table.fire(1, (LASER, 3), CANNON)
    assert [line.split("needs ")[1][0] for line in table.end_phase("2, 2")] == list(numbers)


def test_with_no_target_ahead_the_first_is_the_primary():
    table = firing(red=[Piece(at=(2, 2)), Piece(at=(6, 2))])
    table.fire(1, "RA Medium Laser", (LASER, 3))
    assert [line.split("needs ")[1][0] for line in table.end_phase("2, 2")] == ["4", "6"]


def test_a_stealthy_unit_cannot_be_a_second_target():
    table = firing(red=[Piece(), Piece("Raven", at=(5, 4), traits="stealth")])
    table.fire(1, CANNON, (LASER, 3))
    assert table.end_phase("2") == ["1 attacks 2 with AC/20: needs 4, rolls 2"]


def test_a_mek_that_is_down_leans_on_one_arm_and_a_sound_quad_on_none():
    table = firing(Piece(prone=True))
    table.fire(1, LASER, "RA Medium Laser", CANNON)
    assert len(table.end_phase("2, 2")) == 2
    assert firing(Piece("Scorpion", prone=True)).shots(1)["RT SRM 6"] == 4


def test_a_torso_twists_one_hexside_to_bring_a_weapon_to_bear():
    table = firing(red=Piece(at=(6, 2)))
    for aim, words in ((3, "not offered"), (1, "cannot turn")):
        with pytest.raises(IllegalOrderError, match=words):
            table.fire(1, CANNON, aim=aim)
    table.fire(1, CANNON, aim=2)
    assert (table[1].at.facing, table[1].at.aim) == (3, 2)


def test_a_shot_that_was_not_offered_is_refused():
    table = firing()
    for shots in ((Shot(99, 0, 2),), (Shot(10, 0, 2),) * 2):
        with pytest.raises(IllegalOrderError):
            table.play(1, FireOrder(shots=shots))
    with pytest.raises(IllegalOrderError, match="cannot spot"):
        table.fire(1, spot=1)
    assert table.end_phase() == []


@pytest.mark.parametrize(("dice", "points"), [("3", 0), ("4, location 7", 5)])
def test_a_shot_hits_on_its_number(dice, points):
    assert fired(firing(), LASER, dice).damage(2) == points


@pytest.mark.parametrize(
    ("facing", "row"),
    [
        (0, "CT RA RA RL RT CT LT LL LA LA HD"),
        (1, "CT RA RA RL RT CT LT LL LA LA HD"),
        (2, "LT LL LA LA LL LT CT RT RA RL HD"),
        (3, "CT RA RA RL RT CT LT LL LA LA HD"),
        (4, "RT RL RA RA RL RT CT LT LA LL HD"),
    ],
)
def test_the_table_of_a_mek_s_locations(facing, row):
    for roll, location in enumerate(row.split(), start=2):
        table = firing(red=Piece("Atlas", facing=facing))
        more = {2: "critical 7", 12: "consciousness 12"}.get(roll, "")
        assert fired(table, LASER, f"8, {roll}, {more}")[1] == f"2 takes 5 on {location} (weapon)"
        assert table.points(2, "CT")[1] == (9 if (facing, location) == (3, "CT") else 14)


@pytest.mark.parametrize(("roll", "points"), [(5, 0), (9, 0), (7, 5)])
def test_partial_cover_takes_the_hits_on_the_legs(roll, points):
    assert fired(firing(terrain={4: "level:1"}), LASER, f"8, {roll}").damage(2) == points


def test_damage_can_fall_with_range():
    for gap, points in ((2, 9), (3, 7), (6, 5)):
        assert fired(firing("Agrotera", gap=gap), "RA Medium VSP Laser", "8, 7").damage(2) == points


@pytest.mark.parametrize(
    ("design", "name", "target", "points"),
    [
        ("Hunchback", LASER, "Mantis", 2),
        ("Hatchetman", "RT AC/10", "Panther", 5),
        ("Hatchetman", "RT AC/10", "Mantis", 10),
    ],
)
def test_a_weapon_s_kind_decides_what_special_armour_makes_of_it(design, name, target, points):
    table = firing(design, target)
    before = table.points(2, "CT")[0]
    fired(table, name, "8, 7")
    assert before - table.points(2, "CT")[0] == points


@pytest.mark.parametrize(
    ("roll", "groups"), [(2, [5, 1]), (4, [5, 4]), (5, [5, 5, 2]), (9, [5, 5, 5, 1])]
)
def test_long_range_missiles_strike_in_fives(roll, groups):
    story = fired(firing("Atlas", gap=7), "LT LRM 20", f"8, missiles {roll}, 7x{len(groups)}")
    assert story[1:] == [f"2 takes {points} on CT (weapon)" for points in groups]


def test_each_short_range_missile_has_its_own_location():
    story = fired(firing("Scorpion"), "RT SRM 6", "8, missiles 4, locations 6, 7, 8")
    assert story[1:] == [f"2 takes 2 on {location} (weapon)" for location in ("RT", "CT", "LT")]


@pytest.mark.parametrize(
    ("broken", "others", "missiles"),
    [
        ("", [], 12),
        ("LA fire_control", [], 9),
        ("", [Piece("Raven", at=(4, 15))], 9),
        ("", [Piece("Raven", at=(4, 16))], 12),
        ("", [Piece("Raven", at=(4, 15), broken="LT ecm")], 12),
    ],
)
def test_artemis_adds_two_unless_it_is_hit_or_ecm_is_within_six_hexes(broken, others, missiles):
    table = firing(Piece("Catapult", broken=broken), [Piece(), *others], gap=7)
    story = fired(table, ARTEMIS, f"8, missiles 7, locations 7x{-(-missiles // 5)}")
    assert story.damage(2) == missiles


@pytest.mark.parametrize(
    ("target", "missiles", "heat"),
    [
        (Piece("Atlas"), 6, 1),
        (Piece("Atlas", facing=3), 12, 0),
        (Piece("Atlas", rounds=0), 12, 0),
        (Piece("Atlas", broken="LA anti_missile"), 12, 0),
        (Piece("Atlas", traits="shut_down"), 12, 0),
    ],
)
def test_an_anti_missile_system_takes_four_off_a_flight_from_ahead(target, missiles, heat):
    table = firing("Atlas", Piece(**{**vars(target), "heat": 20}), gap=7)
    story = fired(table, "LT LRM 20", f"12, missiles 7, locations 7x{-(-missiles // 5)}")
    assert (story.damage(2), table[2].heat.level) == (missiles, heat)


def test_an_anti_missile_system_spends_a_round_on_the_most_dangerous_flight_hit_or_miss():
    table = firing("Shadow Hawk", "Atlas", gap=7)
    table.fire(1, STREAK, "RT LRM 20")
    assert table.end_phase("Streak 12, locations 7x2, LRM 2").damage(2) == 4
    bins = [
        each.amount
        for each in table[2].internals.components
        if "Anti-Missile System A" in each.name
    ]
    assert bins == [11]


@pytest.mark.parametrize(
    ("dice", "points", "rounds", "heat"), [("3", 0, 50, 0), ("4, locations 7x2", 4, 49, 2)]
)
def test_a_streak_spends_nothing_without_a_lock_and_all_hit_with_one(dice, points, rounds, heat):
    table = firing(Piece("Shadow Hawk"), gap=1)
    assert fired(table, STREAK, dice).damage(2) == points
    assert (table.loads(1)[STREAK], table[1].heat.built) == (rounds, heat)


@pytest.mark.parametrize(("dice", "points"), [("d3", 0), ("d4, location 7", 1)])
def test_an_anti_missile_system_stops_a_single_missile_on_three_or_less(dice, points):
    atlas = designs()["Atlas"]
    (rack,) = (gun for gun in atlas.weapons if gun.name == "LRM 20")
    single = replace(rack, loads=(replace(rack.loads[0], projectiles=1),))
    table = firing(Piece(replace(atlas, weapons=(single,))), "Atlas", gap=7)
    assert fired(table, "LT LRM 20", f"12, {dice}").damage(2) == points


def test_against_an_anti_missile_system_a_streak_rolls_as_eleven_less_four():
    assert fired(firing("Shadow Hawk", "Atlas"), STREAK, "8, location 7").damage(2) == 2


@pytest.mark.parametrize(("roll", "shells"), [(7, 1), (8, 2)])
def test_an_ultra_autocannon_fires_two_rounds_and_the_second_hits_on_eight(roll, shells):
    table = firing("Shadow Hawk")
    assert fired(table, ULTRA, f"8, shells {roll}, locations 7x{shells}").damage(2) == 5 * shells
    assert table.loads(1)[ULTRA] == 18


@pytest.mark.parametrize(
    ("design", "name", "jams_on"),
    [
        ("Shadow Hawk", "LT Ultra AC/5", 1),
        ("Shadow Hawk", ULTRA, 2),
        ("Centurion", "RA RAC/5 x3", 2),
        ("Centurion", "RA RAC/5 x4", 3),
        ("Centurion", "RA RAC/5 x5", 3),
        ("Centurion", "RA RAC/5 x6", 4),
    ],
)
def test_rapid_fire_jams_on_a_low_roll(design, name, jams_on):
    for roll in range(max(jams_on, 2), jams_on + 2):
        table = firing(design, gap=13)
        fired(table, name, str(roll))
        assert (name not in table.loads(1)) == (roll == jams_on)


def test_a_gun_with_one_round_left_fires_it_singly_and_then_no_more():
    table = firing(Piece("Shadow Hawk", rounds=1))
    assert ULTRA not in table.loads(1)
    fired(table, "LT Ultra AC/5", "2")
    assert "LT Ultra AC/5" not in table.loads(1)


def test_a_weapon_does_not_fire_when_another_has_emptied_the_bins():
    table = firing(Piece("Pegasus", rounds=1))
    guns = [gun.id for gun in table[1].weapons if gun.name == "SRM 6"]
    table.play(1, FireOrder(shots=tuple(Shot(gun, 0, 2) for gun in guns)))
    assert len(table.end_phase("2")) == 1


def test_a_rocket_launcher_fires_once():
    table = firing("Flea")
    fired(table, "RT RL 10 Ammo", "2")
    assert "RT RL 10 Ammo" not in table.loads(1)


@pytest.mark.parametrize(
    ("gait", "shots", "number"),
    [(Moved(), [], 5), (Moved(Gait.WALK, 1, 1), [], 6), (Moved(), [("RA PPC", 3)], 6)],
)
def test_a_friend_spots_for_a_launcher_behind_a_hill(gait, shots, number):
    friends = [Piece("Atlas"), Piece("Griffin", at=(0, 6), moved=gait)]
    table = firing(friends, gap=7, terrain=HILL)
    assert table.shots(1, 3) == {}
    table.fire(2, *shots, spot=3, aim=2)
    assert table.shots(1, 3) == {"LT LRM 20": number}


def test_a_spotter_adds_one_to_its_own_shots():
    table = firing()
    table.fire(1, LASER, spot=2)
    assert table.end_phase("4") == ["1 attacks 2 with Medium Laser: needs 5, rolls 4"]


def test_artemis_does_not_guide_indirect_fire():
    table = firing([Piece("Catapult"), Piece(at=(0, 6))], gap=7, terrain=HILL)
    table.fire(2, spot=3)
    table.fire(1, (ARTEMIS, 3))
    assert table.end_phase("12, missiles 7, locations 7x2").damage(3) == 9
