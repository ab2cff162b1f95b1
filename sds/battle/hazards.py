"""What ice, bog, fire, magma, mines and walls may do to a unit that visits a hex."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from sds.battle.board import Ground
from sds.battle.dice import odds
from sds.battle.footing import DEEP_SNOW, Chassis, Traction, breaks_into
from sds.battle.structures import wall_damage
from sds.battle.words import Feature, Kind

_ONE_IN_SIX, _HALF = 1 / 6, 1 / 2
_LANDING_ON_ICE = 4  # added to the piloting roll
_ESCAPES_FIRE = 8
_FIRE_CRITICAL = 8  # a vehicle's roll of 6 or more, at -2
_FIRE_HEAT, _FIRE_HEAT_IN_PASSING = 5, 2
_CRUST_HEAT, _CRUST_HEAT_IN_PASSING = 5, 2
_MAGMA_DAMAGE = 14  # two dice on each leg
_QUICKSAND, _SWAMP_IS_QUICKSAND = 2, 12
_MINE_TRIGGERS = ((25, 7), (15, 8), (0, 9))
"""From each density, the roll that sets a minefield off."""
_MINES_UNDER_HOVERCRAFT = 12
_WALL_MODIFIERS = {1: 0, 2: 1, 3: 2, 4: 5}
"""By a building's type, what is added to the piloting roll to go through its wall."""
_MOTIVE_DAMAGE = 0.3  # the chance that a hit slows a vehicle
_COLLAPSE_DAMAGE_A_FLOOR = 1.0  # a tenth of its strength, by the chance that it is shot down
_POISON_DAMAGE = 3.5  # one die, as in a common pool


class Visit(Enum):
    ENTERING = auto()
    LANDING = auto()
    STAYING = auto()


class Exposed(NamedTuple):
    """All that decides what a hazard does to a unit."""

    kind: Kind
    chassis: Chassis
    piloting: int
    fire_proof: bool = False


class Danger(NamedTuple):
    """What a unit can expect of one hazard."""

    wrecked: float = 0.0
    """The chance that it is destroyed."""
    critical: float = 0.0
    """The chance of a critical hit."""
    stuck: float = 0.0
    falls: float = 0.0
    damage: float = 0.0
    heat: float = 0.0


def dangers(ground: Ground, unit: Exposed, visit: Visit) -> Iterator[Danger]:
    """One for each hazard in a hex. A bridge or a roof is above all of them but mines and fire."""
    above = ground.find(Feature.BRIDGE) or ground.find(Feature.BUILDING)
    for terrain in ground.terrains:
        rule = _RULES.get(terrain.name)
        if rule and (not above or terrain.name in (Feature.MINEFIELD, Feature.FIRE)):
            yield rule(ground, unit, visit)
    if breaks_into(ground, unit.chassis):
        yield _walls(ground, unit, visit)


def is_hazardous(ground: Ground, chassis: Chassis) -> bool:
    return breaks_into(ground, chassis) or any(
        terrain.name in _RULES for terrain in ground.terrains
    )


def _fails(unit: Exposed, modifier: int) -> float:
    return 1 - odds(unit.piloting + modifier)


def _ice(ground: Ground, unit: Exposed, visit: Visit) -> Danger:
    if visit is Visit.STAYING or unit.chassis.troops or unit.chassis.traction is Traction.HOVER:
        return Danger()
    slips = _fails(unit, _LANDING_ON_ICE) if visit is Visit.LANDING else 0.0
    if not ground.amount(Feature.WATER):
        return Danger(falls=slips)
    breaks = _HALF if visit is Visit.LANDING else _ONE_IN_SIX
    if unit.kind is not Kind.MEK or unit.chassis.drowns:
        return Danger(wrecked=breaks)
    return Danger(falls=breaks + (1 - breaks) * slips, stuck=breaks)


def _fire(_: Ground, unit: Exposed, visit: Visit) -> Danger:
    if unit.fire_proof:
        return Danger()
    if unit.kind is Kind.MEK:
        return Danger(heat=_FIRE_HEAT if visit is Visit.STAYING else _FIRE_HEAT_IN_PASSING)
    burns = 1 - odds(_ESCAPES_FIRE)
    if unit.chassis.troops:
        return Danger(wrecked=burns)
    return Danger(critical=burns * (1 if unit.kind is Kind.PROTOMEK else odds(_FIRE_CRITICAL)))


