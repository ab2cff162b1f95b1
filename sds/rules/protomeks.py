"""Damage to a ProtoMek. Each of its locations has a fixed row of critical hits."""

import numpy as np

from sds.battle.dice import LOWEST_ROLL
from sds.battle.hit_tables import CRITICALS_BY_ROLL, PROTOMEK_BLASTS, PROTOMEK_HITS
from sds.battle.words import Part
from sds.rules.codes import DEVICE, EFFECT, ENTRY, LOSS, PART, place_of
from sds.rules.combatant import Combatant
from sds.rules.compiling import rule
from sds.rules.dice import one_die, two_dice
from sds.rules.pilots import wound
from sds.rules.state import Dice, Tabletop, destroy, note
from sds.rules.systems import take_stock

_HITS = np.array([[*map(place_of, table)] for table in (PROTOMEK_HITS, PROTOMEK_BLASTS)])
_ROWS = {Part.HEAD: 2, Part.RIGHT_ARM: 2, Part.LEFT_ARM: 2, Part.TORSO: 3, Part.LEGS: 3}
_BOXES = tuple(_ROWS.get(part, 0) for part in Part)
"""The critical hits that destroy each location."""
_LIGHTEST_ULTRAHEAVY = 10  # tons


@rule
def roll_protomek_location(dice: Dice, unit: Combatant, blast: bool) -> int:
    """NOWHERE is a near miss, which a `blast` never is. A quad has legs for arms."""
    location = int(_HITS[int(blast), two_dice(dice) - LOWEST_ROLL])
    armless = location in (PART.LEFT_ARM, PART.RIGHT_ARM) and not unit.locations[location].present
    return PART.LEGS if armless else location


@rule
def hit_protomek(table: Tabletop, unit: Combatant, location: int, damage: int) -> None:
    """What a location cannot take goes to the torso."""
    if location != PART.TORSO:
        damage = _strike(table, unit, location, damage)
    _strike(table, unit, PART.TORSO, damage)


@rule
def lose_protomek_location(table: Tabletop, unit: Combatant, location: int) -> None:
    """It survives the loss of any but its torso, and its pilot is hurt by any but the main gun."""
    part = unit.locations[location]
    if not part.structure:
        return
    note(table, ENTRY.LOCATION_LOST, unit, location)
    part.armor = part.structure = 0
    part.lost, part.criticals = True, _BOXES[location]
    for index in range(unit.component_count):
        unit.components[index].out |= unit.components[index].location == location
    take_stock(unit)
    if location == PART.TORSO:
        destroy(table, unit, LOSS.TORSO)
    elif location != PART.MAIN_GUN:
        wound(table, unit)


@rule
def _strike(table: Tabletop, unit: Combatant, location: int, damage: int) -> int:
    """Damage one location, and return what is left over."""
    part = unit.locations[location]
    stopped = min(damage, part.armor)
    part.armor -= stopped
    damage, structure = damage - stopped, int(part.structure)
    if damage >= structure:
        lose_protomek_location(table, unit, location)
    elif damage:
        part.structure -= damage
        for _ in range(CRITICALS_BY_ROLL[two_dice(table.dice)] if _BOXES[location] else 0):
            _take_critical(table, unit, location)
    return max(damage - structure, 0)


@rule
def _take_critical(table: Tabletop, unit: Combatant, location: int) -> None:
    part = unit.locations[location]
    if part.lost:
        return
    note(table, ENTRY.CRITICAL, unit, location, EFFECT.SYSTEMS)
    part.criticals += 1
    if part.criticals == _BOXES[location]:
        lose_protomek_location(table, unit, location)
    elif location == PART.TORSO:
        _risk_torso_weapon(table, unit)
        wound(table, unit)
    take_stock(unit)


@rule
def _risk_torso_weapon(table: Tabletop, unit: Combatant) -> None:
    """A die names a mount, which may be empty. A quad has twice as many as a biped."""
    face = one_die(table.dice) - 1
    mounts = 3 if unit.tons >= _LIGHTEST_ULTRAHEAVY else 2
    nth = face // 2 if unit.locations[PART.LEFT_ARM].present else face
    for index in range(unit.component_count if face // 2 < mounts else 0):
        weapon = unit.components[index]
        if weapon.kind == DEVICE.WEAPON and weapon.location == PART.TORSO:
            if not (nth or weapon.out):
                weapon.out = True
                note(table, ENTRY.COMPONENT_HIT, unit, PART.TORSO, index)
            nth -= 1
