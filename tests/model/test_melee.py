"""Kicks, punches and clubs. Every pilot's skill is 5."""

import pytest

from sds.battle.unit import Moved
from sds.battle.words import Gait
from tests.model.pieces import Piece
from tests.model.table import IllegalOrderError, Table

LIES_DOWN = "facing d1, location 7, seat belt 12"


def close(blue="Hunchback", red="Hunchback", **position):
    return Table(blue, red, gap=1, phase="physical", **position)


@pytest.mark.parametrize(
    ("piece", "kind", "strike"),
    [
        (Piece("Griffin"), "kick_left", (3, 11, "kick")),
        (Piece("Griffin", broken="LL upper_leg"), "kick_left", (5, 5, "kick")),
        (Piece("Griffin", broken="LL upper_leg"), "kick_right", (3, 11, "kick")),
        (Piece("Griffin", broken="LL upper_leg, LL lower_leg"), "kick_left", (7, 2, "kick")),
        (Piece("Griffin", broken="LL foot"), "kick_left", (4, 11, "kick")),
        (Piece("Griffin", broken="RL hip"), "kick_left", None),
        (Piece("Griffin", broken="CT gyro"), "kick_left", (3, 11, "kick")),
        (Piece("Griffin", facing=1), "kick_left", None),
        (Piece("Griffin", prone=True), "kick_left", None),
        (Piece("Griffin", moved=Moved(Gait.RUN, 6, 2, 2)), "kick_left", (5, 11, "kick")),
        (Piece("Griffin", traits="spotting"), "kick_left", (4, 11, "kick")),
        (Piece("Scorpion", broken="LA foot"), "kick_left", (4, 11, "kick")),
        (Piece("Eyrie"), "kick_left", (3, 11, "kick")),
        (Piece("Eyrie", broken="LL foot"), "kick_left", (4, 7, "kick")),
        (Piece("Vindicator", heat=8), "kick_left", (3, 9, "kick")),
        (Piece("Vindicator", heat=9), "kick_left", (3, 18, "kick")),
        (Piece("Griffin"), "punch_left", (5, 6, "punch")),
        (Piece("Griffin", broken="LA hand"), "punch_left", (6, 6, "punch")),
        (Piece("Griffin", broken="LA lower_arm"), "punch_left", (7, 3, "punch")),
        (Piece("Griffin", broken="LA lower_arm, LA upper_arm"), "punch_left", (9, 1, "punch")),
        (Piece("Griffin", broken="LA shoulder"), "punch_left", None),
        (Piece("Griffin", facing=5), "punch_left", (5, 6, "punch")),
        (Piece("Griffin", facing=5), "punch_right", None),
        (Piece("Catapult"), "punch_left", (7, 3, "punch")),
        (Piece("Mantis"), "punch_left", (6, 5, "punch")),
        (Piece("Scorpion"), "punch_left", None),
        (Piece("Hatchetman"), "club", (4, 9, "full")),
        (Piece("Hatchetman", broken="RA upper_arm"), "club", (6, 9, "full")),
        (Piece("Hatchetman", broken="RA hand"), "club", None),
        (Piece("Hatchetman", broken="RA club"), "club", None),
        (Piece("Vindicator", heat=9), "club", (3, 12, "full")),
        (Piece("Griffin"), "push", (4, 0, "full")),
        (Piece("Griffin", broken="LA shoulder"), "push", (6, 0, "full")),
        (Piece("Griffin", lost="LA"), "push", None),
        (Piece("Griffin", facing=2), "push", None),
        (Piece("Scorpion"), "push", None),
    ],
)
def test_the_number_damage_and_table_of_a_blow(piece, kind, strike):
    assert close(piece).strikes(1).get(kind) == strike


def test_core_rules_make_kicks_harder_and_punches_easier():
    strikes = close(edition="core").strikes(1)
    assert (strikes["kick_left"][0], strikes["punch_left"][0]) == (4, 4)


