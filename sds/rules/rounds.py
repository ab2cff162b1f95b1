"""The sequence of a round: what happens as each phase ends and the next begins."""

from sds.rules import hazards
from sds.rules.codes import GAIT, NONE, PHASE
from sds.rules.combatant import Combatant
from sds.rules.compiling import rule
from sds.rules.dice import AFTER_THE_PHASE, align
from sds.rules.falls import make_owed_rolls
from sds.rules.fire import resolve_fire
from sds.rules.heat import resolve_heat, set_stealth
from sds.rules.melee import offer_strikes, resolve_strikes
from sds.rules.pilots import try_to_wake
from sds.rules.rams import resolve_rams
from sds.rules.ratings import is_immobile, turret_turns
from sds.rules.state import State
from sds.rules.turns import roll_initiative
from sds.rules.value import battle_value_of
from sds.rules.vtols import keep_aloft


@rule
def next_phase(state: State) -> None:
    """Resolve what has been declared, and begin the phase that follows unless the game is over."""
    table, ended = state.table, state.table.phase
    if ended == PHASE.FIRING and table.declarer_count:
        resolve_fire(state)
    elif ended == PHASE.PHYSICAL:
        resolve_strikes(state)
        resolve_rams(state)
    _end_phase(state)
    if ended in (PHASE.MOVEMENT, PHASE.FIRING):
        _begin_phase(state, PHASE.FIRING if ended == PHASE.MOVEMENT else PHASE.PHYSICAL)
        return
    if ended == PHASE.PHYSICAL:
        _end_round(state)
    standing = remains_of(state, 0)[0] > 0 and remains_of(state, 1)[0] > 0
    table.over = table.round_number >= table.last_round or not standing
    if not table.over:
        _begin_round(state)
        _begin_phase(state, PHASE.MOVEMENT)


@rule
def remains_of(state: State, side: int) -> tuple[int, int]:
    """The units that a side has left, and their Battle Value."""
    count = value = 0
    for unit in state.units:
        if unit.in_play and unit.side == side:
            count, value = count + 1, value + battle_value_of(unit)
    return count, value


@rule
def clear_wrecks(state: State) -> None:
    for unit in state.units:
        if unit.in_play and unit.loss != NONE:
            unit.in_play, unit.last_round = False, state.table.round_number


@rule
def excuse_those_out_of_reach(state: State) -> None:
    """Only a unit that has a physical attack to make takes a turn in that phase."""
    for unit in state.units:
        if unit.in_play and not unit.done:
            offer_strikes(state, unit)
            unit.done = state.table.offer_count == 0


@rule
def _begin_round(state: State) -> None:
    state.table.round_number += 1
    state.table.first_side = roll_initiative(state.table.dice)
    for unit in state.units:
        if unit.in_play:
            _forget_round(unit)
            set_stealth(state, unit)
            hazards.struggle(state, unit)


@rule
def _forget_round(unit: Combatant) -> None:
    unit.gait, unit.spotted = GAIT.NONE, NONE
    unit.hexes = unit.spent = unit.path_length = unit.attacker_modifier = unit.target_modifier = 0
    unit.skidded = unit.spots = unit.crew.knocked_out = False
    unit.vehicle.stunned_rounds = max(unit.vehicle.stunned_rounds - 1, 0)
    for part in unit.locations:
        part.fired = False
    if turret_turns(unit):
        unit.aim = unit.facing


@rule
def _begin_phase(state: State, phase: int) -> None:
    table, moving = state.table, phase == PHASE.MOVEMENT
    table.phase = phase
    for index in range(table.pilot_count):
        table.pilots[index].done = not moving
    for unit in state.units:
        skipped = moving and is_immobile(unit) and not table.rulebook.immobile_units_move
        unit.done = skipped or unit.ramming != NONE
    if phase == PHASE.PHYSICAL:
        excuse_those_out_of_reach(state)


@rule
def _end_phase(state: State) -> None:
    """Make the piloting rolls that are owed, and take away what has been destroyed."""
    state.table.declarer_count = state.table.turn = state.table.turn_count = 0
    for unit in state.units:
        if unit.in_play:
            align(state.table, unit.index, AFTER_THE_PHASE)
            make_owed_rolls(state.table, unit)
            keep_aloft(state.table, unit)
        unit.battered = unit.attack_count = 0
        for part in unit.locations:
            part.opened = False
    clear_wrecks(state)


@rule
def _end_round(state: State) -> None:
    state.table.phase = PHASE.REVIEW
    for unit in state.units:
        if unit.in_play:
            align(state.table, unit.index, 0)
            hazards.stay(state, unit)
            resolve_heat(state.table, unit)
    _end_phase(state)
    for unit in state.units:
        if unit.in_play:
            try_to_wake(state.table, unit)
