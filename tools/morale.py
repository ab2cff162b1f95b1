"""Measures morale on the quick policy's games, which are fought to the end.

It counts the sides that would have given up and yet went on to win. With --withdraw, the planner
also takes each beaten side off the map from that moment, under forced withdrawal.
"""

import argparse
from dataclasses import replace
from statistics import fmean

from sds.arena.engines.model_game import start_game
from sds.arena.matches.match import Engine, Match
from sds.arena.matches.materials import survey
from sds.battle.character import DEFAULT
from sds.battle.state import Mission, Settings
from sds.model.game import Game
from sds.model.position import IllegalOrderError
from sds.model.quick.play import USUAL
from sds.planner.decide import decide
from sds.planner.weights import Weights
from sds.rules.rounds import next_phase
from sds.rules.state import SIDES
from sds.rules.turns import line_up
from sds.tactics.morale import LEAST_LOSSES, is_hopeless

_LAST_ROUND = 60


def until_beaten(game: Game) -> int | None:
    """Play round by round. Returns the first side to give up, with the game at its next turn."""
    state = game.position.state
    whole = [game.remains(side).battle_value for side in SIDES]
    while game.round < _LAST_ROUND:
        state.table.last_round = max(game.round, 1)
        game.play_quickly()
        if not all(game.remains(side).units for side in SIDES):
            break
        weaker = min(SIDES, key=lambda side: game.remains(side).battle_value)
        mauled = game.remains(weaker).battle_value <= (1 - LEAST_LOSSES) * whole[weaker]
        beaten = mauled and is_hopeless(game.battle(weaker), DEFAULT)
        state.table.last_round = _LAST_ROUND
        next_phase(state)
        line_up(state)
        if beaten:
            return weaker
    return None


def withdraw(game: Game, side: int) -> None:
    styles, memory = ((USUAL, None) if side else (None, USUAL)), ""
    game.play_quickly(styles)
    while not game.over:
        turn = game.turn()
        battle = replace(turn.battle, mission=Mission("NEAREST", forced_withdrawal=True))
        turn = replace(turn, battle=battle, settings=Settings(morale=True), memory=memory)
        decision = decide(turn, Weights.load())
        assert decision.activation
        memory = decision.memory
        try:
            game.play(decision.activation.unit, decision.activation.order)
        except IllegalOrderError:
            game.pass_turn()
        game.play_quickly(styles)


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--lances", type=int, default=1)
    parser.add_argument("--grounds", type=int, default=20, help="forces and maps to play on")
    parser.add_argument("--withdraw", action="store_true")
    options = parser.parse_args()
    match = Match(lances=options.lances, rounds=_LAST_ROUND, engine=Engine.MODEL)
    playable = survey(match, range(0, 2 * options.grounds, 2), None, None).playable
    starts = [start_game(match, number, materials) for number, materials in playable.items()]
    wrong, gave_up, fought_out, left = 0, [], [], []
    for number in range(options.games):
        game = starts[number % len(starts)].copy(f"morale {number}")
        if (side := until_beaten(game)) is None:
            continue
        gave_up.append(game.round - 1)
        if options.withdraw:
            withdraw(twin := game.copy(), side)
            left.append(twin.round)
        game.play_quickly()
        fought_out.append(game.round)
        wrong += game.score(side) == 1
    print(f"A side gave up in {len(gave_up)} of {options.games} games, and would have won {wrong}.")
    if gave_up:
        print(f"It did so after round {fmean(gave_up):.1f} of {fmean(fought_out):.1f}.")
    if left:
        print(f"With its withdrawal, the game ended in round {fmean(left):.1f}.")


if __name__ == "__main__":
    main()
