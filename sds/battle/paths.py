"""The search for every path that a unit can walk or run."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sds.battle.board import Board
from sds.battle.dice import odds
from sds.battle.footing import BARRED, ICE_MODIFIER, NO_ROLL
from sds.battle.hexes import FACINGS, HALF_TURN
from sds.battle.jit import Array, Record, kernel, leaf_kernel
from sds.battle.poses import NO_PATH
from sds.battle.sight import cell_at
from sds.battle.steps import (
    STANDING_COST,
    allowance,
    is_a_run,
    may_strain,
    standing_cost,
    step_into,
    strained_points,
    turning_cost,
)
from sds.battle.terrain import OFF_BOARD
from sds.battle.words import BACKWARD_STEPS, WAYS, Step


class Stride(IntEnum):
    """A step as the kernels know it. Each has the name of its `Step`."""

    FORWARD = 0
    BACKWARD = 1
    LEFT = 2
    RIGHT = 3
    STAND = 4
    FORWARD_LEFT = 5
    FORWARD_RIGHT = 6
    BACKWARD_LEFT = 7
    BACKWARD_RIGHT = 8


class Occupant(IntEnum):
    """Who is in a hex. A unit may pass through a friend, and may not stop on anyone."""

    NOBODY = 0
    FRIEND = 1
    FOE = 2
    PREY = 3
    """An enemy whose hex it may enter, and must then stop in."""
    FLIER = 4
    """A unit that one that flies cannot pass over, at any height."""


PERIL = np.dtype(
    [
        ("entering", "f4"),
        ("landing", "f4"),
        ("staying", "f4"),
        ("crash", "f4"),  # skidding into it
    ],
    align=True,
)
"""What the hazards of a hex cost a unit, counted in falls. Whoever plans a move prices them."""


@lru_cache(maxsize=16)
def no_perils(board: Board) -> Array:
    return np.zeros(len(board.hexes), PERIL)


class MovementMap(NamedTuple):
    """The board as one unit finds it. All but the grid have a row for each hex."""

    grid: Array
    ground: Array
    occupants: Array
    perils: Array


MOVER = np.dtype(
    [
        ("hex", "i4"),
        ("facing", "i4"),
        ("altitude", "i4"),
        ("height", "i4"),
        ("walk", "i4"),
        ("run", "i4"),
        ("boosted_run", "i4"),  # with MASC or a supercharger; otherwise the same as its run
        ("boost_peril", "f4"),  # what the chance of their failing costs, counted in falls
        ("jump", "i4"),
        ("piloting", "i4"),
        ("surcharge", "i4"),  # what fog and darkness add to the cost of each hex
        ("propping", "i4"),  # added to its shots while it lies prone
        ("exposure", "i4"),  # added to attacks on it, however it moves
        ("bogged", "i4"),  # added as well unless it jumps
        ("legs", "?"),
        ("squad", "?"),  # whether it has no facing, never skids, and always has one step
        ("turns_freely", "?"),
        ("pivots", "?"),  # whether one point turns it any way, as it does a tripod
        ("reverses", "?"),
        ("sidesteps", "?"),
        ("strains", "?"),  # whether it may take one step ahead that it has not the points for
        ("steers", "?"),  # whether it chooses its facing in a jump
        ("jumps_cliffs", "?"),
        ("road_bonus", "?"),  # whether it gains a point by keeping to the road that it is on
        ("inside", "?"),  # whether it starts in a building or under a bridge
        ("hovers", "?"),
        ("prone", "?"),
        ("rises", "?"),  # whether it can stand up; if not, it turns where it lies
        ("run_roll", "?"),  # whether its damage forces a piloting roll after a run
        ("jump_roll", "?"),
    ],
    align=True,
)
"""What the search needs to know of the unit that moves."""

NODE = np.dtype(
    [
        ("hex", "i4"),
        ("parent", "i4"),
        ("later", "i4"),  # the next node that has spent the same points
        ("spent", "i2"),
        ("facing", "i1"),
        ("stride", "i1"),
        ("manner", "i1"),
        ("hexes", "i1"),
        ("turned", "?"),
        ("bonus", "?"),  # whether it has the point for keeping to a road
        ("inside", "?"),
        ("falls", "f4"),
        ("peril", "f4"),
        ("skids", "f4"),  # further falls if the move turns out to be a run
        ("soaks", "f4"),
    ],
    align=True,
)
"""The last step of a path."""

ROOT = 0
WALKED, RAN = 0, 1
"""The last axis of the search's result."""

# A path's manner says how it may go on.
_MAY_RUN, _MUST_WALK, _REVERSING = 0, 1, 2
_MANNERS = 3
_FINISHED = -1

