"""Buildings, the troops in them and the turrets on them."""

import pytest

from sds.battle.hexes import Hex
from sds.battle.orders import Building
from sds.model.game import Game
from tests.model.builders import HUNCHBACK, armies, board
from tests.model.designs import designs
from tests.model.pieces import Piece
from tests.model.table import IllegalOrderError, Table

PLACE = Hex(4, 5)
HOUSE, TURRET = Building(PLACE), Piece("Turret", elevation=2)


def house(strength=40, sort=2):
    return f"building:{sort} bldg_cf:{strength} bldg_elev:2"


def siege(red, shot, dice, **built):
    table = Table("Hunchback", red, gap=3, terrain={PLACE: house(**built)}, phase="firing")
    table.fire(1, (shot, HOUSE))
    return table, table.end_phase(dice)


def test_troops_go_in_and_up_as_far_as_the_roof_and_leave_by_the_ground_floor():
    table = Table("Mechanized", terrain={3: house()})
    with pytest.raises(IllegalOrderError, match="step 2: the model has no such step"):
        table.move(1, "forward up")
    table = Table(Piece("Jumpers", elevation=1), terrain={2: house()})
    for steps, fault in (("forward", "cannot enter"), ("down*2", "no such floor")):
        with pytest.raises(IllegalOrderError, match=fault):
            table.move(1, steps)
    table.move(1, "down forward")
    assert table.place(1) == (4, 3)


def test_a_mek_stays_out():
    with pytest.raises(IllegalOrderError, match="cannot enter"):
        Table(terrain={3: house(90)}).move(1, "forward")


@pytest.mark.parametrize(
    ("floor", "gap", "at_them", "at_it"), [(1, 3, None, 0), (1, 1, None, 2), (2, 3, 4, None)]
)
def test_only_the_building_can_be_fired_at_unless_they_are_on_its_roof(floor, gap, at_them, at_it):
    place = Hex(4, 2 + gap)
    table = Table(
        red=Piece("Rifles", elevation=floor), gap=gap, terrain={place: house()}, phase="firing"
    )
    numbers = (table.shots(1, target).get("RT AC/20") for target in (2, Building(place)))
    assert tuple(numbers) == (at_them, at_it)


@pytest.mark.parametrize(("sort", "killed"), [(1, 2), (2, 1), (4, 0)])
def test_a_share_of_a_shot_reaches_the_platoon_inside(sort, killed):
    table, story = siege("Rifles", "RT AC/20", "to hit 2", sort=sort)
    assert (story.damage(2), table.board[PLACE].amount("bldg_cf")) == (killed, 20)


def test_battle_armour_takes_its_share_in_groups_of_five():
    _, story = siege("Elementals", "RT AC/20", "to hit 2, #0, #1")
    assert story[1:] == [f"2 takes 5 on Trooper {n} (weapon)" for n in (1, 2)]


@pytest.mark.parametrize(("strength", "crushed", "left"), [(21, 0, "building"), (20, 12, "rubble")])
def test_it_comes_down_on_them_when_its_strength_is_gone(strength, crushed, left):
    table, story = siege("Rifles", "RT AC/20", "to hit 2", strength=strength)
    assert (story.damage(2) - 1, table.board[PLACE].terrains[0].name) == (crushed, left)


def test_rubble_hides_nothing_and_a_copy_of_the_game_keeps_its_building():
    red = ["Rifles", Piece(at=(4, 8))]
    table = Table(red=red, gap=3, terrain={PLACE: house(15)}, phase="firing", rounds=2)
    twin = table.game.copy()
    table.fire(1, ("RT AC/20", HOUSE))
    table.end_round("to hit 2, initiative 2, 12")
    table.end_phase()
    assert table.shots(1, 3) != {}
    assert {option.shot.target for option in twin.offer(1).shots} == {HOUSE}


@pytest.mark.parametrize(("strength", "falls"), [(70, False), (69, True)])
def test_a_roof_that_no_longer_bears_a_mek_drops_it(strength, falls):
    red = ["Rifles", Piece(elevation=2)]
    table = Table(red=red, gap=3, terrain={PLACE: house(strength, 4)}, phase="firing")
    table.fire(1, ("RT AC/20", HOUSE))
    table.steady(7)
    assert bool(table.end_phase().of("3 falls: a collapse")) == falls


def test_a_turret_takes_no_turn_to_move_and_fires_all_round():
    table = Table(
        Piece("Turret", facing=0, elevation=2),
        gap=3,
        terrain={2: house()},
        phase="firing",
        rounds=2,
    )
    assert (table.shots(1), table.points(1, "GUN")) == ({"GUN Medium Laser": 4}, (0, 0, 40))
    table.end_round("initiative 2, 12")
    assert table.actors == [2]


@pytest.mark.parametrize(
    ("strength", "dice", "effect"),
    [
        (41, "", []),
        (40, "5", []),
        (40, "6, #0", ["2 critical in GUN: weapon jammed"]),
        (40, "8, #1", ["2 critical in GUN: Medium Laser"]),
        (40, "9", ["2 is out: crew killed, by 1", "2 critical in GUN: crew killed"]),
        (40, "10, d3", ["2 critical in GUN: turret jammed"]),
        (40, "10, d4", ["2 critical in GUN: turret locked"]),
        (5, "", ["2 is out: building collapsed"]),
    ],
)
def test_a_hit_for_over_a_tenth_of_its_building_may_harm_a_turret(strength, dice, effect):
    _, story = siege(TURRET, "LA Medium Laser", f"to hit 2, {dice}", strength=strength)
    assert story[1:] == effect


def test_a_turret_with_no_building_on_its_edge_is_given_one():
    turret = designs()["Turret"]
    game = Game.start(board(*["......"] * 9), armies([turret, turret], [HUNCHBACK]), 1)
    places = game.offer(1).deployable
    assert [game.position.board[place].amount("bldg_cf") for place in places] == [40, 40]
    assert all(place.y < 3 for place in places)
