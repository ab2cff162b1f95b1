"""Runs `sds play`: one or more seats in one JVM, for one game or for the evening."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace

from sds.megamek.play.guest import Guest
from sds.megamek.play.plan import Audience, Plan
from sds.megamek.play.replace import vacate
from sds.megamek.play.summary import Summary
from sds.megamek.running.jvm import Jvm

_POLL_SECONDS = 0.25
_BETWEEN_SERVERS_SECONDS = 1.0


def play_session(
    jvm: Jvm,
    plan: Plan,
    audience: Callable[[str], Audience],
    summary: Summary,
    stop: threading.Event,
    replacing: Sequence[str] = (),
    password: str = "",
) -> None:
    """Play the plan's seat, or those of the bots in `replacing`, until there is no more to play.

    `audience` is given a seat's name where there are several, and otherwise "".
    """
    while not stop.is_set():
        if replacing:
            names = vacate(jvm, plan, replacing, password, audience(""), stop)
            plans = [replace(plan, name=name, wait=0.0) for name in names]
        else:
            plans = [plan]
        guests = [
            Guest(
                jvm,
                each,
                audience(each.name if len(plans) > 1 else ""),
                summary,
                stop,
                borrowed=bool(replacing),
            )
            for each in plans
        ]
        if guests:
            _play_together(guests, stop)
        if not plan.stay or any(guest.kicked for guest in guests):
            return
        stop.wait(_BETWEEN_SERVERS_SECONDS)


def _play_together(guests: Sequence[Guest], stop: threading.Event) -> None:
    """Play until every seat is done. Ctrl-C has each leave in order; a fault ends only its own."""
    with ThreadPoolExecutor(len(guests)) as threads:
        seats = [threads.submit(guest.play) for guest in guests]
        try:
            while wait(seats, _POLL_SECONDS).not_done:  # on Windows, Ctrl-C ends no longer wait
                pass
        except KeyboardInterrupt:
            stop.set()
            raise
    for seat in seats:
        seat.result()
