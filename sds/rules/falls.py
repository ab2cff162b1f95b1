"""Piloting rolls, and the falls that follow when they fail."""

from sds.battle.hexes import FACINGS, HALF_TURN
from sds.battle.physical import STAGGERED_MODIFIER, STAGGERING_DAMAGE, TONS_A_FALL_POINT
from sds.rules.codes import ENTRY, GAIT, NONE, REASON, SIDE, SOURCE, VISIT
from sds.rules.combatant import Combatant
from sds.rules.compiling import rule
from sds.rules.damage import batter
from sds.rules.dice import makes, one_die
from sds.rules.pilots import owe_roll, wound
from sds.rules.ratings import can_fall, is_awake, piloting_of
from sds.rules.state import Tabletop, note
from sds.rules.wrecking import check_all_seals

_SIDES_LANDED_ON = (SIDE.FRONT, SIDE.RIGHT, SIDE.RIGHT, SIDE.REAR, SIDE.LEFT, SIDE.LEFT)
"""By the hexsides that a Mek turns, clockwise, as it falls."""
_DICE_TO_A_SWARM = 2
_WRECKED_GYRO_MODIFIER, _SHUTDOWN_MODIFIER = 6, 3
"""Each stands in for all that damage would add to the pilot's roll."""


@rule
def makes_roll(table: Tabletop, unit: Combatant, modifier: int) -> bool:
    """Make a piloting roll, on the ground that the unit stands on."""
    return makes(table.dice, piloting_of(unit) + unit.unsteadiness + modifier)


@rule
def keeps_footing(table: Tabletop, unit: Combatant, reason: int, modifier: int = 0) -> bool:
    """Roll for a Mek. If it fails it falls where it stands."""
    if is_awake(unit) and makes_roll(table, unit, modifier):
        return True
    fall(table, unit, reason, modifier)
    return False


@rule
def make_owed_rolls(table: Tabletop, unit: Combatant) -> None:
    """Make the rolls that are owed, each with the modifiers of all, until one fails."""
    modifier = 0
    if unit.battered >= STAGGERING_DAMAGE:
        owe_roll(unit, REASON.DAMAGE)
        modifier = STAGGERED_MODIFIER
    owed, unit.roll_count = unit.roll_count, 0
    if unit.loss != NONE or not can_fall(unit):
        return
    for index in range(owed):
        modifier += unit.rolls[index].modifier
    for index in range(owed):
        if unit.rolls[index].certain:
            fall(table, unit, unit.rolls[index].reason, modifier)
            return
    for index in range(owed):
        if not keeps_footing(table, unit, unit.rolls[index].reason, modifier):
            return


@rule
def fall(table: Tabletop, unit: Combatant, reason: int, modifier: int = 0, levels: int = 0) -> None:
    """Lay a Mek down. `modifier` is that of the roll it failed, which its pilot now makes too."""
    if unit.ramming != NONE and unit.gait == GAIT.JUMP:  # it is in the air, and falls as it misses
        unit.prone = True
        return
    note(table, ENTRY.FALL, unit, reason)
    unit.falls, unit.fell_in = unit.falls + 1, table.round_number
    turn = one_die(table.dice) - 1
    if reason == REASON.MISSED_DEATH_FROM_ABOVE:
        turn = HALF_TURN
    elif not table.rulebook.falls_turn:
        turn = HALF_TURN if turn == 0 else 0
    unit.facing = unit.aim = (unit.facing + turn) % FACINGS
    unit.prone, unit.roll_count = True, 0
    unit.throwing_dice = _DICE_TO_A_SWARM * (unit.swarmer != NONE)
    helpless = unit.crew.unconscious or (unit.shut_down and reason != REASON.SHUTDOWN)
    seat_belt = _seat_belt(unit, reason, modifier, levels)
    _hit_the_ground(table, unit, levels, _SIDES_LANDED_ON[turn])
    check_all_seals(table, unit)
    if helpless or not makes(table.dice, seat_belt):
        wound(table, unit)


@rule
def tumble(table: Tabletop, unit: Combatant, levels: int) -> None:
    """A vehicle goes over a cliff, and lands on any side."""
    _hit_the_ground(table, unit, levels, _SIDES_LANDED_ON[one_die(table.dice) - 1])


@rule
def _hit_the_ground(table: Tabletop, unit: Combatant, levels: int, side: int) -> None:
    """Water halves a fall, and makes two of one from above it. A bog holds what falls in it."""
    depth, each = max(-unit.elevation, 0), fall_damage(unit)
    if unit.on_bog and unit.stuck_by == NONE:
        unit.stuck_by = VISIT.LANDING
    if not depth:
        batter(table, unit, each * (levels + 1), side, SOURCE.FALL)
        return
    if levels > depth:
        batter(table, unit, each * (levels - depth + 1) // 2, side, SOURCE.FALL)
    batter(table, unit, each * (min(levels, depth) + 1) // 2, side, SOURCE.FALL)


@rule
def _seat_belt(unit: Combatant, reason: int, modifier: int, levels: int) -> int:
    """The roll that saves a falling Mek's pilot from a wound."""
    ground = levels - 1 if levels else unit.unsteadiness
    if reason in (REASON.DROP, REASON.BROKEN_ICE):  # MegaMek leaves the pilot's skill out
        return modifier + ground
    if unit.systems.gyro_damage > 1:
        return unit.crew.piloting + _WRECKED_GYRO_MODIFIER + ground
    if reason == REASON.SHUTDOWN:
        return unit.crew.piloting + _SHUTDOWN_MODIFIER + ground
    return unit.systems.piloting + modifier + ground


@rule
def fall_damage(unit: Combatant) -> int:
    """The damage of a fall on level ground."""
    return int(unit.tons / TONS_A_FALL_POINT + 0.5)
