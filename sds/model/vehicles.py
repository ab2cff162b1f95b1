"""Damage to a ground vehicle: its armour, its motive system and its critical hits."""

import math
from collections.abc import Callable, Mapping

from sds.battle.dice import HIGHEST_ROLL
from sds.battle.internals import Armor, Build, Device, DeviceTrait
from sds.battle.words import Feature, Motive, Part
from sds.model.combatant import Combatant
from sds.model.events import Critical, Explosion, Hit, LocationLost, Loss, Source
from sds.model.hits import Impact, against_armor
from sds.model.state import State

Effect = Callable[[State, Combatant, Part], str | None]
"""Applies a critical hit and names it, or returns None when it has nothing to act on."""

ARMORED_MOTIVE_SYSTEM = "Armored Motive System"
_FIRST_CRITICAL_ROLL = 6
_MOTIVE_MODIFIERS = {Motive.WHEELED: 2, Motive.HOVER: 3}
_ARMORED_MOTIVE_MODIFIER = _HARDENED_MODIFIER = -2
_MINOR, _MODERATE, _HEAVY, _MAJOR = 1, 2, 3, 4
_MOTIVE_GRADES = {6: _MINOR, 7: _MINOR, 8: _MODERATE, 9: _MODERATE, 10: _HEAVY, 11: _HEAVY}
_FIRST_STUN_ROUNDS = 2  # the rest of this round, and the next
_MOST_SENSOR_HITS = 4


def hit(state: State, unit: Combatant, impact: Impact, damage: int) -> None:
    location, armor = impact.location, unit.design.internals.armor
    if not unit.structure[location]:
        return
    if unit.armor[location]:
        damage = against_armor(armor, impact.harm, damage, unit.armor[location])
    stopped = min(damage, unit.armor[location])
    unit.armor[location] -= stopped
    damage -= stopped
    if impact.motive_modifier is not None:
        roll_motive_damage(state, unit, impact.motive_modifier)
    _gut(state, unit, location, damage, Loss.HULL)
    modifier = _HARDENED_MODIFIER * (armor is Armor.HARDENED and not damage)
    for _ in range(impact.piercing + (damage > 0)):
        roll_critical(state, unit, location, modifier)


def roll_motive_damage(state: State, unit: Combatant, modifier: int) -> None:
    design, vehicle = unit.design, unit.wear.vehicle
    modifier += _MOTIVE_MODIFIERS.get(design.unit.mobility.mode, 0)
    if any(component.name == ARMORED_MOTIVE_SYSTEM for component in design.components):
        modifier += _ARMORED_MOTIVE_MODIFIER
    roll = state.dice.two() + modifier
    grade = _MAJOR if roll >= HIGHEST_ROLL else _MOTIVE_GRADES.get(roll)
    if grade is None:
        return
    state.note(Critical(unit.id, Part.BODY, "motive damage"))
    full = design.internals.walk
    left = max(full - vehicle.lost_points, 0)
    if grade == _MAJOR:
        unit.disable(immobilized=True, lost_points=full)
    else:
        left = {_MINOR: left, _MODERATE: left - 1, _HEAVY: math.ceil(left / 2)}[grade]
        unit.disable(lost_points=full - left, motive_grades=vehicle.motive_grades | {grade})
    _sink_if_stalled(state, unit)


def clear_jam(unit: Combatant) -> None:
    """A crew that holds its fire frees a jammed weapon, or else the turret."""
    if unit.design.is_mek or unit.wear.vehicle.stunned_rounds:
        return
    if unit.wear.jammed:
        unit.wear_down(jammed=unit.wear.jammed - {min(unit.wear.jammed)})
    elif unit.wear.vehicle.turret_jammed:
        unit.disable(turret_jammed=False)


def _sink_if_stalled(state: State, unit: Combatant) -> None:
    ground = state.board[unit.at.hex]
    borne = ground.find(Feature.BRIDGE) or ground.find(Feature.ICE)
    afloat = ground.amount(Feature.WATER) > 0 and not borne
    if afloat and unit.systems.walk <= 0:
        state.destroy(unit, Loss.FLOODED)


def _gut(state: State, unit: Combatant, location: Part, damage: int, cause: Loss) -> None:
    """A vehicle is destroyed with any of its locations."""
    if damage and unit.structure[location]:
        unit.structure[location] = max(unit.structure[location] - damage, 0)
        if not unit.structure[location]:
            unit.armor[location] = 0
            state.note(LocationLost(unit.id, location))
            state.destroy(unit, cause)


def roll_critical(state: State, unit: Combatant, location: Part, modifier: int) -> None:
    """A result that has nothing to act on passes to the next higher, and round to the lowest."""
    row = state.dice.two() + modifier - _FIRST_CRITICAL_ROLL
    if row < 0:
        return
    effects = _CRITICALS.get(location, _SIDE_CRITICALS)
    for effect in effects[row:] + effects[:row]:
        if name := effect(state, unit, location):
            state.note(Critical(unit.id, location, name))
            return


def _cargo(state: State, unit: Combatant, location: Part) -> None:
    """No vehicle in the model carries anything."""


def _driver(state: State, unit: Combatant, location: Part) -> str:
    if unit.wear.vehicle.driver_hit:
        return _stun(state, unit, location)
    unit.disable(driver_hit=True)
    return "driver hit"


