"""Has the server drop bots once the lobby is over, so that their seats can be taken."""

import threading
import time
from collections.abc import Sequence
from dataclasses import replace

from sds.errors import SdsError
from sds.megamek.installation.install import Binding
from sds.megamek.play.connection import Connection, SeatView, await_host
from sds.megamek.play.plan import Audience, Plan
from sds.megamek.running.jvm import Jvm
from sds.megamek.running.server import PlayerState

_KICK_SECONDS = 15
_WANTS_PASSWORD = "The server wants its password. Give it with --password"
_REFUSED = "The server refused the request. If it has no password, give none"
_REFUSALS = {
    "The password is incorrect": _WANTS_PASSWORD,
    "The password is missing": _WANTS_PASSWORD,
    "Observers are restricted": "The host has restricted game commands, so SDS cannot drop a bot. "
    "Have the host /kick it, then run `sds play --name` with its name",
    "/kick : kick failed": _REFUSED,
    "Invalid arguments": _REFUSED,
}
_SETTLING_SECONDS = 1.0
_BETWEEN_GAMES = ("LOUNGE", "EXCHANGE", "VICTORY")


def vacate(
    jvm: Jvm,
    plan: Plan,
    names: Sequence[str],
    password: str,
    audience: Audience,
    stop: threading.Event,
) -> list[str]:
    """Empty the named bots' seats, and return their names as the server spells them.

    If the server closes before a game begins, the next one is waited for as the plan says.
    """
    while not stop.is_set():
        link = await_host(jvm, replace(plan, stay=True), audience, stop)
        try:
            if view := _await_start(link, names, audience, stop):
                bots = list(dict.fromkeys(_bot_named(name, view) for name in names))
                for bot in bots:
                    if bot.connected:
                        _kick(link, bot, kick_command(jvm.installation.binding, bot.id, password))
                audience.news("The seat is empty. SDS takes it once units are taking turns.")
                _await_turns(link, stop)
                return [bot.name for bot in bots]
        finally:
            link.seat.die()
    return []


def kick_command(binding: Binding, player: int, password: str) -> str:
    """The password comes first up to 0.49, and last from 0.50, whatever the server's help says."""
    arguments = [password, str(player)] if binding == "v49" else [str(player), password]
    return " ".join(filter(None, ["/kick", *arguments]))


def _await_start(
    link: Connection, names: Sequence[str], audience: Audience, stop: threading.Event
) -> SeatView | None:
    """Wait until a game is under way with this connection as a mere observer, or has gone.

    A bot that leaves in the lobby loses its units, and any player who leaves after it, but is not
    yet an observer, stays on as a ghost.
    """
    view = link.view()
    if view.phase in _BETWEEN_GAMES:
        audience.news(f"Waiting for the game to start, to take over from {', '.join(names)}.")
    while view.phase in _BETWEEN_GAMES or not view.me.observer:
        if view.units and not view.in_lobby:
            raise SdsError(f"{view.me.name} is a seat in this game. Wait under another --name.")
        if view.in_lobby and not (view.me.ready or view.awaited):
            link.seat.sendDone(True)
        if stop.is_set() or any(event["kind"] == "left" for event in link.events()):
            return None
        view = link.view()
    return view


def _await_turns(link: Connection, stop: threading.Event) -> None:
    """Wait until the game has settled in a phase that is played in turns.

    A player who joins during a report makes the server announce phases out of order, and another
    client may then miss its turn for good. The game cannot get past the empty seat's own turn.
    """
    phase, since = "", time.monotonic()
    while not stop.is_set() and not any(event["kind"] == "left" for event in link.events()):
        if (now := link.view().phase) != phase:
            phase, since = now, time.monotonic()
        settled = time.monotonic() - since >= _SETTLING_SECONDS
        if phase in _BETWEEN_GAMES or (settled and not _is_between_turns(phase)):
            return


def _is_between_turns(phase: str) -> bool:
    return phase.endswith("_REPORT") or phase in ("INITIATIVE", "END")


def _bot_named(name: str, view: SeatView) -> PlayerState:
    others = [player for player in view.players if player.id != view.me.id]
    found = [p for p in others if p.name == name] or [
        p for p in others if p.name.casefold() == name.casefold()
    ]
    bots = ", ".join(player.name for player in others if player.bot) or "none"
    if len(found) != 1:
        raise SdsError(f"No player is named {name}, so nobody was replaced. The bots are: {bots}.")
    if not found[0].bot:
        raise SdsError(f"{name} is not a bot, so nobody was replaced. The bots are: {bots}.")
    return found[0]


def _kick(link: Connection, bot: PlayerState, command: str) -> None:
    link.seat.command(command)
    deadline = time.monotonic() + _KICK_SECONDS
    while any(p.id == bot.id and p.connected for p in link.view().players):
        heard = [event["text"] for event in link.events() if event["kind"] == "chat"]
        for start, why in _REFUSALS.items():
            if any(line.startswith(f"***Server: {start}") for line in heard):
                raise SdsError(f"{why}. {bot.name} plays on.")
        if time.monotonic() > deadline:
            raise SdsError(f"The server did not drop {bot.name}, who plays on.")
