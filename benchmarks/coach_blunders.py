"""Counts how often the coach finds a planted blunder, and how often it blames a sound game.

Run as `python benchmarks/coach_blunders.py [PAIRS] [--first SEED] [--games DIR]`. It needs no Java,
keeps its games in DIR for the next run, and exits non-zero on a missed target.

Each seed gives a pair of games in the model: three of the demo's Meks against their like, for five
rounds, with SDS's planner on both sides. One is left alone. In the other Red makes one blunder, at
its first chance. A Mek walks fewer than three hexes, with no piloting roll, and turns its back on
an armed enemy that has moved, sees it, and is at most six hexes away. A seed that gives no such
chance is passed over. Seeds from 1,000,000 were used to develop the coach.
"""

import argparse
import sys
from collections.abc import Iterator
from copy import copy
from itertools import count, islice
from pathlib import Path
from random import Random
from statistics import fmean, stdev

from sds.arena.engines.model_game import play_out, recording_of
from sds.arena.engines.players import Answer, ModelPlayer
from sds.arena.matches.contenders import Contender
from sds.battle.hexes import FACINGS, HALF_TURN
from sds.battle.moves import occupancy, reach
from sds.battle.orders import MoveOrder
from sds.battle.poses import Pace
from sds.battle.sight import bearing_to, meks_in_sight, nearest_facing
from sds.battle.state import Phase, Turn
from sds.cli.demo_game import board_and_armies
from sds.model.game import Game
from sds.model.setup import Army
from sds.places import cache_root
from sds.report.coach import Coaching, coach
from sds.report.sides import names_in
from sds.wire.recording import read_recording

MEKS, ROUNDS, FARTHEST, LONGEST_WALK = 3, 5, 6, 2
LEAST_FOUND, MOST_BLAMED = 0.8, 0.2


def blunders(turn: Turn) -> Iterator[tuple[int, MoveOrder]]:
    battle, board = turn.battle, turn.battle.board
    enemies = [enemy for enemy in battle.combatants if enemy.done and enemy.armed and enemy.awake]
    for unit in (battle.by_id[actor.unit] for actor in turn.actors if enemies):
        if unit.at.prone or unit.mobility.spent or not unit.can.upright:
            continue
        moves = reach(board, unit, occupancy(board, unit, (*battle.friends, *battle.enemies)))
        poses = moves.poses
        easy = (
            (poses["pace"] == Pace.WALK) & (poses["hexes"] <= LONGEST_WALK) & (poses["falls"] == 0)
        )
        for index in easy.nonzero()[0]:
            place, feet = board.hex_at(poses[index]["hex"]), poses[index]["top"] - unit.height
            for enemy in enemies:
                there = enemy.at.hex
                away = (nearest_facing(bearing_to(place, there)) + HALF_TURN) % FACINGS
                if poses[index]["facing"] == away and place.distance(there) <= FARTHEST:
                    its_feet = board[there].level + enemy.at.elevation
                    if meks_in_sight(board, place, int(feet), there, its_feet):
                        yield unit.id, moves.order(index)


class Forker(ModelPlayer):
    """Red. At its first chance of a blunder it keeps a copy of the game and of both players."""

    def __init__(self, blue: ModelPlayer, chance: Random) -> None:
        super().__init__(Contender("sds"), 1, False)
        self.blue, self.chance = blue, chance
        self.fork: tuple[Game, list[ModelPlayer], tuple[int, MoveOrder]] | None = None

    def take_turn(self, game: Game) -> Answer | None:
        if not self.fork and game.phase is Phase.MOVEMENT and (found := [*blunders(game.turn())]):
            blue, red = copy(self.blue), ModelPlayer(Contender("sds"), 1, False)
            blue.record, red.memory = blue.record.copy(), self.memory
            self.fork = game.copy(), [blue, red], self.chance.choice(found)
        return super().take_turn(game)


def play_pair(seed: int, folder: Path) -> None:
    """The spoilt game's name gives its blunder's round and unit."""
    board, armies = board_and_armies()
    chance = Random(seed)
    meks = chance.sample([u for army in armies for f in army.forces.values() for u in f], MEKS)
    edges = chance.choice(("NS", "SN", "EW", "WE"))
    armies = [
        Army(name, at, {"Alpha": meks}) for name, at in zip(("Blue", "Red"), edges, strict=True)
    ]
    game, blue = (
        Game.start(board, armies, seed, last_round=ROUNDS),
        ModelPlayer(Contender("sds"), 0, True),
    )
    red = Forker(blue, chance)
    play_out(game, [blue, red])
    if red.fork:
        spoilt, players, (unit, order) = red.fork
        name = f"{seed}-{spoilt.round}-{unit}.sdsrec"
        spoilt.play(unit, order)
        play_out(spoilt, players)
        (folder / name).write_bytes(recording_of(spoilt, players[0]))
    (folder / f"{seed}.sdsrec").write_bytes(recording_of(game, blue))


def pairs(first: int, folder: Path) -> Iterator[tuple[Path, Path]]:
    folder.mkdir(parents=True, exist_ok=True)
    for seed in count(first):
        if not (sound := folder / f"{seed}.sdsrec").exists():
            play_pair(seed, folder)
        yield from ((sound, spoilt) for spoilt in folder.glob(f"{seed}-*.sdsrec"))


def coached(file: Path) -> Coaching:
    recording = read_recording(file)
    return coach(recording, names_in(recording))


def main(wanted: int, first: int, folder: Path) -> int:
    found, blamed, moves, dice = [], [], [], []
    for sound, spoilt in islice(pairs(first, folder), wanted):
        _, *blunder = map(int, spoilt.stem.split("-"))
        found.append(blunder in [[m.round, m.unit] for m in coached(spoilt).mistakes[:2]])
        coaching = coached(sound)
        blamed.append(bool(coaching.mistakes))
        moves.append(coaching.moves_judged)
        dice += [100 * swing.dice for swing in coaching.swings if swing.dice is not None]
    print(f"The blunder was among the first two in {sum(found)} of {wanted} games")
    print(f"A move was blamed in {sum(blamed)} of {wanted} sound games of {fmean(moves):.0f} moves")
    error = stdev(dice) / len(dice) ** 0.5
    print(f"Dice, which should average 0, averaged {fmean(dice):+.2f} ± {error:.2f} points a round")
    return int(fmean(found) < LEAST_FOUND or fmean(blamed) >= MOST_BLAMED)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", nargs="?", type=int, default=200)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--games", type=Path, default=cache_root() / "blunders")
    given = parser.parse_args()
    sys.exit(main(given.pairs, given.first, given.games))
