"""A rough estimate of the side's chance of winning on objectives. It is reasoned, not fitted."""

from math import inf, sqrt

from sds.battle.objective import Aim
from sds.battle.state import Battle
from sds.model.chance import MEASURES, sides_of
from sds.objectives.groups import is_ours
from sds.objectives.plan import Demand, Plan, rounds_to_edge

_LIFE = 0.5  # the share of its armour and structure that a unit loses before it is destroyed
_ON_TARGET = 0.6  # the share of a side's guns that bear on the units that it wants, in a round


def chance_on_objectives(battle: Battle, plan: Plan, in_a_fight: float) -> float:
    """`in_a_fight` is its chance in a fight to the end, which decides what has no clock."""
    chances = sum(d.share * _chance(d, battle, in_a_fight) for d in plan.demands)
    return chances / sum(demand.share for demand in plan.demands)


def _chance(demand: Demand, battle: Battle, in_a_fight: float) -> float:
    standing, kind, rounds = demand.standing, demand.objective.kind, demand.rounds
    if kind is Aim.HOLD and rounds < inf:
        lead = (standing.have - standing.need + 1) * (1 if demand.wanted else -1)
        return min(max(in_a_fight + lead / (4 * sqrt(rounds)), 0.0), 1.0)
    if kind in (Aim.REACH, Aim.STOP) and len(demand.units) >= demand.exits:
        trips = sorted(rounds_to_edge(u, demand.objective.edge, battle) for u in demand.units)
        rounds = max(trips[demand.exits - 1], demand.objective.from_round - battle.round)
        if rounds > demand.rounds + 1:
            return float(demand.kills)
    if rounds == inf or not demand.units:
        return in_a_fight
    ours, theirs = sides_of(battle)
    shooters = theirs if is_ours(demand.units[0]) else ours
    fire = _ON_TARGET * rounds * sum(map(MEASURES["guns"], shooters))
    lives = sorted(_LIFE * MEASURES["armour"](unit) for unit in demand.units)
    lost = fire**2 / (fire**2 + sum(lives[: round(demand.losses)]) ** 2 + 1)
    return lost if demand.kills else 1 - lost
