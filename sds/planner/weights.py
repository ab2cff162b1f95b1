"""The scorer's weights. Their values have one home, `data/weights.json`.

Most weights belong to a term in `terms`. Some are the parameters listed here. The rest are a
tactic's factor on one of those, with a name such as `flank.approach`.
"""

import json
import math
from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import cache
from pathlib import Path

from sds.errors import SdsError
from sds.resources import shipped
from sds.tactics.plays import PLAYBOOK

FORMAT, VERSION = "sds-weights", 1
SHIPPED_FILE = shipped("data") / "weights.json"
_LARGEST_FILE = 1 << 20
LARGEST_WEIGHT = 100.0
_DECIMALS = 4


class Parameter(StrEnum):
    """A weight that is no term's own. Its value is its name in a weights file."""

    STAYING_POWER = "life"
    THREAT = "threat"
    GUNS = "guns"
    WEAK_SIDE = "weak_side"
    KNOCKDOWN = "knockdown"
    HEAT_AIM = "heat_aim"
    HEAT_SPEED = "heat_speed"
    HEAT_CARRIED = "heat_carried"
    SINGLED_OUT = "singled_out"
    ENEMY_RANDOMNESS = "enemy_whim"
    ENEMY_CAUTION = "enemy_caution"
    ENEMY_EAGERNESS = "enemy_drive"
    IMPATIENCE = "impatience"
    JOINING = "joining"
    HINDSIGHT = "hindsight"
    KEEP_KICKER = "keep_kicker"
    KEEP_SHOOTER = "keep_shooter"
    KEEP_NEAR = "keep_near"
    KEEP_LIGHTLY_ARMED = "keep_lightly_armed"
    KEEP_HEAVY = "keep_heavy"
    KEEP_FAST = "keep_fast"
    KEEP_FRAIL = "keep_frail"
    SPEED = "speed"
    CLOSE_GUNS = "close_guns"
    ENEMY_CUNNING = "enemy_cunning"
    UNMOVED_THREAT = "unmoved_threat"
    UNMOVED_TARGET = "unmoved_target"
    WAITING_BAIT = "waiting_bait"
    WAITING_GUNS = "waiting_guns"
    TRADING = "trading"
    PRUDENCE = "prudence"
    LEGS = "legs"
    GIVING_GROUND = "giving_ground"


MEANINGS: Mapping[Parameter, str] = {
    Parameter.STAYING_POWER: "What a unit's armour and structure are worth.",
    Parameter.THREAT: "What progress toward silencing a unit's guns is worth.",
    Parameter.GUNS: "What firepower taken away at once is worth.",
    Parameter.WEAK_SIDE: "How far damage counts extra where it would kill sooner.",
    Parameter.KNOCKDOWN: "The share of a unit's worth that a fall costs it.",
    Parameter.HEAT_AIM: "The share of a round's fire that each +1 to hit from heat costs.",
    Parameter.HEAT_SPEED: "The share of a round's fire that losing all speed to heat costs.",
    Parameter.HEAT_CARRIED: "What each point of heat costs a Mek that is short of heat sinks.",
    Parameter.SINGLED_OUT: "How far a gun is feared even when it has a better target.",
    Parameter.ENEMY_RANDOMNESS: "How far an enemy is expected to stray from its best move.",
    Parameter.ENEMY_CAUTION: "How much an enemy is expected to mind being shot.",
    Parameter.ENEMY_EAGERNESS: "How much an enemy is expected to want to close the range.",
    Parameter.IMPATIENCE: "How much bolder each round without a fight makes a force.",
    Parameter.JOINING: "How much keener to close each round that friends fight alone makes it.",
    Parameter.HINDSIGHT: "How strongly a unit whose best move hangs on the enemy's is kept back.",
    Parameter.KEEP_KICKER: "How strongly a unit that has a kick in prospect is kept back.",
    Parameter.KEEP_SHOOTER: "How strongly a unit that has a good shot in prospect is kept back.",
    Parameter.KEEP_NEAR: "How strongly the units nearest to the enemy are kept back.",
    Parameter.KEEP_LIGHTLY_ARMED: "How strongly the units with the least firepower are kept back.",
    Parameter.KEEP_HEAVY: "How strongly the most valuable units are kept back to move last.",
    Parameter.KEEP_FAST: "How strongly the fastest units are kept back to move last.",
    Parameter.KEEP_FRAIL: "How strongly the units that are nearest their end are kept back.",
    Parameter.SPEED: "How much more a unit is worth for being hard to hit.",
    Parameter.CLOSE_GUNS: "How far a unit's guns are valued by what they do at short range.",
    Parameter.ENEMY_CUNNING: "How often an enemy is expected to find its very best reply.",
    Parameter.UNMOVED_THREAT: "How much the fire of an enemy that has yet to move counts.",
    Parameter.UNMOVED_TARGET: "How much a shot at an enemy that has yet to move counts.",
    Parameter.WAITING_BAIT: "How much fire a friend that has yet to move is expected to draw.",
    Parameter.WAITING_GUNS: "How much the guns of a friend that has yet to move count.",
    Parameter.TRADING: "How much more the weaker side minds an even exchange of damage.",
    Parameter.PRUDENCE: "How far it shuns a gamble when likely to win, and takes one when not.",
    Parameter.LEGS: "How much the damage of a kick counts, given or taken, in choosing a move.",
    Parameter.GIVING_GROUND: "The share of `standoff` for a unit with no place in a firing line.",
}


