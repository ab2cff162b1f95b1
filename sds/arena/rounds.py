"""A recording read round by round: where everyone ended their moves, and what the bot then did."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from sds.battle.state import Battle
from sds.battle.unit import Unit
from sds.wire.boards import BoardCache
from sds.wire.recording import read_recording
from sds.wire.requests import decode_battle
from sds.wire.v1 import bot_pb2

_AFTER_MOVEMENT = (bot_pb2.PHASE_FIRING, bot_pb2.PHASE_PHYSICAL, bot_pb2.PHASE_REVIEW)


@dataclass(frozen=True, slots=True)
class Fired:
    """One weapon that the bot fired at a unit."""

    attacker: Unit
    target: Unit
    to_hit: int
    indirect: bool


@dataclass
class Round:
    """`battle` is as the movement phase left it."""

    battle: Battle
    forces: list[bot_pb2.ForceStatus] = field(default_factory=list)
    shots: list[Fired] = field(default_factory=list)
    strikers: list[int] = field(default_factory=list)
    spotted: dict[int, int] = field(default_factory=dict)  # the enemy that each unit spotted

    @property
    def enemies(self) -> list[Unit]:
        return [enemy for enemy in self.battle.enemies if enemy.kind != "pilot"]

    def members(self, force: str) -> list[Unit]:
        return [unit for unit in self.battle.own if unit.on_board and unit.force == force]

    def add(self, turn: bot_pb2.Activation) -> None:
        response, units = turn.response, self.battle.by_id
        if turn.fallback or response.unit not in units:
            return
        if response.strike.strikes:
            self.strikers.append(response.unit)
        if response.fire.HasField("spot"):
            self.spotted[response.unit] = response.fire.spot
        offered = (o for a in turn.request.actors if a.unit == response.unit for o in a.shots)
        for option in offered:
            target = units.get(option.shot.target.unit)
            aimed = option.shot.target.HasField("unit") and option.shot in response.fire.shots
            if aimed and target and target.on_board:
                self.shots.append(
                    Fired(units[response.unit], target, option.to_hit, option.shot.indirect)
                )


def rounds_of(recording: Path) -> Iterator[Round]:
    boards, current = BoardCache(), None
    forces: list[bot_pb2.ForceStatus] = []
    for turn in read_recording(recording).activations():
        request = turn.request
        if request.phase not in _AFTER_MOVEMENT or not request.HasField("battle"):
            forces = [*turn.response.forces] or forces
            continue
        if current is None or current.battle.round != request.battle.round:
            if current:
                yield current
            current = Round(decode_battle(request.battle, boards), forces)
        current.add(turn)
    if current:
        yield current
