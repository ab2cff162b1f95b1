"""What a hit does to a Mek: armour, transfer, critical hits, explosions and flooding."""

from dataclasses import replace

import pytest

from sds.battle.internals import Build
from tests.model.designs import designs
from tests.model.pieces import Piece, rebuilt
from tests.model.table import Table

STEADY_PILOT = "consciousness 12x2"


def critical(table, name, dice=""):
    """One critical hit through the armour on a component, such as "CT gyro"."""
    rolls = f"critical 8, {table.slot(1, name)}, {dice}"
    return table.hit(1, name.split()[0], 1, rolls, piercing=True)


@pytest.mark.parametrize(
    ("points", "dice", "left"), [(26, "", (0, 5, 16)), (27, "critical 7", (0, 5, 15))]
)
def test_only_damage_to_structure_calls_for_a_critical_roll(points, dice, left):
    table = Table()
    table.hit(1, "CT", points, dice)
    assert table.points(1, "CT") == left


def test_only_a_torso_has_armour_behind():
    table = Table()
    table.hit(1, "CTr", 6, "critical 7")
    table.hit(1, "LAr", 6)
    assert (table.points(1, "CT"), table.points(1, "LA")) == ((26, 0, 15), (10, 0, 8))


@pytest.mark.parametrize(
    ("outer", "points", "inner", "left"),
    [
        ("LA", 24, "LT", (15, 4, 12)),
        ("RA", 24, "RT", (15, 4, 12)),
        ("LL", 32, "LT", (15, 4, 12)),
        ("RL", 32, "RT", (15, 4, 12)),
        ("LT", 32, "CT", (21, 5, 16)),
        ("RT", 32, "CT", (21, 5, 16)),
        ("RTr", 16, "CT", (26, 0, 16)),
    ],
)
def test_what_a_location_cannot_take_passes_inward(outer, points, inner, left):
    table = Table()
    story = table.hit(1, outer, points + 5, "critical 7")
    assert (story[1], table.points(1, inner)) == (f"1 loses {outer[:2]}", left)


def test_a_hit_on_a_lost_location_goes_on_with_its_critical_roll():
    table = Table(Piece(lost="LA LT"))
    table.hit(1, "LA", 5, "critical 7", piercing=True)
    assert table.points(1, "CT") == (21, 5, 16)


def test_a_piercing_hit_rolls_once_more_in_its_own_location_alone():
    table = Table(Piece(armor={"RT": 0}))
    table.hit(1, "RT", 13, "critical 7x2", piercing=True)
    assert table.points(1, "CT") == (25, 5, 16)


@pytest.mark.parametrize(("roll", "count"), [(7, 0), (8, 1), (9, 1), (10, 2), (11, 2), (12, 3)])
def test_the_table_of_critical_hits(roll, count):
    story = Table().hit(1, "RT", 21, f"critical {roll}, slots #0x{count}")
    assert story.of("critical") == ["1 critical in RT: AC/20"] * count


@pytest.mark.parametrize(("limb", "points"), [("LA", 17), ("RL", 21)])
def test_a_twelve_blows_a_limb_off(limb, points):
    table = Table()
    story = table.hit(1, limb, points, "critical 12")
    assert story[1:] == [f"1 critical in {limb}: blown off", f"1 loses {limb}"]
    assert table.points(1, limb) == (0, 0, 0)


def test_a_twelve_blows_the_head_off():
    assert Table().hit(1, "HD", 10, "critical 12")[-1] == "1 is out: head destroyed"


@pytest.mark.parametrize(("dice", "sinking"), [("critical 12", 13), ("critical 7", 11)])
def test_heat_sinks_work_on_in_a_leg_that_is_blown_off_and_not_in_one_destroyed(dice, sinking):
    table = Table()
    table.hit(1, "LL", 21 if sinking == 13 else 32, dice)
    assert table[1].heat.sinking == sinking


def test_critical_hits_pass_inward_from_a_location_that_had_nothing_to_hit():
    table = Table(Piece(broken=", ".join(["RT AC/20"] * 10)))
    assert table.hit(1, "RT", 21, "critical 8, #0")[1:] == ["1 critical in CT: engine"]


def test_critical_hits_are_lost_in_a_location_that_was_emptied_in_this_phase():
    table = Table(Piece(broken=", ".join(["RT AC/20"] * 9)), phase="firing", rounds=2)
    assert table.hit(1, "RTr", 5, "critical 10, #0")[1:] == ["1 critical in RT: AC/20"]
    assert table.hit(1, "RTr", 1, "critical 8")[1:] == []
    table.end_round("initiative 5, 9")
    assert table.hit(1, "RTr", 1, "critical 8, #0")[1:] == ["1 critical in CT: engine"]


