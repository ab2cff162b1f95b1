"""Charges and deaths from above. Each is declared by a move, and lands with the other blows."""

from dataclasses import replace

from sds.battle import physical
from sds.battle.gunnery import pose_modifier, side_facing, view_of
from sds.battle.hexes import FACINGS, Hex
from sds.battle.hit_tables import Side
from sds.battle.orders import MoveOrder
from sds.battle.poses import pose_of
from sds.battle.state import Battle
from sds.battle.unit import Unit
from sds.battle.words import BACKWARD_STEPS, BlowTable, Gait
from sds.model import falls, vehicles
from sds.model.combatant import Combatant
from sds.model.displacement import displace
from sds.model.events import Attack, Source
from sds.model.hits import MOTIVE_MODIFIERS
from sds.model.routes import stance_in
from sds.model.state import IllegalOrderError, State

_ASIDE = (1, -1)
_ANY_WAY = (0, 1, -1, 2, -2, 3)
"""Both are hexsides off the line of the attack, in the order that they are tried."""
_LEVELS_OF_A_MISS = 2


def is_engaged(state: State, unit: Combatant) -> bool:
    """Whether a unit is making a ram, or is the target of one. It can be in only one."""
    return unit.ramming is not None or any(other.ramming == unit.id for other in state.in_play())


def target_of(state: State, unit: Combatant, order: MoveOrder) -> Hex | None:
    """The hex of the enemy that a move is to ram, if any. Raises `IllegalOrderError`."""
    if order.ram is None:
        return None
    target = next((enemy for enemy in state.enemies_of(unit) if enemy.id == order.ram), None)
    if target is None or not target.done or is_engaged(state, target) or is_engaged(state, unit):
        raise IllegalOrderError(f"Unit {order.ram} is not an enemy that has moved and is free.")
    if order.jump:
        allowed = unit.design.is_mek
    else:
        stands = target.can_fall or not unit.design.is_mek
        allowed = stands and BACKWARD_STEPS.isdisjoint(order.steps)
    if not allowed:
        raise IllegalOrderError(f"{unit.name} cannot ram {target.name} in that way.")
    return target.at.hex


def resolve_rams(state: State, battle: Battle) -> None:
    for unit in state.in_play():
        if unit.ramming is not None:
            target, unit.ramming, state.attacker = state.units[unit.ramming], None, unit.id
            there = not target.loss and target.at.hex == unit.at.hex.step(unit.at.facing)
            if there and unit.moved.gait is Gait.JUMP:
                _fall_upon(state, battle, unit, target)
            elif there and not (unit.at.prone or unit.immobile):
                _charge(state, battle, unit, target)
    state.attacker = None


def _charge(state: State, battle: Battle, unit: Combatant, target: Combatant) -> None:
    if target.at.prone and unit.design.is_mek:
        return
    ours, theirs, way = _skilled(battle, unit), _skilled(battle, target), unit.at.facing
    modifier = _modifier(battle, ours, theirs, view_of(battle, ours, theirs).outward)
    ram = physical.charge(ours, theirs, unit.moved.hexes, modifier)
    if not _lands(state, unit, target, "charge", ram.number):
        _make_way(state, unit, way, _ASIDE, on_board=True)
        return
    table = BlowTable.KICK if ours.height < theirs.height else BlowTable.FULL
    _collide(state, unit, ram.damage_taken, side_facing(theirs, ours), BlowTable.FULL)
    _collide(state, target, ram.damage, side_facing(ours, theirs), table)
    if displace(state, target, way):
        displace(state, unit, way)
        target.stagger("being charged", modifier=physical.RAMMED_MODIFIER)
        unit.stagger("its own charge", modifier=ram.modifier)


def _collide(state: State, unit: Combatant, points: int, side: Side, table: BlowTable) -> None:
    if not unit.design.is_mek:
        vehicles.roll_motive_damage(state, unit, MOTIVE_MODIFIERS[side])
    falls.batter(state, unit, points, side, Source.BLOW, table)


def _fall_upon(state: State, battle: Battle, unit: Combatant, target: Combatant) -> None:
    """Hit or miss, the target leaves its hex and the attacker comes down in it."""
    ours, theirs = _skilled(battle, unit), _skilled(battle, target)
    ram = physical.death_from_above(ours, theirs, _modifier(battle, ours, theirs, 0))
    place, way, able = target.at.hex, unit.at.facing, unit.can_fall and unit.awake
    hits = able and _lands(state, unit, target, "death from above", ram.number)
    if hits:
        side = Side.REAR if target.at.prone else side_facing(ours, theirs)
        table = BlowTable.PUNCH if target.can_fall else BlowTable.FULL
        falls.batter(state, target, ram.damage, side, Source.BLOW, table)
        falls.batter(state, unit, ram.damage_taken, Side.FRONT, Source.BLOW, BlowTable.KICK)
        target.stagger("being fallen upon", modifier=physical.RAMMED_MODIFIER)
        unit.stagger("its own death from above", modifier=ram.modifier)
    if _make_way(state, target, way, _ANY_WAY, on_board=not hits):
        unit.stance = stance_in(state, unit, place, way)
    if not hits:
        falls.fall(state, unit, "a missed death from above", 0, _LEVELS_OF_A_MISS, on_its_back=True)


def _make_way(
    state: State, unit: Combatant, way: int, turns: tuple[int, ...], *, on_board: bool
) -> bool:
    """Displace a unit in the first direction that is open. With `on_board` it chooses for itself,
    and so does not leave the board."""
    ways = [(way + turn) % FACINGS for turn in turns]
    allowed = (each for each in ways if not on_board or unit.at.hex.step(each) in state.board)
    return any(displace(state, unit, each) for each in allowed)


def _lands(state: State, unit: Combatant, target: Combatant, means: str, number: int) -> bool:
    roll = state.dice.two()
    state.note(Attack(unit.id, target.id, means, number, roll))
    return roll >= number


def _skilled(battle: Battle, unit: Combatant) -> Unit:
    """A unit's view, with its pilot's own skill. Damage does not count toward a ram."""
    view = battle.by_id[unit.id]
    return replace(view, crew=replace(view.crew, piloting=unit.design.internals.piloting))


def _modifier(battle: Battle, attacker: Unit, target: Unit, terrain: int) -> int:
    (own,), (other,) = pose_of(battle.board, attacker), pose_of(battle.board, target)
    return pose_modifier(own, other, 1, terrain)
