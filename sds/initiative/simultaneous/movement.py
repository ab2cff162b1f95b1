"""The movement phase: initiative, then every plot a hex at a time, heaviest class first."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sds.battle.hexes import FACING_NAMES
from sds.formations.facts import WeightClass
from sds.initiative.dice import TWO_D6
from sds.initiative.errors import RuleError
from sds.initiative.ranking import rank, roll_off, rolled
from sds.initiative.roster import RefereedUnit, bonus_of
from sds.initiative.rounds import InitiativeEntrant, Position, TurnStep
from sds.initiative.simultaneous import reactions
from sds.initiative.simultaneous.battlefield import Battlefield
from sds.initiative.simultaneous.collisions import collide, unstack
from sds.initiative.simultaneous.format_one import FormatOneMap
from sds.initiative.simultaneous.mistakes import run_out
from sds.initiative.simultaneous.paths import Leg, Mode
from sds.initiative.simultaneous.plots import Mek, read_plots
from sds.initiative.simultaneous.terrain import Map
from sds.initiative.superiority import interleave, spread
from sds.initiative.table import Question, Table

_TACTICS = "tactics"


def simultaneous(table: Table) -> None:
    """Run the plots or, without any, give the order that each step follows."""
    rows = table.declared.plots or _ask_for_plots(table)
    ground = (FormatOneMap if table.options.format_one_ground else Map)(table.options.board)
    meks = read_plots(rows, table.acting, ground) if rows else []
    reactions.carry_arcs(meks, table.memory.arcs)
    table.seat(
        "side or unit", [*map(InitiativeEntrant, table.sides), *(mek.entrant for mek in meks)]
    )
    table.check_unused_rolls(lambda _: TWO_D6)
    _roll_initiative(table)
    if not meks:
        table.rule("Each line moves one Mek one hex. Repeat until every plot has run out.")
        table.steps += [TurnStep(side, phase=w.label) for w, side, _ in _turns(table, table.acting)]
        return
    field = Battlefield(table, ground, meks)
    while any(mek.legs for mek in meks):
        _run_step(field)
    unstack(field)
    field.step = 0
    for mek in meks:
        if limit := reactions.fire_phase_limit(mek):
            field.tell("fire phase", limit, mek, secret=True)
    table.positions = [_position(mek) for mek in field.standing()]
    table.memory.arcs = {(mek.side, mek.name): mek.arc for mek in meks}
    lost = {mek.unit for mek in meks if mek.destroyed}
    table.units = [unit for unit in table.units if unit not in lost]


def _ask_for_plots(table: Table) -> Sequence[Mapping[str, str]]:
    """The answer is the rows as JSON, so that a saved game holds them."""
    question = Question(None, f"The plots for round {table.number}?", topic="plots")
    if not (table.players and (answer := table.players(question))):
        return ()
    try:
        return [{key: cell.strip() for key, cell in row.items()} for row in json.loads(answer)]
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise RuleError("The plots must be a JSON list of objects that hold text.") from None


def _roll_initiative(table: Table) -> None:
    again = roll_off(table, TWO_D6)
    table.standings = rank(
        [
            rolled(table, InitiativeEntrant(side), TWO_D6, bonus_of(us))
            for side, us in table.sides.items()
        ],
        lambda standing: again(standing) + standing.modifier,
    )
    winner = table.standings[-1].entrant.side
    planned = "first" if table.options.move_first else "last"
    prompt = "You have the initiative. Move first or last in every weight class?"
    choice = table.choose(winner, prompt, ("first", "last"), planned)
    if choice == "first":
        table.standings.insert(0, table.standings.pop())
    table.rule(f"{winner} has the initiative and moves {choice} in each weight class.")


def _turns(
    table: Table, units: Sequence[RefereedUnit]
) -> Iterator[tuple[WeightClass, str, dict[str, RefereedUnit]]]:
    """Each turn of one step, with that side's units of the class by name."""
    classes: dict[WeightClass, dict[str, dict[str, RefereedUnit]]] = {}
    for unit in units:
        weight = WeightClass(unit.weight or 0)
        classes.setdefault(weight, {}).setdefault(unit.side, {})[unit.name] = unit
    sides = [standing.entrant.side for standing in table.standings]
    for weight in sorted(classes, reverse=True):
        counts = [(side, len(classes[weight].get(side, ()))) for side in sides]
        for side in interleave(counts, spread):
            yield weight, side, classes[weight][side]


