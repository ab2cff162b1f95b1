"""Runs one or more seats in one JVM."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait

from sds.megamek.jvm import Jvm
from sds.megamek.play.plan import Audience, Plan
from sds.megamek.play.seat import Seat
from sds.megamek.play.summary import Summary


def play_seats(
    jvm: Jvm, plans: Sequence[Plan], audience: Callable[[Plan], Audience], summary: Summary
) -> None:
    """Play until every seat is done. Ctrl-C has each leave in order; a fault ends only its own."""
    stop = threading.Event()
    with ThreadPoolExecutor(len(plans)) as threads:
        seats = [threads.submit(Seat(jvm, p, audience(p), summary, stop).play) for p in plans]
        try:
            while wait(seats, timeout=0.25).not_done:  # on Windows, Ctrl-C ends no longer wait
                pass
        finally:
            stop.set()
    for seat in seats:
        seat.result()
