"""Kicks, punches, pushes and blows with a club."""

import math

from sds.battle.dice import HIGHEST_ROLL
from sds.battle.gunnery import pose_modifier
from sds.battle.physical import PUSH_MODIFIER, TONS_A_KICK_POINT, kick_reaches
from sds.rules.aiming import new_offer
from sds.rules.buildings import is_sheltered
from sds.rules.codes import ARC, BLOW, CHART, DEVICE, ENTRY, HARM, NONE, PART, REASON, SIDE, SOURCE
from sds.rules.combatant import AttackRow, Combatant
from sds.rules.compiling import rule
from sds.rules.damage import hit
from sds.rules.dice import align, two_dice
from sds.rules.displacement import displace
from sds.rules.hits import roll_impact
from sds.rules.pilots import owe_roll
from sds.rules.places import (
    altitude_of,
    bearing_of,
    bears,
    distance_between,
    pose_of,
    side_attacked,
    top_of,
    view_between,
)
from sds.rules.rams import TALONS, is_engaged
from sds.rules.ratings import (
    are_enemies,
    can_fall,
    can_kick,
    has_talons,
    is_airborne,
    is_awake,
    is_submerged,
    strength_of,
)
from sds.rules.state import State, Tabletop, note
from sds.rules.swarms import DISLODGING_MODIFIER, let_go
from sds.rules.systems import among

_TONS_A_PUNCH_POINT, _TONS_A_CLAW_POINT = 10, 7
_WEAK_JOINT, _STOMPING = 2, 3
_POINTS_A_TROOPER = 10


@rule
def offer_strikes(state: State, unit: Combatant) -> None:
    """Fill the table's `offers` with every physical attack that needs 12 or less."""
    table = state.table
    table.offer_count = 0
    for target in state.units:
        if not (are_enemies(unit, target) and can_fall(unit) and is_awake(unit)):
            continue
        if target.index == unit.swarmer:
            _offer_brush(table, unit, target, BLOW.BRUSH_LEFT, PART.LEFT_ARM)
            _offer_brush(table, unit, target, BLOW.BRUSH_RIGHT, PART.RIGHT_ARM)
        distance = distance_between(unit, target)
        if distance > 1 or is_airborne(target) or is_sheltered(target) or target.clings_to != NONE:
            continue
        number = _number(state, unit, target)
        _offer_kick(table, unit, target, number, BLOW.KICK_RIGHT)
        _offer_kick(table, unit, target, number, BLOW.KICK_LEFT)
        if not distance:
            continue
        _offer_punch(table, unit, target, number, BLOW.PUNCH_LEFT)
        _offer_punch(table, unit, target, number, BLOW.PUNCH_RIGHT)
        _offer_clubs(table, unit, target, number)
        if not (is_engaged(state, unit) or is_engaged(state, target)):
            _offer_push(table, unit, target, number)


@rule
def resolve_strikes(state: State) -> None:
    table = state.table
    for unit in state.units:
        for index in range(unit.attack_count):
            unit.attacks[index].side = side_attacked(unit, state.units[unit.attacks[index].target])
    for place in range(table.declarer_count):
        unit = state.units[table.declarers[place]]
        table.attacker = unit.index
        align(table, unit.index, 0)
        for index in range(unit.attack_count):
            _strike(state, unit, unit.attacks[index])
    table.attacker = NONE


@rule
def is_kick(blow: int) -> bool:
    return blow in (BLOW.KICK_LEFT, BLOW.KICK_RIGHT)


