"""A plotted path, read into the legs that run one to a step."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from sds.battle.hexes import Hex
from sds.battle.words import Feature
from sds.initiative.errors import RuleError
from sds.initiative.simultaneous.terrain import Map

MAX_ORDERS = 200
_MAX_CLIMB = 2
_ARC_ORDERS = ("A", "AL", "AR")
_ORDER = re.compile(r"(\d{3,4})|(A[LR]?)|([FBLR])(\d{0,2})(?!\d)|[\s,;>-]+")


class Mode(StrEnum):
    STAND = "stand"
    WALK = "walk"
    RUN = "run"
    JUMP = "jump"


class Move(NamedTuple):
    """One order of a path. `points` names what each of its movement points is spent on."""

    order: str
    hex: Hex
    facing: int
    points: tuple[str, ...]

    @property
    def enters(self) -> bool:
        return self.order in ("F", "B")

    @property
    def is_arc(self) -> bool:
        return self.order in _ARC_ORDERS


Leg = list[Move]


def read_hex(text: str, place: str) -> Hex:
    """A hex by its number on the map. A spreadsheet may have dropped the leading zero."""
    if not re.fullmatch(r"[0-9]{3,4}", digits := text.removesuffix(".0")):
        raise RuleError(f"{place}: '{text}' is not a hex. Give its number, such as 0507.")
    return Hex(int(digits[:-2]) - 1, int(digits[-2:]) - 1)


def read_path(text: str, start: Hex, facing: int, mode: Mode, ground: Map, place: str) -> list[Leg]:
    """Check a path against the map. Overspending is a mis-plot, which is found in play.

    A leg is a hex with the turns made in it, or one point spent on a reaction arc.
    """
    legs: list[Leg] = []
    here, arcs = start, 0
    for order in _orders(text, start, facing, place):
        if order in _ARC_ORDERS:
            arcs += 1
            if (order == "A") != (arcs == 1) or arcs > 3:
                raise RuleError(
                    f"{place}: a reaction arc is set up by A, then widened by AL or AR to at most "
                    "three hexsides."
                )
            legs.append([Move(order, here, facing, (order,))])
            continue
        if arcs:
            raise RuleError(f"{place}: setting up a reaction arc ends a Mek's movement.")
        if order in "LR":
            facing = (facing + (1 if order == "R" else -1)) % 6
            move = Move(order, here, facing, () if mode is Mode.JUMP else (order,))
        else:
            there = here.step(facing if order == "F" else (facing + 3) % 6)
            move = Move(order, there, facing, _cost(order, here, there, mode, ground, place))
            here = there
        if not legs or (move.enters and any(earlier.enters for earlier in legs[-1])):
            legs.append([])
        legs[-1].append(move)
    return legs


def _orders(text: str, here: Hex, facing: int, place: str) -> Iterator[str]:
    """Single orders, with repeats such as F3 and hex numbers spelt out."""
    text, at, count = text.upper(), 0, 0
    while at < len(text):
        if not (word := _ORDER.match(text, at)):
            raise RuleError(
                f"{place}: cannot read the path at '{text[at : at + 12]}'. Use F, B, L and R, "
                "hex numbers, and A, AL and AR for a reaction arc."
            )
        at = word.end()
        orders = [word[2]] if word[2] else [word[3]] * int(word[4] or 1) if word[3] else []
        if word[1] and (there := read_hex(word[1], place)) != here:
            if here.distance(there) != 1:
                raise RuleError(f"{place}: {there} is not next to {here}. Plot every hex.")
            turns = next(n for n in range(-2, 4) if here.step((facing + n) % 6) == there)
            orders = [*("R" if turns > 0 else "L") * abs(turns), "F"]
        for order in orders:
            if (count := count + 1) > MAX_ORDERS:
                raise RuleError(f"{place}: a path holds at most {MAX_ORDERS} orders.")
            yield order
            facing = (facing + (order == "R") - (order == "L")) % 6
            if order in ("F", "B"):
                here = here.step((facing + 3 * (order == "B")) % 6)


def _cost(
    order: str, here: Hex, there: Hex, mode: Mode, ground: Map, place: str
) -> tuple[str, ...]:
    if there not in ground:
        raise RuleError(f"{place}: the path leaves the map from {here}.")
    if mode is Mode.JUMP:
        return (order,)
    climb = abs(ground.floor(there) - ground.floor(here))
    if mode is Mode.STAND:
        broken = "a Mek that stands still enters no hex"
    elif climb > _MAX_CLIMB:
        broken = f"it is {climb} levels from {here}, and a Mek climbs or drops {_MAX_CLIMB} at most"
    elif order == "B" and (mode is Mode.RUN or climb):
        broken = "a Mek moves backwards only at a walk and on the level"
    elif mode is Mode.RUN and ground[there].amount(Feature.WATER):
        broken = "a Mek cannot run into water"
    else:
        return (order, *["terrain"] * ground.surcharge(here, there), *["level"] * climb)
    raise RuleError(f"{place}: cannot enter {there}: {broken}.")


def points_of(legs: Sequence[Leg]) -> list[str]:
    return [point for leg in legs for move in leg for point in move.points]


def hexes_of(legs: Sequence[Leg]) -> list[Hex]:
    return [move.hex for leg in legs for move in leg if move.enters]


def points_changed(old: Sequence[Leg], new: Sequence[Leg]) -> int:
    """The fewest movement points that must be dropped, added or spent otherwise."""
    after = points_of(new)
    row = list(range(len(after) + 1))
    for i, point in enumerate(points_of(old), 1):
        above, row = row, [i]
        for j, other in enumerate(after):
            row.append(min(above[j] + (point != other), above[j + 1] + 1, row[j] + 1))
    return row[-1]
