"""Troops in a carrier's compartment: getting on, getting off, and sharing its fate."""

from sds.battle.footing import BARRED
from sds.rules.codes import GAIT, LOSS, NONE, SOURCE
from sds.rules.combatant import Combatant
from sds.rules.compiling import rule
from sds.rules.movement import WALK, move
from sds.rules.places import elevation_in, place, shares_hex
from sds.rules.ratings import is_on_board, run_of
from sds.rules.state import State, destroy
from sds.rules.troops import roll_trooper, strike_troops

_LOADING_COST = 1


@rule
def has_room_for(state: State, carrier: Combatant, troops: Combatant) -> bool:
    """Whether friendly troops who are not in a carrier would fit in this one."""
    free = troops.in_play and troops.carried_by == NONE and troops.clings_to == NONE
    if not (free and troops.design.squad and troops.side == carrier.side):
        return False
    tons = troops.tons
    for other in state.units:
        tons += other.tons * (other.in_play and other.carried_by == carrier.index)
    return tons <= carrier.design.troop_space


@rule
def may_stop(state: State, carrier: Combatant, troops: Combatant, boards: bool) -> bool:
    """Whether a carrier can take on troops, or put them down, at the end of the table's route."""
    index, elevation, spent = carrier.hex, carrier.elevation, carrier.spent
    if state.table.leg_count:
        last = state.table.route[state.table.leg_count - 1]
        index, elevation, spent = last.hex, last.elevation, last.spent - last.on_road
    if not boards:
        return _may_alight(state, carrier, troops, index, elevation)
    there = is_on_board(troops) and troops.hex == index and troops.elevation == elevation
    ready = spent + _LOADING_COST <= run_of(carrier) and not (troops.hexes or troops.dismounted)
    return there and ready and has_room_for(state, carrier, troops)


@rule
def ferry(state: State, carrier: Combatant, troops: Combatant, boards: bool) -> None:
    """Follow the table's route, and make the stop unless a mishap has cut that short."""
    steps = state.table.leg_count
    end = state.table.route[steps - 1].hex if steps else carrier.hex
    if boards and carrier.gait == GAIT.NONE:
        carrier.gait = GAIT.WALK
    move(state, carrier, WALK, NONE, 0, NONE)
    if carrier.done and carrier.hex == end and carrier.loss == NONE:
        if boards:
            board_carrier(state, carrier, troops)
        else:
            _alight(state, carrier, troops)


@rule
def board_carrier(state: State, carrier: Combatant, troops: Combatant) -> None:
    troops.carried_by, troops.hex, troops.indoors = carrier.index, NONE, False
    troops.boarded = troops.done = state.table.others_changed = True
    carrier.vehicle.passengers += 1


@rule
def _alight(state: State, carrier: Combatant, troops: Combatant) -> None:
    """They neither move nor fire for the rest of the round."""
    place(state, troops, carrier.hex, elevation_in(state, troops, carrier.hex))
    troops.carried_by, troops.facing, troops.aim = NONE, carrier.facing, carrier.facing
    troops.dismounted = troops.done = state.table.others_changed = True
    carrier.vehicle.passengers -= 1


@rule
def ride_along(state: State, troops: Combatant) -> None:
    """Passengers suffer a hit on the cargo. They get out of a wreck unless it has blown up, sunk
    or come to rest where they cannot stand, and leave the field with a carrier that does."""
    table, carrier = state.table, state.units[troops.carried_by]
    if carrier.vehicle.cargo_damage:
        location = roll_trooper(table.dice, troops)
        strike_troops(table, troops, location, carrier.vehicle.cargo_damage, SOURCE.WEAPON)
    if carrier.loss in (LOSS.RETREATED, LOSS.SKIDDED_OFF, LOSS.PUSHED_OFF):
        destroy(table, troops, carrier.loss)
    elif carrier.loss != NONE:
        blown_up = carrier.loss in (LOSS.EXPLOSION, LOSS.FUEL, LOSS.CRASH)
        if blown_up or not _can_stand_in(state, troops, carrier.hex):
            destroy(table, troops, LOSS.CARRIER)
        else:
            _alight(state, carrier, troops)
    if troops.loss != NONE and troops.carried_by != NONE:
        carrier.vehicle.passengers -= 1
        table.others_changed = True


@rule
def _may_alight(
    state: State, carrier: Combatant, troops: Combatant, index: int, elevation: int
) -> bool:
    """Only troops that jump can leave a carrier in the air, and nobody in the round of boarding."""
    if troops.carried_by != carrier.index or troops.boarded or not troops.in_play:
        return False
    for other in state.units:
        if shares_hex(carrier, other, index) and not other.elevation:
            return False
    grounded = elevation == elevation_in(state, troops, index)
    return _can_stand_in(state, troops, index) and (grounded or troops.design.jump > 0)


@rule
def _can_stand_in(state: State, troops: Combatant, index: int) -> bool:
    ground = state.footing[troops.layer, index]
    return bool(ground["cost"] != BARRED or ground["road"] > 0)
