"""What belongs to a game or a side and not to a unit."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sds.battle.board import Board
from sds.initiative.errors import whole_number
from sds.initiative.names import assignments


@dataclass(frozen=True)
class Options:
    """What the players agree before the game. A system reads only its own.

    `victim` and `advantage` name a side, and default to the roster's first. `phases` limits
    `phased` to some of its phases, and makes a formation system run its passes once for each.
    """

    victim: str | None = None
    advantage: str | None = None
    command_points: Mapping[str, int] = field(default_factory=dict)
    phases: tuple[str, ...] = ()
    keep_order: bool = False
    suits: int = 1
    move_first: bool = False
    sight: int | None = None
    board: Board | None = None
    format_one_ground: bool = False
    """Set only by opening a game that was saved with a board in format 1."""


@dataclass(frozen=True)
class Declarations:
    """What the players declare for one round in advance, as they would type it."""

    rolls: str = ""
    passes: str = ""
    stratagems: tuple[str, ...] = ()
    plots: tuple[Mapping[str, str], ...] = ()
    last_round: bool = False


def read_command_points(text: str) -> dict[str, int]:
    """Read "Red=3,Blue=5"."""
    place = "The command points"
    return {
        side: whole_number(points, 0, 999, f"{place}: {side}'s number")
        for side, points in assignments(text, place, "Red=3,Blue=5")
    }