@rule
def kick_damage(unit: Combatant) -> int:
    """With a sound leg."""
    return int(unit.tons // TONS_A_KICK_POINT)


@rule
def club_damage(unit: Combatant) -> int:
    """The damage of its best hand-held weapon, or 0."""
    best = 0
    for index in range(unit.component_count):
        club = unit.components[index]
        if club.kind == DEVICE.CLUB and not club.out:
            best = max(best, club.amount * strength_of(unit))
    return best


@rule
def _strike(state: State, unit: Combatant, strike: AttackRow) -> None:
    table, target, roll = state.table, state.units[strike.target], two_dice(state.table.dice)
    note(table, ENTRY.BLOW, unit, target.index, strike.blow, strike.to_hit, roll)
    if strike.blow in (BLOW.BRUSH_LEFT, BLOW.BRUSH_RIGHT):
        _brush(table, unit, target, strike.damage, roll >= strike.to_hit)
    elif roll < strike.to_hit:
        if is_kick(strike.blow):
            owe_roll(unit, REASON.MISSED_KICK)
    elif strike.blow != BLOW.PUSH:
        impact = roll_impact(table.dice, target, strike.side, strike.chart)
        hit(table, target, impact, strike.damage, SOURCE.BLOW, HARM.PHYSICAL)
        if is_kick(strike.blow):
            owe_roll(target, REASON.KICK)
    elif target.hex == unit.neighbours[unit.facing]:  # one that has been moved is out of reach
        owe_roll(target, REASON.PUSH)
        if displace(state, target, unit.facing, 0):
            displace(state, unit, unit.facing, unit.systems.piloting)


@rule
def _brush(table: Tabletop, unit: Combatant, troops: Combatant, damage: int, hits: bool) -> None:
    """A Mek that misses the troops on it punches itself."""
    struck = troops if hits else unit
    impact = roll_impact(table.dice, struck, SIDE.FRONT, CHART.PUNCH)
    hit(table, struck, impact, damage, SOURCE.BLOW, HARM.PHYSICAL)
    if hits:
        let_go(troops, unit)


@rule
def _number(state: State, unit: Combatant, target: Combatant) -> int:
    """What every blow at a target needs."""
    near, far = pose_of(unit), pose_of(target)
    wading = top_of(target) > altitude_of(target) and target.elevation == -1
    terrain = view_between(state.grid, near, far).outward
    number = unit.crew.piloting + wading + unit.spots + target.design.size_modifier
    return number + pose_modifier(near, far, 1, terrain)


@rule
def _offer(
    table: Tabletop,
    target: Combatant,
    blow: int,
    number: int,
    damage: int,
    chart: int,
    club: int = 0,
) -> None:
    if number <= HIGHEST_ROLL:
        offer = new_offer(table, target, number)
        offer.blow, offer.damage, offer.chart, offer.club = blow, damage, chart, club
        if target.design.platoon and target.clings_to == NONE and blow != BLOW.PUSH:
            offer.damage = max(damage // _POINTS_A_TROOPER, 1)


@rule
def _offer_kick(
    table: Tabletop, unit: Combatant, target: Combatant, number: int, blow: int
) -> None:
    """A quad kicks with its front legs."""
    feet, foot, top = altitude_of(unit), altitude_of(target), top_of(target)
    leg = PART.RIGHT_LEG if blow == BLOW.KICK_RIGHT else PART.LEFT_LEG
    if unit.design.quad:
        leg = PART.RIGHT_ARM if blow == BLOW.KICK_RIGHT else PART.LEFT_ARM
    part, ahead = unit.locations[leg], bears(ARC.FORWARD, bearing_of(unit, target), unit.facing)
    if unit.hex == target.hex:
        ahead, number = True, number + _STOMPING * target.design.squad
    if not (kick_reaches(feet - foot, top - foot) and ahead and can_kick(unit)) or part.fired:
        return
    weak = _weak_joints(part.working, DEVICE.UPPER_LEG, DEVICE.LOWER_LEG)
    lame = among(part.broken, DEVICE.FOOT)
    number += table.rulebook.kick_modifier - unit.systems.enhanced_legs + _WEAK_JOINT * weak + lame
    points = _power(unit, leg, kick_damage(unit), weak)
    if has_talons(unit, leg):
        points = int(points * TALONS + 0.5)
    chart = CHART.KICK if feet < top else CHART.PUNCH if top > foot else CHART.FULL
    _offer(table, target, blow, number, points, chart)


@rule
def _offer_punch(
    table: Tabletop, unit: Combatant, target: Combatant, number: int, blow: int
) -> None:
    fists, foot, top = top_of(unit), altitude_of(target), top_of(target)
    arm = PART.LEFT_ARM if blow == BLOW.PUNCH_LEFT else PART.RIGHT_ARM
    if not (foot <= fists <= top and _can_swing(unit, arm, target)):
        return
    modifier, points = _fist(unit, arm)
    chart = CHART.PUNCH if fists > foot else CHART.KICK if top > foot else CHART.FULL
    _offer(table, target, blow, number + table.rulebook.punch_modifier + modifier, points, chart)


@rule
def _offer_brush(table: Tabletop, unit: Combatant, troops: Combatant, blow: int, arm: int) -> None:
    if _is_free(unit, arm):
        modifier, points = _fist(unit, arm)
        number = unit.crew.piloting + DISLODGING_MODIFIER + modifier
        _offer(table, troops, blow, number, points, CHART.FULL)


@rule
def _fist(unit: Combatant, arm: int) -> tuple[int, int]:
    """What an arm adds to the number for a punch, and the damage that it does."""
    part = unit.locations[arm]
    weak = _weak_joints(part.working, DEVICE.UPPER_ARM, DEVICE.LOWER_ARM)
    clawed = among(part.working, DEVICE.CLAW)
    no_fist = clawed or (
        among(part.fitted, DEVICE.LOWER_ARM) and not among(part.working, DEVICE.HAND)
    )
    modifier = no_fist + _WEAK_JOINT * weak - among(part.working, DEVICE.ACTUATOR_ENHANCEMENT)
    points = math.ceil(unit.tons / (_TONS_A_CLAW_POINT if clawed else _TONS_A_PUNCH_POINT))
    return modifier, _power(unit, arm, points, weak)


@rule
def _offer_clubs(table: Tabletop, unit: Combatant, target: Combatant, number: int) -> None:
    feet, foot, top = altitude_of(unit), altitude_of(target), top_of(target)
    if top < feet or foot > top_of(unit):
        return
    chart = CHART.FULL
    if top > foot != feet:
        chart = CHART.PUNCH if feet > foot else CHART.KICK
    for index in range(unit.component_count):
        club = unit.components[index]
        arm = unit.locations[club.location]
        held = club.kind == DEVICE.CLUB and not (club.out or among(arm.broken, DEVICE.HAND))
        if held and _can_swing(unit, club.location, target):
            weak = _weak_joints(arm.working, DEVICE.UPPER_ARM, DEVICE.LOWER_ARM)
            to_hit, points = number + club.modifier + _WEAK_JOINT * weak, club.amount
            _offer(
                table, target, BLOW.CLUB, to_hit, points * strength_of(unit), chart, club.equipment
            )


@rule
def _offer_push(table: Tabletop, unit: Combatant, target: Combatant, number: int) -> None:
    """It takes both arms, and a standing Mek dead ahead on the same level."""
    ahead = target.hex == unit.neighbours[unit.facing] and altitude_of(unit) == altitude_of(target)
    if unit.design.quad or not (ahead and can_fall(target)):
        return
    for location in (PART.LEFT_ARM, PART.RIGHT_ARM):
        arm = unit.locations[location]
        if arm.fired or arm.lost:
            return
        number += _WEAK_JOINT * (1 - among(arm.working, DEVICE.SHOULDER))
    _offer(table, target, BLOW.PUSH, number + PUSH_MODIFIER, 0, CHART.FULL)


@rule
def _can_swing(unit: Combatant, arm: int, target: Combatant) -> bool:
    arc = ARC.LEFT_ARM if arm == PART.LEFT_ARM else ARC.RIGHT_ARM
    return _is_free(unit, arm) and bears(arc, bearing_of(unit, target), unit.aim)


@rule
def _is_free(unit: Combatant, arm: int) -> bool:
    part = unit.locations[arm]
    return among(part.working, DEVICE.SHOULDER) > 0 and not part.fired


@rule
def _weak_joints(working: int, upper: int, lower: int) -> int:
    """How many of a limb's two actuators are missing or broken."""
    return 2 - among(working, upper) - among(working, lower)


@rule
def _power(unit: Combatant, limb: int, points: int, weak_joints: int) -> int:
    """Each weak joint halves a blow, and so does water."""
    points = points * strength_of(unit) >> weak_joints
    return (points + 1) // 2 if is_submerged(unit, limb) else points
