"""One shot: whether it bears, what it needs, and what it does."""

import numpy as np

from sds.battle.dice import cluster_hits
from sds.battle.jit import leaf_kernel
from sds.battle.moves import pose_of
from sds.battle.sight import BLOCKED, bearing, look
from sds.battle.state import Battle
from sds.battle.terrain import cells
from sds.battle.unit import Load, Unit, Weapon

FRONT, LEFT, RIGHT, REAR = range(4)
SIDES = ("front", "left", "right", "rear")
IMPOSSIBLE = 99

_ARCS = {
    "forward": (-60, 60),
    "left_arm": (-120, 60),
    "right_arm": (-60, 120),
    "rear": (121, 239),
    "left_side": (240, 299),
    "right_side": (61, 120),
    "all": (0, 359),
}
_HEAT_STEPS = np.array([8, 13, 17, 24])


def in_arc(arc: str, degrees: int) -> bool:
    """Whether an arc covers a bearing measured from the way its mount faces."""
    first, last = _ARCS.get(arc, _ARCS["forward"])
    return (degrees - first) % 360 <= last - first


def twists(traits: frozenset[str], kind: str) -> tuple[int, ...]:
    """The hexsides by which a unit can turn its torso or turret, the smallest first."""
    if "turret" in traits:
        return (0, -1, 1, -2, 2, 3)
    if kind != "mek" or "no_twist" in traits:
        return (0,)
    return (0, -1, 1, -2, 2) if "extended_twist" in traits else (0, -1, 1)


def bearing_between(attacker: Unit, target: Unit) -> int:
    a, b = attacker.at.hex, target.at.hex
    return bearing(b.x - a.x, (b.y - b.x // 2) - (a.y - a.x // 2))


def bears(attacker: Unit, weapon: Weapon, target: Unit, aim: int) -> bool:
    """Whether a weapon covers the target with the torso or turret facing `aim`."""
    facing = aim if weapon.twists else attacker.at.facing
    return in_arc(weapon.arc, bearing_between(attacker, target) - 60 * facing)


@leaf_kernel
def side_struck(degrees: int, facing: int, boxy: bool) -> int:
    """The side of a target that a shot on this bearing hits. A vehicle is boxy."""
    angle = (degrees + 540 - 60 * facing) % 360
    front = 30 if boxy else 90
    if angle <= front or angle >= 360 - front:
        return FRONT
    if angle <= 150:
        return RIGHT
    return REAR if angle < 210 else LEFT


def side_facing(attacker: Unit, target: Unit) -> int:
    return side_struck(bearing_between(attacker, target), target.at.facing, target.kind != "mek")


def heat_modifier(level: int) -> int:
    """What a Mek's heat adds to its shots."""
    return int(np.searchsorted(_HEAT_STEPS, level, side="right"))


def bracket(load: Load, distance: int) -> int | None:
    """0, 1 or 2 for short, medium or long range; None beyond."""
    return next((band for band, last in enumerate(load.ranges) if distance <= last), None)


def range_modifier(load: Load, distance: int) -> int:
    """What the distance and the weapon itself add to a shot, or IMPOSSIBLE."""
    band = bracket(load, distance)
    if band is None:
        return IMPOSSIBLE
    too_close = load.minimum_range - distance + 1 if load.minimum_range else 0
    return 2 * band + max(too_close, 0) + load.modifiers[band]


def damage_on_hit(load: Load, distance: int) -> float:
    """The mean damage to armour of a shot that hits."""
    band = bracket(load, distance)
    if band is None:
        return 0.0
    if "streak" in load.traits:
        return load.damage[band] * load.projectiles
    return load.damage[band] * cluster_hits(load.projectiles, load.cluster_modifier)


def hit_size(load: Load, distance: int) -> float:
    """The damage that lands on one location at a time."""
    return float(load.group or load.damage[bracket(load, distance) or 0])


def to_hit(battle: Battle, attacker: Unit, load: Load, target: Unit) -> int:
    """The number that a direct shot at the primary target needs, or IMPOSSIBLE.

    The planner's arrays add up the same parts for positions that do not exist yet.
    """
    grid = cells(battle.board)
    own, other = pose_of(battle.board, attacker)[0], pose_of(battle.board, target)[0]
    here, there = grid.flat[own["hex"]], grid.flat[other["hex"]]
    terrain = look(grid, here, own["top"], own["tall"], there, other["top"], other["tall"])[0]
    distance = attacker.at.hex.distance(target.at.hex)
    band = bracket(load, distance)
    if band is None or terrain == BLOCKED:
        return IMPOSSIBLE
    number = attacker.crew.gunnery + int(own["attack"]) + int(other["defence"]) + terrain
    number += range_modifier(load, distance) + battle.rules.conditions_modifier
    number += heat_modifier(attacker.heat.level) if attacker.heat else 0
    if other["prone"]:
        number += -2 if distance <= 1 else 1
    if "stealth" in target.traits:
        number += band
    return number + (target.kind == "battle_armor") - 2 * ("stuck" in target.traits)
