"""One connection to a MegaMek server, and the game as it is seen from there."""

import json
import math
import socket
import threading
import time
from collections import deque
from dataclasses import dataclass
from typing import Any

from sds.errors import SdsError
from sds.megamek.play.plan import Audience, Plan
from sds.megamek.running.bots import bot_options
from sds.megamek.running.jvm import Jvm
from sds.megamek.running.server import PlayerState

Event = dict[str, str]
"""What Java's `Seat` reports: a `kind`, a `text`, and for a memory its `bookmark` and `roster`."""

_GREETING_SECONDS = 30
_WAIT_SECONDS = 0.25
_RETRY_SECONDS = 1.0
_PROBE_SECONDS = 5


class NoHostError(SdsError):
    """No game answers at the address now, though one might later."""


class RefusedError(NoHostError):
    """Nothing listens at the address."""


@dataclass(frozen=True)
class SeatView:
    round: int
    phase: str
    turn: int
    me: PlayerState
    players: tuple[PlayerState, ...]
    units: int
    opposed: bool
    """Whether an enemy has units to fight."""
    options: dict[str, str]
    """Those that the host has switched on, as "group/key", with their names for people."""
    conditions: tuple[str, ...]
    landmark: str
    fielded: frozenset[int] = frozenset()
    """The ids of the players who have units."""
    presumed: frozenset[int] = frozenset()
    """The ids of those whom the server has marked as ready, unasked."""
    units_due: bool = False
    """Whether the server may yet have to list the units of a lobby that was just entered."""

    @property
    def in_lobby(self) -> bool:
        return self.phase == "LOUNGE"

    @property
    def awaits_board(self) -> bool:
        """Whether the game has begun, but the server may yet have to send its map."""
        return self.phase == "EXCHANGE"

    @property
    def awaited(self) -> list[PlayerState]:
        """The people who are still setting up, and without whom the server might yet start.

        It waits for nobody who is absent from a loaded game, nor for an observer. Whenever somebody
        leaves, it marks each player who has no units as ready.
        """
        people = [player for player in self.players if not player.bot and player != self.me]
        present = [person for person in people if person.connected]
        if not present:
            return people
        return [
            person
            for person in present
            if (person.observer or person.id not in self.fielded)
            and (not person.ready or person.id in self.presumed)
        ]

    @property
    def beside_a_person(self) -> bool:
        """Whether a person is on the seat's team."""
        return any(p.is_with(self.me) and p != self.me and not p.bot for p in self.players)

    def has_option(self, key: str) -> bool:
        return any(path.partition("/")[2] == key for path in self.options)


class Connection:
    """A Java `Seat` that has connected."""

    def __init__(self, seat: Any) -> None:
        self.seat = seat
        self.suggested_name = ""
        """What the server would have the bot called: another name than its own if that is taken."""
        self._unread: deque[Event] = deque()

    def events(self, seconds: float = _WAIT_SECONDS) -> list[Event]:
        unread = [*self._unread]
        self._unread.clear()
        return [*unread, *json.loads(self.seat.events(0.0 if unread else seconds))]

    def view(self) -> SeatView:
        facts = json.loads(self.seat.state())
        players = tuple(PlayerState(**player) for player in facts["players"])
        number, phase, turn = facts["moment"]
        me = next(player for player in players if player.id == facts["me"])
        fielded = frozenset(facts["fielded"])
        return SeatView(
            round=number,
            phase=phase,
            turn=turn,
            me=me,
            players=players,
            units=facts["units"],
            opposed=any(player.id in fielded and not player.is_with(me) for player in players),
            options=facts["options"],
            conditions=tuple(facts["conditions"]),
            landmark=facts["landmark"],
            fielded=fielded,
            presumed=frozenset(facts["presumed"]),
            units_due=facts["units_due"],
        )

    def await_greeting(self, address: str, version: str, seconds: float) -> None:
        """Wait until the server has seated the bot, after which there is a view to be had."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            self._unread += json.loads(self.seat.events(_WAIT_SECONDS))
            texts = {event["kind"]: event["text"] for event in self._unread}
            self.suggested_name = texts.get("named", "")
            if "version" in texts:
                raise SdsError(
                    f"The game at {address} runs MegaMek {texts['version']}, and this is "
                    f"{version}. Name a copy of the host's version with --megamek."
                )
            if "changed" in texts and self.seat.state() != "null":
                return
            if "left" in texts:
                break
        raise NoHostError(
            f"What listens at {address} did not answer as MegaMek {version} does. "
            "Check the port and the host's version."
        )


def connect(jvm: Jvm, plan: Plan) -> Connection:
    """Join the game as a guest."""
    options = bot_options(jvm, plan.service, plan.settings).token(plan.token)
    options.deadlineSeconds(float(plan.deadline)).staying(plan.stay)
    if plan.authority:
        options.tls(str(plan.authority.absolute()))
    link = Connection(jvm.bridge.play.Guest(plan.name, plan.host, plan.port, options))
    try:
        if not link.seat.connect():
            raise _unreachable(plan)
        link.await_greeting(plan.address, jvm.installation.version, _GREETING_SECONDS)
    except SdsError:
        link.seat.die()
        raise
    return link


def await_host(jvm: Jvm, plan: Plan, audience: Audience, stop: threading.Event) -> Connection:
    """Connect, trying for as long as the plan says to wait."""
    deadline = time.monotonic() + plan.wait
    announced = False
    while True:
        try:
            return connect(jvm, plan)
        except NoHostError:
            if time.monotonic() >= deadline:
                raise
            if not announced:
                limit = "Ctrl-C stops" if math.isinf(plan.wait) else f"At most {plan.wait:g} s"
                audience.news(f"Waiting for a game to be hosted at {plan.address}. {limit}.")
                announced = True
            if stop.wait(_RETRY_SECONDS):
                raise


def _unreachable(plan: Plan) -> SdsError:
    """MegaMek's client keeps the cause to itself, so the address is tried once more."""
    try:
        socket.create_connection((plan.host, plan.port), timeout=_PROBE_SECONDS).close()
    except ConnectionRefusedError:
        return RefusedError(
            f"No game is hosted at {plan.address}: the connection was refused. "
            "Host one in MegaMek first, give --host and --port, or wait for one with --wait."
        )
    except (OSError, UnicodeError) as error:
        misspelt = isinstance(error, socket.gaierror | UnicodeError)
        return (SdsError if misspelt else NoHostError)(
            f"Cannot reach {plan.address}: {error}. Check --host and the network."
        )
    return NoHostError(f"The connection to {plan.address} failed. Try again.")
