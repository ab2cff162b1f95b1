"""Artillery. A Thumper's shell does 15 points, and 5 a hex away."""

from dataclasses import replace

import pytest

from sds.battle.hexes import Hex
from sds.battle.state import Shell
from tests.model.designs import designs
from tests.model.pieces import Piece
from tests.model.table import Table

GUN = "FGUN Thumper"
NEXT_ROUND = "initiative 2, 12"


def shelled(red, dice, terrain=""):
    """Direct fire at the hex of the first enemy."""
    table = Table("Thumper", red, gap=7, terrain=terrain, phase="firing")
    table.fire(1, (GUN, Hex(4, 9)))
    return table, table.end_phase(dice)


@pytest.mark.parametrize(
    ("gap", "ridge", "early", "late"),
    [
        (6, "", None, None),
        (7, "", None, 8),
        (17, "", None, 8),
        (18, "", 11, None),
        (7, "level:2", 11, None),
    ],
)
def test_it_fires_before_movement_at_what_is_far_or_hidden_and_else_directly(
    gap, ridge, early, late
):
    before = Table("Thumper", gap=gap, terrain={5: ridge}, phase="targeting")
    after = Table("Thumper", gap=gap, terrain={5: ridge}, phase="firing")
    place = Hex(4, 2 + gap)
    number = before.shots(1, place)[GUN] if before.game.phase == "targeting" else None
    assert (number, after.shots(1, place).get(GUN)) == (early, late)


def test_a_gun_s_own_modifier_counts_in_direct_fire():
    battery = designs()["Thumper"]
    guns = tuple(
        replace(gun, loads=tuple(replace(load, modifiers=(1, 1, 1)) for load in gun.loads))
        for gun in battery.weapons
    )
    table = Table(Piece(replace(battery, weapons=guns)), gap=7, phase="firing")
    assert table.shots(1, Hex(4, 9))[GUN] == 8 + 1


def test_a_blast_loses_ten_points_a_hex():
    red = [Piece(at=(4, row)) for row in (9, 10, 11)]
    _, story = shelled(red, "to hit 8, location 7x4")
    assert [story.damage(number) for number in (2, 3, 4)] == [15, 5, 0]


def test_a_miss_scatters_by_its_margin():
    _, story = shelled([Piece(), Piece(at=(4, 11))], "to hit 6, south d4, location 7x3")
    assert [story.damage(number) for number in (2, 3)] == [0, 15]


@pytest.mark.parametrize(
    ("red", "ground", "dice", "damage"),
    [
        (Piece("Rifles", at=(4, 10)), "rough:1", "", 20),
        (Piece("Elementals", at=(4, 10)), "", "", 5 * 5),
        (Piece("Roc", at=(4, 10)), "", ", legs 3", 5),
        (Piece("Warrior", at=(4, 10), elevation=1), "", "", 0),
        (Piece("Rifles", at=(4, 10)), "building:2 bldg_cf:40 bldg_elev:1", "", 0),
    ],
)
def test_what_a_blast_does_to_each_kind(red, ground, dice, damage):
    table, story = shelled([Piece(), red], f"to hit 8, location 7x3{dice}", {10: ground})
    assert story.damage(3) == damage
    assert table.board[Hex(4, 10)].amount("bldg_cf") == 35 * ("building" in ground)


@pytest.mark.parametrize(("dice", "number"), [("10, north d1, location 7", 10), ("11, 7x3", 2)])
def test_a_far_shell_lands_after_the_next_movement_and_finds_the_range(dice, number):
    table = Table("Thumper", gap=18, phase="targeting", rounds=3)
    table.fire(1, (GUN, Hex(4, 20)))
    assert (table.game.battle(0).shells, table.game.battle(1).shells) == (
        (Shell(Hex(4, 20), 1, 15),),
        (),
    )
    assert table.end_round(NEXT_ROUND) == []
    table.wait()
    assert table.end_phase(f"to hit {dice}").damage(2) > 0
    table.end_round(NEXT_ROUND)
    assert table.shots(1, Hex(4, 20)) == {GUN: number}


def test_a_near_one_lands_in_the_same_round_and_the_gun_does_not_fire_twice():
    table = Table(
        "Thumper",
        [Piece(at=(4, 12)), Piece(at=(1, 9))],
        terrain={(4, 9): "level:3"},
        phase="targeting",
    )
    table.fire(1, (GUN, Hex(4, 12)))
    assert table.end_phase("to hit 11, location 7x3").damage(2) == 15
    assert (table.game.phase, table.shots(1, Hex(1, 9))) == ("firing", {})
