"""Writes what never changes about a unit into a row of the state."""

from dataclasses import dataclass, replace
from functools import lru_cache

from sds.battle.board import Board, Ground
from sds.battle.editions import RULEBOOKS
from sds.battle.gunnery import damage_on_hit, fires_on_the_move, jam_number, twists
from sds.battle.hexes import FACINGS, Hex
from sds.battle.internals import (
    Build,
    Cockpit,
    Component,
    Device,
    DeviceTrait,
    Gyro,
    Internals,
)
from sds.battle.jit import Array
from sds.battle.limbs import legs_of
from sds.battle.mover import mover_of
from sds.battle.unit import Load, Stance, Unit, Weapon
from sds.battle.words import Arc, Edition, Kind, LoadTrait, Motive, Part, Trait
from sds.model.coverage import ARMORED_MOTIVE_SYSTEM, UncoveredError, is_played
from sds.model.equipment import (
    MECHANIZED,
    against_platoon,
    gadget_of,
    internals_of,
    is_small_arm,
    troopers_in,
    use_of,
)
from sds.model.wear import write_condition
from sds.rules.codes import NONE, NOWHERE, code, place_of
from sds.rules.combatant import (
    EMPTY,
    LONGEST_JUMP,
    UNLIMITED,
    Combatant,
    ComponentRow,
    DesignRow,
    LoadRow,
)
from sds.rules.records import rows
from sds.rules.value import calibrate
from sds.rules.words import Harm, Use

_HARMS = {
    DeviceTrait.ENERGY: Harm.ENERGY,
    DeviceTrait.BALLISTIC: Harm.BALLISTIC,
    DeviceTrait.MISSILE: Harm.MISSILE,
}
_CREWED = (Kind.VEHICLE, Kind.VTOL, Kind.TURRET)
_MEAN_OF_A_DIE = 3.5
_ONE_HEX = Board(1, 1, (Ground(),), (0,))


@dataclass(frozen=True, eq=False)
class Design:
    """A unit as it was first seen, whole or damaged. `row` is an array of one `Combatant`."""

    unit: Unit
    internals: Internals
    loads: tuple[tuple[Weapon, Load], ...]
    row: Array


@lru_cache(maxsize=256)
def design_of(unit: Unit, edition: Edition) -> Design:
    if (internals := internals_of(unit)) is None:
        raise UncoveredError([f"{unit.name} (its critical slots were not recorded)"])
    loads = tuple((weapon, load) for weapon in unit.weapons for load in weapon.loads)
    array = rows(Combatant, 1)
    row: Combatant = array[0]
    _write_body(row, unit, internals)
    row.design.lower_arm_spoils_aim = RULEBOOKS[edition].lower_arm_spoils_aim
    wiring = _Wiring(internals.components)
    row.component_count, row.load_count = len(internals.components), len(loads)
    for index, each in zip(range(row.component_count), row.components, strict=False):
        _write_component(each, index, wiring)
    for (weapon, load), slot in zip(loads, row.loads, strict=False):
        _write_load(slot, weapon, load, wiring)
        _write_salvo(slot, unit, weapon, load)
    write_condition(row, unit, internals)
    calibrate(row, unit.battle_value)
    return Design(unit, internals, loads, array)


class _Wiring:
    """Which of a unit's components belong together, and which feed which."""

    def __init__(self, components: tuple[Component, ...]) -> None:
        self.components = components
        backwards = list(enumerate(components))[::-1]
        self._first_pieces = {each.id: index for index, each in backwards if each.id is not None}
        self._magazines = {
            each.ammunition: index
            for index, each in backwards
            if each.kind is Device.BIN and each.location
        }

    def first_piece(self, equipment: int | None) -> int:
        return NONE if equipment is None else self._first_pieces.get(equipment, NONE)

    def magazine_of(self, index: int) -> int:
        """That of a bin. A one-shot launcher's round has no location, and is a magazine alone."""
        each = self.components[index]
        return self._magazines.get(each.ammunition, index) if each.location else index

    def feeding(self, mount: Component, ammunition: str) -> int:
        """The magazine from which a weapon fires a munition."""
        if DeviceTrait.ONE_SHOT not in mount.traits:
            return self._magazines.get(ammunition, EMPTY)
        linked = self.first_piece(mount.linked)
        return EMPTY if linked == NONE else self.magazine_of(linked)


