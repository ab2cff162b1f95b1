"""What a unit's components can still do: its speed, balance, cooling and weapons after damage."""

from sds.rules.codes import ARMOR, DEVICE, NONE, NOWHERE, PART
from sds.rules.combatant import UNLIMITED, Combatant, ComponentRow, LoadRow, LocationRow
from sds.rules.compiling import rule

BLINDING_SENSOR_HITS = 2

_WING_SINKING = 3
_LOST_LEG, _BAD_HIP, _BAD_GYRO, _FOUR_LEGS, _ENHANCED_LEGS = 5, 2, 3, -2, -2
_HURT_DRIVER, _FLIGHT_STABILIZER = 2, 3
_WORST_MOTIVE_GRADE = 3
_BAD_SHOULDER, _BAD_SENSORS = 4, 2


@rule
def among(devices: int, kind: int) -> int:
    """1 if a set of devices, such as those that work in a location, has one of a kind."""
    return devices >> kind & 1


@rule
def is_torso(location: int) -> bool:
    return location in (PART.CENTER_TORSO, PART.LEFT_TORSO, PART.RIGHT_TORSO)


@rule
def take_stock(unit: Combatant) -> None:
    """Work out all that follows from a unit's damage. Whatever damages it calls this."""
    _sort_components(unit)
    _count_hits(unit)
    unit.systems.strength = 1.0
    if unit.design.mek:
        _inspect_legs(unit)
        _count_jets_and_sinks(unit)
        unit.systems.walk, unit.systems.piloting = _mek_walk(unit), _mek_piloting(unit)
    elif unit.design.squad:
        _count_troopers(unit)
    elif unit.design.protomek:
        _inspect_protomek(unit)
    else:
        _inspect_vehicle(unit)
    count_rounds(unit)
    for index in range(unit.load_count):
        load = unit.loads[index]
        load.unguided = load.was_guided and not unit.components[load.mount].guided
        penalty = aim_penalty(unit, load)
        for band in range(3):
            load.modifiers[band] = load.sound_modifiers[band] + penalty


@rule
def count_rounds(unit: Combatant) -> None:
    """Work out which loads can be fired. It is enough when ammunition or a jam is all that has
    changed."""
    for index in range(unit.component_count):
        unit.components[index].stock = 0
    for index in range(unit.component_count):
        component = unit.components[index]
        explosive = component.kind == DEVICE.BIN and component.explosion * component.rounds > 0
        component.live = explosive and component.slots > component.hits
        if component.kind == DEVICE.BIN and not component.out:
            unit.components[component.magazine].stock += component.rounds
    for index in range(unit.load_count):
        load = unit.loads[index]
        mount = unit.components[load.mount]
        fed = has_rounds(unit, load.magazine, load.rounds_fired)
        load.rounds = unit.components[load.magazine].stock if load.magazine >= 0 else 0
        load.ready = fed and not (mount.out or mount.jammed)


@rule
def has_rounds(unit: Combatant, magazine: int, count: int) -> bool:
    if magazine < 0:
        return magazine == UNLIMITED
    return unit.components[magazine].stock >= count


@rule
def spend(unit: Combatant, magazine: int, count: int) -> bool:
    """Draw rounds from the bins of a munition, lowest id first. False if they hold too few."""
    if not has_rounds(unit, magazine, count):
        return False
    if magazine != UNLIMITED:
        for _ in range(count):
            _first_bin(unit, magazine).rounds -= 1
        count_rounds(unit)
    return True


@rule
def _first_bin(unit: Combatant, magazine: int) -> ComponentRow:
    first = NONE
    for index in range(unit.component_count):
        each = unit.components[index]
        feeds = each.kind == DEVICE.BIN and each.magazine == magazine and each.rounds > 0
        earlier = first == NONE or each.equipment < unit.components[first].equipment
        if feeds and earlier and not each.out:
            first = index
    return unit.components[first]


@rule
def can_intercept(unit: Combatant, component: ComponentRow) -> bool:
    """Whether it is an anti-missile system that can fire."""
    works = component.kind == DEVICE.ANTI_MISSILE and not component.out
    return works and has_rounds(unit, component.magazine, 1)


