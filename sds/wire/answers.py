"""Encodes the planner's decision."""

from sds.battle.hexes import Hex
from sds.battle.kinds import ABILITIES
from sds.battle.orders import (
    DeployOrder,
    FireOrder,
    MoveOrder,
    Order,
    StrikeOrder,
)
from sds.battle.words import Kind
from sds.planner.decision import Activation, Decision
from sds.tactics.forces import ForceStatus
from sds.wire.orders import encode_move, encode_shot, encode_strike
from sds.wire.v1 import battle_pb2, bot_pb2

_ALWAYS_OFFERED = (Kind.MEK, Kind.VEHICLE, Kind.PILOT)
PLAYS = (
    *(kind.value for kind, can in ABILITIES.items() if can.played and kind not in _ALWAYS_OFFERED),
    "off_board",
    "carrier",
    "converted",
    "submarine_infantry",
)
"""The units whose turns the service asks the bridge for."""


def encode_decision(decision: Decision) -> bot_pb2.ActivateResponse:
    """Write an answer. Parts are filled in place, which is several times quicker than nesting."""
    response = bot_pb2.ActivateResponse(
        forces=map(_force, decision.forces),
        memory=decision.memory,
        notices=decision.notices,
        plays=PLAYS,
        concedes=decision.concedes,
        verdict=decision.verdict,
    )
    response.lurking.extend(decision.lurking)
    for place in decision.building_targets:
        _fill_hex(response.building_targets.add(), place)
    for place in decision.shell_targets:
        _fill_hex(response.shell_targets.add(), place)
    if activation := decision.activation:
        response.unit = activation.unit
        response.tactic = activation.tactic
        _fill_order(response, activation.order)
        _fill_reasons(response.reasons, activation)
    return response


def order_key(response: bot_pb2.ActivateResponse) -> bytes:
    """Bytes that are equal for two answers that give the same unit the same order."""
    kind = response.WhichOneof("order")
    order: bytes = getattr(response, kind).SerializeToString() if kind else b""
    return f"{response.unit} {kind} ".encode() + order


def _force(status: ForceStatus) -> bot_pb2.ForceStatus:
    return bot_pb2.ForceStatus(
        name=status.name,
        units=status.units,
        formation=status.formation or "",
        opening=status.opening.value,
        tactic=status.tactic,
        cause=status.cause,
        disabled_in_round=status.disabled_in_round,
    )


def _fill_order(response: bot_pb2.ActivateResponse, order: Order) -> None:
    match order:
        case DeployOrder():
            _fill_hex(response.deploy.hex, order.hex)
            response.deploy.facing = order.facing
        case MoveOrder():
            response.move.CopyFrom(encode_move(order))
        case FireOrder():
            shots = map(encode_shot, order.shots)
            response.fire.CopyFrom(
                bot_pb2.FireOrder(
                    aim=order.aim,
                    shots=shots,
                    spot=order.spot,
                    second_aim=order.second_aim,
                    searchlight=order.searchlight,
                    flip_arms=order.flip_arms,
                )
            )
        case StrikeOrder():
            response.strike.SetInParent()
            response.strike.strikes.extend(map(encode_strike, order.strikes))


def _fill_reasons(reasons: bot_pb2.Reasons, activation: Activation) -> None:
    for choice in activation.choices:
        written = reasons.choices.add(
            summary=choice.summary, score=choice.score, facing=choice.facing, targets=choice.targets
        )
        for name, value in choice.terms:
            written.terms.add(name=name, value=value)
        for x, y in choice.path:
            written.path.add(x=x, y=y)
    add = reasons.hexes.add
    for place, score in activation.hexes:
        _fill_hex(add(score=score).hex, place)


def _fill_hex(message: battle_pb2.Hex, place: Hex) -> None:
    message.x, message.y = place
