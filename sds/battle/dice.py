"""The odds of two dice, and the cluster table."""

from functools import cache

import numpy as np

from sds.battle.jit import Array, leaf_kernel

LOWEST_ROLL, HIGHEST_ROLL = 2, 12
WAYS_TO_ROLL = (1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)
"""How many throws of two dice give each total, from the lowest."""
THROWS = sum(WAYS_TO_ROLL)

_AT_LEAST = np.array(
    [
        sum(WAYS_TO_ROLL[max(target - LOWEST_ROLL, 0) :]) / THROWS
        for target in range(HIGHEST_ROLL + 2)
    ]
)

CLUSTER_TABLE = {
    2: (1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2),
    3: (1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3),
    4: (1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4),
    5: (1, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5),
    6: (2, 2, 3, 3, 4, 4, 4, 5, 5, 6, 6),
    7: (2, 2, 3, 4, 4, 4, 4, 6, 6, 7, 7),
    8: (3, 3, 4, 4, 5, 5, 5, 6, 6, 8, 8),
    9: (3, 3, 4, 5, 5, 5, 5, 7, 7, 9, 9),
    10: (3, 3, 4, 6, 6, 6, 6, 8, 8, 10, 10),
    12: (4, 4, 5, 8, 8, 8, 8, 10, 10, 12, 12),
    15: (5, 5, 6, 9, 9, 9, 9, 12, 12, 15, 15),
    20: (6, 6, 9, 12, 12, 12, 12, 16, 16, 20, 20),
    30: (10, 10, 12, 18, 18, 18, 18, 24, 24, 30, 30),
    40: (12, 12, 18, 24, 24, 24, 24, 32, 32, 40, 40),
}
"""Projectiles that strike on a roll of 2 to 12, by the number fired."""


@leaf_kernel
def odds(target: int) -> float:
    """The chance that two dice roll the target or more."""
    return float(_AT_LEAST[min(max(target, 0), HIGHEST_ROLL + 1)])


def odds_of_each(targets: Array) -> Array:
    """`odds` for a whole array of targets."""
    return _AT_LEAST.take(targets, mode="clip")


@cache
def cluster_result(projectiles: int, roll: int) -> float:
    """How many projectiles strike on a modified roll. A salvo of a size that the table lacks
    takes the nearest column, in proportion."""
    if projectiles <= 1:
        return 1.0
    column = min(CLUSTER_TABLE, key=lambda size: abs(size - projectiles))
    row = min(max(roll, LOWEST_ROLL), HIGHEST_ROLL) - LOWEST_ROLL
    return CLUSTER_TABLE[column][row] * projectiles / column


@cache
def cluster_hits(projectiles: int, modifier: int = 0) -> float:
    """How many projectiles of a salvo that hits strike, on average."""
    rolls = enumerate(WAYS_TO_ROLL, start=LOWEST_ROLL)
    return sum(ways * cluster_result(projectiles, roll + modifier) for roll, ways in rolls) / THROWS
