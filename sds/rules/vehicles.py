"""Damage to a vehicle or a VTOL: its armour, its motive system and its critical hits."""

import numpy as np

from sds.battle.dice import HIGHEST_ROLL
from sds.battle.words import Part
from sds.rules.codes import (
    ARMOR,
    DEVICE,
    EFFECT,
    ENTRY,
    HARM,
    LOSS,
    MOTIVE,
    NONE,
    NOWHERE,
    PART,
    SOURCE,
    code,
)
from sds.rules.combatant import Combatant
from sds.rules.compiling import rule
from sds.rules.dice import makes, pick, two_dice
from sds.rules.hits import Impact, against_armor
from sds.rules.ratings import is_airborne, piloting_of
from sds.rules.state import Tabletop, destroy, note
from sds.rules.systems import among, count_rounds, take_stock
from sds.rules.words import Effect

HARDENED_MODIFIER = -2
"""What hardened armour that holds adds to a critical roll."""
_ARMORED_MOTIVE_MODIFIER, _WHEELED_MODIFIER, _HOVER_MODIFIER, _WIGE_MODIFIER = -2, 2, 3, 4
_MODERATE, HEAVY_DAMAGE, _MAJOR = 2, 3, 4
_MOTIVE_GRADES = (0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4)
"""By the roll, from none to major."""
_FIRST_STUN_ROUNDS = 2  # the rest of this round, and the next
_MOST_SENSOR_HITS = 4

_FIRST_CRITICAL_ROLL = 6
_ON_THE_GROUND = {
    Part.FRONT: "DRIVER WEAPON_JAMMED STABILIZER SENSORS COMMANDER WEAPON_DESTROYED CREW_KILLED",
    Part.LEFT_SIDE: "CARGO WEAPON_JAMMED STUNNED STABILIZER WEAPON_DESTROYED ENGINE FUEL",
    Part.REAR: "WEAPON_JAMMED CARGO STABILIZER WEAPON_DESTROYED ENGINE AMMUNITION FUEL",
    Part.TURRET: "STABILIZER TURRET_JAMMED WEAPON_JAMMED TURRET_LOCKED WEAPON_DESTROYED AMMUNITION "
    "TURRET_BLOWN_OFF",
}
_IN_THE_AIR = {
    **_ON_THE_GROUND,
    Part.FRONT: "COMMANDER WEAPON_JAMMED STABILIZER SENSORS DRIVER WEAPON_DESTROYED CREW_KILLED",
    Part.LEFT_SIDE: "WEAPON_JAMMED CARGO STABILIZER WEAPON_DESTROYED ENGINE AMMUNITION FUEL",
    Part.REAR: "CARGO WEAPON_JAMMED STABILIZER WEAPON_DESTROYED SENSORS ENGINE FUEL",
    Part.ROTOR: "ROTOR_DAMAGE " * 3 + "FLIGHT_STABILIZER " * 2 + "ROTOR_DESTROYED " * 2,
}
"""A VTOL's driver is its pilot, and its commander the co-pilot."""
_CRITICALS = np.array(
    [
        [
            [code(Effect[name]) for name in rows.get(part, rows[Part.LEFT_SIDE]).split()]
            for part in Part
        ]
        for rows in (_ON_THE_GROUND, _IN_THE_AIR)
    ]
)
"""By whether it flies, the location, and a roll of 6 to 12. Both sides are alike."""
_POINTS_A_ROTOR_POINT = 10
_RESULTS = HIGHEST_ROLL - _FIRST_CRITICAL_ROLL + 1


@rule
def hit_vehicle(
    table: Tabletop, unit: Combatant, impact: Impact, damage: int, harm: int, piercing: bool
) -> None:
    part = unit.locations[impact.location]
    if not part.structure:
        return
    unit.vehicle.last_hit = damage
    if impact.location == PART.ROTOR and harm != HARM.PHYSICAL:
        damage = (damage + _POINTS_A_ROTOR_POINT - 1) // _POINTS_A_ROTOR_POINT
    damage = against_armor(unit.design.armor, harm, damage, part.armor)
    stopped = min(damage, part.armor)
    part.armor -= stopped
    damage -= stopped
    if impact.location == PART.ROTOR:
        suffer(table, unit, PART.ROTOR, EFFECT.ROTOR_DAMAGE)
    elif impact.motive_modifier != NONE:
        roll_motive_damage(table, unit, impact.motive_modifier)
    _gut(table, unit, impact.location, damage, LOSS.HULL)
    modifier = HARDENED_MODIFIER * (unit.design.armor == ARMOR.HARDENED and not damage)
    for _ in range(int(piercing) + (damage > 0)):
        roll_critical(table, unit, impact.location, modifier)


@rule
def roll_motive_damage(table: Tabletop, unit: Combatant, modifier: int) -> None:
    design = unit.design
    modifier += _WIGE_MODIFIER * design.wige
    modifier += _WHEELED_MODIFIER * (design.motive == MOTIVE.WHEELED)
    modifier += _HOVER_MODIFIER * (design.motive == MOTIVE.HOVER)
    modifier += _ARMORED_MOTIVE_MODIFIER * design.armored_motive_system
    grade = _MOTIVE_GRADES[min(two_dice(table.dice) + modifier, HIGHEST_ROLL)]
    if grade:
        damage_motive_system(table, unit, grade)


