"""Plays one game of a match in SDS's own model."""

import tempfile
import time
from dataclasses import replace
from pathlib import Path

from sds.arena.checks.conduct import conduct_of
from sds.arena.engines.model_order import ordering_by
from sds.arena.engines.players import ModelPlayer
from sds.arena.matches.aims import objective_in
from sds.arena.matches.fixtures import fixture
from sds.arena.matches.match import Match
from sds.arena.matches.materials import Materials, rules_of
from sds.arena.matches.results import Conduct, GameStatistics, Played, SideResult, blank_result
from sds.battle.state import Battle, Phase
from sds.battle.words import Kind
from sds.model import VERSION
from sds.model.game import Game
from sds.rules.codes import DEVICE, PART
from sds.rules.state import SIDES
from sds.wire.recording import write_recording

_RESULTS = {1.0: "won", 0.5: "drawn", 0.0: "lost"}
_ARMOURED = (Kind.MEK, Kind.VEHICLE, Kind.VTOL, Kind.TURRET)


def start_game(match: Match, number: int, materials: Materials) -> Game:
    """The match's terms and the game's number settle the dice too."""
    drawn = fixture(match, number)
    game = Game.start(
        *materials.laid_out(drawn),
        f"{match.pool} {match.seed} {number} {match.dice}",
        rules_of(match),
        match.rounds,
        ordering_by(match.turn_order(number)) if match.initiative else None,
    )
    if drawn.objective:
        game.play_for((objective_in(drawn.objective, game.battle(0), drawn.holder),))
    return game


def play_in_model(match: Match, number: int, materials: Materials, recorded: bool) -> Played:
    began, game = time.monotonic(), start_game(match, number, materials)
    players = [ModelPlayer(match.contenders[side], side, recorded) for side in SIDES]
    rounds, drawn = play_out(game, players), fixture(match, number)
    ours, theirs = (_side(game, p, conduct_of(rounds, drawn, p.side, 0)) for p in players)
    sides = ours, theirs
    ending = "rounds" if all(side.units for side in sides) else "destroyed"
    result = replace(
        blank_result(drawn),
        score=game.score(0),
        ending="objectives" if game.referee else ending,
        rounds=game.round,
        sides=sides,
        toll=statistics_of(game),
        model=VERSION,
    )
    recordings = {p.side: recording_of(game, p) for p in players if recorded}
    return replace(result, seconds=round(time.monotonic() - began, 1)), recordings


def rehearse(game: Game) -> None:
    """Pass a copy's turns for a round. That compiles the rules, so that no worker has to."""
    twin = game.copy()
    while not twin.over and twin.round < game.round + 2:
        twin.turn()
        twin.pass_turn()


def play_out(game: Game, players: list[ModelPlayer]) -> list[Battle]:
    """Returns the battle as each round's moves left it, and as the first side saw it."""
    rounds = []
    while not game.over:
        number, moving = game.round, game.phase is Phase.MOVEMENT
        players[game.side].take_turn(game)
        if moving and (game.phase is not Phase.MOVEMENT or game.round > number):
            rounds.append(replace(game.battle(0), round=number))
        if game.over or 0 < number < game.round:
            for player in players:
                player.review(game)
    return rounds


def statistics_of(game: Game) -> GameStatistics:
    """Damage is that to Meks and vehicles, as the bridge counts it in a real game."""
    rows = list(game.position.state.units)
    return GameStatistics(
        damage=sum(
            (at.full_armor + at.full_rear_armor + at.full_structure)
            - (at.armor + at.rear_armor + at.structure)
            for unit in game.battle(0).units
            if unit.kind in _ARMOURED
            for at in unit.locations
        ),
        falls=sum(int(row.falls) for row in rows),
        explosions=sum(int(row.explosions) for row in rows),
        head_kills=sum(
            bool(row.locations[PART.HEAD].broken >> DEVICE.COCKPIT & 1 and not row.crew.ejected)
            for row in rows
        ),
    )


def _side(game: Game, player: ModelPlayer, conduct: Conduct | None) -> SideResult:
    left = game.remains(player.side)
    return SideResult(
        left.units,
        left.battle_value,
        tuple(player.move_seconds),
        player.activations,
        dict(player.fallbacks),
        conduct,
    )


def recording_of(game: Game, player: ModelPlayer) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        file, result = Path(folder, "game"), _RESULTS[game.score(player.side)]
        name = game.position.seats[player.side].name
        write_recording(file, player.record, player=name, result=result)
        return file.read_bytes()
