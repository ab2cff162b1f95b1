"""Writes the state in which the wire gives a unit into its row: its damage, heat and move."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from sds.battle.hazards import Visit
from sds.battle.internals import Armor, Device, DeviceTrait, Internals, VehicleDamage
from sds.battle.unit import Moved, Unit
from sds.battle.words import Gait, Part, Trait
from sds.rules.boosters import BOOST_NUMBERS
from sds.rules.codes import NONE, NOWHERE, code, place_of
from sds.rules.combatant import MOST_COMPONENTS, Combatant, VehicleRow
from sds.rules.electronics import LIVE_POD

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
    row.carried_by = row.clings_to = row.swarmer = row.tags = row.ranged_on = NONE
    row.network, row.tagged = unit.network, Trait.TAGGED in unit.traits
    row.locations[NOWHERE].pod = LIVE_POD * (Trait.NARCED in unit.traits)
    for booster in row.boosters:
        booster.strain = bisect_left(BOOST_NUMBERS, unit.mobility.boost_number)
    row.in_play, row.done, row.spent = True, unit.done, unit.mobility.spent
    moved = unit.moved or Moved(_gait_so_far(unit))
    row.gait, row.hexes = code(moved.gait if moved.gait.known else Gait.NONE), moved.hexes
    row.attacker_modifier, row.target_modifier = moved.attacker_modifier, moved.target_modifier


def _write_damage(row: Combatant, unit: Unit, internals: Internals) -> None:
    toughness, vehicle = toughness_of(internals), internals.vehicle or VehicleDamage()
    parts = unit.locations
    _write_columns(
        row.locations,
        [place_of(part.name) for part in parts],
        armor=[part.armor * toughness for part in parts],
        rear_armor=[part.rear_armor * toughness for part in parts],
        structure=[part.structure for part in parts],
        lost=[not part.structure for part in parts],
        flooded=[part.name in internals.breached for part in parts],
        stabilizer_hit=[part.name in vehicle.stabilizers for part in parts],
    )
    lost = {part.name for part in parts if not part.structure} - {Part.FIELD_GUNS}
    ruined, pieces = lost | internals.breached, internals.components[:MOST_COMPONENTS]
    _write_columns(
        row.components,
        slice(len(pieces)),
        hits=[each.slots if each.location in lost else each.hits for each in pieces],
        armored_slots=[each.armored_slots for each in pieces],
        rounds=[each.amount if each.kind is Device.BIN else 0 for each in pieces],
        out=[each.disabled or each.hits > 0 or each.location in ruined for each in pieces],
        jammed=[DeviceTrait.JAMMED in each.traits for each in pieces],
        blown_off=[DeviceTrait.BLOWN_OFF in each.traits for each in pieces],
    )
    damage = row.vehicle
    for name in VEHICLE_FIELDS:
        setattr(damage, name, getattr(vehicle, name))
    damage.motive_grades = sum(1 << grade for grade in vehicle.motive_grades)


def _write_columns(table: Any, chosen: list[int] | slice, **columns: Sequence[int]) -> None:
    """NumPy writes a column of records as fast as it writes one field."""
    for name, values in columns.items():
        table[name][chosen] = values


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
