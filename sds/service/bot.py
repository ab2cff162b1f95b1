"""The bot service: one activation or one order a call."""

from pathlib import Path

import grpc

from sds.planner.decide import decide
from sds.planner.moving.routes import PATHFINDER
from sds.planner.weights import Weights
from sds.tactics.instructions import instruct
from sds.wire import checks
from sds.wire.answers import encode_decision
from sds.wire.boards import BoardCache, BoardNeededError
from sds.wire.requests import decode_battle, decode_memory, decode_settings, decode_turn
from sds.wire.v1 import battle_pb2, bot_pb2, bot_pb2_grpc


class BotService(bot_pb2_grpc.BotServiceServicer):
    """Answers from the request alone; all that it keeps is caches."""

    def __init__(self, weights: Path | None = None) -> None:
        self._boards = BoardCache()
        self._weights = Weights.load(weights)

    def Activate(  # noqa: N802
        self, request: bot_pb2.ActivateRequest, context: grpc.ServicerContext
    ) -> bot_pb2.ActivateResponse:
        try:
            turn = decode_turn(request, self._boards)
        except BoardNeededError:
            return bot_pb2.ActivateResponse(board_needed=True)
        return encode_decision(decide(turn, self._weights))

    def Instruct(  # noqa: N802
        self, request: bot_pb2.InstructRequest, context: grpc.ServicerContext
    ) -> bot_pb2.InstructResponse:
        text = checks.name("text", request.text)
        battle = decode_battle(request.battle, self._boards)
        memory = decode_memory(request.memory, battle)
        settings, sender = decode_settings(request.settings), checks.name("sender", request.sender)
        reply = instruct(text, battle, settings, memory, PATHFINDER, sender)
        return bot_pb2.InstructResponse(
            accepted=reply.accepted,
            reply=reply.lines,
            memory=reply.memory.dump() if reply.accepted else request.memory,
            building_targets=(battle_pb2.Hex(x=x, y=y) for x, y in reply.buildings),
            shell_targets=(battle_pb2.Hex(x=x, y=y) for x, y in reply.shelled),
        )
