"""The movement turn: which unit moves, and where."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sds.battle.hexes import FACING_NAMES
from sds.battle.jit import Array
from sds.battle.moves import GAITS, JUMP, RUN, STILL, WALK, Moves, occupancy, reach
from sds.battle.orders import MoveOrder
from sds.battle.terrain import cells, distances
from sds.battle.unit import Allegiance, Unit
from sds.planner import routes
from sds.planner.decision import Activation, Choice
from sds.planner.exchange import FEARED, FLANK, GUNS, KICKS, LOBS, RISKED, SEEN
from sds.planner.position import Ground, position_terms
from sds.planner.scene import Scene, nearest, stake_of
from sds.planner.table import Table, appetite
from sds.planner.ties import best_index, best_of, ranking
from sds.planner.weights import Weights, under
from sds.tactics.command import Intent

_RUNNERS_UP = 3
_FINALISTS_A_HEX = 3
_BOLDER = 0.2  # how much each round of pressure discounts enemy fire


@dataclass(frozen=True, eq=False)
class _Mover:
    """A unit's moves, scored on position alone."""

    unit: Unit
    intent: Intent
    weights: Weights
    stake: float
    moves: Moves
    terms: dict[str, Array]
    position: Array


@dataclass(frozen=True, eq=False)
class _Verdict:
    """A unit's moves, scored in full. `terms` are those of the finalists."""

    mover: _Mover
    rough: Array
    finalists: Array
    terms: dict[str, Array]
    scores: Array
    gain_by_waiting: float


def plan_move(table: Table) -> Activation:
    """Move the unit that has least to gain from seeing more of the enemy's moves first."""
    battle, budget = table.battle, table.budget
    actors = _shortlist(table)
    for unit in actors:
        if parting := _parting(table, unit):
            return parting
    others = [unit for unit in battle.friends if unit not in actors and unit.kind != "pilot"]
    friends = (*actors, *nearest(others, actors, budget.friends - len(actors)))
    if not budget.cooperates:
        friends = actors
    enemies = _opponents(table, actors)
    stake = stake_of(table, (*friends, *enemies))
    waiting = [u for u in friends if u.allegiance is Allegiance.OWN and not u.done]
    planning = dict.fromkeys((*actors, *waiting[: budget.actors]))
    movers = {unit: _mover(table, unit, enemies, stake) for unit in planning}
    scene = None
    if enemies:
        planned = {u: m.moves.poses[[best_index(m.position)]] for u, m in movers.items()}
        scene = Scene(table, friends, planned, enemies, stake)
    verdicts = [_judge(table, scene, movers[unit]) for unit in actors]
    return _explain(table, best_of(verdicts, lambda verdict: -verdict.gain_by_waiting))


def _shortlist(table: Table) -> tuple[Unit, ...]:
    """The units worth weighing: one with least to learn by a rough guess, and its neighbours."""
    battle, turn = table.battle, table.turn
    units = [battle.by_id[actor.unit] for actor in turn.actors]
    if retrying := [unit for unit in units if any(r.unit == unit.id for r in turn.rejected)]:
        return (retrying[0],)
    if table.budget.actors == 1 or len(units) <= table.budget.actors:
        return tuple(units[: table.budget.actors])
    board = battle.board
    unmoved = [board.index(e.at.hex) for e in battle.enemies if not e.done] or [0]
    places = np.array([board.index(unit.at.hex) for unit in units])
    gaps = distances(cells(board), np.array(unmoved)[:, None], places).min(axis=0)
    speeds = np.array([max(unit.mobility.run, unit.mobility.jump) for unit in units])
    first = units[int(np.argmax(gaps - speeds + 100 * (speeds <= 1)))]
    others = [unit for unit in units if unit is not first]
    return (first, *nearest(others, [first], table.budget.actors - 1))


def _opponents(table: Table, actors: Sequence[Unit]) -> tuple[Unit, ...]:
    """The nearest enemies, and any that orders have named."""
    fighting = [enemy for enemy in table.battle.enemies if enemy.kind != "pilot"]
    intent, most = table.command.intent(actors[0]), table.budget.enemies
    named = nearest([enemy for enemy in fighting if enemy.id in intent.attack], actors, 1)
    wanted = nearest([enemy for enemy in fighting if enemy.id not in intent.spare], actors, 1)
    return tuple(dict.fromkeys((*nearest(fighting, actors, most), *wanted, *named)))


