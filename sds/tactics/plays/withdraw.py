"""`withdraw`: leave the board."""

from dataclasses import replace

from sds.tactics.intent import Intent
from sds.tactics.play import Assignment, Play


def make_for_the_edge(intent: Intent, assignment: Assignment) -> Intent:
    return replace(intent, exit=assignment.way_out)


PLAY = Play(
    name="withdraw",
    goal="Leave by an edge, keeping front armour to the enemy where that costs little.",
    cause="A player orders it to flee, its mission has a destination edge, or all its units are "
    "crippled under forced withdrawal.",
    signature="Its units leave the board alive.",
    weights={"fire_dealt": 0.4, "kicks": 0.3, "reach": 0.0, "cohesion": 0.0, "cover": 0.0},
    plan=make_for_the_edge,
)
