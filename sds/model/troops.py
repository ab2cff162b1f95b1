"""What the model makes of infantry and battle armour, whose equipment the wire does not list."""

import math
import re

from sds.battle.internals import Component, Device, Internals
from sds.battle.unit import Load, Unit, Weapon
from sds.battle.words import LoadTrait, Part

_POINTS_A_TROOPER, _MISSILE_POINTS_A_TROOPER = 10, 5
_PULSE_BONUS, _CLUSTER_BONUS = 2, 1
_BURSTS = (
    ("Heavy Flamer", 6, 6),
    ("ER Flamer", 2, 2),
    ("Flamer", 4, 3),
    ("Heavy Machine Gun|Machine Gun .Heavy", 3, 2),
    ("Light Machine Gun|Machine Gun .Light|ER Small Pulse", 1, 1),
    ("Machine Gun", 2, 1),
    ("Small X?-?Pulse|Micro Pulse|AP Gauss|Recoilless", 2, 2),
    ("Bearhunter|Firedrake", 3, 3),
    ("Grenade Launcher|Mortar", 0, 1),
)
"""By the first pattern that is in its name, the dice of a weapon that fires bursts at a platoon,
and those of battle armour's version."""


def internals_of(unit: Unit, first_seen: Unit | None = None) -> Internals | None:
    """Those on the wire, or for troops their weapons and a bin for each munition."""
    if not unit.can.squad:
        return unit.internals
    seen = first_seen or unit
    left = {load.ammunition: load.rounds for weapon in unit.weapons for load in weapon.loads}
    munitions = dict.fromkeys(
        load.ammunition for gun in seen.weapons for load in gun.loads if load.rounds is not None
    )
    weapons = (Component(Device.WEAPON, gun.location, gun.id, gun.name) for gun in seen.weapons)
    bins = (
        Component(Device.BIN, Part.BODY, amount=left.get(name) or 0, ammunition=name)
        for name in munitions
    )
    return Internals(seen.mobility.walk, seen.crew.piloting, (*weapons, *bins))


def troopers_in(unit: Unit) -> int:
    return sum(at.structure for at in unit.locations if at.name is not Part.FIELD_GUNS)


def is_small_arm(unit: Unit, load: Load) -> bool:
    """A platoon's rifles, or those that battle armour carries, do a part of a point each."""
    return unit.can.troops or (unit.can.squad and any(each % 1 for each in load.damage))


def against_platoon(unit: Unit, weapon: Weapon, load: Load, projectiles: int) -> tuple[int, int]:
    """The points and the dice that one weapon with so many projectiles does to a platoon."""
    for pattern, *dice in _BURSTS:
        if dice[unit.can.squad] and re.search(pattern, weapon.name):
            return 0, dice[unit.can.squad]
    damage = max(load.damage) * projectiles
    if load.group > 1 and LoadTrait.JAMS not in load.traits:
        return math.ceil(damage / _MISSILE_POINTS_A_TROOPER), 0
    bonus = _PULSE_BONUS if "Pulse" in weapon.name else _CLUSTER_BONUS * (projectiles > 1)
    return math.ceil(damage / _POINTS_A_TROOPER) + bonus, 0
