"""What friends gain when a unit marks an enemy with TAG or Narc, or lights it at night."""

from collections.abc import Callable, Iterator, Sequence

from sds.battle.dice import odds
from sds.battle.gunnery import (
    IMPOSSIBLE,
    aims_of,
    bears,
    damage_on_hit,
    is_ahead,
    is_missile,
    line_of_fire,
    spotted_line,
    view_of,
)
from sds.battle.orders import Shot
from sds.battle.sight import BLOCKED
from sds.battle.state import Phase
from sds.battle.unit import Allegiance, Load, Unit
from sds.battle.words import LoadTrait, Trait
from sds.planner.briefing import Briefing, appetite
from sds.planner.ties import best_of

MARKERS = frozenset({LoadTrait.TAG, LoadTrait.NARC})

_GUIDANCE_GAIN = 0.6  # the share of a guided salvo's expected damage that the mark adds
_NARC_GAIN = 0.4  # the same for any missile salvo, over the rounds that the pod lasts
_LATER = 0.1  # the share of a salvo that counts, for a pod, when it has no shot in this round
_LEAST_MARK = 0.5  # in points of damage: a mark also spots for indirect fire
_HOMING_RANGE = 8  # hexes from where it was aimed, within which a homing round finds a mark
_BEAM = 30  # hexes


def marking_damage(briefing: Briefing, marker: Unit, load: Load, enemy: Unit) -> float:
    """The damage that friends gain by a TAG spot or a Narc pod on an enemy."""
    tags = LoadTrait.TAG in load.traits
    if (Trait.TAGGED if tags else Trait.NARCED) in enemy.traits:
        return 0.0
    if not tags:
        now = _fire_at(briefing, marker, enemy, is_missile, briefing.battle.friends)
        loads = (ld for f in briefing.battle.friends for w in f.weapons for ld in w.loads[:1])
        later = sum(max(ld.damage) * ld.projectiles for ld in loads if is_missile(ld))
        return _LEAST_MARK + _NARC_GAIN * (now + _LATER * later)
    guided = _fire_at(briefing, marker, enemy, _is_guided, _yet_to_fire(briefing))
    return _LEAST_MARK + _GUIDANCE_GAIN * guided + _homing_damage(briefing, enemy)


def _is_guided(load: Load) -> bool:
    return LoadTrait.GUIDED in load.traits


def _homing_damage(briefing: Briefing, enemy: Unit) -> float:
    """Of the shells that land near an enemy in this round, if the side fires any that home."""
    battle = briefing.battle
    side = (unit for unit in battle.units if unit.allegiance is not Allegiance.ENEMY)
    if not any(LoadTrait.HOMING in ld.traits for u in side for w in u.weapons for ld in w.loads):
        return 0.0
    landing = (shell for shell in battle.shells if shell.rounds == 0)
    return sum(s.damage for s in landing if s.hex.distance(enemy.at.hex) <= _HOMING_RANGE)


def to_light(briefing: Briefing, unit: Unit, aim: int | None, shots: Sequence[Shot]) -> int | None:
    """The target for a searchlight that is switched on: of the enemies in its arc, the one that
    its own shots and those that friends have yet to declare can most harm."""
    battle = briefing.battle
    if not (battle.rules.dark and Trait.SEARCHLIGHT_ON in unit.traits and unit.stance):
        return None
    aim = unit.at.aim if aim is None else aim
    friends = [friend for friend in _yet_to_fire(briefing) if friend is not unit]
    weapons, gains = {weapon.id: weapon for weapon in unit.weapons}, {}
    for enemy in battle.combatants:
        away = unit.at.hex.distance(enemy.at.hex)
        if Trait.LIT in enemy.traits or away > _BEAM or not is_ahead(unit, enemy, aim):
            continue
        if view_of(battle, unit, enemy).outward == BLOCKED:
            continue
        line = line_of_fire(battle, unit, enemy)
        own = (weapons[s.weapon].loads[s.load] for s in shots if s.target == enemy.id)
        damage = sum(odds(line.to_hit(load) - 1) * damage_on_hit(load, away) for load in own)
        damage += _fire_at(briefing, None, enemy, lambda _: True, friends)
        if damage:
            gains[enemy.id] = damage * briefing.appraise(enemy).rate
    return best_of(gains, gains.__getitem__) if gains else None


def _yet_to_fire(briefing: Briefing) -> list[Unit]:
    firing = briefing.turn.phase is Phase.FIRING
    return [friend for friend in briefing.battle.friends if not (firing and friend.done)]


def _fire_at(
    briefing: Briefing,
    spotter: Unit | None,
    enemy: Unit,
    helped: Callable[[Load], bool],
    friends: Sequence[Unit],
) -> float:
    """The damage that some loads of some friends can expect to do to an enemy that is marked."""
    return sum(
        sum(_shots(briefing, friend, spotter, enemy, helped))
        for friend in friends
        if friend.awake and appetite(briefing.intent(friend), enemy)
    )


def _shots(
    briefing: Briefing,
    friend: Unit,
    spotter: Unit | None,
    enemy: Unit,
    helped: Callable[[Load], bool],
) -> Iterator[float]:
    """Each weapon's expected damage. The mark is taken to be worth one on the roll."""
    battle, aims = briefing.battle, aims_of(friend)
    line = line_of_fire(battle, friend, enemy)
    blind = line.number == IMPOSSIBLE
    if blind and spotter and spotter.stance and battle.rules.indirect_fire:
        line = spotted_line(battle, friend, enemy, spotter, spotter_fires=False)
    for weapon in friend.weapons:
        usable = [
            load
            for load in weapon.loads
            if helped(load) and (not blind or LoadTrait.INDIRECT in load.traits)
        ]
        if usable and any(bears(friend, weapon, enemy, aim) for aim in aims):
            yield max(odds(line.to_hit(ld) - 1) * damage_on_hit(ld, line.distance) for ld in usable)
