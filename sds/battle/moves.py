"""Every move that a unit can make this round."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from sds.battle.board import Board
from sds.battle.dice import odds
from sds.battle.footing import chassis_of, footing_for
from sds.battle.hexes import FACINGS, HALF_TURN, Hex
from sds.battle.jit import Array, Record, kernel, leaf_kernel
from sds.battle.mover import mover_of, set_points
from sds.battle.orders import MoveOrder
from sds.battle.paths import (
    RAN,
    ROOT,
    WALKED,
    MovementMap,
    Occupant,
    Stride,
    no_perils,
    search,
    window_index,
)
from sds.battle.poses import (
    NO_PATH,
    POSE,
    SHORT_JUMP,
    Pace,
    attack_modifier,
    defence_modifier,
    target_movement_modifier,
)
from sds.battle.sight import cell_at, offset_index, span
from sds.battle.structures import is_indoors, is_under_a_bridge
from sds.battle.terrain import OFF_BOARD, cells, roof_height
from sds.battle.unit import Allegiance, Unit
from sds.battle.words import Motive, Step, Trait

_STEPS = {stride.value: Step[stride.name] for stride in Stride}
_FROM_LEAST_TO_MOST_IN_THE_WAY = (
    Occupant.NOBODY,
    Occupant.PREY,
    Occupant.FRIEND,
    Occupant.FOE,
    Occupant.FLIER,
)
_LOW_CLIFF = 2
_GAITS = 3  # a walk, a run and a jump
_AXES = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
"""The axial offset of each neighbour, by facing."""


@dataclass(frozen=True, slots=True)
class Moves:
    """The poses that a unit can reach, in order of hex, and the paths to them."""

    board: Board
    poses: Array
    nodes: Array

    def only(self, kept: Array) -> "Moves":
        """The moves to the poses that a mask keeps."""
        return Moves(self.board, self.poses[kept], self.nodes)

    def order(self, index: int) -> MoveOrder:
        pose = self.poses[index]
        climb = int(pose["climb"])
        steps = (Step.UP if climb > 0 else Step.DOWN,) * abs(climb)
        steps += tuple(_STEPS[node["stride"]] for node in self._path(index))
        end = self.board.hex_at(pose["hex"])
        jump = int(pose["pace"]) >= Pace.JUMP
        return MoveOrder(steps, end, int(pose["facing"]), jump, inside=bool(pose["inside"]))

    def route(self, index: int, start: Hex) -> tuple[Hex, ...]:
        """The hexes that a move passes through, both ends included."""
        places = [start]
        for step in (*self._path(index), self.poses[index]):
            if (place := self.board.hex_at(step["hex"])) != places[-1]:
                places.append(place)
        return tuple(places)

    def _path(self, index: int) -> list[Record]:
        path = []
        at = self.poses[index]["node"]
        while at > ROOT:
            path.append(self.nodes[at])
            at = self.nodes[at]["parent"]
        return path[::-1]


def occupancy(board: Board, unit: Unit, everyone: Iterable[Unit]) -> Array:
    """The Occupant of each hex, as one unit finds them."""
    occupants = np.zeros(len(board.hexes), np.int8)
    for other in everyone:
        if other is not unit and _shares_space(unit, other):
            index = board.index(other.at.hex)
            found = {Occupant(int(occupants[index])), _occupant(board, unit, other)}
            if found == {Occupant.FRIEND, Occupant.PREY}:  # it may neither stop there nor pass
                found = {Occupant.FOE}
            occupants[index] = max(found, key=_FROM_LEAST_TO_MOST_IN_THE_WAY.index).value
    return occupants


def _shares_space(unit: Unit, other: Unit) -> bool:
    """A unit on the ground passes under an aircraft, unless that has landed or is as low as its
    own head."""
    if other.can.fills_hex or (unit.can.flies and other.can.flies):
        return True
    return other.at.elevation <= unit.height + (unit.mobility.mode is Motive.WIGE)


def _occupant(board: Board, unit: Unit, other: Unit) -> Occupant:
    if Trait.MAY_ENTER in unit.traits and not unit.can.squad and is_indoors(board, other):
        return Occupant.FOE  # breaking the wall would harm even a friend
    if Trait.LARGE in other.traits and not unit.can.squad:
        # MegaMek holds a flier's elevation in the next hex against the height of what it leaves.
        return Occupant.FLIER if unit.can.flies else Occupant.FOE
    if (other.allegiance is Allegiance.ENEMY) == (unit.allegiance is Allegiance.ENEMY):
        return Occupant.NOBODY if other.id in unit.can_load else Occupant.FRIEND
    above_the_rest = other.at.elevation + other.height > roof_height(board[other.at.hex]) + 1
    if unit.can.flies and (other.can.flies or above_the_rest):
        return Occupant.FLIER
    climbs_meks = Trait.ANTI_MEK in unit.traits and other.can.upright and other.done
    return Occupant.PREY if climbs_meks else Occupant.FOE


def reach(board: Board, unit: Unit, occupants: Array, perils: Array | None = None) -> Moves:
    """Enumerate the moves of a unit on the ground. Standing still is always among them."""
    ground = footing_for(board, chassis_of(board, unit))
    perils = no_perils(board) if perils is None else perils
    movers, start = mover_of(board, unit), board.index(unit.at.hex)
    if is_under_a_bridge(board, unit):
        ground = ground.copy()
        ground["road"][start] = ground["deck"][start] = 0
    if ground["confined"][start] and not ground["road"][start]:
        set_points(movers, 0)
    movers["road_bonus"] &= ground["road"][start] > 0
    return reach_over(board, ground, occupants, perils, movers)


def reach_over(
    board: Board, ground: Array, occupants: Array, perils: Array, movers: Array
) -> Moves:
    """Enumerate the moves of one MOVER over the given FOOTING."""
    return Moves(
        board, *reachable_poses(MovementMap(cells(board), ground, occupants, perils), movers)
    )


def can_jump(board: Board, unit: Unit, place: Hex) -> bool:
    """Whether a unit can jump to a hex of the board, were nobody there."""
    start, (mover,) = unit.at.hex, mover_of(board, unit)
    ground = footing_for(board, chassis_of(board, unit))
    dq, dr = place.x - start.x, (place.y - place.x // 2) - (start.y - start.x // 2)
    return 0 < span(dq, dr) <= mover["jump"] and can_land(
        cells(board), ground, mover, board.index(place), dq, dr
    )


@kernel
def reachable_poses(movement_map: MovementMap, movers: Array) -> tuple[Array, Array]:
    mover, grid = movers[0], movement_map.grid
    radius = max(mover["boosted_run"] + mover["road_bonus"], mover["jump"], 1)
    nodes, ends = search(movement_map, mover, radius)
    home = cell_at(grid, mover["hex"])
    poses = np.zeros(len(ends) * FACINGS * _GAITS + 1, POSE)
    count = 0
    for dq in range(-radius, radius + 1):
        for dr in range(-radius, radius + 1):
            index = offset_index(grid, home, dq, dr)
            if index == mover["hex"]:
                _pose(poses[count], mover, movement_map, index, mover["facing"], Pace.STILL, 0)
                count += 1
            elif (
                index == OFF_BOARD
                or Occupant.FRIEND <= movement_map.occupants[index] <= Occupant.FOE
            ):
                continue
            leap, paths = span(dq, dr), ends[window_index(dq, dr, radius)]
            lands = 0 < leap <= mover["jump"]
            lands = lands and can_land(grid, movement_map.ground, mover, index, dq, dr)
            for facing in range(FACINGS):
                if mover["squad"] and (leap == 0 or facing != _way_in(nodes, paths)):
                    continue
                walked, ran = paths[facing, WALKED], paths[facing, RAN]
                if walked > ROOT:
                    _arrive(poses[count], mover, movement_map, nodes, walked, Pace.WALK)
                    count += 1
                if ran > ROOT and not _walk_serves(nodes, walked, ran):
                    _arrive(poses[count], mover, movement_map, nodes, ran, Pace.RUN)
                    count += 1
                if lands and (mover["steers"] or facing == mover["facing"]):
                    _land(poses[count], mover, movement_map, index, facing, leap)
                    count += 1
    return poses[:count].copy(), nodes


@leaf_kernel
def _way_in(nodes: Array, paths: Array) -> int:
    """The facing with which the best path steps into a hex. A squad needs no other."""
    for gait in (WALKED, RAN):
        for facing in range(FACINGS):
            if paths[facing, gait] > ROOT and not nodes[paths[facing, gait]]["turned"]:
                return facing
    return 0


@leaf_kernel
def _pose(
    pose: Record,
    mover: Record,
    movement_map: MovementMap,
    index: int,
    facing: int,
    pace: Pace,
    hexes: int,
) -> None:
    prone = mover["prone"] and (pace == Pace.STILL or not mover["rises"])
    there = movement_map.ground[index]
    altitude = mover["altitude"] if index == mover["hex"] else there["altitude"]
    pose["hex"], pose["node"], pose["facing"] = index, NO_PATH, facing
    pose["pace"], pose["hexes"], pose["prone"] = pace.value, hexes, prone
    pose["top"] = altitude + (0 if prone else mover["height"])
    pose["tall"] = mover["legs"] and mover["height"] > 0 and not prone
    pose["attack"] = attack_modifier(pace.value) * (not mover["squad"]) + mover["propping"] * prone
    pose["defence"] = defence_modifier(pace.value, hexes) + mover["exposure"]
    pose["defence"] += mover["bogged"] * (pace < Pace.JUMP)
    pose["peril"], pose["exposure"] = movement_map.perils[index]["staying"], there["exposure"]


@leaf_kernel
def _arrive(
    pose: Record, mover: Record, movement_map: MovementMap, nodes: Array, at: int, pace: Pace
) -> None:
    node = nodes[at]
    _pose(pose, mover, movement_map, node["hex"], node["facing"], pace, node["hexes"])
    pose["node"], pose["soaks"], pose["falls"] = at, node["soaks"], node["falls"]
    pose["inside"], boosted = node["inside"], node["spent"] - node["bonus"] > mover["run"]
    pose["peril"] += node["peril"] + mover["boost_peril"] * boosted
    if pace == Pace.RUN:
        pose["falls"] += node["skids"]
        pose["falls"] += mover["run_roll"] * (1 - odds(mover["piloting"]))


@leaf_kernel
def _land(
    pose: Record, mover: Record, movement_map: MovementMap, index: int, facing: int, leap: int
) -> None:
    there, pace = movement_map.ground[index], Pace.LONG_JUMP if leap > SHORT_JUMP else Pace.JUMP
    _pose(pose, mover, movement_map, index, facing, pace, leap)
    pose["falls"] = mover["jump_roll"] * (1 - odds(mover["piloting"]))
    pose["peril"] += movement_map.perils[index]["landing"]
    if there["built"]:
        pose["top"] += there["roof"] - there["altitude"]
        pose["exposure"] = 1
    if there["wet"]:
        pose["falls"] += 1 - odds(mover["piloting"] + there["roll"])
        pose["soaks"] = 1


@leaf_kernel
def _walk_serves(nodes: Array, walked: int, ran: int) -> bool:
    """Whether a walk to the same place is as safe as the run, and as hard to hit."""
    if walked == NO_PATH:
        return False
    walk, run = nodes[walked], nodes[ran]
    as_safe = walk["falls"] + walk["peril"] <= run["falls"] + run["peril"] + run["skids"]
    as_safe = as_safe and walk["soaks"] <= run["soaks"]
    return bool(
        as_safe
        and target_movement_modifier(walk["hexes"]) >= target_movement_modifier(run["hexes"])
    )


@leaf_kernel
def can_land(grid: Array, ground: Array, mover: Record, index: int, dq: int, dr: int) -> bool:
    """Whether the hex can be stood in, and one of the shortest ways there passes over nothing
    that is too high. Those ways fill a parallelogram, which is crossed a row at a time."""
    if not ground[index]["landable"]:
        return False
    home, ceiling = cell_at(grid, mover["hex"]), mover["altitude"] + mover["jump"]
    for facing in range(FACINGS):
        (q1, r1), (q2, r2) = _AXES[facing], _AXES[(facing + 1) % FACINGS]
        rows, columns = dq * r2 - dr * q2, dr * q1 - dq * r1
        if rows >= 0 and columns >= 0:
            break
    reached = 1  # a bit for each column
    for row in range(rows + 1):
        for column in range(row == 0, columns + 1):
            under = offset_index(grid, home, row * q1 + column * q2, row * r1 + column * r2)
            by_row, by_column = reached >> column & 1 > 0, (reached << 1) >> column & 1 > 0
            reached &= ~(1 << column)
            if (
                under == OFF_BOARD
                or max(cell_at(grid, under)["solid"], ground[under]["roof"]) > ceiling
            ):
                continue
            if not mover["jumps_cliffs"]:
                by_row = by_row and not _is_sheer(grid, ground, under, facing)
                by_column = by_column and not _is_sheer(grid, ground, under, (facing + 1) % FACINGS)
            reached |= int(by_row or by_column) << column
    return reached >> columns > 0


@leaf_kernel
def _is_sheer(grid: Array, ground: Array, index: int, way: int) -> bool:
    """Whether a hex is entered that way over a low cliff, which stops even jumping troops."""
    back = (way + HALF_TURN) % FACINGS
    here, there = ground[cell_at(grid, index)["next"][back]], ground[index]
    rise = there["roof"] - here["roof"]
    cliff = there["cliff"] >> back if rise > 0 else here["cliff"] >> way
    return bool(cliff & 1 and 0 < abs(rise) <= _LOW_CLIFF)
