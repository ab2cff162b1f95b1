"""Which enemy is worth spotting for friends that can fire indirectly."""

from collections.abc import Mapping
from typing import NamedTuple

from sds.battle.dice import odds
from sds.battle.gunnery import aims_of, bears, damage_on_hit, spotted_line
from sds.battle.unit import Unit
from sds.battle.words import LoadTrait
from sds.planner.attacking.salvos import Gunner
from sds.planner.briefing import Briefing, appetite
from sds.planner.terms import under
from sds.planner.ties import TIE

_EAGERNESS_A_WEIGHT, _MOST_EAGERNESS = 2, 1.5


class Sighting(NamedTuple):
    enemy: Unit
    gain: float


def best_sighting(
    briefing: Briefing, spotter: Gunner, others: Mapping[Gunner, float]
) -> Sighting | None:
    """`others` gives the friends that have yet to fire, and what each would score unaided."""
    battle, declared = briefing.battle, briefing.turn.declared
    if not battle.rules.indirect_fire or not briefing.budget.cooperates:
        return None
    spotted = {attack.target for attack in declared if not (attack.shot or attack.strike)}
    best = None
    for enemy in (battle.by_id[number] for number in spotter.actor.spottable):
        if enemy.id in spotted or not enemy.on_board:
            continue
        gain = 0.0
        for other, unaided in others.items():
            if enemy.id not in other.actor.spottable and other.unit.stance:
                weight = under(briefing.weights, other.intent.tactic)["indirect"]
                eagerness = min(_EAGERNESS_A_WEIGHT * weight, _MOST_EAGERNESS)
                worth = _lobbed(briefing, other.unit, spotter.unit, enemy)
                gain += max(eagerness * worth * appetite(other.intent, enemy) - unaided, 0.0)
        if gain > (best.gain if best else 0.0) + TIE:
            best = Sighting(enemy, gain)
    return best


def _lobbed(briefing: Briefing, launcher: Unit, spotter: Unit, enemy: Unit) -> float:
    """The likely worth of a unit's indirect fire at a spotted enemy."""
    line, damage = spotted_line(briefing.battle, launcher, enemy, spotter), 0.0
    for weapon in launcher.weapons:
        load = next((load for load in weapon.loads if LoadTrait.INDIRECT in load.traits), None)
        if load and any(bears(launcher, weapon, enemy, aim) for aim in aims_of(launcher)):
            damage += odds(line.to_hit(load)) * damage_on_hit(load, line.distance)
    return damage * briefing.appraise(enemy).rate
