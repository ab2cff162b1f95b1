"""Sets the model's numbers beside MegaMek's, at the positions of recorded real games.

The model is given each unit's undamaged design and what has since been hit, and works out the rest.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

from sds.battle.dice import HIGHEST_ROLL
from sds.battle.orders import FireOrder, MoveOrder, Order, Shot
from sds.battle.state import Actor, Battle, Phase, Turn
from sds.battle.unit import Load, Moved, Unit
from sds.battle.words import Blow, LoadTrait, Part, Trait
from sds.model import coverage
from sds.model.aiming import declare_fire
from sds.model.armament import is_played
from sds.model.combatant import Combatant
from sds.model.dice import Dice
from sds.model.game import Game
from sds.model.heat import heat_after
from sds.model.movement import move
from sds.model.setup import enlist
from sds.model.state import IllegalOrderError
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


class _LuckyDice(Dice):
    def two(self) -> int:
        return HIGHEST_ROLL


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
    fired_from: dict[int, frozenset[Part] | None] = {}
    for now, then in pairwise(moments):
        if now.turn.phase in (Phase.DEPLOYMENT, Phase.REVIEW):
            continue
        found.positions += 1
        try:
            game = Game.resume(now.turn, 0, designs=designs)
        except coverage.UncoveredError:
            found.uncovered += 1
            continue
        unit = game.state.units.get(now.actor)
        if unit is None or now.order is None or coverage.order_gaps(now.order):
            continue
        _check_ratings(found, game, now.turn, seen)
        if isinstance(now.order, MoveOrder):
            _check_move(found, game, now.order, unit, then.turn)
        elif isinstance(now.order, FireOrder):
            _check_offers(found, game, now)
            loads = _fire(game, now.turn, unit, now.order)
            streaks = any(LoadTrait.STREAK in load.traits for load in loads)
            fired_from[unit.id] = None if streaks else unit.fired_from
            if following := openings.get(now.turn.battle.round + 1):
                _check_heat(found, now.turn.battle, unit, loads, following.by_id[unit.id])
        elif (limbs := fired_from.get(unit.id)) is not None:
            unit.fired_from = limbs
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
    for unit in game.state.in_play():
        ours, real = shown[unit.id], turn.battle.by_id[unit.id]
        wear = replace(unit.wear, rounds=unit.design.first_wear.rounds)
        if (wear == unit.design.first_wear and not unit.heat) or (
            turn.battle.round,
            real.id,
        ) in seen:
            continue
        seen.add((turn.battle.round, real.id))
        found.check(MOVEMENT_POINTS, real, *map(_points, (ours, real)))
        found.check(PILOTING, real, ours.crew.piloting, real.crew.piloting)
        model, megamek = _armament(ours), _armament(real)
        found.check(WEAPONS, real, model - megamek, megamek - model)
        if ours.heat and real.heat:
            found.check(COOLING, real, *((h.sinking, h.idle) for h in (ours.heat, real.heat)))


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
        measure = SHOTS if now.turn.phase is Phase.FIRING else STRIKES
        found.check(measure, real, model.get(attack), megamek.get(attack))


def _offered(turn: Turn, unit: int) -> Actor:
    return next(actor for actor in turn.actors if actor.unit == unit)


def _load(unit: Unit, shot: Shot) -> Load:
    return next(weapon for weapon in unit.weapons if weapon.id == shot.weapon).loads[shot.load]


def _attacks(game: Game, unit: Unit, actor: Actor) -> dict[object, object]:
    """Those of the kinds that the model makes, on the units that it has."""
    attacks: dict[object, object] = {}
    for option in actor.shots:
        shot = option.shot
        played = is_played(_load(unit, shot)) and shot.aimed_at is None
        if played and shot.target in game.state.units and option.to_hit <= HIGHEST_ROLL:
            named = shot.weapon, _load(unit, shot).name, shot.target, shot.indirect
            attacks[named] = option.to_hit, option.aims
    for strike in actor.strikes:
        if strike.target in game.state.units and strike.kind is not Blow.PUSH:
            numbers = str(strike.kind), strike.to_hit, strike.damage, str(strike.table)
            attacks[strike.kind, strike.target, strike.club] = numbers
    return attacks


def _check_move(found: Fidelity, game: Game, order: MoveOrder, unit: Combatant, then: Turn) -> None:
    """The model makes every roll, so a real move that a failed roll cut short is passed over."""
    real = then.battle.by_id[unit.id]
    if not real.on_board or (then.phase is Phase.MOVEMENT and not real.done):
        return
    fell = real.at.prone and bool(order.steps or order.jump)
    if fell or order.destination not in (None, real.at.hex):
        return
    game.state.dice = _LuckyDice(0)
    try:
        move(game.state, game.battle(0), unit, order)
    except IllegalOrderError as refusal:
        found.check(MOVES, real, str(refusal), "legal")
        return
    ours = _move(unit.moved, unit.built_heat, unit.at.elevation)
    built = real.heat.built if real.heat else 0
    found.check(MOVES, real, ours, _move(real.moved or Moved(), built, real.at.elevation))


def _move(moved: Moved, heat: int, elevation: int) -> tuple[object, ...]:
    return str(moved.gait), moved.attacker_modifier, moved.target_modifier, heat, elevation


def _fire(game: Game, turn: Turn, unit: Combatant, order: FireOrder) -> list[Load]:
    """The loads of a real order that the model lets fire."""
    state, real = game.state, turn.battle.by_id[unit.id]
    state.declared = ()
    declare_fire(state, turn.battle, unit, _offered(turn, unit.id), order)
    return [_load(real, attack.shot) for attack in game.state.declared if attack.shot]


def _check_heat(
    found: Fidelity, battle: Battle, unit: Combatant, fired: list[Load], after: Unit
) -> None:
    """From a Mek's order to fire to its next round, given the damage that it took in between."""
    if (
        not after.heat
        or not after.on_board
        or _heat_is_rolled(battle, battle.by_id[unit.id], fired)
    ):
        return
    worn = enlist(after, 0, battle.rules, unit.design.unit)
    worn.heat, worn.shut_down, worn.hiding = unit.heat, unit.shut_down, unit.hiding
    worn.built_heat = unit.built_heat + sum(load.heat for load in fired)
    found.check(HEAT, after, heat_after(worn), after.heat.level)


def _heat_is_rolled(battle: Battle, unit: Unit, fired: list[Load]) -> bool:
    """Whether it has Streak launchers, an anti-missile system, or an enemy that can heat it."""
    weapons = (weapon for enemy in battle.enemies for weapon in enemy.weapons)
    return (
        Trait.AMS in unit.traits
        or any(LoadTrait.STREAK in load.traits for load in fired)
        or any(load.target_heat for weapon in weapons for load in weapon.loads)
    )
