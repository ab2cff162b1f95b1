"""What each kind of unit can do."""

from collections.abc import Mapping
from dataclasses import dataclass

from sds.battle.words import Kind


@dataclass(frozen=True, slots=True)
class Abilities:
    played: bool = False
    """Whether SDS plays its own units of this kind. Princess plays the others."""
    fights: bool = True
    """Whether it is a combatant, as an ejected pilot is not."""
    travels: bool = True
    """Whether it moves from hex to hex on the map."""
    fills_hex: bool = True
    """Whether it bars its hex to others on the ground."""
    upright: bool = False
    """Whether it stands two levels tall, so that a rise covers its legs and it can fall."""
    twists: bool = False
    """Whether it can turn its torso."""
    kicks: bool = False
    boxy: bool = True
    """Whether its front is one hexside wide, like a vehicle's, and not three."""
    troops: bool = False
    """Whether it is unarmoured people, on whom big guns are wasted."""
    size_modifier: int = 0
    """What its size adds to attacks on it."""


ABILITIES: Mapping[Kind, Abilities] = {
    Kind.MEK: Abilities(played=True, upright=True, twists=True, kicks=True, boxy=False),
    Kind.VEHICLE: Abilities(played=True),
    Kind.VTOL: Abilities(fills_hex=False),
    Kind.INFANTRY: Abilities(troops=True),
    Kind.BATTLE_ARMOR: Abilities(size_modifier=1),
    Kind.PROTOMEK: Abilities(),
    Kind.TURRET: Abilities(travels=False),
    Kind.AERO: Abilities(travels=False, fills_hex=False),
    Kind.PILOT: Abilities(played=True, fights=False, travels=False, troops=True),
    Kind.OTHER: Abilities(),
}


def abilities(kind: Kind) -> Abilities:
    return ABILITIES.get(kind) or ABILITIES[Kind.OTHER]