def _parting(table: Table, unit: Unit) -> Activation | None:
    """The order for a unit that has nothing to weigh: it leaves, ejects or is only a pilot."""
    intent, stance, board = table.command.intent(unit), unit.at, table.battle.board
    refused = any(rejection.unit == unit.id for rejection in table.turn.rejected)
    stranded = not (unit.mobility.walk or unit.mobility.jump) and not (
        unit.heat and unit.heat.level >= 5 and unit.mobility.cool_walk
    )
    stranded |= stance.prone and ("cannot_stand" in unit.traits or unit.crew.piloting > 12)
    armed = any(weapon.loads for weapon in unit.weapons)
    steps: tuple[str, ...]
    if unit.kind == "pilot":
        steps, summary = (), "waits to be picked up"
    elif refused:
        return None
    elif (
        intent.exit and "may_flee" in unit.traits and routes.on_edge(board, stance.hex, intent.exit)
    ):
        steps, summary = ("flee",), "leaves the board"
    elif (
        "may_eject" in unit.traits
        and unit.kind == "mek"
        and stranded
        and (intent.exit or not armed)
    ):
        steps, summary = ("eject",), "ejects"
    else:
        return None
    choice = Choice(summary, (), (stance.hex,), stance.facing)
    return Activation(
        unit.id, MoveOrder(steps, stance.hex, stance.facing), intent.tactic, (choice,)
    )


def _mover(table: Table, unit: Unit, enemies: tuple[Unit, ...], stake: float) -> _Mover:
    intent = table.command.intent(unit)
    moves = _allowed(table, unit)
    weights = under(table.weights, intent.tactic)
    terms = position_terms(Ground(table, unit, intent, moves.poses, enemies, stake), weights)
    return _Mover(unit, intent, weights, stake, moves, terms, np.sum(list(terms.values()), axis=0))


def _allowed(table: Table, unit: Unit) -> Moves:
    """A unit's moves, less those like any that MegaMek has refused in this turn."""
    battle, board = table.battle, table.battle.board
    taken = occupancy(board, unit, (*battle.friends, *battle.enemies))
    refused = [rejection for rejection in table.turn.rejected if rejection.unit == unit.id]
    moves = reach(board, unit, taken)
    poses = moves.poses
    allowed = poses["gait"] <= (JUMP + 1 if table.budget.nimble else WALK)
    for rejection in refused:
        move = rejection.move
        if move.jump and move.destination:
            reached = unit.at.hex.distance(move.destination)
            allowed &= (poses["gait"] < JUMP) | (poses["hexes"] < reached)
        elif not move.jump:
            allowed &= ~moves.beginning(move.steps[: rejection.legal_steps + 1])
    if len(refused) >= 2:
        allowed &= (poses["gait"] != RUN) & (poses["hexes"] <= (len(refused) == 2))
    allowed |= poses["gait"] == STILL
    return moves if allowed.all() else Moves(board, poses[allowed], moves.nodes)


def _judge(table: Table, scene: Scene | None, mover: _Mover) -> _Verdict:
    """Score every move against a few replies, and the best of them against all."""
    poses, position = mover.moves.poses, mover.position
    worth = table.appraise(mover.unit).worth
    if scene is None:
        best = _finalists(poses, position, _RUNNERS_UP * _FINALISTS_A_HEX + 1)
        terms = {name: term[best] for name, term in mover.terms.items()}
        return _Verdict(mover, position, best, terms, position[best], 0.0)
    replies = scene.replies(mover.unit)
    expected, by_scene = scene.glance(replies, poses)
    exchange = _exchange_terms(table, scene, mover, expected, replies.support)
    rough = position + np.sum(list(exchange.values()), axis=0)
    best = _finalists(poses, rough, table.budget.finalists)
    terms = _exchange_terms(table, scene, mover, scene.study(replies, poses[best]), replies.support)
    terms |= {name: term[best] for name, term in mover.terms.items()}
    outcomes = position[:, None] + by_scene[0] - mover.weights.fire_taken * by_scene[1]
    hindsight = outcomes.max(axis=0).mean() - outcomes.mean(axis=1).max()
    gain = float(hindsight) + table.weights.keep_heavy * worth * mover.stake * (len(poses) > 1)
    return _Verdict(mover, rough, best, terms, np.sum(list(terms.values()), axis=0), gain)


