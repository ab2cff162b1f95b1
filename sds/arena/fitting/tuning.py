"""Fits how the planner expects enemies to move, from every enemy move in recorded games.

A game gives one result but some forty enemy moves, so these weights can be fitted from a few dozen
games. Those that say what a position is worth would need thousands, and are left as they are given.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy import optimize, special

from sds.battle.jit import Array
from sds.battle.state import FULL_STRENGTH, Battle, Turn
from sds.battle.unit import Unit
from sds.battle.words import Kind
from sds.errors import SdsError
from sds.planner.briefing import Briefing
from sds.planner.foreseeing.replies import CLOSE_ENOUGH
from sds.planner.foreseeing.scene import Scene, nearest, stake_of
from sds.planner.weights import Parameter, Weights
from sds.tactics.command import Command
from sds.tactics.memory import Memory
from sds.wire.boards import BoardCache
from sds.wire.recording import read_recording
from sds.wire.requests import decode_turn
from sds.wire.v1 import bot_pb2

FITTED = (Parameter.ENEMY_RANDOMNESS, Parameter.ENEMY_CAUTION, Parameter.ENEMY_EAGERNESS)
FEWEST_MOVES = 20
_BOUNDS = ((0.02, 5.0), (0.0, 5.0), (0.0, 1.0))
_HELD_OUT = 4  # every fourth game
_SURPRISE = 0.02  # the share of moves put down to motives that the model lacks


@dataclass(frozen=True)
class EnemyMove:
    """The poses that an enemy had, grouped by hex, and the hex that it took.

    The rows of `features` are a pose's appeal in itself, the harm that it invites, and its range.
    """

    features: Array
    starts: Array
    taken: int

    def surprise(self, randomness: float, caution: float, eagerness: float) -> float:
        liking = np.array([1.0, -caution, -eagerness]) @ self.features
        chance = special.softmax(np.maximum.reduceat(liking, self.starts) / randomness)[self.taken]
        return float(-np.log((1 - _SURPRISE) * chance + _SURPRISE / len(self.starts)))


@dataclass(frozen=True)
class WeightFit:
    """The chances are geometric means, over the held-out moves, for the hex that was taken."""

    weights: Weights
    games: int
    moves: int
    held_out: int
    chance_by_guessing: float
    chance_before: float
    chance_after: float


def fit(recordings: Sequence[Path], start: Weights) -> WeightFit:
    """Find the weights under which the recorded enemy moves were likeliest."""
    games = [[*enemy_moves(recording, start)] for recording in recordings]
    kept = [game for number, game in enumerate(games, start=1) if number % _HELD_OUT == 0]
    held_out = [move for game in kept for move in game]
    moves = [move for n, game in enumerate(games, start=1) if n % _HELD_OUT for move in game]
    if len(moves) < FEWEST_MOVES or not held_out:
        raise SdsError(
            f"These {len(games)} games hold {len(moves) + len(held_out)} enemy moves, too few to "
            f"fit. Give at least {_HELD_OUT} whole games; `sds arena --pool fit` plays them."
        )

    def surprise(values: Sequence[float], among: Sequence[EnemyMove]) -> float:
        return float(np.mean([move.surprise(*values) for move in among]))

    first = np.clip([start[name] for name in FITTED], *np.transpose(_BOUNDS))
    best = optimize.minimize(surprise, first, (moves,), "Nelder-Mead", bounds=_BOUNDS).x
    return WeightFit(
        start.changed({n: round(float(v), 3) for n, v in zip(FITTED, best, strict=True)}),
        len(games),
        len(moves),
        len(held_out),
        float(np.exp(-np.mean([np.log(len(move.starts)) for move in held_out]))),
        float(np.exp(-surprise(first, held_out))),
        float(np.exp(-surprise(best, held_out))),
    )


def enemy_moves(recording: Path, weights: Weights) -> Iterator[EnemyMove]:
    """Each move that an enemy made after one of the bot's own, as the bot could foresee it."""
    boards = BoardCache()
    earlier: Battle | None = None
    for recorded in read_recording(recording).activations():
        request = recorded.request
        if not request.actors or (earlier is None and request.phase != bot_pb2.PHASE_MOVEMENT):
            continue
        turn = decode_turn(request, boards)
        if earlier and earlier.round == turn.battle.round:
            for enemy in earlier.enemies:
                if not enemy.done and (move := _move(turn, enemy, weights)):
                    yield move
        earlier = turn.battle if request.phase == bot_pb2.PHASE_MOVEMENT else None


def _move(turn: Turn, enemy: Unit, weights: Weights) -> EnemyMove | None:
    """Put an enemy that has just moved back where it was, and lay out the choice that it had."""
    after = turn.battle.by_id.get(enemy.id)
    if not (after and after.on_board and after.moved) or enemy.kind not in (Kind.MEK, Kind.VEHICLE):
        return None
    units = (
        enemy if unit is after else replace(unit, done=unit.moved is not None)
        for unit in turn.battle.units
    )
    battle = replace(turn.battle, units=tuple(units))
    friends = [unit for unit in battle.friends if unit.can.fights]
    if not friends:
        return None
    turn = replace(turn, battle=battle, settings=replace(turn.settings, level=FULL_STRENGTH))
    briefing = Briefing(turn, Command(battle, turn.settings, Memory()), weights)
    near = nearest(friends, [enemy], briefing.budget.friends)
    stake = stake_of(briefing, (*near, *nearest(battle.enemies, near, briefing.budget.enemies)))
    scene = Scene(briefing, near, {}, [enemy], stake)
    places = scene.lineup.enemy_poses["hex"]
    starts = np.flatnonzero(np.diff(places, prepend=-1))
    taken = np.flatnonzero(places[starts] == battle.board.index(after.at.hex))
    if len(starts) < 2 or not len(taken):
        return None
    invited, dealt, ranges = (scene.fire[f].astype(float) for f in ("dealt", "suffered", "range"))
    features = (
        (scene.habit + np.sqrt((dealt**2).sum(axis=0))) / stake,
        invited.sum(axis=0) / stake,
        np.maximum(ranges.min(axis=0), CLOSE_ENOUGH),
    )
    return EnemyMove(np.array(features), starts, int(taken[0]))
