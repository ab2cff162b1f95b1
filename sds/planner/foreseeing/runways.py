"""How hard to hit a unit can make itself by running off from each hex and facing."""

from functools import lru_cache

import numpy as np

from sds.battle.board import Board
from sds.battle.footing import BARRED, NO_ROLL, Chassis, Traction, chassis_of, crossing, footing_for
from sds.battle.hexes import FACINGS
from sds.battle.jit import Array, kernel
from sds.battle.poses import target_movement_modifier
from sds.battle.sight import cell_at
from sds.battle.terrain import OFF_BOARD, cells
from sds.battle.unit import Unit

_MOST_POINTS = 18
_JUMP_DISCOUNT = 0.5  # a jump earns one more than its length, but spoils the unit's own aim


def best_modifiers(board: Board, unit: Unit) -> Array:
    """By hex and facing, the most that a move from there adds to attacks on the unit."""
    run, jump = min(unit.mobility.run, _MOST_POINTS), unit.mobility.jump
    jumping = target_movement_modifier(jump) + _JUMP_DISCOUNT if jump else 0
    modifiers: Array = np.maximum(_runways(board, chassis_of(board, unit))[run], jumping)
    return modifiers


@lru_cache(maxsize=16)
def _runways(board: Board, chassis: Chassis) -> Array:
    legs = chassis.traction is Traction.LEGS
    hexes = _longest_runs(cells(board), footing_for(board, chassis), legs)
    return np.array(
        [target_movement_modifier(count) for count in range(_MOST_POINTS + 1)], np.int8
    )[hexes]


@kernel
def _longest_runs(grid: Array, ground: Array, legs: bool) -> Array:
    """By movement points, hex and facing, the most hexes that can be crossed without a roll."""
    longest = np.zeros((_MOST_POINTS + 1, len(ground), FACINGS), np.int8)
    for points in range(1, _MOST_POINTS + 1):
        for index in range(len(ground)):
            here, turned = ground[index], longest[points - 1, index]
            for way in range(FACINGS):
                best = max(turned[(way + 1) % FACINGS], turned[way - 1], turned[way])
                ahead = cell_at(grid, index)["next"][way]
                if ahead != OFF_BOARD:
                    cost, roll, _ = crossing(here, here["altitude"], ground[ahead], way, legs)
                    if cost != BARRED and cost <= points and roll == NO_ROLL:
                        best = max(best, longest[points - cost, ahead, way] + 1)
                longest[points, index, way] = best
    return longest
