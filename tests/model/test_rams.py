"""Charges, deaths from above and pushes. Unit 2 is an Atlas that has already moved."""

import pytest

from tests.model.pieces import Piece
from tests.model.table import IllegalOrderError, Table

LIES_DOWN = "facing d1, location 7x2, seat belt 12"
CHARGE_LANDS = "to hit 6, its own 10 points 8x2, the target's 15 points 7x3"
DROP_LANDS = "to hit 8, the target's 14 points #2x3, its own 9 points #0, #3"


def facing(blue="Hunchback", red="Atlas", gap=4, position=None, **state):
    return Table(blue, Piece(red, done=True, **state), gap=gap, **(position or {}))


def charging(blue="Hunchback", gap=4, **arguments):
    table = facing(blue, gap=gap, **arguments)
    table.move(1, f"forward*{gap}", ram=2)
    return table


def dropping(**arguments):
    table = facing("Hatchetman", **arguments)
    table.jump(1, (4, 6), ram=2)
    return table


def places(table):
    return table.place(1), table.place(2)


def test_a_unit_that_rams_waits_in_the_hex_before_and_does_not_fire():
    for table in (charging(), dropping()):
        assert (table.place(1), table.actors) == ((4, 5), [2])


def test_a_charge_harms_both_and_drives_the_target_back():
    table = charging()
    story = table.end_round(f"{CHARGE_LANDS}, piloting 7, 7")
    assert story[0] == "1 attacks 2 with charge: needs 6, rolls 6"
    assert (story.damage(1), story.damage(2), places(table)) == (10, 15, ((4, 6), (4, 7)))


@pytest.mark.parametrize(
    ("rolls", "fall"),
    [
        ("6, facing d1, location 7, seat belt 12, 7", "1 falls: its own charge"),
        (f"7, 6, {LIES_DOWN}", "2 falls: being charged"),
    ],
)
def test_after_a_charge_both_roll_at_two_more(rolls, fall):
    assert charging().end_round(f"{CHARGE_LANDS}, piloting {rolls}").of("falls") == [fall]


def test_a_charge_s_modifier_counts_in_the_roll_for_twenty_points_too():
    dice = f"to hit 7, 8x2, 7x4, piloting 7, charged 8, battered 7, {LIES_DOWN}"
    assert charging(gap=5).end_round(dice).of("falls") == ["2 falls: 20 or more damage"]


@pytest.mark.parametrize(
    ("blue", "red", "number"),
    [(Piece(piloting=4), 5, 4), (Piece(), 3, 8), (Piece(broken="CT gyro"), 5, 6)],
)
def test_a_charge_s_number_has_the_difference_in_skill_and_no_damage(blue, red, number):
    table = charging(blue, piloting=red)
    table.steady(2)
    assert table.end_round() == [f"1 attacks 2 with charge: needs {number}, rolls 2"]


def test_a_charge_that_misses_goes_past_to_one_side():
    table = charging()
    table.steady(5, face=1)
    assert (table.end_round()[1:], places(table)) == ([], ((3, 5), (4, 6)))


def test_a_charge_off_a_cliff_drops_the_target_for_each_level():
    table = charging(position={"terrain": {7: "level:-3"}})
    table.steady(9)
    story = table.end_round()
    assert story.of("2 falls") == ["2 falls: a drop"]
    assert story.damage(2) == 15 + 10 * (3 + 1)


def test_a_death_from_above_takes_the_target_s_hex():
    table = dropping()
    story = table.end_round(f"{DROP_LANDS}, piloting 9, 7")
    assert story[0] == "1 attacks 2 with death from above: needs 8, rolls 8"
    assert (story.damage(2), places(table)) == (14, ((4, 6), (4, 7)))
    assert story.of("1 takes") == [f"1 takes {n} (physical attack)" for n in ("5 on RL", "4 on LL")]


