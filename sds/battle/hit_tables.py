"""Where a hit lands, and where damage goes once that location is gone."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import IntEnum

from sds.battle.dice import WAYS_TO_ROLL
from sds.battle.words import Part


class Side(IntEnum):
    """The side of a target that an attack strikes."""

    FRONT = 0
    LEFT = 1
    RIGHT = 2
    REAR = 3


def _parts(names: str) -> tuple[Part, ...]:
    return tuple(Part(name) for name in names.split())


MEK_PARTS = _parts("HD CT RT LT RA LA RL LL")
TORSOS = _parts("CT RT LT")
VEHICLE_SIDES = _parts("FR LS RS RR")

INWARD: Mapping[Part, Part] = {
    Part.RIGHT_ARM: Part.RIGHT_TORSO,
    Part.RIGHT_LEG: Part.RIGHT_TORSO,
    Part.LEFT_ARM: Part.LEFT_TORSO,
    Part.LEFT_LEG: Part.LEFT_TORSO,
    Part.RIGHT_TORSO: Part.CENTER_TORSO,
    Part.LEFT_TORSO: Part.CENTER_TORSO,
}
"""Where a Mek's damage transfers to."""

MEK_HITS: Mapping[Side, tuple[Part, ...]] = {
    Side.FRONT: _parts("CT RA RA RL RT CT LT LL LA LA HD"),
    Side.LEFT: _parts("LT LL LA LA LL LT CT RT RA RL HD"),
    Side.RIGHT: _parts("RT RL RA RA RL RT CT LT LA LL HD"),
    Side.REAR: _parts("CT RA RA RL RT CT LT LL LA LA HD"),
}
"""By a roll of 2 to 12. A 2 also gives a critical roll through the armour."""

VEHICLE_HITS: Mapping[Side, tuple[Part, ...]] = {
    Side.FRONT: _parts("FR FR FR RS FR FR FR LS TU TU TU"),
    Side.LEFT: _parts("LS LS LS FR LS LS LS RR TU TU TU"),
    Side.RIGHT: _parts("RS RS RS FR RS RS RS RR TU TU TU"),
    Side.REAR: _parts("RR RR RR LS RR RR RR RS TU TU TU"),
}
"""By a roll of 2 to 12. A vehicle with no turret takes a turret hit on the side attacked."""

VTOL_HITS: Mapping[Side, tuple[Part, ...]] = {
    Side.FRONT: _parts("FR RO TU RS FR FR FR LS RO RO RO"),
    Side.LEFT: _parts("LS RO TU FR LS LS LS RR RO RO RO"),
    Side.RIGHT: _parts("RS RO TU FR RS RS RS RR RO RO RO"),
    Side.REAR: _parts("RR RO TU RS RR RR RR LS RO RO RO"),
}
"""By a roll of 2 to 12. A VTOL with no turret takes a turret hit on its rotor."""

MEK_PUNCHES: Mapping[Side, tuple[Part, ...]] = {
    Side.FRONT: _parts("LA LT CT RT RA HD"),
    Side.LEFT: _parts("LT LT CT LA LA HD"),
    Side.RIGHT: _parts("RT RT CT RA RA HD"),
    Side.REAR: _parts("LA LT CT RT RA HD"),
}
"""By a roll of one die."""

MEK_KICKS: Mapping[Side, tuple[Part, ...]] = {
    Side.FRONT: _parts("RL RL RL LL LL LL"),
    Side.LEFT: _parts("LL LL LL LL LL LL"),
    Side.RIGHT: _parts("RL RL RL RL RL RL"),
    Side.REAR: _parts("RL RL RL LL LL LL"),
}
"""By a roll of one die."""

QUAD_PUNCHES: Mapping[Side, tuple[Part, ...]] = {
    Side.FRONT: _parts("LA LT CT RT RA HD"),
    Side.LEFT: _parts("LT LT CT LA LL HD"),
    Side.RIGHT: _parts("RT RT CT RA RL HD"),
    Side.REAR: _parts("LL LT CT RT RL HD"),
}
"""By a roll of one die."""

QUAD_KICKS: Mapping[Side, tuple[Part, ...]] = {
    Side.FRONT: _parts("RA RA RA LA LA LA"),
    Side.LEFT: _parts("LA LA LA LL LL LL"),
    Side.RIGHT: _parts("RA RA RA RL RL RL"),
    Side.REAR: _parts("RL RL RL LL LL LL"),
}
"""By a roll of one die. A quad's front legs go by the names of arms."""

MEK_SWARMS = _parts("HD CT RT RT RA CT LA LT LT CT HD")
"""Where troops that swarm a Mek strike it, by a roll of 2 to 12."""
SWARMED_FROM_BEHIND = (3, 4, 10, 11)

PROTOMEK_HITS = _parts("MG - RA L T T T L LA - HD")
"""From any side, by a roll of 2 to 12. A 3 or an 11 is a near miss."""
PROTOMEK_BLASTS = _parts("MG L L RA T T T LA L L HD")
"""The same for what cannot miss, such as a shell or a falling roof."""

CRITICALS_BY_ROLL = (0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 3)
"""How many critical hits each roll gives."""


def chances(table: Sequence[Part]) -> dict[Part, float]:
    """The chance that a hit lands on each location, for a table of one die or of two."""
    ways = WAYS_TO_ROLL if len(table) == len(WAYS_TO_ROLL) else (1,) * len(table)
    counts: Counter[Part] = Counter()
    for part, count in zip(table, ways, strict=True):
        counts[part] += count
    return {part: count / sum(ways) for part, count in counts.items()}
