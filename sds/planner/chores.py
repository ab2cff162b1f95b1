"""What a unit does besides going somewhere: clearing a jam, dumping ammunition, carrying troops."""

from dataclasses import replace

from sds.battle.board import Board
from sds.battle.footing import BARRED, breaks_into, chassis_of, footing_for
from sds.battle.hexes import Hex
from sds.battle.internals import Device, DeviceTrait
from sds.battle.orders import MoveOrder
from sds.battle.structures import is_indoors
from sds.battle.unit import Unit
from sds.battle.words import Feature, Step, Trait
from sds.planner.briefing import Briefing
from sds.planner.decision import Activation, Choice
from sds.tactics.intent import Cargo
from sds.tactics.play import gap

_POOR_VOLLEY = 5.0  # in expected damage; a rotary autocannon does more than this every round
_TROOPS_WALK_IN = 3  # hexes beyond their own range at which passengers get off


def should_unjam(briefing: Briefing, unit: Unit) -> bool:
    """A unit that clears a jam may only walk, and does not shoot. It does so when the guns that
    still work have little to shoot at."""
    if Trait.MAY_UNJAM not in unit.traits or unit.at.prone or briefing.turn.rejected:
        return False
    nearest = max(gap([unit], briefing.battle.combatants) - unit.mobility.walk, 1)
    return not (briefing.appraise(unit).by_range[nearest:] > _POOR_VOLLEY).any()


def should_shake(briefing: Briefing, unit: Unit) -> bool:
    """A swarmed vehicle swerves to throw the troops off. It may then go no farther than a walk."""
    able = unit.mobility.run > unit.mobility.walk and not briefing.turn.rejected
    return able and unit.traits >= {Trait.SWARMED, Trait.MAY_SHAKE}


def with_chores(briefing: Briefing, activation: Activation) -> Activation:
    """Add to a move whatever else the unit should do with it."""
    unit, order = briefing.battle.by_id[activation.unit], activation.order
    if not isinstance(order, MoveOrder) or order.ram is not None:
        return activation
    (chosen, *others), board = activation.choices, briefing.battle.board
    deeds = []
    if not order.jump and _goes_indoors(board, unit, chosen.path):
        order = replace(order, inside=True)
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


def _goes_indoors(board: Board, unit: Unit, path: tuple[Hex, ...]) -> bool:
    chassis, entered = chassis_of(board, unit), [board[place] for place in path[1:]]
    if unit.can.squad:
        return is_indoors(board, unit) or any(ground.find(Feature.BUILDING) for ground in entered)
    return any(breaks_into(ground, chassis) for ground in entered)


def _should_switch_light(briefing: Briefing, unit: Unit, place: Hex) -> bool:
    """A searchlight shows its bearer as well as its target. It should be on while the unit has an
    enemy in range and its side has at least as many guns to gain by it, and otherwise off."""
    battle = briefing.battle
    if not (battle.rules.dark and Trait.SEARCHLIGHT in unit.traits) or briefing.turn.rejected:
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


def cargo_order(briefing: Briefing, unit: Unit) -> Activation | None:
    """The order of a carrier that takes on or puts down troops where it stands."""
    battle = briefing.battle
    passengers = [other for other in battle.own if other.in_play and other.carried_by == unit.id]
    if not (passengers or unit.can_load) or briefing.turn.rejected:
        return None
    intent, stay = briefing.intent(unit), MoveOrder((), unit.at.hex, unit.at.facing)
    sharing = [
        other for other in battle.friends if other.at.hex == unit.at.hex and other is not unit
    ]
    waiting = [other for other in sharing if other.id in unit.can_load and not other.done]
    leaving = [rider for rider in passengers if not sharing and _gets_off(briefing, unit, rider)]
    if intent.cargo is Cargo.LOAD and waiting:
        rider, *_ = waiting
        order, summary = replace(stay, load=rider.id), f"take on {rider.name}"
    elif leaving:
        rider, *_ = leaving
        order, summary = replace(stay, unload=rider.id), f"put down {rider.name}"
    else:
        return None
    choice = Choice(summary, (), (unit.at.hex,), unit.at.facing)
    return Activation(unit.id, order, intent.tactic, (choice,))


def _gets_off(briefing: Briefing, carrier: Unit, rider: Unit) -> bool:
    board, intent = briefing.battle.board, briefing.intent(carrier)
    ground = footing_for(board, chassis_of(board, rider))[board.index(carrier.at.hex)]
    aloft = carrier.at.elevation > 0 and not rider.mobility.jump
    if (ground["cost"] == BARRED and not ground["road"]) or aloft:
        return False
    if intent.cargo is Cargo.UNLOAD:
        return intent.goal is None or carrier.at.hex.distance(intent.goal) <= intent.slack
    if intent.cargo is Cargo.LOAD or intent.exit:
        return False
    near = gap([carrier], briefing.battle.combatants) <= rider.longest_range + _TROOPS_WALK_IN
    return near or not carrier.mobile
