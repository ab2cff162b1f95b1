"""The firing turn: the whole side's weapons are shared out together, and one unit's are fired."""

import math
from dataclasses import dataclass, field

import numpy as np

from sds.battle.dice import odds
from sds.battle.gunnery import (
    IMPOSSIBLE,
    bears,
    damage_on_hit,
    heat_modifier,
    range_modifier,
    twists,
)
from sds.battle.harm import DAMAGES
from sds.battle.orders import Building, FireOrder, Target
from sds.battle.unit import Unit
from sds.formations.tactic import Tactic
from sds.planner.appraisal import KNOCKDOWN, USUAL_VOLLEY
from sds.planner.decision import Activation, Choice
from sds.planner.salvos import Gunner, Salvo, damage_to
from sds.planner.table import Table, appetite
from sds.planner.ties import TIE, best_first, best_of
from sds.planner.weights import under

WORTHWHILE = 3.0
"""The expected damage from which a salvo counts as fighting."""
_MOST_GUNNERS = 6
_PASSES = 3
_SPOTTING_COST = 0.25  # the share of its own salvo that a spotter loses to its +1


@dataclass(slots=True)
class _Pile:
    """The fire aimed at one unit."""

    mean: float = 0.0
    variance: float = 0.0
    worth: float = 0.0  # with each point of damage priced alone

    def plus(self, other: "_Pile", sign: int = 1) -> "_Pile":
        return _Pile(
            self.mean + sign * other.mean,
            self.variance + sign * other.variance,
            self.worth + sign * other.worth,
        )


@dataclass(slots=True)
class _Plan:
    """A unit's salvos, what each piles on each target, and the one it now means to fire."""

    gunner: Gunner
    salvos: list[Salvo]
    piles: list[dict[Target, _Pile]]
    chosen: int = 0
    terms: list[tuple[tuple[str, float], ...]] = field(default_factory=list)

    @property
    def score(self) -> float:
        return sum(value for _, value in self.terms[self.chosen])


def plan_fire(table: Table) -> Activation:
    """Settle on a salvo for every unit that has yet to fire, and fire the most valuable."""
    piles = _declared(table)
    actors = table.turn.actors[: _MOST_GUNNERS if table.budget.cooperates else 1]
    plans = []
    for actor in actors:
        unit = table.battle.by_id[actor.unit]
        incoming = piles.get(unit.id, _Pile()).mean
        lasting = float(np.interp(incoming, DAMAGES, table.appraise(unit).kept))
        gunner = Gunner(table, actor, table.command.intent(unit), lasting)
        salvos = gunner.salvos()
        plans.append(_Plan(gunner, salvos, [_piles(salvo) for salvo in salvos]))
    if not table.budget.cooperates:
        piles = {}
    _share_out(table, plans, piles)
    # A launcher with no target of its own waits, in case a friend spots one for it.
    seeing = [plan for plan in plans if plan.gunner.actor.spottable]
    plan = best_of(seeing or plans, lambda plan: plan.score)
    return _activation(table, plan, [other for other in plans if other is not plan])


def _declared(table: Table) -> dict[Target, _Pile]:
    piles: dict[Target, _Pile] = {}
    by_id = table.battle.by_id
    for attack in table.turn.declared:
        attacker, shot = by_id[attack.attacker], attack.shot
        if shot is None or not isinstance(attack.target, int):
            continue
        target = by_id[attack.target]
        weapon = next((weapon for weapon in attacker.weapons if weapon.id == shot.weapon), None)
        if weapon and shot.load < len(weapon.loads) and attacker.on_board and target.on_board:
            distance = attacker.at.hex.distance(target.at.hex)
            damage, chance = (
                damage_to(target, weapon.loads[shot.load], distance),
                odds(attack.to_hit),
            )
            pile = _pile(chance, damage, chance * damage * table.appraise(target).rate)
            piles[target.id] = piles.get(target.id, _Pile()).plus(pile)
    return piles


