"""Writes the state in which the wire gives a unit into its row: its damage, heat and move."""

from dataclasses import fields

from sds.battle.hazards import Visit
from sds.battle.internals import Armor, Device, DeviceTrait, Internals, VehicleDamage
from sds.battle.unit import Moved, Unit
from sds.battle.words import Gait, Trait
from sds.rules.codes import NONE, code, place_of
from sds.rules.combatant import Combatant, VehicleRow

VEHICLE_FIELDS = tuple(
    field.name
    for field in fields(VehicleDamage)
    if VehicleRow.__annotations__.get(field.name) is field.type
)
"""Those that the wire and the state hold alike."""


def toughness_of(internals: Internals) -> int:
    """The damage that a point of a unit's armour takes."""
    return 2 if internals.armor is Armor.HARDENED else 1


def write_condition(row: Combatant, unit: Unit, internals: Internals) -> None:
    """The unit is left off the board, and `take_stock` has yet to be called."""
    _write_damage(row, unit, internals)
    row.crew.hits, row.crew.unconscious = unit.crew.hits, unit.crew.unconscious
    row.heat, row.built_heat = (unit.heat.level, unit.heat.built) if unit.heat else (0, 0)
    row.shut_down, row.hiding = Trait.SHUT_DOWN in unit.traits, Trait.STEALTH in unit.traits
    row.stuck_by, row.spots = code(_stuck_by(unit)), Trait.SPOTTING in unit.traits
    row.hex = row.loss = row.ramming = row.spotted = row.fell_in = NONE
    row.in_play, row.done, row.spent = True, unit.done, unit.mobility.spent
    moved = unit.moved or Moved(_gait_so_far(unit))
    row.gait, row.hexes = code(moved.gait if moved.gait.known else Gait.NONE), moved.hexes
    row.attacker_modifier, row.target_modifier = moved.attacker_modifier, moved.target_modifier


def _write_damage(row: Combatant, unit: Unit, internals: Internals) -> None:
    toughness, vehicle = toughness_of(internals), internals.vehicle or VehicleDamage()
    for location in unit.locations:
        part = row.locations[place_of(location.name)]
        part.armor, part.rear_armor = location.armor * toughness, location.rear_armor * toughness
        part.structure, part.lost = location.structure, not location.structure
        part.flooded = location.name in internals.breached
        part.stabilizer_hit = location.name in vehicle.stabilizers
    lost = {location.name for location in unit.locations if not location.structure}
    for component, each in zip(internals.components, row.components, strict=False):
        gone, flooded = component.location in lost, component.location in internals.breached
        each.hits = component.slots if gone else component.hits
        each.armored_slots = component.armored_slots
        each.rounds = component.amount if component.kind is Device.BIN else 0
        each.out = component.disabled or component.hits > 0 or gone or flooded
        each.jammed = DeviceTrait.JAMMED in component.traits
        each.blown_off = DeviceTrait.BLOWN_OFF in component.traits
    for name in VEHICLE_FIELDS:
        setattr(row.vehicle, name, getattr(vehicle, name))
    row.vehicle.motive_grades = sum(1 << grade for grade in vehicle.motive_grades)


def _gait_so_far(unit: Unit) -> Gait:
    """The wire gives only the points spent by a unit that has fallen and may go on."""
    if not unit.mobility.spent:
        return Gait.NONE
    return Gait.RUN if unit.mobility.spent > unit.mobility.walk else Gait.WALK


def _stuck_by(unit: Unit) -> Visit | None:
    """One that walked into a bog can jump out, and one that landed in it cannot."""
    if Trait.STUCK not in unit.traits:
        return None
    return Visit.ENTERING if unit.mobility.jump else Visit.LANDING
