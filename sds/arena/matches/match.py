"""The terms of a match. With a game's number, they settle all but MegaMek's dice."""

from dataclasses import dataclass
from enum import StrEnum

from sds.arena.matches.contenders import Contender, parse_contender
from sds.battle.words import Edition
from sds.initiative.hosted import TurnOrder

_GAMES_A_SEED = 100_000


class Engine(StrEnum):
    """What referees the games."""

    MEGAMEK = "megamek"
    MODEL = "model"


@dataclass(frozen=True)
class Match:
    """Scores are `bot`'s. In a duel both sides get the same `lances`, with `vehicles` in each."""

    bot: str = "sds"
    against: str = "princess"
    pool: str = "test"
    seed: int = 1
    lances: int = 1
    vehicles: int = 0
    sheets: int = 0  # 0 is one, and two in every tenth pair
    opening: str = ""  # empty for each in turn
    rounds: int = 30
    fallbacks: bool = True
    random_options: bool = False
    initiative: str = ""
    audit: bool = False
    force: tuple[tuple[str, ...], ...] = ()  # lances to field in place of drawn ones
    engine: Engine = Engine.MEGAMEK
    edition: Edition = Edition.TOTAL_WARFARE  # the model's; MegaMek plays its own
    dice: int = 0  # the model's; another number rolls the same games afresh
    mixed: bool = False  # Meks, vehicles, a VTOL and troops, with every other pair in a city
    extra: int = 0  # copies of the first lance's units, for `against` alone
    unlike: bool = False  # each side draws Meks of its own, for every four games
    evening: bool = False  # each side has five to eight units of its own, on two to four sheets
    extra_value: int = 0  # in an evening game, the percent of Battle Value that `against` has more
    scenario: str = ""  # a kind of scenario, or all of them in turn
    objective: str = ""  # `bot`'s, in words

    @property
    def contenders(self) -> tuple[Contender, Contender]:
        return parse_contender(self.bot), parse_contender(self.against)

    def turn_order(self, number: int) -> TurnOrder:
        """The referee of one game's turns, in a match with an `initiative` system."""
        return TurnOrder(self.initiative, self.seed * _GAMES_A_SEED + number)
