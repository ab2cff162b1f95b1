"""Answers the questions of a server that SDS hosts about whose turn comes next."""

import json
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from py4j.protocol import Py4JError

from sds.initiative.hosted import TurnOrder
from sds.rosters.text import printable

MANAGER = "sds.bridge.server.Marshal"

logger = logging.getLogger(__name__)


@contextmanager
def refereeing(manager: Any, order: TurnOrder) -> Iterator[None]:
    """Answer a Java `Marshal` for the length of a `with` block."""
    done = threading.Event()

    def serve() -> None:
        with suppress(Py4JError):  # the JVM has ended
            while not done.is_set():
                if question := manager.question(0.2):
                    manager.rule(json.dumps(_answer(order, json.loads(question))))

    manager.takeCharge()
    thread = threading.Thread(target=serve, daemon=True)
    thread.start()
    try:
        yield
    finally:
        with suppress(Py4JError):
            manager.standDown()
        done.set()
        thread.join()


def _answer(order: TurnOrder, asked: dict[str, Any]) -> dict[str, Any]:
    try:
        ruling = order.rule(asked["round"], asked["phase"], asked["units"], asked["secret"])
        turns, lines = ruling.turns, ruling.announcements
    except Exception as error:  # a game must outlive any fault of the referee's
        logger.warning("The referee failed: %s", printable(str(error)))
        cause = "" if asked["secret"] else f" {error}"
        turns, lines = [], [f"This phase keeps MegaMek's own order.{cause}"]
    for line in lines:
        logger.info("%s", printable(line))
    return {"question": asked["question"], "turns": turns, "announcements": lines}
