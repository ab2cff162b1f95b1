"""Charges and deaths from above. Each is declared by a move, and lands with the other blows."""

from sds.battle.gunnery import pose_modifier
from sds.battle.hexes import FACINGS
from sds.battle.physical import RAMMED_MODIFIER, charge, death_from_above, ram_number
from sds.battle.terrain import OFF_BOARD
from sds.rules.codes import CHART, ENTRY, GAIT, NONE, REASON, SIDE, SOURCE
from sds.rules.combatant import Combatant
from sds.rules.compiling import rule, share
from sds.rules.damage import batter
from sds.rules.dice import two_dice
from sds.rules.displacement import displace
from sds.rules.falls import fall
from sds.rules.hits import motive_modifier_from
from sds.rules.pilots import owe_roll
from sds.rules.places import pose_of, side_attacked, stand_in, view_between
from sds.rules.ratings import are_enemies, can_fall, is_awake, is_immobile
from sds.rules.state import State, Table, note
from sds.rules.vehicles import roll_motive_damage

_TURNS = (0, 1, -1, 2, -2, 3)
"""Hexsides off the line of the attack, in the order that a unit tries them to get out of it."""
_ASIDE, _ANY_WAY = (1, 3), (0, 6)
_LEVELS_OF_A_MISS = 2

share(ram_number)
share(charge)
share(death_from_above)


@rule
def is_engaged(state: State, unit: Combatant) -> bool:
    """Whether a unit is making a ram, or is the target of one. It can be in only one."""
    engaged = unit.ramming != NONE
    for other in state.units:
        engaged |= other.in_play and other.ramming == unit.index
    return engaged


@rule
def may_be_rammed(state: State, unit: Combatant, target: Combatant) -> bool:
    """Whether it is an enemy that has moved, and both are free."""
    free = not (is_engaged(state, unit) or is_engaged(state, target))
    return free and target.done and are_enemies(unit, target)


@rule
def may_ram(unit: Combatant, target: Combatant, jumps: bool, reverses: bool) -> bool:
    if jumps:
        return unit.design.mek
    return (can_fall(target) or not unit.design.mek) and not reverses


@rule
def resolve_rams(state: State) -> None:
    for unit in state.units:
        if not unit.in_play or unit.ramming == NONE:
            continue
        target, unit.ramming, state.table.attacker = state.units[unit.ramming], NONE, unit.index
        there = target.loss == NONE and target.hex == unit.neighbours[unit.facing]
        if there and unit.gait == GAIT.JUMP:
            _fall_upon(state, unit, target)
        elif there and not (unit.prone or is_immobile(unit) or (target.prone and unit.design.mek)):
            _charge(state, unit, target)
    state.table.attacker = NONE


@rule
def _charge(state: State, unit: Combatant, target: Combatant) -> None:
    table, way, near, far = state.table, unit.facing, pose_of(unit), pose_of(target)
    modifier = pose_modifier(near, far, 1, view_between(state.grid, near, far).outward)
    ram = charge(unit, target, unit.hexes, modifier)  # type: ignore[arg-type]
    if not _lands(table, unit, target, ENTRY.CHARGE, ram.number):
        _make_way(state, unit, way, _ASIDE, True)
        return
    chart = CHART.KICK if unit.design.height < target.design.height else CHART.FULL
    _collide(table, unit, ram.damage_taken, side_attacked(target, unit), CHART.FULL)
    _collide(table, target, ram.damage, side_attacked(unit, target), chart)
    if displace(state, target, way):
        displace(state, unit, way)
        owe_roll(target, REASON.CHARGED, RAMMED_MODIFIER)
        owe_roll(unit, REASON.CHARGING, ram.modifier)


@rule
def _collide(table: Table, unit: Combatant, points: int, side: int, chart: int) -> None:
    if not unit.design.mek:
        roll_motive_damage(table, unit, motive_modifier_from(side))
    batter(table, unit, points, side, SOURCE.BLOW, chart)


@rule
def _fall_upon(state: State, unit: Combatant, target: Combatant) -> None:
    """Hit or miss, the target leaves its hex and the attacker comes down in it."""
    table, index, way = state.table, target.hex, unit.facing
    modifier = pose_modifier(pose_of(unit), pose_of(target), 1, 0)
    ram = death_from_above(unit, target, modifier)  # type: ignore[arg-type]
    able = can_fall(unit) and is_awake(unit)
    hits = able and _lands(table, unit, target, ENTRY.DEATH_FROM_ABOVE, ram.number)
    if hits:
        side = SIDE.REAR if target.prone else side_attacked(unit, target)
        chart = CHART.PUNCH if can_fall(target) else CHART.FULL
        batter(table, target, ram.damage, side, SOURCE.BLOW, chart)
        batter(table, unit, ram.damage_taken, SIDE.FRONT, SOURCE.BLOW, CHART.KICK)
        owe_roll(target, REASON.FALLEN_UPON, RAMMED_MODIFIER)
        owe_roll(unit, REASON.FALLING_UPON, ram.modifier)
    if _make_way(state, target, way, _ANY_WAY, not hits):
        stand_in(state, unit, index, way)
    if not hits:
        fall(table, unit, REASON.MISSED_DEATH_FROM_ABOVE, levels=_LEVELS_OF_A_MISS)


@rule
def _make_way(
    state: State, unit: Combatant, way: int, turns: tuple[int, int], by_choice: bool
) -> bool:
    """Displace a unit in the first of a range of `_TURNS` that is open. One that chooses for itself
    does not leave the board."""
    for turn in range(turns[0], turns[1]):
        each = (way + _TURNS[turn]) % FACINGS
        if not (by_choice and unit.neighbours[each] == OFF_BOARD) and displace(state, unit, each):
            return True
    return False


@rule
def _lands(table: Table, unit: Combatant, target: Combatant, entry: int, number: int) -> bool:
    roll = two_dice(table.dice)
    note(table, entry, unit, target.index, 0, number, roll)
    return roll >= number
