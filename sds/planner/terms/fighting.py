"""Terms for this round's exchange of fire."""

import numpy as np

from sds.battle.jit import Array
from sds.planner.moving.candidates import Exchange
from sds.planner.terms.registry import exchange_term
from sds.planner.weights import Parameter

_BOLDER = 0.15  # how much each round of pressure discounts enemy fire
_SPARE_TARGETS = 3  # the weight is fitted on lances, and a crowd of enemies must not multiply it


@exchange_term("can expect a better shot", attacks=True)
def fire_dealt(exchange: Exchange) -> Array | None:
    """The harm that its guns can do this round to the enemy that they can harm most."""
    return exchange.best_target


@exchange_term("has better shots at other targets", attacks=True)
def other_targets(exchange: Exchange) -> Array | None:
    """The shots that it would have at a few other enemies, in case the best one gets away."""
    rest: Array = np.sort(exchange.guns, axis=0)[-1 - _SPARE_TARGETS : -1].sum(axis=0)
    return rest


@exchange_term("can better join its friends' fire", attacks=True)
def focus(exchange: Exchange) -> Array | None:
    """Shots at an enemy that its friends can shoot too."""
    shared = exchange.support / (exchange.support + exchange.candidates.stake)
    best: Array = (exchange.guns * shared[:, None]).max(axis=0)
    return best


@exchange_term("has better prospects of a kick", attacks=True)
def kicks(exchange: Exchange) -> Array | None:
    """The harm of a kick, less the risk of falling if it misses."""
    strikes = exchange.candidates.briefing.budget.strikes
    return exchange.wanted("kick").max(axis=0) if strikes else None


@exchange_term("has better indirect shots", attacks=True)
def indirect(exchange: Exchange) -> Array | None:
    """What its missiles would add by firing at an enemy that only a friend can see."""
    allowed = exchange.candidates.briefing.battle.rules.indirect_fire
    if not allowed or not exchange.expected["lobs"].any():
        return None
    added: Array = np.maximum(exchange.wanted("lobs").max(axis=0) - exchange.best_target, 0)
    return added


def _incoming(exchange: Exchange) -> Array:
    """A unit fears each gun only as far as that gun has no better mark among its friends."""
    alone = min(exchange.candidates.weights[Parameter.SINGLED_OUT], 1.0)
    feared, risked = exchange.expected["feared"], exchange.expected["risked"]
    by_enemy = (1 - alone) * feared + alone * risked
    unmoved = exchange.candidates.if_unmoved(Parameter.UNMOVED_THREAT)
    harm: Array = (by_enemy * unmoved).sum(axis=0, dtype=float)
    return harm


def _caution(exchange: Exchange) -> float:
    candidates = exchange.candidates
    return candidates.briefing.thrift / (1 + _BOLDER * candidates.urgency)


@exchange_term("risks less fire")
def fire_taken(exchange: Exchange) -> Array | None:
    """The harm that enemy guns and kicks are likely to do to it this round."""
    if not exchange.candidates.briefing.budget.wary:
        return None
    return -_caution(exchange) * _incoming(exchange)


@exchange_term("is less likely to be lost outright")
def overexposure(exchange: Exchange) -> Array | None:
    """The added risk when so much fire bears on it that it may be lost outright."""
    candidates = exchange.candidates
    if not candidates.briefing.budget.wary:
        return None
    harm = _incoming(exchange)
    share = np.minimum(harm / candidates.own.worth.whole, 1.0) * candidates.briefing.prudence
    risk: Array = -_caution(exchange) * candidates.weights["fire_taken"] * harm * share
    return risk


@exchange_term("has better shots at a side or a back", by_tactic=True, attacks=True)
def flanking(exchange: Exchange) -> Array | None:
    """Shots that strike an enemy's side or rear."""
    best: Array = exchange.wanted("flanking").max(axis=0)
    return best


@exchange_term("is less in the enemy's sight", by_tactic=True)
def exposure(exchange: Exchange) -> Array | None:
    """How many enemies can see it."""
    seen: Array = exchange.expected["seen"].sum(axis=0, dtype=float)
    return -exchange.candidates.stake * seen


@exchange_term("is likelier to see an enemy", by_tactic=True)
def sighting(exchange: Exchange) -> Array | None:
    """For a unit that is to spot for friends, whether it can see an enemy."""
    if not exchange.candidates.intent.spots:
        return None
    seen: Array = exchange.expected["seen"].max(axis=0).astype(float)
    return exchange.candidates.stake * seen


@exchange_term("is less in the line of fire", by_tactic=True)
def shielded(exchange: Exchange) -> Array | None:
    """For the friend that a force is screening, all the damage that could be aimed at it."""
    candidates = exchange.candidates
    if candidates.intent.ward is not candidates.unit:
        return None
    risked: Array = exchange.expected["risked"].sum(axis=0, dtype=float)
    return -risked
