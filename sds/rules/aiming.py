"""The shots that a unit may take, and their declaration."""

from sds.battle.dice import HIGHEST_ROLL
from sds.battle.gunnery import (
    IMPOSSIBLE,
    SPOTTER_FIRES,
    indirect_modifier,
    pose_modifier,
    range_band,
    range_modifier,
)
from sds.battle.hexes import FACINGS
from sds.battle.sight import BLOCKED
from sds.rules.codes import ARC, GAIT, NONE, PART
from sds.rules.combatant import MOST_ATTACKS, AttackRow, Combatant, LoadRow
from sds.rules.compiling import rule, share
from sds.rules.heat import aim_modifier
from sds.rules.places import bearing_of, bears, distance_between, pose_of, view_between
from sds.rules.ratings import (
    are_enemies,
    is_airborne,
    is_armless,
    is_awake,
    is_hidden,
    is_propped,
    is_submerged,
    turret_turns,
)
from sds.rules.state import State, Tabletop
from sds.rules.systems import BLINDING_SENSOR_HITS
from sds.rules.vehicles import clear_jam

_PRECISION_BONUS = _FLAK_BONUS = 2

share(indirect_modifier)
share(range_band)
share(range_modifier)


@rule
def offer_shots(state: State, unit: Combatant) -> None:
    """Fill the table's `offers` with every shot that needs 12 or less."""
    state.table.offer_count = 0
    for target in state.units:
        if not (are_enemies(unit, target) and is_awake(unit)):
            continue
        view = view_between(state.grid, pose_of(unit), pose_of(target))
        indirect = view.outward == BLOCKED
        terrain = _best_spotting(state, unit, target) if indirect else view.outward
        if terrain != BLOCKED:
            _offer_loads(state.table, unit, target, terrain, indirect, view.near_legs_covered)


@rule
def may_spot(state: State, unit: Combatant, target: Combatant) -> bool:
    if not (state.table.rulebook.indirect_fire and are_enemies(unit, target) and is_awake(unit)):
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
    if blind or not (load.ready and load.played) or is_submerged(unit, load.location):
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
    secondary target, and a prone Mek's second arm."""
    unit.aim, unit.spots, unit.spotted = aim, spotted != NONE, spotted
    primary, kept = _primary_target(state, unit), 0
    for index in range(unit.attack_count):
        shot = unit.attacks[index]
        target, location = state.units[shot.target], unit.loads[shot.load].location
        shot.to_hit += SPOTTER_FIRES * unit.spots
        if shot.target != primary:
            shot.to_hit += state.table.rulebook.secondary_modifiers[int(is_ahead(unit, target))]
        if not ((shot.target != primary and is_hidden(target)) or _is_the_prop(unit, location)):
            unit.locations[location].fired = True
            unit.attacks[kept] = shot
            kept += 1
    unit.attack_count = kept
    declare(state.table, unit)
    if not (kept or unit.spots):
        clear_jam(unit)


@rule
def is_ahead(unit: Combatant, target: Combatant) -> bool:
    """Whether the target is in the forward arc of the unit's torso or turret."""
    return bears(ARC.FORWARD, bearing_of(unit, target), unit.aim)


@rule
def new_offer(table: Tabletop, target: Combatant, to_hit: int) -> AttackRow:
    offer = table.offers[table.offer_count]
    table.offer_count += 1
    offer.target, offer.to_hit, offer.load, offer.blow = target.index, to_hit, NONE, NONE
    return offer


@rule
def _primary_target(state: State, unit: Combatant) -> int:
    """The first that is ahead, or else the first."""
    for index in range(unit.attack_count):
        if is_ahead(unit, state.units[unit.attacks[index].target]):
            return unit.attacks[index].target
    return unit.attacks[0].target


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
        if friend.in_play and friend.side == unit.side and friend.spotted == target.index:
            terrain = view_between(state.grid, pose_of(friend), pose_of(target), False).outward
            terrain += indirect_modifier(friend.attacker_modifier, friend.attack_count > 0)
            best = min(best, terrain)
    return best


@rule
def _offer_loads(
    table: Tabletop, unit: Combatant, target: Combatant, terrain: int, indirect: bool, covered: bool
) -> None:
    """Weapons in the legs cannot fire from behind partial cover."""
    distance, degrees = distance_between(unit, target), bearing_of(unit, target)
    line = gunner_number(unit) + pose_modifier(pose_of(unit), pose_of(target), distance, terrain)
    for index in range(unit.load_count):
        load = unit.loads[index]
        for_range = range_modifier(load, distance, is_hidden(target))  # type: ignore[arg-type]
        number = line + for_range + _own_modifier(unit, load, target)
        if for_range == IMPOSSIBLE or number > HIGHEST_ROLL or (indirect and not load.indirect):
            continue
        masked = covered and not indirect and unit.locations[load.location].leg
        masked |= distance == 0 and not load.same_hex
        aims = _bearing_aims(unit, load, degrees)
        if aims and can_fire(table, unit, load) and not masked:
            offer = new_offer(table, target, number)
            offer.load, offer.indirect, offer.aims = index, indirect, aims


@rule
def _bearing_aims(unit: Combatant, load: LoadRow, degrees: int) -> int:
    aims = 0
    for aim in range(FACINGS):
        aims |= int(bears(load.arc, degrees, aim if load.twists else unit.facing)) << aim
    return aims & aims_of(unit)


@rule
def _own_modifier(unit: Combatant, load: LoadRow, target: Combatant) -> int:
    """What a hit stabilizer and a small target add, less what flak takes off a VTOL, and precision
    rounds off a target's movement."""
    modifier = unit.attacker_modifier * unit.locations[load.location].stabilizer_hit
    modifier += target.design.size_modifier * (not unit.design.squad)
    modifier -= _FLAK_BONUS * (load.flak and is_airborne(target))
    return modifier - load.precision * min(target.target_modifier, _PRECISION_BONUS)
