"""The deployment turn: where a unit starts."""

from collections.abc import Sequence

import numpy as np

from sds.battle.footing import BARRED, chassis_of, footing_for
from sds.battle.hexes import FACING_NAMES, Hex, middle
from sds.battle.jit import Array
from sds.battle.orders import DeployOrder
from sds.battle.sight import bearing_to, nearest_facing
from sds.battle.state import Battle
from sds.battle.terrain import cells, distances
from sds.battle.unit import Unit
from sds.errors import SdsError
from sds.planner.briefing import Briefing
from sds.planner.decision import RUNNERS_UP, Activation, Choice
from sds.planner.moving import routes
from sds.planner.moving.shelling import blast_damage
from sds.planner.terms import under
from sds.planner.ties import ranking
from sds.planner.valuing.perils import perils
from sds.tactics.ground import enemy_ground
from sds.tactics.intent import Intent
from sds.tactics.plays import PLAYBOOK

_STAKE = 0.08  # a middling Mek's round of fire, in Meks
_SAFE_GAP = 12  # hexes from the enemy inside which a start is no longer better for being nearer
_NEAR_THE_FRONT = 3
_ROOM_IN_A_FORCE, _ROOM_BETWEEN_FORCES = 2, 5
_MOST_LEVELS = 3
_LEAST_APPROACH = 0.02
_ELBOW_ROOM = 2  # hexes between friends, so that one shell or one street does not hold them all
_DEPTH_OF_THE_LINE = 3
_REAR_S_HASTE, _MOSTLY = 0.25, 0.5
_CROWDING, _A_HEX_TO_THE_REAR = 0.3, 0.1  # in rounds of fire
_TRAPPED = 3.0  # in rounds of fire
# A start lasts longer than a move, so each of these weights counts for more.
_DANGER_FACTOR, _HEIGHT_FACTOR, _WATER_FACTOR, _COHESION_FACTOR = 3, 2, 5, 2
_FACING_FOR_AN_EDGE = {"N": "N", "E": "SE", "S": "S", "W": "NW"}


def plan_deployment(briefing: Briefing) -> Activation:
    """Deploy the slowest unit first, so that the force forms on it and the fast ones see more."""
    battle, board = briefing.battle, briefing.battle.board
    actors = [actor for actor in briefing.turn.actors if actor.deployable]
    if not actors:
        raise SdsError("no unit in the request has a hex that it may deploy on")
    actor = min(actors, key=lambda actor: battle.by_id[actor.unit].mobility.walk)
    unit = battle.by_id[actor.unit]
    intent = briefing.intent(unit)
    foes = [enemy.at.hex for enemy in battle.enemies]
    front = middle(foes) if foes else enemy_ground(battle)
    hexes = np.array([board.index(place) for place in actor.deployable])
    goal = intent.goal or _objective(battle, intent, actor.deployable, front)
    terms = _terms(briefing, unit, intent, hexes, front, goal)
    scores = np.sum(list(terms.values()), axis=0)

    def choice(place: int) -> Choice:
        start = actor.deployable[place]
        facing = _facing(start, goal, intent.exit)
        weighed = tuple((name, float(term[place])) for name, term in terms.items() if term[place])
        summary = f"deploy in {start}, facing {FACING_NAMES[facing]}"
        return Choice(summary, weighed, (start,), facing)

    chosen, *runners_up = map(choice, ranking(scores)[: 1 + RUNNERS_UP].tolist())
    order = DeployOrder(chosen.path[-1], chosen.facing)
    heat_map = tuple(zip(actor.deployable, scores.tolist(), strict=True))
    return Activation(unit.id, order, intent.tactic, (chosen, *runners_up), heat_map)


def _objective(battle: Battle, intent: Intent, zone: Sequence[Hex], front: Hex) -> Hex:
    """A tactic chooses only once an enemy is on the board, since one that deploys later would
    follow. It does not choose for a force that a player has sent round by one side."""
    choose = PLAYBOOK[intent.tactic].deploys_toward
    if not (choose and battle.enemies) or intent.flank:
        return front
    return choose(battle, middle([unit.at.hex for unit in intent.comrades] or zone), front)


