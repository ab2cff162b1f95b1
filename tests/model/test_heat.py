"""The heat phase. A Hunchback sinks 13."""

import pytest

from sds.battle.words import LoadTrait
from tests.model.pieces import Piece, with_munition
from tests.model.table import Table

LIES_DOWN = "facing d1, location 7, seat belt 12"


def ending_at(level, **state):
    return Table(Piece(heat=level + 13, **state))


def test_heat_is_what_moving_and_firing_make_less_what_is_sunk():
    table = Table(Piece(heat=5), gap=5)
    table.move(1, "forward*4")
    table.end_phase()
    table.fire(1, "RT AC/20", "LA Medium Laser")
    table.end_round("misses 2x2")
    assert (table[1].heat.level, table[2].heat.level) == (5 + 2 + 7 + 3 - 13, 0)


@pytest.mark.parametrize(
    ("steps", "heat"), [("", 0), ("left", 1), ("forward*4", 1), ("forward*5", 2)]
)
def test_the_heat_of_walking_and_running(steps, heat):
    table = Table()
    table.move(1, steps)
    assert table[1].heat.built == heat


@pytest.mark.parametrize(("hexes", "heat"), [(1, 3), (3, 3), (4, 4), (5, 5)])
def test_the_heat_of_jumping(hexes, heat):
    table = Table("Griffin")
    table.jump(1, (4, 2 + hexes))
    assert table[1].heat.built == heat


@pytest.mark.parametrize(
    ("level", "number"), [(14, 4), (17, 4), (18, 6), (21, 6), (22, 8), (25, 8), (26, 10), (29, 10)]
)
def test_the_roll_to_avoid_a_shutdown(level, number):
    assert ending_at(level, rounds=0).end_round(f"shutdown {number}") == []
    story = ending_at(level, rounds=0).end_round(f"shutdown {number - 1}, {LIES_DOWN}")
    assert story[:2] == ["1 shuts down", "1 falls: a shutdown"]


def test_no_roll_is_needed_at_13_and_none_helps_at_30_or_with_the_pilot_out():
    assert ending_at(13).end_round() == []
    assert ending_at(30, rounds=0, prone=True).end_round() == ["1 shuts down"]
    asleep = ending_at(14, prone=True, wounds=1, unconscious=True)
    assert asleep.end_round("waking 2") == ["1 shuts down"]


@pytest.mark.parametrize(
    ("level", "dice", "down"), [(13, "", False), (14, "start 4", False), (14, "start 3", True)]
)
def test_a_reactor_starts_again(level, dice, down):
    table = ending_at(level, traits="shut_down")
    assert table.end_round(dice) == []
    assert ("shut_down" in table[1].traits, "immobile" in table[1].traits) == (down, down)


@pytest.mark.parametrize(("level", "number"), [(19, 4), (22, 4), (23, 6), (27, 6), (28, 8)])
def test_the_roll_to_keep_ammunition_from_exploding(level, number):
    assert ending_at(level).end_round(f"shutdown 12, ammunition {number}") == []
    dice = f"shutdown 12, ammunition {number - 1}, consciousness 12x2, critical 7x2"
    assert ending_at(level).end_round(dice)[0] == "1 explosion in LT: AC/20 Ammo for 100"


def test_ammunition_is_safe_at_18():
    assert ending_at(18).end_round("shutdown 12") == []


def test_laser_heat_sinks_take_one_from_the_roll_for_ammunition():
    assert Table(Piece("Eyrie", heat=19 + 23)).end_round("shutdown 12, ammunition 3") == []


def test_the_bin_whose_rounds_do_most_damage_is_the_one_that_explodes():
    table = Table(Piece("Shadow Hawk", heat=19 + 20))
    story = table.end_round("shutdown 12, ammunition 3, consciousness 12x2, critical 7x2")
    assert story[0] == "1 explosion in RT: LRM 20 Ammo for 120"


@pytest.mark.parametrize(("level", "wounds"), [(14, 0), (15, 1), (24, 1), (25, 2)])
def test_heat_wounds_a_pilot_whose_life_support_is_hit(level, wounds):
    table = ending_at(level, rounds=0, broken="HD life_support")
    table.end_round(f"shutdown 12, consciousness 12x{wounds}")
    assert table[1].crew.hits == wounds


def test_a_plasma_rifle_adds_a_die_of_heat():
    table = Table("Vindicator", Piece(heat=13), gap=3, phase="firing")
    table.fire(1, "RA Plasma Rifle")
    table.end_round("to hit 8, heat d5, location 7")
    assert table[2].heat.level == 5


@pytest.mark.parametrize(("terrain", "heat"), [("", 12), ({5: "fire:1"}, 15)])
def test_each_inferno_adds_two_heat_and_all_from_outside_at_most_15(terrain, heat):
    inferno = {"traits": frozenset({LoadTrait.INFERNO}), "damage": (0, 0, 0)}
    burner, target = with_munition("Scorpion", "inferno", **inferno), Piece(heat=11)
    table = Table(burner, target, gap=3, phase="firing", terrain=terrain)
    table.fire(1, "RT SRM 6")
    table.end_round("to hit 12, missiles 12")
    assert table[2].heat.level == 11 + heat - 13


@pytest.mark.parametrize(("heat", "gap", "on"), [(8, 5, True), (9, 5, False), (8, 4, False)])
def test_stealth_armour_is_on_while_cool_and_far_and_makes_ten_heat(heat, gap, on):
    table = Table(Piece("Raven", heat=heat + 20), gap=gap, rounds=2)
    table.end_round("initiative 5, 9")
    assert ("stealth" in table[1].traits, table[1].heat.idle) == (on, 10 * on)


def test_stealth_armour_needs_its_ecm_suite():
    assert "stealth" not in Table(Piece("Raven", traits="stealth", broken="LT ecm"))[1].traits
