"""The position in which a game begins: two fresh armies, or a moment of a real game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sds.battle.board import Board
from sds.battle.editions import RULEBOOKS
from sds.battle.state import Battle, Phase, Rules, Turn
from sds.battle.terrain import cells
from sds.battle.unit import Allegiance, Crew, Unit
from sds.battle.words import Gait, Kind
from sds.model import coverage
from sds.model.attacks import take_up
from sds.model.design import design_of
from sds.model.emplacements import with_emplacements
from sds.model.equipment import internals_of
from sds.model.moves import deployable
from sds.model.position import GamePosition, Piece, QueuedTurn, Seat
from sds.model.terrain import EDGES, chassis_in_model, is_brittle, layers_of
from sds.model.wear import write_condition
from sds.rules.artillery import INDIRECT_MODIFIER
from sds.rules.codes import NONE, code
from sds.rules.combatant import MOST_STEPS, Combatant
from sds.rules.places import place
from sds.rules.records import rows
from sds.rules.sheet import sheet_of
from sds.rules.state import MOST_UNITS, SIDES, RulebookRow, State, Tabletop
from sds.rules.systems import take_stock
from sds.rules.transport import board_carrier


@dataclass(frozen=True, slots=True)
class Army:
    """A player's name, the edge on which it deploys, and its units by the name of their force."""

    name: str
    edge: str
    forces: Mapping[str, Sequence[Unit]]


def muster(board: Board, armies: Sequence[Army], rules: Rules) -> GamePosition:
    """Number the armies' units from 1. They have yet to deploy, and the dice to be seeded."""
    listed = [
        (side, force, unit)
        for side, army in zip(SIDES, armies, strict=True)
        for force, units in army.forces.items()
        for unit in units
    ]
    coverage.require(coverage.uncovered(board, rules, [unit for *_, unit in listed]))
    for side, army in enumerate(armies):
        turrets = sum(owner == side and unit.kind is Kind.TURRET for owner, _, unit in listed)
        board = with_emplacements(board, army.edge, turrets)
    pieces, names = [], []
    for number, (side, force, unit) in enumerate(listed, start=1):
        names.append(unit.name)
        twins = names.count(unit.name)
        name = unit.name if twins == 1 else f"{unit.name} #{twins}"
        pieces.append(Piece(number, name, force, side, design_of(unit, rules.edition)))
    position = _set_out(board, rules, tuple(Seat(army.name, army.edge) for army in armies), pieces)
    for row in position.state.units:
        row.done, row.gait = False, code(Gait.NONE)
        row.hexes = row.attacker_modifier = row.target_modifier = 0
    _require_room(position)
    return position


def resume(turn: Turn, designs: Mapping[int, Unit]) -> GamePosition:
    """Take up a real game where a turn finds it. Allies are played by the side that was asked."""
    battle, rules = turn.battle, turn.battle.rules
    units = [unit for unit in battle.units if unit.in_play and unit.kind is not Kind.PILOT]
    gaps = coverage.uncovered(battle.board, rules, units)
    if turn.phase is not Phase.DEPLOYMENT:
        away = (unit for unit in units if not unit.on_board and unit.carried_by is None)
        gaps += [f"{unit.name}, which is off the board" for unit in away]
    coverage.require(gaps)
    firsts = [designs.get(unit.id, unit) for unit in units]
    pieces = [
        Piece(
            now.id, seen.name, seen.force, _side_of(now.allegiance), design_of(seen, rules.edition)
        )
        for now, seen in zip(units, firsts, strict=True)
    ]
    gone = tuple((_side_of(unit.allegiance), unit) for unit in battle.units if not unit.in_play)
    seats = tuple(_seat(turn, side) for side in SIDES)
    position = replace(_set_out(battle.board, rules, seats, pieces), long_gone=gone)
    table = position.state.table
    table.round_number, table.phase = battle.round, code(turn.phase)
    table.highest_id = max((unit.id for unit in battle.units), default=0)
    for unit, seen, row in zip(units, firsts, position.state.units, strict=True):
        wear_down(row, unit, seen)
        _put_back(position, row, unit)
        if turn.phase is Phase.DEPLOYMENT:
            row.done = unit.on_board
    for unit, row in zip(units, position.state.units, strict=True):
        _tie(position, row, unit)
    table.tagging = turn.phase is Phase.TARGETING and any(unit.moved for unit in units)
    _take_shells(position, battle)
    _require_room(position)
    _take_pilots(position, turn)
    take_up(position, turn)
    _take_queue(position, turn)
    return position


