"""Which hidden units stay hidden. One that is hidden can neither move nor shoot, nor be shot."""

from sds.battle.gunnery import view_of
from sds.battle.sight import BLOCKED
from sds.battle.unit import Unit
from sds.battle.words import Trait
from sds.planner.briefing import Briefing, appetite

_PRESSURE_TO_LEAVE_HIDING = 4
_GOOD_SHOT = 0.4  # as a share of its damage at its best range


def lurkers(briefing: Briefing) -> tuple[int, ...]:
    """The ids of the side's units that are to stay hidden."""
    hidden = (unit for unit in briefing.battle.own if Trait.HIDDEN in unit.traits and unit.on_board)
    return tuple(unit.id for unit in hidden if lies_in_wait(briefing, unit))


def lies_in_wait(briefing: Briefing, unit: Unit) -> bool:
    """A hidden unit waits for a good shot, unless it has somewhere to go or has waited too long.
    Only troops and turrets go on waiting while their friends fight, as the rest can join in."""
    intent = briefing.intent(unit)
    sent = intent.exit or (intent.goal and not intent.searching)
    needed = briefing.command.memory.fought and unit.can.travels and not unit.can.squad
    if sent or needed or intent.pressure >= _PRESSURE_TO_LEAVE_HIDING:
        return False
    prey = (enemy for enemy in briefing.battle.combatants if appetite(intent, enemy))
    return not any(_has_a_good_shot(briefing, unit, enemy) for enemy in prey)


def _has_a_good_shot(briefing: Briefing, unit: Unit, enemy: Unit) -> bool:
    damage, away = briefing.appraise(unit).by_range, max(unit.at.hex.distance(enemy.at.hex), 1)
    if away >= len(damage) or damage[away] <= _GOOD_SHOT * damage.max():
        return False
    return view_of(briefing.battle, unit, enemy).outward != BLOCKED
