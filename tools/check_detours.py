"""Sets each tactic that a situation brings on beside not taking it, in games in the model.

Wherever a force takes one up, the game is played on twice from that moment: with it and without.
"""

import argparse
import os
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from scipy import stats

from sds.arena.checks.detours import MEASURES
from sds.arena.checks.rounds import rounds_of
from sds.arena.engines.players import ModelPlayer
from sds.arena.engines.workers import play_locally
from sds.arena.fitting.scrimmage import (
    LAST_ROUND,
    TrainingGround,
    fair_chances,
    grounds_for,
    opened,
)
from sds.arena.matches.contenders import Contender
from sds.model.game import Game
from sds.rules.state import SIDES
from sds.tactics.evidence import PERCENT, Playing, Round, mean
from sds.tactics.memory import Memory
from sds.wire.recording import write_recording

_ROUNDS = 3


class Sequel(NamedTuple):
    """How the next rounds went for a force: its side's chance, and its tactic's measure."""

    chance: float
    measure: float


@dataclass(frozen=True)
class Fork:
    """A game just before the turn in which a force took up a tactic."""

    game: Game
    memories: Sequence[str]
    playing: Playing
    seed: str

    def mean_sequel(self, taken: bool, replays: int) -> Sequel | None:
        found = [sequel for replay in range(replays) if (sequel := self.sequel(taken, replay))]
        return Sequel(*map(fmean, zip(*found, strict=True))) if found else None

    def sequel(self, taken: bool, replay: int) -> Sequel | None:
        """It is None if the game was as good as over."""
        seed = f"{self.seed} {replay}"
        game, side = self.game.copy(seed), self.game.side
        players = [ModelPlayer(Contender("sds"), seat, recorded=seat == side) for seat in SIDES]
        for player, memory in zip(players, self.memories, strict=True):
            player.memory = memory
        last = game.round + _ROUNDS - 1
        if not taken:
            settled = Memory.load(self.memories[side])
            settled.settled_until[self.playing.force] = last + 1
            players[side].memory = settled.dump()
        *_, chance = fair_chances(game, players, seed, last)
        with tempfile.TemporaryDirectory() as folder:
            write_recording(recording := Path(folder, "game"), players[side].record)
            rounds = [*rounds_of(recording), Round(game.battle(side))]
        values = (MEASURES[self.playing.tactic].of(*two, self.playing) for two in pairwise(rounds))
        measure = mean(value for value in values if value is not None)
        return None if measure is None else Sequel(1 - chance if side else chance, measure)


def forks_in(ground: TrainingGround) -> Iterator[Fork]:
    """Both sides play their openings."""
    game, players = opened(ground), [ModelPlayer(Contender("sds"), seat, False) for seat in SIDES]
    while not game.over and game.round <= LAST_ROUND:
        before, memories = game.copy(), [player.memory for player in players]
        player = players[game.side]
        player.take_turn(game)
        known = Memory.load(memories[player.side]).postures
        for force, posture in Memory.load(player.memory).postures.items():
            if force not in known:
                playing = Playing(force, posture.tactic, posture.cause)
                yield Fork(before, memories, playing, f"{ground.seed} {ground.fixture.number}")


def compare(ground: TrainingGround, replays: int) -> list[tuple[str, Sequel, Sequel]]:
    """For each detour in a game: its tactic, and the mean sequels with it and without."""
    return [
        (fork.playing.tactic, taken, refused)
        for fork in forks_in(ground)
        if (taken := fork.mean_sequel(True, replays))
        and (refused := fork.mean_sequel(False, replays))
    ]


def _interval(differences: Sequence[float]) -> str:
    low, high = stats.ttest_1samp(np.array(differences), 0).confidence_interval()
    return f"{low:+.1f} to {high:+.1f}"


def finding(tactic: str, pairs: Sequence[tuple[Sequel, Sequel]]) -> str:
    taken, refused = (fmean(sequel.measure for sequel in each) for each in zip(*pairs, strict=True))
    change = _interval([a.measure - b.measure for a, b in pairs])
    gain = _interval([PERCENT * (a.chance - b.chance) for a, b in pairs])
    return (
        f"{tactic}, {len(pairs)} spells: {MEASURES[tactic].name} {taken:.2f} with it and "
        f"{refused:.2f} without ({change}). Chance of winning: {gain} points."
    )


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--replays", type=int, default=1, help="the sets of dice for each detour")
    arguments = parser.parse_args()
    grounds = grounds_for("engage", arguments.games, arguments.seed, None, None)
    by_tactic = defaultdict(list)
    jobs = [partial(compare, ground, arguments.replays) for ground in grounds]
    for found in play_locally(jobs, os.cpu_count() or 1):
        for tactic, taken, refused in found:
            by_tactic[tactic].append((taken, refused))
    for tactic, pairs in sorted(by_tactic.items()):
        print(finding(tactic, pairs))


if __name__ == "__main__":
    main()
