"""Kicks, punches, pushes and blows with a club."""

import math
from collections.abc import Iterator

from sds.battle.dice import HIGHEST_ROLL
from sds.battle.gunnery import gunner_number, in_arc, line_of_fire, side_facing
from sds.battle.hexes import HEXSIDE_DEGREES
from sds.battle.internals import Device
from sds.battle.orders import Strike, StrikeOrder
from sds.battle.physical import PUSH_MODIFIER, TONS_A_KICK_POINT, kick_modifier
from sds.battle.poses import top_of
from sds.battle.sight import bearing_to
from sds.battle.state import Actor, Battle, Declared
from sds.battle.unit import Unit
from sds.battle.words import Arc, Blow, BlowTable, Part
from sds.model import damage, rams, ratings
from sds.model.combatant import Combatant
from sds.model.displacement import displace
from sds.model.events import Attack, Source
from sds.model.hits import Harm, roll_impact
from sds.model.state import IllegalOrderError, State

_KICKS = (Blow.KICK_RIGHT, Blow.KICK_LEFT)
"""In the order of the last two of a Mek's legs, which for a quad are the front ones."""
_PUNCHES = {Blow.PUNCH_LEFT: Part.LEFT_ARM, Blow.PUNCH_RIGHT: Part.RIGHT_ARM}
_ARM_ARCS = {Part.LEFT_ARM: Arc.LEFT_ARM, Part.RIGHT_ARM: Arc.RIGHT_ARM}
_TONS_A_PUNCH_POINT, _TONS_A_CLAW_POINT = 10, 7
_WEAK_JOINT = 2
_TALONS = 1.5


def offer_strikes(state: State, battle: Battle, unit: Combatant) -> Actor:
    """Every physical attack that needs 12 or less."""
    strikes: list[Strike] = []
    if unit.can_fall and unit.awake:
        for enemy in state.enemies_of(unit):
            if unit.at.hex.distance(enemy.at.hex) == 1:
                reach = _Reach(battle, unit, battle.by_id[enemy.id])
                strikes += (*reach.kicks(), *reach.punches(), *reach.clubs())
                if not rams.is_engaged(state, enemy) and not rams.is_engaged(state, unit):
                    strikes += reach.pushes()
    return Actor(unit.id, strikes=tuple(s for s in strikes if s.to_hit <= HIGHEST_ROLL))


def declare_strikes(state: State, unit: Combatant, offered: Actor, order: StrikeOrder) -> None:
    options = {(strike.kind, strike.target, strike.club): strike for strike in offered.strikes}
    named = [(strike.kind, strike.target, strike.club) for strike in order.strikes]
    if not options.keys() >= set(named):
        raise IllegalOrderError(f"{unit.name} was not offered that physical attack.")
    chosen = [options[key] for key in named]
    both_fists = sorted(strike.kind for strike in chosen) == sorted(_PUNCHES)
    if len(chosen) > 1 and not (both_fists and len({strike.target for strike in chosen}) == 1):
        raise IllegalOrderError("A Mek makes one physical attack, or two punches at one target.")
    declared = (Declared(unit.id, strike.target, strike.to_hit, strike=strike) for strike in chosen)
    state.declared, unit.done = (*state.declared, *declared), True


def resolve_strikes(state: State, battle: Battle) -> None:
    for attack in state.declared:
        if strike := attack.strike:
            state.attacker = attack.attacker
            side = side_facing(battle.by_id[attack.attacker], battle.by_id[strike.target])
            attacker, target = state.units[attack.attacker], state.units[strike.target]
            roll = state.dice.two()
            state.note(Attack(attacker.id, target.id, strike.kind, strike.to_hit, roll))
            if roll < strike.to_hit:
                if strike.kind in _KICKS:
                    attacker.stagger("a missed kick")
                continue
            if strike.kind is Blow.PUSH:
                _push(state, attacker, target)
                continue
            impact = roll_impact(state.dice, target, side, Source.BLOW, Harm.PHYSICAL, strike.table)
            damage.hit(state, target, impact, strike.damage)
            if strike.kind in _KICKS:
                target.stagger("a kick")
    state.attacker = None


def _push(state: State, attacker: Combatant, target: Combatant) -> None:
    """A target that has since been moved is out of reach."""
    if target.at.hex == attacker.at.hex.step(attacker.at.facing):
        target.stagger("a push")
        if displace(state, target, attacker.at.facing):
            displace(state, attacker, attacker.at.facing)


def club_damage(unit: Combatant) -> int:
    """The damage of its best hand-held weapon, or 0."""
    clubs = unit.systems.working(Device.CLUB)
    return max((_club_damage(unit, index) for index in clubs), default=0)


def _club_damage(unit: Combatant, index: int) -> int:
    """The design's figure is for the myomer as warm or cold as it then was."""
    seen = unit.design.unit
    was_warm = ratings.myomer_works(unit.systems, seen.heat.level if seen.heat else 0)
    cold = unit.design.components[index].amount // (1 + was_warm)
    return cold * (1 + ratings.myomer_works(unit.systems, unit.heat))