_HEXES_A_FALL = 20.0  # a path this much longer is worth one more fall
_FALLS_A_SKID, _FALLS_OFF_THE_MAP = 1.5, 8.0
_USUAL_SKID = 2  # hexes
_SKID_STEPS, _SKID_MODIFIERS = (3, 5, 8, 11, 18, 25), (-1, 0, 1, 2, 4, 5, 6)
SIDESTEPPING_POINTS = 12
"""A path that has spent so many takes no more side-steps, or the fastest quads would be slow to
search."""
_MOST_BRANCHES = 11
_FEWEST_NODES, _NODES_A_CUBED_POINT = 256, 40
_WORST = -1e9
_ADVANCES = (Stride.FORWARD, Stride.BACKWARD)
_SIDESTEPS = (
    Stride.FORWARD_LEFT,
    Stride.FORWARD_RIGHT,
    Stride.BACKWARD_LEFT,
    Stride.BACKWARD_RIGHT,
)
_STRIDES_OUT = (*_ADVANCES, *_SIDESTEPS)
_WAYS = tuple(WAYS.index(Step[stride.name]) for stride in _STRIDES_OUT)
_BACKWARD = tuple(Step[stride.name] in BACKWARD_STEPS for stride in _STRIDES_OUT)


@leaf_kernel
def window_index(dq: int, dr: int, radius: int) -> int:
    """The place of an axial offset in the square of hexes that a unit might reach."""
    return (dq + radius) * (2 * radius + 1) + dr + radius


@kernel
def search(movement_map: MovementMap, mover: Record, radius: int) -> tuple[Array, Array]:
    """Expand paths in order of points spent, dropping any that an earlier one betters.

    Returns the nodes, and the best node to end on by `window_index`, facing, and WALKED or RAN.
    """
    grid, places = movement_map.grid, (2 * radius + 1) ** 2
    best = np.full((places, FACINGS, _MANNERS << mover["road_bonus"]), _WORST, np.float32)
    ends = np.full((places, FACINGS, RAN + 1), NO_PATH, np.int32)
    ended = np.full((places, FACINGS, RAN + 1), _WORST, np.float32)
    room = (_FEWEST_NODES + _NODES_A_CUBED_POINT * radius**3) * (1 + mover["sidesteps"])
    nodes = np.empty(room, NODE)
    queue = np.full(mover["boosted_run"] + mover["road_bonus"] + 1, NO_PATH, np.int32)
    count = _start(nodes, queue, mover)
    home = cell_at(grid, mover["hex"])
    for spent in range(len(queue)):
        while queue[spent] != NO_PATH:
            at = queue[spent]
            node = nodes[at]
            queue[spent] = node["later"]
            cell, facing, manner = cell_at(grid, node["hex"]), node["facing"], node["manner"]
            place = window_index(cell["q"] - home["q"], cell["r"] - home["r"], radius)
            paid = spent - node["bonus"]
            strained = manner == _FINISHED and not mover["squad"]
            gait = RAN if is_a_run(mover, spent, node["bonus"]) or strained else WALKED
            falls = node["falls"] + node["peril"] + node["skids"] * (gait == RAN)
            falls += mover["boost_peril"] * (paid > mover["run"])
            merit = node["hexes"] - _HEXES_A_FALL * falls - node["soaks"]
            if merit > ended[place, facing, gait]:
                ended[place, facing, gait], ends[place, facing, gait] = merit, at
            outlook = manner + _MANNERS * node["bonus"]
            if manner == _FINISHED or merit <= best[place, facing, outlook]:
                continue
            best[place, facing, outlook] = merit
            caught = (
                movement_map.occupants[node["hex"]] == Occupant.PREY and node["hex"] != mover["hex"]
            )
            if count + _MOST_BRANCHES <= len(nodes) and not caught:
                count = _expand(nodes, queue, count, at, cell, movement_map, mover)
    return nodes[:count].copy(), ends


@leaf_kernel
def _start(nodes: Array, queue: Array, mover: Record) -> int:
    """Queue the first nodes. A Mek that stands up may face any way at no further cost."""
    root = nodes[ROOT]
    root["hex"], root["facing"], root["manner"] = mover["hex"], mover["facing"], _MAY_RUN
    root["spent"] = root["hexes"] = 0
    root["parent"] = root["later"] = root["stride"] = NO_PATH
    root["falls"] = root["peril"] = root["skids"] = root["soaks"] = 0
    root["turned"], root["bonus"], root["inside"] = False, mover["road_bonus"], mover["inside"]
    count = ROOT + 1
    if not (mover["prone"] and mover["rises"]):
        queue[0] = ROOT
    elif mover["run"] > 0:
        cost, stood = standing_cost(mover), count
        node = _branch(nodes, queue, stood, ROOT, Stride.STAND, cost)
        node["falls"] = 1 - odds(mover["piloting"])
        if cost < STANDING_COST:
            node["manner"] = _FINISHED
        count = _face_every_way(nodes, queue, count + 1, stood, cost, False)
    return count


