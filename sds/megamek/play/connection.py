"""One connection to a MegaMek server, and the game as it is seen from there."""

import json
import socket
import time
from collections import deque
from dataclasses import dataclass
from typing import Any

from sds.errors import SdsError
from sds.megamek.bots import bot_options
from sds.megamek.jvm import Jvm
from sds.megamek.play.plan import Plan
from sds.megamek.server import PlayerState

Event = dict[str, str]
"""What Java's `Seat` reports: a `kind`, a `text`, and for a memory its `moment` and `roster`."""

_GREETING_SECONDS = 30
_WAIT_SECONDS = 0.25


class RefusedError(SdsError):
    """Nothing listens at the address."""


@dataclass(frozen=True)
class View:
    round: int
    phase: str
    turn: int
    me: PlayerState
    players: tuple[PlayerState, ...]
    units: int
    options: dict[str, str]
    conditions: tuple[str, ...]
    landmark: str

    @property
    def in_lobby(self) -> bool:
        return self.phase == "LOUNGE"


class Connection:
    """A seat that has been greeted by the server."""

    def __init__(self, jvm: Jvm, plan: Plan, *, continuing: bool = False) -> None:
        options = bot_options(jvm, plan.service, plan.settings).token(plan.token)
        options.deadlineSeconds(float(plan.deadline)).continuing(continuing)
        if plan.authority:
            options.tls(str(plan.authority.absolute()))
        if plan.recording:
            options.recording(str(plan.recording.absolute()))
        self.seat: Any = jvm.bridge.play.Seat(plan.name, plan.host, plan.port, options)
        self._unread: deque[Event] = deque()
        try:
            if not self.seat.connect():
                raise _unreachable(plan)
            self._await_greeting(plan, jvm.installation.version)
        except SdsError:
            self.seat.die()
            raise

    def events(self, seconds: float = _WAIT_SECONDS) -> list[Event]:
        unread = [*self._unread]
        self._unread.clear()
        return [*unread, *json.loads(self.seat.events(0.0 if unread else seconds))]

    def view(self) -> View:
        facts = json.loads(self.seat.state())
        players = tuple(PlayerState(**player) for player in facts["players"])
        number, phase, turn = facts["moment"]
        me = next(player for player in players if player.id == facts["me"])
        conditions = tuple(facts["conditions"])
        return View(
            number,
            phase,
            turn,
            me,
            players,
            facts["units"],
            facts["options"],
            conditions,
            facts["landmark"],
        )

    def _await_greeting(self, plan: Plan, version: str) -> None:
        deadline = time.monotonic() + _GREETING_SECONDS
        while time.monotonic() < deadline:
            self._unread += json.loads(self.seat.events(_WAIT_SECONDS))
            texts = {event["kind"]: event["text"] for event in self._unread}
            if "version" in texts:
                raise SdsError(
                    f"The game at {plan.address} runs MegaMek {texts['version']}, and this is "
                    f"{version}. Name a copy of the host's version with --megamek."
                )
            if "changed" in texts and self.seat.state() != "null":
                return
            if "ended" in texts:
                break
        raise SdsError(
            f"What listens at {plan.address} did not answer as MegaMek {version} does. "
            "Check the port and the host's version."
        )


def _unreachable(plan: Plan) -> SdsError:
    """MegaMek's client keeps the cause to itself, so the address is tried once more."""
    try:
        socket.create_connection((plan.host, plan.port), timeout=5).close()
    except ConnectionRefusedError:
        return RefusedError(
            f"No game is hosted at {plan.address}: the connection was refused. "
            "Host one in MegaMek first, or give --host and --port."
        )
    except (OSError, UnicodeError) as error:
        return SdsError(f"Cannot reach {plan.address}: {error}. Check --host and the network.")
    return SdsError(f"The connection to {plan.address} failed. Try again.")
