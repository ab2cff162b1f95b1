"""Checks an order to deploy or to move, and has the rules carry it out."""

from typing import cast

import numpy as np

from sds.battle.hexes import FACINGS, Hex
from sds.battle.jit import Array
from sds.battle.moves import occupancy, reach
from sds.battle.orders import DeployOrder, MoveOrder
from sds.battle.poses import Pace
from sds.battle.state import Battle
from sds.battle.unit import Unit
from sds.battle.words import BACKWARD_STEPS, Step, Trait
from sds.model.position import GamePosition, IllegalOrderError
from sds.rules import movement
from sds.rules.codes import NONE, code, words
from sds.rules.combatant import MOST_STEPS, Combatant
from sds.rules.rams import may_be_rammed, may_ram
from sds.rules.routes import plot
from sds.rules.transport import ferry, may_stop
from sds.rules.words import StepRefusal

_LEAVING = {
    (Step.FLEE,): (movement.FLEE, Trait.MAY_FLEE),
    (Step.EJECT,): (movement.EJECT, Trait.MAY_EJECT),
}


def deployable(position: GamePosition, row: Combatant) -> tuple[Hex, ...]:
    state = position.state
    edges = cast(Array, state.terrain)["edges"][row.layer]
    zone = np.flatnonzero(edges >> state.table.edges[row.side] & 1).tolist()
    return tuple(position.hex_at(index) for index in zone if movement.may_deploy(state, row, index))


def deploy(position: GamePosition, unit: Unit, order: DeployOrder) -> None:
    state, board, row = position.state, position.first_board, position.unit(unit.id)
    there = order.hex in board and 0 <= order.facing < FACINGS
    if not (there and movement.may_deploy(state, row, board.index(order.hex))):
        raise IllegalOrderError(f"{unit.name} cannot deploy in {order.hex} facing that way.")
    movement.deploy(state, row, board.index(order.hex), order.facing)


def move(position: GamePosition, battle: Battle, unit: Unit, order: MoveOrder) -> None:
    """Move a unit. After a fall or a sideslip it may have points left, and is then not done."""
    if not 0 <= order.facing < FACINGS:
        raise IllegalOrderError(f"There is no facing {order.facing}.")
    kind, end, target = movement.WALK, NONE, NONE
    if order.steps in _LEAVING:
        kind, allowed = _LEAVING[order.steps]
        if allowed not in unit.traits:
            raise IllegalOrderError(f"{unit.name} cannot {order.steps[0]} from here.")
    elif order.jump:
        kind, target = movement.JUMP, _rammed(position, unit, order)
        end = _checked_jump(position, unit, order, target)
    else:
        target = _rammed(position, unit, order)
        _plot(position, unit, order.steps or _way_to(battle, unit, order), order, target)
    state, row = position.state, position.unit(unit.id)
    if order.load is None and order.unload is None:
        movement.move(state, row, kind, end, order.facing, target)
        return
    boards = order.load is not None
    number = order.load if boards else order.unload
    plain = kind == movement.WALK and target == NONE and None in (order.load, order.unload)
    troops = position.unit(number) if plain and number in position.indices else None
    if troops is None or not may_stop(state, row, troops, boards):
        deed = "take on" if boards else "put down"
        raise IllegalOrderError(f"{unit.name} cannot {deed} unit {number} there.", len(order.steps))
    ferry(state, row, troops, boards)


def _rammed(position: GamePosition, unit: Unit, order: MoveOrder) -> int:
    """The index of the enemy that a move is to ram, or NONE."""
    if order.ram is None:
        return NONE
    row, index = position.unit(unit.id), position.indices.get(order.ram)
    if index is None or not may_be_rammed(position.state, row, position.unit(order.ram)):
        raise IllegalOrderError(f"Unit {order.ram} is not an enemy that has moved and is free.")
    reverses = not BACKWARD_STEPS.isdisjoint(order.steps)
    if not may_ram(row, position.unit(order.ram), order.jump, reverses):
        name = position.pieces[index].name
        raise IllegalOrderError(f"{unit.name} cannot ram {name} in that way.")
    return index


def _checked_jump(position: GamePosition, unit: Unit, order: MoveOrder, target: int) -> int:
    board, row, end = position.first_board, position.unit(unit.id), order.destination
    if end is None or order.steps or row.spent or end not in board:
        raise IllegalOrderError("A jump is a whole move, with a destination and no steps.")
    if not movement.may_jump(position.state, row, board.index(end), order.facing, target):
        raise IllegalOrderError(f"{unit.name} cannot jump to {end}.")
    return board.index(end)


def _plot(
    position: GamePosition, unit: Unit, steps: tuple[Step, ...], order: MoveOrder, target: int
) -> None:
    state, table = position.state, position.state.table
    if len(steps) > MOST_STEPS:
        raise IllegalOrderError(f"A move has at most {MOST_STEPS} steps.")
    cast(Array, table.route)["step"][: len(steps)] = [code(Step(step)) for step in steps]
    prey = NONE if target == NONE else int(state.units[target].hex)
    refusal, legal = plot(state, position.unit(unit.id), len(steps), prey), int(table.leg_count)
    if refusal != NONE:
        reason = words(StepRefusal)[refusal]
        raise IllegalOrderError(f"{unit.name} cannot take step {legal + 1}: {reason}.", legal)
    end = position.hex_at(table.route[legal - 1].hex) if steps else unit.at.hex
    if order.destination not in (None, end):
        raise IllegalOrderError(f"{unit.name}'s steps end in {end}.", legal)


def _way_to(battle: Battle, unit: Unit, order: MoveOrder) -> tuple[Step, ...]:
    """The steps of a move that names only its destination."""
    stays = order.destination == unit.at.hex and order.facing == unit.at.facing
    if stays or order.destination is None:
        return ()
    board = battle.board
    moves = reach(board, unit, occupancy(board, unit, (*battle.friends, *battle.enemies)))
    for index, pose in enumerate(moves.poses):
        arrives = board.hex_at(pose["hex"]) == order.destination and pose["facing"] == order.facing
        if arrives and int(pose["pace"]) < Pace.JUMP:
            return moves.order(index).steps
    raise IllegalOrderError(f"{unit.name} cannot reach {order.destination} facing that way.")
