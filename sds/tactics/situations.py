"""When a situation takes a force off its standing tactic, and when the force goes back."""

from collections.abc import Sequence

from sds.battle.state import Battle
from sds.tactics.forces import Force
from sds.tactics.memory import Memory, Posture
from sds.tactics.play import Circumstances
from sds.tactics.plays import PLAYBOOK

SHORTEST_DETOUR, LONGEST_DETOUR, ROUNDS_TO_SETTLE = 2, 4, 3
_FIRST_DETOUR = 2

_TRIGGERS = {name: play.trigger for name, play in PLAYBOOK.items() if play.trigger}
_MOST_URGENT_FIRST = sorted(_TRIGGERS, key=lambda name: -_TRIGGERS[name].urgency)


def review(forces: Sequence[Force], battle: Battle, memory: Memory) -> None:
    """Begin and end detours. Each lasts a few rounds, and a few pass before the next."""
    for force in forces:
        seen = Circumstances(force, forces, battle, memory)
        if detour := memory.postures.get(force.name):
            age = battle.round - detour.since
            over = age >= SHORTEST_DETOUR and not _reason(detour.tactic, seen)
            if over or age >= LONGEST_DETOUR:
                del memory.postures[force.name]
                memory.settled_until[force.name] = battle.round + ROUNDS_TO_SETTLE
        elif battle.round >= memory.settled_until.get(force.name, _FIRST_DETOUR):
            for tactic in _MOST_URGENT_FIRST:
                if reason := _reason(tactic, seen):
                    memory.postures[force.name] = Posture(tactic, battle.round, reason)
                    break


def _reason(tactic: str, seen: Circumstances) -> str | None:
    if tactic in _TRIGGERS and seen.force.on_board and seen.battle.combatants:
        return _TRIGGERS[tactic].reason(seen)
    return None
