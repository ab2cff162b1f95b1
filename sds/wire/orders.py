"""Orders to messages and back. Whoever plays one checks it against the rules."""

from sds.battle.hexes import Hex
from sds.battle.orders import (
    Building,
    DeployOrder,
    FireOrder,
    MoveOrder,
    Order,
    Shot,
    Strike,
    StrikeOrder,
    Target,
)
from sds.battle.words import Blow, BlowTable, Part, Step
from sds.wire.v1 import battle_pb2, bot_pb2


def decode_order(response: bot_pb2.ActivateResponse) -> Order | None:
    match response.WhichOneof("order"):
        case "deploy":
            return DeployOrder(_hex(response.deploy.hex), response.deploy.facing)
        case "move":
            return _move(response.move)
        case "fire":
            return _fire(response.fire)
        case "strike":
            return StrikeOrder(tuple(map(_strike, response.strike.strikes)))
    return None


def encode_move(order: MoveOrder) -> bot_pb2.MoveOrder:
    move = bot_pb2.MoveOrder(
        steps=order.steps,
        facing=order.facing,
        jump=order.jump,
        ram=order.ram,
        load=order.load,
        unload=order.unload,
        inside=order.inside,
        dump=order.dump,
    )
    if order.destination is not None:
        move.destination.x, move.destination.y = order.destination
    return move


def encode_target(target: Target) -> bot_pb2.Target:
    if isinstance(target, Building):
        return bot_pb2.Target(building=battle_pb2.Hex(x=target.hex.x, y=target.hex.y))
    if isinstance(target, Hex):
        return bot_pb2.Target(hex=battle_pb2.Hex(x=target.x, y=target.y))
    return bot_pb2.Target(unit=target)


def encode_shot(shot: Shot) -> bot_pb2.Shot:
    target = encode_target(shot.target)
    return bot_pb2.Shot(
        weapon=shot.weapon,
        load=shot.load,
        target=target,
        indirect=shot.indirect,
        aimed_at=shot.aimed_at or "",
    )


def encode_strike(strike: Strike) -> bot_pb2.Strike:
    return bot_pb2.Strike(
        kind=strike.kind,
        target=strike.target,
        club=strike.club,
        to_hit=strike.to_hit,
        damage=strike.damage,
        table=strike.table,
    )


def _move(move: bot_pb2.MoveOrder) -> MoveOrder:
    return MoveOrder(
        tuple(map(Step, move.steps)),
        _hex(move.destination) if move.HasField("destination") else None,
        move.facing,
        move.jump,
        move.ram if move.HasField("ram") else None,
        move.load if move.HasField("load") else None,
        move.unload if move.HasField("unload") else None,
        move.inside,
        tuple(move.dump),
    )


def _fire(fire: bot_pb2.FireOrder) -> FireOrder:
    return FireOrder(
        fire.aim if fire.HasField("aim") else None,
        tuple(map(_shot, fire.shots)),
        fire.spot if fire.HasField("spot") else None,
        fire.second_aim if fire.HasField("second_aim") else None,
        fire.searchlight if fire.HasField("searchlight") else None,
        fire.flip_arms,
    )


def _shot(shot: bot_pb2.Shot) -> Shot:
    aimed_at = Part(shot.aimed_at) if shot.aimed_at else None
    return Shot(shot.weapon, shot.load, _target(shot.target), shot.indirect, aimed_at)


def _hex(message: battle_pb2.Hex) -> Hex:
    return Hex(message.x, message.y)


def _target(message: bot_pb2.Target) -> Target:
    if message.HasField("building"):
        return Building(_hex(message.building))
    return _hex(message.hex) if message.HasField("hex") else message.unit


def _strike(message: bot_pb2.Strike) -> Strike:
    table = BlowTable(message.table or BlowTable.FULL)
    kind = Blow(message.kind)
    return Strike(kind, message.target, message.to_hit, message.damage, table, message.club)
