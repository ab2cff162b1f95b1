"""Each kind of ground unit in a real game: moving, hiding, riding and using buildings."""

import pytest

from sds.megamek.running.bots import bot_options
from sds.megamek.running.server import LOOPBACK
from sds.wire.recording import read_recording
from sds.wire.v1 import battle_pb2 as battle
from sds.wire.v1 import bot_pb2 as bot
from tests.bridge.sparring import toughen
from tests.bridge.stage import FIRING, HOUSE, MOVEMENT, PHYSICAL, SOUTH, firing, place


def test_every_kind_of_ground_unit_deploys_moves_and_fires(stage):
    stage.lay(sheet={"0101": HOUSE, "0301": HOUSE, "0501": (0, "woods:1")}, size=(8, 6))
    stage.put("platoon", "Foot Platoon (Rifle)")
    stage.put("squad", "Elemental Battle Armor [Laser](Sqd5)", (3, 1))
    stage.put("vtol", "Warrior Attack Helicopter H-7")
    stage.put("proto", "Minotaur (Standard)", (5, 1))
    stage.put("turret", "ER Large Laser Turret (Single)")
    stage.put("guns", "Field Gunners (AC5)", (4, 1))
    stage.put("foe", "Atlas AS7-D", (4, 4), foe=True)
    for name, x in [("platoon", 0), ("turret", 2), ("vtol", 4)]:
        deploy = bot.DeployOrder(hex=battle.Hex(x=x, y=0), facing=SOUTH)
        stage.order(name, bot.PHASE_DEPLOYMENT, deploy, number=0)
    stage.order("platoon", MOVEMENT, bot.MoveOrder(steps=["up"], inside=True))
    stage.order("squad", MOVEMENT, bot.MoveOrder(jump=True, destination=battle.Hex(x=3, y=3)))
    stage.order("vtol", MOVEMENT, bot.MoveOrder(steps=["up", "forward"]))
    stage.order("proto", MOVEMENT, bot.MoveOrder(steps=["forward"]))
    shooters = ["squad", "vtol", "proto", "turret", "guns"]
    for name in shooters:
        stage.order(name, FIRING, firing())
    stage.play()

    places = [place(stage.seen(name, FIRING)) for name in ["platoon", *shooters]]
    assert places == [(0, 0, 1), (3, 3, 0), (4, 1, 4), (5, 2, 0), (2, 0, 2), (4, 1, 0)]
    fired = {turn.response.unit for turn in stage.turns if turn.response.fire.shots}
    assert fired == {stage.ids[name] for name in shooters}
    assert [(part.name, part.structure) for part in stage.seen("turret").locations] == [("GUN", 90)]
    assert stage.is_hurt("foe")


def test_a_squad_with_two_small_arms_is_offered_the_one_that_it_may_fire(stage):
    stage.lay(sheet={})
    stage.put("squad", "Kopis Assault Battle Armor (Mortar)(Sqd6)", (3, 3))
    stage.put("foe", "Atlas AS7-D", (3, 5), foe=True)
    stage.order("squad", FIRING, firing())
    stage.play()
    assert sum("Auto-Rifle" in weapon.name for weapon in stage.seen("squad").weapons) == 1
    assert [
        (len(t.response.fire.shots), t.dropped) for t in stage.turns if t.response.fire.shots
    ] == [(3, 0)]


def hide(unit):
    unit.setHidden(True)


def test_hidden_troops_wait_unseen_and_fire_in_the_round_that_a_mek_walks_up(
    stage, real_service, tmp_path
):
    stage.lay(rounds=3, sheet={"0412": (0, "woods:1")}, hidden_units=True)
    server, recording = stage.table.server, tmp_path / "ambush.sdsrec"
    options = bot_options(server.jvm, real_service).recording(str(recording))
    lurker = server.jvm.bridge.bot.SdsBot("Lurker", LOOPBACK, server.port, options)
    server.seat(lurker)
    server.place("Lurker", team=2, edge="S")
    walker = stage.put("walker", "Atlas AS7-D", (3, 0))
    stage.put("bystander", "Atlas AS7-D", (7, 11), foe=True)
    squad = "Elemental Battle Armor [Laser](Sqd5)"
    troops = stage.put("troops", squad, (3, 11), foe=True, owner="Lurker", prepare=hide)
    for number, hexes in [(2, 1), (3, 5)]:
        stage.order("walker", MOVEMENT, bot.MoveOrder(steps=["forward"] * hexes), number)
    toughen(server, "SDS")
    stage.play()
    assert lurker.awaitEnd(60.0)

    battles = [turn.request.battle for turn in stage.turns if turn.request.phase == MOVEMENT]
    assert [troops in {unit.id for unit in each.units} for each in battles] == [False] * 3
    fired = [
        (turn.request.battle.round, shot.target.unit)
        for turn in read_recording(recording).activations()
        for shot in turn.response.fire.shots
    ]
    assert set(fired) == {(3, walker)}


