"""A recording read round by round: where everyone ended their moves, and what the bot then did."""

from collections.abc import Iterator
from pathlib import Path

from sds.tactics.evidence import Fired, Playing, Round
from sds.wire.boards import BoardCache
from sds.wire.recording import read_recording
from sds.wire.requests import recorded_battle
from sds.wire.v1 import bot_pb2

_AFTER_MOVEMENT = (bot_pb2.PHASE_FIRING, bot_pb2.PHASE_PHYSICAL, bot_pb2.PHASE_REVIEW)


def rounds_of(recording: Path) -> Iterator[Round]:
    boards, current = BoardCache(), None
    forces: list[Playing] = []
    for turn in read_recording(recording).activations():
        request = turn.request
        if request.phase not in _AFTER_MOVEMENT or not request.HasField("battle"):
            forces = [Playing(f.name, f.tactic, f.cause) for f in turn.response.forces] or forces
            continue
        if current is None or current.battle.round != request.battle.round:
            if not (battle := recorded_battle(request.battle, boards)):
                continue
            if current:
                yield current
            current = Round(battle, forces)
        _add(current, turn)
    if current:
        yield current


def _add(current: Round, turn: bot_pb2.Activation) -> None:
    response, units = turn.response, current.battle.by_id
    if turn.fallback or response.unit not in units:
        return
    if response.strike.strikes:
        current.strikers.append(response.unit)
    if response.fire.HasField("spot"):
        current.spotted[response.unit] = response.fire.spot
    ordered = [
        bot_pb2.Shot(weapon=s.weapon, load=s.load, target=s.target, indirect=s.indirect)
        for s in response.fire.shots
    ]
    offered = (o for a in turn.request.actors if a.unit == response.unit for o in a.shots)
    for option in offered:
        target = units.get(option.shot.target.unit)
        aimed = option.shot.target.HasField("unit") and option.shot in ordered
        if aimed and target and target.on_board:
            fired = Fired(units[response.unit], target, option.to_hit, option.shot.indirect)
            current.shots.append(fired)
