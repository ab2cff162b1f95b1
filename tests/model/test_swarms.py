"""Leg attacks and swarms."""

import pytest

from sds.battle.unit import Moved
from sds.battle.words import Gait
from tests.model.pieces import Piece
from tests.model.table import IllegalOrderError, Table

LEG, SWARM, TEAR = (f"Point {name}" for name in ("Leg Attack", "Swarm Mek", "Attack Swarmed Mek"))
RIFLE = "TPRS Auto-Rifle (Modern, Generic)"


def swarmed(mek="Hunchback", troops="Elementals", **rest):
    """The Mek is unit 1."""
    return Table(mek, Piece(troops, swarming=1), gap=0, **rest)


def test_troops_go_into_a_mek_s_hex_and_no_farther_and_not_into_a_tank_s():
    jump = Table("Elementals", gap=3)
    jump.jump(1, (4, 5))
    assert jump.place(1) == jump.place(2)
    with pytest.raises(IllegalOrderError, match="an enemy holds"):
        Table("Elementals", "Vedette", gap=1).move(1, "forward")
    with pytest.raises(IllegalOrderError, match="must stop in an enemy's hex"):
        Table("Elementals", gap=1).move(1, "forward*2")


@pytest.mark.parametrize(
    ("suits", "leg", "swarm"), [(4, 6, 8), (3, 8, 11), (2, 11, 11), (1, None, 11)]
)
def test_the_numbers_go_by_the_suits_that_are_left_and_the_mek_s_movement(suits, leg, swarm):
    troops = Piece("Elementals", structure={f"Trooper {n}": 0 for n in range(suits + 1, 6)})
    mek = Piece(moved=Moved(Gait.WALK, 3, 1, 1))
    shots = Table(troops, mek, gap=0, terrain="woods:2", phase="firing").shots(1)
    assert (shots.get(LEG), shots.get(SWARM), shots.get(TEAR)) == (leg, swarm, None)


@pytest.mark.parametrize(
    ("troopers", "leg", "swarm"),
    [(22, 5, 7), (21, 7, 10), (16, 7, 10), (15, 10, None), (5, 12, None), (4, None, None)],
)
def test_or_by_a_platoon_s_troopers(troopers, leg, swarm):
    shots = Table(Piece("Rifles", structure={"TPRS": troopers}), gap=0, phase="firing").shots(1)
    assert (shots.get("TPRS Leg Attack"), shots.get("TPRS Swarm Mek")) == (leg, swarm)


def test_a_leg_attack_does_four_points_and_rolls_for_a_critical_hit_and_goes_alone():
    table = Table("Elementals", gap=0, phase="firing")
    table.fire(1, LEG, "Point Small Laser")
    story = table.end_phase(f"to hit 5, right leg #0, 8, {table.slot(2, 'RL hip')}, piloting 12")
    assert story[1:] == ["2 takes 4 on RL (weapon)", "2 critical in RL: hip"]


def test_a_swarm_goes_where_its_mek_goes_and_cannot_be_fired_at():
    table = Table("Elementals", ["Hunchback", Piece(at=(4, 9))], gap=0, phase="firing", rounds=2)
    table.fire(1, SWARM)
    table.end_round("to hit 7, initiative 12, 2")
    table.move(2, "backward*2")
    assert (table.place(1), table[1].swarming, "swarmed" in table[2].traits) == ((4, 4), 2, True)
    table.end_phase()
    assert (table.shots(3, 1), table.shots(1)) == ({}, {TEAR: 2})


def test_battle_armour_tears_at_one_place_and_always_rolls_for_a_critical_hit():
    table = swarmed(phase="firing")
    table.wait()
    assert table.fire(2, (TEAR, 1), dice="to hit 2, location 7, critical 7").damage(1) == 15
    assert table.points(1, "CT")[0] == 26 - 15


def test_a_platoon_fires_with_every_trooper_and_may_strike_from_behind():
    table = swarmed(troops="Rifles", phase="firing")
    table.wait()
    table.fire(2, (RIFLE, 1), dice="to hit 2, location 3x2, location 7x6")
    assert table.points(1, "CT")[:2] == (26 - 11, 5 - 4)


@pytest.mark.parametrize(("dice", "struck"), [("d4", 2), ("d5, #0", 3)])
def test_a_hit_on_a_swarmed_torso_may_strike_the_troops(dice, struck):
    table = Table(["Hunchback", Piece("Elementals", at=(4, 5), swarming=3)], gap=3, phase="firing")
    table.fire(1, ("LA Medium Laser", 3))
    assert table.end_phase(f"to hit 12, location 7, {dice}").damage(5 - struck) == 5


@pytest.mark.parametrize(("roll", "hurt", "clings"), [(8, 1, 1), (9, 2, None)])
def test_a_mek_brushes_them_off_or_punches_itself(roll, hurt, clings):
    table = swarmed(phase="physical")
    assert table.strikes(1) == dict.fromkeys(("brush_left", "brush_right"), (9, 5, "full"))
    story = table.strike(1, "brush_left", dice=f"to hit {roll}, #0")
    assert (story.damage(hurt), table[2].swarming) == (5, clings)


@pytest.mark.parametrize(("dice", "damage"), [("8", 0), ("9, d1, d2, d3, #0", 6)])
def test_a_jump_may_throw_them_off(dice, damage):
    table = swarmed("Griffin")
    assert table.jump(1, (4, 5), dice=dice).damage(2) == damage
    assert (table.place(2), table[2].swarming) == ((4, 5), None if damage else 1)


@pytest.mark.parametrize(("dice", "damage"), [("4", 0), ("5, d1, 7, seat belt 12, d1, d2, #0", 3)])
def test_so_may_dropping_to_the_ground(dice, damage):
    table = swarmed()
    assert table.move(1, "prone", dice).damage(2) == damage
    assert (table[1].at.prone, table[2].swarming) == (True, None if damage else 1)


@pytest.mark.parametrize(("depth", "drowned"), [(1, False), (2, True)])
def test_they_drown_in_water_over_the_mek_s_head(depth, drowned):
    story = swarmed(terrain={3: f"water:{depth}"}).move(1, "forward", "piloting 12")
    assert bool(story.of("2 is out: flooded")) == drowned
