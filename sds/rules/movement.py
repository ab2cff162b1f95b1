"""Carries out a deployment or a move, with its piloting rolls."""

from sds.battle.flight import AIRBORNE_MODIFIER, LIFT
from sds.battle.footing import NO_ROLL
from sds.battle.hexes import FACINGS, HALF_TURN
from sds.battle.jit import Record
from sds.battle.mover import boost_peril
from sds.battle.moves import can_land
from sds.battle.poses import (
    PROPPED_MODIFIER,
    STUCK_MODIFIER,
    Pace,
    attack_modifier,
    defence_modifier,
)
from sds.battle.sight import cell_at, span
from sds.battle.steps import STANDING_COST
from sds.battle.terrain import OFF_BOARD
from sds.rules import hazards
from sds.rules.boosters import boost, boost_number_of
from sds.rules.codes import GAIT, LOSS, NONE, REASON, STEP, VISIT
from sds.rules.combatant import LONGEST_JUMP, Combatant
from sds.rules.compiling import rule, share
from sds.rules.dice import align
from sds.rules.displacement import extend_path, holds_the_turn
from sds.rules.falls import fall, keeps_footing, makes_roll
from sds.rules.pilots import eject
from sds.rules.places import altitude_of, has_room, place, shares_hex, stand_in
from sds.rules.ratings import (
    boosted_run_of,
    can_fall,
    can_stand,
    is_airborne,
    is_awake,
    is_immobile,
    is_propped,
    jump_of,
    only_cruises,
    piloting_of,
    rolls_to_land,
    rolls_to_run,
    run_of,
    walk_of,
)
from sds.rules.state import Leg, State, destroy
from sds.rules.swarms import DISLODGING_MODIFIER
from sds.rules.vtols import touch_down
from sds.rules.wrecking import check_all_seals

WALK, JUMP, FLEE, EJECT = range(4)
"""The kinds of move. A walk, which may be a run or a stand, takes the table's `route`."""

_HEAT_TO_STAND = 1
_DICE_TO_A_SWARM = 3
_SKIDDER_ATTACK, _SKIDDER_DEFENCE = 1, 2
_STILL, _WALKING, _RUNNING, _JUMPING = (int(pace) for pace in list(Pace)[:4])

share(boost_peril)


@rule
def may_deploy(state: State, unit: Combatant, index: int) -> bool:
    """Only another turret keeps a turret off a roof."""
    for other in state.units:
        if shares_hex(unit, other, index) and (other.design.emplaced or not unit.design.emplaced):
            return False
    in_zone = state.terrain[unit.layer, index].edges >> state.table.edges[unit.side] & 1
    return in_zone > 0


@rule
def deploy(state: State, unit: Combatant, index: int, facing: int) -> None:
    stand_in(state, unit, index, facing)
    unit.done = True


@rule
def may_flee(unit: Combatant) -> bool:
    if unit.hex == NONE or unit.prone or not is_awake(unit) or not walk_of(unit):
        return False
    at_an_edge = False
    for index in unit.neighbours:
        at_an_edge |= index == OFF_BOARD
    return at_an_edge


@rule
def may_eject(unit: Combatant) -> bool:
    return unit.design.mek and not unit.crew.unconscious


@rule
def may_jump(state: State, unit: Combatant, end: int, facing: int, target: int) -> bool:
    """A Mek that is to fall upon a `target` jumps to its hex."""
    stop, mover, cell = (
        _stop_of(state, end, facing, target),
        mover_of(state, unit),
        cell_at(state.grid, end),
    )
    if target != NONE and state.units[target].hex != end:
        return False
    dq, dr = cell["q"] - unit.q, cell["r"] - unit.r
    if (
        stop == OFF_BOARD
        or not has_room(state, unit, stop, state.footing[unit.layer, stop]["altitude"])
        or not 0 < span(dq, dr) <= mover["jump"]
    ):
        return False
    return can_land(state.grid, state.footing[unit.layer], mover, end, dq, dr)