def _pile(chance: float, damage: float, worth: float) -> _Pile:
    return _Pile(chance * damage, chance * (1 - chance) * damage**2, worth)


def _piles(salvo: Salvo) -> dict[Target, _Pile]:
    piles: dict[Target, _Pile] = {}
    for fired in salvo.rounds:
        target = fired.shot.target
        pile = _pile(fired.chance, fired.damage, fired.worth)
        piles[target] = piles.get(target, _Pile()).plus(pile)
    return piles


def _share_out(table: Table, plans: list[_Plan], piles: dict[Target, _Pile]) -> None:
    """Let each unit in turn take the salvo that adds most to the others', until none changes."""
    for _ in range(_PASSES):
        changed = False
        for plan in plans:
            for target, pile in plan.piles[plan.chosen].items():
                piles[target] = piles[target].plus(pile, -1)
            plan.terms = [
                _terms(table, salvo, added, piles)
                for salvo, added in zip(plan.salvos, plan.piles, strict=True)
            ]
            scores = [sum(value for _, value in terms) for terms in plan.terms]
            best = best_of(range(len(scores)), scores.__getitem__)
            changed |= best != plan.chosen
            plan.chosen = best
            for target, pile in plan.piles[best].items():
                piles[target] = piles.get(target, _Pile()).plus(pile)
        if not changed or len(plans) == 1:
            return


def _terms(
    table: Table, salvo: Salvo, added: dict[Target, _Pile], piles: dict[Target, _Pile]
) -> tuple[tuple[str, float], ...]:
    damage = knockdown = 0.0
    for target, pile in added.items():
        if not isinstance(target, int):
            damage += pile.worth
            continue
        before = piles.get(target, _Pile())
        enemy = table.battle.by_id[target]
        was, now = _outcome(table, enemy, before), _outcome(table, enemy, before.plus(pile))
        damage += now[0] - was[0]
        knockdown += now[1] - was[1]
    terms = (
        ("damage", damage),
        ("knockdown", knockdown),
        ("heat", -salvo.heat_cost),
        ("ammunition", salvo.heat_cost - salvo.cost),
    )
    return tuple(term for term in terms if term[1])


def _outcome(table: Table, enemy: Unit, pile: _Pile) -> tuple[float, float]:
    """The worth of a pile's damage, which tails off past a likely kill, and of a likely fall."""
    if pile.mean < 1e-6:
        return 0.0, 0.0
    appraisal = table.appraise(enemy)
    curve = appraisal.loss[0, 1]
    usual = curve[USUAL_VOLLEY] / DAMAGES[USUAL_VOLLEY]
    # Fire on a weak side is as much nearer a kill as it is worth more.
    weight = min(max(pile.worth / (pile.mean * usual), 1e-3), 1.5)
    spread = math.sqrt(max(pile.variance, 0.0) + 1)
    low, high = max(pile.mean - spread, 0.0), pile.mean + min(spread, pile.mean)
    bent = float(np.interp((low * weight, high * weight), DAMAGES, curve).mean())
    damage = pile.worth * bent / (pile.mean * weight * usual)
    if enemy.kind != "mek" or enemy.at.prone:
        return damage, 0.0
    staggers = 0.5 * math.erfc((KNOCKDOWN - 0.5 - pile.mean) / (spread * math.sqrt(2)))
    return damage, staggers * (1 - odds(enemy.crew.piloting + 1)) * appraisal.fall


def _spotting(table: Table, plan: _Plan, others: list[_Plan]) -> tuple[float, int | None]:
    """The enemy most worth spotting for friends who have yet to fire, and what that gains."""
    spotter, battle = plan.gunner.unit, table.battle
    best: tuple[float, int | None] = (0.0, None)
    spotted = {a.target for a in table.turn.declared if a.shot is None and a.strike is None}
    if not battle.rules.indirect_fire or not table.budget.cooperates:
        return best
    for number in plan.gunner.actor.spottable:
        enemy = battle.by_id[number]
        if number in spotted or not enemy.on_board:
            continue
        gain = 0.0
        for other in others:
            intent, launcher = other.gunner.intent, other.gunner.unit
            if number not in other.gunner.actor.spottable and launcher.stance:
                eager = min(2 * under(table.weights, intent.tactic).indirect, 1.5)
                worth = _lobbed(table, launcher, spotter, enemy) * appetite(intent, enemy)
                gain += max(eager * worth - other.score, 0.0)
        if gain > best[0] + TIE:
            best = gain, number
    return best


