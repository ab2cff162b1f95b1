"""Orders on where to go and which tactic to play."""

from collections.abc import Callable
from dataclasses import replace

from sds.battle.hexes import Hex
from sds.battle.naming import EDGE_WORDS, NamingError, edge_named, has_artillery
from sds.battle.unit import Unit
from sds.battle.words import Trait
from sds.formations.tactic import Tactic
from sds.phrases import series
from sds.tactics import bearings, obedience
from sds.tactics.addressing import OrderError, is_the_sender, listed
from sds.tactics.bearings import Heading
from sds.tactics.intent import Hand, Station
from sds.tactics.memory import NO_ORDERS, Orders
from sds.tactics.orders import shooting
from sds.tactics.orders.desk import Desk, deed
from sds.tactics.orders.grammar import Said
from sds.tactics.plays import PLAYBOOK

MARCH, FALLING_BACK = 8, 6  # hexes
_MOST_WAYPOINTS = 20
_NO_EDGE = 5  # as Princess has it
_HOLDING = Orders(tactic=Tactic.CONTROL, hold=True)


@deed
def go(desk: Desk, said: Said) -> list[str]:
    return _send(desk, Orders(waypoints=desk.places(said)), "go to")


@deed
def then(desk: Desk, said: Said) -> list[str]:
    standing = desk.standing_orders()
    if len({orders.waypoints for orders in standing}) > 1:
        raise OrderError("They have different routes. Add to each by itself, or use 'go'.")
    route = (*standing[0].waypoints, *desk.places(said))
    return _send(desk, Orders(standing[0].tactic, route), "go to")


@deed
def hold(desk: Desk, said: Said) -> list[str]:
    if route := desk.places(said):
        return _send(desk, Orders(waypoints=route, hold=True), "hold")
    return desk.post(_HOLDING, lambda unit: unit.at.hex, "hold position")


@deed
def reveal(desk: Desk, _: Said) -> list[str]:
    """A unit that has a hex to hold no longer lies in wait."""
    hidden = [unit for unit in desk.units if Trait.HIDDEN in unit.traits and unit.on_board]
    desk.narrow(hidden, "None of those units is hidden.")
    return desk.post(_HOLDING, lambda unit: unit.at.hex, "come out of hiding, and hold position")


def _send(desk: Desk, orders: Orders, verb: str) -> list[str]:
    route = orders.waypoints
    if len(route) > _MOST_WAYPOINTS:
        raise OrderError(f"Name 1 to {_MOST_WAYPOINTS} hexes, as in 'go 0712'.")
    return desk.direct(
        orders,
        f"{verb} {', then '.join(map(str, route))}",
        obedience.is_elsewhere,
        lambda unit: desk.pathfinder.no_way_to(desk.battle, unit, route),
    )


@deed
def march(desk: Desk, said: Said) -> list[str]:
    if said["WAY"] in ("forward", "forwards", "ahead") and said.number is None:
        return play(desk, Said("play", tactic=Tactic.ADVANCE))
    return _march(desk, said, _HOLDING, "move")


def _march(desk: Desk, said: Said, orders: Orders, verb: str) -> list[str]:
    """Each unit goes the same way, so that the force keeps its shape."""
    board, way = desk.battle.board, said["WAY"]
    heading = bearings.heading_of(way, desk.battle, desk.units)
    hexes = MARCH if said.number is None else said.number
    far = f"up to {hexes} hex{'es' * (hexes != 1)} {way}"
    if said["EDGE"]:
        hexes, far = max(board.width, board.height), f"to the {way} edge"
    what = f"{verb} {far}{' and hold there' * orders.hold}"
    return _displace(desk, orders, lambda _: heading, hexes, what)


@deed
def fall_back(desk: Desk, said: Said) -> list[str]:
    if said.hexes:
        return hold(desk, said)
    hexes = FALLING_BACK if said.number is None else said.number
    if said["WAY"]:
        return _march(desk, replace(said, number=hexes), _HOLDING, "fall back")
    home, threat = bearings.compass(desk.command.home_edge()), bearings.threat(desk.battle)
    return _displace(
        desk, _HOLDING, lambda u: home or bearings.between(threat, u.at.hex), hexes, "fall back"
    )


def _displace(
    desk: Desk, orders: Orders, heading: Callable[[Unit], Heading], hexes: int, what: str
) -> list[str]:
    """Send each unit to the farthest hex that it can reach along a line, and no two to one."""
    battle, posts = desk.battle, dict[Unit, Hex]()
    for unit in desk.units:
        if unit.on_board and unit.mobile:
            line = (heading(unit).walk(battle.board, unit.at.hex, n) for n in range(hexes, 0, -1))
            free = (place for place in dict.fromkeys(line) if place not in posts.values())
            fit = (place for place in free if desk.pathfinder.can_reach(battle, unit, place))
            posts[unit] = next(fit, unit.at.hex)

    def stuck(unit: Unit) -> str | None:
        if not unit.on_board:
            return "is not on the map yet"
        return "can go no farther that way" if hexes and posts[unit] == unit.at.hex else None

    return desk.post(orders, posts.__getitem__, what, obedience.cannot_move, stuck)


