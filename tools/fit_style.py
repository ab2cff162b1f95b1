"""Fits the quick policy's weights by SPSA, in games against itself on the fitting pool.

It prints the weights, for `sds/model/quick/style.py`, and their score against those that are there.
"""

import argparse
from statistics import fmean

import numpy as np

from sds.arena.engines.model_game import start_game
from sds.arena.matches.match import Engine, Match
from sds.arena.matches.materials import survey
from sds.battle.jit import Array
from sds.model.game import Game
from sds.model.quick.play import USUAL
from sds.model.quick.style import Style

_MATCH = Match("sds", "sds", "fit", engine=Engine.MODEL)
_PROBE, _STEP = 0.35, 0.02
"""Both are in the logarithm of a weight."""
_FIXED = ("closing", "impatience")
"""A side that is left to fit these learns to wait for the other, and games then stall."""


def lead(game: Game, seed: str, first: Style, second: Style) -> float:
    """From -1 to 1, over two games on the same dice with the seats swapped."""
    one, other = game.copy(seed), game.copy(seed)
    one.play_quickly((first, second))
    other.play_quickly((second, first))
    return one.score(0) - other.score(0)


def style_at(point: Array) -> Style:
    return Style(*(np.array(USUAL) * np.exp(point)).tolist())


def fitted(games: list[Game], pairs: int) -> Style:
    chance, point = np.random.default_rng(1), np.zeros(len(USUAL))
    free = np.array([name not in _FIXED for name in Style._fields])
    for pair in range(pairs):
        way = chance.choice((-1, 1), len(point)) * free
        probes = style_at(point + _PROBE * way), style_at(point - _PROBE * way)
        point += _STEP * way * lead(games[pair % len(games)], f"fit {pair}", *probes)
    return style_at(point)


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=4000, help="of games to fit on")
    parser.add_argument("--grounds", type=int, default=40, help="lances and boards to play on")
    arguments = parser.parse_args()
    playable = survey(_MATCH, range(0, 2 * arguments.grounds, 2), None, None).playable
    games = [start_game(_MATCH, number, materials) for number, materials in playable.items()]
    style, trials = fitted(games, arguments.pairs), range(arguments.pairs // 10)
    print({name: round(weight, 2) for name, weight in style._asdict().items()})
    gain = fmean(lead(games[pair % len(games)], f"trial {pair}", style, USUAL) for pair in trials)
    print(f"They score {(1 + gain) / 2:.1%} in {2 * len(trials)} other games.")


if __name__ == "__main__":
    main()
