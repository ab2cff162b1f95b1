"""Decides who reads what the bot says. Only the lines of `Public` are for every player."""

from enum import Enum
from typing import Any

from sds import __version__
from sds.megamek.play import chat, notices
from sds.megamek.play.connection import SeatView
from sds.megamek.play.plan import Audience
from sds.planner.levels import LEVELS

_LEVELS = f"{min(LEVELS)} to {max(LEVELS)}"


class Public(Enum):
    """All that an enemy hears. `Voice.announce` fills the gaps, from nothing of the bot's units."""

    GREETING = 'SDS {version} {arrival}. {player} Type "{call}: help" for more.'
    LEFT_TO_PRINCESS = '{player} The SDS menu or "{call}: level ' + f'{max(LEVELS)}" brings in SDS.'
    PLAYER = "{player}"
    LEVEL_CHOICES = f"Choose a level from {_LEVELS}, or princess."
    LEVEL_REFUSED = "{player} During play, only a teammate changes that in chat."
    ORDER_REFUSED = (
        'I take orders only from my own side. You may ask "{call}: level" or "{call}: '
        'objectives", and tell me your objective until round 1 ends.'
    )
    CONCESSION = "I offer to concede. Type /victory to accept, or else I play on."
    WON = "My side has won on objectives. The loser may type /defeat twice to end it, or play on."
    LOST = "My side has lost on objectives. The winner may type /victory to end it, or play on."
    DRAWN = "The objectives are decided, and it is a draw. You may play on."
    BLIND_SPOTS = "SDS plays legally under, but does not fully reason about: {blind_spots}."
    COMPILING = "I am compiling, for a minute or so. My turns and your orders wait."
    COMPILED = "I have finished compiling."
    LOBBY_HELP = (
        'In the lobby, type "{call}:" and then status, '
        f"level {_LEVELS}, princess, team 2, edge N, or your objective in words. "
        f"Teams are 1 to {chat.TEAMS[-1]}, or 0 for none; edges are {', '.join(chat.EDGES)}. "
        'In play, teammates can give me orders, and "/t" before one keeps it within the team.'
    )
    HANDING_OVER = "To hand me a lance, select its units, right-click, and choose Change Owner."
    READYING = (
        'Type "{call}: team 2" or "{call}: edge N" to place me. I ready myself once I have units '
        "and an opponent, and everybody who has no units is done."
    )
    PRESUMED_DONE = (
        "Somebody left, so MegaMek has marked players with no units as done. I am still waiting "
        "for them. To start as you are, press Not Done and then I'm Done."
    )
    ABSENT = "I am waiting for a player of this saved game to come back."
    PLACED = "I have taken that place."
    CANNOT_BE_PLACED = "On this version of MegaMek, I cannot choose my team or edge."
    SECRET = "{player} The game's options keep my forces secret."
    TOO_SLOW = "I was too slow, so Princess took a turn for me."
    UNREACHABLE = "My service cannot be reached, so Princess takes my turns until it answers."
    FAULTY = "I failed to give a legal order, so Princess took a turn for me."


class Voice:
    """Speaks for a Java `Seat`, and tells the `audience` the same."""

    seat: Any
    player = ""
    """A sentence that says who plays the seat."""

    def __init__(self, audience: Audience, commanders: tuple[str, ...]) -> None:
        self._audience, self._commanders = audience, commanders

    def announce(self, line: Public, view: SeatView) -> None:
        """Speak to every player."""
        name = view.me.name
        text = line.value.format(
            version=__version__,
            arrival="is here" if name == chat.ALIAS else f"has taken the seat of {name}",
            call=name if any(map(chat.bears_alias, view.players)) else chat.ALIAS,
            player=self.player,
            blind_spots=notices.blind_spots(view),
        )
        self._audience.news(text)
        self.seat.announce(text)

    def confide(self, text: str, view: SeatView, also: int | None = None) -> None:
        """Speak to the team, to each commander outside it, and to the player whose id is `also`."""
        self._audience.intention(text)
        if view.me.team > 0:
            self.seat.tellTeam(text)
        for player in view.players:
            invited = player.name in self._commanders or player.id == also
            if invited and not player.is_with(view.me):
                self.whisper(text, view, player.id)

    def whisper(self, text: str, view: SeatView, player: int) -> None:
        self.seat.whisper(player, f"{view.me.name}, to you alone: {text}")
