"""What a pose is worth in the rounds to come. Each feature scores all of a unit's poses at once."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from sds.battle.hexes import Hex, middle
from sds.battle.jit import Array
from sds.battle.terrain import cells, distances
from sds.battle.unit import Unit
from sds.battle.volley import FARTHEST
from sds.planner import routes
from sds.planner.table import Table, appetite
from sds.planner.ties import best_index, best_of
from sds.planner.weights import Weights
from sds.tactics.command import Intent
from sds.tactics.playbook import PLAYBOOK

_SHOULDER = 3  # hexes from its force's middle at which a unit is still with it
_SECOND_CHOICE = 3  # points that a unit will go out of its way for the force's chosen enemy
_SWING = 7  # hexes that a flanking force goes wide
_ARTILLERY_RANGE = 18


@dataclass(frozen=True, eq=False)
class Ground:
    """One unit's poses among the enemies that matter. `stake` is a usual round of fire's worth."""

    table: Table
    unit: Unit
    intent: Intent
    poses: Array
    enemies: tuple[Unit, ...]
    stake: float

    @cached_property
    def grid(self) -> Array:
        return cells(self.table.battle.board)

    @cached_property
    def hexes(self) -> Array:
        return self.poses["hex"].astype(np.intp)

    @cached_property
    def prey(self) -> tuple[Unit, ...]:
        return tuple(enemy for enemy in self.enemies if appetite(self.intent, enemy))

    @cached_property
    def ranges(self) -> Array:
        """By enemy and pose."""
        marks = np.array([self.index(enemy.at.hex) for enemy in self.enemies], np.intp)
        return distances(self.grid, marks[:, None], self.hexes)

    @cached_property
    def nearest(self) -> Array:
        least: Array = self.ranges.min(axis=0)
        return least

    @cached_property
    def off_nose(self) -> Array:
        """How many hexsides each pose faces away from the enemies, the near ones counting most."""
        x, y = _plane(self.table.battle.board.width, self.hexes)
        marks = np.array([self.index(enemy.at.hex) for enemy in self.enemies], np.intp)
        ex, ey = _plane(self.table.battle.board.width, marks[:, None])
        pull = np.maximum(self.ranges, 1) ** -3.0
        toward = np.arctan2(((ex - x) * pull).sum(axis=0), -((ey - y) * pull).sum(axis=0))
        turns: Array = np.abs((toward * (3 / np.pi) - self.poses["facing"] + 3) % 6 - 3)
        return turns

    @cached_property
    def fighting_range(self) -> int:
        """The range that the unit's tactic has it seek."""
        own = self.table.appraise(self.unit)
        closes_to = PLAYBOOK[self.intent.tactic].closes_to
        guns = (load for weapon in self.unit.weapons for load in weapon.loads)
        if any("artillery" in load.traits for load in guns) and closes_to != "contact":
            return _ARTILLERY_RANGE
        if closes_to == "contact" or not own.by_range.any() or self.intent.pressure >= 4:
            return 1
        if closes_to == "longest":
            return int(np.flatnonzero(own.by_range >= 0.3 * own.by_range.max())[-1])
        others = [self.table.appraise(enemy) for enemy in self.prey]
        dealt = own.by_range * (sum(other.rate for other in others) / len(others))
        taken = sum(other.by_range for other in others) * (own.rate / len(others))
        edge = np.where(dealt >= 0.4 * dealt.max(), dealt - 0.6 * taken, -np.inf)
        return FARTHEST - best_index(edge[::-1])

    def index(self, place: Hex) -> int:
        return self.table.battle.board.index(place)

    def along(self, field: Array) -> Array:
        """Progress down a field of distances, with a little credit for facing the way on."""
        here = field[self.hexes]
        ahead = self.grid["next"].reshape(-1, 6)[self.hexes, self.poses["facing"]]
        onward = np.where(ahead >= 0, np.clip(field[ahead] - here, -1, 1), 1)
        start = min(field[self.index(self.unit.at.hex)], here.min() + 30)
        progress: Array = np.maximum(start - here, -30) - 0.3 * onward * (here > 0)
        return progress


def _plane(width: int, hexes: Array) -> tuple[Array, Array]:
    y, x = np.divmod(hexes, width)
    return x * (3**0.5 / 2), y + (x & 1) / 2