def test_an_armoured_slot_takes_one_critical_hit():
    plain = designs()["Hunchback"].internals.components
    plated = tuple(replace(c, armored_slots=c.kind == "cockpit") for c in plain)
    table = Table(rebuilt("Hunchback", components=plated))
    assert critical(table, "HD cockpit", "consciousness 12").of("critical") == []
    assert critical(table, "HD cockpit")[-1] == "1 is out: cockpit destroyed"


@pytest.mark.parametrize(
    ("location", "points", "cause"), [("HD", 12, "head"), ("CT", 42, "centre torso")]
)
def test_a_mek_dies_with_the_last_point_of_its_head_or_centre(location, points, cause):
    wound = "consciousness 12" * (location == "HD")
    assert Table().hit(1, location, points - 1, f"critical 7, {wound}").of("is out") == []
    assert Table().hit(1, location, points, "critical 7")[-1] == f"1 is out: {cause} destroyed"


@pytest.mark.parametrize(
    ("design", "side", "points", "end"),
    [
        ("Hunchback", "R", 32, []),
        ("Hunchback", "L", 32, []),
        ("Atlas", "R", 53, ["1 is out: engine destroyed"]),
        ("Eyrie", "R", 19, []),
    ],
)
def test_a_side_torso_takes_its_arm_and_kills_with_three_slots_of_engine(design, side, points, end):
    story = Table(design).hit(1, f"{side}T", points, "critical 7")
    assert story.of("loses") == [f"1 loses {side}T", f"1 loses {side}A"]
    assert story.of("is out") == end


def test_engine_hits_make_five_heat_each_and_the_third_kills():
    table = Table()
    for heat in (5, 10):
        assert critical(table, "CT engine").of("is out") == []
        assert table[1].heat.idle == heat
    assert critical(table, "CT engine")[-1] == "1 is out: engine destroyed"


def test_an_engine_that_is_not_fusion_or_is_shut_down_makes_no_heat():
    burner = Piece(rebuilt("Hunchback", traits=frozenset()), broken="CT engine")
    table = Table(burner, Piece(broken="CT engine", traits="shut_down"))
    assert (table[1].heat.idle, table[2].heat.idle) == (0, 0)


def test_a_weapon_that_is_hit_or_lost_fires_no_more():
    table = Table()
    critical(table, "RT AC/20")
    table.hit(1, "LA", 24, "critical 7")
    assert list(table.loads(1)) == ["RA Medium Laser", "HD Small Laser"]


@pytest.mark.parametrize(("wounds", "number"), [(0, 3), (1, 5), (2, 7), (3, 10), (4, 11)])
def test_a_head_hit_wounds_the_pilot_who_rolls_to_stay_awake(wounds, number):
    for roll, state in ((number, ""), (number - 1, ", unconscious")):
        story = Table(Piece(wounds=wounds)).hit(1, "HD", 1, f"consciousness {roll}")
        assert story[1:] == [f"1 pilot hit {wounds + 1}{state}"]


def test_the_sixth_wound_kills():
    assert Table(Piece(wounds=5)).hit(1, "HD", 1)[1:] == ["1 is out: crew killed"]


def test_a_pilot_wakes_on_the_same_number_but_not_in_the_round_of_the_blow():
    table = Table(Piece(wounds=1), rounds=3)
    table.hit(1, "HD", 1, "consciousness 4")
    table.end_round("initiative 5, 9")
    table.end_round("waking 4, initiative 5, 9")
    assert table[1].crew.unconscious
    table.end_round("waking 5")
    assert not table[1].crew.unconscious


def test_a_bin_explodes_for_all_its_rounds_and_the_pilot_ejects_behind():
    table = Table()
    story = critical(table, "LT bin", f"{STEADY_PILOT}, critical 7x2")
    assert story[2:5] == [
        "1 explosion in LT: AC/20 Ammo for 100",
        "1 pilot hit 2",
        "1 is out: explosion",
    ]
    assert (table.points(1, "CT"), table[3].kind, table.place(3)) == ((0, 0, 0), "pilot", (4, 1))


def test_an_explosion_passes_inward_under_the_armour():
    table = Table(Piece(rebuilt("Hunchback", traits=frozenset({Build.FUSION})), rounds=1))
    assert critical(table, "LT bin", f"{STEADY_PILOT}, critical 7x2").of("is out") == []
    assert table.points(1, "CT") == (26, 5, 16 - (20 - 12))


def test_an_empty_bin_does_not_explode():
    assert critical(Table(Piece(rounds=0)), "LT bin").of("explosion") == []


def test_a_gauss_rifle_explodes_at_its_first_hit_alone():
    table = Table("Atlas")
    story = critical(table, "RT Gauss Rifle", f"{STEADY_PILOT}, critical 7")
    assert story.of("explosion in") == ["1 explosion in RT: Gauss Rifle for 20"]
    assert table.points(1, "RT") == (31, 10, 1)
    assert critical(table, "RT Gauss Rifle").of("explosion") == []


