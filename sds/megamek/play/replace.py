"""Has the server drop bots once the lobby is over, so that their seats can be taken."""

import time
from collections.abc import Sequence
from dataclasses import replace

from sds.errors import SdsError
from sds.megamek.jvm import Jvm
from sds.megamek.play.connection import Connection, View
from sds.megamek.play.plan import Audience, Plan
from sds.megamek.server import PlayerState

_KICK_SECONDS = 15
_REFUSALS = {
    "The password is incorrect": "The server wants its password. Give it with --password",
    "Observers are restricted": "The host has restricted game commands, so SDS cannot drop a bot. "
    "Have the host /kick it, then run `sds play --name` with its name",
    "/kick : kick failed": "The server refused the request. If it has no password, give none",
}


def vacate(
    jvm: Jvm, plan: Plan, names: Sequence[str], password: str, audience: Audience
) -> list[str]:
    """Empty the named bots' seats, and return their names as the server spells them."""
    link = Connection(jvm, replace(plan, recording=None))
    try:
        view = _await_start(link, names, audience)
        if not view.me.observer and view.units:
            raise SdsError(f"{view.me.name} is a seat in this game. Wait under another --name.")
        bots = list(dict.fromkeys(_bot_named(name, view) for name in names))
        for bot in bots:
            if bot.connected:
                _kick(link, bot, password)
        return [bot.name for bot in bots]
    finally:
        link.seat.die()


def _await_start(link: Connection, names: Sequence[str], audience: Audience) -> View:
    """A player who leaves in the lobby loses its units, so nothing is done there."""
    view = link.view()
    if view.in_lobby:
        audience.news(f"Waiting for the game to start, to take over from {', '.join(names)}.")
    while view.in_lobby:
        if not view.me.ready:
            link.seat.sendDone(True)
        if any(event["kind"] == "ended" for event in link.events()):
            raise SdsError("The server closed before the game began.")
        view = link.view()
    return view


def _bot_named(name: str, view: View) -> PlayerState:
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


def _kick(link: Connection, bot: PlayerState, password: str) -> None:
    link.seat.sendChat(" ".join(filter(None, ["/kick", password, str(bot.id)])))
    deadline = time.monotonic() + _KICK_SECONDS
    while any(p.id == bot.id and p.connected for p in link.view().players):
        heard = [event["text"] for event in link.events() if event["kind"] == "chat"]
        for start, why in _REFUSALS.items():
            if any(line.startswith(f"***Server: {start}") for line in heard):
                raise SdsError(f"{why}. {bot.name} plays on.")
        if time.monotonic() > deadline:
            raise SdsError(f"The server did not drop {bot.name}, who plays on.")
