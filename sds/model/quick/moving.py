"""Where the quick policy deploys a unit, and where it moves it.

It scores every pose that `sds.battle.moves` finds by the fire that it could give and take there,
and by how it stands for the next round. It does not search the enemy's replies.
"""

from typing import NamedTuple

import numpy as np

from sds.battle.dice import odds
from sds.battle.flight import AIRBORNE_MODIFIER, LIFT
from sds.battle.footing import BARRED, crossing
from sds.battle.gunnery import pose_modifier, side_struck
from sds.battle.hexes import FACINGS, FULL_CIRCLE, HEXSIDE_DEGREES
from sds.battle.jit import Array, Record
from sds.battle.moves import reachable_poses
from sds.battle.paths import ROOT, MovementMap, Occupant, Stride
from sds.battle.poses import Pace, target_movement_modifier
from sds.battle.sight import BLOCKED, bearing, cell_at, nearest_facing, span
from sds.battle.terrain import OFF_BOARD
from sds.battle.words import Step
from sds.model.quick.errands import Errand, is_goal
from sds.model.quick.ferrying import is_due, put_down
from sds.model.quick.style import Style
from sds.model.quick.threats import A_LEG_ATTACK, Threat, share_bearing, side_factor, volley
from sds.rules import movement
from sds.rules.codes import ARC, NONE, STEP, code
from sds.rules.combatant import Combatant
from sds.rules.compiling import allocating_rule, rule
from sds.rules.dice import pick
from sds.rules.falls import fall_damage
from sds.rules.places import (
    altitude_of,
    bears,
    distance_between,
    is_empty,
    is_level_with,
    is_prey,
    pose_of,
    view_between,
)
from sds.rules.ratings import are_enemies, is_on_board, run_of, walk_of
from sds.rules.records import Many, StateRow, layout
from sds.rules.routes import plot
from sds.rules.state import State
from sds.rules.swarms import leg_attack_number

_STEPS = tuple(code(Step[stride.name]) for stride in Stride)
_NOBODY, _FRIEND, _FOE = int(Occupant.NOBODY), int(Occupant.FRIEND), int(Occupant.FOE)
_PREY, _STILL, _JUMP = int(Occupant.PREY), int(Pace.STILL), int(Pace.JUMP)
_WEIGHED = 6
"""How many of the nearest enemies a move takes into account."""
_TOGETHER = 3  # hexes
_PILOT_S_DAMAGE = 6
_MOVING_ATTACK, _MOVING_HEAT, _USUAL_COVER = 2, 2, 1
"""What is assumed of an enemy that has yet to move."""
_LIKELY_KICK = 0.4
_POINTS_A_CLIMB = 3  # a VTOL spends at most one in so many of its points on height
_FAR = 999
_SHYNESS = 1.5  # what each hex from the enemy is worth to a unit that is to keep away
_WHIM = 4  # hexes by which a deployment may stray from the middle of its edge


class EnemySighting(StateRow):
    """An enemy as it is seen from the hex that is being scored."""

    unit: int
    distance: int
    degrees: int
    outward: int  # what the ground adds to fire at it
    inward: int
    blocked: bool
    pace: int  # the hexes that it may yet move toward its best range, or NONE if it has moved
    movement_modifier: int


_SIGHTING = layout(EnemySighting)


class PolicyMaps(NamedTuple):
    """The board as the policy needs it, beyond what the state holds."""

    perils: Array
    """A PERIL for each layer and hex."""
    skies: Array
    """A FOOTING for each altitude, from the lowest, and each hex."""


class MoveOptions(NamedTuple):
    """The poses that a unit can reach, the paths to them, and the merit of each."""

    poses: Array
    nodes: Array
    merits: Array
    best: int
    climb: int
    """The levels that a VTOL or a WiGE rises before it sets off."""


class Prospect(NamedTuple):
    """What is the same for all of a unit's poses in a hex."""

    sightings: Many[EnemySighting]
    nearest: int
    merit: float


