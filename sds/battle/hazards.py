"""What ice, bog, fire, magma, mines and walls may do to a unit that visits a hex."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from sds.battle.board import Ground
from sds.battle.dice import odds
from sds.battle.footing import DEEP_SNOW, ICE_MODIFIER, LIQUID_MAGMA, Chassis, Traction, breaks_into
from sds.battle.structures import wall_damage
from sds.battle.words import Feature, Kind

ESCAPES_FIRE = 8
FIRE_CRITICAL_MODIFIER = -2
HEAT, HEAT_IN_PASSING = 5, 2
"""What a Mek gains by staying in a fire or on magma crust, and by passing through."""
QUICKSAND = 2
"""The level of a swamp from which it is quicksand."""
_DIE_FACES, _FIRST_CRITICAL = 6, 6
_LIQUID_MAGMA_MODIFIER = 4
_MAGMA_DAMAGE = 14  # two dice on each leg
_SWAMP_IS_QUICKSAND = 12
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


BREAKS_FROM = {Visit.ENTERING: 6, Visit.LANDING: 4}
"""The roll of one die from which ice over water, or magma crust, gives way."""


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
    names = (terrain.name for terrain in ground.terrains if terrain.name in _RULES)
    met = (name for name in names if not above or name in (Feature.MINEFIELD, Feature.FIRE))
    for rule in dict.fromkeys(_RULES[name] for name in met):
        yield rule(ground, unit, visit)
    if breaks_into(ground, unit.chassis):
        yield _walls(ground, unit, visit)


def is_hazardous(ground: Ground, chassis: Chassis) -> bool:
    return breaks_into(ground, chassis) or any(
        terrain.name in _RULES for terrain in ground.terrains
    )


def unsteadiness(ground: Ground, traction: Traction) -> int:
    """What the ground adds to a piloting roll made on it."""
    amount, grips = ground.amount, traction is not Traction.HOVER
    modifier = amount(Feature.JUNGLE) + bool(amount(Feature.SAND)) + bool(amount(Feature.TUNDRA))
    modifier += amount(Feature.SNOW) >= DEEP_SNOW
    modifier += bool(amount(Feature.SWAMP)) * (1 if traction is Traction.LEGS else 2)
    modifier += grips * (bool(amount(Feature.MUD)) + ICE_MODIFIER * bool(amount(Feature.ICE)))
    magma = amount(Feature.MAGMA)
    return modifier + (_LIQUID_MAGMA_MODIFIER if magma >= LIQUID_MAGMA else magma)


def bog_modifier(ground: Ground, chassis: Chassis) -> int | None:
    """The modifier of the roll to keep from sticking, or to get free. None if there is no bog."""
    amount, traction = ground.amount, chassis.traction
    muddy = amount(Feature.MUD) and traction not in (Traction.LEGS, Traction.SHORT_LEGS)
    deep = amount(Feature.SWAMP) or amount(Feature.MAGMA) >= LIQUID_MAGMA
    shallow = muddy or amount(Feature.TUNDRA) or amount(Feature.SNOW) >= DEEP_SNOW
    if traction is Traction.HOVER or not (deep or shallow):
        return None
    modifier = 0 if deep or (muddy and chassis.troops) else -1
    return modifier if chassis.troops else modifier + unsteadiness(ground, traction)


def _gives_way(visit: Visit) -> float:
    return (_DIE_FACES + 1 - BREAKS_FROM[visit]) / _DIE_FACES


def _fails(unit: Exposed, modifier: int) -> float:
    return 1 - odds(unit.piloting + modifier)


def _ice(ground: Ground, unit: Exposed, visit: Visit) -> Danger:
    if visit is Visit.STAYING or unit.chassis.troops or unit.chassis.traction is Traction.HOVER:
        return Danger()
    slips = _fails(unit, ICE_MODIFIER) if visit is Visit.LANDING else 0.0
    if not ground.amount(Feature.WATER):
        return Danger(falls=slips)
    breaks = _gives_way(visit)
    if unit.kind is not Kind.MEK or unit.chassis.drowns:
        return Danger(wrecked=breaks)
    return Danger(falls=breaks + (1 - breaks) * slips, stuck=breaks)


def _fire(_: Ground, unit: Exposed, visit: Visit) -> Danger:
    if unit.fire_proof:
        return Danger()
    if unit.kind is Kind.MEK:
        return Danger(heat=HEAT if visit is Visit.STAYING else HEAT_IN_PASSING)
    burns = 1 - odds(ESCAPES_FIRE)
    if unit.chassis.troops:
        return Danger(wrecked=burns)
    tells = 1 if unit.kind is Kind.PROTOMEK else odds(_FIRST_CRITICAL - FIRE_CRITICAL_MODIFIER)
    return Danger(critical=burns * tells)


def _magma(_: Ground, unit: Exposed, visit: Visit) -> Danger:
    """Liquid magma is barred, so this is its crust."""
    if unit.chassis.traction is Traction.HOVER:
        return Danger()
    if visit is Visit.STAYING:
        return Danger(heat=HEAT * (unit.kind is Kind.MEK))
    breaks = _gives_way(visit)
    if unit.kind is not Kind.MEK:
        return Danger(wrecked=breaks)
    stuck = breaks * _fails(unit, _LIQUID_MAGMA_MODIFIER)
    return Danger(stuck=stuck, damage=breaks * _MAGMA_DAMAGE, heat=HEAT_IN_PASSING)


def _bog(ground: Ground, unit: Exposed, visit: Visit) -> Danger:
    """One roll serves for all the soft ground in a hex. Whatever lands in it sticks."""
    modifier = bog_modifier(ground, unit.chassis)
    if visit is Visit.STAYING or modifier is None:
        return Danger()
    stuck = 1.0 if visit is Visit.LANDING else _fails(unit, modifier)
    if not ground.amount(Feature.SWAMP):
        return Danger(stuck=stuck)
    if ground.amount(Feature.SWAMP) >= QUICKSAND and stuck:
        return Danger(stuck=1.0, wrecked=_fails(unit, 0))
    return Danger(stuck=stuck, wrecked=stuck * odds(_SWAMP_IS_QUICKSAND) * _fails(unit, 0))


def _mines(ground: Ground, unit: Exposed, visit: Visit) -> Danger:
    if visit is Visit.STAYING:
        return Danger()
    density = max(ground.amount(Feature.MINEFIELD), 0)
    trigger = next(roll for least, roll in _MINE_TRIGGERS if density >= least) + unit.chassis.troops
    explodes = odds(_MINES_UNDER_HOVERCRAFT if unit.chassis.traction is Traction.HOVER else trigger)
    return Danger(damage=explodes * density, critical=explodes * (unit.kind is Kind.VEHICLE))


def _walls(ground: Ground, unit: Exposed, visit: Visit) -> Danger:
    """Going in risks the wall, and staying risks the floors above. A jump ends on the roof, so a
    landing takes the second risk back."""
    floors = _COLLAPSE_DAMAGE_A_FLOOR * ground.amount(Feature.BUILDING_HEIGHT)
    if visit is not Visit.ENTERING:
        return Danger(damage=floors if visit is Visit.STAYING else -floors)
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
    Feature.SWAMP: _bog,
    Feature.MUD: _bog,
    Feature.SNOW: _bog,
    Feature.TUNDRA: _bog,
    Feature.MINEFIELD: _mines,
    Feature.HAZARDOUS_LIQUID: _poison,
}
