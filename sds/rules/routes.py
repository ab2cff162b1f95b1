"""Checks a walk or a run against the rules, step by step, before any die is rolled.

The steps are those in the table's `route`. A check returns a `StepRefusal`, or NONE.
`sds.battle.steps` says what a step on the ground costs, as it does for the search for moves.
"""

from sds.battle.flight import LIFT
from sds.battle.footing import BARRED, NO_ROLL
from sds.battle.hexes import FACINGS
from sds.battle.jit import Record
from sds.battle.sight import cell_at
from sds.battle.steps import (
    STANDING_COST,
    allowance,
    is_a_run,
    may_strain,
    standing_cost,
    step_into,
    strained_points,
    turning_cost,
)
from sds.battle.terrain import OFF_BOARD
from sds.battle.words import BACKWARD_STEPS, WAYS, Step
from sds.rules.codes import NONE, REFUSAL, STEP
from sds.rules.combatant import Combatant
from sds.rules.compiling import rule
from sds.rules.movement import mover_of
from sds.rules.places import altitude_of, elevation_in, has_room, is_level_with, is_prey
from sds.rules.ratings import are_enemies, can_stand, is_immobile
from sds.rules.state import Leg, State

_WAYS = tuple(WAYS.index(step) if step in WAYS else NONE for step in Step)
"""The hexsides to the right of straight ahead in which each step leads."""
_BACKWARD = tuple(step in BACKWARD_STEPS for step in Step)
_TAXIING_POINTS = 1


@rule
def plot(state: State, unit: Combatant, steps: int, target: int) -> int:
    """Lay out so many steps, and leave in `leg_count` how many are legal. A charge's last step is
    into the `target` hex."""
    table, mover = state.table, mover_of(state, unit)
    table.leg_count = 0
    if steps and (is_immobile(unit) or unit.stuck_by != NONE or unit.clings_to != NONE):
        return REFUSAL.IMMOBILE
    before = end = unit.hex
    altitude = altitude_of(unit)
    for index in range(steps):
        leg = table.route[index]
        step, before = leg.step, end
        if index:
            table.route[index] = table.route[index - 1]
        else:
            _set_out(unit, mover, leg)
        leg.step, leg.roll, leg.paved = step, NO_ROLL, False
        leg.backward = step != NONE and _BACKWARD[step]
        refusal = REFUSAL.CHARGE if end == target else _take(state, unit, leg, target)
        if refusal != NONE:
            return refusal
        table.leg_count, end = index + 1, leg.hex
        altitude = cell_at(state.grid, end)["level"] + leg.elevation
    if target != NONE and end != target:
        return REFUSAL.CHARGE
    stop = end if target == NONE else before
    return NONE if stop == unit.hex or has_room(state, unit, stop, altitude) else REFUSAL.TAKEN


@rule
def _set_out(unit: Combatant, mover: Record, leg: Leg) -> None:
    leg.hex, leg.elevation, leg.facing = unit.hex, unit.elevation, unit.facing
    leg.prone, leg.spent, leg.may_run = unit.prone, unit.spent, True
    leg.running = leg.turns_freely = leg.advanced = leg.caught = False
    leg.on_road = mover["road_bonus"]


@rule
def _take(state: State, unit: Combatant, leg: Leg, target: int) -> int:
    if leg.step in (STEP.LEFT, STEP.RIGHT):
        leg.facing = (leg.facing + (1 if leg.step == STEP.RIGHT else -1)) % FACINGS
        return _pay(unit, leg, 0 if leg.turns_freely else turning_cost(unit.movers[0]))
    if leg.step in (STEP.UP, STEP.DOWN):
        return _climb(state, unit, leg)
    leg.turns_freely = leg.step == STEP.STAND
    if leg.step == STEP.STAND:
        return _stand(unit, leg)
    if leg.step == STEP.PRONE and unit.design.mek:
        was_prone, leg.prone = leg.prone, True
        return REFUSAL.PRONE if was_prone else _pay(unit, leg, 1)
    sidesteps = unit.design.quad and leg.step != NONE and _WAYS[leg.step] != NONE
    if sidesteps or leg.step in (STEP.FORWARD, STEP.BACKWARD):
        return REFUSAL.CAUGHT if leg.caught else _advance(state, unit, leg, target)
    return REFUSAL.UNKNOWN_STEP