@rule
def damage_motive_system(table: Tabletop, unit: Combatant, grade: int) -> None:
    design, vehicle = unit.design, unit.vehicle
    note(table, ENTRY.CRITICAL, unit, PART.BODY, EFFECT.MOTIVE_DAMAGE)
    left = max(design.walk - vehicle.lost_points, 0)
    if grade == _MAJOR:
        vehicle.immobilized, left = True, 0
    else:
        left = (left + 1) // 2 if grade == HEAVY_DAMAGE else left - (grade == _MODERATE)
        vehicle.motive_grades |= 1 << grade
    vehicle.lost_points = design.walk - left
    _sink_if_stalled(table, unit)


@rule
def roll_critical(table: Tabletop, unit: Combatant, location: int, modifier: int) -> None:
    """A result that has nothing to act on passes to the next higher, and round to the lowest."""
    row = two_dice(table.dice) + modifier - _FIRST_CRITICAL_ROLL
    for passed in range(_RESULTS if row >= 0 else 0):
        rolled = _CRITICALS[int(unit.design.flies), location, (row + passed) % _RESULTS]
        effect = effect_on(unit, location, rolled)
        if effect != NONE:
            suffer(table, unit, location, effect)
            return


@rule
def clear_jam(unit: Combatant) -> None:
    """A crew that holds its fire frees a jammed weapon, or else the turret."""
    if not unit.design.vehicle or unit.vehicle.stunned_rounds:
        return
    for index in range(unit.component_count):
        if unit.components[index].jammed:
            unit.components[index].jammed = False
            count_rounds(unit)
            return
    unit.vehicle.turret_jammed = False


@rule
def effect_on(unit: Combatant, location: int, rolled: int) -> int:
    """What a result comes to, given the damage so far, or NONE if it has nothing to act on."""
    vehicle = unit.vehicle
    if (rolled == EFFECT.DRIVER and vehicle.driver_hit) or (
        rolled == EFFECT.COMMANDER and vehicle.commander_hit
    ):
        rolled = EFFECT.CREW_KILLED if unit.design.flies else EFFECT.STUNNED
    elif rolled == EFFECT.FUEL and unit.design.fusion:
        rolled = EFFECT.ENGINE
    elif rolled == EFFECT.TURRET_JAMMED and (vehicle.turret_ever_jammed or vehicle.turret_locked):
        rolled = EFFECT.TURRET_LOCKED
    if rolled == EFFECT.STUNNED and vehicle.driver_hit and vehicle.commander_hit:
        return EFFECT.CREW_KILLED
    return NONE if _is_spared(unit, location, rolled) else rolled


@rule
def _is_spared(unit: Combatant, location: int, effect: int) -> bool:
    vehicle, part = unit.vehicle, unit.locations[location]
    if effect in (EFFECT.WEAPON_JAMMED, EFFECT.WEAPON_DESTROYED):
        return _nth_weapon(unit, location, effect, 0) == NONE
    if effect == EFFECT.STABILIZER:
        return part.stabilizer_hit or not among(part.fitted, DEVICE.WEAPON)
    if effect == EFFECT.AMMUNITION:
        return not _carries_ammunition(unit)
    return (
        (effect == EFFECT.CARGO and not vehicle.passengers)
        or (effect == EFFECT.SENSORS and vehicle.sensor_hits >= _MOST_SENSOR_HITS)
        or (effect == EFFECT.ROTOR_DAMAGE and vehicle.immobilized)
        or (effect == EFFECT.FLIGHT_STABILIZER and part.stabilizer_hit)
        or (effect == EFFECT.ENGINE and vehicle.engine_hit)
        or (effect == EFFECT.TURRET_LOCKED and vehicle.turret_locked)
    )


