"""What objectives add to a unit's worth."""

from dataclasses import replace
from functools import lru_cache

from sds.planner.valuing.appraisal import Appraisal, Worth


@lru_cache(maxsize=128)
def with_prize(appraisal: Appraisal, prize: float) -> Appraisal:
    """The appraisal of a unit that is worth so many Meks more, so that all harm to it is too."""
    worth = appraisal.worth
    factor = 1 + prize / worth.whole
    return replace(
        appraisal,
        worth=Worth(worth.whole * factor, worth.loss * factor, worth.kept),
        rate=appraisal.rate * factor,
        fall=appraisal.fall * factor,
    )
