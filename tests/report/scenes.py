"""Games of one round in the model, in which the test makes the moves."""

from sds.arena.engines.model_game import play_out, recording_of
from sds.arena.engines.players import ModelPlayer
from sds.arena.matches.contenders import Contender
from sds.battle.board import Board, Ground, Terrain
from sds.battle.hexes import Hex
from sds.battle.orders import DeployOrder, MoveOrder
from sds.battle.state import Phase
from sds.battle.words import Feature
from sds.model.game import Game
from sds.model.setup import Army
from tests.model.designs import designs

NORTH, SOUTH = 0, 3
FIELD = Board(9, 30, (Ground(),), (0,) * 270)
POND = Ground(0, (Terrain(Feature.WATER, 1),))


def deployed(blue, red, board=FIELD, objectives=()):
    """Each unit is a design or its name, a column, a row and a facing. Blue has the first ids."""
    sides = {"Blue": blue, "Red": red}
    armies = [
        Army(name, "ANY", {name: [designs().get(unit[0], unit[0]) for unit in units]})
        for name, units in sides.items()
    ]
    game = Game.start(board, armies, 1, last_round=1)
    if objectives:
        game.play_for(objectives)
    while game.phase is Phase.DEPLOYMENT:
        number = game.turn().actors[0].unit
        _, x, y, facing = [*blue, *red][number - 1]
        game.play(number, DeployOrder(Hex(x, y), facing))
    return game


def recorded(path, game, moves):
    """Units without one of the `moves`, which are by id, stand still. SDS makes the attacks."""
    players = [ModelPlayer(Contender("sds"), side, side == 0) for side in (0, 1)]
    players[0].review(game)
    while game.phase is Phase.MOVEMENT:
        number = game.turn().actors[0].unit
        game.play(number, moves.get(number, MoveOrder()))
    play_out(game, players)
    path.write_bytes(recording_of(game, players[0]))
    return path
