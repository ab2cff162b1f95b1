"""All that the wire says of a unit and that has to be worked out, as a record sheet would."""

from typing import NamedTuple

from sds.rules import ratings
from sds.rules.boosters import boost_number_of
from sds.rules.codes import DEVICE, NONE, TRAIT
from sds.rules.combatant import Combatant
from sds.rules.compiling import rule
from sds.rules.electronics import has_c3, is_narced
from sds.rules.heat import heat_after
from sds.rules.melee import club_damage
from sds.rules.movement import may_eject, may_flee
from sds.rules.systems import among, can_intercept
from sds.rules.value import battle_value_of, is_crippled
from sds.rules.wrecking import is_wreck


class RecordSheet(NamedTuple):
    walk: int
    run: int
    boosted_run: int
    boost_number: int
    jump: int
    piloting: int
    sinking: int
    idle_heat: int
    heat_after: int
    battle_value: int
    club_damage: int
    wreck: bool
    traits: int
    """A bit for each `Trait` that holds."""


@rule
def sheet_of(unit: Combatant) -> RecordSheet:
    return RecordSheet(
        walk=ratings.walk_of(unit),
        run=ratings.run_of(unit),
        boosted_run=ratings.boosted_run_of(unit),
        boost_number=boost_number_of(unit),
        jump=ratings.jump_of(unit),
        piloting=ratings.piloting_of(unit),
        sinking=ratings.sinking_of(unit),
        idle_heat=ratings.idle_heat_of(unit),
        heat_after=heat_after(unit),
        battle_value=battle_value_of(unit),
        club_damage=club_damage(unit),
        wreck=is_wreck(unit),
        traits=_traits_of(unit),
    )


@rule
def _traits_of(unit: Combatant) -> int:
    intercepts = False
    for index in range(unit.component_count):
        intercepts |= can_intercept(unit, unit.components[index])
    traits = 0
    for trait, holds in (
        (TRAIT.IMMOBILE, ratings.is_immobile(unit)),
        (TRAIT.MAY_RAM, unit.design.rams and not ratings.is_immobile(unit)),
        (TRAIT.STUCK, unit.stuck_by != NONE),
        (TRAIT.SHUT_DOWN, unit.shut_down),
        (TRAIT.CRIPPLED, is_crippled(unit)),
        (TRAIT.SPOTTING, unit.spots),
        (TRAIT.MAY_FLEE, may_flee(unit)),
        (TRAIT.MAY_EJECT, may_eject(unit)),
        (TRAIT.CANNOT_KICK, not ratings.can_kick(unit)),
        (TRAIT.CANNOT_STAND, unit.prone and not ratings.can_stand(unit)),
        (TRAIT.RUN_ROLL, ratings.rolls_to_run(unit)),
        (TRAIT.JUMP_ROLL, ratings.rolls_to_land(unit)),
        (TRAIT.TSM, among(unit.systems.fitted, DEVICE.TSM) > 0),
        (TRAIT.STEALTH, ratings.is_hidden(unit)),
        (TRAIT.ECM, ratings.has_ecm(unit)),
        (TRAIT.AMS, intercepts),
        (TRAIT.TURRET, unit.design.has_turret and ratings.turret_turns(unit)),
        (TRAIT.SWARMED, unit.swarmer != NONE),
        (TRAIT.NARCED, is_narced(unit)),
        (TRAIT.TAGGED, unit.tagged),
        (TRAIT.MASC, boost_number_of(unit) > 0 or unit.design.myomer_booster),
        (TRAIT.C3, has_c3(unit)),
    ):
        traits |= int(holds) << trait
    return traits