def _approach(ground: Ground) -> Array | None:
    """Progress toward a hex with a shot at the enemy that the force can best harm."""
    intent, table = ground.intent, ground.table
    if intent.goal or intent.exit or not ground.prey:
        return None
    centre = middle([unit.at.hex for unit in (ground.unit, *intent.comrades)])
    tops = {enemy: _top(table, enemy) for enemy in ground.prey}
    dry = [enemy for enemy in ground.prey if tops[enemy] >= table.battle.board[enemy.at.hex].level]
    prey = [enemy for enemy in dry if enemy.id in intent.attack] or dry or ground.prey
    choice = best_of(prey, lambda e: 100 * table.appraise(e).rate / (6 + centre.distance(e.at.hex)))
    marks = tuple(
        (ground.index(enemy.at.hex), tops[enemy], _SECOND_CHOICE * (enemy is not choice))
        for enemy in prey
    )
    field = routes.toward_shots(table.battle.board, ground.unit, marks, ground.fighting_range)
    ordered = 4 if choice.id in intent.attack else 1
    return np.asarray(
        ground.along(field) * (ordered * (1 + table.weights.impatience * intent.pressure)), float
    )


def _top(table: Table, unit: Unit) -> int:
    height = 0 if unit.at.prone else unit.height
    return table.battle.board[unit.at.hex].level + unit.at.elevation + height


def _goal(ground: Ground) -> Array | None:
    """Progress toward an edge, an ordered hex, or the place to search."""
    intent, board = ground.intent, ground.table.battle.board
    if intent.exit:
        return ground.along(routes.toward_edge(board, ground.unit, intent.exit))
    if intent.goal:
        field = routes.toward_hex(board, ground.unit, intent.goal, intent.slack)
        return ground.along(field) * (0.15 if intent.searching else 1.0)
    return None


@lru_cache(maxsize=32)
def _blur(speed: int) -> Array:
    """Spreads a profile by range over the ranges that a round's movement can lead to."""
    ranges = np.arange(FARTHEST + 1)
    closed = np.arange(FARTHEST + 12)[:, None] - ranges
    spread = np.exp(-(((closed - speed / 3) / (1 + speed / 3)) ** 2)) * (ranges > 0)
    blur: Array = spread / np.maximum(spread.sum(axis=1, keepdims=True), 1.0)
    return blur


def _next_round(ground: Ground, shooter: Unit) -> Array:
    """A unit's usual damage next round, by this round's range."""
    damage: Array = _blur(min(shooter.mobility.walk, 12)) @ ground.table.appraise(shooter).by_range
    return damage


def _reach(ground: Ground) -> Array | None:
    """Next round's damage to the best target at these ranges."""
    if not ground.prey:
        return None
    rates = [ground.table.appraise(e).rate * appetite(ground.intent, e) for e in ground.enemies]
    damage = _next_round(ground, ground.unit).take(ground.ranges, mode="clip")
    best: Array = (damage * np.array(rates)[:, None]).max(axis=0)
    return best / ground.stake


def _danger(ground: Ground) -> Array | None:
    """This unit's share of next round's enemy fire at these ranges."""
    if not ground.enemies or not ground.table.budget.wary:
        return None
    damage = np.zeros(len(ground.poses))
    for enemy, ranges in zip(ground.enemies, ground.ranges, strict=True):
        damage += _next_round(ground, enemy).take(ranges, mode="clip")
    sharing = min(len(ground.table.battle.friends), len(ground.enemies)) ** 0.7
    return np.asarray(
        damage * (-ground.table.appraise(ground.unit).rate / sharing / ground.stake), float
    )


def _cohesion(ground: Ground) -> Array | None:
    """Hexes by which the unit strays from its force."""
    comrades = [unit for unit in ground.intent.comrades if unit.mobility.walk > 0]
    if not comrades or not ground.table.budget.cooperates:
        return None
    centre = ground.index(middle([unit.at.hex for unit in comrades]))
    catching_up = sum(unit.mobility.walk * (not unit.done) for unit in comrades) / len(comrades)
    away = distances(ground.grid, centre, ground.hexes)
    return np.asarray(-np.maximum(away - _SHOULDER - 0.6 * catching_up, 0.0), float)


def _cover(ground: Ground) -> Array | None:
    """Woods, and a rise on the enemy's side, that will still shelter it next round."""
    grid = ground.grid.ravel()
    cover: Array = np.minimum(grid["leaves"][ground.hexes], 1.5)
    if ground.enemies:
        ahead = grid["next"][ground.hexes, ground.poses["facing"]]
        rise = (ahead >= 0) & (grid["solid"][ahead] == ground.poses["top"]) & ground.poses["tall"]
        cover = cover + rise * (ground.off_nose < 0.7)
    return cover


