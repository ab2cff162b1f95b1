"""Describes the model's units as the bridge describes MegaMek's."""

from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, cast

import numpy as np

from sds.battle.hexes import Hex
from sds.battle.internals import Component, Device, DeviceTrait, Internals, VehicleDamage
from sds.battle.jit import Array
from sds.battle.state import Phase
from sds.battle.unit import (
    Allegiance,
    Crew,
    Heat,
    Load,
    Location,
    Mobility,
    Moved,
    Removal,
    Stance,
    Unit,
    Weapon,
)
from sds.battle.words import Feature, Gait, Kind, LoadTrait, Motive, Part, Trait
from sds.formations.facts import DesignFacts
from sds.model.design import Design
from sds.model.position import GamePosition
from sds.model.terrain import BUILDS
from sds.model.wear import VEHICLE_FIELDS, toughness_of
from sds.rules.codes import DEVICE, NONE, SLOTS, USE, code, place_of, words
from sds.rules.combatant import Combatant, ComponentRow, LoadRow, LocationRow
from sds.rules.records import layout
from sds.rules.sheet import RecordSheet, sheet_of
from sds.rules.transport import has_room_for
from sds.rules.words import Loss

_BUILT_IN = BUILDS | {Trait.NO_TWIST, Trait.EXTENDED_TWIST, Trait.ANTI_MEK}
_REMOVALS = {
    Loss.RETREATED: "retreated",
    Loss.EJECTED: "ejected",
    Loss.SKIDDED_OFF: "pushed",
    Loss.PUSHED_OFF: "pushed",
}
_WEAR = ("hits", "armored_slots", "rounds", "out", "jammed", "blown_off")
_POINTS = ("armor", "rear_armor", "structure")


def view_of(position: GamePosition, index: int, side: int) -> Unit:
    """A unit as a side sees it. Nothing in the model is hidden."""
    piece, row = position.pieces[index], position.state.units[index]
    design, seen, sheet = piece.design, piece.design.unit, sheet_of(row)
    own, systems, crew = piece.side == side, row.systems, row.crew
    # What follows from a part of the row is kept under its bytes, since it seldom changes.
    components, locations = _bytes(row.components, row.component_count), _bytes(row.locations)
    entry = partial(
        Unit,
        piece.id,
        piece.name,
        Allegiance.OWN if own else Allegiance.ENEMY,
        owner=position.seats[piece.side].name,
        force=piece.force,
        kind=seen.kind,
        design=seen.design if own else None,
        tons=seen.tons,
        full_battle_value=seen.full_battle_value,
        crew=Crew(seen.crew.gunnery, sheet.piloting, int(crew.hits), bool(crew.unconscious)),
        locations=_mount(position, row) or _locations(design, locations, components),
        engine_hits=int(systems.engine_hits),
        internals=seen.internals and _internals(design, row, locations, components),
    )
    if not row.in_play:
        cause = _REMOVALS.get(words(Loss)[row.loss], "destroyed")
        return entry(removal=Removal(int(row.last_round), cause))
    phase, boosted = position.phase, sheet.boosted_run > sheet.run
    moving = phase is Phase.MOVEMENT and not row.done
    early = phase is Phase.TARGETING and not position.state.table.tagging
    traits = _traits(seen.traits, sheet.traits)
    return entry(
        battle_value=sheet.battle_value,
        stance=_stance(position, row),
        height=seen.height,
        mobility=Mobility(
            mode=seen.mobility.mode,
            walk=sheet.walk,
            run=sheet.run,
            jump=sheet.jump,
            cool_walk=max(int(systems.walk), 0),
            spent=int(row.spent) if moving else 0,
            boosted_run=sheet.boosted_run * boosted,
            boost_number=sheet.boost_number * boosted,
        ),
        heat=_heat(row, sheet, seen.heat) if seen.heat else None,
        weapons=_weapons(design, _bytes(row.loads, row.load_count), int(systems.troopers)),
        moved=None if moving or early or phase is Phase.DEPLOYMENT else _moved(position, row),
        done=bool(row.done),
        gyro_hits=int(systems.gyro_hits),
        traits=traits,
        club_damage=sheet.club_damage,
        carried_by=_id_of(position, row.carried_by),
        swarming=_id_of(position, row.clings_to),
        can_load=_loadable(position, row) if row.design.troop_space else (),
        network=int(row.network) * (Trait.C3 in traits),
    )


