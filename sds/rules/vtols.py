"""What brings a VTOL or a WiGE down."""

from sds.rules.codes import LOSS, NONE, NOWHERE, PART
from sds.rules.combatant import Combatant
from sds.rules.compiling import rule
from sds.rules.dice import makes
from sds.rules.falls import tumble
from sds.rules.places import altitude_of
from sds.rules.ratings import is_airborne, piloting_of
from sds.rules.state import Tabletop, destroy

_FORCED_LANDING = 4


@rule
def keep_aloft(table: Tabletop, unit: Combatant) -> None:
    """A VTOL that has lost its power must land, and one that has lost its rotor falls. So does a
    WiGE that has stopped."""
    if not is_airborne(unit) or unit.loss != NONE:
        return
    if unit.vehicle.rotor_destroyed or altitude_of(unit) <= unit.ceiling:
        crash(table, unit, unit.elevation)
    elif unit.systems.walk <= 0:
        has_a_field = unit.design.flies and unit.in_the_open and not unit.afloat
        if has_a_field and makes(table.dice, piloting_of(unit) + _FORCED_LANDING):
            unit.elevation = 0
        else:
            crash(table, unit, unit.elevation)


@rule
def touch_down(table: Tabletop, unit: Combatant) -> None:
    """A WiGE that has not gone far enough to stay up lands, or ditches."""
    unit.elevation = 0
    if unit.afloat:
        destroy(table, unit, LOSS.FLOODED)


@rule
def crash(table: Tabletop, unit: Combatant, levels: int) -> None:
    """It explodes if the fall reaches the structure of its hull."""
    unit.elevation, structure = 0, _hull_structure(unit)
    if unit.afloat:
        destroy(table, unit, LOSS.FLOODED)
        return
    tumble(table, unit, levels)
    if _hull_structure(unit) < structure:
        destroy(table, unit, LOSS.CRASH)


@rule
def _hull_structure(unit: Combatant) -> int:
    points = 0
    for location in range(NOWHERE):
        points += unit.locations[location].structure * (location not in (PART.ROTOR, PART.TURRET))
    return points
