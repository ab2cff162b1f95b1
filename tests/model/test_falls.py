"""Piloting rolls and falls. A Hunchback's pilot needs 5, and its fall does 5 points."""

import pytest

from sds.battle.internals import Gyro
from tests.model.pieces import Piece, rebuilt
from tests.model.table import Table

LIES_DOWN = "facing d1, location 7, seat belt 12"


def battered(piece=None, points=20, **position):
    table = Table(piece or Piece(), phase="firing", **position)
    table.hit(1, "CT", points)
    return table


def struck(name, piece=None):
    table = Table(piece or Piece(), phase="firing")
    table.hit(1, name.split()[0], 1, f"critical 8, {table.slot(1, name)}", piercing=True)
    return table


def test_twenty_points_in_a_phase_call_for_a_roll_at_one_more():
    assert battered(points=19).end_phase() == []
    assert battered().end_phase("piloting 6") == []
    assert battered().end_phase(f"piloting 5, {LIES_DOWN}")[0] == "1 falls: 20 or more damage"


def test_structure_counts_toward_the_twenty_points_and_an_earlier_phase_does_not():
    table = Table(Piece(armor={"CT": 10}))
    table.hit(1, "CT", 20, "critical 7")
    assert table.end_phase("piloting 6") == []
    table.hit(1, "RT", 19)
    assert table.end_phase() == []


def test_a_hit_that_special_armour_softens_counts_in_full_toward_the_twenty_points():
    table = Table("Mantis", phase="firing")
    table.hit(1, "CT", 20, harm="energy")
    assert table.end_phase("piloting 5, facing d1, location 8, seat belt 12").of("falls")


def test_a_mek_that_is_down_makes_no_roll():
    assert battered(Piece(prone=True)).end_phase() == []


@pytest.mark.parametrize(
    ("name", "number", "reason"),
    [("CT gyro", 8, "a gyro"), ("LL hip", 7, "a leg actuator"), ("RL foot", 6, "a leg actuator")],
)
def test_a_critical_hit_on_the_gyro_or_a_leg_calls_for_a_roll(name, number, reason):
    assert struck(name).end_phase(f"piloting {number}") == []
    story = struck(name).end_phase(f"piloting {number - 1}, {LIES_DOWN}")
    assert story[0] == f"1 falls: {reason} hit"


def test_the_first_hit_on_a_heavy_duty_gyro_calls_for_a_roll_at_two_more():
    heavy = Piece(rebuilt("Hunchback", gyro=Gyro.HEAVY_DUTY))
    assert struck("CT gyro", heavy).end_phase("piloting 7") == []
    assert struck("CT gyro", heavy).end_phase(f"piloting 6, {LIES_DOWN}").of("falls")


def test_each_cause_has_its_own_roll_with_all_the_modifiers_until_one_fails():
    for dice, falls in (("7, 7", 0), (f"7, 6, {LIES_DOWN}", 1), (f"6, {LIES_DOWN}", 1)):
        table = struck("RL foot")
        table.hit(1, "CT", 19)
        assert len(table.end_phase(dice).of("falls")) == falls


@pytest.mark.parametrize(("roll", "wounds"), [("11", 0), ("10, consciousness 12", 1)])
def test_a_destroyed_gyro_brings_a_mek_down_for_good_and_its_pilot_rolls_at_six_more(roll, wounds):
    table = struck("CT gyro", Piece(broken="CT gyro"))
    assert table.end_phase(f"facing d1, location 7, seat belt {roll}")[0] == "1 falls: a gyro hit"
    assert (table[1].crew.hits, "cannot_stand" in table[1].traits) == (wounds, True)


@pytest.mark.parametrize(("design", "locations"), [("Hunchback", 1), ("Scorpion", 2)])
def test_a_lost_leg_brings_a_mek_down_with_no_roll(design, locations):
    table = Table(Piece(design, armor={"LL": 0}, structure={"LL": 1}), phase="firing")
    table.hit(1, "LL", 1, "critical 7")
    story = table.end_phase(f"facing d1, location 7x{locations}, seat belt 12")
    assert (story[0], table[1].at.prone) == ("1 falls: a lost leg", True)


