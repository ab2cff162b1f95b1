"""MASC and superchargers."""

import pytest

from sds.battle.internals import Component, Device
from sds.battle.words import Part
from tests.model.pieces import Piece, with_equipment
from tests.model.table import IllegalOrderError, Table


def supercharged(design, place):
    return Piece(with_equipment(design, Component(Device.OTHER, place, 90, "Supercharger")))


BOTH, TANK = supercharged("Booster", Part.CENTER_TORSO), supercharged("Vedette", Part.BODY)


@pytest.mark.parametrize(("piece", "points"), [("Booster", 10), (BOTH, 13), (TANK, 10)])
def test_each_booster_adds_half_of_the_walk(piece, points):
    table = Table(piece)
    assert (table[1].mobility.boosted_run, table[1].mobility.boost_number) == (points, 3)
    with pytest.raises(IllegalOrderError, match=f"step {points + 1}: it has too few"):
        table.move(1, f"forward*{points + 1}")


@pytest.mark.parametrize(
    ("piece", "hexes", "dice"), [("Booster", 8, ""), (BOTH, 10, "3"), (BOTH, 11, "3, 3")]
)
def test_only_the_boosters_that_a_move_needs_are_rolled_for(piece, hexes, dice):
    table = Table(piece)
    table.move(1, f"forward*{hexes}", dice)
    assert table.place(1) == (4, 2 + hexes)


def test_the_number_climbs_with_each_round_of_use_and_falls_with_rest():
    table, numbers = Table("Booster", rounds=9), []
    for uses in (True, True, True, False, False):
        table.move(1, "left*9" * uses, "MASC 7" * uses)
        table.end_round("initiative 2, 12")
        numbers.append(table[1].mobility.boost_number)
    assert numbers == [5, 7, 11, 5, 3]


def test_masc_that_fails_breaks_something_in_each_leg_and_the_move_must_be_made_again():
    table = Table("Booster")
    feet = f"{table.slot(1, 'RL foot')}, {table.slot(1, 'LL foot')}"
    story = table.move(1, "forward*9", f"MASC 2, {feet}, piloting 12x2")
    assert story == ["1 critical in RL: foot", "1 critical in LL: foot"]
    assert (table.place(1), table.actors, table[1].mobility.boosted_run) == ((4, 2), [1], 0)


@pytest.mark.parametrize(("roll", "hits"), [(7, 0), (8, 1), (10, 2)])
def test_a_supercharger_that_fails_harms_a_mek_s_engine(roll, hits):
    table = Table(supercharged("Hunchback", Part.CENTER_TORSO))
    table.move(1, "forward*7", f"supercharger 2, {roll}")
    assert table[1].engine_hits == hits


def test_or_a_vehicle_s_motive_system():
    table = Table(TANK)
    table.move(1, "forward*9", "supercharger 2, 10")
    assert table[1].internals.vehicle.motive_grades == {1, 2}
