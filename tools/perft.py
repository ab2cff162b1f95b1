"""Counts the moves that SDS generates against those of MegaMek's own path finders.

It plays a short real game. At each movement turn it asks MegaMek for every place that the unit can
end in, and has MegaMek check every path that SDS found.
"""

import argparse
import base64
import json
import logging
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import grpc

from sds.battle.moves import Moves, occupancy, reach
from sds.battle.poses import Pace
from sds.battle.words import Motive, Step
from sds.errors import SdsError
from sds.megamek.bots import bot_options
from sds.megamek.jvm import SHORT_LIVED, Jvm, launch
from sds.megamek.server import LOOPBACK, open_server
from sds.megamek.sheets import GeneratedSheet
from sds.service.bot import BotService
from sds.wire.requests import decode_turn
from sds.wire.v1 import bot_pb2, bot_pb2_grpc

SAMPLE = Path(__file__).resolve().parents[1] / "tests" / "planner" / "perft.jsonl"
_UNITS = (
    "Phoenix Hawk PXH-1",
    "Atlas AS7-D",
    "Goliath GOL-1H",
    "Vedette Medium Tank (Standard)",
    "Striker Light Tank (Standard)",
    "Saladin Assault Hover Tank (Standard)",
)
_STEP_NAMES = {
    Step.FORWARD: "FORWARDS",
    Step.BACKWARD: "BACKWARDS",
    Step.LEFT: "TURN_LEFT",
    Step.RIGHT: "TURN_RIGHT",
    Step.STAND: "GET_UP",
}


@dataclass(frozen=True)
class Count:
    """One unit in one position, with MegaMek's answers. Places are written "hex facing"."""

    request: str
    """An ActivateRequest in base 64, whose first actor is the unit."""
    on_foot: list[str]
    """Where MegaMek's path finders say that it can walk or run to."""
    beyond_the_finders: list[str]
    """Other places that MegaMek accepts SDS's path to. Its finders never mix forward and back."""
    by_jump: list[str]
    """The hexes that MegaMek's path finder says that it can jump to."""

    def verdicts(self) -> Counter[str]:
        """How SDS's moves of today compare with MegaMek's. SDS never ends a move in a friend's hex
        or steps a quad sideways, so those are counted apart from the moves that it missed."""
        request = bot_pb2.ActivateRequest.FromString(base64.b64decode(self.request))
        turn, moves = decode_turn(request), _moves(request)
        unit = turn.battle.by_id[turn.actors[0].unit]
        shared = {str(friend.at.hex) for friend in turn.battle.friends if friend is not unit}
        ours = {*_walks(moves), *_jumps(moves)}
        theirs = {*self.on_foot, *self.beyond_the_finders, *self.by_jump}

        def omission(place: str) -> str:
            if place.split()[0] in shared:
                return "shares a friend's hex"
            return "a quad's side step" if unit.mobility.mode is Motive.QUAD else "missed"

        verdicts = Counter({"same": len(ours & theirs), "illegal": len(ours - theirs)})
        return verdicts + Counter(map(omission, theirs - ours))


def read_sample() -> list[Count]:
    return [Count(**json.loads(line)) for line in SAMPLE.read_text("utf-8").splitlines()]


def _moves(request: bot_pb2.ActivateRequest) -> Moves:
    turn = decode_turn(request)
    battle, unit = turn.battle, turn.battle.by_id[turn.actors[0].unit]
    everyone = (*battle.friends, *battle.enemies)
    return reach(battle.board, unit, occupancy(battle.board, unit, everyone))


def _walks(moves: Moves) -> dict[str, tuple[Step, ...]]:
    orders = (moves.order(at) for at, pace in enumerate(moves.poses["pace"]) if pace < Pace.JUMP)
    return {f"{order.destination} {order.facing}": order.steps for order in orders}


def _jumps(moves: Moves) -> set[str]:
    landings = moves.poses["hex"][moves.poses["pace"] >= Pace.JUMP]
    return {str(moves.board.hex_at(index)) for index in landings}


