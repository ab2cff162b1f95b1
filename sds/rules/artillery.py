"""Shells: what they need to hit a hex, their flight, their scatter and their blast."""

from sds.battle.gunnery import IMPOSSIBLE, side_struck
from sds.battle.sight import BLOCKED, STEP_Q, STEP_R, bearing, cell_at, span
from sds.rules.buildings import damage_building
from sds.rules.codes import ENTRY, FIRST_TROOPER, NONE, SLOTS, SOURCE
from sds.rules.combatant import AttackRow, Combatant
from sds.rules.compiling import rule
from sds.rules.damage import batter
from sds.rules.dice import one_die, two_dice
from sds.rules.places import distance_between, terrain_toward
from sds.rules.ratings import is_airborne, is_awake, is_on_board
from sds.rules.state import MOST_SHELLS, ShellRow, State, note
from sds.rules.troops import strike_troops

MAPSHEET = 17
INDIRECT_MODIFIER, _DIRECT_MODIFIER = 7, 4
_TOO_CLOSE = 6  # hexes, for direct fire
_FLIGHT_STEPS = (1, 8, 15, 21, 26)
"""A shell is in the air for one more round beyond each of so many mapsheets."""
FALLOFF = 10
"""The damage that a blast loses with each hex."""
_ON_A_PLATOON = 4  # MegaMek doubles it twice
_SURE = 2


@rule
def direct_shelling_modifier(distance: int) -> int:
    return _DIRECT_MODIFIER if _TOO_CLOSE < distance <= MAPSHEET else IMPOSSIBLE


@rule
def indirect_shelling_number(state: State, unit: Combatant, target: Combatant) -> int:
    """At the hex that an enemy is in, which must be over a mapsheet away or out of sight. A gun
    that has hit a hex hits it again, and each miss that a friend saw takes one off."""
    near = distance_between(unit, target) <= MAPSHEET
    if near and terrain_toward(state, unit, target.hex, 0) != BLOCKED:
        return IMPOSSIBLE
    adjustment = unit.adjustment if unit.ranged_on == target.hex else 0
    return max(unit.crew.gunnery + INDIRECT_MODIFIER - adjustment, _SURE)


@rule
def flight_over(distance: int) -> int:
    rounds = 0
    for sheets in _FLIGHT_STEPS:
        rounds += distance > sheets * MAPSHEET
    return rounds


@rule
def launch(state: State, unit: Combatant, shot: AttackRow) -> None:
    table, target = state.table, state.units[shot.target]
    if table.shell_count == MOST_SHELLS:
        raise OverflowError("More shells are in the air than the table holds.")
    shell = table.shells[table.shell_count]
    table.shell_count += 1
    shell.hex, shell.rounds = target.hex, flight_over(distance_between(unit, target))
    shell.damage, shell.to_hit, shell.side = int(shot.each), shot.to_hit, unit.side
    shell.gunner, shell.load, shell.target = unit.index, shot.load, target.index


@rule
def land_shells(state: State, indirect: bool) -> None:
    """Bring down those whose flight is over."""
    table, kept = state.table, 0
    for index in range(table.shell_count):
        if table.shells[index].rounds > 0:
            table.shells[kept] = table.shells[index]
            kept += 1
        else:
            _land(state, table.shells[index], indirect)
    table.shell_count, table.attacker = kept, NONE


@rule
def _land(state: State, shell: ShellRow, indirect: bool) -> None:
    """A miss scatters a hex for each point that it missed by."""
    table, aim = state.table, cell_at(state.grid, shell.hex)
    roll, table.attacker = two_dice(table.dice), shell.gunner
    missed_by, degrees = max(shell.to_hit - roll, 0), 0
    if shell.gunner != NONE:
        gunner = state.units[shell.gunner]
        note(table, ENTRY.SHOT, gunner, shell.target, shell.load, shell.to_hit, roll)
        degrees = bearing(aim["q"] - gunner.q, aim["r"] - gunner.r)
        if indirect:
            _adjust(state, gunner, shell.hex, missed_by > 0)
    way = one_die(table.dice) - 1 if missed_by else 0
    q, r = aim["q"] + STEP_Q[way] * missed_by, aim["r"] + STEP_R[way] * missed_by
    for index in range(state.grid.size):
        cell = cell_at(state.grid, index)
        damage_building(state, index, max(_blast(shell, cell["q"] - q, cell["r"] - r), 0))
    for unit in state.units:
        dq, dr = unit.q - q, unit.r - r
        if is_on_board(unit) and _blast(shell, dq, dr) > 0:
            _shell(state, unit, _blast(shell, dq, dr), bearing(dq, dr) if dq or dr else degrees)


@rule
def _blast(shell: ShellRow, dq: int, dr: int) -> int:
    return shell.damage - FALLOFF * span(dq, dr)


@rule
def _adjust(state: State, gunner: Combatant, index: int, missed: bool) -> None:
    if gunner.ranged_on != index:
        gunner.ranged_on, gunner.adjustment = index, 0
    seen = False
    for friend in state.units:
        if friend.side == gunner.side and is_on_board(friend) and is_awake(friend):
            seen |= terrain_toward(state, friend, index, 0) != BLOCKED
    gunner.adjustment = gunner.adjustment + seen if missed else IMPOSSIBLE


@rule
def _shell(state: State, unit: Combatant, damage: int, degrees: int) -> None:
    """A blast spares what is indoors or flies above it, and strikes every suit of a squad."""
    if unit.indoors or unit.design.emplaced or (unit.design.flies and is_airborne(unit)):
        return
    if unit.design.squad and not unit.design.platoon:
        for location in range(FIRST_TROOPER, SLOTS):
            strike_troops(state.table, unit, location, damage, SOURCE.SHELL)
        return
    side = side_struck(degrees, unit.facing, unit.design.boxy)
    damage *= _ON_A_PLATOON if unit.design.platoon else 1
    batter(state.table, unit, damage, side, SOURCE.SHELL)
