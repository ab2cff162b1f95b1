"""A unit's numbers as they stand: its damage, with its heat, its crew and the ground counted."""

from sds.battle.heat import MYOMER_HEAT, speed_lost
from sds.rules.codes import ARMOR, DEVICE, GADGET, MOTIVE, NONE, PART, VISIT
from sds.rules.combatant import Combatant
from sds.rules.compiling import rule, share
from sds.rules.systems import among

MUST_FAIL = 13
"""The target of a piloting roll that cannot be made."""
STEALTH_HEAT = 10

_HEAT_AN_ENGINE_HIT = 5
_MOST_WATER_SINKING = 6

share(speed_lost)


@rule
def is_on_board(unit: Combatant) -> bool:
    return unit.in_play and unit.hex != NONE


@rule
def are_enemies(unit: Combatant, other: Combatant) -> bool:
    """Whether the other is on the board, and on the other side."""
    return other.side != unit.side and is_on_board(other)


@rule
def is_awake(unit: Combatant) -> bool:
    return not (unit.shut_down or unit.crew.unconscious)


@rule
def is_immobile(unit: Combatant) -> bool:
    return not is_awake(unit) or unit.vehicle.immobilized or unit.design.emplaced


@rule
def is_airborne(unit: Combatant) -> bool:
    return (unit.design.flies or unit.design.wige) and unit.elevation > 0


@rule
def skims(unit: Combatant) -> bool:
    """Whether it passes over the ground without weighing on it, and so slips where others skid."""
    return unit.design.motive == MOTIVE.HOVER or is_airborne(unit)


@rule
def only_cruises(unit: Combatant) -> bool:
    return unit.vehicle.stunned_rounds > 0 or unit.locations[PART.ROTOR].stabilizer_hit


@rule
def can_fall(unit: Combatant) -> bool:
    return unit.design.mek and unit.hex != NONE and not unit.prone


@rule
def is_submerged(unit: Combatant, location: int) -> bool:
    """Whether a location of a Mek is under water."""
    depth = -unit.elevation
    return depth > 1 or (depth == 1 and (unit.prone or unit.locations[location].leg))


@rule
def is_lamed(unit: Combatant) -> bool:
    """Whether it has lost so many legs that it can only hobble."""
    return unit.systems.lost_legs > int(unit.design.quad)


@rule
def is_armless(unit: Combatant) -> bool:
    return unit.locations[PART.LEFT_ARM].lost and unit.locations[PART.RIGHT_ARM].lost


@rule
def can_kick(unit: Combatant) -> bool:
    return not (unit.systems.lost_legs or unit.systems.bad_hips)


@rule
def has_talons(unit: Combatant, leg: int) -> bool:
    """Talons need a foot that works."""
    part = unit.locations[leg]
    return bool(among(part.working, DEVICE.TALON)) and not among(part.broken, DEVICE.FOOT)


@rule
def is_propped(unit: Combatant) -> bool:
    """Whether it lies on an arm. A quad with sound legs needs no prop."""
    return unit.prone and not (unit.design.quad and can_kick(unit))


@rule
def walk_of(unit: Combatant) -> int:
    if not unit.design.mek:
        return 0 if is_immobile(unit) else max(unit.systems.walk, 0)
    myomer = among(unit.systems.fitted, DEVICE.TSM) > 0 and not is_lamed(unit)
    return max(unit.systems.walk - speed_lost(unit.heat, myomer), 0)


@rule
def run_at(unit: Combatant, walk: int, boosters: int = 0) -> int:
    """Running points, given the walking points. Each booster adds half of those."""
    if is_lamed(unit) or unit.design.squad:
        return walk
    weighed_down = unit.design.mek and unit.design.armor == ARMOR.HARDENED
    return max((walk * (3 + boosters + unit.design.myomer_booster) + 1) // 2 - weighed_down, 0)


@rule
def run_of(unit: Combatant) -> int:
    return run_at(unit, walk_of(unit))


@rule
def boosted_run_of(unit: Combatant) -> int:
    """With MASC and a supercharger, or else its plain run."""
    gadgets = 0 if unit.boost_failed else unit.systems.gadgets
    boosters = among(gadgets, GADGET.MASC) + among(gadgets, GADGET.SUPERCHARGER)
    return run_at(unit, walk_of(unit), boosters)


@rule
def jump_of(unit: Combatant) -> int:
    if unit.stuck_by == VISIT.LANDING or unit.elevation < -1:
        return 0
    return unit.systems.wading_jump if unit.elevation == -1 else unit.systems.jump


@rule
def piloting_of(unit: Combatant) -> int:
    """The target of a plain piloting roll, or MUST_FAIL."""
    legless = unit.systems.lost_legs > unit.design.quad + 1
    if not is_awake(unit) or legless or (unit.systems.gyro_damage > 1 and can_fall(unit)):
        return MUST_FAIL
    return min(unit.systems.piloting, MUST_FAIL)


@rule
def can_stand(unit: Combatant) -> bool:
    if unit.systems.gyro_damage > 1 or (is_armless(unit) and unit.systems.lost_legs > 0):
        return False
    return piloting_of(unit) < MUST_FAIL and walk_of(unit) > 0


@rule
def rolls_to_run(unit: Combatant) -> bool:
    return can_fall(unit) and unit.systems.gyro_damage + unit.systems.bad_hips > 0


@rule
def rolls_to_land(unit: Combatant) -> bool:
    systems = unit.systems
    return systems.gyro_damage + systems.bad_hips + systems.bad_actuators + systems.lost_legs > 0


@rule
def strength_of(unit: Combatant) -> int:
    """Warm triple-strength myomer doubles a Mek's blows."""
    return 1 + among(unit.systems.fitted, DEVICE.TSM) * (unit.heat >= MYOMER_HEAT)


@rule
def sinking_of(unit: Combatant) -> int:
    systems = unit.systems
    if unit.design.laser_sinks or unit.elevation >= 0:
        return systems.sinking
    wet = systems.sinking if is_submerged(unit, PART.CENTER_TORSO) else systems.leg_sinking
    return systems.sinking + min(wet, _MOST_WATER_SINKING)


@rule
def engine_heat_of(unit: Combatant) -> int:
    running = unit.design.fusion and not unit.shut_down
    return _HEAT_AN_ENGINE_HIT * unit.systems.engine_hits * running


@rule
def idle_heat_of(unit: Combatant) -> int:
    """The heat that it makes whatever it does."""
    return unit.design.climate_heat + engine_heat_of(unit) + STEALTH_HEAT * is_hidden(unit)


@rule
def has_ecm(unit: Combatant) -> bool:
    return among(unit.systems.working, DEVICE.ECM) > 0 and not unit.shut_down


@rule
def can_hide(unit: Combatant) -> bool:
    """Whether it has stealth armour, and the ECM suite to run it."""
    return among(unit.systems.working, DEVICE.ECM) * among(unit.systems.fitted, DEVICE.STEALTH) > 0


@rule
def is_hidden(unit: Combatant) -> bool:
    return unit.hiding and can_hide(unit) and not unit.shut_down


@rule
def turret_turns(unit: Combatant) -> bool:
    """Or a ProtoMek's torso, which needs its legs."""
    stuck = unit.vehicle.turret_locked or unit.vehicle.turret_jammed
    return not (stuck or unit.locations[PART.LEGS].lost)
