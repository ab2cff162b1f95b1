"""Checks one order, writes it into the memory, and words the reply."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from sds.battle.hexes import Hex
from sds.battle.naming import hex_named
from sds.battle.unit import Unit
from sds.tactics import obedience
from sds.tactics.addressing import Addressee, OrderError, enemies_named, friends_named
from sds.tactics.command import Command
from sds.tactics.memory import NO_ORDERS, Orders
from sds.tactics.obedience import Objection, Pathfinder
from sds.tactics.orders.grammar import Said

Change = Callable[[Orders], Orders]
Deed = Callable[["Desk", Said], list[str]]

DEEDS: dict[str, Deed] = {}
"""What carries out each kind of order, by the name that the grammar gives it."""


def deed(take: Deed) -> Deed:
    DEEDS[take.__name__] = take
    return take


class Desk:
    """Takes orders for one addressee. A newer order to many overrides an older one to few."""

    def __init__(
        self, command: Command, who: Addressee, pathfinder: Pathfinder, sender: str
    ) -> None:
        self.command, self.who, self.pathfinder, self.sender = command, who, pathfinder, sender
        self.battle, self.memory = command.battle, command.memory
        self.directed: list[Unit] = []
        """The units that this desk has told where to go or how to fight."""

    @property
    def units(self) -> list[Unit]:
        return [unit for unit in self.who.units if unit.in_play]

    def places(self, said: Said) -> tuple[Hex, ...]:
        board = self.battle.board
        if said["CENTRE"]:
            return (Hex(board.width // 2, board.height // 2),)
        return tuple(hex_named(word, board) for word in said.hexes)

    def enemies(self, words: Sequence[str]) -> list[Unit]:
        return enemies_named(words, self.battle, self.units)

    def friends(self, words: Sequence[str]) -> list[Unit]:
        return friends_named(words, self.battle, self.sender)

    def narrow(self, fit: Sequence[Unit], otherwise: str) -> None:
        """Leave the order to those that it suits, such as the carriers. The rest need no excuse."""
        self.require_units()
        if not fit:
            raise OrderError(otherwise)
        self.who = Addressee.singly(fit)

    def post(
        self, new: Orders, post: Callable[[Unit], Hex], what: str, *objections: Objection
    ) -> list[str]:
        """Send each unit to a hex of its own."""
        reply = self.direct(Orders(tactic=new.tactic), what, *objections)
        for unit in self.directed:
            if unit.on_board:
                old = self.memory.unit_orders.get(unit.id, NO_ORDERS)
                self.memory.unit_orders[unit.id] = replace(
                    old, waypoints=(post(unit),), hold=new.hold
                )
        return reply

    def aim(self, change: Change, what: str) -> list[str]:
        """An order to shoot, which ends any holding of fire and any fire mission."""
        return self.order(
            lambda old: change(replace(old, hold_fire=False, shelling=(), volley=False)),
            what,
            [obedience.princess_fires, obedience.cannot_attack],
        )

    def direct(self, new: Orders, what: str, *objections: Objection) -> list[str]:
        """Set where the addressee goes and how it fights, and let those within it follow."""

        def withdrawing(unit: Unit) -> str | None:
            return None if new.flee else obedience.must_leave(self.command, unit)

        objections = (obedience.princess_moves, withdrawing, *objections)
        reply = self.order(
            lambda old: old.directed_by(new),
            what,
            objections,
            within=lambda old: old.directed_by(NO_ORDERS),
        )
        excused = obedience.reasons(self.units, objections)
        self.directed = [unit for unit in self.units if unit not in excused]
        return reply

    def order(
        self,
        change: Change,
        what: str,
        objections: Sequence[Objection] = (),
        within: Change | None = None,
    ) -> list[str]:
        """Acknowledge an order for those that will obey it, and name each that will not."""
        self.require_units()
        excused = obedience.reasons(self.units, objections)
        if len(excused) == len(self.units):
            raise OrderError(obedience.excuses(excused))
        news = {
            unit: reason
            for unit, reason in excused.items()
            if unit in self.who.singles or not obedience.goes_without_saying(unit, reason)
        }
        idle = [f for f in self.who.forces if all(u in excused for u in self.units if u.force == f)]
        news |= {unit: reason for unit, reason in excused.items() if unit.force in idle}
        self.who = self.who.without(excused, idle)
        self.change(change, within or change)
        some = any(unit in news for unit in self.who.units)
        reply = f"{self.who.name} will {what}{', but not every unit can' * some}."
        return [f"{reply} {obedience.excuses(news)}".strip()]

    def require_units(self) -> None:
        if not self.units:
            raise OrderError(f"{self.who.name} is out of the game.")

    def standing_orders(self) -> list[Orders]:
        memory, who = self.memory, self.who
        return [
            *(memory.force_orders.get(force, NO_ORDERS) for force in who.forces),
            *(memory.unit_orders.get(unit.id, NO_ORDERS) for unit in who.singles),
        ] or [memory.side_orders]

    def change(self, change: Change, within: Change) -> None:
        """Change the addressee's orders, and by `within` any narrower ones inside it."""
        memory, who = self.memory, self.who
        for unit in who.units:
            if unit in who.singles:
                memory.unit_orders[unit.id] = change(memory.unit_orders.get(unit.id, NO_ORDERS))
            elif unit.id in memory.unit_orders:
                memory.unit_orders[unit.id] = within(memory.unit_orders[unit.id])
        for force in who.forces:
            memory.force_orders[force] = change(memory.force_orders.get(force, NO_ORDERS))
        if who.everyone:
            memory.force_orders = {name: within(old) for name, old in memory.force_orders.items()}
            memory.side_orders = change(memory.side_orders)
