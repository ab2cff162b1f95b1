"""What the map does to a Mek: the cost of a hex, what hides it, and which arc it lies in."""

from dataclasses import dataclass

from sds.battle.board import Board, Ground
from sds.battle.hexes import Hex
from sds.battle.words import Feature

_OPEN = Ground()
_LARGEST = 99
MEK_HEIGHT = 2
_BLINDING_WOODS = 3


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

    def surcharge(self, place: Hex) -> int:
        """The movement points that a hex costs beyond the first, level changes aside."""
        ground = self[place]
        broken = any(
            ground.amount(name)
            for name in (Feature.ROUGH, Feature.RUBBLE, Feature.SWAMP, Feature.MUD)
        )
        depth = ground.amount(Feature.WATER)
        wading = 3 if depth > 1 else depth
        thicket = self.woods(place) + bool(ground.amount(Feature.JUNGLE))
        return thicket + broken + wading + ground.amount(Feature.BUILDING)

    def in_sight(self, one: Hex, other: Hex, lifts: tuple[int, int] = (0, 0)) -> bool:
        """Whether two Meks see each other. Along a hexside, either hex can hide them."""
        if self.board is None:
            return True
        heads = [self.floor(p) + MEK_HEIGHT + up for p, up in zip((one, other), lifts, strict=True)]
        for lean in (1e-6, -1e-6):
            woods = 0
            for place in _between(one, other, lean):
                near = [
                    h for p, h in zip((one, other), heads, strict=True) if p.distance(place) == 1
                ]
                hiding = min([max(heads), *near])
                woods += self.woods(place) * (self[place].level + MEK_HEIGHT >= hiding)
                if self.top(place) >= hiding or woods >= _BLINDING_WOODS:
                    return False
        return True


def _cube(place: Hex) -> tuple[int, int, int]:
    down = place.y - place.x // 2
    return place.x, down, -place.x - down


def _between(one: Hex, other: Hex, lean: float) -> list[Hex]:
    length = one.distance(other)
    places = []
    for step in range(1, length):
        exact = [
            a + (b - a) * step / length + lean * weight
            for a, b, weight in zip(_cube(one), _cube(other), (1, 2, -3), strict=True)
        ]
        whole = [round(value) for value in exact]
        worst = max(range(3), key=lambda axis: abs(whole[axis] - exact[axis]))
        whole[worst] -= sum(whole)
        places.append(Hex(whole[0], whole[1] + whole[0] // 2))
    return places


def hexsides_towards(origin: Hex, target: Hex) -> set[int]:
    """The hexside that a line to the target leaves by, or both where it leaves by a corner."""
    if origin == target:
        return set()
    offset = [b - a for a, b in zip(_cube(origin), _cube(target), strict=True)]
    ahead = [
        sum(
            o * (n - c)
            for o, n, c in zip(offset, _cube(origin.step(side)), _cube(origin), strict=True)
        )
        for side in range(6)
    ]
    return {side for side in range(6) if ahead[side] == max(ahead)}
