"""Seeded dice."""

import random
from collections.abc import Sequence
from copy import copy
from typing import TypeVar

_FACES = 6
_Item = TypeVar("_Item")


class Dice:
    """One seed gives one run of rolls, on any machine and any version of Python.

    Every roll comes from `Random.random`, the one method whose sequence Python promises to keep.
    """

    def __init__(self, seed: int | str) -> None:
        self._source = random.Random(seed)
        self.rolled = 0
        """How many times they have been used."""

    def copy(self) -> "Dice":
        """Dice that will roll what these will."""
        twin = copy(self)
        twin._source = copy(self._source)
        return twin

    def one(self) -> int:
        return self._below(_FACES) + 1

    def two(self) -> int:
        return self.one() + self.one()

    def makes(self, target: int) -> bool:
        """Whether two dice roll the target or more."""
        return self.two() >= target

    def pick(self, items: Sequence[_Item]) -> _Item:
        return items[self._below(len(items))]

    def _below(self, count: int) -> int:
        self.rolled += 1
        return int(self._source.random() * count)
