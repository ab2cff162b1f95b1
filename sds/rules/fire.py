"""Resolves a round's weapon fire. It is simultaneous: a unit that is destroyed still fires."""

import numpy as np

from sds.battle.dice import HIGHEST_ROLL, cluster_result
from sds.battle.gunnery import ANTI_MISSILE_MODIFIER, STREAK_ROLL, range_band
from sds.battle.sight import ECM_RADIUS, span
from sds.rules.aiming import is_ahead
from sds.rules.codes import CHART, ENTRY, HARM, NONE, PART, SOURCE
from sds.rules.combatant import AttackRow, Combatant, LoadRow
from sds.rules.compiling import rule
from sds.rules.damage import hit
from sds.rules.dice import align, one_die, two_dice
from sds.rules.hits import impact_on, roll_impact
from sds.rules.places import distance_between, pose_of, side_attacked, view_between
from sds.rules.ratings import are_enemies, has_ecm, is_hidden
from sds.rules.state import Dice, State, Tabletop, note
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
                _resolve(table, unit, shot, state.units[shot.target])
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
    jammed = load.artemis and (shot.indirect or _is_jammed(state, unit, target))
    shot.guidance = 0 if jammed or load.unguided else load.cluster_modifier
    shot.defence, shot.fired = NONE, load.streak or _discharge(unit, load)


@rule
def _discharge(unit: Combatant, load: LoadRow) -> bool:
    """Spend a shot's ammunition and make its heat. False if other weapons have emptied the bins."""
    if not spend(unit, load.magazine, load.rounds_fired):
        return False
    unit.built_heat += load.heat
    unit.locations[load.location].fired = True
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
                free = flies and shot.target == unit.index and shot.defence == NONE
                worse = not found or shot.mean_damage > worst.mean_damage
                if free and worse and is_ahead(unit, enemy):
                    worst, found = shot, True
        if found:
            worst.defence = system


@rule
def _resolve(table: Tabletop, unit: Combatant, shot: AttackRow, target: Combatant) -> None:
    load, roll = unit.loads[shot.load], two_dice(table.dice)
    note(table, ENTRY.SHOT, unit, target.index, shot.load, shot.to_hit, roll)
    if roll <= load.jam_number:
        unit.components[load.mount].jammed = True
        count_rounds(unit)
    hits = roll >= shot.to_hit
    if load.streak and not (hits and _discharge(unit, load)):
        return
    defended = _defend(target, shot.defence)
    if hits and target.design.platoon:
        _hit_platoon(table, load, shot, target)
    elif hits:
        _hit_in_groups(table, load, shot, target, defended)


@rule
def _hit_platoon(table: Tabletop, load: LoadRow, shot: AttackRow, target: Combatant) -> None:
    """All of an attack lands at once. Only troopers roll for how many of them hit."""
    salvo = _projectiles(table.dice, load, shot.salvo, 0, False)
    if load.small_arm:
        points = int(shot.each * salvo + 0.5)
    else:
        points = damage_to_platoon(table.dice, load, salvo)
    hit(table, target, impact_on(PART.TROOPERS), points, SOURCE.WEAPON, load.harm)


@rule
def _hit_in_groups(
    table: Tabletop, load: LoadRow, shot: AttackRow, target: Combatant, defended: bool
) -> None:
    struck = _projectiles(table.dice, load, load.per_trooper * shot.salvo, shot.guidance, defended)
    if target.design.mek:
        target.outside_heat += _heat_given(table.dice, load, struck)
    points, group = (
        int(shot.each * struck + 0.5),
        max(load.group if load.group else int(shot.each), 1),
    )
    for dealt in range(0, points, group):
        impact = roll_impact(table.dice, target, shot.side, CHART.FULL)
        if not (shot.covered and target.locations[impact.location].leg):
            hit(table, target, impact, min(points - dealt, group), SOURCE.WEAPON, load.harm)


@rule
def _defend(unit: Combatant, system: int) -> bool:
    """Fire the anti-missile system that a flight has drawn, if it still can."""
    if system == NONE or not can_intercept(unit, unit.components[system]):
        return False
    spend(unit, unit.components[system].magazine, 1)
    unit.built_heat += unit.components[system].amount
    return True


@rule
def _projectiles(dice: Dice, load: LoadRow, fired: int, guidance: int, defended: bool) -> int:
    """How many of a salvo that hits strike."""
    if fired == 1:
        return int(not defended or one_die(dice) > _SHOOTS_DOWN_ON)
    if load.streak and not defended:
        return fired
    roll = STREAK_ROLL if load.streak else two_dice(dice)
    roll += guidance + ANTI_MISSILE_MODIFIER * defended
    return int(_STRIKING[fired, min(max(roll, 0), HIGHEST_ROLL)])


@rule
def _is_jammed(state: State, unit: Combatant, target: Combatant) -> bool:
    """Whether the shot passes within reach of an enemy's ECM, or its own stealth armour is on."""
    jammed, length = is_hidden(unit), max(distance_between(unit, target), 1)
    y, target_y = unit.r + unit.q // 2, target.r + target.q // 2
    for enemy in state.units:
        for step in range(length + 1 if are_enemies(unit, enemy) and has_ecm(enemy) else 0):
            q = round(unit.q + (target.q - unit.q) * (step / length))
            r = round(y + (target_y - y) * (step / length)) - q // 2
            jammed |= span(q - enemy.q, r - enemy.r) <= ECM_RADIUS
    return jammed


@rule
def _heat_given(dice: Dice, load: LoadRow, struck: int) -> int:
    if load.inferno:
        return _HEAT_AN_INFERNO * struck
    heat = load.heat_given
    for _ in range(load.heat_dice):
        heat += one_die(dice)
    return heat
