"""`bombard`: fight from afar."""

from collections.abc import Sequence

from sds.tactics.evidence import OpeningMeasure, Round, mean
from sds.tactics.play import AS_AN_OPENING, Play, SoughtRange


def range_of_shots(rounds: Sequence[Round]) -> float | None:
    shots = (shot for now in rounds for shot in now.shots)
    return mean(shot.attacker.at.hex.distance(shot.target.at.hex) for shot in shots)


def indirect_shots(rounds: Sequence[Round]) -> float:
    return sum(shot.indirect for now in rounds for shot in now.shots)


PLAY = Play(
    name="bombard",
    goal="Stay far off or behind cover, and use indirect fire and artillery.",
    cause=AS_AN_OPENING,
    signature="Its shots are longer, and some are indirect.",
    weights={"standoff": 2.0, "indirect": 1.8},
    sought_range=SoughtRange.LONGEST,
    patience=3,
    opening_measures=(
        OpeningMeasure("range of its shots", range_of_shots),
        OpeningMeasure("indirect shots", indirect_shots),
    ),
)
