"""How enemies that have yet to move are expected to choose among their poses."""

import math
from typing import NamedTuple

import numpy as np

from sds.battle.jit import Array, kernel
from sds.battle.sight import BLOCKED
from sds.planner.foreseeing.exchange import LINE, Lineup, apart, join, trade
from sds.planner.ties import TIE

CROSSFIRE = np.dtype(
    [
        ("dealt", "f4"),
        ("suffered", "f4"),
        ("spotting", "f4"),  # the modifier if the friend spots for indirect fire, or BLOCKED
        ("range", "f4"),
    ],
    align=True,
)
"""What passes between a friend where it stands and one pose of an enemy."""

REPLY = np.dtype(
    [
        ("pose", "i4"),  # an index into the enemies' poses
        ("spotted", "i4"),  # the best spotter's modifier, or BLOCKED
        ("elsewhere", "f4"),  # the harm it could do to our other units
        ("appeal", "f4"),  # what it is worth to the enemy, that harm and our unit aside
    ],
    align=True,
)
"""An enemy's move, as one of our units finds it."""

CLOSE_ENOUGH = 4
"""The range inside which an enemy is not drawn to come nearer."""
_FAR_OFF = 1e6


class OpponentModel(NamedTuple):
    """How enemies choose. Each is a weight; see `weights.MEANINGS`."""

    randomness: float
    caution: float
    eagerness: float
    cunning: float


class Replies(NamedTuple):
    """REPLY rows. Enemy n has those from `bounds[n]` up to `bounds[n + 1]`."""

    rows: Array
    bounds: Array


@kernel
def crossfire(lineup: Lineup, friends: Array, bounds: Array) -> Array:
    """A CROSSFIRE for each friend's pose and each enemy pose."""
    poses = lineup.enemy_poses
    found = np.zeros((len(friends), len(poses)), CROSSFIRE)
    line = np.zeros(1, LINE)[0]
    for friend in range(len(friends)):
        ours = friends[friend]
        for enemy in range(len(bounds) - 1):
            for at in range(bounds[enemy], bounds[enemy + 1]):
                if at == bounds[enemy] or apart(poses[at], poses[at - 1]):
                    join(line, lineup.grid, ours, poses[at])
                fire = found[friend, at]
                fire["spotting"], fire["range"] = BLOCKED, line["range"]
                if line["outward"] != BLOCKED:
                    passed = trade(
                        lineup, friend, ours, lineup.first_enemy + enemy, poses[at], line
                    )
                    fire["dealt"], fire["suffered"] = passed.guns + passed.kick, passed.suffered
                    fire["spotting"] = line["outward"] + ours["attack"]
    return found


@kernel
def replies_to(
    fire: Array, unit: int, habit: Array, opponent_model: OpponentModel
) -> tuple[Array, Array, Array]:
    """Every enemy pose as a REPLY to the friends other than `unit`.

    `habit` is the appeal of each pose in itself. Also returns how much the enemy likes each pose
    with `unit` counted too, and the harm that the other friends would do to it there.
    """
    replies = np.zeros(len(habit), REPLY)
    liking, harmed = np.zeros(len(habit)), np.zeros(len(habit))
    for at in range(len(habit)):
        squares, spotted, nearest = 0.0, np.float32(BLOCKED), np.float32(_FAR_OFF)
        for friend in range(len(fire)):
            passed = fire[friend, at]
            nearest = min(nearest, passed["range"])
            if friend != unit:
                harmed[at] += passed["dealt"]
                squares += passed["suffered"] ** 2
                spotted = min(spotted, passed["spotting"])
        reply, own = replies[at], fire[unit, at]
        reply["pose"], reply["spotted"], reply["elsewhere"] = at, spotted, math.sqrt(squares)
        drawn_in = opponent_model.eagerness * max(float(nearest), CLOSE_ENOUGH)
        reply["appeal"] = habit[at] - opponent_model.caution * harmed[at] - drawn_in
        harm = math.sqrt(squares + own["suffered"] ** 2)
        liking[at] = reply["appeal"] + harm - opponent_model.caution * own["dealt"]
    return replies, liking, harmed


_SHUFFLE = 4
"""Odd enemies' draws are dealt out in another order, so that enemies do not move in step."""


@kernel
def fair_sample(
    every: Replies, poses: Array, liking: Array, harmed: Array, randomness: float, samples: int
) -> tuple[Array, Array, Array]:
    """A few replies of each enemy, their bounds, and the harm friends expect to do each enemy."""
    enemies = len(every.bounds) - 1
    sample = np.zeros(samples * enemies, REPLY)
    bounds, support = np.zeros(enemies + 1, np.int64), np.zeros(enemies)
    for enemy in range(enemies):
        first, end = every.bounds[enemy], every.bounds[enemy + 1]
        draws = 1 if end - first == 1 else samples
        bounds[enemy + 1] = bounds[enemy] + draws
        drawn = _draw(poses, liking, first, end, randomness, draws)
        for place in range(draws):
            at = drawn[(place * (1 + _SHUFFLE * (enemy & 1)) + enemy) % draws]
            sample[bounds[enemy] + place] = every.rows[at]
            sample[bounds[enemy] + place]["appeal"] -= liking[at]  # it was drawn by that already
            support[enemy] += harmed[at] / draws
    return sample, bounds, support


@kernel
def _draw(
    poses: Array, liking: Array, first: int, end: int, randomness: float, draws: int
) -> Array:
    """Evenly spaced quantiles of an enemy's choice of hex, with its best pose in each."""
    best = np.empty(end - first, np.int64)
    count = 0
    for at in range(first, end):
        if at == first or poses[at]["hex"] != poses[at - 1]["hex"]:
            best[count] = at
            count += 1
        elif liking[at] > liking[best[count - 1]] + TIE:
            best[count - 1] = at
    top = -math.inf
    for place in range(count):
        top = max(top, liking[best[place]])
    running, total = np.empty(count), 0.0
    for place in range(count):
        total += math.exp((liking[best[place]] - top) / randomness)
        running[place] = total
    drawn, place = np.empty(draws, np.int64), 0
    for draw in range(draws):
        while place < count - 1 and running[place] < total * (draw + 0.5) / draws:
            place += 1
        drawn[draw] = best[place]
    return drawn
