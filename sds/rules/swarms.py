"""Troops that climb on a Mek: leg attacks, swarms, and what throws a swarm off."""

import numpy as np

from sds.battle.dice import LOWEST_ROLL
from sds.battle.gunnery import IMPOSSIBLE
from sds.battle.hit_tables import MEK_SWARMS, SWARMED_FROM_BEHIND
from sds.battle.poses import IMMOBILE_MODIFIER
from sds.rules.codes import CHART, HARM, LOSS, NONE, PART, SIDE, SOURCE, USE, code
from sds.rules.combatant import AttackRow, Combatant, LoadRow
from sds.rules.compiling import rule
from sds.rules.damage import hit
from sds.rules.dice import one_die, two_dice
from sds.rules.hits import Impact, impact_on, roll_impact
from sds.rules.places import place
from sds.rules.ratings import is_immobile
from sds.rules.state import State, Tabletop, destroy
from sds.rules.systems import is_torso
from sds.rules.troops import roll_trooper, strike_troops

_SWARMS = np.array([*map(code, MEK_SWARMS)])
_LEG_MODIFIERS, _SWARM_MODIFIERS = (0, 2, 5, 7), (2, 5, IMPOSSIBLE, IMPOSSIBLE)
_FOR_A_LEG_ATTACK = ((4, 3, 2, 1), (22, 16, 10, 5))
_FOR_A_SWARM = ((4, 1, 0, 0), (22, 16, 0, 0))
"""The fewest troopers that earn each modifier: of battle armour, and of a platoon."""
_PRONE_MODIFIER = -2
_SURE = 2
_HITS_THE_SWARM_FROM = 5  # on one die
DISLODGING_MODIFIER = 4
"""What a pilot's roll to jump or brush a swarm off takes."""


@rule
def climbing_number(unit: Combatant, load: LoadRow, target: Combatant) -> int:
    """What troops need against a Mek in their hex, or IMPOSSIBLE. Once they cling to it, battle
    armour has one attack and a platoon its small arms, and neither can miss."""
    if unit.clings_to != NONE:
        tears = load.use == USE.TEARING or (unit.design.platoon and load.small_arm)
        return _SURE if tears and unit.clings_to == target.index else IMPOSSIBLE
    if load.use == USE.LEG_ATTACK:
        return leg_attack_number(unit, target)
    if load.use != USE.SWARM or target.swarmer != NONE:
        return IMPOSSIBLE
    number = _number(unit, target, _FOR_A_SWARM[int(unit.design.platoon)], _SWARM_MODIFIERS)
    return number + _PRONE_MODIFIER * target.prone + IMMOBILE_MODIFIER * is_immobile(target)


@rule
def leg_attack_number(unit: Combatant, target: Combatant) -> int:
    return _number(unit, target, _FOR_A_LEG_ATTACK[int(unit.design.platoon)], _LEG_MODIFIERS)


@rule
def climb(table: Tabletop, unit: Combatant, shot: AttackRow, target: Combatant) -> None:
    """Resolve a leg attack, a swarm or the damage of one, which has hit."""
    load = unit.loads[shot.load]
    if load.use == USE.LEG_ATTACK:
        leg = roll_impact(table.dice, target, SIDE.FRONT, CHART.KICK).location
        if target.locations[leg].lost:
            leg = PART.LEFT_LEG if leg == PART.RIGHT_LEG else PART.RIGHT_LEG
        hit(table, target, impact_on(leg, False, True), int(shot.each), SOURCE.WEAPON, HARM.OTHER)
    elif load.use == USE.SWARM:
        if target.swarmer == NONE and target.loss == NONE:
            unit.clings_to, target.swarmer = target.index, unit.index
    else:
        points = int(shot.each * shot.salvo + 0.5)
        group = load.group if load.small_arm else max(points, 1)
        for dealt in range(0, points, group):
            impact = _roll_swarm_location(table, not load.small_arm)
            hit(table, target, impact, min(points - dealt, group), SOURCE.WEAPON, HARM.OTHER)


@rule
def past_the_swarm(state: State, unit: Combatant, impact: Impact, damage: int) -> int:
    """A hit on a swarmed torso may strike the troops first. Returns what they do not stop."""
    if unit.swarmer == NONE or impact.piercing or not is_torso(impact.location):
        return damage
    if one_die(state.table.dice) < _HITS_THE_SWARM_FROM:
        return damage
    troops = state.units[unit.swarmer]
    location = roll_trooper(state.table.dice, troops)
    stopped = min(damage, troops.locations[location].armor + troops.locations[location].structure)
    strike_troops(state.table, troops, location, stopped, SOURCE.WEAPON)
    return damage - stopped


@rule
def hang_on(state: State, troops: Combatant) -> None:
    """Troops go where their Mek has gone, unless it has thrown them off or drowned them."""
    table, mek = state.table, state.units[troops.clings_to]
    table.others_changed = True
    if mek.loss == NONE:
        place(state, troops, mek.hex, max(mek.elevation, 0))
    if mek.elevation < -1 or (mek.afloat and (mek.throwing_dice or mek.loss != NONE)):
        destroy(table, troops, LOSS.FLOODED)
    elif mek.throwing_dice:
        damage = 0
        for _ in range(mek.throwing_dice):
            damage += one_die(table.dice)
        strike_troops(table, troops, roll_trooper(table.dice, troops), damage, SOURCE.FALL)
        troops.done = True
    if mek.throwing_dice or mek.loss != NONE or troops.loss != NONE:
        let_go(troops, mek)


@rule
def let_go(troops: Combatant, mek: Combatant) -> None:
    troops.clings_to, mek.swarmer, mek.throwing_dice = NONE, NONE, 0


@rule
def _number(
    unit: Combatant, target: Combatant, fewest: tuple[int, ...], modifiers: tuple[int, ...]
) -> int:
    for row in range(len(fewest)):
        if unit.systems.troopers >= fewest[row]:
            return unit.crew.piloting + modifiers[row] + target.target_modifier
    return IMPOSSIBLE


@rule
def _roll_swarm_location(table: Tabletop, piercing: bool) -> Impact:
    roll = two_dice(table.dice)
    return impact_on(_SWARMS[roll - LOWEST_ROLL], roll in SWARMED_FROM_BEHIND, piercing)
