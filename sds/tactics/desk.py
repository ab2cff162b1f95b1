"""Checks one order, writes it into the memory, and words the reply."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from sds.battle.hexes import Hex, middle
from sds.battle.unit import Unit
from sds.battle.words import Feature, Trait
from sds.formations.tactic import Tactic
from sds.phrases import series
from sds.tactics import obedience
from sds.tactics.addressing import (
    Addressee,
    OrderError,
    edge_named,
    enemies_named,
    friends_named,
    hex_named,
    is_hex,
)
from sds.tactics.command import Command
from sds.tactics.ground import enemy_ground
from sds.tactics.intent import Cargo, Hand
from sds.tactics.memory import Orders
from sds.tactics.obedience import Objection, Pathfinder
from sds.tactics.plays import PLAYBOOK

_MOST_WAYPOINTS = 20
_MOST_EXCUSES = 6
_FALLING_BACK = 6  # hexes
_NO_EDGE = ("5", "none")  # as Princess has it
_COMPASS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}

_Change = Callable[[Orders], Orders]


class Desk:
    """Each public method takes the words after one kind of order. A newer order to many
    overrides an older one to few."""

    def __init__(
        self, command: Command, who: Addressee, pathfinder: Pathfinder, sender: str
    ) -> None:
        self.command, self.who, self.pathfinder, self.sender = command, who, pathfinder, sender
        self.battle, self.memory = command.battle, command.memory
        self.units = [unit for unit in who.units if unit.in_play]

    def tactic(self, words: Sequence[str]) -> list[str]:
        tactic, *rest = words or [""]
        if tactic not in PLAYBOOK:
            raise OrderError(f"The tactics are {', '.join(PLAYBOOK)}.")
        with_arguments: dict[str, Callable[[Sequence[str]], list[str]]] = {
            Tactic.WITHDRAW: self.flee,
            Tactic.CONTROL: self.hold,
            Tactic.FLANK: self.flank,
        }
        if tactic in with_arguments:
            return with_arguments[tactic](rest)
        if rest:
            raise OrderError(f"Write '{tactic}' alone. 'attack' names a target, and 'go' a hex.")
        return self._direct(Orders(tactic=tactic), tactic)

    def flank(self, words: Sequence[str]) -> list[str]:
        hands = [word for word in words if word not in ("side", "flank")]
        if hands and " ".join(hands) not in tuple(Hand):
            raise OrderError("Write 'flank', 'flank left' or 'flank right'.")
        hand = Hand(*hands) if hands else None
        orders = Orders(tactic=Tactic.FLANK, flank=hand)
        return self._direct(orders, f"flank {hand or ''}".strip(), obedience.cannot_move)

    def go(
        self, words: Sequence[str], hold: bool = False, before: tuple[Hex, ...] = ()
    ) -> list[str]:
        route = (*before, *(hex_named(word, self.battle) for word in words if word != "and"))
        if not words or len(route) > _MOST_WAYPOINTS:
            raise OrderError(f"Name 1 to {_MOST_WAYPOINTS} hexes, as in 'go 0712'.")
        deed = f"{'hold' if hold else 'go to'} {', then '.join(map(str, route))}"

        def no_way(unit: Unit) -> str | None:
            barred = (at for at in route if not self.pathfinder.can_reach(self.battle, unit, at))
            return next((f"has no way to {place}" for place in barred), None)

        return self._direct(Orders(waypoints=route, hold=hold), deed, no_way)

    def then(self, words: Sequence[str]) -> list[str]:
        routes = {orders.waypoints for orders in self._standing_orders()}
        if len(routes) > 1:
            raise OrderError("They have different routes. Add to each by itself, or use 'go'.")
        return self.go(words, before=next(iter(routes)))

    def hold(self, words: Sequence[str]) -> list[str]:
        if places := [word for word in words if word not in ("here", "position", "ground", "put")]:
            return self.go(places, hold=True)
        return self._post(lambda unit: unit.at.hex, "hold its ground")

    def fall_back(self, words: Sequence[str]) -> list[str]:
        if words:
            return self.go(words, hold=True)
        return self._post(self._refuge, "fall back", obedience.cannot_move)

    def follow(self, words: Sequence[str], escort: bool = False) -> list[str]:
        leaders = friends_named(words, self.battle, self.sender)
        if all(unit in leaders for unit in self.units) and self.units:
            raise OrderError("A unit cannot follow itself. Name another friend.")
        whom = "you" if list(words) in (["me"], ["us"]) else series([u.name for u in leaders])
        orders = Orders(follow=frozenset(unit.id for unit in leaders), escort=escort)
        deed = f"{'escort' if escort else 'follow'} {whom}"
        return self._direct(orders, deed, obedience.cannot_move)

    def escort(self, words: Sequence[str]) -> list[str]:
        return self.follow(words, escort=True)

    def flee(self, words: Sequence[str]) -> list[str]:
        if " ".join(words) in _NO_EDGE:
            return self._call_off_retreat()
        edge = edge_named(" ".join(words)) if words else self.command.home_edge()

        def trapped(unit: Unit) -> str | None:
            free = self.pathfinder.can_leave(self.battle, unit, edge)
            return None if free else "has no way to that edge"

        deed = f"leave by the edge {edge}"
        return self._direct(Orders(flee=edge), deed, obedience.cannot_move, trapped)

    def _call_off_retreat(self) -> list[str]:
        """Other orders stand. Only a tactic outranks the mission, or a wider order to flee."""
        self._require_units()

        def stay(old: Orders) -> Orders:
            return replace(old, flee=None)

        self._change(stay, stay)
        if any(map(self.command.is_retreating, self.units)):
            return self.tactic([Tactic.ENGAGE])
        return [f"{self.who.name} will not retreat."]

    def attack(self, words: Sequence[str]) -> list[str]:
        if building := self._building(words):
            return self._aim(
                lambda old: replace(
                    old, buildings=tuple(sorted({*old.buildings, building})), buildings_first=True
                ),
                f"attack the building in {building}",
            )
        enemies = enemies_named(words, self.battle)
        ids = {enemy.id for enemy in enemies}
        return self._aim(
            lambda old: replace(
                old,
                attack=old.attack | ids,
                ignore=old.ignore - ids,
                focus=None,
                buildings_first=False,
            ),
            f"attack {series([enemy.name for enemy in enemies])} first",
        )

    def focus(self, words: Sequence[str]) -> list[str]:
        if self._building(words):
            return self.attack(words)
        enemy, *others = enemies_named(words, self.battle)
        if others:
            raise OrderError("Fire can be focused on one enemy. 'attack' takes several.")
        only = frozenset({enemy.id})
        return self._aim(
            lambda old: replace(
                old, attack=only, ignore=old.ignore - only, focus=enemy.id, buildings_first=False
            ),
            f"focus fire on {enemy.name}",
        )

    def ignore(self, words: Sequence[str]) -> list[str]:
        enemies = enemies_named(words, self.battle)
        ids = {enemy.id for enemy in enemies}
        return self._order(
            lambda old: replace(old, attack=old.attack - ids, ignore=old.ignore | ids),
            f"ignore {series([enemy.name for enemy in enemies])}",
            [obedience.princess_fires],
        )

    def hold_fire(self, words: Sequence[str]) -> list[str]:
        if words:
            return self.ignore(words)
        return self._order(
            lambda old: replace(old, hold_fire=True), "hold fire", [obedience.princess_fires]
        )

    def open_fire(self, words: Sequence[str]) -> list[str]:
        return self.attack(words) if words else self._aim(lambda old: old, "open fire")

    def load(self, words: Sequence[str]) -> list[str]:
        if [word for word in words if word not in ("up", "troops", "infantry")]:
            raise OrderError("Write 'load' alone. Each carrier takes the nearest troops that fit.")
        carriers = [unit for unit in self.units if unit.can_load]
        return self._carry(Cargo.LOAD, carriers, "has no room for any of my troops")

    def unload(self, words: Sequence[str]) -> list[str]:
        laden = {unit.carried_by for unit in self.battle.own if unit.in_play}
        carriers = [unit for unit in self.units if unit.id in laden]
        reply = self._carry(Cargo.UNLOAD, carriers, "carries nobody")
        places = [word for word in words if word not in ("troops", "infantry", "here")]
        return [*self.go(places), *reply] if places else reply

    def _carry(self, cargo: Cargo, carriers: Sequence[Unit], otherwise: str) -> list[str]:
        """An order to a force is for its carriers alone, and the rest need no excuse."""
        self._require_units()
        if not carriers and len(self.units) > 1:
            raise OrderError(f"None of those units can {cargo}.")
        self.units = [*dict.fromkeys((*carriers, *self.who.singles))] or self.units
        self.who = Addressee(tuple(self.units), singles=tuple(self.units))
        objections = [obedience.princess_moves, lambda u: None if u in carriers else otherwise]
        return self._order(lambda old: replace(old, cargo=cargo), cargo, objections)

    def withdrawal(self, words: Sequence[str]) -> list[str]:
        if list(words) not in (["on"], ["off"]):
            raise OrderError("Write 'withdrawal on' or 'withdrawal off'.")
        leaves = "on" in words
        return self._order(
            lambda old: replace(old, withdrawal=leaves),
            f"{'leave' if leaves else 'fight on'} once crippled",
            [obedience.princess_moves],
        )

    def resume(self, _: Sequence[str]) -> list[str]:
        self._require_units()
        self._change(lambda _: Orders(), lambda _: Orders())
        wider = [self.memory.force_orders.get(unit.force, Orders()) for unit in self.who.singles]
        bound = any(orders != Orders() for orders in (self.memory.side_orders, *wider))
        several = len(self.who.forces) + len(self.who.singles) > 1
        is_, has = ("are", "have") if several else ("is", "has")
        state = f"{is_} back under the wider orders" if bound else f"{has} no orders"
        reply = [f"{self.who.name} {state}."]
        if self.battle.mission.destination_edge and not bound:
            reply.append("The mission is still to leave the map. Say 'engage' to fight instead.")
        return reply

    def _building(self, words: Sequence[str]) -> Hex | None:
        places = [hex_named(word, self.battle) for word in words if is_hex(word)]
        return next((at for at in places if self.battle.board[at].find(Feature.BUILDING)), None)

    def _refuge(self, unit: Unit) -> Hex:
        """The farthest hex on the way home that a unit can reach, within a short retreat."""
        start, enemies = unit.at.hex, self.battle.combatants
        threat = middle([e.at.hex for e in enemies]) if enemies else enemy_ground(self.battle)
        across, down = _COMPASS.get(self.command.home_edge()) or (
            start.x - threat.x,
            start.y - threat.y,
        )
        length = max(abs(across), abs(down), 1)
        for hexes in range(_FALLING_BACK, 0, -1):
            place = Hex(
                start.x + round(across * hexes / length), start.y + round(down * hexes / length)
            )
            if place in self.battle.board and self.pathfinder.can_reach(self.battle, unit, place):
                return place
        return start

    def _post(self, post: Callable[[Unit], Hex], deed: str, *objections: Objection) -> list[str]:
        """Have each unit hold a hex of its own."""
        reply = self._direct(Orders(tactic=Tactic.CONTROL), deed, *objections)
        for unit in self.units:
            if unit.on_board:
                old = self.memory.unit_orders.get(unit.id, Orders())
                self.memory.unit_orders[unit.id] = replace(old, waypoints=(post(unit),), hold=True)
        return reply

    def _aim(self, change: _Change, deed: str) -> list[str]:
        """An order to shoot, which ends any holding of fire."""
        return self._order(
            lambda old: replace(change(old), hold_fire=False),
            deed,
            [obedience.princess_fires, obedience.cannot_attack],
        )

    def _direct(self, new: Orders, deed: str, *objections: Objection) -> list[str]:
        """Set where the addressee goes and how it fights, and let those within it follow."""

        def withdrawing(unit: Unit) -> str | None:
            if new.flee or not self.command.is_withdrawing(unit):
                return None
            if Trait.WITHDRAWING in unit.traits:
                return "must leave, by the game master's order"
            return "is crippled and must leave, unless you say 'withdrawal off'"

        return self._order(
            lambda old: old.directed_by(new),
            deed,
            [obedience.princess_moves, withdrawing, *objections],
            within=lambda old: old.directed_by(Orders()),
        )

    def _order(
        self,
        change: _Change,
        deed: str,
        objections: Sequence[Objection],
        within: _Change | None = None,
    ) -> list[str]:
        """Acknowledge an order for those that will obey it, and name each that will not."""
        self._require_units()
        excused = obedience.excuses(self.units, objections)
        excuses = list(excused.values())[:_MOST_EXCUSES]
        if more := len(excused) - len(excuses):
            excuses.append(f"{more} more will not obey either.")
        if len(excused) == len(self.units):
            raise OrderError(" ".join(excuses))
        self.who = self.who.without(excused)
        self._change(change, within or change)
        some = any(unit in excused for unit in self.who.units)
        return [f"{self.who.name} will {deed}{', but not every unit can' * some}.", *excuses]

    def _require_units(self) -> None:
        if not self.units:
            raise OrderError(f"{self.who.name} is out of the game.")

    def _standing_orders(self) -> list[Orders]:
        memory, who = self.memory, self.who
        return [
            *(memory.force_orders.get(force, Orders()) for force in who.forces),
            *(memory.unit_orders.get(unit.id, Orders()) for unit in who.singles),
        ] or [memory.side_orders]

    def _change(self, change: _Change, within: _Change) -> None:
        memory, who = self.memory, self.who
        for unit in who.units:
            if unit in who.singles:
                memory.unit_orders[unit.id] = change(memory.unit_orders.get(unit.id, Orders()))
            elif unit.id in memory.unit_orders:
                memory.unit_orders[unit.id] = within(memory.unit_orders[unit.id])
        for force in who.forces:
            memory.force_orders[force] = change(memory.force_orders.get(force, Orders()))
        if who.everyone:
            memory.force_orders = {name: within(old) for name, old in memory.force_orders.items()}
            memory.side_orders = change(memory.side_orders)
