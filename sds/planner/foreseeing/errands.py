"""Where its objectives draw an enemy that has yet to move."""

from sds.battle.jit import Array
from sds.battle.unit import Unit
from sds.objectives.plan import Role
from sds.planner.briefing import Briefing
from sds.planner.moving import routes

_A_POINT_NEARER = 0.5  # in rounds of fire
_FARTHEST = 30  # movement points


def draw_of_task(briefing: Briefing, enemy: Unit, hexes: Array) -> Array | float:
    """In rounds of fire, the appeal of each hex to an enemy with an edge or an area to reach."""
    task, board = briefing.command.enemy_plan.tasks.get(enemy.id), briefing.battle.board
    if task and task.area:
        field = routes.toward_hex(board, enemy, task.area.hex, task.area.radius)
    elif task and task.role is Role.RUN:
        field = routes.toward_edge(board, enemy, task.objective.edge or "NEAREST")
    else:
        return 0.0
    behind: Array = (field[hexes] - field[hexes].min()).clip(max=_FARTHEST)
    return -_A_POINT_NEARER * behind
