"""Kicks, pushes, charges, deaths from above, and falls."""

import math
from typing import NamedTuple

from sds.battle.board import Board
from sds.battle.editions import rulebook
from sds.battle.heat import MYOMER_HEAT
from sds.battle.hexes import Hex
from sds.battle.jit import leaf_kernel
from sds.battle.state import Rules
from sds.battle.unit import Unit
from sds.battle.words import Trait

STAGGERING_DAMAGE = 20
"""Damage in one phase that forces a piloting roll."""
STAGGERED_MODIFIER = 1
"""What that damage adds to the roll."""
TONS_A_KICK_POINT = 5
TONS_A_FALL_POINT = 10
SHORTEST_FALL = 2  # in levels
PUSH_MODIFIER = -1


def kick_modifier(rules: Rules) -> int:
    """What a kick adds to the pilot's skill."""
    return rulebook(rules.edition).kick_modifier


@leaf_kernel
def kick_reaches(rise: int, height: int) -> bool:
    """Whether a Mek can kick a unit of some height, from so many levels above that unit's feet."""
    return 0 <= rise <= height


def kick_number(unit: Unit, rules: Rules) -> int:
    """What a kick needs before movement and terrain are counted."""
    return unit.crew.piloting + kick_modifier(rules)


def kick_damage(unit: Unit) -> int:
    """The damage of a unit's kick, or 0 when it cannot make one."""
    if not unit.can.kicks or not unit.awake or Trait.CANNOT_KICK in unit.traits:
        return 0
    warm = Trait.TSM in unit.traits and unit.heat is not None and unit.heat.level >= MYOMER_HEAT
    return int(unit.tons // TONS_A_KICK_POINT) * (2 if warm else 1)


class Ram(NamedTuple):
    """A charge or a death from above, before the dice."""

    number: int
    damage: int
    damage_taken: int
    modifier: int
    """What a hit adds to the attacker's piloting roll."""


RAMMED_MODIFIER = 2
"""What being charged or fallen upon adds to the target's piloting roll."""
_DROP_MODIFIER = 4
_TONS_A_RAM_POINT, _DROP_POINTS_A_TEN_TONS = 10, 3


def charge(attacker: Unit, target: Unit, hexes: int, modifier: int) -> Ram:
    """`hexes` counts the target's too, and `modifier` is what both units' poses add."""
    damage = math.ceil(attacker.tons / _TONS_A_RAM_POINT * (hexes - 1))
    taken = math.ceil(target.tons / _TONS_A_RAM_POINT)
    return Ram(ram_number(attacker, target) + modifier, damage, taken, RAMMED_MODIFIER)


def death_from_above(attacker: Unit, target: Unit, modifier: int) -> Ram:
    damage = math.ceil(attacker.tons / _TONS_A_RAM_POINT * _DROP_POINTS_A_TEN_TONS)
    taken = math.ceil(attacker.tons / TONS_A_KICK_POINT)
    return Ram(ram_number(attacker, target) + modifier, damage, taken, _DROP_MODIFIER)


def ram_number(attacker: Unit, target: Unit) -> int:
    """The attacker's skill, and the difference between the two pilots'."""
    return 2 * attacker.crew.piloting - target.crew.piloting


def push_number(unit: Unit) -> int:
    """What a push needs before movement and terrain are counted."""
    return unit.crew.piloting + PUSH_MODIFIER


def drop_behind(board: Board, place: Hex, facing: int) -> float:
    """The levels that a unit falls when it is pushed one hex that way; infinite off the map."""
    behind = place.step(facing)
    if behind not in board:
        return math.inf
    drop = board[place].level - board[behind].level
    return drop if drop >= SHORTEST_FALL else 0
