"""Describes the model's units as the bridge describes MegaMek's."""

import math
from dataclasses import replace
from functools import lru_cache, partial

from sds.battle.internals import Component, Device, DeviceTrait, Internals
from sds.battle.state import Phase
from sds.battle.unit import Allegiance, Crew, Heat, Location, Mobility, Moved, Unit
from sds.battle.words import Kind, Motive, Part, Trait
from sds.formations.facts import DesignFacts
from sds.model import ratings
from sds.model.armament import weapons_of
from sds.model.combatant import Body, Combatant, toughness_of
from sds.model.design import Design
from sds.model.melee import club_damage
from sds.model.state import Pilot, State
from sds.model.systems import Systems
from sds.model.value import battle_value_of

_BUILT_IN = frozenset({Trait.MASC, Trait.C3, Trait.NO_TWIST, Trait.EXTENDED_TWIST})


def view_of(state: State, unit: Combatant, side: int) -> Unit:
    """A unit as a side sees it. Nothing in the model is hidden."""
    seen, systems = unit.design.unit, unit.systems
    own = unit.side == side
    entry = partial(
        Unit,
        unit.id,
        seen.name,
        Allegiance.OWN if own else Allegiance.ENEMY,
        owner=state.seats[unit.side].name,
        force=seen.force,
        kind=seen.kind,
        design=seen.design if own else None,
        tons=seen.tons,
        full_battle_value=seen.full_battle_value,
        crew=Crew(seen.crew.gunnery, ratings.piloting_of(unit), unit.pilot_hits, unit.unconscious),
        locations=locations_of(unit.body),
        engine_hits=systems.engine_hits,
        internals=_internals(systems),
    )
    if unit.removal:
        return entry(removal=unit.removal)
    moving = state.phase is Phase.MOVEMENT and not unit.done
    return entry(
        battle_value=battle_value_of(unit),
        stance=unit.stance,
        height=seen.height,
        mobility=Mobility(
            mode=seen.mobility.mode,
            walk=ratings.walk_of(unit),
            run=ratings.run_of(unit),
            jump=ratings.jump_of(unit),
            cool_walk=max(systems.walk, 0),
            spent=unit.spent if moving else 0,
        ),
        heat=_heat(unit, seen.heat) if seen.heat else None,
        weapons=weapons_of(systems),
        moved=None if moving or state.phase is Phase.DEPLOYMENT else unit.moved,
        done=unit.done,
        gyro_hits=systems.gyro_hits,
        traits=_traits(state, unit),
        club_damage=club_damage(unit),
    )


def shown_to(side: int, owner: int, view: Unit, facts: DesignFacts | None) -> Unit:
    """Any view of a unit as one side's. Only its owner is told the facts of its design."""
    if side == owner:
        return replace(view, allegiance=Allegiance.OWN, design=facts)
    return replace(view, allegiance=Allegiance.ENEMY, design=None)


@lru_cache(maxsize=64)
def view_of_pilot(pilot: Pilot, owner: str, side: int) -> Unit:
    return Unit(
        pilot.id,
        f"Ejected pilot {pilot.id}",
        Allegiance.OWN if pilot.side == side else Allegiance.ENEMY,
        owner=owner,
        kind=Kind.PILOT,
        stance=pilot.stance,
        height=0,
        mobility=Mobility(Motive.FOOT),
        locations=(Location(Part.TROOPERS, structure=1, full_structure=1),),
        moved=Moved() if pilot.done else None,
        done=pilot.done,
    )


@lru_cache(maxsize=1024)
def locations_of(body: Body) -> tuple[Location, ...]:
    design, wear = body.systems.design, body.systems.wear
    toughness, live_bins = toughness_of(design), tuple(body.systems.live_bins)
    return tuple(
        _location(
            design,
            wear.hits,
            live_bins,
            name,
            (math.ceil(armor / toughness), math.ceil(rear / toughness), structure),
        )
        for name, armor, rear, structure in zip(
            design.locations, body.armor, body.rear_armor, body.structure, strict=True
        )
    )


def _heat(unit: Combatant, seen: Heat) -> Heat:
    return Heat(
        level=unit.heat,
        sinking=ratings.sinking_of(unit),
        idle=ratings.idle_heat_of(unit),
        walking=seen.walking,
        running=seen.running,
        jumping=seen.jumping[: unit.systems.jump],
        built=unit.built_heat + unit.outside_heat,
    )


