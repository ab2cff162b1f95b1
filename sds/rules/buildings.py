"""Damage to a building, what it does to the troops inside and the turrets on top, and collapse."""

from sds.rules.codes import CHART, DEVICE, EFFECT, ENTRY, LOSS, NONE, PART, REASON, SIDE, SOURCE
from sds.rules.combatant import Combatant
from sds.rules.compiling import rule
from sds.rules.damage import batter
from sds.rules.dice import one_die, two_dice
from sds.rules.falls import fall, tumble
from sds.rules.places import give_way, place, structure_in
from sds.rules.ratings import is_on_board
from sds.rules.state import State, destroy, note
from sds.rules.systems import take_stock
from sds.rules.vehicles import effect_on, suffer

_TENTHS = 10
_CRUSHED_PLATOON, _CRUSHED_OTHER_TROOPS = 3, 2
_TURRET_CRITICALS = (
    *(NONE,) * 6,
    *(EFFECT.WEAPON_JAMMED, EFFECT.STUNNED, EFFECT.WEAPON_DESTROYED, EFFECT.CREW_KILLED),
    *(EFFECT.TURRET_JAMMED, EFFECT.AMMUNITION, NONE),
)
"""By the roll."""
_LOCKS_FROM = 4  # on one die


@rule
def is_sheltered(unit: Combatant) -> bool:
    """Whether it can be reached only by firing at its building."""
    return unit.design.emplaced or (unit.design.squad and unit.indoors)


@rule
def shoot_building(state: State, index: int, damage: int) -> None:
    """A share of a shot gets through to the troops inside, and tells on a platoon as one gun."""
    damage_building(state, index, damage)
    through = int(damage * structure_in(state, index).share_let_in + 0.5)
    for unit in state.units:
        if is_on_board(unit) and unit.hex == index and unit.design.squad and unit.indoors:
            points = _tenth(through) if unit.design.platoon else through
            batter(state.table, unit, points, SIDE.FRONT, SOURCE.WEAPON)


@rule
def damage_building(state: State, index: int, damage: int) -> None:
    """A hit for over a tenth of its strength may harm a turret on it."""
    building = structure_in(state, index)
    if not (building.strength and damage):
        return
    building.strength, state.table.shaken = max(building.strength - damage, 0), True
    for unit in state.units:
        mounted = is_on_board(unit) and unit.hex == index and unit.design.emplaced
        if mounted and building.strength and damage > _tenth(building.sound_strength):
            _shake_turret(state, unit)


@rule
def settle_buildings(state: State) -> None:
    """As a phase ends, a hex comes down if it has no strength left or too much on a floor."""
    for index in range(state.grid.size if state.table.shaken else 0):
        building = structure_in(state, index)
        if building.floors and (not building.strength or _is_overloaded(state, index)):
            _collapse(state, index)
        building.sound_strength = building.strength
    for unit in state.units:
        if state.table.shaken and is_on_board(unit):
            unit.walls = structure_in(state, unit.hex).strength
    state.table.shaken = False


@rule
def _tenth(points: int) -> int:
    return (points + _TENTHS - 1) // _TENTHS


@rule
def _is_overloaded(state: State, index: int) -> bool:
    building, tons = structure_in(state, index), 0.0
    for unit in state.units:
        if is_on_board(unit) and unit.hex == index and 0 < unit.elevation <= building.floors:
            tons += unit.tons
    return tons > building.strength


@rule
def _collapse(state: State, index: int) -> None:
    building = structure_in(state, index)
    floors, strength = int(building.floors), int(building.sound_strength)
    give_way(state, index)
    for unit in state.units:
        if is_on_board(unit) and unit.hex == index:
            floor = int(unit.elevation)
            place(state, unit, index, floor if floor > floors else 0)
            if unit.design.emplaced:
                destroy(state.table, unit, LOSS.COLLAPSE)
            elif floor <= floors:
                _bury(state, unit, _tenth(strength * max(floors - floor, 1)), floor)


@rule
def _bury(state: State, unit: Combatant, damage: int, floor: int) -> None:
    """The floors above come down on a unit, and it falls from its own."""
    if unit.design.squad:
        soft = unit.design.platoon and not unit.design.mechanized
        damage *= _CRUSHED_PLATOON if soft else _CRUSHED_OTHER_TROOPS
    batter(state.table, unit, damage, SIDE.FRONT, SOURCE.COLLAPSE, CHART.FULL)
    if floor and unit.design.mek:
        fall(state.table, unit, REASON.COLLAPSE, 0, floor)
    elif floor:
        tumble(state.table, unit, floor)


@rule
def _shake_turret(state: State, unit: Combatant) -> None:
    table = state.table
    effect = _TURRET_CRITICALS[two_dice(table.dice)]
    if effect == EFFECT.TURRET_JAMMED and one_die(table.dice) >= _LOCKS_FROM:
        effect = EFFECT.TURRET_LOCKED
    effect = NONE if effect == NONE else effect_on(unit, PART.GUN, effect)
    if effect == EFFECT.AMMUNITION:
        _explode_magazine(state, unit)
    elif effect != NONE:
        suffer(table, unit, PART.GUN, effect)


@rule
def _explode_magazine(state: State, unit: Combatant) -> None:
    """It is the building that takes the damage."""
    building, damage = structure_in(state, unit.hex), 0
    for index in range(unit.component_count):
        each = unit.components[index]
        if each.kind == DEVICE.BIN and not each.out:
            each.out, damage = True, damage + each.rounds * each.explosion
    take_stock(unit)
    if damage:
        unit.explosions += 1
        note(state.table, ENTRY.EXPLOSION, unit, PART.GUN, NONE, damage)
        building.strength = max(building.strength - damage, 0)
