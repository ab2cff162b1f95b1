"""The real planner plays a campaign's mixed force in a city."""

from collections import Counter
from pathlib import Path

import pytest

from sds.wire import narration
from sds.wire.recording import read_recording
from tests.bridge.test_evening import listed, start_with_sds

CAMPAIGN_FORCE = Path(__file__).with_name("campaign-force.mul").read_text("utf-8")


@pytest.mark.parametrize("rounds", [2, pytest.param(8, marks=pytest.mark.slow)])
def test_sds_decides_every_turn_but_the_fighter_s(lobby, tmp_path, rounds):
    server = lobby()
    server.set_board("Map Set 6/16x17 City (Suburbs)")
    server.set_options(allow_illegal_units=True)
    server.end_after(rounds)
    server.seat_dummy("Foe")
    server.place("Foe", team=2, edge="S")
    server.add_force("Foe", "Bravo", ["Awesome AWS-8Q", "Stalker STK-3F", "Foot Platoon (Rifle)"])
    sds = server.visit(team=1, edge="N", **listed(tmp_path, CAMPAIGN_FORCE))
    start_with_sds(server)
    server.wait_for_end(600)
    sds.ended.result(60)

    turns = [*read_recording(sds.recording).activations()]
    units = {unit.id: unit for turn in turns for unit in turn.request.battle.units}
    acted = Counter(units[narration.acting_unit(t)].kind for t in turns if t.response.unit)
    assert {"mek", "vehicle", "vtol", "infantry", "battle_armor", "turret"} <= set(acted)
    assert {turn.fallback for turn in turns} <= {"", "unsupported"}
    left_to_princess = [line for line in sds.lines if "Princess" in line]
    assert len(left_to_princess) == 1
    assert "Samurai" in left_to_princess[0]