def _height(ground: Ground) -> Array | None:
    """Levels gained."""
    board, stance = ground.table.battle.board, ground.unit.at
    return np.asarray(
        np.clip(ground.grid["level"].ravel()[ground.hexes] - board[stance.hex].level, -3.0, 3.0),
        float,
    )


def _facing(ground: Ground) -> Array | None:
    """Turns that it would cost next round to face the enemy."""
    if not ground.enemies:
        return None
    return -np.maximum(ground.off_nose - 0.3, 0) * (0.3 if ground.unit.mobility.jump > 2 else 1.0)


def _prone(ground: Ground) -> Array | None:
    """Still lying down, as far as standing was likely to work."""
    if not ground.unit.at.prone:
        return None
    return np.asarray(-1.0 * ground.poses["prone"] * (ground.unit.crew.piloting <= 10), float)


def _water(ground: Ground) -> Array | None:
    """Wading, which is slow to leave and floods a location that has no armour."""
    if not ground.poses["soaks"].any():
        return None
    open_legs = sum(
        bool(part.structure) and not part.armor and (1.0 if part.name[1:] == "L" else 0.3)
        for part in ground.unit.locations
    )
    return np.asarray(-np.minimum(ground.poses["soaks"], 2.0) * (1 + 60 * open_legs), float)


def _screen(ground: Ground) -> Array | None:
    """Being between the ward and its nearest enemy, or for the ward, being far from it."""
    ward = ground.intent.ward
    if ward is None or not ground.enemies:
        return None
    if ward is ground.unit:
        return 2.0 * np.minimum(ground.nearest, 14)
    threat = min(ground.enemies, key=lambda enemy: enemy.at.hex.distance(ward.at.hex))
    post = middle([ward.at.hex, threat.at.hex])
    return -1.0 * distances(ground.grid, ground.index(post), ground.hexes)


def _swing(ground: Ground) -> Array | None:
    """Hexes gone wide of the enemy, on the side that the force is already on, until it is close."""
    if not ground.prey or ground.intent.pressure:
        return None
    board = ground.table.battle.board
    ours = middle([unit.at.hex for unit in (ground.unit, *ground.intent.comrades)])
    theirs = middle([enemy.at.hex for enemy in ground.prey])
    if ours.distance(theirs) <= _SWING:
        return None
    axis = int(ground.table.command.home_edge() in ("E", "W"))
    room = (board.width, board.height)[axis] / 2 - theirs[axis]
    side = 1 if ours[axis] - theirs[axis] + room / 2 >= 0 else -1
    across = np.divmod(ground.hexes, board.width)[1 - axis]
    return np.asarray(np.minimum(side * (across - theirs[axis]), _SWING), float)


def _evasion(ground: Ground) -> Array | None:
    """The modifier that its speed puts on shots at it."""
    return np.asarray(ground.poses["defence"], float)


def _stillness(ground: Ground) -> Array | None:
    """Hexes moved, once there is no need to press."""
    return None if ground.intent.pressure else -1.0 * ground.poses["hexes"]


def _foothold(ground: Ground) -> Array | None:
    """Progress toward good ground, once there is no need to press."""
    if ground.intent.pressure:
        return None
    return 2 * ground.along(routes.toward_cover(ground.table.battle.board, ground.unit))


def _standoff(ground: Ground) -> Array | None:
    """Hexes by which the nearest enemy is inside the range that the unit seeks."""
    if not ground.prey or ground.intent.pressure:
        return None
    return np.asarray(np.minimum(ground.nearest - ground.fighting_range, 0), float)


FEATURES: dict[str, Callable[[Ground], Array | None]] = {
    "approach": _approach,
    "goal": _goal,
    "reach": _reach,
    "danger": _danger,
    "cohesion": _cohesion,
    "cover": _cover,
    "height": _height,
    "facing": _facing,
    "prone": _prone,
    "water": _water,
    "screen": _screen,
    "swing": _swing,
    "evasion": _evasion,
    "stillness": _stillness,
    "foothold": _foothold,
    "standoff": _standoff,
}


def position_terms(ground: Ground, weights: Weights) -> dict[str, Array]:
    """Each feature that applies, weighted, with the price of the move's heat and falls."""
    own = ground.table.appraise(ground.unit)
    terms = {
        "falls": ground.poses["falls"] * (-weights.falls * own.fall),
        "heat": own.gait_price[ground.poses["gait"]]
        * (-weights.heat * ground.stake / max(own.firepower, 5.0)),
    }
    for name, feature in FEATURES.items():
        weight = getattr(weights, name)
        if weight and (value := feature(ground)) is not None:
            terms[name] = value * (weight * ground.stake)
    return terms
