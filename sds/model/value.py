"""An estimate of a damaged unit's Battle Value, scaled from MegaMek's figure for it when seen."""

from collections.abc import Iterable
from functools import lru_cache

from sds.battle.gunnery import damage_on_hit
from sds.battle.poses import evasion
from sds.model.armament import weapons_of
from sds.model.combatant import Body, Combatant, toughness_of
from sds.model.systems import Systems, systems_of

_AN_ARMOR_POINT, _A_STRUCTURE_POINT, _GYRO_A_TON = 2.5, 1.5, 0.5
_A_POINT_OF_EVASION = 0.1
_A_POINT_AT_A_HEX = 1.0  # a weapon is worth about its damage times its reach
_USUAL_SPEED, _SPEED_POWER = 5, 1.2
_LEAST_OFFENCE = 0.2  # as a share of the whole


def battle_value_of(unit: Combatant) -> int:
    """Its defensive part follows armour, structure and speed, and the rest weapons and speed."""
    return _value(unit.body)


@lru_cache(maxsize=1024)
def _value(body: Body) -> int:
    design = body.systems.design
    seen, at_first = design.unit, systems_of(design, design.first_wear)
    armor_then = sum(at.armor + at.rear_armor for at in seen.locations) * toughness_of(design)
    defence_then = _defence(at_first, armor_then, (at.structure for at in seen.locations))
    defence = _defence(body.systems, sum(body.armor) + sum(body.rear_armor), body.structure)
    share = min(defence_then / max(seen.battle_value, 1), 1 - _LEAST_OFFENCE)
    offence_kept = _offence(body.systems) / _offence(at_first)
    return round(seen.battle_value * (share * defence / defence_then + (1 - share) * offence_kept))


def _defence(systems: Systems, armor: int, structure: Iterable[int]) -> float:
    points = _AN_ARMOR_POINT * armor + _A_STRUCTURE_POINT * sum(structure)
    return (points + _GYRO_A_TON * systems.design.unit.tons + 1) * _elusiveness(systems)


@lru_cache(maxsize=1024)
def _elusiveness(systems: Systems) -> float:
    jumping = evasion(systems.jump) + 1 if systems.jump else 0
    return 1 + _A_POINT_OF_EVASION * max(evasion(systems.run(max(systems.walk, 0))), jumping)


@lru_cache(maxsize=1024)
def _offence(systems: Systems) -> float:
    loads = [load for weapon in weapons_of(systems) for load in weapon.loads[:1]]
    guns = sum(damage_on_hit(load, load.medium_range) * load.long_range for load in loads)
    speed = systems.run(max(systems.walk, 0)) + systems.jump / 2
    factor: float = (1 + (speed - _USUAL_SPEED) * _A_POINT_OF_EVASION) ** _SPEED_POWER
    return (_A_POINT_AT_A_HEX * guns + systems.design.unit.tons + 1) * factor