@rule
def _stand(unit: Combatant, leg: Leg) -> int:
    if not leg.prone or not can_stand(unit):
        return REFUSAL.CANNOT_STAND
    cost = STANDING_COST if leg.spent else standing_cost(unit.movers[0])
    leg.prone, leg.running = False, leg.running or cost < STANDING_COST
    return _pay(unit, leg, cost)


@rule
def _climb(state: State, unit: Combatant, leg: Leg) -> int:
    """A level or a floor costs a point, and a WiGE's take-off five. A VTOL lands only on open
    ground."""
    ground = state.terrain[unit.layer, leg.hex]
    leg.elevation += 1 if leg.step == STEP.UP else -1
    if unit.design.wige:
        return _pay(unit, leg, LIFT) if leg.elevation == 1 else REFUSAL.UNKNOWN_STEP
    if unit.design.flies:
        lowest = 0 if ground.landing_ground else elevation_in(state, unit, leg.hex)
        if leg.step == STEP.DOWN and leg.elevation < lowest:
            return REFUSAL.TOO_LOW
    elif not unit.design.squad or unit.design.mechanized:
        return REFUSAL.UNKNOWN_STEP
    elif not 0 <= leg.elevation <= ground.floors:
        return REFUSAL.NO_FLOOR
    return _pay(unit, leg, 1)


@rule
def _fly(state: State, unit: Combatant, leg: Leg, index: int, altitude: int) -> int:
    """A VTOL flies level, at a point a hex."""
    if leg.elevation <= 0 or altitude <= state.terrain[unit.layer, index].ceiling:
        return REFUSAL.BARRED
    leg.hex, leg.elevation = index, altitude - cell_at(state.grid, index)["level"]
    leg.may_run &= not leg.backward
    return _pay(unit, leg, 1)


@rule
def _advance(state: State, unit: Combatant, leg: Leg, target: int) -> int:
    cell, way = cell_at(state.grid, leg.hex), (leg.facing + _WAYS[leg.step]) % FACINGS
    index, altitude = cell["next"][way], cell["level"] + leg.elevation
    if leg.prone or index == OFF_BOARD:
        return REFUSAL.PRONE if leg.prone else REFUSAL.OFF_BOARD
    height = altitude if unit.design.flies else state.footing[unit.layer, index]["altitude"]
    for other in state.units:
        holds = index != target and other.hex == index and are_enemies(unit, other)
        if holds and is_level_with(unit, height, other):
            if not is_prey(unit, other):
                return REFUSAL.ENEMY
            leg.caught = True
    if unit.design.flies:
        return _fly(state, unit, leg, index, altitude)
    return _cross(state, unit, leg, way)


@rule
def _cross(state: State, unit: Combatant, leg: Leg, way: int) -> int:
    """A WiGE in the air follows the ground, one level up."""
    mover, cell = unit.movers[0], cell_at(state.grid, leg.hex)
    index, aloft = cell["next"][way], unit.design.wige and leg.elevation > 0
    here, there = state.footing[unit.layer, leg.hex], state.footing[unit.layer, index]
    altitude = cell["level"] + leg.elevation - aloft
    side = leg.step not in (STEP.FORWARD, STEP.BACKWARD)
    cost, leg.roll, leg.paved, walks = step_into(
        mover, here, altitude, there, way, leg.backward, side
    )
    if cost == BARRED:
        return REFUSAL.BARRED
    first_hex, first_step = not leg.advanced, not state.table.leg_count
    leg.hex, leg.elevation, leg.advanced = index, elevation_in(state, unit, index) + aloft, True
    leg.on_road &= leg.paved
    leg.may_run &= not walks
    if leg.spent - unit.spent + cost <= allowance(mover, leg.may_run, leg.on_road):
        return _pay(unit, leg, cost)
    if not may_strain(mover, first_hex, first_step and leg.step == STEP.FORWARD):
        return REFUSAL.POINTS
    leg.spent, leg.running = strained_points(mover, leg.spent), not unit.design.squad
    return NONE


@rule
def _pay(unit: Combatant, leg: Leg, cost: int) -> int:
    """A WiGE on the ground can only taxi."""
    leg.spent += cost
    mover, paid = unit.movers[0], leg.spent - unit.spent
    leg.running |= is_a_run(mover, paid, leg.on_road)
    grounded = unit.design.wige and not leg.elevation
    most = _TAXIING_POINTS if grounded else allowance(mover, leg.may_run, leg.on_road)
    return REFUSAL.POINTS if cost and paid > most else NONE
