"""Sets the model's numbers beside MegaMek's, at the positions of recorded real games.

The model is given each unit's undamaged design and what has since been hit, and works out the rest.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

from sds.battle.dice import HIGHEST_ROLL
from sds.battle.orders import Building, FireOrder, MoveOrder, Order, Shot, Target
from sds.battle.state import Actor, Battle, Phase, Turn
from sds.battle.unit import Load, Moved, Unit
from sds.battle.words import Blow, LoadTrait, Trait
from sds.model import coverage
from sds.model.attacks import declare_fire
from sds.model.game import Game
from sds.model.moves import move
from sds.model.position import IllegalOrderError
from sds.model.setup import enlist
from sds.rules.buildings import is_sheltered
from sds.rules.combatant import Combatant
from sds.rules.sheet import sheet_of
from sds.wire.boards import BoardCache
from sds.wire.orders import decode_order
from sds.wire.recording import read_recording
from sds.wire.requests import decode_turn

MOVEMENT_POINTS = "Walking, running and jumping points after damage"
PILOTING = "Piloting number after damage"
WEAPONS = "Working weapons and their modifiers after damage"
COOLING = "Heat sunk and engine heat after damage"
MOVES = "A move's modifiers and heat"
SHOTS = "Shots offered, with their numbers"
STRIKES = "Physical attacks offered, with their numbers and damage"
HEAT = "Heat at the end of a round"
MEASURES = (MOVEMENT_POINTS, PILOTING, WEAPONS, COOLING, MOVES, SHOTS, STRIKES, HEAT)


@dataclass
class Fidelity:
    compared: Counter[str] = field(default_factory=Counter)
    equal: Counter[str] = field(default_factory=Counter)
    misses: Counter[str] = field(default_factory=Counter)
    positions: int = 0
    uncovered: int = 0  # positions that the model refuses

    def check(self, measure: str, unit: Unit, model: object, megamek: object) -> None:
        self.compared[measure] += 1
        self.equal[measure] += model == megamek
        if model != megamek:
            self.misses[f"{measure}: {unit.name}: model {model}, MegaMek {megamek}"] += 1

    def share(self, measure: str) -> float:
        return self.equal[measure] / max(self.compared[measure], 1)


@dataclass(frozen=True)
class _Moment:
    turn: Turn
    actor: int
    order: Order | None


def fidelity_of(recordings: Iterable[Path]) -> Fidelity:
    found = Fidelity()
    for recording in recordings:
        if moments := list(_moments(recording)):
            _check_game(found, moments)
    return found


def _check_game(found: Fidelity, moments: list[_Moment]) -> None:
    designs = moments[0].turn.battle.by_id
    openings = {now.turn.battle.round: now.turn.battle for now in reversed(moments)}
    seen: set[object] = set()
    # A request does not say which limbs have fired, but an earlier answer does, unless a
    # Streak launcher had to lock on.
    fired_from: dict[int, list[bool] | None] = {}
    for now, then in pairwise(moments):
        if now.turn.phase in (Phase.DEPLOYMENT, Phase.REVIEW):
            continue
        found.positions += 1
        try:
            game = Game.resume(now.turn, 0, designs=designs)
        except coverage.UncoveredError:
            found.uncovered += 1
            continue
        playable = now.order is not None and not coverage.order_gaps(now.order)
        if not playable or now.actor not in game.position.indices:
            continue
        row = game.position.unit(now.actor)
        _check_ratings(found, game, now.turn, seen)
        if isinstance(now.order, MoveOrder):
            _check_move(found, game, now.order, now.actor, then.turn)
        elif isinstance(now.order, FireOrder):
            _check_offers(found, game, now)
            loads = _fire(game, now.turn, now.actor, now.order)
            streaks = any(LoadTrait.STREAK in load.traits for load in loads)
            fired_from[now.actor] = None if streaks else [part.fired for part in row.locations]
            following = openings.get(now.turn.battle.round + 1)
            if following and now.turn.phase is Phase.FIRING:
                after, design = following.by_id[now.actor], designs.get(now.actor)
                _check_heat(found, now.turn.battle, row, loads, after, design)
        elif (limbs := fired_from.get(now.actor)) is not None:
            for part, fired in zip(row.locations, limbs, strict=True):
                part.fired = fired
            _check_offers(found, game, now)


def _moments(recording: Path) -> Iterator[_Moment]:
    boards = BoardCache()
    for entry in read_recording(recording).activations():
        if entry.request.HasField("battle"):
            order = None if entry.fallback else decode_order(entry.response)
            yield _Moment(decode_turn(entry.request, boards), entry.response.unit, order)


def _check_ratings(found: Fidelity, game: Game, turn: Turn, seen: set[object]) -> None:
    """Each unit with a critical hit or heat counts once a round."""
    shown = game.battle(0).by_id
    for piece in game.position.pieces:
        ours, real = shown[piece.id], turn.battle.by_id[piece.id]
        as_new = _wear(real) == _wear(piece.design.unit) and not (real.heat and real.heat.level)
        if as_new or (turn.battle.round, real.id) in seen:
            continue
        seen.add((turn.battle.round, real.id))
        found.check(MOVEMENT_POINTS, real, *map(_points, (ours, real)))
        found.check(PILOTING, real, ours.crew.piloting, real.crew.piloting)
        model, megamek = _armament(ours), _armament(real)
        found.check(WEAPONS, real, model - megamek, megamek - model)
        if ours.heat and real.heat:
            found.check(COOLING, real, *((h.sinking, h.idle) for h in (ours.heat, real.heat)))


def _wear(unit: Unit) -> object:
    """All its damage under the armour. Spent ammunition is none."""
    if (internals := unit.internals) is None:
        return [part.structure for part in unit.locations]
    return replace(
        internals, components=tuple(replace(each, amount=0) for each in internals.components)
    )


def _points(unit: Unit) -> tuple[int, int, int]:
    return unit.mobility.walk, unit.mobility.run, unit.mobility.jump


def _armament(unit: Unit) -> set[tuple[object, ...]]:
    return {
        (weapon.id, load.name, load.rounds or 0, load.modifiers, load.cluster_modifier)
        for weapon in unit.weapons
        for load in weapon.loads
    }


def _check_offers(found: Fidelity, game: Game, now: _Moment) -> None:
    """An attack that only one of the two offers is a miss."""
    real, ours = now.turn.battle.by_id[now.actor], game.battle(0).by_id[now.actor]
    model = _attacks(game, ours, game.offer(now.actor))
    megamek = _attacks(game, real, _offered(now.turn, now.actor))
    for attack in model.keys() | megamek.keys():
        measure = STRIKES if now.turn.phase is Phase.PHYSICAL else SHOTS
        found.check(measure, real, model.get(attack), megamek.get(attack))


def _offered(turn: Turn, unit: int) -> Actor:
    return next(actor for actor in turn.actors if actor.unit == unit)


def _load(unit: Unit, shot: Shot) -> Load:
    return next(weapon for weapon in unit.weapons if weapon.id == shot.weapon).loads[shot.load]


def _attacks(game: Game, unit: Unit, actor: Actor) -> dict[object, object]:
    """Those of the kinds that the model makes, on the units that it has. Troops have no facing."""
    attacks: dict[object, object] = {}
    for option in actor.shots:
        shot = option.shot
        played = coverage.is_played(_load(unit, shot)) and shot.aimed_at is None
        if played and _is_a_target(game, shot.target) and option.to_hit <= HIGHEST_ROLL:
            named = shot.weapon, _load(unit, shot).name, shot.target, shot.indirect
            attacks[named] = option.to_hit, () if unit.can.squad else option.aims
    for strike in actor.strikes:
        if strike.target in game.position.indices and strike.kind is not Blow.PUSH:
            numbers = str(strike.kind), strike.to_hit, strike.damage, str(strike.table)
            attacks[strike.kind, strike.target, strike.club] = numbers
    return attacks


def _is_a_target(game: Game, target: Target) -> bool:
    """The model fires at a building only for what shelters in it."""
    if isinstance(target, int):
        return target in game.position.indices
    index = game.position.first_board.index(target.hex if isinstance(target, Building) else target)
    there = (row for row in game.position.state.units if row.hex == index)
    return any(is_sheltered(row) or not isinstance(target, Building) for row in there)


def _check_move(found: Fidelity, game: Game, order: MoveOrder, number: int, then: Turn) -> None:
    """The model makes every roll, so a real move that a failed roll cut short is passed over."""
    real = then.battle.by_id[number]
    if not real.on_board or (then.phase is Phase.MOVEMENT and not real.done):
        return
    fell = real.at.prone and bool(order.steps or order.jump)
    if fell or order.destination not in (None, real.at.hex):
        return
    game.position.state.table.dice.loaded_total, battle = HIGHEST_ROLL, game.battle(0)
    try:
        move(game.position, battle, battle.by_id[number], order)
    except IllegalOrderError as refusal:
        found.check(MOVES, real, str(refusal), "legal")
        return
    game.forget_views()
    ours, built = game.battle(0).by_id[number], real.heat.built if real.heat else 0
    made = int(game.position.unit(number).built_heat) * bool(ours.heat)
    found.check(MOVES, real, _move(ours, made), _move(real, built))


def _move(unit: Unit, heat: int) -> tuple[object, ...]:
    moved = unit.moved or Moved()
    return str(moved.gait), moved.attacker_modifier, moved.target_modifier, heat, unit.at.elevation


def _fire(game: Game, turn: Turn, number: int, order: FireOrder) -> list[Load]:
    """The loads of a real order that the model lets fire."""
    position, row = game.position, game.position.unit(number)
    shots = (replace(shot, aimed_at=None) for shot in order.shots)
    at_units = tuple(shot for shot in shots if _is_a_target(game, shot.target))
    declare_fire(position, _offered(turn, number), replace(order, shots=at_units))
    loads = position.pieces[row.index].design.loads
    return [loads[row.attacks[index].load][1] for index in range(row.attack_count)]


def _check_heat(
    found: Fidelity,
    battle: Battle,
    row: Combatant,
    fired: list[Load],
    after: Unit,
    design: Unit | None,
) -> None:
    """From a Mek's order to fire to its next round, given the damage that it took in between."""
    if (
        not after.heat
        or not after.on_board
        or _heat_is_rolled(battle, battle.by_id[after.id], fired)
    ):
        return
    worn = enlist(after, battle.rules, design)
    worn.heat, worn.shut_down, worn.hiding = row.heat, row.shut_down, row.hiding
    worn.built_heat = row.built_heat + sum(load.heat for load in fired)
    found.check(HEAT, after, sheet_of(worn).heat_after, after.heat.level)


def _heat_is_rolled(battle: Battle, unit: Unit, fired: list[Load]) -> bool:
    """Whether it has Streak launchers, an anti-missile system, or an enemy that can heat it."""
    weapons = (weapon for enemy in battle.enemies for weapon in enemy.weapons)
    return (
        Trait.AMS in unit.traits
        or any(LoadTrait.STREAK in load.traits for load in fired)
        or any(load.target_heat for weapon in weapons for load in weapon.loads)
    )
