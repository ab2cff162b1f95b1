"""What the hazards of each hex cost a unit, counted in falls."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sds.battle.board import Board, Ground
from sds.battle.dice import odds
from sds.battle.footing import Chassis, Traction, chassis_of, footing_for
from sds.battle.hazards import Danger, Exposed, Visit, dangers, is_hazardous
from sds.battle.jit import Array
from sds.battle.paths import PERIL, no_perils
from sds.battle.physical import TONS_A_FALL_POINT
from sds.battle.structures import wall_damage
from sds.battle.unit import Unit
from sds.battle.words import Feature, Trait

_FALLS = Danger(wrecked=12.0, critical=5.0, stuck=1.0, falls=1.0, damage=0.08, heat=0.04)
"""How many falls each kind of harm is as bad as."""
_FIELDS = {Visit.ENTERING: "entering", Visit.LANDING: "landing", Visit.STAYING: "staying"}

_OVER_WATER = (Feature.ICE, Feature.BRIDGE)
_SINKERS = (Traction.TRACKS, Traction.WHEELS)
_FALLS_IN_A_SKID = 2  # the damage of the fall, and half of it for each hex slid
_A_HIT, _HITS_IN_ONE_PLACE = 5, 2
_A_LOCATION = 5 / 36  # the chance that a hit falls on a side torso
_CRITICAL = 8


def perils(board: Board, unit: Unit) -> Array:
    """A PERIL for each hex."""
    exposed, chassis = exposure_of(board, unit), chassis_of(board, unit)
    if unit.can.flies or unit.can.squad or not _may_skid(board, chassis):
        return perils_for(board, exposed)
    magazines = tuple(
        (part.armor, part.explosive_slots / max(part.slots, part.explosive_slots))
        for part in unit.locations
        if part.explosive_slots and part.structure
    )
    return _with_crashes(board, exposed, _Skidder(chassis, unit.tons, magazines))


class _Skidder(NamedTuple):
    """All that decides what a crash does to a unit."""

    chassis: Chassis
    tons: float
    magazines: tuple[tuple[int, float], ...]
    """The armour of each location that holds ammunition, and the share of its slots that do."""


@lru_cache(maxsize=64)
def _may_skid(board: Board, chassis: Chassis) -> bool:
    ground = footing_for(board, chassis)
    return chassis.traction is Traction.HOVER or bool((ground["slick"] | ground["icy"]).any())


@lru_cache(maxsize=64)
def _with_crashes(board: Board, exposed: Exposed | None, unit: _Skidder) -> Array:
    by_hex = perils_for(board, exposed).copy()
    crashes = np.array([np.dot(_crash(ground, unit), _FALLS) for ground in board.palette])
    by_hex["crash"] = crashes[np.array(board.hexes)]
    return by_hex


def _crash(ground: Ground, unit: _Skidder) -> Danger:
    """A skid into a building meets its wall, and brings down one that cannot bear the unit. All
    that damage may reach ammunition. A vehicle that slides into water sinks."""
    if not ground.find(Feature.BUILDING):
        wet = ground.amount(Feature.WATER) and not any(map(ground.find, _OVER_WATER))
        return Danger(wrecked=bool(wet) and unit.chassis.traction in _SINKERS)
    collapses = ground.amount(Feature.BUILDING_STRENGTH) < unit.tons
    damage = wall_damage(ground) * (1 + collapses * ground.amount(Feature.BUILDING_HEIGHT))
    hits = (damage + _FALLS_IN_A_SKID * unit.tons / TONS_A_FALL_POINT) / _A_HIT
    bare = sum(share for armor, share in unit.magazines if armor < _HITS_IN_ONE_PLACE * _A_HIT)
    explodes = min(hits * _A_LOCATION * odds(_CRITICAL) * bare, 1.0)
    return Danger(wrecked=explodes, stuck=1.0, damage=damage)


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
