"""What a unit can do, and what harming it is worth. Worth is in Meks: a typical one is about 1."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from sds.battle import physical
from sds.battle.dice import odds
from sds.battle.gunnery import (
    IMPOSSIBLE,
    UNDEFENDED,
    Defences,
    fires_on_the_move,
    gunner_number,
    twists,
)
from sds.battle.hit_tables import Side
from sds.battle.jit import Array
from sds.battle.limbs import legs_of
from sds.battle.poses import Pace, elusiveness
from sds.battle.state import Rules
from sds.battle.unit import Crew, Heat, Location, Unit, Weapon
from sds.battle.words import Kind, LoadTrait, Part, Trait
from sds.planner.valuing.heat_prices import HOTTEST, HeatProfile, heat_by_pace, heat_prices
from sds.planner.valuing.survival import DAMAGES, AttackKind, Body, HitSize, size_class, survival
from sds.planner.valuing.volleys import EASIEST, Battery, Sector, battery, volley_table
from sds.planner.weights import Parameter, Weights

TYPICAL_LIFE, TYPICAL_FIREPOWER = 130.0, 10.0
"""The damage that a middling Mek lasts, and that it deals in a round."""
ONE_BLOW, USUAL_VOLLEY = 1, 2
"""The indices in DAMAGES at which a point of damage is priced."""

FIGHTER = np.dtype(
    [
        ("rate", "f4", (len(Side), len(HitSize))),  # the worth of a point of damage to it
        ("leg_rate", "f4"),
        ("topple", "f4"),  # the worth of making it roll to stay up
        ("kick", "f4"),  # damage; 0 when it cannot
        ("kick_number", "i4"),
        ("hit_size", "i4"),
        ("height", "i4"),
        ("defences", "i4"),  # which of a scene's tables of volleys hold against it
        ("boxy", "?"),
        ("lobs", "?"),  # whether it can fire indirectly
    ],
    align=True,
)
"""What the exchange kernels need to know of a unit."""

_HEATLESS = Heat(sinking=10**6)
_USUAL_MODIFIER = 3  # from movement and terrain
_USUAL_MODIFIERS = 4  # with range too
_INFANTRY_SHRUG = 0.25  # the share of a Mek gun's damage that tells on a platoon
_SINKS_EXPONENT = 0.6  # a Mek that is short of sinks still fires its best guns
_KICKING_FIREPOWER_A_TON, _LEAST_FIREPOWER = 0.03, 0.2
_KICK_AS_A_WEAPON = 0.4  # the share of a kick that must outdo its guns, for a Mek to live by it
_SUPPORTING = frozenset({LoadTrait.ARTILLERY, LoadTrait.TAG, LoadTrait.NARC})
_FALL_BRUISES = 2  # points of damage that stand for the pilot's risk
_DAMAGE_TO_STAGGER = 1.5 * physical.STAGGERING_DAMAGE  # some of it is always wasted
_COOL_SHARE, _LEAST_SHORTAGE = 0.8, 0.2
_STRONGER_UP_CLOSE = 1.8  # for a usual set of guns
_USUAL_ELUSIVENESS = 2
_USEFUL = 0.3  # the share of its best damage
_MOST_WEAK_SIDE = 4.0
_LEAST_WORTH = 1e-3


@dataclass(frozen=True, eq=False)
class Worth:
    """What a unit is worth whole, and as it is damaged."""

    whole: float
    loss: Array  # by AttackKind, HitSize and DAMAGES
    kept: Array  # the share of its power kept against ordinary fire, by DAMAGES

    @cached_property
    def rates(self) -> Array:
        """The worth of a point of damage, by AttackKind and HitSize."""
        rates: Array = self.loss[:, :, USUAL_VOLLEY] / DAMAGES[USUAL_VOLLEY]
        return rates


@dataclass(frozen=True, slots=True)
class _Gunnery:
    """All that a table of volleys depends on."""

    weapons: tuple[Weapon, ...]
    on_the_move: tuple[Weapon, ...] | None
    """Those that fire after a move, if not all do."""
    turns: tuple[int, ...]
    number: int
    heat_by_pace: tuple[int, ...]
    heat_profile: HeatProfile
    weights: Weights


@dataclass(frozen=True, eq=False)
class Appraisal:
    """The arrays that only movement needs are worked out when they are first asked for."""

    unit: Unit
    rules: Rules
    firepower: float
    """The damage that it deals in a usual round."""
    worth: Worth
    rate: float
    """The worth of a point of ordinary damage to its front."""
    fall: float
    """The worth that it loses to a fall."""
    guns: Battery
    _gunnery: _Gunnery

    def fall_risk(self, modifier: int = 0) -> float:
        """The worth that it can expect to lose to a piloting roll."""
        unit = self.unit
        standing = unit.can.upright and not (unit.stance and unit.stance.prone)
        return standing * (1 - odds(unit.crew.piloting + modifier)) * self.fall

    def shove_loss(self, drop: float) -> float:
        """The worth that it loses by being pushed into a hex so many levels down."""
        return min(self.fall * (drop + 1), self.worth.whole) if drop else 0.0

    @cached_property
    def heat_price(self) -> Array:
        """In damage, by heat level."""
        return heat_prices(self._gunnery.heat_profile, self._gunnery.weights)

    @cached_property
    def pace_price(self) -> Array:
        """In damage, the heat of each Pace."""
        return self.heat_price[[min(max(at, 0), HOTTEST) for at in self._gunnery.heat_by_pace]]

    @cached_property
    def volleys(self) -> Array:
        """By Pace, Sector, range and pose modifier."""
        return _volleys(self._gunnery)

    def volleys_against(self, defences: Defences) -> Array:
        if not self.guns.has_missiles:
            defences = Defences(stealth=defences.stealth)
        return _volleys(self._gunnery, defences) if any(defences) else self.volleys

    @cached_property
    def lobs(self) -> Array:
        """The same for indirect fire, by range and pose modifier."""
        still = self._gunnery.heat_by_pace[: Pace.STILL + 1]
        launchers = replace(self._gunnery, weapons=self._launchers, heat_by_pace=still)
        lobs: Array = _volleys(launchers)[Pace.STILL, Sector.AHEAD]
        return lobs

    @cached_property
    def by_range(self) -> Array:
        """Its usual damage at each range."""
        pace = Pace.STILL if self.stands_to_fire else Pace.WALK
        usual: Array = self.volleys[pace, Sector.AHEAD, :, _USUAL_MODIFIER - EASIEST]
        return usual

    @cached_property
    def useful_range(self) -> int:
        """The farthest at which it does a fair share of its best damage."""
        damage = self.by_range
        return int(np.flatnonzero(damage >= _USEFUL * damage.max()).max()) if damage.any() else 1

    @property
    def stands_to_fire(self) -> bool:
        """Whether a move silences some of its weapons."""
        return self._gunnery.on_the_move is not None

    @property
    def blast_rate(self) -> float:
        """The worth of a point of a shell's damage, all of which tells on a platoon."""
        return self.rate / _tells(self.unit)

    @cached_property
    def is_brawler(self) -> bool:
        """Whether its best weapon is a physical one. A kick must be far better than its guns."""
        unit, guns = self.unit, self.guns
        if any(load.traits & _SUPPORTING for weapon in unit.weapons for load in weapon.loads):
            return False
        blow = max(unit.club_damage, _KICK_AS_A_WEAPON * physical.kick_damage(unit))
        lands = odds(physical.kick_number(unit, self.rules) + _USUAL_MODIFIER)
        return unit.can.kicks and lands * blow > max(guns.close_output, sum(guns.output.values()))

    @cached_property
    def brawling(self) -> float:
        """Its usual damage to an enemy in the next hex, with its kick."""
        lands = odds(physical.kick_number(self.unit, self.rules) + _USUAL_MODIFIER)
        return float(self.by_range[1]) + lands * physical.kick_damage(self.unit)

    @cached_property
    def fighter(self) -> Array:
        """One FIGHTER."""
        unit, rates = self.unit, self.worth.rates * _tells(self.unit)
        staggering = self.fall_risk(physical.STAGGERED_MODIFIER) / _DAMAGE_TO_STAGGER
        fighter = np.zeros(1, FIGHTER)
        fighter["rate"] = rates[: len(Side)] + staggering
        fighter["leg_rate"] = rates[
            AttackKind.KICK, size_class(unit.tons / physical.TONS_A_KICK_POINT)
        ]
        fighter["leg_rate"] *= self._gunnery.weights[Parameter.LEGS]
        fighter["topple"], fighter["kick"] = self.fall_risk(), physical.kick_damage(unit)
        fighter["kick_number"] = physical.kick_number(unit, self.rules)
        fighter["hit_size"], fighter["height"] = size_class(self.guns.usual_hit), unit.height
        fighter["boxy"] = unit.can.boxy
        fighter["lobs"] = bool(self._launchers)
        return fighter

    @cached_property
    def _launchers(self) -> tuple[Weapon, ...]:
        return _indirect_only(self.unit.weapons)


