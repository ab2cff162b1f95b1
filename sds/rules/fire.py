"""Resolves a round's weapon fire. It is simultaneous: a unit that is destroyed still fires."""

import numpy as np

from sds.battle.dice import HIGHEST_ROLL, cluster_result
from sds.battle.gunnery import STREAK_ROLL, cluster_modifier, range_band
from sds.rules.aiming import is_ahead
from sds.rules.artillery import launch
from sds.rules.buildings import shoot_building
from sds.rules.codes import CHART, ENTRY, HARM, MARK, NONE, PART, SOURCE, USE
from sds.rules.combatant import AttackRow, Combatant, LoadRow
from sds.rules.compiling import rule, share
from sds.rules.damage import hit
from sds.rules.dice import align, one_die, two_dice
from sds.rules.electronics import FRESH_POD, NARC_BONUS, is_jammed, is_narced
from sds.rules.hits import impact_on, roll_impact
from sds.rules.places import distance_between, pose_of, side_attacked, view_between
from sds.rules.ratings import is_hidden
from sds.rules.state import Dice, State, note
from sds.rules.swarms import climb, past_the_swarm
from sds.rules.systems import can_intercept, count_rounds, mean_damage_at, spend
from sds.rules.troops import damage_to_platoon

MOST_PROJECTILES = 80
_STRIKING = np.array(
    [
        [round(cluster_result(salvo, roll)) for roll in range(HIGHEST_ROLL + 1)]
        for salvo in range(MOST_PROJECTILES + 1)
    ],
    np.int8,
)
_SHOOTS_DOWN_ON = 3  # or less on one die, against a single missile
_HEAT_AN_INFERNO = 2
_LONG = 2

share(cluster_modifier)


@rule
def resolve_fire(state: State) -> None:
    table = state.table
    for unit in state.units:
        for part in unit.locations:
            part.fired = False
        for index in range(unit.attack_count):
            _take_aim(state, unit, unit.attacks[index])
    for unit in state.units:
        if unit.in_play and not unit.shut_down:
            _assign_defences(state, unit)
    for place in range(table.declarer_count):
        unit = state.units[table.declarers[place]]
        table.attacker = unit.index
        for index in range(unit.attack_count):
            shot = unit.attacks[index]
            if shot.fired:
                align(table, unit.index, shot.load)
                _resolve(state, unit, shot, state.units[shot.target])
    table.attacker = NONE


@rule
def band_of(load: LoadRow, distance: int) -> int:
    """0 for short range, 1 for medium and 2 for long. A shot of a real game may go beyond that."""
    return min(range_band(load, distance), _LONG)  # type: ignore[arg-type]


@rule
def _take_aim(state: State, unit: Combatant, shot: AttackRow) -> None:
    """A Streak launcher spends nothing, and leaves its limb free to strike, unless it locks on."""
    load, target = unit.loads[shot.load], state.units[shot.target]
    band = band_of(load, distance_between(unit, target))
    view = view_between(state.grid, pose_of(unit), pose_of(target))
    shot.side, shot.covered = (
        side_attacked(unit, target),
        view.far_legs_covered and not shot.indirect,
    )
    shot.each, shot.mean_damage = load.damage[band], mean_damage_at(unit, load, band)
    shot.salvo = unit.systems.troopers if load.carried_by_all else 1
    shot.guidance, shot.jammed = 0 if load.unguided else load.cluster_modifier, shot.indirect
    if load.artemis:
        shot.jammed |= is_hidden(unit) or is_jammed(state, unit, unit, target)
    elif load.narc_capable and is_narced(target):
        shot.guidance += NARC_BONUS
        shot.jammed |= is_jammed(state, unit, target, target)
    shot.defence, shot.fired = NONE, load.streak or _discharge(unit, load)


@rule
def _discharge(unit: Combatant, load: LoadRow) -> bool:
    """Spend a shot's ammunition and make its heat. False if other weapons have emptied the bins."""
    if not spend(unit, load.magazine, load.rounds_fired):
        return False
    unit.built_heat += load.heat
    unit.locations[load.location].fired = True
    unit.components[load.mount].shelled = load.use == USE.ARTILLERY
    return True


