"""Where a real game did not go as ordered: what MegaMek dropped, and what the ground cost."""

from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from sds.arena.matches.results import Results
from sds.wire import narration
from sds.wire.recording import read_recording
from sds.wire.v1 import battle_pb2, bot_pb2

_RISKS = frozenset({"falls", "hazards", "ramming"})
"""The terms by which a move's score owns to a roll that may fail."""
_LEAVING = frozenset({"flee", "eject"})
_SETTLED = (bot_pb2.PHASE_FIRING, bot_pb2.PHASE_PHYSICAL, bot_pb2.PHASE_REVIEW)


class Trouble(StrEnum):
    DROPPED_SHOT = "Shots dropped"
    REFUSED_MOVE = "Moves refused and chosen again"
    STRAYED = "Moves with no known risk that ended elsewhere"
    LOST_ON_A_ROLL = "Units lost in a move with a known risk"
    LOST_UNFORESEEN = "Units lost in a move with no known risk"
    """A hazard that was certain to kill is among these, since the planner takes none knowingly."""
    LOST_AFTERWARDS = "Units lost after a safe move, as to artillery"
    """Shells land between the movement phase and the firing phase."""


class Mishap(NamedTuple):
    trouble: Trouble
    account: str


def mishaps(recording: Path) -> Iterator[Mishap]:
    """Each mishap of one game, in order."""
    moves: dict[int, bot_pb2.Activation] = {}
    unhurt: set[int] = set()
    for turn in read_recording(recording).activations():
        request = turn.request
        for unit in request.battle.units:
            if not (move := moves.get(unit.id)):
                continue
            if request.phase in _SETTLED:
                if trouble := _outcome(move, unit, turn, unit.id in unhurt):
                    yield Mishap(trouble, _account(recording, move))
                del moves[unit.id]
            elif not _hurt_since(move, unit):
                unhurt.add(unit.id)
        troubles = [Trouble.DROPPED_SHOT] * turn.dropped
        troubles += [Trouble.REFUSED_MOVE] * len(request.rejected)
        yield from (Mishap(trouble, _account(recording, turn)) for trouble in troubles)
        if turn.response.HasField("move") and not turn.fallback:
            moves[turn.response.unit] = turn
            unhurt.discard(turn.response.unit)


def mishap_figures(results: Results) -> list[tuple[str, str]]:
    """Count each kind of mishap in a match, and write a line for each in its folder."""
    found = [mishap for recording in results.recordings() for mishap in mishaps(recording)]
    accounts = results.write_list("mishaps.txt", (f"{m.trouble}: {m.account}" for m in found))
    counts = [(str(kind), str(sum(m.trouble is kind for m in found))) for kind in Trouble]
    return [*counts, ("Each of these", str(accounts))]


def _outcome(
    move: bot_pb2.Activation, unit: battle_pb2.Unit, next_seen: bot_pb2.Activation, unhurt: bool
) -> Trouble | None:
    """What came of a move, judged when the unit is first seen after all have moved.

    `unhurt` says that a later turn of the movement phase showed it with no new damage. A unit
    that drowns shows none either, but then it has none when it is removed.
    """
    order = move.response.move
    if _LEAVING.intersection(order.steps):
        return None
    chosen = move.response.reasons.choices[:1]
    risky = any(term.name in _RISKS for choice in chosen for term in choice.terms)
    if unit.HasField("removal"):
        if next_seen.request.phase != bot_pb2.PHASE_FIRING:
            return None  # a side with no turn to fire has been shot at unseen
        if unhurt and _hurt_since(move, unit):
            return Trouble.LOST_AFTERWARDS
        return Trouble.LOST_ON_A_ROLL if risky else Trouble.LOST_UNFORESEEN
    placed = order.HasField("destination") and unit.HasField("stance")
    strayed = placed and unit.stance.hex != order.destination
    return Trouble.STRAYED if strayed and not risky else None


def _hurt_since(move: bot_pb2.Activation, unit: battle_pb2.Unit) -> bool:
    before = next(known for known in move.request.battle.units if known.id == unit.id)
    return _points(unit) < _points(before)


def _points(unit: battle_pb2.Unit) -> int:
    return sum(part.armor + part.rear_armor + part.structure for part in unit.locations)


def _account(recording: Path, turn: bot_pb2.Activation) -> str:
    return f"{recording.stem}, round {turn.request.battle.round}: {narration.describe(turn)}"
