"""Which troops each carrier fetches, and where it may put its passengers down."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sds.battle.endings import landing_grounds
from sds.battle.footing import BARRED, chassis_of, footing_for
from sds.battle.hexes import Hex
from sds.battle.jit import Array
from sds.battle.state import Battle
from sds.battle.terrain import cells, distances
from sds.battle.unit import Unit
from sds.battle.words import Trait
from sds.planner.moving import routes
from sds.planner.moving.shelling import blast_damage
from sds.planner.valuing.perils import perils
from sds.tactics.command import Command
from sds.tactics.intent import Cargo, Intent
from sds.tactics.play import gap
from sds.tactics.plays import PLAYBOOK

# Each of these is in hexes beyond the troops' own range.
_WALK_IN = 3  # at which passengers get off
_NEAREST_LANDING, _FARTHEST_LANDING = 4, 7  # a helicopter on the ground is easy prey
_FAR = _FARTHEST_LANDING + 2  # from which troops want a ride, so that none just landed board again

_ROUNDS_WORTH_A_RIDE = 2
_LONG_FETCH, _SHORT_FETCH = 3, 1  # in rounds; the second for a Mek, or with troops aboard


class Lift(NamedTuple):
    """Troops that a carrier is to take on, and the hex where the two meet."""

    carrier: Unit
    rider: Unit
    place: Hex


def passengers(battle: Battle, carrier: Unit) -> list[Unit]:
    return [unit for unit in battle.own if unit.carried_by == carrier.id and unit.in_play]


def must_land(carrier: Unit, rider: Unit) -> bool:
    """Whether a carrier flies, and the troops cannot jump down from it."""
    return carrier.can.flies and not rider.mobility.jump


def drop_range(carrier: Unit, rider: Unit) -> int:
    """The range from the enemy at which a carrier has brought troops far enough. Riders mask a
    Mek's guns, so it is rid of them once it has good shots."""
    if must_land(carrier, rider):
        return rider.longest_range + _FARTHEST_LANDING
    guns = [load.medium_range for weapon in carrier.weapons for load in weapon.loads]
    return max([rider.longest_range + _WALK_IN, *(guns if carrier.can.upright else ())])


def arrange(command: Command) -> dict[Unit, Lift]:
    """The lift that each unit has a part in. The nearest pairs are matched first. A carrier
    that MegaMek would not let load fetches nobody, or the troops would wait for it for ever."""
    lifts: dict[Unit, Lift] = {}
    battle, refusals = command.battle, command.memory.refusals
    for carrier, rider in sorted(_pairs(battle), key=lambda pair: gap(pair[:1], pair[1:])):
        refused = any(refusal.wider == Cargo.LOAD for refusal in refusals.get(carrier.id, ()))
        if refused or carrier in lifts or rider in lifts:
            continue
        driving, riding = command.intent(carrier), command.intent(rider)
        if driving.riders and rider.id not in driving.riders:
            continue
        ordered = driving.cargo is Cargo.LOAD and not (driving.exit or riding.exit)
        willing = _is_free(battle, carrier, driving) and _is_free(battle, rider, riding)
        if not (ordered or (willing and _pays(battle, Lift(carrier, rider, rider.at.hex)))):
            continue
        lift = Lift(carrier, rider, _meeting_place(battle, carrier, rider))
        if (ordered or _pays(battle, lift)) and all(
            routes.can_reach(battle, unit, lift.place) for unit in (carrier, rider)
        ):
            lifts[carrier] = lifts[rider] = lift
    return lifts


def _pairs(battle: Battle) -> Iterator[tuple[Unit, Unit]]:
    for carrier in battle.own:
        if carrier.can_load and carrier.on_board:
            riders = (unit for unit in battle.own if unit.id in carrier.can_load)
            yield from ((carrier, u) for u in riders if u.on_board and u.swarming is None)


def _is_free(battle: Battle, unit: Unit, intent: Intent) -> bool:
    """Whether a unit is on its way to a fight that it is not yet in, and has no other errand."""
    holds_ground = "foothold" in PLAYBOOK[intent.tactic].weights
    busy = intent.exit or intent.goal or intent.cargo or intent.ward or holds_ground
    if busy or unit.traits & {Trait.HIDDEN, Trait.PRINCESS_MOVES} or not battle.combatants:
        return False
    return gap([unit], battle.combatants) > unit.longest_range


