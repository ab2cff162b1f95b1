"""`advance`: close with the enemy."""

from collections.abc import Sequence

from sds.tactics.evidence import OPENING_ROUNDS, OpeningMeasure, Round, mean, own_units
from sds.tactics.play import AS_AN_OPENING, Play, SoughtRange, gap

_CONTACT = 3


def round_of_contact(rounds: Sequence[Round]) -> float | None:
    """A unit that is never that near in the opening counts as arriving in the round after it."""
    arrived: dict[int, int] = {}
    for now, unit in own_units(rounds):
        near = gap([unit], now.battle.combatants) <= _CONTACT
        when = now.battle.round if near else OPENING_ROUNDS + 1
        arrived[unit.id] = min(arrived.get(unit.id, when), when)
    return mean(arrived.values())


def physical_attacks(rounds: Sequence[Round]) -> float:
    return sum(len(now.strikers) for now in rounds)


PLAY = Play(
    name="advance",
    goal="Close as a body, taking fire on the way, and finish with kicks and punches.",
    cause=AS_AN_OPENING,
    signature="It is within three hexes earlier, and makes more physical attacks.",
    weights={"approach": 2.2, "fire_taken": 0.95, "kicks": 1.35, "cohesion": 1.3, "danger": 0.5},
    sought_range=SoughtRange.CONTACT,
    patience=1,
    opening_measures=(
        OpeningMeasure("round it is within three hexes", round_of_contact),
        OpeningMeasure("physical attacks", physical_attacks),
    ),
)
