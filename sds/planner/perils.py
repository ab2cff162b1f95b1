"""What the hazards of each hex cost a unit, counted in falls."""

from functools import lru_cache

import numpy as np

from sds.battle.board import Board
from sds.battle.footing import Chassis, chassis_of
from sds.battle.hazards import Danger, Exposed, Visit, dangers, is_hazardous
from sds.battle.jit import Array
from sds.battle.paths import PERIL, no_perils
from sds.battle.unit import Unit
from sds.battle.words import Trait

_FALLS = Danger(wrecked=12.0, critical=5.0, stuck=1.0, falls=1.0, damage=0.08, heat=0.04)
"""How many falls each kind of harm is as bad as."""
_FIELDS = {Visit.ENTERING: "entering", Visit.LANDING: "landing", Visit.STAYING: "staying"}


def perils(board: Board, unit: Unit) -> Array:
    """A PERIL for each hex."""
    return perils_for(board, exposure_of(board, unit))


def exposure_of(board: Board, unit: Unit) -> Exposed | None:
    """None where nothing on the board can harm the unit."""
    chassis = chassis_of(board, unit)
    if unit.can.flies or not _has_hazards(board, chassis):
        return None
    fire_proof = Trait.FIRE_PROOF in unit.traits
    return Exposed(unit.kind, chassis, unit.crew.piloting, fire_proof)


@lru_cache(maxsize=64)
def _has_hazards(board: Board, chassis: Chassis) -> bool:
    return any(is_hazardous(ground, chassis) for ground in board.palette)


@lru_cache(maxsize=64)
def perils_for(board: Board, unit: Exposed | None) -> Array:
    if unit is None:
        return no_perils(board)
    palette = np.zeros(len(board.palette), PERIL)
    for row, ground in zip(palette, board.palette, strict=True):
        for visit, field in _FIELDS.items() if is_hazardous(ground, unit.chassis) else ():
            row[field] = sum(np.dot(danger, _FALLS) for danger in dangers(ground, unit, visit))
    by_hex: Array = palette[np.array(board.hexes)]
    return by_hex