@rule
def suffer(table: Tabletop, unit: Combatant, location: int, effect: int) -> None:
    vehicle = unit.vehicle
    if effect == EFFECT.WEAPON_DESTROYED:
        _destroy_weapon(table, unit, location)
        take_stock(unit)
        return
    if effect == EFFECT.WEAPON_JAMMED:
        unit.components[_any_weapon(table, unit, location, effect)].jammed = True
    elif effect == EFFECT.STUNNED or (effect == EFFECT.COMMANDER and not unit.design.flies):
        _stun(table, unit)
    elif effect in (EFFECT.ROTOR_DAMAGE, EFFECT.ROTOR_DESTROYED):
        vehicle.lost_points += 1
        vehicle.rotor_destroyed |= effect == EFFECT.ROTOR_DESTROYED
        vehicle.immobilized |= vehicle.rotor_destroyed or vehicle.lost_points >= unit.design.walk
    elif effect in (EFFECT.CREW_KILLED, EFFECT.FUEL):
        destroy(table, unit, LOSS.FUEL if effect == EFFECT.FUEL else LOSS.CREW)
    elif effect == EFFECT.ENGINE:
        _stop_engine(table, unit)
    elif effect == EFFECT.AMMUNITION:
        _explode_ammunition(table, unit, location)
    elif effect == EFFECT.TURRET_BLOWN_OFF:
        _gut(table, unit, location, unit.locations[location].structure, LOSS.TURRET)
    vehicle.cargo_damage += vehicle.last_hit * (effect == EFFECT.CARGO)
    vehicle.driver_hit |= effect == EFFECT.DRIVER
    vehicle.commander_hit |= effect == EFFECT.COMMANDER
    vehicle.sensor_hits += effect == EFFECT.SENSORS
    vehicle.turret_jammed |= effect == EFFECT.TURRET_JAMMED
    vehicle.turret_ever_jammed |= effect == EFFECT.TURRET_JAMMED
    vehicle.turret_locked |= effect == EFFECT.TURRET_LOCKED
    unit.locations[location].stabilizer_hit |= effect in (
        EFFECT.STABILIZER,
        EFFECT.FLIGHT_STABILIZER,
    )
    note(table, ENTRY.CRITICAL, unit, location, effect)
    take_stock(unit)
    if effect == EFFECT.DRIVER and unit.design.flies and is_airborne(unit):  # it may drop a level
        unit.elevation -= not makes(table.dice, piloting_of(unit))


@rule
def _sink_if_stalled(table: Tabletop, unit: Combatant) -> None:
    take_stock(unit)
    if unit.afloat and not is_airborne(unit) and unit.systems.walk <= 0:
        destroy(table, unit, LOSS.FLOODED)


@rule
def _gut(table: Tabletop, unit: Combatant, location: int, damage: int, loss: int) -> None:
    """A vehicle is destroyed with any of its locations."""
    part = unit.locations[location]
    if damage and part.structure:
        part.structure = max(part.structure - damage, 0)
        if not part.structure:
            part.armor = 0
            note(table, ENTRY.LOCATION_LOST, unit, location)
            destroy(table, unit, loss)


@rule
def _stun(table: Tabletop, unit: Combatant) -> None:
    vehicle = unit.vehicle
    if vehicle.driver_hit and vehicle.commander_hit:
        destroy(table, unit, LOSS.CREW)
    else:
        vehicle.stunned_rounds += 1 if vehicle.stunned_rounds else _FIRST_STUN_ROUNDS


@rule
def _nth_weapon(unit: Combatant, location: int, effect: int, nth: int) -> int:
    """Among those in a location that can be jammed, or destroyed. NONE if there are too few."""
    for index in range(unit.component_count):
        weapon = unit.components[index]
        works = weapon.kind == DEVICE.WEAPON and weapon.location == location and not weapon.out
        if works and not (weapon.jammed and effect == EFFECT.WEAPON_JAMMED):
            if not nth:
                return index
            nth -= 1
    return NONE


@rule
def _any_weapon(table: Tabletop, unit: Combatant, location: int, effect: int) -> int:
    count = 0
    while _nth_weapon(unit, location, effect, count) != NONE:
        count += 1
    return _nth_weapon(unit, location, effect, pick(table.dice, count))


@rule
def _destroy_weapon(table: Tabletop, unit: Combatant, location: int) -> None:
    index = _any_weapon(table, unit, location, EFFECT.WEAPON_DESTROYED)
    weapon = unit.components[index]
    weapon.out, weapon.jammed = True, False
    _explode(table, unit, location, index, weapon.explosion)
    note(table, ENTRY.COMPONENT_HIT, unit, location, index)


@rule
def _stop_engine(table: Tabletop, unit: Combatant) -> None:
    unit.vehicle.engine_hit = unit.vehicle.immobilized = unit.vehicle.turret_locked = True
    for index in range(unit.component_count):
        component = unit.components[index]
        component.out |= component.kind == DEVICE.WEAPON and component.energy
    _sink_if_stalled(table, unit)


@rule
def _carries_ammunition(unit: Combatant) -> bool:
    carries = False
    for location in range(NOWHERE):
        carries |= among(unit.locations[location].working, DEVICE.BIN) > 0
    return carries


@rule
def _explode_ammunition(table: Tabletop, unit: Combatant, location: int) -> None:
    """All its bins go up as one."""
    damage = 0
    for index in range(unit.component_count):
        each = unit.components[index]
        if each.kind == DEVICE.BIN and each.location != NOWHERE and not each.out:
            each.out, damage = True, damage + each.rounds * each.explosion
    _explode(table, unit, location, NONE, damage)


@rule
def _explode(table: Tabletop, unit: Combatant, location: int, index: int, damage: int) -> None:
    """CASE sends an explosion out through the rear armour."""
    if not damage:
        return
    unit.explosions += 1
    note(table, ENTRY.EXPLOSION, unit, location, index, damage)
    location = PART.REAR if unit.design.cased else location
    note(table, ENTRY.HIT, unit, location, damage, SOURCE.EXPLOSION)
    if unit.design.cased:
        unit.locations[location].armor = max(unit.locations[location].armor - damage, 0)
        _stun(table, unit)
    else:
        _gut(table, unit, location, damage, LOSS.EXPLOSION)