@leaf_kernel
def _face_every_way(
    nodes: Array, queue: Array, count: int, at: int, spent: int, turned: bool
) -> int:
    for stride, turns in ((Stride.LEFT, HALF_TURN - 1), (Stride.RIGHT, HALF_TURN)):
        parent = at
        for _ in range(turns):
            _branch(nodes, queue, count, parent, stride, spent)["turned"] = turned
            parent, count = count, count + 1
    return count


@leaf_kernel
def _branch(
    nodes: Array, queue: Array, count: int, parent: int, stride: Stride, spent: int
) -> Record:
    nodes[count] = nodes[parent]
    node = nodes[count]
    node["parent"], node["stride"], node["spent"] = parent, stride.value, spent
    node["later"], queue[spent] = queue[spent], count
    turn = (stride == Stride.RIGHT) - (stride == Stride.LEFT)
    node["turned"], node["facing"] = turn != 0, (node["facing"] + turn) % FACINGS
    return node


@leaf_kernel
def _expand(
    nodes: Array,
    queue: Array,
    count: int,
    at: int,
    cell: Record,
    movement_map: MovementMap,
    mover: Record,
) -> int:
    node, ground, squad = nodes[at], movement_map.ground, mover["squad"]
    if node["spent"] < allowance(mover, node["manner"] == _MAY_RUN, node["bonus"]):
        if not mover["pivots"]:
            for stride in (Stride.LEFT, Stride.RIGHT):
                spent = node["spent"] + turning_cost(mover)
                _branch(nodes, queue, count, at, stride, spent)
                count += 1
        elif not node["turned"]:
            count = _face_every_way(nodes, queue, count, at, node["spent"] + 1, True)
    if mover["prone"] and not mover["rises"]:
        return count
    here = ground[node["hex"]]
    altitude = mover["altitude"] if node["hex"] == mover["hex"] else here["altitude"]
    sidesteps = mover["sidesteps"] and node["spent"] < SIDESTEPPING_POINTS
    for choice in range(len(_STRIDES_OUT) if sidesteps else len(_ADVANCES)):
        stride, backward = _STRIDES_OUT[choice], _BACKWARD[choice]
        way = (node["facing"] + _WAYS[choice]) % FACINGS
        index = cell["next"][way]
        if index == OFF_BOARD or movement_map.occupants[index] == Occupant.FOE:
            continue
        there = ground[index]
        side = choice >= len(_ADVANCES)
        cost, roll, paved, walks = step_into(mover, here, altitude, there, way, backward, side)
        if cost == BARRED:
            continue
        manner, bonus = node["manner"], node["bonus"] and paved
        if backward:
            manner = _REVERSING
        elif manner == _REVERSING or walks:
            manner = _MUST_WALK
        spent = node["spent"] + cost
        if spent > allowance(mover, manner == _MAY_RUN, bonus):
            if not may_strain(mover, node["hexes"] == 0, at == ROOT and stride == Stride.FORWARD):
                continue
            spent, manner = strained_points(mover, node["spent"]), _FINISHED
        child = _branch(nodes, queue, count, at, stride, spent)
        count += 1
        reversed_course = (manner == _REVERSING) != (node["manner"] == _REVERSING)
        child["hex"], child["manner"], child["bonus"] = index, manner, bonus
        child["inside"] |= there["built"]
        child["hexes"] = 1 if reversed_course else node["hexes"] + 1
        child["peril"] += movement_map.perils[index]["entering"]
        child["soaks"] += there["wet"] and not squad
        if roll != NO_ROLL:
            child["falls"] += 1 - odds(mover["piloting"] + roll)
        if node["turned"] and not squad and (here["slick"] or here["icy"] or mover["hovers"]):
            number = mover["piloting"] + (0 if mover["hovers"] else skid_modifier(node["hexes"]))
            harm = _skid_harm(nodes, at, movement_map)
            if here["icy"]:
                child["falls"] += harm * (1 - odds(number + ICE_MODIFIER))
            else:
                child["skids"] += harm * (1 - odds(number))
    return count


@leaf_kernel
def _skid_harm(nodes: Array, at: int, movement_map: MovementMap) -> float:
    """In falls, a skid the way that a unit was going before it turned, and what it ends in."""
    while nodes[at]["turned"]:
        at = nodes[at]["parent"]
    index = nodes[at]["hex"]
    for slid in range(max((nodes[at]["hexes"] + 1) // 2, _USUAL_SKID)):
        index = cell_at(movement_map.grid, index)["next"][nodes[at]["facing"]]
        if index == OFF_BOARD:
            return _FALLS_OFF_THE_MAP if at != ROOT and slid < _USUAL_SKID else _FALLS_A_SKID
        if movement_map.perils[index]["crash"]:
            return _FALLS_A_SKID + float(movement_map.perils[index]["crash"]) * (at != ROOT)
    return _FALLS_A_SKID


@leaf_kernel
def skid_modifier(hexes: int) -> int:
    """What the hexes already run add to the roll for a turn on pavement or ice."""
    passed = 0
    for step in _SKID_STEPS:
        passed += hexes >= step
    return _SKID_MODIFIERS[passed]