class _MegaMek:
    """MegaMek's view of one unit's moves."""

    def __init__(self, jvm: Jvm, game: Any, unit: int) -> None:
        self._common = jvm.gateway.jvm.megamek.common
        self._steps = getattr(self._common, "MovePath$MoveStepType")
        self._game, self._unit = game, game.getEntity(unit)

    def path(self, *steps: str) -> Any:
        path = self._common.MovePath(self._game, self._unit)
        for step in (
            (*steps[:1], "CLIMB_MODE_ON") if "START_JUMP" in steps else ("CLIMB_MODE_ON", *steps)
        ):
            path.addStep(self._steps.valueOf(step))
        return path

    def _found(self, points: int, direction: str, start: Any) -> Iterator[Any]:
        finder = self._common.pathfinder.ShortestPathFinder.newInstanceOfOneToAll(
            points, self._steps.valueOf(direction), self._game
        )
        finder.run(start)
        paths = finder.getAllComputedPathsUncategorized().iterator()
        return (path for path in paths if path.isMoveLegal())

    def on_foot(self) -> set[str]:
        rising = ("GET_UP",) * self._unit.isProne()
        return {
            f"{path.getFinalCoords().getBoardNum()} {path.getFinalFacing()}"
            for direction in ("FORWARDS", "BACKWARDS")
            for path in self._found(self._unit.getRunMP(), direction, self.path(*rising))
        }

    def by_jump(self) -> set[str]:
        points = 0 if self._unit.isProne() else self._unit.getJumpMP()
        paths = self._found(points, "FORWARDS", self.path("START_JUMP")) if points else ()
        start = self._unit.getPosition().getBoardNum()
        return {path.getFinalCoords().getBoardNum() for path in paths} - {start}


class _CountingService(BotService):
    """Plays as SDS does, and counts the moves of each unit before it moves."""

    def __init__(self, jvm: Jvm) -> None:
        super().__init__()
        self.jvm, self.game = jvm, None
        self.counts: list[Count] = []
        self._board = bot_pb2.ActivateRequest().battle.board

    def Activate(  # noqa: N802
        self, request: bot_pb2.ActivateRequest, context: grpc.ServicerContext
    ) -> bot_pb2.ActivateResponse:
        if request.battle.board.hexes:
            self._board = request.battle.board
        response = super().Activate(request, context)
        if response.HasField("move") and not request.rejected:
            whole = bot_pb2.ActivateRequest(phase=request.phase, battle=request.battle)
            whole.battle.board.CopyFrom(self._board)
            whole.actors.add(unit=response.unit)
            for unit in whole.battle.units:
                for unused in ("weapons", "locations", "design", "internals"):
                    unit.ClearField(unused)
            self.counts.append(self._count(whole, _MegaMek(self.jvm, self.game, response.unit)))
        return response

    @staticmethod
    def _count(request: bot_pb2.ActivateRequest, megamek: _MegaMek) -> Count:
        found = megamek.on_foot()
        beyond = [
            place
            for place, steps in _walks(_moves(request)).items()
            if place not in found
            and megamek.path(*map(_STEP_NAMES.__getitem__, steps)).isMoveLegal()
        ]
        text = base64.b64encode(request.SerializeToString()).decode()
        return Count(text, sorted(found), sorted(beyond), sorted(megamek.by_jump()))


def count_in_a_game(jvm: Jvm, sheet: str | GeneratedSheet, rounds: int) -> list[Count]:
    service, grpc_server = _CountingService(jvm), grpc.server(ThreadPoolExecutor(1))
    bot_pb2_grpc.add_BotServiceServicer_to_server(service, grpc_server)
    address = f"{LOOPBACK}:{grpc_server.add_insecure_port(f'{LOOPBACK}:0')}"
    grpc_server.start()
    with open_server(jvm) as server:
        options = bot_options(jvm, address).deadlineSeconds(600.0)
        bot = jvm.bridge.bot.SdsBot("SDS", LOOPBACK, server.port, options)
        service.game = bot.getGame()
        server.set_board(sheet)
        server.end_after(rounds)
        server.seat(bot)
        server.seat_stander("Foe")
        for team, (player, edge, units) in enumerate(
            [("SDS", "N", _UNITS), ("Foe", "S", ("Atlas AS7-D",))], start=1
        ):
            server.place(player, team=team, edge=edge)
            server.add_force(player, player, units)
        server.start()
        server.wait_for_end()
        if fallbacks := dict(bot.tally().fallbacks()):
            raise SdsError(f"Some turns were not counted: {fallbacks}. See {jvm.log}.")
    grpc_server.stop(None)
    return service.counts


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "sheets", nargs="*", help="MegaMek's mapsheets; by default, a generated one"
    )
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--keep", action="store_true", help="keep the generated sheet's counts")
    arguments = parser.parse_args()
    logging.basicConfig()  # gRPC logs what the service raises
    with launch(flags=SHORT_LIVED) as jvm:
        for sheet in arguments.sheets or [GeneratedSheet(3)]:
            counts = count_in_a_game(jvm, sheet, arguments.rounds)
            total = sum((count.verdicts() for count in counts), Counter[str]())
            print(f"{sheet}: {len(counts)} positions; {dict(total)}", flush=True)
            if arguments.keep and isinstance(sheet, GeneratedSheet):
                lines = (json.dumps(asdict(count)) + "\n" for count in counts)
                SAMPLE.write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main()
