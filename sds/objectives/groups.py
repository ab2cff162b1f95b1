"""The units that an objective is about, and what has become of each."""

from collections.abc import Iterator

from sds.battle.board import Board
from sds.battle.hexes import Hex
from sds.battle.objective import Aim, Area, Objective
from sds.battle.state import Battle
from sds.battle.unit import Allegiance, Unit
from sds.battle.words import Kind

EDGES = ("N", "E", "S", "W")
RETREATED = "retreated"
_AGAINST_THE_OTHER_SIDE = (Aim.DESTROY, Aim.ROUT, Aim.STOP)


def is_ours(unit: Unit) -> bool:
    return unit.allegiance is not Allegiance.ENEMY


def side(battle: Battle, ours: bool) -> tuple[Unit, ...]:
    """One side's whole roster, without ejected crews."""
    return tuple(u for u in battle.units if is_ours(u) == ours and u.kind is not Kind.PILOT)


def about_ours(objective: Objective) -> bool:
    """Whether an objective of its kind is about the units of the side that sees the battle."""
    return objective.ours != (objective.kind in _AGAINST_THE_OTHER_SIDE)


def members(objective: Objective, battle: Battle) -> tuple[Unit, ...]:
    if objective.whole_side:
        return side(battle, about_ours(objective))
    return tuple(unit for unit in battle.units if unit.id in objective.units)


def all_seen(objective: Objective, battle: Battle) -> bool:
    """Whether there can be no more of its units than the battle lists."""
    named = objective.source == "words" and not objective.whole_side
    may_be_unseen = objective.may_be_hidden or (battle.rules.double_blind and not named)
    return about_ours(objective) or not may_be_unseen


def has_left(unit: Unit) -> bool:
    return unit.removal is not None and unit.removal.cause == RETREATED


def is_active(unit: Unit) -> bool:
    return unit.in_play and unit.fights


def is_lost(unit: Unit) -> bool:
    return not (is_active(unit) or has_left(unit))


def hexes_to(edge: str, place: Hex, board: Board) -> int:
    """The hexes between a place and an edge. With no edge named, it is the nearest."""
    gaps = {
        "N": place.y,
        "E": board.width - 1 - place.x,
        "S": board.height - 1 - place.y,
        "W": place.x,
    }
    return gaps.get(edge, min(gaps.values()))


def nearest_edges(place: Hex, board: Board) -> str:
    """The edge nearest a place, or both at a corner."""
    least = hexes_to("", place, board)
    return "".join(edge for edge in EDGES if hexes_to(edge, place, board) == least)


def occupants(area: Area, battle: Battle) -> Iterator[Unit]:
    """The units that count towards control: those on the ground there, with a crew."""
    for unit in battle.units:
        if unit.on_board and unit.fights and unit.at.hex in area:
            airborne = unit.kind is Kind.AERO or (unit.can.flies and unit.at.elevation > 0)
            if not airborne:
                yield unit


def lead_in(area: Area, battle: Battle, ours: bool) -> int:
    """How many more units one side has in an area than the other. Any lead controls it."""
    return sum(1 if is_ours(unit) == ours else -1 for unit in occupants(area, battle))
