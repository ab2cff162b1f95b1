"""The sequence of a round: what happens as each phase ends and the next begins."""

from dataclasses import replace

from sds.battle.state import Phase
from sds.battle.unit import Moved, Removal
from sds.model import falls, hazards, heat, pilots
from sds.model.events import Loss
from sds.model.initiative import alternate, roll_initiative
from sds.model.state import SIDES, Go, State

_REMOVALS = {
    Loss.RETREATED: "retreated",
    Loss.EJECTED: "ejected",
    Loss.SKIDDED_OFF: "pushed",
    Loss.PUSHED_OFF: "pushed",
}


def begin_round(state: State) -> None:
    state.round += 1
    state.first_side = roll_initiative(state.dice)
    for unit in state.in_play():
        unit.moved, unit.spent, unit.skidded = Moved(), 0, False
        unit.knocked_out, unit.fired_from, unit.spotting = False, frozenset(), None
        vehicle = unit.wear.vehicle
        if vehicle.stunned_rounds:
            unit.disable(stunned_rounds=vehicle.stunned_rounds - 1)
        if not (vehicle.turret_locked or vehicle.turret_jammed):
            unit.stance = replace(unit.at, aim=unit.at.facing)
        heat.set_stealth(state, unit)
        hazards.struggle(state, unit)


def begin_phase(state: State, phase: Phase) -> None:
    state.phase, state.declared = phase, ()
    rouse_pilots(state, to_move=phase is Phase.MOVEMENT)
    still_moves = state.rulebook.immobile_units_move
    for unit in state.in_play():
        skipped = phase is Phase.MOVEMENT and unit.immobile and not still_moves
        unit.done = skipped or unit.ramming is not None


def usual_queue(state: State) -> tuple[Go, ...]:
    """The turns of the units and the ejected pilots that are not done."""
    waiting = [unit.side for unit in state.in_play() if not unit.done]
    waiting += [pilot.side for pilot in state.pilots if not pilot.done]
    counts = [waiting.count(side) for side in SIDES]
    return tuple(alternate(counts, state.first_side, state.rulebook.front_loaded))


def rouse_pilots(state: State, *, to_move: bool) -> None:
    state.pilots = tuple(replace(pilot, done=not to_move) for pilot in state.pilots)


def end_phase(state: State) -> None:
    """Make the piloting rolls that are owed, and take away what has been destroyed."""
    for unit in state.in_play():
        falls.settle_staggers(state, unit)
        unit.battered, unit.opened = 0, frozenset()
    clear_wrecks(state)


def end_round(state: State) -> None:
    state.phase, state.declared = Phase.REVIEW, ()
    for unit in state.in_play():
        hazards.stay(state, unit)
        heat.resolve_heat(state, unit)
    end_phase(state)
    for unit in state.in_play():
        pilots.try_to_wake(state, unit)


def clear_wrecks(state: State) -> None:
    for unit in state.in_play():
        if unit.loss:
            unit.removal = Removal(state.round, _REMOVALS.get(unit.loss, "destroyed"))
