"""A MekWarrior's wounds, consciousness and ejection, and the piloting rolls that are owed."""

from sds.battle.hexes import FACINGS, HALF_TURN
from sds.battle.terrain import OFF_BOARD
from sds.rules.codes import ENTRY, LOSS, NONE
from sds.rules.combatant import MOST_ROLLS, Combatant
from sds.rules.compiling import rule
from sds.rules.dice import makes
from sds.rules.ratings import can_fall
from sds.rules.state import Tabletop, destroy, note

FATAL_HITS = 6
_CONSCIOUSNESS_NUMBERS = (0, 3, 5, 7, 10, 11)
"""By the hits that the pilot has taken."""


@rule
def wound(table: Tabletop, unit: Combatant, hits: int = 1) -> None:
    """Hurt a Mek's or a ProtoMek's pilot, who rolls to stay conscious for each hit."""
    crew = unit.crew
    if unit.loss != NONE or not (unit.design.mek or unit.design.protomek):
        return
    for _ in range(hits):
        crew.hits += 1
        if crew.hits >= FATAL_HITS:
            destroy(table, unit, LOSS.CREW)
            return
        if not crew.unconscious and not makes(table.dice, _CONSCIOUSNESS_NUMBERS[crew.hits]):
            crew.unconscious = crew.knocked_out = True
    note(table, ENTRY.PILOT_HURT, unit, crew.hits, int(crew.unconscious))


@rule
def try_to_wake(table: Tabletop, unit: Combatant) -> None:
    """At the end of a round, a pilot who was knocked out in an earlier one may come round."""
    crew = unit.crew
    if crew.unconscious and not crew.knocked_out and crew.hits < FATAL_HITS:
        crew.unconscious = not makes(table.dice, _CONSCIOUSNESS_NUMBERS[crew.hits])


@rule
def eject(table: Tabletop, unit: Combatant, loss: int) -> None:
    """The pilot lands behind the Mek, if that is on the board."""
    if unit.crew.ejected:
        return
    unit.crew.ejected, alive = True, unit.loss not in (LOSS.HEAD, LOSS.COCKPIT, LOSS.CREW)
    destroy(table, unit, loss)
    behind = unit.neighbours[(unit.facing + HALF_TURN) % FACINGS]
    if alive and behind != OFF_BOARD:
        pilot = table.pilots[table.pilot_count]
        table.pilot_count += 1
        table.highest_id += 1
        pilot.id, pilot.hex, pilot.side, pilot.done = table.highest_id, behind, unit.side, True


@rule
def owe_roll(unit: Combatant, reason: int, modifier: int = 0, certain: bool = False) -> None:
    """Call for a piloting roll at the end of the phase. If it is `certain`, the Mek just falls."""
    if can_fall(unit) and unit.roll_count < MOST_ROLLS:
        roll = unit.rolls[unit.roll_count]
        unit.roll_count += 1
        roll.reason, roll.modifier, roll.certain = reason, modifier, certain