def _run_step(field: Battlefield) -> None:
    field.step += 1
    since = field.moves
    meks = {mek.unit: mek for mek in field.meks if mek.legs}
    for weight, side, waiting in _turns(field.table, list(meks)):
        if mek := _pick(field, side, [meks[unit] for unit in waiting.values()]):
            del waiting[mek.name]
            if mek.change and mek.change[0] == field.step and mek.has_tactics_roll:
                field.replan(mek, mek.change[1])
            if mek.legs:
                _advance(field, mek, weight)
    collide(field, since)


def _pick(field: Battlefield, side: str, waiting: list[Mek]) -> Mek | None:
    """The side's next Mek to move. A player may first spend tactics rolls."""
    table = field.table
    while ready := {mek.name: mek for mek in waiting if mek.legs}:
        first = next(iter(ready))
        if table.players is None:
            return ready[first]
        able = {m.name: m for m in field.meks if m.side == side and m.legs and m.has_tactics_roll}
        options = [*ready, *[_TACTICS] * bool(able)]
        refusal = {_TACTICS: "each pilot has one tactics roll a turn, while still moving."}
        prompt = f"Step {field.step}: which Mek moves a hex?"
        answer = table.choose(side, prompt, options, first, refusal) if options[1:] else first
        if answer in ready:
            return ready[answer]
        mek = able[table.pick(side, "Whose plot changes?", able) or ""]
        prompt = f"{mek.name}'s new path from {mek.hex}, facing {FACING_NAMES[mek.facing]}?"
        path = table.players(Question(side, f"{prompt} ('stop' ends it here)", topic="path"))
        if path:
            field.replan(mek, "" if path.lower() == "stop" else path)
    return None


def _advance(field: Battlefield, mek: Mek, weight: WeightClass) -> None:
    """Run one leg, as far as the Mek's points go."""
    origin, leg = mek.hex, mek.legs.pop(0)
    done: Leg = []
    for move in leg:
        if len(move.points) > mek.points:
            break
        mek.points -= len(move.points)
        done.append(move)
        if move.is_arc:
            reactions.widen(mek, move.order)
            continue
        if move.enters:
            mek.trail.append(mek.hex)
            mek.heading = (move.facing + 3 * (move.order == "B")) % 6
            field.moves += 1
            mek.moved_at = field.moves
        mek.turns += not move.enters
        mek.hex, mek.facing = move.hex, move.facing
        if mek.trail or mek.turns > 1:
            mek.arc = frozenset()
    unpaid = [*leg[len(done) :], *(move for later in mek.legs for move in later)]
    landing_short = mek.mode is Mode.JUMP and not mek.points and mek.will_leave
    if done:
        mek.last_leg = done
        field.look_around(mek)
        _record(field, mek, weight, origin != mek.hex)
        if not done[0].is_arc:
            reactions.react(field, mek, origin)
    halted = mek.prone or (not mek.legs and len(done) == len(leg))
    if not halted and (len(done) < len(leg) or landing_short):
        run_out(field, mek, unpaid)


def _record(field: Battlefield, mek: Mek, weight: WeightClass, entered: bool) -> None:
    readers = frozenset(mek.seen_by)
    note = f"{'enters' if entered else 'turns in'} {mek.hex}, facing {FACING_NAMES[mek.facing]}"
    if mek.last_leg[0].is_arc:
        readers = frozenset({mek.side})
        note = f"covers {' '.join(reactions.arc_names(mek.arc))} from {mek.hex}"
        note += ", by a torso twist" * reactions.is_twisted(mek)
    field.table.steps.append(
        TurnStep(mek.side, None, mek.name, weight.label, field.step, note=note, seen_by=readers)
    )


def _position(mek: Mek) -> Position:
    own: dict[str, Any] = {
        "mode": mek.mode.value,
        "hexes": len(mek.trail),
        "heat": mek.heat or None,
        "arc": reactions.arc_names(mek.arc),
        "torso_twist": reactions.is_twisted(mek),
    }
    facing = FACING_NAMES[mek.facing]
    return Position(
        mek.side, mek.name, str(mek.hex), facing, mek.prone, own, frozenset(mek.seen_by)
    )
