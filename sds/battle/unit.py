"""Units as the bot sees them. battle.proto documents each field.

A unit's armament, its locations and its mobility compare by value and key the planner's caches.
"""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from sds.battle.dice import HIGHEST_ROLL
from sds.battle.hexes import Hex
from sds.battle.internals import Internals
from sds.battle.kinds import Abilities, abilities
from sds.battle.words import Arc, Gait, Kind, LoadTrait, Motive, Part, Trait
from sds.formations.facts import DesignFacts


class Allegiance(StrEnum):
    OWN = "own"
    ALLY = "ally"
    ENEMY = "enemy"


@dataclass(frozen=True, slots=True)
class Location:
    name: Part
    armor: int = 0
    rear_armor: int = 0
    structure: int = 0
    full_armor: int = 0
    full_rear_armor: int = 0
    full_structure: int = 0
    slots: int = 0
    engine_slots: int = 0
    gyro_slots: int = 0
    explosive_slots: int = 0
    case_level: int = 0


@dataclass(frozen=True, slots=True)
class Load:
    """One way to fire a weapon. Triples run short, medium, long."""

    name: str
    ranges: tuple[int, int, int]
    damage: tuple[float, float, float]
    heat: int = 0
    minimum_range: int = 0
    rounds: int | None = None
    projectiles: int = 1
    group: int = 0
    cluster_modifier: int = 0
    modifiers: tuple[int, int, int] = (0, 0, 0)
    traits: frozenset[LoadTrait] = frozenset()
    target_heat: float = 0.0
    ammunition: str = ""
    rounds_fired: int = 0

    @property
    def medium_range(self) -> int:
        _, medium, _ = self.ranges
        return medium

    @property
    def long_range(self) -> int:
        *_, long = self.ranges
        return long


@dataclass(frozen=True, slots=True)
class Weapon:
    id: int
    name: str
    location: Part
    arc: Arc = Arc.FORWARD
    twists: bool = True
    loads: tuple[Load, ...] = ()
    second_turret: bool = False


@dataclass(frozen=True, slots=True)
class Mobility:
    mode: Motive = Motive.BIPED
    walk: int = 0
    run: int = 0
    jump: int = 0
    cool_walk: int = 0
    spent: int = 0
    hex_surcharge: int = 0
    boosted_run: int = 0
    boost_number: int = 0
    safe_run: int | None = None
    safe_jump: int | None = None
    limit: int | None = None
    swim: int = 0


@dataclass(frozen=True, slots=True)
class Heat:
    level: int = 0
    sinking: int = 10
    idle: int = 0
    walking: int = 1
    running: int = 2
    jumping: tuple[int, ...] = ()
    built: int = 0


@dataclass(frozen=True, slots=True)
class Crew:
    gunnery: int = 4
    piloting: int = 5
    hits: int = 0
    unconscious: bool = False


@dataclass(frozen=True, slots=True)
class Stance:
    hex: Hex
    facing: int
    aim: int
    elevation: int = 0
    prone: bool = False


@dataclass(frozen=True, slots=True)
class Moved:
    gait: Gait = Gait.NONE
    hexes: int = 0
    attacker_modifier: int = 0
    target_modifier: int = 0
    path: tuple[Hex, ...] = ()


@dataclass(frozen=True, slots=True)
class Removal:
    round: int
    cause: str
    edge: str = ""


@dataclass(frozen=True, eq=False)
class Unit:
    """A unit at one moment. Units compare by identity."""

    id: int
    name: str
    allegiance: Allegiance
    owner: str = ""
    force: str = ""
    kind: Kind = Kind.MEK
    design: DesignFacts | None = None
    tons: float = 0.0
    battle_value: int = 0
    full_battle_value: int = 0
    stance: Stance | None = None
    removal: Removal | None = None
    height: int = 1
    mobility: Mobility = Mobility()
    heat: Heat | None = None
    crew: Crew = Crew()
    locations: tuple[Location, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    moved: Moved | None = None
    done: bool = False
    engine_hits: int = 0
    gyro_hits: int = 0
    traits: frozenset[Trait] = frozenset()
    club_damage: int = 0
    internals: Internals | None = None
    carried_by: int | None = None
    swarming: int | None = None
    can_load: tuple[int, ...] = ()
    network: int = 0

    @cached_property
    def can(self) -> Abilities:
        """What units of its kind can do."""
        return abilities(self.kind, self.mobility.mode)

    @property
    def fights(self) -> bool:
        """Whether it is a combatant: not an ejected pilot, nor a hulk with nobody in it."""
        return self.can.fights and Trait.ABANDONED not in self.traits

    @property
    def mobile(self) -> bool:
        """Whether it can leave its hex, now or once it has cooled. Troops always have one step."""
        mobility = self.mobility
        has_points = bool(mobility.walk or mobility.cool_walk or mobility.jump or self.can.squad)
        return has_points and self.can.travels and not self.cannot_rise

    @property
    def top_speed(self) -> int:
        return max(self.mobility.run, self.mobility.jump)

    @property
    def longest_range(self) -> int:
        return max((load.long_range for gun in self.weapons for load in gun.loads), default=0)

    @property
    def awake(self) -> bool:
        """Whether its crew is conscious and its engine running."""
        return not self.crew.unconscious and Trait.SHUT_DOWN not in self.traits

    @property
    def armed(self) -> bool:
        return any(weapon.loads for weapon in self.weapons)

    @property
    def cannot_rise(self) -> bool:
        """Whether it lies prone with no chance of standing."""
        hopeless = Trait.CANNOT_STAND in self.traits or self.crew.piloting > HIGHEST_ROLL
        return self.stance is not None and self.stance.prone and hopeless

    @property
    def in_play(self) -> bool:
        return self.removal is None

    @property
    def on_board(self) -> bool:
        return self.removal is None and self.stance is not None

    @property
    def at(self) -> Stance:
        """The stance of a unit known to be on the board."""
        if self.stance is None:
            raise ValueError(f"{self.name} is not on the board")
        return self.stance
