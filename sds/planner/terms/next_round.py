"""Terms for how well a pose is placed for the next round."""

import math
from functools import lru_cache

import numpy as np

from sds.battle.hexes import middle
from sds.battle.jit import Array
from sds.battle.terrain import OFF_BOARD
from sds.battle.unit import Unit
from sds.planner.foreseeing import runways
from sds.planner.foreseeing.scene import nearest
from sds.planner.moving.candidates import Candidates
from sds.planner.terms.registry import position_term
from sds.planner.valuing.appraisal import TYPICAL_LIFE
from sds.planner.valuing.volleys import FARTHEST

_FASTEST = 12
_CLOSING_SHARE = 1 / 3  # of its walk, by which a unit is expected to shorten the range
_SHARING_EXPONENT = 0.7  # fire is spread over friends, but not evenly
_SHOULDER = 3  # hexes from its force's middle at which a unit is still with it
_CATCHING_UP = 0.6  # of their walk, by which comrades that have yet to move will follow
_FRIENDS_WEIGHED = 4
_TAILING_RANGE = 7
_POUNCE_BLUR = 4  # hexes over which being caught goes from unlikely to certain
_MOST_COVER = 1.5
_FACING_THE_ENEMY, _NEARLY_FACING = 0.7, 0.3  # in hexsides
_MOST_LEVELS = 3.0
_CRAWL = 2
_NIMBLE_JUMP, _JUMPERS_CARE = 3, 0.3


@lru_cache(maxsize=32)
def _blur(speed: int) -> Array:
    """Spreads a profile by range over the ranges that a round's movement can lead to."""
    ranges, closing = np.arange(FARTHEST + 1), speed * _CLOSING_SHARE
    closed = np.arange(FARTHEST + _FASTEST)[:, None] - ranges
    spread = np.exp(-(((closed - closing) / (1 + closing)) ** 2)) * (ranges > 0)
    blur: Array = spread / np.maximum(spread.sum(axis=1, keepdims=True), 1.0)
    return blur


def _next_volley(candidates: Candidates, shooter: Unit) -> Array:
    """A unit's usual damage next round, by this round's range."""
    by_range = candidates.briefing.appraise(shooter).by_range
    damage: Array = _blur(min(shooter.mobility.walk, _FASTEST)) @ by_range
    return damage


@position_term("will be at a better range next round")
def reach(candidates: Candidates) -> Array | None:
    """The harm that it could do next round from this range."""
    if not candidates.prey:
        return None
    rates = np.array([[candidates.briefing.appraise(enemy).rate] for enemy in candidates.enemies])
    damage = _next_volley(candidates, candidates.unit).take(candidates.ranges, mode="clip")
    best: Array = (damage * (rates * candidates.appetites)).max(axis=0)
    return best / candidates.stake


@position_term("will be in less danger next round")
def danger(candidates: Candidates) -> Array | None:
    """Its share of the enemy's fire next round, at this range."""
    briefing = candidates.briefing
    if not candidates.enemies or not briefing.budget.wary:
        return None
    damage = np.zeros(len(candidates.poses))
    for enemy, ranges in zip(candidates.enemies, candidates.ranges, strict=True):
        damage += _next_volley(candidates, enemy).take(ranges, mode="clip")
    sharing: float = min(len(briefing.battle.friends), len(candidates.enemies)) ** _SHARING_EXPONENT
    return damage * (-candidates.own.rate / sharing / candidates.stake)


@position_term("sticks out less as a target")
def prominence(candidates: Candidates) -> Array | None:
    """The fire that it would draw next round by being a better target than its friends are."""
    briefing, unit = candidates.briefing, candidates.unit
    if not candidates.enemies or not briefing.budget.cooperates:
        return None
    others = nearest(
        [f for f in briefing.battle.friends if f is not unit], [unit], _FRIENDS_WEIGHED
    )
    drawn = np.zeros(len(candidates.poses))
    for enemy, ranges in zip(candidates.enemies, candidates.ranges, strict=True):
        volley = _next_volley(candidates, enemy)
        elsewhere = math.hypot(
            *(
                volley[min(enemy.at.hex.distance(friend.at.hex), len(volley) - 1)]
                * briefing.appraise(friend).rate
                for friend in others
            )
        )
        added = np.hypot(volley * candidates.own.rate, elsewhere) - elsewhere
        drawn += added.take(ranges, mode="clip")
    return drawn / -candidates.stake


