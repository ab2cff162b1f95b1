"""How a unit ends its move, and what that adds to its own attacks and to attacks on it."""

from enum import IntEnum

import numpy as np

from sds.battle.board import Board
from sds.battle.jit import Array, leaf_kernel
from sds.battle.structures import exposure_indoors, is_indoors
from sds.battle.unit import Moved, Unit
from sds.battle.words import Gait, Motive, Trait


class Pace(IntEnum):
    """A gait as the kernels know it. Jumps are split in two, because a long one makes more heat."""

    STILL = 0
    WALK = 1
    RUN = 2
    JUMP = 3
    LONG_JUMP = 4


SHORT_JUMP = 3
"""Jumps up to this length all make the same heat."""
NO_PATH = -1

POSE = np.dtype(
    [
        ("hex", "i4"),
        ("node", "i4"),  # the last step of the path that leads here, or NO_PATH
        ("top", "i2"),  # the level that it sees and is seen from
        ("facing", "i1"),
        ("pace", "i1"),
        ("hexes", "i1"),
        ("attack", "i1"),  # added to its own attacks
        ("defence", "i1"),  # added to attacks on it
        ("climb", "i1"),  # the levels that it flies up or down before it sets off
        ("tall", "?"),
        ("prone", "?"),
        ("inside", "?"),  # whether its path goes through a building or from under a bridge
        ("falls", "f4"),  # expected falls on the way
        ("peril", "f4"),  # what hazards cost it on the way and there, counted in falls
        ("exposure", "f4"),  # the factor on the damage that it takes there
        ("soaks", "f4"),  # hexes of water entered
    ],
    align=True,
)

_PACES = {Gait.WALK: Pace.WALK, Gait.RUN: Pace.RUN, Gait.SPRINT: Pace.RUN, Gait.JUMP: Pace.JUMP}
_EVASION_STEPS = (3, 5, 7, 10, 18, 25)
_JUMPING_ATTACK = 3
IMMOBILE_MODIFIER, STUCK_MODIFIER = -4, -2
PROPPED_MODIFIER = 2
_LARGEST_MODIFIER = 9
_LONGEST_MOVE = 99


@leaf_kernel
def target_movement_modifier(hexes: int) -> int:
    """What moving so far adds to attacks on a unit."""
    modifier = 0
    for step in _EVASION_STEPS:
        modifier += hexes >= step
    return modifier


@leaf_kernel
def defence_modifier(pace: int, hexes: int) -> int:
    """What a move adds to attacks on the unit that made it."""
    return target_movement_modifier(hexes) + (pace >= Pace.JUMP)


@leaf_kernel
def attack_modifier(pace: int) -> int:
    """What a move adds to the unit's own attacks: 1 for a walk, 2 for a run and 3 for a jump."""
    return min(pace, _JUMPING_ATTACK)


def pace_of(moved: Moved) -> Pace:
    pace = _PACES.get(moved.gait, Pace.STILL)
    return Pace.LONG_JUMP if pace is Pace.JUMP and moved.hexes > SHORT_JUMP else pace


def exposure_modifier(unit: Unit) -> int:
    """What a unit's size and state add to attacks on it, wherever it moves."""
    return unit.can.size_modifier + IMMOBILE_MODIFIER * (Trait.IMMOBILE in unit.traits)


def bogged_modifier(unit: Unit) -> int:
    """What being stuck adds to attacks on a unit, for as long as it stays where it is."""
    return STUCK_MODIFIER * (Trait.STUCK in unit.traits)


def propping_modifier(unit: Unit) -> int:
    """What lying down adds to a unit's shots. A quad with sound legs needs no prop."""
    sound_quad = unit.mobility.mode is Motive.QUAD and Trait.CANNOT_KICK not in unit.traits
    return PROPPED_MODIFIER if unit.at.prone and not sound_quad else 0


def top_of(board: Board, unit: Unit) -> int:
    """The level that a unit sees and is seen from."""
    stance = unit.at
    return board[stance.hex].level + stance.elevation + (0 if stance.prone else unit.height)


def is_tall(unit: Unit) -> bool:
    """Whether a rise of one level would cover a unit's legs and no more."""
    return unit.can.upright and unit.height > 0 and not unit.at.prone


def pose_of(board: Board, unit: Unit) -> Array:
    """The one pose of a unit that has moved, or of one taken to stay where it is."""
    stance, moved = unit.at, unit.moved or Moved()
    poses = np.zeros(1, POSE)
    pose = poses[0]
    pose["hex"], pose["node"] = board.index(stance.hex), NO_PATH
    pose["top"], pose["facing"] = top_of(board, unit), stance.facing
    pose["pace"], pose["hexes"] = pace_of(moved).value, min(moved.hexes, _LONGEST_MOVE)
    attack = min(max(moved.attacker_modifier, 0), _LARGEST_MODIFIER)
    defence = min(max(moved.target_modifier, IMMOBILE_MODIFIER), _LARGEST_MODIFIER)
    pose["attack"] = attack + propping_modifier(unit)
    pose["defence"] = defence + exposure_modifier(unit) + bogged_modifier(unit)
    pose["tall"] = is_tall(unit)
    pose["prone"] = stance.prone
    sheltered = unit.can.squad and is_indoors(board, unit)
    pose["exposure"] = exposure_indoors(board[stance.hex]) if sheltered else 1.0
    return poses


def elusiveness(unit: Unit) -> int:
    """The most that a unit's speed can add to attacks on it, once it has cooled."""
    mobility = unit.mobility
    run = max(mobility.run, mobility.cool_walk * 3 // 2)
    return (
        max(
            target_movement_modifier(run),
            target_movement_modifier(mobility.jump) + bool(mobility.jump),
        )
        * unit.mobile
    )
