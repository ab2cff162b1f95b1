"""The scorer's weights, and the file that holds them."""

import json
import math
from dataclasses import asdict, dataclass, fields, replace
from functools import lru_cache
from pathlib import Path

from sds.errors import SdsError
from sds.formations.tactic import Tactic
from sds.resources import shipped
from sds.tactics.playbook import PLAYBOOK, RESERVED

FORMAT, VERSION = "sds-weights", 1
_LARGEST_FILE = 1 << 20
_LARGEST_WEIGHT = 100.0


@dataclass(frozen=True, slots=True)
class Weights:
    """The defaults are where `sds tune` starts; the shipped file is what plays.

    Weights on position are in rounds of one unit's usual fire, so they suit any size of Mek.
    """

    # What damage is worth.
    life: float = 0.4  # of a unit's staying power
    threat: float = 0.35  # of progress toward silencing its guns
    guns: float = 0.25  # of firepower taken away at once
    weak_side: float = 0.55  # how far damage counts extra where it would kill sooner
    knockdown: float = 0.07  # the share of a unit's worth that a fall costs it
    # What heat costs, in damage.
    heat_aim: float = 0.2  # of a round's fire, for each +1 to hit
    heat_speed: float = 0.3  # of a round's fire, for losing all speed
    heat_carried: float = 0.25  # for each point, on a Mek that is short of sinks
    # This round's exchange.
    fire_dealt: float = 1.0
    other_targets: float = 0.1
    focus: float = 0.15
    kicks: float = 0.9
    indirect: float = 0.5
    fire_taken: float = 0.9
    singled_out: float = 0.3  # how far a gun is feared even when it has a better target
    overexposure: float = 0.6
    falls: float = 1.5
    heat: float = 1.0
    # How enemies that have yet to move are expected to.
    enemy_whim: float = 0.3
    enemy_caution: float = 0.4
    enemy_drive: float = 0.04
    # The rounds to come.
    approach: float = 0.04
    reach: float = 0.15
    danger: float = 0.1
    cohesion: float = 0.03
    cover: float = 0.04
    height: float = 0.015
    facing: float = 0.05
    prone: float = 0.7
    water: float = 0.08
    impatience: float = 0.5
    # Choosing who acts.
    keep_heavy: float = 0.05
    # Goals that a tactic or an order brings.
    goal: float = 0.6
    screen: float = 0.04
    flanking: float = 0.35
    swing: float = 0.09
    evasion: float = 0.08
    exposure: float = 0.1
    stillness: float = 0.04
    foothold: float = 0.05
    standoff: float = 0.04
    sighting: float = 0.4

    @staticmethod
    def load(path: Path | None = None) -> "Weights":
        """Read a weights file, or the shipped one. A weight that it lacks keeps its default."""
        path = path or shipped("data") / "weights.json"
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
        if stored.get("version") != VERSION:
            raise SdsError(
                f"{path} is of format {stored.get('version')!r} and this SDS reads {VERSION}; "
                "upgrade SDS"
            )
        values = stored.get("weights")
        if not isinstance(values, dict):
            raise SdsError(f'{path} has no "weights" object')
        for name, value in values.items():
            if name not in NAMES:
                raise SdsError(f"{path} names a weight that SDS does not have: {name!r}")
            number = isinstance(value, int | float) and not isinstance(value, bool)
            if not number or not 0 <= value <= _LARGEST_WEIGHT or math.isnan(value):
                raise SdsError(f"{path}: {name} must be a number from 0 to {_LARGEST_WEIGHT:g}")
        return Weights(**{name: float(value) for name, value in values.items()})

    def dump(self, origin: str) -> str:
        """The text of a weights file. `origin` says how they were fitted."""
        values = {name: round(value, 4) for name, value in asdict(self).items()}
        stored = {"format": FORMAT, "version": VERSION, "origin": origin, "weights": values}
        return json.dumps(stored, indent=2) + "\n"


NAMES = tuple(field.name for field in fields(Weights))


@lru_cache(maxsize=256)
def under(weights: Weights, tactic: Tactic) -> Weights:
    """The weights as a tactic plays them."""
    factors = dict.fromkeys(RESERVED, 0.0) | dict(PLAYBOOK[tactic].weights)
    return replace(weights, **{name: getattr(weights, name) * by for name, by in factors.items()})
