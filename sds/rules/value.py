"""What a damaged unit is worth. Its Battle Value is scaled from MegaMek's figure when seen."""

from sds.battle.poses import target_movement_modifier
from sds.rules.codes import DEVICE, NONE, NOWHERE, PART
from sds.rules.combatant import Combatant
from sds.rules.compiling import rule
from sds.rules.ratings import STEALTH_HEAT, can_fall, engine_heat_of, run_at, strength_of
from sds.rules.systems import (
    BLINDING_SENSOR_HITS,
    aim_penalty,
    is_torso,
    mean_damage_at,
    take_stock,
    wing_hits,
)

_AN_ARMOR_POINT, _A_STRUCTURE_POINT, _GYRO_A_TON = 2.5, 1.5, 0.5
_A_POINT_OF_EVASION = 0.1
_USUAL_SPEED, _SPEED_POWER = 5, 1.2
_LEAST_OFFENCE = 0.2  # as a share of the whole
_CRIPPLING_LIMBS, _CRIPPLING_TORSOS, _CRIPPLING_WOUNDS = 3, 2, 4
_VIABLE_DAMAGE, _VIABLE_RANGE = 5, 6
_CRIPPLED_PLATOON, _CRIPPLED_SQUAD = 0.25, 0.5  # with less than this share left
_MEDIUM, _LONG = 1, 2
_FARTHEST = 25  # hexes of range that count


@rule
def calibrate(unit: Combatant, battle_value: int) -> None:
    """The numbers of a unit as it is first seen already count its damage and its state. Take those
    out of its design, so that they are not counted twice."""
    design = unit.design
    design.wing_lift += wing_hits(unit)
    take_stock(unit)
    design.climate_heat -= engine_heat_of(unit) + STEALTH_HEAT * unit.hiding
    for index in range(unit.load_count):
        load = unit.loads[index]
        load.was_guided = unit.components[load.mount].guided
        for band in range(3):
            load.sound_modifiers[band] -= aim_penalty(unit, load)
    for index in range(unit.component_count):
        if unit.components[index].kind == DEVICE.CLUB:
            unit.components[index].amount //= strength_of(unit)
    share = min(_defence(unit) / max(battle_value, 1), 1 - _LEAST_OFFENCE)
    design.a_point_of_defence = battle_value * share / _defence(unit)
    design.a_point_of_offence = battle_value * (1 - share) / _offence(unit)


@rule
def battle_value_of(unit: Combatant) -> int:
    """Its defensive part follows armour, structure and speed, and the rest weapons and speed."""
    defence = unit.design.a_point_of_defence * _defence(unit)
    return round(defence + unit.design.a_point_of_offence * _offence(unit))


@rule
def _defence(unit: Combatant) -> float:
    points, jump = _GYRO_A_TON * unit.tons + 1, int(unit.systems.jump)
    for part in unit.locations:
        points += _AN_ARMOR_POINT * (part.armor + part.rear_armor)
        points += _A_STRUCTURE_POINT * part.structure
    running = target_movement_modifier(run_at(unit, max(unit.systems.walk, 0)))
    return points * (
        1 + _A_POINT_OF_EVASION * max(running, target_movement_modifier(jump) + (jump > 0))
    )


@rule
def _offence(unit: Combatant) -> float:
    """A weapon is worth about its damage times its reach."""
    guns, counted = unit.tons + 1, NONE
    for index in range(unit.load_count):
        load = unit.loads[index]
        if load.ready and load.mount != counted:
            counted = load.mount
            guns += mean_damage_at(unit, load, _MEDIUM) * min(load.ranges[_LONG], _FARTHEST)
    speed = run_at(unit, max(unit.systems.walk, 0)) + unit.systems.jump / 2
    return float(guns * (1 + (speed - _USUAL_SPEED) * _A_POINT_OF_EVASION) ** _SPEED_POWER)


@rule
def is_crippled(unit: Combatant) -> bool:
    """Whether forced withdrawal would send it home."""
    systems = unit.systems
    if unit.design.squad:
        return systems.strength < (_CRIPPLED_PLATOON if unit.design.platoon else _CRIPPLED_SQUAD)
    if unit.design.protomek or unit.design.emplaced:
        return unit.crew.hits >= _CRIPPLING_WOUNDS or not _has_viable_weapons(unit)
    if (systems.walk <= 0 and not systems.jump) or not _has_viable_weapons(unit):
        return True
    if _is_holed(unit):
        return True
    return unit.design.mek and (
        (systems.engine_hits > 0 and systems.engine_hits + systems.gyro_hits > 1)
        or systems.gyro_damage > 1
        or systems.sensor_hits >= BLINDING_SENSOR_HITS
        or unit.crew.hits >= _CRIPPLING_WOUNDS
        or (systems.walk <= 0 and not can_fall(unit))
    )


@rule
def _is_holed(unit: Combatant) -> bool:
    limbs = torsos = 0
    for location in range(NOWHERE):
        part = unit.locations[location]
        if not unit.design.mek:
            if part.full_armor and not part.armor:
                return True
        elif is_torso(location):
            if part.lost:
                return True
            torsos += part.structure < part.full_structure and not part.armor
        elif location != PART.HEAD:
            limbs += part.structure < part.full_structure
    return limbs >= _CRIPPLING_LIMBS or torsos >= _CRIPPLING_TORSOS


@rule
def _has_viable_weapons(unit: Combatant) -> bool:
    damage, counted = 0.0, NONE
    for index in range(unit.load_count):
        load = unit.loads[index]
        if load.ready and load.mount != counted:
            if load.ranges[_LONG] >= _VIABLE_RANGE or unit.design.protomek:
                return True
            counted, damage = load.mount, damage + load.most_damage
    return damage >= _VIABLE_DAMAGE
