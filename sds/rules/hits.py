"""A hit on its way to a unit: where it lands, and what armour makes of it."""

from typing import NamedTuple

import numpy as np

from sds.battle import hit_tables
from sds.battle.dice import HIGHEST_ROLL, LOWEST_ROLL
from sds.rules.codes import ARMOR, CHART, HARM, NONE, PART, SIDE, chart
from sds.rules.combatant import Combatant
from sds.rules.compiling import rule
from sds.rules.dice import pick, two_dice
from sds.rules.protomeks import roll_protomek_location
from sds.rules.state import Dice
from sds.rules.troops import roll_trooper

_MEK_HITS, _VEHICLE_HITS = chart(hit_tables.MEK_HITS), chart(hit_tables.VEHICLE_HITS)
_VTOL_HITS = chart(hit_tables.VTOL_HITS)
_KICKS = np.array([chart(hit_tables.MEK_KICKS), chart(hit_tables.QUAD_KICKS)])
_PUNCHES = np.array([chart(hit_tables.MEK_PUNCHES), chart(hit_tables.QUAD_PUNCHES)])
_FACES = 6
_MOTIVE_ROLLS = (3, 4, 5, 9)
_SIDE_CRITICAL_ROLL = 8
_MOTIVE_FROM_BEHIND, _MOTIVE_FROM_THE_SIDE = 1, 2
_LAMELLOR_SHARE = 0.8


class Impact(NamedTuple):
    """Where a hit lands."""

    location: int
    rear: bool
    piercing: bool
    """Whether it gives a critical roll through the armour."""
    motive_modifier: int
    """That of the roll for motive damage that it gives a vehicle, or NONE."""


@rule
def roll_impact(dice: Dice, unit: Combatant, side: int, table: int, blast: bool = False) -> Impact:
    if unit.design.protomek:
        return impact_on(roll_protomek_location(dice, unit, blast))
    if unit.design.squad:
        return impact_on(roll_trooper(dice, unit))
    if not unit.design.mek:
        return _on_vehicle(two_dice(dice), unit, side)
    rear = side == SIDE.REAR
    if table == CHART.FULL:
        roll = two_dice(dice)
        return impact_on(_MEK_HITS[side, roll - LOWEST_ROLL], rear, roll == LOWEST_ROLL)
    row = int(unit.design.quad), side, pick(dice, _FACES)
    return impact_on(_KICKS[row] if table == CHART.KICK else _PUNCHES[row], rear)


@rule
def impact_on(
    location: int, rear: bool = False, piercing: bool = False, motive_modifier: int = NONE
) -> Impact:
    return Impact(location, rear, piercing, motive_modifier)


@rule
def motive_modifier_from(side: int) -> int:
    if side == SIDE.FRONT:
        return 0
    return _MOTIVE_FROM_BEHIND if side == SIDE.REAR else _MOTIVE_FROM_THE_SIDE


@rule
def _on_vehicle(roll: int, unit: Combatant, side: int) -> Impact:
    flies = unit.design.flies
    location = (_VTOL_HITS if flies else _VEHICLE_HITS)[side, roll - LOWEST_ROLL]
    if not unit.locations[location].present:
        location = PART.ROTOR if flies else _VEHICLE_HITS[side, 0]
    from_flank = side in (SIDE.LEFT, SIDE.RIGHT)
    piercing = roll in (LOWEST_ROLL, HIGHEST_ROLL) or (from_flank and roll == _SIDE_CRITICAL_ROLL)
    slows = location == PART.ROTOR if flies else roll in _MOTIVE_ROLLS
    motive_modifier = motive_modifier_from(side) if slows else NONE
    return impact_on(location, False, piercing, motive_modifier)


@rule
def against_armor(armor: int, harm: int, damage: int, points: int) -> int:
    """What a hit comes to on a location with so many points of a type of armour."""
    if not points:
        return damage
    if armor == ARMOR.FERRO_LAMELLOR:
        return int(damage * _LAMELLOR_SHARE)
    if armor == ARMOR.REFLECTIVE and harm == HARM.PHYSICAL:
        return damage + min(damage, points // 2)
    halved = (
        (armor == ARMOR.REFLECTIVE and harm == HARM.ENERGY)
        or (armor == ARMOR.REACTIVE and harm == HARM.MISSILE)
        or (armor == ARMOR.BALLISTIC_REINFORCED and harm in (HARM.BALLISTIC, HARM.MISSILE))
    )
    return max(damage // 2, 1) if halved else damage