@pytest.mark.parametrize(
    ("face", "facing", "location", "left"),
    [
        (1, 3, "CT", (1, 5, 16)),
        (2, 4, "RT", (15, 4, 12)),
        (3, 5, "RT", (15, 4, 12)),
        (4, 0, "CT", (6, 0, 16)),
        (5, 1, "LT", (15, 4, 12)),
        (6, 2, "LT", (15, 4, 12)),
    ],
)
def test_a_die_gives_the_facing_and_the_side_that_a_mek_falls_on(face, facing, location, left):
    table = battered()
    table.end_phase(f"piloting 2, facing d{face}, location 7, seat belt 12")
    assert (table[1].at.facing, table.points(1, location)) == (facing, left)


@pytest.mark.parametrize(("face", "facing"), [(1, 0), (2, 3), (6, 3)])
def test_under_core_rules_only_a_one_turns_a_falling_mek(face, facing):
    table = battered(edition="core")
    table.end_phase(f"piloting 2, facing d{face}, location 7, seat belt 12")
    assert table[1].at.facing == facing


@pytest.mark.parametrize(
    ("design", "terrain", "groups"),
    [("Griffin", "", [5, 1]), ("Atlas", "", [5, 5]), ("Griffin", "water:1", [3])],
)
def test_a_fall_does_a_tenth_of_the_tonnage_in_fives_and_half_in_water(design, terrain, groups):
    table = battered(Piece(design, armor={"CT": 21}), terrain=terrain)
    hull = "hull 2" * bool(terrain)
    story = table.end_phase(
        f"piloting 2, facing d1, location 8x{len(groups)}, {hull}, seat belt 12"
    )
    assert story[1:] == [f"1 takes {points} on LT (fall)" for points in groups]


@pytest.mark.parametrize(("terrain", "number"), [("", 6), ("sand:1", 7)])
def test_the_pilot_is_hurt_unless_the_failed_roll_is_made_at_a_second_try(terrain, number):
    for belt, wounds in ((number, 0), (f"{number - 1}, consciousness 12", 1)):
        table = battered(terrain=terrain)
        table.end_phase(f"piloting {number - 1}, facing d1, location 7, seat belt {belt}")
        assert table[1].crew.hits == wounds


@pytest.mark.parametrize(("belt", "wounds"), [("8", 0), ("7, consciousness 12", 1)])
def test_the_pilot_of_a_mek_that_falls_as_it_shuts_down_rolls_at_three_more(belt, wounds):
    table = Table(Piece(heat=14 + 13))
    table.end_round(f"shutdown 3, facing d1, location 7, seat belt {belt}")
    assert table[1].crew.hits == wounds


def test_an_unconscious_pilot_falls_and_is_hurt_with_no_roll():
    table = battered(Piece(wounds=1, unconscious=True))
    story = table.end_phase("facing d1, location 7, waking 2")
    assert (story[0], story[-1]) == ("1 falls: 20 or more damage", "1 pilot hit 2, unconscious")


def test_the_pilot_of_a_mek_that_was_already_shut_down_is_hurt_with_no_roll():
    story = battered(Piece(traits="shut_down")).end_phase("facing d1, location 7, consciousness 12")
    assert story[-1] == "1 pilot hit 1"


@pytest.mark.parametrize(
    ("terrain", "number"),
    [("jungle:2", 8), ("sand:1", 7), ("mud:1", 7), ("ice:1", 10), ("woods:1", 6)],
)
def test_the_ground_adds_to_a_piloting_roll(terrain, number):
    assert battered(terrain=terrain).end_phase(f"piloting {number}") == []
    assert battered(terrain=terrain).end_phase(f"piloting {number - 1}, {LIES_DOWN}").of("falls")