def shown_to(side: int, owner: int, view: Unit, facts: DesignFacts | None) -> Unit:
    """Any view of a unit as one side's. Only its owner is told the facts of its design."""
    if side == owner:
        return replace(view, allegiance=Allegiance.OWN, design=facts)
    return replace(view, allegiance=Allegiance.ENEMY, design=None)


def views_of_pilots(position: GamePosition, side: int) -> tuple[Unit, ...]:
    table = position.state.table
    return tuple(
        _pilot(number, position.hex_at(index), position.seats[owner].name, owner == side, done)
        for number, index, owner, done in cast(Array, table.pilots)[: table.pilot_count].tolist()
    )


@lru_cache(maxsize=64)
def _pilot(number: int, place: Hex, owner: str, own: bool, done: bool) -> Unit:
    return Unit(
        number,
        f"Ejected pilot {number}",
        Allegiance.OWN if own else Allegiance.ENEMY,
        owner=owner,
        kind=Kind.PILOT,
        stance=Stance(place, 0, 0),
        height=0,
        mobility=Mobility(Motive.FOOT),
        locations=(Location(Part.TROOPERS, structure=1, full_structure=1),),
        moved=Moved() if done else None,
        done=done,
    )


def _id_of(position: GamePosition, index: int) -> int | None:
    return None if index == NONE else position.pieces[index].id


def _loadable(position: GamePosition, carrier: Combatant) -> tuple[int, ...]:
    state = position.state
    others = zip(position.pieces, state.units, strict=True)
    return tuple(p.id for p, row in others if row.hex != NONE and has_room_for(state, carrier, row))


def _mount(position: GamePosition, row: Combatant) -> tuple[Location, ...]:
    """A turret's one location has the strength of its building."""
    if not row.design.emplaced or row.hex == NONE:
        return ()
    full = position.first_board[position.hex_at(row.hex)].amount(Feature.BUILDING_STRENGTH)
    return (Location(Part.GUN, structure=int(row.walls), full_structure=max(full, int(row.walls))),)


def _bytes(rows: Any, count: int | None = None) -> bytes:
    return bytes(np.frombuffer(rows[:count], np.uint8))


@lru_cache(maxsize=1024)
def _traits(seen: frozenset[Trait], now: int) -> frozenset[Trait]:
    return (seen & _BUILT_IN).union(trait for trait in Trait if now >> code(trait) & 1)


def _stance(position: GamePosition, row: Combatant) -> Stance | None:
    if row.hex == NONE:
        return None
    place = position.hex_at(row.hex)
    return Stance(place, int(row.facing), int(row.aim), int(row.elevation), bool(row.prone))


def _moved(position: GamePosition, row: Combatant) -> Moved:
    return Moved(
        words(Gait)[row.gait],
        int(row.hexes),
        int(row.attacker_modifier),
        int(row.target_modifier),
        tuple(map(position.hex_at, cast(Array, row.path)[: row.path_length].tolist())),
    )


def _heat(row: Combatant, sheet: RecordSheet, seen: Heat) -> Heat:
    return Heat(
        level=int(row.heat),
        sinking=sheet.sinking,
        idle=sheet.idle_heat,
        walking=seen.walking,
        running=seen.running,
        jumping=seen.jumping[: row.systems.jump],
        built=int(row.built_heat + row.outside_heat),
    )


@lru_cache(maxsize=1024)
def _weapons(design: Design, loads: bytes, troopers: int) -> tuple[Weapon, ...]:
    """A weapon that cannot fire has no loads."""
    rows = np.frombuffer(loads, layout(LoadRow))
    columns = (rows[name].tolist() for name in ("ready", "rounds", "modifiers", "unguided"))
    one_each = rows["carried_by_all"] & (rows["use"] == USE.FIRE)
    salvos = (rows["per_trooper"] * np.where(one_each, troopers, 1)).tolist()
    left: dict[int, list[Load]] = {weapon.id: [] for weapon in design.unit.weapons}
    for (weapon, load), salvo, ready, rounds, modifiers, unguided in zip(
        design.loads, salvos, *columns, strict=True
    ):
        if ready:
            left[weapon.id].append(_worn(load, salvo, rounds, tuple(modifiers), unguided))
    return tuple(
        weapon if weapon.loads == (now := tuple(left[weapon.id])) else replace(weapon, loads=now)
        for weapon in design.unit.weapons
    )


