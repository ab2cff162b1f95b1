"""Carries out a move, with its piloting rolls."""

from dataclasses import replace

from sds.battle.footing import NO_ROLL
from sds.battle.hazards import Visit
from sds.battle.hexes import FACINGS, HALF_TURN, Hex
from sds.battle.moves import can_jump, occupancy, reach
from sds.battle.orders import MoveOrder
from sds.battle.poses import Pace, attack_modifier, defence_modifier, pace_of
from sds.battle.state import Battle
from sds.battle.unit import Moved
from sds.battle.words import BACKWARD_STEPS, WAYS, Gait, Step, Trait
from sds.model import falls, hazards, pilots, rams, ratings, skids, wrecking
from sds.model.combatant import Combatant
from sds.model.events import Loss
from sds.model.routes import Leg, Plotter, ground_for, has_room, stance_in
from sds.model.state import IllegalOrderError, State

_HEAT_TO_STAND = 1
_SKIDDER_ATTACK, _SKIDDER_DEFENCE = 1, 2


def move(state: State, battle: Battle, unit: Combatant, order: MoveOrder) -> None:
    """Move a unit. After a fall or a sideslip it may have points left, and is then not done."""
    if not 0 <= order.facing < FACINGS:
        raise IllegalOrderError(f"There is no facing {order.facing}.")
    twist, interrupted = unit.at.aim - unit.at.facing, False
    if order.steps in ((Step.FLEE,), (Step.EJECT,)):
        _leave(state, battle, unit, order.steps == (Step.FLEE,))
    elif order.jump:
        _jump(state, battle, unit, order, rams.target_of(state, unit, order))
    else:
        target = rams.target_of(state, unit, order)
        steps = order.steps or _way_to(battle, unit, order)
        route = Plotter(state, unit, target).plot(steps)
        end = route[-1].stance.hex if route else unit.at.hex
        if order.destination not in (None, end):
            raise IllegalOrderError(f"{unit.name}'s steps end in {end}.", len(route))
        interrupted = not _follow(state, unit, route, charging=target is not None)
        unit.ramming = None if interrupted else order.ram
    if not unit.design.is_mek:  # a turret that is stuck turns with the hull
        unit.stance = replace(unit.at, aim=(unit.at.facing + twist) % FACINGS)
    can_go_on = unit.awake and not unit.loss and not (unit.skidded or unit.stuck_by)
    if not (interrupted and can_go_on and unit.spent < ratings.run_of(unit)):
        _finish(unit)


def _leave(state: State, battle: Battle, unit: Combatant, flees: bool) -> None:
    if (Trait.MAY_FLEE if flees else Trait.MAY_EJECT) not in battle.by_id[unit.id].traits:
        raise IllegalOrderError(f"{unit.name} cannot {'flee' if flees else 'eject'} from here.")
    if flees:
        state.destroy(unit, Loss.RETREATED)
    else:
        pilots.eject(state, unit, Loss.EJECTED)


def _way_to(battle: Battle, unit: Combatant, order: MoveOrder) -> tuple[Step, ...]:
    """The steps of a move that names only its destination."""
    stays = order.destination == unit.at.hex and order.facing == unit.at.facing
    if stays or order.destination is None:
        return ()
    mover, board = battle.by_id[unit.id], battle.board
    moves = reach(board, mover, occupancy(board, mover, (*battle.friends, *battle.enemies)))
    for index, pose in enumerate(moves.poses):
        arrives = board.hex_at(pose["hex"]) == order.destination and pose["facing"] == order.facing
        if arrives and int(pose["pace"]) < Pace.JUMP:
            return moves.order(index).steps
    raise IllegalOrderError(f"{unit.name} cannot reach {order.destination} facing that way.")


def _jump(
    state: State, battle: Battle, unit: Combatant, order: MoveOrder, target: Hex | None
) -> None:
    """A Mek that is to fall upon a `target` hangs over the hex before it until then."""
    start, end = unit.at.hex, order.destination
    if end is None or order.steps or unit.spent or end not in state.board:
        raise IllegalOrderError("A jump is a whole move, with a destination and no steps.")
    stop = end.step((order.facing + HALF_TURN) % FACINGS) if target else end
    fits = target in (None, end) and stop in state.board and has_room(state, unit, stop)
    if not (fits and can_jump(state.board, battle.by_id[unit.id], end)):
        raise IllegalOrderError(f"{unit.name} cannot jump to {end}.")
    unit.stance, unit.stuck_by = stance_in(state, unit, stop, order.facing), None
    unit.spent, unit.ramming = start.distance(end), order.ram
    unit.moved = Moved(Gait.JUMP, unit.spent, path=(start, stop))
    if not target:
        _land(state, unit)


