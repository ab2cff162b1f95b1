"""What each unit can do to another in this round, and what it stands to lose."""

from typing import Annotated

from sds.battle.dice import odds
from sds.battle.hexes import FACINGS, FULL_CIRCLE, HEXSIDE_DEGREES
from sds.model.quick.errands import Errand
from sds.rules.aiming import can_fire, gunner_number, is_impossible, reach_modifier
from sds.rules.codes import NONE, PART, SIDE, SLOTS
from sds.rules.combatant import Combatant, LoadRow
from sds.rules.compiling import rule
from sds.rules.fire import band_of
from sds.rules.melee import kick_damage
from sds.rules.places import bears
from sds.rules.ratings import can_kick, idle_heat_of, is_awake, sinking_of, strength_of
from sds.rules.records import Many, Rough, StateRow
from sds.rules.state import State, Tabletop
from sds.rules.systems import mean_damage_at
from sds.rules.value import battle_value_of

FARTHEST = 26
COOL = 4
"""The most heat that costs a Mek nothing."""
A_LEG_ATTACK = 16.0
"""The damage that one is as good as, with its critical roll."""
_LOWEST, _MODIFIERS = -4, 16
_USUAL_MODIFIER = 3
_DEGREES_A_SECTOR = HEXSIDE_DEGREES // 4
_SECTORS = FULL_CIRCLE // _DEGREES_A_SECTOR
_ON_THE_VITALS, _ON_A_SIDE, _BEFORE_THE_END = 0.25, 0.45, 0.55
"""The shares of fire that land on a Mek's centre torso and on a vehicle's weakest side, and the
share of all its points that a unit loses before it is destroyed."""
_POINTS_A_TROOPER = 3.0  # of the damage that the same guns would do to armour
_FLANKED_VEHICLE = 1.2
_RANGE_BONUS = 0.04  # a hex, since a unit that fights from afar is hit less
_LEAST_VOLLEY = 0.25


class Threat(StateRow):
    damage: Annotated[Many[Rough], (FARTHEST + 1, _MODIFIERS)]  # by distance, and what poses add
    heat: Annotated[Many[Rough], FARTHEST + 1]
    bearing_share: Annotated[Many[Rough], _SECTORS]  # of its guns, with its best twist
    best_range: int
    on_the_move: Rough  # the share of its guns that it can fire after moving
    kick: Rough
    kick_number: int
    worth: Rough  # of a point of damage to it, where the average is 1
    cooling: int  # the heat that it can make and stay cool
    marked: bool  # whether it has been fired at in this round
    errand: Errand


@rule
def appraise(state: State, threats: Many[Threat]) -> None:
    total, count = 0.0, 0
    for unit in state.units:
        if unit.in_play:
            _appraise(state.table, unit, threats[unit.index])
            total, count = total + threats[unit.index].worth, count + 1
    for threat in threats:
        threat.worth *= count / total * (1 + threat.errand.prize)


@rule
def volley(threat: Threat, distance: int, modifier: int, heat_made: int) -> float:
    """The damage to expect of its guns that bear, of which it fires as many as it can cool."""
    if distance > FARTHEST or modifier >= _LOWEST + _MODIFIERS:
        return 0.0
    damage = float(threat.damage[distance, max(modifier - _LOWEST, 0)])
    spare, heat = threat.cooling - heat_made, threat.heat[distance]
    if spare >= heat or not heat:
        return damage
    return damage * (_LEAST_VOLLEY + (1 - _LEAST_VOLLEY) * max(spare, 0) / heat)


