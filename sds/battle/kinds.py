"""What each kind of unit can do."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from sds.battle.words import Kind, Motive


@dataclass(frozen=True, slots=True)
class Abilities:
    played: bool = True
    """Whether SDS plays its own units of this kind. Princess plays the others."""
    fights: bool = True
    """Whether it is a combatant, as an ejected pilot is not."""
    travels: bool = True
    """Whether it moves from hex to hex on the map."""
    flies: bool = False
    """Whether it chooses its height, and keeps it whatever the ground below does."""
    fills_hex: bool = True
    """Whether it bars its hex to others on the ground."""
    upright: bool = False
    """Whether it stands two levels tall, so that a rise covers its legs and it can fall."""
    twists: bool = False
    """Whether it can turn its torso."""
    kicks: bool = False
    rams: bool = False
    """Whether it can charge, and be charged."""
    boxy: bool = True
    """Whether its front is one hexside wide, like a vehicle's, and not three."""
    squad: bool = False
    """Whether it is people on foot, who have no facing, go into buildings, and shoot as well
    after moving as standing."""
    troops: bool = False
    """Whether it is unarmoured people, on whom big guns are wasted."""
    size_modifier: int = 0
    """What its size adds to attacks on it."""


ABILITIES: Mapping[Kind, Abilities] = {
    Kind.MEK: Abilities(upright=True, twists=True, kicks=True, rams=True, boxy=False),
    Kind.VEHICLE: Abilities(rams=True),
    Kind.VTOL: Abilities(flies=True, fills_hex=False),
    Kind.INFANTRY: Abilities(squad=True, troops=True),
    Kind.BATTLE_ARMOR: Abilities(squad=True, size_modifier=1),
    Kind.PROTOMEK: Abilities(twists=True, boxy=False),
    Kind.TURRET: Abilities(travels=False),
    Kind.AERO: Abilities(played=False, travels=False, fills_hex=False),
    Kind.PILOT: Abilities(fights=False, travels=False, troops=True),
    Kind.OTHER: Abilities(played=False),
}


_BY_MOTIVE: Mapping[tuple[Kind, Motive | None], Abilities] = {
    **{
        (kind, Motive.VTOL): replace(ABILITIES[kind], flies=True, fills_hex=False)
        for kind in (Kind.INFANTRY, Kind.BATTLE_ARMOR)
    },
    **{
        (Kind.MEK, mode): replace(ABILITIES[Kind.MEK], kicks=False)
        for mode in (Motive.TRACKED, Motive.WHEELED, Motive.WIGE)
    },
}
"""Troops that fly, and Meks that have converted to a vehicle or an AirMek."""


def abilities(kind: Kind, mode: Motive | None = None) -> Abilities:
    return _BY_MOTIVE.get((kind, mode)) or ABILITIES.get(kind) or ABILITIES[Kind.OTHER]
