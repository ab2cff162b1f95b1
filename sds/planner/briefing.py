"""Everything that one request puts before the planner."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from sds.battle.hexes import middle
from sds.battle.state import Battle, Phase, Turn
from sds.battle.unit import Unit
from sds.battle.words import Feature, Kind
from sds.formations.tactic import Tactic
from sds.model.chance import chance_of, sides_of
from sds.planner.levels import LEVELS, Budget
from sds.planner.moving.lifts import Lift, arrange, landing_place
from sds.planner.moving.routes import can_leave, nearest_approach
from sds.planner.valuing.appraisal import Appraisal, appraise
from sds.planner.valuing.prizes import with_prize
from sds.planner.weights import Parameter, Weights
from sds.tactics.command import Command
from sds.tactics.intent import Intent
from sds.tactics.prospects import chance_on_objectives

_PRIORITY = 2.5
"""How much more damage is worth on a target that orders or the mission name."""
_HARMLESS = 0.05
"""And how much less on one that is to be left for last."""
_AMONG_THEM = 3  # hexes from the middle of the enemy


@dataclass(frozen=True)
class Briefing:
    turn: Turn
    command: Command
    weights: Weights
    _appraisals: dict[Unit, Appraisal] = field(default_factory=dict)
    _intents: dict[Unit, Intent] = field(default_factory=dict)

    @property
    def battle(self) -> Battle:
        return self.turn.battle

    @property
    def budget(self) -> Budget:
        return LEVELS[self.turn.settings.level]

    @cached_property
    def chance(self) -> float:
        """The side's chance of winning: on objectives, if any is open."""
        if plan := self.command.plan:
            return chance_on_objectives(self.battle, plan, self.chance_in_a_fight)
        return self.chance_in_a_fight

    @cached_property
    def chance_in_a_fight(self) -> float:
        """It is taken as even while enemies may be hidden."""
        return 0.5 if self.battle.rules.double_blind else chance_of(*sides_of(self.battle))

    @cached_property
    def prudence(self) -> float:
        """The factor on the price of a gamble: over 1 when ahead, and under when behind."""
        factor: float = (self.chance + 0.5) ** self.weights[Parameter.PRUDENCE]
        return factor

    @cached_property
    def thrift(self) -> float:
        """The factor on damage taken. A point is a larger share of what the weaker side has."""
        factor: float = (1.5 - self.chance_in_a_fight) ** self.weights[Parameter.TRADING]
        return factor

    def appraise(self, unit: Unit) -> Appraisal:
        if (appraisal := self._appraisals.get(unit)) is None:
            appraisal = appraise(unit, self.weights, self.battle.rules, self._mount(unit))
            if prize := self.command.plan.prizes.get(unit.id):
                appraisal = with_prize(appraisal, prize)
            self._appraisals[unit] = appraisal
        return appraisal

    @cached_property
    def lifts(self) -> dict[Unit, Lift]:
        """In a movement turn, the lift that each carrier or passenger-to-be has a part in."""
        moving = self.turn.phase is Phase.MOVEMENT
        return arrange(self.command) if moving else {}

    def intent(self, unit: Unit) -> Intent:
        """What a unit is to do. One that is meant to leave, but has no way to, fights."""
        if (intent := self._intents.get(unit)) is None:
            intent = self.command.intent(unit)
            if intent.exit and unit.armed and not can_leave(self.battle, unit, intent.exit):
                intent = replace(intent, tactic=Tactic.ENGAGE, exit=None)
            if lift := self.lifts.get(unit):
                intent = replace(
                    intent, goal=lift.place, slack=0, goal_ordered=False, searching=False
                )
            elif place := landing_place(self.battle, unit, intent):
                intent = replace(intent, goal=place, slack=0)
            self._intents[unit] = intent
        return intent

    @cached_property
    def cut_off(self) -> frozenset[int]:
        """The bot's units that the ground keeps from ever getting in range of the enemy."""
        battle = self.battle
        if not battle.combatants:
            return frozenset()
        lair = middle([enemy.at.hex for enemy in battle.combatants])
        reaches = ((u, self.appraise(u).useful_range) for u in battle.own if u.on_board)
        return frozenset(
            unit.id
            for unit, reach in reaches
            if unit.at.hex.distance(lair) > reach + _AMONG_THEM
            if nearest_approach(battle.board, unit, lair) > reach + _AMONG_THEM
        )

    def _mount(self, unit: Unit) -> int:
        if unit.kind is not Kind.TURRET or unit.stance is None:
            return 0
        return self.battle.board[unit.at.hex].amount(Feature.BUILDING_STRENGTH)


def appetite(intent: Intent, enemy: Unit) -> float:
    """The factor that orders and honour put on harming an enemy."""
    if intent.holds_fire or enemy.id in intent.spare:
        return 0.0
    if enemy.id in intent.attack:
        return _PRIORITY
    return _HARMLESS if enemy.id in intent.harmless else 1.0
