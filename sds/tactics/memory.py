"""What the bot must remember between activations. It travels on the wire as versioned JSON.

The classes here are the format. A field that is added needs a default, for older memories, and in
a named tuple it goes last, because those are stored as lists.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import msgspec

from sds.battle.hexes import Hex
from sds.battle.unit import Unit
from sds.battle.words import Kind
from sds.errors import SdsError
from sds.objectives.ledger import Ledger
from sds.tactics.intent import Cargo, Hand, Scheme, Station

VERSION = 4
"""Version 3 lacks schemes, and may not say whether a building or a unit was the last target named.
Version 2 also lacks the orders to load and unload, and version 1 those to follow, to flank by a
side, to focus fire and to hold it."""
EDGES = ("N", "E", "S", "W", "NEAREST")
_ORDERS_KEPT_IF_SET = ("station", "riders", "shelling", "volley", "sliders", "quarter")


@dataclass(frozen=True, slots=True)
class Quarter:
    """Whole classes of enemy to spare or not, which include those that have yet to be seen."""

    # By name: True to spare a player's units, and False to fire on them even as they withdraw.
    players: Mapping[str, bool] = field(default_factory=dict)
    turrets: bool = False
    # Units that the mission ignores, and a player has made targets again.
    lifted: frozenset[int] = frozenset()

    def spares(self, enemy: Unit) -> bool:
        return self.players.get(enemy.owner, False) or (self.turrets and enemy.kind is Kind.TURRET)

    def hunts(self, enemy: Unit) -> bool:
        return not self.players.get(enemy.owner, True)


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
    station: Station | None = None
    riders: frozenset[int] = frozenset()
    # The hexes of a fire mission. With `volley`, each is dropped once it has been fired on.
    shelling: tuple[Hex, ...] = ()
    volley: bool = False
    # Settings that replace those of the mission's character.
    sliders: Mapping[str, int] = field(default_factory=dict)
    quarter: Quarter | None = None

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
            station=other.station,
        )

    def over(self, wider: "Orders") -> "Orders":
        """These orders, with the gaps filled from wider ones."""
        if NO_ORDERS in (self, wider):
            return wider if self == NO_ORDERS else self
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
            sliders={**wider.sliders, **self.sliders},
            quarter=self.quarter or wider.quarter,
            buildings_first=(self if self.buildings or self.attack else wider).buildings_first,
        )


NO_ORDERS = Orders()


class Posture(NamedTuple):
    """A tactic that a force is on, since which round, and why."""

    tactic: str
    since: int
    cause: str


class Contact(NamedTuple):
    """Where an enemy was last seen, and the last round in which it had changed hex."""

    x: int
    y: int
    seen: int
    stirred: int

    @property
    def hex(self) -> Hex:
        return Hex(self.x, self.y)


class Closing(NamedTuple):
    """The gap between the sides, and in how many rounds they marched toward each other."""

    hexes: int
    round: int


class Refusal(NamedTuple):
    """A kind of move that MegaMek has refused a unit, and the wider kind that it belongs to."""

    circumstances: str
    kind: str
    wider: str


class Told(NamedTuple):
    """What the team knows already: each force's tactic, and the orders that have lapsed."""

    tactics: Mapping[str, str] = {}
    lapses: tuple[str, ...] = ()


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
    # The objectives that were given in words, and the progress of all of them.
    objectives: Ledger = field(default_factory=Ledger)
    told: Told = field(default_factory=Told)
    # The round in which the side gave the battle up.
    beaten_in: int | None = None
    closing: Closing | None = None
    # The last round in which each unit had a worthwhile shot, and the bearing of its last move.
    fired: dict[int, int] = field(default_factory=dict)
    headings: dict[int, int] = field(default_factory=dict)

    def orders_of(self, unit: Unit) -> Orders:
        wider = self.force_orders.get(unit.force, NO_ORDERS).over(self.side_orders)
        return self.unit_orders.get(unit.id, NO_ORDERS).over(wider)

    def dump(self) -> str:
        stored = msgspec.to_builtins(self, order="deterministic") | {"version": VERSION}
        for name in ("refusals", "closing", "fired", "headings"):
            if not stored[name]:
                del stored[name]
        if self.objectives == Ledger():
            del stored["objectives"]
        if self.told == Told():
            del stored["told"]
        if self.beaten_in is None:
            del stored["beaten_in"]
        narrower = (*stored["force_orders"].values(), *stored["unit_orders"].values())
        for orders in (stored["side_orders"], *narrower):
            for name in _ORDERS_KEPT_IF_SET:
                if not orders[name]:
                    del orders[name]
        return json.dumps(stored, sort_keys=True, separators=(",", ":"))

    @staticmethod
    def load(text: str) -> "Memory":
        """Read what `dump` wrote. The empty string is a fresh memory."""
        if not text:
            return Memory()
        try:
            stored = json.loads(text, parse_int=_in_range)
            if (version := msgspec.convert(stored, _Header).version) > VERSION:
                raise SdsError(f"the memory is of format {version}, from a later SDS; upgrade SDS")
            return msgspec.convert(stored, Memory, str_keys=True)
        except (ValueError, msgspec.ValidationError, RecursionError) as error:
            raise SdsError(f"the memory is not one that SDS wrote ({error!s:.80})") from error


class _Header(msgspec.Struct):
    version: int


def _in_range(digits: str) -> int:
    if abs(number := int(digits)) >= 2**32:
        raise ValueError(f"{number} is out of range")
    return number