@lru_cache(maxsize=384)
def appraise(unit: Unit, weights: Weights, rules: Rules, mount: int = 0) -> Appraisal:
    """`mount` is the strength of the building that a turret lasts as long as."""
    heat, turns = unit.heat or _HEATLESS, twists(unit)
    guns = battery(unit.weapons, turns)
    firepower = _firepower(unit, guns, heat)
    output = sum(guns.output.values())
    shares = tuple((name, round(part / (output + 1), 2)) for name, part in guns.output.items())
    locations = (Location(Part.BODY, structure=mount),) if mount else unit.locations
    body = Body(locations, legs_of(unit), shares, unit.engine_hits, unit.gyro_hits, unit.crew.hits)
    closeness = (guns.close_output + 1) / (_STRONGER_UP_CLOSE * output + 1)
    threat = firepower * closeness ** weights[Parameter.CLOSE_GUNS]
    worth = _worth(body, threat, elusiveness(unit), weights)
    rate = float(worth.rates[AttackKind.FRONT, HitSize.USUAL]) * _tells(unit)
    fall = (unit.tons / physical.TONS_A_FALL_POINT + _FALL_BRUISES) * rate
    fall += weights[Parameter.KNOCKDOWN] * worth.whole
    if unit.can.upright and not (unit.stance and unit.stance.prone):
        staggers = 1 - odds(unit.crew.piloting + physical.STAGGERED_MODIFIER)
        rate += staggers * fall / _DAMAGE_TO_STAGGER
    number = gunner_number(unit, rules) if unit.awake else IMPOSSIBLE
    heat_profile = _heat_profile(unit, guns, heat, firepower)
    gunnery = _Gunnery(
        unit.weapons, _on_the_move(unit), turns, number, heat_by_pace(heat), heat_profile, weights
    )
    return Appraisal(unit, rules, firepower, worth, rate, fall, guns, gunnery)


