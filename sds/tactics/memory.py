"""What the bot must remember between activations. It travels on the wire as versioned JSON."""

import json
from dataclasses import astuple, dataclass, field, replace
from typing import Any

from sds.battle.hexes import Hex
from sds.errors import SdsError
from sds.tactics.intent import Cargo, Hand, Scheme
from sds.tactics.plays import PLAYBOOK

VERSION = 4
"""Version 3 lacks schemes, and may not say whether a building or a unit was the last target named.
Version 2 also lacks the orders to load and unload, and version 1 those to follow, to flank by a
side, to focus fire and to hold it."""
EDGES = ("N", "E", "S", "W", "NEAREST")


@dataclass(frozen=True, slots=True)
class Orders:
    """A player's standing orders to the side, a force or one unit; the narrowest outranks the rest.

    `waypoints` are visited in turn. With `hold` the last is kept; otherwise the order ends there.
    `flee` is one of EDGES. Fleeing outranks waypoints, and waypoints outrank the tactic.
    """

    tactic: str | None = None
    waypoints: tuple[Hex, ...] = ()
    hold: bool = False
    flee: str | None = None
    attack: frozenset[int] = frozenset()
    ignore: frozenset[int] = frozenset()
    buildings: tuple[Hex, ...] = ()
    # Overrides the mission's forced withdrawal.
    withdrawal: bool | None = None
    # Friends to keep near, or with `escort` to keep in front of.
    follow: frozenset[int] = frozenset()
    escort: bool = False
    flank: Hand | None = None
    focus: int | None = None
    hold_fire: bool | None = None
    cargo: Cargo | None = None
    # Whether the last target named was a building, which then outranks any unit.
    buildings_first: bool = False

    @property
    def directs(self) -> bool:
        """Whether these orders say where to go or how to fight."""
        return bool(self.flee or self.waypoints or self.follow or self.tactic)

    def directed_by(self, other: "Orders") -> "Orders":
        """These orders, with another's say on where to go and how to fight."""
        return replace(
            self,
            tactic=other.tactic,
            waypoints=other.waypoints,
            hold=other.hold,
            flee=other.flee,
            follow=other.follow,
            escort=other.escort,
            flank=other.flank,
        )

    def over(self, wider: "Orders") -> "Orders":
        """These orders, with the gaps filled from wider ones."""
        if self is NO_ORDERS or wider is NO_ORDERS:
            return wider if self is NO_ORDERS else self
        return replace(
            self.directed_by(self if self.directs else wider),
            tactic=self.tactic or wider.tactic,
            attack=self.attack | (wider.attack - self.ignore),
            ignore=self.ignore | (wider.ignore - self.attack),
            buildings=self.buildings or wider.buildings,
            withdrawal=wider.withdrawal if self.withdrawal is None else self.withdrawal,
            focus=self.focus if self.attack else wider.focus,
            hold_fire=wider.hold_fire if self.hold_fire is None else self.hold_fire,
            cargo=self.cargo or wider.cargo,
            buildings_first=(self if self.buildings or self.attack else wider).buildings_first,
        )


NO_ORDERS = Orders()


@dataclass(frozen=True, slots=True)
class Posture:
    """A tactic that a force is on, since which round, and why."""

    tactic: str
    since: int
    cause: str


@dataclass(frozen=True, slots=True)
class Contact:
    """Where an enemy was last seen, and the last round in which it had changed hex."""

    hex: Hex
    seen: int
    stirred: int


@dataclass(frozen=True, slots=True)
class Refusal:
    """A kind of move that MegaMek has refused a unit, and the wider kind that it belongs to."""

    circumstances: str
    kind: str
    wider: str


