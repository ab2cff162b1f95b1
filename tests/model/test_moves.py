"""Moves: what they cost, what they roll for, and what they add to shots."""

import pytest

from sds.battle.hexes import Hex
from sds.battle.moves import occupancy, reach
from sds.battle.orders import FireOrder, MoveOrder
from tests.model.pieces import Piece
from tests.model.table import IllegalOrderError, Table

LIES_DOWN = "facing d1, location 7, seat belt 12"
SPLASHES = "facing d1, location 7, hull 2, seat belt 12"
BROKEN_GROUND = {
    (3, 3): "woods:1",
    (5, 3): "woods:2",
    (4, 4): "water:1",
    (4, 5): "level:1",
    7: "pavement:1",
    (2, 4): "rough:1",
    (6, 4): "level:2",
    (5, 5): "rubble:1",
    (3, 5): "level:-1",
}


def modifiers(table):
    moved = table[1].moved
    return moved.gait, moved.attacker_modifier, moved.target_modifier


@pytest.mark.parametrize(
    ("design", "steps", "expected"),
    [
        ("Hunchback", "", ("none", 0, 0)),
        ("Hunchback", "forward*2", ("walk", 1, 0)),
        ("Hunchback", "forward*3", ("walk", 1, 1)),
        ("Hunchback", "forward*4", ("walk", 1, 1)),
        ("Hunchback", "forward*4 left", ("run", 2, 1)),
        ("Hunchback", "forward*5", ("run", 2, 2)),
        ("Hunchback", "forward*3 backward", ("walk", 1, 0)),
        ("Mantis", "forward*6", ("walk", 1, 2)),
        ("Mantis", "forward*7", ("walk", 1, 3)),
        ("Mantis", "forward*9", ("walk", 1, 3)),
        ("Mantis", "forward*10", ("run", 2, 4)),
    ],
)
def test_the_modifiers_of_a_walk_or_a_run(design, steps, expected):
    table = Table(design)
    table.move(1, steps)
    assert modifiers(table) == expected


@pytest.mark.parametrize(("hexes", "defence"), [(2, 1), (3, 2), (5, 3)])
def test_the_modifiers_of_a_jump(hexes, defence):
    table = Table("Griffin")
    table.jump(1, (4, 2 + hexes), facing=1)
    assert (*modifiers(table), table[1].at.facing) == ("jump", 3, defence, 1)


@pytest.mark.parametrize(
    ("design", "terrain", "farthest"),
    [
        ("Hunchback", "", 6),
        ("Hunchback", "woods:1", 5),
        ("Hunchback", "woods:2", 4),
        ("Hunchback", "rough:1", 5),
        ("Hunchback", "level:1", 4),
        ("Hunchback", "level:2", 2),
        ("Hunchback", "level:3", 0),
        ("Vedette", "", 8),
        ("Vedette", "woods:1", 7),
        ("Vedette", "woods:2", 0),
        ("Vedette", "level:1", 4),
        ("Vedette", "level:2", 0),
        ("Vedette", "water:1", 0),
        ("Hetzer", "woods:1", 0),
        ("Hetzer", "rough:1", 0),
        ("Pegasus", "water:1", 12),
        ("Pegasus", "woods:1", 0),
    ],
)
def test_how_far_a_unit_gets_across_one_row_of_some_ground(design, terrain, farthest):
    table = Table(design, terrain={3: terrain})
    with pytest.raises(IllegalOrderError) as refusal:
        table.move(1, "forward*15")
    assert refusal.value.legal_steps == farthest


@pytest.mark.parametrize(("design", "farthest"), [("Vedette", 9), ("Hunchback", 6)])
def test_a_vehicle_that_keeps_to_pavement_gains_a_point(design, farthest):
    with pytest.raises(IllegalOrderError) as refusal:
        Table(design, terrain="pavement:1").move(1, "forward*15")
    assert refusal.value.legal_steps == farthest


