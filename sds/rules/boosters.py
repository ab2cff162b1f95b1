"""MASC and superchargers: the roll to use one, and what its failure does."""

from sds.battle.hit_tables import CRITICALS_BY_ROLL
from sds.rules.codes import DEVICE, EFFECT, ENTRY, GADGET, NOWHERE, PART
from sds.rules.combatant import Combatant
from sds.rules.compiling import rule
from sds.rules.damage import critical_hit
from sds.rules.dice import makes, two_dice
from sds.rules.falls import make_owed_rolls
from sds.rules.ratings import run_at, walk_of
from sds.rules.state import Tabletop, note
from sds.rules.systems import among
from sds.rules.vehicles import HEAVY_DAMAGE, damage_motive_system, suffer
from sds.rules.wrecking import break_component

BOOST_NUMBERS = (3, 5, 7, 11, 13)
"""By the strain that a booster is under. Each round of use adds one."""


@rule
def boost_number_of(unit: Combatant) -> int:
    """The roll that the more strained of its boosters needs, or 0 if it has none."""
    return max(_number(unit, GADGET.MASC), _number(unit, GADGET.SUPERCHARGER))


@rule
def boost(table: Tabletop, unit: Combatant, points: int) -> bool:
    """Roll for the boosters that a move of so many points needs, the surer one first. If one
    fails, the move is not made."""
    masc, charger = _number(unit, GADGET.MASC), _number(unit, GADGET.SUPERCHARGER)
    both = points > run_at(unit, walk_of(unit), 1)
    by_masc = masc > 0 and (both or not charger or masc <= charger)
    if by_masc and not _engage(table, unit, GADGET.MASC):
        for location in range(NOWHERE):
            if unit.locations[location].leg:
                critical_hit(table, unit, location)
    elif (both or not by_masc) and not _engage(table, unit, GADGET.SUPERCHARGER):
        for _ in range(CRITICALS_BY_ROLL[two_dice(table.dice)]):
            _strain_engine(table, unit)
    make_owed_rolls(table, unit)
    return not unit.boost_failed


@rule
def rest_boosters(unit: Combatant) -> None:
    """As a round begins. The first round of rest takes off two points of strain."""
    unit.boost_failed = False
    for booster in unit.boosters:
        booster.strain = max(booster.strain + (1 if booster.used else -1 - booster.was_used), 0)
        booster.was_used, booster.used = booster.used, False


@rule
def _number(unit: Combatant, gadget: int) -> int:
    strain = min(unit.boosters[gadget].strain, len(BOOST_NUMBERS) - 1)
    return BOOST_NUMBERS[strain] * among(unit.systems.gadgets, gadget)


@rule
def _engage(table: Tabletop, unit: Combatant, gadget: int) -> bool:
    unit.boosters[gadget].used = True
    unit.boost_failed = not makes(table.dice, _number(unit, gadget))
    return not unit.boost_failed


@rule
def _strain_engine(table: Tabletop, unit: Combatant) -> None:
    """A vehicle's motive system takes each grade of damage in turn before its engine is hit."""
    if unit.design.mek:
        for index in range(unit.component_count):
            engine = unit.components[index]
            within = engine.kind == DEVICE.ENGINE and engine.location == PART.CENTER_TORSO
            if within and engine.hits < engine.slots:
                note(table, ENTRY.COMPONENT_HIT, unit, PART.CENTER_TORSO, index)
                break_component(table, unit, index)
        return
    grade = 1
    while unit.vehicle.motive_grades >> grade:
        grade += 1
    if unit.design.flies and not unit.locations[PART.ROTOR].stabilizer_hit:
        suffer(table, unit, PART.ROTOR, EFFECT.FLIGHT_STABILIZER)
    elif unit.design.flies or grade > HEAVY_DAMAGE:
        suffer(table, unit, PART.BODY, EFFECT.ENGINE)
    else:
        damage_motive_system(table, unit, grade)
