"""Directions on the map, as players give them."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from sds.battle.board import Board
from sds.battle.hexes import Hex, middle
from sds.battle.state import Battle
from sds.battle.unit import Unit
from sds.tactics.ground import enemy_ground

_COLUMN = 3**0.5 / 2  # the width of a column, in hexes
_POINTS = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}


class Heading(NamedTuple):
    """A direction, of any length."""

    east: float
    south: float

    @property
    def about(self) -> "Heading":
        return Heading(-self.east, -self.south)

    @property
    def left(self) -> "Heading":
        return Heading(self.south, -self.east)

    def along(self, other: "Heading") -> float:
        """Positive if the two lead the same way."""
        return self.east * other.east + self.south * other.south

    def walk(self, board: Board, start: Hex, hexes: int) -> Hex:
        """The hex so far this way, or the nearest to it that is on the map."""
        scale = hexes / (math.hypot(*self) or 1.0)
        x = start.x + round(self.east * scale / (_COLUMN if self.south else 1.0))
        y = start.y + round(self.south * scale)
        return Hex(min(max(x, 0), board.width - 1), min(max(y, 0), board.height - 1))


def between(start: Hex, end: Hex) -> Heading:
    return Heading((end.x - start.x) * _COLUMN, end.y - start.y)


def compass(word: str) -> Heading | None:
    """From "N", "north", "northward", "north-east" and the like."""
    initials = re.sub(r"orth|outh|ast|est|ern$|wards?$|[ -]", "", word.lower())
    if not initials or not set(initials) <= set(_POINTS):
        return None
    return Heading(*map(sum, zip(*(_POINTS[initial] for initial in initials), strict=True)))


def threat(battle: Battle) -> Hex:
    """The middle of the enemies in sight, or else of where they deploy."""
    enemies = battle.combatants
    return middle([enemy.at.hex for enemy in enemies]) if enemies else enemy_ground(battle)


def heading_of(word: str, battle: Battle, units: Sequence[Unit]) -> Heading:
    """A point of the compass, or a side as some units see it when they face the enemy."""
    places = [unit.at.hex for unit in units if unit.on_board]
    forward = between(middle(places), threat(battle)) if places else Heading(0, 0)
    sides = {"left": forward.left, "right": forward.left.about, "backward": forward.about}
    return compass(word) or sides.get(word.removesuffix("s"), forward)
