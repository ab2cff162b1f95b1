"""Attends to a seat from game to game: its chat, its recordings and its memory."""

import threading
import time
from base64 import b64decode
from collections.abc import Callable
from pathlib import Path

from sds.megamek.play.connection import Connection, Event, SeatView
from sds.megamek.play.conversation import Conversation
from sds.megamek.play.memories import Memories, Recollection, moment, recall_unmarked
from sds.megamek.play.plan import Audience, Plan, SeatedGame
from sds.megamek.play.summary import Summary
from sds.wire.v1 import bot_pb2

_ARRIVAL_SECONDS = 5  # for the last packets of a game that is under way
_CHANGES_UNITS = ("ENTITY", "SENDING_ENTITIES", "FORCE", "SENDING_GAME_SETTINGS")
"""How the names begin of the packets that can change what is said of the lobby's formations."""


class Attendant:
    """What every seat needs. A subclass adds what is done in the lobby and on arrival."""

    link: Connection

    def __init__(
        self,
        plan: Plan,
        audience: Audience,
        summary: Summary,
        stop: threading.Event,
        on_level: Callable[[int], None] = lambda _: None,
    ) -> None:
        self.plan, self.audience, self.stop = plan, audience, stop
        self.conversation = Conversation(plan, audience, on_level)
        self.game: SeatedGame | None = None
        """The game in progress. It outlasts a dropped connection."""
        self._summary = summary
        self._memories = Memories()
        self._known: Recollection | None = None
        self._arriving_since: float | None = None
        self._awaits_planner = self._rejoined = self._forgetful = False

    def take(self, link: Connection) -> None:
        """Attend to this connection from now on."""
        self.link = link
        self._rejoined = self.game is not None
        self.conversation.take(link)

    def attend(self) -> None:
        """Carry on until the connection ends, the seat is done, or `stop` is set."""
        while not self.stop.is_set():
            events = self.link.events()
            if any(event["kind"] == "left" for event in events):
                for event in events:
                    if event["kind"] == "chat":
                        self.on_parting_chat(event["text"])
                    else:
                        self._note(event)
                return
            view = self.link.view()
            for event in events:
                self._act(event, view)
            if not self.tend(view):
                return

    def leave(self) -> None:
        """Leave the server, and close the game if one is in progress."""
        try:
            self.link.seat.die()
            for event in self.link.events(0.0):
                self._note(event)
        finally:
            self._close_game()

    def tend(self, view: SeatView) -> bool:
        """Do what no event prompts, and say whether to carry on."""
        if self._arriving_since and time.monotonic() - self._arriving_since > _ARRIVAL_SECONDS:
            self._arrive()
        ready = self.conversation.can_play(view)
        self.conversation.volunteer(view)  # orders that have waited go before the first turn
        if self._awaits_planner and ready:
            self._awaits_planner = False
            self.link.seat.release("began")
        return True

    def on_chat(self, line: str, view: SeatView) -> None:
        self.conversation.hear(line, view)

    def on_parting_chat(self, line: str) -> None:
        """A line came just before the connection ended, too late to be answered."""

    def on_lobby(self, view: SeatView) -> None:
        """The seat has come to a lobby, for the first time or after a game."""

    def on_arrival(self, *, first: bool) -> None:
        """The seat has joined a game under way, or a save has been loaded."""

    def _act(self, event: Event, view: SeatView) -> None:
        match event["kind"]:
            case "chat":
                self.on_chat(event["text"], view)
            case "began":
                self._open_game(view)
            case "lobby":
                self._close_game()
                self.on_lobby(view)
            case "changed" if event["text"].startswith(_CHANGES_UNITS):
                self.conversation.note_units_changed()
            case "arriving":
                self._arriving_since = time.monotonic()
            case "arrived" if self._arriving_since is not None:
                self._arrive(event["text"])
            case "private":
                self.conversation.voice.confide(event["text"], view)
            case "memory" if not view.in_lobby:
                self._note(event)
            case "turn":
                self._note(event)
                self.conversation.note_turn(_activation(event), view)
            case "forces" | "ended" | "unrecorded":
                self._note(event)

    def _note(self, event: Event) -> None:
        """Take note of an event in ways that need no connection."""
        if self.game is None:
            return
        match event["kind"]:
            case "turn":
                activation = _activation(event)
                self._summary.count(activation)
                self.game.counted.count(activation)
                self.audience.turn(activation)
            case "forces":
                statuses = [*bot_pb2.ActivateResponse.FromString(b64decode(event["text"])).forces]
                self._summary.forces[self.game.seat] = statuses
                self.audience.forces(statuses)
            case "memory" if self._arriving_since is None:
                self._known = Recollection(event["text"], event["roster"])
                self._keep(self._known, event["bookmark"])
            case "unrecorded":
                self.audience.news(f"The recording stops here: {event['text']}")
            case "ended":
                self._summary.result = self.game.counted.result = event["text"]
                if event["text"] != "unfinished":
                    self._close_game()

    def _open_game(self, view: SeatView) -> None:
        options = self.link.seat.options().continuing(self.game is not None)
        self.game = self.game or SeatedGame(view.me.name, self._new_recording(view.me.name))
        if self.game.recording:
            options.recording(str(self.game.recording.absolute()))
        self._awaits_planner = True
        self.conversation.note_new_game(view)

    def _close_game(self) -> None:
        game, self.game = self.game, None
        self._known = None
        if game:
            self.audience.game_over(game)

    def _new_recording(self, seat: str) -> Path | None:
        try:
            return self.plan.recordings.new(seat) if self.plan.recordings else None
        except OSError as error:
            self.audience.news(f"This game is not recorded: {_cause(error)}.")
            return None

    def _arrive(self, bookmark: str = "") -> None:
        """Take up the seat's memory in a game that is under way, and play on."""
        view = self.link.view()
        self.on_arrival(first=not self._rejoined)
        if not self._rejoined:
            self._known = self._recall(bookmark, view)
            if self._known:
                self.audience.news(f"Resuming in round {view.round}, with its orders.")
        known = self._known or Recollection("", "")
        self.link.seat.recall(known.memory, known.roster)
        self._arriving_since, self._rejoined = None, False
        self.link.seat.release("arriving")

    def _recall(self, bookmark: str, view: SeatView) -> Recollection | None:
        try:
            if not bookmark:
                return recall_unmarked(view.landmark, moment(view.round, view.phase, view.turn))
            if not (known := self._memories.recall(bookmark)):
                self.audience.news("This game's earlier orders are not on this computer.")
            return known
        except OSError as error:
            self.audience.news(f"Earlier orders cannot be read: {_cause(error)}.")
            return None

    def _keep(self, known: Recollection, bookmark: str) -> None:
        try:
            self._memories.note(bookmark, known)
        except OSError as error:
            self._cannot_keep(error)

    def _cannot_keep(self, error: OSError) -> None:
        if not self._forgetful:
            self._forgetful = True
            self.audience.news(f"Orders cannot be kept for a saved game: {_cause(error)}.")


def _activation(event: Event) -> bot_pb2.Activation:
    return bot_pb2.Activation.FromString(b64decode(event["text"]))


def _cause(error: OSError) -> str:
    return f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error)
