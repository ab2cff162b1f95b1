"""Moves a unit one hex against its will, or in the wake of its own attack."""

from dataclasses import replace

from sds.battle.footing import BARRED
from sds.battle.hazards import Visit
from sds.battle.hit_tables import Side
from sds.battle.physical import SHORTEST_FALL
from sds.model import falls, hazards, wrecking
from sds.model.combatant import Combatant
from sds.model.events import Loss, Source
from sds.model.routes import ground_for, stance_in
from sds.model.state import State


def displace(state: State, unit: Combatant, way: int) -> bool:
    """Returns whether the unit has left its hex. It stays if another unit is in the way, or
    ground that it could not enter or climb."""
    board, start = state.board, unit.at
    place = start.hex.step(way)
    if place not in board:
        state.destroy(unit, Loss.PUSHED_OFF)
        return True
    there = ground_for(state, unit)[board.index(place)]
    drop = board[start.hex].level + start.elevation - int(there["altitude"])
    barred = (there["cost"] == BARRED and not there["road"]) or -drop > there["highest_step"]
    if barred or any(not other.loss for other in state.occupants(place, besides=unit)):
        return False
    arrived = stance_in(state, unit, place, start.facing)
    unit.stance, unit.stuck_by = replace(arrived, aim=start.aim, prone=start.prone), None
    if drop >= SHORTEST_FALL and unit.design.is_mek:
        falls.fall(state, unit, "a drop", levels=drop)
    elif drop >= SHORTEST_FALL:
        falls.batter(state, unit, falls.fall_damage(unit) * (drop + 1), Side.FRONT, Source.FALL)
    wrecking.check_all_seals(state, unit)
    hazards.arrive(state, unit, Visit.ENTERING)
    return True
