"""The moves that a unit is choosing among, with what the scoring terms ask about them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sds.battle.board import Board
from sds.battle.hexes import FACINGS, FULL_CIRCLE, HALF_TURN, Hex, middle
from sds.battle.jit import Array
from sds.battle.terrain import OFF_BOARD, cells, distances
from sds.battle.unit import Unit
from sds.battle.words import LoadTrait, Trait
from sds.planner.briefing import Briefing, appetite
from sds.planner.character import sought_range
from sds.planner.moving import lifts
from sds.planner.ties import best_index
from sds.planner.valuing.appraisal import Appraisal
from sds.planner.valuing.volleys import FARTHEST
from sds.planner.weights import Parameter, Weights
from sds.tactics.intent import Intent
from sds.tactics.play import SoughtRange
from sds.tactics.plays import PLAYBOOK

_ARTILLERY_RANGE = 18
_URGENCY_TO_CLOSE = 2
_USEFUL = 0.4  # the share of its best damage
_FEAR_IN_CHOOSING_RANGE = 0.6
_NEARNESS_EXPONENT = -3.0
_MOST_PROGRESS = 30
_FACING_ONWARD = 0.3  # in movement points


@dataclass(frozen=True, eq=False)
class Candidates:
    """One unit's poses among the enemies that matter."""

    briefing: Briefing
    unit: Unit
    intent: Intent
    weights: Weights
    """As the unit's tactic plays them."""
    poses: Array
    enemies: tuple[Unit, ...]
    stake: float
    """The worth of a usual round of one unit's fire."""
    unloading: Unit | None = None
    """The troops that it puts down at the end of every one of these moves."""

    @property
    def board(self) -> Board:
        return self.briefing.battle.board

    @cached_property
    def grid(self) -> Array:
        return cells(self.board)

    @cached_property
    def own(self) -> Appraisal:
        return self.briefing.appraise(self.unit)

    @cached_property
    def hexes(self) -> Array:
        return self.poses["hex"].astype(np.intp)

    @cached_property
    def ahead(self) -> Array:
        """The hex that each pose faces, or OFF_BOARD."""
        ahead: Array = self.grid["next"].reshape(-1, FACINGS)[self.hexes, self.poses["facing"]]
        return ahead

    @cached_property
    def passengers(self) -> list[Unit]:
        return lifts.passengers(self.briefing.battle, self.unit)

    @cached_property
    def defenceless(self) -> bool:
        """Whether it has nothing to fight with, and no troops to bring to the fight."""
        unit = self.unit
        jammed = Trait.MAY_UNJAM in unit.traits
        return not (unit.armed or unit.can.kicks or jammed or self.passengers)

    @cached_property
    def prey(self) -> tuple[Unit, ...]:
        """The enemies that the unit may attack."""
        if self.defenceless:
            return ()
        return tuple(enemy for enemy in self.enemies if appetite(self.intent, enemy))

    @cached_property
    def appetites(self) -> Array:
        """The factor on harming each enemy, as a column."""
        return np.array([[appetite(self.intent, enemy)] for enemy in self.enemies])

    def if_unmoved(self, factor: Parameter) -> Array:
        """A column that holds a weight for each enemy that has yet to move, and 1 for the rest."""
        return np.array([[1.0 if enemy.done else self.weights[factor]] for enemy in self.enemies])

    @cached_property
    def urgency(self) -> float:
        """How impatient it is for a fight. It is 0 until its tactic's patience has run out."""
        return self.weights[Parameter.IMPATIENCE] * self.intent.pressure

    @property
    def composure(self) -> float:
        """The share that is left of its wish to wait or hang back."""
        return max(1 - self.urgency, 0.0)

    @cached_property
    def force_centre(self) -> Hex:
        return middle([unit.at.hex for unit in (self.unit, *self.intent.comrades)])

    @cached_property
    def _enemy_hexes(self) -> Array:
        return np.array([[self.board.index(enemy.at.hex)] for enemy in self.enemies], np.intp)

    @cached_property
    def ranges(self) -> Array:
        """By enemy and pose."""
        return distances(self.grid, self._enemy_hexes, self.hexes)

    @cached_property
    def nearest(self) -> Array:
        """The range from each pose to the nearest enemy."""
        least: Array = self.ranges.min(axis=0)
        return least

    @cached_property
    def off_nose(self) -> Array:
        """How many hexsides each pose faces away from the enemies, the near ones counting most."""
        x, y = _plane(self.board.width, self.hexes)
        enemy_x, enemy_y = _plane(self.board.width, self._enemy_hexes)
        pull = np.maximum(self.ranges, 1) ** _NEARNESS_EXPONENT
        east, south = ((enemy_x - x) * pull).sum(axis=0), ((enemy_y - y) * pull).sum(axis=0)
        toward = np.arctan2(east, -south) * (HALF_TURN / np.pi)
        turns: Array = np.abs((toward - self.poses["facing"] + HALF_TURN) % FACINGS - HALF_TURN)
        return turns

    @cached_property
    def astern(self) -> Array:
        """By enemy and pose, from 0 on its beam to 1 dead behind it. It is 0 if it may yet turn."""
        x, y = _plane(self.board.width, self.hexes)
        enemy_x, enemy_y = _plane(self.board.width, self._enemy_hexes)
        angles = np.array([[enemy.at.facing * np.pi / HALF_TURN] for enemy in self.enemies])
        behind = (enemy_x - x) * np.sin(angles) - (enemy_y - y) * np.cos(angles)
        settled = np.array([[enemy.done and not enemy.can.squad] for enemy in self.enemies])
        share: Array = settled * np.maximum(behind, 0) / np.maximum(self.ranges, 1)
        return share

    @cached_property
    def fighting_range(self) -> int:
        """The range that the unit seeks. A carrier first brings its troops near enough."""
        drops = (lifts.drop_range(self.unit, rider) for rider in self.passengers)
        return min([self._range_for_guns, *drops])

    @property
    def _range_for_guns(self) -> int:
        sought, damage = PLAYBOOK[self.intent.tactic].sought_range, self.own.by_range
        if sought is SoughtRange.CONTACT or self.own.is_brawler:
            return 1
        loads = (load for weapon in self.unit.weapons for load in weapon.loads)
        if any(LoadTrait.ARTILLERY in load.traits for load in loads):
            return _ARTILLERY_RANGE
        if not damage.any() or self.urgency >= _URGENCY_TO_CLOSE:
            return 1
        longest = self.own.useful_range
        if sought is SoughtRange.LONGEST:
            return sought_range(self.intent.character, longest, longest)
        others = [self.briefing.appraise(enemy) for enemy in self.prey]
        dealt = damage * (sum(other.rate for other in others) / len(others))
        taken = sum(other.by_range for other in others) * (self.own.rate / len(others))
        useful = dealt >= _USEFUL * dealt.max()
        edge = np.where(useful, dealt - _FEAR_IN_CHOOSING_RANGE * taken, -np.inf)
        return sought_range(self.intent.character, FARTHEST - best_index(edge[::-1]), longest)

    def off_course(self, degrees: int) -> Array:
        """The angle between each move and a bearing. It is 0 for one that keeps its hex."""
        start = self.board.index(self.unit.at.hex)
        (x, y), (x0, y0) = (_plane(self.board.width, np.asarray(at)) for at in (self.hexes, start))
        off = (np.degrees(np.arctan2(x - x0, y0 - y)).round() - degrees) % FULL_CIRCLE
        angles: Array = np.minimum(off, FULL_CIRCLE - off) * (self.hexes != start)
        return angles

    def distances_to(self, place: Hex) -> Array:
        return distances(self.grid, self.board.index(place), self.hexes)

    def progress(self, field: Array) -> Array:
        """The way made down a field of distances, with a little credit for facing the way on."""
        here = field[self.hexes]
        onward = np.where(self.ahead != OFF_BOARD, (field[self.ahead] - here).clip(-1, 1), 1)
        start = min(field[self.board.index(self.unit.at.hex)], here.min() + _MOST_PROGRESS)
        made = np.maximum(start - here, -_MOST_PROGRESS)
        progress: Array = made - _FACING_ONWARD * onward * (here > 0)
        return progress


@dataclass(frozen=True, eq=False)
class Exchange:
    """What some of the candidates can expect in this round, as arrays by enemy and pose."""

    candidates: Candidates
    expected: Array
    """An OUTLOOK for each."""
    support: Array
    """The harm that friends expect to do to each enemy."""
    among: Array | slice
    """Which of the candidates they are."""

    def wanted(self, field: str) -> Array:
        """A field of the OUTLOOK, weighed by how much each enemy is wanted."""
        weighed: Array = self.expected[field] * self._wants
        return weighed

    @cached_property
    def _wants(self) -> Array:
        candidates = self.candidates
        wants: Array = candidates.appetites * candidates.if_unmoved(Parameter.UNMOVED_TARGET)
        return wants

    @cached_property
    def guns(self) -> Array:
        return self.wanted("guns")

    @cached_property
    def best_target(self) -> Array:
        """The worth of each pose's guns against the enemy that it can best harm."""
        best: Array = self.guns.max(axis=0)
        return best


def _plane(width: int, hexes: Array) -> tuple[Array, Array]:
    """Where the centres of hexes lie, one unit from each neighbour."""
    y, x = np.divmod(hexes, width)
    return x * (3**0.5 / 2), y + (x & 1) / 2
