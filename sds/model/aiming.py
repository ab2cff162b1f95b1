"""The shots that a unit may take, and the check of its order to fire."""

from collections.abc import Iterator
from dataclasses import replace

from sds.battle.dice import HIGHEST_ROLL
from sds.battle.gunnery import (
    IMPOSSIBLE,
    SPOTTER_FIRES,
    LineOfFire,
    aims_of,
    in_arc,
    is_ahead,
    line_of_fire,
    secondary_modifier,
    spotted_line,
    view_of,
)
from sds.battle.hexes import HEXSIDE_DEGREES
from sds.battle.internals import DeviceTrait
from sds.battle.orders import FireOrder, Shot
from sds.battle.sight import bearing_to
from sds.battle.state import Actor, Battle, Declared, ShotOption
from sds.battle.unit import Load, Unit, Weapon
from sds.battle.words import LoadTrait, Part, Trait
from sds.model import vehicles
from sds.model.armament import is_played
from sds.model.combatant import Combatant
from sds.model.design import ARMS
from sds.model.state import IllegalOrderError, State
from sds.model.systems import BLINDING_SENSOR_HITS

_REAR_LEGS = (Part.LEFT_LEG, Part.RIGHT_LEG)
_PRECISION_BONUS = 2


def offer_shots(state: State, battle: Battle, unit: Combatant) -> Actor:
    """Every shot that needs 12 or less, and the enemies that the unit could spot."""
    if not unit.awake:
        return Actor(unit.id)
    attacker = battle.by_id[unit.id]
    weapons = [weapon for weapon in attacker.weapons if weapon.loads and _is_free(unit, weapon)]
    shots: list[ShotOption] = []
    spottable = []
    for target in battle.combatants:
        line = line_of_fire(battle, attacker, target)
        if line.number != IMPOSSIBLE:
            spottable += [target.id] * state.rules.indirect_fire
            exposed = _exposed(battle, unit, target, weapons)
            shots += _options(unit, attacker, exposed, target, line, indirect=False)
        elif spotted := _best_spotted_line(state, battle, attacker, target):
            shots += _options(unit, attacker, weapons, target, spotted, indirect=True)
    return Actor(unit.id, shots=tuple(shots), spottable=tuple(spottable))


def declare_fire(
    state: State, battle: Battle, unit: Combatant, offered: Actor, order: FireOrder
) -> None:
    """Enter a unit's attacks, each with its final number. They are resolved as the phase ends."""
    attacker = battle.by_id[unit.id]
    aim = unit.at.aim if order.aim is None else order.aim
    if aim != unit.at.aim and aim not in _aims(attacker):
        raise IllegalOrderError(f"{unit.name} cannot turn its torso or turret to facing {aim}.")
    if order.spot is not None and order.spot not in offered.spottable:
        raise IllegalOrderError(f"{unit.name} cannot spot unit {order.spot}.")
    options = {option.shot: option for option in offered.shots if aim in option.aims}
    if not options.keys() >= set(order.shots):
        raise IllegalOrderError(f"{unit.name} was not offered one of those shots.")
    if len({shot.weapon for shot in order.shots}) < len(order.shots):
        raise IllegalOrderError(f"{unit.name} cannot fire a weapon twice.")
    unit.stance, unit.spotting, unit.done = replace(unit.at, aim=aim), order.spot, True
    declared = list(_declarations(battle, unit, [options[shot] for shot in order.shots]))
    if order.spot is not None:
        declared.append(Declared(unit.id, order.spot))
    state.declared = (*state.declared, *declared)
    if not declared:
        vehicles.clear_jam(unit)


def _declarations(battle: Battle, unit: Combatant, chosen: list[ShotOption]) -> Iterator[Declared]:
    """Leaves out what MegaMek would: a stealthy secondary target, and a prone Mek's second arm."""
    attacker = battle.by_id[unit.id]
    mounts = {weapon.id: weapon.location for weapon in attacker.weapons}
    aimed = [(o, battle.by_id[o.shot.target]) for o in chosen if isinstance(o.shot.target, int)]
    targets = [target for _, target in aimed]
    ahead = [target for target in targets if is_ahead(attacker, target, unit.at.aim)]
    for option, target in aimed:
        location = mounts[option.shot.weapon]
        number = option.to_hit + SPOTTER_FIRES * (unit.spotting is not None)
        if target is not (ahead or targets)[0]:
            if Trait.STEALTH in target.traits:
                continue
            number += secondary_modifier(battle.rules, target in ahead)
        if _is_propped(unit) and location in ARMS and unit.fired_from & {*ARMS} - {location}:
            continue
        unit.fired_from |= {location}
        yield Declared(unit.id, target.id, number, shot=option.shot)


