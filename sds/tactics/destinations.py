"""Where a unit is sent. `PRECEDENCE` lists what may send it, and the first that does wins."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from sds.battle.hexes import middle
from sds.battle.state import Battle
from sds.battle.unit import Unit
from sds.tactics import bearings, search
from sds.tactics.intent import Intent, Station
from sds.tactics.memory import Memory, Orders

_BUILDING_RANGE = 3
_FOLLOWING_RANGE, _ESCORTING_RANGE = 3, 2
_BEHIND, _WATCHING_RANGE, _STATION_SLACK = 6, 14, 2  # hexes


class Dispatch(NamedTuple):
    """One unit, and all that bears on where it goes."""

    unit: Unit
    orders: Orders
    intent: Intent
    """What it is to do, with no place to go."""
    planned: Intent
    """The same, with the place that its tactic has for it."""
    battle: Battle
    memory: Memory


def directed(dispatch: Dispatch) -> Intent:
    """The unit's intent, with the place that takes precedence."""
    return next(intent for send in PRECEDENCE if (intent := send(dispatch)))


def _way_out(dispatch: Dispatch) -> Intent | None:
    return dispatch.planned if dispatch.planned.exit else None


def _waypoint(dispatch: Dispatch) -> Intent | None:
    waypoints, intent = dispatch.orders.waypoints, dispatch.intent
    if not waypoints or waypoints[0] not in dispatch.battle.board:
        return None
    own = dispatch.memory.unit_orders.get(dispatch.unit.id)
    slack = 0 if (own and own.waypoints) or not intent.comrades else 1
    return replace(intent, goal=waypoints[0], slack=slack, goal_ordered=True)


def _deployment(dispatch: Dispatch) -> Intent | None:
    return dispatch.planned if dispatch.unit.stance is None else None


def _rear(dispatch: Dispatch) -> Intent | None:
    """Keep a unit behind the friends named, or else behind all that are not staying back."""
    orders, battle = dispatch.orders, dispatch.battle
    if orders.station is not Station.REAR:
        return None
    front = [friend for friend in battle.friends if friend.id in orders.follow] or [
        friend
        for friend in battle.friends
        if friend.mobile
        and friend.fights
        and (friend not in battle.own or dispatch.memory.orders_of(friend).station is None)
    ]
    if not front:
        return None
    centre = middle([friend.at.hex for friend in front])
    goal = bearings.between(bearings.threat(battle), centre).walk(battle.board, centre, _BEHIND)
    return replace(dispatch.intent, goal=goal, slack=_STATION_SLACK, goal_ordered=True)


def _lookout(dispatch: Dispatch) -> Intent | None:
    """Send a scout to find an enemy, and then to watch the nearest from long range."""
    if dispatch.orders.station is not Station.AHEAD:
        return None
    battle, here = dispatch.battle, dispatch.unit.at.hex
    if enemy := min((e.at.hex for e in battle.combatants), key=here.distance, default=None):
        goal = bearings.between(enemy, here).walk(battle.board, enemy, _WATCHING_RANGE)
    else:
        goal = search.where_to_look(battle, dispatch.memory, here)
    return replace(dispatch.planned, goal=goal, slack=_STATION_SLACK, goal_ordered=True)


def _goal_of_the_tactic(dispatch: Dispatch) -> Intent | None:
    return dispatch.planned if dispatch.planned.goal else None


def _company(dispatch: Dispatch) -> Intent | None:
    """Keep a unit with the friends that it is to follow or escort, while any is left."""
    orders, intent = dispatch.orders, dispatch.intent
    leaders = [friend for friend in dispatch.battle.friends if friend.id in orders.follow]
    if not leaders or dispatch.unit in leaders:
        return None
    centre = middle([leader.at.hex for leader in leaders])
    leader = min(leaders, key=lambda leader: leader.at.hex.distance(centre))
    if orders.escort:
        return replace(intent, goal=leader.at.hex, slack=_ESCORTING_RANGE, ward=leader)
    return replace(intent, goal=leader.at.hex, slack=_FOLLOWING_RANGE)


def _errand(dispatch: Dispatch) -> Intent | None:
    """Send a unit to a building that it is to destroy, or to look for an enemy."""
    battle, intent = dispatch.battle, dispatch.intent
    unopposed = all(enemy.id in intent.spare for enemy in battle.enemies)
    if intent.holds_fire or not (unopposed or (intent.buildings and dispatch.orders.buildings)):
        return None
    centre = middle([member.at.hex for member in (dispatch.unit, *intent.comrades)])
    if intent.buildings:
        building = min(intent.buildings, key=centre.distance)
        return replace(intent, goal=building, slack=_BUILDING_RANGE)
    goal = search.where_to_look(battle, dispatch.memory, centre)
    return replace(intent, goal=goal, slack=1, searching=True)


def _fight(dispatch: Dispatch) -> Intent:
    return dispatch.planned


PRECEDENCE: tuple[Callable[[Dispatch], Intent | None], ...] = (
    _way_out,
    _waypoint,
    _deployment,
    _rear,
    _lookout,
    _goal_of_the_tactic,
    _company,
    _errand,
    _fight,
)
