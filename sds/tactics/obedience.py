"""Why a unit would not obey an order. An order is acknowledged only for the units that will."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from sds.battle.hexes import Hex
from sds.battle.state import Battle
from sds.battle.unit import Unit
from sds.battle.words import Trait

Objection = Callable[[Unit], str | None]
"""Says what keeps a unit from obeying, in words that follow its name, or returns None."""


class Pathfinder(NamedTuple):
    """What orders need to know of the ground. The planner supplies it."""

    can_reach: Callable[[Battle, Unit, Hex], bool]
    can_leave: Callable[[Battle, Unit, str], bool]


def princess_moves(unit: Unit) -> str | None:
    hers = not unit.can.played or Trait.PRINCESS_MOVES in unit.traits
    return "is moved by Princess, who does not take my orders" if hers else None


def princess_fires(unit: Unit) -> str | None:
    hers = not unit.can.played or Trait.PRINCESS_FIRES in unit.traits
    return "is played by Princess, who does not take my orders" if hers else None


def cannot_move(unit: Unit) -> str | None:
    if unit.carried_by is not None:
        return "is being carried"
    return "cannot move" if unit.on_board and not unit.mobile else None


def cannot_attack(unit: Unit) -> str | None:
    return None if unit.armed or unit.can.kicks else "has no weapon"


def excuses(units: Iterable[Unit], objections: Sequence[Objection]) -> dict[Unit, str]:
    """One sentence for each unit that will not obey, with the first reason that holds."""
    found = {}
    for unit in units:
        if reason := next(filter(None, (objection(unit) for objection in objections)), None):
            found[unit] = f"{unit.name} {reason}."
    return found
