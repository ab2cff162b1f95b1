"""A kind of move that MegaMek has refused is not offered again in the same circumstances."""

from dataclasses import replace

from sds.battle.hexes import Hex
from sds.battle.orders import MoveOrder
from sds.battle.poses import Pace
from sds.battle.state import Actor, Phase, Rejection, Turn
from sds.battle.unit import Stance
from sds.battle.words import Step, Trait
from sds.planner.briefing import Briefing
from sds.planner.moving.legal_moves import allowed_moves
from sds.planner.weights import Weights
from sds.tactics.command import Command
from sds.tactics.memory import Memory
from sds.wire import narration
from sds.wire.orders import encode_move
from sds.wire.v1 import bot_pb2
from tests.planner.builders import battle, board, foe, mek, move, plain

WOODED = board(*["." * 7] * 2, "w" * 7, *["." * 7] * 3, "~" * 7, *["." * 7] * 12)
AHEAD = Step.FORWARD


def field(unit, ground=WOODED, round=1):
    return battle(ground, unit, foe(9, 3, 16), round=round)


def after(unit, *refusals, ground=WOODED):
    """The memory once a unit has been refused some moves, each in a round of its own."""
    memory = ""
    for order, legal_steps, points in refusals:
        rejected = (Rejection(unit.id, order, legal_steps, points),)
        memory = move(field(unit, ground), memory, rejected=rejected).memory
    return memory


def offered(unit, memory, ground=WOODED):
    """The moves that a unit chooses among in a later round."""
    turn = Turn(Phase.MOVEMENT, field(unit, ground, round=5), (Actor(unit.id),), memory=memory)
    command = Command(turn.battle, turn.settings, Memory.load(memory))
    return allowed_moves(Briefing(turn, command, Weights.load()), unit)


def rows(moves, *paces):
    return {moves.board.hex_at(p["hex"]).y for p in moves.poses if p["pace"] in paces}


def test_ground_that_was_refused_is_kept_out_of_from_any_hex():
    memory = after(mek(1, 3, 0), (MoveOrder((AHEAD, AHEAD), Hex(3, 2), 3), 1, 3))
    elsewhere = mek(1, 5, 1)
    assert rows(offered(elsewhere, memory), Pace.WALK, Pace.RUN) == {0, 1}
    assert max(rows(offered(elsewhere, ""), Pace.RUN)) > 2


def test_another_unit_is_still_offered_the_move():
    memory = after(mek(1, 3, 0), (MoveOrder((AHEAD, AHEAD), Hex(3, 2), 3), 1, 3))
    assert len(offered(mek(2, 3, 0), memory).poses) == len(offered(mek(2, 3, 0), "").poses)


def test_a_unit_that_was_refused_a_run_walks_and_jumps():
    unit, ground = mek(1, 3, 0, jump=4), plain(7, 19)
    memory = after(unit, (MoveOrder((AHEAD,) * 6, Hex(3, 6), 3), 4, 5), ground=ground)
    moves = offered(unit, memory, ground)
    assert not rows(moves, Pace.RUN)
    assert max(rows(moves, Pace.WALK)) == max(rows(moves, Pace.LONG_JUMP)) == 4


def test_one_refused_landing_bars_that_ground_and_a_second_bars_jumping():
    unit = mek(1, 3, 3, jump=3)
    into_woods, into_water = ((MoveOrder((), Hex(3, y), 3, jump=True), 0, 0) for y in (2, 6))
    assert rows(offered(unit, after(unit, into_woods)), Pace.JUMP) == {0, 1, 3, 4, 5, 6}
    assert not rows(offered(unit, after(unit, into_woods, into_water)), Pace.JUMP)


def test_a_move_is_offered_again_in_other_circumstances():
    wading = mek(1, 3, 6, jump=3, stance=Stance(Hex(3, 6), 3, 3, elevation=-1))
    jumps = ((MoveOrder((), Hex(3, y), 3, jump=True), 0, 0) for y in (8, 9))
    memory = after(wading, *jumps)
    assert not rows(offered(wading, memory), Pace.JUMP)
    assert rows(offered(mek(1, 3, 7, jump=3), memory), Pace.JUMP)


def test_a_step_that_was_allowed_earlier_in_the_path_is_not_blamed():
    unit, ground = mek(1, 3, 0), plain(7, 19)
    memory = after(unit, (MoveOrder((AHEAD,) * 4, Hex(3, 4), 3), 2, 3), ground=ground)
    assert max(rows(offered(unit, memory, ground), Pace.WALK, Pace.RUN)) == 2


def test_a_refused_ejection_is_not_tried_in_the_next_round():
    hulk = mek(1, 3, 0, guns=(), walk=0, traits=frozenset({Trait.MAY_EJECT}))
    order = move(field(hulk)).activation.order
    assert order.steps == (Step.EJECT,)
    assert move(field(hulk, round=2), after(hulk, (order, 0, 0))).activation.order.steps == ()


def test_the_refusals_of_a_unit_that_has_gone_are_forgotten():
    memory = after(mek(1, 3, 0), (MoveOrder((AHEAD, AHEAD), Hex(3, 2), 3), 1, 3))
    assert Memory.load(memory).refusals
    assert not Memory.load(move(field(mek(2, 3, 0)), memory).memory).refusals


def test_a_recorded_turn_says_what_was_refused():
    turn = bot_pb2.Activation()
    turn.request.phase = bot_pb2.PHASE_MOVEMENT
    turn.request.battle.units.add(id=1, name="Atlas").stance.facing = 3
    refused = MoveOrder((AHEAD, AHEAD), Hex(0, 2), 3)
    turn.request.rejected.add(unit=1, move=encode_move(refused), legal_steps=1)
    turn.response.unit = 1
    turn.response.move.CopyFrom(encode_move(replace(refused, steps=(AHEAD,))))
    assert narration.describe(turn) == (
        "Atlas moves to 0102, facing S "
        "(MegaMek refused: moves to 0103, facing S, at step 2, forward)"
    )
