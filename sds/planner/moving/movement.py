"""The movement turn: which unit moves, and where."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from sds.battle.endings import order_to, with_drops
from sds.battle.hexes import FACING_NAMES
from sds.battle.jit import Array, Record
from sds.battle.moves import Moves
from sds.battle.poses import Pace
from sds.battle.terrain import cells, distances
from sds.battle.unit import Allegiance, Unit
from sds.battle.words import Step, Trait
from sds.planner.briefing import Briefing
from sds.planner.character import in_character
from sds.planner.decision import RUNNERS_UP, Activation, Choice, counted
from sds.planner.foreseeing.scene import Opposition, Scene, nearest, stake_of
from sds.planner.moving.candidates import Candidates, Exchange
from sds.planner.moving.chores import may_try, should_unjam, with_chores
from sds.planner.moving.legal_moves import allowed_moves
from sds.planner.moving.parting import parting_order
from sds.planner.moving.rams import ram_options
from sds.planner.moving.remembering import remember_move
from sds.planner.moving.transport import Stop, next_stop
from sds.planner.moving.waiting import CLAIMS, claims_to_wait
from sds.planner.terms import TERMS, exchange_terms, position_terms, under
from sds.planner.ties import TIE, best_index, ranking
from sds.planner.valuing.swarms import swarm_on

_FINALISTS_A_HEX = 3
_POSES_SIFTED_A_FINALIST = 8
_ROOTED_GOES_FIRST = 100
_OWN_ATTACKS = frozenset(name for name, term in TERMS.items() if term.attacks)
_VERBS = dict(zip(Pace, ("stay in", "walk to", "run to", "jump to", "jump to"), strict=True))

Noise = Callable[[Mapping[str, Array], Candidates], Array]
"""Given the terms of some options, says what to add to their scores. Tuning strays by it."""


@dataclass(frozen=True, eq=False)
class _Mover:
    """A unit's moves, scored on position alone."""

    candidates: Candidates
    moves: Moves
    terms: dict[str, Array]
    position: Array
    stop: Stop | None


@dataclass(frozen=True, eq=False)
class _Estimate:
    """A unit's moves, scored against a sample of the enemy's replies."""

    mover: _Mover
    opposition: Opposition | None
    scores: Array
    claims: Callable[[], Sequence[float]]
    """Works out its reasons to wait."""


@dataclass(frozen=True, eq=False)
class _Verdict:
    """The best of a unit's moves, scored in full."""

    finalists: Array
    terms: dict[str, Array]
    scores: Array


def plan_move(briefing: Briefing, noise: Noise | None = None) -> Activation:
    """Move the unit that has least to gain from seeing more of the enemy's moves first."""
    actors = _shortlist(briefing)
    for unit in actors:
        if parting := parting_order(briefing, unit):
            return parting
    scene, estimates = _survey(briefing, actors)
    estimate = estimates[0]
    if scene and len(estimates) > 1:
        estimate = _in_concert(scene, _readiest(estimates, noise), estimates)
    verdict = _judge(scene, estimate)
    if noise:
        scores = verdict.scores + noise(verdict.terms, estimate.mover.candidates)
        verdict = replace(verdict, scores=scores)
    chosen = _ramming(scene, estimate, _explain(estimate, verdict))
    remember_move(estimate.mover.candidates, chosen)
    return with_chores(briefing, chosen)


def _readiest(estimates: Sequence[_Estimate], noise: Noise | None) -> _Estimate:
    costs = -np.array([estimate.claims() for estimate in estimates])
    scores = costs.sum(axis=1)
    if noise:
        scores += noise(dict(zip(CLAIMS, costs.T, strict=True)), estimates[0].mover.candidates)
    return estimates[best_index(scores)]


def _in_concert(scene: Scene, first: _Estimate, estimates: Sequence[_Estimate]) -> _Estimate:
    """Look again at a unit's moves, with each friend where its own best move would take it."""
    scene.place(
        {e.mover.candidates.unit: e.mover.moves.poses[[best_index(e.scores)]] for e in estimates}
    )
    return _estimate(scene, first.mover)


def _survey(briefing: Briefing, actors: tuple[Unit, ...]) -> tuple[Scene | None, list[_Estimate]]:
    """The fight round some units, and a first score for each of their moves."""
    battle, budget = briefing.battle, briefing.budget
    others = [unit for unit in battle.friends if unit not in actors and unit.fights]
    friends = (*actors, *nearest(others, actors, budget.friends - len(actors)))
    if not budget.cooperates:
        friends = actors
    enemies = _opponents(briefing, actors)
    stake = stake_of(briefing, (*friends, *enemies))
    waiting = [u for u in friends if u.allegiance is Allegiance.OWN and not u.done]
    planning = dict.fromkeys((*actors, *waiting[: budget.actors]))
    movers = {unit: _mover(briefing, unit, enemies, stake) for unit in planning}
    scene = None
    if enemies:
        planned = {u: m.moves.poses[[best_index(m.position)]] for u, m in movers.items()}
        scene = Scene(briefing, friends, planned, enemies, stake)
    return scene, [_estimate(scene, movers[unit]) for unit in actors]


