"""Tells what a round's moves earned from what its dice did, by playing its attacks again."""

from collections.abc import Mapping
from statistics import fmean

from sds.battle.orders import Order
from sds.battle.state import Phase, Turn
from sds.battle.unit import Unit
from sds.model.chance import chance_of, sides_of
from sds.model.game import Game
from sds.model.position import IllegalOrderError
from sds.planner.decide import decide
from sds.planner.weights import Weights

REPLAYS = 20
"""How many times a round's attacks are rolled."""


def earned(
    turn: Turn, given: tuple[int, Order | None], designs: Mapping[int, Unit], weights: Weights
) -> float:
    """The change in the bot's chance that was to be expected, once every unit had moved.

    `turn` is the bot's last of a firing phase, and `given` its unit and order. The attacks that
    the recording does not show are chosen by SDS. Raises `UncoveredError`.
    """
    number = turn.battle.round
    game = Game.resume(turn, number, last_round=number, designs=designs)
    start = _chance(game)
    # Attacks are rolled as the last unit declares, so all up to there is played only once.
    while not game.over and _yet_to_act(game) > 1:
        _play(game, _order(game, given, weights))
    last = None if game.over else _order(game, given, weights)
    chances = []
    for replay in range(REPLAYS):
        twin = game.copy(f"{number} {replay}")
        _play(twin, last)
        while not twin.over:
            _play(twin, _order(twin, given, weights))
        chances.append(_chance(twin))
    return fmean(chances) - start


def _yet_to_act(game: Game) -> int:
    return sum(bool(unit.in_play and not unit.done) for unit in game.position.state.units)


def _chance(game: Game) -> float:
    return chance_of(*sides_of(game.battle(0)))


def _order(
    game: Game, given: tuple[int, Order | None], weights: Weights
) -> tuple[int, Order] | None:
    turn, (unit, order) = game.turn(), given
    if order and turn.phase is Phase.FIRING and any(actor.unit == unit for actor in turn.actors):
        return unit, order
    chosen = decide(turn, weights).activation
    return (chosen.unit, chosen.order) if chosen else None


def _play(game: Game, order: tuple[int, Order] | None) -> None:
    """MegaMek allows a few shots that the model does not. The unit then holds its fire."""
    if game.over:
        return
    try:
        if order:
            game.play(*order)
            return
    except IllegalOrderError:
        pass
    game.pass_turn()