class _Reach:
    """What one Mek can do to an enemy in the next hex."""

    def __init__(self, battle: Battle, unit: Combatant, target: Unit) -> None:
        self._battle, self._unit, self._target = battle, unit, target
        attacker, board = battle.by_id[unit.id], battle.board
        self._bearing = bearing_to(attacker.at.hex, target.at.hex)
        self._feet = board[attacker.at.hex].level + attacker.at.elevation
        self._arms = top_of(board, attacker)
        self._foot = board[target.at.hex].level + target.at.elevation
        self._top = top_of(board, target)
        wading = self._top > self._foot and target.at.elevation == -1
        self._number = unit.design.internals.piloting + wading + (unit.spotting is not None)
        self._number += line_of_fire(battle, attacker, target).number
        self._number -= gunner_number(attacker, battle.rules)
        self._strength = 1 + ratings.myomer_works(unit.systems, unit.heat)

    def kicks(self) -> Iterator[Strike]:
        unit, systems = self._unit, self._unit.systems
        in_reach = self._foot <= self._feet <= self._top and self._bears(
            Arc.FORWARD, unit.at.facing
        )
        if not in_reach or systems.lost_legs or systems.bad_hips:
            return
        table = BlowTable.PUNCH if self._top > self._foot else BlowTable.FULL
        table = BlowTable.KICK if self._feet < self._top else table
        number = self._number + kick_modifier(self._battle.rules) - systems.has_enhanced_legs
        for kind, leg in zip(_KICKS, unit.design.legs[-len(_KICKS) :], strict=True):
            weak = self._weak_joints(leg, Device.UPPER_LEG, Device.LOWER_LEG)
            lame = systems.is_broken(Device.FOOT, leg)
            points = self._power(leg, int(unit.design.unit.tons // TONS_A_KICK_POINT), weak)
            if systems.working(Device.TALON, leg) and not lame:
                points = int(points * _TALONS + 0.5)
            if leg not in unit.fired_from:
                yield Strike(
                    kind, self._target.id, number + _WEAK_JOINT * weak + lame, points, table
                )

    def punches(self) -> Iterator[Strike]:
        unit, systems = self._unit, self._unit.systems
        if not self._foot <= self._arms <= self._top:
            return
        table = BlowTable.KICK if self._top > self._foot else BlowTable.FULL
        table = BlowTable.PUNCH if self._arms > self._foot else table
        for kind, arm in _PUNCHES.items():
            if not self._can_swing(arm):
                continue
            weak = self._weak_joints(arm, Device.UPPER_ARM, Device.LOWER_ARM)
            clawed = bool(systems.working(Device.CLAW, arm))
            has_forearm = bool(unit.design.find(Device.LOWER_ARM, arm))
            no_fist = clawed or (has_forearm and not systems.working(Device.HAND, arm))
            number = self._number + unit.design.rulebook.punch_modifier + no_fist
            number += _WEAK_JOINT * weak - bool(systems.working(Device.ACTUATOR_ENHANCEMENT, arm))
            tons_a_point = _TONS_A_CLAW_POINT if clawed else _TONS_A_PUNCH_POINT
            points = self._power(arm, math.ceil(unit.design.unit.tons / tons_a_point), weak)
            yield Strike(kind, self._target.id, number, points, table)

    def clubs(self) -> Iterator[Strike]:
        unit, systems = self._unit, self._unit.systems
        if self._top < self._feet or self._foot > self._arms:
            return
        table = BlowTable.FULL
        if self._top > self._foot != self._feet:
            table = BlowTable.PUNCH if self._feet > self._foot else BlowTable.KICK
        for index in systems.working(Device.CLUB):
            club = unit.design.components[index]
            arm = club.location
            if self._can_swing(arm) and not systems.is_broken(Device.HAND, arm):
                weak = self._weak_joints(arm, Device.UPPER_ARM, Device.LOWER_ARM)
                number = self._number + club.modifier + _WEAK_JOINT * weak
                points = _club_damage(unit, index)
                yield Strike(Blow.CLUB, self._target.id, number, points, table, club.id or 0)

    def pushes(self) -> Iterator[Strike]:
        """It takes both arms, and a standing Mek dead ahead on the same level."""
        unit, target, arms = self._unit, self._target, set(_PUNCHES.values())
        ahead = target.at.hex == unit.at.hex.step(unit.at.facing) and self._feet == self._foot
        armed = not (unit.design.is_quad or arms & (unit.fired_from | unit.wear.lost))
        if ahead and armed and target.can.upright and not target.at.prone:
            weak = sum(self._weak_joints(arm, Device.SHOULDER) for arm in arms)
            yield Strike(Blow.PUSH, target.id, self._number + PUSH_MODIFIER + _WEAK_JOINT * weak, 0)

    def _can_swing(self, arm: Part) -> bool:
        unit = self._unit
        free = bool(unit.systems.working(Device.SHOULDER, arm)) and arm not in unit.fired_from
        return free and self._bears(_ARM_ARCS[arm], unit.at.aim)

    def _bears(self, arc: Arc, facing: int) -> bool:
        return in_arc(arc, self._bearing - HEXSIDE_DEGREES * facing)

    def _weak_joints(self, limb: Part, *joints: Device) -> int:
        """How many of these actuators are missing or broken."""
        return sum(not self._unit.systems.working(joint, limb) for joint in joints)

    def _power(self, limb: Part, points: int, weak_joints: int) -> int:
        """Each weak joint halves a blow, and so does water."""
        points = points * self._strength >> weak_joints
        return math.ceil(points / 2) if self._unit.is_submerged(limb) else points
