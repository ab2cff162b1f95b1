"""Orders to carriers and the troops that ride in them. Either may be addressed."""

from collections.abc import Sequence
from dataclasses import replace

from sds.battle.naming import units_named
from sds.battle.unit import Unit
from sds.phrases import series
from sds.tactics import obedience
from sds.tactics.addressing import OrderError, listed
from sds.tactics.intent import Cargo
from sds.tactics.orders import marching
from sds.tactics.orders.desk import Desk, deed
from sds.tactics.orders.grammar import Said

_ANY_RIDERS = {"them", "passengers", "cargo", "everyone", "everybody", "up", "those", "some", "all"}


@deed
def load(desk: Desk, said: Said) -> list[str]:
    riders, carriers = _troops(desk, said), [unit for unit in desk.units if unit.can_load]
    if not carriers and not said.name:
        riders, carriers = desk.units, list(desk.battle.own)
    if said.hexes:
        riders = [u for u in riders if u.on_board and u.at.hex in desk.places(said)]
    return _load(desk, carriers, riders)


@deed
def board(desk: Desk, said: Said) -> list[str]:
    return _load(desk, _own(desk, said.name), desk.units)


def _load(desk: Desk, carriers: Sequence[Unit], riders: Sequence[Unit]) -> list[str]:
    waiting = {rider.id for rider in riders if rider.on_board}
    carriers = [unit for unit in carriers if unit.in_play and waiting & set(unit.can_load)]
    desk.narrow(carriers, "No such carrier has room for those troops.")
    room = {number for carrier in carriers for number in carrier.can_load}
    chosen = frozenset(waiting if room - waiting else ())
    whom = series(listed([rider for rider in riders if rider.id in room & waiting]))
    return desk.order(
        lambda old: replace(old, cargo=Cargo.LOAD, riders=chosen),
        f"load {whom}" if len(room & waiting) == 1 or chosen else "load the nearest troops",
        [obedience.princess_moves],
    )


@deed
def unload(desk: Desk, said: Said) -> list[str]:
    aboard = _passengers(desk, said)
    where = f" at {said.hexes[0]}" if said.hexes else ""
    if said.hexes:
        marching.go(desk, said)
    return desk.order(
        lambda old: replace(old, cargo=Cargo.UNLOAD, riders=frozenset()),
        f"unload {series(listed(aboard))}{where}",
        [obedience.princess_moves],
    )


@deed
def keep_aboard(desk: Desk, said: Said) -> list[str]:
    aboard = _passengers(desk, said)
    return desk.order(
        lambda old: replace(old, cargo=Cargo.LOAD, riders=frozenset(unit.id for unit in aboard)),
        f"keep {series(listed(aboard))} aboard",
        [obedience.princess_moves],
    )


def _passengers(desk: Desk, said: Said) -> list[Unit]:
    """Leave the order to the carriers that it concerns, and return all who ride in them."""
    by_id, meant = desk.battle.by_id, _troops(desk, said)
    riding = {
        u: by_id[u.carried_by] for u in desk.battle.own if u.in_play and u.carried_by in by_id
    }
    pairs = (
        pair for pair in riding.items() if set(pair) & set(meant) and set(pair) & set(desk.units)
    )
    carriers = list(dict.fromkeys(carrier for _, carrier in pairs))
    alone = len(desk.units) == 1 and not said.name
    desk.narrow(
        carriers, f"{desk.who.name} carries nobody." if alone else "No such troops are aboard."
    )
    return [rider for rider, carrier in riding.items() if carrier in carriers]


def _troops(desk: Desk, said: Said) -> list[Unit]:
    return list(desk.battle.own) if set(said.name) <= _ANY_RIDERS else _own(desk, said.name)


def _own(desk: Desk, words: Sequence[str]) -> list[Unit]:
    if words[0] in ("my", "me"):
        raise OrderError("I carry only my own troops, and only in my own carriers.")
    return list(units_named(["all", *words], desk.battle.own, "unit of mine").units)
