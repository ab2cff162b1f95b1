"""Ends any command on Ctrl-C within seconds, with one sentence and no traceback."""

import _thread
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

STOPPED = "SDS has stopped."

_SIGNALS = [getattr(signal, n) for n in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, n)]
_STATUS = 130
_GRACE_SECONDS = 12
"""Enough for a seat to leave its game and for Java to end. After it, SDS ends regardless."""
_AGAIN_SECONDS = 0.05

_last_words: list[Callable[[], str]] = []


def say_when_interrupted(words: Callable[[], str]) -> None:
    """Give the closing sentence, for a command that may leave something running."""
    _last_words.append(words)


@contextmanager
def ending_on_interrupt() -> Iterator[None]:
    """Raise `KeyboardInterrupt` once in the block, and end the process when the block is left.

    Libraries may turn the interrupt into another error, so whatever escapes after it goes unsaid.
    A command that takes it as its normal end keeps its status of 0.
    """
    watch = _Watch()
    for number in _SIGNALS:
        signal.signal(number, watch.interrupt)
    status = _STATUS
    try:
        yield
    except SystemExit as ended:
        status = _STATUS if ended.code else 0
        raise
    finally:
        if watch.interrupted:
            watch.end(status)
        for number in _SIGNALS:  # the work is done, and Python's own handler gives a traceback
            signal.signal(number, signal.SIG_DFL)


class _Watch:
    def __init__(self) -> None:
        self.interrupted = False
        self._unwinding = False
        self._ending = threading.Lock()

    def interrupt(self, *_: object) -> None:
        if self._unwinding:
            return  # a second press must not cut short the saving of files
        self._unwinding = True
        if not self.interrupted:
            self.interrupted = True
            # Other threads now find their connections closed, which is no news.
            logging.disable()
            threading.excepthook = lambda _: None
            sys.unraisablehook = self._swallowed
            _after(_GRACE_SECONDS, lambda: self.end(_STATUS))
        raise KeyboardInterrupt

    def end(self, status: int) -> NoReturn:
        """Wait for no thread: one that compiles the planner cannot be stopped."""
        with self._ending:
            with suppress(OSError, AttributeError):  # the terminal has gone, or never was
                sys.stdout.flush()
            with suppress(OSError):
                print(_last_words[-1]() if _last_words else STOPPED, file=sys.stderr, flush=True)
            os._exit(status)

    def _swallowed(self, lost: "sys.UnraisableHookArgs") -> None:
        """Python drops an exception that is raised in a finaliser, so it is raised again."""
        if lost.exc_type is KeyboardInterrupt:
            _after(_AGAIN_SECONDS, self._repeat)

    def _repeat(self) -> None:
        self._unwinding = False
        if sys.platform == "win32":
            _thread.interrupt_main()
        else:  # only a real signal wakes a thread that waits
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)


def _after(seconds: float, act: Callable[[], None]) -> None:
    timer = threading.Timer(seconds, act)
    timer.daemon = True
    timer.start()