def test_case_keeps_an_explosion_in_its_location():
    table = Table("Shadow Hawk")
    critical(table, "LT bin", f"{STEADY_PILOT}, critical 7")
    assert (table.points(1, "LT"), table.points(1, "CT")) == ((0, 0, 0), (23, 8, 18))


@pytest.mark.parametrize("rolls", ["saved 8", "not saved 7, critical 7"])
@pytest.mark.parametrize(
    ("design", "location", "left"),
    [("Wolverine", "LA", (16 - 9, 0, 8)), ("Warwolf", "LT", (23, 0, 15))],
)
def test_case_two_costs_one_point_and_vents_through_half_a_limb_s_armour_or_the_back(
    design, location, left, rolls
):
    table = Table(design)
    critical(table, f"{location} bin", f"{STEADY_PILOT}, {rolls}")
    assert table.points(1, location) == left


@pytest.mark.parametrize(("design", "rolls", "cap"), [("Hunchback", 2, 20), ("Atlas", 1, 10)])
def test_core_rules_cap_an_explosion(design, rolls, cap):
    story = critical(Table(design, edition="core"), "LT bin", f"{STEADY_PILOT}, critical 7x{rolls}")
    assert story.of("explosion in")[0].endswith(f" for {cap}")


@pytest.mark.parametrize(
    ("design", "harm", "points", "lost"),
    [
        ("Rokurokubi", "energy", 10, 5),
        ("Rokurokubi", "energy", 9, 4),
        ("Mantis", "energy", 9, 4),
        ("Mantis", "energy", 1, 1),
        ("Mantis", "ballistic", 9, 9),
        ("Mantis", "physical", 5, 10),
        ("Warwolf", "missile", 5, 2),
        ("Warwolf", "missile", 1, 1),
        ("Warwolf", "ballistic", 5, 5),
        ("Panther", "ballistic", 5, 2),
        ("Panther", "missile", 5, 2),
        ("Panther", "energy", 5, 5),
        ("Mad Cat", "energy", 10, 8),
        ("Mad Cat", "ballistic", 6, 4),
        ("Mad Cat", "missile", 1, 0),
    ],
)
def test_special_armour(design, harm, points, lost):
    table = Table(design)
    before = table.points(1, "CT")[0]
    table.hit(1, "CT", points, harm=harm)
    assert before - table.points(1, "CT")[0] == lost


def test_reflective_armour_doubles_a_blow_only_while_it_lasts():
    table = Table("Mantis")
    table.hit(1, "CT", 9, "critical 7", harm="physical")
    assert table.points(1, "CT") == (0, 5, 10 - (9 - 14 // 2))


def test_special_armour_does_nothing_once_it_is_gone():
    table = Table(Piece("Mantis", armor={"CT": 0}))
    table.hit(1, "CT", 6, "critical 7", harm="energy")
    assert table.points(1, "CT") == (0, 5, 4)


@pytest.mark.parametrize(
    ("points", "dice", "hits"), [(1, "9", 0), (1, "10, #0", 1), (33, "8, #0, 7", 1)]
)
def test_hardened_armour_takes_two_from_a_critical_roll_while_it_holds(points, dice, hits):
    assert len(Table("Rokurokubi").hit(1, "CT", points, dice, piercing=True).of("critical")) == hits


def test_a_hit_that_ferro_lamellor_stops_whole_neither_wounds_nor_pierces():
    table = Table("Mad Cat")
    assert table.hit(1, "HD", 1)[1:] == table.hit(1, "CT", 1, piercing=True)[1:] == []


@pytest.mark.parametrize(
    ("points", "dice", "floods"), [(1, "hull 9", []), (1, "hull 10", ["LL"]), (11, "", ["LL"])]
)
def test_a_leg_under_water_floods_on_a_ten_or_when_its_armour_is_gone(points, dice, floods):
    table = Table("Hatchetman", terrain="water:1")
    assert table.hit(1, "LL", points, dice)[1:] == [f"1 floods {part}" for part in floods]
    assert table.speed(1)[0] == (2 if floods else 4)


def test_a_torso_is_under_water_at_depth_two_or_when_its_mek_is_down():
    assert Table(terrain="water:1").hit(1, "RT", 1)[1:] == []
    for table in (Table(terrain="water:2"), Table(Piece(prone=True), terrain="water:1")):
        assert table.hit(1, "RTr", 4)[1:] == ["1 floods RT", "1 floods RA"]
        assert table.hit(1, "CT", 1, "hull 10")[1:3] == ["1 floods CT", "1 is out: flooded"]
