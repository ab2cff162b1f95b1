"""A unit's weapons after damage: which work, what they have to fire, and how well they aim."""

from dataclasses import replace
from functools import lru_cache

from sds.battle.internals import Device, DeviceTrait
from sds.battle.unit import Load, Weapon
from sds.battle.words import LoadTrait
from sds.model.design import ARMS
from sds.model.systems import Systems, systems_of

_BAD_SHOULDER = 4
_BAD_SENSORS = 2
_PLAYED_TRAITS = frozenset(
    {
        *(LoadTrait.STREAK, LoadTrait.ARTEMIS, LoadTrait.INDIRECT, LoadTrait.JAMS),
        *(LoadTrait.INFERNO, LoadTrait.FLAK, LoadTrait.ANTI_INFANTRY),
        *(LoadTrait.GUIDED, LoadTrait.SAME_HEX),
    }
)


def is_played(load: Load) -> bool:
    """Whether the model fires a load, as it does not artillery, torpedoes, TAG or Narc."""
    return load.traits <= _PLAYED_TRAITS


@lru_cache(maxsize=1024)
def weapons_of(systems: Systems) -> tuple[Weapon, ...]:
    """The weapons as the wire lists them: one that cannot fire has no loads."""
    return tuple(_weapon(systems, weapon) for weapon in systems.design.unit.weapons)


def traits_of(systems: Systems, weapon: Weapon) -> frozenset[DeviceTrait]:
    design = systems.design
    return design.components[design.pieces(weapon.id)[0]].traits


def _weapon(systems: Systems, weapon: Weapon) -> Weapon:
    design, wear = systems.design, systems.wear
    mount = design.pieces(weapon.id)[0]
    if mount in wear.out or mount in wear.jammed:
        return replace(weapon, loads=())
    # The design's loads already count whatever damage the unit had when it was first seen.
    at_first = systems_of(design, design.first_wear)
    unguided = _is_guided(at_first, weapon) and not _is_guided(systems, weapon)
    loads = []
    for load in weapon.loads:
        rounds = load.rounds
        if rounds is not None:
            rounds = systems.rounds_in(design.bins(weapon.id, load.ammunition))
            if rounds < load.rounds_fired:
                continue
        penalty = _penalty(systems, weapon, load) - _penalty(at_first, weapon, load)
        unchanged = rounds == load.rounds and not penalty and not unguided
        loads.append(load if unchanged else _worn(load, rounds, penalty, unguided))
    return weapon if tuple(loads) == weapon.loads else replace(weapon, loads=tuple(loads))


def _worn(load: Load, rounds: int | None, penalty: int, unguided: bool) -> Load:
    short, medium, long = (modifier + penalty for modifier in load.modifiers)
    load = replace(load, rounds=rounds, modifiers=(short, medium, long))
    if unguided:
        return replace(load, cluster_modifier=0, traits=load.traits - {LoadTrait.ARTEMIS})
    return load


def _is_guided(systems: Systems, weapon: Weapon) -> bool:
    components = systems.design.components
    return any(components[i].linked == weapon.id for i in systems.working(Device.FIRE_CONTROL))


def _penalty(systems: Systems, weapon: Weapon, load: Load) -> int:
    """What damage adds to a shot."""
    vehicle = systems.wear.vehicle
    penalty = vehicle.sensor_hits + vehicle.commander_hit + _BAD_SENSORS * bool(systems.sensor_hits)
    computers = systems.design.find(Device.TARGETING_COMPUTER)
    if not systems.wear.out.isdisjoint(computers):
        is_direct = DeviceTrait.DIRECT_FIRE in traits_of(systems, weapon)
        penalty += is_direct and not (LoadTrait.FLAK in load.traits and load.group == 1)
    arm = weapon.location
    if arm not in ARMS:
        return penalty
    penalty += systems.is_broken(Device.ACTUATOR_ENHANCEMENT, arm)
    if systems.is_broken(Device.SHOULDER, arm):
        return penalty + _BAD_SHOULDER
    lower = systems.design.rulebook.lower_arm_spoils_aim and systems.is_broken(
        Device.LOWER_ARM, arm
    )
    return penalty + systems.is_broken(Device.UPPER_ARM, arm) + lower