@rule
def aim_penalty(unit: Combatant, load: LoadRow) -> int:
    """What damage adds to a shot."""
    systems, arm = unit.systems, unit.locations[load.location].broken
    if unit.design.protomek:
        return _protomek_s_penalty(unit, load.location)
    penalty = unit.vehicle.sensor_hits + unit.vehicle.commander_hit
    penalty += _BAD_SENSORS * (systems.sensor_hits > 0)
    penalty += among(systems.broken, DEVICE.TARGETING_COMPUTER) * load.computer_aided
    if load.location not in (PART.LEFT_ARM, PART.RIGHT_ARM):
        return penalty
    penalty += among(arm, DEVICE.ACTUATOR_ENHANCEMENT)
    if among(arm, DEVICE.SHOULDER):
        return penalty + _BAD_SHOULDER
    lower = among(arm, DEVICE.LOWER_ARM) * unit.design.lower_arm_spoils_aim
    return penalty + among(arm, DEVICE.UPPER_ARM) + lower


@rule
def mean_damage_at(unit: Combatant, load: LoadRow, band: int) -> float:
    """That of a shot that hits, in a band of range."""
    share = unit.systems.strength if load.carried_by_all else 1.0
    return float(load.mean_damage[int(load.unguided), band] * share)


@rule
def wing_hits(unit: Combatant) -> int:
    hits = 0
    for index in range(unit.component_count):
        hits += unit.components[index].hits * (unit.components[index].kind == DEVICE.PARTIAL_WING)
    return hits


@rule
def _sort_components(unit: Combatant) -> None:
    systems = unit.systems
    systems.fitted = systems.working = systems.broken = systems.gadgets = 0
    for part in unit.locations:
        part.fitted = part.working = part.broken = 0
    for index in range(unit.component_count):
        component = unit.components[index]
        part, bit = unit.locations[component.location], 1 << int(component.kind)
        component.guided = False
        part.fitted |= bit
        part.working |= bit * (not component.out)
        part.broken |= bit * component.out
        if component.gadget != NONE and not component.out:
            systems.gadgets |= 1 << int(component.gadget)
    for part in unit.locations:
        systems.fitted |= part.fitted
        systems.working |= part.working
        systems.broken |= part.broken
    for index in range(unit.component_count):
        component = unit.components[index]
        if component.guides != NONE and not component.out:
            unit.components[component.guides].guided = True


@rule
def _count_hits(unit: Combatant) -> None:
    """Every slot in a flooded location counts as hit."""
    systems = unit.systems
    systems.engine_hits = systems.gyro_hits = systems.sensor_hits = systems.life_support_hits = 0
    for index in range(unit.component_count):
        component = unit.components[index]
        hits = component.slots if unit.locations[component.location].flooded else component.hits
        systems.engine_hits += hits * (component.kind == DEVICE.ENGINE)
        systems.gyro_hits += hits * (component.kind == DEVICE.GYRO)
        systems.sensor_hits += hits * (component.kind == DEVICE.SENSORS)
        systems.life_support_hits += hits * (component.kind == DEVICE.LIFE_SUPPORT)
    systems.gyro_damage = max(systems.gyro_hits - unit.design.heavy_duty_gyro, 0)


@rule
def _inspect_legs(unit: Combatant) -> None:
    """A hit hip stands for all the damage in its leg."""
    systems = unit.systems
    systems.lost_legs = systems.bad_hips = systems.bad_actuators = 0
    systems.enhanced_legs = True
    for location in range(NOWHERE):
        leg = unit.locations[location]
        if not leg.leg:
            continue
        systems.enhanced_legs &= among(leg.working, DEVICE.ACTUATOR_ENHANCEMENT) > 0
        if leg.lost:
            systems.lost_legs += 1
        elif among(leg.broken, DEVICE.HIP):
            systems.bad_hips += 1
        else:
            systems.bad_actuators += _bad_actuators(leg)


@rule
def _bad_actuators(leg: LocationRow) -> int:
    joints = among(leg.broken, DEVICE.UPPER_LEG) + among(leg.broken, DEVICE.LOWER_LEG)
    return joints + among(leg.broken, DEVICE.FOOT)


