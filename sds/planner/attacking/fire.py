"""The firing turn: the whole side's weapons are shared out together, and one unit's are fired."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

import numpy as np

from sds.battle.dice import odds
from sds.battle.orders import Building, FireOrder, Target
from sds.planner.attacking.marking import to_light
from sds.planner.attacking.piles import Pile, outcome
from sds.planner.attacking.salvos import HOLDING_FIRE, Gunner, Salvo
from sds.planner.attacking.shot_prices import damage_to
from sds.planner.attacking.special_shots import aimed
from sds.planner.attacking.spotting import best_sighting
from sds.planner.briefing import Briefing
from sds.planner.decision import RUNNERS_UP, Activation, Choice, counted
from sds.planner.ties import best_first, best_of
from sds.planner.valuing.survival import DAMAGES
from sds.tactics.plays import PLAYBOOK

WORTHWHILE = 3.0
"""The expected damage from which a salvo counts as fighting."""
_MOST_GUNNERS = 6
_PASSES = 3
_SPOTTING_COST = 0.25  # the share of its own salvo that a spotter loses to its +1

_Piles = defaultdict[Target, Pile]


@dataclass(slots=True)
class _Option:
    """A salvo, what it piles on each target, and its terms as the others' fire now stands."""

    salvo: Salvo
    piles: _Piles
    terms: dict[str, float] = field(default_factory=dict)

    @property
    def score(self) -> float:
        return sum(self.terms.values())


@dataclass(slots=True)
class _Plan:
    """A unit's salvos, and the one that it now means to fire."""

    gunner: Gunner
    options: list[_Option]
    chosen: _Option


def plan_fire(briefing: Briefing) -> Activation:
    """Settle on a salvo for every unit that has yet to fire, and fire the most valuable."""
    piles, cooperates = _declared(briefing), briefing.budget.cooperates
    plans = []
    for actor in briefing.turn.actors[: _MOST_GUNNERS if cooperates else 1]:
        unit = briefing.battle.by_id[actor.unit]
        kept = briefing.appraise(unit).worth.kept
        lasting = float(np.interp(piles[unit.id].mean, DAMAGES, kept))
        gunner = Gunner(briefing, actor, briefing.intent(unit), lasting)
        holding, *firing = (_Option(s, _piles(s)) for s in (HOLDING_FIRE, *gunner.salvos()))
        plans.append(_Plan(gunner, [holding, *firing], holding))
    _share_out(briefing, plans, piles if cooperates else defaultdict(Pile))
    # A launcher with no target of its own waits, in case a friend spots one for it.
    seeing = [plan for plan in plans if plan.gunner.actor.spottable]
    plan = best_of(seeing or plans, lambda plan: plan.chosen.score)
    return _activation(briefing, plan, [other for other in plans if other is not plan])


def _declared(briefing: Briefing) -> _Piles:
    piles: _Piles = defaultdict(Pile)
    by_id = briefing.battle.by_id
    for attack in briefing.turn.declared:
        attacker, shot = by_id[attack.attacker], attack.shot
        if shot is None or not isinstance(attack.target, int):
            continue
        target = by_id[attack.target]
        weapon = next((weapon for weapon in attacker.weapons if weapon.id == shot.weapon), None)
        if weapon and shot.load < len(weapon.loads) and attacker.on_board and target.on_board:
            distance = attacker.at.hex.distance(target.at.hex)
            damage = damage_to(target, weapon.loads[shot.load], distance)
            chance = odds(attack.to_hit)
            worth = chance * damage * briefing.appraise(target).rate
            piles[target.id] = piles[target.id].plus(Pile.of_shot(chance, damage, worth))
    return piles


def _piles(salvo: Salvo) -> _Piles:
    piles: _Piles = defaultdict(Pile)
    for fired in salvo.shots:
        pile = Pile.of_shot(fired.chance, fired.damage, fired.worth)
        piles[fired.shot.target] = piles[fired.shot.target].plus(pile)
    return piles


def _share_out(briefing: Briefing, plans: list[_Plan], piles: _Piles) -> None:
    """Let each unit in turn take the salvo that adds most to the others', until none changes."""
    for _ in range(_PASSES):
        changed = False
        for plan in plans:
            for target, pile in plan.chosen.piles.items():
                piles[target] = piles[target].minus(pile)
            for option in plan.options:
                option.terms = _terms(briefing, option, piles)
            best = best_of(plan.options, lambda option: option.score)
            changed |= best is not plan.chosen
            plan.chosen = best
            for target, pile in best.piles.items():
                piles[target] = piles[target].plus(pile)
        if not changed or len(plans) == 1:
            return


