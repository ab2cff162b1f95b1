"""The ways in which one unit could fire: a salvo for each primary target and twist of the torso."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

from sds.battle.gunnery import hit_size, is_ahead, secondary_modifier
from sds.battle.orders import Shot, Target
from sds.battle.state import Actor, ShotOption
from sds.battle.words import Kind, Part, Trait
from sds.planner.attacking.shot_prices import PricedShot, ShotPricer
from sds.planner.attacking.special_shots import CLIMBS
from sds.planner.briefing import Briefing
from sds.planner.ties import TIE, best_of
from sds.planner.valuing.heat_prices import HOTTEST
from sds.tactics.intent import Intent

_MOST_HEAT = 4 * HOTTEST
_ARMS = frozenset({Part.LEFT_ARM, Part.RIGHT_ARM})
_MINE_LAUNCHER = "Pop-up Mine"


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
        found = [
            *(salvo for shots in self._batteries() for salvo in self._at_each(shots)),
            *flipped,
        ]
        return [salvo for salvo in found if salvo.primary in self.intent.focus] or found

    def _at_each(self, offered: tuple[ShotOption, ...]) -> list[Salvo]:
        rest = self.unit.stance.aim if self.unit.stance else 0
        options = [option for option in offered if self.pricer.price(option).worth > 0]
        found = [self._alone(option, rest) for option in options if self._goes_alone(option)]
        options = [option for option in options if not self._goes_alone(option)]
        aims = sorted({aim for o in options for aim in o.aims}, key=lambda aim: (aim != rest, aim))
        bearing = {aim: [o for o in options if aim in o.aims or self._in_second(o)] for aim in aims}
        distinct: dict[frozenset[Shot], int] = {}
        for aim in aims:
            distinct.setdefault(frozenset(option.shot for option in bearing[aim]), aim)
        for target in dict.fromkeys(option.shot.target for option in options):
            tried = (self._salvo(bearing[aim], target, aim) for aim in distinct.values())
            if salvos := [salvo for salvo in tried if salvo]:
                found.append(best_of(salvos, lambda salvo: salvo.net_worth))
        return found

    def _batteries(self) -> list[tuple[ShotOption, ...]]:
        """The sets of shots that may go together. A platoon fires its field guns or its small
        arms, and a ProtoMek its main gun or the weapons in its arms."""
        shots, weapons = self.actor.shots, self.pricer.weapons
        places = {weapons[option.shot.weapon].location for option in shots}
        choices = [places]
        if Part.FIELD_GUNS in places:
            choices = [places - {Part.FIELD_GUNS}, {Part.FIELD_GUNS}]
        elif Part.MAIN_GUN in places and places & _ARMS:
            choices = [places - {Part.MAIN_GUN}, places - _ARMS]
        return [
            tuple(option for option in shots if weapons[option.shot.weapon].location in chosen)
            for chosen in choices
        ]

    def _goes_alone(self, option: ShotOption) -> bool:
        name = self.pricer.weapons[option.shot.weapon].name
        return bool(self.pricer.price(option).load.traits & CLIMBS) or name == _MINE_LAUNCHER

    def _may_split(self, primary: Target, other: int) -> bool:
        """Stealth armour cannot be a second target, and fire at an aircraft is never split."""
        by_id = self.briefing.battle.by_id
        second = by_id[other]
        if Trait.STEALTH in second.traits and not second.can.squad:
            return False
        return all(
            by_id[at].kind is not Kind.AERO for at in (primary, other) if isinstance(at, int)
        )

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
            if isinstance(option.shot.target, int) and self._may_split(primary, option.shot.target):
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
