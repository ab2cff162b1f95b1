"""Follows a fire mission from round to round."""

from collections.abc import Sequence
from dataclasses import replace

from sds.battle.hexes import Hex
from sds.battle.orders import FireOrder
from sds.battle.state import Actor, Phase, Turn
from sds.tactics.command import Command


def follow_up(command: Command, turn: Turn, gun: int, order: FireOrder) -> list[str]:
    """After a gun's turn, move on to its next hex, or tell the team why it did not fire."""
    unit, memory = command.battle.by_id[gun], command.memory
    orders = memory.unit_orders.get(unit.id)
    if not (orders and orders.shelling):
        return []
    fired = tuple(place for place in orders.shelling if any(s.target == place for s in order.shots))
    if not fired:
        actor = next(actor for actor in turn.actors if actor.unit == gun)
        return [_excuse(unit.name, orders.shelling, actor)] * (turn.phase is Phase.TARGETING)
    left = tuple(place for place in orders.shelling if place not in fired)
    memory.unit_orders[unit.id] = replace(orders, shelling=left if orders.volley else left + fired)
    return [] if left or not orders.volley else [f"{unit.name} has fired its mission."]


def _excuse(gun: str, places: Sequence[Hex], actor: Actor) -> str:
    offered = any(option.shot.target in places for option in actor.shots)
    why = "a friend is too near" if offered else "it has no indirect shot there"
    return f"{gun} does not shell {places[0]} this round: {why}."
