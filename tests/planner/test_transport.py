"""Carriers fetch troops, and put them down. The right answers are model-labelled."""

from dataclasses import replace

import pytest

from sds.battle.hexes import Hex
from sds.battle.state import Rejection, Settings, Shell
from sds.battle.words import Kind, Motive, Step
from sds.planner.moving.routes import PATHFINDER
from sds.tactics.instructions import instruct
from sds.tactics.memory import Memory
from tests.planner.builders import (
    LRM20,
    MACHINE_GUN,
    PPC,
    battle,
    board,
    foe,
    march,
    mek,
    move,
    plain,
    platoon,
    tank,
)

FIELD = plain(17, 40)
FAR_FOE = foe(9, 8, 39)


def told(state, text):
    reply = instruct(text, state, Settings(), Memory(), PATHFINDER)
    assert reply.accepted, reply.lines
    return reply.memory.dump()


def apc(x, y, number=1, **changes):
    return tank(number, x, y, mode=Motive.WHEELED, **{"guns": (MACHINE_GUN,), "walk": 6, **changes})


def helicopter(x, y, elevation=1, **changes):
    changes = {"guns": (MACHINE_GUN,), "walk": 8, **changes}
    unit = tank(1, x, y, mode=Motive.VTOL, kind=Kind.VTOL, **changes)
    return replace(unit, stance=replace(unit.at, elevation=elevation))


def aboard(number=2, **changes):
    return platoon(number, 0, 0, stance=None, carried_by=1, **changes)


def drops(activations):
    return [a.order for a in activations if a.order.unload is not None]


def loads(activations):
    return [(a.unit, a.order.load) for a in activations if a.order.load is not None]


def test_a_carrier_told_to_load_fetches_the_troops_and_keeps_them():
    state = battle(FIELD, tank(1, 2, 2, can_load=(2,)), platoon(2, 6, 4), foe(9, 8, 12))
    _, activations, _ = march(state, 4, told(state, "load"))
    assert (loads(activations), drops(activations)) == ([(1, 2)], [])
    assert {a.order.destination for a in activations if a.unit == 2} <= {Hex(6, 4)}


@pytest.mark.parametrize(
    ("enemy_row", "order", "unloads"),
    [(30, "", False), (8, "", True), (30, "unload", True), (30, "unload at 0320", False)],
)
def test_passengers_get_off_near_the_enemy_or_when_told(enemy_row, order, unloads):
    state = battle(FIELD, tank(1, 2, 2), aboard(), foe(9, 2, enemy_row))
    memory = told(state, order) if order else ""
    assert (move(state, memory).activation.order.unload == 2) == unloads


@pytest.mark.parametrize("carrier", [apc(2, 2), helicopter(2, 2)], ids=["APC", "VTOL"])
def test_passengers_get_off_in_the_hex_that_a_player_names(carrier):
    state = battle(FIELD, carrier, aboard(), FAR_FOE)
    (drop,) = drops(march(state, 4, told(state, "unload at 0915"))[1])
    assert drop.destination == Hex(8, 14)


@pytest.mark.parametrize("gun", [MACHINE_GUN, LRM20])
@pytest.mark.parametrize(
    ("elevation", "row", "safe"), [(1, 2, [10]), (6, 2, [10]), (0, 2, [10]), (1, 21, [7, 8, 9, 10])]
)
def test_a_helicopter_lands_its_foot_troops_out_of_harm_s_way(elevation, row, safe, gun):
    """The enemy's guns reach 9 hexes, and are at their longest range from 7."""
    state = battle(FIELD, helicopter(8, row, elevation, guns=(gun,)), aboard(), foe(9, 8, 22))
    for _ in range(4):
        state, activations, _ = march(state, 1)
        if drops(activations):
            break
    assert state.by_id[1].at.elevation == 0
    assert state.by_id[2].at.hex.distance(Hex(8, 22)) in safe


def test_a_helicopter_lands_each_platoon_in_turn_and_takes_off_again():
    state = battle(FIELD, helicopter(8, 2), aboard(2), aboard(3), foe(9, 8, 22))
    state, activations, _ = march(state, 5)
    first, second = drops(activations)
    assert first.destination != second.destination
    assert first.steps[-1] is second.steps[-1] is Step.DOWN
    assert state.by_id[1].at.elevation > 0


def test_a_helicopter_lands_where_the_enemy_cannot_see_its_troops():
    ground = board(*["." * 17] * 16, "." * 10 + "-" * 7, *["." * 17] * 8)
    state = battle(ground, helicopter(8, 7, 2), aboard(), foe(9, 8, 22, guns=(PPC, PPC), height=0))
    chosen = move(state).activation
    assert chosen.order.unload == 2
    assert "drop_site" not in dict(chosen.choices[0].terms)


