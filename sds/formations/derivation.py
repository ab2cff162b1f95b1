"""Counts what each formation takes of the drawn lances, and derives the order that implies."""

from dataclasses import dataclass

import numpy as np

from sds.formations.batch import Batch
from sds.formations.corpus import Corpus
from sds.formations.order import ORDER, Offered, Withheld


@dataclass(frozen=True)
class FormationStanding:
    """A place in an order. `claims` counts the lances that no offered formation above took."""

    place: Offered | Withheld
    satisfies: int
    claims: int


def drawn_batch(corpus: Corpus) -> Batch:
    return Batch.named(corpus.designs, (lance.units for lance in corpus.lances))


def standings(lances: Batch, *, greedy: bool = False) -> list[FormationStanding]:
    """Walk the fixed order or, if `greedy`, give each place to whichever would claim fewest.

    A withheld formation shows what it would claim and takes nothing. Ties keep the fixed order.
    """
    waiting = [(place, lances.satisfies(place.formation)) for place in ORDER]
    free = np.ones(len(lances), dtype=np.bool_)
    placed = []
    while waiting:
        claims = [int((satisfied & free).sum()) for _, satisfied in waiting]
        chosen = claims.index(min(claims)) if greedy else 0
        place, satisfied = waiting.pop(chosen)
        placed.append(FormationStanding(place, int(satisfied.sum()), claims[chosen]))
        if isinstance(place, Offered):
            free &= ~satisfied
    return placed
