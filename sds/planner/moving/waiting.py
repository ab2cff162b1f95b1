"""What a unit gains by moving late. Of the units that could move, the one with least does."""

from sds.battle.jit import Array
from sds.planner.moving.candidates import Candidates
from sds.planner.valuing.appraisal import TYPICAL_FIREPOWER, TYPICAL_LIFE
from sds.planner.weights import Parameter

CLAIMS = (
    Parameter.HINDSIGHT,
    Parameter.KEEP_KICKER,
    Parameter.KEEP_SHOOTER,
    Parameter.KEEP_HEAVY,
    Parameter.KEEP_FAST,
    Parameter.KEEP_FRAIL,
    Parameter.KEEP_NEAR,
    Parameter.KEEP_LIGHTLY_ARMED,
)
"""The weights of a unit's reasons to wait."""

_USUAL_RUN = 6
_OUT_OF_THE_FIGHT = 14  # hexes
_HEAVILY_ARMED = 3  # as a multiple of a typical Mek's firepower


def claims_to_wait(
    candidates: Candidates, joint: Array, position: Array, best: Array
) -> list[float]:
    """Each of CLAIMS, weighted and in Meks. `joint` is a JOINT_REPLY by pose and sample, `position`
    each pose's score without the fighting, and `best` its best move's OUTLOOK by enemy."""
    if len(position) == 1:
        return [0.0] * len(CLAIMS)
    unit, own = candidates.unit, candidates.own
    weights, stake = candidates.weights, candidates.stake
    outcomes = position[:, None] + joint["dealt"] - weights["fire_taken"] * joint["feared"]
    gap = min(unit.at.hex.distance(enemy.at.hex) for enemy in candidates.enemies)
    guns = own.firepower / TYPICAL_FIREPOWER
    claims = {
        Parameter.HINDSIGHT: float(outcomes.max(axis=0).mean() - outcomes.mean(axis=1).max()),
        Parameter.KEEP_KICKER: float(best["kick"].max()),
        Parameter.KEEP_SHOOTER: float(best["guns"].max()),
        Parameter.KEEP_HEAVY: stake * own.worth.whole,
        Parameter.KEEP_FAST: stake * unit.top_speed / _USUAL_RUN,
        Parameter.KEEP_FRAIL: stake * own.rate * TYPICAL_LIFE,
        Parameter.KEEP_NEAR: stake * max(1 - gap / _OUT_OF_THE_FIGHT, 0),
        Parameter.KEEP_LIGHTLY_ARMED: stake * max(_HEAVILY_ARMED - guns, 0),
    }
    return [weights[name] * claims[name] for name in CLAIMS]
