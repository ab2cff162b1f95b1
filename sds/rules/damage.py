"""Damage to a Mek: armour, structure, transfer, critical hits and explosions.

A critical hit can cause an explosion, and an explosion more critical hits. So each leaves what
follows from it as tasks, and the task that was left last is done first.
"""

import numpy as np

from sds.battle.hit_tables import CRITICALS_BY_ROLL, INWARD
from sds.battle.words import Part
from sds.rules.codes import (
    ARMOR,
    CHART,
    DEVICE,
    EFFECT,
    ENTRY,
    HARM,
    LOSS,
    NONE,
    NOWHERE,
    PART,
    SOURCE,
    code,
)
from sds.rules.combatant import Combatant
from sds.rules.compiling import rule
from sds.rules.dice import makes, pick, two_dice
from sds.rules.hits import Impact, against_armor, roll_impact
from sds.rules.pilots import eject, wound
from sds.rules.protomeks import hit_protomek
from sds.rules.state import Tabletop, note
from sds.rules.systems import count_rounds, is_torso
from sds.rules.troops import hit_troops
from sds.rules.vehicles import HARDENED_MODIFIER, hit_vehicle
from sds.rules.wrecking import blow_off, break_component, check_seals, lose_location

_INWARD = np.array([code(INWARD.get(part)) for part in Part])
_BLOWS_OFF = 3
"""Where a torso takes so many critical hits, a limb is blown off."""
EXPLOSION_WOUNDS = 2
_CASE_II, _CASE_II_SAVE = 2, 8
_CLUSTER = 5
_ROLL_CRITICALS, _HIT_A_SLOT, _BURN, _BURN_OUT = range(4)


@rule
def hit(
    table: Tabletop, unit: Combatant, impact: Impact, damage: int, source: int, harm: int
) -> None:
    """Apply one hit to any unit."""
    if damage <= 0 or impact.location == NOWHERE:
        return
    note(table, ENTRY.HIT, unit, impact.location, damage, source)
    if unit.design.squad:
        hit_troops(table, unit, impact.location, damage)
        return
    if unit.design.protomek:
        hit_protomek(table, unit, impact.location, damage)
        return
    # A hit that special armour makes nothing of neither pierces nor wounds.
    location, plating = impact.location, _plating(unit, impact.location, impact.rear)
    tells = against_armor(unit.design.armor, harm, damage, plating) > 0
    piercing = impact.piercing and tells
    if not unit.design.mek:
        hit_vehicle(table, unit, impact, damage, harm, piercing)
        return
    while location != NONE and damage:
        if unit.locations[location].structure:
            damage = _strike(table, unit, location, damage, harm, impact.rear, piercing)
            piercing = False
        location = _INWARD[location]
    if impact.location == PART.HEAD and tells:
        wound(table, unit)


@rule
def batter(
    table: Tabletop, unit: Combatant, points: int, side: int, source: int, chart: int = CHART.FULL
) -> None:
    """The damage of a fall, a collision or a blast comes in groups of five."""
    harm = HARM.OTHER if source in (SOURCE.SHELL, SOURCE.WEAPON) else HARM.PHYSICAL
    for dealt in range(0, points, _CLUSTER):
        impact = roll_impact(table.dice, unit, side, chart, True)
        hit(table, unit, impact, min(points - dealt, _CLUSTER), source, harm)


@rule
def critical_hit(table: Tabletop, unit: Combatant, location: int) -> None:
    """Hit one of a location's slots, with no roll to avoid it."""
    _leave(table, _HIT_A_SLOT, location)
    _do_tasks(table, unit)


@rule
def cook_off(table: Tabletop, unit: Combatant, index: int) -> None:
    """Set off a bin."""
    break_component(table, unit, index)
    _explode(table, unit, index)
    _do_tasks(table, unit)


@rule
def _plating(unit: Combatant, location: int, rear: bool) -> int:
    part = unit.locations[location]
    return part.rear_armor if rear and is_torso(location) else part.armor


@rule
def _strike(
    table: Tabletop,
    unit: Combatant,
    location: int,
    damage: int,
    harm: int,
    rear: bool,
    piercing: bool,
) -> int:
    """Damage one location, and return what passes inward."""
    part, plating, dealt = unit.locations[location], _plating(unit, location, rear), damage
    damage = against_armor(unit.design.armor, harm, damage, plating)
    stopped = min(damage, plating)
    if rear and is_torso(location):
        part.rear_armor -= stopped
    else:
        part.armor -= stopped
    # A hit that is softened staggers a Mek no less for it.
    unit.battered += dealt if stopped == damage else stopped * (2 if damage < dealt else 1)
    damage -= stopped
    modifier = HARDENED_MODIFIER * (unit.design.armor == ARMOR.HARDENED and not damage)
    for _ in range(int(piercing) + (damage > 0)):
        _leave(table, _ROLL_CRITICALS, location, modifier)
    damage = _gut(unit, location, damage)
    check_seals(table, unit, location, True)
    _do_tasks(table, unit)
    if not part.structure:
        lose_location(table, unit, location)
    return damage


