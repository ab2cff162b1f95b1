"""Everything that one request puts before the planner."""

from dataclasses import dataclass, field

from sds.battle.state import Battle, Turn
from sds.battle.unit import Unit
from sds.planner.appraisal import Appraisal, appraise
from sds.planner.levels import LEVELS, Budget
from sds.planner.weights import Weights
from sds.tactics.command import Command
from sds.tactics.intent import Intent

_PRIORITY = 2.5
"""How much more damage is worth on a target that orders or the mission name."""


@dataclass(frozen=True, slots=True)
class Briefing:
    turn: Turn
    command: Command
    weights: Weights
    _appraisals: dict[Unit, Appraisal] = field(default_factory=dict)

    @property
    def battle(self) -> Battle:
        return self.turn.battle

    @property
    def budget(self) -> Budget:
        return LEVELS[self.turn.settings.level]

    def appraise(self, unit: Unit) -> Appraisal:
        if (appraisal := self._appraisals.get(unit)) is None:
            appraisal = self._appraisals[unit] = appraise(unit, self.weights, self.battle.rules)
        return appraisal


def appetite(intent: Intent, enemy: Unit) -> float:
    """The factor that orders and honour put on harming an enemy."""
    if intent.holds_fire or enemy.id in intent.spare:
        return 0.0
    return _PRIORITY if enemy.id in intent.attack else 1.0
