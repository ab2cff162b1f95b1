"""What a unit does besides going somewhere: clearing a jam, dumping ammunition, and the like."""

from dataclasses import replace

from sds.battle.hexes import Hex
from sds.battle.internals import Device, DeviceTrait
from sds.battle.orders import MoveOrder
from sds.battle.unit import Unit
from sds.battle.words import Step, Trait
from sds.planner.briefing import Briefing
from sds.planner.decision import Activation
from sds.planner.moving.refusals import was_refused
from sds.tactics.play import gap

_POOR_VOLLEY = 5.0  # in expected damage; a rotary autocannon does more than this every round


def may_try(briefing: Briefing, unit: Unit, step: Step) -> bool:
    """Whether to add a step to a move: not if it has been refused, or anything has in this turn."""
    return not (briefing.turn.rejected or was_refused(briefing, unit, MoveOrder((step,))))


def should_unjam(briefing: Briefing, unit: Unit) -> bool:
    """A unit that clears a jam may only walk, and does not shoot. It does so when the guns that
    still work have little to shoot at."""
    if (
        Trait.MAY_UNJAM not in unit.traits
        or unit.at.prone
        or not may_try(briefing, unit, Step.UNJAM)
    ):
        return False
    nearest = max(gap([unit], briefing.battle.combatants) - unit.mobility.walk, 1)
    return not (briefing.appraise(unit).by_range[nearest:] > _POOR_VOLLEY).any()


def should_shake(briefing: Briefing, unit: Unit) -> bool:
    """A swarmed vehicle swerves to throw the troops off. It may then go no farther than a walk."""
    able = (
        unit.traits >= {Trait.SWARMED, Trait.MAY_SHAKE} and unit.mobility.run > unit.mobility.walk
    )
    return able and may_try(briefing, unit, Step.SHAKE)


def with_chores(briefing: Briefing, activation: Activation) -> Activation:
    """Add to a move whatever else the unit should do with it."""
    unit, order = briefing.battle.by_id[activation.unit], activation.order
    if not isinstance(order, MoveOrder) or order.ram is not None:
        return activation
    chosen, *others = activation.choices
    deeds = []
    if should_unjam(briefing, unit):
        order = replace(order, steps=(*order.steps, Step.UNJAM))
        deeds.append("clear its jammed gun")
    elif should_shake(briefing, unit) and not (order.jump or Step.BACKWARD in order.steps):
        order = replace(order, steps=(*order.steps, Step.SHAKE))
        deeds.append("shake off the troops that swarm it")
    if _should_switch_light(briefing, unit, chosen.path[-1]):
        order = replace(order, steps=(*order.steps, Step.SEARCHLIGHT))
        deeds.append("switch its searchlight")
    if dumped := _dead_weight(briefing, unit):
        order = replace(order, dump=dumped)
        deeds.append("dump the ammunition that it cannot fire")
    summary = ", and ".join([chosen.summary, *deeds])
    return replace(activation, order=order, choices=(replace(chosen, summary=summary), *others))


def _should_switch_light(briefing: Briefing, unit: Unit, place: Hex) -> bool:
    """A searchlight shows its bearer as well as its target. It should be on while the unit has an
    enemy in range and its side has at least as many guns to gain by it, and otherwise off."""
    battle = briefing.battle
    useful = battle.rules.dark and Trait.SEARCHLIGHT in unit.traits
    if not (useful and may_try(briefing, unit, Step.SEARCHLIGHT)):
        return False
    near = [e for e in battle.combatants if e.at.hex.distance(place) <= unit.longest_range]
    helped = sum(
        gap([friend], near) <= friend.longest_range
        for friend in battle.friends
        if friend is not unit
    )
    wanted = bool(near) and 1 + helped >= len(near) and not briefing.intent(unit).holds_fire
    return wanted != (Trait.SEARCHLIGHT_ON in unit.traits)


def _dead_weight(briefing: Briefing, unit: Unit) -> tuple[str, ...]:
    """Explosive ammunition whose guns are lost, once no enemy could hit the unit as it dumps."""
    if unit.internals is None or Trait.MAY_DUMP not in unit.traits:
        return ()
    parts = unit.internals.components
    guns = [part for part in parts if part.kind is Device.WEAPON]
    if not any(gun.disabled for gun in guns) or any(DeviceTrait.JAMMED in g.traits for g in guns):
        return ()
    for enemy in briefing.battle.combatants:
        if gap([unit], [enemy]) <= enemy.longest_range + enemy.mobility.run:
            return ()
    wanted = {load.ammunition for weapon in unit.weapons for load in weapon.loads}
    linked = {part.linked for part in parts if not part.disabled} - {None}
    bins = [part for part in parts if part.kind is Device.BIN and part.amount and part.explosion]
    wanted |= {part.ammunition for part in bins if part.id in linked}
    return tuple(sorted({part.ammunition for part in bins if not part.disabled} - wanted - {""}))