def _aims(attacker: Unit) -> tuple[int, ...]:
    """A prone Mek cannot twist, and a turret that is stuck stays as it points."""
    aims = aims_of(attacker)
    return (attacker.at.aim,) if attacker.at.prone or len(aims) == 1 else tuple(sorted(aims))


def _is_propped(unit: Combatant) -> bool:
    sound_quad = unit.design.is_quad and not (unit.systems.lost_legs or unit.systems.bad_hips)
    return unit.at.prone and not sound_quad


def _is_free(unit: Combatant, weapon: Weapon) -> bool:
    """Whether the unit's state lets a weapon fire at all."""
    systems = unit.systems
    if systems.sensor_hits >= BLINDING_SENSOR_HITS or unit.wear.vehicle.stunned_rounds:
        return False
    if unit.is_submerged(weapon.location):
        return False
    if not _is_propped(unit):
        return True
    one_will_do = unit.design.is_quad or unit.design.rulebook.props_on_one_arm
    has_prop = not systems.armless if one_will_do else systems.wear.lost.isdisjoint(ARMS)
    return has_prop and weapon.location not in _REAR_LEGS


def _exposed(battle: Battle, unit: Combatant, target: Unit, weapons: list[Weapon]) -> list[Weapon]:
    """Weapons in the legs cannot fire from behind partial cover."""
    high = [weapon for weapon in weapons if weapon.location not in unit.design.legs]
    has_low = len(high) < len(weapons)
    covered = has_low and view_of(battle, battle.by_id[unit.id], target).near_legs_covered
    return high if covered else weapons


def _best_spotted_line(
    state: State, battle: Battle, attacker: Unit, target: Unit
) -> LineOfFire | None:
    """The line of indirect fire through the best of the friends who have spotted a target."""
    lines = [
        spotted_line(battle, attacker, target, battle.by_id[friend.id], bool(friend.fired_from))
        for friend in state.in_play(state.units[attacker.id].side)
        if friend.spotting == target.id
    ]
    return min(lines, key=lambda line: line.number, default=None)


def _options(
    unit: Combatant,
    attacker: Unit,
    weapons: list[Weapon],
    target: Unit,
    line: LineOfFire,
    indirect: bool,
) -> Iterator[ShotOption]:
    bearing, aims = bearing_to(attacker.at.hex, target.at.hex), _aims(attacker)
    for weapon in weapons:
        bearing_aims: tuple[int, ...] | None = None
        for index, load in enumerate(weapon.loads):
            number = line.to_hit(load)
            lobs = LoadTrait.INDIRECT in load.traits
            if (indirect and not lobs) or not is_played(load):
                continue
            number += _own_modifier(unit, weapon, load, target)
            if number > HIGHEST_ROLL:
                continue
            if bearing_aims is None:
                facings = aims if weapon.twists else [attacker.at.facing] * len(aims)
                bearing_aims = tuple(
                    aim
                    for aim, facing in zip(aims, facings, strict=True)
                    if in_arc(weapon.arc, bearing - HEXSIDE_DEGREES * facing)
                )
            if bearing_aims:
                yield ShotOption(Shot(weapon.id, index, target.id, indirect), number, bearing_aims)


def _own_modifier(unit: Combatant, weapon: Weapon, load: Load, target: Unit) -> int:
    """What a hit stabilizer adds, less what precision rounds take off a target's movement."""
    modifier = unit.moved.attacker_modifier * (weapon.location in unit.wear.vehicle.stabilizers)
    if load.ammunition and target.moved:
        bins = unit.design.bins(weapon.id, load.ammunition)
        if bins and DeviceTrait.PRECISION in unit.design.components[bins[0]].traits:
            modifier -= min(target.moved.target_modifier, _PRECISION_BONUS)
    return modifier
