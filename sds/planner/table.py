"""Everything that one request puts before the planner."""

from dataclasses import dataclass

from sds.battle.state import Battle, Turn
from sds.battle.unit import Unit
from sds.planner.appraisal import Appraisal, appraise
from sds.planner.levels import LEVELS, Budget
from sds.planner.weights import Weights
from sds.tactics.command import Command, Intent

_PRIORITY = 2.5
"""How much more damage is worth on a target that orders or the mission name."""


@dataclass(frozen=True, slots=True)
class Table:
    turn: Turn
    command: Command
    weights: Weights

    @property
    def battle(self) -> Battle:
        return self.turn.battle

    @property
    def budget(self) -> Budget:
        return LEVELS[self.turn.settings.level]

    def appraise(self, unit: Unit) -> Appraisal:
        rules = self.battle.rules
        kick_modifier = -1 if rules.edition == "core" else -2
        return appraise(unit, self.weights, kick_modifier, rules.conditions_modifier)


def appetite(intent: Intent, enemy: Unit) -> float:
    """The factor that orders and honour put on harming an enemy."""
    if enemy.id in intent.spare:
        return 0.0
    return _PRIORITY if enemy.id in intent.attack else 1.0
