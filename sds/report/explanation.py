"""Finds a unit's turns in a recording, and has the scorer that plays decide them again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sds.battle.state import Turn
from sds.errors import SdsError
from sds.planner.decide import decide
from sds.planner.decision import Activation
from sds.planner.weights import Weights
from sds.tactics.addressing import OrderError, addressee, words_of
from sds.tactics.memory import Memory, Orders
from sds.wire import narration
from sds.wire.answers import encode_decision, order_key
from sds.wire.recording import Recording
from sds.wire.requests import decode_battle, decode_turn
from sds.wire.v1 import bot_pb2


@dataclass(frozen=True)
class Explanation:
    """`now` is None for a turn that Princess took. It is `as_played` unless SDS has changed."""

    phase: str
    played: str
    cause: str = ""
    now: Activation | None = None
    as_played: bool = True
    others: tuple[Activation, ...] = ()


def explain(
    recording: Recording, number: int, unit: str, tactics: Sequence[str], weights: Weights
) -> list[Explanation]:
    """The turns of one of the bot's units in one round, and what other tactics would have done."""
    rounds, turns = set(), []
    for turn in recording.activations():
        rounds.add(turn.request.battle.round)
        if turn.request.battle.round == number and turn.request.actors:
            turns.append(turn)
    if not turns:
        span = f"It covers rounds {min(rounds)} to {max(rounds)}." if rounds else "It has no turns."
        raise SdsError(f"The bot has no turn in round {number} of the recording. {span}")
    try:
        who = addressee(words_of(unit), decode_battle(turns[-1].request.battle))
    except OrderError as error:
        raise SdsError(str(error).replace("my units or forces", "the bot's units")) from None
    wanted = {member.id for member in who.units}
    found = [_explain(t, tactics, weights) for t in turns if narration.acting_unit(t) in wanted]
    if not found:
        raise SdsError(f"{who.name} has no turn in round {number}.")
    return found


def _explain(recorded: bot_pb2.Activation, tactics: Sequence[str], weights: Weights) -> Explanation:
    turn, played = decode_turn(recorded.request), narration.describe(recorded)
    if recorded.fallback:
        return Explanation(turn.phase, played)
    unit = recorded.response.unit
    decision = decide(turn, weights)
    as_played = order_key(encode_decision(decision)) == order_key(recorded.response)
    alone = replace(turn, actors=tuple(actor for actor in turn.actors if actor.unit == unit))
    now = decision.activation
    if now is None or now.unit != unit:
        now = decide(alone, weights).activation
    cause = next((force.cause for force in decision.forces if unit in force.units), "")
    rivals = [tactic for tactic in tactics if now and tactic != now.tactic]
    others = (
        _under(alone, tactic, weights)
        for tactic in rivals
        if turn.phase in ("movement", "deployment")
    )
    return Explanation(turn.phase, played, cause, now, as_played, tuple(filter(None, others)))


def _under(turn: Turn, tactic: str, weights: Weights) -> Activation | None:
    """The same turn, as if a player had just ordered the unit to take the tactic."""
    memory = Memory.load(turn.memory)
    unit = turn.actors[0].unit
    memory.unit_orders[unit] = replace(
        memory.unit_orders.get(unit, Orders()), tactic=tactic, waypoints=(), hold=False, flee=None
    )
    return decide(replace(turn, memory=memory.dump()), weights).activation