def _land(state: State, unit: Combatant) -> None:
    if unit.design.is_mek and unit.systems.rolls_to_land:
        falls.keeps_footing(state, unit, "landing with damage")
    roll = int(ground_for(state, unit)[state.board.index(unit.at.hex)]["roll"])
    if roll != NO_ROLL and unit.can_fall:
        falls.keeps_footing(state, unit, "the ground", roll)
    wrecking.check_all_seals(state, unit)
    hazards.arrive(state, unit, Visit.LANDING)


def _follow(state: State, unit: Combatant, route: list[Leg], charging: bool) -> bool:
    """Take each step in turn. False when a fall, a slide or a bog cuts the route short. The last
    step of a charge is counted, but not taken until the attack is."""
    running = bool(route) and route[-1].running
    heading, backing = unit.at.facing, None
    for leg in route:
        advances = leg.step in WAYS
        unit.spent = leg.spent
        if leg.running or unit.moved.gait is Gait.NONE:
            unit.moved = replace(unit.moved, gait=Gait.RUN if leg.running else Gait.WALK)
        if advances:
            turned = unit.at.facing != heading
            if turned and not skids.holds_the_turn(state, unit, heading, running):
                return False
            reverses = backing not in (None, leg.step in BACKWARD_STEPS)
            heading, backing = leg.stance.facing, leg.step in BACKWARD_STEPS
            if charging and leg is route[-1]:
                unit.moved = replace(unit.moved, hexes=unit.moved.hexes + 1)
            elif not _enter(state, unit, leg, reverses):
                return False
        elif leg.step is Step.STAND:
            if not _stand(state, unit, leg):
                return False
        else:
            unit.stance = leg.stance
            if not unit.moved.hexes and any(other.step is Step.STAND for other in route):
                heading = leg.stance.facing
    if running and unit.systems.rolls_to_run and unit.can_fall:
        falls.keeps_footing(state, unit, "running with damage")
    return True


def _stand(state: State, unit: Combatant, leg: Leg) -> bool:
    unit.stance = leg.stance
    unit.built_heat += _HEAT_TO_STAND
    sure_footed = unit.design.is_quad and not unit.systems.lost_legs
    return sure_footed or falls.keeps_footing(state, unit, "standing up")


def _enter(state: State, unit: Combatant, leg: Leg, reverses: bool) -> bool:
    """A Mek that falls as it changes level ends in the lower of the two hexes."""
    start, moved = unit.at, unit.moved
    path: tuple[Hex, ...] = (*(moved.path or (start.hex,)), leg.stance.hex)
    unit.moved = replace(moved, hexes=1 if reverses else moved.hexes + 1, path=path)
    hazards.leave(state, unit)
    unit.stance = leg.stance
    if leg.roll == NO_ROLL or falls.makes_roll(state, unit, leg.roll):
        wrecking.check_all_seals(state, unit)
        return hazards.arrive(state, unit, Visit.ENTERING, paved=leg.paved)
    board = state.board
    drop = board[start.hex].level + start.elevation
    drop -= board[leg.stance.hex].level + leg.stance.elevation
    if drop < 0:
        unit.stance = start
    falls.fall(state, unit, "the ground", leg.roll, abs(drop))
    return False


def heat_of_moving(unit: Combatant) -> int:
    heat, moved = unit.design.unit.heat, unit.moved
    if heat is None:
        return 0
    if moved.gait is Gait.JUMP:
        return heat.jumping[min(moved.hexes, len(heat.jumping)) - 1]
    return {Gait.WALK: heat.walking, Gait.RUN: heat.running}.get(moved.gait, 0)


def _finish(unit: Combatant) -> None:
    pace = pace_of(unit.moved).value
    unit.moved = replace(
        unit.moved,
        attacker_modifier=attack_modifier(pace) + _SKIDDER_ATTACK * unit.skidded,
        target_modifier=defence_modifier(pace, unit.moved.hexes) + _SKIDDER_DEFENCE * unit.skidded,
    )
    unit.built_heat += heat_of_moving(unit)
    unit.done = True
