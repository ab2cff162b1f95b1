"""How a VTOL flies, is hit and comes down."""

import pytest

from sds.battle.unit import Moved
from sds.battle.words import Gait
from tests.model.pieces import Piece
from tests.model.table import IllegalOrderError, Table


def aloft(elevation=2, **more):
    return Piece("Warrior", elevation=elevation, **more)


def under_fire(elevation=2, terrain="", gap=3, **more):
    return Table("Hunchback", aloft(elevation, **more), gap=gap, terrain=terrain, phase="firing")


@pytest.mark.parametrize(
    ("steps", "gait", "defence"),
    [("", "none", 0), ("forward*9", "walk", 4), ("up forward*9", "run", 4), ("up", "walk", 1)],
)
def test_a_hex_or_a_level_costs_a_point_and_flying_adds_one_to_its_defence(steps, gait, defence):
    table = Table(aloft(), terrain={4: "water:2", 5: "level:1 rough:1"})
    table.move(1, steps)
    assert (table[1].moved.gait, table[1].moved.target_modifier) == (gait, defence)


def test_it_keeps_its_altitude_and_must_be_above_the_trees():
    table = Table(aloft(3), terrain={3: "woods:1", 4: "level:2", 5: "level:1 woods:1"})
    with pytest.raises(IllegalOrderError, match="step 3"):
        table.move(1, "forward*3")
    table.move(1, "forward*2")
    assert table[1].at.elevation == 1


@pytest.mark.parametrize(
    ("piece", "steps", "words"),
    [
        (aloft(1), "down*2", "step 2: it cannot fly lower"),
        (aloft(), "forward*15", "step 15: it has too few"),
        (aloft(vehicle={"stabilizers": frozenset({"RO"})}), "forward*10", "step 10"),
        (aloft(0), "forward", "step 1"),
        (Piece("Pegasus"), "up", "step 1"),
    ],
)
def test_what_it_cannot_do_is_refused(piece, steps, words):
    with pytest.raises(IllegalOrderError, match=words):
        Table(piece).move(1, steps)


@pytest.mark.parametrize(("elevation", "passes"), [(1, False), (2, True)])
def test_it_and_a_mek_pass_each_other_only_if_it_is_over_the_meks_head(elevation, passes):
    for table in (Table(aloft(elevation), gap=2), Table("Hunchback", aloft(elevation), gap=2)):
        if passes:
            table.move(1, "forward*3")
            assert table.place(1) == (4, 5)
        else:
            with pytest.raises(IllegalOrderError, match="an enemy holds"):
                table.move(1, "forward*3")


def test_it_slips_when_it_turns_at_a_run_and_crashes_into_what_is_too_high():
    steps = "forward*8 left forward*2"
    table = Table(aloft())
    table.move(1, steps, "driving 3")
    assert (table.place(1), table[1].at.elevation) == ((4, 12), 2)
    table = Table(aloft(), terrain={(4, 11): "woods:1"})
    story = table.move(1, steps, "driving 3, side d1, location 7x2, critical 2, location 7x2")
    assert story.damage(1) == 18
    assert not table[1].in_play


@pytest.mark.parametrize(
    ("roll", "location"), [(3, "RO"), (4, "RO"), (5, "RS"), (9, "LS"), (10, "RO")]
)
def test_it_has_its_own_table_of_locations(roll, location):
    table = under_fire()
    table.fire(1, "HD Small Laser")
    assert table.end_phase(f"to hit 12, location {roll}").of("takes") == [
        f"2 takes 3 on {location} (weapon)"
    ]


@pytest.mark.parametrize(("damage", "armour"), [(10, 1), (11, 0)])
def test_a_rotor_takes_a_tenth_of_a_hit_and_loses_a_point_of_speed(damage, armour):
    table = under_fire()
    table.hit(2, "RO", damage)
    assert (table.points(2, "RO"), table.speed(2)) == ((armour, 0, 3), (8, 12, 0))


def test_a_flight_stabilizer_adds_three_to_piloting():
    table = under_fire()
    table.hit(2, "RO", 1, "critical 9", piercing=True)
    assert table[2].crew.piloting == 8


def test_it_falls_as_the_phase_ends_if_its_rotor_is_destroyed():
    table = under_fire(1)
    table.hit(2, "RO", 1, "critical 11", piercing=True)
    assert table.end_phase("side d1, location 7").damage(2) == 4
    assert (table[2].at.elevation, table.speed(2)) == (0, (0, 0, 0))


def test_it_explodes_if_a_fall_reaches_its_structure():
    table = under_fire(3)
    table.hit(2, "RO", 1, "critical 11", piercing=True)
    assert table.end_phase("side d1, location 7x2, critical 2").of("is out: crashed")


@pytest.mark.parametrize(
    ("terrain", "dice", "story"),
    [
        ("", "piloting 9", []),
        ("", "piloting 8, side d1, location 7", ["2 takes 4 on FR (fall)"]),
        ("water:1", "", ["2 is out: flooded"]),
    ],
)
def test_without_an_engine_it_must_land(terrain, dice, story):
    table = under_fire(1, {(4, 5): terrain})
    table.hit(2, "RR", 1, "critical 11", piercing=True)
    assert table.end_phase(dice) == story


@pytest.mark.parametrize(("piloting", "elevation"), [(7, 2), (6, 1)])
def test_a_pilot_who_is_hit_may_lose_a_level(piloting, elevation):
    table = under_fire()
    table.hit(2, "FR", 1, f"critical 10, piloting {piloting}", piercing=True)
    assert table[2].at.elevation == elevation


def test_a_co_pilot_who_is_hit_spoils_its_aim_and_is_not_stunned():
    table = Table(aloft(), gap=3, phase="firing")
    table.hit(1, "FR", 1, "critical 6", piercing=True)
    assert (table.shots(1)["FR SRM 4"], table[1].crew.piloting) == (5, 5)


@pytest.mark.parametrize(("elevation", "bonus"), [(1, 2), (0, 0)])
def test_flak_takes_two_off_a_shot_at_it_in_the_air(elevation, bonus):
    shots = Table("Catapult", aloft(elevation), gap=7, phase="firing").shots(1)
    assert (shots["RA LRM 15 Artemis"], shots["RT LB 2-X Cluster"]) == (4, 3 - bonus)


def test_nobody_rams_or_strikes_it():
    flown = aloft(1, done=True, moved=Moved(Gait.WALK, 1))
    with pytest.raises(IllegalOrderError, match="cannot ram"):
        Table("Hunchback", flown, gap=2).move(1, "forward*2", ram=2)
    assert Table("Hunchback", flown, gap=1, phase="physical").game.over


def test_it_lands_by_choice_only_on_open_ground():
    table = Table(Piece("Warrior", elevation=1))
    table.move(1, "down")
    assert (table[1].at.elevation, table[1].moved.target_modifier) == (0, 0)
    with pytest.raises(IllegalOrderError, match="cannot fly lower"):
        Table(Piece("Warrior", elevation=1), terrain="rough:1").move(1, "down")