@rule
def _count_jets_and_sinks(unit: Combatant) -> None:
    """MegaMek goes on counting the heat sinks and jump jets of a limb that is blown off."""
    systems, has_wing = unit.systems, False
    systems.jump = systems.wading_jump = systems.leg_sinking = 0
    systems.sinking = unit.design.engine_sinking
    for index in range(unit.component_count):
        component = unit.components[index]
        has_wing |= component.kind == DEVICE.PARTIAL_WING and component.hits < component.slots
        if not component.first_piece or (component.out and not component.blown_off):
            continue
        if component.kind == DEVICE.JUMP_JET:
            systems.jump += 1
            systems.wading_jump += is_torso(component.location)
        elif component.kind == DEVICE.HEAT_SINK:
            systems.sinking += component.amount
            systems.leg_sinking += component.amount * unit.locations[component.location].leg
    systems.sinking += _WING_SINKING * has_wing
    if systems.jump:
        systems.jump += max(unit.design.wing_lift - wing_hits(unit), 0)


@rule
def _mek_walk(unit: Combatant) -> int:
    systems, points = unit.systems, unit.design.walk
    if unit.design.quad:
        points = (
            points - systems.lost_legs if systems.lost_legs < 2 else int(systems.lost_legs == 2)
        )
    elif systems.lost_legs:
        return int(systems.lost_legs == 1)
    elif systems.bad_hips > 1:
        return 0
    for _ in range(systems.bad_hips):
        points = (points + 1) // 2
    return points - systems.bad_actuators


@rule
def _mek_piloting(unit: Combatant) -> int:
    systems, design = unit.systems, unit.design
    legs = _LOST_LEG * systems.lost_legs
    if design.quad:
        legs = (_FOUR_LEGS, 0, _LOST_LEG, _LOST_LEG, _LOST_LEG)[systems.lost_legs]
    gyro = _BAD_GYRO if systems.gyro_damage else systems.gyro_hits
    actuators = _BAD_HIP * systems.bad_hips + systems.bad_actuators
    number = unit.crew.piloting + design.small_cockpit + (design.armor == ARMOR.HARDENED)
    return number + legs + gyro + actuators + _ENHANCED_LEGS * systems.enhanced_legs


@rule
def _count_troopers(unit: Combatant) -> None:
    systems, design = unit.systems, unit.design
    systems.troopers = 0
    for part in unit.locations:
        systems.troopers += part.structure
    systems.strength = systems.troopers / max(design.troopers, 1)
    systems.walk, systems.jump, systems.piloting = design.walk, design.jump, unit.crew.piloting
    for index in range(unit.component_count):
        gun = unit.components[index]
        gun.out |= gun.location == PART.FIELD_GUNS and gun.amount > systems.troopers


@rule
def _inspect_protomek(unit: Combatant) -> None:
    """Without arms it cannot hold its main gun."""
    systems, parts = unit.systems, unit.locations
    systems.walk = _slowed(unit.design.walk, parts[PART.LEGS].criticals)
    systems.jump = _slowed(unit.design.jump, parts[PART.TORSO].criticals)
    systems.piloting = unit.crew.piloting
    armless = parts[PART.LEFT_ARM].lost and parts[PART.RIGHT_ARM].lost
    for index in range(unit.component_count):
        unit.components[index].out |= armless and unit.components[index].location == PART.MAIN_GUN


@rule
def _slowed(points: int, criticals: int) -> int:
    """A ProtoMek's first critical hit takes a point, the second half, and the third all."""
    return max((points, points - 1, points // 2, 0)[criticals], 0)


@rule
def _protomek_s_penalty(unit: Combatant, location: int) -> int:
    """Hits on its head spoil every shot, and hits on an arm those of that arm and the main gun."""
    penalty = unit.locations[PART.HEAD].criticals
    for arm in (PART.LEFT_ARM, PART.RIGHT_ARM):
        penalty += unit.locations[arm].criticals * (location in (arm, PART.MAIN_GUN))
    return penalty


@rule
def _inspect_vehicle(unit: Combatant) -> None:
    systems, vehicle = unit.systems, unit.vehicle
    stalled = vehicle.immobilized or vehicle.engine_hit
    systems.walk = 0 if stalled else unit.design.walk - vehicle.lost_points
    systems.jump = unit.design.jump if systems.walk > 0 else 0
    systems.piloting = unit.crew.piloting + _HURT_DRIVER * vehicle.driver_hit
    systems.piloting += vehicle.commander_hit and not unit.design.flies
    systems.piloting += _FLIGHT_STABILIZER * unit.locations[PART.ROTOR].stabilizer_hit
    for grade in range(1, _WORST_MOTIVE_GRADE + 1):
        systems.piloting += grade * (vehicle.motive_grades >> grade & 1)
