"""Valid requests on small random boards, for tests of the codec and of the service."""

import hashlib
import random

from sds.battle.hexes import Hex
from sds.formations.tactic import Tactic
from sds.wire.v1 import battle_pb2 as battle
from sds.wire.v1 import bot_pb2 as bot
from sds.wire.v1.design_pb2 import DesignFacts

OWN, ALLY, ENEMY = battle.ALLEGIANCE_OWN, battle.ALLEGIANCE_ALLY, battle.ALLEGIANCE_ENEMY

_GROUNDS = (
    (0, {}),
    (1, {}),
    (2, {"rough": 1}),
    (0, {"woods": 1, "foliage_elev": 2}),
    (1, {"woods": 2, "foliage_elev": 2}),
    (0, {"water": 1}),
    (-1, {"water": 2}),
    (0, {"building": 2, "bldg_elev": 2, "bldg_cf": 40}),
    (0, {"pavement": 1, "smoke": 1}),
    (0, {"swamp": 1, "minefield": 10}),
)
_MEK_STRUCTURE = {"HD": 3, "CT": 16, "RT": 12, "LT": 12, "RA": 8, "LA": 8, "RL": 12, "LL": 12}
_VEHICLE_STRUCTURE = dict.fromkeys(("FR", "RS", "LS", "RR", "TU"), 5)
_LOADS = (
    battle.Load(name="Medium Laser", heat=3, ranges=(3, 6, 9), damage=(5, 5, 5), projectiles=1),
    battle.Load(
        name="PPC", heat=10, minimum_range=3, ranges=(6, 12, 18), damage=(10,) * 3, projectiles=1
    ),
    battle.Load(
        name="LRM 10",
        rounds=12,
        heat=4,
        minimum_range=6,
        ranges=(7, 14, 21),
        damage=(1, 1, 1),
        projectiles=10,
        group=5,
        traits=["indirect"],
    ),
    battle.Load(
        name="SRM 4", rounds=25, heat=3, ranges=(3, 6, 9), damage=(2, 2, 2), projectiles=4, group=2
    ),
)
_MOUNTS = (("RA", "right_arm"), ("LA", "left_arm"), ("RT", "forward"), ("CT", "forward"))


def board(seed=0, width=8, height=9):
    dice = random.Random(seed)
    made = battle.Board(width=width, height=height)
    for level, terrains in _GROUNDS:
        features = [battle.Terrain(name=name, level=n) for name, n in terrains.items()]
        made.palette.add(level=level, terrains=features)
    weights = [12] + [1] * (len(_GROUNDS) - 1)
    made.hexes.extend(dice.choices(range(len(_GROUNDS)), weights, k=width * height))
    made.key = hashlib.sha256(made.SerializeToString()).hexdigest()[:16]
    return made


