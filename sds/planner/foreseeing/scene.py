"""The part of a battle that one movement turn is planned in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median_high
from typing import NamedTuple

import numpy as np

from sds.battle.flight import moves_of
from sds.battle.gunnery import defences_of
from sds.battle.jit import Array
from sds.battle.moves import occupancy
from sds.battle.poses import POSE, Pace, attack_modifier, pose_of, target_movement_modifier
from sds.battle.terrain import cells
from sds.battle.unit import Unit
from sds.planner.briefing import Briefing
from sds.planner.foreseeing.errands import draw_of_task
from sds.planner.foreseeing.exchange import Lineup
from sds.planner.foreseeing.outlook import Subject, outlook
from sds.planner.foreseeing.replies import (
    OpponentModel,
    Replies,
    crossfire,
    fair_sample,
    replies_to,
)
from sds.planner.valuing.appraisal import FIGHTER
from sds.planner.valuing.perils import perils
from sds.planner.weights import Parameter

_ROUNDS_UNMOVED = 2
_ROOTED = 1.5  # rounds of fire by which an enemy that has not been moving prefers not to
_MOST_ROOTED_ROUNDS = 4
_LEAST_STAKE = 0.01
_LEAST_RANDOMNESS = 0.01


@dataclass(frozen=True, slots=True)
class Opposition:
    """What the enemies can do about one of our units: everything, and a sample."""

    unit: Unit
    every: Replies
    sample: Replies
    support: Array  # the harm that its friends expect to do to each enemy


class Prospects(NamedTuple):
    expected: Array  # an OUTLOOK by enemy and pose
    joint: Array  # a JOINT_REPLY by pose and sample


class _Choices(NamedTuple):
    poses: Array
    habit: Array  # the appeal that each has whatever we do


def nearest(units: Sequence[Unit], to: Sequence[Unit], most: int) -> tuple[Unit, ...]:
    """Up to `most` units, the nearest to any of `to`, in their first order."""
    if len(units) <= most:
        return tuple(units)
    ranked = sorted(units, key=lambda unit: min(unit.at.hex.distance(o.at.hex) for o in to))
    kept = set(ranked[:most])
    return tuple(unit for unit in units if unit in kept)


def stake_of(briefing: Briefing, units: Sequence[Unit]) -> float:
    """The worth of a usual round of one unit's fire among these units."""
    appraisals = [briefing.appraise(unit) for unit in units]
    firepower = sum(appraisal.firepower for appraisal in appraisals) / len(units)
    return max(firepower * median_high(appraisal.rate for appraisal in appraisals), _LEAST_STAKE)


def _joined(arrays: Sequence[Array], dtype: np.dtype[np.void]) -> Array:
    """NumPy's own concatenation compares every field of every array's type, which is slow."""
    return np.frombuffer(bytearray().join(array.tobytes() for array in arrays), dtype)


