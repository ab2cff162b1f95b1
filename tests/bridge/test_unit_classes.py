"""Units that move or fire in unusual ways, in real games."""

import pytest

from sds.wire.recording import read_recording
from tests.bridge.stage import FIRING
from tools.census.boards import VariedSheet
from tools.census.classes import Entry, UnitClass
from tools.census.findings import FAULTS, findings
from tools.census.games import Game, play

FIGHTER_MODE = 2


def test_a_vehicle_s_infantry_missile_is_not_offered_at_an_anti_missile_system(stage):
    stage.lay(allow_illegal_units=True)
    stage.put("trike", "Death Trike (Standard)", (3, 3))
    stage.put("guarded", "Ishtar Heavy Fire Support Tank (Standard)", (3, 5), foe=True)
    bare = stage.put("bare", "Vedette Medium Tank (Standard)", (3, 6), foe=True)
    stage.play()
    launchers = {gun.id for gun in stage.seen("trike").weapons if "SRM" in gun.name}
    shots = [option.shot for option in stage.offers[stage.ids["trike"], FIRING, 1].shots]
    assert {shot.target.unit for shot in shots if shot.weapon in launchers} == {bare}


@pytest.mark.slow
def test_units_that_fly_swim_or_have_converted_all_move_and_none_is_refused(
    bridge_jvm, real_service, tmp_path
):
    as_built = UnitClass("", "", ())
    entries = [
        Entry("Sylph Battle Armor (Standard)(Sqd4)", as_built),
        Entry("Undine Battle Armor (Standard)(Sqd4)", as_built),
        Entry("Mechanized Sub Platoon (SRM SCUBA)", as_built),
        Entry("Svartalfa (Standard)", as_built),
        Entry("Ares ARS-V1B Hades", as_built),
        Entry("Phoenix Hawk LAM PHX-HK2", UnitClass("mek", "biped", ("LAM",), converted=True)),
        Entry("Arion (Standard)", UnitClass("mek", "quad", ("wheeled QuadVee",), converted=True)),
    ]
    game = Game("odd", VariedSheet(0, 16, 26), (entries,), rounds=3)
    (recording,) = play(bridge_jvm, real_service, game, tmp_path)
    assert [found for found in findings(recording) if found.finding in FAULTS] == []
    turns = read_recording(recording).activations()
    movers = {turn.response.unit for turn in turns if turn.response.move.steps}
    assert len(movers) == len(entries)


@pytest.mark.slow
def test_princess_flies_a_lam_that_starts_as_a_fighter(table):
    table.lay(["Atlas AS7-D"], ["Atlas AS7-D"], rounds=2, size=(32, 34), sheet={})
    lobby = table.server.game.lobby()
    lam = lobby.unit("Phoenix Hawk LAM PHX-HK2", 4, 5, [])
    lam.setConversionMode(FIGHTER_MODE)
    lobby.addForce("SDS", "", [lam])
    turns = table.play(180)
    assert set(table.fallbacks) == {"unsupported"}
    assert lam.getId() not in {actor.unit for turn in turns for actor in turn.request.actors}


def test_units_with_every_slot_hit_are_still_understood(stage):
    def shatter(unit):
        for location in range(unit.locations()):
            for index in range(unit.getNumberOfCriticals(location)):
                slot = unit.getCritical(location, index)
                if slot and slot.getType() == 0:  # a system, so that the weapons still work
                    slot.setHit(True)
                    slot.setDestroyed(True)

    designs = ["Minotaur (Standard)", "Roc (Standard)", "Atlas AS7-D", "Goliath GOL-1H"]
    stage.lay()
    for column, design in enumerate(designs):
        stage.put(design, design, (column, 0), prepare=shatter)
    stage.put("witness", "Locust LCT-1V", (7, 0))
    stage.put("foe", "Atlas AS7-D", (3, 11), foe=True)
    stage.play()
    units = stage.turns[0].request.battle.units
    guns = {unit.id: sum(bool(gun.loads) for gun in unit.weapons) for unit in units}
    assert guns[stage.ids["Roc (Standard)"]] == 0  # its only gun needs an arm
    assert guns[stage.ids["Minotaur (Standard)"]] == 2
