"""ProtoMeks."""

from dataclasses import replace

import pytest

from sds.battle.words import Arc, Motive, Part, Trait
from tests.model.designs import designs
from tests.model.pieces import Piece
from tests.model.table import Table

GUN = "MG ER Medium Laser"
ROC = designs()["Roc"]
BARE = Piece("Roc", armor=dict.fromkeys(("HD", "T", "LA", "RA", "L"), 0))


def armed(*places):
    """A Roc with a copy of its gun in each of some places."""
    (gun,) = ROC.weapons
    guns = (replace(gun, id=n, location=Part(place)) for n, place in enumerate(places))
    return replace(ROC, weapons=tuple(guns))


@pytest.mark.parametrize(
    ("roll", "struck"),
    [
        (2, ["MG"]),
        (3, []),
        (4, ["RA"]),
        (5, ["L"]),
        (8, ["T"]),
        (10, ["LA"]),
        (11, []),
        (12, ["HD"]),
    ],
)
def test_a_three_or_an_eleven_is_a_near_miss(roll, struck):
    table = Table("Hunchback", "Roc", gap=1, phase="firing")
    table.fire(1, "HD Small Laser")
    story = table.end_phase(f"to hit 12, location {roll}")
    assert [line.split()[4] for line in story.of("takes")] == struck


def test_it_outlives_its_head_and_what_is_left_over_goes_to_the_torso():
    table = Table("Roc", gap=1, phase="firing")
    assert table.hit(1, "HD", 7, "consciousness 3")[1:] == ["1 loses HD", "1 pilot hit 1"]
    assert (table.points(1, "T"), table.shots(1)) == ((8, 0, 7), {GUN: 4 + 2})


@pytest.mark.parametrize(("points", "dice", "out"), [(6, "critical 7", False), (7, "", True)])
def test_it_is_destroyed_with_its_torso(points, dice, out):
    assert bool(Table(BARE).hit(1, "T", points, dice).of("torso destroyed")) == out


@pytest.mark.parametrize(
    ("dice", "speed"),
    [("7", (5, 8, 5)), ("8", (4, 6, 5)), ("10", (2, 3, 5)), ("12, consciousness 3", (0, 0, 5))],
)
def test_hits_on_its_legs_take_a_point_then_half_then_all(dice, speed):
    table = Table(BARE)
    table.hit(1, "L", 1, dice)
    assert table.speed(1) == speed


@pytest.mark.parametrize(("die", "left"), [(2, [0, 1]), (3, [1, 0]), (5, [1, 1])])
def test_a_hit_on_its_torso_costs_a_jumping_point_a_wound_and_perhaps_a_weapon(die, left):
    table = Table(replace(BARE, design=armed("T", "T")))
    table.hit(1, "T", 1, f"critical 8, weapon d{die}, consciousness 3")
    assert (table.speed(1)[2], table[1].crew.hits) == (4, 1)
    assert [len(gun.loads) for gun in table[1].weapons] == left


def test_its_main_gun_suffers_with_each_arm_and_is_dropped_with_both():
    table = Table(BARE, gap=1, phase="firing")
    table.hit(1, "LA", 1, "critical 8")
    table.hit(1, "RA", 2, "consciousness 3")
    assert table.shots(1) == {GUN: 4 + 3}
    table.hit(1, "LA", 1, "consciousness 5")
    assert table.shots(1) == {}


def test_its_main_gun_covers_both_arms_arcs_and_is_not_fired_with_their_weapons():
    table = Table(Piece(armed("MG", "LA", "T"), facing=0), gap=1, phase="firing")
    assert list(table.shots(1)) == [GUN]
    table = Table(Piece(armed("MG", "LA", "T")), gap=1, phase="firing")
    table.fire(1, *table.shots(1))
    assert [each.shot.weapon for each in table.game.turn().declared] == [0, 2]


def test_a_quad_turns_its_torso_all_round():
    (gun,) = armed("T").weapons
    biped = replace(ROC, weapons=(replace(gun, arc=Arc.FORWARD),))
    quad = replace(biped, mobility=replace(biped.mobility, mode=Motive.QUAD))
    behind = [
        Table(Piece(each, facing=0), gap=2, phase="firing").shots(1) for each in (biped, quad)
    ]
    assert [len(shots) for shots in behind] == [0, 1]


def test_it_never_skids_and_a_myomer_booster_doubles_its_walk():
    table = Table(Piece(replace(ROC, traits=frozenset({Trait.MASC}))), terrain="pavement:1")
    assert table.move(1, "forward*8 left forward") == []
    assert table.speed(1) == (5, 10, 5)