class Scene:
    """Friends where they stand or mean to, and every pose that the enemies could take."""

    def __init__(
        self,
        briefing: Briefing,
        friends: Sequence[Unit],
        planned: Mapping[Unit, Array],
        enemies: Sequence[Unit],
        stake: float,
    ) -> None:
        self.briefing, self.friends, self.enemies = briefing, list(friends), enemies
        appraisals = [briefing.appraise(unit) for unit in (*friends, *enemies)]
        choices = [self._choices(enemy, stake) for enemy in enemies]
        fighters = _joined([appraisal.fighter for appraisal in appraisals], FIGHTER)
        defences = [defences_of(unit) for unit in (*friends, *enemies)]
        kinds = list(dict.fromkeys(defences))
        fighters["defences"] = [kinds.index(kind) for kind in defences]
        volleys = [[appraisal.volleys_against(kind) for appraisal in appraisals] for kind in kinds]
        self.lineup = Lineup(
            grid=cells(briefing.battle.board),
            fighters=fighters,
            volleys=np.array(volleys),
            first_enemy=len(friends),
            enemy_poses=_joined([choice.poses for choice in choices], POSE),
        )
        self.habit = np.concatenate([choice.habit for choice in choices])
        self.bounds = np.cumsum([0] + [len(choice.poses) for choice in choices])
        weights = briefing.weights
        self.opponent_model = OpponentModel(
            randomness=max(weights[Parameter.ENEMY_RANDOMNESS], _LEAST_RANDOMNESS) * stake,
            caution=weights[Parameter.ENEMY_CAUTION],
            eagerness=weights[Parameter.ENEMY_EAGERNESS] * stake,
            cunning=min(weights[Parameter.ENEMY_CUNNING], 1.0),
        )
        self.place(planned)

    def place(self, planned: Mapping[Unit, Array]) -> None:
        """Put friends where they mean to go. One that has yet to move will see more enemy moves
        first, so it will dodge more and hit harder than its plan shows."""
        friends, weights = self.friends, self.briefing.weights
        standing = [planned[unit] if unit in planned else self._likely(unit) for unit in friends]
        self.fire = crossfire(self.lineup, _joined(standing, POSE), self.bounds)
        waiting = [not unit.done for unit in friends]
        self.fire["suffered"][waiting] *= weights[Parameter.WAITING_BAIT]
        self.fire["dealt"][waiting] *= weights[Parameter.WAITING_GUNS]

    def opposition_to(self, unit: Unit) -> Opposition:
        rows, liking, harmed = replies_to(
            self.fire, self.friends.index(unit), self.habit, self.opponent_model
        )
        every, samples = Replies(rows, self.bounds), self.briefing.budget.samples
        sample, bounds, support = fair_sample(
            every, self.lineup.enemy_poses, liking, harmed, self.opponent_model.randomness, samples
        )
        return Opposition(unit, every, Replies(sample, bounds), support)

    def against_sample(self, opposition: Opposition, poses: Array) -> Prospects:
        """A quick outlook for each of a unit's poses."""
        subject, samples = self._subject(opposition.unit, poses), self.briefing.budget.samples
        return Prospects(
            *outlook(self.lineup, subject, opposition.sample, self.opponent_model, samples)
        )

    def against_every_reply(self, opposition: Opposition, poses: Array) -> Array:
        """A thorough OUTLOOK by enemy and pose."""
        subject = self._subject(opposition.unit, poses)
        expected, _ = outlook(self.lineup, subject, opposition.every, self.opponent_model, 0)
        return expected

    def _subject(self, unit: Unit, poses: Array) -> Subject:
        return Subject(self.friends.index(unit), poses, self.briefing.appraise(unit).lobs)

    def _choices(self, enemy: Unit, stake: float) -> _Choices:
        briefing, battle = self.briefing, self.briefing.battle
        if enemy.done or not briefing.budget.foresees:
            return _Choices(pose_of(battle.board, enemy), np.zeros(1))
        staying = (*(unit for unit in battle.friends if unit.done), *battle.enemies)
        occupants = occupancy(battle.board, enemy, staying)
        poses = moves_of(battle.board, enemy, occupants, perils(battle.board, enemy)).poses
        own = briefing.appraise(enemy)
        habit = -own.fall * (poses["falls"] + poses["peril"])
        habit = habit - own.pace_price[poses["pace"]] * own.rate
        habit -= stake * briefing.weights["prone"] * poses["prone"]
        habit += stake * draw_of_task(briefing, enemy, poses["hex"])
        contact = briefing.command.memory.contacts.get(enemy.id)
        if contact and (rooted := battle.round - contact.stirred - _ROUNDS_UNMOVED) > 0:
            stays = poses["pace"] == Pace.STILL.value
            habit += stays * _ROOTED * stake * min(rooted, _MOST_ROOTED_ROUNDS)
        return _Choices(poses, habit)

    def _likely(self, friend: Unit) -> Array:
        """Where a friend stands. One that has yet to move is given a walk's modifiers."""
        pose = pose_of(self.briefing.battle.board, friend)
        walks = friend.mobility.walk and not self.briefing.appraise(friend).stands_to_fire
        if not friend.done and walks and not friend.at.prone:
            pose["pace"], pose["attack"] = Pace.WALK.value, attack_modifier(Pace.WALK.value)
            pose["defence"] += target_movement_modifier(friend.mobility.walk)
        return pose
