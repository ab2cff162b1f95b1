"""What a unit's guns can do together in one round, once heat is paid for."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from sds.battle.dice import odds
from sds.battle.gunnery import damage_on_hit, heat_modifier, hit_size, in_arc, range_modifier
from sds.battle.jit import Array, kernel, leaf_kernel
from sds.battle.moves import SHORT_JUMP
from sds.battle.unit import Heat, Load, Weapon

FARTHEST = 28
"""The longest range that movement is planned for."""
EASIEST, HARDEST = -4, 9
"""The span of modifiers from movement and terrain that a table covers."""
HOTTEST = 80

_SECTOR_BEARINGS = (0, 90, 150, 180, 210, 270)
_FIGHTING_RANGES = [2, 4, 6, 8, 11, 14, 18]
_USUAL_NUMBER = 7


@leaf_kernel
def sector(degrees: int) -> int:
    """The part of the circle, within which the same weapons bear, for a bearing off the nose."""
    if degrees <= 60 or degrees >= 300:
        return 0
    return 1 + (degrees > 120) + (degrees >= 180) + (degrees > 180) + (degrees >= 240)


@dataclass(frozen=True, eq=False)
class Battery:
    """A unit's working weapons as arrays with a row a load."""

    weapon: Array
    heat: Array
    sectors: Array
    damage: Array  # by row and range
    modifier: Array  # by row and range
    output: dict[str, float]
    """The damage in a usual round from each location's weapons, heat aside."""
    alpha_heat: int
    calibre: float
    """The size of the hits that most of its damage comes in."""


@lru_cache(maxsize=1024)
def _profile(load: Load) -> tuple[Array, Array, float]:
    ranges = range(FARTHEST + 1)
    damage = np.array([damage_on_hit(load, d) + 0.6 * load.target_heat for d in ranges])
    modifier = np.array([range_modifier(load, d) for d in ranges])
    usual = [damage[d] * odds(_USUAL_NUMBER - 1 + modifier[d]) for d in _FIGHTING_RANGES]
    return damage, modifier, float(np.mean(usual))


@lru_cache(maxsize=512)
def battery(weapons: tuple[Weapon, ...], turns: tuple[int, ...]) -> Battery:
    """Lay out weapons on a unit that can twist by the given hexsides."""
    rows = []
    output: dict[str, float] = {}
    alpha_heat, weighted_size = 0, 0.0
    for number, weapon in enumerate(weapons):
        loads = [load for load in weapon.loads if "artillery" not in load.traits]
        sectors = sum(
            any(in_arc(weapon.arc, degrees - 60 * turn * weapon.twists) for turn in turns) << bit
            for bit, degrees in enumerate(_SECTOR_BEARINGS)
        )
        rows += [(number, load.heat, sectors, *_profile(load)[:2]) for load in loads]
        if loads and sectors & 1:
            best = max(loads, key=lambda load: _profile(load)[2])
            usual = _profile(best)[2]
            output[weapon.location] = output.get(weapon.location, 0.0) + usual
            alpha_heat += best.heat
            weighted_size += usual * hit_size(best, best.ranges[1])
    shape = (len(rows), FARTHEST + 1)
    return Battery(
        np.array([row[0] for row in rows], np.int64),
        np.array([row[1] for row in rows], np.int64),
        np.array([row[2] for row in rows], np.int64),
        np.array([row[3] for row in rows], np.float64).reshape(shape),
        np.array([row[4] for row in rows], np.int64).reshape(shape),
        output,
        alpha_heat,
        weighted_size / sum(output.values()) if weighted_size else 5.0,
    )


def gait_heat(heat: Heat) -> tuple[int, ...]:
    """The heat that each gait leaves before any weapon fires; negative while sinks are spare."""
    short = heat.jumping[:SHORT_JUMP][-1] if heat.jumping else 3
    long = heat.jumping[-1] if heat.jumping else 3
    rest = heat.level + heat.idle - heat.sinking
    return tuple(rest + made for made in (0, heat.walking, heat.running, short, long))


@lru_cache(maxsize=64)
def heat_effects(explosive: bool, myomer: bool) -> Array:
    """By heat level: the to-hit modifier, points of speed lost, and the chances of shutting down
    and of ammunition exploding. Triple-strength myomer gains speed from heat 9."""
    effects = np.zeros((HOTTEST + 1, 4))
    for level in range(HOTTEST + 1):
        stay_up = 13 if level >= 30 else 4 + 2 * ((level - 14) // 4) if level >= 14 else 0
        stay_whole = 8 if level >= 28 else 6 if level >= 23 else 4 if level >= 19 else 0
        effects[level] = (
            heat_modifier(level),
            min(level // 5, 5) - 3 * (myomer and level >= 9),
            1 - odds(stay_up),
            explosive * (1 - odds(stay_whole)),
        )
    return effects


@kernel
def volley_table(
    weapon: Array,
    heat: Array,
    sectors: Array,
    damage: Array,
    modifier: Array,
    skill: int,
    starts: Array,
    price: Array,
) -> Array:
    """Expected damage less the price of its heat, by gait, sector, range and further modifier.

    `starts` is the heat that each gait leaves, and `price` the cost in damage of each heat level.
    """
    table = np.zeros((len(starts), 6, FARTHEST + 1, HARDEST - EASIEST + 1), np.float32)
    gains, rows = np.zeros(len(weapon)), np.zeros(len(weapon), np.int64)
    for distance in range(1, FARTHEST + 1):
        for extra in range(EASIEST, HARDEST + 1):
            count = _rank(weapon, heat, damage, modifier, distance, skill + extra, gains, rows)
            if count == 0:
                break
            for gait in range(len(starts)):
                for part in range(6):
                    level, net = starts[gait], 0.0
                    for place in range(count):
                        row = rows[place]
                        if sectors[row] >> part & 1:
                            after = min(max(level + heat[row], 0), HOTTEST)
                            gain = gains[place] - price[after] + price[min(max(level, 0), HOTTEST)]
                            if gain > 0:
                                level, net = level + heat[row], net + gain
                    table[gait, part, distance, extra - EASIEST] = net
    return table


@leaf_kernel
def _rank(
    weapon: Array,
    heat: Array,
    damage: Array,
    modifier: Array,
    distance: int,
    number: int,
    gains: Array,
    rows: Array,
) -> int:
    """Put each weapon's best load in `rows`, the most damage for its heat first."""
    count = 0
    for row in range(len(weapon)):
        gain = damage[row, distance] * odds(number + modifier[row, distance])
        if gain <= 0:
            continue
        if count == 0 or weapon[rows[count - 1]] != weapon[row]:
            count += 1
        elif gain <= gains[count - 1]:
            continue
        gains[count - 1], rows[count - 1] = gain, row
    for place in range(1, count):
        gain, row = gains[place], rows[place]
        while place and gains[place - 1] * heat[row] < gain * heat[rows[place - 1]]:
            gains[place], rows[place] = gains[place - 1], rows[place - 1]
            place -= 1
        gains[place], rows[place] = gain, row
    return count