@rule
def share_bearing(threat: Threat, degrees: int, facing: int) -> float:
    """Bearings are rounded toward straight ahead, since an arc includes its edges."""
    off = (degrees - HEXSIDE_DEGREES * facing) % FULL_CIRCLE
    sector = (off + (_DEGREES_A_SECTOR - 1) * (off < FULL_CIRCLE // 2)) // _DEGREES_A_SECTOR
    return float(threat.bearing_share[sector])


@rule
def side_factor(unit: Combatant, side: int, backstab: float) -> float:
    """How much more a hit tells from one side than from the front."""
    if unit.design.mek:
        return backstab if side == SIDE.REAR else 1.0
    has_flanks = unit.design.vehicle and not unit.design.emplaced
    return _FLANKED_VEHICLE if has_flanks and side != SIDE.FRONT else 1.0


@rule
def mean_damage(unit: Combatant, load: LoadRow, distance: int) -> float:
    return mean_damage_at(unit, load, band_of(load, distance))


@rule
def _appraise(table: Tabletop, unit: Combatant, threat: Threat) -> None:
    threat.worth, threat.marked = (battle_value_of(unit) + 1) / _life(unit), False
    threat.cooling = sinking_of(unit) - idle_heat_of(unit) + COOL - unit.heat
    kicks = unit.design.mek and can_kick(unit) and is_awake(unit)
    threat.kick = kicks * kick_damage(unit) * strength_of(unit)
    threat.kick_number = unit.crew.piloting + table.rulebook.kick_modifier
    threat.on_the_move = _share_on_the_move(unit)
    _weigh_arcs(unit, threat)
    best, threat.best_range = 0.0, 1
    for distance in range(FARTHEST + 1):
        _weigh_guns(table, unit, threat, distance)
        merit = volley(threat, distance, _USUAL_MODIFIER, 1) * (1 + _RANGE_BONUS * distance)
        if merit > best:
            best, threat.best_range = merit, max(distance, 1)


@rule
def _share_on_the_move(unit: Combatant) -> float:
    moving, halted = 1.0, 1.0
    for index in range(unit.load_count):
        load = unit.loads[index]
        halted += load.ready * load.most_damage
        moving += load.ready * load.most_damage * load.on_the_move
    return moving / halted


@rule
def _life(unit: Combatant) -> float:
    """About how much damage it will take to destroy."""
    if unit.design.platoon:
        return _POINTS_A_TROOPER * unit.systems.troopers + 1.0
    if unit.design.emplaced:
        return unit.walls + 1.0
    points, vitals = 0, NONE
    for location in range(SLOTS):
        part = unit.locations[location]
        points += part.armor + part.rear_armor + part.structure
        vital = part.present and location != PART.ROTOR
        if unit.design.mek or unit.design.protomek:
            vital &= location in (PART.CENTER_TORSO, PART.TORSO)
        if vital and (vitals == NONE or part.armor + part.structure < vitals):
            vitals = part.armor + part.structure
    if unit.design.squad:
        return points + 1.0
    share = _ON_THE_VITALS if unit.design.mek else _ON_A_SIDE
    return (points * _BEFORE_THE_END + vitals / share) / 2 + 1


@rule
def _weigh_guns(table: Tabletop, unit: Combatant, threat: Threat, distance: int) -> None:
    """Each weapon counts with its best load at that distance."""
    for column in range(_MODIFIERS):
        threat.damage[distance, column] = 0.0
    threat.heat[distance], gunner = 0.0, gunner_number(unit)
    best, most, number = NONE, 0.0, 0
    for index in range(unit.load_count if is_awake(unit) else 0):
        load = unit.loads[index]
        modifier = reach_modifier(load, distance, False)
        if can_fire(table, unit, load) and not is_impossible(modifier):
            damage = mean_damage(unit, load, distance) * odds(
                gunner + modifier + _USUAL_MODIFIER - 1
            )
            if damage >= most:
                best, most, number = index, damage, gunner + modifier
        is_last = index + 1 == unit.load_count or unit.loads[index + 1].mount != load.mount
        if is_last and best != NONE:
            damage = mean_damage(unit, unit.loads[best], distance)
            for column in range(_MODIFIERS):
                threat.damage[distance, column] += damage * odds(number + _LOWEST + column)
            threat.heat[distance] += unit.loads[best].heat * unit.design.mek
            best, most = NONE, 0.0


@rule
def _weigh_arcs(unit: Combatant, threat: Threat) -> None:
    most = 0.0
    for sector in range(_SECTORS):
        threat.bearing_share[sector] = 0.0
        for twist in range(FACINGS):
            if unit.design.twists >> twist & 1:
                bearing = _bearing_damage(unit, sector * _DEGREES_A_SECTOR, twist)
                threat.bearing_share[sector] = max(threat.bearing_share[sector], bearing)
        most = max(most, threat.bearing_share[sector])
    for sector in range(_SECTORS if most else 0):
        threat.bearing_share[sector] /= most


@rule
def _bearing_damage(unit: Combatant, degrees: int, twist: int) -> float:
    damage, counted = 0.0, NONE
    for index in range(unit.load_count):
        load = unit.loads[index]
        if load.ready and load.mount != counted:
            counted = load.mount
            damage += load.most_damage * bears(load.arc, degrees, twist * load.twists)
    return damage
