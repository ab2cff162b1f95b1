"""Where the side's own shells will do harm."""

from collections.abc import Iterable

import numpy as np

from sds.battle.board import Board
from sds.battle.jit import Array
from sds.battle.state import Shell
from sds.battle.terrain import cells, distances

_FALL_OFF = 10  # the damage that a blast loses with each hex
_SCATTER_SHARE = 0.15  # of a shell's damage, for the chance that it strays onto a hex this near
_SCATTER_RANGE = 3


def blast_damage(board: Board, shells: Iterable[Shell]) -> Array:
    """The damage that each hex can expect when some shells land."""
    every, damage = np.arange(len(board.hexes)), np.zeros(len(board.hexes))
    for shell in shells:
        away = distances(cells(board), board.index(shell.hex), every)
        damage += shell.damage * _SCATTER_SHARE * (away <= _SCATTER_RANGE)
        damage += np.maximum(shell.damage - _FALL_OFF * away, 0)
    return damage
