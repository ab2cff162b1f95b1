"""The map."""

from dataclasses import dataclass, replace

from sds.battle.hexes import Hex
from sds.battle.words import Feature


@dataclass(frozen=True, slots=True)
class Terrain:
    """One feature of a hex, named as in a board file."""

    name: Feature
    level: int
    exits: int = 0


@dataclass(frozen=True, slots=True)
class Ground:
    """What a hex is made of."""

    level: int = 0
    terrains: tuple[Terrain, ...] = ()

    def find(self, name: Feature) -> Terrain | None:
        return next((terrain for terrain in self.terrains if terrain.name == name), None)

    def amount(self, name: Feature) -> int:
        """The level of a feature, or 0 where the hex has none."""
        terrain = self.find(name)
        return terrain.level if terrain else 0


@dataclass(frozen=True, eq=False)
class Board:
    """A map as a palette and an index into it for each hex, row by row.

    Boards compare by identity, so what is worked out from one can be cached on it.
    """

    width: int
    height: int
    palette: tuple[Ground, ...]
    hexes: tuple[int, ...]

    def __contains__(self, place: Hex) -> bool:
        return 0 <= place.x < self.width and 0 <= place.y < self.height

    def __getitem__(self, place: Hex) -> Ground:
        return self.palette[self.hexes[self.index(place)]]

    def with_ground(self, place: Hex, ground: Ground) -> "Board":
        """This board with one hex changed."""
        hexes = list(self.hexes)
        hexes[self.index(place)] = len(self.palette)
        return replace(self, palette=(*self.palette, ground), hexes=tuple(hexes))

    def index(self, place: Hex) -> int:
        return place.y * self.width + place.x

    def hex_at(self, index: int) -> Hex:
        y, x = divmod(int(index), self.width)
        return Hex(x, y)
