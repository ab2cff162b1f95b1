"""Finds the formations that replacing one unit of a force would give it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from sds.formations.batch import Batch
from sds.formations.corpus import LARGEST_FORCE, shipped_corpus
from sds.formations.criteria import Criterion, Formation, Quota, Requirement
from sds.formations.designs import ListedDesign
from sds.formations.facts import DesignFacts
from sds.formations.order import Offered


@dataclass(frozen=True)
class Swap:
    """With `joining` in place of `leaving` the force takes `offer`, by meeting all of `needs`."""

    offer: Offered
    leaving: DesignFacts
    joining: DesignFacts
    needs: tuple[Criterion, ...]


def swaps(force: Sequence[DesignFacts], offered: Sequence[Offered]) -> Iterator[Swap]:
    """Try every canon Mek in each seat, and yield the least drastic swap to each offer in reach.

    The work grows as the square of the force, so one larger than a company gets none.
    """
    if len(force) > LARGEST_FORCE:
        return
    recruits = _recruits()
    seats = range(len(force))
    members = np.tile(np.arange(len(force)), (len(seats), len(recruits), 1))
    for seat in seats:
        members[seat, :, seat] = len(force) + np.arange(len(recruits))
    designs = [*force, *(recruit.facts for recruit in recruits)]
    taken = Batch(designs, members.reshape(-1, len(force))).classify(offered)
    upheaval = _upheaval(force).ravel()
    for index in np.unique(taken):
        trials = np.flatnonzero(taken == index)
        seat, recruit = divmod(int(trials[upheaval[trials].argmin()]), len(recruits))
        offer, joining = offered[index], recruits[recruit].facts
        staying = [*force[:seat], *force[seat + 1 :]]
        yield Swap(offer, force[seat], joining, _needs(offer.formation, staying, joining))


@cache
def _recruits() -> tuple[ListedDesign, ...]:
    meks = shipped_corpus().designs.values()
    return tuple(design for design in meks if design.canon and design.facts.is_ground_mek)


def _upheaval(force: Sequence[DesignFacts]) -> NDArray[np.int64]:
    """Rank each recruit for each seat: a fighting Mek, the force's technology, its era, like BV."""
    listed = shipped_corpus().designs
    known = [listed[design.name] for design in force if design.name in listed]
    newest = max((design.year for design in known), default=0)
    tech_bases = {design.tech_base for design in known}
    misfit = np.array(
        [
            4 * (r.subtype == "Industrial")
            + 2 * (r.tech_base not in tech_bases)
            + (r.year > newest)
            for r in _recruits()
        ]
    )
    values = np.array([recruit.bv for recruit in _recruits()])
    leaving = [listed[design.name].bv if design.name in listed else 0 for design in force]
    distance = np.abs(values - np.array(leaving)[:, None])
    ranks: NDArray[np.int64] = misfit * (distance.max() + 1) + distance
    return ranks


def _needs(
    formation: Formation, staying: Sequence[DesignFacts], joining: DesignFacts
) -> tuple[Criterion, ...]:
    """List what the newcomer supplies that the others could not do without."""
    force = [*staying, joining]

    def shortfall(quota: Quota) -> int:
        return quota.minimum(len(force)) - sum(map(quota.criterion.met_by, staying))

    route: Sequence[Requirement] = formation.requirements
    if formation.ideal and not all(any(q.met_by(force) for q in either) for either in route):
        route = [(formation.ideal,)]
    return tuple(
        Criterion(tuple(c for q in either if shortfall(q) == 1 for c in q.criterion.checks))
        for either in route
        if min(map(shortfall, either)) == 1
    )
