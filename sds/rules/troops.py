"""Damage to a platoon and to a squad of battle armour, and what their losses do to their fire."""

from itertools import zip_longest

import numpy as np

from sds.battle.gunnery import IMPOSSIBLE
from sds.rules.codes import ENTRY, FIRST_TROOPER, LOSS, NONE, PART, SLOTS
from sds.rules.combatant import Combatant, LoadRow
from sds.rules.compiling import rule
from sds.rules.dice import one_die, pick
from sds.rules.state import Dice, Tabletop, destroy, note
from sds.rules.systems import take_stock

_IN_THE_OPEN = 2
_TROOPERS_AN_INFERNO = 3
_SMALL_ARMS = (
    "0",
    "-2 0 2 4",
    "-2 0 0 2 2 4 4",
    "-2 0 0 0 2 2 2 4 4 4",
    "-2 0 0 0 0 1 1 2 2 3 3 4 4",
    "-1 0 0 0 0 0 1 1 2 2 2 3 3 4 4 4",
    "-1 0 0 0 0 0 0 1 1 1 2 2 2 4 4 4 5 5 5",
    "-1 0 0 0 0 0 0 0 1 1 1 2 2 2 2 4 4 4 6 6 6 6",
)
_SMALL_ARM_MODIFIERS = np.array(
    [*zip_longest(*(map(int, row.split()) for row in _SMALL_ARMS), fillvalue=IMPOSSIBLE)], np.int8
)
"""By the distance, and the length of a weapon's short range."""


@rule
def small_arm_modifier(load: LoadRow, distance: int) -> int:
    """What the distance adds to a shot with small arms, or IMPOSSIBLE."""
    distances, lengths = _SMALL_ARM_MODIFIERS.shape
    if distance >= distances:
        return IMPOSSIBLE
    return int(_SMALL_ARM_MODIFIERS[distance, min(load.ranges[0], lengths - 1)])


@rule
def roll_trooper(dice: Dice, unit: Combatant) -> int:
    """The location of a hit: any suit of battle armour that is left, or the platoon as a whole."""
    if unit.design.platoon:
        return PART.TROOPERS
    left = pick(dice, unit.systems.troopers) if unit.systems.troopers else NONE
    for location in range(FIRST_TROOPER, SLOTS):
        if unit.locations[location].structure:
            if not left:
                return location
            left -= 1
    return FIRST_TROOPER


@rule
def strike_troops(
    table: Tabletop, unit: Combatant, location: int, damage: int, source: int
) -> None:
    """One hit, if anybody is left there to take it."""
    if damage and unit.locations[location].structure:
        note(table, ENTRY.HIT, unit, location, damage, source)
        hit_troops(table, unit, location, damage)


@rule
def hit_troops(table: Tabletop, unit: Combatant, location: int, damage: int) -> None:
    """A point kills a trooper of a platoon, and two in the open. What a suit does not stop is
    lost with its wearer."""
    part = unit.locations[location]
    if not part.structure:
        return
    if unit.design.platoon and unit.in_the_open and unit.carried_by == NONE:
        damage *= _IN_THE_OPEN
    stopped = min(damage, part.armor)
    part.armor -= stopped
    part.structure = max(part.structure - (damage - stopped), 0)
    if not part.structure:
        part.lost = True
        note(table, ENTRY.LOCATION_LOST, unit, location)
        for index in range(unit.component_count):
            unit.components[index].out |= unit.components[index].location == location
    take_stock(unit)
    if not unit.systems.troopers:
        destroy(table, unit, LOSS.TROOPERS)


@rule
def damage_to_platoon(dice: Dice, load: LoadRow, each: float, salvo: int, mechanized: bool) -> int:
    """What a weapon does to a platoon, when a squad fires so many. Vehicles halve small arms and
    bursts, and make a target for all else, which does double."""
    if load.inferno:
        return _TROOPERS_AN_INFERNO * salvo * load.per_trooper
    damage = int(each * salvo + 0.5) if load.small_arm else salvo * load.platoon_damage
    for _ in range(salvo * load.burst_dice):
        damage += one_die(dice)
    if not mechanized:
        return damage
    return damage // 2 if load.small_arm or load.burst_dice else damage * 2
