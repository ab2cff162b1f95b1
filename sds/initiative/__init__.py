"""Turn-order systems: `referee` orders one round, and `RefereedGame` runs a whole game."""

from sds.initiative.errors import RuleError
from sds.initiative.game import RefereedGame, Setup
from sds.initiative.options import Declarations, Options
from sds.initiative.roster import RefereedUnit, muster
from sds.initiative.rounds import OrderedRound, TurnStep
from sds.initiative.systems import SYSTEMS, referee

__all__ = [
    "SYSTEMS",
    "Declarations",
    "Options",
    "OrderedRound",
    "RefereedGame",
    "RefereedUnit",
    "RuleError",
    "Setup",
    "TurnStep",
    "muster",
    "referee",
]
