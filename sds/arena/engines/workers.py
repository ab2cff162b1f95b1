"""Shares a match's games among local processes or a Dask cluster."""

import atexit
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from py4j.protocol import Py4JJavaError

from sds.arena.engines.game import play
from sds.arena.engines.stage import Stage
from sds.arena.matches.match import Match
from sds.arena.matches.results import Played
from sds.errors import SdsError
from sds.megamek.installation.install import find_installation

Job = Callable[[], Played]
"""Plays one game. It is sent to a worker, so it must be picklable."""

_Result = TypeVar("_Result")
_SCHEDULER_SECONDS = 15
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
_stages = threading.local()


def play_here(match: Match, number: int, patience: float, megamek: Path | None) -> Played:
    """Play a real game on this thread's stage, which lasts as long as the process."""
    if not hasattr(_stages, "stage"):
        _stages.stage = Stage(find_installation(megamek))
        atexit.register(_stages.stage.close)
    try:
        return play(_stages.stage, match, number, patience)
    except Py4JJavaError as error:  # it cannot be pickled
        raise SdsError(f"Game {number} could not be set up: {error.java_exception}") from None


def play_locally(
    jobs: Sequence[Callable[[], _Result]], workers: int
) -> Generator[_Result, None, None]:
    """Yield games as they end."""
    others = set(multiprocessing.active_children())
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(workers, context, initializer=_start_worker)
    try:
        with _ctrl_c_held_back():
            games = {pool.submit(job) for job in jobs}
        for game in as_completed(games):
            games.remove(game)  # or every recording would stay in memory
            yield game.result()
    except BrokenProcessPool:
        raise SdsError("A worker process died. Run the same command again to resume.") from None
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()  # its JVM halts when its input closes
        pool.shutdown(cancel_futures=True)


def play_on_cluster(
    jobs: Sequence[Callable[[], _Result]], scheduler: str
) -> Generator[_Result, None, None]:
    """Yield games as they end. The scheduler gives a lost worker's game to another."""
    try:
        import distributed
    except ImportError:
        raise SdsError("--scheduler needs Dask. Install SDS with its `cluster` extra.") from None
    try:
        client = distributed.Client(scheduler, timeout=_SCHEDULER_SECONDS)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise SdsError(f"No Dask scheduler answers at {scheduler}: {error}") from None
    with client:
        games = distributed.as_completed(  # type: ignore[no-untyped-call]
            client.submit(job, pure=False, priority=-place) for place, job in enumerate(jobs)
        )
        for game in games:
            with suppress(distributed.KilledWorker):  # it is left for a resumed match
                yield game.result()


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A worker that is started in the block is deaf to Ctrl-C while it imports, too."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    # A game makes millions of short-lived objects and few cycles. At Python's usual pace the
    # collector takes about a twelfth of its time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    _follow_parent()


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end if the parent is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
