"""Each kind of unit, attack and device in a real game. Units start where the test puts them."""

import pytest

from sds.megamek.bots import bot_options
from sds.megamek.server import LOOPBACK
from sds.wire.recording import read_recording
from sds.wire.v1 import battle_pb2 as battle
from sds.wire.v1 import bot_pb2 as bot
from tests.bridge.sparring import ALWAYS_HITS, toughen

PLAYS = ["infantry", "battle_armor", "vtol", "protomek", "turret", "off_board", "carrier"]
NORTH, SOUTH = 0, 3
HOUSE = (0, "building:3;bldg_cf:90;bldg_elev:2")
MOVEMENT, FIRING, PHYSICAL = bot.PHASE_MOVEMENT, bot.PHASE_FIRING, bot.PHASE_PHYSICAL


class Stage:
    """A game in which SDS's units do nothing but what `orders` says, and the foe nothing."""

    def __init__(self, table):
        self.table, self.plays = table, PLAYS
        self.ids, self.orders, self.offers = {}, {}, {}
        self.lurking = {}  # by round
        table.service.script = self._answer

    def lay(self, rounds=1, sheet=None, size=(8, 12), **options):
        self.table.lay([], [], rounds=rounds, size=size, sheet=sheet or {}, **options)

    def put(self, name, design, place=None, *, foe=False, owner=None, prepare=lambda unit: None):
        """Add a unit that faces the other side. With no place, it deploys in the usual way."""
        server = self.table.server
        lobby, common = server.game.lobby(), server.jvm.gateway.jvm.megamek.common
        unit = lobby.unit(design, ALWAYS_HITS, ALWAYS_HITS, [])
        if place:
            unit.setPosition(common.Coords(*place))
            unit.setDeployed(True)
            unit.setFacing(NORTH if foe else SOUTH)
            unit.setSecondaryFacing(unit.getFacing())
        prepare(unit)
        lobby.addForce(owner or ("Foe" if foe else "SDS"), "", [unit])
        self.ids[name] = unit.getId()
        return unit.getId()

    def order(self, name, phase, make, number=1):
        """`make` is an order, or a function from the unit's offer and the unit to one."""
        self.orders[self.ids[name], phase, number] = make

    def play(self):
        self.turns = self.table.play(120)
        assert not [rejection for turn in self.turns for rejection in turn.request.rejected]
        assert not self.table.fallbacks
        assert [line for line in self.table.faults() if "not recognize player" not in line] == []

    def seen(self, name, phase=bot.PHASE_REVIEW, number=None):
        """The unit as the service last saw it in a phase."""
        battles = [t.request.battle for t in self.turns if t.request.phase == phase]
        latest = [each for each in battles if number in (None, each.round)][-1]
        return next(unit for unit in latest.units if unit.id == self.ids[name])

    def is_hurt(self, name):
        unit = self.seen(name)
        return unit.HasField("removal") or any(
            (part.armor, part.rear_armor, part.structure)
            != (part.full_armor, part.full_rear_armor, part.full_structure)
            for part in unit.locations
        )

    def _answer(self, request):
        answer = bot.ActivateResponse(
            plays=self.plays, lurking=self.lurking.get(request.battle.round)
        )
        if not request.actors:
            return answer
        actor = request.actors[0]
        key = (actor.unit, request.phase, request.battle.round)
        self.offers[key] = actor
        unit = next(unit for unit in request.battle.units if unit.id == actor.unit)
        field = {bot.PHASE_DEPLOYMENT: "deploy", MOVEMENT: "move", PHYSICAL: "strike"}
        order = getattr(answer, field.get(request.phase, "fire"))
        order.SetInParent()
        if make := self.orders.pop(key, None):  # a move that a failed roll cuts short is not redone
            order.CopyFrom(make(actor, unit) if callable(make) else make)
        elif request.phase == bot.PHASE_DEPLOYMENT:
            order.hex.CopyFrom(actor.deployable[0])
        answer.unit = actor.unit
        return answer


@pytest.fixture
def stage(table):
    return Stage(table)


def firing(*, trait=None, kind="unit", **more):
    """Fires each weapon that is offered at a kind of target, or only loads with a trait."""

    def order(actor, unit):
        weapons = {weapon.id: weapon for weapon in unit.weapons}
        shots = {}
        for option in actor.shots:
            traits = weapons[option.shot.weapon].loads[option.shot.load].traits
            plain = trait is None and not {"leg_attack", "swarm"} & set(traits)
            if option.shot.target.HasField(kind) and (plain or trait in traits):
                shots.setdefault(option.shot.weapon, option.shot)
        return bot.FireOrder(shots=shots.values(), **more)

    return order


def place(unit):
    return unit.stance.hex.x, unit.stance.hex.y, unit.stance.elevation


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


