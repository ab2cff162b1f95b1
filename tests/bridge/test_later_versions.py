"""What later MegaMeks ask of a bot, played on 0.49.13 with the stand-ins in `later`."""

import time

import pytest
from py4j.java_gateway import get_field, set_field

from sds.wire.v1 import bot_pb2 as wire
from tests.bridge.stage import FIRING, HOUSE, MOVEMENT
from tests.bridge.stand_ins import launch_with_stand_ins

MEK, TANK = "Wasp WSP-1A", "Vedette Medium Tank (Standard)"


@pytest.fixture(scope="module")
def bridge_jvm(megamek):
    yield from launch_with_stand_ins(megamek)


@pytest.fixture
def table(table, bridge_jvm):
    """Seats the stand-in where the table would seat the bot."""
    table.make_bot = bridge_jvm.bridge.bot.LaterBot
    return table


def tagged(tag):
    return lambda unit: unit.setExternalIdAsString(tag)


def duel(stage, place=(2, 2), **state):
    """One round with a Mek on each side, and the stand-in's fields set to `state`."""
    stage.lay()
    stage.put("ours", MEK, place)
    stage.put("theirs", MEK, (2, 9), foe=True)
    for name, value in state.items():
        set_field(stage.table.bot, name, value)


def play(stage):
    """Play a game in which Princess may take turns. Returns the units offered in each phase."""
    stage.turns = stage.table.play()
    assert stage.table.faults() == []
    return {(unit, phase) for unit, phase, _ in stage.offers}


def listed(stage, field):
    return list(get_field(stage.table.bot, field).toArray())


def test_princess_keeps_her_records_and_hears_of_new_units(stage):
    duel(stage)
    stage.play()
    assert list(dict.fromkeys(listed(stage, "deeds"))) == [
        "hitch trailers",
        "advance waypoints",
        "end round",
    ]


@pytest.mark.slow
def test_princess_switches_heat_equipment_but_not_what_sds_switches(stage):
    stage.lay(rounds=3, size=(8, 30))
    stage.put("signature", "Exterminator EXT-4C", (2, 1), prepare=switch_on)
    stage.put("stealth", "Sha Yu SYU-2B", (4, 1))
    stage.put("theirs", "UrbanMech UM-R60", (2, 28), foe=True)
    stage.play()
    assert "ams" in stage.seen("signature", FIRING, 3).traits
    assert "stealth" in stage.seen("stealth", FIRING, 3).traits
    assert not stage.table.bot.getGame().getEntity(stage.ids["signature"]).isNullSigOn()


def switch_on(unit):
    for equipment in unit.getMisc():
        equipment.setMode("On")
        equipment.newRound(0)
    assert unit.isNullSigOn()


@pytest.mark.slow
@pytest.mark.parametrize("wanted", [True, False])
def test_a_tactical_genius_rolls_again_when_princess_would(stage, wanted):
    def genius(unit):
        unit.getCrew().getOptions().getOption("tactical_genius").setValue(True)

    stage.lay(pilot_advantages=True)
    stage.put("ours", MEK, (2, 2), prepare=genius)
    stage.put("theirs", MEK, (2, 9), foe=True)
    set_field(stage.table.bot, "wantsReroll", wanted)
    stage.play()
    assert ("REROLL_INITIATIVE" in listed(stage, "sent")) == wanted


@pytest.mark.slow
def test_princess_does_not_bring_out_a_unit_that_the_service_has_lurk(stage):
    stage.lay(hidden_units=True)
    stage.lurking[1] = [stage.put("ours", MEK, (2, 2), prepare=lambda unit: unit.setHidden(True))]
    stage.put("theirs", MEK, (2, 9), foe=True)
    stage.play()
    assert "hidden" in stage.seen("ours").traits


def test_units_on_another_board_are_not_shown_and_princess_plays_them(stage):
    stage.lay()
    ours = stage.put("ours", MEK, (2, 2))
    away = stage.put("away", MEK, prepare=tagged("elsewhere"))
    stage.put("theirs", MEK, (2, 9), foe=True)
    far = stage.put("far", "UrbanMech UM-R60", (2, 4), foe=True, prepare=tagged("elsewhere"))
    offered = play(stage)
    assert {unit for unit, _ in offered} == {ours}
    assert [name for name in stage.ids if stage.seen(name).HasField("stance")] == ["ours", "theirs"]
    assert far not in {option.shot.target.unit for option in stage.offers[ours, FIRING, 1].shots}
    assert f"move {away}" in listed(stage, "deeds")
    assert far in listed(stage, "enemiesKnownToHer")


def test_a_seat_that_is_told_to_hold_leaves_its_moves_to_princess_and_still_fires(stage):
    duel(stage, holding=True)
    get_field(stage.table.bot, "tagged").add(stage.ids["theirs"])
    offered = play(stage)
    assert (stage.ids["ours"], MOVEMENT) not in offered
    assert (stage.ids["ours"], FIRING) in offered
    assert stage.turns[-1].request.battle.mission.priority_targets == [stage.ids["theirs"]]


