"""Decodes units. What has not changed since an earlier request is the same object again."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Generic, TypeVar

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
from sds.battle.words import Arc, Gait, Kind, LoadTrait, Motive, Part, Trait, Word
from sds.wire import checks, limits
from sds.wire.checks import MalformedError, Size, between, each, modifier, name, part, remembered
from sds.wire.design import decode_design
from sds.wire.internals import decode_internals
from sds.wire.v1 import battle_pb2, design_pb2

MAX_ID = 2**31 - 1
MAX_DAMAGE = 10_000
MAX_LOADS = 64
_MAX_POINTS = 100_000  # of armour or structure in one location
_MAX_VALUE = 10_000_000  # tons or Battle Value: a WarShip's fit
_MAX_HEAT = 10_000
_MAX_MOVEMENT = 100
_MAX_RANGE = 10_000
_MAX_ELEVATION = 1_000
_MAX_PROJECTILES = 1_000
_MAX_SLOTS = 1_000
_MAX_LOCATIONS = 64
_MAX_TRAITS = 256
_MAX_PATH = 1_000
_MAX_SMALL_COUNT = 100  # hits, skills and heights
_BRACKETS = 3

_ALLEGIANCES = {
    battle_pb2.ALLEGIANCE_OWN: Allegiance.OWN,
    battle_pb2.ALLEGIANCE_ALLY: Allegiance.ALLY,
    battle_pb2.ALLEGIANCE_ENEMY: Allegiance.ENEMY,
}

_Number = TypeVar("_Number", int, float)
_Word = TypeVar("_Word", bound=Word)


def decode_allegiance(value: "battle_pb2.Allegiance.ValueType") -> Allegiance:
    if value not in _ALLEGIANCES:
        raise MalformedError("allegiance", "must be own, ally or enemy")
    return _ALLEGIANCES[value]


@remembered(battle_pb2.Unit, entries=2 * limits.MAX_UNITS)
def decode_unit(message: battle_pb2.Unit, size: Size) -> Unit:
    """Read a unit on a board of this size. A removed one stands nowhere."""
    has = message.HasField
    removal = part("removal", _removal, message.removal) if has("removal") else None
    stands = has("stance") and removal is None
    mobility = part("mobility", _mobility, message.mobility)
    locations = each("locations", message.locations, _MAX_LOCATIONS, _location)
    weapons = each("weapons", message.weapons, limits.MAX_WEAPONS, _weapon)
    internals = part("internals", decode_internals, message.internals) if has("internals") else None
    checks.unique("locations", "name", (location.name.value for location in locations))
    checks.unique("weapons", "id", (weapon.id for weapon in weapons))
    return Unit(
        id=between("id", message.id, 0, MAX_ID),
        name=name("name", message.name),
        allegiance=decode_allegiance(message.allegiance),
        owner=name("owner", message.owner),
        force=name("force", message.force),
        kind=Kind(name("kind", message.kind)),
        design=_design(message.design) if has("design") else None,
        tons=between("tons", message.tons, 0, _MAX_VALUE),
        battle_value=between("battle_value", message.battle_value, 0, _MAX_VALUE),
        full_battle_value=between("full_battle_value", message.full_battle_value, 0, _MAX_VALUE),
        stance=part("stance", _stance, message.stance, size) if stands else None,
        removal=removal,
        height=between("height", message.height, 0, _MAX_SMALL_COUNT),
        mobility=mobility,
        heat=part("heat", _heat, message.heat, mobility.jump) if has("heat") else None,
        crew=part("crew", _crew, message.crew),
        locations=_shared(_SameParts(locations)),
        weapons=_shared(_SameParts(weapons)),
        moved=part("moved", _moved, message.moved, size) if has("moved") else None,
        done=message.done,
        engine_hits=between("engine_hits", message.engine_hits, 0, _MAX_SMALL_COUNT),
        gyro_hits=between("gyro_hits", message.gyro_hits, 0, _MAX_SMALL_COUNT),
        traits=_traits(Trait, message.traits),
        club_damage=between("club_damage", message.club_damage, 0, MAX_DAMAGE),
        internals=internals,
        carried_by=message.carried_by if has("carried_by") else None,
        swarming=message.swarming if has("swarming") else None,
        can_load=each("can_load", message.can_load, limits.MAX_UNITS, int),
        network=message.network,
    )


_Part = TypeVar("_Part")


class _SameParts(Generic[_Part]):
    """A key that is equal for tuples of the very same objects, and hashes none of their fields."""

    def __init__(self, parts: tuple[_Part, ...]) -> None:
        self.parts = parts  # keeps the objects alive, so that their ids are not reused
        self._ids = tuple(map(id, parts))

    def __hash__(self) -> int:
        return hash(self._ids)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _SameParts) and self._ids == other._ids


@lru_cache(maxsize=2 * limits.MAX_UNITS)
def _shared(key: _SameParts[_Part]) -> tuple[_Part, ...]:
    return key.parts


_design = remembered(design_pb2.DesignFacts, entries=limits.MAX_UNITS)(decode_design)


def _traits(word: type[_Word], traits: Sequence[str]) -> frozenset[_Word]:
    checks.at_most("traits", traits, _MAX_TRAITS)
    return frozenset(map(word, traits))


def _removal(message: battle_pb2.Removal) -> Removal:
    when = between("round", message.round, 0, checks.MAX_ROUND)
    return Removal(when, message.cause, checks.name("edge", message.edge))


def _stance(message: battle_pb2.Stance, size: Size) -> Stance:
    return Stance(
        hex=part("hex", checks.place, message.hex, size),
        facing=checks.facing("facing", message.facing),
        aim=checks.facing("aim", message.aim),
        elevation=between("elevation", message.elevation, -_MAX_ELEVATION, _MAX_ELEVATION),
        prone=message.prone,
    )


@remembered(battle_pb2.Mobility, entries=256)
def _mobility(message: battle_pb2.Mobility) -> Mobility:
    return Mobility(
        mode=Motive(name("mode", message.mode)),
        walk=between("walk", message.walk, 0, _MAX_MOVEMENT),
        run=between("run", message.run, 0, _MAX_MOVEMENT),
        jump=between("jump", message.jump, 0, _MAX_MOVEMENT),
        cool_walk=between("cool_walk", message.cool_walk, 0, _MAX_MOVEMENT),
        spent=between("spent", message.spent, 0, _MAX_MOVEMENT),
        hex_surcharge=between("hex_surcharge", message.hex_surcharge, 0, _MAX_MOVEMENT),
        boosted_run=between("boosted_run", message.boosted_run, 0, _MAX_MOVEMENT),
        boost_number=modifier("boost_number", message.boost_number),
        safe_run=message.safe_run if message.HasField("safe_run") else None,
        safe_jump=message.safe_jump if message.HasField("safe_jump") else None,
        limit=message.limit if message.HasField("limit") else None,
        swim=between("swim", message.swim, 0, _MAX_MOVEMENT),
    )


@remembered(battle_pb2.Heat, entries=1024)
def _heat(message: battle_pb2.Heat, jump: int) -> Heat:
    if len(message.jumping) < jump:
        raise MalformedError("jumping", f"needs an entry for each of {jump} jumping points")
    return Heat(
        level=_heat_points(message.level, "level"),
        sinking=_heat_points(message.sinking, "sinking"),
        idle=between("idle", message.idle, -_MAX_HEAT, _MAX_HEAT),
        walking=_heat_points(message.walking, "walking"),
        running=_heat_points(message.running, "running"),
        jumping=each("jumping", message.jumping, _MAX_MOVEMENT, _heat_points),
        built=_heat_points(message.built, "built"),
    )


def _heat_points(value: int, field: str = "") -> int:
    return between(field, value, 0, _MAX_HEAT)


@remembered(battle_pb2.Crew, entries=256)
def _crew(message: battle_pb2.Crew) -> Crew:
    return Crew(
        gunnery=between("gunnery", message.gunnery, 0, _MAX_SMALL_COUNT),
        piloting=modifier("piloting", message.piloting),
        hits=between("hits", message.hits, 0, _MAX_SMALL_COUNT),
        unconscious=message.unconscious,
    )


def _moved(message: battle_pb2.Moved, size: Size) -> Moved:
    checks.at_most("path", message.path, _MAX_PATH)
    return Moved(
        gait=Gait(name("gait", message.gait)),
        hexes=between("hexes", message.hexes, 0, _MAX_PATH),
        attacker_modifier=modifier("attacker_modifier", message.attacker_modifier),
        target_modifier=modifier("target_modifier", message.target_modifier),
        path=checks.places_on_board(message.path, size),
    )


@remembered(battle_pb2.Location, entries=8192)
def _location(message: battle_pb2.Location) -> Location:
    return Location(
        name=Part(name("name", message.name)),
        armor=between("armor", message.armor, 0, _MAX_POINTS),
        rear_armor=between("rear_armor", message.rear_armor, 0, _MAX_POINTS),
        structure=between("structure", message.structure, 0, _MAX_POINTS),
        full_armor=between("full_armor", message.full_armor, 0, _MAX_POINTS),
        full_rear_armor=between("full_rear_armor", message.full_rear_armor, 0, _MAX_POINTS),
        full_structure=between("full_structure", message.full_structure, 0, _MAX_POINTS),
        slots=between("slots", message.slots, 0, _MAX_SLOTS),
        engine_slots=between("engine_slots", message.engine_slots, 0, _MAX_SLOTS),
        gyro_slots=between("gyro_slots", message.gyro_slots, 0, _MAX_SLOTS),
        explosive_slots=between("explosive_slots", message.explosive_slots, 0, _MAX_SLOTS),
        case_level=between("case_level", message.case_level, 0, 2),
    )


@remembered(battle_pb2.Weapon, entries=4096)
def _weapon(message: battle_pb2.Weapon) -> Weapon:
    return Weapon(
        id=between("id", message.id, 0, MAX_ID),
        name=name("name", message.name),
        location=Part(name("location", message.location)),
        arc=Arc(name("arc", message.arc)),
        twists=message.twists,
        loads=each("loads", message.loads, MAX_LOADS, _load),
        second_turret=message.second_turret,
    )


@remembered(battle_pb2.Load, entries=2048)
def _load(message: battle_pb2.Load) -> Load:
    counted = message.HasField("rounds")
    modifiers = message.modifiers or (0, 0, 0)
    return Load(
        name=name("name", message.name),
        ranges=_by_bracket("ranges", message.ranges, 0, _MAX_RANGE),
        damage=_by_bracket("damage", message.damage, 0, MAX_DAMAGE),
        heat=_heat_points(message.heat, "heat"),
        minimum_range=between("minimum_range", message.minimum_range, 0, _MAX_RANGE),
        rounds=between("rounds", message.rounds, 0, _MAX_VALUE) if counted else None,
        projectiles=between("projectiles", message.projectiles or 1, 1, _MAX_PROJECTILES),
        group=between("group", message.group, 0, MAX_DAMAGE),
        cluster_modifier=modifier("cluster_modifier", message.cluster_modifier),
        modifiers=_by_bracket("modifiers", modifiers, -checks.MAX_MODIFIER, checks.MAX_MODIFIER),
        traits=_traits(LoadTrait, message.traits),
        target_heat=between("target_heat", message.target_heat, 0, _MAX_HEAT),
        ammunition=name("ammunition", message.ammunition),
        rounds_fired=between("rounds_fired", message.rounds_fired, 0, _MAX_PROJECTILES),
    )


def _by_bracket(
    field: str, values: Sequence[_Number], low: int, high: int
) -> tuple[_Number, _Number, _Number]:
    if len(values) != _BRACKETS:
        raise MalformedError(field, f"needs three entries (short, medium, long), not {len(values)}")
    short, medium, long = (between(field, value, low, high) for value in values)
    return short, medium, long