def _terms(
    briefing: Briefing, unit: Unit, intent: Intent, hexes: Array, front: Hex, goal: Hex
) -> dict[str, Array]:
    battle, board = briefing.battle, briefing.battle.board
    weights, grid = under(briefing.weights, intent.tactic), cells(board)
    ground, cell = footing_for(board, chassis_of(board, unit))[hexes], grid.ravel()[hexes]
    if intent.exit:
        route = routes.toward_edge(board, unit, intent.exit)[hexes]
    else:
        toward = routes.toward_hex if intent.goal else routes.toward_post
        route = toward(board, unit, goal, _NEAR_THE_FRONT)[hexes]
    too_near = np.maximum(_SAFE_GAP - distances(grid, board.index(front), hexes), 0)
    trapped = (ground["cost"] == BARRED) & (ground["road"] == 0) & (not unit.can.flies)
    hazards = perils(board, unit)[hexes]
    unfit = trapped * _TRAPPED + hazards["entering"] + hazards["staying"]
    levels = cell["level"].clip(-_MOST_LEVELS, _MOST_LEVELS)
    terms = {
        "approach": -max(weights["approach"], _LEAST_APPROACH) * (route - route.min()),
        "danger": -_DANGER_FACTOR * weights["approach"] * too_near,
        "cover": weights["cover"] * np.minimum(cell["leaves"], 1),
        "height": _HEIGHT_FACTOR * weights["height"] * levels,
        "footing": -unfit - _WATER_FACTOR * weights["water"] * ground["wet"],
    }
    if company := intent.comrades or battle.friends:
        in_front = [friend for friend in company if not _belongs_behind(briefing, friend)]
        company = tuple(in_front) or company
        centre = board.index(middle([friend.at.hex for friend in company]))
        room = _ROOM_IN_A_FORCE if intent.comrades else _ROOM_BETWEEN_FORCES
        stray = np.maximum(distances(grid, centre, hexes) - room, 0)
        terms["cohesion"] = -_COHESION_FACTOR * briefing.weights["cohesion"] * stray
    if battle.friends:
        friends = np.array([[board.index(friend.at.hex)] for friend in battle.friends])
        crowded = np.maximum(_ELBOW_ROOM - distances(grid, friends, hexes).min(axis=0), 0)
        terms["spacing"] = -_CROWDING * crowded
    if battle.shells:
        blast = blast_damage(board, battle.shells)[hexes] * briefing.appraise(unit).blast_rate
        terms["shells"] = -weights["shells"] * blast / _STAKE
    if unit.can.squad:
        protection = np.maximum(1 - ground["exposure"], np.minimum(cell["leaves"], 1) / 2)
        terms["shelter"] = weights["shelter"] * protection
    if _belongs_behind(briefing, unit) and not intent.exit:
        terms["approach"] = terms["approach"] * _REAR_S_HASTE
        rows = routes.rows_from(board, briefing.command.home_edge())[hexes]
        terms["standoff"] = -_A_HEX_TO_THE_REAR * np.minimum(rows, _DEPTH_OF_THE_LINE)
    if weights["foothold"]:
        terms["foothold"] = -weights["foothold"] * routes.toward_cover(board, unit)[hexes]
    return {name: _STAKE * term for name, term in terms.items()}


def _belongs_behind(briefing: Briefing, unit: Unit) -> bool:
    """Whether a unit has no weapon, or does most of its harm with long-range missiles."""
    appraisal = briefing.appraise(unit)
    return not unit.armed or (
        not unit.can.upright and appraisal.lobs.max() > _MOSTLY * appraisal.volleys.max()
    )


def _facing(start: Hex, toward: Hex, edge: str | None) -> int:
    if edge in _FACING_FOR_AN_EDGE:
        return FACING_NAMES.index(_FACING_FOR_AN_EDGE[edge])
    return nearest_facing(bearing_to(start, toward))
