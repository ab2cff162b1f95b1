"""The state in which a game begins: two fresh armies, or a position from a real game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sds.battle.board import Board
from sds.battle.state import Phase, Rules, Turn
from sds.battle.unit import Allegiance, Unit
from sds.battle.words import Kind
from sds.model import coverage
from sds.model.combatant import Combatant
from sds.model.deployment import EDGES, deployable
from sds.model.design import Design, Wear
from sds.model.dice import Dice
from sds.model.editions import RULEBOOKS
from sds.model.initiative import roll_initiative
from sds.model.state import SIDES, Go, Pilot, Seat, State


@dataclass(frozen=True, slots=True)
class Army:
    """A player's name, the edge on which it deploys, and its units by the name of their force."""

    name: str
    edge: str
    forces: Mapping[str, Sequence[Unit]]


def muster(board: Board, armies: Sequence[Army], rules: Rules, dice: Dice) -> State:
    """Number the armies' units from 1, and roll for who deploys first."""
    listed = [
        (side, force, unit)
        for side, army in zip(SIDES, armies, strict=True)
        for force, units in army.forces.items()
        for unit in units
    ]
    coverage.require(coverage.uncovered(board, rules, [unit for *_, unit in listed]))
    seats = tuple(Seat(army.name, army.edge) for army in armies)
    state = State(board, rules, seats, {}, dice, first_side=roll_initiative(dice))
    names: list[str] = []
    for number, (side, force, unit) in enumerate(listed, start=1):
        names.append(unit.name)
        twins = names.count(unit.name)
        name = unit.name if twins == 1 else f"{unit.name} #{twins}"
        fresh = replace(
            unit, id=number, name=name, force=force, stance=None, moved=None, done=False
        )
        state.units[number] = enlist(fresh, side, rules)
    _require_room(state)
    return state


def resume(turn: Turn, dice: Dice, designs: Mapping[int, Unit]) -> State:
    """Take up a real game where a turn finds it. Allies are played by the side that was asked."""
    battle, rules = turn.battle, turn.battle.rules
    units = [unit for unit in battle.units if unit.in_play and unit.kind is not Kind.PILOT]
    gaps = coverage.uncovered(battle.board, rules, units)
    if turn.phase is Phase.TARGETING or battle.shells:
        gaps.append("artillery")
    elif turn.phase is not Phase.DEPLOYMENT:
        gaps += [f"{unit.name}, which is off the board" for unit in units if not unit.on_board]
    coverage.require(gaps)
    seats = tuple(_seat(turn, side) for side in SIDES)
    state = State(battle.board, rules, seats, {}, dice, battle.round, turn.phase)
    for unit in units:
        state.units[unit.id] = enlist(unit, _side_of(unit.allegiance), rules, designs.get(unit.id))
        if turn.phase is Phase.DEPLOYMENT:
            state.units[unit.id].done = unit.on_board
    state.long_gone = tuple(
        (_side_of(unit.allegiance), unit) for unit in battle.units if not unit.in_play
    )
    _require_room(state)
    state.pilots = tuple(
        Pilot(
            unit.id,
            _side_of(unit.allegiance),
            unit.at,
            unit.done or turn.phase is not Phase.MOVEMENT,
        )
        for unit in battle.units
        if unit.kind is Kind.PILOT and unit.on_board
    )
    _take_declarations(state, turn)
    state.queue = _queue(state, turn)
    return state


def enlist(unit: Unit, side: int, rules: Rules, first_seen: Unit | None = None) -> Combatant:
    """A unit in its present state, on the design that an earlier sighting gives, if any."""
    seen = first_seen or unit
    if unit.internals is None or seen.internals is None:
        raise coverage.UncoveredError([f"{unit.name} (its critical slots were not recorded)"])
    design = Design(seen, seen.internals, RULEBOOKS[rules.edition])
    return Combatant.of(design, side, unit, Wear.of(unit, unit.internals))


def _require_room(state: State) -> None:
    for side, seat in enumerate(state.seats):
        waiting = [unit for unit in state.in_play(side) if unit.stance is None]
        if waiting and seat.edge not in EDGES:
            raise coverage.UncoveredError([f"deployment at {seat.edge!r}"])
        if any(len(deployable(state, unit)) < len(waiting) for unit in waiting):
            raise coverage.UncoveredError([f"{len(waiting)} units on an edge too small for them"])


def _side_of(allegiance: Allegiance) -> int:
    return int(allegiance is Allegiance.ENEMY)


def _seat(turn: Turn, side: int) -> Seat:
    battle, wanted = turn.battle, Allegiance.ENEMY if side else Allegiance.OWN
    player = next((player for player in battle.players if player.allegiance is wanted), None)
    return Seat(player.name, player.edge) if player else Seat(str(wanted), "ANY")


def _take_declarations(state: State, turn: Turn) -> None:
    """Keep the attacks that have been declared in this phase between units of the model."""
    state.declared = tuple(
        attack
        for attack in turn.declared
        if attack.attacker in state.units
        and attack.target in state.units
        and bool(attack.strike) == (turn.phase is Phase.PHYSICAL)
    )
    for attack in state.declared:
        unit = state.units[attack.attacker]
        if attack.shot:
            mounts = {weapon.id: weapon.location for weapon in unit.design.unit.weapons}
            unit.fired_from |= {mounts[attack.shot.weapon]}
        elif not attack.strike and isinstance(attack.target, int):
            unit.spotting = attack.target


def _queue(state: State, turn: Turn) -> tuple[Go, ...]:
    """The request's queue, less the turns that nobody in the model takes.

    Without one, the sides alternate.
    """
    sides = {player.name: _side_of(player.allegiance) for player in turn.battle.players}
    left = [sum(not unit.done for unit in state.in_play(side)) for side in SIDES]
    for pilot in state.pilots:
        left[pilot.side] += not pilot.done
    queue = []
    for side in reversed([sides[name] for name in turn.battle.turn_queue if name in sides]):
        if left[side]:
            left[side] -= 1
            queue.append(Go(side))
    if any(left) or turn.phase is Phase.REVIEW:
        return ()
    queue.reverse()
    fallen = frozenset(unit.id for unit in state.in_play(0) if unit.spent and not unit.done)
    return (Go(0, fallen), *queue[1:]) if fallen else tuple(queue)
