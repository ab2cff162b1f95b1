"""Turns the lines that the rules have written into events, when somebody asks for them."""

from collections.abc import Sequence
from typing import cast

from sds.battle.jit import Array
from sds.battle.state import Phase
from sds.battle.words import Blow
from sds.model import events
from sds.model.position import GamePosition, Piece
from sds.rules.codes import NONE, PLACES, words
from sds.rules.words import Effect, LineKind, Loss, RollReason, Source

_RAMS = {LineKind.CHARGE: "charge", LineKind.DEATH_FROM_ABOVE: "death from above"}


def take_lines(position: GamePosition) -> Array:
    """Empty the table's log, and return what it held."""
    table = position.state.table
    lines: Array = cast(Array, table.log)[: table.logged].copy()
    table.logged = 0
    return lines


def events_in(lines: Array, pieces: Sequence[Piece]) -> list[events.Event]:
    return [
        events.Event(
            number,
            words(Phase)[phase],
            _happening(words(LineKind)[kind], pieces[unit], pieces, *details.tolist()),
        )
        for number, phase, kind, unit, details in lines.tolist()
    ]


def _happening(
    entry: LineKind, piece: Piece, pieces: Sequence[Piece], a: int, b: int, c: int, d: int
) -> events.Happening:
    unit, parts, components = piece.id, PLACES, piece.design.internals.components
    match entry:
        case LineKind.SHOT:
            return events.Attack(unit, pieces[a].id, piece.design.loads[b][0].name, c, d)
        case LineKind.BLOW:
            return events.Attack(unit, pieces[a].id, words(Blow)[b], c, d)
        case LineKind.CHARGE | LineKind.DEATH_FROM_ABOVE:
            return events.Attack(unit, pieces[a].id, _RAMS[entry], c, d)
        case LineKind.HIT:
            return events.Hit(unit, parts[a], b, words(Source)[c])
        case LineKind.COMPONENT_HIT:
            return events.Critical(unit, parts[a], components[b].name or components[b].kind)
        case LineKind.CRITICAL:
            return events.Critical(unit, parts[a], words(Effect)[b].value)
        case LineKind.LOCATION_LOST | LineKind.LOCATION_FLOODED:
            return events.LocationLost(unit, parts[a], entry is LineKind.LOCATION_FLOODED)
        case LineKind.EXPLOSION:
            name = Effect.AMMUNITION.value if b == NONE else components[b].name
            return events.Explosion(unit, parts[a], name, c)
        case LineKind.FALL:
            return events.Fall(unit, words(RollReason)[a].value)
        case LineKind.PILOT_HURT:
            return events.PilotHurt(unit, a, bool(b))
        case LineKind.SHUTDOWN:
            return events.Shutdown(unit)
        case LineKind.KILL:
            return events.Kill(unit, words(Loss)[a], None if b == NONE else pieces[b].id)
