"""The heat phase: sinking, shutdown, ammunition and the pilot."""

from sds.battle.heat import AUTOMATIC_SHUTDOWN, explosion_number, shutdown_number
from sds.battle.internals import Build, Device
from sds.model import damage, falls, pilots, ratings, wrecking
from sds.model.combatant import Combatant
from sds.model.events import Shutdown
from sds.model.state import State

_MOST_OUTSIDE_HEAT = 15
_WOUNDING_HEAT = (15, 25)
"""With life support hit, the pilot takes a hit for each of these that is reached."""
_TOO_HOT_TO_HIDE, _TOO_CLOSE_TO_HIDE = 9, 4


def heat_after(unit: Combatant) -> int:
    """The level that a Mek will have once this round's heat has been added and sunk."""
    made = unit.built_heat + ratings.idle_heat_of(unit) + min(unit.outside_heat, _MOST_OUTSIDE_HEAT)
    return max(unit.heat + max(made, 0) - ratings.sinking_of(unit), 0)


def resolve_heat(state: State, unit: Combatant) -> None:
    if not unit.design.is_mek:
        return
    unit.heat = heat_after(unit)
    unit.built_heat = unit.outside_heat = 0
    _check_reactor(state, unit)
    number = explosion_number(unit.heat) - (Build.LASER_SINKS in unit.design.internals.traits)
    if number > 0 and unit.systems.live_bins and not state.dice.makes(number):
        _cook_off(state, unit)
    wounds = sum(unit.heat >= level for level in _WOUNDING_HEAT)
    if wounds and unit.systems.hits_on(Device.LIFE_SUPPORT):
        pilots.wound(state, unit, wounds)


def set_stealth(state: State, unit: Combatant) -> None:
    """Switch stealth armour as SDS's bridge does: on while it is cool and no enemy is close."""
    if unit.systems.can_hide:
        ranges = (unit.at.hex.distance(enemy.at.hex) for enemy in state.enemies_of(unit))
        unit.hiding = unit.heat < _TOO_HOT_TO_HIDE and all(r > _TOO_CLOSE_TO_HIDE for r in ranges)


def _check_reactor(state: State, unit: Combatant) -> None:
    """The same roll keeps a reactor running and starts it again."""
    number = shutdown_number(unit.heat)
    can_try = unit.heat < AUTOMATIC_SHUTDOWN and not unit.unconscious
    running = not number or (can_try and state.dice.makes(number))
    if not running and not unit.shut_down:
        state.note(Shutdown(unit.id))
        unit.stagger(falls.SHUTDOWN, certain=True)
    unit.shut_down = not running


def _cook_off(state: State, unit: Combatant) -> None:
    """The bin whose rounds do most damage explodes, and of equals the fullest."""
    components, rounds = unit.design.components, unit.wear.rounds
    index = max(unit.systems.live_bins, key=lambda i: (components[i].explosion, rounds[i]))
    wrecking.break_component(state, unit, index)
    damage.explode(state, unit, index)
