"""A game at one moment, from neither side's point of view."""

from typing import Annotated, Any, NamedTuple, cast

import numpy as np

from sds.battle.jit import Array
from sds.rules.codes import ENTRY, NONE
from sds.rules.combatant import MOST_LOADS, MOST_STEPS, MOST_TURNS, AttackRow, Combatant
from sds.rules.compiling import rule
from sds.rules.records import Many, Rough, StateRow, Wide, layout

SIDES = (0, 1)
MOST_UNITS = MOST_TURNS // 2
"""Each may have an ejected pilot, who takes a turn too."""
MOST_SCRIPTED, MOST_LOGGED, MOST_WORK, MOST_SHELLS = 512, 16384, 512, 256


class Dice(StateRow):
    keys: Annotated[Many[Wide], 2]
    rolled: Wide  # how many times they have been used
    loaded_total: int  # what two dice always show, or 0
    loaded_face: int  # what one die always shows, or 0. A pick is then of the thing in that place
    scripted: bool
    aligned: bool  # see `dice.align`
    script_length: int
    script_used: int
    script: Annotated[Many[int], MOST_SCRIPTED]
    throws: Annotated[Many[int], MOST_SCRIPTED]  # how each line of the script is to be used


class RulebookRow(StateRow):
    """`sds.battle.editions.Rulebook`, and the game's options."""

    kick_modifier: int
    punch_modifier: int
    secondary_modifiers: Annotated[Many[int], 2]  # by whether the target is ahead
    props_on_one_arm: bool
    falls_turn: bool
    front_loaded: bool
    immobile_units_move: bool
    explosion_caps: Annotated[Many[int], 2]  # without CASE and with it, or 0
    indirect_fire: bool


class TurnRow(StateRow):
    side: int
    named: bool  # whether it is only for the units that are named in it


class PilotRow(StateRow):
    """One who has ejected. It stays where it landed, and still takes a turn in each movement."""

    id: Wide
    hex: Wide
    side: int
    done: bool


class ShellRow(StateRow):
    hex: Wide
    rounds: int  # until it lands
    damage: int
    to_hit: int
    side: int
    gunner: int  # or NONE for one that a real game had in the air
    load: int
    target: int  # the enemy whose hex that was


class LogRow(StateRow):
    """`words.LineKind` says what the details are."""

    round_number: int
    phase: int
    kind: int
    unit: int
    details: Annotated[Many[int], 4]


class Leg(StateRow):
    """One step of a route, and where it leaves the unit."""

    step: int
    hex: Wide
    elevation: int
    facing: int
    prone: bool
    spent: int
    running: bool  # whether the move is a run from this step on
    roll: int  # the modifier of a piloting roll that the step calls for, or NO_ROLL
    paved: bool
    may_run: bool
    on_road: bool  # a vehicle that keeps to a road gains a point
    turns_freely: bool
    backward: bool
    advanced: bool  # whether it has left its first hex
    caught: bool  # whether it has entered an enemy's


class Task(StateRow):
    """Damage that has still to be dealt with."""

    kind: int
    location: int
    amount: int


class Tabletop(StateRow):
    """All that is on the table but the board and the units."""

    round_number: int
    last_round: int
    phase: int
    tagging: bool  # whether the targeting phase is the one after movement, in which shells land
    over: bool
    first_side: int  # the side that lost the initiative
    edges: Annotated[Many[int], 2]
    rulebook: RulebookRow
    dice: Dice
    turn: int
    turn_count: int
    turns: Annotated[Many[TurnRow], MOST_TURNS]
    interrupted: int  # the unit that has the rest of its move to make, or NONE
    declarer_count: int
    declarers: Annotated[Many[int], MOST_UNITS]  # in the order that they declared their attacks
    attacker: int  # the unit whose attack is being resolved, or NONE
    highest_id: Wide
    pilot_count: int
    pilots: Annotated[Many[PilotRow], MOST_UNITS]
    shell_count: int
    shells: Annotated[Many[ShellRow], MOST_SHELLS]
    shaken: bool  # whether a building has been damaged or landed on in this phase
    others_changed: bool  # whether a move has changed any unit but the one that made it
    logging: bool
    logged: Wide
    leg_count: int
    offer_count: Wide
    task_count: int

    # Room to work in, which a copy of the game goes without.
    route: Annotated[Many[Leg], MOST_STEPS]
    tasks: Annotated[Many[Task], MOST_WORK]
    log: Annotated[Many[LogRow], MOST_LOGGED]
    offers: Annotated[Many[AttackRow], MOST_LOADS * MOST_UNITS]


class TerrainRow(StateRow):
    """What a hex does to one sort of unit, besides what its footing says."""

    edges: int  # a bit for each edge from which the unit may deploy there
    unsteadiness: int
    bog_modifier: int  # or NO_ROLL
    water: int
    ceiling: int  # the top of whatever stands there, which a VTOL must be above
    open_ground: bool  # whether it gives a platoon no cover
    open_water: bool
    ice: bool
    magma: int
    fire: bool
    landing_ground: bool
    gave_way: bool

    # A building's. Only the first layer has its present strength.
    floors: int
    full_strength: int
    sound_strength: int  # as the phase began
    strength: int
    share_let_in: Rough


class State(NamedTuple):
    """`footing` and `terrain` have a row of hexes for each sort of unit, which is its layer. As
    many rows follow with the hexes as they will be if their ice, crust or building gives way. The
    last hex in a row of `terrain` is a bare one."""

    table: Tabletop
    units: Many[Combatant]
    grid: Array
    footing: Array
    terrain: Many[TerrainRow]


_KEPT_BYTES = cast(Any, layout(Tabletop).fields)["route"][1]


def copy_of(state: State, *, brittle: bool) -> State:
    """An independent game. The board is shared, unless it is `brittle` and so may change."""
    tables = np.empty(1, layout(Tabletop))
    tables.view(np.uint8)[:_KEPT_BYTES] = _bytes(cast(Any, state.table).base)[:_KEPT_BYTES]
    if not brittle:
        return state._replace(table=tables[0], units=_copied(state.units))
    return State(tables[0], *map(_copied, state[1:]))


def _copied(array: Any) -> Any:
    return _bytes(array).copy().view(array.dtype).reshape(array.shape)


def _bytes(array: Any) -> Array:
    """NumPy copies records a field at a time, and bytes all at once."""
    return np.frombuffer(array, np.uint8)


@rule
def note(
    table: Tabletop, kind: int, unit: Combatant, a: int = 0, b: int = 0, c: int = 0, d: int = 0
) -> None:
    """Write a line in the log."""
    if table.logging:
        if table.logged == MOST_LOGGED:
            raise OverflowError("More happened in one turn than the log holds.")
        line = table.log[table.logged]
        table.logged += 1
        line.round_number, line.phase = table.round_number, table.phase
        line.kind, line.unit, details = kind, unit.index, line.details
        details[0], details[1], details[2], details[3] = a, b, c, d


@rule
def destroy(table: Tabletop, unit: Combatant, loss: int) -> None:
    """Take a unit out of the fight. It leaves the board as the phase ends."""
    if unit.loss == NONE:
        unit.loss = loss
        note(table, ENTRY.KILL, unit, loss, table.attacker)
