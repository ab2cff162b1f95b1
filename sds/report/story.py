"""Picks the rounds on which a game turned."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sds.phrases import series
from sds.report.scene import Json
from sds.report.sides import ReportNames

_MOST_TURNING_POINTS = 3
_LEAST_SWING = 0.05
"""In the chance of winning, or else as a share of the Battle Value that a side began with."""


@dataclass
class RoundToll:
    """What a round cost. Pairs are the bot's side, then the enemy's."""

    round: int
    step: int
    """The step that shows most of it."""
    value_lost: list[int] = field(default_factory=lambda: [0, 0])
    units_lost: list[str] = field(default_factory=list)


def turning_points(
    tolls: Sequence[RoundToll],
    names: ReportNames,
    fielded: int,
    chances: Mapping[int, tuple[float, float]],
) -> list[Json]:
    """`chances` has the bot's chance of winning before and after each round, if it is known."""

    def swing(toll: RoundToll) -> float:
        if chances:
            before, after = chances.get(toll.round, (0, 0))
            return abs(after - before)
        ours, theirs = toll.value_lost
        return 2 * abs(ours - theirs) / max(fielded, 1)

    largest = sorted(tolls, key=swing, reverse=True)[:_MOST_TURNING_POINTS]
    return [
        {"round": toll.round, "step": toll.step, "text": _told(toll, names, chances)}
        for toll in sorted(largest, key=lambda toll: toll.round)
        if swing(toll) >= _LEAST_SWING
    ]


def _told(toll: RoundToll, names: ReportNames, chances: Mapping[int, tuple[float, float]]) -> str:
    ours, theirs = toll.value_lost
    text = f"{names.ours} lost {ours:,} Battle Value and {names.theirs} {theirs:,}."
    if lost := toll.units_lost:
        text = f"{series(lost)} {'was' if len(lost) == 1 else 'were'} lost."
    if toll.round in chances:
        before, after = chances[toll.round]
        went = "rose" if after > before else "fell"
        text += f" {names.ours}'s estimated chance {went} from {before:.0%} to {after:.0%}."
    return text
