"""What one shot is worth, and what it uses up."""

from collections import Counter
from statistics import median_high
from typing import NamedTuple

from sds.battle.dice import odds
from sds.battle.gunnery import Defences, damage_on_hit, hit_size, jam_number, side_facing
from sds.battle.hexes import Hex
from sds.battle.hit_tables import Side
from sds.battle.orders import Building, Shot
from sds.battle.state import Phase, ShotOption
from sds.battle.unit import Load, Unit
from sds.battle.words import LoadTrait, Trait
from sds.planner.attacking.marking import MARKERS, marking_damage
from sds.planner.attacking.special_shots import CLIMBS, building_rate, climbing_damage
from sds.planner.briefing import Briefing, appetite
from sds.planner.valuing.survival import size_class
from sds.planner.valuing.volleys import largest_launcher
from sds.tactics.intent import Intent

_PLENTY = 9  # shots a weapon from which ammunition is not worth saving
_LATER_ODDS = 0.3  # the chance of a hit that a round saved now could expect
_HITS_LOST_TO_A_JAM = 1.5
_STREAK_HEAT_ALLOWED = 0.3  # the share of its heat that is set aside even if it may not fire
_ENEMIES_SAMPLED = 8

_BLAST = 2  # hexes around an artillery strike in which no friend should be
_BLAST_SHARES = {0: 1.0, 1: 0.5}  # of a shell's damage, by the hexes from where it lands
_FRIENDS_STRAY_A_ROUND = 2
_STILL_THERE = 0.3  # the chance that the slowest unit is under a shell that lands after it moves
_SLOWEST = 4
_NEAR_MISSES, _LEAST_SHELL_ODDS = 0.3, 0.6
_HOMING_ODDS = 0.5  # that the TAG and then the round both hit

_BURST_DAMAGE = 7.0  # troopers lost to a gun that is made for them
_POINTS_A_TROOPER, _CLUSTER_POINTS_A_TROOPER = 10, 5
_DAMAGE_A_POINT_OF_HEAT, _HEAT_THAT_ADDS_A_POINT = 0.4, 15


class PricedShot(NamedTuple):
    """`worth` is of its mean damage; `spent` is the ammunition and any jam."""

    shot: Shot
    load: Load
    heat: float
    chance: float
    damage: float
    worth: float
    spent: float


class _Effect(NamedTuple):
    damage: float  # of a hit
    worth: float  # expected


