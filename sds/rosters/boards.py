"""Reads a map in MegaMek's `.board` format."""

import re

from sds.battle.board import Board, Ground, Terrain
from sds.battle.words import Feature
from sds.errors import SdsError
from sds.wire import limits

_SIZE = re.compile(r"size\s+(\d{1,6})\s+(\d{1,6})", re.ASCII)
_HEX = re.compile(r'hex\s+(\d{4}|\d{6})\s+(-?\d{1,3})(?:\s+"([^"]*)".*)?', re.ASCII)
_TERRAIN = re.compile(r"(\w+):(-?\d{1,9})(?::(\d{1,9}))?", re.ASCII)


def board_for_megamek(text: str, source: str) -> str:
    """Check a board, and spell it as MegaMek must have it. MegaMek then joins up its roads."""
    read_board(text, source)
    return "\n".join(_plain_lines(text))


def _plain_lines(text: str) -> list[str]:
    straight = text.lower().replace("\u201c", '"').replace("\u201d", '"')
    return [line.strip() for line in straight.split("\n")]


def read_board(text: str, source: str) -> Board:
    """A hex that the file leaves out is clear and level."""
    lines = _plain_lines(text)
    size = next(filter(None, map(_SIZE.fullmatch, lines)), None)
    if size is None:
        raise SdsError(f'{source} is not a MegaMek board: it has no line such as "size 16 17".')
    width, height = int(size[1]), int(size[2])
    if not 0 < width * height <= limits.MAX_BOARD_HEXES:
        raise SdsError(f"{source}: a board has 1 to {limits.MAX_BOARD_HEXES:,} hexes.")
    palette, hexes = {Ground(): 0}, [0] * (width * height)
    for number, line in enumerate(lines, start=1):
        if line.split()[:1] != ["hex"]:
            continue
        found = _HEX.fullmatch(line)
        parts = [
            _TERRAIN.fullmatch(p.strip())
            for p in ((found and found[3]) or "").split(";")
            if p.strip()
        ]
        if not found or not all(parts):
            raise SdsError(f'{source}, line {number}: write a hex as: hex 0101 0 "woods:1" "".')
        half = len(found[1]) // 2
        x, y = int(found[1][:half]) - 1, int(found[1][half:]) - 1
        if not (0 <= x < width and 0 <= y < height):
            raise SdsError(f"{source}, line {number}: hex {found[1]} is off a board of this size.")
        terrains = tuple(Terrain(Feature(p[1]), int(p[2]), int(p[3] or 0)) for p in parts if p)
        hexes[y * width + x] = palette.setdefault(Ground(int(found[2]), terrains), len(palette))
    return Board(width, height, tuple(palette), tuple(hexes))
