"""How much of a unit's fighting power is likely to outlast a given amount of damage."""

import math
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from sds.battle import hit_tables
from sds.battle.dice import THROWS
from sds.battle.hit_tables import INWARD, MEK_PARTS, TORSOS, VEHICLE_SIDES, Side, chances
from sds.battle.internals import FATAL_ENGINE_HITS
from sds.battle.jit import Array, kernel
from sds.battle.unit import Location
from sds.battle.words import Part


class AttackKind(IntEnum):
    """The ways in which damage is spread over a unit. The first four are the `Side`s."""

    FRONT = Side.FRONT
    LEFT = Side.LEFT
    RIGHT = Side.RIGHT
    REAR = Side.REAR
    KICK = 4
    PUNCH = 5


class HitSize(IntEnum):
    """The sizes of hit that are told apart, as indices into HIT_POINTS."""

    TINY = 0
    USUAL = 1
    LARGE = 2
    HEAVY = 3
    HUGE = 4


HIT_POINTS = np.array([2.0, 5.0, 10.0, 15.0, 20.0])
DAMAGES = np.array([0.0, 10, 20, 30, 45, 60, 80, 100, 125, 150, 180, 220, 270, 330, 400, 500])
"""The amounts of damage for which survival is worked out."""
_LARGEST_OF_A_SIZE = (3, 7, 11.5, 17)

_TARGET = np.dtype(
    [
        ("chance", "f8"),  # that a hit lands here
        ("armor", "f8"),
        ("structure", "f8"),
        ("critical_loss", "f8"),  # the share of the unit's power lost to a critical roll here
        ("wreck_loss", "f8"),  # and to the location's destruction
    ]
)
"""One location under one kind of attack."""

_MEK_CHANCES = {
    **{AttackKind(side): chances(hit_tables.MEK_HITS[side]) for side in Side},
    AttackKind.KICK: chances(hit_tables.MEK_KICKS[Side.FRONT]),
    AttackKind.PUNCH: chances(hit_tables.MEK_PUNCHES[Side.FRONT]),
}
_VEHICLE_CHANCES = {
    attack: chances(
        hit_tables.VEHICLE_HITS[Side(attack) if attack < AttackKind.KICK else Side.FRONT]
    )
    for attack in AttackKind
}
_QUAD_CHANCES = {**_MEK_CHANCES, AttackKind.KICK: chances(hit_tables.QUAD_KICKS[Side.FRONT])}
_ARM_ON = {Part.RIGHT_TORSO: Part.RIGHT_ARM, Part.LEFT_TORSO: Part.LEFT_ARM}
_PIERCED_FROM = {AttackKind.LEFT: Part.LEFT_TORSO, AttackKind.RIGHT: Part.RIGHT_TORSO}

_CRITICALS_A_ROLL = 22 / THROWS
_MOST_HITS_COUNTED = 200

# Each of these is a share of a unit's fighting power.
_LOST_LEG = (0.85, 0.55, 0.55, 0.35)  # by how many legs are left afterwards
_ANY_LOCATION, _SIDE_TORSO, _ENGINE_SLOT = 0.03, 0.1, 0.12
_GUNS_LOST = 0.8  # for all of its guns
_MOST_SHORT_OF_A_KILL = 0.95
_PILOT_HIT, _WORST_PILOT_HITS = 0.06, 5
_VENTED_EXPLOSION = 0.15
_ENGINE_HITS, _GYRO_HITS = (0.15, 0.3, 1.0), (0.3, 0.5, 0.0)  # by the hits already taken
_GUN_SLOTS, _HEAD_SLOTS, _LEG_SLOTS = 1.5, 1.6, 0.5  # summed over a location's slots
_VEHICLE_CRITICAL = 0.25
_ROTOR_ATTRITION = 0.08  # a third of all hits strike a rotor, which takes few
_VEHICLE_ATTRITION = {AttackKind.LEFT: 0.06, AttackKind.RIGHT: 0.06, AttackKind.REAR: 0.04}
_VEHICLE_FRONT_ATTRITION = 0.025
"""Motive damage and critical rolls come through the armour, most of all from the side."""


@dataclass(frozen=True, slots=True)
class Body:
    """What decides how a unit takes damage. `guns` is each location's share of its firepower."""

    locations: tuple[Location, ...]
    legs: tuple[Part, ...]
    guns: tuple[tuple[Part, float], ...]
    engine_hits: int
    gyro_hits: int
    pilot_hits: int


def size_class(points: float) -> int:
    """The HitSize that best stands for hits of so many points."""
    return bisect_left(_LARGEST_OF_A_SIZE, points)


def survival(body: Body) -> Array:
    """The share of its fighting power that a unit keeps, by AttackKind, HitSize and DAMAGES."""
    parts = {location.name: location for location in body.locations}
    if all(name in parts for name in MEK_PARTS):
        return _survival(*_mek(body, parts))
    if all(name in parts for name in VEHICLE_SIDES):
        return _survival(*_vehicle(parts))
    points = max(sum(part.armor + part.structure for part in body.locations), 1)
    kept = np.exp(-((DAMAGES / points) ** 2))
    return np.broadcast_to(kept, (len(AttackKind), len(HitSize), len(DAMAGES)))