@rule
def _assign_defences(state: State, unit: Combatant) -> None:
    """Each anti-missile system takes on the most dangerous flight that comes from ahead."""
    for system in range(unit.component_count):
        if not can_intercept(unit, unit.components[system]):
            continue
        worst, found = unit.attacks[0], False
        for place in range(state.table.declarer_count):
            enemy = state.units[state.table.declarers[place]]
            for index in range(enemy.attack_count):
                shot = enemy.attacks[index]
                flies = shot.fired and enemy.loads[shot.load].harm == HARM.MISSILE
                at_it = shot.target == unit.index and shot.mark == MARK.UNIT
                free = flies and at_it and shot.defence == NONE
                worse = not found or shot.mean_damage > worst.mean_damage
                if free and worse and is_ahead(unit, enemy):
                    worst, found = shot, True
        if found:
            worst.defence = system


@rule
def _resolve(state: State, unit: Combatant, shot: AttackRow, target: Combatant) -> None:
    table, load = state.table, unit.loads[shot.load]
    if shot.mark == MARK.HEX:
        launch(state, unit, shot)
        return
    roll = two_dice(table.dice)
    note(table, ENTRY.SHOT, unit, target.index, shot.load, shot.to_hit, roll)
    if roll <= load.jam_number:
        unit.components[load.mount].jammed = True
        count_rounds(unit)
    hits = roll >= shot.to_hit
    if load.streak and not (hits and _discharge(unit, load)):
        return
    defended = _defend(target, shot.defence)
    if hits:
        _hit(state, unit, shot, target, defended)


@rule
def _hit(state: State, unit: Combatant, shot: AttackRow, target: Combatant, defended: bool) -> None:
    """All of an attack on a platoon or a building lands at once. Against a platoon, only troopers
    roll for how many of them hit."""
    table, load = state.table, unit.loads[shot.load]
    if load.use == USE.TAG:
        target.tagged, unit.tags = True, target.index
    elif load.use > USE.ARTILLERY or unit.clings_to == target.index:
        climb(table, unit, shot, target)
    elif shot.mark == MARK.BUILDING:
        struck = load.per_trooper * shot.salvo
        if distance_between(unit, target) > 1:
            struck = _projectiles(table.dice, load, struck, shot, False)
        shoot_building(state, target.hex, int(shot.each * struck + 0.5))
    elif target.design.platoon:
        shot.guidance = 0
        salvo = _projectiles(table.dice, load, shot.salvo, shot, False)
        points = damage_to_platoon(table.dice, load, shot.each, salvo, target.design.mechanized)
        hit(table, target, impact_on(PART.TROOPERS), points, SOURCE.WEAPON, load.harm)
    else:
        _hit_in_groups(state, load, shot, target, defended)


@rule
def _hit_in_groups(
    state: State, load: LoadRow, shot: AttackRow, target: Combatant, defended: bool
) -> None:
    """A Narc pod sticks where it strikes."""
    table, pod = state.table, load.use == USE.NARC
    struck = _projectiles(table.dice, load, load.per_trooper * shot.salvo, shot, defended)
    if target.design.mek:
        target.outside_heat += _heat_given(table.dice, load, struck)
    points = struck if pod else int(shot.each * struck + 0.5)
    group = max(load.group if load.group else int(shot.each), 1)
    for dealt in range(0, points, group):
        impact = roll_impact(table.dice, target, shot.side, CHART.FULL)
        part = target.locations[impact.location]
        if shot.covered and part.leg:
            continue
        if pod:
            part.pod = max(part.pod, FRESH_POD * part.present)
        else:
            damage = past_the_swarm(state, target, impact, min(points - dealt, group))
            hit(table, target, impact, damage, SOURCE.WEAPON, load.harm)


@rule
def _defend(unit: Combatant, system: int) -> bool:
    """Fire the anti-missile system that a flight has drawn, if it still can."""
    if system == NONE or not can_intercept(unit, unit.components[system]):
        return False
    spend(unit, unit.components[system].magazine, 1)
    unit.built_heat += unit.components[system].amount
    return True


@rule
def _projectiles(dice: Dice, load: LoadRow, fired: int, shot: AttackRow, defended: bool) -> int:
    """How many of a salvo that hits strike."""
    if fired == 1:
        return int(not defended or one_die(dice) > _SHOOTS_DOWN_ON)
    roll = STREAK_ROLL if load.streak else two_dice(dice)
    roll += cluster_modifier(shot.guidance, shot.jammed, defended)
    return int(_STRIKING[fired, min(max(roll, 0), HIGHEST_ROLL)])


@rule
def _heat_given(dice: Dice, load: LoadRow, struck: int) -> int:
    if load.inferno:
        return _HEAT_AN_INFERNO * struck
    heat = load.heat_given
    for _ in range(load.heat_dice):
        heat += one_die(dice)
    return heat
