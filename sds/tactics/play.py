"""What a tactic is made of. Each file in `plays` fills in one `Play`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from itertools import combinations

from sds.battle.hexes import Hex, middle
from sds.battle.state import Battle
from sds.battle.unit import Unit
from sds.tactics.evidence import OpeningMeasure, SpellMeasure
from sds.tactics.forces import Force
from sds.tactics.intent import Intent, Scheme
from sds.tactics.memory import Memory

AS_AN_OPENING = "It is the opening of the force's formation, or a player orders it."
FAR_APART = 10**6


class SoughtRange(Enum):
    """The range at which a tactic has its units fight."""

    BEST = "where it out-damages the enemy"
    CONTACT = "contact"
    LONGEST = "its longest"


@dataclass(frozen=True, slots=True)
class Circumstances:
    """One force among the rest, as a tactic's trigger and plan see it."""

    force: Force
    forces: Sequence[Force]
    battle: Battle
    memory: Memory
    cut_off: frozenset[int] = frozenset()
    """The units that the ground keeps from the fight."""

    @property
    def enemy_centre(self) -> Hex | None:
        """The middle of the enemies in sight, while the force has a unit on the board."""
        enemies = self.battle.combatants
        return middle([e.at.hex for e in enemies]) if enemies and self.force.on_board else None

    def gap_to_enemy(self, units: Sequence[Unit]) -> int:
        return gap(units, self.battle.combatants)


@dataclass(frozen=True, slots=True)
class Assignment:
    """One unit whose intent a tactic's plan may change."""

    unit: Unit
    circumstances: Circumstances
    ordered_alone: bool
    """Whether a player gave the tactic to this unit, and not to its force."""
    way_out: str
    """The edge by which it would leave the board."""


@dataclass(frozen=True, slots=True)
class Trigger:
    """A situation that takes a force off its standing tactic for a while."""

    reason: Callable[[Circumstances], str | None]
    """Says in words why the tactic is called for now, or returns None."""
    gain: Callable[[Circumstances], float]
    """Once it is called for, the points of damage a round that it is expected to gain or save."""
    reckoning: str
    """How that gain is worked out, as a sentence for the page on tactics."""


@dataclass(frozen=True, slots=True)
class Play:
    """A tactic. `goal`, `cause` and `signature` are sentences for the page on tactics."""

    name: str
    goal: str
    cause: str
    signature: str
    weights: Mapping[str, float] = field(default_factory=dict)
    """Factors on the scorer's weights."""
    sought_range: SoughtRange = SoughtRange.BEST
    patience: int = 2
    """The rounds that it goes without a fight before it presses, so that no tactic stalls."""
    spots_first: bool = False
    """Whether its units give up their own shots to spot for friends."""
    trigger: Trigger | None = None
    plan: Callable[[Intent, Assignment], Intent] | None = None
    """Gives a unit a place to go or a friend to guard."""
    deploys_toward: Callable[[Battle, Hex, Hex], Hex] | None = None
    """Given the middles of the force and of the enemy, a hex to make for in place of the enemy."""
    scheme: Callable[[Circumstances, Scheme | None], Scheme | None] | None = None
    """Draws up the force's plan, or each round afterwards keeps or changes the one it has."""
    opening_measures: tuple[OpeningMeasure, ...] = ()
    spell_measure: SpellMeasure | None = None


def gap(these: Sequence[Unit], those: Sequence[Unit]) -> int:
    """The hexes between the nearest two units of two groups."""
    return min((a.at.hex.distance(b.at.hex) for a in these for b in those), default=FAR_APART)


def spread(units: Sequence[Unit]) -> int | None:
    """The hexes between the farthest two units of a group."""
    return max((a.at.hex.distance(b.at.hex) for a, b in combinations(units, 2)), default=None)
