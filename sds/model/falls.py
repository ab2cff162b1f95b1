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
_WRECKED_GYRO_MODIFIER = 3  # on top of a damaged one's


def makes_roll(state: State, unit: Combatant, modifier: int = 0) -> bool:
    """Make a piloting roll, on the ground that the unit stands on."""
    ground = unsteadiness(state.board[unit.at.hex], unit.traction)
    return state.dice.makes(piloting_of(unit) + ground + modifier)


def keeps_footing(
    state: State, unit: Combatant, reason: str, modifier: int = 0, levels: int = 0
) -> bool:
    """Roll for a Mek. If it fails it falls where it stands, as from so many levels above."""
    if makes_roll(state, unit, modifier) and unit.awake:
        return True
    fall(state, unit, reason, modifier, levels)
    return False


def settle_staggers(state: State, unit: Combatant) -> None:
    """Make the rolls that a phase's damage has called for, until one fails."""
    modifier = 0
    if unit.battered >= STAGGERING_DAMAGE:
        unit.stagger(f"{STAGGERING_DAMAGE} or more damage")
        modifier = STAGGERED_MODIFIER
    owed, unit.staggers = unit.staggers, ()
    if unit.loss or not unit.can_fall:
        return
    if certain := next((stagger for stagger in owed if stagger.certain), None):
        fall(state, unit, certain.reason, modifier)
        return
    for stagger in owed:
        if not keeps_footing(state, unit, stagger.reason, modifier + stagger.modifier):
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
    seat_belt = unit.systems.piloting + modifier + max(levels - 1, 0)
    seat_belt += _WRECKED_GYRO_MODIFIER * (unit.systems.gyro_damage > 1)
    points = fall_damage(unit) * (levels + 1)
    in_water = unit.at.elevation < 0
    batter(state, unit, points // 2 if in_water else points, _SIDES_LANDED_ON[turn], Source.FALL)
    wrecking.check_all_seals(state, unit)
    if unit.unconscious or not state.dice.makes(seat_belt):
        pilots.wound(state, unit)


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
