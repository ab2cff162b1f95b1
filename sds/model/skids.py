"""Skids on pavement, and a hovercraft's sideslips.

A slide stops short of another unit, a building or ground that it could not enter. It hits none.
"""

from dataclasses import replace

from sds.battle.footing import BARRED, crossing
from sds.battle.hit_tables import Side
from sds.battle.paths import skid_modifier
from sds.battle.words import Gait, Motive
from sds.model import falls, vehicles
from sds.model.combatant import Combatant
from sds.model.events import Loss, Source
from sds.model.ratings import piloting_of
from sds.model.routes import ground_for, stance_in
from sds.model.state import State


def holds_the_turn(state: State, unit: Combatant, heading: int, running: bool) -> bool:
    """Roll if need be for a unit that has turned from `heading` and now moves on."""
    hexes = unit.moved.hexes
    if unit.design.unit.mobility.mode is Motive.HOVER:
        margin = piloting_of(unit) - state.dice.two() if hexes and running else 0
        if margin > 0:
            _slide(state, unit, heading, min(margin, (hexes + 1) // 2))
        return margin <= 0
    ground = ground_for(state, unit)[state.board.index(unit.at.hex)]
    if not (ground["icy"] or (running and ground["slick"])):
        return True
    if unit.design.is_mek:
        if falls.keeps_footing(state, unit, "a skid", skid_modifier(hexes)):
            return True
    elif falls.makes_roll(state, unit, skid_modifier(hexes)):
        return True
    _skid(state, unit, heading)
    return False


def _skid(state: State, unit: Combatant, heading: int) -> None:
    slid = _slide(state, unit, heading, (unit.moved.hexes + 1) // 2)
    if unit.design.is_mek:
        falls.batter(
            state, unit, slid * ((falls.fall_damage(unit) + 1) // 2), Side.FRONT, Source.SKID
        )
    else:
        vehicles.roll_motive_damage(state, unit, 0)
    unit.moved, unit.skidded = replace(unit.moved, gait=Gait.RUN), True


def _slide(state: State, unit: Combatant, heading: int, points: int) -> int:
    """Move a unit along a heading until the ground has used up its speed. Returns the hexes."""
    board, ground, slid = state.board, ground_for(state, unit), 0
    while points > 0:
        start, place = unit.at, unit.at.hex.step(heading)
        if place not in board:
            state.destroy(unit, Loss.SKIDDED_OFF)
            break
        here, there = ground[board.index(start.hex)], ground[board.index(place)]
        altitude = board[start.hex].level + start.elevation
        cost, _, _ = crossing(here, altitude, there, heading, unit.design.is_mek)
        if cost == BARRED or there["altitude"] > altitude or state.occupants(place, besides=unit):
            break
        unit.stance = replace(stance_in(state, unit, place, start.facing), prone=start.prone)
        unit.moved = replace(unit.moved, path=(*unit.moved.path, place))
        points, slid = points - cost, slid + 1
    return slid
