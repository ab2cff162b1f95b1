"""The ways in which one unit could fire: a salvo for each primary target and twist of the torso."""

from dataclasses import dataclass

from sds.battle.dice import odds
from sds.battle.gunnery import (
    bearing_between,
    damage_on_hit,
    hit_size,
    in_arc,
    side_facing,
)
from sds.battle.harm import DAMAGES, size_class
from sds.battle.hexes import Hex
from sds.battle.orders import Building, Shot, Target
from sds.battle.state import Actor, ShotOption
from sds.battle.unit import Load, Unit
from sds.battle.volley import HOTTEST
from sds.planner.appraisal import USUAL_VOLLEY
from sds.planner.table import Table, appetite
from sds.planner.ties import TIE, best_first, best_of
from sds.tactics.command import Intent

_PLENTY = 9  # shots a weapon from which ammunition is not worth saving
_LATER_ODDS = 0.3  # the chance of a hit that a round saved now could expect
_ROUNDS_LEFT = 3.0  # of use lost to a jam
_BLAST = 2  # hexes around an artillery strike in which no friend should be
_STILL_THERE = 0.3  # the chance that a mobile unit is under a shell that lands after it moves


@dataclass(frozen=True, slots=True)
class Round:
    """One shot, priced. `worth` is of its mean damage; `spent` is the ammunition and any jam."""

    shot: Shot
    load: Load
    heat: float
    chance: float
    damage: float
    worth: float
    spent: float


@dataclass(frozen=True, slots=True)
class Salvo:
    aim: int
    rounds: tuple[Round, ...]
    heat_cost: float
    primary: Target | None = None

    @property
    def cost(self) -> float:
        return self.heat_cost + sum(fired.spent for fired in self.rounds)


