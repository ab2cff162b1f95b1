"""Recorded games for the report's tests."""

from pathlib import Path

from sds.arena.engines.model_game import play_out
from sds.arena.engines.players import ModelPlayer
from sds.arena.matches.contenders import Contender
from sds.model.game import Game
from sds.model.setup import Army
from sds.wire.recording import read_recording, write_recording
from sds.wire.requests import decode_battle
from tests.fixtures.games import FOUGHT_OUT

FIRST_RELEASE = Path(__file__).parents[1] / "planner" / "fingerprint" / "succession-wars.sdsrec"
"""The first release's demo, which was stopped after 20 rounds and recorded as drawn."""


def demo_start():
    """The demo's board and undamaged units."""
    first = next(read_recording(FOUGHT_OUT).activations())
    return decode_battle(first.request.battle)


def mirror_game(path, seed, red=None, last_round=30):
    """Play three of the demo's Meks against their like in the model, and record Blue's side."""
    start = demo_start()
    forces = {"Alpha": start.units[-3:]}
    armies = [Army("Blue", "N", forces), Army("Red", "S", forces)]
    game = Game.start(start.board, armies, seed, last_round=last_round)
    blue = ModelPlayer(Contender("sds"), 0, True)
    play_out(game, [blue, red or ModelPlayer(Contender("sds"), 1, False)])
    result = {1: "won", 0.5: "drawn", 0: "lost"}[game.score(0)]
    write_recording(path, blue.record, player="Blue", result=result)
    return game
