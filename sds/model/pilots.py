"""A MekWarrior's wounds, consciousness and ejection."""

from dataclasses import replace

from sds.battle.hexes import FACINGS, HALF_TURN
from sds.model.combatant import Combatant
from sds.model.events import Loss, PilotHurt
from sds.model.state import State

_FATAL_HITS = 6
_CONSCIOUSNESS_NUMBERS = (0, 3, 5, 7, 10, 11)
"""By the hits that the pilot has taken."""


def wound(state: State, unit: Combatant, hits: int = 1) -> None:
    """Hurt a Mek's pilot, who rolls to stay conscious for each hit."""
    if unit.loss or not unit.design.is_mek:
        return
    for _ in range(hits):
        unit.pilot_hits += 1
        if unit.pilot_hits >= _FATAL_HITS:
            state.destroy(unit, Loss.CREW)
            return
        if not unit.unconscious and not state.dice.makes(_CONSCIOUSNESS_NUMBERS[unit.pilot_hits]):
            unit.unconscious = unit.knocked_out = True
    state.note(PilotHurt(unit.id, unit.pilot_hits, unit.unconscious))


def try_to_wake(state: State, unit: Combatant) -> None:
    """At the end of a round, a pilot who was knocked out in an earlier one may come round."""
    if unit.unconscious and not unit.knocked_out and unit.pilot_hits < _FATAL_HITS:
        unit.unconscious = not state.dice.makes(_CONSCIOUSNESS_NUMBERS[unit.pilot_hits])


def eject(state: State, unit: Combatant, cause: Loss) -> None:
    """The pilot lands behind the Mek, and counts in the turn queue if that is on the board."""
    if unit.ejected:
        return
    unit.ejected, alive = True, unit.loss not in (Loss.HEAD, Loss.COCKPIT, Loss.CREW)
    state.destroy(unit, cause)
    if alive and unit.at.hex.step((unit.at.facing + HALF_TURN) % FACINGS) in state.board:
        state.seats = tuple(
            replace(seat, ejected_pilots=seat.ejected_pilots + (side == unit.side))
            for side, seat in enumerate(state.seats)
        )