def _pays(battle: Battle, lift: Lift) -> bool:
    """Whether the troops reach the fight much sooner, and the carrier is not kept long from it."""
    carrier, rider, place = lift
    fetch = max(unit.at.hex.distance(place) / _speed(unit) for unit in (carrier, rider))
    in_a_hurry = carrier.can.upright or passengers(battle, carrier)
    away = gap([rider], battle.combatants)
    if fetch > (_SHORT_FETCH if in_a_hurry else _LONG_FETCH) or away <= rider.longest_range + _FAR:
        return False
    way = away - drop_range(carrier, rider)
    riding = fetch + 1 + way / _speed(carrier)
    return way / _speed(rider) - riding >= _ROUNDS_WORTH_A_RIDE


def _speed(unit: Unit) -> int:
    return max(unit.mobility.run, unit.mobility.jump, 1)


def _meeting_place(battle: Battle, carrier: Unit, rider: Unit) -> Hex:
    """The hex nearest the troops in which both can stand on the ground."""
    board = battle.board
    grid, every = cells(board), np.arange(len(board.hexes))
    fit = landing_grounds(board) if carrier.can.flies else _standing_room(battle, carrier)
    unbuilt = grid["solid"].ravel() == grid["level"].ravel()
    fit = fit & unbuilt & _standing_room(battle, rider) & _vacant(battle, carrier, rider)
    walk = routes.toward_hex(board, rider, rider.at.hex, 0)
    drive = distances(grid, board.index(carrier.at.hex), every)
    return board.hex_at(np.lexsort((drive, walk, ~fit))[0])


def _standing_room(battle: Battle, unit: Unit) -> Array:
    """Which hexes a unit can stay in unharmed."""
    board = battle.board
    ground = footing_for(board, chassis_of(board, unit))
    firm = ((ground["cost"] != BARRED) | (ground["road"] > 0)) & ~ground["wet"]
    room: Array = firm & (perils(board, unit)["staying"] == 0)
    return room


def _vacant(battle: Battle, *besides: Unit) -> Array:
    vacant: Array = blast_damage(battle.board, battle.shells) == 0
    others = (unit for unit in (*battle.friends, *battle.enemies) if unit not in besides)
    vacant[[battle.board.index(unit.at.hex) for unit in others]] = False
    return vacant


def drop_zone(battle: Battle, carrier: Unit, rider: Unit, intent: Intent) -> Array:
    """The hexes in which a carrier may put troops down: where it was told to, or else within a
    range of the enemy. A helicopter that cannot land there takes the nearest ground that it can."""
    board, lands = battle.board, must_land(carrier, rider)
    grid, every = cells(board), np.arange(len(board.hexes))
    fit: Array = _standing_room(battle, rider) & _vacant(battle, carrier)
    fit &= landing_grounds(board) if lands else True
    if not carrier.mobile:
        return fit
    if intent.cargo is Cargo.UNLOAD:
        if intent.goal and intent.goal_ordered:
            fit &= distances(grid, board.index(intent.goal), every) <= intent.slack
            return fit
        return _least(distances(grid, board.index(carrier.at.hex), every), fit)
    if intent.cargo is Cargo.LOAD or intent.exit or not battle.combatants:
        return np.zeros_like(fit)
    enemies = np.array([[board.index(enemy.at.hex)] for enemy in battle.combatants])
    ranges = distances(grid, enemies, every).min(axis=0)
    farthest = drop_range(carrier, rider)
    if not lands:
        fit &= ranges <= farthest
        return fit
    nearest = rider.longest_range + _NEAREST_LANDING
    return _least(np.abs(ranges - ranges.clip(nearest, farthest)), fit)


def _least(misses: Array, fit: Array) -> Array:
    """The fit hexes that miss by least."""
    best: Array = fit & (misses == misses[fit].min(initial=misses.max()))
    return best


def landing_place(battle: Battle, carrier: Unit, intent: Intent) -> Hex | None:
    """Where a helicopter must fly to land its troops, if making for the enemy will not do."""
    riders = passengers(battle, carrier) if carrier.can.flies and carrier.on_board else []
    rider = next((rider for rider in riders if must_land(carrier, rider)), None)
    if rider is None or intent.goal:
        return None
    farthest = drop_range(carrier, rider)
    zone = np.flatnonzero(drop_zone(battle, carrier, rider, intent)).tolist()
    place = min(map(battle.board.hex_at, zone), key=carrier.at.hex.distance, default=None)
    on_its_way = place and any(e.at.hex.distance(place) <= farthest for e in battle.combatants)
    return None if on_its_way and intent.cargo is None else place