def factor_name(tactic: str, weight: str) -> str:
    """The name of a tactic's factor on a weight."""
    return f"{tactic}.{weight}"


class Weights(Mapping[str, float]):
    """A value for every weight. It does not change, so it can key a cache."""

    def __init__(self, values: Mapping[str, float]) -> None:
        self._values = {str(name): float(value) for name, value in values.items()}
        self._hash = hash(frozenset(self._values.items()))

    def __getitem__(self, name: str) -> float:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Weights) and self._values == other._values

    def __reduce__(self) -> tuple[type["Weights"], tuple[dict[str, float]]]:
        return Weights, (self._values,)  # a hash of text does not carry to another process

    def changed(self, values: Mapping[str, float]) -> "Weights":
        return Weights({**self._values, **values})

    def factors(self, tactic: str) -> dict[str, float]:
        """A tactic's factors, by the weight that each is on. One not named here is as designed."""
        prefix = factor_name(tactic, "")
        named = {n.removeprefix(prefix): value for n, value in self.items() if n.startswith(prefix)}
        return {**PLAYBOOK[tactic].weights, **named}

    @staticmethod
    def load(path: Path | None = None) -> "Weights":
        """Read a weights file, or the shipped one. A weight that it lacks is as shipped."""
        if path is None:
            return _shipped()
        values = _read(path)
        if unknown := [name for name in values if not _is_known(name)]:
            raise SdsError(f"{path} names a weight that SDS does not have: {unknown[0]!r}")
        return _shipped().changed(values)

    def dump(self, origin: str) -> str:
        """The text of a weights file. `origin` says how they were fitted."""
        values = {name: round(value, _DECIMALS) for name, value in self.items()}
        stored = {"format": FORMAT, "version": VERSION, "origin": origin, "weights": values}
        return json.dumps(stored, indent=2) + "\n"


@cache
def _shipped() -> Weights:
    return Weights(_read(SHIPPED_FILE))


def _is_known(name: str) -> bool:
    tactic, _, weight = name.partition(".")
    return name in _shipped() or (tactic in PLAYBOOK and weight in _shipped())


def _read(path: Path) -> dict[str, float]:
    with path.open("rb") as file:
        raw = file.read(_LARGEST_FILE + 1)
    if len(raw) > _LARGEST_FILE:
        raise SdsError(f"{path} is over 1 MB, too large for a weights file")
    try:
        stored = json.loads(raw)
    except (ValueError, RecursionError) as error:
        raise SdsError(f"{path} is not a weights file: {error}") from error
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise SdsError(f"{path} is not a weights file; `sds tune` writes them")
    if not isinstance(stored.get("version"), int | float):
        raise SdsError(f'{path}: "version" must be a number, without quotes')
    if stored.get("version") != VERSION:
        raise SdsError(
            f"{path} is of format {stored.get('version')!r} and this SDS reads {VERSION}; "
            "upgrade SDS"
        )
    values = stored.get("weights")
    if not isinstance(values, dict):
        raise SdsError(f'{path} has no "weights" object')
    for name, value in values.items():
        number = isinstance(value, int | float) and not isinstance(value, bool)
        if not number or not 0 <= value <= LARGEST_WEIGHT or math.isnan(value):
            raise SdsError(f"{path}: {name!r} must be a number from 0 to {LARGEST_WEIGHT:g}")
    return values
