"""What the model does not cover. It refuses some things, and plays without others and says so."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields

from sds.battle.board import Board
from sds.battle.editions import RULEBOOKS
from sds.battle.hazards import QUICKSAND
from sds.battle.hit_tables import MEK_PARTS, VEHICLE_SIDES
from sds.battle.internals import Build, Component, Device, DeviceTrait, Internals
from sds.battle.orders import Order
from sds.battle.state import Rules
from sds.battle.unit import Load, Unit
from sds.battle.words import Edition, Feature, Kind, LoadTrait, Motive, Part, Trait
from sds.errors import SdsError
from sds.model.equipment import MECHANIZED, gadget_of, internals_of
from sds.rules.codes import PLACES
from sds.rules.combatant import MOST_ATTACKS, MOST_COMPONENTS, MOST_LOADS
from sds.rules.fire import MOST_PROJECTILES

ARMORED_MOTIVE_SYSTEM = "Armored Motive System"
_UNPLAYED_TRAITS = frozenset({LoadTrait.UNDERWATER, LoadTrait.HOMING})
_MOTIVES = {
    Kind.MEK: (Motive.BIPED, Motive.QUAD),
    Kind.VEHICLE: (*MECHANIZED, Motive.WIGE),
    Kind.VTOL: (Motive.VTOL,),
    Kind.INFANTRY: (Motive.FOOT, Motive.JUMP, Motive.MOTORIZED, *MECHANIZED),
    Kind.BATTLE_ARMOR: (Motive.FOOT, Motive.JUMP),
    Kind.PROTOMEK: (Motive.BIPED, Motive.QUAD),
    Kind.TURRET: (Motive.NONE,),
}
PLAYED_KINDS = frozenset(_MOTIVES)
_BODIES = {
    Kind.MEK: set(MEK_PARTS),
    Kind.VEHICLE: set(VEHICLE_SIDES),
    Kind.VTOL: {*VEHICLE_SIDES, Part.ROTOR},
    Kind.INFANTRY: {Part.TROOPERS},
}
"""The other kinds may have any locations that the model knows."""
_KINDS_GO_WITHOUT = {
    Kind.VTOL: "VTOLs: physical attacks on them in the air",
    Kind.INFANTRY: "infantry: armour kits, specialities and swarming vehicles",
    Kind.BATTLE_ARMOR: "battle armour: special armour and equipment, riding on the outside of a "
    "unit, and swarming vehicles",
    Kind.PROTOMEK: "ProtoMeks: physical attacks, and all equipment but guns, jets and boosters",
    Kind.TURRET: "turrets: equipment other than guns. One with no building on its edge is given "
    "a medium one",
}
_BUILDS = {Build.FUSION, Build.AUTO_EJECT, Build.LASER_SINKS, Build.NETWORKED, Build.SUPPORT}
_STATES = {Trait.HULL_DOWN, Trait.HIDDEN, Trait.ABANDONED}
_TRAITS_GO_WITHOUT = {
    Trait.SUPPORT: "any weakness of a support vehicle's armour",
    Trait.AMPHIBIOUS: "its swimming",
}
_FEATURES = {
    *(Feature.WOODS, Feature.FOLIAGE_HEIGHT, Feature.ROUGH, Feature.RUBBLE, Feature.WATER),
    *(Feature.ROAD, Feature.PAVEMENT, Feature.PLANTED_FIELDS, Feature.IMPASSABLE),
    *(Feature.JUNGLE, Feature.SAND, Feature.RAPIDS, Feature.ICE, Feature.FIRE, Feature.MAGMA),
    *(Feature.SWAMP, Feature.MUD, Feature.SNOW, Feature.TUNDRA),
}
_STRUCTURES = re.compile(r"building|bridge|bldg_\w+|bridge_\w+")
_HARMLESS = re.compile(
    rf"Standard|Primitive|Hardened|Reflective|Reactive|.*Ferro.*|Ballistic-Reinforced|Endo.*|CASE.*"
    rf"|{ARMORED_MOTIVE_SYSTEM}|.*Probe.*|.*Searchlight.*|Cargo.*"
    rf"|Communications Equipment.*|Trailer Hitch|Environmental Sealing|Anti-Personnel Pods.*"
    rf"|Lift Hoist.*|Remote Sensors.*|Recon Camera|Paramedic Equipment|.* Fire Control"
    rf"|SV Chassis Mod .Armored Chassis."
)
"""Equipment that the model covers elsewhere, or that does nothing in a game that it can play."""
_ORDER_FIELDS = {
    *("hex", "facing", "steps", "destination", "jump", "ram"),
    *("aim", "shots", "spot", "strikes", "load", "unload", "inside"),
}
_STANDING_STILL = {
    Feature.BUILDING: "buildings: Meks and vehicles sheltering in them, fighting inside them, "
    "and one hex bringing down the next",
    Feature.BRIDGE: "bridges: their collapse",
    Feature.FIRE: "fires: their smoke, spreading and dying down",
    Feature.SWAMP: "swamp: its turning to quicksand",
}
"""Features that the model keeps as they are, and what it thereby leaves out."""
_OPTIONAL_PARTS = {Part.TURRET, Part.FIELD_GUNS}
_SUBMERGING_DEPTH = 2
_NOT_AHEAD = (Part.LEFT_SIDE, Part.RIGHT_SIDE, Part.REAR)
SIMPLIFIED = (
    "In every game the model goes without aimed shots and dumping ammunition, lets no skid or push "
    "hit another unit, leaves ejected pilots alone, and estimates Battle Value after damage."
)


class UncoveredError(SdsError):
    """The model cannot play this game."""

    def __init__(self, gaps: Sequence[str]) -> None:
        super().__init__(list(gaps))
        self.gaps = tuple(gaps)

    def __str__(self) -> str:
        return f"The model does not cover {'; '.join(self.gaps)}."


def is_played(load: Load) -> bool:
    """Whether the model fires a load, as it does not torpedoes or homing shells."""
    return all(trait.known and trait not in _UNPLAYED_TRAITS for trait in load.traits)


def require(gaps: Sequence[str]) -> None:
    if gaps:
        raise UncoveredError(gaps)


def uncovered(board: Board, rules: Rules, units: Iterable[Unit]) -> list[str]:
    """What keeps the model from playing a game."""
    gaps = [gap for unit in units for gap in unit_gaps(unit)]
    return list(dict.fromkeys([*gaps, *board_gaps(board), *_rule_gaps(rules)]))


def left_out(board: Board, rules: Rules, units: Iterable[Unit]) -> list[str]:
    """What a game that the model can play goes without."""
    units = list(units)
    notes = [f"{unit.name}: {name}" for unit in units for name in _idle_equipment(unit)]
    notes += [_KINDS_GO_WITHOUT[unit.kind] for unit in units if unit.kind in _KINDS_GO_WITHOUT]
    features = {terrain.name for ground in board.palette for terrain in ground.terrains}
    notes += [note for feature, note in _STANDING_STILL.items() if feature in features]
    if any(ground.amount(Feature.WATER) >= _SUBMERGING_DEPTH for ground in board.palette):
        notes.append("deep water: fire between units that are under it")
    if rules.edition is Edition.CORE:
        notes.append("Core Rules: walk-on deployment, and most of their other changes")
    return list(dict.fromkeys(notes))


def order_gaps(order: Order) -> list[str]:
    """The parts of an order that the model has no rule for, such as dumping ammunition."""
    others = (field for field in fields(order) if field.name not in _ORDER_FIELDS)
    return [field.name for field in others if getattr(order, field.name) != field.default]


def unit_gaps(unit: Unit) -> Iterator[str]:
    if unit.kind not in _MOTIVES:
        yield f"{unit.name} ({_words(unit.kind)})"
    elif unit.mobility.mode not in _MOTIVES[unit.kind]:
        yield f"{unit.name} ({_words(unit.mobility.mode)} movement)"
    elif (internals := internals_of(unit)) is None:
        yield f"{unit.name} (its critical slots were not recorded)"
    elif oddities := list(_oddities(unit, internals)):
        yield f"{unit.name} ({', '.join(oddities)})"


def board_gaps(board: Board) -> list[str]:
    features = {terrain.name for ground in board.palette for terrain in ground.terrains}
    strange = (name for name in features - _FEATURES if not _STRUCTURES.fullmatch(name))
    gaps = [f"the terrain {str(name)!r}" for name in sorted(strange)]
    sinks = any(ground.amount(Feature.SWAMP) >= QUICKSAND for ground in board.palette)
    return [*gaps, "quicksand"] if sinks else gaps


def _oddities(unit: Unit, internals: Internals) -> Iterator[str]:
    yield from sorted(map(_words, (internals.traits - _BUILDS) | (unit.traits & _STATES)))
    if not internals.armor.known:
        yield f"{_words(internals.armor)} armour"
    if not internals.structure.known:
        yield f"{_words(internals.structure)} structure"
    yield from (_words(word) for word in (internals.gyro, internals.cockpit) if not word.known)
    parts = {location.name for location in unit.locations}
    usual = _BODIES.get(unit.kind, parts.intersection(PLACES) - _OPTIONAL_PARTS)
    heats = unit.heat is not None
    if parts - _OPTIONAL_PARTS != usual or (unit.kind is Kind.MEK) != heats:
        yield "an unusual body"
    mounted = {component.id for component in internals.components}
    if not mounted.issuperset(weapon.id for weapon in unit.weapons):
        yield "a weapon that is not among its components"
    loads = [load for weapon in unit.weapons for load in weapon.loads]
    too_many = len(internals.components) > MOST_COMPONENTS or len(unit.weapons) > MOST_ATTACKS
    if too_many or len(loads) > MOST_LOADS or any(s.projectiles > MOST_PROJECTILES for s in loads):
        yield "more equipment than the model has room for"
    if unit.mobility.hex_surcharge:
        yield "in fog or darkness"


def _rule_gaps(rules: Rules) -> Iterator[str]:
    if rules.edition not in RULEBOOKS:
        yield f"the edition {str(rules.edition)!r}"
    if rules.double_blind:
        yield "double blind"
    if rules.conditions_modifier or rules.dark:
        yield "darkness or weather"


def _idle_equipment(unit: Unit) -> Iterator[str]:
    for weapon in unit.weapons:
        yield from (load.name for load in weapon.loads if not is_played(load))
        if any(LoadTrait.INFERNO in load.traits for load in weapon.loads):
            yield f"{weapon.name}'s infernos, but against a Mek or a platoon"
    yield from (note for trait, note in _TRAITS_GO_WITHOUT.items() if trait in unit.traits)
    if Trait.C3 in unit.traits and not unit.network:
        yield "C3, since it is in no network"
    for component in unit.internals.components if unit.internals else ():
        if _is_idle(component):
            yield component.name
        elif DeviceTrait.ARMOR_PIERCING in component.traits:
            yield f"{component.name}'s critical hits"
        elif DeviceTrait.ROTARY in component.traits:
            yield f"{component.name}'s unjamming"
        elif component.kind is Device.ANTI_MISSILE and component.location in _NOT_AHEAD:
            yield f"{component.name}'s own arc"


def _is_idle(component: Component) -> bool:
    is_odd = (component.kind is Device.OTHER or not component.kind.known) and not gadget_of(
        component
    )
    is_shield = component.kind is Device.CLUB and "Shield" in component.name
    return is_shield or (is_odd and not _HARMLESS.fullmatch(component.name))


def _words(name: str) -> str:
    return name.replace("_", " ")
