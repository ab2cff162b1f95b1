"""The fixed positions: turns of two real games, and the same turns with one thing changed."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import cache
from pathlib import Path

from sds.battle.hexes import Hex
from sds.battle.state import Turn
from sds.formations.tactic import Tactic
from sds.planner.levels import LEVELS
from sds.tactics.intent import Scheme
from sds.tactics.memory import Memory, Orders
from sds.tactics.plays import PLAYBOOK
from sds.wire.boards import BoardCache
from sds.wire.recording import read_recording
from sds.wire.requests import decode_turn
from sds.wire.v1 import battle_pb2, bot_pb2

FOLDER = Path(__file__).resolve().parents[2] / "tests" / "planner" / "fingerprint"
_GAMES = ("succession-wars", "modern")
_VARIED_ROUNDS = (0, 1, 2, 3)
_RIDGE_LEVEL = 3
_HEXES_APART = 8
_LONG_RANGES = (7, 14, 21)
_FIRST_PLATOON = 100  # its id

Request = bot_pb2.ActivateRequest
_Change = Callable[[Request], None]


def _own(request: Request) -> list[battle_pb2.Unit]:
    units = request.battle.units
    return [u for u in units if u.allegiance == battle_pb2.ALLEGIANCE_OWN and u.HasField("stance")]


def _on_tactic(tactic: str) -> _Change:
    def change(request: Request) -> None:
        request.settings.tactic = tactic

    return change


def _at_level(level: int) -> _Change:
    def change(request: Request) -> None:
        request.settings.level = level

    return change


def _fallen(request: Request) -> None:
    for unit in _own(request):
        unit.stance.prone = True
        unit.crew.piloting = 9


def _hot(request: Request) -> None:
    for unit in _own(request):
        unit.heat.level = 7


def _impatient(request: Request) -> None:
    request.battle.round += 8
    request.settings.tactic = Tactic.ENTRENCH


def _left_out(request: Request) -> None:
    """Units that last moved south and have had no shot, while another force fights."""
    headings = {unit.id: 180 for unit in _own(request)}
    request.memory = Memory(fought={"": request.battle.round}, headings=headings).dump()
    request.settings.tactic = Tactic.BREAK if request.battle.round % 2 else Tactic.ENGAGE


def _sent_to_a_hex(request: Request) -> None:
    request.memory = Memory(side_orders=Orders(waypoints=(Hex(1, 8),))).dump()


def _guarding_a_cripple(request: Request) -> None:
    request.settings.tactic = Tactic.SCREEN
    for unit in _own(request)[-1:]:
        unit.traits.append("crippled")


def _repave(request: Request, rows: range, ground: battle_pb2.Ground) -> None:
    """Lay one kind of ground over the empty hexes of some rows, but for a gap at the edge."""
    board = request.battle.board
    taken = {(unit.stance.hex.x, unit.stance.hex.y) for unit in request.battle.units}
    board.palette.append(ground)
    board.key = f"{board.key} {ground.level} {request.battle.round} {request.phase}"
    for y in rows:
        for x in range(2, board.width):
            if (x, y) not in taken:
                board.hexes[y * board.width + x] = len(board.palette) - 1


def _across_a_river(request: Request) -> None:
    water = battle_pb2.Terrain(name="water", level=1)
    _repave(request, range(4, 7), battle_pb2.Ground(terrains=[water]))


def _behind_a_ridge(request: Request) -> None:
    request.settings.tactic = Tactic.BOMBARD
    _repave(request, range(3, 4), battle_pb2.Ground(level=_RIDGE_LEVEL))


def _as_a_spotter(request: Request) -> None:
    _behind_a_ridge(request)
    del request.actors[1:]
    line = Scheme(Tactic.BOMBARD, 0, "from a firing line", spotter=request.actors[0].unit)
    request.memory = Memory(schemes={unit.force: line for unit in _own(request)}).dump()


def _lobbing(request: Request) -> None:
    """Units whose every weapon can fire over the ridge."""
    _behind_a_ridge(request)
    for unit in _own(request):
        for load in (load for weapon in unit.weapons for load in weapon.loads):
            load.traits.append("indirect")
            load.ranges[:] = _LONG_RANGES


def _advancing_apart(request: Request) -> None:
    """A force of thinly armoured units that have spread along their row."""
    request.settings.tactic = Tactic.ADVANCE
    for place, unit in enumerate(_own(request)):
        unit.stance.hex.x = _HEXES_APART * place % request.battle.board.width
        for location in unit.locations:
            location.armor //= 2


def _through_a_swamp(request: Request) -> None:
    swamp = battle_pb2.Terrain(name="swamp", level=1)
    _repave(request, range(3, 8), battle_pb2.Ground(level=1, terrains=[swamp]))


def _under_water(request: Request) -> None:
    board, deep = request.battle.board, battle_pb2.Terrain(name="water", level=2)
    board.palette.add(terrains=[deep])
    board.key += f" flooded {request.battle.round} {request.phase}"
    for unit in _own(request):
        unit.stance.elevation = -deep.level
        unit.mobility.jump = 0
        for y in range(max(unit.stance.hex.y - 1, 0), min(unit.stance.hex.y + 2, board.height)):
            row = slice(y * board.width, (y + 1) * board.width)
            board.hexes[row] = [len(board.palette) - 1] * board.width


def _under_shellfire(request: Request) -> None:
    for unit in _own(request):
        request.battle.shells.add(hex=battle_pb2.Hex(x=unit.stance.hex.x, y=5), damage=20)


def _in_convoy(request: Request) -> None:
    request.battle.mission.destination_edge = "S"
    for unit in _own(request)[:1]:
        unit.mobility.CopyFrom(battle_pb2.Mobility(mode="biped", walk=1, run=1))


def _in_a_network(request: Request) -> None:
    for unit in _own(request):
        unit.network = 1


def _as_kind(kind: str, mode: str, *traits: str, armed: bool = True) -> _Change:
    def change(request: Request) -> None:
        for unit in _own(request):
            unit.kind, unit.mobility.mode, unit.height = kind, mode, 0
            unit.stance.elevation += kind == "vtol"
            unit.traits.extend(traits)
            if not armed and request.phase != bot_pb2.PHASE_FIRING:
                unit.ClearField("weapons")

    return change


def _beside_a_mek(request: Request) -> None:
    """Troops that can climb, with an enemy that has ended its move in the next hex."""
    _as_kind("battle_armor", "jump", "anti_mek")(request)
    units = request.battle.units
    enemies = (
        u for u in units if u.allegiance == battle_pb2.ALLEGIANCE_ENEMY and u.HasField("stance")
    )
    if request.phase == bot_pb2.PHASE_MOVEMENT:
        for troops, enemy in zip(_own(request), enemies, strict=False):
            enemy.stance.hex.x, enemy.stance.hex.y = troops.stance.hex.x, troops.stance.hex.y + 1
            enemy.done = True
            enemy.moved.SetInParent()


def _ready_to_ram(request: Request) -> None:
    for unit in _own(request):
        unit.traits.append("may_ram")
        if request.phase != bot_pb2.PHASE_FIRING:
            unit.ClearField("weapons")


def _facing_chargers(request: Request) -> None:
    for unit in request.battle.units:
        if unit.allegiance == battle_pb2.ALLEGIANCE_ENEMY:
            unit.ClearField("weapons")
            unit.tons, unit.mobility.run, unit.crew.piloting = 80, 8, 3


def _troops(number: int, allegiance: battle_pb2.Allegiance.ValueType) -> battle_pb2.Unit:
    rifles = battle_pb2.Load(name="rifles", damage=[9] * 3, ranges=[1, 2, 3], projectiles=1)
    return battle_pb2.Unit(
        id=_FIRST_PLATOON + number,
        name="platoon",
        allegiance=allegiance,
        kind="infantry",
        done=True,
        mobility=battle_pb2.Mobility(mode="leg", walk=1, run=1),
        locations=[battle_pb2.Location(name="TPRS", structure=28)],
        weapons=[battle_pb2.Weapon(location="TPRS", arc="all", loads=[rifles])],
    )


def _landing_troops(request: Request) -> None:
    _as_kind("vtol", "vtol")(request)
    for unit in _own(request):
        request.battle.units.append(_troops(unit.id, unit.allegiance))
        request.battle.units[-1].carried_by = unit.id


def _swarmed(request: Request) -> None:
    for unit in _own(request):
        unit.traits.append("swarmed")
        unit.mobility.jump = 0
        request.battle.units.append(_troops(unit.id, battle_pb2.ALLEGIANCE_ENEMY))
        request.battle.units[-1].swarming = unit.id
        request.battle.units[-1].stance.CopyFrom(unit.stance)


_CHANGES: dict[str, _Change] = {
    **{f"on {tactic}": _on_tactic(tactic) for tactic in PLAYBOOK},
    **{f"at level {level}": _at_level(level) for level in sorted(LEVELS)},
    "fallen": _fallen,
    "hot": _hot,
    "impatient": _impatient,
    "left out": _left_out,
    "sent to a hex": _sent_to_a_hex,
    "guarding a cripple": _guarding_a_cripple,
    "across a river": _across_a_river,
    "behind a ridge": _behind_a_ridge,
    "lobbing over a ridge": _lobbing,
    "as a spotter": _as_a_spotter,
    "advancing apart": _advancing_apart,
    "through a swamp": _through_a_swamp,
    "under water": _under_water,
    "under shellfire": _under_shellfire,
    "in convoy": _in_convoy,
    "in a C3 network": _in_a_network,
    "as trucks": _as_kind("vehicle", "wheeled", armed=False),
    "as battle armour": _as_kind("battle_armor", "jump", "anti_mek"),
    "beside a Mek": _beside_a_mek,
    "as VTOLs": _as_kind("vtol", "vtol"),
    "facing chargers": _facing_chargers,
    "ready to ram": _ready_to_ram,
    "landing troops": _landing_troops,
    "swarmed": _swarmed,
}


def _requests(game: str) -> Iterator[tuple[str, Request]]:
    """Every turn as it was played. The first move of each early round is also given with each
    change, and so are the first deployment and the last volley."""
    varied = set()
    for number, recorded in enumerate(read_recording(FOLDER / f"{game}.sdsrec").activations()):
        request = recorded.request
        name = f"{game} {number} round {request.battle.round}"
        yield name, request
        moment = request.battle.round, request.phase
        wanted = request.phase in (bot_pb2.PHASE_DEPLOYMENT, bot_pb2.PHASE_MOVEMENT) or (
            moment == (_VARIED_ROUNDS[-1], bot_pb2.PHASE_FIRING)
        )
        if wanted and request.battle.round in _VARIED_ROUNDS and moment not in varied:
            varied.add(moment)
            for label, change in _CHANGES.items():
                changed = deepcopy(request)
                change(changed)
                yield f"{name}, {label}", changed


def _shelling() -> Request:
    """A targeting turn, which neither game has: a launcher is offered each enemy's hex."""
    firing = (r for _, r in _requests(_GAMES[0]) if r.phase == bot_pb2.PHASE_FIRING)
    request = deepcopy(next(firing))
    request.phase = bot_pb2.PHASE_TARGETING
    del request.actors[1:], request.actors[0].shots[:]
    gunner = next(unit for unit in request.battle.units if unit.id == request.actors[0].unit)
    launcher = gunner.weapons[0]
    launcher.loads[0].traits.append("artillery")
    for unit in request.battle.units:
        if unit.allegiance == battle_pb2.ALLEGIANCE_ENEMY:
            shot = bot_pb2.Shot(weapon=launcher.id, target=bot_pb2.Target(hex=unit.stance.hex))
            request.actors[0].shots.add(shot=shot, to_hit=11, aims=[gunner.stance.aim])
    return request


@cache
def positions() -> dict[str, Turn]:
    """Each position by name."""
    boards = BoardCache()
    requests = {name: request for game in _GAMES for name, request in _requests(game)}
    requests["shelling"] = _shelling()
    return {name: decode_turn(request, boards) for name, request in requests.items()}
