"""`engage`: the plain fight, with the scorer's weights as they are."""

from sds.tactics.play import Play

PLAY = Play(
    name="engage",
    goal="Fight at the range that favours the force, with its fire on one target.",
    cause="It is the opening, the force has no formation, its formation is disabled, or a player "
    "orders it.",
    signature="None: the others are measured against it.",
)
