"""Rolls for what ice, bog, fire and magma do to a unit. `sds.battle.hazards` has their numbers."""

from sds.battle.footing import LIQUID_MAGMA, NO_ROLL
from sds.battle.hazards import (
    BREAKS_FROM,
    ESCAPES_FIRE,
    FIRE_CRITICAL_MODIFIER,
    HEAT,
    HEAT_IN_PASSING,
    Visit,
)
from sds.rules.codes import HARM, LOSS, NONE, NOWHERE, PART, REASON, SOURCE, VISIT
from sds.rules.combatant import Combatant
from sds.rules.compiling import rule
from sds.rules.damage import hit
from sds.rules.dice import makes, one_die, two_dice
from sds.rules.falls import fall, keeps_footing
from sds.rules.hits import impact_on
from sds.rules.places import give_way, place, shares_hex, stand_in
from sds.rules.protomeks import lose_protomek_location, roll_protomek_location
from sds.rules.ratings import can_fall, piloting_of, skims
from sds.rules.state import State, Tabletop, TerrainRow, destroy
from sds.rules.vehicles import roll_critical

_BREAKS_FROM = BREAKS_FROM[Visit.ENTERING], BREAKS_FROM[Visit.LANDING]
_LIQUID_HEAT, _LIQUID_HEAT_IN_PASSING = 10, 5
_BARE = -1


@rule
def arrive(state: State, unit: Combatant, visit: int, paved: bool = False) -> bool:
    """Meet the hazards of the hex that a unit has come into. Returns whether it can go on."""
    was_prone, crust = unit.prone, _underfoot(state, unit).magma
    if not (skims(unit) or unit.design.squad):
        if _underfoot(state, unit).ice and _underfoot(state, unit).water:
            _tread_ice(state, unit, visit)
        if crust and one_die(state.table.dice) >= _BREAKS_FROM[visit]:
            _give_way(state, unit, False)
    if unit.loss != NONE:
        return False
    _burn(state, unit)
    bog = NO_ROLL if paved else _underfoot(state, unit).bog_modifier
    if bog != NO_ROLL and (visit == VISIT.LANDING or not _pulls_free(state.table, unit, bog)):
        unit.stuck_by = visit
    return unit.loss == NONE and unit.stuck_by == NONE and (was_prone or not unit.prone)


@rule
def leave(state: State, unit: Combatant) -> None:
    """A Mek gains heat from each hot hex that it walks or jumps out of."""
    _warm(unit, _underfoot(state, unit), HEAT_IN_PASSING, _LIQUID_HEAT_IN_PASSING)


@rule
def stay(state: State, unit: Combatant) -> None:
    """What a hex does to a unit that ends the round in it."""
    _warm(unit, _underfoot(state, unit), HEAT, _LIQUID_HEAT)
    _burn(state, unit)


@rule
def set_out(state: State, unit: Combatant) -> None:
    """Liquid magma burns a unit that begins a move in it."""
    if _underfoot(state, unit).magma >= LIQUID_MAGMA:
        _scald(state.table, unit)


@rule
def struggle(state: State, unit: Combatant) -> None:
    """A unit that is stuck tries to get free as each round begins."""
    if unit.stuck_by != NONE:
        bog = _underfoot(state, unit).bog_modifier
        if bog == NO_ROLL or _pulls_free(state.table, unit, bog):
            unit.stuck_by = NONE


@rule
def _pulls_free(table: Tabletop, unit: Combatant, modifier: int) -> bool:
    return makes(table.dice, piloting_of(unit) + modifier)


@rule
def _underfoot(state: State, unit: Combatant) -> TerrainRow:
    """A roof is above whatever else its hex holds, and a passenger touches no ground."""
    return state.terrain[unit.layer, _BARE if unit.elevation > 0 or unit.hex == NONE else unit.hex]


@rule
def _warm(unit: Combatant, ground: TerrainRow, heat: int, in_liquid_magma: int) -> None:
    if unit.design.mek:
        unit.outside_heat += heat * ground.fire
        unit.outside_heat += (
            in_liquid_magma if ground.magma >= LIQUID_MAGMA else heat * ground.magma
        )


@rule
def _burn(state: State, unit: Combatant) -> None:
    table = state.table
    in_flames = not unit.design.mek and _underfoot(state, unit).fire
    if in_flames and not makes(table.dice, ESCAPES_FIRE):
        if unit.design.squad:
            destroy(table, unit, LOSS.TROOPERS)
        elif unit.design.protomek:
            lose_protomek_location(table, unit, roll_protomek_location(table.dice, unit, False))
        else:
            roll_critical(table, unit, PART.FRONT, FIRE_CRITICAL_MODIFIER)


@rule
def _tread_ice(state: State, unit: Combatant, visit: int) -> None:
    if one_die(state.table.dice) >= _BREAKS_FROM[visit]:
        _give_way(state, unit, True)
    elif visit == VISIT.LANDING and can_fall(unit):
        keeps_footing(state.table, unit, REASON.LANDING_ON_ICE)


@rule
def _give_way(state: State, unit: Combatant, ice: bool) -> None:
    """Take the surface from under a unit, and from under any other in its hex."""
    give_way(state, unit.hex)
    _drop_through(state, unit, ice)
    for other in state.units:
        if shares_hex(unit, other, unit.hex):
            _drop_through(state, other, ice)


@rule
def _drop_through(state: State, unit: Combatant, ice: bool) -> None:
    ground = state.terrain[unit.layer, unit.hex]
    place(state, unit, unit.hex, unit.elevation)
    if not ice:
        _scald(state.table, unit)
    elif not skims(unit):
        stand_in(state, unit, unit.hex, unit.facing)
        if unit.design.mek:
            fall(state.table, unit, REASON.BROKEN_ICE, levels=ground.water)
        elif not unit.design.protomek:
            destroy(state.table, unit, LOSS.FLOODED)


@rule
def _scald(table: Tabletop, unit: Combatant) -> None:
    """Liquid magma burns a Mek's legs, or all of one that lies in it."""
    if unit.design.mek:
        for location in range(NOWHERE):
            part = unit.locations[location]
            if part.leg or (part.present and unit.prone):
                damage = two_dice(table.dice)
                hit(table, unit, impact_on(location), damage, SOURCE.MAGMA, HARM.OTHER)
    elif not skims(unit):
        destroy(table, unit, LOSS.MAGMA)
