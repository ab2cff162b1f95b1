"""Short real games between the bridge and a bot that does nothing, around a scripted service."""

import re
import runpy
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

import grpc
import pytest

from sds.megamek.data.sheets import GeneratedSheet
from sds.megamek.play.keeping import Recordings
from sds.megamek.play.plan import Plan
from sds.megamek.play.session import play_session
from sds.megamek.play.summary import Summary
from sds.megamek.running.jvm import SHORT_LIVED, launch
from sds.megamek.running.server import open_server
from sds.wire.recording import read_recording
from sds.wire.requests import decode_turn
from sds.wire.v1 import bot_pb2, bot_pb2_grpc
from tests.bridge.stage import Stage

SimpleBot = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "simple_bot.py"))[
    "SimpleBot"
]


class ScriptedService(SimpleBot):
    """The example bot, except where `script(request)` gives an answer of its own."""

    def __init__(self):
        super().__init__()
        self.script = lambda request: None
        self.requests = []
        self.headers = {}
        self.port = 0
        self.start()

    def start(self):
        self.boards.clear()
        self._server = grpc.server(ThreadPoolExecutor(4))
        bot_pb2_grpc.add_BotServiceServicer_to_server(self, self._server)
        self.port = self._server.add_insecure_port(f"127.0.0.1:{self.port}")
        self._server.start()

    def stop(self):
        self._server.stop(None)

    def Activate(self, request, context):  # noqa: N802
        self.headers = dict(context.invocation_metadata())
        usual = super().Activate(request, context)
        if usual.board_needed:
            return usual
        usual.memory = request.memory
        self.requests.append(request)
        return self.script(request) or usual

    def Instruct(self, request, context):  # noqa: N802
        return bot_pb2.InstructResponse(accepted=True, reply=["Yes."], memory=request.text)


def lay_sheet(server, size, features):
    """Lay open ground, except where `features` gives a hex's number its level and terrain."""
    numbers = [f"{x + 1:02}{y + 1:02}" for y in range(size[1]) for x in range(size[0])]
    hexes = ['hex {} {} "{}" ""'.format(n, *features.get(n, (0, ""))) for n in numbers]
    server.game.lobby().addSheet("laid", "\n".join(["size {} {}".format(*size), *hexes, "end"]))
    server.set_board("laid")


class Table:
    """One game: SDS in the north against an opponent in the south."""

    def __init__(self, server, recording):
        self.server = server
        self.recording = recording
        self.service = ScriptedService()
        self.options = server.jvm.bridge.bot.BotOptions(f"127.0.0.1:{self.service.port}")
        self.options.recording(str(recording))
        self.make_bot = server.jvm.bridge.bot.SdsBot
        self.bot = None

    def lay(self, ours, theirs, *, rounds=3, size=(8, 10), sheet=None, gunnery=4, **options):
        """Set the game up. `sheet` is as for `lay_sheet`; without it the board is generated."""
        server = self.server
        if sheet is None:
            server.set_board(GeneratedSheet(1, *size))
        else:
            lay_sheet(server, size, sheet)
        server.end_after(rounds)
        server.set_options(**options)
        self.bot = self.make_bot("SDS", "127.0.0.1", server.port, self.options)
        server.seat(self.bot)
        server.seat_dummy("Foe")
        server.place("SDS", team=1, edge="N")
        server.place("Foe", team=2, edge="S")
        for player, force, designs in [("SDS", "Alpha", ours), ("Foe", "Bravo", theirs)]:
            if designs:
                server.add_force(player, force, designs, gunnery=gunnery)

    def play(self, seconds=60):
        """Play to the end, and return the recorded turns, each of which the service can read."""
        self.server.start()
        self.server.wait_for_end(seconds)
        assert self.bot.awaitEnd(60.0)
        turns = list(read_recording(self.recording).activations())
        for turn in turns:
            if turn.request.actors or turn.request.phase == bot_pb2.PHASE_REVIEW:
                decode_turn(turn.request)
        return turns

    @property
    def fallbacks(self):
        return Counter(dict(self.bot.tally().fallbacks()))

    def faults(self):
        """The errors logged by the bridge, and the server's complaints about what it was sent."""
        lines = self.server.jvm.log.read_text(errors="replace")[self.log_start :].splitlines()
        ours = re.compile(r"(ERROR|WARN) +(?!MegaMek )\S+ \{(SDS SDS|Princess for SDS|Packet Pump)")
        return [line for line in lines if ours.search(line)]


@pytest.fixture(scope="session")
def bridge_jvm(megamek):
    with launch(megamek, flags=SHORT_LIVED) as running:
        yield running


@pytest.fixture
def new_table(bridge_jvm, tmp_path):
    """Makes a table, closing the one before it. Nothing but the bridge wakes its server."""
    with ExitStack() as stack:

        def make():
            stack.close()
            log_start = len(bridge_jvm.log.read_text(errors="replace"))
            server = stack.enter_context(open_server(bridge_jvm, nudging=False))
            table = Table(server, tmp_path / "game.sdsrec")
            table.log_start = log_start
            stack.callback(table.service.stop)
            return table

        yield make


@pytest.fixture
def table(new_table):
    return new_table()


@pytest.fixture
def stage(table):
    return Stage(table)


class Visit:
    """`sds play`'s seat, run on a thread in the server's own JVM."""

    def __init__(self, jvm, port, service, recording, replacing=(), password="", **plan):
        self.lines, self.turns, self.summary = [], [], Summary()
        self.plan = Plan("127.0.0.1", port, plan.pop("name", "SDS"), service, **plan)
        self.plan = replace(self.plan, recordings=Recordings(recording))
        self.recording, self.games, self.intentions = recording, [], []
        self.stop = threading.Event()
        arguments = (self.plan, lambda _: self, self.summary, self.stop, replacing, password)
        self.ended = ThreadPoolExecutor(1).submit(play_session, jvm, *arguments)

    def dismiss(self):
        self.stop.set()
        self.ended.exception(60)

    def news(self, line):
        self.lines.append(line)

    def turn(self, activation):
        self.turns.append(activation)

    def forces(self, statuses):
        pass

    def intention(self, line):
        self.lines.append(line)
        self.intentions.append(line)

    def game_over(self, game):
        self.games.append(game)

    def await_line(self, words, seconds=40):
        deadline = time.monotonic() + seconds
        while not (found := [line for line in self.lines if words in line]):
            if self.ended.done():
                self.ended.result()
            assert time.monotonic() < deadline, f"no {words!r} in {self.lines}"
            time.sleep(0.02)
        return found[-1]


@pytest.fixture
def visit(bridge_jvm, real_service, tmp_path):
    """Sends SDS to a port, whether or not a game is there. It leaves at the end of the test."""
    visitors = []

    def send(port, service=real_service, recording=tmp_path / "visit.sdsrec", **plan):
        visitors.append(Visit(bridge_jvm, port, service, recording, **plan))
        return visitors[-1]

    yield send
    for visitor in visitors:
        visitor.dismiss()


@pytest.fixture
def lobby(bridge_jvm, visit):
    """Opens a server with a small map and a host, closing any before it. `visit` sends SDS in."""
    with ExitStack() as stack:

        def make(size=(10, 12), **options):
            stack.close()
            server = stack.enter_context(open_server(bridge_jvm, **options))
            server.set_board(GeneratedSheet(1, *size))

            def visit_this(**plan):
                visitor = visit(server.port, **plan)
                stack.callback(visitor.dismiss)
                return visitor

            server.visit = visit_this
            server.lay_sheet = partial(lay_sheet, server)
            return server

        yield make
