"""Checks a walk or a run against the rules, step by step, before any die is rolled.

The steps are those in the table's `route`. A check returns a `StepRefusal`, or NONE.
"""

from sds.battle.footing import BARRED, NO_ROLL, crossing
from sds.battle.hexes import FACINGS
from sds.battle.paths import STANDING_COST
from sds.battle.sight import cell_at
from sds.battle.terrain import OFF_BOARD
from sds.battle.words import BACKWARD_STEPS, WAYS, Step
from sds.rules.codes import NONE, REFUSAL, STEP
from sds.rules.combatant import Combatant
from sds.rules.compiling import rule
from sds.rules.places import altitude_of, elevation_in, has_room, is_level_with
from sds.rules.ratings import are_enemies, can_stand, is_immobile, only_cruises, run_of, walk_of
from sds.rules.state import Leg, State

_WAYS = tuple(WAYS.index(step) if step in WAYS else NONE for step in Step)
"""The hexsides to the right of straight ahead in which each step leads."""
_BACKWARD = tuple(step in BACKWARD_STEPS for step in Step)


@rule
def is_backward(step: int) -> bool:
    return _BACKWARD[step]


@rule
def has_road_bonus(state: State, unit: Combatant) -> bool:
    """A ground vehicle that starts on a road gains a point by keeping to it."""
    driven = not (unit.design.mek or unit.design.squad or unit.design.flies)
    return bool(driven and state.footing[unit.layer, unit.hex]["road"] > 0)


@rule
def plot(state: State, unit: Combatant, steps: int, target: int) -> int:
    """Lay out so many steps, and leave in `leg_count` how many are legal. A charge's last step is
    into the `target` hex."""
    table = state.table
    table.leg_count = 0
    if steps and (is_immobile(unit) or unit.stuck_by != NONE):
        return REFUSAL.IMMOBILE
    before = end = unit.hex
    altitude = altitude_of(unit)
    for index in range(steps):
        leg = table.route[index]
        step, before = leg.step, end
        if index:
            table.route[index] = table.route[index - 1]
        else:
            _set_out(state, unit, leg)
        leg.step, leg.roll, leg.paved = step, NO_ROLL, False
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
def _set_out(state: State, unit: Combatant, leg: Leg) -> None:
    leg.hex, leg.elevation, leg.facing = unit.hex, unit.elevation, unit.facing
    leg.prone, leg.spent, leg.may_run = unit.prone, unit.spent, not only_cruises(unit)
    leg.running = leg.turns_freely = False
    leg.on_road = has_road_bonus(state, unit)


@rule
def _take(state: State, unit: Combatant, leg: Leg, target: int) -> int:
    if leg.step in (STEP.LEFT, STEP.RIGHT):
        leg.facing = (leg.facing + (1 if leg.step == STEP.RIGHT else -1)) % FACINGS
        return _pay(unit, leg, 0 if leg.turns_freely or unit.design.squad else 1)
    if unit.design.flies and leg.step in (STEP.UP, STEP.DOWN):
        return _climb(state, unit, leg)
    leg.turns_freely = leg.step == STEP.STAND
    if leg.step == STEP.STAND:
        return _stand(unit, leg)
    sidesteps = unit.design.quad and leg.step != NONE and _WAYS[leg.step] != NONE
    if sidesteps or leg.step in (STEP.FORWARD, STEP.BACKWARD):
        return _advance(state, unit, leg, target)
    return REFUSAL.UNKNOWN_STEP


@rule
def _stand(unit: Combatant, leg: Leg) -> int:
    if not leg.prone or not can_stand(unit):
        return REFUSAL.CANNOT_STAND
    leg.prone = False
    if run_of(unit) < STANDING_COST and not leg.spent:
        return _strain(unit, leg)
    return _pay(unit, leg, STANDING_COST)


@rule
def _climb(state: State, unit: Combatant, leg: Leg) -> int:
    """A level up or down costs a point. No VTOL lands by choice."""
    leg.elevation += 1 if leg.step == STEP.UP else -1
    if leg.step == STEP.DOWN and leg.elevation < elevation_in(state, unit, leg.hex):
        return REFUSAL.TOO_LOW
    return _pay(unit, leg, 1)


@rule
def _fly(state: State, unit: Combatant, leg: Leg, index: int, altitude: int) -> int:
    """A VTOL flies level, at a point a hex."""
    if leg.elevation <= 0 or altitude <= state.terrain[unit.layer, index].ceiling:
        return REFUSAL.BARRED
    leg.hex, leg.elevation = index, altitude - cell_at(state.grid, index)["level"]
    leg.may_run &= leg.step == STEP.FORWARD
    return _pay(unit, leg, 1)


@rule
def _advance(state: State, unit: Combatant, leg: Leg, target: int) -> int:
    backward, cell = is_backward(leg.step), cell_at(state.grid, leg.hex)
    way = (leg.facing + _WAYS[leg.step]) % FACINGS
    index, altitude = cell["next"][way], cell["level"] + leg.elevation
    if leg.prone or index == OFF_BOARD:
        return REFUSAL.PRONE if leg.prone else REFUSAL.OFF_BOARD
    here, there = state.footing[unit.layer, leg.hex], state.footing[unit.layer, index]
    for other in state.units:
        holds = index != target and other.hex == index and are_enemies(unit, other)
        if holds and is_level_with(
            unit, altitude if unit.design.flies else there["altitude"], other
        ):
            return REFUSAL.ENEMY
    if unit.design.flies:
        return _fly(state, unit, leg, index, altitude)
    cost, leg.roll, leg.paved = crossing(here, altitude, there, way, unit.design.mek)
    if cost == BARRED or (backward and there["altitude"] != altitude):
        return REFUSAL.BARRED
    leg.hex, leg.elevation = index, elevation_in(state, unit, index)
    leg.on_road &= leg.paved
    leg.may_run &= not backward and (leg.paved or not there["wet"])
    cost += leg.step not in (STEP.FORWARD, STEP.BACKWARD)
    first_ahead = leg.step == STEP.FORWARD and not (state.table.leg_count or leg.spent)
    if unit.design.squad and not leg.spent:  # troops can always go one hex
        leg.spent = max(min(cost, walk_of(unit)), 1)
        return NONE
    if first_ahead and walk_of(unit) and cost > _allowance(unit, leg):
        return _strain(unit, leg)
    return _pay(unit, leg, cost)


@rule
def _allowance(unit: Combatant, leg: Leg) -> int:
    return (run_of(unit) if leg.may_run else walk_of(unit)) + leg.on_road


@rule
def _pay(unit: Combatant, leg: Leg, cost: int) -> int:
    leg.spent += cost
    leg.running |= leg.spent > walk_of(unit) + leg.on_road
    return REFUSAL.POINTS if cost and leg.spent > _allowance(unit, leg) else NONE


@rule
def _strain(unit: Combatant, leg: Leg) -> int:
    """A unit that can move at all can always manage this one step, as a run."""
    leg.spent, leg.running = max(run_of(unit), walk_of(unit)), True
    return NONE
