"""Small battles built by hand, and a way to play their movement phases."""

from dataclasses import replace

from sds.battle.board import Board, Ground, Terrain
from sds.battle.gunnery import aims_of, bears, to_hit
from sds.battle.hexes import Hex
from sds.battle.orders import Shot
from sds.battle.state import Actor, Battle, Phase, Player, Settings, ShotOption, Turn
from sds.battle.unit import (
    Allegiance,
    Heat,
    Load,
    Location,
    Mobility,
    Moved,
    Stance,
    Unit,
    Weapon,
)
from sds.battle.words import Feature, Kind, Motive, Part, Step, Trait
from sds.planner.decide import decide
from sds.planner.weights import Weights


def ground_of(level=0, **features):
    """Roads and bridges run north and south."""
    exits = {"road": 0b1001, "bridge": 0b1001}
    terrains = (Terrain(Feature(n), amount, exits.get(n, 0)) for n, amount in features.items())
    return Ground(level, tuple(terrains))


GROUNDS = {
    ".": ground_of(),
    "w": ground_of(woods=1),
    "W": ground_of(woods=2),
    "~": ground_of(water=1),
    "2": ground_of(water=2),
    "=": ground_of(water=4),
    "-": ground_of(1),
    "^": ground_of(4),
    "#": ground_of(building=3, bldg_elev=4),
    "h": ground_of(building=2, bldg_elev=1, bldg_cf=40),
    "s": ground_of(building=1, bldg_elev=1, bldg_cf=15),
    "|": ground_of(road=1),
    "b": ground_of(water=4, bridge=2, bridge_cf=40),
    "B": ground_of(water=4, bridge=2, bridge_cf=150),
    "i": ground_of(water=2, ice=1),
    "f": ground_of(fire=1),
    "m": ground_of(magma=1),
    "q": ground_of(swamp=2),
    "x": ground_of(minefield=30),
    "u": ground_of(ultra_sublevel=0),
    "H": ground_of(building=3, bldg_elev=3, bldg_cf=90),
}

MACHINE_GUN = Load("Machine Gun", (1, 2, 3), (2, 2, 2), rounds=100)
MEDIUM_LASER = Load("Medium Laser", (3, 6, 9), (5, 5, 5), heat=3)
PPC = Load("PPC", (6, 12, 18), (10, 10, 10), heat=10, minimum_range=3)
AC20 = Load("AC/20", (3, 6, 9), (20, 20, 20), heat=7, rounds=10)
AC5 = Load("AC/5", (6, 12, 18), (5, 5, 5), heat=1, minimum_range=3, rounds=20)
LRM20 = Load(
    "LRM 20",
    (7, 14, 21),
    (1, 1, 1),
    6,
    6,
    12,
    projectiles=20,
    group=5,
    traits=frozenset({"indirect"}),
)


def board(*rows):
    keys = list(GROUNDS)
    hexes = tuple(keys.index(key) for row in rows for key in row)
    return Board(len(rows[0]), len(rows), tuple(GROUNDS.values()), hexes)


def plain(width=16, height=17):
    return board(*["." * width] * height)


