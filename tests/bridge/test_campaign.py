"""Taking Princess's seat, her mission, and mixed forces."""

import gzip
import re

import pytest

from sds.errors import SdsError
from sds.megamek.play.replace import kick_command
from sds.wire.v1 import bot_pb2
from tests.bridge.sparring import toughen

CONVOY = ["Vedette Medium Tank (Standard)", "Locust LCT-1V"]


def seat_convoy(server):
    server.seat_princess("Convoy", forced_withdrawal=True, home="N", destination="E")
    server.seat_dummy("Foe")
    server.seat_host()
    server.place("Convoy", team=1, edge="W")
    server.place("Foe", team=2, edge="S")
    server.place("Host", team=1, edge="N")
    server.add_force("Convoy", "Trucks", CONVOY)
    server.add_force("Foe", "Bravo", ["Wasp WSP-1A"])
    toughen(server, "Foe")
    server.end_after(15)


def stored_settings(save):
    return re.search(
        r"<botSettings.*</botSettings>", gzip.decompress(save.read_bytes()).decode(), re.S
    )[0]


def test_the_convoy_gets_out_and_her_settings_and_units_stay_hers(lobby, tmp_path):
    server = lobby(size=(16, 14), password="sesame")
    seat_convoy(server)
    server.save(tmp_path / "before.sav.gz")
    ids = {unit.id: unit.external_id for unit in server.state().units}
    sds = server.visit(replacing=["convoy"], password="sesame")
    sds.await_line("Waiting for the game to start")
    server.start()
    mission = sds.await_line("Mission:")
    server.save(tmp_path / "after.sav.gz")
    end = server.wait_for_end(180)

    assert mission == "Mission: home edge N; destination edge E; forced withdrawal on."
    ours = [unit for unit in end.units if unit.owner == "Convoy"]
    assert [unit.removal for unit in ours] == ["retreated"] * 2
    assert all(unit.external_id == ids[unit.id] for unit in ours)
    sds.ended.result(60)
    fled = [turn for turn in sds.turns if "flee" in turn.response.move.steps]
    assert [_actor(turn).stance.hex.x for turn in fled] == [15, 15]
    before, after = (
        re.sub(r' id="\d+"', "", stored_settings(tmp_path / f"{w}.sav.gz"))
        for w in ("before", "after")
    )
    assert before == after
    assert "EAST" in after
    assert b"sesame" not in gzip.decompress(sds.recording.read_bytes())
    assert "sesame" not in server.jvm.log.read_text(errors="replace")


def test_the_bot_dialog_s_settings_mean_what_they_mean_to_her(lobby):
    """The dialog stores north as the destination with Auto Flee off, and hexes in its own way."""
    server = lobby()
    server.lay_sheet((6, 8), {})  # every hex is in range of every other
    settings = server.jvm.bridge.server.Seats.behaviour("default", True, "NEAREST", "NORTH")
    settings.setAutoFlee(False)
    settings.addStrategicTarget(server.jvm.gateway.jvm.megamek.common.Coords(2, 3).toString())
    for unit in (2, 3):
        settings.addPriorityUnit(unit)
    settings.addIgnoredUnitTarget(3)
    server.game.seats().addPrincess("Princess", settings)
    server.seat_dummy("Foe")
    server.place("Princess", team=1, edge="N")
    server.place("Foe", team=2, edge="S")
    server.add_force("Princess", "Alpha", ["Hunchback HBK-4G"], gunnery=0)
    server.add_force("Foe", "Bravo", ["UrbanMech UM-R60"] * 2)
    server.end_after(3)
    sds = server.visit(replacing=["Princess"])
    sds.await_line("Waiting for the game to start")
    server.start()

    assert sds.await_line("Mission:") == (
        "Mission: home edge NEAREST; forced withdrawal on; priority targets 2; "
        "ignored targets 3; building targets 0304."
    )
    assert "SDS" not in server.state().players
    server.wait_for_end(180)
    sds.ended.result(60)
    assert not any("flee" in turn.response.move.steps for turn in sds.turns)
    assert any(turn.response.fire.shots for turn in sds.turns)


def _actor(turn):
    return next(unit for unit in turn.request.battle.units if unit.id == turn.response.unit)


@pytest.mark.parametrize(
    ("name", "password", "complaint"),
    [
        ("Convoi", "sesame", "No player is named"),
        ("Host", "sesame", "not a bot"),
        ("Convoy", "x", "password"),
    ],
)
def test_a_wrong_name_or_password_leaves_princess_playing(lobby, name, password, complaint):
    server = lobby(password="sesame")
    seat_convoy(server)
    server.add_force("Host", "Idle", ["Atlas AS7-D"])  # its turn holds the game
    sds = server.visit(replacing=[name], password=password)
    sds.await_line("Waiting")
    server.start()
    with pytest.raises(SdsError, match=complaint):
        sds.ended.result(60)
    assert all(server.state().players[who].connected for who in ("Convoy", "Host"))


def test_the_password_s_place_in_a_kick_follows_the_version():
    assert kick_command("v49", 3, "sesame") == "/kick sesame 3"
    assert kick_command("v50", 3, "sesame") == "/kick 3 sesame"
    assert kick_command("v49", 3, "") == kick_command("v50", 3, "") == "/kick 3"


def test_other_kinds_go_to_princess_and_reinforcements_and_a_teammate_work(lobby):
    server = lobby()
    server.lay_sheet((10, 12), {})
    server.end_after(3)
    sds = server.visit(team=1, edge="N")
    sds.await_line("Joined")
    for name, team, edge in [("Mate", 1, "N"), ("Foe", 2, "S")]:
        server.seat_dummy(name)
        server.place(name, team=team, edge=edge)
    server.add_force("Mate", "Friends", ["Wasp WSP-1A"])
    infantry = "Foot Platoon (Laser)"
    server.add_force(
        "Foe",
        "Bravo",
        [
            "Atlas AS7-D",
            infantry,
            "Warrior Attack Helicopter H-7",
            "Elemental Battle Armor [Laser](Sqd5)",
        ],
    )
    server.add_force(
        "SDS",
        "Alpha",
        ["Manticore Heavy Tank (Standard)", "Awesome AWS-8Q", "Samurai SL-25"],
        gunnery=0,
    )
    late = server.game.lobby().unit("Griffin GRF-1N", 4, 5, [])
    late.setDeployRound(2)
    server.game.lobby().addForce("SDS", "Reserve", [late])
    server.start()
    sds.ended.result(240)

    assert set(sds.summary.fallbacks) == {"unsupported"}
    assert sum("so Princess plays it" in line for line in sds.lines) == 1
    decided = [turn for turn in sds.turns if not turn.fallback]
    assert {_actor(turn).kind for turn in decided} >= {"mek", "vehicle"}
    arrival = [
        t
        for t in decided
        if t.response.unit == late.getId() and t.request.phase == bot_pb2.PHASE_DEPLOYMENT
    ]
    assert [turn.request.battle.round for turn in arrival] == [2]
    units = {unit.id: unit for unit in decided[-1].request.battle.units}
    shot_at = {shot.target.unit for turn in decided for shot in turn.response.fire.shots}
    assert {units[number].owner for number in shot_at} == {"Foe"}