def _shortlist(briefing: Briefing) -> tuple[Unit, ...]:
    """The units worth weighing: one with least to learn by a rough guess, and its neighbours."""
    battle, turn, most = briefing.battle, briefing.turn, briefing.budget.actors
    units = [battle.by_id[actor.unit] for actor in turn.actors]
    if retrying := [unit for unit in units if any(r.unit == unit.id for r in turn.rejected)]:
        return tuple(retrying[:1])
    if most == 1 or len(units) <= most:
        return tuple(units[:most])
    board = battle.board
    unmoved = [board.index(e.at.hex) for e in battle.enemies if not e.done] or [0]
    places = np.array([board.index(unit.at.hex) for unit in units])
    gaps = distances(cells(board), np.array(unmoved)[:, None], places).min(axis=0)
    speeds = np.array([unit.top_speed for unit in units])
    first = units[int(np.argmax(gaps - speeds + _ROOTED_GOES_FIRST * (speeds <= 1)))]
    others = [unit for unit in units if unit is not first]
    return (first, *nearest(others, [first], most - 1))


def _opponents(briefing: Briefing, actors: Sequence[Unit]) -> tuple[Unit, ...]:
    """The nearest enemies, and any that orders have named. Troops that cling to a unit go where it
    goes, so no move escapes them or gets a shot at them."""
    fighting, (first, *_) = [e for e in briefing.battle.combatants if e.swarming is None], actors
    intent, most = briefing.intent(first), briefing.budget.enemies
    named = nearest([enemy for enemy in fighting if enemy.id in intent.attack], actors, 1)
    wanted = nearest([enemy for enemy in fighting if enemy.id not in intent.spare], actors, 1)
    return tuple(dict.fromkeys((*nearest(fighting, actors, most), *wanted, *named)))


def _mover(briefing: Briefing, unit: Unit, enemies: tuple[Unit, ...], stake: float) -> _Mover:
    intent, moves = briefing.intent(unit), allowed_moves(briefing, unit)
    weights = in_character(under(briefing.weights, intent.tactic), intent.character)
    if _may_drop(briefing, unit):
        moves = with_drops(moves, unit)
    candidates = Candidates(briefing, unit, intent, weights, moves.poses, enemies, stake)
    if stop := next_stop(candidates, moves):
        moves = stop.moves
        candidates = replace(candidates, poses=moves.poses, unloading=stop.leaving)
    terms = position_terms(candidates)
    return _Mover(candidates, moves, terms, _total(terms, len(moves.poses)), stop)


def _may_drop(briefing: Briefing, unit: Unit) -> bool:
    """Whether a Mek is swarmed, and free to throw itself down on the troops."""
    if not (swarm_on(briefing.battle, unit) and may_try(briefing, unit, Step.PRONE)):
        return False
    return not (Trait.STUCK in unit.traits or should_unjam(briefing, unit))


def _total(terms: Mapping[str, Array], poses: int) -> Array:
    total = np.zeros(poses)
    for term in terms.values():
        total += term
    return total


def _estimate(scene: Scene | None, mover: _Mover) -> _Estimate:
    """Score every move against a few replies, and see how much knowing the reply would help."""
    candidates, position = mover.candidates, mover.position
    if scene is None:
        return _Estimate(mover, None, position, tuple)
    opposition = scene.opposition_to(candidates.unit)
    expected, joint = scene.against_sample(opposition, candidates.poses)
    terms = exchange_terms(Exchange(candidates, expected, opposition.support, slice(None)))
    scores = position + _total(terms, len(position))
    claims = partial(claims_to_wait, candidates, joint, position, expected[:, best_index(scores)])
    return _Estimate(mover, opposition, scores, claims)


def _judge(scene: Scene | None, estimate: _Estimate) -> _Verdict:
    """Score the most promising moves against every reply."""
    candidates = estimate.mover.candidates
    best = _finalists(candidates.poses, estimate.scores, candidates.briefing.budget.finalists)
    return _score(scene, estimate, best)


