"""What objectives ask of each unit in a round, in terms that the quick policy can use."""

from collections.abc import Sequence

from sds.battle.footing import BARRED
from sds.battle.jit import Array
from sds.battle.sight import cell_at, span
from sds.battle.state import Battle
from sds.battle.unit import Unit
from sds.objectives.groups import EDGES
from sds.objectives.judge import Standing
from sds.objectives.plan import Role, Task, plan_for, rounds_to_edge
from sds.rules.combatant import Combatant
from sds.rules.compiling import rule
from sds.rules.records import Rough, StateRow, Wide, rows
from sds.rules.state import State

_A_MEK = 1300  # in Battle Value
_RUNNING, _LINGERING, _HOLDING, _CHASING = 6.0, 1.0, 9.0, 1.5
_CHASING_RANGE = 3
_NORTH, _EAST, _SOUTH, _WEST = (1 << bit for bit in range(len(EDGES)))


class Errand(StateRow):
    """A unit that no objective concerns has all zeros."""

    prize: Rough  # the share by which objectives raise its worth
    pull: Rough  # the cost, in points of damage, of each hex from its goal
    edges: int  # a bit for each edge that is its goal. With none, its goal is round `hex`
    hex: Wide
    radius: int
    leaves: bool  # whether it leaves the board once it is at its goal
    shy: bool  # whether it keeps away from the enemy


def errands_of(battle: Battle, standings: Sequence[Standing], ids: Sequence[int]) -> Array:
    """An `Errand` for the unit with each id, on either side."""
    errands: Array = rows(Errand, len(ids))
    ours, theirs = (plan_for(battle, standings, side) for side in (True, False))
    tasks = ours.tasks | theirs.tasks
    for errand, unit in zip(errands, (battle.by_id[number] for number in ids), strict=True):
        errand.prize = ours.prizes.get(unit.id, 0.0) * _A_MEK / (unit.battle_value + 1)
        if unit.on_board and unit.id in tasks:
            _send(errand, unit, tasks[unit.id], battle)
    return errands


def _send(errand: Errand, unit: Unit, task: Task, battle: Battle) -> None:
    objective = task.objective
    if task.area:
        errand.pull, errand.radius = _HOLDING, task.area.radius
        errand.hex = battle.board.index(task.area.hex)
    elif task.role is Role.RUN:
        waits = objective.from_round - battle.round
        early = waits > rounds_to_edge(unit, objective.edge, battle)
        errand.pull, errand.leaves = _LINGERING if early else _RUNNING, waits <= 0
        errand.edges = sum(1 << at for at, edge in enumerate(EDGES) if objective.edge in edge)
    elif task.role in (Role.HUNT, Role.BLOCK):
        quarry = [other.at.hex for other in battle.units if other.id in task.units and other.stance]
        if quarry:
            errand.pull, errand.radius = _CHASING, _CHASING_RANGE
            errand.hex = battle.board.index(min(quarry, key=unit.at.hex.distance))
    else:
        errand.shy = task.role is Role.EVADE


@rule
def is_goal(state: State, unit: Combatant, errand: Errand, index: int) -> bool:
    height, width = state.grid.shape
    if state.footing[unit.layer, index]["cost"] == BARRED and index != unit.hex:
        return False
    if errand.edges:
        y, x = index // width, index % width
        on = _NORTH * (y == 0) | _EAST * (x == width - 1) | _SOUTH * (y == height - 1)
        return bool((on | _WEST * (x == 0)) & errand.edges)
    here, there = cell_at(state.grid, index), cell_at(state.grid, errand.hex)
    return bool(span(there["q"] - here["q"], there["r"] - here["r"]) <= errand.radius)
