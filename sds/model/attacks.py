"""Shots and blows as the wire words them: those on offer, those ordered, and those declared."""

from collections.abc import Iterator
from typing import Any, cast

from sds.battle.hexes import FACINGS, Hex
from sds.battle.jit import Array
from sds.battle.orders import Building, FireOrder, Shot, Strike, StrikeOrder, Target
from sds.battle.state import Actor, Declared, Phase, ShotOption, Turn
from sds.battle.words import Blow, BlowTable
from sds.model.position import GamePosition, IllegalOrderError
from sds.rules import aiming, melee
from sds.rules.artillery import flight_over
from sds.rules.codes import MARK, NONE, code, words
from sds.rules.combatant import AttackRow, Combatant
from sds.rules.places import distance_between
from sds.rules.ratings import are_enemies

_BOTH_ARMS = ([Blow.PUNCH_LEFT, Blow.PUNCH_RIGHT], [Blow.BRUSH_LEFT, Blow.BRUSH_RIGHT])
_AIMS = [tuple(aim for aim in range(FACINGS) if bits >> aim & 1) for bits in range(1 << FACINGS)]
_MARKS: dict[type, int] = {Building: MARK.BUILDING, Hex: MARK.HEX}
_OF_A_SHOT = ("load", "target", "mark", "indirect", "to_hit", "aims")
_OF_A_STRIKE = ("blow", "target", "to_hit", "damage", "chart", "club")


def offer_shots(position: GamePosition, number: int) -> Actor:
    """Every shot that needs 12 or less, and the enemies that the unit could spot."""
    state, row = position.state, position.unit(number)
    aiming.offer_shots(state, row)
    shots = _shots(position, number, state.table.offers, state.table.offer_count)
    distinct = tuple({option.shot: option for option in shots}.values())  # enemies may share a hex
    others = zip(position.pieces, state.units, strict=True)
    spottable = tuple(piece.id for piece, other in others if aiming.may_spot(state, row, other))
    return Actor(number, shots=distinct, spottable=spottable)


def offer_strikes(position: GamePosition, number: int) -> Actor:
    """Every physical attack that needs 12 or less."""
    table = position.state.table
    melee.offer_strikes(position.state, position.unit(number))
    return Actor(number, strikes=tuple(_strikes(position, table.offers, table.offer_count)))


def declare_fire(position: GamePosition, offered: Actor, order: FireOrder) -> None:
    row, name = position.unit(offered.unit), position.pieces[position.indices[offered.unit]].name
    aim = int(row.aim) if order.aim is None else order.aim
    if aim != row.aim and aim not in _AIMS[aiming.aims_of(row)]:
        raise IllegalOrderError(f"{name} cannot turn its torso or turret to facing {aim}.")
    if order.spot is not None and order.spot not in offered.spottable:
        raise IllegalOrderError(f"{name} cannot spot unit {order.spot}.")
    options = {option.shot: option for option in offered.shots if aim in option.aims}
    if not options.keys() >= set(order.shots):
        raise IllegalOrderError(f"{name} was not offered one of those shots.")
    if len({shot.weapon for shot in order.shots}) < len(order.shots):
        raise IllegalOrderError(f"{name} cannot fire a weapon twice.")
    for shot in order.shots:
        _add_shot(position, offered.unit, shot, options[shot].to_hit)
    spotted = position.indices.get(order.spot, NONE) if order.spot is not None else NONE
    aiming.declare_fire(position.state, row, aim, spotted)


def declare_strikes(position: GamePosition, offered: Actor, order: StrikeOrder) -> None:
    options = {(strike.kind, strike.target, strike.club): strike for strike in offered.strikes}
    named = [(strike.kind, strike.target, strike.club) for strike in order.strikes]
    if not options.keys() >= set(named):
        name = position.pieces[position.indices[offered.unit]].name
        raise IllegalOrderError(f"{name} was not offered that physical attack.")
    chosen = [options[key] for key in named]
    both_fists = sorted(strike.kind for strike in chosen) in _BOTH_ARMS
    if len(chosen) > 1 and not (both_fists and len({strike.target for strike in chosen}) == 1):
        raise IllegalOrderError("A Mek makes one physical attack, or two punches at one target.")
    for strike in chosen:
        _add_strike(position, offered.unit, strike)
    aiming.declare(position.state.table, position.unit(offered.unit))


def declared_in(position: GamePosition, side: int) -> tuple[Declared, ...]:
    """The attacks that have been declared in this phase, but for where an enemy's shells go."""
    table, declared = position.state.table, []
    for index in cast(Array, table.declarers)[: table.declarer_count].tolist():
        row, number = position.state.units[index], position.pieces[index].id
        if position.phase is Phase.PHYSICAL:
            strikes = _strikes(position, row.attacks, row.attack_count)
            declared += [Declared(number, s.target, s.to_hit, strike=s) for s in strikes]
            continue
        if position.phase is Phase.TARGETING and row.side != side and not table.tagging:
            continue
        shots = _shots(position, number, row.attacks, row.attack_count)
        declared += [Declared(number, o.shot.target, o.to_hit, shot=o.shot) for o in shots]
        if row.spotted != NONE:
            declared.append(Declared(number, position.pieces[row.spotted].id))
    return tuple(declared)


