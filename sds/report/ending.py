"""Says who won a game and why, in the same words for the terminal, the report and the arena."""

from collections import deque
from dataclasses import dataclass

from sds.model.victory import Remains, score_of
from sds.report.scorecard import scorecard
from sds.report.sides import ReportNames, is_enemy, is_fighting, names_in
from sds.report.story import holding
from sds.wire.recording import Recording
from sds.wire.v1 import battle_pb2


@dataclass(frozen=True)
class Ending:
    headline: str
    reason: str

    def __str__(self) -> str:
        return f"{self.headline}. {self.reason}"


def ending_of(recording: Recording, names: ReportNames | None = None) -> Ending:
    """Objectives that have been decided outrank the state of the field."""
    names = names or names_in(recording)
    ending, score = _on_the_field(recording, names), scorecard(recording, names).score
    if score is None:
        return ending
    drew = f"{names.ours} drew with {names.theirs}"
    verdict = _verdict(names, bool(score)) if score in (0, 1) else drew
    return Ending(f"{verdict} on objectives", ending.reason)


def _on_the_field(recording: Recording, names: ReportNames) -> Ending:
    """MegaMek calls any game without a victor drawn, so the last position says the rest."""
    last = deque(recording.round_ends(), maxlen=1)
    battle = last[0].request.battle if last else battle_pb2.Battle()
    ours, theirs = _remains(battle, enemy=False), _remains(battle, enemy=True)
    blind, result = battle.rules.double_blind, recording.result
    when = f"in round {battle.round}" if battle.round else "during deployment"
    left = _as_seen(names, ours) if blind else _what_is_left(names, ours, theirs)
    if result not in ("won", "lost", "drawn"):
        stop = "The recording was cut off" if recording.cut_off else "SDS left the game"
        return Ending(f"{names.ours} against {names.theirs}, unfinished", f"{stop} {when}. {left}")
    if result == "won" and not theirs.units:
        return _victory(names, True, _routed(names, battle, enemy=True), when, left)
    if result == "lost" and not ours.units:
        return _victory(names, False, _routed(names, battle, enemy=False), when, left)
    if result != "drawn":
        winner = names.of_side(result == "lost")
        both = ", with both sides still on the field," * bool(ours.units and theirs.units)
        declared = f"The game was awarded to {winner}{both}"
        return _victory(names, result == "won", declared, when, left)
    if blind:
        headline = f"{names.ours} against {names.theirs}, stopped with no victor"
        return Ending(headline, f"The game was stopped {when}. {left}")
    return ending_on_points(names, ours, theirs, battle.round)


def ending_on_points(names: ReportNames, ours: Remains, theirs: Remains, last_round: int) -> Ending:
    """The ending of a game that is judged by what each side has left, as the arena judges."""
    score, when = score_of(ours, theirs), f"in round {last_round}"
    left, drew = _what_is_left(names, ours, theirs), f"{names.ours} drew with {names.theirs}"
    if not (ours.units or theirs.units):
        return Ending(drew, f"Both sides lost their last units {when}.")
    if not (ours.units and theirs.units):
        routed = f"{names.of_side(bool(ours.units))} had no unit left"
        return _victory(names, bool(ours.units), routed, when, left)
    stopped = f"The game was stopped {when}, with both sides still on the field"
    if score not in (0, 1):
        return Ending(drew, f"{stopped} and neither clearly ahead. {left}")
    return Ending(f"{_verdict(names, bool(score))} on points", f"{stopped}. {left}")


def _verdict(names: ReportNames, won: bool) -> str:
    return f"{names.ours} {'beat' if won else 'lost to'} {names.theirs}"


def _victory(names: ReportNames, won: bool, how: str, when: str, left: str) -> Ending:
    return Ending(_verdict(names, won), f"{how} {when}. {left}".strip())


def _remains(battle: battle_pb2.Battle, *, enemy: bool) -> Remains:
    units = [unit for unit in battle.units if is_enemy(unit) == enemy and is_fighting(unit)]
    return Remains(len(units), sum(unit.battle_value for unit in units))


def _routed(names: ReportNames, battle: battle_pb2.Battle, *, enemy: bool) -> str:
    side = names.of_side(enemy)
    if enemy and battle.rules.double_blind:
        return f"{names.ours} was declared the victor, with no enemy in sight,"
    units = [unit for unit in battle.units if is_enemy(unit) == enemy and unit.kind != "pilot"]
    if fled := sum(unit.removal.cause == "retreated" for unit in units):
        return f"{side} lost {len(units) - fled}, withdrew {fled} and had no unit left"
    return f"{side} had no unit left"


def _what_is_left(names: ReportNames, ours: Remains, theirs: Remains) -> str:
    sides = ((names.ours, ours), (names.theirs, theirs))
    holdings = [f"{name} had {_holding(left)}" for name, left in sides if left.units]
    return f"{', and '.join(holdings)}." if holdings else ""


def _as_seen(names: ReportNames, ours: Remains) -> str:
    held = f"{names.ours} had {_holding(ours)}. " if ours.units else ""
    return f"{held}Under double blind SDS could not see all that {names.theirs} had."


def _holding(left: Remains) -> str:
    return holding(left.units, left.battle_value)
