"""What a unit can do, and what harming it is worth. Worth is in Meks: a typical one is about 1."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from sds.battle.dice import odds
from sds.battle.gunnery import FRONT, heat_modifier, twists
from sds.battle.harm import DAMAGES, KICK, SIZES, Body, size_class, survival
from sds.battle.jit import Array
from sds.battle.moves import STILL, WALK
from sds.battle.unit import Heat, Unit, Weapon
from sds.battle.volley import (
    EASIEST,
    HOTTEST,
    Battery,
    battery,
    gait_heat,
    heat_effects,
    volley_table,
)
from sds.planner.weights import Weights

TYPICAL_LIFE, TYPICAL_FIREPOWER = 130.0, 10.0
"""The damage that a middling Mek lasts, and that it deals in a round."""
KNOCKDOWN = 20
"""Damage in one phase that forces a piloting roll."""
USUAL_VOLLEY = 2
"""The index in DAMAGES at which a point of damage is priced."""

FIGHTER = np.dtype(
    [
        ("rate", "f4", (4, len(SIZES))),  # worth of a point of damage, by side and hit size
        ("leg_rate", "f4"),
        ("topple", "f4"),  # worth of making it roll to stay up
        ("kick", "f4"),  # damage; 0 when it cannot
        ("kick_number", "i4"),
        ("calibre", "i4"),
        ("height", "i4"),
        ("boxy", "?"),
        ("stealth", "?"),
        ("lobs", "?"),
    ],
    align=True,
)
"""What the exchange kernels need to know of a unit."""

_HEATLESS = Heat(sinking=10**6)
_USUAL_MODIFIER = 3
_SHUTDOWN_ROUNDS, _EXPLOSION_ROUNDS = 2.5, 10.0  # what each costs, in rounds of fire
_INFANTRY_SHRUG = 0.25  # the share of a Mek gun's damage that tells on a platoon


@dataclass(frozen=True, eq=False)
class Appraisal:
    firepower: float
    worth: float
    loss: Array  # worth lost, by hit table, hit size and DAMAGES
    kept: Array  # share of its power kept against ordinary fire, by DAMAGES
    fall: float  # worth lost to a fall
    fighter: Array  # one FIGHTER
    heat_price: Array  # in damage, by heat level
    gait_price: Array  # in damage, the heat of each gait
    volleys: Array  # by gait, sector, range and modifier
    lobs: Array  # the same for indirect fire, by range and modifier

    @property
    def rate(self) -> float:
        """The worth of a point of ordinary damage to its front."""
        return float(self.fighter["rate"][0, FRONT, 1])

    @property
    def by_range(self) -> Array:
        """Its usual damage at each range."""
        usual: Array = self.volleys[WALK, 0, :, _USUAL_MODIFIER - EASIEST]
        return usual


@lru_cache(maxsize=384)
def appraise(unit: Unit, weights: Weights, kick_modifier: int = -2, murk: int = 0) -> Appraisal:
    """Appraise a unit under rules that add `kick_modifier` to kicks and `murk` to shots."""
    heat = replace(unit.heat, built=0) if unit.heat else _HEATLESS
    turns = twists(unit.traits, unit.kind)
    guns = battery(unit.weapons, turns)
    output = sum(guns.output.values())
    sustained = min(1.0, max(heat.sinking - heat.idle + 1, 1) / max(guns.alpha_heat, 1)) ** 0.6
    skill = odds(unit.crew.gunnery + 4) / odds(8)
    firepower = output * sustained * skill + 0.03 * unit.tons * (unit.kind == "mek") + 0.2
    shares = tuple((name, round(part / (output + 1), 2)) for name, part in guns.output.items())
    body = Body(unit.kind, unit.locations, shares, unit.engine_hits, unit.gyro_hits, unit.crew.hits)
    worth, loss, kept = _worth(body, firepower, weights)
    rates = loss[:, :, USUAL_VOLLEY] / DAMAGES[USUAL_VOLLEY]
    if unit.kind == "infantry":
        rates = rates * _INFANTRY_SHRUG
    upright = unit.kind == "mek" and not (unit.stance and unit.stance.prone)
    fall = (unit.tons / 10 + 2) * float(rates[FRONT, 1]) + weights.knockdown * worth
    topple = upright * (1 - odds(unit.crew.piloting)) * fall
    staggered = upright * (1 - odds(unit.crew.piloting + 1)) * fall
    silent = unit.crew.unconscious or "shut_down" in unit.traits
    gunnery = 99 if silent else unit.crew.gunnery + heat_modifier(heat.level) + murk
    explosive = any(part.explosive_slots for part in unit.locations)
    price = _heat_price(
        round(firepower, 1),
        min(max((guns.alpha_heat + 2 + heat.idle) / max(heat.sinking, 1) - 0.8, 0.1) * 2, 1.0),
        max(unit.mobility.cool_walk, 1),
        heat_effects(explosive, "tsm" in unit.traits).tobytes(),
        (weights.heat_aim, weights.heat_speed, weights.heat_carried),
    )
    starts = gait_heat(heat)
    lobbed = _indirect(unit.weapons, turns)
    kicks = unit.kind == "mek" and not silent and "cannot_kick" not in unit.traits
    fighter = (
        rates[:4] + staggered / (1.5 * KNOCKDOWN),
        rates[KICK, size_class(unit.tons / 5)],
        topple,
        kicks * (unit.tons // 5) * (1 + ("tsm" in unit.traits and heat.level >= 9)),
        unit.crew.piloting + kick_modifier,
        size_class(guns.calibre),
        unit.height,
        unit.kind != "mek",
        "stealth" in unit.traits,
        len(lobbed.weapon) > 0,
    )
    levels = np.frombuffer(price)
    return Appraisal(
        firepower,
        worth,
        loss,
        kept,
        fall,
        np.array([fighter], FIGHTER),
        levels,
        levels[np.clip(starts, 0, HOTTEST)],
        _volleys(guns, gunnery, starts, price),
        _volleys(lobbed, gunnery, starts[STILL : STILL + 1], price)[0, 0],
    )


@lru_cache(maxsize=512)
def _worth(body: Body, firepower: float, weights: Weights) -> tuple[float, Array, Array]:
    """A side's strength is its firepower times its staying power, so a unit is worth a part of
    each. Damage earns the staying power as it goes, and the guns as they are likely to fall."""
    kept = survival(body)
    spent = np.zeros(kept.shape)
    spent[:, :, 1:] = np.cumsum((kept[:, :, 1:] + kept[:, :, :-1]) / 2 * np.diff(DAMAGES), axis=2)
    life = float(spent[FRONT, 1, -1])
    half_life = _half_life(kept)
    sooner = np.minimum(half_life[FRONT, 1] / half_life, 4.0)
    mix = min(weights.weak_side, 1.0)
    progress = np.minimum(spent / life * (1 - mix + mix * sooner[:, :, None]), 1.0)
    power = firepower / TYPICAL_FIREPOWER
    lasting = weights.life * life / TYPICAL_LIFE * min(power * 2, 1.0) + weights.threat * power
    loss = (lasting + 1e-3) * progress + weights.guns * power * (1 - kept)
    return lasting + 1e-3 + weights.guns * power, loss, kept[FRONT, 1]


def _half_life(kept: Array) -> Array:
    """The damage at which half a unit's power is expected to be gone."""
    before, after = kept[:, :, :-1], kept[:, :, 1:]
    above = np.clip((before - 0.5) / np.maximum(before - after, 1e-9), 0.0, 1.0)
    damage: Array = (above * np.diff(DAMAGES)).sum(axis=2)
    return damage