@pytest.mark.parametrize(
    ("rolls", "fall"),
    [
        ("8, facing d1, location 7, seat belt 12, 7", "1 falls: its own death from above"),
        (f"9, 6, {LIES_DOWN}", "2 falls: being fallen upon"),
    ],
)
def test_after_a_death_from_above_the_attacker_rolls_at_four_more_and_the_target_two(rolls, fall):
    assert dropping().end_round(f"{DROP_LANDS}, piloting {rolls}").of("falls") == [fall]


def test_a_death_from_above_that_misses_is_a_fall_of_two_levels_on_the_back():
    table = dropping()
    story = table.end_round("to hit 7, facing d1, locations 3, 5, 9, seat belt 6")
    assert story[1] == "1 falls: a missed death from above"
    assert (story.damage(1), table[1].at.facing, places(table)) == (15, 0, ((4, 6), (4, 7)))


def test_a_death_from_above_on_a_target_that_is_gone_is_only_a_hard_landing():
    table = dropping()
    table.hit(2, "HD", 12, "critical 7")
    assert (table.end_round("piloting 9"), table.place(1)) == ([], (4, 6))


def test_a_mek_that_is_knocked_over_in_the_air_falls_once_as_it_misses():
    table = dropping()
    for location in ("LT", "RT"):
        table.hit(1, location, 10)
    story = table.end_round("piloting 5, facing d1, locations 3, 5, 9, seat belt 6")
    assert story.of("falls") == ["1 falls: a missed death from above"]


@pytest.mark.parametrize(
    ("table", "steps", "words"),
    [
        (lambda: facing(red="Vedette"), "forward*4", "cannot ram"),
        (lambda: facing(prone=True), "forward*4", "cannot ram"),
        (lambda: facing(gap=1), "backward forward*2", "cannot ram"),
        (facing, "forward*3", "ends as it enters"),
        (facing, "forward*4 left", "ends as it enters"),
        (lambda: Table(gap=4), "forward*4", "not an enemy that has moved"),
    ],
)
def test_a_charge_against_the_rules_is_refused(table, steps, words):
    with pytest.raises(IllegalOrderError, match=words):
        table().move(1, steps, ram=2)


def pushed(dice, **position):
    table = Table(red=Piece("Atlas", done=True), gap=1, phase="physical", **position)
    return table, table.strike(1, "push", dice=dice)


@pytest.mark.parametrize(
    ("dice", "behind", "rows"),
    [
        ("to hit 3", "", (2, 3)),
        ("to hit 4, piloting 5", "", (3, 4)),
        ("to hit 4, piloting 5", "level:2", (3, 4)),
        ("to hit 4, piloting 5", "level:3", (2, 3)),
        ("to hit 4, piloting 5", "level:-1", (3, 4)),
    ],
)
def test_a_push_moves_both_meks_unless_the_ground_is_in_the_way(dice, behind, rows):
    table, story = pushed(dice, terrain={4: behind})
    assert (places(table), story[1:]) == (tuple((4, row) for row in rows), [])


def test_a_mek_that_is_pushed_rolls_to_stay_up():
    assert pushed(f"to hit 4, piloting 4, {LIES_DOWN}")[1].of("falls") == ["2 falls: a push"]


@pytest.mark.parametrize(("belt", "wounds"), [("3", 0), ("2, consciousness 12", 1)])
def test_after_a_push_off_a_cliff_the_pilot_rolls_for_its_height_alone(belt, wounds):
    dice = f"to hit 4, facing d1, locations 7x5, 8x5, seat belt {belt}"
    table, story = pushed(dice, terrain={4: "level:-4"})
    assert (story.damage(2), table[2].crew.hits) == (50, wounds)


def test_a_push_off_the_map_removes_the_target():
    table, story = pushed("to hit 4", size=(9, 4))
    assert (story[1:], table.place(1)) == (["2 is out: pushed off the board, by 1"], (4, 3))