def _magma(_: Ground, unit: Exposed, visit: Visit) -> Danger:
    """Liquid magma is barred, so this is its crust."""
    if unit.chassis.traction is Traction.HOVER:
        return Danger()
    if visit is Visit.STAYING:
        return Danger(heat=_CRUST_HEAT * (unit.kind is Kind.MEK))
    breaks = _HALF if visit is Visit.LANDING else _ONE_IN_SIX
    if unit.kind is not Kind.MEK:
        return Danger(wrecked=breaks)
    stuck = breaks * _fails(unit, 0)
    return Danger(stuck=stuck, damage=breaks * _MAGMA_DAMAGE, heat=_CRUST_HEAT_IN_PASSING)


def _bog(unit: Exposed, visit: Visit, modifier: int) -> float:
    """The chance of sticking. Whatever lands in a bog sticks."""
    if visit is Visit.STAYING or unit.chassis.traction is Traction.HOVER:
        return 0.0
    return 1.0 if visit is Visit.LANDING else _fails(unit, modifier)


def _swamp(ground: Ground, unit: Exposed, visit: Visit) -> Danger:
    stuck = _bog(unit, visit, 0)
    if ground.amount(Feature.SWAMP) >= _QUICKSAND and stuck:
        return Danger(stuck=1.0, wrecked=_fails(unit, 0))
    return Danger(stuck=stuck, wrecked=stuck * odds(_SWAMP_IS_QUICKSAND) * _fails(unit, 0))


def _mud(_: Ground, unit: Exposed, visit: Visit) -> Danger:
    if unit.chassis.traction in (Traction.LEGS, Traction.SHORT_LEGS):
        return Danger()
    return Danger(stuck=_bog(unit, visit, 0 if unit.chassis.troops else -1))


def _snow(ground: Ground, unit: Exposed, visit: Visit) -> Danger:
    return _tundra(ground, unit, visit) if ground.amount(Feature.SNOW) >= DEEP_SNOW else Danger()


def _tundra(_: Ground, unit: Exposed, visit: Visit) -> Danger:
    return Danger(stuck=_bog(unit, visit, -1))


def _mines(ground: Ground, unit: Exposed, visit: Visit) -> Danger:
    if visit is Visit.STAYING:
        return Danger()
    density = max(ground.amount(Feature.MINEFIELD), 0)
    trigger = next(roll for least, roll in _MINE_TRIGGERS if density >= least) + unit.chassis.troops
    explodes = odds(_MINES_UNDER_HOVERCRAFT if unit.chassis.traction is Traction.HOVER else trigger)
    return Danger(damage=explodes * density, critical=explodes * (unit.kind is Kind.VEHICLE))


def _walls(ground: Ground, unit: Exposed, visit: Visit) -> Danger:
    """Going in risks the wall, and staying risks the floors above."""
    if visit is Visit.STAYING:
        return Danger(damage=_COLLAPSE_DAMAGE_A_FLOOR * ground.amount(Feature.BUILDING_HEIGHT))
    fails = _fails(unit, _WALL_MODIFIERS[ground.amount(Feature.BUILDING)])
    return Danger(
        damage=fails * wall_damage(ground),
        stuck=fails * _MOTIVE_DAMAGE * (unit.kind is Kind.VEHICLE),
    )


def _poison(_: Ground, unit: Exposed, _visit: Visit) -> Danger:
    return Danger(damage=_POISON_DAMAGE * (unit.chassis.traction is not Traction.HOVER))


_RULES: dict[Feature, Callable[[Ground, Exposed, Visit], Danger]] = {
    Feature.ICE: _ice,
    Feature.BLACK_ICE: _ice,
    Feature.FIRE: _fire,
    Feature.MAGMA: _magma,
    Feature.SWAMP: _swamp,
    Feature.MUD: _mud,
    Feature.SNOW: _snow,
    Feature.TUNDRA: _tundra,
    Feature.MINEFIELD: _mines,
    Feature.HAZARDOUS_LIQUID: _poison,
}
