"""A Mek's speed, balance and cooling, after damage and heat."""

import pytest

from sds.battle.internals import Cockpit, Component, Device, Gyro
from sds.battle.words import Part
from tests.model.pieces import Piece, rebuilt, with_equipment
from tests.model.table import Table

HEAVY_GYRO = rebuilt("Hunchback", gyro=Gyro.HEAVY_DUTY)
ENHANCED = with_equipment(
    "Hunchback",
    Component(Device.ACTUATOR_ENHANCEMENT, Part.LEFT_LEG, 90, slots=1),
    Component(Device.ACTUATOR_ENHANCEMENT, Part.RIGHT_LEG, 91, slots=1),
)


@pytest.mark.parametrize(
    ("piece", "speed", "piloting"),
    [
        (Piece("Griffin"), (5, 8, 5), 5),
        (Piece("Griffin", broken="LL foot"), (4, 6, 5), 6),
        (Piece("Griffin", broken="LL upper_leg, RL lower_leg"), (3, 5, 5), 7),
        (Piece("Griffin", broken="LL hip"), (3, 5, 5), 7),
        (Piece("Griffin", broken="LL hip, LL foot"), (3, 5, 5), 7),
        (Piece("Griffin", broken="LL hip, RL foot"), (2, 3, 5), 8),
        (Piece("Griffin", broken="LL hip, RL hip"), (0, 0, 5), 9),
        (Piece("Griffin", broken="CT jump_jet"), (5, 8, 4), 5),
        (Piece("Griffin", broken="CT gyro"), (5, 8, 5), 8),
        (Piece("Griffin", lost="LL"), (1, 1, 5), 10),
        (Piece(lost="LL RL", prone=True), (0, 0, 0), 13),
        (Piece(unconscious=True, wounds=1), (4, 6, 0), 13),
        (Piece("Scorpion"), (6, 9, 0), 3),
        (Piece("Scorpion", lost="LL"), (5, 8, 0), 5),
        (Piece("Scorpion", lost="LL LA"), (1, 1, 0), 10),
        (Piece("Scorpion", lost="LL LA RA", prone=True), (0, 0, 0), 13),
        (Piece("Scorpion", broken="LL hip, RA hip"), (2, 3, 0), 7),
        (Piece("Rokurokubi"), (7, 10, 0), 6),
        (Piece(rebuilt("Hunchback", cockpit=Cockpit.SMALL)), (4, 6, 0), 6),
        (Piece(HEAVY_GYRO, broken="CT gyro"), (4, 6, 0), 6),
        (Piece(HEAVY_GYRO, broken="CT gyro, CT gyro"), (4, 6, 0), 8),
        (Piece(ENHANCED), (4, 6, 0), 3),
        (Piece(ENHANCED, broken="LL aes"), (4, 6, 0), 5),
        (Piece("Eyrie"), (6, 9, 7), 5),
        (Piece("Eyrie", broken="LT partial_wing"), (6, 9, 6), 5),
        (Piece("Griffin", heat=4), (5, 8, 5), 5),
        (Piece("Griffin", heat=5), (4, 6, 5), 5),
        (Piece("Scorpion", heat=24), (2, 3, 0), 3),
        (Piece("Scorpion", heat=25), (1, 2, 0), 3),
        (Piece("Vindicator", heat=8), (3, 5, 4), 5),
        (Piece("Vindicator", heat=9), (5, 8, 4), 5),
        (Piece("Vindicator", heat=9, lost="LL"), (0, 0, 4), 10),
    ],
)
def test_speed_and_the_piloting_number(piece, speed, piloting):
    table = Table(piece)
    assert (table.speed(1), table[1].crew.piloting) == (speed, piloting)


@pytest.mark.parametrize(
    ("design", "depth", "jump"), [("Griffin", 1, 5), ("Hatchetman", 1, 0), ("Griffin", 2, 0)]
)
def test_jump_jets_do_not_work_under_water(design, depth, jump):
    assert Table(design, terrain=f"water:{depth}").speed(1)[2] == jump


@pytest.mark.parametrize(
    ("piece", "terrain", "sinking"),
    [
        (Piece(), "", 13),
        (Piece(broken="CT heat_sink"), "", 12),
        (Piece(), "water:1", 13 + 4),
        (Piece(), "water:2", 13 + 6),
        (Piece(prone=True), "water:1", 13 + 6),
        (Piece("Eyrie"), "", 20 + 3),
        (Piece("Eyrie"), "water:2", 20 + 3),
    ],
)
def test_heat_sinking(piece, terrain, sinking):
    assert Table(piece, terrain=terrain)[1].heat.sinking == sinking


@pytest.mark.parametrize(
    ("sound", "crippled"),
    [
        (Piece(wounds=3), Piece(wounds=4)),
        (Piece(broken="CT engine"), Piece(broken="CT engine, CT engine")),
        (Piece(broken="CT gyro"), Piece(broken="CT gyro, CT engine")),
        (Piece(broken="HD sensors"), Piece(broken="HD sensors, HD sensors")),
        (Piece(lost="LA"), Piece(lost="LA LT")),
        (Piece(broken="LL hip"), Piece(broken="LL hip, RL hip")),
        (Piece(structure={"LA": 7, "RA": 7}), Piece(structure={"LA": 7, "RA": 7, "LL": 11})),
        (
            Piece(structure={"LT": 9, "RT": 9}, armor={"LT": 0}),
            Piece(structure={"LT": 9, "RT": 9}, armor={"LT": 0, "RT": 0}),
        ),
        (Piece(lost="LA", rounds=0), Piece(lost="LA RA", rounds=0)),
        (Piece("Vedette", armor={"FR": 1}), Piece("Vedette", armor={"FR": 0})),
    ],
)
def test_what_cripples_a_unit(sound, crippled):
    table = Table(sound, crippled)
    assert ["crippled" in table[number].traits for number in (1, 2)] == [False, True]
