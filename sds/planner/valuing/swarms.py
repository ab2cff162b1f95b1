"""What it costs a unit to leave troops clinging to it."""

from sds.battle.state import Battle
from sds.battle.unit import Unit
from sds.battle.words import LoadTrait, Trait
from sds.planner.briefing import Briefing
from sds.planner.valuing.survival import AttackKind, HitSize

_ROUNDS_OF_A_SWARM = 3.0  # about as long as it takes to brush one off
_USUAL_SWARM_DAMAGE = 8.0
_CRITICAL_ROLL_DAMAGE = 6.0  # what the critical roll that comes with each attack is as good as


def swarm_on(battle: Battle, unit: Unit) -> Unit | None:
    if Trait.SWARMED not in unit.traits:
        return None
    return next((enemy for enemy in battle.enemies if enemy.swarming == unit.id), None)


def harm_of_swarm(briefing: Briefing, unit: Unit, swarm: Unit) -> float:
    """The worth that a unit can expect to lose before it has another way of being rid of them.
    Their attacks never miss, and fall on the head and torso."""
    loads = (load for weapon in swarm.weapons for load in weapon.loads)
    stated = (max(load.damage) for load in loads if LoadTrait.SWARM in load.traits)
    damage = max(stated, default=0) or _USUAL_SWARM_DAMAGE
    rate = briefing.appraise(unit).worth.rates[AttackKind.PUNCH, HitSize.USUAL]
    return float(rate * _ROUNDS_OF_A_SWARM * (damage + _CRITICAL_ROLL_DAMAGE))
