"""Translates a design's facts between the wire and the domain."""

from sds.formations.facts import Armament, DesignFacts, Role, WeightClass
from sds.wire.v1 import design_pb2

_Message = design_pb2.DesignFacts

_WEIGHTS: dict[WeightClass | None, "_Message.WeightClass.ValueType"] = {
    kind: _Message.WeightClass.Value(f"WEIGHT_CLASS_{kind.name}") for kind in WeightClass
}
_ROLES: dict[Role | None, "_Message.Role.ValueType"] = {
    role: _Message.Role.Value(f"ROLE_{role.name}") for role in Role
}
_ARMAMENT = {kind: _Message.Armament.Value(f"ARMAMENT_{kind.name}") for kind in Armament}
_WEIGHT_OF = {number: kind for kind, number in _WEIGHTS.items()}
_ROLE_OF = {number: role for role, number in _ROLES.items()}


def decode_design(message: design_pb2.DesignFacts) -> DesignFacts:
    """Read the facts. A weight class, role or armament that this version lacks counts as none."""
    return DesignFacts(
        name=message.name,
        unit_type=message.unit_type,
        weight_class=_WEIGHT_OF.get(message.weight_class),
        role=_ROLE_OF.get(message.role),
        walk=message.walk,
        jump=message.jump,
        armor=message.armor,
        damage_at_6=message.damage_at_6,
        damage_at_7=message.damage_at_7,
        damage_at_9=message.damage_at_9,
        damage_at_18=message.damage_at_18,
        best_weapon_at_15=message.best_weapon_at_15,
        best_weapon_at_18=message.best_weapon_at_18,
        armament=frozenset(kind for kind, n in _ARMAMENT.items() if n in message.armament),
    )


def encode_design(design: DesignFacts) -> design_pb2.DesignFacts:
    """Write the facts."""
    return _Message(
        name=design.name,
        unit_type=design.unit_type,
        weight_class=_WEIGHTS.get(design.weight_class, _Message.WEIGHT_CLASS_UNSPECIFIED),
        role=_ROLES.get(design.role, _Message.ROLE_UNSPECIFIED),
        walk=design.walk,
        jump=design.jump,
        armor=design.armor,
        damage_at_6=design.damage_at_6,
        damage_at_7=design.damage_at_7,
        damage_at_9=design.damage_at_9,
        damage_at_18=design.damage_at_18,
        best_weapon_at_15=design.best_weapon_at_15,
        best_weapon_at_18=design.best_weapon_at_18,
        armament=sorted(_ARMAMENT[kind] for kind in design.armament),
    )