@pytest.mark.parametrize(
    ("piece", "terrain", "steps", "words"),
    [
        (Piece(), "", "forward*4", "step 4: an enemy holds"),
        (Piece(), "", "left*7", "step 7: it has too few"),
        (Piece(), "", "backward*3", "step 3: that is off the board"),
        (Piece(), "", "backward left*4", "step 5: it has too few"),
        (Piece(), {1: "level:1"}, "backward", "cannot enter"),
        (Piece(), {3: "water:1"}, "forward left*2", "step 3: it has too few"),
        (Piece(), "", "stand", "cannot stand"),
        (Piece(), "", "flee", "cannot flee"),
        (Piece(prone=True), "", "forward", "it is prone"),
        (Piece(prone=True, lost="LA RA LL"), "", "stand", "cannot stand"),
        (Piece(prone=True, broken="CT gyro, CT gyro"), "", "stand", "cannot stand"),
        (Piece(traits="shut_down"), "", "left", "cannot move"),
        (Piece("Vedette"), "", "eject", "cannot eject"),
    ],
)
def test_steps_against_the_rules_are_refused_and_change_nothing(piece, terrain, steps, words):
    table = Table(piece, gap=4, terrain=terrain)
    before = table[1].at
    with pytest.raises(IllegalOrderError, match=words):
        table.move(1, steps)
    assert (table[1].at, table.actors) == (before, [1])


@pytest.mark.parametrize(
    ("order", "words"),
    [
        (MoveOrder(destination=Hex(4, 8), jump=True), "cannot jump"),
        (MoveOrder(destination=Hex(4, 6), jump=True), "cannot jump"),
        (MoveOrder(destination=Hex(0, 25)), "cannot reach"),
        (MoveOrder(("left",), Hex(0, 0)), "steps end in"),
        (MoveOrder(facing=6), "no facing 6"),
        (FireOrder(), "not an order for the movement phase"),
    ],
)
def test_other_orders_against_the_rules_are_refused(order, words):
    with pytest.raises(IllegalOrderError, match=words):
        Table("Griffin", gap=4).play(1, order)


def test_a_mek_may_pass_a_friend_and_stop_with_a_vehicle_but_not_with_a_mek():
    table = Table([Piece(), Piece(at=(4, 3)), Piece("Vedette", at=(4, 4))])
    with pytest.raises(IllegalOrderError, match="is taken"):
        table.move(1, "forward")
    table.move(1, "forward*2")
    assert table.place(1) == (4, 4)


def test_a_mek_that_can_move_at_all_may_always_go_one_hex_ahead_as_a_run():
    table = Table(Piece(heat=15), terrain={3: "woods:2"})
    table.move(1, "forward")
    assert (table.place(1), modifiers(table)) == ((4, 3), ("run", 2, 0))


def test_a_move_may_name_only_its_destination():
    table = Table()
    table.play(1, MoveOrder(destination=Hex(4, 4), facing=2))
    assert (table.place(1), table[1].at.facing, table[1].moved.gait) == ((4, 4), 2, "walk")


