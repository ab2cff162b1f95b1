"""Each kind of unit's locations, and its own measure of health."""

from sds.phrases import percent
from sds.wire.v1.battle_pb2 import Location, Unit

_PARTS = {
    "HD": "head",
    "CT": "centre torso",
    "RT": "right torso",
    "LT": "left torso",
    "RA": "right arm",
    "LA": "left arm",
    "RL": "right leg",
    "LL": "left leg",
    "CL": "centre leg",
    "BD": "body",
    "FR": "front",
    "RS": "right side",
    "LS": "left side",
    "RR": "rear",
    "FRRS": "front right side",
    "FRLS": "front left side",
    "RRRS": "rear right side",
    "RRLS": "rear left side",
    "TU": "turret",
    "FT": "front turret",
    "RO": "rotor",
    "TPRS": "troopers",
    "GUN": "building",
    "NOS": "nose",
    "LWG": "left wing",
    "RWG": "right wing",
}
_OF_A_QUAD = {
    "RA": "right front leg",
    "LA": "left front leg",
    "RL": "right rear leg",
    "LL": "left rear leg",
}
_OF_A_KIND = {
    "protomek": {"T": "torso", "L": "legs", "MG": "main gun"},
    "vehicle": {"RT": "rear turret"},
}
_FIELD_GUNS = "FGUN"
"""MegaMek gives every platoon this location, with points that it never has."""

_ARMOUR, _STRUCTURE, _REAR = range(3)
_COLUMNS = {
    "mek": (("Armour", _ARMOUR), ("Rear", _REAR), ("Structure", _STRUCTURE)),
    "infantry": (("Alive", _STRUCTURE),),
    "pilot": (("Alive", _STRUCTURE),),
    "battle_armor": (("Armour", _ARMOUR), ("Alive", _STRUCTURE)),
}


def locations(unit: Unit) -> list[Location]:
    return [part for part in unit.locations if part.name != _FIELD_GUNS]


def part_name(unit: Unit, name: str) -> str:
    """What a unit that is in play calls one of its locations."""
    own = _OF_A_QUAD if unit.mobility.mode == "quad" else _OF_A_KIND.get(unit.kind, {})
    return own.get(name) or _PARTS.get(name) or name.lower()


def columns(unit: Unit) -> tuple[tuple[str, int], ...]:
    """The headings of its record sheet, each with an index into a location's `numbers`."""
    return _COLUMNS.get(unit.kind, (("Armour", _ARMOUR), ("Structure", _STRUCTURE)))


def numbers(part: Location) -> list[int]:
    return [part.armor, part.structure, part.rear_armor]


def full_numbers(part: Location) -> list[int]:
    return [part.full_armor, part.full_structure, part.full_rear_armor]


def points(unit: Unit) -> int:
    """All the armour and structure that a unit has."""
    return sum(part.armor + part.structure + part.rear_armor for part in unit.locations)


def is_squad(unit: Unit) -> bool:
    return unit.kind in ("infantry", "battle_armor")


def troopers(unit: Unit) -> int:
    """Each trooper of a platoon, and each in a suit of battle armour, is a point of structure."""
    return sum(part.structure for part in locations(unit))


def share_left(unit: Unit) -> float:
    full = sum(sum(full_numbers(part)) for part in locations(unit))
    return min(points(unit) / full, 1.0) if full else 1.0


def health(unit: Unit) -> str:
    """Such as "78% intact" or "12 of 15 troopers". Only an unhurt unit is 100% intact."""
    intact = f"{percent(share_left(unit))}% intact"
    if not is_squad(unit):
        return "on foot" if unit.kind == "pilot" else intact
    alive = f"{troopers(unit)} of {sum(part.full_structure for part in locations(unit))} troopers"
    return alive if unit.kind == "infantry" else f"{alive}, {intact}"