def mek(number, allegiance, place=None, facing=0, walk=4, jump=0):
    unit = battle.Unit(
        id=number,
        name=f"Trainer TR-{number}",
        allegiance=allegiance,
        owner={OWN: "SDS", ALLY: "Friend", ENEMY: "Foe"}[allegiance],
        force="Alpha",
        kind="mek",
        tons=50,
        battle_value=1200,
        full_battle_value=1200,
        height=1,
        mobility=battle.Mobility(
            mode="biped", walk=walk, run=-(-walk * 3 // 2), jump=jump, cool_walk=walk
        ),
        heat=battle.Heat(
            sinking=12, walking=1, running=2, jumping=[max(3, n + 1) for n in range(jump)]
        ),
        crew=battle.Crew(gunnery=4, piloting=5),
    )
    if allegiance == OWN:
        unit.design.CopyFrom(
            DesignFacts(
                name=unit.name,
                unit_type="Mek",
                weight_class=DesignFacts.WEIGHT_CLASS_MEDIUM,
                role=DesignFacts.ROLE_BRAWLER,
                walk=walk,
                jump=jump,
                armor=150,
                damage_at_6=25,
            )
        )
    _armour(unit, _MEK_STRUCTURE)
    for index, (load, (location, arc)) in enumerate(zip(_LOADS, _MOUNTS, strict=True)):
        unit.weapons.add(
            id=index, name=load.name, location=location, arc=arc, twists=True, loads=[load]
        )
    if place is not None:
        unit.stance.CopyFrom(battle.Stance(hex=_hex(place), facing=facing, aim=facing))
    return unit


def duel(phase=bot.PHASE_MOVEMENT):
    """One Mek against another, three hexes apart."""
    request = bot.ActivateRequest(phase=phase)
    request.battle.round = 1
    request.battle.board.CopyFrom(board())
    request.battle.units.extend([mek(1, OWN, Hex(3, 2), 3), mek(2, ENEMY, Hex(3, 5))])
    _add_actor(request, request.battle.units[0], random.Random(0))
    return request


def random_request(dice):
    """Any phase of a small fight between damaged units of several kinds."""
    phase = dice.choice([*bot.Phase.values()[1:], bot.PHASE_MOVEMENT, bot.PHASE_FIRING])
    request = bot.ActivateRequest(phase=phase)
    fight = request.battle
    fight.round = dice.randrange(40)
    shape = dice.randrange(12)
    fight.board.CopyFrom(board(shape, 3 + shape % 6, 4 + shape % 5))
    fight.rules.double_blind = dice.random() < 0.2
    fight.rules.indirect_fire = dice.random() < 0.5
    fight.rules.edition = dice.choice(["total_warfare", "core"])
    fight.mission.forced_withdrawal = dice.random() < 0.2
    fight.mission.home_edge = dice.choice(["", "N", "W", "NEAREST"])
    fight.mission.destination_edge = dice.choice(["", "", "", "", "S"])
    fight.players.add(name="SDS", allegiance=OWN, edge=dice.choice(["N", "SW", "ANY"]))
    fight.players.add(name="Foe", allegiance=ENEMY, edge=dice.choice(["S", "EDGE", "CENTER"]))
    request.settings.level = dice.randrange(6)
    request.settings.any_size = dice.random() < 0.5
    request.settings.tactic = dice.choice(["", "", "", *_TACTICS])

    sides = [OWN] * dice.choice([1, 1, 2, 4]) + [ENEMY] * dice.randrange(4)
    sides += [ALLY] * (dice.random() < 0.2)
    places = dice.sample(_all_hexes(fight.board), len(sides))
    for number, (side, place) in enumerate(zip(sides, places, strict=True), start=1):
        unit = mek(number, side, place, dice.randrange(6), dice.randrange(6), dice.choice([0, 3]))
        _vary(unit, dice, may_be_absent=number > 1)
        fight.units.append(unit)
    if phase == bot.PHASE_DEPLOYMENT:
        fight.units[0].ClearField("stance")
    for unit in fight.units:
        deploying = not unit.HasField("stance")
        ready = unit.allegiance == OWN and not unit.HasField("removal")
        if ready and phase != bot.PHASE_REVIEW and deploying == (phase == bot.PHASE_DEPLOYMENT):
            unit.done = False
            if phase == bot.PHASE_MOVEMENT:
                unit.ClearField("moved")
            _add_actor(request, unit, dice)
    _declare(request, dice)
    return request


_TACTICS = tuple(tactic.value for tactic in Tactic)


def _hex(place):
    return battle.Hex(x=place.x, y=place.y)


def _place(unit):
    return Hex(unit.stance.hex.x, unit.stance.hex.y)


def _all_hexes(ground):
    return [Hex(x, y) for y in range(ground.height) for x in range(ground.width)]


def _armour(unit, structure):
    del unit.locations[:]
    for name, points in structure.items():
        rear = 5 if name in ("CT", "RT", "LT") else 0
        unit.locations.add(
            name=name,
            armor=points + 6,
            full_armor=points + 6,
            rear_armor=rear,
            full_rear_armor=rear,
            structure=points,
            full_structure=points,
            slots=6,
            engine_slots=3 * (name == "CT"),
            gyro_slots=2 * (name == "CT"),
            explosive_slots=int(name == "RT"),
        )


def _vary(unit, dice, may_be_absent):
    if dice.random() < 0.15:
        unit.kind, unit.height = "vehicle", 0
        unit.mobility.mode, unit.mobility.jump = dice.choice(["tracked", "hover", "wheeled"]), 0
        unit.ClearField("heat")
        _armour(unit, _VEHICLE_STRUCTURE)
        for weapon in unit.weapons:
            weapon.location, weapon.arc = "TU", "forward"
    else:
        unit.heat.level = dice.choice([0, 0, 5, 14, 29])
        unit.stance.prone = dice.random() < 0.1
    for location in unit.locations:
        location.armor = dice.randint(0, location.armor)
    if dice.random() < 0.2:
        unit.weapons[dice.randrange(len(unit.weapons))].ClearField("loads")
    unit.traits.extend(t for t in ("crippled", "may_flee", "no_twist") if dice.random() < 0.1)
    if dice.random() < 0.5:
        unit.done = True
        unit.moved.CopyFrom(
            battle.Moved(gait="walk", hexes=3, attacker_modifier=1, target_modifier=1)
        )
    if may_be_absent and dice.random() < 0.2:
        unit.ClearField("stance")
        if dice.random() < 0.7:
            unit.removal.CopyFrom(battle.Removal(round=1, cause="destroyed"))


def _add_actor(request, unit, dice):
    actor = request.actors.add(unit=unit.id)
    placed = [other for other in request.battle.units if other.HasField("stance")]
    if request.phase == bot.PHASE_DEPLOYMENT:
        free = sorted(set(_all_hexes(request.battle.board)) - set(map(_place, placed)))
        actor.deployable.extend(map(_hex, dice.sample(free, 3)))
    for enemy in (other for other in placed if other.allegiance == ENEMY):
        if request.phase == bot.PHASE_FIRING:
            actor.spottable.append(enemy.id)
            aims = [(unit.stance.facing + twist) % 6 for twist in (-1, 0, 1)]
            for weapon in (weapon for weapon in unit.weapons if weapon.loads):
                shot = bot.Shot(weapon=weapon.id, target=bot.Target(unit=enemy.id))
                bearing = dice.sample(aims, dice.randint(1, 3))
                actor.shots.add(shot=shot, to_hit=dice.randint(2, 12), aims=bearing)
        if request.phase == bot.PHASE_PHYSICAL and _place(unit).distance(_place(enemy)) <= 2:
            for kind in ("kick_left", "kick_right", "punch_left", "punch_right"):
                table = kind.partition("_")[0]
                to_hit = dice.randint(2, 12)
                actor.strikes.add(kind=kind, target=enemy.id, to_hit=to_hit, damage=8, table=table)


def _declare(request, dice):
    if request.phase not in (bot.PHASE_FIRING, bot.PHASE_PHYSICAL):
        return
    acting = {actor.unit for actor in request.actors}
    for unit in request.battle.units:
        if unit.id not in acting and dice.random() < 0.5:
            target = bot.Target(unit=dice.choice(request.battle.units).id)
            shot = bot.Shot(weapon=dice.randrange(4), target=target)
            request.declared.add(attacker=unit.id, target=target, shot=shot, to_hit=7)
