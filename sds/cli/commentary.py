"""The running account of a game that `sds play` and `sds demo` print."""

from contextlib import suppress

import typer

from sds.rosters.text import printable
from sds.tactics.changes import why_changed
from sds.wire import narration
from sds.wire.v1 import bot_pb2


class Commentary:
    """`seat` heads each line, where several seats share the terminal."""

    def __init__(self, seat: str = "") -> None:
        self._prefix = f"[{seat}] " if seat else ""
        self._round: int | None = None
        self._shown: dict[str, tuple[str, str]] = {}  # each force's tactic and its line

    def news(self, line: str) -> None:
        self._print(line)

    def intention(self, line: str) -> None:
        self._print(line)

    def turn(self, activation: bot_pb2.Activation) -> None:
        request = activation.request
        if request.HasField("battle") and request.battle.round != self._round:
            self._round = request.battle.round
            self._print(f"Round {self._round}" if self._round else "Deployment", bold=True)
        if not activation.fallback:
            self.forces([*activation.response.forces])
        if line := narration.describe(activation):
            tactic = "" if activation.fallback else activation.response.tactic
            self._print(f"  {tactic:<11}{line}", colour="yellow" if activation.fallback else None)

    def forces(self, statuses: list[bot_pb2.ForceStatus]) -> None:
        for force in statuses:
            head = f"{force.name} ({force.formation or 'no formation'}): {force.tactic}"
            earlier, line = self._shown.get(force.name, (force.tactic, ""))
            self._shown[force.name] = force.tactic, f"{head}; {force.cause}"
            if earlier != force.tactic:
                why = why_changed(earlier, force.opening, force.cause, line)
                self._print(f"{head}; {why}", colour="cyan")
            elif line != f"{head}; {force.cause}":
                self._print(f"{head}; {force.cause}", colour="cyan")

    def _print(self, line: str, *, bold: bool = False, colour: str | None = None) -> None:
        with suppress(OSError):  # a closed terminal must not cost the game its turns
            typer.secho(printable(self._prefix + line), bold=bold, fg=colour)
