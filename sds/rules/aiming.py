"""The shots that a unit may take, and their declaration."""

from typing import NamedTuple

from sds.battle.dice import HIGHEST_ROLL
from sds.battle.gunnery import (
    IMPOSSIBLE,
    SPOTTER_FIRES,
    indirect_modifier,
    network_modifier,
    pose_modifier,
    range_band,
    range_modifier,
)
from sds.battle.hexes import FACINGS
from sds.battle.poses import IMMOBILE_MODIFIER
from sds.battle.sight import BLOCKED
from sds.rules.artillery import direct_shelling_modifier, indirect_shelling_number
from sds.rules.buildings import is_sheltered
from sds.rules.codes import ARC, GAIT, MARK, NONE, PART, PHASE, USE
from sds.rules.combatant import MOST_ATTACKS, AttackRow, Combatant, LoadRow
from sds.rules.compiling import rule, share
from sds.rules.electronics import spotting_range
from sds.rules.heat import aim_modifier
from sds.rules.places import (
    bearing_of,
    bears,
    distance_between,
    pose_of,
    structure_in,
    terrain_toward,
    view_between,
)
from sds.rules.ratings import (
    are_enemies,
    is_airborne,
    is_armless,
    is_awake,
    is_hidden,
    is_on_board,
    is_propped,
    is_submerged,
    turret_turns,
)
from sds.rules.state import State, Tabletop
from sds.rules.swarms import climbing_number
from sds.rules.systems import BLINDING_SENSOR_HITS
from sds.rules.troops import small_arm_modifier
from sds.rules.vehicles import clear_jam

_PRECISION_BONUS = _FLAK_BONUS = 2
_SURE = 2

share(indirect_modifier)
share(network_modifier)
share(range_band)
share(range_modifier)


class SightLine(NamedTuple):
    """What is the same for all of a unit's shots at one enemy."""

    mark: int
    number: int
    """With the gunner, the poses and the ground counted, or IMPOSSIBLE."""
    spotting: int
    """How much of that is for indirect fire, or NONE for direct."""
    spotted_from: int
    legs_covered: bool


@rule
def offer_shots(state: State, unit: Combatant) -> None:
    """Fill the table's `offers` with every shot that needs 12 or less, and every shell."""
    table = state.table
    table.offer_count = 0
    for target in state.units:
        if not (are_enemies(unit, target) and is_awake(unit)):
            continue
        line, degrees = _line_to(state, unit, target), bearing_of(unit, target)
        for index in range(unit.load_count):
            load = unit.loads[index]
            number, shell = _number_for(state, unit, load, target, line), load.use == USE.ARTILLERY
            if is_impossible(number) or (number > HIGHEST_ROLL and not shell):
                continue
            aims = _bearing_aims(unit, load, degrees)
            if aims and can_fire(table, unit, load):
                offer = new_offer(table, target, number)
                offer.load, offer.aims, offer.mark = index, aims, MARK.HEX if shell else line.mark
                offer.indirect = line.spotting != NONE and not shell


@rule
def is_impossible(number: int) -> bool:
    """Whether a number has IMPOSSIBLE or BLOCKED among its parts."""
    return number >= IMPOSSIBLE // 2


@rule
def reach_modifier(load: LoadRow, distance: int, stealth: bool) -> int:
    """What the distance and the weapon itself add to a direct shot, or IMPOSSIBLE."""
    if load.use > USE.ARTILLERY or not (distance or load.same_hex):
        return IMPOSSIBLE
    if load.use == USE.ARTILLERY:
        return direct_shelling_modifier(distance) + load.modifiers[0]
    if load.small_arm:
        return small_arm_modifier(load, distance) + load.modifiers[0]
    return range_modifier(load, distance, stealth)  # type: ignore[arg-type]


@rule
def may_spot(state: State, unit: Combatant, target: Combatant) -> bool:
    allowed = state.table.rulebook.indirect_fire and state.table.phase == PHASE.FIRING
    if not (allowed and are_enemies(unit, target) and is_awake(unit)) or target.design.emplaced:
        return False
    return view_between(state.grid, pose_of(unit), pose_of(target)).outward != BLOCKED


@rule
def aims_of(unit: Combatant) -> int:
    """A bit for each facing that it can give its torso or turret. A prone Mek cannot twist, and a
    turret that is stuck stays as it points."""
    if unit.prone or not turret_turns(unit) or unit.design.twists == 1:
        return 1 << unit.aim
    turned = int(unit.design.twists) << unit.facing
    return (turned | turned >> FACINGS) & ((1 << FACINGS) - 1)


@rule
def gunner_number(unit: Combatant) -> int:
    """The part of a to-hit number that is the same for all of a unit's shots in a round."""
    return unit.crew.gunnery + aim_modifier(unit.heat)


