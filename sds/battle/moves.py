"""Every move that a unit can make this round."""

from dataclasses import dataclass

import numpy as np

from sds.battle.board import Board
from sds.battle.dice import odds
from sds.battle.hexes import Hex
from sds.battle.jit import Array, Record, kernel, leaf_kernel
from sds.battle.orders import MoveOrder
from sds.battle.sight import cell_at, span
from sds.battle.terrain import NO_ROLL, cells, footing, locomotion
from sds.battle.unit import Unit

STILL, WALK, RUN, JUMP, LONG_JUMP = range(5)
GAITS = ("stand", "walk", "run", "jump", "jump")
SHORT_JUMP = 3
"""Jumps up to this length all make the same heat."""

POSE = np.dtype(
    [
        ("hex", "i4"),
        ("node", "i4"),  # the last step of the path that leads here; -1 when there is none
        ("top", "i2"),  # the level that it sees and is seen from
        ("facing", "i1"),
        ("gait", "i1"),
        ("hexes", "i1"),
        ("attack", "i1"),  # added to its own shots
        ("defence", "i1"),  # added to shots at it
        ("tall", "?"),
        ("prone", "?"),
        ("falls", "f4"),  # expected falls, or their like, on the way
        ("soaks", "f4"),  # hexes of water entered
    ],
    align=True,
)
"""How a unit ends its move."""

_NODE = np.dtype(
    [
        ("hex", "i4"),
        ("parent", "i4"),
        ("later", "i4"),  # the next node that has spent the same points
        ("spent", "i2"),
        ("facing", "i1"),
        ("step", "i1"),
        ("manner", "i1"),
        ("hexes", "i1"),
        ("turned", "?"),
        ("falls", "f4"),
        ("skids", "f4"),  # further falls if the move turns out to be a run
        ("soaks", "f4"),
    ],
    align=True,
)
_MOVER = np.dtype(
    [
        (name, "i4")
        for name in (
            "hex",
            "facing",
            "altitude",
            "height",
            "walk",
            "run",
            "jump",
            "piloting",
            "murk",
            "propping",
        )
    ]
    + [(name, "?") for name in ("legs", "hovers", "prone", "run_roll", "jump_roll")],
    align=True,
)
_STEPS = ("forward", "backward", "left", "right", "stand")
_FORWARD, _BACKWARD, _LEFT, _RIGHT, _STAND = range(5)
_MAY_RUN, _WALKING, _REVERSING = range(3)
FREE, FRIEND, FOE = range(3)
_MOST_POINTS = 24
_HEXES_A_FALL = 20.0  # a path this much longer is worth one more fall


@dataclass(frozen=True, slots=True)
class Moves:
    """The poses that a unit can reach, in order of hex, and the paths to them."""

    board: Board
    poses: Array
    nodes: Array

    def order(self, index: int) -> MoveOrder:
        pose = self.poses[index]
        steps = tuple(_STEPS[node["step"]] for node in self._path(index))
        end = self.board.hex_at(pose["hex"])
        return MoveOrder(steps, end, int(pose["facing"]), jump=bool(pose["gait"] >= JUMP))

    def route(self, index: int, start: Hex) -> tuple[Hex, ...]:
        """The hexes that a move passes through, both ends included."""
        places = [start]
        for step in (*self._path(index), self.poses[index]):
            if (place := self.board.hex_at(step["hex"])) != places[-1]:
                places.append(place)
        return tuple(places)

    def beginning(self, steps: tuple[str, ...]) -> Array:
        """Which poses are reached by a path that begins with these steps."""
        return np.array(
            [
                bool(steps) and self.order(index).steps[: len(steps)] == steps
                for index in range(len(self.poses))
            ]
        )

    def _path(self, index: int) -> list[Record]:
        path = []
        at = self.poses[index]["node"]
        while at > 0:
            path.append(self.nodes[at])
            at = self.nodes[at]["parent"]
        return path[::-1]


def occupancy(board: Board, unit: Unit, everyone: tuple[Unit, ...]) -> Array:
    """FREE, FRIEND or FOE for each hex, as one unit finds them."""
    taken = np.zeros(len(board.hexes), np.int8)
    hostile = unit.allegiance == "enemy"
    for other in everyone:
        if other is not unit and other.kind not in ("vtol", "aero"):
            index = board.index(other.at.hex)
            foe = (other.allegiance == "enemy") != hostile
            taken[index] = max(taken[index], FOE if foe else FRIEND)
    return taken


