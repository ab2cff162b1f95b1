"""Where a vehicle is hit, its motive damage, and its critical hits."""

import pytest

from sds.battle.internals import Armor, Component, Device
from sds.battle.unit import Moved
from sds.battle.words import Gait, Part
from tests.model.pieces import Piece, rebuilt, with_equipment
from tests.model.table import IllegalOrderError, Table

FACINGS = {"front": 0, "left": 2, "rear": 3, "right": 4}
"""Those of a target that show each side to the north."""
CASED = with_equipment("Vedette", Component(Device.OTHER, Part.BODY, 90, "CASE"))


def shot(design, side, dice, terrain="", **vehicle):
    """A medium laser hits unit 2."""
    target = Piece(design, facing=FACINGS[side], vehicle=vehicle)
    table = Table(red=target, gap=3, phase="firing", terrain=terrain)
    table.fire(1, "LA Medium Laser")
    return table, table.end_phase(f"to hit 12, {dice}")


def critical(design, location, dice, **vehicle):
    table = Table(Piece(design, vehicle=vehicle), gap=3, phase="firing")
    return table, table.hit(1, location, 1, dice, piercing=True)


@pytest.mark.parametrize(
    ("side", "row"),
    [
        ("front", "FR! FR~ FR~ RS~ FR FR FR LS~ TU TU TU!"),
        ("rear", "RR! RR~ RR~ LS~ RR RR RR RS~ TU TU TU!"),
        ("left", "LS! LS~ LS~ FR~ LS LS LS! RR~ TU TU TU!"),
        ("right", "RS! RS~ RS~ FR~ RS RS RS! RR~ TU TU TU!"),
    ],
)
def test_the_table_of_locations_where_a_mark_is_a_critical_or_a_motive_roll(side, row):
    for roll, entry in enumerate(row.split(), start=2):
        more = {"": "", "!": "critical 5", "~": "motive 2"}[entry[2:]]
        _, story = shot("Vedette", side, f"location {roll}, {more}")
        assert story[1:] == [f"2 takes 5 on {entry[:2]} (weapon)"]


def test_with_no_turret_the_side_attacked_takes_the_hit():
    assert shot("Hetzer", "left", "location 10")[1][1:] == ["2 takes 5 on LS (weapon)"]


@pytest.mark.parametrize(
    ("roll", "cruise", "driving"),
    [(5, 5, 5), (6, 5, 6), (7, 5, 6), (8, 4, 7), (9, 4, 7), (10, 3, 8), (11, 3, 8), (12, 0, 13)],
)
def test_the_table_of_motive_damage(roll, cruise, driving):
    table, _ = shot("Vedette", "front", f"location 3, motive {roll}")
    assert (table.speed(2)[0], "immobile" in table[2].traits) == (cruise, roll == 12)
    assert roll == 12 or table[2].crew.piloting == driving


@pytest.mark.parametrize(
    ("design", "side", "first"),
    [
        ("Vedette", "rear", 5),
        ("Vedette", "left", 4),
        ("Vedette", "right", 4),
        ("Hetzer", "front", 4),
        ("Pegasus", "front", 3),
        (
            with_equipment(
                "Vedette", Component(Device.OTHER, Part.BODY, 9, "Armored Motive System")
            ),
            "front",
            8,
        ),
    ],
)
def test_what_modifies_the_roll_for_motive_damage(design, side, first):
    assert not shot(design, side, f"location 3, motive {first - 1}")[1].of("motive")
    assert shot(design, side, f"location 3, motive {first}")[1].of("motive")


def test_a_grade_of_motive_damage_slows_again_and_adds_to_driving_once():
    earlier = {"lost_points": 1, "motive_grades": frozenset({2})}
    table, _ = shot("Vedette", "front", "location 3, motive 8", **earlier)
    assert (table.speed(2), table[2].crew.piloting) == ((3, 5, 0), 7)