def enlist(unit: Unit, rules: Rules, first_seen: Unit | None = None) -> Combatant:
    """A unit in its present state, on the design that an earlier sighting gives, if any."""
    row: Combatant = design_of(first_seen or unit, rules.edition).row.copy()[0]
    wear_down(row, unit, first_seen)
    return row


def wear_down(row: Combatant, unit: Unit, first_seen: Unit | None) -> None:
    """Give a row the state that its unit is now in."""
    if (internals := internals_of(unit, first_seen)) is None:
        raise coverage.UncoveredError([f"{unit.name} (its critical slots were not recorded)"])
    write_condition(row, unit, internals)
    take_stock(row)


def is_wreck(unit: Unit, rules: Rules) -> bool:
    """Whether the damage that a unit comes with has destroyed it already."""
    return sheet_of(enlist(unit, rules)).wreck


def _set_out(
    board: Board, rules: Rules, seats: tuple[Seat, ...], pieces: list[Piece]
) -> GamePosition:
    if len(pieces) > MOST_UNITS:
        raise coverage.UncoveredError([f"more than {MOST_UNITS} units"])
    chassis = [chassis_in_model(board, piece.design.unit) for piece in pieces]
    sorts = tuple(dict.fromkeys(chassis))
    units = rows(Combatant, len(pieces))
    for index, piece in enumerate(pieces):
        units[index] = piece.design.row[0]
        row = units[index]
        row.index, row.side, row.layer = index, piece.side, sorts.index(chassis[index])
        take_stock(row)
    table: Tabletop = rows(Tabletop, 1)[0]
    table.phase, table.logging, table.highest_id = code(Phase.DEPLOYMENT), True, len(pieces)
    table.interrupted = table.attacker = NONE
    for side, seat in enumerate(seats):
        table.edges[side] = EDGES.index(seat.edge) if seat.edge in EDGES else len(EDGES)
    _write_rulebook(table.rulebook, rules)
    footing, terrain = layers_of(board, sorts)
    ground = cells(board), footing, terrain
    state = State(table, units, *(map(np.copy, ground) if is_brittle(board) else ground))
    indices = {piece.id: index for index, piece in enumerate(pieces)}
    return GamePosition(state, board, sorts, rules, seats, tuple(pieces), indices)


def _write_rulebook(row: RulebookRow, rules: Rules) -> None:
    book = RULEBOOKS[rules.edition]
    row.kick_modifier, row.punch_modifier = book.kick_modifier, book.punch_modifier
    row.props_on_one_arm, row.falls_turn = book.props_on_one_arm, book.falls_turn
    row.front_loaded, row.immobile_units_move = book.front_loaded, book.immobile_units_move
    row.explosion_caps[0], row.explosion_caps[1] = book.explosion_caps or (0, 0)
    row.secondary_modifiers[0], row.secondary_modifiers[1] = book.secondary_modifiers
    row.indirect_fire = rules.indirect_fire


def _put_back(position: GamePosition, row: Combatant, unit: Unit) -> None:
    board = position.first_board
    if stance := unit.stance:
        place(position.state, row, board.index(stance.hex), stance.elevation)
        row.facing, row.aim, row.prone = stance.facing, stance.aim, stance.prone
    path = unit.moved.path[:MOST_STEPS] if unit.moved else ()
    row.path_length = len(path)
    for step, passed in enumerate(path):
        row.path[step] = board.index(passed)


