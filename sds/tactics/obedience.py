"""Why a unit would not obey an order. An order is acknowledged only for the units that will."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from sds.battle.hexes import Hex
from sds.battle.naming import has_artillery
from sds.battle.state import Battle
from sds.battle.unit import Unit
from sds.battle.words import Kind, Trait
from sds.tactics.command import Command

Objection = Callable[[Unit], str | None]
"""Says what keeps a unit from obeying, in words that follow its name, or returns None."""

_MOST_EXCUSES = 3
_CARRIED, _OFF_BOARD, _IMMOBILE = "is being carried", "is off the map", "cannot move"


class Pathfinder(NamedTuple):
    """What orders need to know of the ground. The planner supplies it."""

    can_reach: Callable[[Battle, Unit, Hex], bool]
    can_leave: Callable[[Battle, Unit, str], bool]

    def no_way_to(self, battle: Battle, unit: Unit, route: Iterable[Hex]) -> str | None:
        barred = (place for place in route if not self.can_reach(battle, unit, place))
        return next((cannot_move(unit) or f"has no way to {place}" for place in barred), None)

    def no_way_out(self, battle: Battle, unit: Unit, edge: str) -> str | None:
        return None if self.can_leave(battle, unit, edge) else "has no way to that edge"


def princess_moves(unit: Unit) -> str | None:
    hers = not unit.can.played or Trait.PRINCESS_MOVES in unit.traits
    return "is moved by Princess" if hers else None


def princess_fires(unit: Unit) -> str | None:
    hers = not unit.can.played or Trait.PRINCESS_FIRES in unit.traits
    return "is played by Princess" if hers else None


def is_elsewhere(unit: Unit) -> str | None:
    if unit.carried_by is not None:
        return _CARRIED
    return _OFF_BOARD if Trait.OFF_BOARD in unit.traits else None


def cannot_move(unit: Unit) -> str | None:
    return is_elsewhere(unit) or (_IMMOBILE if unit.on_board and not unit.mobile else None)


def cannot_attack(unit: Unit) -> str | None:
    return None if unit.armed or unit.can.kicks else "has no weapon"


def cannot_shell(unit: Unit) -> str | None:
    return None if has_artillery(unit) else "has no shells"


def must_leave(command: Command, unit: Unit) -> str | None:
    if not command.is_withdrawing(unit):
        return None
    if Trait.WITHDRAWING in unit.traits:
        return "must leave, by the game master's order"
    return "is crippled and must leave, unless you say 'withdrawal off'"


def goes_without_saying(unit: Unit, reason: str) -> bool:
    """Nobody who orders a whole force about expects its turrets or its passengers to march."""
    return reason in (_CARRIED, _OFF_BOARD) or (reason == _IMMOBILE and unit.kind is Kind.TURRET)


def reasons(units: Iterable[Unit], objections: Sequence[Objection]) -> dict[Unit, str]:
    """For each unit that will not obey, the first reason that holds."""
    found = {}
    for unit in units:
        if reason := next(filter(None, (objection(unit) for objection in objections)), None):
            found[unit] = reason
    return found


def excuses(excused: Mapping[Unit, str]) -> str:
    sentences = [f"{unit.name} {reason}." for unit, reason in excused.items()]
    if (more := len(sentences) - _MOST_EXCUSES) > 1:
        sentences[_MOST_EXCUSES:] = [f"{more} more will not obey either."]
    return " ".join(sentences)
