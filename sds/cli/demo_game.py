"""The demo's game: its forces, and the account that is printed as it is played."""

from collections.abc import Iterator
from pathlib import Path

import typer

from sds.arena.engines.model_game import play_out, recording_of
from sds.arena.engines.players import ModelPlayer
from sds.arena.matches.contenders import Contender
from sds.battle.board import Board
from sds.battle.unit import Allegiance
from sds.cli.commentary import Commentary
from sds.model.chance import MEASURES
from sds.model.events import Kill
from sds.model.game import Game
from sds.model.setup import Army
from sds.phrases import series
from sds.resources import shipped
from sds.rules.state import SIDES
from sds.wire.recording import read_recording
from sds.wire.requests import decode_battle

START = shipped("data") / "demo-start.sdsrec"
"""One request, which holds a generated board and eight undamaged Meks."""
PLAYER, OPPONENT, OPPONENT_S_LEVEL = "SDS", "Rookie", 3
_SEED = 1


def board_and_armies() -> tuple[Board, list[Army]]:
    battle = decode_battle(next(read_recording(START).activations()).request.battle)
    theirs = [unit for unit in battle.units if unit.allegiance is Allegiance.ENEMY]
    armies = [Army(PLAYER, "N", {"Alpha": battle.own}), Army(OPPONENT, "S", {"Bravo": theirs})]
    return battle.board, armies


def new_game() -> Game:
    return Game.start(*board_and_armies(), _SEED)


def play(service: str, recording: Path) -> ModelPlayer:
    """Have the service at an address play the game, tell it, and record it. Returns its seat."""
    game = new_game()
    ours, theirs = (
        series(piece.name for piece in game.position.pieces if piece.side == side) for side in SIDES
    )
    print(f"{PLAYER} has {ours}.")
    print(f"{OPPONENT}, which is SDS at level {OPPONENT_S_LEVEL}, has {theirs}.\n", flush=True)
    seat = _Narrator(service, game)
    play_out(game, [seat, ModelPlayer(Contender("sds", level=OPPONENT_S_LEVEL), 1, False)])
    recording.write_bytes(recording_of(game, seat))
    return seat


class _Narrator(ModelPlayer):
    """SDS's seat. As each round ends it tells the tactic, if that is new, and the harm done."""

    def __init__(self, service: str, game: Game) -> None:
        super().__init__(Contender("service", service), 0, True)
        self._commentary, self._points, self._told = Commentary(), _points(game), 0

    def review(self, game: Game) -> None:
        super().review(game)
        review, points = self.record[-1], _points(game)
        number = review.request.battle.round
        self._commentary.forces([*review.response.forces])
        ours, theirs = (old - new for old, new in zip(self._points, points, strict=True))
        harm = f"{PLAYER} takes {ours} damage and {OPPONENT} {theirs}."
        typer.echo(f"Round {number}: {harm if ours or theirs else 'No damage is done.'}")
        for loss in self._losses(game):
            typer.secho(f"  {loss}", bold=True)
        self._points, self._told = points, len(game.events)

    def _losses(self, game: Game) -> Iterator[str]:
        position = game.position
        for event in game.events[self._told :]:
            if isinstance(event.what, Kill):
                piece = position.pieces[position.indices[event.what.unit]]
                yield f"{position.seats[piece.side].name} loses {piece.name}: {event.what.cause}."


def _points(game: Game) -> list[int]:
    """Each side's armour and structure."""
    units = game.battle(0).by_id
    pieces = game.position.pieces
    return [
        sum(int(MEASURES["armour"](units[piece.id])) for piece in pieces if piece.side == side)
        for side in SIDES
    ]
