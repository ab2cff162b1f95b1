"""What a side is fighting for. battle.proto documents each field, and `sds.objectives` judges."""

from dataclasses import dataclass, replace

from sds.battle.hexes import Hex
from sds.battle.words import Word


class Aim(Word):
    """The kinds of objective."""

    DESTROY = "destroy"
    ROUT = "rout"
    PRESERVE = "preserve"
    SURVIVE = "survive"
    REACH = "reach"
    STOP = "stop"
    ENTER = "enter"
    HOLD = "hold"
    TAKE = "take"
    OUTWEIGH = "outweigh"
    WAIT = "wait"
    SEVERAL = "several"
    NOT = "not"
    WORDS = "words"


@dataclass(frozen=True, slots=True)
class Area:
    hex: Hex
    radius: int = 0
    points: int = 1

    def __contains__(self, place: Hex) -> bool:
        return self.hex.distance(place) <= self.radius


@dataclass(frozen=True, slots=True)
class Objective:
    id: str
    kind: Aim
    ours: bool = True
    """Whether it belongs to the side from which the battle is seen."""
    player: str = ""
    source: str = ""
    units: frozenset[int] = frozenset()
    whole_side: bool = False
    label: str = ""
    count: int = 0
    percent: int = 0
    by_value: bool = False
    edge: str = ""
    areas: tuple[Area, ...] = ()
    round: int = 0
    from_round: int = 0
    parts: tuple["Objective", ...] = ()
    worth: int = 1
    ends_game: bool = False
    text: str = ""
    outcome: str = ""
    may_be_hidden: bool = False

    @property
    def readable(self) -> bool:
        """Whether it can be judged as it is."""
        if self.kind in (Aim.SEVERAL, Aim.NOT):
            return bool(self.parts) and all(part.readable for part in self.parts)
        if self.kind in (Aim.ENTER, Aim.HOLD, Aim.TAKE):
            return bool(self.areas)
        return self.kind.known and self.kind is not Aim.WORDS

    @property
    def is_round_limit(self) -> bool:
        """Whether it is only MegaMek's round limit on a fight to the end."""
        to_the_end = self.kind is Aim.DESTROY and self.whole_side
        return self.source == "options" and to_the_end and not (self.count or self.percent)

    def from_the_other_side(self) -> "Objective":
        """The same objective, in a battle that the other side sees."""
        parts = tuple(part.from_the_other_side() for part in self.parts)
        return replace(self, ours=not self.ours, parts=parts)