@lru_cache(maxsize=512)
def _heat_price(
    firepower: float, shortage: float, walk: int, effects: bytes, by: tuple[float, float, float]
) -> bytes:
    aim, speed, carried = by
    rounds = np.frombuffer(effects).reshape(-1, 4) @ (
        aim,
        speed / walk,
        _SHUTDOWN_ROUNDS,
        _EXPLOSION_ROUNDS,
    )
    price: Array = max(firepower, 3.0) * rounds + carried * shortage * np.arange(HOTTEST + 1)
    price[30:] += np.arange(HOTTEST - 29)
    return price.tobytes()


@lru_cache(maxsize=512)
def _indirect(weapons: tuple[Weapon, ...], turns: tuple[int, ...]) -> Battery:
    launchers = (
        replace(weapon, loads=tuple(load for load in weapon.loads if "indirect" in load.traits))
        for weapon in weapons
    )
    return battery(tuple(weapon for weapon in launchers if weapon.loads), turns)


@lru_cache(maxsize=384)
def _volleys(guns: Battery, gunnery: int, starts: tuple[int, ...], price: bytes) -> Array:
    return volley_table(
        guns.weapon,
        guns.heat,
        guns.sectors,
        guns.damage,
        guns.modifier,
        gunnery,
        np.array(starts, np.int64),
        np.frombuffer(price),
    )