@rule
def mover_of(state: State, unit: Combatant) -> Record:
    """Bring a unit's MOVER up to date with where it is and what it has left."""
    mover, stuck = unit.movers[0], unit.stuck_by != NONE
    held = is_immobile(unit) or unit.clings_to != NONE
    mover["hex"], mover["facing"], mover["altitude"] = unit.hex, unit.facing, altitude_of(unit)
    mover["prone"], mover["rises"] = unit.prone, not unit.prone or can_stand(unit)
    mover["piloting"], mover["bogged"] = piloting_of(unit), STUCK_MODIFIER * stuck
    mover["propping"] = PROPPED_MODIFIER * is_propped(unit)
    mover["run_roll"], mover["jump_roll"] = rolls_to_run(unit), rolls_to_land(unit)
    mover["jump"] = 0 if held or unit.prone or unit.spent else jump_of(unit)
    walk = 0 if held or stuck else max(walk_of(unit), int(unit.design.squad))
    run = walk if only_cruises(unit) or not walk else max(run_of(unit), walk)
    if unit.prone and unit.spent and run < unit.spent + STANDING_COST:
        walk = run = 0
    mover["walk"], mover["strains"] = max(walk - unit.spent, 0), walk > 0 and not unit.spent
    mover["run"] = mover["boosted_run"] = max(run - unit.spent, 0)
    if run > walk and boosted_run_of(unit) > run:
        mover["boosted_run"] = max(boosted_run_of(unit) - unit.spent, 0)
        mover["boost_peril"] = boost_peril(boost_number_of(unit))
    on_road = state.footing[unit.layer, unit.hex]["road"] > 0
    mover["road_bonus"] = mover["strains"] and unit.design.driven and on_road
    return mover


@rule
def move(state: State, unit: Combatant, kind: int, end: int, facing: int, target: int) -> None:
    """Make a move that has been checked. `end` and `facing` are those of a jump, and `target` is
    the enemy that it rams. After a fall, a sideslip or a booster's failure it may have points left,
    and is not done."""
    twist, faced, interrupted = unit.aim - unit.facing, unit.facing, False
    align(state.table, unit.index, unit.spent)
    if kind in (WALK, JUMP):
        hazards.set_out(state, unit)
    if kind == FLEE:
        destroy(state.table, unit, LOSS.RETREATED)
    elif kind == EJECT:
        eject(state.table, unit, LOSS.EJECTED)
    elif kind == JUMP:
        _jump(state, unit, end, facing, target)
    else:
        interrupted = not (_gets_going(state, unit) and _follow(state, unit, target != NONE))
    unit.ramming = NONE if interrupted else target
    if unit.skidded and not unit.design.mek:  # as in MegaMek, it loses the turns that it made
        unit.facing = faced
    if not unit.design.mek:  # a turret that is stuck turns with the hull
        unit.aim = (unit.facing + twist) % FACINGS
    can_go_on = is_awake(unit) and unit.loss == NONE and unit.stuck_by == NONE and not unit.skidded
    if not (interrupted and can_go_on and unit.spent < run_of(unit)):
        _finish(state, unit)


@rule
def heat_of_moving(unit: Combatant, pace: int, hexes: int) -> int:
    design = unit.design
    if pace >= _JUMPING:
        return design.jumping_heat[min(hexes, LONGEST_JUMP)]
    return design.walking_heat * (pace == _WALKING) + design.running_heat * (pace == _RUNNING)


@rule
def _stop_of(state: State, end: int, facing: int, target: int) -> int:
    """A Mek that is to fall upon an enemy hangs over the hex before it until then."""
    before: int = cell_at(state.grid, end)["next"][(facing + HALF_TURN) % FACINGS]
    return end if target == NONE else before


@rule
def _jump(state: State, unit: Combatant, end: int, facing: int, target: int) -> None:
    cell = cell_at(state.grid, end)
    unit.spent = unit.hexes = span(cell["q"] - unit.q, cell["r"] - unit.r)
    unit.gait, unit.stuck_by = GAIT.JUMP, NONE
    extend_path(unit, unit.hex)
    hazards.leave(state, unit)
    stand_in(state, unit, _stop_of(state, end, facing, target), facing)
    extend_path(unit, unit.hex)
    if target == NONE:
        _land(state, unit)


@rule
def _land(state: State, unit: Combatant) -> None:
    if rolls_to_land(unit):
        keeps_footing(state.table, unit, REASON.LANDING)
    roll = state.footing[unit.layer, unit.hex]["roll"]
    if roll != NO_ROLL and can_fall(unit) and not makes_roll(state.table, unit, roll):
        fall(state.table, unit, REASON.GROUND, roll, max(-unit.elevation, 0))
    check_all_seals(state.table, unit)
    hazards.arrive(state, unit, VISIT.LANDING)
    state.table.shaken |= unit.walls > 0
    clung_to = unit.swarmer != NONE and not unit.throwing_dice
    if clung_to and makes_roll(state.table, unit, DISLODGING_MODIFIER):
        unit.throwing_dice = _DICE_TO_A_SWARM


