"""One shot: whether it bears, what it needs, and what it does.

A to-hit number is `gunner_number` plus `range_modifier` plus `pose_modifier`. A `LineOfFire` adds
them for units where they stand, and the planner adds the same three for places where they might.
"""

from typing import NamedTuple

import numpy as np

from sds.battle.dice import cluster_hits, cluster_result
from sds.battle.editions import rulebook
from sds.battle.heat import heat_modifier
from sds.battle.hexes import FACINGS, FULL_CIRCLE, HALF_TURN, HEXSIDE_DEGREES
from sds.battle.hit_tables import Side
from sds.battle.jit import Record, leaf_kernel
from sds.battle.poses import is_tall, pose_of, top_of
from sds.battle.sight import BLOCKED, View, bearing_to, look
from sds.battle.state import Battle, Rules
from sds.battle.terrain import cells
from sds.battle.unit import Load, Unit, Weapon
from sds.battle.words import Arc, Kind, LoadTrait, Motive, Part, Trait

IMPOSSIBLE = 99
FIRING_BLIND, SPOTTER_FIRES = 1, 1
"""What indirect fire adds, and what a spotter adds by shooting as well."""
PAST_COVER = 28 / 36
"""The share of hits that do not fall on covered legs."""

_ARCS = {
    Arc.FORWARD: (-60, 60),
    Arc.LEFT_ARM: (-120, 60),
    Arc.RIGHT_ARM: (-60, 120),
    Arc.REAR: (121, 239),
    Arc.LEFT_SIDE: (240, 299),
    Arc.RIGHT_SIDE: (61, 120),
    Arc.ALL: (0, 359),
}
"""The first and last bearing of each, in degrees clockwise from straight ahead."""
_BOXY_FRONT, _WIDE_FRONT = 30, 90
_REAR_BEGINS, _REAR_ENDS = 150, 210
_MODIFIER_A_BRACKET, _OUT_OF_RANGE = 2, 3
_PRONE_ADJACENT, _PRONE_AT_RANGE = -2, 1
_ANTI_MISSILE_MODIFIER, STREAK_ROLL = -4, 11  # on the cluster table
_JAM_NUMBERS = ((6, 4), (4, 3), (0, 2))
"""From so many rounds at once, a rapid-fire gun jams on this roll or less."""


def in_arc(arc: Arc, degrees: int) -> bool:
    """Whether an arc covers a bearing measured from the way its mount faces."""
    first, last = _ARCS.get(arc, _ARCS[Arc.FORWARD])
    return (degrees - first) % FULL_CIRCLE <= last - first


def twists(unit: Unit) -> tuple[int, ...]:
    """The hexsides by which a unit can turn its torso, turret or field guns, least first."""
    field_guns = unit.can.troops and any(gun.location is Part.FIELD_GUNS for gun in unit.weapons)
    quad_protomek = unit.kind is Kind.PROTOMEK and unit.mobility.mode is Motive.QUAD
    if Trait.TURRET in unit.traits or field_guns or quad_protomek:
        return (0, -1, 1, -2, 2, 3)
    if not unit.can.twists or Trait.NO_TWIST in unit.traits:
        return (0,)
    return (0, -1, 1, -2, 2) if Trait.EXTENDED_TWIST in unit.traits else (0, -1, 1)


def fires_on_the_move(unit: Unit, weapon: Weapon) -> bool:
    """Field guns do not, nor does any weapon of a foot platoon that has no movement points."""
    burdened = unit.can.troops and unit.mobility.mode is Motive.FOOT and not unit.mobility.walk
    return not (burdened or weapon.location is Part.FIELD_GUNS)


def aims_of(unit: Unit) -> tuple[int, ...]:
    """The facings that a unit can give its torso or turret where it stands."""
    return tuple((unit.at.facing + turn) % FACINGS for turn in twists(unit))


def bears(attacker: Unit, weapon: Weapon, target: Unit, aim: int) -> bool:
    """Whether a weapon covers the target with the torso or turret facing `aim`."""
    facing = aim if weapon.twists else attacker.at.facing
    return in_arc(weapon.arc, _degrees_off(attacker, target, facing))