def test_battle_armour_attacks_legs_and_a_second_shot_is_counted_as_dropped(stage):
    stage.lay()
    stage.put("squad", "Elemental Battle Armor [Laser](Sqd5)", (3, 4))
    stage.put("foe", "Atlas AS7-D", (3, 5), foe=True)
    stage.order("squad", MOVEMENT, bot.MoveOrder(steps=["forward"]))

    def both(actor, unit):
        shots = [*firing(trait="leg_attack")(actor, unit).shots, firing()(actor, unit).shots[0]]
        return bot.FireOrder(shots=shots)

    stage.order("squad", FIRING, both)
    stage.play()
    assert stage.table.bot.tally().dropped() == 1
    legs = [part for part in stage.seen("foe").locations if part.name in ("RL", "LL")]
    assert any(part.armor < part.full_armor for part in legs)


def test_battle_armour_swarms_and_then_does_its_damage(stage):
    stage.lay(rounds=2)
    stage.put("squad", "Elemental Battle Armor [Laser](Sqd5)", (3, 4))
    foe = stage.put("foe", "Heavy Wheeled APC (Standard)", (3, 5), foe=True)
    stage.order("squad", MOVEMENT, bot.MoveOrder(steps=["forward"]))
    for number in (1, 2):
        stage.order("squad", FIRING, firing(trait="swarm"), number)
    stage.play()
    assert stage.seen("squad", number=1).swarming == foe
    assert "swarmed" in stage.seen("foe", number=1).traits
    assert stage.is_hurt("foe")


@pytest.mark.parametrize("design", ["Atlas AS7-D", "Vedette Medium Tank (Standard)"])
def test_swarming_troops_are_brushed_or_shaken_off(stage, design):
    stage.lay()
    victim = stage.put("victim", design, (3, 4))
    squad = stage.put("squad", "Elemental Battle Armor [Laser](Sqd5)", (3, 4), foe=True)
    game = stage.table.server.game.game()
    game.getEntity(victim).setSwarmAttackerId(squad)
    game.getEntity(squad).setSwarmTargetId(victim)
    stage.order(
        "victim",
        MOVEMENT,
        lambda _, unit: bot.MoveOrder(steps=["forward", "shake"] * ("may_shake" in unit.traits)),
    )
    stage.order(
        "victim",
        PHYSICAL,
        lambda actor, _: bot.StrikeOrder(strikes=[s for s in actor.strikes if "brush" in s.kind]),
    )
    stage.play()
    assert "swarmed" in stage.seen("victim", MOVEMENT).traits
    assert "swarmed" not in stage.seen("victim").traits


@pytest.mark.parametrize(
    "move",
    [
        bot.MoveOrder(steps=["forward"] * 3),
        bot.MoveOrder(jump=True, destination=battle.Hex(x=3, y=5)),
    ],
    ids=["charge", "death from above"],
)
def test_a_mek_rams(stage, move):
    stage.lay(rounds=2)
    stage.put("mek", "Griffin GRF-1N", (3, 2))
    # Only a target that has moved, or cannot, may be rammed.
    move.ram = stage.put("foe", "Atlas AS7-D", (3, 5), foe=True, prepare=shut_down)
    stage.order("mek", MOVEMENT, move)
    stage.play()
    assert "may_ram" in stage.seen("mek", MOVEMENT, 1).traits
    assert stage.is_hurt("foe")


def test_no_vehicle_on_the_board_s_edge_is_rammed_since_its_wreck_would_stop_the_server(stage):
    def about_to_die(unit):
        shut_down(unit)
        for location in range(unit.locations()):
            unit.initializeArmor(0, location)

    stage.lay(rounds=2, sheet={})
    stage.put("mek", "Griffin GRF-1N", (3, 8))
    stage.put("bystander", "Atlas AS7-D", (7, 11), foe=True)
    tank = stage.put(
        "tank", "Vedette Medium Tank (Standard)", (3, 11), foe=True, prepare=about_to_die
    )
    drop = bot.MoveOrder(jump=True, destination=battle.Hex(x=3, y=11), facing=SOUTH, ram=tank)
    stage.order("mek", MOVEMENT, drop)
    turns = stage.table.play(40)
    assert [refusal.move for turn in turns for refusal in turn.request.rejected] == [drop]


def shut_down(unit):
    unit.performManualShutdown()


def test_a_mek_pushes(stage):
    stage.lay()
    stage.put("mek", "Atlas AS7-D", (3, 4))
    stage.put("foe", "Atlas AS7-D", (3, 5), foe=True)
    stage.order(
        "mek",
        PHYSICAL,
        lambda actor, _: bot.StrikeOrder(strikes=[s for s in actor.strikes if s.kind == "push"]),
    )
    stage.play()
    assert place(stage.seen("foe"))[:2] == (3, 6)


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
