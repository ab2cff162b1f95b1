"""`screen`: stand in front of a friend."""

from dataclasses import replace
from statistics import fmean

from sds.battle.hexes import middle
from sds.battle.unit import Unit
from sds.battle.words import Trait
from sds.formations.tactic import Tactic
from sds.tactics.evidence import Playing, Round, SpellMeasure
from sds.tactics.forces import Force
from sds.tactics.forecast import fire_on
from sds.tactics.intent import Intent
from sds.tactics.play import Assignment, Circumstances, Play, Trigger, gap

_NEAR = 8
_FEWEST_GUARDS = 2
_SLOWEST_ESCAPE = 4  # movement points
_AS_NEAR = 2  # hexes by which the friend may be farther than an enemy's nearest target
_DEARER = 2  # how many times more a point of damage costs such a friend


def _can_get_away(unit: Unit) -> bool:
    speed = max(unit.mobility.run, unit.mobility.jump)
    return unit.mobile and speed >= _SLOWEST_ESCAPE and not unit.at.prone


def _ward(seen: Circumstances) -> Unit | None:
    """The crippled or bombarding friend that has an enemy nearest. Nobody guards a wreck that
    cannot get away."""
    others = (force for force in seen.forces if force is not seen.force)
    gunners = [unit for force in others if force.standing is Tactic.BOMBARD for unit in force.units]
    wards = [
        unit
        for unit in seen.battle.friends
        if unit.fights
        and _can_get_away(unit)
        and (Trait.CRIPPLED in unit.traits or unit in gunners)
    ]
    return min(wards, key=lambda ward: seen.gap_to_enemy([ward]), default=None)


def _guards(force: Force, ward: Unit) -> list[Unit]:
    """The fit units of a force that are near enough to get in front of a friend."""
    fit = (u for u in force.on_board if Trait.CRIPPLED not in u.traits and u.mobile)
    return [unit for unit in fit if gap([unit], [ward]) <= _NEAR]


def _screener(seen: Circumstances, ward: Unit) -> Force | None:
    """The one force that is to screen a friend: any that does so already, or else the one that
    is nearest to where it would have to stand."""
    memory, free = seen.memory, []
    for force in seen.forces:
        detour, orders = memory.postures.get(force.name), memory.force_orders.get(force.name)
        told = orders.tactic if orders else None
        if Tactic.SCREEN in (told, detour and detour.tactic):
            return force
        settling = seen.battle.round < memory.settled_until.get(force.name, 0)
        if not (detour or settling or (orders and orders.directs)):
            free.append(force)
    threat = min(seen.battle.combatants, key=lambda enemy: gap([enemy], [ward]))
    between = middle([ward.at.hex, threat.at.hex])
    guards = {force.name: _guards(force, ward) for force in free}
    return min(
        (force for force in free if len(guards[force.name]) >= _FEWEST_GUARDS),
        key=lambda force: fmean(unit.at.hex.distance(between) for unit in guards[force.name]),
        default=None,
    )


def friend_in_danger(seen: Circumstances) -> str | None:
    ward = _ward(seen)
    if ward is None or seen.gap_to_enemy([ward]) > _NEAR:
        return None
    if len(_guards(seen.force, ward)) < _FEWEST_GUARDS or _screener(seen, ward) is not seen.force:
        return None
    state = "crippled" if Trait.CRIPPLED in ward.traits else "bombarding"
    return f"{ward.name} is {state} with an enemy near"


def harm_averted(seen: Circumstances) -> float:
    battle, ward = seen.battle, _ward(seen)
    if ward is None:
        return 0.0
    enemies, rules = battle.combatants, battle.rules
    threats = [e for e in enemies if gap([e], [ward]) <= gap([e], battle.friends) + _AS_NEAR]
    return _DEARER * fire_on(threats, [ward], rules) - fire_on([ward], enemies, rules)


def guard_the_friend(intent: Intent, assignment: Assignment) -> Intent:
    """A force that gives up its cover and its shots for its own cripple loses more games."""
    seen = assignment.circumstances
    ward = _ward(seen)
    ordered = seen.memory.orders_of(assignment.unit).tactic is not None
    return replace(intent, ward=ward, guards_closely=ordered or ward not in seen.force.units)


def damage_to_the_friend(now: Round, then: Round, playing: Playing) -> float | None:
    """A friend that is destroyed counts for all that it had left."""

    def points(unit: Unit) -> int:
        return sum(part.armor + part.rear_armor + part.structure for part in unit.locations)

    wards = (unit for unit in now.battle.friends if playing.cause.startswith(f"{unit.name} is "))
    ward = next((unit for unit in wards if unit.id in then.battle.by_id), None)
    return None if ward is None else points(ward) - points(then.battle.by_id[ward.id])


PLAY = Play(
    name="screen",
    goal="Stand between the enemy and a friend who is crippled or bombarding, while that "
    "friend gets out of the line of fire. Unless it is ordered to screen, a force keeps good "
    "firing places when the friend is one of its own.",
    cause=f"An enemy is within {_NEAR} hexes of such a friend, two fit units are as near, and the "
    "friend is able to get away. Only the force that is best placed does it.",
    signature="The friend takes less damage.",
    weights={"shielded": 3.0},
    trigger=Trigger(
        friend_in_danger,
        harm_averted,
        "Twice the fire of the enemies that have no target much nearer than the friend, less "
        "the friend's own fire.",
    ),
    plan=guard_the_friend,
    spell_measure=SpellMeasure(
        "damage a round to the friend", damage_to_the_friend, should_rise=False
    ),
)
