"""The ways in which one unit could fire: a salvo for each primary target and twist of the torso."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

from sds.battle.gunnery import hit_size, is_ahead, secondary_modifier
from sds.battle.orders import Shot, Target
from sds.battle.state import Actor, ShotOption
from sds.battle.words import Part
from sds.planner.briefing import Briefing
from sds.planner.heat_prices import HOTTEST
from sds.planner.shot_prices import PricedShot, ShotPricer
from sds.planner.special_shots import CLIMBS
from sds.planner.ties import TIE, best_of
from sds.tactics.intent import Intent

_MOST_HEAT = 4 * HOTTEST


@dataclass(frozen=True, slots=True)
class Salvo:
    aim: int = 0
    shots: tuple[PricedShot, ...] = ()
    heat_cost: float = 0.0
    primary: Target | None = None
    second_aim: int | None = None
    flips_arms: bool = False

    @property
    def ammunition_cost(self) -> float:
        return sum(fired.spent for fired in self.shots)

    @property
    def net_worth(self) -> float:
        return sum(fired.worth - fired.spent for fired in self.shots) - self.heat_cost


HOLDING_FIRE = Salvo()


class _Selection(NamedTuple):
    gain: float
    shots: tuple[PricedShot, ...]


class Gunner:
    """Puts one unit's shots together. `lasting` is the chance that it lives to feel its heat."""

    def __init__(self, briefing: Briefing, actor: Actor, intent: Intent, lasting: float) -> None:
        self.briefing, self.actor, self.intent = briefing, actor, intent
        self.unit = briefing.battle.by_id[actor.unit]
        self.pricer = ShotPricer(briefing, self.unit, intent, lasting)
        self._heat_prices: list[float] = briefing.appraise(self.unit).heat_price.tolist()

    def salvos(self) -> list[Salvo]:
        """The best salvo at each target, or at those that orders have it focus on."""
        if self.intent.holds_fire:
            return []
        flipped = (replace(s, flips_arms=True) for s in self._at_each(self.actor.flipped_shots))
        # A platoon fires its field guns or its small arms, and not both.
        field_guns = tuple(o for o in self.actor.shots if self._is_field_gun(o))
        others = tuple(o for o in self.actor.shots if not self._is_field_gun(o))
        found = [*self._at_each(others), *self._at_each(field_guns), *flipped]
        return [salvo for salvo in found if salvo.primary in self.intent.focus] or found

    def _at_each(self, offered: tuple[ShotOption, ...]) -> list[Salvo]:
        rest = self.unit.stance.aim if self.unit.stance else 0
        options = [option for option in offered if self.pricer.price(option).worth > 0]
        climbs = [self._alone(option, rest) for option in options if self._climbs(option)]
        options = [option for option in options if not self._climbs(option)]
        aims = sorted({aim for o in options for aim in o.aims}, key=lambda aim: (aim != rest, aim))
        bearing = {aim: [o for o in options if aim in o.aims or self._in_second(o)] for aim in aims}
        distinct: dict[frozenset[Shot], int] = {}
        for aim in aims:
            distinct.setdefault(frozenset(option.shot for option in bearing[aim]), aim)
        found = climbs
        for target in dict.fromkeys(option.shot.target for option in options):
            tried = (self._salvo(bearing[aim], target, aim) for aim in distinct.values())
            if salvos := [salvo for salvo in tried if salvo]:
                found.append(best_of(salvos, lambda salvo: salvo.net_worth))
        return found

    def _is_field_gun(self, option: ShotOption) -> bool:
        return self.pricer.weapons[option.shot.weapon].location is Part.FIELD_GUNS

    def _climbs(self, option: ShotOption) -> bool:
        return bool(self.pricer.price(option).load.traits & CLIMBS)

    def _alone(self, option: ShotOption, aim: int) -> Salvo:
        return Salvo(aim, (self.pricer.price(option),), 0.0, option.shot.target)

    def _in_second(self, option: ShotOption) -> bool:
        return self.pricer.weapons[option.shot.weapon].second_turret

    def _salvo(self, bearing: list[ShotOption], primary: Target, aim: int) -> Salvo | None:
        """Weapons that cannot fire at the primary target may take another."""
        by_weapon: dict[int, list[PricedShot]] = {}
        second_aim = None
        if second := [option for option in bearing if self._in_second(option) and option.aims]:
            second_aim = min(min(second, key=lambda option: option.shot.target != primary).aims)
            bearing = [o for o in bearing if second_aim in o.aims or not self._in_second(o)]
        for option in bearing:
            if option.shot.target == primary:
                by_weapon.setdefault(option.shot.weapon, []).append(self.pricer.price(option))
        if not by_weapon:
            return None
        idle = [option for option in bearing if option.shot.weapon not in by_weapon]
        # Unless the primary target is ahead, MegaMek would make the other target the primary.
        for option in idle if idle and self._ahead(primary, aim) else ():
            if isinstance(option.shot.target, int):
                ahead = self._ahead(option.shot.target, aim)
                fired = self.pricer.price(
                    option, secondary_modifier(self.briefing.battle.rules, ahead)
                )
                by_weapon.setdefault(option.shot.weapon, []).append(fired)
        shots, heat_cost = self._within_heat(list(by_weapon.values()))
        if not any(fired.shot.target == primary for fired in shots):
            return None
        return Salvo(aim, shots, heat_cost, primary, second_aim)

    def _ahead(self, target: Target, aim: int) -> bool:
        if not isinstance(target, int) or self.unit.stance is None:
            return False
        return is_ahead(self.unit, self.briefing.battle.by_id[target], aim)

    def _within_heat(self, weapons: list[list[PricedShot]]) -> tuple[tuple[PricedShot, ...], float]:
        """The best load or none for each weapon, by a knapsack over total heat."""
        best = {0: _Selection(0.0, ())}
        for loads in weapons:
            grown = dict(best)
            for fired in loads:
                gain, extra = fired.worth - fired.spent, round(fired.heat)
                if gain > 0:
                    for heat, (total, chosen) in best.items():
                        hotter = min(heat + extra, _MOST_HEAT)
                        if hotter not in grown or total + gain > grown[hotter].gain + TIE:
                            grown[hotter] = _Selection(total + gain, (*chosen, fired))
            best = grown
        heat = best_of(best, lambda heat: best[heat].gain - self._heat_cost(heat))
        # Big hits first: they open the armour that the small ones then search behind.
        shots = sorted(best[heat].shots, key=lambda fired: -hit_size(fired.load, 0))
        return self._supplied(shots), self._heat_cost(heat)

    def _supplied(self, shots: list[PricedShot]) -> tuple[PricedShot, ...]:
        """Drop shots for which weapons that share a bin have no ammunition left."""
        drawn: Counter[tuple[str, str]] = Counter()
        kept = []
        for fired in shots:
            store = self.pricer.weapons[fired.shot.weapon].name, fired.load.name
            drawn[store] += 1
            if fired.load.rounds is None or drawn[store] <= max(fired.load.rounds, 1):
                kept.append(fired)
        return tuple(kept)

    def _heat_cost(self, made: int) -> float:
        heat, prices = self.unit.heat, self._heat_prices
        if heat is None:
            return 0.0
        start = heat.level + heat.idle + heat.built - heat.sinking
        before, after = min(max(start, 0), HOTTEST), min(max(start + made, 0), HOTTEST)
        return (prices[after] - prices[before]) * self.pricer.later_rate
