"""What the map does to a Mek: the cost of a hex, what hides it, and which arc it lies in."""

from dataclasses import dataclass

from sds.battle.board import Board, Ground
from sds.battle.hexes import Hex
from sds.battle.words import Feature

_OPEN = Ground()
_LARGEST = 99
MEK_HEIGHT = 2


@dataclass(frozen=True)
class Map:
    """A board, or level open ground where the players gave none."""

    board: Board | None

    def __contains__(self, place: Hex) -> bool:
        if self.board:
            return place in self.board
        return 0 <= place.x < _LARGEST and 0 <= place.y < _LARGEST

    def __getitem__(self, place: Hex) -> Ground:
        return self.board[place] if self.board and place in self.board else _OPEN

    def floor(self, place: Hex) -> int:
        """The level that a Mek stands at."""
        return self[place].level - self[place].amount(Feature.WATER)

    def woods(self, place: Hex) -> int:
        return self[place].amount(Feature.WOODS) + self[place].amount(Feature.JUNGLE)

    def top(self, place: Hex) -> int:
        return self[place].level + self[place].amount(Feature.BUILDING_HEIGHT)

    def surcharge(self, here: Hex, there: Hex) -> int:
        """The movement points that a step costs beyond the first, level changes aside."""
        if self.board is None:
            return 0
        from sds.battle.footing import mek_s_step_cost  # Numba is slow to import

        return mek_s_step_cost(self.board, here, there) - 1

    def in_sight(self, one: Hex, other: Hex, lifts: tuple[int, int] = (0, 0)) -> bool:
        """Whether two Meks see each other, each so many levels above the floor."""
        if self.board is None:
            return True
        from sds.battle.sight import meks_in_sight

        feet = self.floor(one) + lifts[0], self.floor(other) + lifts[1]
        return meks_in_sight(self.board, one, feet[0], other, feet[1])


def cube(place: Hex) -> tuple[int, int, int]:
    down = place.y - place.x // 2
    return place.x, down, -place.x - down


def hexsides_towards(origin: Hex, target: Hex) -> set[int]:
    """The hexside that a line to the target leaves by, or both where it leaves by a corner."""
    if origin == target:
        return set()
    offset = [b - a for a, b in zip(cube(origin), cube(target), strict=True)]
    ahead = [
        sum(
            o * (n - c)
            for o, n, c in zip(offset, cube(origin.step(side)), cube(origin), strict=True)
        )
        for side in range(6)
    ]
    return {side for side in range(6) if ahead[side] == max(ahead)}