@rule
def deploy(state: State, unit: Combatant) -> None:
    """Near the middle of the board, and in woods if there are any."""
    height, width = state.grid.shape
    middle, best, least = state.grid[height // 2, width // 2], NONE, _FAR
    for index in range(height * width):
        if movement.may_deploy(state, unit, index):
            cell = cell_at(state.grid, index)
            cost = span(middle["q"] - cell["q"], middle["r"] - cell["r"]) - cell["leaves"]
            cost += pick(state.table.dice, _WHIM) + _WHIM * (cell["depth"] > 0)
            if cost < least:
                best, least = index, cost
    if best == NONE:
        raise ValueError("A unit has nowhere left to deploy.")
    cell = cell_at(state.grid, best)
    degrees = bearing(middle["q"] - cell["q"], middle["r"] - cell["r"])
    movement.deploy(state, unit, best, nearest_facing(degrees))


@allocating_rule
def move(
    state: State, unit: Combatant, threats: Many[Threat], maps: PolicyMaps, style: Style
) -> bool:
    """Make a unit's best move. False if the rules refused it, so that the unit stood still."""
    errand = threats[unit.index].errand
    if errand.leaves and movement.may_flee(unit) and is_goal(state, unit, errand, unit.hex):
        movement.move(state, unit, movement.FLEE, NONE, 0, NONE)
        return True
    options = weigh_moves(state, unit, threats, maps, style)
    return make_move(state, unit, options, options.best)


@allocating_rule
def weigh_moves(
    state: State, unit: Combatant, threats: Many[Threat], maps: PolicyMaps, style: Style
) -> MoveOptions:
    ground, occupants = state.footing[unit.layer], np.empty(state.grid.size, np.int8)
    mover, climb = movement.mover_of(state, unit), 0
    if unit.design.flies:
        climb = _climb(state, unit, mover)
        sky = min(max(mover["altitude"] - maps.skies[0, 0]["altitude"], 0), len(maps.skies) - 1)
        ground = maps.skies[sky]
    elif unit.design.wige:
        climb = _take_off(unit, mover)
    _mark_occupants(state, unit, mover["altitude"], occupants)
    movement_map = MovementMap(state.grid, ground, occupants, maps.perils[unit.layer])
    poses, nodes = reachable_poses(movement_map, unit.movers)
    if unit.design.wige:
        _skim(state, unit, poses, climb)
    sightings = np.empty(_WEIGHED, _SIGHTING)
    marches = np.empty((2, state.grid.size), np.int32)
    _march(state, unit, threats[unit.index].errand, marches[0], marches[1])
    seen = sightings[: _pick_enemies(state, unit, sightings)]
    merits = np.empty(len(poses), np.float64)
    best = _score_poses(state, unit, threats, style, poses, seen, marches[0], merits)
    return MoveOptions(poses, nodes, merits, best, climb)


@rule
def make_move(state: State, unit: Combatant, options: MoveOptions, index: int) -> bool:
    """False if the rules refused it."""
    pose = options.poses[index]
    if pose["pace"] >= _JUMP:
        movement.move(state, unit, movement.JUMP, pose["hex"], pose["facing"], NONE)
        return True
    allowed = _plot(state, unit, options, pose["node"])
    if is_due(state, unit, range_to_enemy(state, unit)):
        if put_down(state, unit):
            return allowed
        _plot(state, unit, options, pose["node"])
    movement.move(state, unit, movement.WALK, NONE, 0, NONE)
    return allowed


@rule
def range_to_enemy(state: State, unit: Combatant) -> int:
    nearest = _FAR
    for other in state.units:
        if are_enemies(unit, other):
            nearest = min(nearest, distance_between(unit, other))
    return nearest


@rule
def _climb(state: State, unit: Combatant, mover: Record) -> int:
    """Raise a VTOL's MOVER toward a height that clears all nearby, and return the levels."""
    clear = unit.ceiling + 1
    for index in range(state.grid.size):
        cell, ceiling = cell_at(state.grid, index), state.terrain[unit.layer, index].ceiling
        if ceiling < _FAR and span(cell["q"] - unit.q, cell["r"] - unit.r) <= mover["walk"]:
            clear = max(clear, ceiling + 1)
    levels: int = max(min(clear - mover["altitude"], mover["walk"] // _POINTS_A_CLIMB), 0)
    mover["altitude"] += levels
    mover["walk"] -= levels
    mover["run"] = mover["boosted_run"] = (mover["run"] - levels) * (unit.elevation + levels > 0)
    mover["walk"] = min(mover["walk"], mover["run"])
    mover["strains"], mover["exposure"] = False, AIRBORNE_MODIFIER
    return levels


@rule
def _take_off(unit: Combatant, mover: Record) -> int:
    """Bring a WiGE's MOVER down to the ground that it follows, or have it pay to rise from it.
    Returns the levels. One that cannot rise stays where it is."""
    if unit.elevation:
        mover["altitude"] -= 1
        return 0
    rises = mover["run"] >= LIFT
    mover["walk"], mover["run"] = max(mover["walk"] - LIFT, 0), max(mover["run"] - LIFT, 0)
    mover["boosted_run"], mover["strains"] = mover["run"], False
    return int(rises)


@rule
def _skim(state: State, unit: Combatant, poses: Array, climb: int) -> None:
    """Lift the poses in which a WiGE stays up. It would ditch in any other over water."""
    for pose in poses:
        flies = climb > 0 or pose["hexes"] + unit.hexes >= LIFT
        pose["top"] += flies
        pose["defence"] += AIRBORNE_MODIFIER * flies
        pose["peril"] += _FAR * (state.terrain[unit.layer, pose["hex"]].open_water and not flies)


@rule
def _mark_occupants(state: State, unit: Combatant, altitude: int, occupants: Array) -> None:
    """It stops in nobody's hex, but for troops in that of a Mek that has moved and is alone. A
    VTOL passes over an enemy as it does a friend."""
    for index in range(len(occupants)):
        occupants[index] = _NOBODY
    for other in state.units:
        if is_on_board(other) and other.index != unit.index:
            overflown = unit.design.flies and not is_level_with(unit, altitude, other)
            found = _FRIEND if other.side == unit.side or overflown else _FOE
            occupants[other.hex] = max(occupants[other.hex], found)
    for other in state.units:
        hunted = is_prey(unit, other) and are_enemies(unit, other) and other.done
        if hunted and is_empty(state, other, other.hex):
            occupants[other.hex] = _PREY


@rule
def _plot(state: State, unit: Combatant, options: MoveOptions, node: int) -> bool:
    """Make the path to a node the table's route, or leave that empty if it is refused."""
    steps = _write_route(state, options.climb, options.nodes, node)
    allowed = plot(state, unit, steps, NONE) == NONE
    state.table.leg_count *= allowed
    return allowed


@rule
def _write_route(state: State, climb: int, nodes: Array, last: int) -> int:
    """Put the steps that lead to a node in the table's route, and return how many they are."""
    steps, node = climb, last
    for index in range(climb):
        state.table.route[index].step = STEP.UP
    while node > ROOT:
        steps, node = steps + 1, nodes[node]["parent"]
    for index in range(steps - 1, climb - 1, -1):
        state.table.route[index].step, last = _STEPS[nodes[last]["stride"]], nodes[last]["parent"]
    return steps


@rule
def _march(state: State, unit: Combatant, errand: Errand, hexes: Array, queue: Array) -> None:
    """Fill `hexes` with how many a unit must cross from each to reach its goal, or an enemy."""
    ground, count, done = state.footing[unit.layer], 0, 0
    for index in range(len(hexes)):
        hexes[index] = _FAR
        if errand.pull and is_goal(state, unit, errand, index):
            hexes[index], queue[count], count = 0, index, count + 1
    for other in state.units:
        if are_enemies(unit, other) and hexes[other.hex] and not errand.pull:
            hexes[other.hex], queue[count], count = 0, other.hex, count + 1
    farthest = _FAR
    while done < count and hexes[queue[done]] < farthest:
        here, done = queue[done], done + 1
        if here == unit.hex:
            farthest = hexes[here] + run_of(unit)
        neighbours, leaps = (
            cell_at(state.grid, here)["next"],
            unit.systems.jump > 1 or unit.design.flies,
        )
        for way in range(FACINGS):
            there = neighbours[way]
            if there != OFF_BOARD and hexes[there] == _FAR:
                cost, _, _ = crossing(
                    ground[here], ground[here]["altitude"], ground[there], way, unit.design.mek
                )
                if cost != BARRED or leaps or not hexes[here]:
                    hexes[there], queue[count], count = hexes[here] + 1, there, count + 1


@rule
def _pick_enemies(state: State, unit: Combatant, sightings: Many[EnemySighting]) -> int:
    """Choose the nearest, and return how many there are."""
    count, last = 0, NONE
    for sighting in sightings:
        best = _FAR * _FAR
        for other in state.units:
            rank = distance_between(unit, other) * _FAR + other.index
            if are_enemies(unit, other) and last < rank < best:
                best = rank
        if best < _FAR * _FAR:
            enemy, count, last = state.units[best % _FAR], count + 1, best
            pose_of(enemy)
            sighting.unit, sighting.pace = enemy.index, NONE if enemy.done else walk_of(enemy) // 2
            sighting.movement_modifier = target_movement_modifier(walk_of(enemy))
    return count


@rule
def _score_poses(
    state: State,
    unit: Combatant,
    threats: Many[Threat],
    style: Style,
    poses: Array,
    sightings: Many[EnemySighting],
    marches: Array,
    merits: Array,
) -> int:
    """Fill `merits`, and return the best. Poses come in order of hex, so what they share is worked
    out once."""
    best, most, seen_from, prospect = 0, -np.inf, poses[0], Prospect(sightings, 0, 0.0)
    threat = threats[unit.index]
    fall = style.fall * (fall_damage(unit) + _PILOT_S_DAMAGE) * threat.worth
    for index in range(len(poses)):
        pose, merits[index] = poses[index], 0.0
        if not len(sightings):
            continue
        if not index or pose["hex"] != seen_from["hex"] or pose["top"] != seen_from["top"]:
            prospect = _survey(state, unit, threat, style, pose, sightings, marches[pose["hex"]])
            seen_from = pose
        heat = movement.heat_of_moving(unit, pose["pace"], pose["hexes"])
        off = (sightings[prospect.nearest].degrees - HEXSIDE_DEGREES * pose["facing"]) % FULL_CIRCLE
        off *= not unit.design.squad
        merit = prospect.merit - style.turned_away * min(off, FULL_CIRCLE - off) / HEXSIDE_DEGREES
        merit -= fall * (pose["falls"] + pose["peril"] + 2 * pose["prone"])
        merit -= style.heat * max(heat - max(threat.cooling, 0), 0)
        merit += _exchange(state, unit, threats, style, pose, sightings, heat)
        merits[index] = merit
        if merit > most:
            best, most = index, merit
    return best


@rule
def _survey(
    state: State,
    unit: Combatant,
    threat: Threat,
    style: Style,
    pose: Record,
    sightings: Many[EnemySighting],
    march: int,
) -> Prospect:
    """Look at each enemy from a hex, and score the hex as a place to go on from."""
    cell, nearest, in_sight = cell_at(state.grid, pose["hex"]), 0, False
    for index in range(len(sightings)):
        seen = sightings[index]
        enemy = state.units[seen.unit]
        dq, dr = enemy.q - cell["q"], enemy.r - cell["r"]
        view = view_between(state.grid, pose, enemy.pose)
        seen.distance, seen.degrees = span(dq, dr), bearing(dq, dr)
        seen.blocked = view.outward == BLOCKED
        seen.outward = _USUAL_COVER if seen.blocked else view.outward
        seen.inward = cell["leaves"] if seen.blocked else view.inward
        nearest = index if seen.distance < sightings[nearest].distance else nearest
        in_sight |= not seen.blocked and seen.distance <= threat.best_range
    distance, urge = sightings[nearest].distance, 1 + style.impatience * state.table.round_number
    if threat.errand.pull:
        return Prospect(sightings, nearest, -threat.errand.pull * march)
    if threat.errand.shy:
        return Prospect(sightings, nearest, _SHYNESS * distance)
    ahead = max(distance - threat.best_range, 0)
    if not in_sight:
        ahead = max(
            (distance + _TOGETHER if march == _FAR else march) - min(threat.best_range, 2), ahead
        )
    merit = -style.closing * urge * ahead - style.crowding * max(threat.best_range - distance, 0)
    return Prospect(sightings, nearest, merit - style.straying * _straying(state, unit, cell))


@rule
def _straying(state: State, unit: Combatant, cell: Record) -> int:
    """A friend that has yet to move may follow, and one that cannot move is not waited for."""
    least = _FAR
    for friend in state.units:
        if friend.side == unit.side and friend.index != unit.index and is_on_board(friend):
            gap = span(friend.q - cell["q"], friend.r - cell["r"])
            if friend.systems.walk > 1 and not friend.design.flies:
                least = min(least, gap - _TOGETHER - friend.systems.walk * (not friend.done))
    return 0 if least == _FAR else max(least, 0)


@rule
def _exchange(
    state: State,
    unit: Combatant,
    threats: Many[Threat],
    style: Style,
    pose: Record,
    sightings: Many[EnemySighting],
    heat: int,
) -> float:
    """The worth of the damage that it would deal from a pose, less its fear of the return."""
    ours, best, dealt, worst, taken = threats[unit.index], 0.0, 0.0, 0.0, 0.0
    for seen in sightings:
        enemy, theirs = state.units[seen.unit], threats[seen.unit]
        if seen.pace == NONE:
            out, back = _with_one_that_moved(unit, ours, enemy, theirs, pose, seen, heat, style)
        else:
            out, back = _with_one_to_move(unit, ours, theirs, pose, seen, heat, style)
        out *= theirs.worth * (1.0 if pose["pace"] == _STILL else ours.on_the_move)
        back *= ours.worth * pose["exposure"]
        best, dealt, worst, taken = max(best, out), dealt + out, max(worst, back), taken + back
    fear = style.worst_gun * worst + style.other_guns * (taken - worst)
    boldness = 1 + style.impatience * state.table.round_number / 4
    return best + style.other_targets * (dealt - best) - fear / boldness


@rule
def _with_one_that_moved(
    unit: Combatant,
    ours: Threat,
    enemy: Combatant,
    theirs: Threat,
    pose: Record,
    seen: EnemySighting,
    heat: int,
    style: Style,
) -> tuple[float, float]:
    """The damage each way."""
    if seen.blocked:
        return 0.0, 0.0
    distance, degrees, facing = seen.distance, seen.degrees, pose["facing"]
    if not distance and is_prey(unit, enemy):
        return A_LEG_ATTACK * odds(leg_attack_number(unit, enemy)), _LIKELY_KICK * theirs.kick
    back_bearing = (degrees + FULL_CIRCLE // 2) % FULL_CIRCLE
    outward = pose_modifier(pose, enemy.pose, distance, seen.outward)
    inward = pose_modifier(enemy.pose, pose, distance, seen.inward)
    out = volley(ours, distance, outward, heat) * share_bearing(ours, degrees, facing)
    back = volley(theirs, distance, inward, enemy.built_heat)
    back *= share_bearing(theirs, back_bearing, enemy.facing)
    out *= side_factor(enemy, side_struck(degrees, enemy.facing, enemy.design.boxy), style.backstab)
    back *= side_factor(unit, side_struck(back_bearing, facing, unit.design.boxy), style.backstab)
    if (
        distance == 1
        and not (unit.design.squad or enemy.design.squad)
        and pose["top"] - unit.design.height == altitude_of(enemy)
    ):
        if bears(ARC.FORWARD, degrees, facing):
            out += style.kick * ours.kick * odds(ours.kick_number + outward)
        if bears(ARC.FORWARD, back_bearing, enemy.facing) and not enemy.prone:
            back += style.kick * theirs.kick * odds(theirs.kick_number + inward)
    return out, back


@rule
def _with_one_to_move(
    unit: Combatant,
    ours: Threat,
    theirs: Threat,
    pose: Record,
    seen: EnemySighting,
    heat: int,
    style: Style,
) -> tuple[float, float]:
    """The enemy is taken to come part of the way toward its best range, and to face it."""
    distance = seen.distance + min(
        max(theirs.best_range - seen.distance, -seen.pace), seen.pace // 2
    )
    degrees, facing = seen.degrees, pose["facing"]
    out = volley(ours, distance, pose["attack"] + seen.movement_modifier + seen.outward, heat)
    out *= share_bearing(ours, degrees, facing)
    back = volley(theirs, distance, _MOVING_ATTACK + pose["defence"] + seen.inward, _MOVING_HEAT)
    back_bearing = (degrees + FULL_CIRCLE // 2) % FULL_CIRCLE
    back *= side_factor(unit, side_struck(back_bearing, facing, unit.design.boxy), style.backstab)
    if seen.distance <= 2 * seen.pace:  # it can get behind, and kick
        out, back = out * style.unseen, back + style.kick * theirs.kick * _LIKELY_KICK
    share = style.unseen if seen.blocked else 1.0
    return out * share, back * share
