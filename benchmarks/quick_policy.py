"""Times the quick policy as forces grow, and compares it with the planner on the same games.

Run as `python benchmarks/quick_policy.py [GAMES]`, where GAMES is how many the planner plays
against it, and against itself. Times are the processor's. The first run reads designs from
MegaMek. It exits non-zero on a missed target.
"""

import sys
import time
from dataclasses import astuple, replace
from statistics import fmean

import psutil

from sds.arena.engines.model_game import play_out, start_game, statistics_of
from sds.arena.engines.players import ModelPlayer
from sds.arena.matches.contenders import Contender
from sds.arena.matches.match import Engine, Match
from sds.arena.matches.materials import survey
from sds.model.game import Game
from sds.model.quick.play import USUAL

LEAST_AN_HOUR, MOST_MEGABYTES = 100_000, 1000
MOST_COSTS = {3: 5, 6: 15}
"""By the lances a side, the most that a game may cost beside one with one lance."""
MATCH = Match("sds", "sds", engine=Engine.MODEL)
DICE = 5  # games on each fixture, for timing


def games_of(match: Match, count: int) -> list[Game]:
    playable = survey(match, range(count), None, None).playable
    return [start_game(match, number, materials) for number, materials in playable.items()]


def seconds_a_game(games: list[Game]) -> float:
    games[0].copy().play_quickly()
    began = time.process_time()
    for game in games:
        for seed in range(DICE):
            game.copy(seed).play_quickly()
    return (time.process_time() - began) / DICE / len(games)


def played(game: Game, quick: tuple[int, ...]) -> Game:
    """A copy that is played to its end, by the quick policy on those sides and else the planner."""
    game, players = game.copy(), [ModelPlayer(Contender("sds"), side, False) for side in (0, 1)]
    for side in quick:
        styles = (USUAL if 0 in quick else None, USUAL if 1 in quick else None)
        players[side].take_turn = lambda game, styles=styles: game.play_quickly(styles)
        players[side].review = lambda _: None
    play_out(game, players)
    return game


def tell(name: str, games: list[Game]) -> None:
    damage, falls, explosions, heads = map(
        fmean, zip(*(astuple(statistics_of(g)) for g in games), strict=True)
    )
    rounds = fmean(game.round for game in games)
    print(
        f"{name}, {len(games)} games: {rounds:.1f} rounds, {damage / rounds:.1f} damage a round, "
        f"{falls:.1f} falls, {explosions:.2f} explosions, {heads:.2f} head kills",
        flush=True,
    )


def main() -> int:
    base = seconds_a_game(games_of(replace(MATCH, sheets=1), 20))
    print(f"One lance a side on one sheet: {base * 1000:.1f} ms, {3600 / base:,.0f} an hour")
    missed = 3600 / base < LEAST_AN_HOUR
    for lances, most in MOST_COSTS.items():
        cost = seconds_a_game(games_of(replace(MATCH, lances=lances, sheets=4), 4)) / base
        megabytes = psutil.Process().memory_info().rss >> 20
        print(
            f"{lances} lances on four sheets: {cost:.1f} times that, in {megabytes} MB", flush=True
        )
        missed |= cost > most or megabytes > MOST_MEGABYTES
    games = games_of(MATCH, int(sys.argv[1]) if len(sys.argv) > 1 else 100)
    tell("The quick policy", [played(g.copy(seed), (0, 1)) for g in games for seed in range(DICE)])
    tell("The planner", [played(game, ()) for game in games])
    score = fmean(played(game, (0,)).score(0) for game in games)
    print(f"The quick policy scores {score:.1%} against the planner, in {len(games)} games")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