def _terms(briefing: Briefing, option: _Option, piles: _Piles) -> dict[str, float]:
    damage = knockdown = 0.0
    for target, pile in option.piles.items():
        if not isinstance(target, int):
            damage += pile.worth
            continue
        enemy = briefing.appraise(briefing.battle.by_id[target])
        before, after = outcome(piles[target], enemy), outcome(piles[target].plus(pile), enemy)
        damage += after.damage - before.damage
        knockdown += after.knockdown - before.knockdown
    return {
        "damage": damage,
        "knockdown": knockdown,
        "heat": -option.salvo.heat_cost,
        "ammunition": -option.salvo.ammunition_cost,
    }


def _activation(briefing: Briefing, plan: _Plan, others: list[_Plan]) -> Activation:
    unit, tactic = plan.gunner.unit, plan.gunner.intent.tactic
    salvo, terms, score = plan.chosen.salvo, plan.chosen.terms, plan.chosen.score
    spots_first = PLAYBOOK[tactic].spots_first
    sighting = best_sighting(briefing, plan.gunner, {o.gunner: o.chosen.score for o in others})
    if sighting and not spots_first and sighting.gain <= _SPOTTING_COST * score:
        sighting = None
    if sighting and spots_first and score < sighting.gain:
        salvo, terms = HOLDING_FIRE, {}
    chosen = _choice(briefing, plan.gunner, salvo, terms)
    if sighting:
        chosen = Choice(
            f"{chosen.summary}, and spot {sighting.enemy.name}",
            counted({**terms, "spotting": sighting.gain}),
            targets=(*chosen.targets, sighting.enemy.id),
        )
    if _is_worthwhile(briefing, salvo):
        briefing.command.memory.fought[unit.force] = briefing.battle.round
        briefing.command.memory.fired[unit.id] = briefing.battle.round
    shots = sorted((fired.shot for fired in salvo.shots), key=lambda s: s.target != salvo.primary)
    twisted = salvo.shots and unit.stance and salvo.aim != unit.stance.aim
    spot = sighting.enemy.id if sighting else None
    aim = salvo.aim if twisted else None
    light = to_light(briefing, unit, aim, shots)
    order = FireOrder(
        aim, aimed(briefing, unit, shots), spot, salvo.second_aim, light, salvo.flips_arms
    )
    rest = best_first((o for o in plan.options if o is not plan.chosen), lambda o: o.score)
    runners_up = (_choice(briefing, plan.gunner, o.salvo, o.terms) for o in rest[:RUNNERS_UP])
    return Activation(unit.id, order, tactic, (chosen, *runners_up))


def _is_worthwhile(briefing: Briefing, salvo: Salvo) -> bool:
    """Damage to a platoon is in troopers, and one of them is enough."""
    share = 0.0
    for fired in salvo.shots:
        if not isinstance(target := fired.shot.target, int):
            return True
        enough = 1.0 if briefing.battle.by_id[target].can.troops else WORTHWHILE
        share += fired.chance * fired.damage / enough
    return share >= 1


def _choice(briefing: Briefing, gunner: Gunner, salvo: Salvo, terms: dict[str, float]) -> Choice:
    """Which weapons fire at each target, the primary first."""
    fired_at: defaultdict[Target, Counter[str]] = defaultdict(Counter)
    for fired in sorted(salvo.shots, key=lambda fired: fired.shot.target != salvo.primary):
        fired_at[fired.shot.target][gunner.pricer.weapons[fired.shot.weapon].name] += 1
    parts = []
    for target, counts in fired_at.items():
        if isinstance(target, int):
            name = briefing.battle.by_id[target].name
        else:
            name = f"the building in {target.hex}" if isinstance(target, Building) else str(target)
        weapons = (f"{count} x {gun}" if count > 1 else gun for gun, count in counts.items())
        parts.append(f"{', '.join(weapons)} at {name}")
    verb = "flip its arms and fire " if salvo.flips_arms else "fire "
    summary = verb + " and ".join(parts) if parts else "hold fire"
    targets = tuple(target for target in fired_at if isinstance(target, int))
    return Choice(summary, counted(terms), targets=targets)
