"""An estimate of a side's chance of winning, from what both sides have left.

It is a logistic curve over a few comparisons of the two sides, fitted on games in the model by
`python -m tools.fit_chance`. A draw counts as half. It does not look at where the units stand:
lines of sight, rear arcs and who moves last predict nothing more once a round is over.
"""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from sds.battle.dice import odds
from sds.battle.gunnery import damage_on_hit
from sds.battle.jit import Array
from sds.battle.state import Battle
from sds.battle.unit import Allegiance, Unit
from sds.battle.words import Kind, Part, Trait
from sds.resources import shipped

FORMAT, VERSION = "sds-chance", 1
FILE = shipped("data") / "chance.json"
_USUAL_MODIFIERS = 4
"""What range and movement add to a usual shot."""
_KICK_TONS_A_POINT = 10
"""A Mek with no guns still kicks, in about every other round."""
_DOWN, _HELPLESS = 0.5, 0.25
"""What a unit counts for while it is prone, and while it cannot act or rise."""
_LEAST_TOTAL = 0.1


def _guns(unit: Unit) -> float:
    loads = (load for weapon in unit.weapons for load in weapon.loads[:1])
    volley = sum(damage_on_hit(load, load.medium_range) for load in loads)
    return (volley + unit.tons / _KICK_TONS_A_POINT) * odds(unit.crew.gunnery + _USUAL_MODIFIERS)


def _armour(unit: Unit) -> float:
    return sum(part.armor + part.rear_armor + part.structure for part in unit.locations)


def _vitals(unit: Unit) -> float:
    """The points between a unit and its end: a Mek's centre torso, or a vehicle's thinnest side."""
    parts = [p for p in unit.locations if unit.kind is not Kind.MEK or p.name is Part.CENTER_TORSO]
    return min((part.armor + part.structure for part in parts), default=0)


def _readiness(unit: Unit) -> float:
    if not unit.awake or unit.cannot_rise or Trait.IMMOBILE in unit.traits:
        return _HELPLESS
    return _DOWN if unit.stance and unit.stance.prone else 1.0


MEASURES: Mapping[str, Callable[[Unit], float]] = {
    "battle_value": lambda unit: unit.battle_value,
    "ready_value": lambda unit: unit.battle_value * _readiness(unit),
    "guns": _guns,
    "armour": _armour,
    "vitals": _vitals,
    "speed": lambda unit: max(unit.mobility.run, unit.mobility.jump) + 1,
}
"""Each is summed over a side's units."""


@dataclass(frozen=True)
class Curve:
    """A weight for each measure, and the one weight of an estimate from Battle Value alone."""

    weights: Mapping[str, float]
    battle_value_alone: float


@cache
def shipped_curve() -> Curve:
    stored = json.loads(FILE.read_text("utf-8"))
    return Curve(stored["weights"], stored["battle_value_alone"])


def sides_of(battle: Battle) -> tuple[list[Unit], list[Unit]]:
    """The units that are still fighting on the bot's side, and against it."""
    fighting = [unit for unit in battle.units if unit.in_play and unit.can.fights]
    theirs = [unit for unit in fighting if unit.allegiance is Allegiance.ENEMY]
    return [unit for unit in fighting if unit not in theirs], theirs


def leads(ours: Sequence[Unit], theirs: Sequence[Unit]) -> dict[str, float]:
    """For each measure, the logarithm of our total over theirs."""
    return {name: _lead_in(name, ours, theirs) for name in MEASURES}


def _lead_in(name: str, ours: Sequence[Unit], theirs: Sequence[Unit]) -> float:
    return _lead(sum(map(MEASURES[name], ours)), sum(map(MEASURES[name], theirs)))


def chance_of(ours: Sequence[Unit], theirs: Sequence[Unit]) -> float:
    """The chance that the first units beat the second."""
    if not (ours and theirs):
        return (1 + bool(ours) - bool(theirs)) / 2
    used = ((name, weight) for name, weight in shipped_curve().weights.items() if weight)
    return _logistic(sum(weight * _lead_in(name, ours, theirs) for name, weight in used))


def chances_after(
    sides: tuple[Sequence[Unit], Sequence[Unit]],
    indices: Mapping[int, int],
    start: Array,
    ends: Array,
) -> Array:
    """`chance_of` the sides after each play of a trial, from its tallies and those of its start.

    The model only estimates some measures, so a unit's own are scaled by their change there. One
    that is not among the trial's `indices` stays as it is.
    """
    value = ends["battle_value"] / np.maximum(start["battle_value"], 1)
    readiness = np.where(ends["helpless"], _HELPLESS, np.where(ends["prone"], _DOWN, 1.0))
    shares = {
        "battle_value": value,
        "ready_value": value * readiness,
        "armour": ends["points"] / np.maximum(start["points"], 1),
        "speed": (ends["speed"] + 1) / (start["speed"] + 1),
    }

    def total(name: str, side: Sequence[Unit]) -> Array:
        played, others = np.zeros(len(start)), 0.0
        for unit in side:
            if unit.id not in indices:
                others += MEASURES[name](unit)
            else:
                whole = MEASURES["battle_value" if name == "ready_value" else name]
                played[indices[unit.id]] = whole(unit)
        return np.asarray((ends["in_play"] * shares.get(name, 1.0)) @ played + others)

    lead = np.zeros(ends.shape[:-1])
    for name, weight in shipped_curve().weights.items():
        if weight:
            ours, theirs = (np.maximum(total(name, side), _LEAST_TOTAL) for side in sides)
            lead += weight * np.log(ours / theirs)
    ours, theirs = (total("speed", side) > 0 for side in sides)
    return np.where(ours & theirs, (1 + np.tanh(lead / 2)) / 2, (1.0 + ours - theirs) / 2)


def chance_by_battle_value(ours: float, theirs: float) -> float:
    """The chance that Battle Value alone suggests."""
    return _logistic(shipped_curve().battle_value_alone * _lead(ours, theirs))


def _lead(ours: float, theirs: float) -> float:
    return math.log(max(ours, _LEAST_TOTAL) / max(theirs, _LEAST_TOTAL))


def _logistic(lead: float) -> float:
    return (1 + math.tanh(lead / 2)) / 2