@rule
def _gets_going(state: State, unit: Combatant) -> bool:
    """False if the route needs a booster, and that fails."""
    table = state.table
    last = table.route[max(table.leg_count - 1, 0)]
    points = last.spent - last.on_road if table.leg_count else 0
    return points <= max(run_of(unit), 1) or boost(table, unit, points)


@rule
def _follow(state: State, unit: Combatant, charging: bool) -> bool:
    """Take each step in turn. False when a fall, a slide or a bog cuts the route short. The last
    step of a charge is counted, but not taken until the attack is."""
    route, last = state.table.route, state.table.leg_count - 1
    running, stands = last >= 0 and route[last].running, False
    for index in range(last + 1):
        stands |= route[index].step == STEP.STAND
    heading, backing = unit.facing, NONE
    for index in range(last + 1):
        leg = route[index]
        unit.spent = leg.spent
        if leg.running or unit.gait == GAIT.NONE:
            unit.gait = GAIT.RUN if leg.running else GAIT.WALK
        if leg.step in (STEP.LEFT, STEP.RIGHT):
            unit.facing = unit.aim = leg.facing
            heading = leg.facing if stands and not unit.hexes else heading
        elif leg.step in (STEP.UP, STEP.DOWN):
            place(state, unit, unit.hex, leg.elevation)
            unit.lifted_off |= unit.design.wige
        elif leg.step == STEP.PRONE:
            _drop(state, unit)
        elif leg.step == STEP.STAND:
            if not _stand(state, unit):
                return False
        elif unit.facing != heading and not holds_the_turn(state, unit, heading, running):
            return False
        elif charging and index == last:
            unit.hexes += 1
        elif _enter(state, unit, leg, backing == int(not leg.backward)):
            heading, backing = leg.facing, int(leg.backward)
        else:
            return False
    if running and rolls_to_run(unit):
        keeps_footing(state.table, unit, REASON.RUNNING)
    return True


@rule
def _stand(state: State, unit: Combatant) -> bool:
    unit.prone = False
    unit.built_heat += _HEAT_TO_STAND
    sure_footed = unit.design.quad and not unit.systems.lost_legs
    return sure_footed or keeps_footing(state.table, unit, REASON.STANDING)


@rule
def _drop(state: State, unit: Combatant) -> None:
    """A swarmed Mek that makes its roll falls on the troops, and so throws them off."""
    if unit.swarmer != NONE and makes_roll(state.table, unit, 0):
        fall(state.table, unit, REASON.DISLODGING)
    unit.prone = True


@rule
def _enter(state: State, unit: Combatant, leg: Leg, reverses: bool) -> bool:
    """A Mek that falls as it changes level ends in the lower of the two hexes."""
    start, elevation, altitude = unit.hex, unit.elevation, altitude_of(unit)
    if not unit.path_length:
        extend_path(unit, start)
    extend_path(unit, leg.hex)
    unit.hexes, unit.aim = 1 if reverses else unit.hexes + 1, unit.facing
    hazards.leave(state, unit)
    place(state, unit, leg.hex, leg.elevation)
    if leg.roll == NO_ROLL or makes_roll(state.table, unit, leg.roll):
        check_all_seals(state.table, unit)
        return hazards.arrive(state, unit, VISIT.ENTERING, leg.paved)
    drop = altitude - altitude_of(unit)
    if drop < 0:
        place(state, unit, start, elevation)
    fall(state.table, unit, REASON.GROUND, leg.roll, abs(drop))
    return False


@rule
def _finish(state: State, unit: Combatant) -> None:
    if unit.design.wige and is_airborne(unit) and unit.hexes < LIFT and not unit.lifted_off:
        touch_down(state.table, unit)
    pace = _WALKING if unit.gait == GAIT.WALK else _RUNNING
    pace = _STILL if unit.gait == GAIT.NONE else _JUMPING if unit.gait == GAIT.JUMP else pace
    unit.attacker_modifier = attack_modifier(pace) + _SKIDDER_ATTACK * unit.skidded
    unit.target_modifier = defence_modifier(pace, unit.hexes) + _SKIDDER_DEFENCE * unit.skidded
    unit.attacker_modifier *= not unit.design.squad
    unit.target_modifier += AIRBORNE_MODIFIER * (
        is_airborne(unit) and (pace != _STILL or unit.design.wige)
    )
    unit.built_heat += heat_of_moving(unit, pace, unit.hexes)
    unit.done = True
