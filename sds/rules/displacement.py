"""Moves a unit against its will: a push, a skid on pavement, or a hovercraft's sideslip.

A slide stops short of another unit, a building or ground that it could not enter. It hits none.
"""

from sds.battle.footing import BARRED, crossing
from sds.battle.paths import skid_modifier
from sds.battle.physical import SHORTEST_FALL
from sds.battle.sight import cell_at
from sds.battle.terrain import OFF_BOARD
from sds.rules.codes import GAIT, LOSS, MOTIVE, NONE, REASON, SIDE, SOURCE, VISIT
from sds.rules.combatant import MOST_STEPS, Combatant
from sds.rules.compiling import rule
from sds.rules.damage import batter
from sds.rules.dice import two_dice
from sds.rules.falls import fall, fall_damage, keeps_footing, makes_roll, tumble
from sds.rules.hazards import arrive
from sds.rules.places import altitude_of, elevation_in, is_empty, place, shares_hex
from sds.rules.ratings import can_fall, is_airborne, piloting_of, skims
from sds.rules.state import State, destroy
from sds.rules.vehicles import roll_motive_damage
from sds.rules.vtols import crash
from sds.rules.wrecking import check_all_seals


@rule
def has_way_out(state: State, unit: Combatant, way: int) -> bool:
    """Whether a unit can be displaced that way: off the board, or into a free hex that it could
    enter and climb to. Water is no bar, nor the attacker, who is about to leave its hex."""
    index = unit.neighbours[way]
    if index == OFF_BOARD:
        return True
    for other in state.units:
        stays = other.loss == NONE and other.index != state.table.attacker
        if stays and shares_hex(unit, other, index):
            return False
    there = state.footing[unit.layer, index]
    is_open = there["cost"] != BARRED or there["road"] > 0
    is_open |= state.terrain[unit.layer, index].open_water
    return bool(is_open and there["altitude"] - altitude_of(unit) <= there["highest_step"])


@rule
def displace(state: State, unit: Combatant, way: int, bracing: int) -> bool:
    """Push a unit one hex, if it has a way out. Should that be over a cliff, `bracing` is the roll
    that its pilot needs before the height is counted."""
    table, index, altitude = state.table, unit.neighbours[way], altitude_of(unit)
    if not has_way_out(state, unit, way):
        return False
    if index == OFF_BOARD:
        destroy(table, unit, LOSS.PUSHED_OFF)
        return True
    place(state, unit, index, elevation_in(state, unit, index))
    unit.stuck_by, levels = NONE, altitude - altitude_of(unit)
    if unit.afloat and unit.design.motive != MOTIVE.HOVER and not unit.design.mek:
        destroy(table, unit, LOSS.FLOODED)
    elif altitude - max(altitude_of(unit), unit.level) < SHORTEST_FALL:
        stumble_in(state, unit)
    elif unit.design.mek:
        fall(table, unit, REASON.DROP, bracing, levels)
    else:
        tumble(table, unit, levels)
    return True


@rule
def stumble_in(state: State, unit: Combatant) -> None:
    """Meet the hazards and the water of a hex that a unit has been thrown into."""
    wades = unit.elevation < 0
    check_all_seals(state.table, unit)
    arrive(state, unit, VISIT.ENTERING)
    if wades and can_fall(unit):
        keeps_footing(state.table, unit, REASON.GROUND, state.footing[unit.layer, unit.hex]["roll"])


@rule
def holds_the_turn(state: State, unit: Combatant, heading: int, running: bool) -> bool:
    """Roll if need be for a unit that has turned from `heading` and now moves on."""
    if unit.design.squad or unit.design.protomek:
        return True
    if skims(unit):
        margin = piloting_of(unit) - two_dice(state.table.dice) if unit.hexes and running else 0
        hexes = min(margin, (unit.hexes + 1) // 2)
        if unit.design.flies:
            _slip_through_the_air(state, unit, heading, hexes)
        else:
            _slide(state, unit, heading, hexes)
        return margin <= 0
    ground = state.footing[unit.layer, unit.hex]
    if not (ground["icy"] or (running and ground["slick"])):
        return True
    modifier = skid_modifier(unit.hexes)
    if unit.design.mek:
        if keeps_footing(state.table, unit, REASON.SKID, modifier):
            return True
    elif makes_roll(state.table, unit, modifier):
        return True
    _skid(state, unit, heading)
    return False


@rule
def extend_path(unit: Combatant, index: int) -> None:
    if unit.path_length < MOST_STEPS:
        unit.path[unit.path_length] = index
        unit.path_length += 1


@rule
def _skid(state: State, unit: Combatant, heading: int) -> None:
    slid = _slide(state, unit, heading, (unit.hexes + 1) // 2)
    if unit.design.mek:
        batter(state.table, unit, slid * ((fall_damage(unit) + 1) // 2), SIDE.FRONT, SOURCE.SKID)
    else:
        roll_motive_damage(state.table, unit, 0)
    unit.gait, unit.skidded = GAIT.RUN, True


@rule
def _slip_through_the_air(state: State, unit: Combatant, heading: int, hexes: int) -> None:
    """A VTOL that slips into a hill or a wood crashes, the harder the farther it has flown."""
    altitude = altitude_of(unit)
    for _ in range(hexes):
        index = unit.neighbours[heading]
        if index == OFF_BOARD:
            destroy(state.table, unit, LOSS.SKIDDED_OFF)
            return
        if not is_empty(state, unit, index):
            return
        if altitude <= state.terrain[unit.layer, index].ceiling:
            crash(state.table, unit, unit.hexes)
            unit.skidded = True
            return
        place(state, unit, index, altitude - cell_at(state.grid, index)["level"])
        extend_path(unit, index)


@rule
def _slide(state: State, unit: Combatant, heading: int, points: int) -> int:
    """Move a unit along a heading until the ground has used up its speed. Returns the hexes."""
    slid, aloft = 0, is_airborne(unit)
    while points > 0:
        index, altitude = unit.neighbours[heading], altitude_of(unit) - aloft
        if index == OFF_BOARD:
            destroy(state.table, unit, LOSS.SKIDDED_OFF)
            break
        here, there = state.footing[unit.layer, unit.hex], state.footing[unit.layer, index]
        cost, _, _ = crossing(here, altitude, there, heading, unit.design.mek)
        if cost == BARRED or there["altitude"] > altitude or not is_empty(state, unit, index):
            break
        place(state, unit, index, elevation_in(state, unit, index) + aloft)
        extend_path(unit, index)
        unit.aim, points, slid = unit.facing, points - cost, slid + 1
    return slid
