"""`control`: hold a place."""

from dataclasses import replace

from sds.battle.hexes import middle
from sds.tactics.intent import Intent
from sds.tactics.play import Assignment, Play

_RADIUS = 2


def hold_the_ground(intent: Intent, assignment: Assignment) -> Intent:
    """With no hex named, the place is where the unit or its force already stands."""
    unit = assignment.unit
    if unit.stance is None:
        return intent
    holders = (unit,) if assignment.ordered_alone else (unit, *intent.comrades)
    return replace(intent, goal=middle([holder.at.hex for holder in holders]), slack=_RADIUS)


PLAY = Play(
    name="control",
    goal="Go to a hex and hold the ground around it.",
    cause="A player orders it to hold a hex.",
    signature="It spends its rounds within two hexes of the place.",
    weights={"cover": 2.0, "cohesion": 0.0},
    plan=hold_the_ground,
)
