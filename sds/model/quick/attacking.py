"""What the quick policy fires, and how it strikes. A unit fires at one target."""

from sds.battle.dice import odds
from sds.battle.hexes import FACINGS
from sds.model.quick.style import Style
from sds.model.quick.threats import A_LEG_ATTACK, COOL, Threat, mean_damage, side_factor
from sds.rules.aiming import choose, declare, declare_fire, offer_shots
from sds.rules.codes import BLOW, MARK, NONE, PHASE, USE
from sds.rules.combatant import UNLIMITED, AttackRow, Combatant
from sds.rules.compiling import rule
from sds.rules.electronics import is_narced
from sds.rules.falls import fall_damage
from sds.rules.melee import is_kick, offer_strikes
from sds.rules.places import distance_between, side_attacked
from sds.rules.ratings import idle_heat_of, is_on_board, piloting_of, sinking_of
from sds.rules.records import Many
from sds.rules.state import State, Tabletop

_HEAT_STEPS = ((COOL, 1.0), (7, 0.6), (13, 4.0), (18, 8.0))
"""Above each level, a point of heat costs so much more."""
_FEW_ROUNDS, _LONG_ODDS = 8, 0.15
"""With so few rounds left, it does not fire at less than these odds."""
_SHOTS_LOST_TO_A_JAM = 3
_TOPPLING = 2.0  # the worth, in points of damage, of the piloting roll that a kick calls for
_FALLS_A_STUMBLE = 3.0
_A_MARK = 2.0  # the worth, in points of damage, of a Narc pod or of TAG
_THROUGH_WALLS = 0.3  # the worth of a point of damage to the building that troops are in
_NEAR_MISSES, _BLAST = 0.35, 2  # the least share of a shell that tells, and its reach in hexes


@rule
def fire(state: State, unit: Combatant, threats: Many[Threat], style: Style) -> None:
    table = state.table
    offer_shots(state, unit)
    for index in range(table.offer_count):
        offer = table.offers[index]
        offer.mean_damage = _worth_of(state, unit, offer)
    target, aim, most, first = NONE, unit.aim, 0.0, 0
    while first < table.offer_count:
        enemy = state.units[table.offers[first].target]
        threat = threats[enemy.index]
        worth = threat.worth * side_factor(enemy, side_attacked(unit, enemy), style.backstab)
        worth *= 1 + style.focus * threat.marked
        for twist in range(FACINGS):
            facing = (unit.facing + twist) % FACINGS
            merit = worth * _volley_worth(table, unit, first, facing)
            if merit > most:
                target, aim, most = enemy.index, facing, merit
        while first < table.offer_count and table.offers[first].target == enemy.index:
            first += 1
    if target != NONE:
        _choose_shots(table, unit, target, aim, style)
        threats[target].marked = True
    declare_fire(state, unit, aim, NONE)


@rule
def strike(state: State, unit: Combatant, threats: Many[Threat]) -> None:
    """The best one blow, or both fists."""
    table, best, most = state.table, NONE, 0.0
    offer_strikes(state, unit)
    for index in range(table.offer_count):
        merit = _blow_worth(unit, table.offers[index])
        if _is_followed_by_a_punch(table, index):
            merit += _blow_worth(unit, table.offers[index + 1])
        merit *= threats[table.offers[index].target].worth
        if merit > most:
            best, most = index, merit
    if best != NONE:
        choose(table, unit, best)
        if _is_followed_by_a_punch(table, best):
            choose(table, unit, best + 1)
    declare(table, unit)


@rule
def _worth_of(state: State, unit: Combatant, offer: AttackRow) -> float:
    load, chance, target = unit.loads[offer.load], odds(offer.to_hit), state.units[offer.target]
    damage = mean_damage(unit, load, distance_between(unit, target))
    if offer.mark == MARK.HEX:
        return damage * max(chance, _NEAR_MISSES) * _is_clear_of_friends(state, unit, target)
    if offer.mark == MARK.BUILDING:
        damage *= 1.0 if target.design.emplaced else _THROUGH_WALLS
    elif load.use in (USE.LEG_ATTACK, USE.SWARM):
        damage = A_LEG_ATTACK
    elif load.use in (USE.TAG, USE.NARC):
        damage = _A_MARK * (not (target.tagged if load.use == USE.TAG else is_narced(target)))
    scarce = load.magazine != UNLIMITED and load.rounds <= _FEW_ROUNDS * load.rounds_fired
    if scarce and chance < _LONG_ODDS and not load.streak:
        return 0.0
    jams = 1 - odds(load.jam_number + 1)
    return damage * chance * (1 - _SHOTS_LOST_TO_A_JAM * jams)


