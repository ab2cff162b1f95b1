"""A game as a JSON document, to be resumed."""

import json
from dataclasses import asdict
from typing import Any

from sds.battle.board import Board, Ground, Terrain
from sds.battle.words import Feature
from sds.initiative.errors import RuleError
from sds.initiative.game import RefereedGame, Setup
from sds.initiative.options import Declarations, Options
from sds.initiative.roster import RefereedUnit, muster
from sds.outputs import Output, begins_with

_KIND = "sds initiative game"
FORMAT = 2
SAVED_GAME = Output(
    "a saved turn-order game", begins_with(rf'\s*\{{\s*"kind": ?"{_KIND}"'), irreplaceable=True
)


def dump(game: RefereedGame) -> str:
    """Everything needed to go on with the game. It refers to no other file."""
    setup = game.setup
    document = {
        "kind": _KIND,
        "format": FORMAT,
        "system": setup.system,
        "seed": setup.seed,
        "first_round": setup.first_round,
        "own_dice": setup.own_dice,
        "roster": [unit.row() for unit in setup.units],
        "options": asdict(setup.options),
        "declared": asdict(setup.declared),
        "answers": game.answers,
    }
    return json.dumps(document, indent=1) + "\n"


def load(text: str, place: str) -> RefereedGame:
    """Resume a game from what `dump` wrote."""
    try:
        document = json.loads(text)
        if document["kind"] != _KIND:
            raise ValueError(document["kind"])
        if document["format"] > FORMAT:
            raise RuleError(
                f"it is in format {document['format']}, and this SDS reads up to format "
                f"{FORMAT}. Upgrade SDS to resume it."
            )
        return RefereedGame(_setup(document), document["answers"])
    except RuleError as error:
        raise RuleError(f"{place} cannot be resumed: {error}") from None
    except json.JSONDecodeError as error:
        raise RuleError(
            f"{place} is not a game saved by `sds initiative`, or is damaged at line "
            f"{error.lineno}: {error.msg}."
        ) from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise RuleError(
            f"{place} is not a game saved by `sds initiative`, or is damaged."
        ) from None


def _setup(document: dict[str, Any]) -> Setup:
    options, declared = document["options"], document["declared"]
    if document["format"] == 1:
        options["format_one_ground"] = options["board"] is not None
    rows = enumerate(document["roster"], 1)
    return Setup(
        document["system"],
        muster(RefereedUnit.from_row(row, f"unit {number}") for number, row in rows),
        int(document["seed"]),
        Options(
            **options | {"phases": tuple(options["phases"]), "board": _board(options["board"])}
        ),
        Declarations(**declared | {key: tuple(declared[key]) for key in ("stratagems", "plots")}),
        bool(document["own_dice"]),
        int(document["first_round"]),
    )


def _board(board: dict[str, Any] | None) -> Board | None:
    if board is None:
        return None
    palette = tuple(
        Ground(ground["level"], tuple(_terrain(**terrain) for terrain in ground["terrains"]))
        for ground in board["palette"]
    )
    hexes = tuple(board["hexes"])
    if len(hexes) != board["width"] * board["height"] or max(hexes) >= len(palette):
        raise ValueError("the map is incomplete")
    return Board(board["width"], board["height"], palette, hexes)


def _terrain(name: str, **numbers: int) -> Terrain:
    return Terrain(Feature(name), **numbers)
