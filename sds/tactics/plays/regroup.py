"""`regroup`: draw together."""

from collections.abc import Sequence
from itertools import combinations

from sds.battle.unit import Unit
from sds.battle.words import Trait
from sds.tactics.evidence import Playing, Round, SpellMeasure
from sds.tactics.play import Circumstances, Play, Trigger

_TOO_FAR = 12


def _spread(units: Sequence[Unit]) -> int | None:
    return max((a.at.hex.distance(b.at.hex) for a, b in combinations(units, 2)), default=None)


def scattered(seen: Circumstances) -> str | None:
    units = seen.force.on_board
    spread = _spread([u for u in units if u.mobility.walk > 1 and Trait.CRIPPLED not in u.traits])
    return f"its units are {spread} hexes apart" if spread and spread > _TOO_FAR else None


def widest_gap(now: Round, _: Round, playing: Playing) -> float | None:
    return _spread(now.members(playing.force))


PLAY = Play(
    name="regroup",
    goal="Come back together, then fight on.",
    cause=f"Two of its mobile units are more than {_TOO_FAR} hexes apart.",
    signature="Its units draw nearer to one another.",
    weights={"cohesion": 4.0, "approach": 0.5},
    trigger=Trigger(scattered, urgency=30),
    spell_measure=SpellMeasure("hexes between its farthest units", widest_gap, should_rise=False),
)