class ShotPricer:
    """Prices one unit's shots. `lasting` is the chance that it lives to miss what it spends."""

    def __init__(self, briefing: Briefing, unit: Unit, intent: Intent, lasting: float) -> None:
        self.briefing, self.unit, self.intent = briefing, unit, intent
        self.weapons = {weapon.id: weapon for weapon in unit.weapons}
        sample = [e for e in briefing.battle.enemies[:_ENEMIES_SAMPLED] if e.fights] or [unit]
        self.rate = median_high(briefing.appraise(other).rate for other in sample)
        """The worth of a point of damage to a usual enemy."""
        self.later_rate = self.rate * lasting
        self._alike = Counter(weapon.name for weapon in unit.weapons)
        self._launcher = largest_launcher(unit.weapons)
        self._priced: dict[tuple[Shot, int], PricedShot] = {}
        self._rates: dict[int, list[float]] = {}

    def price(self, option: ShotOption, penalty: int = 0) -> PricedShot:
        if (known := self._priced.get((option.shot, penalty))) is None:
            known = self._priced[option.shot, penalty] = self._price(option, penalty)
        return known

    def _price(self, option: ShotOption, penalty: int) -> PricedShot:
        weapon = self.weapons[option.shot.weapon]
        load, chance = weapon.loads[option.shot.load], odds(option.to_hit + penalty)
        damage, worth = self._effect(option, load, chance)
        fires = chance if LoadTrait.STREAK in load.traits else 1.0
        hits_lost = 0.0
        if load.rounds is not None:
            scarcity = max(1 - load.rounds / self._alike[weapon.name] / _PLENTY, 0.0)
            hits_lost = fires * scarcity * _LATER_ODDS
        if jams_on := jam_number(load):
            hits_lost += (1 - odds(jams_on + 1)) * _HITS_LOST_TO_A_JAM
        heat = load.heat * (_STREAK_HEAT_ALLOWED + (1 - _STREAK_HEAT_ALLOWED) * fires)
        spent = hits_lost * damage * self.later_rate
        return PricedShot(option.shot, load, heat, chance, damage, worth, spent)

    def _effect(self, option: ShotOption, load: Load, chance: float) -> _Effect:
        target = option.shot.target
        if isinstance(target, Building):
            damage = damage_on_hit(load, self._range_to(target.hex))
            rate = self.rate * (target.hex in self.intent.buildings)
            rate += building_rate(self.briefing, self.intent, target.hex)
            return _Effect(damage, chance * damage * rate)
        if isinstance(target, Hex):
            return self._shelling(option, load, target, chance)
        enemy = self.briefing.battle.by_id[target]
        distance = self._range_to(enemy.at.hex)
        damage = damage_to(
            enemy, load, distance, self.weapons[option.shot.weapon] is self._launcher
        )
        if load.traits & MARKERS:
            damage = marking_damage(self.briefing, self.unit, load, enemy)
        elif load.traits & CLIMBS:
            damage = climbing_damage(load)
        rate = self._rates_of(enemy)[size_class(hit_size(load, distance))]
        return _Effect(damage, chance * damage * rate)

    def _rates_of(self, enemy: Unit) -> list[float]:
        """The worth of a point of damage from this unit, by HitSize."""
        if enemy.id not in self._rates:
            side = side_facing(self.unit, enemy) if self.unit.stance else Side.FRONT
            rates = self.briefing.appraise(enemy).worth.rates[side.value]
            self._rates[enemy.id] = (rates * appetite(self.intent, enemy)).tolist()
        return self._rates[enemy.id]

    def _shelling(self, option: ShotOption, load: Load, place: Hex, chance: float) -> _Effect:
        battle = self.briefing.battle
        damage = max(load.damage) * load.projectiles
        if LoadTrait.HOMING in load.traits:
            return _Effect(0.0, _HOMING_ODDS * damage * self._homing_rate(place))
        lands_later = self.briefing.turn.phase is Phase.TARGETING
        margin = _BLAST + lands_later * (1 + _FRIENDS_STRAY_A_ROUND * option.flight)
        if any(friend.at.hex.distance(place) <= margin for friend in battle.friends):
            return _Effect(damage, 0.0)
        rate = (
            self.rate * (place in self.intent.shelling) * (1 + (place in self.intent.shelling[:1]))
        )
        for enemy in battle.enemies:
            share = _BLAST_SHARES.get(enemy.at.hex.distance(place), 0.0)
            if lands_later and enemy.mobility.walk:
                roaming = _SLOWEST - 1 + enemy.mobility.walk + option.flight
                share *= _STILL_THERE * _SLOWEST / roaming
            if share:
                rate += share * self.briefing.appraise(enemy).rate * appetite(self.intent, enemy)
        # Shells are not worth saving for a better chance: there is seldom one.
        return _Effect(0.0, max(chance + _NEAR_MISSES, _LEAST_SHELL_ODDS) * damage * rate)

    def _homing_rate(self, place: Hex) -> float:
        """A homing round harms nothing but an enemy that a friend tags as it arrives."""
        battle = self.briefing.battle
        reaches = [
            (friend.at.hex, load.long_range + friend.mobility.run)
            for friend in battle.friends
            for weapon in friend.weapons
            for load in weapon.loads
            if LoadTrait.TAG in load.traits
        ]
        return max(
            (
                self.briefing.appraise(enemy).rate * appetite(self.intent, enemy)
                for enemy in battle.enemies
                if enemy.at.hex == place and any(at.distance(place) <= far for at, far in reaches)
            ),
            default=0.0,
        )

    def _range_to(self, place: Hex) -> int:
        return self.unit.stance.hex.distance(place) if self.unit.stance else 0


def damage_to(enemy: Unit, load: Load, distance: int, engaged: bool = False) -> float:
    """What a hit is worth in points against a kind of target. `engaged` marks the one salvo that
    an anti-missile system would fire at."""
    defences = Defences(
        ecm=Trait.ECM in enemy.traits, anti_missile=engaged and Trait.AMS in enemy.traits
    )
    damage = damage_on_hit(load, distance, defences)
    if enemy.can.troops:
        if load.traits & {LoadTrait.ANTI_INFANTRY, LoadTrait.INFERNO}:
            return _BURST_DAMAGE
        points = _CLUSTER_POINTS_A_TROOPER if load.projectiles > 1 else _POINTS_A_TROOPER
        return damage and max(damage / points, 1.0)
    if not load.target_heat:
        return damage
    if enemy.heat:
        nuisance = _DAMAGE_A_POINT_OF_HEAT + enemy.heat.level / _HEAT_THAT_ADDS_A_POINT
        return damage + load.target_heat * nuisance
    return damage + load.target_heat * (LoadTrait.INFERNO in load.traits)