def _write_body(row: Combatant, unit: Unit, internals: Internals) -> None:
    design, components, builds = row.design, internals.components, internals.traits
    row.tons, row.crew.gunnery, row.crew.piloting = unit.tons, unit.crew.gunnery, internals.piloting
    _write_kind(design, unit)
    design.troop_space = internals.troop_space
    design.boxy, design.motive, design.height = unit.can.boxy, code(unit.mobility.mode), unit.height
    design.armor, design.walk, design.jump = (
        code(internals.armor),
        internals.walk,
        unit.mobility.jump,
    )
    design.troopers = troopers_in(unit) * unit.can.squad
    design.engine_sinking = internals.engine_sinking
    design.fusion, design.auto_eject = Build.FUSION in builds, Build.AUTO_EJECT in builds
    design.laser_sinks = Build.LASER_SINKS in builds
    design.heavy_duty_gyro = internals.gyro is Gyro.HEAVY_DUTY
    design.small_cockpit = internals.cockpit is Cockpit.SMALL
    design.armored_motive_system = any(each.name == ARMORED_MOTIVE_SYSTEM for each in components)
    design.cased = any(each.name.startswith("CASE") for each in components)
    design.wing_lift = next((c.amount for c in components if c.kind is Device.PARTIAL_WING), 0)
    if heat := unit.heat:
        design.climate_heat, design.walking_heat = heat.idle, heat.walking
        design.running_heat = heat.running
        for hexes in range(1, LONGEST_JUMP + 1 if heat.jumping else 0):
            design.jumping_heat[hexes] = heat.jumping[min(hexes, len(heat.jumping)) - 1]
    for location in () if design.emplaced else unit.locations:
        part = row.locations[place_of(location.name)]
        part.present, part.leg = True, location.name in legs_of(unit)
        part.full_armor, part.full_structure = location.full_armor, location.full_structure
        part.case_level = location.case_level
    design.has_turret = row.locations[code(Part.TURRET)].present or Trait.TURRET in unit.traits
    turret = {Trait.TURRET} if design.has_turret else set()
    design.twists = sum(
        1 << turn % FACINGS for turn in twists(replace(unit, traits=unit.traits | turret))
    )
    plain = replace(unit, stance=Stance(Hex(0, 0), 0, 0), traits=frozenset())
    row.movers = mover_of(_ONE_HEX, plain)


def _write_kind(design: DesignRow, unit: Unit) -> None:
    can, kind, mode = unit.can, unit.kind, unit.mobility.mode
    design.mek, design.protomek = kind is Kind.MEK, kind is Kind.PROTOMEK
    design.vehicle, design.emplaced = kind in _CREWED, kind is Kind.TURRET
    design.flies, design.squad, design.platoon = can.flies, can.squad, can.troops
    design.quad, design.wige = design.mek and mode is Motive.QUAD, mode is Motive.WIGE
    design.driven = design.vehicle and mode in MECHANIZED
    design.mechanized = can.troops and mode in MECHANIZED
    design.rams, design.size_modifier = can.rams and not design.wige, can.size_modifier
    design.anti_mek = Trait.ANTI_MEK in unit.traits
    design.myomer_booster = design.protomek and Trait.MASC in unit.traits
    uses = {use_of(gun, load) for gun in unit.weapons for load in gun.loads if is_played(load)}
    design.has_tag, design.has_artillery = Use.TAG in uses, Use.ARTILLERY in uses


