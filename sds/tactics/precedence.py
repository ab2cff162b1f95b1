"""Who decides a force's tactic. `PRECEDENCE` lists them, and the first that has a say wins."""

from collections.abc import Callable
from typing import NamedTuple

from sds.battle.state import Battle, Mission, Settings
from sds.battle.unit import Unit
from sds.battle.words import Trait
from sds.formations.tactic import Tactic
from sds.objectives.plan import Task
from sds.tactics.forces import Force
from sds.tactics.memory import EDGES, Memory, Orders
from sds.tactics.roles import tactic_for

LOST = "the fight is hopeless"


class Decided(NamedTuple):
    """A tactic, and why it is played."""

    tactic: str
    cause: str


class Grounds(NamedTuple):
    """All that bears on one force's tactic."""

    force: Force
    orders: Orders
    battle: Battle
    settings: Settings
    memory: Memory
    task: Task | None = None
    """What the objectives ask of it."""


def tactic_of(grounds: Grounds) -> Decided:
    return next(decided for say in PRECEDENCE if (decided := say(grounds)))


def is_free_for_task(grounds: Grounds) -> bool:
    """Whether nothing outranks the objectives."""
    outranking = PRECEDENCE[: PRECEDENCE.index(_objective)]
    return not (grounds.orders.directs or any(say(grounds) for say in outranking))


def ordered(orders: Orders) -> Decided | None:
    """The tactic that a player's orders name or imply."""
    if orders.flee:
        return Decided(Tactic.WITHDRAW, f"ordered to flee by the edge {orders.flee}")
    if orders.waypoints and orders.hold:
        return Decided(Tactic.CONTROL, f"ordered to hold {orders.waypoints[-1]}")
    return Decided(orders.tactic, "ordered") if orders.tactic else None


def withdraws(unit: Unit, orders: Orders, mission: Mission) -> bool:
    """Whether a unit is crippled and under forced withdrawal, or ordered out as if it were."""
    if Trait.WITHDRAWING in unit.traits or Trait.FIGHTS_ON in unit.traits:
        return Trait.WITHDRAWING in unit.traits
    forced = mission.forced_withdrawal if orders.withdrawal is None else orders.withdrawal
    return forced and Trait.CRIPPLED in unit.traits


def _players_orders(grounds: Grounds) -> Decided | None:
    return ordered(grounds.orders)


def _mission_to_leave(grounds: Grounds) -> Decided | None:
    orders, edge = grounds.orders, grounds.battle.mission.destination_edge
    if edge not in EDGES or orders.waypoints or orders.follow:
        return None
    return Decided(Tactic.WITHDRAW, f"its mission is to leave by the edge {edge}")


def _forced_withdrawal(grounds: Grounds) -> Decided | None:
    left = [unit for unit in grounds.force.units if unit.in_play]
    if not (left and all(withdraws(unit, grounds.orders, grounds.battle.mission) for unit in left)):
        return None
    if any(Trait.WITHDRAWING in unit.traits for unit in left):
        return Decided(Tactic.WITHDRAW, "the game master has ordered a withdrawal")
    return Decided(Tactic.WITHDRAW, "all its units are crippled, under forced withdrawal")


def _morale(grounds: Grounds) -> Decided | None:
    orders, mission = grounds.orders, grounds.battle.mission
    forced = mission.forced_withdrawal if orders.withdrawal is None else orders.withdrawal
    beaten = grounds.settings.morale and grounds.memory.beaten_in is not None
    if not (forced and beaten) or orders.directs:
        return None
    return Decided(Tactic.WITHDRAW, LOST)


def _setting(grounds: Grounds) -> Decided | None:
    tactic = grounds.settings.tactic
    return Decided(tactic, "set for the whole game") if tactic else None


def _objective(grounds: Grounds) -> Decided | None:
    if grounds.task is None or grounds.orders.directs:
        return None
    role = tactic_for(grounds.task, grounds.battle)
    return role and Decided(*role)


def _situation(grounds: Grounds) -> Decided | None:
    detour = grounds.memory.postures.get(grounds.force.name)
    return Decided(detour.tactic, detour.cause) if detour else None


def _formation(grounds: Grounds) -> Decided:
    force = grounds.force
    if force.disabled_in_round is not None:
        cause = f"its formation was disabled in round {force.disabled_in_round}"
    else:
        cause = f"the opening of {force.formation}" if force.formation else "it has no formation"
    scheme = grounds.memory.schemes.get(force.name)
    if scheme and scheme.tactic == force.standing:
        cause += f", {scheme.account}"
    return Decided(force.standing, cause)


PRECEDENCE: tuple[Callable[[Grounds], Decided | None], ...] = (
    _players_orders,
    _mission_to_leave,
    _forced_withdrawal,
    _morale,
    _setting,
    _objective,
    _situation,
    _formation,
)
