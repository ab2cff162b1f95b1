"""Damage to a platoon and to a squad of battle armour, and what their losses do to their fire."""

from sds.rules.codes import ENTRY, FIRST_TROOPER, LOSS, NONE, PART, SLOTS
from sds.rules.combatant import Combatant, LoadRow
from sds.rules.compiling import rule
from sds.rules.dice import one_die, pick
from sds.rules.state import Dice, Tabletop, destroy, note
from sds.rules.systems import take_stock

_IN_THE_OPEN = 2
_TROOPERS_AN_INFERNO = 3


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
def hit_troops(table: Tabletop, unit: Combatant, location: int, damage: int) -> None:
    """A point kills a trooper of a platoon, and two in the open. What a suit does not stop is
    lost with its wearer."""
    part = unit.locations[location]
    if not part.structure:
        return
    if unit.design.platoon and unit.in_the_open:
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
def damage_to_platoon(dice: Dice, load: LoadRow, salvo: int) -> int:
    """What any weapon but small arms does to a platoon, of which a squad fires so many."""
    if load.inferno:
        return _TROOPERS_AN_INFERNO * salvo * load.per_trooper
    damage = salvo * load.platoon_damage
    for _ in range(salvo * load.burst_dice):
        damage += one_die(dice)
    return damage
