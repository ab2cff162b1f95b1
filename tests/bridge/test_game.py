"""One whole game, every turn of which the service decides."""

import gzip

from sds.wire.recording import read_recording
from sds.wire.v1 import bot_pb2 as bot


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


def test_the_service_plays_a_whole_game(table):
    table.options.token("open-sesame-0123456789")
    table.lay(
        ["Atlas AS7-D", "Demolisher Heavy Tank (Standard Mk. I)"], ["UrbanMech UM-R60"], rounds=8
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
