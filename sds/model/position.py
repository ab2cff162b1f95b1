"""A game at one moment: the state that the rules work on, and the names of what is in it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import cast

import numpy as np

from sds.battle.board import Board
from sds.battle.footing import Chassis
from sds.battle.hexes import Hex
from sds.battle.jit import Array
from sds.battle.state import Phase, Rules, Shell
from sds.battle.structures import damaged
from sds.battle.unit import Unit
from sds.errors import SdsError
from sds.model.design import Design
from sds.model.terrain import given_way, is_brittle
from sds.rules.codes import NONE, words
from sds.rules.combatant import Combatant
from sds.rules.state import State, copy_of


class IllegalOrderError(SdsError):
    """An order that the rules do not allow. The game is as it was before it."""

    def __init__(self, reason: str, legal_steps: int = 0) -> None:
        super().__init__(reason)
        self.legal_steps = legal_steps


@dataclass(frozen=True, slots=True)
class Seat:
    """One side's player."""

    name: str
    edge: str


@dataclass(frozen=True, slots=True)
class QueuedTurn:
    """A place in the turn queue: whose turn it is, and the units that may take it, if not all."""

    side: int
    units: frozenset[int] | None = None


@dataclass(frozen=True, slots=True)
class Piece:
    """Who a row of the state is."""

    id: int
    name: str
    force: str
    side: int
    design: Design


@dataclass(frozen=True, eq=False)
class GamePosition:
    """It belongs to neither side. The rules name a unit by its index, and all else by its id."""

    state: State
    first_board: Board
    layers: tuple[Chassis, ...]
    rules: Rules
    seats: tuple[Seat, ...]
    pieces: tuple[Piece, ...]
    indices: dict[int, int]  # by id
    long_gone: tuple[tuple[int, Unit], ...] = ()  # by side, those lost before a game was resumed

    def copy(self) -> "GamePosition":
        return replace(self, state=copy_of(self.state, brittle=is_brittle(self.first_board)))

    def unit(self, number: int) -> Combatant:
        """The row of the unit with an id."""
        return self.state.units[self.indices[number]]

    @property
    def round(self) -> int:
        return int(self.state.table.round_number)

    @property
    def phase(self) -> Phase:
        phase: Phase = words(Phase)[self.state.table.phase]
        return phase

    @property
    def board(self) -> Board:
        """The board as it is now."""
        if not is_brittle(self.first_board):
            return self.first_board
        ground = cast(Array, self.state.terrain)[0]
        board = _broken(self.first_board, tuple(np.flatnonzero(ground["gave_way"]).tolist()))
        weakened = np.flatnonzero(ground["strength"] != ground["full_strength"]).tolist()
        strengths = tuple((self.hex_at(at), int(ground["strength"][at])) for at in weakened)
        return damaged(board, strengths) if strengths else board

    def shells_of(self, side: int) -> tuple[Shell, ...]:
        table = self.state.table
        shells = (table.shells[index] for index in range(table.shell_count))
        return tuple(
            Shell(self.hex_at(shell.hex), int(shell.rounds), int(shell.damage))
            for shell in shells
            if shell.side == side
        )

    def hex_at(self, index: int) -> Hex:
        return self.first_board.hex_at(index)

    @property
    def queue(self) -> tuple[QueuedTurn, ...]:
        """The turns that are left in this phase, from the present one."""
        table = self.state.table
        turns = list(enumerate(cast(Array, table.turns)[: table.turn_count].tolist()))[table.turn :]
        queue = [
            QueuedTurn(side, self._named_in(turn) if named else None)
            for turn, (side, named) in turns
        ]
        if queue and table.interrupted != NONE:
            queue[0] = QueuedTurn(queue[0].side, frozenset({self.pieces[table.interrupted].id}))
        return tuple(queue)

    def set_queue(self, queue: Sequence[QueuedTurn]) -> None:
        table, named_in = self.state.table, cast(Array, self.state.units)["named_in"]
        table.turn, table.turn_count, table.interrupted = 0, len(queue), NONE
        for turn, go in enumerate(queue):
            table.turns[turn].side, table.turns[turn].named = go.side, go.units is not None
            named_in[:, turn] = [piece.id in (go.units or ()) for piece in self.pieces]

    def _named_in(self, turn: int) -> frozenset[int]:
        named = cast(Array, self.state.units)["named_in"][:, turn]
        return frozenset(self.pieces[index].id for index in np.flatnonzero(named))


@lru_cache(maxsize=64)
def _broken(board: Board, hexes: tuple[int, ...]) -> Board:
    for place in map(board.hex_at, hexes):
        board = board.with_ground(place, given_way(board[place]))
    return board
