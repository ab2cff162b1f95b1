"""What the formation criteria ask of a design."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

GROUND_MEK = "Mek"


class WeightClass(IntEnum):
    """Weight classes, lightest first."""

    ULTRA_LIGHT = 0
    LIGHT = 1
    MEDIUM = 2
    HEAVY = 3
    ASSAULT = 4
    COLOSSAL = 5

    @property
    def label(self) -> str:
        return self.name.replace("_", "-").lower()


class Role(StrEnum):
    """The Master Unit List's ground roles."""

    AMBUSHER = "Ambusher"
    BRAWLER = "Brawler"
    JUGGERNAUT = "Juggernaut"
    MISSILE_BOAT = "Missile Boat"
    SCOUT = "Scout"
    SKIRMISHER = "Skirmisher"
    SNIPER = "Sniper"
    STRIKER = "Striker"


class Armament(StrEnum):
    """Families of weapon. One weapon may be in several; UAC includes rotary autocannon."""

    AC = "AC"
    LBX = "LBX"
    UAC = "UAC"
    SRM = "SRM"
    LRM = "LRM"
    ARTILLERY = "artillery"
    INDIRECT = "indirect"


@dataclass(frozen=True, slots=True)
class DesignFacts:
    """A unit as it was built, undamaged.

    `unit_type` is "Mek" for a ground Mek, "LAM", or MegaMek's name for another type. The damage
    figures are MegaMek's own, at a range in hexes: of all weapons together, and of the best one.
    """

    name: str
    unit_type: str = GROUND_MEK
    weight_class: WeightClass | None = None
    role: Role | None = None
    walk: int = 0
    jump: int = 0
    armor: int = 0
    damage_at_6: int = 0
    damage_at_7: int = 0
    damage_at_9: int = 0
    damage_at_18: int = 0
    best_weapon_at_15: int = 0
    best_weapon_at_18: int = 0
    armament: frozenset[Armament] = frozenset()

    @property
    def is_ground_mek(self) -> bool:
        return self.unit_type == GROUND_MEK