def _commander(state: State, unit: Combatant, location: Part) -> str:
    was_hit = unit.wear.vehicle.commander_hit
    stunned = _stun(state, unit, location)
    unit.disable(commander_hit=True)
    return stunned if was_hit else "commander hit"


def _stun(state: State, unit: Combatant, location: Part) -> str:
    vehicle = unit.wear.vehicle
    if vehicle.driver_hit and vehicle.commander_hit:
        return _kill_crew(state, unit, location)
    rounds = vehicle.stunned_rounds
    unit.disable(stunned_rounds=rounds + 1 if rounds else _FIRST_STUN_ROUNDS)
    return "crew stunned"


def _kill_crew(state: State, unit: Combatant, location: Part) -> str:
    state.destroy(unit, Loss.CREW)
    return "crew killed"


def _jam_weapon(state: State, unit: Combatant, location: Part) -> str | None:
    free = [i for i in unit.systems.working(Device.WEAPON, location) if i not in unit.wear.jammed]
    if not free:
        return None
    unit.wear_down(jammed=unit.wear.jammed | {state.dice.pick(free)})
    return "weapon jammed"


def _destroy_weapon(state: State, unit: Combatant, location: Part) -> str | None:
    working = unit.systems.working(Device.WEAPON, location)
    if not working:
        return None
    index = state.dice.pick(working)
    weapon = unit.design.components[index]
    unit.wear_down(out=unit.wear.out | {index}, jammed=unit.wear.jammed - {index})
    _explode(state, unit, location, weapon.name, weapon.explosion)
    return weapon.name


def _stabilizer(state: State, unit: Combatant, location: Part) -> str | None:
    broken = unit.wear.vehicle.stabilizers
    if location in broken or not unit.design.find(Device.WEAPON, location):
        return None
    unit.disable(stabilizers=broken | {location})
    return "stabilizer"


def _sensors(state: State, unit: Combatant, location: Part) -> str | None:
    if unit.wear.vehicle.sensor_hits >= _MOST_SENSOR_HITS:
        return None
    unit.disable(sensor_hits=unit.wear.vehicle.sensor_hits + 1)
    return "sensors"


def _engine(state: State, unit: Combatant, location: Part) -> str | None:
    if unit.wear.vehicle.engine_hit:
        return None
    unit.disable(engine_hit=True, immobilized=True, turret_locked=True)
    components = unit.design.components
    unpowered = {
        index
        for index in unit.design.find(Device.WEAPON)
        if DeviceTrait.ENERGY in components[index].traits
    }
    unit.wear_down(out=unit.wear.out | unpowered)
    _sink_if_stalled(state, unit)
    return "engine"


def _fuel(state: State, unit: Combatant, location: Part) -> str | None:
    if Build.FUSION in unit.design.internals.traits:
        return _engine(state, unit, location)
    state.destroy(unit, Loss.FUEL)
    return "fuel tank"


def _ammunition(state: State, unit: Combatant, location: Part) -> str | None:
    components, wear = unit.design.components, unit.wear
    bins = [index for index in unit.systems.working(Device.BIN) if components[index].location]
    if not bins:
        return None
    unit.wear_down(out=wear.out.union(bins))
    damage = sum(wear.rounds[index] * components[index].explosion for index in bins)
    _explode(state, unit, location, "ammunition", damage)
    return "ammunition"


def _explode(state: State, unit: Combatant, location: Part, name: str, damage: int) -> None:
    if not damage:
        return
    state.note(Explosion(unit.id, location, name, damage))
    if any(component.name.startswith("CASE") for component in unit.design.components):
        state.note(Hit(unit.id, Part.REAR, damage, Source.EXPLOSION))
        unit.armor[Part.REAR] = max(unit.armor[Part.REAR] - damage, 0)
        _stun(state, unit, location)
    else:
        state.note(Hit(unit.id, location, damage, Source.EXPLOSION))
        _gut(state, unit, location, damage, Loss.EXPLOSION)


def _jam_turret(state: State, unit: Combatant, location: Part) -> str | None:
    vehicle = unit.wear.vehicle
    if vehicle.turret_ever_jammed or vehicle.turret_locked:
        return _lock_turret(state, unit, location)
    unit.disable(turret_jammed=True, turret_ever_jammed=True)
    return "turret jammed"


def _lock_turret(state: State, unit: Combatant, location: Part) -> str | None:
    if unit.wear.vehicle.turret_locked:
        return None
    unit.disable(turret_locked=True)
    return "turret locked"


def _lose_turret(state: State, unit: Combatant, location: Part) -> str:
    _gut(state, unit, location, unit.structure[location], Loss.TURRET)
    return "turret blown off"


# Each table goes by a roll of 6 to 12.
_SIDE_CRITICALS = (_cargo, _jam_weapon, _stun, _stabilizer, _destroy_weapon, _engine, _fuel)
_CRITICALS: Mapping[Part, tuple[Effect, ...]] = {
    Part.FRONT: (
        *(_driver, _jam_weapon, _stabilizer, _sensors),
        *(_commander, _destroy_weapon, _kill_crew),
    ),
    Part.REAR: (_jam_weapon, _cargo, _stabilizer, _destroy_weapon, _engine, _ammunition, _fuel),
    Part.TURRET: (
        *(_stabilizer, _jam_turret, _jam_weapon, _lock_turret),
        *(_destroy_weapon, _ammunition, _lose_turret),
    ),
}
