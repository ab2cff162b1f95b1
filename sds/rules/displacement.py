"""Moves a unit against its will: a push, a skid on pavement, or a hovercraft's sideslip.

A slide stops short of another unit, a building or ground that it could not enter. It hits none.
"""

from sds.battle.footing import BARRED, crossing
from sds.battle.paths import skid_modifier
from sds.battle.physical import SHORTEST_FALL
from sds.battle.terrain import OFF_BOARD
from sds.rules.codes import GAIT, LOSS, MOTIVE, NONE, REASON, SIDE, SOURCE, VISIT
from sds.rules.combatant import MOST_STEPS, Combatant
from sds.rules.compiling import rule
from sds.rules.damage import batter
from sds.rules.dice import two_dice
from sds.rules.falls import fall, fall_damage, keeps_footing, makes_roll
from sds.rules.hazards import arrive
from sds.rules.places import altitude_of, elevation_in, is_empty, place
from sds.rules.ratings import piloting_of
from sds.rules.state import State, destroy
from sds.rules.vehicles import roll_motive_damage
from sds.rules.wrecking import check_all_seals


@rule
def displace(state: State, unit: Combatant, way: int) -> bool:
    """Push a unit one hex, and return whether it has left its own. It stays if another unit is in
    the way, or ground that it could not enter or climb."""
    table, index = state.table, unit.neighbours[way]
    if index == OFF_BOARD:
        destroy(table, unit, LOSS.PUSHED_OFF)
        return True
    there = state.footing[unit.layer, index]
    drop = altitude_of(unit) - there["altitude"]
    barred = (there["cost"] == BARRED and not there["road"]) or -drop > there["highest_step"]
    if barred or not is_empty(state, unit, index, of_wrecks_too=False):
        return False
    place(state, unit, index, elevation_in(state, unit, index))
    unit.stuck_by = NONE
    if drop >= SHORTEST_FALL and unit.design.mek:
        fall(table, unit, REASON.DROP, levels=drop)
    elif drop >= SHORTEST_FALL:
        batter(table, unit, fall_damage(unit) * (drop + 1), SIDE.FRONT, SOURCE.FALL)
    check_all_seals(table, unit)
    arrive(state, unit, VISIT.ENTERING)
    return True


@rule
def holds_the_turn(state: State, unit: Combatant, heading: int, running: bool) -> bool:
    """Roll if need be for a unit that has turned from `heading` and now moves on."""
    if unit.design.motive == MOTIVE.HOVER:
        margin = piloting_of(unit) - two_dice(state.table.dice) if unit.hexes and running else 0
        _slide(state, unit, heading, min(margin, (unit.hexes + 1) // 2))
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
def _slide(state: State, unit: Combatant, heading: int, points: int) -> int:
    """Move a unit along a heading until the ground has used up its speed. Returns the hexes."""
    slid = 0
    while points > 0:
        index, altitude = unit.neighbours[heading], altitude_of(unit)
        if index == OFF_BOARD:
            destroy(state.table, unit, LOSS.SKIDDED_OFF)
            break
        here, there = state.footing[unit.layer, unit.hex], state.footing[unit.layer, index]
        cost, _, _ = crossing(here, altitude, there, heading, unit.design.mek)
        if cost == BARRED or there["altitude"] > altitude or not is_empty(state, unit, index):
            break
        place(state, unit, index, elevation_in(state, unit, index))
        extend_path(unit, index)
        unit.aim, points, slid = unit.facing, points - cost, slid + 1
    return slid
