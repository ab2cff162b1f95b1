"""Real games in which the service or the connection fails."""

import time

import grpc
import pytest

from sds.wire.recording import read_recording
from sds.wire.v1 import bot_pb2
from tests.bridge.sparring import toughen

DUEL = ["Atlas AS7-D"], ["Atlas AS7-D"]


def illegal_move(request):
    move = bot_pb2.MoveOrder(steps=["forward"] * 30)
    return bot_pb2.ActivateResponse(unit=request.actors[0].unit, move=move)


def someone_else_s_unit(request):
    return bot_pb2.ActivateResponse(unit=999, move=bot_pb2.MoveOrder())


def crash(request):
    raise grpc.RpcError("nonsense")


def slow(request):
    time.sleep(3)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (illegal_move, "illegal"),
        (someone_else_s_unit, "illegal"),
        (crash, "illegal"),
        (slow, "deadline"),
    ],
)
def test_princess_takes_the_turns_that_the_service_fails_and_then_it_takes_over(
    table, fault, cause
):
    def script(request):
        if request.battle.round == 2 and request.phase == bot_pb2.PHASE_MOVEMENT:
            return fault(request)
        return None

    table.service.script = script
    table.options.deadlineSeconds(7.5)
    table.lay(*DUEL, rounds=14 if fault is slow else 4, size=(8, 40))
    toughen(table.server, "Foe")
    turns = table.play()
    assert table.fallbacks[cause] >= 1
    assert not turns[-1].fallback


def test_a_frozen_service_costs_one_deadline_and_not_one_a_turn(table):
    table.service.script = lambda request: time.sleep(30) if request.battle.round >= 1 else None
    table.options.deadlineSeconds(9.0).fallbacks(False)
    table.lay(*DUEL, rounds=4, size=(8, 40))
    late = [turn for turn in table.play() if turn.fallback == "deadline"]
    asked = [request for request in table.service.requests if request.battle.round >= 1]
    assert len(late) >= 8
    assert len(asked) < len(late)


def test_after_a_dropped_connection_it_takes_its_seat_again(lobby):
    server = lobby(size=(8, 30))
    server.end_after(6)
    sds = server.visit(team=1, edge="N")
    sds.await_line("Joined")
    server.seat_dummy("Foe")
    server.place("Foe", team=2, edge="S")
    server.add_force("SDS", "Alpha", DUEL[0])
    server.add_force("Foe", "Bravo", DUEL[1])
    toughen(server, "Foe")
    server.start()
    server.wait_until(lambda state: state.round >= 2)
    server.drop("SDS")
    sds.await_line("Back in the game")
    sds.ended.result(180)

    assert sds.summary.result != "unfinished"
    assert not sds.summary.fallbacks
    moves = [t for t in read_recording(sds.recording).activations() if t.response.HasField("move")]
    assert {turn.request.battle.round for turn in moves} == set(range(1, sds.summary.rounds + 1))


def test_moving_an_unseen_enemy_changes_nothing_on_the_wire(new_table):
    ridge = {f"{x:02}06": (6, "") for x in range(1, 9)}
    seen = []
    for edge in ("SW", "SE"):
        table = new_table()
        table.lay(
            ["Atlas AS7-D"],
            ["UrbanMech UM-R60"],
            rounds=2,
            size=(8, 14),
            sheet=ridge,
            double_blind=True,
        )
        table.server.place("Foe", team=2, edge=edge)
        turns = table.play()
        for turn in turns:
            turn.request.battle.ClearField("players")  # the lobby shows everyone's edge
        foe = next(unit for unit in table.server.state().units if unit.owner == "Foe")
        seen.append((foe.position, [turn.request for turn in turns]))
    assert seen[0][0] != seen[1][0]
    assert seen[0][1] == seen[1][1]
    assert len(seen[0][1]) >= 4


def test_a_unit_with_no_hex_to_deploy_on_does_not_hang_the_game(table):
    lake = {f"{x:02}{y:02}": (0, "water:2") for x in range(1, 9) for y in range(1, 4)}
    table.lay(
        ["Vedette Medium Tank (Standard)", "Atlas AS7-D"], ["Wasp WSP-1A"], rounds=1, sheet=lake
    )
    table.play()
    assert table.fallbacks == {"unsupported": 1}
