"""Has the planner look again at each move of the opponent's, from the opponent's side."""

from collections.abc import Iterator
from dataclasses import dataclass

from sds.battle.state import Turn
from sds.battle.unit import Unit
from sds.model.chance import chance_of, sides_of
from sds.planner.briefing import Briefing
from sds.planner.decision import Activation, Choice
from sds.planner.moving.movement import weigh_move
from sds.planner.weights import Weights
from sds.report import harm, reasons
from sds.report.sides import is_enemy, is_fighting
from sds.tactics.command import Command
from sds.tactics.memory import Memory
from sds.wire.boards import BoardCache
from sds.wire.requests import decode_turn
from sds.wire.units import decode_unit
from sds.wire.v1 import battle_pb2, bot_pb2

_OWN, _ENEMY = battle_pb2.ALLEGIANCE_OWN, battle_pb2.ALLEGIANCE_ENEMY
_SHOWS_MOVES = (bot_pb2.PHASE_MOVEMENT, bot_pb2.PHASE_FIRING)


@dataclass(frozen=True)
class Judgement:
    """A move as it was made, beside the best that SDS finds with what was known before it."""

    round: int
    made: Choice
    best: Activation
    turn: Turn
    """The position before the move, with the opponent as the bot."""

    @property
    def unit(self) -> Unit:
        return self.turn.battle.by_id[self.best.unit]

    @property
    def better(self) -> Choice:
        return self.best.choices[0]

    @property
    def cost(self) -> float:
        """In Meks."""
        return max(self.better.score - self.made.score, 0.0)

    @property
    def chance_lost(self) -> float:
        """The cost as a chance of winning: a whole Mek is what losing this unit would cost."""
        ours, theirs = sides_of(self.turn.battle)
        without = [unit for unit in ours if unit is not self.unit]
        return min(self.cost, 1.0) * (chance_of(ours, theirs) - chance_of(without, theirs))

    @property
    def points_lost(self) -> int:
        """The chance lost, in the whole points that a player is told."""
        return round(100 * self.chance_lost)

    @property
    def price(self) -> str:
        cost = f"The move cost about {self.cost:.2f} of a Mek"
        if points := self.points_lost:
            return f"{cost}, or {points} point{'s' * (points != 1)} of the chance of winning."
        return f"{cost}."

    @property
    def advice(self) -> str:
        if self.cost < reasons.NEAR_TIE:
            return "SDS finds no move that is clearly better."
        better, made = (reasons.Weighed(c.summary, dict(c.terms)) for c in (self.better, self.made))
        gains = reasons.advantages(better, [made], "movement") or "gains in several small ways"
        return f"Better was to {better.label}: there it {gains}."


def moves_between(
    earlier: bot_pb2.ActivateRequest, later: bot_pb2.ActivateRequest
) -> Iterator[tuple[battle_pb2.Unit, battle_pb2.Unit]]:
    """Each enemy that moved between two requests, as it was before and after."""
    if later.phase not in _SHOWS_MOVES:
        return
    before = {unit.id: unit for unit in earlier.battle.units if unit.HasField("stance")}
    same_round = earlier.battle.round == later.battle.round
    for unit in later.battle.units:
        moved = is_enemy(unit) and is_fighting(unit) and unit.HasField("moved")
        if moved and unit.id in before and not (same_round and before[unit.id].HasField("moved")):
            yield before[unit.id], unit


def judge(
    before: battle_pb2.Unit,
    after: battle_pb2.Unit,
    later: bot_pb2.ActivateRequest,
    weights: Weights,
    boards: BoardCache,
) -> Judgement | None:
    """None for a move that a fall cut short, or that SDS does not know, such as one with MASC."""
    if harm.points(after) < harm.points(before) or not after.HasField("stance"):
        return None
    turn = decode_turn(_their_request(before, later), boards)
    board = turn.battle.board
    briefing = Briefing(turn, Command(turn.battle, turn.settings, Memory()), weights)
    if weighed := weigh_move(briefing, decode_unit(after, (board.width, board.height))):
        best, made = weighed
        return Judgement(turn.battle.round, made, best, turn)
    return None


def _their_request(
    mover: battle_pb2.Unit, later: bot_pb2.ActivateRequest
) -> bot_pb2.ActivateRequest:
    """What the opponent would have been asked: the later position, with this move taken back."""
    request = bot_pb2.ActivateRequest(
        phase=bot_pb2.PHASE_MOVEMENT, battle=later.battle, actors=[bot_pb2.Actor(unit=mover.id)]
    )
    battle = request.battle
    battle.ClearField("mission")
    if later.phase != bot_pb2.PHASE_MOVEMENT:
        battle.ClearField("turn_queue")
    battle.turn_queue.insert(0, mover.owner)
    for unit in battle.units:
        if unit.id == mover.id:
            unit.CopyFrom(mover)
            unit.ClearField("moved")
            unit.stance.aim = unit.stance.facing
            if unit.HasField("heat"):
                unit.heat.built = 0
        unit.done = unit.HasField("moved")
        unit.allegiance = _OWN if is_enemy(unit) else _ENEMY
    for player in battle.players:
        player.allegiance = _OWN if player.allegiance == _ENEMY else _ENEMY
    return request
