"""Carriers and their passengers."""

import pytest

from sds.battle.unit import Moved
from sds.battle.words import Gait
from tests.model.pieces import Piece
from tests.model.table import IllegalOrderError, Table

WAITING, ABOARD = Piece("Rifles", at=(4, 4)), Piece("Rifles", carried_by=1)


def test_a_carrier_takes_on_troops_where_it_stops_and_they_lose_their_turn():
    table = Table(["Maxim", WAITING, Piece("Rifles", at=(0, 0))])
    assert table[1].can_load == (2, 3)
    table.move(1, "forward*2", load=2)
    assert (table[2].stance, table[2].carried_by, table[2].done) == (None, 1, True)
    assert table[1].can_load == ()


@pytest.mark.parametrize(
    ("troops", "steps"),
    [
        (WAITING, "forward"),
        (Piece("Rifles", at=(4, 14)), "forward*12"),
        (Piece("Rifles", at=(4, 4), moved=Moved(Gait.WALK, 1), done=True), "forward*2"),
        (Piece("Elementals", at=(4, 4)), "forward*2"),
    ],
)
def test_they_must_be_there_unmoved_and_fit_and_it_must_have_a_point_left(troops, steps):
    table = Table(["Maxim", troops])
    with pytest.raises(IllegalOrderError, match="cannot take on unit 2"):
        table.move(1, steps, load=2)
    assert table.place(1) == (4, 2)


def test_troops_that_get_off_neither_move_nor_fire_in_that_round():
    table = Table(["Maxim", ABOARD], gap=4)
    table.move(1, "forward*2", unload=2)
    assert (table.place(2), table[2].carried_by) == ((4, 4), None)
    table.end_phase()
    assert (table.game.phase, table.actors) == ("firing", [1])


def test_nobody_is_put_down_in_water():
    with pytest.raises(IllegalOrderError, match="cannot put down"):
        Table(["Maxim", ABOARD], terrain={3: "water:1"}).move(1, "forward", unload=2)


def test_a_helicopter_lands_for_foot_troops_and_not_for_those_that_jump():
    helicopter = Piece("Falcon", elevation=2)
    table = Table([helicopter, ABOARD])
    with pytest.raises(IllegalOrderError, match="cannot put down"):
        table.move(1, "down", unload=2)
    table.move(1, "down*2", unload=2)
    jump = Table([helicopter, Piece("Jumpers", carried_by=1)])
    jump.move(1, unload=2)
    assert (table[2].at.elevation, jump[2].at.elevation, jump[1].at.elevation) == (0, 0, 2)


@pytest.mark.parametrize(("terrain", "survive"), [("", True), ("water:1", False)])
def test_passengers_get_out_of_a_wreck_if_they_can_stand_there(terrain, survive):
    table = Table(["Maxim", ABOARD], terrain={2: terrain}, phase="firing")
    table.hit(1, "FR", 99, "critical 2")
    table.end_phase()
    assert (table[1].in_play, table[2].on_board) == (False, survive)


def test_they_suffer_a_hit_on_the_cargo():
    table = Table(["Maxim", ABOARD], phase="firing")
    table.hit(1, "LS", 5, "critical 6", piercing=True)
    assert table.end_phase() == ["2 takes 5 on TPRS (weapon)"]
    assert table.points(2, "TPRS") == (0, 0, 23)


def test_they_leave_the_field_with_it():
    table = Table([Piece("Maxim", at=(0, 0)), ABOARD, "Hunchback"])
    table.move(1, "flee")
    assert table[2].removal.cause == "retreated"
