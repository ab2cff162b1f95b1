"""Shots whose worth is not their damage to the target, and choices that go with a salvo."""

from collections.abc import Iterable
from dataclasses import replace

from sds.battle.hexes import Hex
from sds.battle.limbs import legs_of
from sds.battle.orders import Shot
from sds.battle.structures import is_indoors, share_reaching_troops
from sds.battle.unit import Load, Unit
from sds.battle.words import Feature, LoadTrait, Part, Trait
from sds.planner.briefing import Briefing, appetite
from sds.tactics.intent import Intent

CLIMBS = frozenset({LoadTrait.LEG_ATTACK, LoadTrait.SWARM})
"""Attacks that a squad makes in place of all others."""

_CRITICAL_ROLL_DAMAGE = 12.0  # what the critical roll of a leg attack is as good as
_SWARM_DAMAGE = 10.0  # and the rounds for which a swarm clings
_COLLAPSE_SHARE = 0.7  # of their worth, that units lose when their building falls


def climbing_damage(load: Load) -> float:
    """What a leg attack or a swarm is as good as, in points of damage."""
    bonus = _CRITICAL_ROLL_DAMAGE if LoadTrait.LEG_ATTACK in load.traits else _SWARM_DAMAGE
    return max(load.damage) + bonus


def building_rate(briefing: Briefing, intent: Intent, place: Hex) -> float:
    """The worth of a point of damage to a building, for the enemies in it and on it."""
    battle, ground = briefing.battle, briefing.battle.board[place]
    if any(friend.at.hex == place for friend in battle.friends):
        return 0.0
    rate, strength = 0.0, max(ground.amount(Feature.BUILDING_STRENGTH), 1)
    for enemy in battle.enemies:
        if enemy.at.hex == place and not enemy.can.flies:
            appraisal = briefing.appraise(enemy)
            harm = _COLLAPSE_SHARE * appraisal.worth.whole / strength
            if enemy.can.squad and is_indoors(battle.board, enemy):
                harm += share_reaching_troops(ground) * appraisal.rate
            rate += harm * appetite(intent, enemy)
    return rate


def aimed(briefing: Briefing, unit: Unit, shots: Iterable[Shot]) -> tuple[Shot, ...]:
    """Aim each single shot at an immobile Mek at the weakest part that it cannot do without."""
    loads = {weapon.id: weapon.loads for weapon in unit.weapons}

    def aim(shot: Shot) -> Shot:
        target = briefing.battle.by_id[shot.target] if isinstance(shot.target, int) else None
        if not (target and target.can.upright and Trait.IMMOBILE in target.traits):
            return shot
        if shot.indirect or loads[shot.weapon][shot.load].projectiles > 1:
            return shot
        vital = (Part.CENTER_TORSO, *(() if target.cannot_rise else legs_of(target)))
        parts = [part for part in target.locations if part.name in vital and part.structure]
        weakest = min(parts, key=lambda part: part.armor + part.structure, default=None)
        return replace(shot, aimed_at=weakest.name if weakest else None)

    return tuple(map(aim, shots) if Trait.MAY_AIM in unit.traits else shots)
