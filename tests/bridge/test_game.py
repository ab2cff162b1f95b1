"""Games in which the service decides every turn."""

import gzip

from sds.wire.recording import read_recording
from sds.wire.v1 import battle_pb2
from sds.wire.v1 import bot_pb2 as bot
from tests.bridge.sparring import ALWAYS_HITS


def test_two_punches_both_reach_the_server(table):
    def punch(request):
        arms = [s for actor in request.actors for s in actor.strikes if "punch" in s.kind]
        if len(arms) == 2:
            order = bot.StrikeOrder(strikes=arms)
            return bot.ActivateResponse(unit=request.actors[0].unit, strike=order)
        if request.phase == bot.PHASE_FIRING:  # an arm that has fired cannot punch
            return bot.ActivateResponse(unit=request.actors[0].unit, fire=bot.FireOrder())
        return None

    table.service.script = punch
    table.lay(["Charger CGR-1A1"], ["Charger CGR-1A1"], rounds=4, size=(5, 7), sheet={})
    turns = table.play()

    assert any(len(turn.response.strike.strikes) == 2 for turn in turns)
    assert not table.fallbacks
    assert "duplicate phys" not in table.server.jvm.log.read_text()[table.log_start :]


def test_in_fog_at_night_the_planner_s_moves_are_legal_at_once(lobby):
    server = lobby(size=(8, 20))
    server.end_after(3)
    server.set_conditions(light="full_moon", fog="light")
    sds = server.visit(team=1, edge="N", mission=battle_pb2.Mission(destination_edge="S"))
    sds.await_line("Joined")
    server.seat_dummy("Foe")
    server.place("Foe", team=2, edge="S")
    server.add_force("Foe", "Bravo", ["UrbanMech UM-R60"])
    server.add_force("SDS", "Alpha", ["Locust LCT-1V", "Cicada CDA-2A"])
    server.start()
    sds.ended.result(120)

    moves = [turn for turn in sds.turns if turn.response.HasField("move")]
    for unit in (turn.request.battle.units[1] for turn in moves):
        assert unit.mobility.hex_surcharge == (1 if "searchlight_on" in unit.traits else 2)
    assert sum([*turn.response.move.steps].count("forward") for turn in moves) >= 6
    assert not any(turn.request.rejected for turn in moves)


def test_the_service_plays_a_whole_game(table):
    table.options.token("open-sesame-0123456789")
    table.lay(
        ["Atlas AS7-D", "Demolisher Heavy Tank (Standard Mk. I)"],
        ["UrbanMech UM-R60"],
        rounds=8,
        gunnery=ALWAYS_HITS,
    )
    turns = table.play()

    assert table.faults() == []
    assert not table.fallbacks
    played = [turn for turn in turns if turn.request.phase != bot.PHASE_REVIEW]
    assert table.bot.tally().bySds() == table.bot.tally().activations() == len(played)
    assert {turn.request.phase for turn in played} >= {
        bot.PHASE_DEPLOYMENT,
        bot.PHASE_MOVEMENT,
        bot.PHASE_FIRING,
    }
    reviews = [
        turn.request.battle.round for turn in turns if turn.request.phase == bot.PHASE_REVIEW
    ]
    assert reviews == list(range(1, turns[-1].request.battle.round + 1))

    first, last = turns[0].request.battle, turns[-1].request.battle
    assert [(unit.force, unit.kind, unit.design.name) for unit in first.units] == [
        ("Alpha", "mek", "Atlas AS7-D"),
        ("Alpha", "vehicle", "Demolisher Heavy Tank (Standard Mk. I)"),
        ("Bravo", "mek", ""),
    ]
    foe = last.units[2]
    assert foe.HasField("removal") or foe.battle_value < foe.full_battle_value

    recording = read_recording(table.recording)
    winner = table.server.state().winning_team
    assert (recording.cut_off, recording.result) == (False, ["drawn", "won", "lost"][winner])
    assert table.service.headers["authorization"] == "Bearer open-sesame-0123456789"
    assert b"open-sesame" not in gzip.decompress(table.recording.read_bytes())
    assert sum(bool(request.battle.board.hexes) for request in table.service.requests) == len(
        {request.battle.board.key for request in table.service.requests}
    )


def test_the_planner_flies_a_wige_over_a_lake_with_no_move_refused(lobby):
    server = lobby()
    lake = {f"{x:02}{y:02}": (0, "water:2") for x in range(1, 9) for y in range(6, 9)}
    server.lay_sheet((8, 40), lake)
    server.end_after(2)
    sds = server.visit(team=1, edge="N", mission=battle_pb2.Mission(destination_edge="S"))
    sds.await_line("Joined")
    server.seat_dummy("Foe")
    server.place("Foe", team=2, edge="S")
    server.add_force("Foe", "Bravo", ["UrbanMech UM-R60"])
    server.add_force("SDS", "Alpha", ["Fensalir Combat WiGE (Standard)"])
    server.start()
    sds.ended.result(120)

    assert not sds.summary.fallbacks
    assert not any(turn.request.rejected for turn in sds.turns)
    (wige,) = (unit for unit in sds.turns[-1].request.battle.units if unit.owner == "SDS")
    assert (wige.mobility.mode, wige.stance.elevation) == ("wige", 1)
    assert wige.stance.hex.y > 8
