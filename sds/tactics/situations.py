"""When a situation takes a force off its standing tactic, and when the force goes back."""

from collections.abc import Sequence
from typing import NamedTuple

from sds.battle.state import Battle
from sds.tactics.forces import Force
from sds.tactics.memory import Memory, Posture
from sds.tactics.play import Circumstances
from sds.tactics.plays import PLAYBOOK

SHORTEST_DETOUR, LONGEST_DETOUR, ROUNDS_TO_SETTLE = 2, 4, 3
_FIRST_DETOUR = 2
LEAST_GAIN = 1
"""The points of damage a round for which a change of tactic is worth making."""

_TRIGGERS = {name: play.trigger for name, play in PLAYBOOK.items() if play.trigger}


class _Case(NamedTuple):
    """What speaks for a tactic now."""

    tactic: str
    reason: str
    gain: float


def review(
    forces: Sequence[Force], battle: Battle, memory: Memory, cut_off: frozenset[int]
) -> None:
    """Begin and end detours. Each lasts a few rounds, and a few pass before the next."""
    for force in forces:
        seen = Circumstances(force, forces, battle, memory, cut_off)
        if detour := memory.postures.get(force.name):
            age = battle.round - detour.since
            over = age >= SHORTEST_DETOUR and not _case_for(detour.tactic, seen)
            if over or age >= LONGEST_DETOUR:
                del memory.postures[force.name]
                memory.settled_until[force.name] = battle.round + ROUNDS_TO_SETTLE
        elif battle.round >= memory.settled_until.get(force.name, _FIRST_DETOUR):
            cases = (case for tactic in _TRIGGERS if (case := _case_for(tactic, seen)))
            if best := max(cases, key=lambda case: case.gain, default=None):
                cause = f"{best.reason}, and it expects to gain {best.gain:.0f} damage a round"
                memory.postures[force.name] = Posture(best.tactic, battle.round, cause)


def _case_for(tactic: str, seen: Circumstances) -> _Case | None:
    """There is one only if the situation calls for the tactic and it is expected to pay."""
    trigger = _TRIGGERS.get(tactic)
    if not (trigger and seen.force.on_board and seen.battle.combatants):
        return None
    if (reason := trigger.reason(seen)) and (gain := trigger.gain(seen)) >= LEAST_GAIN:
        return _Case(tactic, reason, gain)
    return None