@rule
def _is_clear_of_friends(state: State, unit: Combatant, target: Combatant) -> bool:
    """A shell that lands after movement needs more room."""
    room, clear = _BLAST * (2 if state.table.phase == PHASE.TARGETING else 1), True
    for friend in state.units:
        if friend.side == unit.side and is_on_board(friend):
            clear &= distance_between(friend, target) > room
    return clear


@rule
def _volley_worth(table: Tabletop, unit: Combatant, first: int, aim: int) -> float:
    """That of each weapon's best load, among the offers at one target."""
    total, best, mount = 0.0, 0.0, NONE
    for index in range(first, table.offer_count):
        offer = table.offers[index]
        if offer.target != table.offers[first].target:
            break
        if unit.loads[offer.load].mount != mount:
            total, best, mount = total + best, 0.0, unit.loads[offer.load].mount
        if offer.aims >> aim & 1:
            best = max(best, offer.mean_damage)
    return total + best


@rule
def _choose_shots(table: Tabletop, unit: Combatant, target: int, aim: int, style: Style) -> None:
    """Take shots in order of their worth for their heat, while each is worth what it costs."""
    heat = unit.heat + unit.built_heat + idle_heat_of(unit) - sinking_of(unit)
    while True:
        best, most = NONE, 0.0
        for index in range(table.offer_count):
            offer = table.offers[index]
            made = unit.loads[offer.load].heat * unit.design.mek
            gain = offer.mean_damage - style.heat * (_heat_cost(heat + made) - _heat_cost(heat))
            merit = offer.mean_damage / (made + 1)
            if offer.target == target and offer.aims >> aim & 1 and gain > 0 and merit > most:
                best, most = index, merit
        if best == NONE:
            return
        best = _best_load(table, unit, best, heat, style)
        choose(table, unit, best)
        load = unit.loads[table.offers[best].load]
        heat += load.heat * unit.design.mek
        for index in range(table.offer_count):
            table.offers[index].mean_damage *= (
                unit.loads[table.offers[index].load].mount != load.mount
            )


@rule
def _best_load(table: Tabletop, unit: Combatant, chosen: int, heat: int, style: Style) -> int:
    """The offer that gains most among those of the same weapon at the same target."""
    mount, target = unit.loads[table.offers[chosen].load].mount, table.offers[chosen].target
    most = -_heat_cost(heat) * style.heat
    for index in range(table.offer_count):
        offer = table.offers[index]
        load = unit.loads[offer.load]
        gain = offer.mean_damage - style.heat * _heat_cost(heat + load.heat * unit.design.mek)
        if load.mount == mount and offer.target == target and gain > most:
            chosen, most = index, gain
    return chosen


@rule
def _heat_cost(level: int) -> float:
    cost = 0.0
    for step, price in _HEAT_STEPS:
        cost += price * max(level - step, 0)
    return cost


@rule
def _blow_worth(unit: Combatant, offer: AttackRow) -> float:
    chance = odds(offer.to_hit)
    if not is_kick(offer.blow):
        return chance * offer.damage
    stumbles = (1 - chance) * (1 - odds(piloting_of(unit)))
    return chance * (offer.damage + _TOPPLING) - stumbles * _FALLS_A_STUMBLE * fall_damage(unit)


@rule
def _is_followed_by_a_punch(table: Tabletop, index: int) -> bool:
    """Whether an offer is the left fist, and the next the right one at the same target."""
    if index + 1 == table.offer_count or table.offers[index].blow != BLOW.PUNCH_LEFT:
        return False
    following = table.offers[index + 1]
    return following.blow == BLOW.PUNCH_RIGHT and following.target == table.offers[index].target