@lru_cache(maxsize=4096)
def _location(
    design: Design,
    hits: tuple[int, ...],
    live_bins: tuple[int, ...],
    name: Part,
    points: tuple[int, int, int],
) -> Location:
    seen = design.locations[name]
    armor, rear, structure = points

    def slots(indices: tuple[int, ...]) -> int:
        return sum(design.components[index].slots - hits[index] for index in indices)

    bins = tuple(index for index in design.find(Device.BIN, name) if index in live_bins)
    return Location(
        name=name,
        armor=armor,
        rear_armor=rear,
        structure=structure,
        full_armor=seen.full_armor,
        full_rear_armor=seen.full_rear_armor,
        full_structure=seen.full_structure,
        slots=slots(design.within(name)),
        engine_slots=slots(design.find(Device.ENGINE, name)),
        gyro_slots=slots(design.find(Device.GYRO, name)),
        explosive_slots=slots(bins),
        case_level=seen.case_level if structure else 0,
    )


def _traits(state: State, unit: Combatant) -> frozenset[Trait]:
    systems, is_mek, vehicle = unit.systems, unit.design.is_mek, unit.wear.vehicle
    turret_turns = not (vehicle.turret_locked or vehicle.turret_jammed)
    holding = {
        Trait.IMMOBILE: unit.immobile,
        Trait.STUCK: unit.stuck_by is not None,
        Trait.MAY_RAM: not unit.immobile,
        Trait.SHUT_DOWN: unit.shut_down,
        Trait.CRIPPLED: ratings.is_crippled(unit),
        Trait.SPOTTING: unit.spotting is not None,
        Trait.MAY_FLEE: may_flee(state, unit),
        Trait.MAY_EJECT: is_mek and not unit.unconscious,
        Trait.CANNOT_KICK: bool(systems.bad_hips or systems.lost_legs),
        Trait.CANNOT_STAND: bool(unit.stance and unit.at.prone and not ratings.can_stand(unit)),
        Trait.RUN_ROLL: systems.rolls_to_run and unit.can_fall,
        Trait.JUMP_ROLL: systems.rolls_to_land,
        Trait.TSM: systems.has_myomer,
        Trait.STEALTH: ratings.is_hidden(unit),
        Trait.ECM: systems.has_ecm and not unit.shut_down,
        Trait.AMS: bool(systems.anti_missile_systems),
        Trait.TURRET: Part.TURRET in unit.structure and turret_turns,
    }
    return (unit.design.unit.traits & _BUILT_IN).union(t for t, holds in holding.items() if holds)


def may_flee(state: State, unit: Combatant) -> bool:
    if unit.stance is None or unit.stance.prone or not unit.awake or not ratings.walk_of(unit):
        return False
    x, y = unit.stance.hex
    return x in (0, state.board.width - 1) or y in (0, state.board.height - 1)


@lru_cache(maxsize=1024)
def _internals(systems: Systems) -> Internals:
    design, wear, first = systems.design, systems.wear, systems.design.first_wear
    components = list(design.components)
    now = zip(wear.hits, wear.armored_slots, wear.rounds, strict=True)
    then = zip(first.hits, first.armored_slots, first.rounds, strict=True)
    worn = {index for index, (a, b) in enumerate(zip(now, then, strict=True)) if a != b}
    states = {DeviceTrait.JAMMED: wear.jammed, DeviceTrait.BLOWN_OFF: wear.blown_off}
    for index in worn | (wear.out ^ first.out) | (wear.jammed ^ first.jammed):
        seen = components[index]
        components[index] = _component(
            seen,
            wear.hits[index],
            wear.armored_slots[index],
            wear.rounds[index] if seen.kind is Device.BIN else seen.amount,
            index in wear.out and seen.id is not None,
            frozenset(trait for trait, having in states.items() if index in having),
        )
    return replace(
        design.internals,
        components=tuple(components),
        breached=wear.flooded,
        vehicle=None if design.is_mek else wear.vehicle,
    )


@lru_cache(maxsize=4096)
def _component(
    seen: Component,
    hits: int,
    armored_slots: int,
    amount: int,
    disabled: bool,
    states: frozenset[DeviceTrait],
) -> Component:
    traits = seen.traits - {DeviceTrait.JAMMED} | states
    return replace(
        seen,
        hits=hits,
        armored_slots=armored_slots,
        amount=amount,
        disabled=disabled,
        traits=traits,
    )
