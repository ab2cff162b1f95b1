"""Compiles the demo's three parts side by side: the planner, the rules and the coach.

Numba compiles on one core, so the last two are given to other processes, which leave their machine
code in the cache. None is started unless something has to be compiled.
"""

import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from numba.core import event

from sds.arena.engines.model_game import rehearse
from sds.battle.state import Rules
from sds.cli.demo_game import board_and_armies, new_game
from sds.model.quick.trial import Trial
from sds.model.setup import muster
from sds.planner.decide import warm_up
from sds.rules.places import place


def _load_rules() -> None:
    rehearse(new_game())


def _load_coach() -> None:
    position = muster(*board_and_armies(), Rules())
    for index, unit in enumerate(position.state.units):
        place(position.state, unit, index, 0)
    trial = Trial(position)
    trial.options(position.pieces[0].id)
    trial.start()


_PARTS = {"rules": _load_rules, "coach": _load_coach}


class Compilers(ExitStack):
    """The other processes. Any that is still at work when the block is left is ended."""

    def __init__(self) -> None:
        super().__init__()
        self._started: dict[str, subprocess.Popen[bytes]] = {}

    def load_game(self) -> None:
        """Load the planner and the rules. The coach is not needed yet, and so waits for a core."""
        with _when_compiling(lambda: self._start("rules")):
            warm_up()
        if self._started:
            self._start("coach")
            self._started["rules"].wait()
        with _when_compiling(lambda: self._start("coach")):
            _load_rules()

    def wait(self) -> None:
        for process in self._started.values():
            process.wait()

    def _start(self, part: str) -> None:
        """If it fails, this process compiles the part when it is needed, and reports the fault."""
        if not self._started:
            print("SDS compiles itself on its first run, in about a minute.", file=sys.stderr)
        if part not in self._started:
            command, nothing = [sys.executable, "-m", __name__, part], subprocess.DEVNULL
            process = subprocess.Popen(command, stdin=nothing, stdout=nothing, stderr=nothing)
            self._started[part] = self.enter_context(process)
            self.callback(process.kill)


@contextmanager
def _when_compiling(act: Callable[[], None]) -> Iterator[None]:
    class Listener(event.Listener):
        def on_start(self, _: Any) -> None:
            act()

        def on_end(self, _: Any) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield


if __name__ == "__main__":
    _PARTS[sys.argv[1]]()
