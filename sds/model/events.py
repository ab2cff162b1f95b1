"""What happens in a game, in the order that it happens. Units are named by id."""

from dataclasses import dataclass

from sds.battle.state import Phase
from sds.battle.words import Part
from sds.rules.words import Loss, Source


@dataclass(frozen=True, slots=True)
class Attack:
    """A weapon's name or a kind of blow, the number that it needed, and the roll."""

    unit: int
    target: int
    means: str
    to_hit: int
    roll: int


@dataclass(frozen=True, slots=True)
class Hit:
    unit: int
    location: Part
    damage: int
    source: Source


@dataclass(frozen=True, slots=True)
class Critical:
    """`effect` names the component that was hit, or the result on a vehicle's table."""

    unit: int
    location: Part
    effect: str


@dataclass(frozen=True, slots=True)
class LocationLost:
    unit: int
    location: Part
    flooded: bool = False


@dataclass(frozen=True, slots=True)
class Explosion:
    unit: int
    location: Part
    name: str
    damage: int


@dataclass(frozen=True, slots=True)
class Fall:
    """`reason` is what called for the piloting roll."""

    unit: int
    reason: str


@dataclass(frozen=True, slots=True)
class PilotHurt:
    unit: int
    hits: int
    unconscious: bool


@dataclass(frozen=True, slots=True)
class Shutdown:
    unit: int


@dataclass(frozen=True, slots=True)
class Kill:
    """`attacker` is whose attack was being resolved, and None for a fall, heat and the like."""

    unit: int
    cause: Loss
    attacker: int | None


Happening = Attack | Hit | Critical | LocationLost | Explosion | Fall | PilotHurt | Shutdown | Kill


@dataclass(frozen=True, slots=True)
class Event:
    """Heat is resolved in the phase that the wire calls the review."""

    round: int
    phase: Phase
    what: Happening
