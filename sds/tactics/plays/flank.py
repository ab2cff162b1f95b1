"""`flank`: go round the enemy."""

from collections.abc import Sequence

from sds.battle.dice import odds
from sds.battle.gunnery import side_facing
from sds.battle.hit_tables import Side
from sds.tactics.evidence import PERCENT, OpeningMeasure, Round
from sds.tactics.play import AS_AN_OPENING, Play


def share_on_side_or_rear(rounds: Sequence[Round]) -> float | None:
    hits = [
        (odds(shot.to_hit), side_facing(shot.attacker, shot.target))
        for now in rounds
        for shot in now.shots
    ]
    total = sum(chance for chance, _ in hits)
    flanking = sum(chance for chance, side in hits if side is not Side.FRONT)
    return PERCENT * flanking / total if total else None


PLAY = Play(
    name="flank",
    goal="Move out to one side together, then turn in on the enemy's sides and backs.",
    cause=AS_AN_OPENING,
    signature="A larger share of its hits strike side or rear.",
    weights={"flanking": 1.0, "swing": 1.0, "approach": 0.8},
    opening_measures=(OpeningMeasure("% of hits on side or rear", share_on_side_or_rear),),
)