def is_ahead(attacker: Unit, target: Unit, aim: int) -> bool:
    """Whether the target is in the forward arc with the torso or turret facing `aim`."""
    return in_arc(Arc.FORWARD, _degrees_off(attacker, target, aim))


def _degrees_off(attacker: Unit, target: Unit, facing: int) -> int:
    return bearing_to(attacker.at.hex, target.at.hex) - HEXSIDE_DEGREES * facing


def _side_at(angle: int, front: int) -> int:
    if angle <= front or angle >= FULL_CIRCLE - front:
        return Side.FRONT.value
    if angle <= _REAR_BEGINS:
        return Side.RIGHT.value
    return Side.REAR.value if angle < _REAR_ENDS else Side.LEFT.value


_SIDES = np.array(
    [[_side_at(at, front) for at in range(FULL_CIRCLE)] for front in (_WIDE_FRONT, _BOXY_FRONT)]
)


@leaf_kernel
def side_struck(degrees: int, facing: int, boxy: bool) -> int:
    """The Side of a target that a shot on this bearing hits. A vehicle is boxy."""
    angle = (degrees + HEXSIDE_DEGREES * (HALF_TURN - facing)) % FULL_CIRCLE
    return int(_SIDES[int(boxy), angle])


def side_facing(attacker: Unit, target: Unit) -> Side:
    degrees = bearing_to(attacker.at.hex, target.at.hex)
    return Side(side_struck(degrees, target.at.facing, target.can.boxy))


def bracket(load: Load, distance: int) -> int | None:
    """0, 1 or 2 for short, medium or long range; None beyond."""
    band = range_band(load, distance)
    return None if band == _OUT_OF_RANGE else band


def range_band(load: Load, distance: int) -> int:
    """As `bracket`, with 3 for what is beyond long range, since a kernel cannot index by None."""
    for band in range(_OUT_OF_RANGE):
        if distance <= load.ranges[band]:
            return band
    return _OUT_OF_RANGE


def gunner_number(unit: Unit, rules: Rules) -> int:
    """The part of a to-hit number that is the same for all of a unit's shots in a round."""
    heat = heat_modifier(unit.heat.level) if unit.heat else 0
    return unit.crew.gunnery + heat + rules.conditions_modifier


def range_modifier(load: Load, distance: int, stealth: bool = False) -> int:
    """What the distance, the weapon itself and a target's stealth armour add, or IMPOSSIBLE."""
    band = range_band(load, distance)
    if band == _OUT_OF_RANGE:
        return IMPOSSIBLE
    too_close = load.minimum_range - distance + 1 if load.minimum_range else 0
    return (_MODIFIER_A_BRACKET + stealth) * band + max(too_close, 0) + load.modifiers[band]


def network_modifier(load: Load, distance: int, spotted_from: int) -> int:
    """What a C3 network takes off a shot in range, when a nearer member sees the target."""
    own, shared = range_band(load, distance), range_band(load, min(spotted_from, distance))
    return 0 if own == _OUT_OF_RANGE else _MODIFIER_A_BRACKET * (shared - own)


@leaf_kernel
def pose_modifier(attacker: Record, target: Record, distance: int, terrain: int) -> int:
    """What two units' poses and the ground between them add to a shot or a blow."""
    modifier: int = attacker["attack"] + target["defence"] + terrain
    if target["prone"]:
        modifier += _PRONE_ADJACENT if distance <= 1 else _PRONE_AT_RANGE
    return modifier


def secondary_modifier(rules: Rules, ahead: bool) -> int:
    """What a shot at any target but the primary one adds."""
    return rulebook(rules.edition).secondary_modifiers[ahead]


class LineOfFire(NamedTuple):
    """All of a to-hit number that does not depend on the weapon."""

    distance: int
    number: int
    """With the gunner, both poses and the ground counted, or IMPOSSIBLE."""
    stealth: bool
    legs_covered: bool

    def to_hit(self, load: Load) -> int:
        for_range = range_modifier(load, self.distance, self.stealth)
        return IMPOSSIBLE if IMPOSSIBLE in (self.number, for_range) else self.number + for_range


