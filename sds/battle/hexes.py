"""Hexes and facings. Odd columns lie half a hex lower; facing 0 is north, counting clockwise."""

from collections.abc import Sequence
from typing import NamedTuple

FACING_NAMES = ("N", "NE", "SE", "S", "SW", "NW")
FACINGS = len(FACING_NAMES)
HALF_TURN = FACINGS // 2
FULL_CIRCLE = 360
HEXSIDE_DEGREES = FULL_CIRCLE // FACINGS


class Hex(NamedTuple):
    """A place on the map, counted from zero."""

    x: int
    y: int

    def __str__(self) -> str:
        """The number printed on the map: (0, 0) is 0101."""
        return f"{self.x + 1:02}{self.y + 1:02}"

    def step(self, facing: int) -> "Hex":
        """The neighbour beyond one hexside."""
        odd = self.x & 1
        dx = (0, 1, 1, 0, -1, -1)[facing]
        dy = (-1, odd - 1, odd, 1, odd, odd - 1)[facing]
        return Hex(self.x + dx, self.y + dy)

    def distance(self, other: "Hex") -> int:
        across = other.x - self.x
        down = (other.y - other.x // 2) - (self.y - self.x // 2)
        return max(abs(across), abs(down), abs(across + down))


def middle(places: Sequence[Hex]) -> Hex:
    """The hex nearest the mean of one or more."""
    return Hex(
        round(sum(place.x for place in places) / len(places)),
        round(sum(place.y for place in places) / len(places)),
    )
