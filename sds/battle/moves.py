"""Every move that a unit can make this round."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from sds.battle.board import Board
from sds.battle.dice import odds
from sds.battle.footing import Traction, chassis_of, footing_for, traction_of
from sds.battle.hexes import FACINGS, Hex
from sds.battle.jit import Array, Record, kernel, leaf_kernel
from sds.battle.orders import MoveOrder
from sds.battle.paths import (
    MOVER,
    RAN,
    ROOT,
    WALKED,
    Country,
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
    bogged_modifier,
    defence_modifier,
    evasion,
    exposure_modifier,
    propping_modifier,
)
from sds.battle.sight import cell_at, offset_index, span
from sds.battle.structures import is_indoors
from sds.battle.terrain import OFF_BOARD, cells
from sds.battle.unit import Allegiance, Unit
from sds.battle.words import Part, Step, Trait

_STEPS = {stride.value: Step[stride.name] for stride in Stride}
_MOST_POINTS = 24
_POINTS_TO_RISE_AGAIN = 2
_FALLS_A_FAILED_BOOST = 5.0  # a critical hit on each leg
_FROM_LEAST_TO_MOST_IN_THE_WAY = (
    Occupant.NOBODY,
    Occupant.PREY,
    Occupant.FRIEND,
    Occupant.FOE,
    Occupant.FLIER,
)
_GAITS = 3  # a walk, a run and a jump
_EITHER_SIDE = (0.49, 0.51)
"""Rounds a line that runs between two hexes to each of them in turn."""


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
    return other.at.elevation <= unit.height


def _occupant(board: Board, unit: Unit, other: Unit) -> Occupant:
    if Trait.MAY_ENTER in unit.traits and not unit.can.squad and is_indoors(board, other):
        return Occupant.FOE  # breaking the wall would harm even a friend
    if (other.allegiance is Allegiance.ENEMY) == (unit.allegiance is Allegiance.ENEMY):
        return Occupant.NOBODY if other.id in unit.can_load else Occupant.FRIEND
    if other.can.flies and unit.can.flies:
        return Occupant.FLIER
    climbs_meks = Trait.ANTI_MEK in unit.traits and other.can.upright and other.done
    return Occupant.PREY if climbs_meks else Occupant.FOE


def reach(board: Board, unit: Unit, occupants: Array, perils: Array | None = None) -> Moves:
    """Enumerate the moves of a unit on the ground. Standing still is always among them."""
    ground = footing_for(board, chassis_of(board, unit))
    perils = no_perils(board) if perils is None else perils
    return reach_over(board, ground, occupants, perils, mover_of(board, unit))


def reach_over(
    board: Board, ground: Array, occupants: Array, perils: Array, movers: Array
) -> Moves:
    """Enumerate the moves of one MOVER over the given FOOTING."""
    return Moves(board, *_reach(Country(cells(board), ground, occupants, perils), movers))


def can_jump(board: Board, unit: Unit, place: Hex) -> bool:
    """Whether a unit can jump to a hex of the board, were nobody there."""
    start, (mover,) = unit.at.hex, mover_of(board, unit)
    ground = footing_for(board, chassis_of(board, unit))
    dq, dr = place.x - start.x, (place.y - place.x // 2) - (start.y - start.x // 2)
    return 0 < span(dq, dr) <= mover["jump"] and _can_land(
        cells(board), ground, mover, board.index(place), dq, dr
    )


def _only_cruises(unit: Unit) -> bool:
    """Whether a vehicle's crew is stunned, or a VTOL's flight stabiliser is hit."""
    damage = unit.internals.vehicle if unit.internals else None
    return bool(damage and (damage.stunned_rounds or Part.ROTOR in damage.stabilizers))


def mover_of(board: Board, unit: Unit) -> Array:
    """One MOVER. In low gravity it keeps to the speed that its legs bear."""
    stance, mobility, traits = unit.at, unit.mobility, unit.traits
    fixed = Trait.IMMOBILE in traits or not unit.awake or not unit.can.travels or unit.cannot_rise
    fastest = _MOST_POINTS if mobility.safe_run is None else min(mobility.safe_run, _MOST_POINTS)
    fastest = min(fastest, mobility.walk) if _only_cruises(unit) else fastest
    farthest = _MOST_POINTS if mobility.safe_jump is None else min(mobility.safe_jump, _MOST_POINTS)
    walk, run, boosted_run = (
        max(min(points, fastest) - mobility.spent, 0)
        for points in accumulate((mobility.walk, mobility.run, mobility.boosted_run), max)
    )
    exhausted = mobility.spent > 0 and run < _POINTS_TO_RISE_AGAIN
    traction = traction_of(mobility.mode)
    movers = np.zeros(1, MOVER)
    mover = movers[0]
    mover["hex"], mover["facing"] = board.index(stance.hex), stance.facing
    mover["altitude"], mover["height"] = board[stance.hex].level + stance.elevation, unit.height
    if not (fixed or exhausted or Trait.STUCK in traits):
        mover["walk"], mover["run"], mover["boosted_run"] = walk, run, boosted_run
        mover["boost_peril"] = _FALLS_A_FAILED_BOOST * (1 - odds(mobility.boost_number))
    if not (fixed or stance.prone):
        mover["jump"] = min(mobility.jump, farthest)
    mover["piloting"], mover["surcharge"] = unit.crew.piloting, mobility.hex_surcharge
    mover["propping"], mover["exposure"] = propping_modifier(unit), exposure_modifier(unit)
    mover["legs"], mover["hovers"] = unit.can.upright, traction is Traction.HOVER
    mover["squad"] = unit.can.squad
    mover["prone"], mover["bogged"] = stance.prone, bogged_modifier(unit)
    mover["run_roll"] = Trait.RUN_ROLL in traits or unit.gyro_hits > 0
    mover["jump_roll"] = Trait.JUMP_ROLL in traits or unit.gyro_hits > 0
    return movers


@kernel
def _reach(country: Country, movers: Array) -> tuple[Array, Array]:
    mover, grid = movers[0], country.grid
    radius = max(mover["boosted_run"], mover["jump"], 1)
    nodes, ends = search(country, mover, radius)
    home = cell_at(grid, mover["hex"])
    poses = np.zeros(len(ends) * FACINGS * _GAITS + 1, POSE)
    count = 0
    for dq in range(-radius, radius + 1):
        for dr in range(-radius, radius + 1):
            index = offset_index(grid, home, dq, dr)
            if index == mover["hex"]:
                _pose(poses[count], mover, country, index, mover["facing"], Pace.STILL, 0)
                count += 1
            elif index == OFF_BOARD or Occupant.FRIEND <= country.occupants[index] <= Occupant.FOE:
                continue
            leap, paths = span(dq, dr), ends[window_index(dq, dr, radius)]
            lands = 0 < leap <= mover["jump"]
            lands = lands and _can_land(grid, country.ground, mover, index, dq, dr)
            for facing in range(FACINGS):
                if mover["squad"] and (leap == 0 or facing != _way_in(nodes, paths)):
                    continue
                walked, ran = paths[facing, WALKED], paths[facing, RAN]
                if walked > ROOT:
                    _arrive(poses[count], mover, country, nodes, walked, Pace.WALK)
                    count += 1
                if ran > ROOT and not _walk_serves(nodes, walked, ran):
                    _arrive(poses[count], mover, country, nodes, ran, Pace.RUN)
                    count += 1
                if lands:
                    _land(poses[count], mover, country, index, facing, leap)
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
    pose: Record, mover: Record, country: Country, index: int, facing: int, pace: Pace, hexes: int
) -> None:
    prone, there = mover["prone"] and pace == Pace.STILL, country.ground[index]
    altitude = mover["altitude"] if index == mover["hex"] else there["altitude"]
    pose["hex"], pose["node"], pose["facing"] = index, NO_PATH, facing
    pose["pace"], pose["hexes"], pose["prone"] = pace.value, hexes, prone
    pose["top"] = altitude + (0 if prone else mover["height"])
    pose["tall"] = mover["legs"] and mover["height"] > 0 and not prone
    pose["attack"] = attack_modifier(pace.value) * (not mover["squad"]) + mover["propping"] * prone
    pose["defence"] = defence_modifier(pace.value, hexes) + mover["exposure"]
    pose["defence"] += mover["bogged"] * (pace < Pace.JUMP)
    pose["peril"], pose["exposure"] = country.perils[index]["staying"], there["exposure"]


@leaf_kernel
def _arrive(
    pose: Record, mover: Record, country: Country, nodes: Array, at: int, pace: Pace
) -> None:
    node = nodes[at]
    _pose(pose, mover, country, node["hex"], node["facing"], pace, node["hexes"])
    pose["node"], pose["soaks"], pose["falls"] = at, node["soaks"], node["falls"]
    pose["peril"] += node["peril"] + mover["boost_peril"] * (node["spent"] > mover["run"])
    if pace == Pace.RUN:
        pose["falls"] += node["skids"]
        pose["falls"] += mover["run_roll"] * (1 - odds(mover["piloting"]))


@leaf_kernel
def _land(
    pose: Record, mover: Record, country: Country, index: int, facing: int, leap: int
) -> None:
    there, pace = country.ground[index], Pace.LONG_JUMP if leap > SHORT_JUMP else Pace.JUMP
    _pose(pose, mover, country, index, facing, pace, leap)
    pose["falls"] = mover["jump_roll"] * (1 - odds(mover["piloting"]))
    pose["peril"] += country.perils[index]["landing"]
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
    return bool(as_safe and evasion(walk["hexes"]) >= evasion(run["hexes"]))


@leaf_kernel
def _can_land(grid: Array, ground: Array, mover: Record, index: int, dq: int, dr: int) -> bool:
    """Whether the hex can be stood in, and nothing under the line of the jump is too high."""
    if not ground[index]["landable"]:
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
