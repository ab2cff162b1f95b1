"""`break`: get out of the enemy's sight."""

from statistics import fmean

from sds.battle.gunnery import view_of
from sds.battle.sight import BLOCKED
from sds.battle.words import Trait
from sds.tactics.evidence import Playing, Round, SpellMeasure, mean
from sds.tactics.forecast import fire_on
from sds.tactics.play import Circumstances, Play, Trigger, gap

_ENEMY_NEAR, _HELP_NEAR = 10, 14
_TOO_HOT = 9
_OUTWEIGHED = 2.0
_HELP_ELSEWHERE = 1.5
"""How much stronger the whole side must be than the part of it that is near."""


def hot_or_outweighed(seen: Circumstances) -> str | None:
    units, battle = seen.force.on_board, seen.battle
    near = [enemy for enemy in battle.combatants if gap([enemy], units) <= _ENEMY_NEAR]
    heats = [unit.heat.level for unit in units if unit.heat and Trait.TSM not in unit.traits]
    if near and heats and fmean(heats) >= _TOO_HOT:
        return f"its Meks average heat {fmean(heats):.0f}"
    at_hand = [friend for friend in battle.friends if gap([friend], near) <= _HELP_NEAR]
    ours, theirs, whole = (
        sum(unit.battle_value for unit in side) for side in (at_hand, near, battle.friends)
    )
    if theirs > _OUTWEIGHED * ours and whole > _HELP_ELSEWHERE * ours:
        return "it is outweighed two to one, with friends elsewhere"
    return None


def fire_escaped(seen: Circumstances) -> float:
    units, enemies, rules = seen.force.on_board, seen.battle.combatants, seen.battle.rules
    near = [enemy for enemy in enemies if gap([enemy], units) <= _ENEMY_NEAR]
    return fire_on(near, units, rules) - fire_on(units, enemies, rules)


def sight_lines(now: Round, _: Round, playing: Playing) -> float | None:
    battle = now.battle
    return mean(
        sum(view_of(battle, enemy, unit).outward != BLOCKED for enemy in battle.combatants)
        for unit in now.members(playing.force)
    )


PLAY = Play(
    name="break",
    goal="Get out of sight, to cool down or to leave a losing fight.",
    cause=f"Its Meks average heat {_TOO_HOT} or more near the enemy, or it is outweighed two to "
    "one while friends are elsewhere.",
    signature="Fewer enemies have a line of sight to it.",
    weights={"exposure": 1.5, "fire_taken": 1.3, "approach": 0.0, "reach": 0.3},
    trigger=Trigger(
        hot_or_outweighed, fire_escaped, "The fire that it escapes, less the fire that it gives up."
    ),
    spell_measure=SpellMeasure("enemies that see each unit", sight_lines, should_rise=False),
)