def _write_component(row: ComponentRow, index: int, wiring: _Wiring) -> None:
    component = wiring.components[index]
    kind, linked = component.kind, wiring.first_piece(component.linked)
    row.kind, row.location = (
        code(kind if kind.known else Device.OTHER),
        place_of(component.location),
    )
    row.equipment = NONE if component.id is None else component.id
    row.first_piece = wiring.first_piece(component.id) in (NONE, index)
    row.slots, row.explosion = component.slots, component.explosion
    row.amount, row.modifier = component.amount, component.modifier
    row.gadget, row.energy = code(gadget_of(component)), DeviceTrait.ENERGY in component.traits
    row.guides = linked if kind is Device.FIRE_CONTROL else NONE
    row.magazine = wiring.magazine_of(index) if kind is Device.BIN else UNLIMITED
    if kind is Device.ANTI_MISSILE and linked != NONE:
        row.magazine = wiring.feeding(component, wiring.components[linked].ammunition)


def _write_load(row: LoadRow, weapon: Weapon, load: Load, wiring: _Wiring) -> None:
    row.mount = wiring.first_piece(weapon.id)
    mount, traits = wiring.components[row.mount], load.traits
    row.location, row.twists, row.played = place_of(weapon.location), weapon.twists, is_played(load)
    row.arc = code(weapon.arc if weapon.arc.known else Arc.FORWARD)
    row.harm = code(next((harm for t, harm in _HARMS.items() if t in mount.traits), Harm.OTHER))
    unguided = replace(load, cluster_modifier=0)
    for band, last in enumerate(load.ranges):
        row.ranges[band], row.sound_modifiers[band] = last, load.modifiers[band]
        row.mean_damage[0, band] = damage_on_hit(load, last)
        row.mean_damage[1, band] = damage_on_hit(unguided, last)
    row.minimum_range, row.most_damage = load.minimum_range, max(load.damage) * load.projectiles
    row.heat, row.rounds_fired, row.jam_number = load.heat, load.rounds_fired, jam_number(load)
    row.magazine = UNLIMITED if load.rounds is None else wiring.feeding(mount, load.ammunition)
    row.group, row.flak = load.group, LoadTrait.FLAK in traits
    row.cluster_modifier = load.cluster_modifier
    # The wire gives the mean heat. That of a plasma weapon is of one die or two.
    dice, rest = divmod(load.target_heat, _MEAN_OF_A_DIE)
    row.heat_given, row.heat_dice = (round(load.target_heat), 0) if rest else (0, int(dice))
    row.streak, row.artemis = LoadTrait.STREAK in traits, LoadTrait.ARTEMIS in traits
    row.indirect, row.inferno = LoadTrait.INDIRECT in traits, LoadTrait.INFERNO in traits
    row.use, row.semi_guided = code(use_of(weapon, load)), LoadTrait.GUIDED in traits
    row.narc_capable = "Narc-capable" in load.ammunition
    is_bin = row.magazine >= 0
    row.precision = is_bin and DeviceTrait.PRECISION in wiring.components[row.magazine].traits
    scatters = LoadTrait.FLAK in traits and load.group == 1
    row.computer_aided = DeviceTrait.DIRECT_FIRE in mount.traits and not scatters


def _write_salvo(row: LoadRow, unit: Unit, weapon: Weapon, load: Load) -> None:
    """Troops all carry a weapon, unless it is on one suit or is a field gun. All of them tear at a
    Mek that they swarm, though the wire gives that as one blow."""
    row.small_arm, use = is_small_arm(unit, weapon, load), use_of(weapon, load)
    row.same_hex = LoadTrait.SAME_HEX in load.traits
    row.on_the_move = fires_on_the_move(unit, weapon)
    shared = unit.can.squad and row.location <= NOWHERE and weapon.location is not Part.FIELD_GUNS
    troopers, tears = troopers_in(unit) * shared, use is Use.TEARING
    for band, damage in enumerate(load.damage):
        row.damage[band] = damage if row.small_arm else round(damage) / max(troopers * tears, 1)
    one_each = troopers > 0 and use is Use.FIRE and load.projectiles % troopers == 0
    row.carried_by_all = one_each or tears
    row.per_trooper = each = load.projectiles // troopers if one_each else load.projectiles
    row.platoon_damage, row.burst_dice = against_platoon(unit, weapon, load, each)
