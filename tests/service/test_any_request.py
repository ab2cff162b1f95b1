"""Ten thousand seeded requests, valid and broken, each get a legal answer or a clear status."""

import random
from collections import Counter

import grpc
import pytest

from sds.wire.recording import read_recording
from sds.wire.v1 import bot_pb2, bot_pb2_grpc
from tests.fixtures.games import AGAINST_PRINCESS

NUMBERS = (0, 1, 2, 5, 6, 13, 40, 99, 1000, 2**31 - 1, -1, -7, -(2**31))
FRACTIONS = (0.0, 0.5, -3.0, 250.0, 1e30, float("inf"), float("nan"))
WORDS = ("", "mek", "vehicle", "pilot", "hover", "water", "CT", "{", "N", "flank", "\u2603" * 2000)
ORDERS = {
    bot_pb2.PHASE_DEPLOYMENT: "deploy",
    bot_pb2.PHASE_TARGETING: "fire",
    bot_pb2.PHASE_MOVEMENT: "move",
    bot_pb2.PHASE_FIRING: "fire",
    bot_pb2.PHASE_PHYSICAL: "strike",
}


@pytest.fixture(scope="module")
def played():
    return [turn.request for turn in read_recording(AGAINST_PRINCESS).activations()]


def odd_value(field, dice):
    if field.cpp_type == field.CPPTYPE_STRING:
        return dice.choice(WORDS)
    if field.cpp_type == field.CPPTYPE_BOOL:
        return dice.random() < 0.5
    if field.cpp_type in (field.CPPTYPE_FLOAT, field.CPPTYPE_DOUBLE):
        return dice.choice(FRACTIONS)
    return dice.choice([n for n in NUMBERS if n >= 0 or field.cpp_type != field.CPPTYPE_UINT32])


def spoil(message, dice):
    """Change one field, anywhere in a message. Fields that hold more are chosen more often."""
    fields = [*message.DESCRIPTOR.fields]
    fields += [field for field, _ in message.ListFields() if field.message_type] * 4
    field = dice.choice(fields)
    value, chance = getattr(message, field.name), dice.random()
    if chance < 0.05:
        message.ClearField(field.name)
    elif not field.is_repeated:
        if field.message_type:
            spoil(value, dice)
        else:
            setattr(message, field.name, odd_value(field, dice))
    elif value and chance < 0.12:
        del value[dice.randrange(len(value))]
    elif value and chance < 0.17:
        value.append(dice.choice(value))
    elif field.message_type:
        spoil(dice.choice(value) if value else value.add(), dice)
    elif value:
        value[dice.randrange(len(value))] = odd_value(field, dice)
    else:
        value.append(odd_value(field, dice))


def is_same(offered, fired):
    """Where a shot is aimed is the bot's choice, and no part of the offer."""
    fields = ("weapon", "load", "target", "indirect")
    return all(getattr(offered, field) == getattr(fired, field) for field in fields)


def check_legal(request, response):
    assert response.WhichOneof("order") == ORDERS.get(request.phase)
    if request.phase not in ORDERS:
        return
    (actor,) = [actor for actor in request.actors if actor.unit == response.unit]
    (unit,) = [unit for unit in request.battle.units if unit.id == response.unit]
    if response.HasField("deploy"):
        assert response.deploy.hex in actor.deployable
    if response.move.HasField("destination"):
        end, start, board = response.move.destination, unit.stance.hex, request.battle.board
        assert 0 <= end.x < board.width
        assert 0 <= end.y < board.height
        speeds = unit.mobility
        points = max(speeds.walk, speeds.run, speeds.boosted_run, speeds.jump, 1)
        assert max(abs(end.x - start.x), abs(end.y - start.y)) <= points
    aim = response.fire.aim if response.fire.HasField("aim") else unit.stance.aim
    in_front_turret = {weapon.id for weapon in unit.weapons if weapon.second_turret}
    options = actor.flipped_shots if response.fire.flip_arms else actor.shots
    for shot in response.fire.shots:
        facing = response.fire.second_aim if shot.weapon in in_front_turret else aim
        assert any(is_same(option.shot, shot) and facing in option.aims for option in options)
    assert len({shot.weapon for shot in response.fire.shots}) == len(response.fire.shots)
    offered = {(strike.kind, strike.target) for strike in actor.strikes}
    assert {(strike.kind, strike.target) for strike in response.strike.strikes} <= offered


@pytest.mark.parametrize("seed", range(10))
def test_every_request_gets_a_legal_answer_or_a_clear_status(real_service, played, seed):
    dice, outcomes = random.Random(seed), Counter()
    with grpc.insecure_channel(real_service) as channel:
        activate = bot_pb2_grpc.BotServiceStub(channel).Activate
        for number in range(1000):
            request = bot_pb2.ActivateRequest()
            request.CopyFrom(dice.choice(played))
            for _ in range(dice.choice((0, 1, 1, 2, 3, 8))):
                spoil(request, dice)
            request.battle.board.key = str(hash(request.battle.board.SerializeToString()))
            try:
                response = activate(request)
            except grpc.RpcError as refusal:
                code, details = refusal.code(), refusal.details()
            else:
                outcomes["answered"] += 1
                if not response.board_needed:
                    check_legal(request, response)
                continue
            outcomes["refused"] += 1
            assert code == grpc.StatusCode.INVALID_ARGUMENT, (number, details)
            assert 10 < len(details) < 2000
    assert min(outcomes["answered"], outcomes["refused"]) > 200
