"""Real designs from a recorded game, and small boards for whole games."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from sds.battle.board import Board, Ground, Terrain
from sds.battle.words import Feature
from sds.model.setup import Army
from sds.wire.recording import read_recording
from sds.wire.requests import decode_battle
from tests.model.pieces import ground

RECORDING = Path(__file__).with_name("mixed.sdsrec")
HUNCHBACK, ATLAS, HATCHETMAN = "Hunchback HBK-4G", "Atlas AS7-K", "Hatchetman HCT-3F"
SCORPION, VEDETTE = "Scorpion SCP-1N", "Vedette Medium Tank (Standard)"
PEGASUS = "Pegasus Scout Hover Tank (Standard)"
FORCE = (HUNCHBACK, ATLAS, HATCHETMAN, SCORPION, VEDETTE, PEGASUS)

GROUNDS = {
    ".": Ground(),
    "w": Ground(0, (Terrain(Feature.WOODS, 1),)),
    "~": Ground(0, (Terrain(Feature.WATER, 1),)),
    "p": Ground(0, (Terrain(Feature.PAVEMENT, 1),)),
    "^": Ground(4),
    "m": Ground(0, (Terrain(Feature.MAGMA, 1),)),
    "s": Ground(0, (Terrain(Feature.SWAMP, 1),)),
    "q": Ground(0, (Terrain(Feature.SWAMP, 2),)),
    "i": Ground(0, (Terrain(Feature.WATER, 1), Terrain(Feature.ICE, 1))),
    "f": Ground(0, (Terrain(Feature.FIRE, 1),)),
    "g": Ground(0, (Terrain(Feature.GEYSER, 1),)),
    "v": Ground(-3),
    "b": ground("building:1 bldg_cf:15 bldg_elev:2"),
}


@cache
def opening():
    """The recorded game before anybody deployed."""
    return decode_battle(next(read_recording(RECORDING).activations()).request.battle)


def design(name):
    return opening().own[FORCE.index(name)]


def board(*rows):
    used = list(dict.fromkeys("".join(rows)))
    hexes = tuple(used.index(key) for row in rows for key in row)
    return Board(len(rows[0]), len(rows), tuple(GROUNDS[key] for key in used), hexes)


def armies(blue, red):
    return [
        Army(name, edge, {"Alpha": [design(u) if isinstance(u, str) else u for u in units]})
        for name, edge, units in (("Blue", "N", blue), ("Red", "S", red))
    ]


def happened(game, kind):
    return [event.what for event in game.events if isinstance(event.what, kind)]


def with_internals(unit, **changes):
    return replace(unit, internals=replace(unit.internals, **changes))
