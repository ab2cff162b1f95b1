"""Explains a classification: what was met, what else would fit, and what one swap would give."""

from collections.abc import Sequence
from dataclasses import dataclass

from sds.formations.criteria import Formation, Requirement, describe
from sds.formations.facts import DesignFacts
from sds.formations.order import ORDER, offers
from sds.formations.tactic import Tactic

_MISSES = 3


@dataclass(frozen=True)
class CriterionResult:
    """One thing that the formation asks, and the units that count towards it."""

    asks: str
    met: bool
    met_by: tuple[str, ...]


@dataclass(frozen=True)
class NearMiss:
    """A formation that one swap would give.

    Replace the unit `swap` with a Mek that has all of `needs`. `example` is one that does, and that
    gives the force no formation earlier in the order.
    """

    formation: str
    tactic: Tactic
    swap: str
    needs: tuple[str, ...]
    example: str


@dataclass(frozen=True)
class Explanation:
    """Why a force has its formation.

    `ideal_role` is set where every unit has the formation's ideal role, which excuses any unmet
    criteria. `also` lists the offered formations, later in the order, that the force satisfies, and
    `withheld` those it satisfies that were not offered. `near_misses` are the few that it fails on
    fewest requirements, of those that one swap would give.
    """

    criteria: tuple[CriterionResult, ...]
    ideal_role: str | None
    also: tuple[str, ...]
    withheld: tuple[str, ...]
    near_misses: tuple[NearMiss, ...]


def explain(
    designs: Sequence[DesignFacts], formation: Formation, faction: str | None = None
) -> Explanation:
    """Explain why these ground Meks were given `formation`."""
    from sds.formations.swaps import swaps  # NumPy is slow to import

    offered = offers(faction)
    on_offer = {offer.formation.name for offer in offered}
    fitting = [p.formation.name for p in ORDER if p.formation.satisfied_by(designs)]
    ideal = formation.ideal is not None and formation.ideal.met_by(designs)
    misses = [swap for swap in swaps(designs, offered) if swap.offer.formation.name not in fitting]
    misses.sort(key=lambda swap: len(_unmet(swap.offer.formation, designs)))
    return Explanation(
        criteria=tuple(_result(either, designs) for either in formation.requirements),
        ideal_role=formation.ideal_role if ideal else None,
        also=tuple(name for name in fitting if name in on_offer and name != formation.name),
        withheld=tuple(name for name in fitting if name not in on_offer),
        near_misses=tuple(
            NearMiss(
                formation=miss.offer.formation.name,
                tactic=miss.offer.opening,
                swap=miss.leaving.name,
                needs=tuple(map(str, miss.needs)),
                example=miss.joining.name,
            )
            for miss in misses[:_MISSES]
        ),
    )


def _unmet(formation: Formation, designs: Sequence[DesignFacts]) -> list[Requirement]:
    return [r for r in formation.requirements if not any(quota.met_by(designs) for quota in r)]


def _result(requirement: Requirement, designs: Sequence[DesignFacts]) -> CriterionResult:
    met = [quota for quota in requirement if quota.met_by(designs)]
    counting = (d.name for d in designs if any(q.criterion.met_by(d) for q in met or requirement))
    return CriterionResult(describe(requirement, len(designs)), bool(met), tuple(counting))