@pytest.mark.parametrize("cover", ["W", "2"])
@pytest.mark.parametrize("order", ["", "unload"])
def test_a_helicopter_over_woods_or_water_flies_to_a_clearing(cover, order):
    ground = board("." + cover * 16, *[cover * 17] * 39)
    state = battle(ground, helicopter(8, 20, 3), aboard(), FAR_FOE)
    (drop,) = drops(march(state, 5, told(state, order) if order else "")[1])
    assert drop.destination == Hex(0, 0)


def test_jump_troops_leave_a_helicopter_in_the_air():
    state = battle(FIELD, helicopter(8, 17), aboard(jump=3), foe(9, 8, 22))
    state, activations, _ = march(state, 1)
    assert drops(activations)
    assert state.by_id[1].at.elevation > 0


def test_troops_are_not_put_down_in_a_fire_or_under_a_shell():
    clear = battle(plain(1, 12), tank(1, 0, 2, walk=0), aboard(), foe(9, 0, 6))
    burning = replace(clear, board=board(*"..f........."))
    shelled = replace(clear, shells=(Shell(Hex(0, 2), 1, 20),))
    unloaded = [move(state).activation.order.unload for state in (clear, burning, shelled)]
    assert unloaded == [2, None, None]


def test_a_mek_that_fights_from_afar_puts_its_troops_down_there():
    state = battle(FIELD, mek(1, 8, 2, guns=(LRM20, LRM20)), aboard(jump=3), foe(9, 8, 30))
    (drop,) = drops(march(state, 5)[1])
    assert drop.destination.distance(Hex(8, 30)) > 6


@pytest.mark.parametrize("make", [apc, helicopter])
@pytest.mark.parametrize("under", [".", "W", "H"])
def test_slow_troops_far_from_the_fight_ride_to_it_without_being_told(make, under):
    ground = FIELD.with_ground(Hex(6, 4), board(under)[Hex(0, 0)])
    state = battle(ground, make(2, 2, can_load=(2,)), platoon(2, 6, 4), FAR_FOE)
    state, activations, _ = march(state, 9)
    assert (loads(activations), len(drops(activations))) == ([(1, 2)], 1)
    assert state.by_id[2].at.hex.distance(FAR_FOE.at.hex) <= 10


@pytest.mark.parametrize(
    ("carrier", "troops", "enemy", "order"),
    [
        (apc(6, 3, walk=9), platoon(2, 6, 4), foe(9, 6, 14), ""),
        (apc(2, 2, walk=2), platoon(2, 6, 4, jump=3), FAR_FOE, ""),
        (apc(8, 24, guns=(LRM20,)), platoon(2, 8, 18), FAR_FOE, ""),
        (mek(1, 14, 10), platoon(2, 2, 2), FAR_FOE, ""),
        (apc(2, 2), platoon(2, 6, 4), FAR_FOE, "entrench"),
        (apc(2, 2), platoon(2, 6, 4), FAR_FOE, "hold 0705"),
    ],
    ids=["near", "as fast", "fighting", "long way back", "defending", "holding"],
)
def test_troops_do_not_board_when_it_would_not_pay_or_they_have_ground_to_hold(
    carrier, troops, enemy, order
):
    state = battle(FIELD, replace(carrier, can_load=(2,)), troops, enemy)
    assert loads(march(state, 3, told(state, order) if order else "")[1]) == []


def test_two_carriers_fetch_a_platoon_each():
    carriers = apc(2, 2, can_load=(2, 4)), apc(4, 2, 3, can_load=(2, 4))
    state = battle(FIELD, *carriers, platoon(2, 3, 4), platoon(4, 9, 4), FAR_FOE)
    loaded = dict(loads(march(state, 3)[1]))
    assert (set(loaded), set(loaded.values())) == ({1, 3}, {2, 4})


def refusing(state):
    """The memory after MegaMek has refused the carrier's move for what it ends in."""
    order = move(state, actors=[1]).activation.order
    assert order.load or order.unload
    return order, move(state, actors=[1], rejected=(Rejection(1, order, len(order.steps)),)).memory


def test_troops_set_off_on_foot_once_their_carrier_is_refused_leave_to_load():
    state = battle(FIELD, apc(6, 2, can_load=(2,)), platoon(2, 6, 4), FAR_FOE)
    state, activations, _ = march(state, 3, refusing(state)[1])
    assert loads(activations) == []
    assert state.by_id[2].at.hex.y > 4


def test_a_helicopter_that_is_refused_leave_to_unload_tries_another_hex():
    state = battle(FIELD, helicopter(8, 8), aboard(), foe(9, 8, 22))
    refused, memory = refusing(state)
    order = move(state, memory).activation.order
    assert order.unload == 2
    assert order.destination != refused.destination
