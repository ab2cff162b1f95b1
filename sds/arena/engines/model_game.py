"""Plays one game of a match in SDS's own model."""

import tempfile
import time
from dataclasses import replace
from pathlib import Path

from sds.arena.engines.model_order import ordering_by
from sds.arena.engines.players import ModelPlayer
from sds.arena.matches.fixtures import NAMES, fixture
from sds.arena.matches.match import Match
from sds.arena.matches.materials import Materials, rules_of
from sds.arena.matches.results import GameStatistics, Played, SideResult, blank_result
from sds.model import VERSION
from sds.model.game import Game
from sds.rules.codes import DEVICE, PART
from sds.rules.state import SIDES
from sds.wire.recording import write_recording

_RESULTS = {1.0: "won", 0.5: "drawn", 0.0: "lost"}


def start_game(match: Match, number: int, materials: Materials) -> Game:
    """The match's terms and the game's number settle the dice too."""
    return Game.start(
        *materials.laid_out(fixture(match, number)),
        f"{match.pool} {match.seed} {number} {match.dice}",
        rules_of(match),
        match.rounds,
        ordering_by(match.turn_order(number)) if match.initiative else None,
    )


def play_in_model(match: Match, number: int, materials: Materials, recorded: bool) -> Played:
    began, game = time.monotonic(), start_game(match, number, materials)
    players = [ModelPlayer(match.contenders[side], side, recorded) for side in SIDES]
    play_out(game, players)
    sides = _side(game, players[0]), _side(game, players[1])
    result = replace(
        blank_result(fixture(match, number)),
        score=game.score(0),
        ending="rounds" if all(side.units for side in sides) else "destroyed",
        rounds=game.round,
        sides=sides,
        toll=statistics_of(game),
        model=VERSION,
    )
    recordings = {p.side: _recording(game, p) for p in players if recorded}
    return replace(result, seconds=round(time.monotonic() - began, 1)), recordings


def rehearse(game: Game) -> None:
    """Pass a copy's turns for a round. That compiles the rules, so that no worker has to."""
    twin = game.copy()
    while not twin.over and twin.round < game.round + 2:
        twin.turn()
        twin.pass_turn()


def play_out(game: Game, players: list[ModelPlayer]) -> None:
    while not game.over:
        number = game.round
        players[game.side].take_turn(game)
        if game.over or 0 < number < game.round:
            for player in players:
                player.review(game)


def statistics_of(game: Game) -> GameStatistics:
    rows = list(game.position.state.units)
    return GameStatistics(
        damage=sum(
            (at.full_armor + at.full_rear_armor + at.full_structure)
            - (at.armor + at.rear_armor + at.structure)
            for unit in game.battle(0).units
            for at in unit.locations
        ),
        falls=sum(int(row.falls) for row in rows),
        explosions=sum(int(row.explosions) for row in rows),
        head_kills=sum(
            bool(row.locations[PART.HEAD].broken >> DEVICE.COCKPIT & 1 and not row.crew.ejected)
            for row in rows
        ),
    )


def _side(game: Game, player: ModelPlayer) -> SideResult:
    left = game.remains(player.side)
    return SideResult(
        left.units,
        left.battle_value,
        tuple(player.move_seconds),
        player.activations,
        dict(player.fallbacks),
    )


def _recording(game: Game, player: ModelPlayer) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        file, result = Path(folder, "game"), _RESULTS[game.score(player.side)]
        write_recording(file, player.record, player=NAMES[player.side], result=result)
        return file.read_bytes()
