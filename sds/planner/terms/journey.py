"""Terms for what the move itself costs and gains."""

import numpy as np

from sds.battle.jit import Array
from sds.battle.limbs import legs_of
from sds.planner.moving.candidates import Candidates
from sds.planner.terms.registry import position_term

_LEAST_FIREPOWER = 5.0
_WORTH_TRYING_TO_STAND = 10  # the highest piloting number
_MOST_SOAKS = 2.0
_FLOODED_LEG, _FLOODED_OTHER = 60, 18  # as multiples of the nuisance of wading


@position_term("is less likely to fall")
def falls(candidates: Candidates) -> Array | None:
    """The harm of the falls and skids that the move risks."""
    expected: Array = candidates.poses["falls"].astype(float)
    return expected * (-candidates.own.fall * candidates.briefing.prudence / candidates.stake)


@position_term("stays cooler")
def heat(candidates: Candidates) -> Array | None:
    """What the heat of the move will cost next round."""
    own = candidates.own
    price: Array = own.pace_price[candidates.poses["pace"]]
    return price / -max(own.firepower, _LEAST_FIREPOWER)


@position_term("gets back on its feet")
def prone(candidates: Candidates) -> Array | None:
    """Staying on the ground, when it has a fair chance of standing."""
    unit = candidates.unit
    if not unit.at.prone or unit.crew.piloting > _WORTH_TRYING_TO_STAND:
        return None
    lying: Array = candidates.poses["prone"].astype(float)
    return -lying


@position_term("wades less")
def water(candidates: Candidates) -> Array | None:
    """Wading, which is slow to leave and floods a location that has no armour."""
    soaks = candidates.poses["soaks"]
    if not soaks.any():
        return None
    stripped = (part for part in candidates.unit.locations if part.structure and not part.armor)
    legs = legs_of(candidates.unit)
    flooding = sum(_FLOODED_LEG if part.name in legs else _FLOODED_OTHER for part in stripped)
    wading: Array = np.minimum(soaks, _MOST_SOAKS).astype(float)
    return wading * -(1 + flooding)


@position_term("is harder to hit", by_tactic=True)
def evasion(candidates: Candidates) -> Array | None:
    """The modifier that its speed puts on shots at it."""
    return candidates.poses["defence"].astype(float)


@position_term("moves less", by_tactic=True)
def stillness(candidates: Candidates) -> Array | None:
    """The hexes that it moves, while it has ground to hold and no need to press."""
    if not (candidates.intent.post and candidates.composure):
        return None
    moved: Array = candidates.poses["hexes"].astype(float)
    return -candidates.composure * moved
