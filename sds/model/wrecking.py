"""What follows when a Mek loses a component or a location, or water gets into one."""

from sds.battle.hit_tables import TORSOS
from sds.battle.internals import Device
from sds.battle.words import Part
from sds.model.combatant import Combatant, changed
from sds.model.events import LocationLost, Loss
from sds.model.pilots import FATAL_HITS
from sds.model.state import State
from sds.model.systems import FATAL_ENGINE_HITS, LEG_ACTUATORS

_HANGING_ARMS = {Part.LEFT_TORSO: Part.LEFT_ARM, Part.RIGHT_TORSO: Part.RIGHT_ARM}
_VITALS = {Part.HEAD: Loss.HEAD, Part.CENTER_TORSO: Loss.CENTER_TORSO}
_BREACH_NUMBER = 10


def is_wreck(unit: Combatant) -> bool:
    """Whether the damage that a unit comes with has destroyed it already."""
    if unit.pilot_hits >= FATAL_HITS:
        return True
    if not unit.design.is_mek:
        return bool(unit.wear.lost)
    systems, dead = unit.systems, unit.wear.lost | unit.wear.flooded
    return bool(
        dead & _VITALS.keys()
        or systems.engine_hits >= FATAL_ENGINE_HITS
        or systems.hits_on(Device.COCKPIT)
    )


def break_component(state: State, unit: Combatant, index: int) -> None:
    """Mark one more of a component's slots as hit."""
    wear = unit.wear
    hits = changed(wear.hits, index, wear.hits[index] + 1)
    unit.wear_down(hits=hits, out=wear.out | unit.design.whole([index]))
    _feel_loss(state, unit, unit.design.components[index].kind)


def lose_location(state: State, unit: Combatant, location: Part, cause: Loss | None = None) -> None:
    """Destroy a location and all in it. `cause` stands in for the usual one if that is fatal."""
    design, wear = unit.design, unit.wear
    if location in wear.lost:
        return
    state.note(LocationLost(unit.id, location))
    unit.armor[location] = unit.rear_armor[location] = unit.structure[location] = 0
    inside = design.within(location)
    unit.wear_down(
        hits=tuple(
            design.components[index].slots if index in inside else hits
            for index, hits in enumerate(wear.hits)
        ),
        out=wear.out | design.whole(inside),
        lost=wear.lost | {location},
    )
    if location in _VITALS:
        state.destroy(unit, cause or _VITALS[location])
    elif unit.systems.engine_hits >= FATAL_ENGINE_HITS:
        state.destroy(unit, cause or Loss.ENGINE)
    if location in design.legs:
        unit.stagger("a lost leg", certain=True)
    if location in _HANGING_ARMS:
        blow_off(state, unit, _HANGING_ARMS[location])


def blow_off(state: State, unit: Combatant, limb: Part) -> None:
    design, wear = unit.design, unit.wear
    whole = (i for i in design.within(limb) if design.components[i].id is not None)
    unit.wear_down(blown_off=wear.blown_off | (frozenset(whole) - wear.out))
    lose_location(state, unit, limb)


def check_seals(state: State, unit: Combatant, location: Part, *, struck: bool = False) -> None:
    """A submerged location floods if it lacks armour, and may when it is struck."""
    if not unit.is_submerged(location) or location in unit.wear.lost:
        return
    bare = not unit.armor[location] or (location in TORSOS and not unit.rear_armor[location])
    if bare or (struck and state.dice.makes(_BREACH_NUMBER)):
        _flood(state, unit, location)


def check_all_seals(state: State, unit: Combatant) -> None:
    if unit.design.is_mek and unit.at.elevation < 0:
        for location in unit.structure:
            check_seals(state, unit, location)


def _flood(state: State, unit: Combatant, location: Part) -> None:
    design, wear = unit.design, unit.wear
    if location in wear.flooded or location in wear.lost:
        return
    state.note(LocationLost(unit.id, location, flooded=True))
    inside = design.within(location)
    unit.wear_down(out=wear.out | design.whole(inside), flooded=wear.flooded | {location})
    if location in _VITALS:
        state.destroy(unit, Loss.FLOODED)
    for index in inside:
        if index not in wear.out:
            _feel_loss(state, unit, design.components[index].kind)
    if location in _HANGING_ARMS:
        _flood(state, unit, _HANGING_ARMS[location])


def _feel_loss(state: State, unit: Combatant, kind: Device) -> None:
    if kind is Device.COCKPIT:
        state.destroy(unit, Loss.COCKPIT)
    elif kind is Device.ENGINE and unit.systems.engine_hits >= FATAL_ENGINE_HITS:
        state.destroy(unit, Loss.ENGINE)
    elif kind is Device.GYRO:
        unit.stagger("a gyro hit", certain=unit.systems.gyro_damage > 1)
    elif kind is Device.HIP or kind in LEG_ACTUATORS:
        unit.stagger("a leg actuator hit")
