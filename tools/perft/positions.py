"""Sets units of every class out in MegaMek, in every state, and asks it for their moves."""

import base64
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from sds.battle.hexes import FACINGS
from sds.megamek.running.jvm import Jvm
from sds.wire.answers import PLAYS
from sds.wire.orders import encode_move
from sds.wire.requests import decode_battle
from sds.wire.v1 import battle_pb2
from tools.census.boards import VariedSheet
from tools.census.classes import Entry, UnitClass
from tools.perft.counts import MOVER, Count, End
from tools.perft.omissions import shunned
from tools.perft.states import STATES, State

_SIDE = 12
_SHEETS = 4
_FRIENDS = ("Foot Platoon (Rifle)", "Locust LCT-1V")
_ENEMIES = ("Atlas AS7-D", "Vedette Medium Tank (Standard)", "Warrior Attack Helicopter H-7")


def cases(
    classes: Mapping[UnitClass, Sequence[str]], dice: random.Random
) -> Iterator[tuple[Entry, State]]:
    """Each class in two states, and each kind and motive system in every state that suits it."""
    bodies: dict[tuple[object, ...], list[UnitClass]] = {}
    for of in classes:
        converted = of.features[-1:] if of.converted else ()
        bodies.setdefault((of.kind, of.motive, converted), []).append(of)
        fresh, *others = (state for state in STATES if state.suits(of))
        for state in (fresh, dice.choice(others)):
            yield Entry(dice.choice(classes[of]), of), state
    for body in bodies.values():
        for state in STATES[1:]:
            if suited := [of for of in body if state.suits(of)]:
                of = dice.choice(suited)
                yield Entry(dice.choice(classes[of]), of), state


class Position:
    """A game in its movement phase that no server runs."""

    def __init__(self, jvm: Jvm, dice: random.Random) -> None:
        self._jvm, self._dice, java = jvm, dice, jvm.gateway.jvm
        self._common = common = java.megamek.common
        seed = dice.randrange(_SHEETS)
        sheet, board = VariedSheet(seed, _SIDE, _SIDE, harsh=bool(seed % 2)), common.Board()
        board.load(java.java.io.ByteArrayInputStream(sheet.text().encode()))
        self._game = game = common.Game()
        game.setBoard(board)
        game.setPhase(common.enums.GamePhase.MOVEMENT)
        self._players = [common.Player(side, name) for side, name in enumerate(("SDS", "Foe"))]
        for side, player in enumerate(self._players):
            player.setTeam(side + 1)
            game.addPlayer(side, player)
        self._board = decode_battle(self._encoded()).board
        self._free = [self._board.hex_at(index) for index in range(_SIDE * _SIDE)]
        dice.shuffle(self._free)

    def count(self, entry: Entry, state: State) -> Count | None:
        """MegaMek's answers, or None if the board has no place for the unit in that state."""
        self._unit = unit = entry.load(self._jvm)
        if not self._put(unit, 0, state):
            return None
        for side, designs in enumerate((_FRIENDS, _ENEMIES)):
            for design in designs:
                other = self._jvm.bridge.runtime.Units.load(design, "", 4, 5, [])
                self._put(other, side, STATES[0])
                other.setDone(bool(side))
        state.prepare(unit)
        position = base64.b64encode(self._encoded().SerializeToString()).decode()
        count = Count(entry.design, str(entry.of), state.name, position, [], [])
        search = self._jvm.bridge.bot.LegalMoves(self._game, unit)
        plain = search.plain(shunned(count.battle, count.unit)).splitlines()
        return replace(count, plain=plain, other=sorted({*search.all().splitlines()} - {*plain}))

    def misjudged(self, count: Count) -> Iterator[str]:
        """Each of SDS's orders that the bridge refuses, or that ends elsewhere than SDS thinks."""
        search = self._jvm.bridge.bot.LegalMoves(self._game, self._unit)
        for index, end in enumerate(count.ends()):
            order = count.moves.order(index)
            found = search.endOf(encode_move(order).SerializeToString())
            if not found or End.read(found) not in (end, end._replace(gait="walk")):
                yield f"{' '.join(order.steps) or 'jump'} to {end}: {found or 'refused'}"

    def _put(self, unit: Any, side: int, state: State) -> bool:
        unit.setOwner(self._players[side])
        unit.setId(MOVER + self._game.getNoOfEntities())
        self._game.addEntity(unit)
        for place in (place for place in self._free if state.where(self._board[place])):
            coords = self._common.Coords(*place)
            elevation = self._jvm.bridge.encode.TurnEncoder.elevation(self._game, unit, coords)
            if state.forced or not unit.isLocationProhibited(coords, elevation):
                unit.setPosition(coords)
                unit.setElevation(elevation)
                unit.setFacing(self._dice.randrange(FACINGS))
                unit.setDeployed(True)
                self._free.remove(place)
                return True
        return False

    def _encoded(self) -> battle_pb2.Battle:
        encoded = self._jvm.bridge.bot.LegalMoves.battle(self._game, self._players[0], list(PLAYS))
        battle = battle_pb2.Battle.FromString(encoded)
        for unit in battle.units:
            for unused in ("weapons", "locations", "design", "heat"):
                unit.ClearField(unused)
            unit.internals.ClearField("components")
            if not unit.internals.HasField("vehicle"):
                unit.ClearField("internals")
        return battle
