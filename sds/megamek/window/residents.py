"""Attends to the seats that the program makes, and to what the player asks for in its window."""

import logging
import math
import threading
import webbrowser
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from py4j.protocol import Py4JError, Py4JJavaError

from sds.errors import SdsError
from sds.megamek.play.attendant import Attendant
from sds.megamek.play.connection import Connection
from sds.megamek.play.plan import Audience, Plan
from sds.megamek.play.summary import Summary
from sds.megamek.window.choices import Choices
from sds.objectives.grammar import ObjectiveError
from sds.objectives.reading import preview

_WAIT_SECONDS = 0.25

logger = logging.getLogger(__name__)


class Residents:
    """`session` is the agent's Java `Session`, and `plan` what all the seats have in common."""

    def __init__(self, session: Any, plan: Plan, audience: Audience, version: str) -> None:
        self._session, self._plan, self._audience, self._version = session, plan, audience, version
        self._choices = Choices()
        self._morale = self._choices.morale and plan.morale
        self._seated: dict[str, Attendant] = {}
        self._lock = threading.RLock()
        self._stop = threading.Event()

    def serve(self) -> None:
        """Carry on until the program ends, which raises `Py4JError`."""
        try:
            self._show()
            while True:
                match list(self._session.next(_WAIT_SECONDS) or ()):
                    case ["seat", name, seat, words, ours]:
                        seat.objectives().write(words, ours)
                        threading.Thread(
                            target=self._attend, args=(name, seat), daemon=True
                        ).start()
                    case ["level", name, level]:
                        self._choose(name, level)
                    case ["morale", on]:
                        self._set_morale(on)
                    case ["objectives", name, words, ours] if attendant := self._seated.get(name):
                        attendant.link.seat.objectives().write(words, ours)
                    case ["read", words, answer]:
                        answer.complete(_say_back(words))
                    case ["report", file]:
                        threading.Thread(target=self._open, args=(file,), daemon=True).start()
        finally:
            self._stop.set()

    def _attend(self, name: str, seat: Any) -> None:
        attendant = Attendant(
            replace(self._plan, name=name),
            self._audience,
            Summary(),
            self._stop,
            on_level=lambda level: self._remember(name, level),
        )
        attendant.conversation.level = self._choices.level_of(name)
        link = Connection(seat)
        try:
            attendant.take(link)
            link.await_greeting("the address that the program gave", self._version, math.inf)
            with self._lock:
                self._seated[name] = attendant
                attendant.conversation.set_morale(self._morale)
                self._show()
            attendant.conversation.greet(link.view())
            attendant.attend()
            if not self._stop.is_set():
                attendant.leave()
        except Exception as fault:  # whatever it is, the game must go on
            with suppress(Py4JError):
                seat.abandon()
                self._report(name, fault)
        finally:
            with self._lock, suppress(Py4JError):
                if self._seated.get(name) is attendant:
                    del self._seated[name]
                self._show()

    def _report(self, name: str, fault: Exception) -> None:
        cause = fault.java_exception.toString() if isinstance(fault, Py4JJavaError) else fault
        why = str(fault) if isinstance(fault, SdsError) else f"It failed with {cause!r}."
        text = f"SDS has left {name} to Princess. {why}"
        self._session.warn(text)
        logger.warning("%s", text)

    def _choose(self, name: str, level: int) -> None:
        attendant = self._seated.get(name)
        if attendant and attendant.conversation.level != level:
            attendant.conversation.change_level(level)
        else:
            self._remember(name, level)

    def _remember(self, name: str, level: int) -> None:
        with self._lock:
            self._choices.choose(name, level)
            self._show()

    def _set_morale(self, on: bool) -> None:
        with self._lock:
            self._morale = on
            self._choices.choose_morale(on)
            for attendant in self._seated.values():
                attendant.conversation.set_morale(on)
            self._show()

    def _show(self) -> None:
        self._session.showBots(list(self._seated), dict(self._choices.levels), self._morale)

    def _open(self, file: str) -> None:
        if not webbrowser.open(Path(file).as_uri()):
            with suppress(Py4JError):
                self._session.warn(f"No browser could be started. The report is {file}")


def _say_back(words: str) -> str:
    try:
        return f"SDS reads this as: {preview(words)}."
    except ObjectiveError as error:
        return str(error)
