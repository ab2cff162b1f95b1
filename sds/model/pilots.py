"""A MekWarrior's wounds, consciousness and ejection."""

from dataclasses import replace

from sds.battle.hexes import FACINGS, HALF_TURN
from sds.battle.orders import MoveOrder, Order
from sds.battle.unit import Stance
from sds.model.combatant import Combatant
from sds.model.events import Loss, PilotHurt
from sds.model.state import IllegalOrderError, Pilot, State

FATAL_HITS = 6
_CONSCIOUSNESS_NUMBERS = (0, 3, 5, 7, 10, 11)
"""By the hits that the pilot has taken."""


def wound(state: State, unit: Combatant, hits: int = 1) -> None:
    """Hurt a Mek's pilot, who rolls to stay conscious for each hit."""
    if unit.loss or not unit.design.is_mek:
        return
    for _ in range(hits):
        unit.pilot_hits += 1
        if unit.pilot_hits >= FATAL_HITS:
            state.destroy(unit, Loss.CREW)
            return
        if not unit.unconscious and not state.dice.makes(_CONSCIOUSNESS_NUMBERS[unit.pilot_hits]):
            unit.unconscious = unit.knocked_out = True
    state.note(PilotHurt(unit.id, unit.pilot_hits, unit.unconscious))


def try_to_wake(state: State, unit: Combatant) -> None:
    """At the end of a round, a pilot who was knocked out in an earlier one may come round."""
    if unit.unconscious and not unit.knocked_out and unit.pilot_hits < FATAL_HITS:
        unit.unconscious = not state.dice.makes(_CONSCIOUSNESS_NUMBERS[unit.pilot_hits])


def eject(state: State, unit: Combatant, cause: Loss) -> None:
    """The pilot lands behind the Mek, if that is on the board."""
    if unit.ejected:
        return
    unit.ejected, alive = True, unit.loss not in (Loss.HEAD, Loss.COCKPIT, Loss.CREW)
    state.destroy(unit, cause)
    place = unit.at.hex.step((unit.at.facing + HALF_TURN) % FACINGS)
    if alive and place in state.board:
        number = state.highest_id + 1
        state.pilots = (*state.pilots, Pilot(number, unit.side, Stance(place, 0, 0)))


def take_turn(state: State, pilot: Pilot, order: Order) -> None:
    here = (None, pilot.stance.hex)
    if not isinstance(order, MoveOrder) or order.steps or order.destination not in here:
        raise IllegalOrderError("An ejected pilot stays where it is in the model.")
    state.pilots = tuple(replace(p, done=True) if p is pilot else p for p in state.pilots)
