"""A unit's numbers as they stand: its wear, with its heat, its crew and the ground counted."""

from sds.battle.hazards import Visit
from sds.battle.heat import MYOMER_HEAT, speed_lost
from sds.battle.hit_tables import TORSOS
from sds.battle.internals import Build
from sds.battle.words import Part, Trait
from sds.model.armament import weapons_of
from sds.model.combatant import Combatant
from sds.model.systems import BLINDING_SENSOR_HITS, MUST_FAIL, Systems, systems_of

_STEALTH_HEAT = 10
_MOST_WATER_SINKING = 6
_CRIPPLING_LIMBS, _CRIPPLING_TORSOS, _CRIPPLING_WOUNDS = 3, 2, 4
_VIABLE_DAMAGE, _VIABLE_RANGE = 5, 6
_LIMBS = (Part.LEFT_ARM, Part.RIGHT_ARM, Part.LEFT_LEG, Part.RIGHT_LEG)


def walk_of(unit: Combatant) -> int:
    systems = unit.systems
    if not unit.design.is_mek:
        return 0 if unit.immobile else max(systems.walk, 0)
    return max(systems.walk - speed_lost(unit.heat, systems.has_myomer and not systems.lamed), 0)


def run_of(unit: Combatant) -> int:
    return unit.systems.run(walk_of(unit))


def jump_of(unit: Combatant) -> int:
    if unit.stuck_by is Visit.LANDING:
        return 0
    depth = -unit.stance.elevation if unit.stance else 0
    if depth <= 0:
        return unit.systems.jump
    return unit.systems.wading_jump if depth == 1 else 0


def piloting_of(unit: Combatant) -> int:
    """The target of a plain piloting roll, or MUST_FAIL."""
    systems = unit.systems
    if not unit.awake or systems.legless or (systems.gyro_damage > 1 and unit.can_fall):
        return MUST_FAIL
    return min(systems.piloting, MUST_FAIL)


def can_stand(unit: Combatant) -> bool:
    systems = unit.systems
    if systems.gyro_damage > 1 or (systems.armless and systems.lost_legs):
        return False
    return piloting_of(unit) < MUST_FAIL and walk_of(unit) > 0


def myomer_works(systems: Systems, heat: int) -> bool:
    """Whether triple-strength myomer doubles a Mek's blows."""
    return systems.has_myomer and heat >= MYOMER_HEAT


def sinking_of(unit: Combatant) -> int:
    systems = unit.systems
    if unit.stance is None or Build.LASER_SINKS in unit.design.internals.traits:
        return systems.sinking
    if unit.is_submerged(Part.CENTER_TORSO):
        return systems.sinking + min(systems.sinking, _MOST_WATER_SINKING)
    wading = unit.is_submerged(Part.LEFT_LEG)
    return systems.sinking + wading * min(systems.leg_sinking, _MOST_WATER_SINKING)


def idle_heat_of(unit: Combatant) -> int:
    """The heat that it makes whatever it does."""
    design, seen = unit.design, unit.design.unit
    if seen.heat is None:
        return 0
    # What the first sighting had beyond its engine and its stealth armour is the climate's.
    engine_then = systems_of(design, design.first_wear).engine_heat
    own_then = engine_then * (Trait.SHUT_DOWN not in seen.traits)
    own_then += _STEALTH_HEAT * (Trait.STEALTH in seen.traits)
    own = unit.systems.engine_heat * (not unit.shut_down) + _STEALTH_HEAT * is_hidden(unit)
    return seen.heat.idle - own_then + own


def is_hidden(unit: Combatant) -> bool:
    return unit.hiding and unit.systems.can_hide and not unit.shut_down


def is_crippled(unit: Combatant) -> bool:
    """Whether forced withdrawal would send it home."""
    systems, locations = unit.systems, unit.design.locations
    if (systems.walk <= 0 and not systems.jump) or not _has_viable_weapons(unit):
        return True
    if not unit.design.is_mek:
        return any(at.full_armor and not unit.armor[name] for name, at in locations.items())
    holed = {name for name, at in locations.items() if unit.structure[name] < at.full_structure}
    return (
        len(holed.intersection(_LIMBS)) >= _CRIPPLING_LIMBS
        or sum(torso in holed and not unit.armor[torso] for torso in TORSOS) >= _CRIPPLING_TORSOS
        or not systems.wear.lost.isdisjoint(TORSOS)
        or (systems.engine_hits > 0 and systems.engine_hits + systems.gyro_hits > 1)
        or systems.gyro_damage > 1
        or systems.sensor_hits >= BLINDING_SENSOR_HITS
        or unit.pilot_hits >= _CRIPPLING_WOUNDS
        or (systems.walk <= 0 and not unit.can_fall)
    )


def _has_viable_weapons(unit: Combatant) -> bool:
    damage = 0.0
    for weapon in weapons_of(unit.systems):
        for load in weapon.loads[:1]:
            if load.long_range >= _VIABLE_RANGE:
                return True
            damage += max(load.damage) * load.projectiles
    return damage >= _VIABLE_DAMAGE
