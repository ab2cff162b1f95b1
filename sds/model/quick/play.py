"""Has the quick policy take a game's turns, with no Python in between."""

from functools import lru_cache

import numpy as np

from sds.battle.airspace import airspace, ceilings
from sds.battle.board import Board
from sds.battle.footing import Chassis, Traction
from sds.battle.hazards import Exposed, Visit, dangers
from sds.battle.jit import Array
from sds.battle.paths import PERIL
from sds.battle.words import Kind
from sds.model.position import GamePosition
from sds.model.quick import attacking, moving
from sds.model.quick.ferrying import start_aboard
from sds.model.quick.moving import PolicyMaps
from sds.model.quick.style import Style
from sds.model.quick.threats import Threat, appraise
from sds.rules.codes import NONE, PHASE
from sds.rules.combatant import Combatant
from sds.rules.compiling import rule
from sds.rules.ratings import walk_of
from sds.rules.records import Many, rows
from sds.rules.rounds import clear_wrecks, next_phase
from sds.rules.state import State
from sds.rules.turns import end_turn, find_turn, line_up, may_act, pilot_to_act

USUAL = Style()
_USUAL_PILOTING = 5
_FALLS_EACH = (12.0, 1.5, 1.0, 1.0, 0.08, 0.08)
"""What each field of a `Danger` costs."""


def play_quickly(
    position: GamePosition,
    styles: tuple[Style | None, Style | None] = (USUAL, USUAL),
    errands: Array | None = None,
) -> int:
    """Play on until the game is over, or it is the turn of a side that has no style. Returns how
    many of its moves the rules refused, which should be none."""
    threats, maps = (
        rows(Threat, len(position.pieces)),
        maps_of(position.first_board, position.layers),
    )
    if errands is not None:
        threats["errand"] = errands
    first, second = styles
    plays = first is not None, second is not None
    return _play(position.state, threats, maps, (first or USUAL, second or USUAL), plays)


@lru_cache(maxsize=32)
def maps_of(board: Board, layers: tuple[Chassis, ...]) -> PolicyMaps:
    tops = ceilings(board)
    skies = [airspace(board, altitude) for altitude in range(tops.min() + 1, tops.max() + 2)]
    return PolicyMaps(_perils(board, layers), np.array(skies))


def _perils(board: Board, layers: tuple[Chassis, ...]) -> Array:
    perils = np.zeros((len(layers), len(board.palette)), PERIL)
    for row, chassis in zip(perils, layers, strict=True):
        kind = chassis.kind or (Kind.MEK if chassis.traction is Traction.LEGS else Kind.VEHICLE)
        exposed = Exposed(kind, chassis, _USUAL_PILOTING)
        for visit in Visit:
            row[visit.name.lower()] = [
                sum(np.dot(danger, _FALLS_EACH) for danger in dangers(ground, exposed, visit))
                for ground in board.palette
            ]
    return np.ascontiguousarray(perils[:, list(board.hexes)])


@rule
def _play(
    state: State,
    threats: Many[Threat],
    maps: PolicyMaps,
    styles: tuple[Style, Style],
    plays: tuple[bool, bool],
) -> int:
    table, refused, appraised = state.table, 0, NONE
    while not table.over:
        if not find_turn(state):
            next_phase(state)
            line_up(state)
            continue
        side = table.turns[table.turn].side
        if not plays[side]:
            break
        if appraised != table.round_number:
            appraised = table.round_number
            appraise(state, threats)
        refused += not take_turn(state, threats, maps, styles[side])
    return refused


@rule
def _next_to_act(state: State) -> Combatant:
    """In movement, the unit that is farthest from the enemy and slowest has least to wait for."""
    best, most = 0, -np.inf
    for unit in state.units:
        if may_act(state.table, unit):
            if state.table.phase != PHASE.MOVEMENT:
                return unit
            readiness = moving.range_to_enemy(state, unit) / (walk_of(unit) + 0.5)
            if readiness > most:
                best, most = unit.index, readiness
    return state.units[best]


@rule
def take_turn(state: State, threats: Many[Threat], maps: PolicyMaps, style: Style) -> bool:
    """False if the rules refused a move."""
    pilot = pilot_to_act(state.table)
    if pilot != NONE:
        state.table.pilots[pilot].done = True
        end_turn(state.table, NONE)
        return True
    unit, phase, allowed = _next_to_act(state), state.table.phase, True
    if phase == PHASE.DEPLOYMENT:
        if not start_aboard(state, unit):
            moving.deploy(state, unit)
    elif phase == PHASE.MOVEMENT:
        allowed = moving.move(state, unit, threats, maps, style)
        clear_wrecks(state)
    elif phase != PHASE.PHYSICAL:
        attacking.fire(state, unit, threats, style)
    else:
        attacking.strike(state, unit, threats)
    end_turn(state.table, NONE if unit.done else unit.index)
    return allowed
