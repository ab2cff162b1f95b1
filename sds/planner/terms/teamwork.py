"""Terms for moving as one force, and for keeping to a course."""

import numpy as np

from sds.battle.jit import Array
from sds.battle.unit import Allegiance, Unit
from sds.planner.moving.candidates import Candidates, Exchange
from sds.planner.terms.registry import exchange_term, position_term
from sds.tactics.memory import NO_ORDERS
from sds.tactics.play import gap

_SUPPORTING_RANGE, _LANCE = 7, 4
_ROOM_A_UNIT = 0.5  # hexes more, for each unit beyond a lance
_CATCHING_UP = 0.5  # of its speed, by which a friend that has yet to move will follow
_SAME_BATTLE = 24  # hexes between friends
_ABREAST, _FARTHEST_AHEAD = 2, 12  # hexes
_WORTHWHILE = 0.1  # in rounds of fire
_TURNING_BACK = 100  # degrees


def _stride(friend: Unit) -> float:
    return _CATCHING_UP * friend.top_speed * (not friend.done)


def _is_free(candidates: Candidates, unit: Unit) -> bool:
    """Whether a unit is in the fight at large, and was not sent anywhere."""
    intent, memory = candidates.briefing.intent(unit), candidates.briefing.command.memory
    detached = memory.unit_orders.get(unit.id, NO_ORDERS).directs or memory.orders_of(unit).station
    return not (intent.goal or intent.exit or intent.ward is unit or detached)


def _is_waited_for(candidates: Candidates, friend: Unit) -> bool:
    """Another player's units may never come, and nor will one that the ground cuts off."""
    marches = friend.mobility.cool_walk > 1 and friend.mobile and not friend.can.flies
    own = friend.allegiance is Allegiance.OWN
    comes = own and marches and friend.armed and _is_free(candidates, friend)
    return comes and friend.id not in candidates.briefing.cut_off


@position_term("is nearer the rest of its force")
def support(candidates: Candidates) -> Array | None:
    """The hexes by which the farthest unit of its force is out of supporting range."""
    unit, briefing = candidates.unit, candidates.briefing
    if unit.can.flies or not (briefing.budget.cooperates and _is_free(candidates, unit)):
        return None
    comrades = [other for other in candidates.intent.comrades if _is_waited_for(candidates, other)]
    if not comrades:
        return None
    room = _SUPPORTING_RANGE + _ROOM_A_UNIT * max(len(comrades) + 1 - _LANCE, 0)
    away = [candidates.distances_to(other.at.hex) - _stride(other) for other in comrades]
    beyond: Array = np.maximum(np.max(away, axis=0) - room, 0.0)
    return -beyond


@position_term("is less far ahead of its side")
def abreast(candidates: Candidates) -> Array | None:
    """The hexes by which it leads its side toward the enemy, while the rest are out of range."""
    unit, briefing = candidates.unit, candidates.briefing
    if not (candidates.prey and briefing.budget.cooperates):
        return None
    friends = [
        friend
        for friend in briefing.battle.friends
        if friend is not unit and friend.at.hex.distance(unit.at.hex) <= _SAME_BATTLE
        if _is_waited_for(candidates, friend)
    ]
    if not friends or not _is_free(candidates, unit) or candidates.intent.attack:
        return None
    appraisals = [briefing.appraise(friend) for friend in friends]
    worths = np.array([appraisal.worth.whole for appraisal in appraisals])
    gaps = np.array([gap([friend], candidates.enemies) - _stride(friend) for friend in friends])
    late = gaps > [appraisal.useful_range for appraisal in appraisals]
    if not late.any():
        return None
    line = np.average(gaps, weights=worths) - _ABREAST
    lead: Array = (line - candidates.nearest).clip(0, _FARTHEST_AHEAD)
    return lead * -float(np.average(late, weights=worths))


@exchange_term("keeps a steadier course")
def steadiness(exchange: Exchange) -> Array | None:
    """Turning back on its last move, when that gave it no shot and this one gives none."""
    candidates = exchange.candidates
    unit, briefing = candidates.unit, candidates.briefing
    memory = briefing.command.memory
    heading = memory.headings.get(unit.id)
    if heading is None or memory.fired.get(unit.id) == briefing.battle.round - 1:
        return None
    if not (candidates.prey and _is_free(candidates, unit)):
        return None
    back = candidates.off_course(heading)[exchange.among] >= _TURNING_BACK
    futile = np.maximum(candidates.stake - exchange.best_target / _WORTHWHILE, 0.0)
    cost: Array = futile * back
    return -cost
