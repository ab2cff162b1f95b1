"""SDS's own planner in a real game: troops that ride, and a Mek that is swarmed."""

import grpc
import pytest

from sds.wire.recording import read_recording
from sds.wire.v1 import bot_pb2 as bot
from sds.wire.v1.bot_pb2_grpc import BotServiceStub
from tests.bridge.sparring import toughen
from tests.bridge.stage import MOVEMENT, place
from tests.bridge.test_evening import await_games, listed, oppose, start_with_sds

pytestmark = pytest.mark.slow

FOOT = "Foot Platoon (Rifle)"


@pytest.fixture
def planned(stage, real_service):
    """A stage on which the planner moves SDS's units. They still make no attacks."""
    scripted = stage.table.service.script
    with grpc.insecure_channel(real_service, [("grpc.enable_http_proxy", 0)]) as channel:
        planner = BotServiceStub(channel)
        stage.table.service.script = lambda request: (
            planner.Activate(request)
            if request.phase in (MOVEMENT, bot.PHASE_REVIEW)
            else scripted(request)
        )
        yield stage


def moves_of(stage, name):
    turns = (turn for turn in stage.turns if turn.request.phase == MOVEMENT)
    return [turn.response.move for turn in turns if turn.response.unit == stage.ids[name]]


def fly(unit):
    unit.setElevation(2)


@pytest.mark.parametrize(
    ("design", "prepare"),
    [("Karnov UR Transport (Standard)", fly), ("Heavy Wheeled APC (Standard)", lambda unit: None)],
)
def test_a_carrier_fetches_foot_troops_and_puts_them_down_near_the_enemy(planned, design, prepare):
    planned.lay(rounds=8, sheet={"0604": (0, "woods:1;foliage_elev:2")}, size=(12, 34))
    planned.put("carrier", design, (2, 1), prepare=prepare)
    troops = planned.put("troops", FOOT, (5, 3))
    planned.put("foe", "Hunchback HBK-4G", (6, 33), foe=True)
    planned.play()
    moves = moves_of(planned, "carrier")
    assert [move.load for move in moves if move.HasField("load")] == [troops]
    (drop,) = (move for move in moves if move.HasField("unload"))
    assert (drop.unload, drop.destination.y >= 23) == (troops, True)
    assert not planned.seen("troops").HasField("carried_by")


LOADED_HELICOPTER = """<?xml version="1.0" encoding="UTF-8"?>
<unit version="0.49.13">
<entity chassis="Strike Falcon Attack VTOL" model="(Standard)" type="VTOL" elevation="1">
  <pilot gunnery="4" piloting="0"/><Game id="1"/>
</entity>
<entity chassis="{}" model="(Rifle)"><pilot gunnery="4" piloting="8"/>
  <Conveyance id="1"/><Game id="2"/>
</entity>
</unit>"""


@pytest.mark.parametrize("troops", ["Foot Platoon", "Jump Platoon"])
def test_a_helicopter_that_starts_loaded_puts_its_troops_down(lobby, tmp_path, troops):
    server = lobby(size=(16, 34))
    server.end_after(6)
    oppose(server)
    toughen(server, "Foe")
    sds = server.visit(team=1, edge="N", **listed(tmp_path, LOADED_HELICOPTER.format(troops)))
    start_with_sds(server)
    await_games(sds, 1)
    turns = list(read_recording(sds.games[0].recording).activations())
    assert not [refusal for turn in turns for refusal in turn.request.rejected]
    drop = next(n for n, turn in enumerate(turns) if turn.response.move.HasField("unload"))
    units = {unit.id: unit for unit in turns[drop + 1].request.battle.units}
    move = turns[drop].response.move
    assert place(units[move.unload]) == (move.destination.x, move.destination.y, 0)
    assert (units[turns[drop].response.unit].stance.elevation == 0) == (troops == "Foot Platoon")


def test_a_helicopter_is_not_offered_troops_that_would_cling_outside_and_ground_it(stage):
    stage.lay()
    stage.put("gunship", "Warrior Attack Helicopter H-7", (1, 1))
    stage.put("transport", "Karnov UR Transport (Standard)", (3, 1))
    stage.put("tank", "Vedette Medium Tank (Standard)", (5, 1))
    squad = stage.put("squad", "Fa Shih Battle Armor [Laser](Sqd4)", (2, 2))
    stage.put("foe", "Atlas AS7-D", (7, 11), foe=True)
    stage.play()
    offers = [list(stage.seen(name).can_load) for name in ("gunship", "transport", "tank")]
    assert offers == [[], [squad], [squad]]


def swarm(stage, design, victim):
    """Have a Mek start the game with troops clinging to it."""
    mek = stage.put("mek", victim, (3, 3))
    troops = stage.put(
        "troops", design, (3, 3), foe=True, prepare=lambda u: u.setSwarmTargetId(mek)
    )
    stage.table.server.game.game().getEntity(mek).setSwarmAttackerId(troops)


def test_a_swarmed_mek_throws_itself_down_and_is_rid_of_battle_armour(planned):
    planned.lay()
    swarm(planned, "Elemental Battle Armor [Laser](Sqd5)", "Hunchback HBK-4G")
    planned.play()
    assert moves_of(planned, "mek")[0].steps[-1] == "prone"
    assert "swarmed" not in planned.seen("mek").traits


def test_a_swarmed_mek_wades_in_and_drowns_a_platoon(planned):
    planned.lay(sheet={"0405": (0, "water:2")})
    swarm(planned, FOOT, "Hunchback HBK-4G")
    planned.play()
    assert place(planned.seen("mek")) == (3, 4, -2)
    assert planned.seen("troops").HasField("removal")
