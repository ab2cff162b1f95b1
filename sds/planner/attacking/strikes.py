"""The physical turn: a kick, a club, punches, a push, a brush at swarming troops, or nothing."""

from math import prod

from sds.battle.dice import odds
from sds.battle.gunnery import side_facing
from sds.battle.hit_tables import Side
from sds.battle.orders import Strike, StrikeOrder
from sds.battle.physical import drop_behind
from sds.battle.unit import Unit
from sds.battle.words import Blow, BlowTable
from sds.planner.briefing import Briefing, appetite
from sds.planner.decision import RUNNERS_UP, Activation, Choice, counted
from sds.planner.ties import best_first
from sds.planner.valuing.appraisal import ONE_BLOW
from sds.planner.valuing.survival import DAMAGES, AttackKind, HitSize, size_class
from sds.planner.valuing.swarms import harm_of_swarm
from sds.tactics.intent import Intent

_KICKS = (Blow.KICK_LEFT, Blow.KICK_RIGHT)
_PUNCHES = (Blow.PUNCH_LEFT, Blow.PUNCH_RIGHT)
_BRUSHES = (Blow.BRUSH_LEFT, Blow.BRUSH_RIGHT)
_SUMMARIES = {
    Blow.KICK_LEFT: "kick {} with the left leg",
    Blow.KICK_RIGHT: "kick {} with the right leg",
    Blow.PUNCH_LEFT: "punch {} with the left arm",
    Blow.PUNCH_RIGHT: "punch {} with the right arm",
    Blow.PUSH: "push {}",
    Blow.BRUSH_LEFT: "brush {} off with the left arm",
    Blow.BRUSH_RIGHT: "brush {} off with the right arm",
}


def plan_strike(briefing: Briefing) -> Activation:
    actor, *_ = briefing.turn.actors
    unit = briefing.battle.by_id[actor.unit]
    intent = briefing.intent(unit)
    offered = [
        strike
        for strike in actor.strikes
        if briefing.budget.strikes and appetite(intent, briefing.battle.by_id[strike.target])
    ]
    attacks: list[tuple[Strike, ...]] = [(), *((strike,) for strike in offered)]
    attacks += [
        (left, right)
        for left in offered
        for right in offered
        if (left.kind, right.kind) in (_PUNCHES, _BRUSHES) and left.target == right.target
    ]
    weighed = {attack: _weigh(briefing, unit, intent, attack) for attack in attacks}
    chosen, *others = best_first(weighed, lambda attack: weighed[attack].score)
    if chosen:
        briefing.command.memory.fought[unit.force] = briefing.battle.round
    choices = tuple(weighed[attack] for attack in (chosen, *others[:RUNNERS_UP]))
    return Activation(unit.id, StrikeOrder(chosen), intent.tactic, choices)


def _weigh(briefing: Briefing, unit: Unit, intent: Intent, attack: tuple[Strike, ...]) -> Choice:
    if not attack:
        return Choice("make no attack", ())
    first, *second = attack
    enemy = briefing.battle.by_id[first.target]
    theirs = briefing.appraise(enemy)
    loss = theirs.worth.loss[_spread(first.table, side_facing(unit, enemy)), :, ONE_BLOW]
    damage = sum(
        odds(strike.to_hit) * strike.damage * float(loss[size_class(strike.damage)])
        for strike in attack
    )
    terms = {"damage": damage / float(DAMAGES[ONE_BLOW]) * appetite(intent, enemy)}
    if first.kind in _KICKS:
        lands = odds(first.to_hit)
        terms["knockdown"] = lands * theirs.fall_risk()
        terms["falls"] = (lands - 1) * briefing.appraise(unit).fall_risk()
    if first.kind is Blow.PUSH:
        drop = drop_behind(briefing.battle.board, enemy.at.hex, unit.at.facing)
        terms["knockdown"] = odds(first.to_hit) * max(theirs.shove_loss(drop), theirs.fall_risk())
    summary = "punch {} with both arms" if second else _SUMMARIES.get(first.kind, "club {}")
    if first.kind in _BRUSHES:
        terms["fire_taken"] = _relief(briefing, unit, enemy, attack)
        summary = "brush {} off with both arms" if second else summary
    return Choice(summary.format(enemy.name), counted(terms), targets=(enemy.id,))


def _relief(briefing: Briefing, unit: Unit, swarm: Unit, brushes: tuple[Strike, ...]) -> float:
    """The harm that a Mek is spared by brushing troops off, less what each miss does to it."""
    rate = briefing.appraise(unit).worth.rates[AttackKind.PUNCH, HitSize.USUAL]
    misses = [1 - odds(brush.to_hit) for brush in brushes]
    bruises = sum(miss * brush.damage for miss, brush in zip(misses, brushes, strict=True))
    return float((1 - prod(misses)) * harm_of_swarm(briefing, unit, swarm) - rate * bruises)


def _spread(table: BlowTable, side: Side) -> AttackKind:
    if table is BlowTable.KICK:
        return AttackKind.KICK
    return (
        AttackKind.PUNCH if table is BlowTable.PUNCH and side is not Side.REAR else AttackKind(side)
    )
