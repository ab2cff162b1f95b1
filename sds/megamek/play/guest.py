"""The seat of `sds play`: it joins from outside, and takes its seat again if it is cut off."""

import re
import threading
import time
from dataclasses import replace
from itertools import count

from sds.errors import SdsError
from sds.megamek.play import notices
from sds.megamek.play.attendant import Attendant
from sds.megamek.play.connection import Connection, RefusedError, SeatView, await_host, connect
from sds.megamek.play.lobby import Lobby
from sds.megamek.play.plan import Audience, Plan
from sds.megamek.play.summary import Summary
from sds.megamek.running.jvm import Jvm
from sds.wire.v1 import battle_pb2

_GONE_SECONDS, _OUTAGE_SECONDS = 3, 300
_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 0.5, 15


class Guest(Attendant):
    """A `borrowed` seat is another bot's, and is given up when its game is over."""

    def __init__(
        self,
        jvm: Jvm,
        plan: Plan,
        audience: Audience,
        summary: Summary,
        stop: threading.Event,
        *,
        borrowed: bool = False,
    ) -> None:
        super().__init__(plan, audience, summary, stop)
        self._jvm, self._borrowed = jvm, borrowed
        self._lobby: Lobby | None = None
        self._has_played = self._finished = False
        self._player_id: int | None = None
        self.kicked = False

    def play(self) -> None:
        """Play on one server: one game, or with `stay` every game until the server closes."""
        self.take(self._join())
        try:
            view = self.link.view()
            if not view.in_lobby and not self._is_ours(view):
                self._sit_out(view)
                return
            self.plan = replace(self.plan, name=view.me.name)
            self._player_id = view.me.id
            self.audience.news(f"Joined {self.plan.address} as {view.me.name}.")
            self.link.seat.undertake(self.plan.mission.SerializeToString())
            self.conversation.greet(view)
            self.attend()
            while self._was_dropped() and self._rejoin():
                self.attend()
        finally:
            self.leave()

    def tend(self, view: SeatView) -> bool:
        self._has_played |= not view.in_lobby
        if view.in_lobby and self._lobby:
            self._lobby.tend(view)
        return not self._finished and super().tend(view)

    def on_chat(self, line: str, view: SeatView) -> None:
        self._listen_for_kick(line)
        if view.in_lobby and self._lobby:
            self._lobby.hear(line, view)
        super().on_chat(line, view)

    def on_parting_chat(self, line: str) -> None:
        self._listen_for_kick(line)

    def on_lobby(self, view: SeatView) -> None:
        if self._has_played and (self._borrowed or not self.plan.stay):
            if not self.plan.stay:
                self.audience.news("The host has reset the game. With --stay, SDS plays on.")
            self._finished, self._lobby = True, None
            return
        self.link.seat.undertake(self.plan.mission.SerializeToString())
        self._lobby = Lobby(self._jvm, self.link.seat, self.plan, self.conversation.voice)

    def on_arrival(self, *, first: bool) -> None:
        seat = self.link.seat
        mission = battle_pb2.Mission.FromString(bytes(seat.inheritedMission() or b""))
        mission.MergeFrom(self.plan.mission)
        seat.undertake(mission.SerializeToString())
        if first:
            self.audience.intention(notices.briefing(mission))

    def _join(self) -> Connection:
        """Connect under a name of its own. The server would seat two players under one."""
        link = await_host(self._jvm, self.plan, self.audience, self.stop)
        while name := _spare_name(link):
            link.seat.die()
            self.audience.news(f"The name {self.plan.name} is taken, so this seat is {name}.")
            self.plan = replace(self.plan, name=name)
            link = connect(self._jvm, self.plan)
        return link

    def _listen_for_kick(self, line: str) -> None:
        kick = f" attempts to kick player #{self._player_id} ("
        self.kicked |= line.startswith("***Server: ") and kick in line

    def _is_ours(self, view: SeatView) -> bool:
        return view.me.name == self.plan.name and not view.me.observer

    def _sit_out(self, view: SeatView) -> None:
        """Watch until the lobby. To leave and join again would end a report for everybody."""
        if not self.plan.stay:
            raise _under_way(view, self.plan)
        self.audience.news(f"The game at {self.plan.address} is under way. SDS joins the next.")
        while not self.stop.is_set():
            if any(event["kind"] in ("lobby", "left") for event in self.link.events()):
                return

    def _was_dropped(self) -> bool:
        """Whether the connection was lost in mid-game, and not closed on purpose."""
        if self.stop.is_set() or self._finished:
            return False
        if self.game and not self.link.seat.isDismissed():
            return True
        if self.game or self.plan.stay or not self._has_played:
            self.audience.news("The server has closed the connection.")
        return False

    def _rejoin(self) -> bool:
        """The server may take a while to notice the loss, and until then the seat is taken."""
        self.audience.news("The connection was dropped. Trying to take the seat again.")
        began = time.monotonic()
        while (waited := time.monotonic() - began) < _OUTAGE_SECONDS:
            if self.stop.wait(min(_FIRST_RETRY_SECONDS + waited / 4, _LONGEST_RETRY_SECONDS)):
                return False
            try:
                link = connect(self._jvm, self.plan)
            except SdsError as error:
                if isinstance(error, RefusedError) and waited > _GONE_SECONDS:
                    break
                continue
            view = link.view()
            if self._is_ours(view) and not view.in_lobby:
                self.take(link)
                self.audience.news("Back in the game.")
                return True
            link.seat.die()
            if view.in_lobby:
                break
        self.audience.news("The game has gone.")
        return False


def _spare_name(link: Connection) -> str | None:
    """Another name, if the seat came second to its own in a lobby."""
    view = link.view()
    me, names = view.me, [player.name for player in view.players]
    first = min(player.id for player in view.players if player.name == me.name)
    second = me.id != first or link.suggested_name not in ("", me.name)
    if not (view.in_lobby and second and names.count(me.name) > 1):
        return None
    stem = re.sub(r"\.\d+$", "", me.name)
    return next(name for number in count(2) if (name := f"{stem}.{number}") not in names)


def _under_way(view: SeatView, plan: Plan) -> SdsError:
    empty = [player.name for player in view.players if not player.connected]
    bots = [p.name for p in view.players if p.bot and p.connected and p.id != view.me.id]
    remedies = [f"take an empty seat with --name ({', '.join(empty)})"] if empty else []
    remedies += [f"take a bot's with --replace ({', '.join(bots)})"] if bots else []
    remedy = ", or ".join([*remedies, "wait for the next game with --stay"])
    return SdsError(
        f"The game at {plan.address} is already under way, with no empty seat named {plan.name}. "
        f"You can {remedy}."
    )
