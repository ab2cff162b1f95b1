"""The moves of a carrier that takes on or puts down troops in this round."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sds.battle.endings import landings, order_to, points_left
from sds.battle.moves import Moves
from sds.battle.orders import MoveOrder
from sds.battle.unit import Unit
from sds.planner.briefing import Briefing
from sds.planner.moving import lifts
from sds.planner.moving.candidates import Candidates
from sds.planner.moving.chores import should_shake, should_unjam
from sds.planner.moving.refusals import was_refused
from sds.tactics.play import gap

_LOADING_COST = 1


class Stop(NamedTuple):
    """The moves that serve a carrier's errand, and who gets on or off at the end of them."""

    moves: Moves
    boarding: Unit | None = None
    leaving: Unit | None = None

    def added_to(self, order: MoveOrder) -> MoveOrder:
        load, unload = (rider.id if rider else None for rider in (self.boarding, self.leaving))
        return replace(order, load=load, unload=unload)

    @property
    def deed(self) -> str:
        if self.leaving:
            return f"put down {self.leaving.name}"
        return f"take on {self.boarding.name}" if self.boarding else "wait for its troops"


def next_stop(candidates: Candidates, moves: Moves) -> Stop | None:
    """The stop that a carrier is to make with this move, if it can make one."""
    briefing, unit = candidates.briefing, candidates.unit
    if not (unit.can_load or candidates.passengers) or briefing.turn.rejected:
        return None
    if should_unjam(briefing, unit) or should_shake(briefing, unit):
        return None
    stops = [_drop(candidates, moves, rider) for rider in candidates.passengers]
    if (lift := briefing.lifts.get(unit)) and lift.carrier is unit:
        stops.append(_pick_up(lift, moves))
    allowed = (_unrefused(briefing, unit, stop) for stop in stops if stop)
    return next((stop for stop in allowed if len(stop.moves.poses)), None)


def _unrefused(briefing: Briefing, unit: Unit, stop: Stop) -> Stop:
    if unit.id not in briefing.command.memory.refusals:
        return stop
    orders = (stop.added_to(order_to(stop.moves, unit, n)) for n in range(len(stop.moves.poses)))
    refused = np.array([was_refused(briefing, unit, order) for order in orders], bool)
    return stop._replace(moves=stop.moves.only(~refused))


def _pick_up(lift: lifts.Lift, moves: Moves) -> Stop | None:
    """Troops board only if they have not moved, and the carrier began its move on the ground."""
    carrier, rider, place = lift
    if rider.at.hex != place:
        return None
    there = moves.only(moves.poses["hex"] == moves.board.index(place))
    if carrier.at.elevation or rider.at.elevation or (rider.moved and rider.moved.hexes):
        return Stop(landings(there, carrier))
    return Stop(landings(there, carrier, _LOADING_COST), boarding=rider)


def _drop(candidates: Candidates, moves: Moves, rider: Unit) -> Stop | None:
    """A carrier that is not told to unload does so once it has come near enough. A helicopter
    that has not been sent elsewhere lands as soon as it can get there."""
    carrier, intent, battle = candidates.unit, candidates.intent, candidates.briefing.battle
    arrived = gap([carrier], battle.combatants) <= lifts.drop_range(carrier, rider)
    lands = lifts.must_land(carrier, rider)
    if not (arrived or intent.cargo or not carrier.mobile or (lands and not intent.goal_ordered)):
        return None
    there = moves.only(lifts.drop_zone(battle, carrier, rider, intent)[moves.poses["hex"]])
    if rider.mobility.jump:
        return Stop(there.only(points_left(there, carrier) >= 0), leaving=rider)
    return Stop(landings(there, carrier), leaving=rider)
