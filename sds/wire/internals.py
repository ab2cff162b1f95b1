"""Decodes what lies under a unit's armour."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from sds.battle.internals import (
    Armor,
    Build,
    Cockpit,
    Component,
    Device,
    DeviceTrait,
    Gyro,
    Internals,
    Structure,
    VehicleDamage,
)
from sds.battle.words import Part
from sds.wire import checks, limits
from sds.wire.checks import between, each, modifier, name, remembered
from sds.wire.v1 import internals_pb2

_MAX_COMPONENTS = 4_096
_MAX_WORDS = 64
_MAX_COUNT = 1_000  # slots, hits and movement points
_MAX_AMOUNT = 1_000_000  # rounds, heat and damage

_Member = TypeVar("_Member")
_Listed = TypeVar("_Listed")


@remembered(internals_pb2.Internals, entries=2 * limits.MAX_UNITS)
def decode_internals(message: internals_pb2.Internals) -> Internals:
    is_vehicle = message.HasField("vehicle")
    return Internals(
        walk=between("walk", message.walk, 0, _MAX_COUNT),
        piloting=modifier("piloting", message.piloting),
        components=each("components", message.components, _MAX_COMPONENTS, _component),
        engine_sinking=between("engine_sinking", message.engine_sinking, 0, _MAX_AMOUNT),
        armor=Armor(name("armor", message.armor)),
        structure=Structure(name("structure", message.structure)),
        gyro=Gyro(name("gyro", message.gyro)),
        cockpit=Cockpit(name("cockpit", message.cockpit)),
        traits=_set("traits", message.traits, Build),
        breached=_set("breached", message.breached, Part),
        vehicle=checks.part("vehicle", _vehicle, message.vehicle) if is_vehicle else None,
        troop_space=between("troop_space", message.troop_space, 0, _MAX_AMOUNT),
    )


@remembered(internals_pb2.Component, entries=8192)
def _component(message: internals_pb2.Component) -> Component:
    slots = between("slots", message.slots, 0, _MAX_COUNT)
    return Component(
        kind=Device(name("kind", message.kind)),
        location=Part(name("location", message.location)),
        id=message.id if message.HasField("id") else None,
        name=name("name", message.name),
        slots=slots,
        hits=between("hits", message.hits, 0, slots),
        armored_slots=between("armored_slots", message.armored_slots, 0, slots),
        disabled=message.disabled,
        explosion=between("explosion", message.explosion, 0, _MAX_AMOUNT),
        amount=between("amount", message.amount, 0, _MAX_AMOUNT),
        modifier=modifier("modifier", message.modifier),
        linked=message.linked if message.HasField("linked") else None,
        ammunition=name("ammunition", message.ammunition),
        traits=_set("traits", message.traits, DeviceTrait),
    )


def _vehicle(message: internals_pb2.VehicleDamage) -> VehicleDamage:
    return VehicleDamage(
        lost_points=between("lost_points", message.lost_points, 0, _MAX_COUNT),
        motive_grades=_set("motive_grades", message.motive_grades, int),
        immobilized=message.immobilized,
        engine_hit=message.engine_hit,
        driver_hit=message.driver_hit,
        commander_hit=message.commander_hit,
        stunned_rounds=between("stunned_rounds", message.stunned_rounds, 0, _MAX_COUNT),
        sensor_hits=between("sensor_hits", message.sensor_hits, 0, _MAX_COUNT),
        stabilizers=_set("stabilizers", message.stabilizers, Part),
        turret_locked=message.turret_locked,
        turret_jammed=message.turret_jammed,
        turret_ever_jammed=message.turret_ever_jammed,
    )


def _set(
    field: str, listed: Sequence[_Listed], member: Callable[[_Listed], _Member]
) -> frozenset[_Member]:
    checks.at_most(field, listed, _MAX_WORDS)
    return frozenset(map(member, listed))