def _lobbed(table: Table, launcher: Unit, spotter: Unit, enemy: Unit) -> float:
    """The likely worth of a unit's indirect fire at a spotted enemy."""
    distance = launcher.at.hex.distance(enemy.at.hex)
    number = launcher.crew.gunnery + 2 + min(table.battle.board[enemy.at.hex].amount("woods"), 2)
    number += sum(unit.moved.attacker_modifier for unit in (launcher, spotter) if unit.moved)
    number += enemy.moved.target_modifier if enemy.moved else 0
    number += heat_modifier(launcher.heat.level) if launcher.heat else 0
    aims = [launcher.at.facing + turn for turn in twists(launcher.traits, launcher.kind)]
    damage = 0.0
    for weapon in launcher.weapons:
        loads = [load for load in weapon.loads if "indirect" in load.traits]
        if loads and any(bears(launcher, weapon, enemy, aim) for aim in aims):
            modifier = range_modifier(loads[0], distance)
            if modifier != IMPOSSIBLE:
                damage += odds(number + modifier) * damage_on_hit(loads[0], distance)
    return damage * table.appraise(enemy).rate


def _activation(table: Table, plan: _Plan, others: list[_Plan]) -> Activation:
    unit, tactic = plan.gunner.unit, plan.gunner.intent.tactic
    choices = [
        Choice(_summary(table, salvo), terms)
        for salvo, terms in zip(plan.salvos, plan.terms, strict=True)
    ]
    salvo, chosen = plan.salvos[plan.chosen], choices.pop(plan.chosen)
    choices = best_first(choices, lambda choice: choice.score)
    gain, spot = _spotting(table, plan, others)
    if spot is not None and gain > (0 if tactic is Tactic.SPOT else _SPOTTING_COST * plan.score):
        if tactic is Tactic.SPOT and plan.score < gain:
            salvo, chosen = plan.salvos[0], Choice("hold fire", ())
        summary = f"{chosen.summary}, and spot {table.battle.by_id[spot].name}"
        chosen = Choice(summary, (*chosen.terms, ("spotting", gain)))
    else:
        spot = None
    if sum(fired.chance * fired.damage for fired in salvo.rounds) >= WORTHWHILE or any(
        not isinstance(fired.shot.target, int) for fired in salvo.rounds
    ):
        table.command.memory.fought[unit.force] = table.battle.round
    shots = sorted(
        (fired.shot for fired in salvo.rounds), key=lambda shot: shot.target != salvo.primary
    )
    twisted = salvo.rounds and unit.stance and salvo.aim != unit.stance.aim
    order = FireOrder(salvo.aim if twisted else None, tuple(shots), spot)
    return Activation(unit.id, order, tactic, (chosen, *choices[:3]))


def _by_target(salvo: Salvo) -> dict[Target, int]:
    """How many weapons fire at each target, the primary first."""
    counts: dict[Target, int] = {} if salvo.primary is None else {salvo.primary: 0}
    for fired in salvo.rounds:
        counts[fired.shot.target] = counts.get(fired.shot.target, 0) + 1
    return counts


def _summary(table: Table, salvo: Salvo) -> str:
    parts = []
    for target, count in _by_target(salvo).items():
        if isinstance(target, int):
            name = table.battle.by_id[target].name
        else:
            name = f"the building in {target.hex}" if isinstance(target, Building) else str(target)
        parts.append(f"{count} weapon{'s' * (count != 1)} at {name}")
    return "fire " + " and ".join(parts) if parts else "hold fire"
