"""The answer to `status`: each force's formation, tactic and orders, in words."""

from collections.abc import Iterable, Sequence

from sds.battle.state import Battle
from sds.tactics.desk import Desk
from sds.tactics.memory import Orders


def status(desk: Desk, _: Sequence[str]) -> list[str]:
    command, battle, memory = desk.command, desk.battle, desk.memory
    lines = []
    for force in command.statuses():
        members = [unit for unit in desk.who.units if unit.force == force.name]
        if not members:
            continue
        left = sum(battle.by_id[number].in_play for number in force.units)
        orders = memory.force_orders.get(force.name, Orders()).over(memory.side_orders)
        lines.append(
            f"{force.name} ({force.formation or 'no formation'}, {left} of {len(force.units)} "
            f"left): {force.tactic}; {force.cause}{_describe(orders, battle)}."
        )
        for unit in members:
            own = _describe(memory.unit_orders.get(unit.id, Orders()), battle)
            if unit.in_play and (own or unit in desk.who.singles):
                lines.append(f"{unit.name} (id {unit.id}): {command.intent(unit).tactic}{own}.")
    return lines or ["I have no forces."]


def _describe(orders: Orders, battle: Battle) -> str:
    def names(numbers: Iterable[int]) -> list[str]:
        known = (battle.by_id.get(number) for number in sorted(numbers))
        return [unit.name for unit in known if unit and unit.in_play]

    parts: dict[str, list[str]] = {
        "holding" if orders.hold else "going to": list(map(str, orders.waypoints)),
        "escorting" if orders.escort else "following": names(orders.follow),
        "going round by the": [orders.flank] if orders.flank else [],
        "fleeing by": [orders.flee] if orders.flee else [],
        "attacking": [*names(orders.attack), *map(str, orders.buildings)],
        "ignoring": names(orders.ignore),
    }
    said = "".join(f"; {verb} {', '.join(what)}" for verb, what in parts.items() if what)
    said += f"; told to {orders.cargo}" * bool(orders.cargo)
    return said + "; holding fire" * bool(orders.hold_fire)