def _tie(position: GamePosition, row: Combatant, unit: Unit) -> None:
    """Put troops in their carrier, or on the Mek that they swarm."""
    if unit.carried_by in position.indices:
        board_carrier(position.state, position.unit(unit.carried_by), row)
        row.boarded = False
    elif unit.swarming in position.indices:
        mek = position.unit(unit.swarming)
        row.clings_to, mek.swarmer = mek.index, row.index


def _take_shells(position: GamePosition, battle: Battle) -> None:
    """The wire gives only the side's own, and not who fired them."""
    table = position.state.table
    for shell, row in zip(battle.shells, table.shells, strict=False):
        row.hex, row.rounds, row.damage = battle.board.index(shell.hex), shell.rounds, shell.damage
        row.gunner, row.to_hit = NONE, Crew().gunnery + INDIRECT_MODIFIER
        table.shell_count += 1


def _require_room(position: GamePosition) -> None:
    for side, seat in enumerate(position.seats):
        waiting = [
            row
            for row in position.state.units
            if row.side == side and row.hex == row.carried_by == NONE
        ]
        if waiting and seat.edge not in EDGES:
            raise coverage.UncoveredError([f"deployment at {seat.edge!r}"])
        one_of_each = {row.layer: row for row in waiting}.values()
        turrets = sum(row.design.emplaced for row in waiting)
        needs = ((row, turrets if row.design.emplaced else len(waiting)) for row in one_of_each)
        if any(len(deployable(position, row)) < hexes for row, hexes in needs):
            raise coverage.UncoveredError([f"{len(waiting)} units on an edge too small for them"])


def _side_of(allegiance: Allegiance) -> int:
    return int(allegiance is Allegiance.ENEMY)


def _seat(turn: Turn, side: int) -> Seat:
    battle, wanted = turn.battle, Allegiance.ENEMY if side else Allegiance.OWN
    player = next((player for player in battle.players if player.allegiance is wanted), None)
    return Seat(player.name, player.edge) if player else Seat(str(wanted), "ANY")


def _take_pilots(position: GamePosition, turn: Turn) -> None:
    table, battle = position.state.table, turn.battle
    pilots = [unit for unit in battle.units if unit.kind is Kind.PILOT and unit.on_board]
    if len(pilots) + len(position.pieces) > MOST_UNITS:
        raise coverage.UncoveredError([f"more than {MOST_UNITS} units"])
    table.pilot_count = len(pilots)
    for unit, row in zip(pilots, table.pilots, strict=False):
        row.id, row.side, row.hex = (
            unit.id,
            _side_of(unit.allegiance),
            battle.board.index(unit.at.hex),
        )
        row.done = unit.done or turn.phase is not Phase.MOVEMENT


def _take_queue(position: GamePosition, turn: Turn) -> None:
    """The request's queue, less the turns that nobody in the model takes.

    Without one, the sides alternate.
    """
    table, units = position.state.table, position.state.units
    sides = {player.name: _side_of(player.allegiance) for player in turn.battle.players}
    pilots = [table.pilots[index] for index in range(table.pilot_count)]
    waiting = [row.side for row in units if not row.done] + [p.side for p in pilots if not p.done]
    left, queue = [waiting.count(side) for side in SIDES], []
    for side in reversed([sides[name] for name in turn.battle.turn_queue if name in sides]):
        if left[side]:
            left[side] -= 1
            queue.append(QueuedTurn(side))
    if any(left) or turn.phase is Phase.REVIEW:
        return
    queue.reverse()
    going_on = (row for row in units if row.side == 0 and row.spent and not row.done)
    fallen = frozenset(position.pieces[row.index].id for row in going_on)
    if fallen and turn.phase is Phase.MOVEMENT:
        queue[0] = QueuedTurn(0, fallen)
    position.set_queue(queue)
