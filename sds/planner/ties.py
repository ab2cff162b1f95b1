"""Picks among scores in a way that does not depend on the processor.

Processors differ in the last digits of sums and powers. Scores that are closer than any difference
that matters therefore count as equal, and the one listed first wins.
"""

from collections.abc import Callable, Iterable
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from sds.battle.jit import Array

TIE = 1e-6
"""The largest difference between scores, in Meks, that is still a tie."""

_Item = TypeVar("_Item")


def ranking(scores: ArrayLike) -> Array:
    """The indices of scores, the highest first."""
    values = np.asarray(scores)
    order = np.argsort(-values, kind="stable")
    ordered = values[order]
    ranks = np.zeros(len(order), np.intp)
    np.cumsum(ordered[:-1] - ordered[1:] > TIE, out=ranks[1:])
    by_rank: Array = order[np.lexsort((order, ranks))]
    return by_rank


def best_index(scores: ArrayLike) -> int:
    """The index of the highest score."""
    values = np.asarray(scores)
    return int(np.argmax(values >= values.max() - TIE))


def best_of(items: Iterable[_Item], score: Callable[[_Item], float]) -> _Item:
    """The item with the highest score."""
    scored = [(score(item), item) for item in items]
    enough = max(value for value, _ in scored) - TIE
    return next(item for value, item in scored if value >= enough)


def best_first(items: Iterable[_Item], score: Callable[[_Item], float]) -> list[_Item]:
    """The items in order of score, the highest first."""
    listed = list(items)
    return [listed[index] for index in ranking([score(item) for item in listed]).tolist()]