class Gunner:
    """Prices one unit's shots. `lasting` is the chance that it lives to feel its heat."""

    def __init__(self, table: Table, actor: Actor, intent: Intent, lasting: float) -> None:
        self.table, self.actor, self.intent = table, actor, intent
        self.unit = unit = table.battle.by_id[actor.unit]
        self.weapons = {weapon.id: weapon for weapon in unit.weapons}
        self.lasting = lasting
        rates = sorted(
            table.appraise(e).rate for e in table.battle.enemies[:8] if e.kind != "pilot"
        )
        self.rate = rates[len(rates) // 2] if rates else table.appraise(unit).rate
        self._priced: dict[tuple[Shot, int], Round] = {}

    def salvos(self) -> list[Salvo]:
        """The best salvo at each target, and holding fire."""
        rest = self.unit.stance.aim if self.unit.stance else 0
        options = [option for option in self.actor.shots if self._price(option, 0).worth > 0]
        found = [Salvo(rest, (), 0.0)]
        for target in dict.fromkeys(option.shot.target for option in options):
            by_aim: dict[frozenset[Shot], int] = {}
            aims = {
                aim for option in options if option.shot.target == target for aim in option.aims
            }
            for aim in sorted(aims, key=lambda aim: (aim != rest, aim)):
                by_aim.setdefault(frozenset(o.shot for o in options if aim in o.aims), aim)
            salvos = [self._salvo(options, target, aim) for aim in by_aim.values()]
            salvos = [salvo for salvo in salvos if salvo.rounds]
            found += best_first(salvos, lambda s: sum(r.worth for r in s.rounds) - s.cost)[:1]
        return found

    def _salvo(self, options: list[ShotOption], primary: Target, aim: int) -> Salvo:
        """Weapons that cannot fire at the primary target may take another."""
        bearing = [option for option in options if aim in option.aims]
        choices: dict[int, list[Round]] = {}
        for option in bearing:
            if option.shot.target == primary:
                choices.setdefault(option.shot.weapon, []).append(self._price(option, 0))
        engaged = set(choices)
        if self._ahead(primary, aim):  # otherwise MegaMek would make the other target the primary
            for option in bearing:
                if option.shot.weapon not in engaged and isinstance(option.shot.target, int):
                    core = self.table.battle.rules.edition == "core"
                    penalty = 1 if core or self._ahead(option.shot.target, aim) else 2
                    choices.setdefault(option.shot.weapon, []).append(self._price(option, penalty))
        rounds, heat_cost = self._within_heat(list(choices.values()))
        if not any(fired.shot.target == primary for fired in rounds):
            return Salvo(aim, (), 0.0)
        return Salvo(aim, rounds, heat_cost, primary)

    def _ahead(self, target: Target, aim: int) -> bool:
        if not isinstance(target, int) or self.unit.stance is None:
            return False
        degrees = bearing_between(self.unit, self.table.battle.by_id[target])
        return in_arc("forward", degrees - 60 * aim)

    def _within_heat(self, weapons: list[list[Round]]) -> tuple[tuple[Round, ...], float]:
        """The best load or none for each weapon, by a knapsack over total heat."""
        best: dict[int, tuple[float, tuple[Round, ...]]] = {0: (0.0, ())}
        for loads in weapons:
            grown = dict(best)
            for fired in loads:
                gain, extra = fired.worth - fired.spent, round(fired.heat)
                if gain > 0:
                    for heat, (total, chosen) in best.items():
                        hotter = min(heat + extra, 4 * HOTTEST)
                        if hotter not in grown or total + gain > grown[hotter][0] + TIE:
                            grown[hotter] = total + gain, (*chosen, fired)
            best = grown
        heat = best_of(best, lambda heat: best[heat][0] - self._heat_cost(heat))
        # Big hits first: they open the armour that the small ones then search behind.
        rounds = sorted(
            best[heat][1], key=lambda fired: -(fired.load.group or fired.load.damage[0])
        )
        return self._supplied(rounds), self._heat_cost(heat)

    def _supplied(self, rounds: list[Round]) -> tuple[Round, ...]:
        """Drop shots for which weapons that share a bin have no ammunition left."""
        drawn: dict[tuple[str, str], int] = {}
        kept = []
        for fired in rounds:
            store = self.weapons[fired.shot.weapon].name, fired.load.name
            drawn[store] = drawn.get(store, 0) + 1
            if fired.load.rounds is None or drawn[store] <= max(fired.load.rounds, 1):
                kept.append(fired)
        return tuple(kept)

    def _heat_cost(self, made: int) -> float:
        heat = self.unit.heat
        if heat is None:
            return 0.0
        price = self.table.appraise(self.unit).heat_price
        start = heat.level + heat.idle + heat.built - heat.sinking
        before, after = (price[min(max(level, 0), HOTTEST)] for level in (start, start + made))
        return float(after - before) * self.rate * self.lasting

    def _price(self, option: ShotOption, penalty: int) -> Round:
        shot = option.shot
        if (known := self._priced.get((shot, penalty))) is None:
            weapon = self.weapons[shot.weapon]
            load = weapon.loads[shot.load]
            chance = odds(option.to_hit + penalty)
            damage, worth = self._harm(option, load, chance)
            fires = chance if "streak" in load.traits else 1.0
            spent = 0.0
            if load.rounds is not None:
                sharing = sum(other.name == weapon.name for other in self.unit.weapons)
                scarcity = max(1 - load.rounds / sharing / _PLENTY, 0.0)
                spent = fires * scarcity * _LATER_ODDS * damage
            if "jams" in load.traits:
                ways = 1 if load.projectiles < 4 else 3 if load.projectiles < 6 else 6
                spent += ways / 36 * _ROUNDS_LEFT * 0.5 * damage
            heat = load.heat * (0.3 + 0.7 * fires)
            spent *= self.rate * self.lasting
            known = Round(shot, load, heat, chance, damage, worth, spent)
            self._priced[shot, penalty] = known
        return known

    def _harm(self, option: ShotOption, load: Load, chance: float) -> tuple[float, float]:
        """The damage of a hit, and the shot's expected worth."""
        target = option.shot.target
        if isinstance(target, Building):
            damage = damage_on_hit(load, self._range_to(target.hex))
            return damage, chance * damage * self.rate * (target.hex in self.intent.buildings)
        if isinstance(target, Hex):
            return self._shelling(option, load, target, chance)
        enemy = self.table.battle.by_id[target]
        distance = self._range_to(enemy.at.hex)
        damage = damage_to(enemy, load, distance)
        side = side_facing(self.unit, enemy) if self.unit.stance else 0
        loss = self.table.appraise(enemy).loss[side, size_class(hit_size(load, distance))]
        rate = float(loss[USUAL_VOLLEY] / DAMAGES[USUAL_VOLLEY])
        return damage, chance * damage * rate * appetite(self.intent, enemy)

    def _shelling(
        self, option: ShotOption, load: Load, place: Hex, chance: float
    ) -> tuple[float, float]:
        battle = self.table.battle
        damage = max(load.damage) * load.projectiles
        lands_later = self.table.turn.phase == "targeting"
        margin = _BLAST + lands_later * (1 + 2 * option.flight)
        if any(friend.at.hex.distance(place) <= margin for friend in battle.friends):
            return damage, 0.0
        worth = 0.0
        for enemy in battle.enemies:
            share = {0: 1.0, 1: 0.5}.get(enemy.at.hex.distance(place), 0.0)
            if lands_later and enemy.mobility.walk:
                share *= _STILL_THERE * 4 / (3 + enemy.mobility.walk + option.flight)
            if share:
                worth += share * self.table.appraise(enemy).rate * appetite(self.intent, enemy)
        # Shells are not worth saving for a better chance: there is seldom one.
        return 0.0, max(chance + 0.3, 0.6) * damage * worth

    def _range_to(self, place: Hex) -> int:
        return self.unit.stance.hex.distance(place) if self.unit.stance else 0


def damage_to(enemy: Unit, load: Load, distance: int) -> float:
    """What a hit is worth in points against a kind of target."""
    damage = damage_on_hit(load, distance)
    if enemy.kind in ("infantry", "pilot"):
        if load.traits & {"anti_infantry", "inferno"}:
            return 7.0
        return damage and max(damage / (5 if load.projectiles > 1 else 10), 1.0)
    if enemy.heat:
        return damage + load.target_heat * (0.4 + enemy.heat.level / 15)
    return damage + load.target_heat * ("inferno" in load.traits)
