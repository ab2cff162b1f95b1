"""Puts entrants in order by their rolls, and rolls off ties."""

from collections.abc import Callable, Sequence

from sds.initiative.dice import DiceThrow
from sds.initiative.rounds import InitiativeEntrant, Standing
from sds.initiative.table import Table


def rolled(
    table: Table, entrant: InitiativeEntrant, dice: DiceThrow, modifier: int = 0
) -> Standing:
    """An entrant's initiative roll."""
    return Standing(entrant, dice.label, table.roll(entrant, dice), modifier)


def rank(
    standings: Sequence[Standing],
    tie_break: Callable[[Standing], int],
    score: Callable[[Standing], int] = lambda standing: standing.total,
) -> list[Standing]:
    """Lowest score first. Those who tie score again by `tie_break` until none do."""
    ranked: list[Standing] = []
    unsettled = _tiers(standings, score)
    while unsettled:
        tier = unsettled.pop()
        if len(tier) == 1:
            ranked += tier
        else:
            unsettled += _tiers(tier, tie_break)
    return ranked


def _tiers(standings: Sequence[Standing], score: Callable[[Standing], int]) -> list[list[Standing]]:
    tiers: dict[int, list[Standing]] = {}
    for standing in standings:
        tiers.setdefault(score(standing), []).append(standing)
    return [tiers[value] for value in sorted(tiers, reverse=True)]


def roll_off(table: Table, dice: DiceThrow) -> Callable[[Standing], int]:
    """A tie-break by a bare roll, which is noted in the standing."""

    def again(standing: Standing) -> int:
        roll = table.roll(standing.entrant, dice, "a tie")
        standing.tie_breaks.append(roll)
        return roll

    return again
