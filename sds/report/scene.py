"""What the report draws of boards and units, as plain data that holds only what has changed."""

from typing import Any

from sds.battle.board import Board, Ground
from sds.report import anatomy
from sds.wire.boards import decode_board
from sds.wire.checks import part
from sds.wire.v1 import battle_pb2

Json = dict[str, Any]

_SIDES = {battle_pb2.ALLEGIANCE_OWN: "own", battle_pb2.ALLEGIANCE_ALLY: "ally"}
_SHOWN_TRAITS = ("immobile", "shut_down", "crippled", "stuck", "withdrawing")
_GONE = {
    "destroyed": "destroyed",
    "ejected": "abandoned",
    "retreated": "left the field",
    "pushed": "forced off the field",
}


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


def identity(unit: battle_pb2.Unit, mark: str) -> Json:
    """What never changes about a unit, from its first sighting."""
    parts = anatomy.locations(unit)
    return {
        "name": unit.name,
        "mark": mark,
        "side": _SIDES.get(unit.allegiance, "enemy"),
        "owner": unit.owner,
        "force": unit.force,
        "kind": unit.kind,
        "value": (unit.battle_value or unit.full_battle_value) * (unit.kind != "pilot"),
        "parts": [anatomy.part_name(unit, part.name) for part in parts],
        "columns": anatomy.columns(unit),
        "locations": [[part.name, *anatomy.full_numbers(part)] for part in parts],
    }


def pose(unit: battle_pb2.Unit) -> list[int] | None:
    """[x, y, facing, aim, prone], or None for a unit that is not on the board."""
    if not unit.HasField("stance") or unit.HasField("removal"):
        return None
    stance = unit.stance
    return [stance.hex.x, stance.hex.y, stance.facing % 6, stance.aim % 6, int(stance.prone)]


def condition(unit: battle_pb2.Unit) -> Json:
    """A unit's damage. `left` holds each location's armour, structure and rear armour."""
    left = [anatomy.numbers(part) for part in anatomy.locations(unit)]
    if unit.HasField("removal"):
        gone = unit.removal.cause or "other"
        fate = f"{_GONE.get(gone, 'out of the game')} in round {unit.removal.round}"
        return {"gone": gone, "value": 0, "share": 0, "left": left, "facts": [fate]}
    facts = [anatomy.health(unit)]
    facts += [f"BV {unit.battle_value:,}"] * (unit.kind != "pilot")
    facts += [f"heat {unit.heat.level}"] * unit.HasField("heat")
    facts += ["immobilised"] * (unit.kind in ("vehicle", "vtol") and not unit.mobility.walk)
    facts += [trait.replace("_", " ") for trait in _SHOWN_TRAITS if trait in unit.traits]
    facts += ["pilot unconscious"] * unit.crew.unconscious
    share = round(anatomy.share_left(unit), 2)
    value = unit.battle_value * (unit.kind != "pilot")
    return {"value": value, "share": share, "left": left, "facts": facts}