@pytest.mark.slow
def test_princess_keeps_troops_in_their_action_and_brings_on_a_train(stage):
    stage.lay()
    troops = stage.put("troops", "Foot Platoon (Rifle)", (5, 2), prepare=tagged("committed"))
    trailer = stage.put("trailer", TANK, (1, 1), owner="Foe")
    tractor = stage.put("tractor", TANK, prepare=lambda unit: unit.addTowedUnit(trailer))
    stage.put("theirs", MEK, (2, 9), foe=True)
    stage.put("empty", MEK, (4, 9), foe=True, prepare=tagged("abandoned"))
    offered = play(stage)
    assert {phase for _, phase in offered}.isdisjoint({wire.PHASE_DEPLOYMENT, MOVEMENT})
    assert {f"move {troops}", f"move {tractor}"} <= set(listed(stage, "deeds"))
    assert set(listed(stage, "enemiesKnownToHer")) == {trailer, stage.ids["theirs"]}


@pytest.mark.slow
def test_a_game_master_s_orders_to_withdraw_or_fight_on_reach_the_service(stage):
    duel(stage)
    stage.put("out", MEK, (4, 2), prepare=tagged("WITHDRAW"))
    stage.put("last stand", MEK, (6, 2), prepare=tagged("FIGHT_TO_THE_DEATH"))
    stage.play()
    said = [{"withdrawing", "fights_on"} & set(stage.seen(name).traits) for name in stage.ids]
    assert said == [set(), set(), {"withdrawing"}, {"fights_on"}]


@pytest.mark.slow
def test_a_path_that_princess_cannot_find_is_not_sent(stage):
    stage.table.options.deadlineSeconds(3600.0)
    duel(stage, holding=True, findsNoPath=True)
    play(stage)
    assert stage.table.fallbacks == {"unsupported": 1}
    assert listed(stage, "sent").count("ENTITY_MOVE") == 1


@pytest.mark.parametrize(
    ("fate", "deadline"),
    [("refused", 3600.0), pytest.param("dropped", 1.0, marks=pytest.mark.slow)],
)
def test_a_move_that_the_server_does_not_take_is_passed(table, fate, deadline):
    table.options.deadlineSeconds(deadline)
    table.lay([MEK], [MEK], rounds=1)
    set_field(table.bot, "firstMove", fate)
    table.play()
    assert list(get_field(table.bot, "sent")).count("ENTITY_MOVE") == 2


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("ENTITY_DEPLOY", ["ENTITY_DEPLOY", "PLAYER_READY"]),
        pytest.param("ENTITY_MOVE", ["ENTITY_MOVE", "PLAYER_READY"], marks=pytest.mark.slow),
        pytest.param("PLAYER_READY", ["PLAYER_READY"], marks=pytest.mark.slow),
    ],
)
def test_no_second_order_waits_behind_one_that_a_paused_server_holds(stage, command, expected):
    table = stage.table
    table.options.deadlineSeconds(0.7).fallbacks(False)
    duel(stage, place=None, pauseAt=command)

    def held():
        sent = listed(stage, "sent")
        return sent[sent.index("PAUSE") + 1 :] if "PAUSE" in sent else []

    table.server.start()
    limit = time.monotonic() + 60
    try:
        while held().count("LOCAL_PN") < 3:  # one for each silence, the last two past the deadline
            assert time.monotonic() < limit
            time.sleep(0.05)
        waiting = [each for each in held() if each != "LOCAL_PN"]
    finally:
        table.bot.unpause()
    assert waiting == expected
    table.server.wait_for_end(60)


def test_a_turn_goes_to_the_units_that_it_is_meant_for(table):
    game, lobby = table.server.jvm.bridge.bot.LaterGame(), table.server.game.lobby()
    units = present, due, late, carried = [lobby.unit(MEK, 4, 5, []) for _ in range(4)]
    for number, unit in enumerate(units):
        unit.setId(number)
        unit.setDeployRound(3 if unit is late else 1)
    present.setDeployed(True)
    carried.setTransportId(due.getId())
    assert list(game.meant("MOVEMENT", units)) == [present.getId(), due.getId()]
    assert list(game.meant("MOVEMENT", [late])) == []
    late.setDeployRound(0)  # it is due, and cannot walk on
    assert list(game.meant("DEPLOYMENT", [due, late])) == [late.getId()]
    assert list(game.meant("DEPLOYMENT", [due])) == [due.getId()]


def test_a_guest_follows_a_change_of_its_settings(table):
    jvm = table.server.jvm
    seat = jvm.bridge.play.Guest("SDS", "127.0.0.1", table.server.port, table.options)
    try:
        seat.getBehaviorSettings().addPriorityUnit(7)
        assert list(seat.getMission().getPriorityTargetsList()) == []
        jvm.bridge.bot.LaterGame.announce(seat, "BOT_BEHAVIOR_CHANGE")
        assert list(seat.getMission().getPriorityTargetsList()) == [7]
    finally:
        seat.die()


@pytest.mark.slow
def test_an_enemy_with_no_crew_is_shown_and_is_not_princess_s_target(stage):
    stage.lay(sheet={"0310": HOUSE})
    stage.put("ours", MEK, (2, 2))
    stage.put("theirs", "ER Large Laser Turret (Single)", (2, 9), foe=True)
    stage.play()
    bot, bridge = stage.table.bot, stage.table.server.jvm.gateway.jvm.sds.bridge
    bot.getGame().getEntity(stage.ids["theirs"]).setCrew(None)
    view = bridge.encode.View(bot.getGame(), bot.getLocalPlayer())
    battle = bridge.encode.BattleEncoder().encode(view, bot.getMission(), None)
    assert battle.getUnits(1).hasStance()
    assert "CREWS failed" not in stage.table.server.jvm.log.read_text(errors="replace")
    assert list(bot.getEnemyEntities()) == []
