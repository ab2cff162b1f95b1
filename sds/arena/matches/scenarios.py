"""The six kinds of scenario. One side, the holder, has an objective, and the other opposes it."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from sds.formations.corpus import shipped_corpus

EVERY_KIND = "all"
_WATERY = ("Lake", "River", "City", "Heavy Forest")
"""Words in the names of the boards that a column of trucks may be unable to cross."""
_WITHIN = 0.04  # of the Battle Value that is wanted
_TRUCK = "Heavy Tracked APC (Standard)"


@dataclass(frozen=True)
class Meks:
    """So many Meks, each within limits of Battle Value and of walking speed."""

    count: int
    least_value: int = 900
    most_value: int = 1700
    least_walk: int = 4
    most_walk: int = 6


@dataclass(frozen=True)
class ScenarioKind:
    objective: str
    holder: Meks
    opponent: Meks
    odds: float
    """The Battle Value of the opponent's Meks, as a multiple of the holder's."""
    edges: tuple[str, str] = ("N", "S")
    sheets: int = 1
    trucks: int = 0
    commander: bool = False
    """Whether the opponent's first Mek is a force of its own."""


SCENARIOS = {
    "convoy": ScenarioKind(
        "get 2 of Convoy off the east edge by round 10",
        Meks(3),
        Meks(3),
        odds=0.95,
        edges=("W", "E"),
        sheets=2,
        trucks=4,
    ),
    "breakthrough": ScenarioKind(
        "get 3 units off the east edge by round 9",
        Meks(4, 500, 1100, 5, 6),
        Meks(4, 700, 1900),
        odds=1.4,
        edges=("W", "E"),
        sheets=2,
    ),
    "assassination": ScenarioKind(
        "kill Command by round 8", Meks(4), Meks(3, 700), odds=0.8, commander=True
    ),
    "holding": ScenarioKind("hold 0309, 0809 and 1409 by round 7", Meks(3), Meks(3), odds=1.0),
    "survival": ScenarioKind(
        "survive with 2 units until round 8", Meks(3, 600, 1200), Meks(4), odds=2.2
    ),
    "withdrawal": ScenarioKind(
        "get 2 units off the south edge from round 6 by round 9",
        Meks(3, 600, 1300, 4, 5),
        Meks(4),
        odds=1.55,
        edges=("CENTER", "N"),
    ),
}


def kind_of(scenario: str, pair: int) -> str:
    """The kind of one pair of a match's games."""
    return list(SCENARIOS)[pair % len(SCENARIOS)] if scenario == EVERY_KIND else scenario


def draw_sheets(kind: ScenarioKind, boards: Sequence[str], dice: random.Random) -> tuple[str, ...]:
    dry = [board for board in boards if not any(word in board for word in _WATERY)]
    return tuple(dice.sample(dry, kind.sheets))


def draw_forces(
    kind: ScenarioKind, meks: Sequence[str], dice: random.Random
) -> tuple[dict[str, tuple[str, ...]], dict[str, tuple[str, ...]]]:
    """The holder's forces and the opponent's, by name."""
    designs = shipped_corpus().units
    pools = [
        [
            name
            for name in meks
            if wanted.least_value <= designs[name].bv <= wanted.most_value
            and wanted.least_walk <= designs[name].facts.walk <= wanted.most_walk
        ]
        for wanted in (kind.holder, kind.opponent)
    ]
    while True:
        ours = tuple(dice.choices(pools[0], k=kind.holder.count))
        theirs = tuple(dice.choices(pools[1], k=kind.opponent.count))
        own, other = (sum(designs[name].bv for name in side) for side in (ours, theirs))
        if abs(other / (own * kind.odds) - 1) <= _WITHIN:
            break
    convoy = {"Convoy": (_TRUCK,) * kind.trucks} if kind.trucks else {}
    guarded = {"Guard": theirs[1:], "Command": theirs[:1]}
    return {"Alpha": ours, **convoy}, guarded if kind.commander else {"Bravo": theirs}
