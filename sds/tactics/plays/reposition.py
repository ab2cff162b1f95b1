"""`reposition`: find a place with shots."""

from sds.tactics.evidence import Playing, Round, SpellMeasure
from sds.tactics.forecast import fire_on
from sds.tactics.play import Circumstances, Play, Trigger

_QUIET_ROUNDS = 3


def no_shots(seen: Circumstances) -> str | None:
    units = seen.force.on_board
    quiet = seen.battle.round - 1 - seen.memory.fought.get(seen.force.name, 1)
    loads = (load for unit in units for weapon in unit.weapons for load in weapon.loads)
    longest = max((load.long_range for load in loads), default=0)
    if quiet >= _QUIET_ROUNDS and seen.gap_to_enemy(units) <= longest:
        return f"it has had only poor shots or none for {quiet} rounds"
    return None


def shots_found(seen: Circumstances) -> float:
    units, enemies, rules = seen.force.on_board, seen.battle.combatants, seen.battle.rules
    return fire_on(units, enemies, rules) - fire_on(enemies, units, rules)


def shots_fired(now: Round, _: Round, playing: Playing) -> float:
    return sum(shot.attacker.force == playing.force for shot in now.shots)


PLAY = Play(
    name="reposition",
    goal="Leave a place with no shots for one that has them.",
    cause=f"It has had no worthwhile shot for {_QUIET_ROUNDS} rounds with an enemy in range.",
    signature="It is shooting again within three rounds.",
    weights={"approach": 2.0, "cover": 0.3, "height": 2.0},
    patience=1,
    trigger=Trigger(
        no_shots,
        shots_found,
        "The fire that it would have with a line of sight, less the enemy's.",
    ),
    spell_measure=SpellMeasure("shots a round", shots_fired, should_rise=True),
)
