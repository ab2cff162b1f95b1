"""The bots of a game in the model: each takes its side's turns, and keeps a record of them."""

import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path

import grpc

from sds.arena.matches.aims import as_a_mission
from sds.arena.matches.contenders import Contender
from sds.battle.board import Board
from sds.battle.orders import MoveOrder, Order
from sds.battle.state import Phase, Rejection, Settings, Turn
from sds.model.game import Game
from sds.model.position import IllegalOrderError
from sds.planner.decide import decide
from sds.planner.moving.movement import Noise
from sds.planner.weights import Weights
from sds.service.access import find_token
from sds.service.client import bearer, open_channel
from sds.wire.answers import encode_decision
from sds.wire.orders import decode_order
from sds.wire.questions import encode_turn
from sds.wire.v1 import bot_pb2, bot_pb2_grpc

_MOST_REJECTIONS = 3
_DEADLINE_SECONDS = 30
_ILLEGAL = "illegal"


@dataclass(frozen=True)
class Answer:
    unit: int
    order: Order | None
    memory: str
    encode: Callable[[], bot_pb2.ActivateResponse]


class NoAnswerError(Exception):
    """A bot gave no order that can be played. The text is the cause, as a recording gives it."""


Bot = Callable[[Turn], Answer]


class ModelPlayer:
    """One side's bot. A turn that it fails is passed, since the model has no Princess.

    `weights` stand in for the contender's own, and a `noise` makes it stray from its best moves.
    """

    def __init__(
        self,
        contender: Contender,
        side: int,
        recorded: bool,
        weights: Weights | None = None,
        noise: Noise | None = None,
    ) -> None:
        self.side = side
        self.move_seconds: list[float] = []
        self.activations = 0
        self.fallbacks: Counter[str] = Counter()
        self.record: list[bot_pb2.Activation] = []
        self._recorded = recorded
        self._recorded_board: Board | None = None
        self._settings = Settings(
            level=contender.level, tactic=contender.tactic or None, character=contender.character
        )
        self._knows_objectives = contender.objectives
        self.memory = ""
        self._bot: Bot
        if contender.kind == "service":
            self._bot = partial(_ask_service, _stub(contender.detail))
        else:
            weights = weights or Weights.load(Path(contender.detail) if contender.detail else None)
            self._bot = partial(_ask_planner, weights, noise)

    def take_turn(self, game: Game) -> Answer | None:
        """Returns the answer that was played, or None if the turn was passed."""
        began = time.perf_counter()
        turn = self._as_told(game.turn())
        answer, fallback = None, ""
        try:
            answer = self._bot(turn)
            while rejection := _attempt(game, answer):
                if len(turn.rejected) == _MOST_REJECTIONS:
                    raise NoAnswerError(_ILLEGAL)
                turn = replace(turn, rejected=(*turn.rejected, rejection))
                answer = self._bot(turn)
            self.memory = answer.memory
        except NoAnswerError as failure:
            fallback = str(failure)
            self.fallbacks[fallback] += 1
            game.pass_turn()
        seconds = time.perf_counter() - began
        self.activations += 1
        if turn.phase is Phase.MOVEMENT:
            self.move_seconds.append(round(seconds, 4))
        self._note(turn, answer, fallback, seconds)
        return None if fallback else answer

    def review(self, game: Game) -> None:
        """Show the bot how a round has ended."""
        battle = game.battle(self.side)
        if not game.over:
            battle = replace(battle, round=battle.round - 1)
        turn = self._as_told(Turn(Phase.REVIEW, battle))
        try:
            answer = self._bot(turn)
        except NoAnswerError as failure:
            self._note(turn, None, str(failure))
        else:
            self.memory = answer.memory
            self._note(turn, answer)

    def _as_told(self, turn: Turn) -> Turn:
        if not self._knows_objectives:
            battle = replace(turn.battle, objectives=(), mission=as_a_mission(turn.battle))
            turn = replace(turn, battle=battle)
        return replace(turn, settings=self._settings, memory=self.memory)

    def _note(
        self, turn: Turn, answer: Answer | None, fallback: str = "", seconds: float = 0
    ) -> None:
        if self._recorded:
            request = encode_turn(turn, whole_board=turn.battle.board is not self._recorded_board)
            self._recorded_board = turn.battle.board
            response = answer.encode() if answer else None
            self.record.append(
                bot_pb2.Activation(
                    request=request, response=response, fallback=fallback, seconds=seconds
                )
            )


def _attempt(game: Game, answer: Answer) -> Rejection | None:
    """Play an order. As in MegaMek, only a move that is refused may be given again."""
    if answer.order is None:
        raise NoAnswerError(_ILLEGAL)
    try:
        game.play(answer.unit, answer.order)
    except IllegalOrderError as refusal:
        if not isinstance(answer.order, MoveOrder):
            raise NoAnswerError(_ILLEGAL) from refusal
        return Rejection(answer.unit, answer.order, refusal.legal_steps)
    return None


def _ask_planner(weights: Weights, noise: Noise | None, turn: Turn) -> Answer:
    decision = decide(turn, weights, noise)
    chosen, encode = decision.activation, partial(encode_decision, decision)
    if chosen is None:
        return Answer(0, None, decision.memory, encode)
    return Answer(chosen.unit, chosen.order, decision.memory, encode)


def _ask_service(stub: bot_pb2_grpc.BotServiceStub, turn: Turn) -> Answer:
    call = partial(stub.Activate, timeout=_DEADLINE_SECONDS, metadata=bearer(find_token(None)))
    try:
        response = call(encode_turn(turn, whole_board=turn.phase is Phase.DEPLOYMENT))
        if response.board_needed:
            response = call(encode_turn(turn))
    except grpc.RpcError as error:
        late = error.code() is grpc.StatusCode.DEADLINE_EXCEEDED
        raise NoAnswerError("deadline" if late else "unavailable") from error
    return Answer(response.unit, decode_order(response), response.memory, lambda: response)


@lru_cache(maxsize=8)
def _stub(address: str) -> bot_pb2_grpc.BotServiceStub:
    return bot_pb2_grpc.BotServiceStub(open_channel(address))
