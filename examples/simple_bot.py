"""A small bot that needs only the wire's stubs: it walks at the nearest enemy, shoots and kicks.

python examples/simple_bot.py 127.0.0.1:50052
"""

import math
import sys
from concurrent.futures import ThreadPoolExecutor

import grpc

from sds.wire.v1 import battle_pb2 as battle
from sds.wire.v1 import bot_pb2 as bot
from sds.wire.v1 import bot_pb2_grpc

SAFE_HEAT = 4


def centre(place: battle.Hex) -> tuple[float, float]:
    """A hex's centre, in units of the distance between neighbours."""
    return place.x * math.sqrt(3) / 2, place.y + place.x % 2 / 2


def distance(a: battle.Hex, b: battle.Hex) -> float:
    return math.dist(centre(a), centre(b))


def facing_towards(origin: battle.Hex, goal: battle.Hex) -> int:
    (x, y), (goal_x, goal_y) = centre(origin), centre(goal)
    return round(math.degrees(math.atan2(goal_x - x, y - goal_y)) / 60) % 6


def deploy(actor: bot.Actor, board: battle.Board) -> bot.DeployOrder:
    middle = battle.Hex(x=board.width // 2, y=board.height // 2)
    place = min(actor.deployable, key=lambda place: distance(place, middle))
    return bot.DeployOrder(hex=place, facing=facing_towards(place, middle))


def move(unit: battle.Unit, request: bot.ActivateRequest, board: battle.Board) -> bot.MoveOrder:
    """Name a destination and leave the way to the bridge. Each rejection tries the next best."""
    placed = [other for other in request.battle.units if other.HasField("stance")]
    enemies = [other.stance.hex for other in placed if other.allegiance == battle.ALLEGIANCE_ENEMY]
    if not enemies or len(request.rejected) >= 2:
        return bot.MoveOrder()
    if unit.stance.prone:
        return bot.MoveOrder(steps=[] if request.rejected else ["stand"])
    here = unit.stance.hex
    goal = min(enemies, key=lambda enemy: distance(here, enemy))
    barred = [other.stance.hex for other in placed if other.id != unit.id]
    barred += [rejection.move.destination for rejection in request.rejected]
    reach = unit.mobility.walk / (2 + len(request.rejected))  # the rest pays for turns and terrain
    everywhere = (battle.Hex(x=x, y=y) for x in range(board.width) for y in range(board.height))
    near = [place for place in everywhere if distance(here, place) <= reach + 0.01]
    free = [place for place in near if place not in barred]
    place = min(free, key=lambda place: distance(place, goal), default=here)
    return bot.MoveOrder(destination=place, facing=facing_towards(place, goal))


def fire(unit: battle.Unit, actor: bot.Actor) -> bot.FireOrder:
    """Fire what bears on the easiest target, surest shots first, while heat allows."""
    options = [o for o in actor.shots if unit.stance.aim in o.aims and not o.shot.indirect]
    options.sort(key=lambda option: option.to_hit)
    weapons = {weapon.id: weapon for weapon in unit.weapons}
    spare_heat = SAFE_HEAT + unit.heat.sinking - unit.heat.level - unit.heat.built
    order = bot.FireOrder()
    for shot in (option.shot for option in options):
        if shot.weapon not in weapons or shot.target != options[0].shot.target:
            continue
        heat = weapons[shot.weapon].loads[shot.load].heat if unit.HasField("heat") else 0
        if heat <= spare_heat:
            spare_heat -= heat
            order.shots.append(shot)
            del weapons[shot.weapon]
    return order


def strike(actor: bot.Actor) -> bot.StrikeOrder:
    likely = [option for option in actor.strikes if option.to_hit <= 8]
    return bot.StrikeOrder(strikes=sorted(likely, key=lambda option: -option.damage)[:1])


class SimpleBot(bot_pb2_grpc.BotServiceServicer):
    def __init__(self) -> None:
        self.boards: dict[str, battle.Board] = {}

    def Activate(  # noqa: N802
        self, request: bot.ActivateRequest, context: grpc.ServicerContext
    ) -> bot.ActivateResponse:
        sent = request.battle.board
        if sent.hexes:
            self.boards[sent.key] = battle.Board(width=sent.width, height=sent.height)
        if sent.key not in self.boards:
            return bot.ActivateResponse(board_needed=True)
        if request.phase == bot.PHASE_REVIEW:
            return bot.ActivateResponse()
        board, actor = self.boards[sent.key], request.actors[0]
        unit = next(unit for unit in request.battle.units if unit.id == actor.unit)
        match request.phase:
            case bot.PHASE_DEPLOYMENT:
                return bot.ActivateResponse(unit=unit.id, deploy=deploy(actor, board))
            case bot.PHASE_MOVEMENT:
                return bot.ActivateResponse(unit=unit.id, move=move(unit, request, board))
            case bot.PHASE_FIRING:
                return bot.ActivateResponse(unit=unit.id, fire=fire(unit, actor))
            case bot.PHASE_PHYSICAL:
                return bot.ActivateResponse(unit=unit.id, strike=strike(actor))
        return bot.ActivateResponse(unit=unit.id, fire=bot.FireOrder())

    def Instruct(  # noqa: N802
        self, request: bot.InstructRequest, context: grpc.ServicerContext
    ) -> bot.InstructResponse:
        return bot.InstructResponse(reply=["I take no orders."], memory=request.memory)


def main(listen: str = "127.0.0.1:50052") -> None:
    server = grpc.server(ThreadPoolExecutor(2))
    bot_pb2_grpc.add_BotServiceServicer_to_server(SimpleBot(), server)
    port = server.add_insecure_port(listen)
    server.start()
    print(f"Listening on {listen.rpartition(':')[0]}:{port}", flush=True)
    server.wait_for_termination()


if __name__ == "__main__":
    main(*sys.argv[1:2])
