"""The deployment turn: where a unit starts."""

import numpy as np

from sds.battle.hexes import FACING_NAMES, Hex, middle
from sds.battle.jit import Array
from sds.battle.orders import DeployOrder
from sds.battle.sight import bearing
from sds.battle.terrain import cells, distances, footing, locomotion
from sds.battle.unit import Unit
from sds.errors import SdsError
from sds.planner import routes
from sds.planner.decision import Activation, Choice
from sds.planner.table import Table
from sds.planner.ties import ranking
from sds.planner.weights import under
from sds.tactics.command import Intent
from sds.tactics.search import enemy_ground

_STAKE = 0.08  # a middling Mek's round of fire, in Meks
_SAFE_GAP = 12  # hexes from the enemy inside which a start is no longer better for being nearer


def plan_deployment(table: Table) -> Activation:
    """Deploy the slowest unit first, so that the force forms on it and the fast ones see more."""
    battle, board = table.battle, table.battle.board
    actors = [actor for actor in table.turn.actors if actor.deployable]
    if not actors:
        raise SdsError("no unit in the request has a hex that it may deploy on")
    actor = min(actors, key=lambda actor: battle.by_id[actor.unit].mobility.walk)
    unit = battle.by_id[actor.unit]
    intent = table.command.intent(unit)
    foes = [enemy.at.hex for enemy in battle.enemies]
    front = middle(foes) if foes else enemy_ground(battle)
    hexes = np.array([board.index(place) for place in actor.deployable])
    terms = _terms(table, unit, intent, hexes, front)
    scores = np.sum(list(terms.values()), axis=0)
    choices = []
    for place in ranking(scores)[:4].tolist():
        start = actor.deployable[place]
        facing = _facing(start, intent.goal or front, intent.exit)
        weighed = tuple((name, float(term[place])) for name, term in terms.items() if term[place])
        summary = f"deploy in {start}, facing {FACING_NAMES[facing]}"
        choices.append(Choice(summary, weighed, (start,), facing))
    order = DeployOrder(choices[0].path[0], choices[0].facing)
    heat_map = tuple(zip(actor.deployable, scores.tolist(), strict=True))
    return Activation(unit.id, order, intent.tactic, tuple(choices), heat_map)


def _terms(table: Table, unit: Unit, intent: Intent, hexes: Array, front: Hex) -> dict[str, Array]:
    battle, board = table.battle, table.battle.board
    weights, grid = under(table.weights, intent.tactic), cells(board)
    ground = footing(board, locomotion(unit.mobility.mode))[hexes]
    if intent.exit:
        route = routes.toward_edge(board, unit, intent.exit)[hexes]
    else:
        route = routes.toward_hex(board, unit, intent.goal or front, 3)[hexes]
    gap = distances(grid, board.index(front), hexes)
    unfit = ((ground["cost"] == 0) & (ground["road"] == 0)) * 3.0 + ground["peril"]
    terms = {
        "approach": -max(weights.approach, 0.02) * (route - route.min()),
        "danger": -3 * weights.approach * np.maximum(_SAFE_GAP - gap, 0),
        "cover": weights.cover * np.minimum(grid["leaves"].ravel()[hexes], 1),
        "height": 2 * weights.height * np.clip(grid["level"].ravel()[hexes], -3, 3),
        "footing": -unfit - 5 * weights.water * ground["wet"],
    }
    company = intent.comrades or battle.friends
    if company:
        centre = board.index(middle([friend.at.hex for friend in company]))
        room = 2 if intent.comrades else 5
        stray = np.maximum(distances(grid, centre, hexes) - room, 0)
        terms["cohesion"] = -2 * table.weights.cohesion * stray
    if weights.foothold:
        terms["foothold"] = -weights.foothold * routes.toward_cover(board, unit)[hexes]
    return {name: _STAKE * term for name, term in terms.items()}


def _facing(start: Hex, toward: Hex, edge: str | None) -> int:
    if edge in ("N", "E", "S", "W"):
        return {"N": 0, "E": 2, "S": 3, "W": 5}[edge]
    dq, dr = toward.x - start.x, (toward.y - toward.x // 2) - (start.y - start.x // 2)
    return (bearing(dq, dr) + 30) // 60 % 6
