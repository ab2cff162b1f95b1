"""Plays one game of a match on a real MegaMek server, under a watchdog."""

import gc
import json
import random
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import psutil
from py4j.protocol import Py4JError, Py4JJavaError

from sds.arena.checks.conduct import conduct_of
from sds.arena.checks.rounds import rounds_of
from sds.arena.engines.missions import Messenger
from sds.arena.engines.stage import Stage
from sds.arena.matches.aims import recorded_score
from sds.arena.matches.contenders import Contender
from sds.arena.matches.fixtures import NAMES, Fixture, fixture
from sds.arena.matches.match import Match
from sds.arena.matches.results import GameResult, GameStatistics, Played, SideResult, blank_result
from sds.megamek.data.sheets import stock_sheets
from sds.megamek.running.bots import bot_options
from sds.megamek.running.jvm import Jvm
from sds.megamek.running.server import LOOPBACK, Server, open_server
from sds.megamek.running.turn_order import refereeing
from sds.model.victory import Remains, score_of
from sds.service.access import find_token
from sds.wire.questions import encode_character
from sds.wire.v1.bot_pb2 import Settings

_ATTEMPTS = 3
_IDLE_PERCENT = 25
_ROUND_CHECK_SECONDS = 0.1


@dataclass
class _StallError(Exception):
    """A game that stopped. `blamed` is the bridged side at fault, if one is."""

    ending: str
    account: str
    blamed: int | None
    survivable: bool = False  # whether the JVM can host the next game


def play(stage: Stage, match: Match, number: int, patience: float) -> Played:
    """Play a game. One in which the server says nothing for `patience` seconds has hung."""
    game, began = fixture(match, number), time.monotonic()
    if match.mixed and match.random_options and not match.sheets:
        sheet = random.Random(f"sheet {match.seed} {number}").choice(
            stock_sheets(stage.installation)
        )
        game = replace(game, sheets=(sheet,), across=1)
    result = replace(blank_result(game), megamek=stage.installation.version)
    for _ in range(_ATTEMPTS):
        try:
            result = _attempt(stage, match, game, patience, result)
            recordings = _recordings(stage)
            break
        except _StallError as stall:
            recordings = _recordings(stage)
            if not stall.survivable:
                stage.discard_jvm()
            result = replace(result, stalls=(*result.stalls, stall.account))
            if stall.blamed is not None:
                result = replace(result, score=float(stall.blamed), ending=stall.ending)
                break
    return replace(result, seconds=round(time.monotonic() - began, 1)), recordings


def _recordings(stage: Stage) -> dict[int, bytes]:
    files = {side: stage.recording(side) for side in (0, 1)}
    return {side: file.read_bytes() for side, file in files.items() if file.exists()}


def _attempt(
    stage: Stage, match: Match, game: Fixture, patience: float, blank: GameResult
) -> GameResult:
    gc.collect()  # until Python lets go of its handles on the last game, Java keeps all of it
    jvm, bridged = stage.jvm(), [side for side in (0, 1) if match.contenders[side].bridged]
    try:
        with ExitStack() as stack:
            server = stack.enter_context(open_server(jvm, manager="sds.bridge.arena.Referee"))
            referee = server.game.manager()
            referee.endAfterRound(match.rounds)
            if match.initiative:
                stack.enter_context(refereeing(referee, match.turn_order(game.number)))
            bots = _set_up(stage, server, match, game)
            messenger = Messenger(server, game, match.contenders, bots) if game.objective else None
            if messenger and messenger.last_round:
                referee.endAfterRound(messenger.last_round)
            server.start()
            _watch(jvm, referee, patience, bridged, messenger)
            verdict = json.loads(referee.verdict())
            toll = json.loads(referee.toll())
            ours, theirs = (_side(verdict, s, bots[s] if s in bridged else None) for s in (0, 1))
            sides = ours, theirs
        memory = jvm.bridge.arena.Referee.liveMegabytes()
    except Py4JError as error:
        if isinstance(error, Py4JJavaError):
            raise
        account = f"Java ended or froze; its log is {jvm.log.name}"
        raise _StallError("crash", account, bridged[0] if bridged else None) from None
    for watcher in bridged[:1]:
        rounds = [now.battle for now in rounds_of(stage.recording(watcher)) if now.battle.round]
        ours, theirs = (
            replace(sides[side], conduct=conduct_of(rounds, game, side, watcher)) for side in (0, 1)
        )
        sides = ours, theirs
    ending = "rounds" if sides[0].units and sides[1].units else "destroyed"
    points: float | None = score_of(*(Remains(side.units, side.battle_value) for side in sides))
    if game.objective:
        points, ending = recorded_score(stage.recording(bridged[0]), game, bridged[0]), "objectives"
    return replace(
        blank,
        score=points,
        ending=ending,
        rounds=verdict["rounds"],
        sides=sides,
        memory_mb=memory,
        toll=GameStatistics(**toll) if toll else None,
    )


