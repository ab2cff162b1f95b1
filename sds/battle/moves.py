"""Every move that a unit can make this round."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from sds.battle.board import Board
from sds.battle.dice import odds
from sds.battle.footing import BARRED, Traction, footing, traction_of
from sds.battle.hexes import FACINGS, Hex
from sds.battle.jit import Array, Record, kernel, leaf_kernel
from sds.battle.orders import MoveOrder
from sds.battle.paths import MOVER, RAN, ROOT, WALKED, Occupant, Stride, search, window_index
from sds.battle.poses import (
    NO_PATH,
    POSE,
    SHORT_JUMP,
    Pace,
    attack_modifier,
    bogged_modifier,
    defence_modifier,
    evasion,
    exposure_modifier,
    propping_modifier,
)
from sds.battle.sight import cell_at, offset_index, span
from sds.battle.terrain import OFF_BOARD, cells
from sds.battle.unit import Allegiance, Unit
from sds.battle.words import Step, Trait

_STEPS = {stride.value: Step[stride.name] for stride in Stride}
_MOST_POINTS = 24
_POINTS_TO_RISE_AGAIN = 2
_GAITS = 3  # a walk, a run and a jump
_EITHER_SIDE = (0.49, 0.51)
"""Rounds a line that runs between two hexes to each of them in turn."""


@dataclass(frozen=True, slots=True)
class Moves:
    """The poses that a unit can reach, in order of hex, and the paths to them."""

    board: Board
    poses: Array
    nodes: Array

    def order(self, index: int) -> MoveOrder:
        pose = self.poses[index]
        steps = tuple(_STEPS[node["stride"]] for node in self._path(index))
        end = self.board.hex_at(pose["hex"])
        return MoveOrder(steps, end, int(pose["facing"]), jump=int(pose["pace"]) >= Pace.JUMP)

    def route(self, index: int, start: Hex) -> tuple[Hex, ...]:
        """The hexes that a move passes through, both ends included."""
        places = [start]
        for step in (*self._path(index), self.poses[index]):
            if (place := self.board.hex_at(step["hex"])) != places[-1]:
                places.append(place)
        return tuple(places)

    def beginning(self, steps: tuple[Step, ...]) -> Array:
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
        while at > ROOT:
            path.append(self.nodes[at])
            at = self.nodes[at]["parent"]
        return path[::-1]


def occupancy(board: Board, unit: Unit, everyone: Iterable[Unit]) -> Array:
    """The Occupant of each hex, as one unit finds them."""
    occupants = np.zeros(len(board.hexes), np.int8)
    hostile = unit.allegiance is Allegiance.ENEMY
    for other in everyone:
        if other is not unit and other.can.fills_hex:
            index = board.index(other.at.hex)
            foe = (other.allegiance is Allegiance.ENEMY) != hostile
            occupant = Occupant.FOE if foe else Occupant.FRIEND
            occupants[index] = max(int(occupants[index]), occupant.value)
    return occupants


def reach(board: Board, unit: Unit, occupants: Array) -> Moves:
    """Enumerate a unit's moves. Standing still is always among them."""
    traction = traction_of(unit.mobility.mode)
    movers = _mover(board, unit, traction)
    poses, nodes = _reach(cells(board), footing(board, traction), occupants, movers)
    return Moves(board, poses, nodes)