def test_a_hidden_unit_has_no_shots_and_comes_out_unless_the_service_has_it_lurk(stage):
    stage.lay(rounds=2, sheet={"0403": (0, "woods:1")}, hidden_units=True)
    mek = stage.put("mek", "Griffin GRF-1N", (3, 2), prepare=hide)
    stage.put("foe", "Atlas AS7-D", (3, 8), foe=True)
    stage.lurking = {1: [mek]}
    stage.play()
    assert not stage.offers[mek, FIRING, 1].shots
    assert (mek, MOVEMENT, 2) not in stage.offers
    assert stage.offers[mek, FIRING, 2].shots


def test_a_service_that_names_no_kinds_is_offered_what_it_always_was(stage):
    stage.plays = []
    stage.lay(sheet={"0505": HOUSE})
    raven = stage.put("raven", "Raven RVN-3L", (3, 3))
    stage.put("platoon", "Foot Platoon (Rifle)", (0, 0))
    stage.put("foe", "Atlas AS7-D", (3, 4), foe=True)
    stage.put("hiding", "Foot Platoon (Rifle)", (4, 4), foe=True)
    turns = stage.turns = stage.table.play(120)

    assert {actor.unit for turn in turns for actor in turn.request.actors} == {raven}
    assert "princess_moves" in stage.seen("platoon").traits
    assert not firing(trait="narc")(stage.offers[raven, FIRING, 1], stage.seen("raven")).shots
    assert not firing(kind="building")(stage.offers[raven, FIRING, 1], stage.seen("raven")).shots
    assert "push" not in [strike.kind for strike in stage.offers[raven, PHYSICAL, 1].strikes]


def test_a_building_that_shelters_infantry_is_shot_and_its_damage_is_seen(stage):
    stage.lay(sheet={"0406": HOUSE})
    stage.put("mek", "Hunchback HBK-4G", (3, 3))
    stage.put("hiding", "Foot Platoon (Rifle)", (3, 5), foe=True)
    stage.order("mek", FIRING, firing(kind="building"))
    stage.play()
    (structure,) = stage.turns[-1].request.battle.structures
    assert (structure.hex.x, structure.hex.y, structure.strength) == (3, 5, 90 - 20 - 5 - 5 - 3)


def test_a_mek_and_a_tank_go_into_buildings_and_troops_use_the_stairs(stage):
    bridge = (0, "water:1;bridge:3:9;bridge_cf:90;bridge_elev:0")
    road = (0, "road:1:9")
    houses = dict.fromkeys(["0103", "0304", "0503"], HOUSE)
    stage.lay(rounds=2, sheet={**houses, "0301": road, "0302": bridge, "0303": road})
    stage.put("mek", "Hunchback HBK-4G", (0, 1))
    stage.put("tank", "Vedette Medium Tank (Standard)", (2, 0))
    stage.put("squad", "Elemental Battle Armor [Laser](Sqd5)", (4, 2))
    stage.put("foe", "Atlas AS7-D", (7, 11), foe=True)
    stage.order("mek", MOVEMENT, bot.MoveOrder(steps=["forward"], inside=True))
    stage.order("tank", MOVEMENT, bot.MoveOrder(steps=["forward"] * 3, inside=True))
    for number in (1, 2):
        stage.order("squad", MOVEMENT, bot.MoveOrder(steps=["up"], inside=True), number)
    stage.play()
    assert "may_enter" in stage.seen("mek").traits
    places = [place(stage.seen(name)) for name in ("mek", "tank", "squad")]
    assert places == [(0, 2, 0), (2, 3, 0), (4, 2, 2)]
    assert [each.strength for each in stage.turns[-1].request.battle.structures] == [85, 85]


def test_a_carrier_loads_drives_and_unloads(stage):
    stage.lay(rounds=3)
    apc = stage.put("apc", "Heavy Wheeled APC (Standard)", (3, 1))
    platoon = stage.put("platoon", "Foot Platoon (Rifle)", (3, 2))
    stage.put("foe", "Atlas AS7-D", (7, 11), foe=True)
    stage.order("apc", MOVEMENT, bot.MoveOrder(load=platoon, steps=["forward"]))
    stage.order("apc", MOVEMENT, bot.MoveOrder(unload=platoon, steps=["forward"] * 2), number=2)
    stage.play()
    assert stage.turns[0].request.battle.units[0].can_load == [platoon]
    assert stage.seen("platoon", number=1).carried_by == apc
    assert place(stage.seen("platoon")) == (3, 4, 0)


@pytest.mark.parametrize(
    ("design", "height"), [("Vedette Medium Tank (Standard)", 0), ("Griffin GRF-1N", 1)]
)
def test_megamek_lets_a_unit_pass_under_an_enemy_vtol_only_if_it_is_overhead(stage, design, height):
    stage.lay()
    onward = bot.MoveOrder(steps=["forward"] * 3)
    for name, x, elevation in [("blocked", 1, height), ("free", 5, height + 1)]:
        stage.put(name, design, (x, 2))
        stage.put(
            f"over {name}",
            "Warrior Attack Helicopter H-7",
            (x, 4),
            foe=True,
            prepare=lambda vtol, at=elevation: vtol.setElevation(at),
        )
        stage.order(name, MOVEMENT, onward)
    turns = stage.table.play(40)
    assert {refusal.unit for turn in turns for refusal in turn.request.rejected} == {
        stage.ids["blocked"]
    }
