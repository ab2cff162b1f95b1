"""Keeps one seat from the lobby to the end of the game, through dropped connections."""

import json
import threading
import time
from base64 import b64decode
from dataclasses import replace

from sds.errors import SdsError
from sds.megamek.jvm import Jvm
from sds.megamek.play import chat, notices
from sds.megamek.play.connection import Connection, Event, RefusedError, View
from sds.megamek.play.keeping import data_folder
from sds.megamek.play.lobby import Lobby, load_forces
from sds.megamek.play.memories import Memories, Recollection, moment
from sds.megamek.play.plan import Audience, Plan
from sds.megamek.play.summary import Summary
from sds.wire.v1 import battle_pb2, bot_pb2

_ARRIVAL_SECONDS = 5  # for the last packets of a game that is under way
_GONE_SECONDS, _OUTAGE_SECONDS = 3, 300


class Seat:
    def __init__(
        self, jvm: Jvm, plan: Plan, audience: Audience, summary: Summary, stop: threading.Event
    ) -> None:
        self._jvm, self._plan, self._audience = jvm, plan, audience
        self._summary, self._stop = summary, stop
        self._lobby: Lobby | None = None
        self._memories: Memories | None = None
        self._known: Recollection | None = None
        self._arriving_since: float | None = None
        self._rejoining = self._under_way = False
        self._said_of_options: str | None = None
        self._result: str | None = None

    def play(self) -> None:
        forces = load_forces(self._jvm, self._plan.forces)
        self._link = Connection(self._jvm, self._plan)
        try:
            view = self._link.view()
            if not view.in_lobby and not self._is_ours(view):
                raise _under_way(view, self._plan)
            self._plan = replace(self._plan, name=view.me.name)
            self._audience.news(f"Joined {self._plan.address} as {view.me.name}.")
            self._link.seat.undertake(self._plan.mission.SerializeToString())
            if view.in_lobby:
                self._lobby = Lobby(self._link.seat, view, self._plan, forces, self._say)
            while self._attend() and self._rejoin():
                pass
        finally:
            self._link.seat.die()
            for event in self._link.events(0.0):
                self._tell(event)

    def _is_ours(self, view: View) -> bool:
        return view.me.name == self._plan.name and not view.me.observer

    def _attend(self) -> bool:
        """Play until the connection ends, and say whether it was merely dropped."""
        self._result = None
        while not self._stop.is_set():
            events = self._link.events()
            if any(event["kind"] == "ended" for event in events):
                for event in events:
                    self._tell(event)
                break
            view = self._link.view()
            if view.in_lobby and self._under_way:
                self._audience.news("The host has reset the game.")
                return False
            for event in events:
                self._act(event, view)
            self._tend(view)
        if self._result != "unfinished":
            return False
        if self._link.seat.isDismissed() or not self._under_way:
            self._audience.news("The server has closed the connection.")
            return False
        return True

    def _act(self, event: Event, view: View) -> None:
        match event["kind"]:
            case "chat":
                self._hear(event["text"], view)
            case "arriving":
                self._arriving_since = time.monotonic()
            case "arrived" if self._arriving_since is not None:
                self._arrive()
            case "notice":
                self._say(event["text"])
            case "memory" if self._arriving_since is None:
                self._memories = self._memories or _memories_of(view)
                self._tell(event)
            case "turn" | "forces":
                self._tell(event)

    def _tell(self, event: Event) -> None:
        """Take note of an event in ways that need no connection."""
        match event["kind"]:
            case "turn":
                activation = bot_pb2.Activation.FromString(b64decode(event["text"]))
                self._summary.count(activation)
                self._audience.turn(activation)
            case "forces":
                statuses = [*bot_pb2.ActivateResponse.FromString(b64decode(event["text"])).forces]
                self._summary.forces[self._plan.name] = statuses
                self._audience.forces(statuses)
            case "memory" if self._arriving_since is None:
                self._known = Recollection(event["text"], event["roster"])
                self._keep(self._known, event["moment"])
            case "ended":
                self._result = self._summary.result = event["text"]

    def _keep(self, known: Recollection, when: str) -> None:
        try:
            if self._memories:
                self._memories.note(moment(*json.loads(when)), known)
        except OSError as error:
            self._audience.news(f"Orders cannot be kept for a saved game: {error}")

    def _tend(self, view: View) -> None:
        self._under_way |= not view.in_lobby
        if view.in_lobby and self._lobby:
            self._lobby.tend(view)
        if self._arriving_since and time.monotonic() - self._arriving_since > _ARRIVAL_SECONDS:
            self._arrive()
        if (blind := notices.blind_spots(view)) and blind != self._said_of_options:
            self._said_of_options = blind
            self._say(blind)

    def _arrive(self) -> None:
        """Take up the seat's mission and memory in a game that is under way, and play on."""
        seat, view = self._link.seat, self._link.view()
        mission = battle_pb2.Mission.FromString(bytes(seat.inheritedMission() or b""))
        mission.MergeFrom(self._plan.mission)
        seat.undertake(mission.SerializeToString())
        self._memories = _memories_of(view)
        if not self._rejoining:
            self._known = self._memories.at(moment(view.round, view.phase, view.turn))
            self._audience.news(notices.briefing(mission))
            if self._known:
                self._audience.news(f"Resuming in round {view.round}, with its orders.")
        known = self._known or Recollection("", "")
        seat.recall(known.memory, known.roster)
        self._arriving_since, self._rejoining = None, False
        seat.resume()

    def _hear(self, line: str, view: View) -> None:
        if view.in_lobby and self._lobby:
            self._lobby.hear(line)
        if answer := chat.vote(line, view):
            self._link.seat.sendChat(answer)
        elif message := chat.addressed(line, view, self._plan.commanders):
            self._audience.news(f"{message.sender} says: {message.text}")
            if view.in_lobby and self._lobby:
                self._lobby.take(message.text, view)
            elif message.may_command:
                for reply in self._link.seat.instruct(message.sender, message.text).getReplyList():
                    self._say(reply)
            else:
                self._say("I take orders from teammates, and from players named with --commander.")

    def _say(self, line: str) -> None:
        self._audience.news(line)
        self._link.seat.say(line)

    def _rejoin(self) -> bool:
        """The server may take a while to notice the loss, and until then the seat is taken."""
        self._audience.news("The connection was dropped. Trying to take the seat again.")
        began = time.monotonic()
        while (waited := time.monotonic() - began) < _OUTAGE_SECONDS:
            if self._stop.wait(min(0.5 + waited / 4, 15)):
                return False
            try:
                link = Connection(self._jvm, self._plan, continuing=True)
            except SdsError as error:
                if isinstance(error, RefusedError) and waited > _GONE_SECONDS:
                    break
                continue
            view = link.view()
            if self._is_ours(view) and not view.in_lobby:
                self._link, self._rejoining = link, True
                self._audience.news("Back in the game.")
                return True
            link.seat.die()
            if view.in_lobby:
                break
        self._audience.news("The game has gone.")
        return False


def _memories_of(view: View) -> Memories:
    return Memories(data_folder("memories") / f"{view.landmark}.jsonl")


def _under_way(view: View, plan: Plan) -> SdsError:
    empty = [player.name for player in view.players if not player.connected]
    bots = [p.name for p in view.players if p.bot and p.connected and p.id != view.me.id]
    remedies = [f"take an empty seat with --name ({', '.join(empty)})"] if empty else []
    remedies += [f"take a bot's with --replace ({', '.join(bots)})"] if bots else []
    remedy = ", or ".join([*remedies, "join the next game in its lobby"])
    return SdsError(
        f"The game at {plan.address} is already under way, with no empty seat named {plan.name}. "
        f"You can {remedy}."
    )
