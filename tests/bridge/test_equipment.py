"""Each device that gives a choice, in a real game."""

from sds.wire.v1 import battle_pb2 as battle
from sds.wire.v1 import bot_pb2 as bot
from tests.bridge.sparring import toughen
from tests.bridge.stage import FIRING, HOUSE, MOVEMENT, NORTH, SOUTH, firing, place, shut_down


def test_a_mek_uses_masc_and_another_lands_on_a_roof_under_low_gravity(stage):
    stage.lay(sheet={"0103": HOUSE}, size=(8, 20))
    stage.table.server.set_conditions(gravity=0.8)
    stage.put("runner", "Mercury MCY-99", (4, 0))
    stage.put("jumper", "Griffin GRF-1N", (0, 0))
    stage.put("foe", "Atlas AS7-D", (7, 19), foe=True)
    stage.order(
        "runner",
        MOVEMENT,
        lambda _, unit: bot.MoveOrder(steps=["forward"] * (unit.mobility.run + 1)),
    )
    stage.order("jumper", MOVEMENT, bot.MoveOrder(jump=True, destination=battle.Hex(x=0, y=2)))
    stage.play()
    runner, jumper = (stage.turns[0].request.battle.units[n].mobility for n in (0, 1))
    assert (runner.run, runner.boosted_run, runner.boost_number) == (15, 20, 3)
    assert (jumper.jump, jumper.safe_jump, jumper.safe_run) == (6, 5, 8)
    assert place(stage.seen("jumper")) == (0, 2, 2)


def test_tag_and_narc_mark_a_target(stage):
    stage.lay(rounds=2)
    stage.put("raven", "Raven RVN-3L", (3, 2))
    stage.put("launcher", "Archer ARC-2R", (0, 0))
    stage.put("foe", "Atlas AS7-D", (3, 5), foe=True)
    stage.order("raven", bot.PHASE_TARGETING, firing(trait="tag"))
    stage.order("raven", FIRING, firing(trait="narc"))
    stage.play()
    assert "tagged" in stage.seen("foe", FIRING, 1).traits
    assert "narced" in stage.seen("foe").traits


def test_a_searchlight_is_switched_on_and_lights_an_enemy(stage):
    stage.lay()
    stage.table.server.set_conditions(light="moonless")
    stage.put("mek", "Warhammer WHM-6R", (3, 2))
    foe = stage.put("foe", "Heavy Wheeled APC (Standard)", (3, 5), foe=True)
    stage.put("witness", "Locust LCT-1V", (0, 0))
    stage.order("mek", MOVEMENT, bot.MoveOrder(steps=["searchlight"]))
    stage.order("mek", FIRING, bot.FireOrder(searchlight=foe))
    stage.play()
    assert stage.turns[0].request.battle.rules.dark
    assert "searchlight_on" in stage.seen("mek", FIRING).traits
    assert "lit" in stage.seen("foe", FIRING).traits


def test_ammunition_is_dumped_and_a_jam_is_cleared(stage):
    def jam(unit):
        rotary = next(weapon for weapon in unit.getWeaponList() if "Rotary" in weapon.getName())
        rotary.setJammed(True)

    stage.lay(rounds=3)
    stage.put("dumper", "Hunchback HBK-4G", (0, 0))
    stage.put("jammed", "Legionnaire LGN-2D", (2, 0), prepare=jam)
    stage.put("foe", "Atlas AS7-D", (7, 11), foe=True)
    stage.order("jammed", MOVEMENT, bot.MoveOrder(steps=["unjam"]))
    stage.order(
        "dumper",
        MOVEMENT,
        lambda _, unit: bot.MoveOrder(
            dump=[load.ammunition for weapon in unit.weapons for load in weapon.loads]
        ),
    )
    stage.play()
    assert "may_unjam" in stage.seen("jammed", MOVEMENT, 1).traits
    assert "may_unjam" not in stage.seen("jammed").traits
    assert any(part.explosive_slots for part in stage.seen("dumper", MOVEMENT, 1).locations)
    assert not any(part.explosive_slots for part in stage.seen("dumper").locations)


