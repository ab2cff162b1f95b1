"""Learns from the moves that MegaMek refuses, so that a unit is never refused one kind twice.

A kind is a few words, such as "jump into woods 1" or "run". An order is of many kinds, and a
refusal is blamed on the narrowest that fits. A second refusal within a wider kind bars that.
"""

from collections.abc import Iterator

import numpy as np

from sds.battle.board import Ground
from sds.battle.hexes import FACINGS, Hex
from sds.battle.moves import Moves
from sds.battle.orders import MoveOrder
from sds.battle.poses import Pace
from sds.battle.state import Battle, Rejection, Turn
from sds.battle.structures import is_indoors
from sds.battle.terrain import cells, distances
from sds.battle.unit import Unit
from sds.battle.words import WAYS, Feature, Step, Trait
from sds.planner.briefing import Briefing
from sds.tactics.memory import Memory, Refusal

_MOST_A_UNIT = 24
_STATES = (Trait.STUCK, Trait.HIDDEN, Trait.IMMOBILE, Trait.HULL_DOWN, Trait.SWARMED)
_BESIDE_THE_POINT = (Feature.SMOKE, Feature.MINEFIELD, Feature.FOLIAGE_HEIGHT)
_WEARS_AWAY = (Feature.BUILDING_STRENGTH, Feature.BRIDGE_STRENGTH)
_TURNS = {Step.LEFT: -1, Step.RIGHT: 1}
_NEVER_BARRED = (Step.FORWARD, *_TURNS)
"""Without these a unit could not move at all, so they are barred only on one kind of ground."""


def learn_refusals(turn: Turn, memory: Memory) -> None:
    """Note in the memory each move that has been refused in this turn."""
    battle = turn.battle
    memory.refusals = {
        number: refusals
        for number, refusals in memory.refusals.items()
        if number in battle.by_id and battle.by_id[number].in_play
    }
    for rejection in turn.rejected:
        unit = battle.by_id.get(rejection.unit)
        if unit and unit.on_board:
            known, now = memory.refusals.get(unit.id, ()), _circumstances(battle, unit)
            kind, wider = _blame(battle, unit, rejection)
            again = any(old.circumstances == now and old.wider == wider for old in known)
            refusal = Refusal(now, wider if again and wider not in _NEVER_BARRED else kind, wider)
            memory.refusals[unit.id] = tuple(dict.fromkeys((*known, refusal)))[-_MOST_A_UNIT:]


def was_refused(briefing: Briefing, unit: Unit, order: MoveOrder) -> bool:
    """Whether MegaMek has refused the unit such an order in the circumstances that it is in."""
    barred = _barred(briefing, unit)
    return bool(barred) and not barred.isdisjoint(_kinds(briefing.battle, unit, order, False))


def unrefused(briefing: Briefing, unit: Unit, moves: Moves) -> Moves:
    """The moves that are of no kind that has been refused. Standing still is always among them."""
    if not (barred := _barred(briefing, unit)):
        return moves
    paces = moves.poses["pace"]
    allowed = [
        barred.isdisjoint(_kinds(briefing.battle, unit, moves.order(index), pace == Pace.RUN))
        for index, pace in enumerate(paces.tolist())
    ]
    return moves.only(np.array(allowed) | (paces == Pace.STILL))


def _barred(briefing: Briefing, unit: Unit) -> set[str]:
    known = briefing.command.memory.refusals.get(unit.id, ())
    now = _circumstances(briefing.battle, unit) if known else ""
    return {refusal.kind for refusal in known if refusal.circumstances == now}


def _circumstances(battle: Battle, unit: Unit) -> str:
    stance, others = unit.at, (*battle.friends, *battle.enemies)
    holding = {
        "prone": stance.prone,
        "above the ground": stance.elevation > 0,
        "below the surface": stance.elevation < 0,
        "indoors": is_indoors(battle.board, unit),
        "interrupted": unit.mobility.spent > 0,
        "sharing a hex": any(other is not unit and other.at.hex == stance.hex for other in others),
        **{state.value: state in unit.traits for state in _STATES},
    }
    return ", ".join([unit.mobility.mode, *(name for name, holds in holding.items() if holds)])


