"""Works out what a line of chat asks of the bot."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from sds.megamek.play.connection import SeatView
from sds.megamek.running.server import PlayerState

EDGES = ("N", "NE", "E", "SE", "S", "SW", "W", "NW", "ANY", "EDGE", "CENTER")
TEAMS = range(6)
_TEAM = re.compile(r"team\W*(\d)")
ALIAS = "SDS"
"""What the bot answers to, besides its seat's name."""

_SERVER = "***Server"
_ACCEPT = "/victory"
_VOTES = (
    (r" declares (individual|team) victory at the end of the turn\..*", "/defeat", True),
    (r" wants to admit defeat - .*", _ACCEPT, True),
    (r" wants to .*Use /allowTeamChange to allow this change\.", "/allowTeamChange", False),
    (r" wants to .*Use /allowGM to allow this change\.", "/allowGM", False),
)
"""What follows a player's name in the server's call, the answer, and whether only for a foe."""


@dataclass(frozen=True)
class Message:
    """A line that is addressed to the bot."""

    sender: PlayerState
    text: str
    may_command: bool


def vote(line: str, view: SeatView) -> str | None:
    """The command with which Princess would answer a call from the server. Whether to accept a
    bot's concession is left to any person on the team."""
    if any(f"{player.name}: ".startswith(f"{_SERVER}: ") for player in view.players):
        return None  # a player could be posing as the server
    for player in view.players:
        for call, answer, foes_only in _VOTES:
            called = re.fullmatch(re.escape(f"{_SERVER}: {player.name}") + call, line, re.DOTALL)
            if called and not (foes_only and player.is_with(view.me)):
                leave_it = answer == _ACCEPT and player.bot and view.beside_a_person
                return None if leave_it else answer
    return None


def addressed(line: str, view: SeatView, commanders: Collection[str]) -> Message | None:
    """Read "Sender: SDS: order", or "Team Chat[Sender]: SDS: order".

    A name may hold a colon or pose as team chat, so each player who could have sent it counts.
    """
    texts = {
        player: line.removeprefix(heading)
        for player in view.players
        for heading in (f"{player.name}: ", f"Team Chat[{player.name}]: ")
        if line.startswith(heading)
    }
    may_command = all(p.is_with(view.me) or p.name in commanders for p in texts)
    for sender, text in texts.items():
        names = "|".join(map(_pattern, _names_answered(sender, view, may_command)))
        call = re.fullmatch(rf"\s*(?:{names})\s*[:,](.*)", text, re.I | re.DOTALL)
        if call and sender != view.me:
            return Message(sender, call[1].strip(), may_command)
    return None


def bears_alias(player: PlayerState) -> bool:
    return player.name.casefold() == ALIAS.casefold()


def edge_named(text: str) -> str | None:
    """A starting edge from "N", "north" or "north-east"."""
    word = re.sub(r"[\s-]|(?<=N)ORTH|(?<=S)OUTH|(?<=E)AST|(?<=W)EST", "", text.upper())
    word = word.replace("CENTRE", "CENTER")
    return word if word in EDGES else None


class Placing(NamedTuple):
    """Where a seat is asked to go. What was not asked for is None or empty."""

    team: int | None
    edge: str


def placing(words: str) -> Placing | None:
    """Read "team 2", "edge n", or both in either order."""
    teams = _TEAM.findall(words)
    rest = " ".join(re.findall(r"\w+", _TEAM.sub(" ", words)))
    edge = edge_named(rest.removeprefix("edge")) if rest.startswith("edge") else None
    team = int(teams[-1]) if teams else None
    if (rest and not edge) or team not in (None, *TEAMS) or not (teams or edge):
        return None
    return Placing(team, edge or "")


def _pattern(name: str) -> str:
    """Team chat closes up a run of spaces."""
    return r"\s+".join(map(re.escape, name.split()))


def _names_answered(sender: PlayerState, view: SeatView, may_command: bool) -> list[str]:
    """The alias is left to a player who bears it, or in play to a bot on the sender's own team."""
    others = [player for player in view.players if player.id not in (view.me.id, sender.id)]
    meant_for_another = any(map(bears_alias, others))
    if not view.in_lobby:
        meant_for_another |= any(player.bot and player.is_with(sender) for player in others)
        meant_for_another &= not may_command
    return [view.me.name] if meant_for_another else [view.me.name, ALIAS]
