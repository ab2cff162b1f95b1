"""A rough forecast of next round's fire, by which a change of tactic is judged.

It counts ranges, speed, gunnery and heat. It leaves out the ground, which the planner weighs move
by move.
"""

from collections import defaultdict
from collections.abc import Sequence

from sds.battle.dice import odds
from sds.battle.gunnery import damage_on_hit, gunner_number, range_modifier
from sds.battle.state import Rules
from sds.battle.unit import Unit
from sds.tactics.play import gap

_USUAL_MODIFIER = 3  # from movement and terrain


def fire_from(unit: Unit, distance: int, rules: Rules) -> float:
    """The damage that a unit can expect to do from a range, or after a walk toward its target."""
    number = gunner_number(unit, rules) + _USUAL_MODIFIER

    def volley(at: int) -> float:
        return sum(
            odds(number + range_modifier(load, at)) * damage_on_hit(load, at)
            for weapon in unit.weapons
            for load in weapon.loads[:1]
        )

    return unit.awake * max(volley(max(distance - steps, 1)) for steps in (0, unit.mobility.walk))


def fire_on(units: Sequence[Unit], targets: Sequence[Unit], rules: Rules) -> float:
    """The damage that some units can expect to do, each to the nearest target. Troops can
    lose no more than they have."""
    aimed: defaultdict[Unit, float] = defaultdict(float)
    for unit in units if targets else ():
        nearest = min(targets, key=lambda target: gap([unit], [target]))
        aimed[nearest] += fire_from(unit, gap([unit], [nearest]), rules)
    return sum(
        min(damage, sum(part.armor + part.structure for part in target.locations))
        if target.can.squad
        else damage
        for target, damage in aimed.items()
    )
