"""The odds of two dice, and the cluster table."""

from functools import cache

import numpy as np

from sds.battle.jit import leaf_kernel

_WAYS = (1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)
_AT_LEAST = np.array([1.0, 1.0, *(sum(_WAYS[roll:]) / 36 for roll in range(12))])

# Projectiles that hit on a roll of 2 to 12, by the number fired.
_CLUSTERS = {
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


@leaf_kernel
def odds(target: int) -> float:
    """The chance that two dice roll the target or more."""
    return float(_AT_LEAST[min(max(target, 0), 13)])


@cache
def cluster_hits(projectiles: int, modifier: int = 0) -> float:
    """How many projectiles of a salvo that hits strike, on average."""
    if projectiles <= 1:
        return 1.0
    column = min(_CLUSTERS, key=lambda size: abs(size - projectiles))
    hits = _CLUSTERS[column]
    mean = sum(ways * hits[min(max(roll + modifier, 0), 10)] for roll, ways in enumerate(_WAYS))
    return mean / 36 * projectiles / column