def can_jump(board: Board, unit: Unit, place: Hex) -> bool:
    """Whether a unit can jump to a hex of the board, were nobody there."""
    traction, start = traction_of(unit.mobility.mode), unit.at.hex
    (mover,) = _mover(board, unit, traction)
    dq, dr = place.x - start.x, (place.y - place.x // 2) - (start.y - start.x // 2)
    return 0 < span(dq, dr) <= mover["jump"] and _can_land(
        cells(board), footing(board, traction), mover, board.index(place), dq, dr
    )


def _mover(board: Board, unit: Unit, traction: Traction) -> Array:
    stance, mobility, traits = unit.at, unit.mobility, unit.traits
    fixed = Trait.IMMOBILE in traits or not unit.awake or not unit.can.travels or unit.cannot_rise
    walk, run = mobility.walk - mobility.spent, max(mobility.run, mobility.walk) - mobility.spent
    exhausted = mobility.spent > 0 and run < _POINTS_TO_RISE_AGAIN
    movers = np.zeros(1, MOVER)
    mover = movers[0]
    mover["hex"], mover["facing"] = board.index(stance.hex), stance.facing
    mover["altitude"], mover["height"] = board[stance.hex].level + stance.elevation, unit.height
    if not (fixed or exhausted or Trait.STUCK in traits):
        mover["walk"], mover["run"] = min(max(walk, 0), _MOST_POINTS), min(run, _MOST_POINTS)
    if not (fixed or stance.prone):
        mover["jump"] = min(mobility.jump, _MOST_POINTS)
    mover["piloting"], mover["surcharge"] = unit.crew.piloting, mobility.hex_surcharge
    mover["propping"], mover["exposure"] = propping_modifier(unit), exposure_modifier(unit)
    mover["legs"], mover["hovers"] = traction is Traction.LEGS, traction is Traction.HOVER
    mover["prone"], mover["bogged"] = stance.prone, bogged_modifier(unit)
    mover["run_roll"] = Trait.RUN_ROLL in traits or unit.gyro_hits > 0
    mover["jump_roll"] = Trait.JUMP_ROLL in traits or unit.gyro_hits > 0
    return movers


@kernel
def _reach(grid: Array, ground: Array, occupants: Array, movers: Array) -> tuple[Array, Array]:
    mover = movers[0]
    radius = max(mover["run"], mover["jump"], 1)
    nodes, ends = search(grid, ground, occupants, mover, radius)
    home = cell_at(grid, mover["hex"])
    poses = np.zeros(len(ends) * FACINGS * _GAITS + 1, POSE)
    count = 0
    for dq in range(-radius, radius + 1):
        for dr in range(-radius, radius + 1):
            index = offset_index(grid, home, dq, dr)
            if index == mover["hex"]:
                _pose(poses[count], mover, ground, index, mover["facing"], Pace.STILL, 0)
                count += 1
            elif index == OFF_BOARD or occupants[index] != Occupant.NOBODY:
                continue
            leap = span(dq, dr)
            lands = 0 < leap <= mover["jump"] and _can_land(grid, ground, mover, index, dq, dr)
            for facing in range(FACINGS):
                paths = ends[window_index(dq, dr, radius), facing]
                if paths[WALKED] > ROOT:
                    _arrive(poses[count], mover, ground, nodes, paths[WALKED], Pace.WALK)
                    count += 1
                if paths[RAN] > ROOT and not _walk_serves(nodes, paths[WALKED], paths[RAN]):
                    _arrive(poses[count], mover, ground, nodes, paths[RAN], Pace.RUN)
                    count += 1
                if lands:
                    _land(poses[count], mover, ground, index, facing, leap)
                    count += 1
    return poses[:count].copy(), nodes


@leaf_kernel
def _pose(
    pose: Record, mover: Record, ground: Array, index: int, facing: int, pace: Pace, hexes: int
) -> None:
    prone = mover["prone"] and pace == Pace.STILL
    altitude = mover["altitude"] if index == mover["hex"] else ground[index]["altitude"]
    pose["hex"], pose["node"], pose["facing"] = index, NO_PATH, facing
    pose["pace"], pose["hexes"], pose["prone"] = pace.value, hexes, prone
    pose["top"] = altitude + (0 if prone else mover["height"])
    pose["tall"] = mover["legs"] and mover["height"] > 0 and not prone
    pose["attack"] = attack_modifier(pace.value) + mover["propping"] * prone
    pose["defence"] = defence_modifier(pace.value, hexes) + mover["exposure"]
    pose["defence"] += mover["bogged"] * (pace < Pace.JUMP)


@leaf_kernel
def _arrive(pose: Record, mover: Record, ground: Array, nodes: Array, at: int, pace: Pace) -> None:
    node = nodes[at]
    _pose(pose, mover, ground, node["hex"], node["facing"], pace, node["hexes"])
    pose["node"], pose["soaks"], pose["falls"] = at, node["soaks"], node["falls"]
    if pace == Pace.RUN:
        pose["falls"] += node["skids"]
        pose["falls"] += mover["run_roll"] * (1 - odds(mover["piloting"]))


@leaf_kernel
def _land(pose: Record, mover: Record, ground: Array, index: int, facing: int, leap: int) -> None:
    there, pace = ground[index], Pace.LONG_JUMP if leap > SHORT_JUMP else Pace.JUMP
    _pose(pose, mover, ground, index, facing, pace, leap)
    pose["falls"] = mover["jump_roll"] * (1 - odds(mover["piloting"])) + there["peril"]
    if there["wet"]:
        pose["falls"] += 1 - odds(mover["piloting"] + there["roll"])
        pose["soaks"] = 1


@leaf_kernel
def _walk_serves(nodes: Array, walked: int, ran: int) -> bool:
    """Whether a walk to the same place is as safe as the run, and as hard to hit."""
    if walked == NO_PATH:
        return False
    walk, run = nodes[walked], nodes[ran]
    as_safe = walk["falls"] <= run["falls"] + run["skids"] and walk["soaks"] <= run["soaks"]
    return bool(as_safe and evasion(walk["hexes"]) >= evasion(run["hexes"]))


@leaf_kernel
def _can_land(grid: Array, ground: Array, mover: Record, index: int, dq: int, dr: int) -> bool:
    """Whether the hex can be stood in, and nothing under the line of the jump is too high."""
    if ground[index]["cost"] == BARRED:
        return False
    home, leap = cell_at(grid, mover["hex"]), span(dq, dr)
    ceiling = mover["altitude"] + mover["jump"]
    for part in range(1, leap + 1):
        for nudge in _EITHER_SIDE:
            q = int(np.floor(dq * part / leap + nudge))
            under = offset_index(grid, home, q, int(np.floor(dr * part / leap + 1 - nudge)))
            if under != OFF_BOARD and cell_at(grid, under)["solid"] > ceiling:
                return False
    return True
