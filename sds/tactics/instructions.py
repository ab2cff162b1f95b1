"""Takes a player's order: checks it, stores it in the memory, and words the reply."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches

from sds.battle.hexes import Hex
from sds.battle.state import Battle, Settings
from sds.battle.unit import Unit
from sds.battle.words import Feature
from sds.formations.tactic import Tactic
from sds.tactics.addressing import (
    Addressee,
    OrderError,
    addressee,
    edge_named,
    enemy_named,
    hex_named,
    words_of,
)
from sds.tactics.command import Command
from sds.tactics.memory import Memory, Orders
from sds.tactics.plays import PLAYBOOK
from sds.tactics.princess import princess_command

FORMS = {
    "TACTIC": "Plays that tactic until told otherwise.",
    "go HEX...": "Goes through the hexes in turn, then fights on.",
    "then HEX...": "Adds hexes to the route.",
    "hold [HEX]": "Takes the hex, or the ground it stands on, and stays.",
    "attack ENEMY": "Goes for that unit first. With a hex, for the building there.",
    "ignore ENEMY": "Does not attack that unit.",
    "flee [EDGE]": "Leaves the map by that edge, or by its home edge.",
    "withdrawal on|off": "Sets whether crippled units leave.",
    "resume": "Cancels the orders.",
    "status": "Reports formation, tactic and orders.",
    "help": "Lists these.",
}
_FILLERS = ("to", "by", "at", "the", "hex", "edge", "via", "then")
_MOST_WAYPOINTS = 20

CanReach = Callable[[Battle, Unit, Hex], bool]


@dataclass(frozen=True, slots=True)
class Reply:
    accepted: bool
    lines: tuple[str, ...]
    memory: Memory


def instruct(
    text: str, battle: Battle, settings: Settings, memory: Memory, can_reach: CanReach
) -> Reply:
    """Take "[FORCE or UNIT] ORDER". One that is refused leaves the memory as it was."""
    command = Command(battle, settings, copy.deepcopy(memory))
    try:
        return Reply(True, tuple(_take(words_of(text), command, can_reach)), command.memory)
    except OrderError as refusal:
        return Reply(False, (str(refusal),), memory)


def tells_plans(text: str) -> bool:
    """Whether the reply to an order would give away what the bot means to do."""
    for word in words_of(text):
        hers = None if word in _VERBS or word in PLAYBOOK else princess_command(word)
        if _VERBS.get(word) is _Desk.status or (hers and hers.name == "showBehavior"):
            return True
    return False


def _take(words: list[str], command: Command, can_reach: CanReach) -> list[str]:
    """The verb is the last one that has a known addressee before it: a name may hold a verb."""
    refusal = None
    for at in reversed(range(len(words))):
        verb, hers = words[at], princess_command(words[at])
        if verb not in _VERBS and verb not in PLAYBOOK and not hers:
            continue
        try:
            who = addressee(words[:at], command.battle)
        except OrderError as unknown:
            refusal = unknown
            continue
        desk, rest = _Desk(command, who, can_reach), words[at + 1 :]
        if verb in _VERBS:
            return _VERBS[verb](desk, [word for word in rest if word not in _FILLERS])
        if verb in PLAYBOOK:
            return desk.tactic([verb, *rest])
        if hers and hers.orders:
            orders = ([*words[:at], *order.split()] for order in hers.orders(rest))
            return [line for order in orders for line in _take(order, command, can_reach)]
        raise OrderError(hers.meaning if hers else "")
    near = [m for word in words for m in get_close_matches(word, [*_VERBS, *PLAYBOOK], 1, 0.7)]
    guess = f" Did you mean '{near[0]}'?" if near else ""
    raise refusal or OrderError(f"I do not know that order.{guess} 'help' lists them.")


class _Desk:
    """Writes one order into the memory. A newer order to many overrides an older one to few."""

    def __init__(self, command: Command, who: Addressee, can_reach: CanReach) -> None:
        self.command, self.who, self.can_reach = command, who, can_reach
        self.battle, self.memory = command.battle, command.memory
        self.units = [unit for unit in who.units if unit.in_play]

    def tactic(self, words: Sequence[str]) -> list[str]:
        if not words or words[0] not in PLAYBOOK:
            raise OrderError(f"The tactics are {', '.join(PLAYBOOK)}.")
        tactic = words[0]
        if tactic == Tactic.WITHDRAW:
            return self.flee([word for word in words[1:] if word not in _FILLERS])
        if tactic == Tactic.CONTROL:
            return self.hold([word for word in words[1:] if word not in _FILLERS])
        if words[1:]:
            raise OrderError(f"Write '{tactic}' alone. 'attack' names a target, and 'go' a hex.")
        self._direct(Orders(tactic=tactic))
        return [f"{self.who.name} will {tactic}."]

    def go(
        self, words: Sequence[str], hold: bool = False, before: tuple[Hex, ...] = ()
    ) -> list[str]:
        route = (*before, *(hex_named(word, self.battle) for word in words))
        if not words or len(route) > _MOST_WAYPOINTS:
            raise OrderError(f"Name 1 to {_MOST_WAYPOINTS} hexes, as in 'go 0712'.")
        barred = {
            unit: place
            for place in reversed(route)
            for unit in self.units
            if not self.can_reach(self.battle, unit, place)
        }
        excuses = [f"{unit.name} has no way to {place}." for unit, place in barred.items()]
        if barred and len(barred) == len(self.units):
            raise OrderError(" ".join(excuses[:4]))
        self._direct(Orders(waypoints=route, hold=hold))
        places = ", then ".join(map(str, route))
        return [f"{self.who.name} will {'hold' if hold else 'go to'} {places}.", *excuses[:4]]

    def then(self, words: Sequence[str]) -> list[str]:
        return self.go(words, before=self._orders().waypoints)

    def hold(self, words: Sequence[str]) -> list[str]:
        if [word for word in words if word not in ("here", "position")]:
            return self.go(words, hold=True)
        self._direct(Orders(tactic=Tactic.CONTROL))
        for unit in self.units:
            if unit.on_board:
                old = self.memory.unit_orders.get(unit.id, Orders())
                self.memory.unit_orders[unit.id] = replace(old, waypoints=(unit.at.hex,), hold=True)
        return [f"{self.who.name} will hold its ground."]

    def flee(self, words: Sequence[str]) -> list[str]:
        edge = edge_named(words[0]) if words else self.command.home_edge()
        stuck = [
            u for u in self.units if u.on_board and not (u.mobility.cool_walk or u.mobility.jump)
        ]
        excuses = [f"{unit.name} cannot move." for unit in stuck[:4]]
        if stuck and len(stuck) == len(self.units):
            raise OrderError(" ".join(excuses))
        self._direct(Orders(flee=edge))
        return [f"{self.who.name} will leave by the edge {edge}.", *excuses]

    def attack(self, words: Sequence[str]) -> list[str]:
        if len(words) == 1 and len(words[0]) in (4, 6) and words[0].isdecimal():
            place = hex_named(words[0], self.battle)
            if self.battle.board[place].find(Feature.BUILDING):
                self._change(lambda o: replace(o, buildings=tuple(sorted({*o.buildings, place}))))
                return [f"{self.who.name} will attack the building in {place}."]
            there = [enemy for enemy in self.battle.enemies if enemy.at.hex == place]
            if not there:
                raise OrderError(f"There is no building and no enemy in {place}.")
            words = [str(there[0].id)]
        enemy = enemy_named(words, self.battle)
        self._change(
            lambda o: replace(o, attack=o.attack | {enemy.id}, ignore=o.ignore - {enemy.id})
        )
        return [f"{self.who.name} will attack {enemy.name} first."]

    def ignore(self, words: Sequence[str]) -> list[str]:
        enemy = enemy_named(words, self.battle)
        self._change(
            lambda o: replace(o, attack=o.attack - {enemy.id}, ignore=o.ignore | {enemy.id})
        )
        return [f"{self.who.name} will ignore {enemy.name}."]

    def withdrawal(self, words: Sequence[str]) -> list[str]:
        if list(words) not in (["on"], ["off"]):
            raise OrderError("Write 'withdrawal on' or 'withdrawal off'.")
        self._change(lambda orders: replace(orders, withdrawal=words[0] == "on"))
        return [
            f"{self.who.name} will {'leave' if words[0] == 'on' else 'fight on'} once crippled."
        ]

    def resume(self, _: Sequence[str]) -> list[str]:
        self._change(lambda _: Orders())
        wider = self.memory.side_orders != Orders() or (
            self.who.unit is not None
            and self.memory.force_orders.get(self.units[0].force, Orders()) != Orders()
        )
        return [
            f"{self.who.name} {'is back under the wider orders' if wider else 'has no orders'}."
        ]

    def status(self, _: Sequence[str]) -> list[str]:
        lines = []
        for force in self.command.statuses():
            members = [unit for unit in self.who.units if unit.force == force.name]
            if not members:
                continue
            left = sum(self.battle.by_id[number].in_play for number in force.units)
            orders = self.memory.force_orders.get(force.name, Orders()).over(
                self.memory.side_orders
            )
            lines.append(
                f"{force.name} ({force.formation or 'no formation'}, {left} of {len(force.units)} "
                f"left): {force.tactic}; {force.cause}{self._describe(orders)}."
            )
            for unit in members:
                own = self._describe(self.memory.unit_orders.get(unit.id, Orders()))
                if unit.in_play and (own or self.who.unit is not None):
                    tactic = self.command.intent(unit).tactic
                    lines.append(f"{unit.name} (id {unit.id}): {tactic}{own}.")
        return lines or ["I have no forces."]

    def help(self, _: Sequence[str]) -> list[str]:
        return [
            f"Write my name, a colon, a force or unit if not all, then: {', '.join(FORMS)}.",
            f"The tactics are {', '.join(PLAYBOOK)}.",
        ]

    def _describe(self, orders: Orders) -> str:
        def names(numbers: frozenset[int]) -> list[str]:
            known = (self.battle.by_id.get(number) for number in sorted(numbers))
            return [unit.name for unit in known if unit and unit.in_play]

        parts = {
            "holding" if orders.hold else "going to": list(map(str, orders.waypoints)),
            "fleeing by": [orders.flee] if orders.flee else [],
            "attacking": [*names(orders.attack), *map(str, orders.buildings)],
            "ignoring": names(orders.ignore),
        }
        return "".join(f"; {verb} {', '.join(what)}" for verb, what in parts.items() if what)

    def _orders(self) -> Orders:
        if self.who.unit is not None:
            return self.memory.unit_orders.get(self.who.unit, Orders())
        if self.who.force is not None:
            return self.memory.force_orders.get(self.who.force, Orders())
        return self.memory.side_orders

    def _direct(self, new: Orders) -> None:
        """Set where the addressee goes and how it fights, and let those within it follow."""

        def directed(by: Orders) -> Callable[[Orders], Orders]:
            return lambda old: replace(
                old, tactic=by.tactic, waypoints=by.waypoints, hold=by.hold, flee=by.flee
            )

        self._change(directed(new), directed(Orders()))

    def _change(
        self, change: Callable[[Orders], Orders], within: Callable[[Orders], Orders] | None = None
    ) -> None:
        if not self.units:
            raise OrderError(f"{self.who.name} is out of the game.")
        memory, changed, within = self.memory, change(self._orders()), within or change
        for unit in self.who.units:
            if unit.id in memory.unit_orders:
                memory.unit_orders[unit.id] = within(memory.unit_orders[unit.id])
        if self.who.unit is not None:
            memory.unit_orders[self.who.unit] = changed
        elif self.who.force is not None:
            memory.force_orders[self.who.force] = changed
        else:
            memory.force_orders = {name: within(old) for name, old in memory.force_orders.items()}
            memory.side_orders = changed


_VERBS: dict[str, Callable[[_Desk, Sequence[str]], list[str]]] = {
    "tactic": _Desk.tactic,
    "go": _Desk.go,
    "goto": _Desk.go,
    "move": _Desk.go,
    "then": _Desk.then,
    "hold": _Desk.hold,
    "attack": _Desk.attack,
    "ignore": _Desk.ignore,
    "flee": _Desk.flee,
    "retreat": _Desk.flee,
    "withdrawal": _Desk.withdrawal,
    "resume": _Desk.resume,
    "cancel": _Desk.resume,
    "status": _Desk.status,
    "report": _Desk.status,
    "help": _Desk.help,
}
