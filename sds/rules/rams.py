"""Charges and deaths from above. Each is declared by a move, and lands with the other blows."""

from sds.battle.gunnery import pose_modifier
from sds.battle.hexes import FACINGS
from sds.battle.physical import RAMMED_MODIFIER, charge, death_from_above, ram_number
from sds.battle.terrain import OFF_BOARD
from sds.rules.codes import CHART, ENTRY, GAIT, NONE, NOWHERE, REASON, SIDE, SOURCE, VISIT
from sds.rules.combatant import Combatant
from sds.rules.compiling import rule, share
from sds.rules.damage import batter
from sds.rules.dice import one_die, two_dice
from sds.rules.displacement import displace, has_way_out, stumble_in
from sds.rules.falls import fall
from sds.rules.hits import motive_modifier_from
from sds.rules.pilots import owe_roll
from sds.rules.places import altitude_of, pose_of, side_attacked, stand_in, view_between
from sds.rules.ratings import are_enemies, can_fall, has_talons, is_awake, is_immobile
from sds.rules.state import State, Tabletop, note
from sds.rules.vehicles import roll_motive_damage

_TURNS = (0, 1, -1, 2, -2, 3)
"""Hexsides off the line of the attack, in the order that a unit tries them to get out of it."""
_LEFTWARD_FROM = 4
_LEVELS_OF_A_MISS = 2
TALONS = 1.5
"""What they multiply a kick or a death from above by."""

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
    if not (unit.design.rams and target.design.rams) or unit.swarmer != NONE:
        return False
    if jumps:
        return unit.design.mek
    return (can_fall(target) or not unit.design.mek) and not reverses


@rule
def resolve_rams(state: State) -> None:
    for unit in state.units:
        if not unit.in_play or unit.ramming == NONE:
            continue
        target, unit.ramming, state.table.attacker = state.units[unit.ramming], NONE, unit.index
        there = target.hex == unit.neighbours[unit.facing]
        stands = not (unit.prone or is_immobile(unit) or (target.prone and unit.design.mek))
        if unit.gait == GAIT.JUMP and (there or target.loss != NONE):
            _fall_upon(state, unit, target)
        elif unit.gait != GAIT.JUMP and there and stands and target.loss == NONE:
            _charge(state, unit, target)
    state.table.attacker = NONE


@rule
def _charge(state: State, unit: Combatant, target: Combatant) -> None:
    table, way, near, far = state.table, unit.facing, pose_of(unit), pose_of(target)
    wading = can_fall(target) and target.elevation == -1
    modifier = pose_modifier(near, far, 1, view_between(state.grid, near, far).outward) + wading
    ram = charge(unit, target, unit.hexes, modifier)  # type: ignore[arg-type]
    if not _lands(table, unit, target, ENTRY.CHARGE, ram.number):
        _go_past(state, unit)
        return
    chart = CHART.KICK if unit.design.height < target.design.height else CHART.FULL
    chart = CHART.PUNCH if wading else chart
    _collide(table, unit, ram.damage_taken, side_attacked(target, unit), chart)
    _collide(table, target, ram.damage, side_attacked(unit, target), chart)
    if displace(state, target, way, RAMMED_MODIFIER):
        displace(state, unit, way, ram.modifier)
        owe_roll(target, REASON.CHARGED, RAMMED_MODIFIER)
        owe_roll(unit, REASON.CHARGING, ram.modifier)


@rule
def _collide(table: Tabletop, unit: Combatant, points: int, side: int, chart: int) -> None:
    if not unit.design.mek:
        roll_motive_damage(table, unit, motive_modifier_from(side))
    batter(table, unit, points, side, SOURCE.BLOW, chart)


@rule
def _go_past(state: State, unit: Combatant) -> None:
    """A charge that misses goes to the higher side. A die decides between equals."""
    first, second = (unit.facing + 1) % FACINGS, (unit.facing - 1) % FACINGS
    rise = _altitude_toward(state, unit, second) - _altitude_toward(state, unit, first)
    if rise > 0 or (rise == 0 and one_die(state.table.dice) >= _LEFTWARD_FROM):
        first, second = second, first
    for way in (first, second):
        if unit.neighbours[way] != OFF_BOARD and displace(state, unit, way, unit.systems.piloting):
            return


@rule
def _fall_upon(state: State, unit: Combatant, target: Combatant) -> None:
    """Hit or miss, the target leaves its hex and the attacker comes down in it."""
    table, index, way = state.table, unit.neighbours[unit.facing], unit.facing
    modifier = pose_modifier(pose_of(unit), pose_of(target), 1, 0)
    ram = death_from_above(unit, target, modifier)  # type: ignore[arg-type]
    able, gone = can_fall(unit) and is_awake(unit), target.loss != NONE
    hits = able and not gone and _lands(table, unit, target, ENTRY.DEATH_FROM_ABOVE, ram.number)
    if hits:
        _stamp_on(table, unit, target, ram.damage)
        batter(table, unit, ram.damage_taken, SIDE.FRONT, SOURCE.BLOW, CHART.KICK)
    room = gone or (_drive_out(state, target, way) if hits else _dodge(state, target, way))
    if room:
        stand_in(state, unit, index, way)
    if able and (hits or gone):
        unit.stuck_by = VISIT.LANDING if unit.on_bog else NONE
        stumble_in(state, unit)
        owe_roll(unit, REASON.FALLING_UPON, ram.modifier)
    else:
        fall(table, unit, REASON.MISSED_DEATH_FROM_ABOVE, levels=_LEVELS_OF_A_MISS)


@rule
def _stamp_on(table: Tabletop, unit: Combatant, target: Combatant, points: int) -> None:
    """The blow of a death from above, which takes a vehicle in front however it faces."""
    side = SIDE.REAR if target.prone else side_attacked(unit, target)
    chart = CHART.PUNCH if can_fall(target) else CHART.FULL
    taloned = False
    for location in range(NOWHERE):
        taloned |= has_talons(unit, location)
    points = int(points * TALONS) if taloned else points
    batter(table, target, points, side if target.design.mek else SIDE.FRONT, SOURCE.BLOW, chart)
    owe_roll(target, REASON.FALLEN_UPON, RAMMED_MODIFIER)


@rule
def _drive_out(state: State, unit: Combatant, way: int) -> bool:
    """A unit that is fallen upon goes the first way that is open."""
    for turn in _TURNS:  # noqa: SIM110 - Numba has no generator expressions
        if displace(state, unit, (way + turn) % FACINGS, RAMMED_MODIFIER):
            return True
    return False


@rule
def _dodge(state: State, unit: Combatant, way: int) -> bool:
    """A unit that is missed stays on the board: at its own level if it can, or else the highest."""
    best, highest = NONE, 0
    for turn in _TURNS:
        each = (way + turn) % FACINGS
        if unit.neighbours[each] == OFF_BOARD or not has_way_out(state, unit, each):
            continue
        altitude = _altitude_toward(state, unit, each)
        if altitude == altitude_of(unit):
            best = each
            break
        if best == NONE or altitude > highest:
            best, highest = each, altitude
    return best != NONE and displace(state, unit, best, unit.systems.piloting)


@rule
def _altitude_toward(state: State, unit: Combatant, way: int) -> int:
    index = unit.hex if unit.neighbours[way] == OFF_BOARD else unit.neighbours[way]
    return int(state.footing[unit.layer, index]["altitude"])


@rule
def _lands(table: Tabletop, unit: Combatant, target: Combatant, entry: int, number: int) -> bool:
    roll = two_dice(table.dice)
    note(table, entry, unit, target.index, 0, number, roll)
    return roll >= number