@rule
def can_fire(table: Tabletop, unit: Combatant, load: LoadRow) -> bool:
    """Whether the unit's state lets a load be fired at all."""
    blind = unit.systems.sensor_hits >= BLINDING_SENSOR_HITS or unit.vehicle.stunned_rounds > 0
    idle = not (load.ready and load.played) or unit.components[load.mount].shelled
    if blind or idle or is_submerged(unit, load.location):
        return False
    if not is_propped(unit):
        return load.on_the_move or unit.gait == GAIT.NONE
    has_prop = not (unit.locations[PART.LEFT_ARM].lost or unit.locations[PART.RIGHT_ARM].lost)
    if unit.design.quad or table.rulebook.props_on_one_arm:
        has_prop = not is_armless(unit)
    return has_prop and load.location not in (PART.LEFT_LEG, PART.RIGHT_LEG)


@rule
def choose(table: Tabletop, unit: Combatant, offer: int) -> None:
    """Make one of the offers an attack of the unit's, to be declared."""
    if unit.attack_count < MOST_ATTACKS:
        unit.attacks[unit.attack_count] = table.offers[offer]
        unit.attack_count += 1


@rule
def declare(table: Tabletop, unit: Combatant) -> None:
    """Enter a unit's attacks. They are resolved in this order as the phase ends."""
    table.declarers[table.declarer_count] = unit.index
    table.declarer_count += 1
    unit.done = True


@rule
def declare_fire(state: State, unit: Combatant, aim: int, spotted: int) -> None:
    """Give the chosen shots their final numbers. It leaves out what MegaMek would: a stealthy
    secondary target, a prone Mek's second arm, and what cannot go with an earlier shot."""
    unit.aim, unit.spots, unit.spotted = aim, spotted != NONE, spotted
    firing = state.table.phase == PHASE.FIRING
    primary, kept = _primary_target(state, unit), 0
    for index in range(unit.attack_count):
        shot = unit.attacks[index]
        target, location = state.units[shot.target], unit.loads[shot.load].location
        shot.to_hit += SPOTTER_FIRES * unit.spots
        if shot.target != primary and (firing or shot.mark != MARK.HEX):
            shot.to_hit += state.table.rulebook.secondary_modifiers[int(is_ahead(unit, target))]
        barred = (shot.target != primary and is_hidden(target)) or _is_the_prop(unit, location)
        for earlier in range(kept):
            barred |= _clash(unit, unit.loads[unit.attacks[earlier].load], unit.loads[shot.load])
        if not barred:
            unit.locations[location].fired = True
            unit.attacks[kept] = shot
            kept += 1
    unit.attack_count = kept
    declare(state.table, unit)
    if firing and not (kept or unit.spots):
        clear_jam(unit)


@rule
def is_ahead(unit: Combatant, target: Combatant) -> bool:
    """Whether the target is in the forward arc of the unit's torso or turret. Troops have no
    back."""
    return unit.design.squad or bears(ARC.FORWARD, bearing_of(unit, target), unit.aim)


@rule
def new_offer(table: Tabletop, target: Combatant, to_hit: int) -> AttackRow:
    offer = table.offers[table.offer_count]
    table.offer_count += 1
    offer.target, offer.to_hit, offer.load, offer.blow = target.index, to_hit, NONE, NONE
    offer.mark = MARK.UNIT
    return offer


@rule
def _primary_target(state: State, unit: Combatant) -> int:
    """The first that is ahead, or else the first."""
    for index in range(unit.attack_count):
        if is_ahead(unit, state.units[unit.attacks[index].target]):
            return unit.attacks[index].target
    return unit.attacks[0].target


@rule
def _clash(unit: Combatant, load: LoadRow, other: LoadRow) -> bool:
    """Troops that climb do nothing else. A platoon fires its field guns or its small arms, and a
    ProtoMek its main gun or the weapons in its arms."""
    if max(load.use, other.use) > USE.ARTILLERY:
        return True
    if unit.design.protomek:
        places, arms = (load.location, other.location), (PART.LEFT_ARM, PART.RIGHT_ARM)
        return PART.MAIN_GUN in places and (load.location in arms or other.location in arms)
    return (load.location == PART.FIELD_GUNS) != (other.location == PART.FIELD_GUNS)


@rule
def _is_the_prop(unit: Combatant, location: int) -> bool:
    """Whether it is the arm that a prone Mek lies on, because the other has fired."""
    if not is_propped(unit) or location not in (PART.LEFT_ARM, PART.RIGHT_ARM):
        return False
    return unit.locations[PART.RIGHT_ARM if location == PART.LEFT_ARM else PART.LEFT_ARM].fired


