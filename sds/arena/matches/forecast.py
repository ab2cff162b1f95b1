"""Plays a scenario in the model many times, to tell whether it is fair and how it will go."""

from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from statistics import fmean

import numpy as np

from sds.arena.engines.model_game import play_out
from sds.arena.engines.players import ModelPlayer
from sds.arena.engines.workers import play_locally
from sds.arena.matches.aims import objective_in
from sds.arena.matches.contenders import Contender
from sds.arena.matches.odds import Scenario, opening
from sds.model.game import LAST_ROUND, Game, seeded
from sds.model.victory import Remains
from sds.objectives.wording import describe
from sds.rules.codes import LOSS
from sds.rules.sheet import sheet_of
from sds.rules.state import SIDES

_USUAL_LENGTHS = (10, 50, 90)
"""Percentiles: four games in five last between the first and the last."""


@dataclass(frozen=True)
class OddsGame:
    """One game. The score is the first force's."""

    number: int
    board: str
    score: float
    rounds: int
    remains: tuple[Remains, ...]
    stopped: bool
    """Whether it reached the round limit with both sides standing."""


@dataclass(frozen=True)
class Length:
    """In rounds. `stopped` is the share of games that reach the limit with both sides standing."""

    low: int
    median: int
    high: int
    stopped: float


@dataclass(frozen=True)
class Losses:
    """What a side loses in an average game, of how many units. Battle Value counts damage too."""

    units: float
    of_units: int
    battle_value: float


def start(scenario: Scenario, number: int, seed: int) -> Game:
    """Games go through the boards in pairs, and the sides change edges within a pair."""
    board = scenario.boards[_board_of(scenario, number)]
    position = opening(scenario.sides, board, scenario.edges(number % 2 == 1)).copy()
    position.state.table.logging = False
    game = Game(seeded(position, f"odds {seed} {number}"))
    if scenario.objective:
        game.play_for((objective_in(scenario.objective, game.battle(0), holder=0),))
    return game


def objective_of(scenario: Scenario) -> str:
    """The objective as it is understood. Raises unless it makes sense on every board."""
    battles = [start(scenario, 2 * place, 0).battle(0) for place in range(len(scenario.boards))]
    return describe(battles[0].objectives[0], battles[0])


def play(scenario: Scenario, number: int, seed: int, full_planner: bool = False) -> OddsGame:
    game = start(scenario, number, seed)
    if full_planner:
        play_out(game, [ModelPlayer(Contender("sds"), side, recorded=False) for side in SIDES])
    else:
        game.play_quickly()
    remains = tuple(_survivors(game, side) for side in SIDES)
    stopped = game.round == LAST_ROUND and all(game.remains(side).units for side in SIDES)
    return OddsGame(
        number, _board_of(scenario, number), game.score(0), game.round, remains, stopped
    )


def play_all(
    scenario: Scenario, games: int, seed: int, workers: int, full_planner: bool
) -> Generator[OddsGame, None, None]:
    """The quick policy never holds Python's lock, so threads serve it. The planner needs a process
    for each worker."""
    game = partial(play, scenario, seed=seed, full_planner=full_planner)
    if full_planner:
        yield from play_locally([partial(game, number) for number in range(games)], workers)
        return
    threads = ThreadPoolExecutor(workers)
    try:
        yield from threads.map(game, range(games))
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


def length_of(outcomes: Sequence[OddsGame]) -> Length:
    rounds = [game.rounds for game in outcomes]
    low, median, high = np.percentile(rounds, _USUAL_LENGTHS, method="nearest").tolist()
    stopped = fmean(game.stopped for game in outcomes)
    return Length(low, median, high, stopped)


def losses_of(scenario: Scenario, outcomes: Sequence[OddsGame], side: int) -> Losses:
    count = sum(len(units) for _, units in scenario.sides[side])
    units = fmean(game.remains[side].units for game in outcomes)
    value = fmean(game.remains[side].battle_value for game in outcomes)
    return Losses(count - units, count, scenario.battle_value(side) - value)


def _survivors(game: Game, side: int) -> Remains:
    """A unit that has left the board is not a loss."""
    left = game.remains(side)
    away = [u for u in game.position.state.units if u.side == side and u.loss == LOSS.RETREATED]
    value = sum(sheet_of(unit).battle_value for unit in away)
    return Remains(left.units + len(away), left.battle_value + value)


def _board_of(scenario: Scenario, number: int) -> str:
    return list(scenario.boards)[number // 2 % len(scenario.boards)]