@position_term("has more room to run")
def footwork(candidates: Candidates) -> Array | None:
    """The modifier that it could earn next round by moving off from this hex and facing."""
    unit = candidates.unit
    if not candidates.enemies or unit.can.flies or unit.can.squad or not unit.mobile:
        return None
    earned = runways.best_modifiers(candidates.board, unit)
    modifiers: Array = earned[candidates.hexes, candidates.poses["facing"]]
    return modifiers * (candidates.own.rate * TYPICAL_LIFE)


@position_term("is better placed behind an enemy")
def tail(candidates: Candidates) -> Array | None:
    """Being close behind an enemy that has moved, which must then turn or show its back."""
    if not candidates.prey or not any(enemy.done for enemy in candidates.enemies):
        return None
    near = np.maximum(1 - candidates.ranges / _TAILING_RANGE, 0)
    best: Array = (candidates.astern * near * candidates.appetites).max(axis=0)
    return best


@position_term("is less within a brawler's reach")
def kiting(candidates: Candidates) -> Array | None:
    """Being near enough for an enemy that would win a brawl to force one next round."""
    briefing, unit = candidates.briefing, candidates.unit
    if not candidates.enemies or not briefing.budget.foresees:
        return None
    own, lost = candidates.own, np.zeros(len(candidates.poses))
    for enemy, ranges in zip(candidates.enemies, candidates.ranges, strict=True):
        theirs = briefing.appraise(enemy)
        if (edge := theirs.brawling * own.rate - own.brawling * theirs.rate) > 0:
            pounce = 1 + enemy.top_speed - unit.mobility.walk / 2
            lost += edge * ((pounce - ranges) / _POUNCE_BLUR + 0.5).clip(0, 1)
    return lost / -candidates.stake


@position_term("stays nearer to its force")
def cohesion(candidates: Candidates) -> Array | None:
    """The hexes by which it strays from the rest of its force."""
    cut_off = candidates.briefing.cut_off
    comrades = [u for u in candidates.intent.comrades if u.mobility.walk and u.id not in cut_off]
    if not comrades or not candidates.briefing.budget.cooperates:
        return None
    still_to_move = sum(unit.mobility.walk * (not unit.done) for unit in comrades) / len(comrades)
    away = candidates.distances_to(middle([unit.at.hex for unit in comrades]))
    strayed: Array = np.maximum(away - _SHOULDER - _CATCHING_UP * still_to_move, 0.0)
    return -strayed


@position_term("has better cover")
def cover(candidates: Candidates) -> Array | None:
    """Woods, or a rise on the enemy's side, that will still shelter it next round."""
    grid, poses, ahead = candidates.grid.ravel(), candidates.poses, candidates.ahead
    shelter: Array = np.minimum(grid["leaves"][candidates.hexes], _MOST_COVER)
    if candidates.enemies:
        rise = (ahead != OFF_BOARD) & (grid["solid"][ahead] == poses["top"]) & poses["tall"]
        shelter = shelter + rise * (candidates.off_nose < _FACING_THE_ENEMY)
    return shelter


@position_term("ends on higher ground")
def height(candidates: Candidates) -> Array | None:
    """The levels that it climbs."""
    start = candidates.board[candidates.unit.at.hex].level
    gained: Array = candidates.grid["level"].ravel()[candidates.hexes] - float(start)
    return gained.clip(-_MOST_LEVELS, _MOST_LEVELS)


@position_term("faces the enemy more squarely")
def facing(candidates: Candidates) -> Array | None:
    """The turns that it would need next round to face the enemy."""
    if not candidates.enemies or candidates.unit.can.squad:
        return None
    crawls = candidates.unit.mobility.run <= _CRAWL
    if crawls and candidates.nearest.min() > candidates.fighting_range:
        return None  # a turn is most of its move, so it would never take a way round
    care = _JUMPERS_CARE if candidates.unit.mobility.jump >= _NIMBLE_JUMP else 1.0
    turns: Array = np.maximum(candidates.off_nose - _NEARLY_FACING, 0)
    return -care * turns
