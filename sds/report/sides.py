"""What to call a game's two sides, and its units where both sides field the same design."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from sds.phrases import series
from sds.wire.recording import Recording
from sds.wire.v1 import battle_pb2, bot_pb2

_DUPLICATE_NUMBER = re.compile(r" #\d+$")


def is_enemy(unit: battle_pb2.Unit) -> bool:
    return unit.allegiance == battle_pb2.ALLEGIANCE_ENEMY


def is_fighting(unit: battle_pb2.Unit) -> bool:
    """Whether a unit is still in the game, and is more than a pilot on foot."""
    return unit.kind != "pilot" and not unit.HasField("removal")


@dataclass(frozen=True)
class ReportNames:
    """`ours` is the bot's side, allies included. `units` is by id."""

    ours: str
    theirs: str
    units: dict[int, str]

    def of_side(self, enemy: bool) -> str:
        return self.theirs if enemy else self.ours


def names_in(recording: Recording) -> ReportNames:
    """A name gains its owner's where another owner has that design. Twins are numbered."""
    ours = recording.player or "SDS"
    seen: dict[int, tuple[str, str]] = {}
    enemies: dict[str, None] = {}
    for turn in recording.activations():
        for unit in turn.request.battle.units:
            if unit.id not in seen:
                owner = unit.owner or ("the enemy" if is_enemy(unit) else "SDS")
                if is_enemy(unit) and owner == ours:  # MegaMek lets two players share a name
                    owner = f"the other {ours}"
                seen[unit.id] = unit.name, owner
                if is_enemy(unit) and unit.owner:
                    enemies[owner] = None
    owners = defaultdict(set)
    for name, owner in seen.values():
        owners[_design(name)].add(owner)
    units: dict[int, str] = {}
    twins: Counter[str] = Counter()
    for number, (name, owner) in seen.items():
        name = f"{owner}'s {name}" if len(owners[_design(name)]) > 1 else name
        twins[name] += 1
        units[number] = name if twins[name] == 1 else f"{name} #{twins[name]}"
    return ReportNames(ours, series(enemies or ["the enemy"]), units)


def renamed(
    events: Iterable[bot_pb2.Activation | bot_pb2.Instruction], names: ReportNames
) -> Iterator[bot_pb2.Activation | bot_pb2.Instruction]:
    """A recording's events, with each unit under the name that tells it apart."""
    for event in events:
        if isinstance(event, bot_pb2.Activation):
            for unit in event.request.battle.units:
                unit.name = names.units[unit.id]
        yield event


def _design(name: str) -> str:
    return _DUPLICATE_NUMBER.sub("", name)