def _blame(battle: Battle, unit: Unit, rejection: Rejection) -> tuple[str, str]:
    """The narrow kind and the wide kind of what was refused."""
    order, legal = rejection.move, rejection.legal_steps
    if order.jump or order.ram is not None or legal >= len(order.steps):
        return next(_endings(battle, unit, order))
    *before, (step, ground) = list(_steps(battle, unit, order))[: legal + 1]
    if rejection.points > unit.mobility.walk and (step in WAYS or step in _TURNS):
        crossed = [ground, *(earlier for _, earlier in reversed(before))]
        return f"run {next(filter(None, crossed), '')}".strip(), "run"
    if (step, ground) in before:
        return f"step {legal + 1}", step
    return _narrowly(unit, step, ground), step


def _narrowly(unit: Unit, step: Step, ground: str) -> str:
    """With no ground to blame, a step that it cannot do without is tried again at another speed."""
    if ground and step is Step.FORWARD:
        return f"go {ground}"
    if ground or step in _NEVER_BARRED:
        return f"{step} {ground or f'with {unit.mobility.walk} points'}"
    return step


def _kinds(battle: Battle, unit: Unit, order: MoveOrder, running: bool) -> Iterator[str]:
    for number, (step, ground) in enumerate(_steps(battle, unit, order), start=1):
        yield from (step, _narrowly(unit, step, ground), f"step {number}")
        yield f"go {ground}"  # what it may not enter ahead, it may not back into
        if running:
            yield from ("run", f"run {ground}")
    for ending in _endings(battle, unit, order):
        yield from ending


def _steps(battle: Battle, unit: Unit, order: MoveOrder) -> Iterator[tuple[Step, str]]:
    """Each step, with whatever is special about the ground that it crosses."""
    place, facing = unit.at.hex, unit.at.facing
    for step in order.steps:
        facing, start = facing + _TURNS.get(step, 0), place
        if step in WAYS:
            place = place.step((facing + WAYS.index(step)) % FACINGS)
        yield step, _crossing(battle, start, place) if step in WAYS else ""


def _endings(battle: Battle, unit: Unit, order: MoveOrder) -> Iterator[tuple[str, str]]:
    """The narrow and the wide kinds of how a move ends, the likeliest to be refused first."""
    start, end = unit.at.hex, order.destination or unit.at.hex
    if order.ram is not None:
        attack = "fall upon" if order.jump else "charge"
        yield f"{attack} {order.ram}", attack
    for deed, rider in (("load", order.load), ("unload", order.unload)):
        if rider is not None:
            yield f"{deed} {rider} in {end}", deed
    if order.jump:
        yield (
            f"jump {_crossing(battle, start, end) or _obstacle(battle, start, end)}".strip(),
            "jump",
        )
    yield f"end in {end}", f"end in {_words(battle.board[end]) or end}"


def _crossing(battle: Battle, start: Hex, end: Hex) -> str:
    if start not in battle.board or end not in battle.board:
        return "off the board"
    here, there = battle.board[start], battle.board[end]
    if any(unit.at.hex == end for unit in (*battle.friends, *battle.enemies)):
        return "into another's hex"
    words = [f"into {into}"] if (into := _words(there)) else []
    if not words and (out_of := _words(here)):
        words.append(f"out of {out_of}")
    if rise := there.level - here.level:
        words.append(f"{rise:+} levels")
    return ", ".join(words)


def _obstacle(battle: Battle, start: Hex, end: Hex) -> str:
    board, leap = battle.board, start.distance(end)
    grid, places = cells(board), np.arange(len(board.hexes))
    way = sum(distances(grid, board.index(place), places) for place in (start, end))
    under = (board[board.hex_at(index)] for index in places[way == leap])
    high = (Feature.BUILDING, Feature.IMPASSABLE)
    rises = any(g.level > board[start].level or any(map(g.find, high)) for g in under)
    return "over an obstacle" if rises else ""


def _words(ground: Ground) -> str:
    left_out = (*_BESIDE_THE_POINT, *_WEARS_AWAY)
    return " and ".join(f"{t.name} {t.level}" for t in ground.terrains if t.name not in left_out)