def _set_up(stage: Stage, server: Server, match: Match, game: Fixture) -> list[Any]:
    """Lay the game out, and return each side's client."""
    server.set_board(*game.sheets, across=game.across)
    server.set_options(allow_illegal_units=True, indirect_fire=True, **game.options)
    server.set_conditions(**game.conditions)
    bots = []
    for side, (name, contender) in enumerate(zip(NAMES, match.contenders, strict=True)):
        stage.recording(side).unlink(missing_ok=True)
        bots.append(_seat(stage, server, match, contender, name, stage.recording(side)))
        mines = 3 if game.options.get("minefields") else 0
        server.place(name, team=side + 1, edge=game.edges[side], minefields=mines)
        for force, lance in game.forces(side, game.lances).items():
            server.add_force(name, force, lance, abilities=game.abilities)
    server.game.sendUncompressed()
    return bots


def _seat(
    stage: Stage, server: Server, match: Match, contender: Contender, name: str, recording: Path
) -> Any:
    if contender.kind == "princess":
        return server.seat_princess(name, contender.detail)
    if contender.kind == "stand":
        return server.seat_stander(name)
    own = contender.kind == "sds"
    options = bot_options(
        server.jvm,
        stage.service(contender.detail) if own else contender.detail,
        Settings(
            level=contender.level,
            tactic=contender.tactic,
            character=encode_character(contender.character),
        ),
    )
    options.token("" if own else find_token(None) or "").recording(str(recording))
    options.fallbacks(match.fallbacks).audit(match.audit)
    bot = server.jvm.bridge.bot.SdsBot(name, LOOPBACK, server.port, options)
    server.seat(bot)
    return bot


def _watch(
    jvm: Jvm, referee: Any, patience: float, bridged: list[int], messenger: Messenger | None
) -> None:
    while True:
        with _or_killed(jvm, patience + 30):
            if referee.awaitEnd(_ROUND_CHECK_SECONDS if messenger else min(patience, 5.0)):
                return
            if messenger:
                messenger.keep_up(json.loads(referee.standing()).get("round", 0))
            if referee.silentSeconds() < patience:
                continue
            standing = json.loads(referee.standing())
        awaited = standing["waiting_for"]
        blamed = next((side for side in bridged if NAMES[side] in awaited), None)
        # An opponent that has merely given up leaves nothing behind to slow the next game.
        idle = psutil.Process(jvm.process.pid).cpu_percent(1.0) < _IDLE_PERCENT
        if not (survivable := idle and bool(awaited) and blamed is None):
            jvm.kill()
        account = f"round {standing['round']}, {standing['phase'].lower()}: "
        account += f"waiting for {' and '.join(awaited) or 'nobody'}"
        raise _StallError("hang", account, blamed, survivable)


@contextmanager
def _or_killed(jvm: Jvm, seconds: float) -> Iterator[None]:
    timer = threading.Timer(seconds, jvm.kill)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _side(verdict: dict[str, Any], side: int, bot: Any) -> SideResult:
    team = str(side + 1)
    result = SideResult(
        verdict["units"].get(team, 0),
        verdict["values"].get(team, 0),
        tuple(round(seconds, 4) for seconds in verdict["moves"].get(NAMES[side], ())),
    )
    if bot is None:
        return result
    bot.awaitEnd(30.0)
    tally = bot.tally()
    return replace(result, activations=tally.activations(), fallbacks=dict(tally.fallbacks()))
