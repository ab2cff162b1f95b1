"""The sequence of a round: what happens as each phase ends and the next begins."""

from sds.rules import hazards
from sds.rules.aiming import offer_shots
from sds.rules.artillery import land_shells
from sds.rules.boosters import rest_boosters
from sds.rules.buildings import settle_buildings
from sds.rules.codes import GAIT, NONE, PHASE
from sds.rules.combatant import Combatant
from sds.rules.compiling import rule
from sds.rules.dice import AFTER_THE_PHASE, align
from sds.rules.electronics import LIVE_POD, NO_POD
from sds.rules.falls import make_owed_rolls
from sds.rules.fire import resolve_fire
from sds.rules.heat import resolve_heat, set_stealth
from sds.rules.melee import offer_strikes, resolve_strikes
from sds.rules.pilots import try_to_wake
from sds.rules.rams import resolve_rams
from sds.rules.ratings import is_immobile, turret_turns
from sds.rules.state import State
from sds.rules.swarms import hang_on
from sds.rules.transport import ride_along
from sds.rules.turns import roll_initiative
from sds.rules.value import battle_value_of
from sds.rules.vtols import keep_aloft


@rule
def next_phase(state: State) -> None:
    """Resolve what has been declared, and begin the phase that follows unless the game is over.
    A targeting phase in which nobody has anything to fire passes at once."""
    table = state.table
    while True:
        _resolve_phase(state)
        _begin_next_phase(state)
        if table.over or table.phase != PHASE.TARGETING or _anybody_waits(state):
            return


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
    """First see to the troops that ride in other units or cling to them."""
    for unit in state.units:
        if unit.in_play and unit.clings_to != NONE:
            hang_on(state, unit)
        elif unit.in_play and unit.carried_by != NONE:
            ride_along(state, unit)
    for unit in state.units:
        unit.vehicle.cargo_damage = 0
        if unit.in_play and unit.loss != NONE:
            unit.in_play, unit.last_round = False, state.table.round_number


@rule
def excuse_those_out_of_reach(state: State) -> None:
    """In the targeting and physical phases, only a unit with an attack to make takes a turn."""
    table = state.table
    for unit in state.units:
        if unit.in_play and not unit.done:
            table.offer_count = 0
            if table.phase == PHASE.PHYSICAL:
                offer_strikes(state, unit)
            elif unit.design.has_tag if table.tagging else unit.design.has_artillery:
                offer_shots(state, unit)
            unit.done = table.offer_count == 0


@rule
def _resolve_phase(state: State) -> None:
    table = state.table
    if table.phase == PHASE.PHYSICAL:
        resolve_strikes(state)
        resolve_rams(state)
    elif table.declarer_count:
        resolve_fire(state)
    if table.tagging or table.phase == PHASE.FIRING:
        land_shells(state, table.tagging)
    _end_phase(state)


@rule
def _begin_next_phase(state: State) -> None:
    """Artillery fires before movement. After it, TAG marks its targets and shells land."""
    table, ended, phase = state.table, state.table.phase, PHASE.TARGETING
    if ended == PHASE.TARGETING:
        phase = PHASE.FIRING if table.tagging else PHASE.MOVEMENT
    elif ended == PHASE.FIRING:
        phase = PHASE.PHYSICAL
    elif ended != PHASE.MOVEMENT:
        if ended == PHASE.PHYSICAL:
            _end_round(state)
        standing = _stands(state, 0) and _stands(state, 1)
        table.over = table.round_number >= table.last_round or not standing
        if table.over:
            return
        _begin_round(state)
    table.tagging = ended == PHASE.MOVEMENT
    _begin_phase(state, phase)


@rule
def _stands(state: State, side: int) -> bool:
    stands = False
    for unit in state.units:
        stands |= unit.in_play and unit.side == side
    return stands


@rule
def _anybody_waits(state: State) -> bool:
    waits = False
    for unit in state.units:
        waits |= unit.in_play and not unit.done
    return waits


@rule
def _begin_round(state: State) -> None:
    state.table.round_number += 1
    state.table.first_side = roll_initiative(state.table.dice)
    for index in range(state.table.shell_count):
        state.table.shells[index].rounds -= 1
    for unit in state.units:
        if unit.in_play:
            _forget_round(unit)
            rest_boosters(unit)
            set_stealth(state, unit)
            hazards.struggle(state, unit)


@rule
def _forget_round(unit: Combatant) -> None:
    unit.gait, unit.spotted, unit.tags = GAIT.NONE, NONE, NONE
    unit.hexes = unit.spent = unit.path_length = unit.attacker_modifier = unit.target_modifier = 0
    unit.skidded = unit.spots = unit.crew.knocked_out = False
    unit.tagged = unit.lifted_off = unit.boarded = unit.dismounted = False
    unit.vehicle.stunned_rounds = max(unit.vehicle.stunned_rounds - 1, 0)
    for part in unit.locations:
        part.fired, part.pod = False, LIVE_POD if part.pod else NO_POD
    for index in range(unit.component_count if unit.design.has_artillery else 0):
        unit.components[index].shelled = False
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
        skipped |= (moving and unit.design.emplaced) or unit.dismounted or unit.carried_by != NONE
        unit.done = skipped or unit.ramming != NONE
    if phase in (PHASE.PHYSICAL, PHASE.TARGETING):
        excuse_those_out_of_reach(state)


@rule
def _end_phase(state: State) -> None:
    """Make the piloting rolls that are owed, and take away what has been destroyed."""
    state.table.declarer_count = state.table.turn = state.table.turn_count = 0
    settle_buildings(state)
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
