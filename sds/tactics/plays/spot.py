"""`spot`: be the eyes of friends who fire indirectly."""

from dataclasses import replace

from sds.formations.tactic import Tactic
from sds.tactics.evidence import Playing, Round, SpellMeasure
from sds.tactics.forecast import fire_on
from sds.tactics.intent import Intent
from sds.tactics.play import Assignment, Circumstances, Play, SoughtRange, Trigger

_SCOUTS = (Tactic.HARASS, Tactic.FLANK)
_SAFE_RANGE, _MISSILE_RANGE = 10, 24
_AT_STAKE = 0.5  # the share of a force's fire that hangs on having a spotter, or on not being one


def gunners_need_eyes(seen: Circumstances) -> str | None:
    if seen.force.standing not in _SCOUTS or not seen.battle.rules.indirect_fire:
        return None
    if not _SAFE_RANGE <= seen.gap_to_enemy(seen.force.on_board) <= _MISSILE_RANGE:
        return None
    for other in seen.forces:
        if other.standing is Tactic.BOMBARD and seen.gap_to_enemy(other.on_board) <= _MISSILE_RANGE:
            return f"{other.name} is bombarding and needs eyes"
    return None


def fire_guided(seen: Circumstances) -> float:
    enemies, rules = seen.battle.combatants, seen.battle.rules
    gunners = [
        u for other in seen.forces if other.standing is Tactic.BOMBARD for u in other.on_board
    ]
    own = fire_on(seen.force.on_board, enemies, rules)
    return _AT_STAKE * (fire_on(gunners, enemies, rules) - own)


def spotted_shots(now: Round, _: Round, playing: Playing) -> float:
    marks = {now.spotted.get(unit.id) for unit in now.members(playing.force)}
    return sum(shot.indirect and shot.target.id in marks for shot in now.shots)


def keep_watch(intent: Intent, _: Assignment) -> Intent:
    return replace(intent, spots=True)


PLAY = Play(
    name="spot",
    goal="Keep the enemy in sight for friends who fire indirectly, and hold fire to help "
    "their aim.",
    cause="It is a harassing or flanking force, still far from the enemy, and another is "
    "bombarding.",
    signature="Indirect shots follow at the enemies it spots.",
    weights={"sighting": 1.0, "fire_taken": 1.2, "cover": 2.0},
    sought_range=SoughtRange.LONGEST,
    spots_first=True,
    plan=keep_watch,
    trigger=Trigger(
        gunners_need_eyes, fire_guided, "Half of the gunners' fire, less half of its own."
    ),
    spell_measure=SpellMeasure(
        "indirect shots a round at what it spots", spotted_shots, should_rise=True
    ),
)
