"""Bog, ice, fire and magma. A row of the hazard lies just ahead of unit 1."""

import pytest

from sds.battle.hexes import Hex
from sds.battle.words import Feature
from tests.model.pieces import Piece
from tests.model.table import IllegalOrderError, Table

ICE = "water:1 ice:1"
LIES_DOWN = "facing d1, location 7, seat belt 12"


def before(terrain, design="Hunchback", **position):
    return Table(design, terrain={3: terrain}, **position)


@pytest.mark.parametrize(
    ("design", "terrain", "number"),
    [
        ("Hunchback", "swamp:1", 6),
        ("Vedette", "swamp:1", 7),
        ("Vedette", "mud:1", 5),
        ("Hunchback", "tundra:1", 5),
        ("Hunchback", "snow:2", 5),
    ],
)
def test_a_failed_roll_in_a_bog_ends_the_move(design, terrain, number):
    for roll, row in ((number, 4), (number - 1, 3)):
        table = before(terrain, design)
        table.move(1, "forward*2", f"piloting {roll}")
        assert (table.place(1), "stuck" in table[1].traits) == ((4, row), row == 3)
        assert table.actors == [2]


@pytest.mark.parametrize(
    ("design", "terrain"),
    [("Hunchback", "mud:1"), ("Hunchback", "snow:1"), ("Hunchback", "ice:1")]
    + [("Pegasus", terrain) for terrain in ("swamp:1", ICE, "magma:1")],
)
def test_ground_that_calls_for_no_roll(design, terrain):
    table = before(terrain, design)
    assert (table.move(1, "forward*2"), table.place(1)) == ([], (4, 4))


def test_a_mek_that_lands_in_a_bog_sticks_and_goes_nowhere_until_it_makes_its_roll():
    table = before("swamp:1", "Hatchetman", rounds=3)
    table.jump(1, (4, 3))
    table.end_round("initiative 5, 9, piloting 5")
    assert table.speed(1)[2] == 0
    with pytest.raises(IllegalOrderError, match="cannot move"):
        table.move(1, "forward")
    table.end_round("initiative 5, 9, piloting 6")
    assert "stuck" not in table[1].traits


def test_a_mek_that_walked_into_a_bog_may_jump_out():
    table = before("swamp:1", "Hatchetman", rounds=2)
    table.move(1, "forward", "piloting 5")
    table.end_round("initiative 5, 9, piloting 5")
    table.jump(1, (4, 5))
    assert "stuck" not in table[1].traits


def test_ice_breaks_on_a_six_and_leaves_water():
    assert before(ICE).move(1, "forward*2", "ice d5") == []
    table = before(ICE)
    story = table.move(1, "forward*2", "ice d6, facing d1, location 7, hull 2, seat belt 12")
    assert story == ["1 falls: ice that broke", "1 takes 5 on CT (fall)"]
    assert [bool(table.board[Hex(x, 3)].find(Feature.ICE)) for x in (4, 5)] == [False, True]
    assert table[1].at.elevation == -1


@pytest.mark.parametrize(("terrain", "loss"), [(ICE, "flooded"), ("magma:1", "sank in magma")])
def test_a_crust_that_breaks_takes_a_tank(terrain, loss):
    assert before(terrain, "Vedette").move(1, "forward*2", "crust d6") == [f"1 is out: {loss}"]


def test_a_mek_that_lands_on_ice_breaks_it_on_a_four_or_else_rolls_at_four_more():
    assert before(ICE, "Hatchetman").jump(1, (4, 3), dice="ice d3, piloting 9") == []
    slips = before(ICE, "Hatchetman")
    slips.steady(8, face=3)
    assert slips.jump(1, (4, 3))[0] == "1 falls: landing on ice"
    breaks = before(ICE, "Hatchetman")
    breaks.steady(9, face=4)
    assert breaks.jump(1, (4, 3))[0] == "1 falls: ice that broke"


def test_a_turn_on_ice_calls_for_a_roll_even_at_a_walk():
    assert before("ice:1").move(1, "forward left forward", "piloting 8") == []
    story = before("ice:1").move(1, "forward left forward", f"7, {LIES_DOWN}, location 7")
    assert story[0] == "1 falls: a skid"


def test_a_mek_that_lands_through_magma_crust_burns_its_legs_and_sticks():
    assert before("magma:1", "Hatchetman").jump(1, (4, 3), dice="crust d3") == []
    table = before("magma:1", "Hatchetman")
    story = table.jump(1, (4, 3), dice="crust d4, right 4, left 9")
    assert story == ["1 takes 4 on RL (magma)", "1 takes 9 on LL (magma)"]
    assert "stuck" in table[1].traits


@pytest.mark.parametrize(("prone", "locations"), [(False, 2), (True, 8)])
def test_a_mek_that_stays_in_liquid_magma_burns_again_and_gains_ten_heat(prone, locations):
    table = Table(Piece(prone=prone, heat=13), terrain={2: "magma:2"})
    table.steady(3)
    assert (len(table.end_round().of("(magma)")), table[1].heat.level) == (locations, 10)


@pytest.mark.parametrize(("terrain", "dice"), [("fire:1", ""), ("magma:1", "crust d5")])
@pytest.mark.parametrize(("steps", "heat"), [("forward*2", 2), ("forward", 5)])
def test_fire_and_magma_crust_heat_a_mek_that_passes_or_stays(terrain, dice, steps, heat):
    table = before(terrain, Piece(heat=12))
    table.move(1, steps, dice)
    table.end_round()
    assert table[1].heat.level == heat


@pytest.mark.parametrize(
    ("dice", "story"),
    [("8", []), ("7, critical 7", []), ("7, critical 8", ["1 critical in FR: driver hit"])],
)
def test_a_vehicle_in_a_fire_needs_eight_or_rolls_for_its_front_at_two_less(dice, story):
    table = before("fire:1", "Vedette")
    assert table.move(1, "forward", dice) == story
    assert table.end_round("again 8") == []
