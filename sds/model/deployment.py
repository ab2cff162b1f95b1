"""Where a unit may start."""

from functools import lru_cache

from sds.battle.board import Board
from sds.battle.footing import BARRED, Traction, footing
from sds.battle.hexes import FACINGS, Hex
from sds.battle.orders import DeployOrder
from sds.battle.words import Feature
from sds.model.combatant import Combatant
from sds.model.routes import stance_in
from sds.model.state import IllegalOrderError, State

EDGES = ("N", "E", "S", "W", "ANY")
"""The starting positions that the model knows."""
_ZONE_DEPTH = 3


def deployable(state: State, unit: Combatant) -> tuple[Hex, ...]:
    taken = {other.at.hex for other in state.in_play() if other.stance}
    zone = _zone(state.board, state.seats[unit.side].edge, unit.traction)
    return tuple(place for place in zone if place not in taken)


def deploy(state: State, unit: Combatant, order: DeployOrder) -> None:
    if order.hex not in deployable(state, unit) or not 0 <= order.facing < FACINGS:
        raise IllegalOrderError(f"{unit.name} cannot deploy in {order.hex} facing that way.")
    unit.stance, unit.done = stance_in(state, unit, order.hex, order.facing), True


@lru_cache(maxsize=64)
def _zone(board: Board, edge: str, traction: Traction) -> tuple[Hex, ...]:
    ground = footing(board, traction)
    places = []
    for index, row in enumerate(ground):
        x, y = place = board.hex_at(index)
        from_edge = {"N": y, "S": board.height - 1 - y, "W": x, "E": board.width - 1 - x}
        passable = row["cost"] != BARRED or (row["road"] and not board[place].find(Feature.BRIDGE))
        if passable and from_edge.get(edge, 0) < _ZONE_DEPTH:
            places.append(place)
    return tuple(places)
