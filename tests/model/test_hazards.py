"""Bog, ice, fire and magma in the model, with the dice loaded."""

import pytest

from sds.battle.hexes import Hex
from sds.battle.orders import MoveOrder
from sds.battle.words import Feature, Part, Step, Trait
from sds.model import hazards
from sds.model.events import Critical, Fall, Hit, Kill, Loss
from sds.model.state import IllegalOrderError
from tests.model.builders import HATCHETMAN, HUNCHBACK, PEGASUS, VEDETTE, Loaded, duel, happened

AHEAD = Step.FORWARD
ONTO_IT, ACROSS = MoveOrder((AHEAD,)), MoveOrder((AHEAD, AHEAD))
JUMP_IN = MoveOrder(destination=Hex(4, 3), facing=3, jump=True)


def crossing(design, key, order, dice):
    """A band of hazard lies in the row ahead of unit 1."""
    game = duel(design, gap=8, ground=["." * 9] * 3 + [key * 9] + ["." * 9] * 9)
    game.state.dice = dice
    game.play(1, order)
    return game, game.state.units[1]


@pytest.mark.parametrize(
    ("design", "roll", "row"),
    [(HUNCHBACK, 6, 4), (HUNCHBACK, 5, 3), (VEDETTE, 7, 4), (VEDETTE, 6, 3), (PEGASUS, 2, 4)],
)
def test_a_failed_roll_in_swamp_ends_the_move(design, roll, row):
    game, unit = crossing(design, "s", ACROSS, Loaded(roll))
    assert (unit.at.hex.y, game.side) == (row, 1)
    assert (Trait.STUCK in game.battle(0).by_id[1].traits) == (row == 3)


def test_a_unit_that_is_stuck_goes_nowhere_until_it_makes_its_roll():
    game, unit = crossing(HATCHETMAN, "s", JUMP_IN, Loaded(5, 6))
    assert game.battle(0).by_id[1].mobility.jump == 0
    hazards.struggle(game.state, unit)
    unit.done, game.state.queue = False, (duel(HUNCHBACK).state.queue[0], *game.state.queue)
    with pytest.raises(IllegalOrderError, match="cannot move"):
        game.play(1, ONTO_IT)
    hazards.struggle(game.state, unit)
    assert unit.stuck_by is None


def test_ice_breaks_on_a_six_and_leaves_water():
    game, unit = crossing(HUNCHBACK, "i", ACROSS, Loaded(face=6))
    assert (happened(game, Fall), unit.at.elevation) == ([Fall(1, "ice that broke")], -1)
    assert [bool(game.state.board[Hex(x, 3)].find(Feature.ICE)) for x in (4, 5)] == [False, True]
    assert crossing(HUNCHBACK, "i", ACROSS, Loaded(face=5))[1].at.hex == Hex(4, 4)


@pytest.mark.parametrize(("key", "loss"), [("i", Loss.FLOODED), ("m", Loss.MAGMA)])
def test_a_crust_that_breaks_takes_a_tank_and_not_a_hovercraft(key, loss):
    assert happened(crossing(VEDETTE, key, ACROSS, Loaded(face=6))[0], Kill) == [
        Kill(1, loss, None)
    ]
    assert crossing(PEGASUS, key, ACROSS, Loaded(face=6))[0].events == []


def test_a_mek_that_lands_on_ice_or_turns_on_it_rolls_at_four_more():
    game, _ = crossing(HATCHETMAN, "i", JUMP_IN, Loaded(8))
    assert happened(game, Fall) == [Fall(1, "landing on ice")]
    game, _ = crossing(HUNCHBACK, "i", MoveOrder((AHEAD, Step.LEFT, AHEAD)), Loaded(7))
    assert happened(game, Fall) == [Fall(1, "a skid")]


def test_a_mek_that_lands_through_magma_crust_burns_its_legs_and_sticks():
    game, unit = crossing(HATCHETMAN, "m", JUMP_IN, Loaded(4, 9, face=4))
    burns = {hit.location: hit.damage for hit in happened(game, Hit)}
    assert (burns.keys(), sorted(burns.values())) == ({Part.LEFT_LEG, Part.RIGHT_LEG}, [4, 9])
    hazards.stay(game.state, unit)
    assert (unit.outside_heat, bool(unit.stuck_by)) == (10, True)


def test_fire_heats_a_mek_and_may_cripple_a_tank():
    assert crossing(HUNCHBACK, "f", ACROSS, Loaded())[1].outside_heat == 2
    game, unit = crossing(HUNCHBACK, "f", ONTO_IT, Loaded())
    hazards.stay(game.state, unit)
    assert unit.outside_heat == 5
    assert crossing(VEDETTE, "f", ONTO_IT, Loaded(8))[0].events == []
    game, _ = crossing(VEDETTE, "f", ONTO_IT, Loaded(7, 7, 8))
    assert happened(game, Critical) == [Critical(1, Part.FRONT, "driver hit")]
