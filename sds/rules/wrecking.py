"""What follows when a Mek loses a component or a location, or water gets into one."""

from sds.battle.internals import FATAL_ENGINE_HITS
from sds.rules.codes import DEVICE, ENTRY, LOSS, NONE, NOWHERE, PART, REASON
from sds.rules.combatant import Combatant
from sds.rules.compiling import rule
from sds.rules.dice import makes
from sds.rules.pilots import FATAL_HITS, owe_roll
from sds.rules.ratings import is_submerged
from sds.rules.state import Tabletop, destroy, note
from sds.rules.systems import among, is_torso, take_stock

_BREACH_NUMBER = 10
_FIRST_HEAVY_DUTY_HIT = 1  # on top of what it adds from then on


@rule
def is_wreck(unit: Combatant) -> bool:
    """Whether the damage that a unit comes with has destroyed it already."""
    if unit.design.squad:
        return not unit.systems.troopers
    if unit.design.protomek:
        return unit.locations[PART.TORSO].lost or unit.crew.hits >= FATAL_HITS
    for location in range(NOWHERE):
        part = unit.locations[location]
        if (part.lost or part.flooded) and (_is_vital(location) or not unit.design.mek):
            return True
    dead = unit.crew.hits >= FATAL_HITS or among(unit.systems.broken, DEVICE.COCKPIT) > 0
    return dead or unit.systems.engine_hits >= FATAL_ENGINE_HITS


@rule
def break_component(table: Tabletop, unit: Combatant, index: int) -> None:
    """Mark one more of a component's slots as hit."""
    unit.components[index].hits += 1
    _put_out(unit, index)
    take_stock(unit)
    _feel_loss(table, unit, unit.components[index].kind)


@rule
def lose_location(table: Tabletop, unit: Combatant, location: int, loss: int = NONE) -> None:
    """Destroy a location, and an arm that hangs from it. `loss` stands in for the usual one if
    that is fatal."""
    if not unit.locations[location].lost:
        _destroy_location(table, unit, location, loss)
        if _arm_on(location) != NONE:
            blow_off(table, unit, _arm_on(location))


@rule
def blow_off(table: Tabletop, unit: Combatant, limb: int) -> None:
    if unit.locations[limb].lost:
        return
    for index in range(unit.component_count):
        component = unit.components[index]
        if component.location == limb and component.equipment != NONE and not component.out:
            component.blown_off = True
    _destroy_location(table, unit, limb, NONE)


@rule
def check_seals(table: Tabletop, unit: Combatant, location: int, struck: bool) -> None:
    """A submerged location floods if it lacks armour, and may when it is struck."""
    part = unit.locations[location]
    if part.lost or not is_submerged(unit, location):
        return
    bare = not part.armor or (is_torso(location) and not part.rear_armor)
    breached = bare or (struck and makes(table.dice, _BREACH_NUMBER))
    if breached and _flood(table, unit, location) and _arm_on(location) != NONE:
        _flood(table, unit, _arm_on(location))


@rule
def check_all_seals(table: Tabletop, unit: Combatant) -> None:
    if unit.design.mek and unit.elevation < 0:
        for location in range(NOWHERE):
            if unit.locations[location].present:
                check_seals(table, unit, location, False)


@rule
def _is_vital(location: int) -> bool:
    return location in (PART.HEAD, PART.CENTER_TORSO)


@rule
def _arm_on(location: int) -> int:
    if location == PART.LEFT_TORSO:
        return PART.LEFT_ARM
    return PART.RIGHT_ARM if location == PART.RIGHT_TORSO else NONE


@rule
def _put_out(unit: Combatant, index: int) -> None:
    """A component goes out of action with all its pieces in other locations."""
    equipment = unit.components[index].equipment
    for other in range(unit.component_count):
        if other == index or (equipment != NONE and unit.components[other].equipment == equipment):
            unit.components[other].out = True


@rule
def _destroy_location(table: Tabletop, unit: Combatant, location: int, loss: int) -> None:
    part = unit.locations[location]
    note(table, ENTRY.LOCATION_LOST, unit, location)
    part.armor = part.rear_armor = part.structure = 0
    part.lost = True
    for index in range(unit.component_count):
        if unit.components[index].location == location:
            unit.components[index].hits = unit.components[index].slots
            _put_out(unit, index)
    take_stock(unit)
    if _is_vital(location):
        usual = LOSS.HEAD if location == PART.HEAD else LOSS.CENTER_TORSO
        destroy(table, unit, usual if loss == NONE else loss)
    elif unit.systems.engine_hits >= FATAL_ENGINE_HITS:
        destroy(table, unit, LOSS.ENGINE if loss == NONE else loss)
    if part.leg:
        owe_roll(unit, REASON.LOST_LEG, certain=True)


@rule
def _flood(table: Tabletop, unit: Combatant, location: int) -> bool:
    """False if there was nothing there to flood."""
    part = unit.locations[location]
    if part.flooded or part.lost:
        return False
    note(table, ENTRY.LOCATION_FLOODED, unit, location)
    part.flooded = True
    take_stock(unit)
    if _is_vital(location):
        destroy(table, unit, LOSS.FLOODED)
    for index in range(unit.component_count):
        component = unit.components[index]
        if component.location == location and not component.out:
            _put_out(unit, index)
            _feel_loss(table, unit, component.kind)
    take_stock(unit)
    return True


@rule
def _feel_loss(table: Tabletop, unit: Combatant, kind: int) -> None:
    if kind == DEVICE.COCKPIT:
        destroy(table, unit, LOSS.COCKPIT)
    elif kind == DEVICE.ENGINE and unit.systems.engine_hits >= FATAL_ENGINE_HITS:
        destroy(table, unit, LOSS.ENGINE)
    elif kind == DEVICE.GYRO:
        modifier = 0 if unit.systems.gyro_damage else _FIRST_HEAVY_DUTY_HIT
        owe_roll(unit, REASON.GYRO, modifier, certain=unit.systems.gyro_damage > 1)
    elif kind in (DEVICE.HIP, DEVICE.UPPER_LEG, DEVICE.LOWER_LEG, DEVICE.FOOT):
        owe_roll(unit, REASON.ACTUATOR)
