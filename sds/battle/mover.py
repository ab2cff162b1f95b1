"""The points that a unit has to move with, and the steps that it can take."""

from itertools import accumulate

import numpy as np

from sds.battle.board import Board
from sds.battle.dice import odds
from sds.battle.footing import Traction, traction_of
from sds.battle.jit import Array, Record
from sds.battle.paths import MOVER
from sds.battle.poses import bogged_modifier, exposure_modifier, propping_modifier
from sds.battle.steps import STANDING_COST
from sds.battle.structures import is_indoors, is_under_a_bridge
from sds.battle.unit import Unit
from sds.battle.words import Motive, Part, Trait

MOST_POINTS = 24
_FALLS_A_FAILED_BOOST = 5.0  # a critical hit on each leg
_GYRO_DESTROYED = 2
_DRIVEN = (Motive.TRACKED, Motive.WHEELED, Motive.HOVER)
_POINTS = ("walk", "run", "boosted_run")


def mover_of(board: Board, unit: Unit) -> Array:
    """One MOVER. In low gravity it keeps to the speed that its legs bear."""
    stance, mobility, traits, squad = unit.at, unit.mobility, unit.traits, unit.can.squad
    traction = traction_of(mobility.mode)
    movers = np.zeros(1, MOVER)
    mover = movers[0]
    mover["hex"], mover["facing"] = board.index(stance.hex), stance.facing
    mover["altitude"], mover["height"] = board[stance.hex].level + stance.elevation, unit.height
    mover["legs"] = legs = unit.can.upright and traction is Traction.LEGS
    mover["prone"] = stance.prone or (legs and Trait.HULL_DOWN in traits)
    mover["rises"] = not unit.cannot_rise
    if unit.can.travels and unit.awake and not traits & {Trait.IMMOBILE, Trait.HIDDEN}:
        _give_points(mover, unit)
    mover["piloting"], mover["surcharge"] = unit.crew.piloting, mobility.hex_surcharge
    mover["propping"], mover["exposure"] = propping_modifier(unit), exposure_modifier(unit)
    mover["hovers"], mover["bogged"] = traction is Traction.HOVER, bogged_modifier(unit)
    mover["squad"], mover["turns_freely"] = squad, squad and Trait.SLOW_TURNS not in traits
    mover["reverses"] = not mover["turns_freely"] and mobility.mode is not Motive.WIGE
    mover["sidesteps"] = Trait.MAY_SIDESTEP in traits
    mover["pivots"] = mobility.mode is Motive.TRIPOD and Trait.MAY_SIDESTEP in traits
    mover["steers"] = Trait.JUMP_BOOSTER not in traits
    mover["jumps_cliffs"] = traction is Traction.LEGS
    mover["inside"] = is_indoors(board, unit) or is_under_a_bridge(board, unit)
    mover["run_roll"] = (Trait.RUN_ROLL in traits or unit.gyro_hits > 0) and not unit.cannot_rise
    mover["jump_roll"] = Trait.JUMP_ROLL in traits or unit.gyro_hits > 0
    return movers


def jumps(unit: Unit) -> bool:
    """Whether a unit's jumping points are for jumping. Those of a flier are not."""
    return unit.mobility.mode not in (Motive.VTOL, Motive.WIGE)


def boost_peril(number: int) -> float:
    """What it costs, counted in falls, to use MASC or a supercharger that needs this roll."""
    return _FALLS_A_FAILED_BOOST * (1 - odds(number))


def set_points(movers: Array, points: int) -> None:
    """Leave a MOVER so many points to walk with, and no more to run."""
    for field in _POINTS:
        movers[field] = points
    movers["strains"] &= points > 0
    movers["road_bonus"] = False


def spend(movers: Array, points: int) -> None:
    """Have a MOVER pay for something that it does before it sets off."""
    for field in _POINTS:
        movers[field] = np.maximum(movers[field] - points, 0)
    movers["strains"] &= points == 0


def _give_points(mover: Record, unit: Unit) -> None:
    mobility, traits = unit.mobility, unit.traits
    if jumps(unit) and not (mover["prone"] or mobility.spent or Trait.CANNOT_JUMP in traits):
        mover["jump"] = _least(mobility.jump, mobility.safe_jump)
    if Trait.STUCK in traits:
        return
    fastest = _least(
        mobility.safe_run,
        mobility.limit,
        mobility.walk if _only_cruises(unit) else None,
        1 if unit.cannot_rise and unit.gyro_hits >= _GYRO_DESTROYED else None,
    )
    walk, run, boosted_run = (
        max(min(points, fastest) - mobility.spent, 0) for points in accumulate(_speeds(unit), max)
    )
    to_stand = STANDING_COST if mobility.spent else min(STANDING_COST, mobility.run)
    if mover["prone"] and mover["rises"] and run < to_stand:
        return
    mover["walk"], mover["run"], mover["boosted_run"] = walk, run, boosted_run
    mover["boost_peril"] = boost_peril(mobility.boost_number)
    fresh = walk > 0 and not mobility.spent
    mover["strains"] = fresh and (mobility.limit is None or _only_cruises(unit))
    driven = mobility.mode in _DRIVEN and not unit.can.squad
    mover["road_bonus"] = fresh and driven and mobility.safe_run is None


def _speeds(unit: Unit) -> tuple[int, ...]:
    """A unit's walk, run and boosted run."""
    mobility = unit.mobility
    if unit.can.squad and mobility.walk == 0 and not (unit.can.flies and unit.at.elevation):
        return 1, 1, 1  # troops with no points may still go one hex
    if unit.can.squad and unit.can.flies:
        return (max(mobility.jump, 1),) * len(_POINTS)
    if mobility.mode is Motive.DIVING:
        return (mobility.walk,) * len(_POINTS)
    return mobility.walk, mobility.run, mobility.boosted_run


def _least(*limits: int | None) -> int:
    return min(limit for limit in (*limits, MOST_POINTS) if limit is not None)


def _only_cruises(unit: Unit) -> bool:
    """Whether a vehicle's crew is stunned, or a VTOL's flight stabiliser is hit."""
    damage = unit.internals.vehicle if unit.internals else None
    return bool(damage and (damage.stunned_rounds or Part.ROTOR in damage.stabilizers))
