"""How much of a unit's fighting power is likely to outlast a given amount of damage."""

import math
from dataclasses import dataclass

import numpy as np

from sds.battle.gunnery import FRONT, LEFT, REAR, RIGHT
from sds.battle.jit import Array, kernel
from sds.battle.unit import Location

KICK, PUNCH = 4, 5
"""The hit tables that follow the four sides."""
SIZES = np.array([2.0, 5.0, 10.0, 15.0, 20.0])
DAMAGES = np.array([0.0, 10, 20, 30, 45, 60, 80, 100, 125, 150, 180, 220, 270, 330, 400, 500])

_CRITICALS_A_ROLL = 22 / 36
_MEK = ("HD", "CT", "RT", "LT", "RA", "LA", "RL", "LL")
_INWARD = {"RA": "RT", "LA": "LT", "RL": "RT", "LL": "LT", "RT": "CT", "LT": "CT"}
_MEK_TABLES = {
    FRONT: (1, 7, 5, 5, 5, 5, 4, 4),
    LEFT: (1, 5, 4, 7, 3, 7, 2, 7),
    RIGHT: (1, 5, 7, 4, 7, 3, 7, 2),
    REAR: (1, 7, 5, 5, 5, 5, 4, 4),
    KICK: (0, 0, 0, 0, 0, 0, 18, 18),
    PUNCH: (6, 6, 6, 6, 6, 6, 0, 0),
}
_VEHICLE = ("FR", "LS", "RS", "RR", "TU")
_VEHICLE_TABLES = {
    FRONT: (22, 4, 4, 0, 6),
    LEFT: (4, 22, 0, 4, 6),
    RIGHT: (4, 0, 22, 4, 6),
    REAR: (0, 4, 4, 22, 6),
    KICK: (22, 4, 4, 0, 6),
    PUNCH: (22, 4, 4, 0, 6),
}


@dataclass(frozen=True, slots=True)
class Body:
    """What decides how a unit takes damage. `guns` is each location's share of its firepower."""

    kind: str
    locations: tuple[Location, ...]
    guns: tuple[tuple[str, float], ...]
    engine_hits: int
    gyro_hits: int
    pilot_hits: int


def size_class(size: float) -> int:
    """The index in SIZES that best stands for hits of this size."""
    return (size > 3) + (size > 7) + (size > 11.5) + (size > 17)


def survival(body: Body) -> Array:
    """The share of its fighting power that a unit keeps, by hit table, hit size and DAMAGES."""
    parts = {location.name: location for location in body.locations}
    if body.kind == "mek" and all(name in parts for name in _MEK):
        return _survival(*_mek(body, parts))
    if all(name in parts for name in _VEHICLE[:4]):
        return _survival(*_vehicle(parts))
    points = max(sum(part.armor + part.structure for part in body.locations), 1)
    kept = np.exp(-((DAMAGES / points) ** 2))
    return np.broadcast_to(kept, (PUNCH + 1, len(SIZES), len(DAMAGES)))


def _mek(body: Body, parts: dict[str, Location]) -> tuple[Array, Array]:
    guns = dict(body.guns)
    wrecked = {name: _loss_of(name, body, parts, guns) for name in _MEK}
    critical = {name: _loss_a_critical(parts[name], body, guns, wrecked) for name in _MEK}
    rows = np.zeros((PUNCH + 1, len(_MEK), 5))
    attrition = np.zeros(PUNCH + 1)
    for table, ways in _MEK_TABLES.items():
        for row, name in enumerate(_MEK):
            part = parts[name]
            armor = part.rear_armor if table == REAR and name[1] == "T" else part.armor
            rows[table, row, 1:] = armor, part.structure, critical[name], wrecked[name]
            struck = name
            while not parts[struck].structure and struck in _INWARD:
                struck = _INWARD[struck]
            rows[table, _MEK.index(struck), 0] += ways[row] / 36
        attrition[table] = ways[0] / 36 * 0.06 * (1 + min(body.pilot_hits, 5))
        if table < KICK:  # a roll of 2 strikes through the armour
            attrition[table] += critical[{LEFT: "LT", RIGHT: "RT"}.get(table, "CT")] / 36
    return rows, attrition


def _loss_of(name: str, body: Body, parts: dict[str, Location], guns: dict[str, float]) -> float:
    """The share of its power that a Mek loses with a location."""
    if name in ("HD", "CT"):
        return 1.0
    if name[1] == "L":
        return 0.55 if parts["RL"].structure and parts["LL"].structure else 0.85
    loss = 0.8 * guns.get(name, 0.0) + 0.03
    if name[1] == "T":
        if parts[name].engine_slots + body.engine_hits >= 3:
            return 1.0
        loss += 0.8 * guns.get(name[0] + "A", 0.0) + 0.12 * parts[name].engine_slots + 0.1
    return min(loss, 0.95)


def _loss_a_critical(
    part: Location, body: Body, guns: dict[str, float], wrecked: dict[str, float]
) -> float:
    """The share of its power that a Mek loses, on average, to one critical roll in a location."""
    if not part.slots:
        return 0.0
    vented = wrecked[part.name] + 0.15 if part.case_level == 1 else 0.15
    loss = part.explosive_slots * (min(vented, 1.0) if part.case_level else 1.0)
    loss += part.engine_slots * (0.15, 0.3, 1.0)[min(body.engine_hits, 2)]
    loss += part.gyro_slots * (0.3, 0.5, 0.0)[min(body.gyro_hits, 2)]
    loss += 1.5 * guns.get(part.name, 0.0) + {"HD": 1.6, "RL": 0.5, "LL": 0.5}.get(part.name, 0.0)
    return _CRITICALS_A_ROLL * min(loss / part.slots, 1.0)


def _vehicle(parts: dict[str, Location]) -> tuple[Array, Array]:
    rows = np.zeros((PUNCH + 1, len(_VEHICLE), 5))
    for table, ways in _VEHICLE_TABLES.items():
        for row, name in enumerate(_VEHICLE):
            struck = row if name in parts else int(np.argmax(ways))
            rows[table, struck, 0] += ways[row] / 36
            if part := parts.get(name):
                rows[table, row, 1:] = part.armor, part.structure, 0.25, 1.0
    # Motive damage and critical rolls come through the armour, most of all from the side.
    return rows, np.array([0.025, 0.06, 0.06, 0.04, 0.025, 0.025])


@kernel
def _survival(rows: Array, attrition: Array) -> Array:
    """Each row is a location's chance of being hit, its armour and structure, and the losses to a
    critical roll and to its destruction. Hits on it are Poisson, and locations independent."""
    kept = np.ones((len(rows), len(SIZES), len(DAMAGES)))
    for table in range(len(rows)):
        for calibre, size in enumerate(SIZES):
            for step in range(1, len(DAMAGES)):
                hits = DAMAGES[step] / size
                share = math.exp(-hits * attrition[table])
                for row in rows[table]:
                    chance, armor, structure = row[0], row[1], row[2]
                    if chance == 0 or structure == 0:
                        continue
                    likelihood, standing, left, whole = math.exp(-chance * hits), 0.0, 0.0, 1.0
                    for count in range(min(math.ceil((armor + structure) / size), 200)):
                        if count * size > armor:
                            whole *= 1 - row[3]
                        standing += likelihood
                        left += likelihood * whole
                        likelihood *= chance * hits / (count + 1)
                    share *= left + (1 - standing) * (1 - row[4]) * whole
                kept[table, calibre, step] = share
    return kept
