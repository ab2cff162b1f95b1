"""A hit on its way to a unit: where it lands, and what armour makes of it."""

from dataclasses import dataclass
from enum import Enum, auto

from sds.battle import hit_tables
from sds.battle.dice import HIGHEST_ROLL, LOWEST_ROLL
from sds.battle.hit_tables import Side
from sds.battle.internals import Armor
from sds.battle.words import BlowTable, Part
from sds.model.combatant import Combatant
from sds.model.dice import Dice
from sds.model.events import Source

_MOTIVE_ROLLS = (3, 4, 5, 9)
_SIDE_CRITICAL_ROLL = 8
MOTIVE_MODIFIERS = {Side.FRONT: 0, Side.REAR: 1, Side.LEFT: 2, Side.RIGHT: 2}
_LAMELLOR_SHARE = 0.8


class Harm(Enum):
    """The sorts of damage that special armour tells apart."""

    ENERGY = auto()
    BALLISTIC = auto()
    MISSILE = auto()
    PHYSICAL = auto()
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class Impact:
    """Where a hit lands."""

    location: Part
    source: Source
    harm: Harm = Harm.OTHER
    rear: bool = False
    piercing: bool = False  # whether it gives a critical roll through the armour
    motive_modifier: int | None = None  # for a vehicle, when it gives a roll for motive damage


def roll_impact(
    dice: Dice,
    unit: Combatant,
    side: Side,
    source: Source,
    harm: Harm = Harm.OTHER,
    table: BlowTable = BlowTable.FULL,
) -> Impact:
    if not unit.design.is_mek:
        return _on_vehicle(dice.two(), unit, side, source, harm)
    rear, quad = side is Side.REAR, unit.design.is_quad
    if table is BlowTable.FULL:
        roll = dice.two()
        location = hit_tables.MEK_HITS[side][roll - LOWEST_ROLL]
        return Impact(location, source, harm, rear, piercing=roll == LOWEST_ROLL)
    if table is BlowTable.KICK:
        by_side = hit_tables.QUAD_KICKS if quad else hit_tables.MEK_KICKS
    else:
        by_side = hit_tables.QUAD_PUNCHES if quad else hit_tables.MEK_PUNCHES
    return Impact(dice.pick(by_side[side]), source, harm, rear)


def _on_vehicle(roll: int, unit: Combatant, side: Side, source: Source, harm: Harm) -> Impact:
    location = hit_tables.VEHICLE_HITS[side][roll - LOWEST_ROLL]
    if location not in unit.structure:
        location = hit_tables.VEHICLE_HITS[side][0]
    from_flank = side in (Side.LEFT, Side.RIGHT)
    return Impact(
        location,
        source,
        harm,
        piercing=roll in (LOWEST_ROLL, HIGHEST_ROLL)
        or (from_flank and roll == _SIDE_CRITICAL_ROLL),
        motive_modifier=MOTIVE_MODIFIERS[side] if roll in _MOTIVE_ROLLS else None,
    )


def against_armor(armor: Armor, harm: Harm, damage: int, points: int) -> int:
    """What a hit comes to on a location with so many points of a type of armour."""
    match armor, harm:
        case Armor.FERRO_LAMELLOR, _:
            return int(damage * _LAMELLOR_SHARE)
        case Armor.REFLECTIVE, Harm.PHYSICAL:
            return damage + min(damage, points // 2)
        case (
            (Armor.REFLECTIVE, Harm.ENERGY)
            | (Armor.REACTIVE, Harm.MISSILE)
            | (Armor.BALLISTIC_REINFORCED, Harm.BALLISTIC | Harm.MISSILE)
        ):
            return max(damage // 2, 1)
    return damage


def clusters(damage: int, size: int) -> list[int]:
    """Damage in groups of a size, and what is left over."""
    whole, rest = divmod(damage, size)
    return [size] * whole + [rest] * (rest > 0)
