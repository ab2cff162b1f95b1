"""What must be remembered of a game's objectives. It is stored as part of the bot's memory."""

from dataclasses import dataclass, field
from typing import NamedTuple

from sds.battle.objective import Objective
from sds.battle.state import Battle


class Statement(NamedTuple):
    """An objective in a person's words."""

    text: str
    player: str = ""
    ours: bool = True
    """Whether the objective is that of the bot's side."""


class Settled(NamedTuple):
    """How an objective ended, and in which round."""

    met: bool
    round: int


@dataclass(slots=True)
class Ledger:
    # The objectives that have been read from words.
    given: tuple[Objective, ...] = ()
    # All the words that have been accepted, whatever became of them.
    told: tuple[Statement, ...] = ()
    # Words that wait for the game to start, or for a unit that they name to be seen.
    waiting: tuple[Statement, ...] = ()
    # The ids of the battle's objectives that have been said back, or declared unreadable.
    heard: frozenset[str] = frozenset()
    # By objective and round, the points scored by its holder and by the other side.
    points: dict[str, dict[int, tuple[int, int]]] = field(default_factory=dict)
    # The edge that each unit was last nearest, for those that leave by an edge that is not told.
    edges: dict[int, str] = field(default_factory=dict)
    settled: dict[str, Settled] = field(default_factory=dict)


def in_force(battle: Battle, ledger: Ledger) -> tuple[Objective, ...]:
    """Every objective that is played for: the battle's own, then those given in words."""
    return tuple(one for one in (*battle.objectives, *ledger.given) if one.readable)