def _mek(body: Body, parts: Mapping[Part, Location]) -> tuple[Array, Array]:
    """A _TARGET for each AttackKind and location, and what each hit costs whatever the armour."""
    guns = dict(body.guns)
    wrecked = {name: _wreck_loss(name, body, parts, guns) for name in MEK_PARTS}
    critical = {name: _critical_loss(parts[name], body, guns, wrecked[name]) for name in MEK_PARTS}
    targets = np.zeros((len(AttackKind), len(MEK_PARTS)), _TARGET)
    targets["armor"] = [parts[name].armor for name in MEK_PARTS]
    targets["armor"][AttackKind.REAR] = [
        parts[name].rear_armor if name in TORSOS else parts[name].armor for name in MEK_PARTS
    ]
    targets["structure"] = [parts[name].structure for name in MEK_PARTS]
    targets["critical_loss"], targets["wreck_loss"] = [*critical.values()], [*wrecked.values()]
    struck = {name: _struck_instead(name, parts) for name in MEK_PARTS}
    pilot_hit = _PILOT_HIT * (1 + min(body.pilot_hits, _WORST_PILOT_HITS))
    landing, attrition = [], []
    for attack, table in (_QUAD_CHANCES if Part.LEFT_ARM in body.legs else _MEK_CHANCES).items():
        lands = dict.fromkeys(MEK_PARTS, 0.0)
        for name, chance in table.items():
            lands[struck[name]] += chance
        landing.append([*lands.values()])
        pierced = _PIERCED_FROM.get(attack, Part.CENTER_TORSO)
        through_armor = critical[pierced] / THROWS if attack < AttackKind.KICK else 0.0
        attrition.append(table.get(Part.HEAD, 0.0) * pilot_hit + through_armor)
    targets["chance"] = landing
    return targets, np.array(attrition)


def _struck_instead(name: Part, parts: Mapping[Part, Location]) -> Part:
    while not parts[name].structure and name in INWARD:
        name = INWARD[name]
    return name


def _wreck_loss(
    name: Part, body: Body, parts: Mapping[Part, Location], guns: Mapping[Part, float]
) -> float:
    """The share of its power that a Mek loses with a location."""
    if name in (Part.HEAD, Part.CENTER_TORSO):
        return 1.0
    if name in body.legs:
        standing = sum(bool(parts[leg].structure) for leg in body.legs if leg in parts)
        lamed = _LOST_LEG[max(standing - 1, 0)]
        return min(lamed + _GUNS_LOST * guns.get(name, 0.0), _MOST_SHORT_OF_A_KILL)
    loss = _GUNS_LOST * guns.get(name, 0.0) + _ANY_LOCATION
    if name in _ARM_ON:
        engine_slots = parts[name].engine_slots
        if engine_slots + body.engine_hits >= FATAL_ENGINE_HITS:
            return 1.0
        limb = _ARM_ON[name]
        if limb not in body.legs:
            loss += _GUNS_LOST * guns.get(limb, 0.0)
        elif parts[limb].structure:
            loss += _wreck_loss(limb, body, parts, guns)
        loss += _ENGINE_SLOT * engine_slots + _SIDE_TORSO
    return min(loss, _MOST_SHORT_OF_A_KILL)


def _critical_loss(part: Location, body: Body, guns: Mapping[Part, float], wrecked: float) -> float:
    """The share of its power that a Mek loses, on average, to one critical roll in a location."""
    if not part.slots:
        return 0.0
    explosion_by_case = (1.0, min(wrecked + _VENTED_EXPLOSION, 1.0), _VENTED_EXPLOSION)
    loss = part.explosive_slots * explosion_by_case[part.case_level]
    loss += part.engine_slots * _ENGINE_HITS[min(body.engine_hits, len(_ENGINE_HITS) - 1)]
    loss += part.gyro_slots * _GYRO_HITS[min(body.gyro_hits, len(_GYRO_HITS) - 1)]
    loss += _GUN_SLOTS * guns.get(part.name, 0.0)
    loss += _HEAD_SLOTS * (part.name is Part.HEAD) + _LEG_SLOTS * (part.name in body.legs)
    return _CRITICALS_A_ROLL * min(loss / part.slots, 1.0)


def _vehicle(parts: Mapping[Part, Location]) -> tuple[Array, Array]:
    names = [name for name in (*VEHICLE_SIDES, Part.TURRET) if name in parts]
    targets = np.zeros((len(AttackKind), len(names)), _TARGET)
    targets["armor"] = [parts[name].armor for name in names]
    targets["structure"] = [parts[name].structure for name in names]
    targets["critical_loss"], targets["wreck_loss"] = _VEHICLE_CRITICAL, 1.0
    for attack, table in _VEHICLE_CHANCES.items():
        attacked = max(table, key=table.__getitem__)
        for name, chance in table.items():
            targets["chance"][attack, names.index(name if name in parts else attacked)] += chance
    attrition = [_VEHICLE_ATTRITION.get(attack, _VEHICLE_FRONT_ATTRITION) for attack in AttackKind]
    return targets, np.array(attrition) + _ROTOR_ATTRITION * (Part.ROTOR in parts)


@kernel
def _survival(targets: Array, attrition: Array) -> Array:
    """Hits on a location are taken to be Poisson, and locations to be independent."""
    kept = np.ones((len(targets), len(HIT_POINTS), len(DAMAGES)))
    for attack in range(len(targets)):
        for size, points in enumerate(HIT_POINTS):
            for step in range(1, len(DAMAGES)):
                hits = DAMAGES[step] / points
                share = math.exp(-hits * attrition[attack])
                for target in targets[attack]:
                    if target["chance"] == 0 or target["structure"] == 0:
                        continue
                    expected = target["chance"] * hits
                    survivable = math.ceil((target["armor"] + target["structure"]) / points)
                    likelihood, standing, left, whole = math.exp(-expected), 0.0, 0.0, 1.0
                    for count in range(min(survivable, _MOST_HITS_COUNTED)):
                        if count * points > target["armor"]:
                            whole *= 1 - target["critical_loss"]
                        standing += likelihood
                        left += likelihood * whole
                        likelihood *= expected / (count + 1)
                    share *= left + (1 - standing) * (1 - target["wreck_loss"]) * whole
                kept[attack, size, step] = share
    return kept