@pytest.mark.parametrize(("terrain", "sinks"), [("water:1", True), ("water:1 ice:1", False)])
def test_a_hovercraft_that_stops_over_open_water_sinks(terrain, sinks):
    _, story = shot("Pegasus", "front", "location 3, motive 9", {5: terrain})
    assert story.of("is out") == ["2 is out: flooded, by 1"] * sinks


@pytest.mark.parametrize(("points", "end"), [(24, []), (25, ["1 is out: hull destroyed"])])
def test_a_vehicle_is_lost_with_any_location(points, end):
    assert Table("Vedette").hit(1, "RR", points, "critical 5").of("is out") == end


@pytest.mark.parametrize(
    ("design", "location", "dice", "effect"),
    [
        ("Vedette", "FR", "6", "driver hit"),
        ("Vedette", "FR", "7, #0", "weapon jammed"),
        ("Vedette", "FR", "8", "stabilizer"),
        ("Vedette", "FR", "9", "sensors"),
        ("Vedette", "FR", "10", "commander hit"),
        ("Vedette", "FR", "11, #0", "Machine Gun"),
        ("Vedette", "FR", "12", "crew killed"),
        ("Vedette", "LS", "6", "crew stunned"),
        ("Vedette", "RS", "8", "crew stunned"),
        ("Vedette", "LS", "9", "engine"),
        ("Vedette", "LS", "11", "engine"),
        ("Vedette", "LS", "12", "fuel tank"),
        ("Manticore", "LS", "12", "engine"),
        ("Vedette", "RR", "6", "engine"),
        ("Vedette", "RR", "10", "engine"),
        ("Alacorn", "RR", "11", "ammunition"),
        ("Vedette", "RR", "12", "fuel tank"),
        ("Vedette", "TU", "6", "stabilizer"),
        ("Vedette", "TU", "7", "turret jammed"),
        ("Vedette", "TU", "8, #0", "weapon jammed"),
        ("Vedette", "TU", "9", "turret locked"),
        ("Vedette", "TU", "10, #0", "AC/5"),
        ("Alacorn", "TU", "11", "ammunition"),
        ("Vedette", "TU", "12", "turret blown off"),
    ],
)
def test_the_tables_of_critical_hits_where_a_result_with_nothing_to_act_on_passes_up(
    design, location, dice, effect
):
    _, story = critical(design, location, dice)
    assert story.of("critical") == [f"1 critical in {location}: {effect}"]
    assert bool(story.of("is out")) == (effect in ("crew killed", "fuel tank", "turret blown off"))


@pytest.mark.parametrize(
    ("location", "dice", "earlier", "effect"),
    [
        ("FR", "6", {"driver_hit": True}, "crew stunned"),
        ("FR", "10", {"commander_hit": True}, "crew stunned"),
        ("LS", "8", {"driver_hit": True}, "crew stunned"),
        ("LS", "8", {"driver_hit": True, "commander_hit": True}, "crew killed"),
        ("FR", "9", {"sensor_hits": 3}, "sensors"),
        ("FR", "9", {"sensor_hits": 4}, "commander hit"),
        ("FR", "8", {"stabilizers": frozenset({Part.FRONT})}, "sensors"),
        ("TU", "7", {"turret_ever_jammed": True}, "turret locked"),
        ("TU", "7, #0", {"turret_locked": True}, "weapon jammed"),
        ("LS", "12", {"engine_hit": True}, "crew stunned"),
    ],
)
def test_a_critical_hit_on_top_of_an_earlier_one(location, dice, earlier, effect):
    _, story = critical("Manticore", location, dice, **earlier)
    assert story.of("critical") == [f"1 critical in {location}: {effect}"]


@pytest.mark.parametrize(
    ("roll", "driving", "to_hit"), [(5, 5, 4), (6, 7, 4), (9, 5, 5), (10, 6, None)]
)
def test_what_hits_on_the_crew_and_the_sensors_cost(roll, driving, to_hit):
    table, _ = critical("Manticore", "FR", str(roll))
    assert (table[1].crew.piloting, table.shots(1).get("FR Medium Laser")) == (driving, to_hit)