@deed
def flee(desk: Desk, said: Said) -> list[str]:
    if said.number == _NO_EDGE:
        return stand(desk, said)
    word = said["WAY"] or "nearest" * bool(said["CLOSEST"])
    word = word if said.number is None else str(said.number)
    edge = edge_named(word) if word else desk.command.home_edge()
    return desk.direct(
        Orders(flee=edge),
        f"leave by the {EDGE_WORDS[edge]} edge",
        obedience.cannot_move,
        lambda unit: desk.pathfinder.no_way_out(desk.battle, unit, edge),
    )


@deed
def stand(desk: Desk, _: Said) -> list[str]:
    """Other orders stand. Only a tactic outranks the mission, or a wider order to flee."""
    desk.require_units()

    def stay(old: Orders) -> Orders:
        return replace(old, flee=None)

    desk.change(stay, stay)
    leaving = (u for u in desk.units if not desk.command.is_withdrawing(u))
    if any(desk.command.intent(unit).exit for unit in leaving):
        return desk.direct(Orders(tactic=Tactic.ENGAGE), "not retreat, and will engage")
    return desk.order(stay, "not retreat", [lambda u: obedience.must_leave(desk.command, u)])


@deed
def follow(desk: Desk, said: Said) -> list[str]:
    return _accompany(desk, said, NO_ORDERS, "follow")


@deed
def rally(desk: Desk, said: Said) -> list[str]:
    return _accompany(desk, said, Orders(tactic=Tactic.REGROUP), "regroup on")


@deed
def escort(desk: Desk, said: Said) -> list[str]:
    return _accompany(desk, said, Orders(escort=True), "escort")


@deed
def join(desk: Desk, said: Said) -> list[str]:
    try:
        return follow(desk, said)
    except NamingError:
        return play(desk, replace(said, tactic=Tactic.ADVANCE))


def _accompany(desk: Desk, said: Said, orders: Orders, verb: str) -> list[str]:
    leaders = desk.friends(said.name)
    if desk.units and all(unit in leaders for unit in desk.units):
        raise OrderError("A unit cannot follow itself. Name another friend.")
    if not any(leader.on_board for leader in leaders):
        raise OrderError(f"{series(listed(leaders))} must be on the map for that.")
    whom = "you" if is_the_sender(said.name) else series(listed(leaders))
    orders = replace(orders, follow=frozenset(unit.id for unit in leaders))
    return desk.direct(orders, f"{verb} {whom}", obedience.cannot_move)


@deed
def stay_back(desk: Desk, said: Said) -> list[str]:
    orders = Orders(tactic=Tactic.ENGAGE, station=Station.REAR)
    if said.name:
        return _accompany(desk, said, orders, "keep behind")
    if not any(friend.mobile and friend not in desk.units for friend in desk.battle.friends):
        return keep_range(desk, said)
    return desk.direct(orders, "keep behind the rest", obedience.cannot_move)


@deed
def keep_range(desk: Desk, _: Said) -> list[str]:
    return desk.direct(Orders(tactic=Tactic.BOMBARD), "keep at long range")


@deed
def avoid(desk: Desk, said: Said) -> list[str]:
    desk.enemies(said.name)
    raise OrderError("I cannot keep away from one enemy alone. Try 'stay back' or 'keep at range'.")


@deed
def scout(desk: Desk, said: Said) -> list[str]:
    orders = Orders(tactic=Tactic.SPOT, station=Station.AHEAD)
    if said.hexes:
        return _send(desk, replace(orders, waypoints=desk.places(said)), "scout toward")
    if said["WAY"]:
        return _march(desk, said, Orders(tactic=Tactic.SPOT), "scout")
    return desk.direct(orders, "scout ahead and keep out of the fight", obedience.cannot_move)


@deed
def flank(desk: Desk, said: Said) -> list[str]:
    hand, way = None, said["WAY"]
    if way:
        left = bearings.heading_of("left", desk.battle, desk.units)
        lean = bearings.heading_of(way, desk.battle, desk.units).along(left)
        if way not in tuple(Hand) and abs(lean) <= left.along(left) ** 0.5 / 3:
            raise OrderError(f"Neither flank lies {way}. Write 'flank left' or 'flank right'.")
        hand = Hand(way) if way in tuple(Hand) else Hand.LEFT if lean > 0 else Hand.RIGHT
    targets = shooting.attack(desk, said) if said.name else []
    orders = Orders(tactic=Tactic.FLANK, flank=hand)
    return [*desk.direct(orders, f"flank {hand or ''}".strip(), obedience.cannot_move), *targets]