def take_up(position: GamePosition, turn: Turn) -> None:
    """Keep the attacks that a real game has had declared in this phase between units of ours."""
    declarers: dict[int, Combatant] = {}
    for attack in turn.declared:
        ours = attack.attacker in position.indices
        if not ours or _enemy_at(position, attack.attacker, attack.target) is None:
            continue
        if bool(attack.strike) != (turn.phase is Phase.PHYSICAL):
            continue
        row = declarers.setdefault(attack.attacker, position.unit(attack.attacker))
        if attack.strike:
            _add_strike(position, attack.attacker, attack.strike)
        elif attack.shot:
            _add_shot(position, attack.attacker, attack.shot, attack.to_hit)
        else:
            row.spots, row.spotted = True, position.indices[cast(int, attack.target)]
    for row in declarers.values():
        for index in range(row.attack_count if turn.phase is not Phase.PHYSICAL else 0):
            row.locations[row.loads[row.attacks[index].load].location].fired = True
        done = row.done
        aiming.declare(position.state.table, row)
        row.done = done


def _numbered_loads(position: GamePosition, number: int) -> dict[int, tuple[int, int]]:
    """By its row, each load that can be fired as the wire names it: by its weapon's id, and its
    place among those that the weapon has left."""
    index = position.indices[number]
    ready = cast(Array, position.state.units)["loads"]["ready"][index].tolist()
    named, counts = {}, dict[int, int]()
    for load, (weapon, _) in enumerate(position.pieces[index].design.loads):
        if ready[load]:
            named[load] = weapon.id, counts.get(weapon.id, 0)
            counts[weapon.id] = named[load][1] + 1
    return named


def _columns(attacks: Any, count: int, names: tuple[str, ...]) -> Iterator[tuple[Any, ...]]:
    return zip(*(attacks[name][:count].tolist() for name in names), strict=True)


def _shots(position: GamePosition, number: int, attacks: Any, count: int) -> Iterator[ShotOption]:
    named = _numbered_loads(position, number) if count else {}
    for load, target, mark, indirect, to_hit, aims in _columns(attacks, count, _OF_A_SHOT):
        aimed_at: Target = position.pieces[target].id
        flight = 0
        if mark != MARK.UNIT:
            enemy = position.state.units[target]
            place = position.hex_at(enemy.hex)
            aimed_at = Building(place) if mark == MARK.BUILDING else place
            flight = (mark == MARK.HEX) * flight_over(
                distance_between(position.unit(number), enemy)
            )
        yield ShotOption(Shot(*named[load], aimed_at, indirect), to_hit, _AIMS[aims], flight)


def _enemy_at(position: GamePosition, attacker: int, target: Target) -> int | None:
    """The id of the unit that an attack is meant for. The model shoots at no empty hex."""
    if isinstance(target, int):
        return target if target in position.indices else None
    index = position.first_board.index(target.hex if isinstance(target, Building) else target)
    unit, others = position.unit(attacker), zip(position.pieces, position.state.units, strict=True)
    return next((p.id for p, row in others if row.hex == index and are_enemies(unit, row)), None)


def _strikes(position: GamePosition, attacks: Any, count: int) -> Iterator[Strike]:
    for blow, target, to_hit, damage, chart, club in _columns(attacks, count, _OF_A_STRIKE):
        kind, table = words(Blow)[blow], words(BlowTable)[chart]
        yield Strike(kind, position.pieces[target].id, to_hit, damage, table, club)


def _add_shot(position: GamePosition, number: int, shot: Shot, to_hit: int) -> None:
    """A shot of a real game with a load or a target that the model does not find is left out."""
    target, mark = (
        _enemy_at(position, number, shot.target),
        _MARKS.get(type(shot.target), MARK.UNIT),
    )
    for load, name in _numbered_loads(position, number).items():
        if name == (shot.weapon, shot.load) and target is not None:
            attack = _add(position, number, target, to_hit)
            attack.load, attack.indirect, attack.aims, attack.mark = load, shot.indirect, 0, mark


def _add_strike(position: GamePosition, number: int, strike: Strike) -> None:
    attack = _add(position, number, strike.target, strike.to_hit)
    attack.blow, attack.damage, attack.club = code(strike.kind), strike.damage, strike.club
    attack.chart, attack.load = code(strike.table), NONE


def _add(position: GamePosition, number: int, target: int, to_hit: int) -> AttackRow:
    row = position.unit(number)
    attack = row.attacks[row.attack_count]
    row.attack_count += 1
    attack.target, attack.to_hit = position.indices[target], to_hit
    return attack
