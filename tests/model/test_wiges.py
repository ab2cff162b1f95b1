"""WiGEs, which fly one level above the ground."""

import pytest

from tests.model.pieces import Piece
from tests.model.table import IllegalOrderError, Table

ALOFT = Piece("Pandion", elevation=1)


def test_on_the_ground_it_can_only_taxi():
    table = Table("Pandion")
    with pytest.raises(IllegalOrderError, match="step 2: it has too few"):
        table.move(1, "forward*2")
    table.move(1, "forward")
    assert (table[1].at.elevation, table[1].moved.target_modifier) == (0, 0)


@pytest.mark.parametrize(
    ("hexes", "gait", "modifier"), [(0, "walk", 1), (5, "walk", 3), (6, "run", 3)]
)
def test_taking_off_costs_five_points_and_keeps_it_up_for_the_round(hexes, gait, modifier):
    table = Table("Pandion")
    table.move(1, f"up forward*{hexes}")
    moved = table[1].moved
    assert (table[1].at.elevation, moved.gait, moved.target_modifier) == (1, gait, modifier)


@pytest.mark.parametrize(("hexes", "elevation"), [(4, 0), (5, 1)])
def test_it_lands_unless_it_covers_five_hexes(hexes, elevation):
    table = Table(ALOFT)
    table.move(1, f"forward*{hexes}")
    assert table[1].at.elevation == elevation
    assert bool(Table(ALOFT, terrain="water:1").move(1, f"forward*{hexes}")) == (not elevation)


def test_it_climbs_a_level_and_drops_any_number_for_nothing():
    table = Table(
        ALOFT,
        terrain={3: "level:1 rough:1", 4: "level:-4"} | dict.fromkeys(range(5, 13), "level:-4"),
    )
    table.move(1, "forward*10")
    assert (table[1].moved.gait, table[1].at.elevation) == ("walk", 1)


@pytest.mark.parametrize(
    ("ground", "step"), [("level:2", "forward"), ("woods:1", "forward"), ("", "backward")]
)
def test_what_it_cannot_do(ground, step):
    with pytest.raises(IllegalOrderError, match="cannot enter"):
        Table(ALOFT, terrain={3: ground}).move(1, step)


def test_it_sideslips_as_a_hovercraft_does_and_stays_up():
    table = Table(ALOFT)
    table.move(1, "forward*10 left forward", "piloting 4")
    assert (table.place(1), table[1].at.elevation) == ((4, 13), 1)


@pytest.mark.parametrize(("roll", "dice", "crashes"), [(7, "", False), (8, ", d1, 7", True)])
def test_motive_damage_comes_easily_and_brings_it_down(roll, dice, crashes):
    table = Table("Hunchback", ALOFT, gap=3, phase="firing")
    table.fire(1, "HD Small Laser")
    story = table.end_phase(f"to hit 12, location 3, motive {roll}{dice}")
    assert (bool(story.of("(fall)")), table[2].at.elevation) == (crashes, not crashes)
