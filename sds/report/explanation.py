"""Finds a unit's turns in a recording, and has the scorer that plays decide them again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from sds.battle.naming import words_of
from sds.battle.state import Battle, Turn
from sds.battle.unit import Allegiance
from sds.errors import SdsError
from sds.phrases import series
from sds.planner.decide import decide
from sds.planner.decision import Activation
from sds.planner.weights import Weights
from sds.report import reasons
from sds.report.coach_explanation import second_opinions
from sds.report.sides import names_in, rename
from sds.tactics.addressing import addressee, enemies_named
from sds.tactics.memory import Memory, Orders
from sds.wire import narration
from sds.wire.answers import encode_decision, order_key
from sds.wire.recording import Recording
from sds.wire.requests import decode_battle, decode_turn
from sds.wire.v1 import bot_pb2


@dataclass(frozen=True)
class TurnExplanation:
    """`now` is None for a turn that Princess took. It is `as_played` unless SDS has changed.

    An opponent's move is `coached`: its choices are its best rival, then the one made.
    """

    phase: str
    played: str
    cause: str = ""
    now: Activation | None = None
    as_played: bool = True
    others: tuple[Activation, ...] = ()
    why: str = ""
    coached: bool = False


def explain(
    recording: Recording, number: int, unit: str, tactics: Sequence[str], weights: Weights
) -> list[TurnExplanation]:
    """One unit's turns in one round: the bot's with its scores, or an opponent's with advice."""
    rounds, turns = recording.rounds(), recording.turns_in(number)
    if not any(turn.request.actors for turn in turns):
        span = f"It covers rounds {min(rounds)} to {max(rounds)}." if rounds else "It has no turns."
        raise SdsError(f"The bot has no turn in round {number} of the recording. {span}")
    as_recorded = decode_battle(turns[0].request.battle)
    names = names_in(recording)
    for turn in turns:
        rename(turn, names)
    try:
        name, wanted, is_enemy = _named(unit, decode_battle(turns[0].request.battle))
    except SdsError as error:  # it may be named as the game named it, and not as the report does
        try:
            name, wanted, is_enemy = _named(unit, as_recorded)
        except SdsError:
            raise error from None
    if is_enemy:
        found = [
            TurnExplanation("movement", played, now=now, why=why, coached=True)
            for played, now, why in second_opinions(recording, number, wanted)
        ]
    else:
        found = [
            _explain(turn, tactics, weights)
            for turn in _with_princess_s_units(turns)
            if narration.acting_unit(turn) in wanted
        ]
    if not found:
        raise SdsError(f"{name} has no turn in round {number} that the recording shows.")
    return found


def _named(text: str, battle: Battle) -> tuple[str, set[int], bool]:
    """A name, ids, and whether they are the opponent's. A name on both sides is the bot's."""
    words = words_of(text)
    try:
        who = addressee(words, battle)
    except SdsError as error:
        try:
            enemies = enemies_named(words, battle)
        except SdsError:
            theirs = (u for u in battle.units if u.allegiance is Allegiance.ENEMY and u.in_play)
            listed = ", ".join(f"{unit.name} (id {unit.id})" for unit in theirs) or "none in sight"
            fault = str(error).replace("or force of mine", "of the bot's")
            raise SdsError(f"{fault} The opponent's units: {listed}.") from None
        return series(enemy.name for enemy in enemies), {enemy.id for enemy in enemies}, True
    return who.name, {member.id for member in who.units}, False


def _with_princess_s_units(turns: Sequence[bot_pb2.Activation]) -> Sequence[bot_pb2.Activation]:
    """A turn that Princess took does not say which unit she chose, but the next request shows."""
    for turn, following in pairwise(turns):
        asked, later = turn.request, following.request
        if turn.fallback and len(asked.actors) > 1 and later.phase == asked.phase:
            done = {unit.id for unit in later.battle.units if unit.done or unit.HasField("removal")}
            for place in reversed(range(len(asked.actors))):
                if asked.actors[place].unit not in done:
                    del asked.actors[place]
    return turns


def _explain(
    recorded: bot_pb2.Activation, tactics: Sequence[str], weights: Weights
) -> TurnExplanation:
    turn, played = decode_turn(recorded.request), narration.describe(recorded)
    if recorded.fallback:
        return TurnExplanation(turn.phase, played)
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
    weighed = [reasons.Weighed(c.summary, dict(c.terms)) for c in now.choices] if now else []
    why = reasons.why(weighed, turn.phase)
    return TurnExplanation(
        turn.phase, played, cause, now, as_played, tuple(filter(None, others)), why
    )


def _under(turn: Turn, tactic: str, weights: Weights) -> Activation | None:
    """The same turn, as if a player had just ordered the unit to take the tactic."""
    memory = Memory.load(turn.memory)
    unit = turn.actors[0].unit
    memory.unit_orders[unit] = replace(
        memory.unit_orders.get(unit, Orders()), tactic=tactic, waypoints=(), hold=False, flee=None
    )
    return decide(replace(turn, memory=memory.dump()), weights).activation
