"""Turn-order systems: `referee` orders one round, and `Game` runs a whole game."""

from sds.initiative.errors import RuleError
from sds.initiative.game import Game, Setup
from sds.initiative.options import Declared, Options
from sds.initiative.roster import Unit, muster
from sds.initiative.rounds import Round, Step
from sds.initiative.systems import SYSTEMS, referee

__all__ = [
    "SYSTEMS",
    "Declared",
    "Game",
    "Options",
    "Round",
    "RuleError",
    "Setup",
    "Step",
    "Unit",
    "muster",
    "referee",
]