def view_of(battle: Battle, watcher: Unit, target: Unit) -> View:
    """What the ground between two units does to attacks."""
    board, grid = battle.board, cells(battle.board).ravel()
    here, there = grid[board.index(watcher.at.hex)], grid[board.index(target.at.hex)]
    near, far = top_of(board, watcher), top_of(board, target)
    return look(cells(board), here, near, is_tall(watcher), there, far, is_tall(target))


def line_of_fire(battle: Battle, attacker: Unit, target: Unit) -> LineOfFire:
    """For direct fire at the primary target."""
    view = view_of(battle, attacker, target)
    return _line(battle, attacker, target, view.outward, view.far_legs_covered)


def indirect_modifier(spotter_moving: int, spotter_fires: bool) -> int:
    """What indirect fire adds, given what the spotter's own move adds to its attacks."""
    return FIRING_BLIND + spotter_moving + SPOTTER_FIRES * spotter_fires


def spotted_line(
    battle: Battle, attacker: Unit, target: Unit, spotter: Unit, spotter_fires: bool = True
) -> LineOfFire:
    """For indirect fire. The ground counts as the spotter sees it, but gives no partial cover."""
    board, grid = battle.board, cells(battle.board).ravel()
    here, there = grid[board.index(spotter.at.hex)], grid[board.index(target.at.hex)]
    near, far = top_of(board, spotter), top_of(board, target)
    terrain = look(cells(board), here, near, False, there, far, False).outward
    if terrain != BLOCKED:
        moving = spotter.moved.attacker_modifier if spotter.moved else 0
        terrain += indirect_modifier(moving, spotter_fires)
    return _line(battle, attacker, target, terrain, legs_covered=False)


def _line(
    battle: Battle, attacker: Unit, target: Unit, terrain: int, legs_covered: bool
) -> LineOfFire:
    distance, number = attacker.at.hex.distance(target.at.hex), IMPOSSIBLE
    if terrain != BLOCKED:
        (own,), (other,) = pose_of(battle.board, attacker), pose_of(battle.board, target)
        number = gunner_number(attacker, battle.rules)
        number += pose_modifier(own, other, distance, terrain)
    return LineOfFire(distance, number, Trait.STEALTH in target.traits, legs_covered)


def to_hit(battle: Battle, attacker: Unit, load: Load, target: Unit) -> int:
    """The number that a direct shot at the primary target needs, or IMPOSSIBLE."""
    return line_of_fire(battle, attacker, target).to_hit(load)


def jam_number(load: Load) -> int:
    """The highest roll on which firing this load jams its gun, or 0."""
    if LoadTrait.JAMS not in load.traits:
        return 0
    return next(number for rounds, number in _JAM_NUMBERS if load.projectiles >= rounds)


class Defences(NamedTuple):
    """What a target carries that changes shots at it."""

    stealth: bool = False
    ecm: bool = False
    anti_missile: bool = False


UNDEFENDED = Defences()


def defences_of(unit: Unit) -> Defences:
    return Defences(*(trait in unit.traits for trait in (Trait.STEALTH, Trait.ECM, Trait.AMS)))


def is_missile(load: Load) -> bool:
    return load.projectiles > 1 and load.group > 1 and LoadTrait.JAMS not in load.traits


def cluster_modifier(guidance: int, jammed: bool, engaged: bool) -> int:
    """What is added to a salvo's cluster roll. ECM takes away any bonus of its guidance, and an
    anti-missile system that has engaged it thins it."""
    return (min(guidance, 0) if jammed else guidance) + _ANTI_MISSILE_MODIFIER * engaged


def damage_on_hit(load: Load, distance: int, against: Defences = UNDEFENDED) -> float:
    """The mean damage to armour of a shot that hits."""
    band = bracket(load, distance)
    if band is None:
        return 0.0
    jammed = against.ecm and LoadTrait.ARTEMIS in load.traits
    engaged = against.anti_missile and is_missile(load)
    modifier = cluster_modifier(load.cluster_modifier, jammed, engaged)
    if LoadTrait.STREAK in load.traits:
        return load.damage[band] * cluster_result(load.projectiles, STREAK_ROLL + modifier)
    return load.damage[band] * cluster_hits(load.projectiles, modifier)


def hit_size(load: Load, distance: int) -> float:
    """The damage that lands on one location at a time."""
    return float(load.group or load.damage[bracket(load, distance) or 0])
