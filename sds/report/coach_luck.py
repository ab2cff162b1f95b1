"""Tells what a round's moves earned from what its dice did, by rolling its attacks again."""

from dataclasses import replace

import numpy as np

from sds.battle.orders import FireOrder, Order
from sds.battle.state import Declared, Turn
from sds.report.coach_stage import Stage
from sds.report.coach_stakes import Stakes

_ROLLS, _MOST_LINES = 32, 8
_CLOSE_ENOUGH = 0.0125
"""The standard error at which the rolling stops."""


def expected_chance(
    turn: Turn, given: tuple[int, Order | None], stage: Stage, stakes: Stakes
) -> float:
    """The bot's chance at the round's end, as it was to be expected once every unit had moved.

    `turn` is the bot's last of a firing phase, and `given` its unit and order. The attacks that
    the recording does not show are the quick policy's. Raises `UncoveredError`.
    """
    trial = stakes.trial(stage.position(_once_declared(turn, *given)))
    chances = np.zeros(0)
    for line in range(_MOST_LINES):
        chances = np.append(chances, stakes.after(trial, trial.play([line], _ROLLS)))
        if chances.std() <= _CLOSE_ENOUGH * np.sqrt(len(chances)):
            break
    return float(chances.mean())


def _once_declared(turn: Turn, number: int, order: Order | None) -> Turn:
    if not isinstance(order, FireOrder):
        return turn
    offers = (o for a in turn.actors if a.unit == number for o in (*a.flipped_shots, *a.shots))
    numbers = {offer.shot: offer.to_hit for offer in offers}
    unaimed = (replace(shot, aimed_at=None) for shot in order.shots)
    shots = (Declared(number, s.target, numbers[s], s) for s in unaimed if s in numbers)
    units = tuple(replace(u, done=True) if u.id == number else u for u in turn.battle.units)
    battle = replace(turn.battle, units=units)
    return replace(turn, battle=battle, declared=(*turn.declared, *shots))
