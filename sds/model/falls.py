"""Piloting rolls, and the falls that follow when they fail."""

from dataclasses import replace

from sds.battle.hazards import unsteadiness
from sds.battle.hexes import FACINGS, HALF_TURN
from sds.battle.hit_tables import Side
from sds.battle.physical import STAGGERED_MODIFIER, STAGGERING_DAMAGE, TONS_A_FALL_POINT
from sds.battle.words import BlowTable
from sds.model import damage, pilots, wrecking
from sds.model.combatant import Combatant
from sds.model.events import Fall, Source
from sds.model.hits import Harm, clusters, roll_impact
from sds.model.ratings import piloting_of
from sds.model.state import State

_SIDES_LANDED_ON = (Side.FRONT, Side.RIGHT, Side.RIGHT, Side.REAR, Side.LEFT, Side.LEFT)
"""By the hexsides that a Mek turns, clockwise, as it falls."""
_FALL_CLUSTER = 5
_WRECKED_GYRO_MODIFIER, _SHUTDOWN_MODIFIER = 6, 3
"""Each stands in for all that damage would add to the pilot's roll."""
SHUTDOWN = "a shutdown"


def makes_roll(state: State, unit: Combatant, modifier: int = 0) -> bool:
    """Make a piloting roll, on the ground that the unit stands on."""
    ground = unsteadiness(state.board[unit.at.hex], unit.traction)
    return state.dice.makes(piloting_of(unit) + ground + modifier)


def keeps_footing(
    state: State, unit: Combatant, reason: str, modifier: int = 0, levels: int = 0
) -> bool:
    """Roll for a Mek. If it fails it falls where it stands, as from so many levels above."""
    if unit.awake and makes_roll(state, unit, modifier):
        return True
    fall(state, unit, reason, modifier, levels)
    return False


def settle_staggers(state: State, unit: Combatant) -> None:
    """Make the rolls that are owed, each with the modifiers of all, until one fails."""
    modifier = 0
    if unit.battered >= STAGGERING_DAMAGE:
        unit.stagger(f"{STAGGERING_DAMAGE} or more damage")
        modifier = STAGGERED_MODIFIER
    owed, unit.staggers = unit.staggers, ()
    modifier += sum(stagger.modifier for stagger in owed)
    if unit.loss or not unit.can_fall:
        return
    if certain := next((stagger for stagger in owed if stagger.certain), None):
        fall(state, unit, certain.reason, modifier)
        return
    for stagger in owed:
        if not keeps_footing(state, unit, stagger.reason, modifier):
            return


def fall(
    state: State,
    unit: Combatant,
    reason: str,
    modifier: int = 0,
    levels: int = 0,
    *,
    on_its_back: bool = False,
) -> None:
    """Lay a Mek down. `modifier` is that of the roll it failed, which its pilot now makes too."""
    state.note(Fall(unit.id, reason))
    turn = state.dice.one() - 1
    if on_its_back:
        turn = HALF_TURN
    elif not state.rulebook.falls_turn:
        turn = HALF_TURN if turn == 0 else 0
    facing = (unit.at.facing + turn) % FACINGS
    unit.stance = replace(unit.at, facing=facing, aim=facing, prone=True)
    unit.staggers = ()
    seat_belt = _seat_belt(state, unit, reason, modifier, levels)
    points = fall_damage(unit) * (levels + 1)
    in_water = unit.at.elevation < 0
    batter(state, unit, points // 2 if in_water else points, _SIDES_LANDED_ON[turn], Source.FALL)
    wrecking.check_all_seals(state, unit)
    if seat_belt is None or not state.dice.makes(seat_belt):
        pilots.wound(state, unit)


def _seat_belt(
    state: State, unit: Combatant, reason: str, modifier: int, levels: int
) -> int | None:
    """The roll that saves a falling Mek's pilot from a wound, or None if no roll can."""
    if unit.unconscious or (unit.shut_down and reason != SHUTDOWN):
        return None
    ground = levels - 1 if levels else unsteadiness(state.board[unit.at.hex], unit.traction)
    if unit.systems.gyro_damage > 1:
        return unit.design.internals.piloting + _WRECKED_GYRO_MODIFIER + ground
    if reason == SHUTDOWN:
        return unit.design.internals.piloting + _SHUTDOWN_MODIFIER + ground
    return unit.systems.piloting + modifier + ground


def fall_damage(unit: Combatant) -> int:
    """The damage of a fall on level ground."""
    return int(unit.design.unit.tons / TONS_A_FALL_POINT + 0.5)


def batter(
    state: State,
    unit: Combatant,
    points: int,
    side: Side,
    source: Source,
    table: BlowTable = BlowTable.FULL,
) -> None:
    for cluster in clusters(points, _FALL_CLUSTER):
        impact = roll_impact(state.dice, unit, side, source, Harm.PHYSICAL, table)
        damage.hit(state, unit, impact, cluster)
