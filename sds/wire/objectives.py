"""Objectives to messages and back."""

from collections.abc import Sequence
from dataclasses import fields
from functools import lru_cache

from sds.battle.objective import Aim, Area, Objective
from sds.battle.unit import Allegiance
from sds.objectives.groups import EDGES
from sds.wire import checks, limits
from sds.wire.checks import MAX_ROUND, MalformedError, Size, between, each, name, part, remembered
from sds.wire.units import decode_allegiance
from sds.wire.v1 import battle_pb2

_MAX_OBJECTIVES = 256
_MAX_NUMBER = 1_000_000
_MAX_DEPTH = 16


def decode_objectives(
    messages: Sequence[battle_pb2.Objective], size: Size
) -> tuple[Objective, ...]:
    objectives = each("objectives", messages, _MAX_OBJECTIVES, _whole, size)
    checks.unique("objectives", "id", (objective.id for objective in objectives))
    return objectives


@lru_cache(maxsize=64)
def encode_objective(objective: Objective) -> battle_pb2.Objective:
    values = {field.name: getattr(objective, field.name) for field in fields(objective)}
    ours = values.pop("ours")
    values["allegiance"] = battle_pb2.ALLEGIANCE_OWN if ours else battle_pb2.ALLEGIANCE_ENEMY
    values["units"] = sorted(objective.units)
    values["parts"] = map(encode_objective, objective.parts)
    values["areas"] = map(_encode_area, objective.areas)
    return battle_pb2.Objective(**values)


def _encode_area(area: Area) -> battle_pb2.Area:
    place = battle_pb2.Hex(x=area.hex.x, y=area.hex.y)
    return battle_pb2.Area(hex=place, radius=area.radius, points=area.points)


@remembered(battle_pb2.Objective, entries=_MAX_OBJECTIVES)
def _whole(message: battle_pb2.Objective, size: Size) -> Objective:
    ours = decode_allegiance(message.allegiance) is not Allegiance.ENEMY
    return _objective(message, size, ours, _MAX_DEPTH)


def _objective(message: battle_pb2.Objective, size: Size, ours: bool, depth: int) -> Objective:
    checks.at_most("units", message.units, limits.MAX_UNITS)
    if message.edge and message.edge not in EDGES:
        raise MalformedError("edge", f"must be empty or one of {', '.join(EDGES)}")
    most_parts = _MAX_OBJECTIVES if depth else 0
    return Objective(
        id=name("id", message.id),
        kind=Aim(name("kind", message.kind)),
        ours=ours,
        player=name("player", message.player),
        source=name("source", message.source),
        units=frozenset(message.units),
        whole_side=message.whole_side,
        label=name("label", message.label),
        count=between("count", message.count, 0, _MAX_NUMBER),
        percent=between("percent", message.percent, 0, _MAX_NUMBER),
        by_value=message.by_value,
        edge=message.edge,
        areas=each("areas", message.areas, limits.MAX_BOARD_HEXES, _area, size),
        round=between("round", message.round, 0, MAX_ROUND),
        from_round=between("from_round", message.from_round, 0, MAX_ROUND),
        parts=each("parts", message.parts, most_parts, _objective, size, ours, depth - 1),
        worth=between("worth", message.worth, 0, _MAX_NUMBER) or 1,
        ends_game=message.ends_game,
        text=message.text[: limits.MAX_NAME_LENGTH],
        outcome=name("outcome", message.outcome),
        may_be_hidden=message.may_be_hidden,
    )


def _area(message: battle_pb2.Area, size: Size) -> Area:
    return Area(
        part("hex", checks.place, message.hex, size),
        between("radius", message.radius, 0, limits.MAX_BOARD_SIDE),
        between("points", message.points, 0, _MAX_NUMBER) or 1,
    )