@dataclass(slots=True)
class Memory:
    force_orders: dict[str, Orders] = field(default_factory=dict)
    unit_orders: dict[int, Orders] = field(default_factory=dict)
    # The forces that a situation has taken off their standing tactic.
    postures: dict[str, Posture] = field(default_factory=dict)
    contacts: dict[int, Contact] = field(default_factory=dict)
    # The last round in which each force fired or struck.
    fought: dict[str, int] = field(default_factory=dict)
    # The round in which each force may next leave its standing tactic by its own choice.
    settled_until: dict[str, int] = field(default_factory=dict)
    # The last round in which each sector of the map was searched, under double blind.
    searched: dict[int, int] = field(default_factory=dict)
    # The round for which the postures were last reviewed.
    reviewed: int = -1
    side_orders: Orders = NO_ORDERS
    schemes: dict[str, Scheme] = field(default_factory=dict)
    # The schemes of units that were given a tactic apart from their force.
    unit_schemes: dict[int, Scheme] = field(default_factory=dict)
    refusals: dict[int, tuple[Refusal, ...]] = field(default_factory=dict)

    def dump(self) -> str:
        refusals = {k: list(map(astuple, v)) for k, v in self.refusals.items()}
        return json.dumps(
            {
                "version": VERSION,
                "force_orders": {k: _dump_orders(v) for k, v in self.force_orders.items()},
                "unit_orders": {k: _dump_orders(v) for k, v in self.unit_orders.items()},
                "postures": {k: [v.tactic, v.since, v.cause] for k, v in self.postures.items()},
                "contacts": {k: [*v.hex, v.seen, v.stirred] for k, v in self.contacts.items()},
                "fought": self.fought,
                "settled_until": self.settled_until,
                "searched": self.searched,
                "reviewed": self.reviewed,
                "side_orders": _dump_orders(self.side_orders),
                "schemes": {k: _dump_scheme(v) for k, v in self.schemes.items()},
                "unit_schemes": {k: _dump_scheme(v) for k, v in self.unit_schemes.items()},
                **({"refusals": refusals} if refusals else {}),
            },
            sort_keys=True,
            separators=(",", ":"),
        )

    @staticmethod
    def load(text: str) -> "Memory":
        """Read what `dump` wrote. The empty string is a fresh memory."""
        if not text:
            return Memory()
        try:
            stored = json.loads(text)
            if _whole(stored["version"]) > VERSION:
                raise SdsError(
                    f"the memory is of format {stored['version']}, from a later SDS; upgrade SDS"
                )
            return Memory(
                {k: _load_orders(v) for k, v in stored["force_orders"].items()},
                {int(k): _load_orders(v) for k, v in stored["unit_orders"].items()},
                {
                    k: Posture(_tactic(tactic), _whole(since), str(cause))
                    for k, (tactic, since, cause) in stored["postures"].items()
                },
                {
                    int(k): Contact(Hex(_whole(x), _whole(y)), _whole(seen), _whole(stirred))
                    for k, (x, y, seen, stirred) in stored["contacts"].items()
                },
                {k: _whole(v) for k, v in stored["fought"].items()},
                {k: _whole(v) for k, v in stored["settled_until"].items()},
                {int(k): _whole(v) for k, v in stored["searched"].items()},
                _whole(stored["reviewed"]),
                _load_orders(stored["side_orders"]),
                {k: _load_scheme(v) for k, v in stored.get("schemes", {}).items()},
                {int(k): _load_scheme(v) for k, v in stored.get("unit_schemes", {}).items()},
                {
                    int(k): tuple(Refusal(*map(str, refusal)) for refusal in v)
                    for k, v in stored.get("refusals", {}).items()
                },
            )
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise SdsError(f"the memory is not one that SDS wrote ({error!r:.80})") from error


def _whole(value: object) -> int:
    if not isinstance(value, int) or abs(value) >= 2**32:
        raise ValueError(f"{value!r} is not a whole number in range")
    return value


def _tactic(name: str) -> str:
    if name not in PLAYBOOK:
        raise ValueError(f"{name!r} is not a tactic")
    return name


def _dump_scheme(scheme: Scheme) -> list[object]:
    return [scheme.tactic, scheme.since, scheme.account, scheme.posts, scheme.spotter, scheme.route]


def _load_scheme(stored: list[Any]) -> Scheme:
    tactic, since, account, posts, spotter, route = stored
    return Scheme(
        _tactic(tactic),
        _whole(since),
        str(account),
        {int(unit): Hex(_whole(x), _whole(y)) for unit, (x, y) in posts.items()},
        None if spotter is None else _whole(spotter),
        tuple(Hex(_whole(x), _whole(y)) for x, y in route),
    )


def _dump_orders(orders: Orders) -> dict[str, object]:
    return {
        "tactic": orders.tactic,
        "waypoints": orders.waypoints,
        "hold": orders.hold,
        "flee": orders.flee,
        "attack": sorted(orders.attack),
        "ignore": sorted(orders.ignore),
        "buildings": orders.buildings,
        "withdrawal": orders.withdrawal,
        "follow": sorted(orders.follow),
        "escort": orders.escort,
        "flank": orders.flank,
        "focus": orders.focus,
        "hold_fire": orders.hold_fire,
        "cargo": orders.cargo,
        "buildings_first": orders.buildings_first,
    }


_NO_ORDERS_STORED = json.loads(json.dumps(_dump_orders(NO_ORDERS)))


def _load_orders(stored: dict[str, Any]) -> Orders:
    if stored == _NO_ORDERS_STORED:
        return NO_ORDERS
    if stored["flee"] is not None and stored["flee"] not in EDGES:
        raise ValueError(f"{stored['flee']!r} is not an edge")
    return Orders(
        _tactic(stored["tactic"]) if stored["tactic"] else None,
        tuple(Hex(_whole(x), _whole(y)) for x, y in stored["waypoints"]),
        bool(stored["hold"]),
        stored["flee"],
        frozenset(map(_whole, stored["attack"])),
        frozenset(map(_whole, stored["ignore"])),
        tuple(Hex(_whole(x), _whole(y)) for x, y in stored["buildings"]),
        None if stored["withdrawal"] is None else bool(stored["withdrawal"]),
        frozenset(map(_whole, stored.get("follow", ()))),
        bool(stored.get("escort")),
        Hand(stored["flank"]) if stored.get("flank") else None,
        None if stored.get("focus") is None else _whole(stored["focus"]),
        None if stored.get("hold_fire") is None else bool(stored["hold_fire"]),
        Cargo(stored["cargo"]) if stored.get("cargo") else None,
        bool(stored.get("buildings_first")),
    )
