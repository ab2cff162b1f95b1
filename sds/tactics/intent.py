"""What one unit is trying to do, as the planner is told it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from sds.battle.character import DEFAULT, Character
from sds.battle.hexes import Hex
from sds.battle.orders import Target
from sds.battle.unit import Unit


class Hand(StrEnum):
    """A side, as a force that faces the enemy sees it."""

    LEFT = "left"
    RIGHT = "right"


class Cargo(StrEnum):
    """What a carrier has been told to do with troops."""

    LOAD = "load"
    UNLOAD = "unload"


class Station(StrEnum):
    """A place among the rest of the side."""

    REAR = "rear"
    AHEAD = "ahead"


class Scheme(NamedTuple):
    """A force's plan for its tactic, which lasts from round to round."""

    tactic: str
    since: int
    account: str
    """The plan in a few words, for players."""
    posts: Mapping[int, Hex] = {}
    """Where each unit is to go."""
    spotter: int | None = None
    route: tuple[Hex, ...] = ()
    """The places that the force has yet to pass through."""


@dataclass(frozen=True, slots=True)
class Intent:
    """An `exit` edge outranks a `goal`, and either outranks the enemy."""

    tactic: str
    comrades: tuple[Unit, ...] = ()
    exit: str | None = None
    goal: Hex | None = None
    slack: int = 0  # how far from the goal still counts as there
    goal_ordered: bool = False  # whether a player named it, so that no shot is worth leaving it
    haste: float = 1.0  # a factor on how keenly it goes to its exit or its goal
    lingers: bool = False  # whether it is to wait on the edge, and not leave yet
    searching: bool = False
    post: Hex | None = None  # its place in its force's scheme, which the fight may outweigh
    spots: bool = False  # whether it is to keep an enemy in sight for friends
    ward: Unit | None = None  # a friend to stand in front of
    guards_closely: bool = True  # whether that matters more than a good place to fight from
    flank: Hand | None = None  # the side by which it is ordered round the enemy
    focus: tuple[Target, ...] = ()  # what to shoot at whenever it can
    holds_fire: bool = False
    attack: frozenset[int] = frozenset()
    spare: frozenset[int] = frozenset()
    harmless: frozenset[int] = frozenset()
    cargo: Cargo | None = None
    riders: frozenset[int] = frozenset()  # the only troops that it is to load, if any are named
    shelling: tuple[Hex, ...] = ()  # the hexes of its fire mission, the next one first
    character: Character = DEFAULT
    in_convoy: bool = False
    buildings: tuple[Hex, ...] = ()
    pressure: float = 0.0  # rounds' worth of impatience
