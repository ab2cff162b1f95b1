"""Mapsheets with something of everything that changes a move."""

import random
from dataclasses import dataclass

from sds.megamek.data.sheets import GeneratedSheet

_RIVER = {1: 1, 2: 2, 3: 1}
"""The depth of the water in each of its columns."""
_EAST_WEST, _NORTH_SOUTH = (0b010100, 0b100010), 0b001001  # a road's exits, the first by column
_COUNTRY = ("woods:1;foliage_elev:2",) * 3 + ("woods:2;foliage_elev:2", "rough:1", "pavement:1")
_HARSH = (
    *("jungle:1;foliage_elev:2", "woods:3;foliage_elev:3", "planted_fields:1", "impassable:1"),
    *("rough:2", "rubble:1", "rubble:6", "sand:1", "snow:1", "snow:2", "mud:1", "swamp:1"),
    *("magma:1", "magma:2", "geyser:2", "heavy_industrial:2", "ice:1", "tundra:1"),
    *("water:1;ice:1", "water:1;rapids:1"),
)
_BUILDINGS = (
    "building:1;bldg_cf:15;bldg_elev:1",
    "building:2;bldg_cf:40;bldg_elev:2",
    "building:3;bldg_cf:90;bldg_elev:3",
    "building:4;bldg_cf:150;bldg_elev:2",
)
_STRONGHOLDS = (
    "building:3;bldg_cf:90;bldg_elev:2;bldg_class:2",
    "building:3;bldg_cf:90;bldg_elev:2;bldg_armor:20",
    "building:4;bldg_cf:200;bldg_elev:3",
    "building:5;bldg_cf:120;bldg_elev:1",
)
_SHARE_COVERED, _SHARE_BUILT, _SHARE_OF_CLIFFS = 0.3, 0.07, 0.15


@dataclass(frozen=True)
class VariedSheet(GeneratedSheet):
    """Hills, woods and buildings, a river down the west side, and two roads, of which one bridges
    it. A harsh sheet has cliffs and the rarer kinds of ground and building as well."""

    harsh: bool = False

    @property
    def name(self) -> str:
        return f"{'harsh' if self.harsh else 'varied'}-{self.width}x{self.height}-{self.seed}"

    def text(self) -> str:
        dice = random.Random(self.name)
        levels: dict[tuple[int, int], int] = {}
        for _ in range(self.width * self.height // 60):
            centre = self._anywhere(dice)
            levels |= dict.fromkeys(self._patch(dice, centre, 2.2), 1) | levels
            levels |= dict.fromkeys(self._patch(dice, centre, 1.0), dice.choice((2, 2, 3)))
        hexes = (
            'hex {:02}{:02} {} "{}" ""'.format(
                x + 1, y + 1, *self._ground(dice, x, y, levels.get((x, y), 0))
            )
            for y in range(self.height)
            for x in range(self.width)
        )
        return "\n".join([f"size {self.width} {self.height}", *hexes, "end", ""])

    def _ground(self, dice: random.Random, x: int, y: int, level: int) -> tuple[int, str]:
        exits = _EAST_WEST[x % 2] * (y == self.height // 2)
        if x in _RIVER:
            bridge = f";bridge:3:{exits};bridge_cf:100;bridge_elev:0" if exits else ""
            return 0, f"water:{_RIVER[x]}{bridge}"
        if exits := exits | _NORTH_SOUTH * (x == self.width * 2 // 3):
            return min(level, 1), ";".join([f"road:1:{exits}", *dice.choice(([], [_COUNTRY[0]]))])
        if dice.random() < _SHARE_BUILT or (x, y) == (self.width // 2, 1):
            return min(level, 1), dice.choice(_BUILDINGS + _STRONGHOLDS * self.harsh)
        if self.harsh and level and dice.random() < _SHARE_OF_CLIFFS:
            return level, "cliff_top:1:63"
        covered = dice.random() < _SHARE_COVERED * (1 + self.harsh / 2)
        return level, dice.choice(_COUNTRY + _HARSH * self.harsh) * covered
