"""Infantry and battle armour."""

from dataclasses import replace

import pytest

from sds.battle.unit import Moved
from sds.battle.words import Gait
from sds.model.game import Game
from tests.model.designs import designs
from tests.model.pieces import Piece
from tests.model.table import IllegalOrderError, Table

RIFLE = "TPRS Auto-Rifle (Modern, Generic)"


def volley(blue, red, shot, dice, terrain="", gap=1):
    table = Table(blue, red, gap=gap, terrain=terrain, phase="firing")
    table.fire(1, shot)
    return table, table.end_phase(dice)


def test_troops_turn_for_nothing_and_always_go_one_hex():
    table = Table("Rifles", terrain="woods:2")
    with pytest.raises(IllegalOrderError, match="step 5: it has too few"):
        table.move(1, "left*3 forward*2")
    table.move(1, "left*3 forward")
    assert (table.place(1), table[1].moved.gait) == ((4, 1), "walk")


def test_they_shoot_as_well_after_a_jump_and_are_harder_to_hit():
    table = Table("Elementals")
    table.jump(1, (4, 5))
    assert (table[1].moved.attacker_modifier, table[1].moved.target_modifier) == (0, 2)


def test_they_keep_out_of_water():
    with pytest.raises(IllegalOrderError, match="cannot enter"):
        Table("Rifles", terrain={3: "water:1"}).move(1, "forward")


def test_a_fire_kills_them_unless_they_roll_eight():
    assert Table("Rifles", terrain={3: "fire:1"}).move(1, "forward", "escape 8") == []
    assert Table("Rifles", terrain={3: "fire:1"}).move(1, "forward", "escape 7").of("is out")


def test_a_platoon_with_no_points_fires_only_if_it_has_not_moved():
    rifles = designs()["Rifles"]
    slow = replace(rifles, mobility=replace(rifles.mobility, walk=0, run=0))
    assert Table(Piece(slow), gap=1, phase="firing").shots(1) == {RIFLE: 4}
    assert Table(Piece(slow, moved=Moved(Gait.WALK, 1)), gap=1, phase="firing").shots(1) == {}


@pytest.mark.parametrize(
    ("blue", "shot", "dice", "damage"),
    [
        ("Hunchback", "RT AC/20", "", 2),
        ("Hunchback", "HD Small Laser", "", 1),
        ("Pegasus", "TU SRM 6", "", 3),
        ("Vedette", "FR Machine Gun", "d3, d4", 7),
        ("Rifles", RIFLE, "troopers 12", 15),
        ("Elementals", "Point Small Laser", "troopers 7", 3),
    ],
)
def test_each_sort_of_weapon_takes_its_own_toll_of_a_platoon(blue, shot, dice, damage):
    table, _ = volley(blue, "Rifles", shot, f"to hit 12, {dice}", {3: "rough:1"})
    assert table.points(2, "TPRS") == (0, 0, 28 - damage)


def test_a_platoon_in_the_open_loses_twice_as_many():
    table, _ = volley("Hunchback", "Rifles", "RT AC/20", "to hit 12")
    assert table.points(2, "TPRS") == (0, 0, 24)


def test_a_platoon_fires_with_the_troopers_that_it_has_in_groups_of_two():
    few = Piece("Rifles", structure={"TPRS": 10})
    _, story = volley(few, "Vedette", RIFLE, "to hit 12, troopers 12, location 7x3")
    assert [line.split()[2] for line in story.of("takes")] == ["2", "2", "1"]


def test_troopers_who_fall_in_a_phase_still_fire_in_it():
    table = Table("Rifles", "Rifles", gap=1, phase="firing")
    table.fire(1, RIFLE)
    story = table.fire(2, (RIFLE, 1), dice="to hit 12, troopers 12, to hit 12, troopers 12")
    assert (story.damage(1), story.damage(2), len(story.of("troopers killed"))) == (15, 15, 2)


@pytest.mark.parametrize(
    ("blue", "shot", "number"), [("Hunchback", "RT AC/20", 5), ("Rifles", RIFLE, 4)]
)
def test_battle_armour_is_harder_to_hit_except_for_troops(blue, shot, number):
    assert Table(blue, "Elementals", gap=1, phase="firing").shots(1)[shot] == number


