"""A guest's part in the lobby, where the host cannot set its team, edge or readiness."""

import re
import time
from typing import Any

from sds.errors import SdsError
from sds.megamek.play.connection import SeatView
from sds.megamek.play.plan import Plan
from sds.megamek.play.voice import Public, Voice
from sds.megamek.running.jvm import Jvm
from sds.megamek.running.server import refusals
from sds.rosters import RosterUnit

_LISTING_SECONDS, _ADDING_SECONDS = 10, 30
_GUNNERY, _PILOTING = 4, 5
_OPTIONAL_TRAITS = {
    "advantages": ("pilot_advantages", "pilot abilities"),
    "edge": ("edge", "Edge"),
    "implants": ("manei_domini", "implants"),
}
"""Attributes of a .mul that MegaMek reads only under an option: its key, and a name for them."""


class Lobby:
    """One stay in the lobby. The seat is placed, and its units are added, on entering."""

    def __init__(self, jvm: Jvm, seat: Any, plan: Plan, voice: Voice) -> None:
        self._jvm, self._seat, self._plan, self._voice = jvm, seat, plan, voice
        self._entered, self._expected = False, 0
        self._due = time.monotonic() + _LISTING_SECONDS
        self._excuse: Public | None = None
        self._left_out: list[str] | None = None
        """What the options kept from the list's pilots, if a list was added."""
        if plan.team is not None or plan.edge:
            seat.place(-1 if plan.team is None else plan.team, plan.edge)

    def tend(self, view: SeatView) -> None:
        """Declare ready when there is a battle to fight: every change in the lobby clears it."""
        if not self._entered:
            if not view.units_due or time.monotonic() > self._due:
                self._enter(view)
        elif view.units >= self._expected:
            self._expected = 0
            self._follow_options(view)
            self._declare(view)
        elif time.monotonic() > self._due:
            raise _refused()

    def hear(self, line: str, view: SeatView) -> None:
        complaint = f"***Server: Player {view.me.name} attempted to add an illegal"
        if self._expected and line.startswith(complaint):
            raise _refused(line.partition(": ")[2] + " ")

    def _enter(self, view: SeatView) -> None:
        plan, self._entered = self._plan, True
        if not plan.forces:
            self._voice.announce(Public.HANDING_OVER, view)
        elif view.units:
            self._voice.confide("This seat has its units already, so my list is not added.", view)
        else:
            self._expected = _add_units(self._jvm, self._seat, plan)
            self._due = time.monotonic() + _ADDING_SECONDS
            self._left_out = _unread_traits(plan.mul, view) if plan.mul else None
            if self._left_out:
                traits = " and ".join(self._left_out)
                self._voice.confide(
                    f"My list has {traits}, which the game's options leave out for now.", view
                )
        self._voice.announce(Public.READYING, view)

    def _follow_options(self, view: SeatView) -> None:
        """MegaMek reads a list under the options of the moment, which the host may then change."""
        if self._left_out is None:
            return
        left_out = _unread_traits(self._plan.mul or "", view)
        if left_out != self._left_out:
            self._left_out = left_out
            self._seat.rereadAbilities(self._plan.mul)

    def _declare(self, view: SeatView) -> None:
        able = view.units > 0 and view.opposed
        ready = able and not view.awaited
        if view.me.ready != ready:
            self._seat.sendDone(ready)
        excuse = _excuse(view) if able else None
        if excuse and excuse != self._excuse:
            self._voice.announce(excuse, view)
        self._excuse = excuse


def _excuse(view: SeatView) -> Public | None:
    """Why the seat is waiting, where the lobby's list of players does not show it."""
    if any(not person.connected for person in view.awaited):
        return Public.ABSENT
    return Public.PRESUMED_DONE if any(person.ready for person in view.awaited) else None


@refusals()
def _add_units(jvm: Jvm, seat: Any, plan: Plan) -> int:
    """Send the plan's units to the server, and return how many there are."""
    listed = [unit for force in plan.forces for unit in force.units]
    if plan.mul:
        # The bridge groups loose units in fours, which would split a Star.
        one_loose_force = len(plan.forces) == 1 and not listed[0].entry.force
        name = plan.forces[0].name if one_loose_force else ""
        return int(seat.addList(plan.mul, len(listed), name))
    loaded = [(force.name, [_load(jvm, unit) for unit in force.units]) for force in plan.forces]
    for name, units in loaded:
        seat.addForce(name, units)
    return len(listed)


def _load(jvm: Jvm, unit: RosterUnit) -> Any:
    entry = unit.entry
    return jvm.bridge.runtime.Units.load(
        unit.design.name,
        entry.pilot or "",
        _GUNNERY if entry.gunnery is None else entry.gunnery,
        _PILOTING if entry.piloting is None else entry.piloting,
        [],
    )


def _unread_traits(mul: str, view: SeatView) -> list[str]:
    return [
        name
        for attribute, (option, name) in _OPTIONAL_TRAITS.items()
        if re.search(rf"""\s{attribute}\s*=\s*["'][^"']""", mul) and not view.has_option(option)
    ]


def _refused(detail: str = "") -> SdsError:
    return SdsError(
        f"The server did not take every unit. {detail}Ask the host to raise the game's "
        "tech level or allow illegal units, or change the force."
    )