def mek(number, x, y, facing=3, guns=(AC20, MEDIUM_LASER), tons=50, walk=4, jump=0, **changes):
    """A Mek of the bot's, with armour and structure in proportion to its weight."""
    armor, frame = tons // 3, tons // 5
    torso = {"rear_armor": armor // 3, "slots": 10}
    locations = (
        Location(Part.HEAD, 9, 0, 3, slots=5),
        Location(
            Part.CENTER_TORSO, armor + 8, structure=frame + 6, engine_slots=6, gyro_slots=4, **torso
        ),
        *(Location(Part(name), armor, structure=frame, **torso) for name in ("RT", "LT")),
        *(Location(Part(name), armor, 0, frame, slots=5) for name in ("RA", "LA", "RL", "LL")),
    )
    weapons = tuple(
        Weapon(n, f"gun {n}", Part.RIGHT_TORSO, loads=gun if isinstance(gun, tuple) else (gun,))
        for n, gun in enumerate(guns)
    )
    unit = Unit(
        number,
        f"Mek {number}",
        Allegiance.OWN,
        force="Alpha",
        tons=tons,
        battle_value=20 * tons,
        stance=Stance(Hex(x, y), facing, facing),
        mobility=Mobility(Motive.BIPED, walk, -(-3 * walk // 2), jump, walk),
        heat=Heat(sinking=13, jumping=tuple(max(n + 1, 3) for n in range(jump))),
        locations=locations,
        weapons=weapons,
    )
    return replace(unit, **changes)


def tank(number, x, y, facing=3, mode=Motive.TRACKED, **changes):
    """A vehicle with a turret. It takes the same changes as `mek`."""
    sides = (Location(Part(name), 25, structure=5) for name in ("FR", "RS", "LS", "RR", "TU"))
    body = {"kind": Kind.VEHICLE, "height": 0, "heat": None, "locations": tuple(sides)}
    unit = mek(number, x, y, facing, **{**body, "traits": frozenset({Trait.TURRET}), **changes})
    return replace(unit, mobility=replace(unit.mobility, mode=mode))


def platoon(number, x, y, facing=3, jump=0, **changes):
    body = {
        "kind": Kind.INFANTRY,
        "height": 0,
        "heat": None,
        "tons": 3,
        "guns": (replace(MACHINE_GUN, damage=(9, 9, 9)),),
        "locations": (Location(Part.TROOPERS, structure=28),),
        "mobility": Mobility(Motive.FOOT, 1, 1, jump, 1),
    }
    return mek(number, x, y, facing, **{**body, **changes})


def foe(number, x, y, facing=0, **changes):
    """An enemy that has stood still this round."""
    changes = {"done": True, "moved": Moved(), **changes}
    return mek(number, x, y, facing, allegiance=Allegiance.ENEMY, **changes)


def battle(ground, *units, round=1, **changes):
    players = (Player("SDS", Allegiance.OWN, "N"), Player("Foe", Allegiance.ENEMY, "S"))
    return Battle(round, ground, units, players, **changes)


def move(state, memory="", settings=None, actors=None, **changes):
    """The decision for a movement turn that any unmoved unit may take."""
    actors = actors or [unit.id for unit in state.own if unit.on_board and not unit.done]
    turn = Turn(
        Phase.MOVEMENT, state, tuple(map(Actor, actors)), (), settings or Settings(), memory
    )
    return decide(replace(turn, **changes), Weights.load())


def march(state, rounds, memory="", settings=None):
    """Move the bot's units for some rounds among enemies that stay put.

    Returns the last state, every activation and the memory.
    """
    activations = []
    for _ in range(rounds):
        while any(unit.on_board and not unit.done for unit in state.own):
            decision = move(state, memory, settings)
            memory, activation = decision.memory, decision.activation
            activations.append(activation)
            state = moved(state, activation)
        rested = (replace(u, done=False, moved=None) if u in state.own else u for u in state.units)
        state = replace(state, round=state.round + 1, units=tuple(rested))
    return state, activations, memory


def moved(state, activation):
    """The battle after a move, and any loading or unloading at the end of it."""
    order, unit = activation.order, state.by_id[activation.unit]
    under, start = state.board[order.destination], state.board[unit.at.hex]
    dry = under.find(Feature.BRIDGE) or under.find(Feature.ICE)
    elevation = 0 if dry else -under.amount(Feature.WATER)
    if unit.can.flies:
        climb = order.steps.count(Step.UP) - order.steps.count(Step.DOWN)
        elevation = start.level + unit.at.elevation + climb - under.level
    stance = Stance(order.destination, order.facing, order.facing, elevation)
    made = Moved(hexes=unit.at.hex.distance(order.destination))
    unit = replace(unit, stance=None if "flee" in order.steps else stance, done=True, moved=made)
    if order.load is not None:
        state = swap(state, replace(state.by_id[order.load], stance=None, carried_by=unit.id))
    if order.unload is not None:
        down = {"stance": replace(stance, elevation=0), "carried_by": None, "done": True}
        state = swap(state, replace(state.by_id[order.unload], **down))
    return swap(state, unit)


def trodden(ground, activations):
    """The keys in GROUNDS of the hexes that some moves enter."""
    keys, paths = list(GROUNDS), (activation.choices[0].path[1:] for activation in activations)
    return "".join(keys[ground.hexes[ground.index(place)]] for path in paths for place in path)


def swap(state, unit):
    return replace(state, units=tuple(unit if old.id == unit.id else old for old in state.units))


def gunner(state, unit):
    """A firing actor with the shots that the rules allow it."""
    options = []
    for enemy in state.enemies:
        for weapon in unit.weapons:
            aims = tuple(aim for aim in aims_of(unit) if bears(unit, weapon, enemy, aim))
            for index, load in enumerate(weapon.loads):
                number = to_hit(state, unit, load, enemy)
                if aims and number <= 12:
                    options.append(ShotOption(Shot(weapon.id, index, enemy.id), number, aims))
    return Actor(unit.id, shots=tuple(options))


def fire(state, *actors, phase=Phase.FIRING, memory="", declared=()):
    actors = actors or tuple(gunner(state, unit) for unit in state.own if not unit.done)
    return decide(Turn(phase, state, actors, declared, memory=memory), Weights.load()).activation
