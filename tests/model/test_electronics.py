"""C3 networks, Narc pods and TAG."""

from dataclasses import replace

import pytest

from sds.battle.unit import Moved
from sds.battle.words import Gait, LoadTrait
from sds.model.networks import linked
from tests.model.designs import designs
from tests.model.pieces import Piece
from tests.model.table import Table

GAUSS = "RT Gauss"
SLAVE, MASTER = Piece("Slave", network=1), Piece("Master", at=(3, 16), network=1)


def gauss_number(blue, red="Hunchback", terrain=""):
    table = Table(blue, red, gap=20, terrain=terrain, phase="firing")
    return table.shots(1, len(blue) + 1)[GAUSS]


@pytest.mark.parametrize(
    ("friend", "number"),
    [
        (MASTER, 4),
        (replace(MASTER, at=(3, 14)), 6),
        (replace(MASTER, network=2), 8),
        (replace(MASTER, traits="shut_down"), 8),
        (replace(MASTER, design="Slave"), 8),
    ],
)
def test_a_shot_takes_the_range_of_the_nearest_in_a_network_that_has_a_master(friend, number):
    assert gauss_number([SLAVE, friend]) == number


def test_a_member_that_cannot_see_the_target_is_no_help():
    friend = replace(MASTER, at=(0, 20))
    assert gauss_number([SLAVE, friend]) == 4
    assert gauss_number([SLAVE, friend], terrain={(1, 20): "level:3", (1, 21): "level:3"}) == 8


@pytest.mark.parametrize(("column", "number"), [(9, 8), (10, 4)])
def test_ecm_within_six_hexes_cuts_a_link(column, number):
    red = ["Hunchback", Piece("Spotter", at=(column, 16))]
    table = Table([replace(SLAVE, at=(3, 2)), MASTER], red, size=(12, 26), phase="firing")
    assert table.shots(1, 3)[GAUSS] == number


def test_each_master_is_linked_to_three_slaves():
    units = [replace(designs()[name]) for name in ("Slave", "Master", "Atlas", *["Slave"] * 3)]
    assert [unit.network for unit in linked(units)] == [1, 1, 0, 1, 1, 0]
    assert [unit.network for unit in linked(units[1:3])] == [0, 0]


def missiles_that_strike(red):
    table = Table("Kintaro", red, gap=3, phase="firing")
    launcher = next(name for name in table.shots(1) if "SRM 6" in name)
    table.fire(1, launcher)
    table.steady(7)
    return len(table.end_phase().of("2 takes"))


@pytest.mark.parametrize(
    ("red", "missiles"),
    [
        (Piece(), 4),
        (Piece(traits="narced"), 5),
        ([Piece(traits="narced"), Piece("Spotter", at=(4, 11))], 4),
        ([Piece(traits="narced"), Piece("Spotter", at=(4, 12))], 5),
    ],
)
def test_a_pod_adds_two_to_the_cluster_roll_of_missiles_made_for_it(red, missiles):
    assert missiles_that_strike(red) == missiles


def test_a_pod_works_from_the_next_round_until_its_location_is_lost():
    table = Table(
        "Kintaro", Piece(structure={"LA": 1}, armor={"LA": 0}), gap=3, phase="firing", rounds=2
    )
    table.fire(1, next(name for name in table.shots(1) if name[3:] == "Narc"))
    assert table.end_phase("to hit 12, left arm 10, initiative 2, 12").damage(2) == 0
    assert "narced" in table[2].traits
    table.hit(2, "LA", 1, "critical 2")
    assert "narced" not in table[2].traits


def guided():
    """A Griffin whose missiles are semi-guided."""
    unit = designs()["Griffin"]
    ppc, launcher = unit.weapons
    loads = tuple(replace(x, traits=x.traits | {LoadTrait.GUIDED}) for x in launcher.loads)
    return replace(unit, weapons=(ppc, replace(launcher, loads=loads)))


def after_tag(blue, roll, terrain=""):
    """The second unit has run, and tags an enemy that has a movement modifier of 2."""
    spotter = Piece("Spotter", at=(4, 14), facing=0, moved=Moved(Gait.RUN, 0, 2, 0))
    red = Piece(moved=Moved(Gait.WALK, 5, 1, 2))
    table = Table([blue, spotter], red, gap=7, terrain=terrain, phase="targeting")
    assert (table.actors, table.shots(2, 3)) == ([2], {"RT TAG": 8})
    table.fire(2, ("RT TAG", 3), dice=f"to hit {roll}")
    return table


@pytest.mark.parametrize(("roll", "number"), [(7, 6), (8, 4)])
def test_a_semi_guided_missile_ignores_the_movement_of_a_tagged_enemy(roll, number):
    assert after_tag(Piece(guided()), roll).shots(1, 3)["RT LRM 10"] == number


@pytest.mark.parametrize(("design", "number"), [("Griffin", 4 + 2 + 1 + 2), (guided(), 4)])
def test_a_unit_spots_what_it_tags(design, number):
    assert after_tag(Piece(design), 8, {5: "level:3"}).shots(1, 3) == {"RT LRM 10": number}


def test_tag_has_a_phase_of_its_own_after_movement_unless_it_has_only_troops_to_mark():
    for red, phase in (("Hunchback", "targeting"), ("Rifles", "firing")):
        table = Table("Spotter", red, gap=3)
        table.end_phase()
        assert table.game.phase == phase
    assert not any("TAG" in name or name[3:] == "Narc" for name in table.shots(1))
