"""The names of the thirteen tactics. What each does is in `sds.tactics.plays`."""

from enum import StrEnum


class Tactic(StrEnum):
    """A way for a force to fight. The first six are openings."""

    ENGAGE = "engage"
    ADVANCE = "advance"
    FLANK = "flank"
    HARASS = "harass"
    BOMBARD = "bombard"
    ENTRENCH = "entrench"
    BREAK = "break"
    CONTROL = "control"
    REGROUP = "regroup"
    REPOSITION = "reposition"
    SCREEN = "screen"
    SPOT = "spot"
    WITHDRAW = "withdraw"
