"""Where a unit stands, and how it stands to others."""

import numpy as np

from sds.battle.footing import NO_ROLL
from sds.battle.gunnery import in_arc, side_struck
from sds.battle.hexes import FULL_CIRCLE, HEXSIDE_DEGREES
from sds.battle.jit import Array, Record
from sds.battle.poses import IMMOBILE_MODIFIER, PROPPED_MODIFIER, STUCK_MODIFIER
from sds.battle.sight import BLOCKED, View, bearing, cell_at, look, span
from sds.battle.words import Arc
from sds.rules.codes import NONE
from sds.rules.combatant import Combatant
from sds.rules.compiling import rule
from sds.rules.ratings import is_immobile, is_on_board, is_propped
from sds.rules.state import State, TerrainRow

_ARCS = np.array([[in_arc(arc, at) for at in range(FULL_CIRCLE)] for arc in Arc], np.int8)
_MOST_FRIENDS_IN_A_HEX = 2


@rule
def place(state: State, unit: Combatant, index: int, elevation: int) -> None:
    cell = cell_at(state.grid, index)
    unit.hex, unit.elevation = index, elevation
    unit.q, unit.r, unit.level = cell["q"], cell["r"], cell["level"]
    ground = state.terrain[unit.layer, index]
    unit.afloat, unit.unsteadiness = ground.open_water, ground.unsteadiness
    unit.ceiling, unit.in_the_open = ground.ceiling, ground.open_ground
    unit.indoors, unit.walls = elevation < ground.floors > 0, structure_in(state, index).strength
    unit.on_bog = ground.bog_modifier != NO_ROLL and elevation == 0
    for way in range(len(unit.neighbours)):
        unit.neighbours[way] = cell["next"][way]


@rule
def structure_in(state: State, index: int) -> TerrainRow:
    return state.terrain[0, index]


@rule
def give_way(state: State, index: int) -> None:
    """Make a hex what it is without its ice, its crust or its building."""
    layers, cell = len(state.footing) // 2, cell_at(state.grid, index)
    for layer in range(layers):
        state.footing[layer, index] = state.footing[layers + layer, index]
        state.terrain[layer, index] = state.terrain[layers + layer, index]
    cell["solid"], state.table.others_changed = cell["level"], True


@rule
def elevation_in(state: State, unit: Combatant, index: int) -> int:
    """That of whatever a unit would stand on in a hex, or the lowest at which it would fly."""
    if unit.design.flies:
        ceiling = state.terrain[unit.layer, index].ceiling
        return int(ceiling + 1 - cell_at(state.grid, index)["level"])
    return int(state.footing[unit.layer, index]["altitude"] - cell_at(state.grid, index)["level"])


@rule
def stand_in(state: State, unit: Combatant, index: int, facing: int) -> None:
    """Put a unit upright in a hex."""
    place(state, unit, index, elevation_in(state, unit, index))
    unit.facing, unit.aim, unit.prone = facing, facing, False


@rule
def altitude_of(unit: Combatant) -> int:
    return unit.level + unit.elevation


@rule
def top_of(unit: Combatant) -> int:
    """The level that a unit sees and is seen from."""
    return altitude_of(unit) + (0 if unit.prone else unit.design.height)


@rule
def pose_of(unit: Combatant) -> Record:
    """A unit's POSE, as far as shots and blows depend on it."""
    pose = unit.pose
    pose["hex"], pose["top"], pose["facing"] = unit.hex, top_of(unit), unit.facing
    pose["tall"], pose["prone"] = unit.design.mek and not unit.prone, unit.prone
    pose["attack"] = unit.attacker_modifier + PROPPED_MODIFIER * is_propped(unit)
    pose["defence"] = unit.target_modifier + IMMOBILE_MODIFIER * is_immobile(unit)
    pose["defence"] += STUCK_MODIFIER * (unit.stuck_by != NONE)
    return pose


@rule
def view_between(grid: Array, near: Record, far: Record, partial_cover: bool = True) -> View:
    """What the ground does to attacks between two poses."""
    here, there = cell_at(grid, int(near["hex"])), cell_at(grid, int(far["hex"]))
    near_tall, far_tall = near["tall"] and partial_cover, far["tall"] and partial_cover
    return look(grid, here, near["top"], near_tall, there, far["top"], far_tall)


@rule
def terrain_toward(state: State, unit: Combatant, index: int, elevation: int) -> int:
    """What the ground on the way adds to a shot at a point above a hex, or BLOCKED."""
    here, there = cell_at(state.grid, unit.hex), cell_at(state.grid, index)
    top = there["level"] + elevation
    terrain = look(state.grid, here, top_of(unit), False, there, top, False).outward
    return (
        terrain if terrain == BLOCKED else int(terrain - there["leaves"] * (top < there["canopy"]))
    )


@rule
def distance_between(unit: Combatant, other: Combatant) -> int:
    return span(other.q - unit.q, other.r - unit.r)


@rule
def bearing_of(unit: Combatant, target: Combatant) -> int:
    return bearing(target.q - unit.q, target.r - unit.r)


@rule
def bears(arc: int, degrees: int, facing: int) -> bool:
    """Whether an arc covers a bearing, with its mount facing that way."""
    return bool(_ARCS[arc, (degrees - HEXSIDE_DEGREES * facing) % FULL_CIRCLE])


@rule
def side_attacked(attacker: Combatant, target: Combatant) -> int:
    return side_struck(bearing_of(attacker, target), target.facing, target.design.boxy)


@rule
def shares_hex(unit: Combatant, other: Combatant, index: int) -> bool:
    """Whether the other is in a hex, and is not the unit itself."""
    return other.index != unit.index and is_on_board(other) and other.hex == index


@rule
def is_level_with(unit: Combatant, altitude: int, other: Combatant) -> bool:
    """Whether a unit at an altitude would be in the other's way, were they in one hex. A VTOL can
    be above or below what is there."""
    if not (unit.design.flies or other.design.flies):
        return True
    return altitude <= top_of(other) and altitude_of(other) <= altitude + unit.design.height


@rule
def is_prey(unit: Combatant, enemy: Combatant) -> bool:
    """Whether troops may go into an enemy's hex to climb on it."""
    return unit.design.anti_mek and enemy.design.mek


@rule
def has_room(state: State, unit: Combatant, index: int, altitude: int) -> bool:
    """Whether a unit may stop in a hex. Two friends may share one, unless both are Meks."""
    others = 0
    for other in state.units:
        if shares_hex(unit, other, index) and is_level_with(unit, altitude, other):
            others += other.side == unit.side
            if other.design.mek and unit.design.mek:
                return False
            if other.side != unit.side and not is_prey(unit, other):
                return False
    return others < _MOST_FRIENDS_IN_A_HEX


@rule
def is_empty(state: State, unit: Combatant, index: int, of_wrecks_too: bool = True) -> bool:
    """Whether no other unit is in a hex."""
    for other in state.units:
        if shares_hex(unit, other, index) and (of_wrecks_too or other.loss == NONE):
            return False
    return True