def test_a_wounded_commander_adds_one_to_each_shot():
    table = Table(Piece("Manticore", vehicle={"commander_hit": True}), gap=3, phase="firing")
    assert table.shots(1)["FR Medium Laser"] == 5


def test_a_hit_stabilizer_doubles_the_attacker_s_movement_in_its_location():
    damage = {"stabilizers": frozenset({Part.FRONT})}
    tank = Piece("Manticore", vehicle=damage, moved=Moved(Gait.RUN, 5, 2, 2))
    shots = Table(tank, gap=3, phase="firing").shots(1)
    assert (shots["FR Medium Laser"], shots["TU SRM 6"]) == (8, 6)


def test_an_engine_hit_stops_the_vehicle_its_turret_and_its_energy_weapons():
    table, _ = critical("Manticore", "RR", "10")
    assert (table.speed(1), list(table.loads(1))) == ((0, 0, 0), ["TU LRM 10", "TU SRM 6"])
    assert table[1].traits & {"immobile", "turret"} == {"immobile"}


@pytest.mark.parametrize(("stuns", "rounds"), [(1, 1), (2, 2)])
def test_a_stunned_crew_neither_fires_nor_flanks_for_a_round_a_stun(stuns, rounds):
    table = Table("Vedette", gap=12, phase="firing", rounds=5)
    for _ in range(stuns):
        table.hit(1, "LS", 1, "critical 8", piercing=True)
    for _ in range(rounds):
        table.end_round("initiative 5, 9")
        with pytest.raises(IllegalOrderError, match="step 6: it has too few"):
            table.move(1, "forward*6")
        table.end_phase()
        assert table.shots(1) == {}
    table.end_round("initiative 5, 9")
    table.end_phase()
    assert table.shots(1) == {"TU AC/5": 6}


def test_a_crew_that_holds_its_fire_frees_a_weapon_and_then_the_turret():
    table = Table("Vedette", gap=6, phase="firing", rounds=2)
    for dice in ("turret 7", "weapon 8, #0"):
        table.hit(1, "TU", 1, dice, piercing=True)
    assert "TU AC/5" not in table.loads(1)
    table.end_round("initiative 5, 9")
    assert ("TU AC/5" in table.loads(1), "turret" in table[1].traits) == (True, False)
    table.end_round()
    assert "turret" in table[1].traits


def test_a_turret_that_is_stuck_turns_with_the_hull_and_a_free_one_returns():
    table = Table("Vedette", "Vedette", phase="firing", rounds=2)
    table.fire(1, aim=4)
    table.hit(1, "TU", 1, "locked 9", piercing=True)
    table.fire(2, aim=2, dice="initiative 5, 9")
    table.move(1, "left")
    assert (table[1].at.aim, table[2].at.aim) == (3, 0)


def test_ammunition_destroys_a_vehicle_from_within():
    _, story = critical("Hetzer", "RR", "11")
    assert story.of("is out") == ["1 is out: explosion"]


def test_case_vents_all_the_bins_at_once_through_the_rear_and_stuns_the_crew():
    table, story = critical(CASED, "TU", "11")
    assert (story.of("is out"), table.points(1, "RR")) == ([], (0, 0, 5))
    assert (table.loads(1), table[1].internals.vehicle.stunned_rounds) == ({}, 2)


def test_a_gauss_rifle_explodes_in_its_turret():
    _, story = critical("Alacorn", "TU", "10, #0")
    assert story.of("explosion in") == ["1 explosion in TU: Gauss Rifle for 20"]


def test_special_armour_works_on_a_vehicle():
    table = Table(*(rebuilt("Vedette", armor=each) for each in (Armor.HARDENED, Armor.REACTIVE)))
    assert table.hit(1, "FR", 10, "critical 7", piercing=True)[1:] == []
    assert table.hit(1, "FR", 10, "critical 8", piercing=True)[1:] == [
        "1 critical in FR: driver hit"
    ]
    table.hit(2, "FR", 10, harm="missile")
    assert (table.points(1, "FR"), table.points(2, "FR")) == ((10, 0, 5), (15, 0, 5))
