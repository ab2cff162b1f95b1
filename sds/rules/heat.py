"""The heat phase: sinking, shutdown, ammunition and the pilot."""

from sds.battle.heat import AUTOMATIC_SHUTDOWN, explosion_number, heat_modifier, shutdown_number
from sds.rules.codes import ENTRY, NONE, REASON
from sds.rules.combatant import Combatant
from sds.rules.compiling import rule
from sds.rules.damage import cook_off
from sds.rules.dice import makes
from sds.rules.pilots import owe_roll, wound
from sds.rules.places import distance_between
from sds.rules.ratings import are_enemies, can_hide, idle_heat_of, sinking_of
from sds.rules.state import State, Tabletop, note

_SCALE = range(AUTOMATIC_SHUTDOWN + 1)
_AIM_MODIFIERS = tuple(map(heat_modifier, _SCALE))
_SHUTDOWN_NUMBERS = tuple(map(shutdown_number, _SCALE))
_EXPLOSION_NUMBERS = tuple(map(explosion_number, _SCALE))
_MOST_OUTSIDE_HEAT = 15
_WOUNDING_HEAT = (15, 25)
"""With life support hit, the pilot takes a hit for each of these that is reached."""
_TOO_HOT_TO_HIDE, _TOO_CLOSE_TO_HIDE = 9, 4


@rule
def aim_modifier(heat: int) -> int:
    return _AIM_MODIFIERS[min(heat, AUTOMATIC_SHUTDOWN)]


@rule
def heat_after(unit: Combatant) -> int:
    """The level that a Mek will have once this round's heat has been added and sunk."""
    made = unit.built_heat + idle_heat_of(unit) + min(unit.outside_heat, _MOST_OUTSIDE_HEAT)
    return max(unit.heat + max(made, 0) - sinking_of(unit), 0)


@rule
def resolve_heat(table: Tabletop, unit: Combatant) -> None:
    if unit.design.mek:
        unit.heat = heat_after(unit)
        _check_reactor(table, unit)
        _check_ammunition(table, unit)
        _check_life_support(table, unit)
    unit.built_heat = unit.outside_heat = 0


@rule
def set_stealth(state: State, unit: Combatant) -> None:
    """Switch stealth armour as SDS's bridge does: on while it is cool and no enemy is close."""
    if can_hide(unit):
        unit.hiding = unit.heat < _TOO_HOT_TO_HIDE
        for other in state.units:
            if are_enemies(unit, other) and distance_between(unit, other) <= _TOO_CLOSE_TO_HIDE:
                unit.hiding = False


@rule
def _check_reactor(table: Tabletop, unit: Combatant) -> None:
    """The same roll keeps a reactor running and starts it again."""
    number = _SHUTDOWN_NUMBERS[min(unit.heat, AUTOMATIC_SHUTDOWN)]
    can_try = unit.heat < AUTOMATIC_SHUTDOWN and not unit.crew.unconscious
    running = number == 0 or (can_try and makes(table.dice, number))
    if not running and not unit.shut_down:
        note(table, ENTRY.SHUTDOWN, unit)
        owe_roll(unit, REASON.SHUTDOWN, certain=True)
    unit.shut_down = not running


@rule
def _check_ammunition(table: Tabletop, unit: Combatant) -> None:
    number = _EXPLOSION_NUMBERS[min(unit.heat, AUTOMATIC_SHUTDOWN)] - unit.design.laser_sinks
    worst = _worst_bin(unit) if number > 0 else NONE
    if worst != NONE and not makes(table.dice, number):
        cook_off(table, unit, worst)


@rule
def _worst_bin(unit: Combatant) -> int:
    """The bin whose rounds do most damage, and of equals the fullest."""
    worst, explosion, rounds = NONE, 0, 0
    for index in range(unit.component_count):
        each = unit.components[index]
        worse = each.explosion > explosion or (each.explosion == explosion and each.rounds > rounds)
        if worse and each.live:
            worst, explosion, rounds = index, each.explosion, each.rounds
    return worst


@rule
def _check_life_support(table: Tabletop, unit: Combatant) -> None:
    wounds = 0
    for level in _WOUNDING_HEAT:
        wounds += unit.heat >= level
    if wounds and unit.systems.life_support_hits:
        wound(table, unit, wounds)
