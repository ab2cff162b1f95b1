"""Warms the planner up in the background. Its first use on a computer compiles it."""

import logging
import threading
import time
from collections.abc import Callable

_QUIET_SECONDS = 8
"""Loading what is already compiled takes less than this, and goes unmentioned."""
_REPORT_SECONDS = 10

logger = logging.getLogger(__name__)


class Warming:
    """Runs `work` on a thread. While it is slow, `show` is told how it goes, and then "" once."""

    def __init__(self, work: Callable[[], None], show: Callable[[str], None]) -> None:
        self._began = time.monotonic()
        self._done = threading.Event()
        threading.Thread(target=self._run, args=(work,), daemon=True).start()
        threading.Thread(target=self._report, args=(show,), daemon=True).start()

    @property
    def done(self) -> bool:
        return self._done.is_set()

    @property
    def progress(self) -> str | None:
        """A sentence for the player, while the work is under way and slow enough to notice."""
        seconds = time.monotonic() - self._began
        if self.done or seconds < _QUIET_SECONDS:
            return None
        return f"Compiling the planner, which only the first run does: {seconds:.0f} s so far."

    def _run(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Exception as error:  # each turn will meet the same fault, and go to Princess
            logger.warning("The planner did not warm up: %s", error)
        finally:
            self._done.set()

    def _report(self, show: Callable[[str], None]) -> None:
        shown = False
        while not self._done.wait(_REPORT_SECONDS):
            if progress := self.progress:
                show(progress)
                shown = True
        if shown:
            show("")