def test_a_shot_is_aimed_and_a_prone_mek_is_offered_one_arm(stage):
    stage.lay()
    mek = stage.put("mek", "Warhammer WHM-6R", (3, 1), prepare=lambda unit: unit.setProne(True))
    stage.put("foe", "Atlas AS7-D", (3, 5), foe=True, prepare=shut_down)
    aimed = []

    def aiming(actor, unit):
        order = firing()(actor, unit)
        for shot in order.shots:
            shot.aimed_at = "LL"
        return order

    def look(actor, unit):
        actions = stage.table.server.game.game().getActionsVector()
        aimed.extend(a.getAimedLocation() for a in actions if a.getEntityId() == mek)
        return bot.FireOrder()

    stage.order("mek", FIRING, aiming)
    stage.put("witness", "Locust LCT-1V", (0, 0))
    stage.order("witness", FIRING, look)
    stage.play()
    places = {weapon.id: weapon.location for weapon in stage.seen("mek", FIRING).weapons}
    offered = {places[option.shot.weapon] for option in stage.offers[mek, FIRING, 1].shots}
    assert len(offered & {"LA", "RA"}) == 1
    assert stage.table.bot.tally().dropped() == 0
    left_leg, unaimed = 7, -1
    assert set(aimed) == {left_leg, unaimed}  # missiles cannot be aimed


def test_a_second_turret_turns_by_itself(stage):
    stage.lay()
    stage.put("tank", "Vedette Medium Tank V-G7X", (3, 6))
    stage.put("behind", "Atlas AS7-D", (3, 2), foe=True)

    def backwards(actor, unit):
        second = {weapon.id for weapon in unit.weapons if weapon.second_turret}
        shots = {o.shot.weapon: o.shot for o in actor.shots if o.shot.weapon in second}
        return bot.FireOrder(second_aim=NORTH, shots=shots.values())

    stage.order("tank", FIRING, backwards)
    stage.play()
    assert stage.seen("tank").stance.aim == SOUTH
    assert stage.is_hurt("behind")


def test_a_mek_flips_its_arms_and_fires_both_behind_it(stage):
    stage.lay()
    stage.put("mek", "Rifleman RFL-3N", (3, 6))
    stage.put("behind", "Atlas AS7-D", (3, 2), foe=True)
    toughen(stage.table.server, "Foe")
    stage.order(
        "mek",
        FIRING,
        lambda actor, _: bot.FireOrder(flip_arms=True, shots=[o.shot for o in actor.flipped_shots]),
    )
    stage.play()
    parts = stage.seen("behind").locations
    lost = sum(p.full_armor - p.armor + p.full_rear_armor - p.rear_armor for p in parts)
    assert lost == 2 * (8 + 5)


def test_guns_off_the_board_fire_at_any_number_and_their_shells_are_seen(stage):
    def leave_board(unit):
        common = stage.table.server.jvm.gateway.jvm.megamek.common
        unit.setOffBoard(34, common.OffBoardDirection.NORTH)
        unit.getCrew().setGunnery(8, 0)

    stage.lay(rounds=2)
    guns = stage.put("guns", "Thumper Artillery Vehicle (Standard)", prepare=leave_board)
    stage.put("mek", "Locust LCT-1V", (0, 0))
    stage.put("foe", "Atlas AS7-D", (4, 11), foe=True)
    stage.order("guns", bot.PHASE_TARGETING, firing(kind="hex"))
    stage.play()
    assert "off_board" in stage.seen("guns").traits
    assert stage.offers[guns, bot.PHASE_TARGETING, 1].shots[0].to_hit > 12
    shells = next(t.request.battle.shells for t in stage.turns if t.request.battle.shells)
    assert [(shell.hex.x, shell.hex.y, shell.damage) for shell in shells] == [(4, 11, 15)]
    assert shells[0].rounds > 0


def test_a_homing_round_finds_the_unit_that_is_tagged(stage):
    def load_homing(unit):
        equipment = stage.table.server.jvm.gateway.jvm.megamek.common.EquipmentType
        for rounds in unit.getAmmo():
            rounds.changeAmmoType(equipment.get("ISArrowIV Homing Ammo"))

    stage.lay(rounds=3, size=(8, 24), allow_illegal_units=True)
    stage.put("launcher", "Catapult CPLT-C3", (3, 0), prepare=load_homing)
    stage.put("raven", "Raven RVN-3L", (3, 19))
    stage.put("foe", "Atlas AS7-D", (3, 22), foe=True)
    toughen(stage.table.server, "Foe")
    for number in (1, 2, 3):
        stage.order("launcher", bot.PHASE_TARGETING, firing(trait="homing", kind="hex"), number)
        stage.order("raven", bot.PHASE_TARGETING, firing(trait="tag"), number)
    stage.play()
    assert stage.is_hurt("foe")
