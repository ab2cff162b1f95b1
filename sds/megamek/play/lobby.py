"""The bot's part in the lobby, where the host cannot set its team, edge or readiness."""

import re
import time
from collections.abc import Callable, Sequence
from typing import Any

from sds.errors import SdsError
from sds.megamek.jvm import Jvm
from sds.megamek.play.chat import EDGES, TEAMS, edge_named
from sds.megamek.play.connection import View
from sds.megamek.play.plan import Plan
from sds.megamek.server import refusals
from sds.rosters import RosterForce

_ADDING_SECONDS = 30
_GUNNERY, _PILOTING = 4, 5

Loaded = list[tuple[str, list[Any]]]
"""Each force's name, with MegaMek's objects for its units."""


@refusals()
def load_forces(jvm: Jvm, forces: Sequence[RosterForce]) -> Loaded:
    return [
        (
            force.name,
            [
                jvm.bridge.runtime.Units.load(
                    unit.design.name,
                    unit.entry.pilot or "",
                    _GUNNERY if unit.entry.gunnery is None else unit.entry.gunnery,
                    _PILOTING if unit.entry.piloting is None else unit.entry.piloting,
                    [],
                )
                for unit in force.units
            ],
        )
        for force in forces
    ]


class Lobby:
    def __init__(
        self, seat: Any, view: View, plan: Plan, forces: Loaded, say: Callable[[str], None]
    ) -> None:
        self._seat, self._say = seat, say
        self._expected = sum(len(units) for _, units in forces)
        self._due = time.monotonic() + _ADDING_SECONDS
        if plan.team is not None or plan.edge:
            seat.place(-1 if plan.team is None else plan.team, plan.edge)
        for name, units in forces:
            seat.addForce(name, units)
        if not forces:
            say(
                "To hand me a lance, put its units in a force, right-click the force, and assign "
                '"Everything in the Force" to me. Single units lose their lance.'
            )
        say(self._hint(view))

    def tend(self, view: View) -> None:
        """Declare ready once there are units: every change in the lobby clears it."""
        if view.units >= self._expected:
            self._expected = 0
            if view.me.ready != bool(view.units):
                self._seat.sendDone(bool(view.units))
        elif time.monotonic() > self._due:
            raise self._refused()

    def hear(self, line: str) -> None:
        complaint = f"***Server: Player {self._seat.getName()} attempted to add an illegal"
        if self._expected and line.startswith(complaint):
            raise self._refused(line.partition(": ")[2] + " ")

    def take(self, text: str, view: View) -> None:
        """Take "team 2", "edge N", or both."""
        said = re.fullmatch(
            r"(?:\W*(?:team\W*(?P<team>\d)|edge\W*(?P<edge>(?:(?!team)[a-z -])+))\W*)+",
            text[:80].lower(),
        )
        team = int(said["team"]) if said and said["team"] else None
        edge = edge_named(said["edge"]) if said and said["edge"] else ""
        if not said or edge is None or team not in (None, *TEAMS):
            teams = f"Teams are 1 to {TEAMS[-1]}, or 0 for none; edges are {', '.join(EDGES)}."
            self._say(f"{self._hint(view)} {teams}")
            return
        self._seat.place(-1 if team is None else team, edge)
        self._say(f"Team {view.me.team if team is None else team}, edge {edge or view.me.edge}.")

    @staticmethod
    def _hint(view: View) -> str:
        name = view.me.name
        return f'Type "{name}: team 2" or "{name}: edge N" to place me. I ready myself.'

    @staticmethod
    def _refused(detail: str = "") -> SdsError:
        return SdsError(
            f"The server did not take every unit. {detail}Ask the host to raise the game's "
            "tech level or allow illegal units, or change the force."
        )