def _on_the_move(unit: Unit) -> tuple[Weapon, ...] | None:
    if not unit.can.troops:
        return None
    usable = tuple(weapon for weapon in unit.weapons if fires_on_the_move(unit, weapon))
    return None if usable == unit.weapons else usable


def _tells(unit: Unit) -> float:
    """The share of a Mek gun's damage that tells on a unit."""
    return _INFANTRY_SHRUG if unit.kind is Kind.INFANTRY else 1.0


def _firepower(unit: Unit, guns: Battery, heat: Heat) -> float:
    cooled = min(1.0, max(heat.sinking - heat.idle + 1, 1) / max(guns.alpha_heat, 1))
    skill = odds(unit.crew.gunnery + _USUAL_MODIFIERS) / odds(Crew().gunnery + _USUAL_MODIFIERS)
    shooting: float = sum(guns.output.values()) * cooled**_SINKS_EXPONENT * skill
    return shooting + _KICKING_FIREPOWER_A_TON * unit.tons * unit.can.kicks + _LEAST_FIREPOWER


def _heat_profile(unit: Unit, guns: Battery, heat: Heat, firepower: float) -> HeatProfile:
    strain = (guns.alpha_heat + Heat().running + heat.idle) / max(heat.sinking, 1)
    return HeatProfile(
        firepower=round(firepower, 1),
        shortage=min(max(2 * (strain - _COOL_SHARE), _LEAST_SHORTAGE), 1.0),
        walk=max(unit.mobility.cool_walk, 1),
        explosive=any(part.explosive_slots for part in unit.locations),
        myomer=Trait.TSM in unit.traits,
    )


