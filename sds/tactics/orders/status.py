"""The answers to `status` and `help`, cut to fit MegaMek's chat box."""

import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from sds.battle.naming import EDGE_WORDS
from sds.battle.unit import Unit
from sds.phrases import series
from sds.tactics import obedience
from sds.tactics.addressing import Addressee
from sds.tactics.command import Command
from sds.tactics.intent import Cargo, Station
from sds.tactics.orders.desk import Desk, deed
from sds.tactics.orders.grammar import Said

ROWS, _ROW_LENGTH = 6, 42
"""The chat box as MegaMek first shows it. A row holds from 42 to 48 letters, by their widths."""
_HEADING = "Team Chat[{}]:  - "
_COMMON_WORDS = {"is", "standard", "light", "medium", "heavy", "assault", "attack", "hover", "tank"}


def rows(messages: Iterable[str], speaker: str) -> int:
    heading = _HEADING.format(speaker)
    return sum(len(textwrap.wrap(heading + line, _ROW_LENGTH)) for line in messages)


@deed
def status(desk: Desk, _: Said) -> list[str]:
    return lines(desk.who, desk.command)


@deed
def list_orders(_desk: Desk, _said: Said) -> list[str]:
    return [
        "Name a force, or nobody for all, then: go or hold 0712, move north, follow me, stay back, "
        "scout, charge, flank left, fall back, retreat, kill or spare Atlas, shell 0712, "
        "hold fire, unload, be careful, cancel, status."
    ]


@deed
def acknowledge(_desk: Desk, _said: Said) -> list[str]:
    return ["Understood."]


def lines(who: Addressee, command: Command, after: Sequence[str] = ()) -> list[str]:
    """The fullest account that fits in the rows which `after` leaves."""
    if not any(unit.in_play for unit in who.units):
        return ["I have no units left." if who.everyone else f"{who.name} is out of the game."]
    *longer, (shortest,) = _accounts(who, command)
    speaker = who.units[0].owner
    fitting = (account for account in longer if rows([*after, *account], speaker) <= ROWS)
    width = (ROWS - rows(after, speaker) - 1) * _ROW_LENGTH - len(_HEADING.format(speaker))
    return next(fitting, [textwrap.shorten(shortest, max(width, _ROW_LENGTH))])


def _accounts(who: Addressee, command: Command) -> Iterator[list[str]]:
    """Ever shorter accounts."""
    alive = [unit for unit in who.units if unit.in_play]
    moves = {unit: _moving(unit, command) for unit in alive}
    doing = {unit: ", ".join([moves[unit], *_firing(unit, command)]) for unit in alive}
    forces = [
        force
        for force in command.statuses()
        if force.name not in {unit.force for unit in who.singles}
        and any(unit.force == force.name for unit in alive)
    ]
    singles = [unit for unit in who.singles if unit.in_play]
    full = [f"{unit.name} (id {unit.id}){_place(unit)}: {doing[unit]}." for unit in singles]
    brief = [f"{_short(unit)}: {doing[unit]}." for unit in singles]
    bare = [f"{_short(unit)}: {moves[unit]}." for unit in singles]
    for force in forces:
        members = [unit for unit in alive if unit.force == force.name]
        count = f"{len(members)}/{len(force.units)}"
        told = force.tactic in {moves[unit] for unit in members}
        full.append(
            f"{force.name} ({force.formation or 'no formation'}, {count}): "
            f"{_grouped(members, doing)}.{f' Why: {force.cause}.' * told}"
        )
        brief.append(f"{force.name} {count}: {_grouped(members, doing)}.")
        bare.append(f"{force.name}: {_grouped(members, moves)}.")
    yield from (full, brief, [" ".join(brief)])
    fire_orders = Counter(order for unit in alive for order in _firing(unit, command))
    if shared := [order for order, units in fire_orders.items() if 2 * units > len(alive)]:
        yield [f"{' '.join(bare)} Most are {series(shared)}."]
    yield [" ".join(bare)]
    tally = Counter(moves.values()).most_common()
    yield [f"Ask each force for more. Units: {'; '.join(f'{n} {what}' for what, n in tally)}."]


def _grouped(units: Sequence[Unit], doing: dict[Unit, str]) -> str:
    """What most of them do, and then the exceptions, without the fire orders that they share."""
    groups = defaultdict(list)
    for unit in units:
        groups[doing[unit]].append(unit)
    usual, *others = sorted(groups, key=lambda what: -len(groups[what]))
    _, comma, firing = usual.partition(", ")
    exceptions = (
        f"{series(map(_short, groups[what]))} {what.removesuffix(comma + firing)}"
        for what in others
    )
    return "; ".join([usual, *exceptions])


def _moving(unit: Unit, command: Command) -> str:
    intent, orders = command.intent(unit), command.orders_for(unit)
    if obedience.princess_moves(unit):
        return "under Princess"
    if unit.carried_by is not None:
        return "aboard"
    if obedience.is_elsewhere(unit):
        return "off map"
    if not unit.on_board:
        return "yet to arrive"
    if not unit.mobile:
        return "static"
    if intent.exit:
        return f"leaving {EDGE_WORDS[intent.exit]}".replace("nearest", "the map")
    if orders.waypoints:
        own = command.memory.unit_orders.get(unit.id)
        posted = own and own.waypoints and orders.tactic and not own.tactic
        if posted:
            return "holding" if unit.at.hex == orders.waypoints[0] else "moving"
        return f"{'holding' if orders.hold else 'going to'} {orders.waypoints[-1]}"
    if orders.station:
        return "staying back" if orders.station is Station.REAR else "scouting"
    if intent.goal and (leaders := _names(orders.follow, command)):
        return f"{'escorting' if orders.escort else 'following'} {leaders}"
    return f"{intent.tactic} {intent.flank or ''}".strip()


def _firing(unit: Unit, command: Command) -> Iterator[str]:
    intent, orders = command.intent(unit), command.orders_for(unit)
    if obedience.princess_fires(unit):
        return
    laden = any(other.carried_by == unit.id and other.in_play for other in command.battle.own)
    if intent.cargo is Cargo.UNLOAD and laden:
        yield "unloading"
    elif intent.cargo is Cargo.LOAD and set(unit.can_load) & set(intent.riders or unit.can_load):
        yield "loading"
    if intent.holds_fire:
        yield "holding fire"
    elif intent.shelling:
        yield f"shelling {series(intent.shelling)}"
    elif orders.buildings_first and intent.buildings:
        yield f"attacking {series(intent.buildings)}"
    elif targets := _names(orders.attack - intent.spare, command):
        yield f"attacking {targets}"
    if spared := _names(orders.ignore, command):
        yield f"sparing {spared}"


def _names(numbers: Iterable[int], command: Command) -> str:
    known = (command.battle.by_id.get(number) for number in sorted(numbers))
    names = [_short(unit) for unit in known if unit and unit.in_play]
    return " and ".join(names) if len(names) <= 2 else f"{len(names)} units"


def _place(unit: Unit) -> str:
    return f" in {unit.at.hex}" if unit.on_board else ""


def _short(unit: Unit) -> str:
    """Its chassis, without the words that many share."""
    words = re.sub(r"[(\[].*", "", unit.name).split()
    kept = [w for w in words if w.casefold() not in _COMMON_WORDS and not re.search(r"\d", w)]
    return " ".join(kept[:2]) or unit.name