@pytest.mark.parametrize(
    ("target", "terrain", "tables"),
    [
        (Piece(), "", {"kick_left": "kick", "punch_left": "punch", "club": "full", "push": "full"}),
        (Piece(), "level:1", {"punch_left": "kick", "club": "kick"}),
        (Piece(), "level:-1", {"kick_left": "punch", "club": "punch"}),
        (Piece(), "level:2", {}),
        (Piece(), "level:-2", {}),
        (Piece(prone=True), "", {"kick_left": "full", "club": "full"}),
        (Piece("Vedette"), "", {"kick_left": "full", "club": "full"}),
        (Piece("Vedette"), "level:1", {"punch_left": "full", "club": "full"}),
    ],
)
def test_the_target_s_height_decides_what_reaches_it(target, terrain, tables):
    strikes = close("Hatchetman", target, terrain={3: terrain}).strikes(1)
    assert {kind: each[2] for kind, each in strikes.items() if "right" not in kind} == tables


@pytest.mark.parametrize(
    ("target", "terrain", "number"),
    [
        (Piece(moved=Moved(Gait.RUN, 5, 2, 2)), "", 5),
        (Piece(prone=True), "", 1),
        (Piece(traits="shut_down"), "", -1),
        (Piece(), "woods:1", 4),
    ],
)
def test_the_target_s_state_modifies_a_blow(target, terrain, number):
    assert close(red=target, terrain={3: terrain}).strikes(1)["kick_left"][0] == number


def test_water_halves_a_kick():
    assert close("Griffin", terrain="water:1").strikes(1)["kick_left"][1] == 6


@pytest.mark.parametrize(
    ("design", "facing", "kind", "row"),
    [
        ("Atlas", 0, "punch", "LA LT CT RT RA HD"),
        ("Atlas", 2, "punch", "LT LT CT LA LA HD"),
        ("Atlas", 4, "punch", "RT RT CT RA RA HD"),
        ("Atlas", 3, "punch", "LA LT CT RT RA HD"),
        ("Atlas", 0, "kick", "RL RL RL LL LL LL"),
        ("Atlas", 2, "kick", "LL LL LL LL LL LL"),
        ("Atlas", 4, "kick", "RL RL RL RL RL RL"),
        ("Scorpion", 0, "kick", "RA RA RA LA LA LA"),
        ("Scorpion", 3, "kick", "RL RL RL LL LL LL"),
        ("Scorpion", 2, "punch", "LT LT CT LA LL HD"),
        ("Scorpion", 3, "punch", "LL LT CT RT RL HD"),
    ],
)
def test_the_tables_of_punches_and_kicks(design, facing, kind, row):
    for pick, location in enumerate(row.split()):
        table = close(red=Piece(design, facing=facing, done=True))
        more = "piloting or consciousness 12" * (kind == "kick" or location == "HD")
        story = table.strike(1, f"{kind}_left", dice=f"to hit 12, #{pick}, {more}")
        assert story[1].split()[4] == location


@pytest.mark.parametrize(
    ("dice", "falls"),
    [
        ("to hit 3, #0, piloting 5", []),
        (f"to hit 3, #0, piloting 4, {LIES_DOWN}", ["2 falls: a kick"]),
        ("to hit 2, piloting 5", []),
        (f"to hit 2, piloting 4, {LIES_DOWN}", ["1 falls: a missed kick"]),
    ],
)
def test_a_kick_unbalances_its_target_and_a_miss_the_kicker(dice, falls):
    table = close()
    table.strike(1, "kick_left")
    assert table.end_phase(dice).of("falls") == falls


def test_a_mek_makes_one_attack_or_two_punches():
    table = close()
    for kinds in (("kick_left", "kick_right"), ("kick_left", "punch_left"), ("punch_left",) * 2):
        with pytest.raises(IllegalOrderError, match="one physical attack"):
            table.strike(1, *kinds)
    table.strike(1, "punch_left", "punch_right")
    assert table.end_phase("left 4, right 5, #2").damage(2) == 5


def test_an_arm_that_has_fired_neither_punches_nor_pushes_until_the_next_round():
    table = Table(gap=1, phase="firing", rounds=2)
    table.fire(1, "LA Medium Laser")
    table.end_phase("2")
    assert table.strikes(1).keys() == {"kick_left", "kick_right", "punch_right"}
    table.end_phase("initiative 5, 9")
    table.end_phase()
    table.end_phase()
    assert {"punch_left", "push"} <= table.strikes(1).keys()


def test_a_blow_does_double_damage_to_reflective_armour():
    table = close(red="Mantis")
    table.strike(1, "punch_left")
    table.end_phase("12, #2")
    assert table.points(2, "CT") == (4, 5, 10)
