"""Decodes boards, and keeps the recent ones so that a board travels only once."""

import hashlib
import threading
from collections import OrderedDict

from sds.battle.board import Board, Ground, Terrain
from sds.battle.words import Feature
from sds.errors import SdsError
from sds.wire import checks, limits
from sds.wire.checks import MalformedError
from sds.wire.v1 import battle_pb2

MAX_LEVEL = 100
_MAX_TERRAIN_LEVEL = 10_000  # a building's construction factor is a level too
_MAX_TERRAINS = 64
_ALL_EXITS = 0b111111
_CAPACITY = 32


class BoardNeededError(SdsError):
    """The request has only the key of a board that is not kept."""


class BoardCache:
    """The boards most recently used, by key. Safe to share between threads and games."""

    def __init__(self, capacity: int = _CAPACITY) -> None:
        self._capacity = capacity
        self._lock = threading.Lock()
        self._kept: OrderedDict[str, tuple[bytes, Board]] = OrderedDict()
        self._ambiguous: set[str] = set()

    def resolve(self, message: battle_pb2.Board) -> Board:
        """Return the board that a message holds or names: the same object while it is kept.

        A key that has come with two different boards no longer names either.
        """
        key = checks.name("key", message.key)
        whole = bool(message.hexes or message.palette or message.width or message.height)
        if not (whole or key):
            raise MalformedError("", "missing; send the whole board, or the key of one sent before")
        digest = hashlib.sha256(message.SerializeToString()).digest() if whole else None
        with self._lock:
            kept = self._kept.get(key)
            if kept and (kept[0] == digest if whole else key not in self._ambiguous):
                self._kept.move_to_end(key)
                return kept[1]
            if digest is None:
                raise BoardNeededError("battle.board: the key is not known; send the whole board")
            board = decode_board(message)
            if kept:
                self._ambiguous.add(key)
            self._kept[key] = digest, board
            self._kept.move_to_end(key)
            if len(self._kept) > self._capacity:
                self._ambiguous.discard(self._kept.popitem(last=False)[0])
            return board


def decode_board(message: battle_pb2.Board) -> Board:
    """Read a whole board."""
    width = checks.between("width", message.width, 1, limits.MAX_BOARD_SIDE)
    height = checks.between("height", message.height, 1, limits.MAX_BOARD_SIDE)
    checks.at_most("", range(width * height), limits.MAX_BOARD_HEXES, "hexes")
    if len(message.hexes) != width * height:
        raise MalformedError(
            "hexes", f"a {width} by {height} board has {width * height}, not {len(message.hexes)}"
        )
    palette = checks.each("palette", message.palette, limits.MAX_BOARD_HEXES, _ground)
    hexes = tuple(message.hexes)
    if (highest := max(hexes)) >= len(palette):
        raise MalformedError(
            f"hexes[{hexes.index(highest)}]", f"{highest} is past a palette of {len(palette)}"
        )
    return Board(width, height, palette, hexes)


def _ground(message: battle_pb2.Ground) -> Ground:
    return Ground(
        checks.between("level", message.level, -MAX_LEVEL, MAX_LEVEL),
        checks.each("terrains", message.terrains, _MAX_TERRAINS, _terrain),
    )


def _terrain(message: battle_pb2.Terrain) -> Terrain:
    return Terrain(
        Feature(checks.name("name", message.name)),
        checks.between("level", message.level, -_MAX_TERRAIN_LEVEL, _MAX_TERRAIN_LEVEL),
        message.exits & _ALL_EXITS,
    )
