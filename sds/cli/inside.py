"""What `sds megamek` and `sds mekhq` share: they differ only in the program that they start."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from py4j.protocol import Py4JError

from sds.cli import desktop
from sds.cli.commentary import Commentary
from sds.cli.game_choice import chosen_installation
from sds.cli.interrupts import STOPPED, say_when_interrupted
from sds.cli.terminal_audience import ending, share, write_report
from sds.errors import SdsError
from sds.formations.factions import faction_code
from sds.megamek.installation.java import find_java
from sds.megamek.play.keeping import Recordings
from sds.megamek.play.plan import Plan, SeatedGame
from sds.megamek.window.program import Program, Title, require_display
from sds.megamek.window.session import accompany, start
from sds.wire.v1 import bot_pb2

_STARTING = "SDS is starting {}. The first time, it downloads its libraries."


class WindowAudience:
    """Prints nothing of the bots' plans, because whoever has the terminal is their enemy."""

    def __init__(self, session: Any) -> None:
        self._session = session
        self._terminal = Commentary()

    def news(self, line: str) -> None:
        self._terminal.news(line)

    def intention(self, line: str) -> None:
        pass

    def turn(self, activation: bot_pb2.Activation) -> None:
        pass

    def forces(self, statuses: list[bot_pb2.ForceStatus]) -> None:
        pass

    def game_over(self, game: SeatedGame) -> None:
        if not game.counted.activations:
            return
        if game.counted.result == "unfinished":  # it may be resumed, with units still unseen
            told = f"{game.seat} left the game in round {game.counted.rounds}."
        else:
            told = f"{ending(game)} {share(game)}"
        self.news(told)
        if page := write_report(game, self._terminal):
            self.news(f"The battle report: {page.as_uri()}")
            with suppress(Py4JError):  # the program has ended
                self._session.offerReport(game.seat, told, str(page))


def run(
    title: Title,
    folder: Path | None,
    arguments: Sequence[str],
    *,
    faction: str,
    any_size: bool,
    recorded: bool,
    morale: bool,
    from_icon: bool,
) -> None:
    """Start the program, and serve its bots until it ends."""
    try:
        plan = Plan(
            "",
            0,
            "",
            settings=bot_pb2.Settings(faction=faction and faction_code(faction), any_size=any_size),
            recordings=Recordings() if recorded else None,
            stay=True,
            morale=morale,
        )
        require_display(title)
        installation = chosen_installation(folder, mekhq=title == "MekHQ")
        if installation.caveat:
            print(installation.caveat, file=sys.stderr)
        _run(Program(title, installation, find_java(installation), arguments), plan, from_icon)
    except (SdsError, OSError) as fault:
        if from_icon:
            desktop.alert(str(fault))
        raise


def _run(program: Program, plan: Plan, from_icon: bool) -> None:
    still_open = f"SDS has stopped, but {program.title} is still open, and Princess plays its bots."
    say_when_interrupted(lambda: still_open if program.is_open() else STOPPED)
    starting = partial(start, program)
    waiting = _STARTING.format(program.title)
    started = desktop.with_progress(waiting, starting) if from_icon else starting()
    for warning in started.warnings:
        print(warning, file=sys.stderr)
    if from_icon and started.warnings:
        desktop.alert_aside("\n\n".join(started.warnings))
    accompany(started, plan, WindowAudience)