def _finalists(poses: Array, scores: Array, most: int) -> Array:
    """The indices of the best poses, no more than a few in any hex, in order of hex."""
    ranked = ranking(scores)[: most * 8]
    counts: dict[int, int] = {}
    chosen = []
    for index, place in zip(ranked.tolist(), poses["hex"][ranked].tolist(), strict=True):
        counts[place] = counts.get(place, 0) + 1
        if counts[place] <= _FINALISTS_A_HEX:
            chosen.append(index)
            if len(chosen) == most:
                break
    return np.array(sorted(chosen))


def _exchange_terms(
    table: Table, scene: Scene, mover: _Mover, expected: Array, support: Array
) -> dict[str, Array]:
    """Weigh the outlook of each pose. A unit has one target, and fears each gun only as far as
    that gun has no better mark among its friends."""
    weights, intent, budget = mover.weights, mover.intent, table.budget
    wanted = np.array([appetite(intent, enemy) for enemy in scene.enemies])
    parts = np.ascontiguousarray(expected.T, np.float64)
    guns = parts[GUNS] * wanted[:, None]
    shared = (support / (support + mover.stake))[:, None]
    best = guns.max(axis=0)
    terms = {
        "fire_dealt": weights.fire_dealt * best,
        "other_targets": weights.other_targets * (guns.sum(axis=0) - best),
        "focus": weights.focus * (guns * shared).max(axis=0),
    }
    if budget.strikes:
        terms["kicks"] = weights.kicks * (parts[KICKS] * wanted[:, None]).max(axis=0)
    if table.battle.rules.indirect_fire and parts[LOBS].any():
        lobbed = (parts[LOBS] * wanted[:, None]).max(axis=0)
        terms["indirect"] = weights.indirect * np.maximum(lobbed - best, 0)
    if budget.wary:
        alone = min(weights.singled_out, 1.0)
        taken = (1 - alone) * parts[FEARED].sum(axis=0) + alone * parts[RISKED].sum(axis=0)
        share = np.minimum(taken / table.appraise(mover.unit).worth, 1.0)
        caution = -weights.fire_taken / (1 + _BOLDER * weights.impatience * intent.pressure)
        terms["fire_taken"] = caution * taken
        terms["overexposure"] = caution * weights.overexposure * taken * share
    if weights.flanking:
        terms["flanking"] = weights.flanking * (parts[FLANK] * wanted[:, None]).max(axis=0)
    if weights.exposure:
        terms["exposure"] = -weights.exposure * mover.stake * parts[SEEN].sum(axis=0)
    if weights.sighting:
        terms["sighting"] = weights.sighting * mover.stake * parts[SEEN].max(axis=0)
    return terms


def _explain(table: Table, verdict: _Verdict) -> Activation:
    mover, board = verdict.mover, table.battle.board
    poses = mover.moves.poses
    ranked = ranking(verdict.scores)
    by_hex: dict[int, int] = {}
    for place in ranked.tolist():
        by_hex.setdefault(int(poses["hex"][verdict.finalists[place]]), place)
    shown = list(by_hex.values())[: 1 + _RUNNERS_UP]
    hexes, starts = np.unique(poses["hex"], return_index=True)
    rough = np.minimum(np.maximum.reduceat(verdict.rough, np.sort(starts)), verdict.scores.max())
    heat_map = dict(zip(hexes[np.argsort(starts)].tolist(), rough.tolist(), strict=True))
    heat_map |= {index: float(verdict.scores[place]) for index, place in by_hex.items()}
    return Activation(
        mover.unit.id,
        mover.moves.order(verdict.finalists[ranked[0]]),
        mover.intent.tactic,
        tuple(_choice(verdict, place) for place in shown),
        tuple((board.hex_at(index), score) for index, score in heat_map.items()),
    )


def _choice(verdict: _Verdict, place: int) -> Choice:
    moves, index = verdict.mover.moves, verdict.finalists[place]
    pose = moves.poses[index]
    path = moves.route(index, verdict.mover.unit.at.hex)
    verb = "lie" if pose["prone"] else GAITS[pose["gait"]]
    where = "in" if pose["gait"] == STILL else "to"
    return Choice(
        f"{verb} {where} {path[-1]}, facing {FACING_NAMES[pose['facing']]}",
        tuple((name, float(term[place])) for name, term in verdict.terms.items() if term[place]),
        path,
        int(pose["facing"]),
    )
