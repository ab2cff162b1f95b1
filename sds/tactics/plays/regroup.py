"""`regroup`: draw together."""

from sds.battle.unit import Unit
from sds.battle.words import Trait
from sds.tactics.evidence import Playing, Round, SpellMeasure
from sds.tactics.forecast import fire_from, fire_on
from sds.tactics.play import Circumstances, Play, Trigger, spread

_TOO_FAR = 12
_FIGHTING_RANGE = 6


def _able_to_come(seen: Circumstances) -> list[Unit]:
    return [unit for unit in seen.force.on_board if unit.id not in seen.cut_off]


def scattered(seen: Circumstances) -> str | None:
    units = _able_to_come(seen)
    apart = spread([u for u in units if u.mobility.walk > 1 and Trait.CRIPPLED not in u.traits])
    return f"its units are {apart} hexes apart" if apart and apart > _TOO_FAR else None


def guns_brought_in(seen: Circumstances) -> float:
    """A fight that has yet to begin is taken as it will be when the leading unit is in it."""
    units, enemies, rules = _able_to_come(seen), seen.battle.combatants, seen.battle.rules
    front = seen.gap_to_enemy(units)
    contact = min(front, _FIGHTING_RANGE)
    missing = sum(
        fire_from(unit, contact, rules)
        - fire_from(unit, contact + seen.gap_to_enemy([unit]) - front, rules)
        for unit in units
    )
    lead = fire_on(units, enemies, rules) - fire_on(enemies, units, rules)
    return missing - max(lead, 0)


def widest_gap(now: Round, _: Round, playing: Playing) -> float | None:
    return spread(now.members(playing.force))


PLAY = Play(
    name="regroup",
    goal="Come back together, then fight on.",
    cause=f"Two of its mobile units are more than {_TOO_FAR} hexes apart, and the ground "
    "keeps neither from the fight.",
    signature="Its units draw nearer to one another.",
    weights={"cohesion": 4.0, "approach": 0.5},
    trigger=Trigger(
        scattered,
        guns_brought_in,
        "The fire of the units that lag behind, less any lead that it has in the fight.",
    ),
    spell_measure=SpellMeasure("hexes between its farthest units", widest_gap, should_rise=False),
)