@lru_cache(maxsize=512)
def _worth(body: Body, firepower: float, elusive: int, weights: Weights) -> Worth:
    """A side's strength is its firepower times its staying power, so a unit is worth a part of
    each. Damage earns the staying power as it goes, and the guns as they are likely to fall."""
    kept = survival(body)
    spent = np.zeros(kept.shape)
    spent[:, :, 1:] = np.cumsum((kept[:, :, 1:] + kept[:, :, :-1]) * _HALF_STEPS, axis=2)
    ordinary = AttackKind.FRONT, HitSize.USUAL
    life = float(spent[ordinary][-1])
    half_life = _half_life(kept)
    sooner = np.minimum(half_life[ordinary] / half_life, _MOST_WEAK_SIDE)
    mix = min(weights[Parameter.WEAK_SIDE], 1.0)
    progress = np.minimum(spent / life * (1 - mix + mix * sooner[:, :, None]), 1.0)
    power = firepower / TYPICAL_FIREPOWER
    lasting = weights[Parameter.STAYING_POWER] * life / TYPICAL_LIFE * min(power * 2, 1.0)
    lasting += weights[Parameter.THREAT] * power + _LEAST_WORTH
    lasting *= (1 + weights[Parameter.SPEED]) ** (elusive - _USUAL_ELUSIVENESS)
    guns = weights[Parameter.GUNS] * power
    return Worth(lasting + guns, lasting * progress + guns * (1 - kept), kept[ordinary])


_STEPS = np.diff(DAMAGES)
_HALF_STEPS = _STEPS / 2


def _half_life(kept: Array) -> Array:
    """The damage at which half a unit's power is expected to be gone."""
    before, after = kept[:, :, :-1], kept[:, :, 1:]
    above = ((before - 0.5) / np.maximum(before - after, 1e-9)).clip(0.0, 1.0)
    damage: Array = (above * _STEPS).sum(axis=2)
    return damage


@lru_cache(maxsize=512)
def _indirect_only(weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    launchers = (
        replace(weapon, loads=tuple(ld for ld in weapon.loads if LoadTrait.INDIRECT in ld.traits))
        for weapon in weapons
    )
    return tuple(weapon for weapon in launchers if weapon.loads)


@lru_cache(maxsize=384)
def _volleys(gunnery: _Gunnery, against: Defences = UNDEFENDED) -> Array:
    table = volley_table(
        battery(gunnery.weapons, gunnery.turns, against).rows,
        gunnery.number,
        np.array(gunnery.heat_by_pace, np.int64),
        heat_prices(gunnery.heat_profile, gunnery.weights),
    )
    if gunnery.on_the_move is not None:
        moving = replace(gunnery, weapons=gunnery.on_the_move, on_the_move=None)
        table[Pace.WALK :] = _volleys(moving, against)[Pace.WALK :]
    return table
