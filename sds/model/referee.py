"""Keeps a game's objectives, and has them judged as each round ends."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace

from sds.battle.jit import Array
from sds.battle.objective import Objective
from sds.battle.state import Battle
from sds.model.quick.errands import errands_of
from sds.objectives.judge import Moment, Standing, judge, leaves, score
from sds.objectives.ledger import Ledger


@dataclass(frozen=True)
class Referee:
    """It sees the game as side 0 does. It never changes, so copies of a game can share one."""

    objectives: tuple[Objective, ...]
    last_round: int
    battle: Battle
    """As it was last judged."""
    standings: tuple[Standing, ...] = ()
    ledger: Ledger = field(default_factory=Ledger)

    @staticmethod
    def of(objectives: tuple[Objective, ...], last_round: int, battle: Battle) -> "Referee":
        """The game lasts at least as long as the objectives do."""
        deadlines = (leaf.round for objective in objectives for leaf in leaves(objective))
        referee = Referee(objectives, max([last_round, *deadlines]), battle)
        return referee._judging(battle, Moment.DURING)

    @property
    def score(self) -> float | None:
        """Side 0's, once the objectives have decided the game."""
        return score(self.standings)

    def shown_to(self, side: int) -> tuple[Objective, ...]:
        return tuple(one.from_the_other_side() if side else one for one in self.objectives)

    def errands(self, ids: Sequence[int]) -> Array:
        """What the quick policy is to do in the round after the one that was last judged."""
        return errands_of(replace(self.battle, round=self.battle.round + 1), self.standings, ids)

    def after_round(self, battle: Battle, both_stand: bool) -> "Referee":
        goes_on = both_stand and battle.round < self.last_round
        return self._judging(battle, Moment.ROUND_END if goes_on else Moment.GAME_END)

    def _judging(self, battle: Battle, moment: Moment) -> "Referee":
        ledger, battle = deepcopy(self.ledger), replace(battle, objectives=self.objectives)
        return replace(self, standings=judge(battle, ledger, moment), ledger=ledger, battle=battle)