def test_a_hit_kills_one_suit_at_most_and_the_rest_fire_without_it():
    table, story = volley("Hunchback", "Elementals", "RT AC/20", "to hit 12, suit #4")
    assert story[1:] == ["2 takes 20 on Trooper 5 (weapon)", "2 loses Trooper 5"]
    assert [load.projectiles for gun in table[2].weapons[:2] for load in gun.loads] == [4, 8]
    assert 0.7 < table[2].battle_value / table[2].full_battle_value < 0.9


def test_a_suit_that_is_lost_is_not_hit_again():
    thinned = Piece("Elementals", structure={"Trooper 1": 0, "Trooper 3": 0})
    table, _ = volley("Hunchback", thinned, "HD Small Laser", "to hit 12, suit #1")
    assert table.points(2, "Trooper 4") == (7, 0, 1)


def test_a_squad_spends_a_round_for_all_its_launchers_and_resumes_without_it():
    table = Table("Elementals", "Vedette", gap=2, phase="firing", rounds=2)
    table.fire(1, "Point SRM 2")
    table.end_phase("to hit 2, initiative 2, 12")
    first_seen = {1: replace(designs()["Elementals"], id=1)}
    table.game = Game.resume(table.game.turn(), 0, designs=first_seen)
    assert table.loads(1)["Point SRM 2"] == 1


@pytest.mark.parametrize(
    ("design", "gap", "numbers"),
    [("Rifles", 2, [6]), ("Rifles", 3, [8]), ("Rifles", 4, []), ("Jumpers", 9, [8])],
)
def test_small_arms_have_a_table_of_ranges_of_their_own(design, gap, numbers):
    assert list(Table(design, gap=gap, phase="firing").shots(1).values()) == numbers


def test_mechanized_infantry_keep_to_ground_that_their_vehicles_can_cross():
    table = Table("Mechanized", terrain={3: "woods:1", 4: "woods:2"})
    with pytest.raises(IllegalOrderError, match="step 2: it cannot enter"):
        table.move(1, "forward*2")
    table.move(1, "forward left*3 forward")
    assert table.place(1) == (4, 2)


@pytest.mark.parametrize(
    ("blue", "shot", "dice", "damage"),
    [
        ("Hunchback", "RT AC/20", "", 4),
        ("Vedette", "FR Machine Gun", "d3, d4", 3),
        ("Rifles", RIFLE, "troopers 12", 7),
    ],
)
def test_their_vehicles_halve_bullets_and_double_all_else(blue, shot, dice, damage):
    table, _ = volley(blue, "Mechanized", shot, f"to hit 12, {dice}", {3: "rough:1"})
    assert table.points(2, "TPRS") == (0, 0, 28 - damage)


@pytest.mark.parametrize(("troopers", "guns"), [(28, 2), (27, 1), (14, 1), (13, 0)])
def test_a_field_gun_needs_a_trooper_for_each_ton(troopers, guns):
    weapons = Table(Piece("Gunners", structure={"TPRS": troopers}))[1].weapons
    assert sum(bool(gun.loads) for gun in weapons if gun.location == "FGUN") == guns


def test_field_guns_fire_from_a_halt_and_in_place_of_small_arms():
    moved = Piece("Gunners", moved=Moved(Gait.WALK, 1))
    assert list(Table(moved, gap=1, phase="firing").shots(1)) == [RIFLE]
    table = Table("Gunners", gap=1, phase="firing")
    table.fire(1, "FGUN LB 20-X Cluster", RIFLE)
    assert table.end_phase("to hit 2") == ["1 attacks 2 with LB 20-X AC: needs 3, rolls 2"]


@pytest.mark.parametrize(
    ("troops", "gap", "kick"),
    [
        ("Rifles", 1, (3, 1, "full")),
        ("Rifles", 0, (6, 1, "full")),
        ("Elementals", 1, (4, 10, "full")),
    ],
)
def test_a_mek_kicks_troops_beside_it_and_stamps_on_those_at_its_feet(troops, gap, kick):
    assert Table("Hunchback", troops, gap=gap, phase="physical").strikes(1)["kick_left"] == kick