@rule
def _gut(unit: Combatant, location: int, damage: int) -> int:
    """Take damage off a location's structure, and return what is left over."""
    taken = min(damage, unit.locations[location].structure)
    unit.locations[location].structure -= taken
    unit.battered += taken
    return damage - taken


@rule
def _leave(table: Tabletop, kind: int, location: int, amount: int = 0) -> None:
    task = table.tasks[table.task_count]
    table.task_count += 1
    task.kind, task.location, task.amount = kind, location, amount


@rule
def _do_tasks(table: Tabletop, unit: Combatant) -> None:
    while table.task_count:
        table.task_count -= 1
        task = table.tasks[table.task_count]
        if task.kind == _ROLL_CRITICALS:
            _roll_criticals(table, unit, task.location, task.amount)
        elif task.kind == _HIT_A_SLOT:
            _hit_a_slot(table, unit, task.location)
        elif task.kind == _BURN:
            _burn(table, unit, task.location, task.amount)
        elif not unit.locations[task.location].structure:
            lose_location(table, unit, task.location, LOSS.EXPLOSION)


@rule
def _roll_criticals(table: Tabletop, unit: Combatant, location: int, modifier: int) -> None:
    count = CRITICALS_BY_ROLL[two_dice(table.dice) + modifier]
    if not count or unit.locations[location].lost:
        return
    if count == _BLOWS_OFF and not is_torso(location):
        note(table, ENTRY.CRITICAL, unit, location, EFFECT.BLOWN_OFF)
        blow_off(table, unit, location)
        return
    # Critical hits pass inward only from a location that had nothing to hit when the phase began.
    while _INWARD[location] != NONE:
        if unit.locations[location].opened or _slots_left(unit, location):
            break
        location = _INWARD[location]
    for _ in range(count):
        _leave(table, _HIT_A_SLOT, location)


@rule
def _slots_left(unit: Combatant, location: int) -> int:
    slots = 0
    for index in range(unit.component_count):
        component = unit.components[index]
        if component.location == location:
            slots += component.slots - component.hits
    return slots


@rule
def _hit_a_slot(table: Tabletop, unit: Combatant, location: int) -> None:
    slots = _slots_left(unit, location)
    if slots <= 0:
        return
    unit.locations[location].opened = True
    slot = pick(table.dice, slots)
    for index in range(unit.component_count):
        component = unit.components[index]
        if component.location == location:
            slot -= component.slots - component.hits
            if slot < 0:
                _hit_component(table, unit, index)
                return


@rule
def _hit_component(table: Tabletop, unit: Combatant, index: int) -> None:
    component = unit.components[index]
    if component.armored_slots:
        component.armored_slots -= 1
        return
    note(table, ENTRY.COMPONENT_HIT, unit, component.location, index)
    first_hit = not component.hits
    for other in range(unit.component_count):
        piece = unit.components[other]
        first_hit &= not (piece.hits and piece.equipment == component.equipment != NONE)
    break_component(table, unit, index)
    if first_hit:
        _explode(table, unit, index)


@rule
def _explode(table: Tabletop, unit: Combatant, index: int) -> None:
    """Set off a Mek's bin or weapon, if there is anything in it to explode."""
    component = unit.components[index]
    damage = component.explosion
    if component.kind == DEVICE.BIN:
        damage, component.rounds = damage * component.rounds, 0
        count_rounds(unit)
    if not damage:
        return
    cap = table.rulebook.explosion_caps[int(unit.locations[component.location].case_level > 0)]
    damage = min(damage, cap) if cap else damage
    unit.explosions += 1
    note(table, ENTRY.EXPLOSION, unit, component.location, index, damage)
    wound(table, unit, EXPLOSION_WOUNDS)
    if unit.design.auto_eject:
        eject(table, unit, LOSS.EXPLOSION)
    note(table, ENTRY.HIT, unit, component.location, damage, SOURCE.EXPLOSION)
    _leave(table, _BURN, component.location, damage)


@rule
def _burn(table: Tabletop, unit: Combatant, location: int, damage: int) -> None:
    """An explosion passes inward through the structure, until CASE vents it."""
    part, saved = unit.locations[location], False
    if part.case_level == _CASE_II:
        _vent(unit, location, damage - 1)
        damage, saved = 1, makes(table.dice, _CASE_II_SAVE)
    critical = part.structure > 0 and not saved
    damage = _gut(unit, location, damage)
    if damage and not part.case_level and _INWARD[location] != NONE:
        _leave(table, _BURN, _INWARD[location], damage)
    _leave(table, _BURN_OUT, location)
    if critical:
        _leave(table, _ROLL_CRITICALS, location)


@rule
def _vent(unit: Combatant, location: int, damage: int) -> None:
    """CASE II blows out a torso's rear armour, or up to half of a limb's."""
    part = unit.locations[location]
    if is_torso(location):
        part.rear_armor = max(part.rear_armor - damage, 0)
    else:
        part.armor = max(part.armor - min(damage, (part.full_armor + 1) // 2), 0)