def _score(scene: Scene | None, estimate: _Estimate, best: Array) -> _Verdict:
    candidates = estimate.mover.candidates
    terms = {name: term[best] for name, term in estimate.mover.terms.items()}
    if scene and (opposition := estimate.opposition):
        expected = scene.against_every_reply(opposition, candidates.poses[best])
        terms = exchange_terms(Exchange(candidates, expected, opposition.support, best)) | terms
    return _Verdict(best, terms, _total(terms, len(best)))


def _ramming(scene: Scene | None, estimate: _Estimate, usual: Activation) -> Activation:
    """A charge or a death from above, if one scores more than the best move without. The unit is
    scored as if it stood beside its target, with the ram in place of its other attacks."""
    candidates, (best, *_) = estimate.mover.candidates, usual.choices
    given_up = sum(value for name, value in best.terms if name in _OWN_ATTACKS)
    chosen = usual
    for ram in () if estimate.mover.stop else ram_options(candidates, given_up):
        beside = np.flatnonzero(candidates.hexes == candidates.board.index(ram.waits_in))
        if len(beside):
            verdict = _score(scene, estimate, beside[[best_index(estimate.scores[beside])]])
            terms = {n: term.item() for n, term in verdict.terms.items() if n not in _OWN_ATTACKS}
            worth = counted({"ramming": ram.worth, **terms})
            targets = () if ram.order.ram is None else (ram.order.ram,)
            choice = Choice(ram.summary, worth, ram.path, ram.order.facing, targets)
            if choice.score > best.score + TIE:
                best, choices = choice, (choice, *usual.choices[:RUNNERS_UP])
                chosen = replace(usual, order=ram.order, choices=choices)
    return chosen


def _finalists(poses: Array, scores: Array, most: int) -> Array:
    """The indices of the best poses, no more than a few in any hex, in order of hex."""
    ranked = ranking(scores)[: most * _POSES_SIFTED_A_FINALIST]
    counts: dict[int, int] = {}
    chosen = []
    for index, place in zip(ranked.tolist(), poses["hex"][ranked].tolist(), strict=True):
        counts[place] = counts.get(place, 0) + 1
        if counts[place] <= _FINALISTS_A_HEX:
            chosen.append(index)
            if len(chosen) == most:
                break
    return np.array(sorted(chosen))


def _explain(estimate: _Estimate, verdict: _Verdict) -> Activation:
    """The best move, the best in each of a few other hexes, and a score for every hex."""
    mover, candidates = estimate.mover, estimate.mover.candidates
    hexes = candidates.hexes
    best_in: dict[int, int] = {}
    for finalist in ranking(verdict.scores).tolist():
        best_in.setdefault(int(hexes[verdict.finalists[finalist]]), finalist)
    chosen, *runners_up = list(best_in.values())[: 1 + RUNNERS_UP]
    starts = np.flatnonzero(np.diff(hexes, prepend=-1))
    rough = np.minimum(np.maximum.reduceat(estimate.scores, starts), verdict.scores.max())
    heat_map = dict(zip(hexes[starts].tolist(), rough.tolist(), strict=True))
    heat_map |= {index: float(verdict.scores[finalist]) for index, finalist in best_in.items()}
    order = order_to(mover.moves, candidates.unit, verdict.finalists[chosen])
    return Activation(
        candidates.unit.id,
        mover.stop.added_to(order) if mover.stop else order,
        candidates.intent.tactic,
        tuple(_choice(mover, verdict, finalist) for finalist in (chosen, *runners_up)),
        tuple((candidates.board.hex_at(index), score) for index, score in heat_map.items()),
    )


def _choice(mover: _Mover, verdict: _Verdict, finalist: int) -> Choice:
    index = verdict.finalists[finalist]
    pose = mover.moves.poses[index]
    path = mover.moves.route(index, mover.candidates.unit.at.hex)
    summary = f"{_verb(mover.candidates, pose)} {path[-1]}, facing {FACING_NAMES[pose['facing']]}"
    if pose["prone"] and not mover.candidates.unit.at.prone:
        summary += ", and drop to the ground"
    if mover.stop:
        summary += f", and {mover.stop.deed}"
    values = {name: float(term[finalist]) for name, term in verdict.terms.items()}
    return Choice(summary, counted(values), path, int(pose["facing"]))


def _verb(candidates: Candidates, pose: Record) -> str:
    unit, verb = candidates.unit, _VERBS[Pace(int(pose["pace"]))]
    if pose["prone"] and unit.at.prone:
        return "lie in"
    if unit.can.flies and pose["pace"] != Pace.STILL:
        landed = pose["top"] - unit.height == candidates.grid["level"].ravel()[pose["hex"]]
        return "land in" if landed else f"fly at level {pose['top']} to"
    if pose["climb"] and unit.can.squad:
        return f"go {'up' if pose['climb'] > 0 else 'down'} the stairs and {verb}"
    return verb
