"""The physical turn: a kick, a club, punches, or nothing."""

from sds.battle.dice import odds
from sds.battle.gunnery import REAR, side_facing
from sds.battle.harm import DAMAGES, KICK, PUNCH, size_class
from sds.battle.orders import Strike, StrikeOrder
from sds.battle.unit import Unit
from sds.planner.decision import Activation, Choice
from sds.planner.table import Table, appetite
from sds.planner.ties import best_first
from sds.tactics.command import Intent


def plan_strike(table: Table) -> Activation:
    actor = table.turn.actors[0]
    unit = table.battle.by_id[actor.unit]
    intent = table.command.intent(unit)
    offered = [
        strike
        for strike in actor.strikes
        if table.budget.strikes and appetite(intent, table.battle.by_id[strike.target])
    ]
    attacks: list[tuple[Strike, ...]] = [(), *((strike,) for strike in offered)]
    attacks += [
        (left, right)
        for left in offered
        for right in offered
        if (left.kind, right.kind, left.target) == ("punch_left", "punch_right", right.target)
    ]
    weighed = [(attack, _weigh(table, unit, intent, attack)) for attack in attacks]
    weighed = best_first(weighed, lambda pair: pair[1].score)
    if weighed[0][0]:
        table.command.memory.fought[unit.force] = table.battle.round
    choices = tuple(choice for _, choice in weighed[:4])
    return Activation(unit.id, StrikeOrder(weighed[0][0]), intent.tactic, choices)


def _weigh(table: Table, unit: Unit, intent: Intent, attack: tuple[Strike, ...]) -> Choice:
    if not attack:
        return Choice("make no attack", ())
    first = attack[0]
    enemy = table.battle.by_id[first.target]
    theirs, side = table.appraise(enemy), side_facing(unit, enemy)
    row = {"kick": KICK, "punch": REAR if side == REAR else PUNCH}.get(first.table, side)
    damage = sum(
        odds(strike.to_hit)
        * strike.damage
        * float(theirs.loss[row, size_class(strike.damage), 1] / DAMAGES[1])
        for strike in attack
    )
    terms = [("damage", damage * appetite(intent, enemy))]
    if first.kind.startswith("kick"):
        lands = odds(first.to_hit)
        terms.append(("knockdown", lands * float(theirs.fighter["topple"][0])))
        terms.append(("falls", (lands - 1) * float(table.appraise(unit).fighter["topple"][0])))
    verb = "punch twice at" if len(attack) == 2 else first.kind.partition("_")[0]
    return Choice(f"{verb} {enemy.name}", tuple(term for term in terms if term[1]))