def _worn(load: Load, salvo: int, rounds: int, modifiers: Any, unguided: bool) -> Load:
    if unguided:
        load = replace(load, cluster_modifier=0, traits=load.traits - {LoadTrait.ARTEMIS})
    if load.rounds in (None, rounds) and (load.modifiers, load.projectiles) == (modifiers, salvo):
        return load
    left = None if load.rounds is None else rounds
    return replace(load, rounds=left, modifiers=modifiers, projectiles=salvo)


@lru_cache(maxsize=1024)
def _locations(design: Design, locations: bytes, components: bytes) -> tuple[Location, ...]:
    rows = np.frombuffer(locations, layout(LocationRow))
    points = np.array([rows[name] for name in _POINTS])
    points[:2] = -(-points[:2] // toughness_of(design.internals))
    numbers = np.concatenate([points, _slots_left(components)]).T.tolist()
    parts = (seen for seen in design.unit.locations if seen.name is not Part.GUN)
    return tuple(_location(seen, *numbers[place_of(seen.name)]) for seen in parts)


@lru_cache(maxsize=1024)
def _slots_left(components: bytes) -> Array:
    """By location: all slots, and those of the engine, the gyro and bins that would explode."""
    rows = np.frombuffer(components, layout(ComponentRow))
    left, kind = rows["slots"] - rows["hits"], rows["kind"]
    sorts = (True, kind == DEVICE.ENGINE, kind == DEVICE.GYRO, rows["live"])
    return np.array([np.bincount(rows["location"], left * sort, SLOTS) for sort in sorts], int)


@lru_cache(maxsize=4096)
def _location(seen: Location, armor: int, rear: int, structure: int, *slots: int) -> Location:
    every, engine, gyro, explosive = slots
    return replace(
        seen,
        armor=armor,
        rear_armor=rear,
        structure=structure,
        slots=every,
        engine_slots=engine,
        gyro_slots=gyro,
        explosive_slots=explosive,
        case_level=seen.case_level if structure else 0,
    )


def _internals(design: Design, row: Combatant, locations: bytes, components: bytes) -> Internals:
    rows, damage = np.frombuffer(locations, layout(LocationRow)), None
    if not row.design.mek:
        vehicle = row.vehicle
        grades = int(vehicle.motive_grades)
        damage = VehicleDamage(
            motive_grades=frozenset(g for g in range(grades.bit_length()) if grades >> g & 1),
            stabilizers=_parts(rows["stabilizer_hit"]),
            **{name: getattr(vehicle, name).item() for name in VEHICLE_FIELDS},
        )
    return _worn_internals(design, components, _parts(rows["flooded"]), damage)


def _parts(chosen: Array) -> frozenset[Part]:
    return frozenset(words(Part)[index] for index in chosen.nonzero()[0])


@lru_cache(maxsize=1024)
def _worn_internals(
    design: Design, components: bytes, flooded: frozenset[Part], damage: VehicleDamage | None
) -> Internals:
    rows, worn = np.frombuffer(components, layout(ComponentRow)), list(design.internals.components)
    now = np.array([rows[name] for name in _WEAR])
    at_first = np.array([design.row["components"][name][0, : len(rows)] for name in _WEAR])
    for index in np.flatnonzero((now != at_first).any(axis=0)):
        worn[index] = _component(worn[index], *now[:, index].tolist())
    return replace(design.internals, components=tuple(worn), breached=flooded, vehicle=damage)


@lru_cache(maxsize=4096)
def _component(
    seen: Component, hits: int, armored_slots: int, rounds: int, out: int, jammed: int, blown: int
) -> Component:
    states = [DeviceTrait.JAMMED] * jammed + [DeviceTrait.BLOWN_OFF] * blown
    return replace(
        seen,
        hits=hits,
        armored_slots=armored_slots,
        amount=rounds if seen.kind is Device.BIN else seen.amount,
        disabled=bool(out) and seen.id is not None,
        traits=(seen.traits - {DeviceTrait.JAMMED}).union(states),
    )