def reach(board: Board, unit: Unit, taken: Array) -> Moves:
    """Enumerate a unit's moves. Standing still is always among them."""
    stance, mobility, traits = unit.at, unit.mobility, unit.traits
    moving_by = locomotion(mobility.mode)
    fixed = bool(traits & {"immobile", "shut_down"}) or unit.crew.unconscious
    fixed |= unit.kind in ("pilot", "turret", "aero")
    fixed |= stance.prone and ("cannot_stand" in traits or unit.crew.piloting > 12)
    walk, run = mobility.walk - mobility.spent, max(mobility.run, mobility.walk) - mobility.spent
    grounded = fixed or "stuck" in traits or (mobility.spent > 0 and run < 2)
    mover = (
        board.index(stance.hex),
        stance.facing,
        board[stance.hex].level + stance.elevation,
        unit.height,
        0 if grounded else min(max(walk, 0), _MOST_POINTS),
        0 if grounded else min(run, _MOST_POINTS),
        0 if fixed or stance.prone else min(mobility.jump, _MOST_POINTS),
        unit.crew.piloting,
        mobility.hex_surcharge,
        _propping(unit),
        moving_by == "legs",
        moving_by == "hover",
        stance.prone,
        "run_roll" in traits or unit.gyro_hits > 0,
        "jump_roll" in traits or unit.gyro_hits > 0,
    )
    ground = footing(board, moving_by)
    poses, nodes = _reach(cells(board), ground, taken, np.array([mover], _MOVER))
    if "immobile" in traits:
        poses["defence"] -= 4
    return Moves(board, poses, nodes)


def _propping(unit: Unit) -> int:
    """What lying down adds to a unit's shots. A quad with sound legs needs no prop."""
    sound_quad = unit.mobility.mode == "quad" and "cannot_kick" not in unit.traits
    return 2 if unit.at.prone and not sound_quad else 0


def pose_of(board: Board, unit: Unit) -> Array:
    """The one pose of a unit that has moved, or of one taken to stay where it is."""
    stance, moved = unit.at, unit.moved
    height = 0 if stance.prone else unit.height
    gait = {"walk": WALK, "run": RUN, "sprint": RUN, "jump": JUMP}.get(moved.gait if moved else "")
    hexes = min(moved.hexes, 99) if moved else 0
    pose = (
        board.index(stance.hex),
        -1,
        board[stance.hex].level + stance.elevation + height,
        stance.facing,
        LONG_JUMP if gait == JUMP and hexes > SHORT_JUMP else gait or STILL,
        hexes,
        (min(max(moved.attacker_modifier, 0), 9) if moved else 0) + _propping(unit),
        (min(max(moved.target_modifier, -4), 9) if moved else 0) - 4 * ("immobile" in unit.traits),
        height > 0 and unit.kind == "mek",
        stance.prone,
        0.0,
        0.0,
    )
    return np.array([pose], POSE)


@leaf_kernel
def evasion(hexes: int) -> int:
    """What moving so far adds to shots at a unit."""
    return (hexes > 2) + (hexes > 4) + (hexes > 6) + (hexes > 9) + (hexes > 17) + (hexes > 24)


@leaf_kernel
def crossing(
    here: Record, altitude: int, there: Record, way: int, legs: bool
) -> tuple[int, int, bool]:
    """The cost of a step (0 if barred), its roll's modifier, and whether it is along a road."""
    back = (way + 3) % 6
    paved = (here["road"] >> way) & (there["road"] >> back) & 1 > 0
    climb = abs(there["altitude"] - altitude)
    cost = 1 if paved else there["cost"]
    if cost == 0 or climb > 1 + legs:
        return 0, NO_ROLL, paved
    roll = NO_ROLL if paved else there["roll"]
    if climb and not paved and (here["cliff"] >> way | there["cliff"] >> back) & 1:
        if not legs:
            return 0, NO_ROLL, paved
        roll = 0
    return cost + climb * (2 - legs), roll, paved


