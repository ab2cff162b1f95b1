"""Makes mapsheets from a seed, in MegaMek's board format, and lists the stock ones.

MegaMek's generator gives different boards for one seed, and its stock boards may not be shipped.
"""

import random
from dataclasses import dataclass

from sds.megamek.installation.install import Installation

_USUAL_SIZES = ("16x17 ", "32x17 ")
_NOT_STOCK = "unofficial"
_HEXES_A_PATCH = 22
_TERRAINS = {
    "woods:1;foliage_elev:2": 6,
    "woods:2;foliage_elev:2": 2,
    "rough:1": 1,
    "water:1": 1,
}


@dataclass(frozen=True)
class GeneratedSheet:
    """Rolling country with woods, rough ground and ponds. One seed always gives one sheet."""

    seed: int
    width: int = 16
    height: int = 17

    @property
    def name(self) -> str:
        return f"generated-{self.width}x{self.height}-{self.seed}"

    def text(self) -> str:
        """The sheet as a `.board` file."""
        dice = random.Random(self.seed)
        patches = self.width * self.height // _HEXES_A_PATCH
        levels: dict[tuple[int, int], int] = {}
        for _ in range(patches // 3):
            centre = self._anywhere(dice)
            levels |= dict.fromkeys(self._patch(dice, centre, 2.4), 1) | levels
            levels |= dict.fromkeys(self._patch(dice, centre, 1.1), 2)
        terrain: dict[tuple[int, int], str] = {}
        for kind in dice.choices(list(_TERRAINS), list(_TERRAINS.values()), k=patches):
            for place in self._patch(dice, self._anywhere(dice), 1.3):
                if not (kind.startswith("water") and place in levels):
                    terrain[place] = kind
        hexes = (
            f'hex {x + 1:02}{y + 1:02} {levels.get((x, y), 0)} "{terrain.get((x, y), "")}" ""'
            for y in range(self.height)
            for x in range(self.width)
        )
        return "\n".join([f"size {self.width} {self.height}", *hexes, "end", ""])

    def _anywhere(self, dice: random.Random) -> tuple[int, int]:
        return dice.randrange(self.width), dice.randrange(self.height)

    def _patch(
        self, dice: random.Random, centre: tuple[int, int], radius: float
    ) -> list[tuple[int, int]]:
        """A ragged disc of hexes, as columns and rows."""
        return [
            (x, y)
            for x in range(self.width)
            for y in range(self.height)
            if abs(complex(x - centre[0], y - centre[1])) <= radius * dice.uniform(0.7, 1.3)
        ]


def stock_sheets(installation: Installation) -> list[str]:
    """The names of MegaMek's own mapsheets that are the size of one or two usual ones."""
    folder = installation.home / "data" / "boards"
    names = (file.relative_to(folder).with_suffix("") for file in folder.glob("*/**/*.board"))
    return sorted(
        name.as_posix()
        for name in names
        if name.name.startswith(_USUAL_SIZES) and name.parts[0] != _NOT_STOCK
    )
