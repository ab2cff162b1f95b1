"""One unit in a game of the model: all about it that can change."""

from dataclasses import dataclass, fields, replace
from operator import attrgetter
from typing import Any, NamedTuple

from sds.battle.footing import Traction, traction_of
from sds.battle.hazards import Visit
from sds.battle.internals import Armor
from sds.battle.unit import Moved, Removal, Stance, Unit
from sds.battle.words import Gait, Part, Trait
from sds.model.design import Design, Wear
from sds.model.events import Loss
from sds.model.systems import Systems, systems_of

_UNMOVED = Moved()
_SOMEBODY = -1
"""Stands for the enemy that a unit spots, where the wire does not say which it is."""


@dataclass(frozen=True, slots=True)
class Stagger:
    """A piloting roll that is owed at the end of the phase."""

    reason: str
    certain: bool = False  # whether the Mek falls with no roll
    modifier: int = 0


class Body(NamedTuple):
    """All the damage that a unit has taken, as a key for what follows from it.

    Points are in the order of the design's locations.
    """

    systems: Systems
    armor: tuple[int, ...]
    rear_armor: tuple[int, ...]
    structure: tuple[int, ...]


@dataclass(slots=True, eq=False)
class Combatant:
    """Every field but the three tables of points holds a value that is replaced, never altered."""

    id: int
    side: int
    design: Design
    systems: Systems
    armor: dict[Part, int]  # in points of damage, of which hardened armour takes two a point
    rear_armor: dict[Part, int]
    structure: dict[Part, int]
    stance: Stance | None = None
    heat: int = 0
    shut_down: bool = False
    hiding: bool = False  # whether its stealth armour is on
    stuck_by: Visit | None = None  # how it came into the bog that holds it
    pilot_hits: int = 0
    unconscious: bool = False
    ejected: bool = False
    loss: Loss | None = None  # set as it is destroyed
    removal: Removal | None = None  # set as that phase ends

    # This round's.
    moved: Moved = _UNMOVED
    spent: int = 0
    skidded: bool = False
    ramming: int | None = None  # the enemy that it charges or falls upon
    built_heat: int = 0
    outside_heat: int = 0
    knocked_out: bool = False
    fired_from: frozenset[Part] = frozenset()
    spotting: int | None = None

    # This phase's.
    done: bool = False
    battered: int = 0  # damage taken
    staggers: tuple[Stagger, ...] = ()
    opened: frozenset[Part] = frozenset()  # the locations that have taken a critical hit

    @classmethod
    def of(cls, design: Design, side: int, unit: Unit, wear: Wear) -> "Combatant":
        """A unit in the state in which the wire gives it."""
        toughness = toughness_of(design)
        return cls(
            unit.id,
            side,
            design,
            systems_of(design, wear),
            armor={at.name: at.armor * toughness for at in unit.locations},
            rear_armor={at.name: at.rear_armor * toughness for at in unit.locations},
            structure={at.name: at.structure for at in unit.locations},
            stance=unit.stance,
            heat=unit.heat.level if unit.heat else 0,
            shut_down=Trait.SHUT_DOWN in unit.traits,
            hiding=Trait.STEALTH in unit.traits,
            stuck_by=_stuck_by(unit),
            pilot_hits=unit.crew.hits,
            unconscious=unit.crew.unconscious,
            moved=unit.moved or Moved(_gait_so_far(unit)),
            spent=unit.mobility.spent,
            built_heat=unit.heat.built if unit.heat else 0,
            spotting=_SOMEBODY if Trait.SPOTTING in unit.traits else None,
            done=unit.done,
        )

    def copy(self) -> "Combatant":
        twin = Combatant(*_field_values(self))
        twin.armor, twin.rear_armor = self.armor.copy(), self.rear_armor.copy()
        twin.structure = self.structure.copy()
        return twin

    @property
    def body(self) -> Body:
        armor, rear = tuple(self.armor.values()), tuple(self.rear_armor.values())
        return Body(self.systems, armor, rear, tuple(self.structure.values()))

    @property
    def wear(self) -> Wear:
        return self.systems.wear

    def wear_down(self, **changes: Any) -> None:
        """Change fields of its `Wear`."""
        self.systems = systems_of(self.design, replace(self.wear, **changes))

    def disable(self, **changes: Any) -> None:
        """Change fields of a vehicle's `VehicleDamage`."""
        self.wear_down(vehicle=replace(self.wear.vehicle, **changes))

    def spend(self, bins: tuple[int, ...], count: int) -> bool:
        """Draw rounds from the first of these bins that has any. False if they hold too few."""
        if self.systems.rounds_in(bins) < count:
            return False
        rounds = list(self.wear.rounds)
        for index in bins:
            drawn = 0 if index in self.wear.out else min(rounds[index], count)
            rounds[index] -= drawn
            count -= drawn
        self.wear_down(rounds=tuple(rounds))
        return True

    def stagger(self, reason: str, *, certain: bool = False, modifier: int = 0) -> None:
        if self.can_fall:
            self.staggers = (*self.staggers, Stagger(reason, certain, modifier))

    @property
    def name(self) -> str:
        return self.design.unit.name

    @property
    def at(self) -> Stance:
        if self.stance is None:
            raise ValueError(f"{self.name} is not on the board")
        return self.stance

    @property
    def traction(self) -> Traction:
        return traction_of(self.design.unit.mobility.mode)

    @property
    def awake(self) -> bool:
        return not (self.shut_down or self.unconscious)

    @property
    def immobile(self) -> bool:
        return not self.awake or self.wear.vehicle.immobilized

    @property
    def can_fall(self) -> bool:
        return self.design.is_mek and self.stance is not None and not self.stance.prone

    def is_submerged(self, location: Part) -> bool:
        """Whether a location of a Mek is under water."""
        depth = -self.stance.elevation if self.stance else 0
        return depth > 1 or (depth == 1 and (self.at.prone or location in self.design.legs))


_field_values = attrgetter(*(field.name for field in fields(Combatant)))


def _gait_so_far(unit: Unit) -> Gait:
    """The wire gives only the points spent by a unit that has fallen and may go on."""
    if not unit.mobility.spent:
        return Gait.NONE
    return Gait.RUN if unit.mobility.spent > unit.mobility.walk else Gait.WALK


def _stuck_by(unit: Unit) -> Visit | None:
    """One that walked into a bog can jump out, and one that landed in it cannot."""
    if Trait.STUCK not in unit.traits:
        return None
    return Visit.ENTERING if unit.mobility.jump else Visit.LANDING


def toughness_of(design: Design) -> int:
    """The damage that a point of its armour takes."""
    return 2 if design.internals.armor is Armor.HARDENED else 1


def changed(values: tuple[int, ...], index: int, value: int) -> tuple[int, ...]:
    """A tuple with one entry replaced."""
    return (*values[:index], value, *values[index + 1 :])
