"""Who goes first, and whose turn it is."""

from sds.rules.codes import NONE
from sds.rules.combatant import Combatant
from sds.rules.compiling import rule
from sds.rules.dice import two_dice
from sds.rules.state import Dice, State, Tabletop


@rule
def roll_initiative(dice: Dice) -> int:
    """The side that loses, and so acts first. A tie is rolled again."""
    while True:
        first, second = two_dice(dice), two_dice(dice)
        if first != second:
            return int(second < first)


@rule
def line_up(state: State) -> None:
    """Share out the turns of the units and ejected pilots that are not done. A side with twice as
    many left takes two at a time, and so on."""
    table = state.table
    table.turn = table.turn_count = 0
    first, second = table.first_side, 1 - table.first_side
    ours, theirs = _waiting(state, first), _waiting(state, second)
    for laps in range(min(ours, theirs) if ours and theirs else ours + theirs, 0, -1):
        ours -= _add_turns(table, first, ours, laps)
        theirs -= _add_turns(table, second, theirs, laps)


@rule
def may_act(table: Tabletop, unit: Combatant) -> bool:
    turn = table.turns[table.turn]
    if not unit.in_play or unit.done or unit.side != turn.side:
        return False
    if table.interrupted != NONE:
        return unit.index == table.interrupted
    return not turn.named or unit.named_in[table.turn] > 0


@rule
def pilot_to_act(table: Tabletop, after: int = NONE) -> int:
    """The first ejected pilot who may take this turn, or the first after another. NONE if none."""
    turn = table.turns[table.turn]
    for index in range(after + 1, table.pilot_count):
        pilot = table.pilots[index]
        if pilot.side == turn.side and not (pilot.done or turn.named or table.interrupted != NONE):
            return index
    return NONE


@rule
def end_turn(table: Tabletop, unit: int) -> None:
    """`unit` is one that has the rest of its move to make, and takes the turn again, or NONE."""
    table.interrupted = unit
    table.turn += unit == NONE


@rule
def find_turn(state: State) -> bool:
    """Pass over turns that nobody can take. False if the phase has none left."""
    table = state.table
    while table.turn < table.turn_count:
        for unit in state.units:
            if may_act(table, unit):
                return True
        if pilot_to_act(table) != NONE:
            return True
        end_turn(table, NONE)
    return False


@rule
def _waiting(state: State, side: int) -> int:
    count = 0
    for unit in state.units:
        count += unit.in_play and unit.side == side and not unit.done
    for index in range(state.table.pilot_count):
        count += state.table.pilots[index].side == side and not state.table.pilots[index].done
    return count


@rule
def _add_turns(table: Tabletop, side: int, left: int, laps: int) -> int:
    count = (left + laps - 1) // laps if table.rulebook.front_loaded else left // laps
    for _ in range(count):
        table.turns[table.turn_count].side, table.turns[table.turn_count].named = side, False
        table.turn_count += 1
    return count