@rule
def _best_spotting(state: State, unit: Combatant, target: Combatant) -> int:
    """What indirect fire adds through the best of the friends who have spotted a target, or
    BLOCKED. The ground counts as the spotter sees it, but gives no partial cover."""
    best = BLOCKED
    for friend in state.units:
        watches = target.index in (friend.spotted, friend.tags)
        if watches and is_on_board(friend) and friend.side == unit.side:
            terrain = view_between(state.grid, pose_of(friend), pose_of(target), False).outward
            terrain += indirect_modifier(
                friend.attacker_modifier, friend.spots and friend.attack_count > 0
            )
            best = min(best, terrain)
    return best


@rule
def _line_to(state: State, unit: Combatant, target: Combatant) -> SightLine:
    """To the enemy itself, or to the building that shelters it."""
    near, far, distance = pose_of(unit), pose_of(target), distance_between(unit, target)
    if is_sheltered(target):
        terrain = terrain_toward(
            state, unit, target.hex, structure_in(state, target.hex).floors - 1
        )
        number = gunner_number(unit) + near["attack"] + terrain + IMMOBILE_MODIFIER
        return SightLine(MARK.BUILDING, number, NONE, distance, False)
    view = view_between(state.grid, near, far)
    spotting = _best_spotting(state, unit, target) if view.outward == BLOCKED else NONE
    terrain = view.outward if spotting == NONE else spotting
    number = gunner_number(unit) + pose_modifier(near, far, distance, terrain)
    linked = unit.network and spotting == NONE
    spotted_from = spotting_range(state, unit, target) if linked else distance
    return SightLine(MARK.UNIT, number, spotting, spotted_from, view.near_legs_covered)


@rule
def _number_for(
    state: State, unit: Combatant, load: LoadRow, target: Combatant, line: SightLine
) -> int:
    """What a load needs in this phase."""
    table, distance = state.table, distance_between(unit, target)
    early = table.phase == PHASE.TARGETING
    if load.use == USE.ARTILLERY and not table.tagging:
        if early:
            in_reach = distance <= load.ranges[0]
            return indirect_shelling_number(state, unit, target) if in_reach else IMPOSSIBLE
        number = gunner_number(unit) + unit.pose["attack"] + reach_modifier(load, distance, False)
        return int(number + terrain_toward(state, unit, target.hex, 0))
    if table.tagging != (load.use == USE.TAG) or (early and not table.tagging):
        return IMPOSSIBLE
    if unit.clings_to != NONE or load.use > USE.ARTILLERY:
        reached = not distance and target.design.mek
        return climbing_number(unit, load, target) if reached else IMPOSSIBLE
    marks_a_machine = not (target.design.squad or target.design.emplaced)
    if target.clings_to != NONE or not (load.use == USE.FIRE or marks_a_machine):
        return IMPOSSIBLE
    return _shot_number(unit, load, target, line)


@rule
def _shot_number(unit: Combatant, load: LoadRow, target: Combatant, line: SightLine) -> int:
    """Weapons in the legs cannot fire from behind partial cover, and nothing misses the building
    next door. A semi-guided missile at a tagged enemy needs no other spotting."""
    distance, indirect = distance_between(unit, target), line.spotting != NONE
    at_a_unit, part = line.mark == MARK.UNIT, unit.locations[load.location]
    number = line.number + reach_modifier(load, distance, at_a_unit and is_hidden(target))
    if not load.indirect if indirect else line.legs_covered and part.leg:
        return IMPOSSIBLE
    number += unit.attacker_modifier * part.stabilizer_hit
    if not at_a_unit:
        return _SURE if distance <= 1 and not is_impossible(number) else number
    if indirect and line.spotting != BLOCKED and load.semi_guided and target.tagged:
        number -= line.spotting
    number += network_modifier(load, distance, line.spotted_from)  # type: ignore[arg-type]
    return number + _own_modifier(unit, load, target)


@rule
def _bearing_aims(unit: Combatant, load: LoadRow, degrees: int) -> int:
    aims = 0
    for aim in range(FACINGS):
        facing = aim if load.twists else unit.facing
        covers = bears(load.arc, degrees, facing)
        if load.location == PART.MAIN_GUN:  # it is held in both arms
            covers = bears(ARC.LEFT_ARM, degrees, facing) or bears(ARC.RIGHT_ARM, degrees, facing)
        aims |= int(covers) << aim
    return aims & aims_of(unit)


@rule
def _own_modifier(unit: Combatant, load: LoadRow, target: Combatant) -> int:
    """What a small target adds, less what flak takes off a VTOL, and what precision and
    semi-guided rounds take off a target's movement."""
    modifier = -target.target_modifier * (load.semi_guided and target.tagged)
    modifier += target.design.size_modifier * (not unit.design.squad)
    modifier -= _FLAK_BONUS * (load.flak and is_airborne(target))
    return modifier - load.precision * min(target.target_modifier, _PRECISION_BONUS)
