"""What carrying heat into the next round costs a Mek, in points of damage."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from sds.battle import heat as scale
from sds.battle.dice import odds
from sds.battle.jit import Array
from sds.battle.poses import SHORT_JUMP
from sds.battle.unit import Heat
from sds.planner.weights import Parameter, Weights

HOTTEST = 80

_LEVELS = range(HOTTEST + 1)
_AIM_LOST = np.array([scale.heat_modifier(level) for level in _LEVELS])
_SPEED_LOST = {
    myomer: np.array([scale.speed_lost(level, myomer) for level in _LEVELS])
    for myomer in (False, True)
}
_SHUTDOWN_ROUNDS, _EXPLOSION_ROUNDS = 2.5, 10.0  # what each costs, in rounds of fire
_MYOMER_ROUNDS = 0.4  # what doubled blows are worth to a Mek with warm myomer
_LEAST_FIREPOWER = 3.0


@dataclass(frozen=True, slots=True)
class HeatProfile:
    """What decides how much a Mek minds heat."""

    firepower: float
    shortage: float
    """How short of heat sinks it is, from 0 to 1."""
    walk: int
    explosive: bool
    myomer: bool


def heat_by_pace(heat: Heat) -> tuple[int, ...]:
    """The heat that each Pace leaves before any weapon fires; negative while sinks are spare."""
    short = heat.jumping[:SHORT_JUMP][-1] if heat.jumping else SHORT_JUMP
    long = heat.jumping[-1] if heat.jumping else SHORT_JUMP
    rest = heat.level + heat.idle - heat.sinking
    return tuple(rest + made for made in (0, heat.walking, heat.running, short, long))


@lru_cache(maxsize=2)
def _disaster_rounds(explosive: bool) -> Array:
    """By heat level, the rounds of fire that shutdowns and explosions are expected to cost."""
    shutdown = 1 - np.array([odds(scale.shutdown_number(level)) for level in _LEVELS])
    explosion = 1 - np.array([odds(scale.explosion_number(level)) for level in _LEVELS])
    rounds: Array = _SHUTDOWN_ROUNDS * shutdown + _EXPLOSION_ROUNDS * explosive * explosion
    return rounds


@lru_cache(maxsize=512)
def heat_prices(heat_profile: HeatProfile, weights: Weights) -> Array:
    """The price of each heat level."""
    rounds = weights[Parameter.HEAT_AIM] * _AIM_LOST + _disaster_rounds(heat_profile.explosive)
    rounds += weights[Parameter.HEAT_SPEED] / heat_profile.walk * _SPEED_LOST[heat_profile.myomer]
    if heat_profile.myomer:
        rounds[scale.MYOMER_HEAT :] -= _MYOMER_ROUNDS
    price: Array = max(heat_profile.firepower, _LEAST_FIREPOWER) * rounds
    price += weights[Parameter.HEAT_CARRIED] * heat_profile.shortage * np.array(_LEVELS)
    price += np.maximum(np.array(_LEVELS) - scale.AUTOMATIC_SHUTDOWN, 0)
    return price
