"""What the report draws of boards and units, as plain data that holds only what has changed."""

from typing import Any

from sds.battle.board import Board, Ground
from sds.report import harm
from sds.wire.boards import decode_board
from sds.wire.checks import part
from sds.wire.v1 import battle_pb2

Json = dict[str, Any]

_SIDES = {battle_pb2.ALLEGIANCE_OWN: "own", battle_pb2.ALLEGIANCE_ALLY: "ally"}
_SHOWN_TRAITS = ("immobile", "shut_down", "crippled", "stuck", "withdrawing")


class Maps:
    """The boards of a game. Each is stored as its differences from the one before."""

    def __init__(self) -> None:
        self.boards: list[Json] = []
        self._grounds: dict[Ground, int] = {}
        self._key: str | None = None
        self._cells: list[int] = []

    @property
    def grounds(self) -> list[Json]:
        return [
            {"level": ground.level, "has": {t.name: [t.level, t.exits] for t in ground.terrains}}
            for ground in self._grounds
        ]

    def follow(self, message: battle_pb2.Board) -> None:
        """Take note of a request's board. One that was never recorded leaves the map as it is."""
        if message.hexes and message.key != self._key:
            self._key = message.key
            self._add(part("board", decode_board, message))

    def _add(self, board: Board) -> None:
        numbers = [self._grounds.setdefault(g, len(self._grounds)) for g in board.palette]
        cells = [numbers[index] for index in board.hexes]
        stored: Json = {"width": board.width, "height": board.height}
        if len(cells) == len(self._cells):
            pairs = enumerate(zip(self._cells, cells, strict=True))
            stored["changes"] = [[index, new] for index, (old, new) in pairs if old != new]
        else:
            stored["cells"] = cells
        self._cells = cells
        self.boards.append(stored)


def identity(unit: battle_pb2.Unit) -> Json:
    """What never changes about a unit."""
    return {
        "name": unit.name,
        "side": _SIDES.get(unit.allegiance, "enemy"),
        "owner": unit.owner,
        "force": unit.force,
        "kind": unit.kind,
        "value": unit.full_battle_value,
        "parts": [harm.part_name(part.name) for part in unit.locations],
        "locations": [
            [part.name, part.full_armor, part.full_structure, part.full_rear_armor]
            for part in unit.locations
        ],
    }


def pose(unit: battle_pb2.Unit) -> list[int] | None:
    """[x, y, facing, aim, prone], or None for a unit that is not on the board."""
    if not unit.HasField("stance") or unit.HasField("removal"):
        return None
    stance = unit.stance
    return [stance.hex.x, stance.hex.y, stance.facing % 6, stance.aim % 6, int(stance.prone)]


def condition(unit: battle_pb2.Unit) -> Json:
    """A unit's damage. `left` holds each location's armour, structure and rear armour."""
    left = [[part.armor, part.structure, part.rear_armor] for part in unit.locations]
    if unit.HasField("removal"):
        gone = unit.removal.cause or "other"
        return {"gone": gone, "round": unit.removal.round, "value": 0, "left": left}
    notes = [trait.replace("_", " ") for trait in _SHOWN_TRAITS if trait in unit.traits]
    return {
        "value": unit.battle_value,
        "left": left,
        "heat": unit.heat.level,
        "notes": [*notes, "pilot unconscious"] if unit.crew.unconscious else notes,
    }