@kernel
def _reach(grid: Array, ground: Array, taken: Array, movers: Array) -> tuple[Array, Array]:
    mover = movers[0]
    radius = max(mover["run"], mover["jump"], 1)
    nodes, ends = _search(grid, ground, taken, mover, radius)
    home = cell_at(grid, mover["hex"])
    poses = np.zeros(len(ends) * 18 + 1, POSE)
    count = 0
    for spot in range(len(ends)):
        dq, dr = spot // (2 * radius + 1) - radius, spot % (2 * radius + 1) - radius
        x = home["q"] + dq
        y = home["r"] + dr + (x >> 1)
        if x < 0 or y < 0 or x >= grid.shape[1] or y >= grid.shape[0]:
            continue
        index = y * grid.shape[1] + x
        if index == mover["hex"]:
            _pose(poses[count], mover, index, mover["altitude"], mover["facing"], STILL, 0)
            count += 1
        elif taken[index] != FREE:
            continue
        leap = span(dq, dr)
        lands = 0 < leap <= mover["jump"] and _can_land(grid, ground, mover, index, dq, dr)
        altitude = mover["altitude"] if index == mover["hex"] else ground[index]["altitude"]
        for facing in range(6):
            for gait in (WALK, RUN):
                at = ends[spot, facing, gait - WALK]
                if at <= 0 or (gait == RUN and _walk_serves(nodes, ends[spot, facing, 0], at)):
                    continue
                node, pose = nodes[at], poses[count]
                _pose(pose, mover, index, altitude, facing, gait, node["hexes"])
                pose["node"], pose["soaks"] = at, node["soaks"]
                pose["falls"] = node["falls"]
                if gait == RUN:
                    pose["falls"] += node["skids"]
                    pose["falls"] += mover["run_roll"] * (1 - odds(mover["piloting"]))
                count += 1
            if lands:
                pose, there = poses[count], ground[index]
                _pose(pose, mover, index, altitude, facing, JUMP + (leap > SHORT_JUMP), leap)
                pose["falls"] = mover["jump_roll"] * (1 - odds(mover["piloting"])) + there["peril"]
                if there["wet"]:
                    pose["falls"] += 1 - odds(mover["piloting"] + there["roll"])
                    pose["soaks"] = 1
                count += 1
    return poses[:count].copy(), nodes


@leaf_kernel
def _pose(
    pose: Record, mover: Record, index: int, altitude: int, facing: int, gait: int, hexes: int
) -> None:
    prone = mover["prone"] and gait == STILL
    pose["hex"], pose["node"], pose["facing"] = index, -1, facing
    pose["gait"], pose["hexes"], pose["prone"] = gait, hexes, prone
    pose["top"] = altitude + (0 if prone else mover["height"])
    pose["tall"] = mover["legs"] and mover["height"] > 0 and not prone
    pose["attack"] = min(gait, JUMP) + mover["propping"] * prone
    pose["defence"] = evasion(hexes) + (gait >= JUMP)


@leaf_kernel
def _walk_serves(nodes: Array, walked: int, ran: int) -> bool:
    if walked < 0:
        return False
    walk, run = nodes[walked], nodes[ran]
    as_safe = walk["falls"] <= run["falls"] + run["skids"] and walk["soaks"] <= run["soaks"]
    return bool(as_safe and evasion(walk["hexes"]) >= evasion(run["hexes"]))


@leaf_kernel
def _can_land(grid: Array, ground: Array, mover: Record, index: int, dq: int, dr: int) -> bool:
    """Whether the hex can be stood in, and nothing under the line of the jump is too high."""
    if ground[index]["cost"] == 0:
        return False
    home, leap = cell_at(grid, mover["hex"]), span(dq, dr)
    for part in range(1, leap + 1):
        for nudge in (0.49, 0.51):
            x = home["q"] + int(np.floor(dq * part / leap + nudge))
            y = home["r"] + int(np.floor(dr * part / leap + 1 - nudge)) + (x >> 1)
            inside = 0 <= x < grid.shape[1] and 0 <= y < grid.shape[0]
            if inside and grid[y, x]["solid"] > mover["altitude"] + mover["jump"]:
                return False
    return True


@kernel
def _search(
    grid: Array, ground: Array, taken: Array, mover: Record, radius: int
) -> tuple[Array, Array]:
    """Expand paths in order of points spent, dropping any that an earlier one betters.

    Returns the nodes, and the best node to end on by hex of the window, facing and gait.
    """
    side = 2 * radius + 1
    best = np.full((side * side, 6, 3), -1e9, np.float32)
    ends = np.full((side * side, 6, 2), -1, np.int32)
    ended = np.full((side * side, 6, 2), -1e9, np.float32)
    nodes = np.empty(64 + 40 * radius**3, _NODE)
    queue = np.full(mover["run"] + 1, -1, np.int32)
    count = _start(nodes, queue, mover)
    home = cell_at(grid, mover["hex"])
    for spent in range(len(queue)):
        while queue[spent] >= 0:
            at = queue[spent]
            node = nodes[at]
            queue[spent] = node["later"]
            cell = cell_at(grid, node["hex"])
            spot = (cell["q"] - home["q"] + radius) * side + cell["r"] - home["r"] + radius
            ran = int(spent > mover["walk"] or node["manner"] < 0)
            merit = node["hexes"] - _HEXES_A_FALL * (node["falls"] + node["skids"] * ran)
            merit -= node["soaks"]
            if merit > ended[spot, node["facing"], ran]:
                ended[spot, node["facing"], ran], ends[spot, node["facing"], ran] = merit, at
            if node["manner"] < 0 or merit <= best[spot, node["facing"], node["manner"]]:
                continue
            best[spot, node["facing"], node["manner"]] = merit
            if count + 4 <= len(nodes):
                count = _expand(nodes, queue, count, at, cell, ground, taken, mover)
    return nodes[:count].copy(), ends


