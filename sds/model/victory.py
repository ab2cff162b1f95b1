"""Who has won."""

from dataclasses import dataclass

DRAWN_WITHIN = 0.1


@dataclass(frozen=True, slots=True)
class Remains:
    """What a side has left."""

    units: int
    battle_value: int


def score_of(ours: Remains, theirs: Remains) -> float:
    """A win is the last side standing, or the one with clearly more Battle Value left."""
    if bool(ours.units) != bool(theirs.units):
        return float(bool(ours.units))
    lead = ours.battle_value - theirs.battle_value
    if abs(lead) <= DRAWN_WITHIN * max(ours.battle_value, theirs.battle_value):
        return 0.5
    return float(lead > 0)
