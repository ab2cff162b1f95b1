"""Rolls for what ice, bog, fire and magma do to a unit. `sds.battle.hazards` has their numbers."""

from dataclasses import replace

from sds.battle.board import Ground, Terrain
from sds.battle.footing import LIQUID_MAGMA, Chassis, Traction
from sds.battle.hazards import (
    BREAKS_FROM,
    ESCAPES_FIRE,
    FIRE_CRITICAL_MODIFIER,
    HEAT,
    HEAT_IN_PASSING,
    Visit,
    bog_modifier,
    is_hazardous,
)
from sds.battle.words import Feature, Part
from sds.model import damage, falls, vehicles
from sds.model.combatant import Combatant
from sds.model.events import Loss, Source
from sds.model.hits import Impact
from sds.model.ratings import piloting_of
from sds.model.routes import stance_in
from sds.model.state import State

_LIQUID_HEAT, _LIQUID_HEAT_IN_PASSING = 10, 5


def arrive(state: State, unit: Combatant, visit: Visit, *, paved: bool = False) -> bool:
    """Meet the hazards of the hex that a unit has come into. Returns whether it can go on."""
    ground, upright = _underfoot(state, unit), not unit.at.prone
    if not is_hazardous(ground, Chassis(unit.traction)):
        return not unit.loss
    if unit.traction is not Traction.HOVER:
        if ground.amount(Feature.ICE):
            _tread_ice(state, unit, visit)
        if ground.amount(Feature.MAGMA) and state.dice.one() >= BREAKS_FROM[visit]:
            _melt(state, unit)
    if unit.loss:
        return False
    _burn(state, unit)
    modifier = None if paved else bog_modifier(_underfoot(state, unit), Chassis(unit.traction))
    if modifier is not None and (visit is Visit.LANDING or not _pulls_free(state, unit, modifier)):
        unit.stuck_by = visit
    return not (unit.loss or unit.stuck_by or (upright and unit.at.prone))


def leave(state: State, unit: Combatant) -> None:
    """A Mek gains heat from each hot hex that it walks out of."""
    _warm(state, unit, HEAT_IN_PASSING, _LIQUID_HEAT_IN_PASSING)


def stay(state: State, unit: Combatant) -> None:
    """What a hex does to a unit that ends the round in it."""
    _warm(state, unit, HEAT, _LIQUID_HEAT)
    _burn(state, unit)
    if _underfoot(state, unit).amount(Feature.MAGMA) >= LIQUID_MAGMA and not unit.moved.hexes:
        _scald(state, unit)


def struggle(state: State, unit: Combatant) -> None:
    """A unit that is stuck tries to get free as each round begins."""
    if unit.stuck_by:
        modifier = bog_modifier(_underfoot(state, unit), Chassis(unit.traction))
        if modifier is None or _pulls_free(state, unit, modifier):
            unit.stuck_by = None


def _pulls_free(state: State, unit: Combatant, modifier: int) -> bool:
    return state.dice.makes(piloting_of(unit) + modifier)


def _underfoot(state: State, unit: Combatant) -> Ground:
    """A bridge or a roof is above whatever else its hex holds."""
    ground = state.board[unit.at.hex]
    return Ground() if unit.at.elevation > 0 or ground.find(Feature.BRIDGE) else ground


def _warm(state: State, unit: Combatant, heat: int, in_liquid_magma: int) -> None:
    if unit.design.is_mek:
        ground = _underfoot(state, unit)
        magma = ground.amount(Feature.MAGMA)
        unit.outside_heat += heat * bool(ground.amount(Feature.FIRE))
        unit.outside_heat += in_liquid_magma if magma >= LIQUID_MAGMA else heat * magma


def _burn(state: State, unit: Combatant) -> None:
    in_flames = not unit.design.is_mek and _underfoot(state, unit).amount(Feature.FIRE)
    if in_flames and not state.dice.makes(ESCAPES_FIRE):
        vehicles.roll_critical(state, unit, Part.FRONT, FIRE_CRITICAL_MODIFIER)


def _tread_ice(state: State, unit: Combatant, visit: Visit) -> None:
    over_water = state.board[unit.at.hex].amount(Feature.WATER)
    if over_water and state.dice.one() >= BREAKS_FROM[visit]:
        for victim in _give_way(state, unit, Feature.ICE):
            victim.stance = stance_in(state, victim, victim.at.hex, victim.at.facing)
            if victim.design.is_mek:
                falls.fall(state, victim, "ice that broke", levels=over_water)
            else:
                state.destroy(victim, Loss.FLOODED)
    elif visit is Visit.LANDING and unit.can_fall:
        falls.keeps_footing(state, unit, "landing on ice")


def _melt(state: State, unit: Combatant) -> None:
    for victim in _give_way(state, unit, Feature.MAGMA, Terrain(Feature.MAGMA, LIQUID_MAGMA)):
        _scald(state, victim)


def _give_way(state: State, unit: Combatant, crust: Feature, *beneath: Terrain) -> list[Combatant]:
    """Take the surface from under a unit, and return those that it bore."""
    place, ground = unit.at.hex, state.board[unit.at.hex]
    left = (terrain for terrain in ground.terrains if terrain.name != crust)
    state.board = state.board.with_ground(place, replace(ground, terrains=(*left, *beneath)))
    there = (unit, *state.occupants(place, besides=unit))
    return [each for each in there if each.traction is not Traction.HOVER]


def _scald(state: State, unit: Combatant) -> None:
    """Liquid magma burns a Mek's legs, or all of one that lies in it."""
    if unit.design.is_mek:
        for location in tuple(unit.structure) if unit.at.prone else unit.design.legs:
            damage.hit(state, unit, Impact(location, Source.MAGMA), state.dice.two())
    elif unit.traction is not Traction.HOVER:
        state.destroy(unit, Loss.MAGMA)