@leaf_kernel
def _start(nodes: Array, queue: Array, mover: Record) -> int:
    """Queue the first nodes. A Mek that stands up may face any way at no further cost."""
    root = nodes[0]
    root["hex"], root["facing"], root["manner"] = mover["hex"], mover["facing"], _MAY_RUN
    root["spent"] = root["hexes"] = 0
    root["parent"] = root["later"] = root["step"] = -1
    root["falls"] = root["skids"] = root["soaks"] = 0
    root["turned"] = False
    if not mover["prone"]:
        queue[0] = 0
        return 1
    if mover["run"] == 0:
        return 1
    cost = min(2, mover["run"])
    _branch(nodes, queue, 1, 0, _STAND, cost)["falls"] = 1 - odds(mover["piloting"])
    for count, parent, step in (
        (2, 1, _LEFT),
        (3, 2, _LEFT),
        (4, 1, _RIGHT),
        (5, 4, _RIGHT),
        (6, 5, _RIGHT),
    ):
        _branch(nodes, queue, count, parent, step, cost)["turned"] = False
    return 7


@leaf_kernel
def _branch(nodes: Array, queue: Array, count: int, parent: int, step: int, spent: int) -> Record:
    nodes[count] = nodes[parent]
    node = nodes[count]
    node["parent"], node["step"], node["spent"] = parent, step, spent
    node["later"], queue[spent] = queue[spent], count
    node["turned"] = step in (_LEFT, _RIGHT)
    if node["turned"]:
        node["facing"] = (node["facing"] + (5 if step == _LEFT else 1)) % 6
    return node


@leaf_kernel
def _expand(
    nodes: Array,
    queue: Array,
    count: int,
    at: int,
    cell: Record,
    ground: Array,
    taken: Array,
    mover: Record,
) -> int:
    node = nodes[at]
    points = mover["run"] if node["manner"] == _MAY_RUN else mover["walk"]
    if node["spent"] < points:
        for step in (_LEFT, _RIGHT):
            _branch(nodes, queue, count, at, step, node["spent"] + 1)
            count += 1
    here = ground[node["hex"]]
    altitude = mover["altitude"] if node["hex"] == mover["hex"] else here["altitude"]
    for step in (_FORWARD, _BACKWARD):
        way = (node["facing"] + 3 * step) % 6
        index = cell["next"][way]
        if index < 0 or taken[index] == FOE:
            continue
        there = ground[index]
        cost, roll, paved = crossing(here, altitude, there, way, mover["legs"])
        if cost == 0 or (step == _BACKWARD and there["altitude"] != altitude):
            continue
        manner = node["manner"]
        if step == _BACKWARD:
            manner = _REVERSING
        elif manner == _REVERSING or (there["wet"] and not paved):
            manner = _WALKING
        spent = node["spent"] + cost + mover["murk"]
        if spent > (points if manner == _MAY_RUN else mover["walk"]):
            if at > 0 or step == _BACKWARD or mover["walk"] == 0:
                continue
            spent, manner = mover["run"], -1  # one hex straight ahead is always allowed, as a run
        child = _branch(nodes, queue, count, at, step, spent)
        count += 1
        reversed_course = (manner == _REVERSING) != (node["manner"] == _REVERSING)
        child["hex"], child["manner"] = index, manner
        child["hexes"] = 1 if reversed_course else node["hexes"] + 1
        child["falls"] += there["peril"]
        child["soaks"] += there["wet"]
        if roll != NO_ROLL:
            child["falls"] += 1 - odds(mover["piloting"] + roll)
        if node["turned"] and (here["slick"] or mover["hovers"]):
            child["skids"] += 1.5 * (1 - odds(mover["piloting"] + evasion(node["hexes"]) - 1))
    return count