@pytest.mark.parametrize("design", ["Hunchback", "Hatchetman", "Scorpion", "Vedette", "Pegasus"])
def test_a_move_that_the_planner_can_find_is_legal_and_has_the_modifiers_it_expects(design):
    start = Table(design, terrain=BROKEN_GROUND)
    board = start.board
    moves = reach(board, start[1], occupancy(board, start[1], [start[2]]))
    assert len(moves.poses) > 20
    for index in range(0, len(moves.poses), len(moves.poses) // 20):
        table, pose = Table(design, terrain=BROKEN_GROUND), moves.poses[index]
        table.steady(12)
        table.play(1, moves.order(index))
        assert (table[1].at.hex, table[1].at.facing) == (board.hex_at(pose["hex"]), pose["facing"])
        assert modifiers(table)[1:] == (pose["attack"], pose["defence"])


def test_standing_up_costs_two_points_a_roll_and_a_point_of_heat_with_any_facing():
    table = Table(Piece(prone=True))
    table.move(1, "stand left*2 forward*2", "piloting 5")
    assert (table[1].at.prone, table[1].moved.gait, table[1].heat.built) == (False, "walk", 2)


def test_a_mek_that_fails_to_stand_falls_and_may_try_again_while_it_has_points():
    table = Table(Piece(prone=True))
    for _ in range(3):
        assert table.actors == [1]
        assert table.move(1, "stand", f"piloting 4, {LIES_DOWN}")[0] == "1 falls: standing up"
    assert (table.actors, table[1].heat.built) == ([2], 3 + 2)


@pytest.mark.parametrize(
    ("piece", "dice"),
    [(Piece("Scorpion"), ""), (Piece("Scorpion", lost="LL"), "5"), (Piece(lost="LL"), "10")],
)
def test_a_sound_quad_stands_with_no_roll_and_one_leg_is_enough_to_try(piece, dice):
    table = Table(Piece(**{**vars(piece), "prone": True}))
    assert (table.move(1, "stand", dice), table[1].at.prone) == ([], False)


@pytest.mark.parametrize(("broken", "number"), [("CT gyro", 8), ("LL hip", 7)])
def test_running_with_a_hit_gyro_or_hip_calls_for_a_roll_and_walking_does_not(broken, number):
    walk, run = ("forward*2", "forward*3") if "hip" in broken else ("forward*4", "forward*5")
    assert Table(Piece(broken=broken)).move(1, walk) == []
    assert Table(Piece(broken=broken)).move(1, run, str(number)) == []
    story = Table(Piece(broken=broken)).move(1, run, f"{number - 1}, {LIES_DOWN}")
    assert story[0] == "1 falls: running with damage"


def test_running_on_a_hit_foot_calls_for_no_roll():
    assert Table(Piece(broken="LL foot")).move(1, "forward*5") == []


@pytest.mark.parametrize(("broken", "number"), [("CT gyro", 8), ("LL hip", 7), ("LL foot", 6)])
def test_landing_with_a_hit_gyro_or_leg_calls_for_a_roll(broken, number):
    jumper = Piece("Hatchetman", broken=broken)
    assert Table(jumper).jump(1, (4, 4), dice=str(number)) == []
    story = Table(jumper).jump(1, (4, 4), dice=f"{number - 1}, {LIES_DOWN}")
    assert story[0] == "1 falls: landing with damage"


@pytest.mark.parametrize(
    ("terrain", "number", "fall"),
    [
        ("rubble:1", 5, LIES_DOWN),
        ("water:1", 4, SPLASHES),
        ("water:2", 5, "facing d1, location 7, hull 2, location 7, hull 2, seat belt 12"),
    ],
)
def test_entering_rubble_or_water_calls_for_a_roll(terrain, number, fall):
    assert Table(terrain={3: terrain}).move(1, "forward", str(number)) == []
    table = Table(terrain={3: terrain})
    assert table.move(1, "forward", f"{number - 1}, {fall}")[0] == "1 falls: the ground"
    assert (table.place(1), table[1].at.prone) == ((4, 3), True)


def test_a_location_with_no_armour_floods_as_it_enters_water():
    table = Table(Piece(armor={"LL": 0, "LA": 0}), terrain={3: "water:1"})
    assert table.move(1, "forward", "piloting 12").of("floods") == ["1 floods LL"]


@pytest.mark.parametrize(
    ("hexes", "number"), [(2, 4), (3, 5), (4, 5), (5, 6), (7, 6), (8, 7), (11, 9)]
)
def test_a_turn_at_a_run_on_pavement_calls_for_a_roll_by_the_hexes_moved(hexes, number):
    spare = " left" * max(10 - hexes - 2, 0)  # to make it a run
    steps = f"forward*{hexes} left forward{spare}"
    assert Table("Mantis", terrain="pavement:1").move(1, steps, str(number)) == []
    table = Table("Mantis", terrain="pavement:1")
    table.steady(number - 1)
    assert table.move(1, steps)[0] == "1 falls: a skid"


def test_a_turn_at_a_walk_on_pavement_calls_for_no_roll():
    assert Table(terrain="pavement:1").move(1, "forward*2 left forward") == []


def test_a_skid_goes_half_as_far_again_for_half_a_fall_s_damage_a_hex():
    table = Table(terrain="pavement:1")
    story = table.move(1, "forward*3 left forward*2", f"piloting 4, {LIES_DOWN}, locations 8x2")
    assert story.of("skid)") == ["1 takes 5 on LT (skid)", "1 takes 1 on LT (skid)"]
    assert (table.place(1), modifiers(table), table.actors) == ((4, 7), ("run", 3, 3), [2])


def test_a_vehicle_that_skids_rolls_for_motive_damage():
    table = Table("Vedette", terrain="pavement:1")
    story = table.move(1, "forward*6 left forward", "driving 5, motive 6")
    assert (story, table.place(1)) == (["1 critical in BD: motive damage"], (4, 11))


@pytest.mark.parametrize(("roll", "place"), [(5, (5, 9)), (4, (4, 10)), (3, (4, 11))])
def test_a_hovercraft_that_turns_at_flank_speed_slips_by_as_much_as_it_fails(roll, place):
    table = Table("Pegasus")
    table.move(1, "forward*7 left forward", f"driving {roll}")
    assert table.place(1) == place


def test_a_hovercraft_can_slip_off_the_board():
    story = Table("Pegasus").move(1, "left*3 forward*2 left*2 forward left", "driving 2")
    assert story == ["1 is out: skidded off the board"]


def test_a_unit_flees_from_an_edge():
    table = Table(Piece(at=(4, 0)))
    assert (table.move(1, "flee"), table[1].removal.cause) == (["1 is out: retreated"], "retreated")
