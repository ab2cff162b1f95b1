"""The part of a battle that one movement turn is planned in."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sds.battle.jit import Array
from sds.battle.moves import STILL, WALK, evasion, occupancy, pose_of, reach
from sds.battle.terrain import cells
from sds.battle.unit import Unit
from sds.planner.exchange import crossfire, outlook, replies_to
from sds.planner.table import Table

_ROUNDS_UNMOVED = 2
_ROOTED = 1.5  # rounds of fire by which an enemy that has not been moving prefers not to


@dataclass(frozen=True, slots=True)
class Replies:
    """What the enemies can do about one of our units: everything, and a sample."""

    unit: int
    every: Array
    sample: Array
    sample_bounds: Array
    support: Array  # the harm that its friends expect to do to each enemy


def nearest(units: Sequence[Unit], to: Sequence[Unit], most: int) -> tuple[Unit, ...]:
    """Up to `most` units, the nearest to any of `to`, in their first order."""
    if len(units) <= most:
        return tuple(units)
    ranked = sorted(units, key=lambda unit: min(unit.at.hex.distance(o.at.hex) for o in to))
    kept = set(ranked[:most])
    return tuple(unit for unit in units if unit in kept)


def stake_of(table: Table, units: Sequence[Unit]) -> float:
    """The worth of a usual round of one unit's fire among these units."""
    appraisals = [table.appraise(unit) for unit in units]
    firepower = sum(appraisal.firepower for appraisal in appraisals) / len(units)
    rate = sorted(appraisal.rate for appraisal in appraisals)[len(units) // 2]
    return max(firepower * rate, 0.01)


class Scene:
    """Friends where they stand or mean to, and every pose that the enemies could take."""

    def __init__(
        self,
        table: Table,
        friends: Sequence[Unit],
        planned: dict[Unit, Array],
        enemies: Sequence[Unit],
        stake: float,
    ) -> None:
        self.table, self.friends, self.enemies = table, list(friends), enemies
        self.grid = cells(table.battle.board)
        appraisals = [table.appraise(unit) for unit in (*friends, *enemies)]
        self.fighters = np.concatenate([appraisal.fighter for appraisal in appraisals])
        self.volleys = np.stack([appraisal.volleys for appraisal in appraisals])
        choices = [self._choices(enemy, stake) for enemy in enemies]
        self.poses = np.concatenate([poses for poses, _ in choices])
        self.habit = np.concatenate([habit for _, habit in choices])
        self.bounds = np.cumsum([0] + [len(poses) for poses, _ in choices])
        weights = table.weights
        whim = max(weights.enemy_whim, 0.01) * stake
        self.mind = np.array([whim, weights.enemy_caution, weights.enemy_drive * stake])
        standing = [planned[unit] if unit in planned else self._likely(unit) for unit in friends]
        self.fire = crossfire(
            self.grid,
            self.volleys,
            self.fighters,
            np.concatenate(standing),
            self.poses,
            self.bounds,
        )

    def replies(self, unit: Unit) -> Replies:
        number, samples = self.friends.index(unit), self.table.budget.samples
        found = replies_to(
            self.fire, number, self.poses, self.bounds, self.habit, self.mind, samples
        )
        return Replies(number, *found)

    def glance(self, replies: Replies, candidates: Array) -> tuple[Array, Array]:
        """The outlook of each candidate against the sample, overall and scene by scene."""
        scenes = self.table.budget.samples
        return self._outlook(replies, candidates, replies.sample, replies.sample_bounds, scenes)

    def study(self, replies: Replies, candidates: Array) -> Array:
        """The outlook of each candidate against every reply."""
        return self._outlook(replies, candidates, replies.every, self.bounds, 0)[0]

    def _outlook(
        self, replies: Replies, candidates: Array, among: Array, bounds: Array, scenes: int
    ) -> tuple[Array, Array]:
        lobs = self.table.appraise(self.friends[replies.unit]).lobs
        return outlook(
            self.grid,
            self.volleys,
            self.fighters,
            lobs,
            replies.unit,
            candidates,
            self.poses,
            among,
            bounds,
            self.mind,
            scenes,
        )

    def _choices(self, enemy: Unit, stake: float) -> tuple[Array, Array]:
        """An enemy's poses, and the appeal that each has whatever we do."""
        battle = self.table.battle
        if enemy.done or not self.table.budget.foresees:
            return pose_of(battle.board, enemy), np.zeros(1)
        staying = (*(unit for unit in battle.friends if unit.done), *battle.enemies)
        poses = reach(battle.board, enemy, occupancy(battle.board, enemy, staying)).poses
        own = self.table.appraise(enemy)
        habit = -own.fall * poses["falls"] - own.gait_price[poses["gait"]] * own.rate
        habit -= stake * self.table.weights.prone * poses["prone"]
        contact = self.table.command.memory.contacts.get(enemy.id)
        if contact and (still := battle.round - contact.stirred) > _ROUNDS_UNMOVED:
            habit += (poses["gait"] == STILL) * _ROOTED * stake * min(still - _ROUNDS_UNMOVED, 4)
        return poses, habit

    def _likely(self, friend: Unit) -> Array:
        """Where a friend stands. One that has yet to move is given a walk's modifiers."""
        pose = pose_of(self.table.battle.board, friend)
        if not friend.done and friend.mobility.walk and not friend.at.prone:
            pose["gait"], pose["attack"] = WALK, 1
            pose["defence"] = evasion(friend.mobility.walk)
        return pose