@deed
def play(desk: Desk, said: Said) -> list[str]:
    """A tactic, perhaps with a place, a direction or an enemy."""
    tactic, placed = said.tactic, bool(said.hexes)
    if tactic == Tactic.WITHDRAW:
        return fall_back(desk, said) if placed else flee(desk, said)
    if tactic == Tactic.FLANK and not placed:
        return flank(desk, said)
    if tactic == Tactic.CONTROL and not said.name:
        return march(desk, said) if said["WAY"] else hold(desk, said)
    if tactic in (Tactic.ENTRENCH, Tactic.REGROUP) and placed:
        return hold(desk, said)
    if tactic == Tactic.BOMBARD and placed:
        guns = any(map(has_artillery, desk.units))
        return shooting.shell(desk, said) if guns else shooting.attack_hex(desk, said)
    if tactic == Tactic.SCREEN and said.name:
        return escort(desk, said)
    if placed:
        return _send(desk, Orders(tactic, desk.places(said)), f"{tactic} to")
    if said["WAY"] not in ("", "forward", "forwards", "ahead") or said.number is not None:
        return _march(desk, said, Orders(tactic=tactic), tactic)
    if said.name and tactic in (Tactic.CONTROL, Tactic.ENTRENCH, Tactic.REGROUP, Tactic.BREAK):
        raise NamingError(f"Write '{tactic}' alone, or with a hex.")
    targets = shooting.attack(desk, said) if said.name else []
    return [*desk.direct(Orders(tactic=tactic), tactic), *targets]


@deed
def assail(desk: Desk, said: Said) -> list[str]:
    desk.aim(lambda old: old, "open fire")
    return desk.direct(Orders(tactic=Tactic.ENGAGE), "engage the enemy")


@deed
def list_tactics(_desk: Desk, _said: Said) -> list[str]:
    raise NamingError(f"The tactics are {', '.join(PLAYBOOK)}.")


@deed
def drop_tactic(desk: Desk, said: Said) -> list[str]:
    tactic = said.tactic or Tactic.FLANK
    if tactic == Tactic.ENGAGE:
        return shooting.hold_fire(desk, said)
    playing = [unit for unit in desk.units if desk.command.intent(unit).tactic == tactic]
    if len(playing) < len(desk.units):
        desk.narrow(playing, f"None of those units is on the tactic {tactic}.")
    return desk.direct(Orders(tactic=Tactic.ENGAGE), f"engage, and not {tactic}")


@deed
def release(desk: Desk, _: Said) -> list[str]:
    """Drop where they were sent. Their targets stand."""
    reply = desk.direct(NO_ORDERS, "move freely")
    if any(desk.command.orders_for(unit).directs for unit in desk.directed):
        return desk.direct(Orders(tactic=Tactic.ENGAGE), "move freely and engage")
    return reply


@deed
def drop_route(desk: Desk, said: Said) -> list[str]:
    places = set(desk.places(said))
    bound = [u for u in desk.units if places & set(desk.command.orders_for(u).waypoints)]
    if len(bound) < len(desk.units):
        desk.narrow(bound, "Nobody was sent there, and I cannot bar a hex.")
    return release(desk, said)


@deed
def shorten_route(desk: Desk, _: Said) -> list[str]:
    if not any(orders.waypoints for orders in desk.standing_orders()):
        raise OrderError(f"{desk.who.name} has no route.")
    return desk.order(
        lambda old: replace(old, waypoints=old.waypoints[:-1], hold=False),
        "drop the last waypoint",
        within=lambda old: old,
    )


@deed
def resume(desk: Desk, _: Said) -> list[str]:
    desk.require_units()
    desk.change(lambda _: NO_ORDERS, lambda _: NO_ORDERS)
    who, memory = desk.who, desk.memory
    wider = [memory.force_orders.get(unit.force, NO_ORDERS) for unit in who.singles]
    bound = any(orders != NO_ORDERS for orders in (memory.side_orders, *wider))
    is_, has = ("are", "have") if len(who.forces) + len(who.singles) > 1 else ("is", "has")
    state = f"{is_} back under the wider orders" if bound else f"{has} no orders"
    reply = ["All orders are cancelled." if who.everyone else f"{who.name} {state}."]
    if desk.battle.mission.destination_edge and not bound:
        reply.append("The mission is still to leave the map. Say 'engage' to fight instead.")
    return reply
