import pytest

from sds.wire.v1 import bot_pb2

LONGER_THAN_THE_TEST = 600.0


@pytest.mark.parametrize("stubborn", [False, True])
def test_a_refused_deployment_is_tried_again_elsewhere_at_once(table, stubborn):
    """The server's zone shrinks to one row without a word, as if unseen units held the rest."""
    table.options.deadlineSeconds(LONGER_THAN_THE_TEST)
    table.lay(["Griffin GRF-1N"], ["Atlas AS7-D"], rounds=1, sheet={})
    asked = []

    def deploy(request):
        if request.phase != bot_pb2.PHASE_DEPLOYMENT:
            return None
        ours = table.server.game.game().getPlayer(table.bot.getLocalPlayerNumber())
        ours.setStartWidth(1)
        actor = request.actors[0]
        asked.append(actor.deployable[-1 if stubborn or not asked else 0])
        order = bot_pb2.DeployOrder(hex=asked[-1], facing=3)
        return bot_pb2.ActivateResponse(unit=actor.unit, deploy=order)

    table.service.script = deploy
    turns = table.play()
    places = [(place.x, place.y) for place in asked]
    assert places == ([(7, 2), (6, 2), (5, 2), (4, 2)] if stubborn else [(7, 2), (0, 0)])
    first_move = next(t.request for t in turns if t.request.phase == bot_pb2.PHASE_MOVEMENT)
    griffin = next(unit for unit in first_move.battle.units if unit.name.startswith("Griffin"))
    assert griffin.stance.hex.y == 0
    assert not table.fallbacks
