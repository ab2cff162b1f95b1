"""The ground as games saved in format 1 were refereed on it.

A saved game holds only its set-up and the players' answers, and is refereed again when it opens.
Under today's sight and costs its past rounds would come out differently, so it keeps these.
"""

from sds.battle.hexes import Hex
from sds.battle.words import Feature
from sds.initiative.simultaneous.terrain import MEK_HEIGHT, Map, cube

_BLINDING_WOODS = 3


class FormatOneMap(Map):
    def surcharge(self, here: Hex, there: Hex) -> int:
        ground = self[there]
        broken = any(
            ground.amount(name)
            for name in (Feature.ROUGH, Feature.RUBBLE, Feature.SWAMP, Feature.MUD)
        )
        depth = ground.amount(Feature.WATER)
        wading = 3 if depth > 1 else depth
        thicket = self.woods(there) + bool(ground.amount(Feature.JUNGLE))
        return thicket + broken + wading + ground.amount(Feature.BUILDING)

    def in_sight(self, one: Hex, other: Hex, lifts: tuple[int, int] = (0, 0)) -> bool:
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


def _between(one: Hex, other: Hex, lean: float) -> list[Hex]:
    length = one.distance(other)
    places = []
    for step in range(1, length):
        exact = [
            a + (b - a) * step / length + lean * weight
            for a, b, weight in zip(cube(one), cube(other), (1, 2, -3), strict=True)
        ]
        whole = [round(value) for value in exact]
        worst = max(range(3), key=lambda axis: abs(whole[axis] - exact[axis]))
        whole[worst] -= sum(whole)
        places.append(Hex(whole[0], whole[1] + whole[0] // 2))
    return places
