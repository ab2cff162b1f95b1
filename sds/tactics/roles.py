"""How a unit plays the role that the objectives give it: its tactic, and where it goes."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf

from sds.battle.hexes import Hex, middle
from sds.battle.state import Battle
from sds.battle.unit import Unit
from sds.formations.tactic import Tactic
from sds.objectives.groups import hexes_to, nearest_edges
from sds.objectives.plan import Plan, Role, Task, pace_of, rounds_to_edge
from sds.objectives.wording import describe
from sds.tactics.ground import enemy_ground
from sds.tactics.intent import Intent
from sds.tactics.play import gap

_TACTICS = {
    Role.RUN: Tactic.WITHDRAW,
    Role.EVADE: Tactic.BREAK,
    Role.HOLD: Tactic.CONTROL,
    Role.BLOCK: Tactic.ENGAGE,
    Role.HUNT: Tactic.ADVANCE,
    Role.ESCORT: Tactic.SCREEN,
}
_CAUSES = {
    Role.RUN: "it runs for the edge",
    Role.EVADE: "it keeps clear of the enemy",
    Role.HOLD: "it holds ground",
    Role.BLOCK: "it blocks the way to the edge",
    Role.HUNT: "it hunts against the clock",
    Role.ESCORT: "it escorts its friends",
}
_STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}

# Each haste is a factor on how keenly a unit goes to a hex that a player has ordered.
_RUNNING, _RUNNING_LATE, _LINGERING = 1.0, 8.0, 0.2
_HOLDING, _BLOCKING, _EVADING = 1.5, 0.25, 0.15
_BLOCKING_SLACK, _REFUGE_SLACK = 3, 3  # hexes
_PRESSING_ROUNDS = 8
"""With fewer rounds than this left, a hunter's impatience grows."""


def task_of(units: Sequence[Unit], plan: Plan) -> Task | None:
    """A task of the role that most of some units have."""
    tasks = [plan.tasks[unit.id] for unit in units if unit.id in plan.tasks]
    roles = Counter(task.role for task in tasks)
    return max(tasks, key=lambda task: roles[task.role], default=None)


def tactic_for(task: Task, battle: Battle) -> tuple[str, str] | None:
    """A role's tactic and its cause. A hunter with time in hand keeps to its own."""
    if task.role is Role.HUNT and task.rounds > _PRESSING_ROUNDS:
        return None
    whose = "the objective is" if task.objective.ours else "the enemy's objective is"
    return _TACTICS[
        task.role
    ], f"{_CAUSES[task.role]}: {whose} to {describe(task.objective, battle)}"


def playing(intent: Intent, unit: Unit, task: Task, battle: Battle) -> Intent:
    """A unit's intent, as its task changes it."""
    return _PLAYS[task.role](intent, unit, task, battle)


def _run(intent: Intent, unit: Unit, task: Task, battle: Battle) -> Intent:
    """It risks more fire the fewer rounds it has to spare. One that may not leave yet gives ground
    slowly, so as to be on the edge when it may."""
    objective = task.objective
    needs, waits = rounds_to_edge(unit, objective.edge, battle), objective.from_round - battle.round
    haste = max(_RUNNING_LATE / (1 + max(task.rounds - needs, 0)), _RUNNING)
    return replace(
        intent,
        exit=objective.edge or "NEAREST",
        lingers=waits > 0,
        haste=_LINGERING if waits > needs else haste,
        pressure=0.0,
    )


def _evade(intent: Intent, unit: Unit, _: Task, battle: Battle) -> Intent:
    refuge = _refuge(unit, battle)
    return replace(intent, goal=refuge, slack=_REFUGE_SLACK, haste=_EVADING, pressure=0.0)


def _refuge(unit: Unit, battle: Battle) -> Hex:
    """The corner that it can reach longest before the enemy can."""
    board, foes = battle.board, [e.at.hex for e in battle.combatants] or [enemy_ground(battle)]
    start = unit.at.hex if unit.stance else None
    return max(
        (Hex(x, y) for x in (0, board.width - 1) for y in (0, board.height - 1)),
        key=lambda c: 2 * min(map(c.distance, foes)) - (c.distance(start) if start else 0),
    )


def _hold(intent: Intent, _: Unit, task: Task, __: Battle) -> Intent:
    if task.area is None:
        return intent
    return replace(intent, goal=task.area.hex, slack=task.area.radius, haste=_HOLDING, pressure=0.0)


def _hunt(intent: Intent, _: Unit, task: Task, __: Battle) -> Intent:
    pressure = max(intent.pressure, _PRESSING_ROUNDS - task.rounds)
    return replace(intent, attack=intent.attack | (task.units - intent.spare), pressure=pressure)


def _block(intent: Intent, unit: Unit, task: Task, battle: Battle) -> Intent:
    """It keeps a move ahead of the runners. One that is left behind, or whose runners may not
    leave yet, goes after them."""
    edge, board = task.objective.edge, battle.board
    runners = [enemy for enemy in battle.combatants if enemy.id in task.units and enemy.mobile]
    hunting = _hunt(intent, unit, task, battle)
    if not runners or unit.stance is None:
        return hunting
    centre = middle([runner.at.hex for runner in runners])
    edge = edge or nearest_edges(centre, board)[0]
    if hexes_to(edge, unit.at.hex, board) > hexes_to(edge, centre, board):
        return hunting
    ahead = middle([_further(r, edge, 1 if r.done else 2, battle) for r in runners])
    return replace(hunting, goal=ahead, slack=_BLOCKING_SLACK, haste=_BLOCKING)


def _further(runner: Unit, edge: str, moves: int, battle: Battle) -> Hex:
    (east, south), start = _STEPS[edge], runner.at.hex
    hexes = min(round(moves * pace_of(runner)), hexes_to(edge, start, battle.board))
    return Hex(start.x + east * hexes, start.y + south * hexes)


def _escort(intent: Intent, _: Unit, task: Task, battle: Battle) -> Intent:
    wards = [friend for friend in battle.friends if friend.id in task.units]
    ward = min(wards, key=lambda ward: gap([ward], battle.combatants), default=None)
    return replace(intent, ward=ward, pressure=intent.pressure if task.rounds == inf else 0.0)


_PLAYS: dict[Role, Callable[[Intent, Unit, Task, Battle], Intent]] = {
    Role.RUN: _run,
    Role.EVADE: _evade,
    Role.HOLD: _hold,
    Role.BLOCK: _block,
    Role.HUNT: _hunt,
    Role.ESCORT: _escort,
}
